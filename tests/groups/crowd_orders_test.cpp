// What a game can tell a crowd's agents beyond one goal, and how they treat those who stand.

#include <algorithm>
#include <vector>

#include <steer/groups/squad.hpp>

#include "tests/support/common.hpp"
#include "tests/support/corridor.hpp"
#include "tests/support/crowd_play.hpp"
#include "tests/support/threads.hpp"
#include "tests/support/two_floors.hpp"

namespace crowd_orders {
namespace {

using namespace crowd_play;

enum class Kind { holding, scripted, with_no_speed };

AgentHandle add_stander(Crowd& crowd, vec2 position, Kind kind) {
    const AgentHandle agent =
        crowd.add({.vehicle = {.position = position, .max_speed = kind == Kind::with_no_speed ? 0.0F : 2.0F},
                   .scripted = kind == Kind::scripted});
    if (kind == Kind::holding) REQUIRE(crowd.hold_position(agent));
    return agent;
}

// In most steps it gives none. The crowd must have four obstacles.
void give_random_order(Crowd& crowd, steer::Random& random, int step) {
    const auto anyone = [&] { return crowd.handle_at(random.next() % crowd.size()); };
    const auto anywhere = [&] { return glm::round(random.uniform(vec2(-2), vec2(2))) * 7.0F; };
    const AgentHandle agent = anyone();
    switch (random.next() % 24) {
        case 0:
            crowd.set_goal(agent, anywhere());
            break;
        case 1:
            crowd.queue_goal(agent, anywhere());
            break;
        case 2:
            crowd.approach_point(agent, anywhere(), 3);
            break;
        case 3:
            crowd.approach_agent(agent, anyone(), 0);
            break;
        case 4:
            crowd.approach_obstacle(agent, crowd.obstacles.handle_at(3), 0.2F);
            break;
        case 5:
            crowd.hold_position(agent);
            break;
        case 6:
            crowd.pause(agent);
            break;
        case 7:
            crowd.resume(agent);
            break;
        case 8:
            crowd.remove(step % 4 == 0 ? agent : AgentHandle{});
            break;
        default:
            break;
    }
}

}  // namespace

TEST_CASE("a walker gets past an idle equal who stands in a door") {
    for (const float width : {1.1F, 1.2F, 1.3F, 1.4F, 1.5F, 1.6F}) {
        for (const vec2 goal : {vec2(8, 0), vec2(6, 5), vec2(2, -3)}) {
            CAPTURE(width);
            CAPTURE(goal.x);
            Crowd crowd;
            build_wall(crowd, {0}, width);
            const AgentHandle idle = crowd.add({});
            const AgentHandle walker = send(crowd, {-6, 0}, goal);
            play(crowd, 30);
            CHECK(support::apart(where(crowd, walker), goal) < 0.1);
            CHECK(support::apart(where(crowd, idle), {0, 0}) < 0.1);
        }
    }
}

TEST_CASE("a walker goes around a row of those who stand, and by another door if they fill one") {
    for (const Kind kind : {Kind::holding, Kind::scripted, Kind::with_no_speed}) {
        CAPTURE(static_cast<int>(kind));
        for (const int half : {1, 10}) {
            Crowd crowd;
            for (int i = -half; i <= half; ++i) add_stander(crowd, {0, static_cast<float>(i) * 1.05F}, kind);
            const AgentHandle walker = send(crowd, {-6, 0}, {6, 0});
            // The way around the row's end, at a speed of 2, and a second to spare.
            play(crowd, std::hypot(6.0F, static_cast<float>(half) * 1.05F + 1.1F) + 1.5F,
                 [&] { REQUIRE(crowd.status(walker) != CrowdStatus::blocked); });
            CHECK(crowd.status(walker) == CrowdStatus::arrived);
        }
        Crowd crowd;
        build_wall(crowd, {0, 8}, 1.6F);
        add_stander(crowd, {0, 0}, kind);
        const AgentHandle walker = send(crowd, {-6, 0}, {6, 0});
        play(crowd, 12);
        CHECK(support::apart(where(crowd, walker), {6, 0}) < 0.1);
    }
}

TEST_CASE("a line that holds its position stays, and sixty pass around it") {
    Crowd crowd;
    Handles line;
    for (int i = -7; i <= 7; ++i)
        line.push_back(add_stander(crowd, {0, static_cast<float>(i) * 1.1F}, Kind::holding));
    const Crowd before = crowd;
    const Handles walkers = block(crowd, {-6, -6}, 60, 10);
    for (const AgentHandle walker : walkers) crowd.set_goal(walker, where(crowd, walker) + vec2(22, 0));
    play(crowd, 45);
    CHECK(count_arrived(crowd, walkers) == 60);
    for (const AgentHandle holder : line) CHECK(where(crowd, holder) == where(before, holder));
}

TEST_CASE("a door that a holder fills is closed until it is sent away") {
    Crowd crowd;
    build_wall(crowd, {0}, 1.6F);
    for (const float side : {-1.0F, 1.0F})
        crowd.obstacles.add(steer::Plane<vec2>{{0, 20 * side}, {0, -side}});
    const AgentHandle holder = add_stander(crowd, {0, 0}, Kind::holding);
    const AgentHandle walker = send(crowd, {-6, 0}, {6, 0});
    play(crowd, 8);
    CHECK(crowd.status(walker) == CrowdStatus::blocked);
    crowd.set_goal(holder, {4, 6});
    play(crowd, 8);
    CHECK(count_arrived(crowd, {holder, walker}) == 2);
}

TEST_CASE("a goal that somebody stands on is reached as nearly as can be, and is never blocked") {
    Crowd crowd;
    add_stander(crowd, {0, 0}, Kind::scripted);
    const Handles walkers = block(crowd, {-12, -2}, 6, 3);
    for (const AgentHandle walker : walkers) crowd.set_goal(walker, {0, 0});
    play(crowd, 15, [&] {
        for (const AgentHandle walker : walkers) REQUIRE(crowd.status(walker) != CrowdStatus::blocked);
    });
    CHECK(count_arrived(crowd, walkers) == 6);
    for (const AgentHandle walker : walkers) CHECK(glm::length(where(crowd, walker)) < 2.5F);
}

TEST_CASE("a block that held its position sets off at once") {
    Crowd crowd;
    const Handles agents = block(crowd, {0, 0}, 100, 10);
    for (const AgentHandle agent : agents) crowd.hold_position(agent);
    play(crowd, 1);
    for (const AgentHandle agent : agents) crowd.set_goal(agent, where(crowd, agent) + vec2(10, 0));
    play(crowd, 7, [&] {
        for (const AgentHandle agent : agents) REQUIRE(crowd.status(agent) != CrowdStatus::blocked);
    });
    CHECK(count_arrived(crowd, agents) == 100);
}

TEST_CASE("attackers surround their target, and the rest wait at rest until room comes free") {
    for (const int kind : {0, 1, 2, 3}) {
        CAPTURE(kind);
        Crowd crowd;
        const bool is_obstacle = kind == 0;
        const auto rock =
            is_obstacle ? crowd.obstacles.add(steer::Circle<vec2>{{0, 0}, 2}) : steer::ObstacleHandle{};
        const auto boss =
            is_obstacle ? AgentHandle{} : crowd.add({.vehicle = {.radius = 2}, .scripted = kind == 1});
        Handles attackers = block(crowd, {-8, -3}, 30, 6);
        for (const AgentHandle attacker : attackers)
            REQUIRE((is_obstacle ? crowd.approach_obstacle(attacker, rock, 0.3F)
                                 : crowd.approach_agent(attacker, boss, 0.3F)));
        const auto is_in_range = [&](AgentHandle attacker) {
            return glm::distance(where(crowd, attacker), is_obstacle ? vec2(0) : where(crowd, boss)) <= 2.8F;
        };
        const auto hold_on_arrival = [&] {
            for (const AgentHandle attacker : attackers) {
                if (kind == 3 && crowd.status(attacker) == CrowdStatus::arrived)
                    crowd.hold_position(attacker);
            }
        };
        play(crowd, 15, hold_on_arrival);
        CHECK(std::count_if(attackers.begin(), attackers.end(), is_in_range) >= 13);
        play(crowd, 10, hold_on_arrival);
        CHECK(is_at_rest(crowd));
        for (const AgentHandle attacker : attackers)
            CHECK(crowd.progress(attacker)->delay == (is_in_range(attacker) ? Delay::none : Delay::queuing));

        // Those on the far side fall.
        std::erase_if(attackers, [&](AgentHandle attacker) {
            return is_in_range(attacker) && where(crowd, attacker).x > 0 && crowd.remove(attacker);
        });
        play(crowd, 15, hold_on_arrival);
        CHECK(std::count_if(attackers.begin(), attackers.end(), is_in_range) >= 13);
    }
}

TEST_CASE("an agent stops as soon as it is in range, also of a point that it cannot reach") {
    Crowd crowd;
    crowd.obstacles.add(Box{{18, -2}, {22, 2}});
    const AgentHandle archer = crowd.add({});
    REQUIRE(crowd.approach_point(archer, {20, 0}, 8));
    CHECK(crowd.status(archer) == CrowdStatus::moving);
    play(crowd, 10, [&] { REQUIRE(crowd.status(archer) != CrowdStatus::blocked); });
    CHECK(crowd.status(archer) == CrowdStatus::arrived);
    CHECK(support::apart(where(crowd, archer), {20, 0}) <= 8);
    CHECK(support::apart(where(crowd, archer), {20, 0}) > 7.7);
}

TEST_CASE("a chaser stays in range of one who moves, and stops when that one is gone") {
    Crowd crowd;
    const AgentHandle prey = crowd.add({{.position = {5, 0}, .max_speed = 1.5F}});
    crowd.set_goal(prey, {5, 200});
    const AgentHandle chaser = crowd.add({});
    REQUIRE(crowd.approach_agent(chaser, prey, 0.3F));
    play(crowd, 15);
    play(crowd, 5, [&] { REQUIRE(support::apart(where(crowd, chaser), where(crowd, prey)) <= 1.3); });
    crowd.remove(prey);
    play(crowd, 1);
    CHECK(crowd.status(chaser) == CrowdStatus::arrived);
    CHECK(is_at_rest(crowd));
}

TEST_CASE("a paused agent keeps its order") {
    Crowd crowd;
    crowd.obstacles.add(Box{{8, -3}, {9, 3}});
    const AgentHandle walker = send(crowd, {0, 0}, {20, 0});
    const AgentHandle follower = send(crowd, {-2, 0}, {20, 0});
    play(crowd, 2);
    REQUIRE(crowd.pause(walker));
    play(crowd, 20);
    CHECK(crowd.progress(walker)->delay == Delay::paused);
    CHECK(crowd.status(walker) == CrowdStatus::moving);
    CHECK(where(crowd, walker).x < 6);
    CHECK(support::apart(where(crowd, follower), {20, 0}) < 0.1);
    REQUIRE(crowd.resume(walker));
    play(crowd, 12);
    CHECK(crowd.status(walker) == CrowdStatus::arrived);
    CHECK(support::apart(where(crowd, walker), {20, 0}) < 1.3);
}

TEST_CASE("queued goals are passed in order and without stopping, and a new order drops them") {
    Crowd crowd;
    crowd.obstacles.add(Box{{13, 3}, {17, 7}});
    const AgentHandle walker = crowd.add({});
    const std::vector<vec2> goals{{5, 0}, {10, 0}, {10, 5}, {20, 5}};
    for (const vec2 goal : goals) REQUIRE(crowd.queue_goal(walker, goal));
    CHECK(crowd.status(walker) == CrowdStatus::moving);
    std::size_t passed = 0;
    play(crowd, 14, [&] {
        if (passed < goals.size() && support::apart(where(crowd, walker), goals[passed]) < 0.7) ++passed;
        if (passed > 0 && passed < goals.size())
            REQUIRE(glm::length(crowd.find_vehicle(walker)->velocity) > 0.5F);
    });
    CHECK(passed == goals.size());
    CHECK(crowd.status(walker) == CrowdStatus::arrived);

    // The first of these is in the box.
    for (const vec2 goal : {vec2(15, 5), vec2(20, 12)}) crowd.queue_goal(walker, goal);
    play(crowd, 8);
    CHECK(support::apart(where(crowd, walker), {20, 12}) < 0.1);
    crowd.queue_goal(walker, {0, 0});
    CHECK(crowd.queued_goal_count(walker) == 1);
    crowd.set_goal(walker, {20, 14});
    CHECK(crowd.queued_goal_count(walker) == 0);
}

TEST_CASE("a queued goal with no elevation is on the floor of the goal before it") {
    Crowd crowd;
    crowd.mesh.set_polygons(support::two_floors<float>());
    const AgentHandle walker = crowd.add({{.position = {5, 5}, .max_speed = 6, .max_force = 30}});
    crowd.set_goal(walker, {5, 5}, 4);
    crowd.queue_goal(walker, {3, 3});
    crowd.queue_goal(walker, {7, 3});
    play(crowd, 15);
    CHECK(crowd.find_agent(walker)->elevation == doctest::Approx(4));
    CHECK(!crowd.has_room({{7, 3.9F}, 4}, 0.5F));
    CHECK(crowd.has_room({{7, 4.1F}, 4}, 0.5F));
    CHECK(crowd.has_room({{7, 3}, 0}, 0.5F));
}

TEST_CASE("attackers with a short range get to their target, and do not drive it off") {
    for (const bool holds : {false, true}) {
        for (const float range : {0.0F, 0.1F, 0.4F}) {
            Crowd crowd;
            const AgentHandle target = crowd.add({{.max_speed = 4, .max_force = 12, .radius = 1.5F}});
            if (holds) crowd.hold_position(target);
            Handles attackers;
            for (int i = 0; i < 7; ++i) {  // twelve would fit
                const vec2 start = vec2(-2.5F, 5.5F) + 1.5F * vec2(glm::ivec2(i % 3, i / 3));
                attackers.push_back(crowd.add({{.position = start, .max_speed = 4, .max_force = 12}}));
                crowd.approach_agent(attackers.back(), target, range);
            }
            for (int step = 0; step < 200; ++step) crowd.step(0.1F);
            CAPTURE(holds);
            CAPTURE(range);
            CHECK(is_at_rest(crowd));
            if (holds) {
                CHECK(count_arrived(crowd, attackers) == 7);
                CHECK(where(crowd, target) == vec2(0));
            } else {  // it may dodge by its own width, and so shut one out
                CHECK(count_arrived(crowd, attackers) >= 6);
                CHECK(glm::length(where(crowd, target)) < 3);
            }
        }
    }
}

TEST_CASE("a group passes a shared goal without queuing for its very point") {
    Crowd crowd;
    const Handles agents = block(crowd, {0, -6}, 100, 10);
    for (const AgentHandle agent : agents) {
        crowd.set_goal(agent, {20, 0});
        crowd.queue_goal(agent, where(crowd, agent) + vec2(60, 0));
    }
    play(crowd, 38);  // it is 30 s straight on
    CHECK(count_arrived(crowd, agents) == 100);
}

TEST_CASE("a hundred that are sent to a point by a wall come to rest around it") {
    Crowd crowd;
    crowd.obstacles.add(Box{{2, -100}, {3, 100}});
    const Handles agents = block(crowd, {-20, -6}, 100, 10);
    for (const AgentHandle agent : agents) crowd.set_goal(agent, {0, 0});
    play(crowd, 45);
    CHECK(count_arrived(crowd, agents) == 100);
    // A tight half disc of them has a radius of 7.4.
    for (const AgentHandle agent : agents) CHECK(glm::length(where(crowd, agent)) < 14);
}

TEST_CASE("an agent walks through the obstacles that it does not heed, and around the others") {
    for (const bool is_on_tiles : {false, true}) {
        CAPTURE(is_on_tiles);
        Crowd crowd;
        if (is_on_tiles) crowd.mesh.update(steer::TileGrid(40, 40), {.origin = {-10, -20}});
        const auto hedge = crowd.obstacles.add(Box{{2, -10}, {3, 10}});
        crowd.obstacles.add(Box{{8, -2}, {9, 3}});
        REQUIRE(crowd.obstacles.set_layers(hedge, 2));
        const AgentHandle ghost = crowd.add({.obstacle_mask = 1});
        crowd.set_goal(ghost, {14, 0});
        const AgentHandle walker = send(crowd, {-2, 0}, {14, 2});
        const auto check_clear = [&] {
            REQUIRE(steer::nearest(crowd.obstacles.shapes()[1], where(crowd, ghost)).distance > 0.499F);
            REQUIRE(steer::nearest(crowd.obstacles, where(crowd, walker))->distance > 0.499F);
        };
        play(crowd, 9, check_clear);
        CHECK(count_arrived(crowd, {ghost}) == 1);
        play(crowd, 9, check_clear);
        CHECK(count_arrived(crowd, {walker}) == 1);

        crowd.obstacles.set_layers(hedge, 3);
        crowd.set_goal(ghost, {0, 0});
        play(crowd, 16,
             [&] { REQUIRE(steer::nearest(crowd.obstacles, where(crowd, ghost))->distance > 0.499F); });
        CHECK(support::apart(where(crowd, ghost), {0, 0}) < 0.1);
    }
}

TEST_CASE("a wall that slides into idle agents pushes them all ahead") {
    Crowd crowd;
    Box wall{{-8, -10}, {-7, 14}};
    const auto handle = crowd.obstacles.add(wall);
    const Handles agents = block(crowd, {0, -2}, 40, 8);
    play(crowd, 30, [&] {
        wall = {wall.min + vec2(0.5F * step_time, 0), wall.max + vec2(0.5F * step_time, 0)};
        crowd.obstacles.move(handle, wall);
        for (const AgentHandle agent : agents)
            REQUIRE(steer::nearest(wall, where(crowd, agent)).distance > 0.25F);
    });
}

TEST_CASE("with a time gap, a crowd slows with density as people do") {
    for (const support::WalkingSpeed people : support::measured_speeds) {
        CAPTURE(people.density);
        CHECK(std::abs(support::corridor_speed(people.density, support::walkers_time_gap) - people.speed) <
              0.12F);
    }
}

TEST_CASE("a holder and a target on the loft mean nothing to those in the hall below") {
    Crowd crowd;
    crowd.mesh.set_polygons(support::two_floors<float>());
    for (int i = 0; i < 10; ++i)
        crowd.hold_position(
            crowd.add({.vehicle = {.position = {7, 0.5F + static_cast<float>(i)}}, .elevation = 4}));
    const AgentHandle walker = send(crowd, {2, 5}, {12, 5});
    play(crowd, 6);
    CHECK(support::apart(where(crowd, walker), {12, 5}) < 0.1);

    const AgentHandle target = crowd.add({.vehicle = {.position = {9, 5}}, .elevation = 4});
    crowd.approach_agent(walker, target, 0.5F);
    play(crowd, 30);
    CHECK(crowd.find_agent(walker)->elevation == doctest::Approx(4));
    CHECK(support::apart(where(crowd, walker), where(crowd, target)) <= 1.5);
}

TEST_CASE("all orders give one result for any number of threads, and after a copy") {
    Crowd crowd;
    build_wall(crowd, {0, 8}, 1.6F);
    const AgentHandle boss = add_stander(crowd, {8, 2}, Kind::holding);
    for (const AgentHandle agent : block(crowd, {-4, -6}, 60, 10)) {
        if (agent.slot % 3 == 0) crowd.approach_agent(agent, boss, 0.3F);
        if (agent.slot % 3 != 0) crowd.queue_goal(agent, {10, -10});
        if (agent.slot % 17 == 0) crowd.hold_position(agent);
    }
    play(crowd, 5);
    Crowd copy = crowd;
    play(crowd, 20, [&] { copy.step(step_time, support::Threads{3}); });
    for (std::size_t i = 0; i < crowd.size(); ++i)
        CHECK(crowd.vehicle(i).position == copy.vehicle(i).position);
}

TEST_CASE("a far, fast agent changes nothing for the others, and a near one touches none") {
    Crowd crowd;
    for (const AgentHandle agent : block(crowd, {0, 0}, 100, 10)) crowd.set_goal(agent, -where(crowd, agent));
    Crowd with_racer = crowd;
    const AgentHandle racer = with_racer.add({{.position = {7000, 0}, .max_speed = 30}});
    with_racer.set_goal(racer, {9000, 0});
    crowd.step(step_time);
    with_racer.step(step_time);
    for (std::size_t i = 0; i < crowd.size(); ++i)
        CHECK(with_racer.limits(crowd.handle_at(i)).sight == crowd.limits(crowd.handle_at(i)).sight);

    with_racer.move(racer, {150, 0});
    with_racer.set_goal(racer, {-150, 0});
    play(with_racer, 12, [&] {
        for (std::size_t i = 0; i < crowd.size(); ++i)
            REQUIRE(support::apart(with_racer.vehicle(i).position, where(with_racer, racer)) > 0.998);
    });
}

TEST_CASE("no series of orders makes agents of any size and speed touch or leap") {
    for (const std::uint64_t seed : {1U, 2U, 83U, 109U}) {
        CAPTURE(seed);
        steer::Random random{seed};
        Crowd crowd;
        build_wall(crowd, {-6, 5}, 3.5F);
        crowd.obstacles.set_layers(crowd.obstacles.add(Box{{6, -3}, {8, 3}}), 2);
        for (int i = 0; i < 48; ++i) {
            crowd.add({.vehicle = {.position = vec2(glm::ivec2(-1 - i / 8, i % 8 - 4)) * 3.0F,
                                   .max_speed = i % 16 == 1 ? 9.0F : 2.0F,
                                   .radius = i % 16 == 2 ? 1.4F : 0.4F},
                       .obstacle_mask = i % 3 == 0 ? 1 : steer::all_layers,
                       .time_gap = i % 5 == 0 ? 1.0F : 0.0F});
        }
        float least_gap = 1;
        float most_force = 0;
        for (int step = 0; step < 900; ++step) {
            give_random_order(crowd, random, step);
            const std::vector before(crowd.agents().begin(), crowd.agents().end());
            crowd.step(step_time);
            for (std::size_t i = 0; i < crowd.size(); ++i) {
                const steer::Vehicle<vec2>& own = crowd.vehicle(i);
                most_force = std::max(most_force, glm::distance(own.velocity, before[i].vehicle.velocity) /
                                                      step_time / own.max_force);
                for (std::size_t j = 0; j < i; ++j)
                    least_gap = std::min(least_gap, glm::distance(own.position, crowd.vehicle(j).position) -
                                                        own.radius - crowd.vehicle(j).radius);
            }
        }
        CHECK(least_gap > -0.0008F);  // 0.2% of a radius
        CHECK(most_force < 1.01F);
    }
}

TEST_CASE("bad orders are refused, and leave the old one") {
    Crowd crowd;
    const AgentHandle walker = send(crowd, {0, 0}, {4, 0});
    const AgentHandle gone = crowd.add({{.position = {0, 5}}});
    const auto rock = crowd.obstacles.add(Box{{9, 9}, {10, 10}});
    crowd.remove(gone);
    CHECK_FALSE(crowd.approach_point(walker, {NAN, 0}, 1));
    CHECK_FALSE(crowd.approach_point(walker, {1, 0}, -1));
    CHECK_FALSE(crowd.approach_obstacle(walker, rock, NAN));
    CHECK_FALSE(crowd.approach_obstacle(walker, {}, 1));
    CHECK_FALSE(crowd.approach_agent(walker, gone, 1));
    CHECK_FALSE(crowd.approach_agent(walker, walker, 1));
    CHECK_FALSE(crowd.queue_goal(walker, {INFINITY, 0}));
    CHECK_FALSE(crowd.obstacles.set_layers(rock, 0));
    CHECK_FALSE(crowd.add({.time_gap = -1}));
    CHECK_FALSE((crowd.pause(gone) || crowd.resume(gone) || crowd.hold_position(gone) ||
                 crowd.queue_goal(gone, {0, 0})));
    play(crowd, 4);
    CHECK(support::apart(where(crowd, walker), {4, 0}) < 0.1);
}

TEST_CASE("a line closes its ranks in the same order when one falls") {
    Crowd crowd;
    steer::Squad<vec2> squad({steer::FormationShape::line});
    for (int i = 0; i < 60; ++i)
        squad.add(crowd.add({{.position = {0, static_cast<float>(i * 7 % 60) * 1.5F}}}));
    squad.step(crowd, step_time);
    crowd.remove(squad.members()[9]);
    squad.step(crowd, step_time);
    REQUIRE(squad.formation().size() == 59);
    for (std::size_t i = 0; i < 59; ++i)
        CHECK(support::apart(squad.formation().slot(i), where(crowd, squad.members()[i])) ==
              doctest::Approx(0.75));
}

TEST_CASE("fault: one that others press on arrives again and again") {
    for (const float dt : {1.0F / 30, 1.0F / 240}) {
        CAPTURE(dt);
        Crowd crowd;
        build_wall(crowd, {0}, 2);
        for (const AgentHandle agent : block(crowd, {-5, 2}, 20, 4)) crowd.set_goal(agent, {8, 5});
        std::vector<float> arrived_at(crowd.size(), -1);
        for (float time = 0; time < 30; time += dt) {
            crowd.step(dt);
            for (const auto& [agent, kind] : crowd.events()) {
                if (kind == steer::CrowdEventKind::arrived)
                    REQUIRE(time - std::exchange(arrived_at[*crowd.index_of(agent)], time) > 0.45F);
            }
        }
        CHECK(*std::min_element(arrived_at.begin(), arrived_at.end()) > 0);
    }
}

}  // namespace crowd_orders
