// What counts as in range, and orders that approach one thing after another.

#include "tests/support/crowd_play.hpp"
#include "tests/support/two_floors.hpp"

namespace crowd_attack {

using namespace crowd_play;
using steer::CrowdEventKind;

TEST_CASE("fault: a knight is in range through a wall") {
    for (const bool has_tiles : {false, true}) {
        for (const float range : {0.5F, 3.0F}) {
            CAPTURE(has_tiles);
            CAPTURE(range);
            Crowd crowd;
            if (has_tiles) {
                const steer::TileGrid grid(
                    100, 100, [](steer::Cell cell) { return cell.x != 50 || std::abs(cell.y - 50) > 25; });
                crowd.mesh.update(grid, {0.2F, {-10, -10}});
            } else {
                crowd.obstacles.add(Box{{0, -5}, {0.2F, 5}});
            }
            const AgentHandle target = crowd.add({{.position = {0.75F, 0}}});
            crowd.hold_position(target);
            const AgentHandle knight = crowd.add({{.position = {-4, 0}}});
            crowd.approach_agent(knight, target, range);
            const float time = time_to_arrive(crowd, {knight}, 30, [&] {
                REQUIRE((!crowd.is_in_range(knight) || where(crowd, knight).x > 0));
            });
            CHECK(time < 12);
            CHECK(crowd.is_in_range(knight));
        }
    }
}

TEST_CASE("artillery fires over a wall, and an archer with no way around it is blocked") {
    Crowd crowd;
    for (const Box& wall :
         {Box{{-3, -3}, {-2, 3}}, Box{{2, -3}, {3, 3}}, Box{{-3, 2}, {3, 3}}, Box{{-3, -3}, {3, -2}}})
        crowd.obstacles.add(wall);
    const AgentHandle gun = crowd.add({{.position = {-12, 0}}});
    const AgentHandle archer = crowd.add({{.position = {12, 0}}});
    crowd.approach_point(gun, {0, 0}, 6, {}, {.needs_sight = false});
    crowd.approach_point(archer, {0, 0}, 6);
    play(crowd, 10);
    CHECK(crowd.status(gun) == CrowdStatus::arrived);
    CHECK(glm::length(where(crowd, gun)) == doctest::Approx(6).epsilon(0.03));
    CHECK(crowd.status(archer) == CrowdStatus::blocked);
    CHECK_FALSE(crowd.is_in_range(archer));
}

TEST_CASE("a worker goes to the side of a building that no wall is against") {
    Crowd crowd;
    const steer::ObstacleHandle mill = crowd.obstacles.add(Box{{0, -2}, {4, 2}});
    crowd.obstacles.add(Box{{-0.4F, -6}, {-0.1F, 6}});
    const AgentHandle worker = crowd.add({{.position = {-5, 0}}});
    crowd.approach_obstacle(worker, mill, 0.6F);
    CHECK(time_to_arrive(crowd, {worker}, 30) < 12);
    CHECK(where(crowd, worker).x > 0);
}

TEST_CASE("fault: a knight is in range through a floor") {
    for (const float range : {1.0F, 4.5F}) {
        CAPTURE(range);
        Crowd crowd;
        crowd.mesh.set_polygons(support::two_floors<float>());
        const AgentHandle target = crowd.add({.vehicle = {.position = {4, 4}}, .elevation = 4});
        crowd.hold_position(target);
        const AgentHandle knight = crowd.add({.vehicle = {.position = {4, 5}}, .height = 3.5F});
        crowd.approach_agent(knight, target, range);
        CHECK(time_to_arrive(crowd, {knight}, 60) < 40);
        CHECK(crowd.find_agent(knight)->elevation == doctest::Approx(4));
    }
}

TEST_CASE("an archer shoots up at a balcony from its true distance") {
    Crowd crowd;
    crowd.mesh.set_polygons(support::hall_with_balcony());
    const AgentHandle target = crowd.add({.vehicle = {.position = {24.6F, 8}}, .elevation = 4});
    crowd.hold_position(target);
    const AgentHandle archer = crowd.add({{.position = {2, 8}}});
    crowd.approach_agent(archer, target, 12);
    REQUIRE(time_to_arrive(crowd, {archer}, 30) < 15);
    const steer::CrowdAgent<vec2>& body = *crowd.find_agent(archer);
    CHECK(body.elevation < 2);
    CHECK(std::hypot(glm::distance(body.vehicle.position, vec2(24.6F, 8)) - 1, 4 - body.elevation) ==
          doctest::Approx(12).epsilon(0.01));
}

TEST_CASE("fault: there is no cue while the target walks away") {
    Crowd crowd;
    const AgentHandle target = crowd.add({{.position = {5, 0}, .max_speed = 1}});
    crowd.set_goal(target, {100, 0});
    const AgentHandle knight = crowd.add({});
    crowd.approach_agent(knight, target, 0.5F);
    int cues = 0;
    play(crowd, 30, [&] {
        cues += has_event(crowd, knight, CrowdEventKind::in_range) ? 1 : 0;
        REQUIRE(crowd.is_in_range(knight) ==
                (support::apart(where(crowd, knight), where(crowd, target)) <= 1.5));
    });
    CHECK(cues == 1);
    CHECK(crowd.is_in_range(knight));
}

TEST_CASE("queued approaches come in order, and one whose target is gone is skipped") {
    Crowd crowd;
    const steer::ObstacleHandle tree = crowd.obstacles.add(steer::Circle<vec2>{{8, 0}, 1});
    const AgentHandle gone = crowd.add({{.position = {-20, 0}}});
    const AgentHandle worker = crowd.add({});
    REQUIRE(crowd.queue_approach_obstacle(worker, tree, 0.5F));
    REQUIRE(crowd.queue_approach_agent(worker, gone, 0.5F));
    REQUIRE(crowd.queue_approach_point(worker, {8, 10}, 2));
    CHECK_FALSE(crowd.queue_approach_agent(worker, worker, 1));
    CHECK_FALSE(crowd.queue_approach_point(worker, {0, 0}, -1));
    crowd.remove(gone);
    std::vector<CrowdEventKind> kinds;
    play(crowd, 15, [&] {
        for (const auto& event : crowd.events()) kinds.push_back(event.kind);
    });
    CHECK(kinds == std::vector{CrowdEventKind::in_range, CrowdEventKind::lost_target,
                               CrowdEventKind::in_range, CrowdEventKind::arrived});
    CHECK(support::apart(where(crowd, worker), {8, 10}) == doctest::Approx(2).epsilon(0.05));
}

TEST_CASE("a patrol goes round and round until it gets another order") {
    Crowd crowd;
    const std::array<vec2, 3> posts{{{10, 0}, {10, 10}, {0, 0}}};
    const AgentHandle guard = crowd.add({});
    for (const vec2 post : posts) crowd.queue_goal(guard, post);
    crowd.loop_goals(guard);
    std::size_t passed = 0;
    play(crowd, 90, [&] {
        REQUIRE(crowd.status(guard) == CrowdStatus::moving);
        if (support::apart(where(crowd, guard), posts[passed % 3]) < 0.7) ++passed;
    });
    CHECK(passed >= 15);  // a round of 34 takes 17 s
    crowd.set_goal(guard, {5, 5});
    CHECK(time_to_arrive(crowd, {guard}, 20) < 10);
}

TEST_CASE("fault: some starve at a busy target") {
    for (const bool loops : {false, true}) {
        CAPTURE(loops);
        Crowd crowd;
        const std::array buildings{crowd.obstacles.add(Box{{-13, -1.5F}, {-10, 1.5F}}),
                                   crowd.obstacles.add(Box{{10, -1.5F}, {13, 1.5F}})};
        const Handles workers = block(crowd, {6, -3}, 60, 6);
        for (const AgentHandle worker : workers) {
            crowd.approach_obstacle(worker, buildings[0], 0.3F);
            if (loops) crowd.queue_approach_obstacle(worker, buildings[1], 0.3F);
            crowd.loop_goals(worker, loops);
        }
        std::vector<std::size_t> legs(workers.size());
        std::vector<float> times(workers.size());
        float longest = 0;
        play(crowd, 300, [&] {
            for (float& time : times) longest = std::max(longest, time += step_time);
            for (const auto& [worker, kind] : crowd.events()) {
                if (kind != (loops ? CrowdEventKind::in_range : CrowdEventKind::arrived)) continue;
                const std::size_t i = *crowd.index_of(worker);
                times[i] = 0;
                ++legs[i];
                if (!loops) crowd.approach_obstacle(worker, buildings[legs[i] % 2], 0.3F);
            }
        });
        CHECK(*std::min_element(legs.begin(), legs.end()) >= 6);
        CHECK(longest < 100);
    }
}

}  // namespace crowd_attack
