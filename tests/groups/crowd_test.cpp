#include <steer/agent/on_ground.hpp>
#include <steer/behaviors/seek.hpp>
#include <steer/behaviors/wander.hpp>

#include "tests/support/common.hpp"
#include "tests/support/crowd_scenes.hpp"
#include "tests/support/threads.hpp"

namespace {

using steer::CrowdStatus;
using Walkers = steer::Crowd<glm::vec2>;

steer::AgentHandle send(Walkers& crowd, glm::vec2 from, glm::vec2 to) {
    const steer::AgentHandle agent = crowd.add({{.position = from}});
    REQUIRE(crowd.set_goal(agent, to));
    return agent;
}

// Between two bodies or a body and an obstacle; negative for an overlap.
template <class V>
double least_gap(const steer::Crowd<V>& crowd) {
    auto least = steer::unlimited<steer::Scalar<V>>;
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        const auto& a = crowd.vehicle(i);
        if (const auto hit = steer::nearest(crowd.obstacles, a.position))
            least = std::min(least, hit->distance - a.radius);
        for (const auto& b : crowd.agents().first(i))
            least =
                std::min(least, glm::distance(a.position, b.vehicle.position) - a.radius - b.vehicle.radius);
    }
    return static_cast<double>(least);
}

// Returns the least gap on the way.
double walk(Walkers& crowd, float seconds) {
    double least = 1e9;
    for (int i = 0; i < static_cast<int>(seconds * 60); ++i) {
        crowd.step(support::dt);
        least = std::min(least, least_gap(crowd));
    }
    return least;
}

bool all_rest(const Walkers& crowd) {
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        if (crowd.vehicle(i).velocity != glm::vec2(0) ||
            crowd.status(crowd.handle_at(i)) != CrowdStatus::arrived)
            return false;
    }
    return true;
}

template <class V>
std::vector<V> places(const steer::Crowd<V>& crowd) {
    std::vector<V> all;
    for (const auto& agent : crowd.agents()) all.push_back(agent.vehicle.position);
    return all;
}

// Idle agents in a closed room of 22 by 22.
Walkers room_of(int count, glm::vec2 center) {
    Walkers crowd;
    for (const glm::vec2 inward : {glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(-1, 0), glm::vec2(0, -1)}) {
        const glm::vec2 middle = center - inward * 11.0F;
        const glm::vec2 half = steer::perpendicular(inward) * 11.0F;
        crowd.obstacles.add(steer::Segment<glm::vec2>{middle - half, middle + half});
    }
    for (int i = 0; i < count; ++i)
        crowd.add({{.position = center + glm::vec2(i % 13, i / 13) * 1.6F - 9.7F}});
    return crowd;
}

}  // namespace

TEST_CASE("a lone agent ends on its goal, facing the way it came") {
    Walkers crowd;
    send(crowd, {0, 0}, {0, 10});
    CHECK(crowd.status(crowd.handle_at(0)) == CrowdStatus::moving);
    for (int i = 0; i < 340; ++i) {  // 5 s at full speed, and the rest to start and stop
        crowd.step(support::dt);
        REQUIRE(crowd.vehicle(0).position.y <= 10.00001F);
    }
    CHECK(all_rest(crowd));
    CHECK(support::apart(crowd.vehicle(0).position, {0, 10}) < 1e-5);
    CHECK(crowd.vehicle(0).facing.y > 0.999F);
}

TEST_CASE("agents do not dodge into a wall") {
    Walkers crowd;
    crowd.obstacles.add(steer::Plane<glm::vec2>{{0, 0}, {0, 1}});
    send(crowd, {0, 0.6F}, {8, 0.7F});
    send(crowd, {8, 0.7F}, {0, 0.6F});
    CHECK(walk(crowd, 8) >= 0);
    CHECK(all_rest(crowd));
}

TEST_CASE("a scripted body is not expected to yield") {
    for (const glm::vec2 goal : {glm::vec2(20, 0), glm::vec2(0, 0)}) {
        Walkers crowd;
        send(crowd, {0, 0}, goal);
        steer::Vehicle<glm::vec2> player{.position = {10, 0}, .velocity = {-2, 0}};
        crowd.add({.vehicle = player, .scripted = true});
        CHECK(walk(crowd, 13) >= 0);
        for (int i = 0; i < 13 * 60; ++i) steer::advance(player, {}, support::dt);
        CHECK(crowd.vehicle(1).position == player.position);
        CHECK(support::apart(crowd.vehicle(0).position, goal) < 1e-4);
    }
}

TEST_CASE("a scripted body walks through an idle block") {
    Walkers crowd;
    for (int i = 0; i < 25; ++i) crowd.add({{.position = glm::vec2(i % 5 - 2, i / 5 - 2) * 1.3F}});
    crowd.add({.vehicle = {.position = {-8, 0.1F}, .velocity = {1, 0}}, .scripted = true});
    CHECK(walk(crowd, 20) > -0.01);
}

TEST_CASE("many sent to one point settle around it") {
    for (const auto& [count, within, seconds] : {std::tuple{25, 5.0, 25.0F}, std::tuple{100, 10.0, 60.0F}}) {
        Walkers crowd;
        for (int i = 0; i < count; ++i) send(crowd, glm::vec2(-(i / 5), i % 5 - 2) * 1.5F, {20, 0});
        CHECK(walk(crowd, seconds) > -1e-4);
        CHECK(all_rest(crowd));
        for (const glm::vec2 place : places(crowd)) CHECK(support::apart(place, {20, 0}) < within);
    }
}

TEST_CASE("an idle block makes way, returns and rests") {
    Walkers crowd;
    crowd.obstacles = {steer::Box<glm::vec2>{{-5, 3.4F}, {5, 40}},
                       steer::Box<glm::vec2>{{-5, -40}, {5, -3.4F}}};
    for (int i = 0; i < 25; ++i) crowd.add({{.position = glm::vec2(i % 5 - 2, i / 5 - 2) * 1.2F}});
    const auto homes = places(crowd);
    send(crowd, {-8, 0}, {8, 0});
    for (int i = 0; i < 900 && crowd.vehicle(25).position.x < 4; ++i) REQUIRE(walk(crowd, 1.01F / 60) >= 0);
    walk(crowd, 3);
    CHECK(all_rest(crowd));
    for (std::size_t i = 0; i < homes.size(); ++i)
        CHECK(support::apart(crowd.vehicle(i).position, homes[i]) < 0.01);
}

TEST_CASE("idle agents spawned on one point spread out and rest") {
    Walkers crowd;
    for (int i = 0; i < 60; ++i) crowd.add({{.position = {3, 3}}});
    walk(crowd, 15);
    CHECK(least_gap(crowd) > -0.01);
    CHECK(all_rest(crowd));
}

TEST_CASE("the higher priority goes first through a lane that fits one") {
    for (const std::size_t first : {0U, 1U}) {
        Walkers crowd;
        crowd.obstacles = {steer::Box<glm::vec2>{{-4, 0.7F}, {4, 30}},
                           steer::Box<glm::vec2>{{-4, -30}, {4, -0.7F}}};
        for (const float x : {-3.0F, 3.0F}) {
            const steer::AgentHandle agent =
                crowd.add({.vehicle = {.position = {x, 0}},
                           .priority = static_cast<std::int16_t>(crowd.size() == first ? 1 : 0)});
            crowd.set_goal(agent, {-3 * x, 0});
        }
        double gap = 1;
        for (int i = 0; i < 30 && crowd.status(crowd.handle_at(first)) != CrowdStatus::arrived; ++i)
            gap = std::min(gap, walk(crowd, 0.5F));
        CHECK(gap >= 0);
        CHECK(crowd.status(crowd.handle_at(first)) == CrowdStatus::arrived);
        CHECK(crowd.status(crowd.handle_at(1 - first)) != CrowdStatus::arrived);
        walk(crowd, 12);
        CHECK(all_rest(crowd));
    }
}

TEST_CASE("masks say who keeps clear of whom") {
    for (const std::uint32_t mask : {1U, 3U}) {
        Walkers crowd;
        crowd.set_goal(crowd.add({.vehicle = {.position = {-5, 0}}, .layers = 1, .mask = mask}), {5, 0});
        crowd.set_goal(crowd.add({.vehicle = {.position = {5, 0}}, .layers = 2, .mask = 2}), {-5, 0});
        const double gap = walk(crowd, 4);
        CHECK((mask == 3 ? gap >= 0 : gap < -0.9));
        CHECK(crowd.vehicle(1).position.y == 0);
    }
}

TEST_CASE("a goal behind walls is reached, or reported blocked until a door opens") {
    Walkers crowd;
    crowd.obstacles.add(
        steer::Polygon<glm::vec2>{{{4, -4}, {12, -4}, {12, -3}, {5, -3}, {5, 3}, {12, 3}, {12, 4}, {4, 4}}});
    const steer::ObstacleHandle door = crowd.obstacles.add(steer::Segment<glm::vec2>{{12, -4}, {12, 4}});
    send(crowd, {0, 0}, {7, 0});
    CHECK(walk(crowd, 5) >= 0);
    CHECK(crowd.status(crowd.handle_at(0)) == CrowdStatus::blocked);
    crowd.obstacles.remove(door);
    CHECK(walk(crowd, 1) >= 0);
    CHECK(crowd.status(crowd.handle_at(0)) == CrowdStatus::moving);
    CHECK(walk(crowd, 14) >= 0);
    CHECK(all_rest(crowd));
    CHECK(support::apart(crowd.vehicle(0).position, {7, 0}) < 1e-4);
}

TEST_CASE("an agent is blocked by a scripted body in the only door") {
    Walkers crowd;
    crowd.obstacles = {steer::Box<glm::vec2>{{4, 0.7F}, {5, 50}}, steer::Box<glm::vec2>{{4, -50}, {5, -0.7F}},
                       steer::Plane<glm::vec2>{{0, 40}, {0, -1}}, steer::Plane<glm::vec2>{{0, -40}, {0, 1}}};
    send(crowd, {0, 0}, {9, 0});
    const steer::AgentHandle guard = crowd.add({.vehicle = {.position = {4.5F, 0}}, .scripted = true});
    CHECK(walk(crowd, 8) >= 0);
    CHECK(crowd.status(crowd.handle_at(0)) == CrowdStatus::blocked);
    crowd.remove(guard);
    walk(crowd, 6);
    CHECK(all_rest(crowd));
}

TEST_CASE("stale handles and values that are not finite are refused, and harm nobody") {
    const glm::vec2 nan(std::nanf(""));
    Walkers crowd = support::crowd_of(support::circle_trips(8, 4));
    Walkers untouched = crowd;
    const steer::AgentHandle stale = crowd.add({});
    CHECK(crowd.remove(stale));
    const steer::AgentHandle heir = crowd.add({});
    CHECK_FALSE((crowd.remove(stale) || crowd.set_goal(stale, {}) || crowd.set_wish(stale, {}) ||
                 crowd.set(stale, {}) || crowd.move(stale, {}) || crowd.clear_goal(stale)));
    CHECK(crowd.remove(heir));
    const steer::AgentHandle first = crowd.handle_at(0);
    CHECK_FALSE(crowd.add({{.position = nan}}));
    CHECK_FALSE(crowd.add({{.radius = -1}}));
    CHECK_FALSE((crowd.set_goal(first, nan) || crowd.set_wish(first, {nan, 1}) || crowd.move(first, nan)));
    walk(crowd, 3);
    walk(untouched, 3);
    CHECK(places(crowd) == places(untouched));
}

TEST_CASE_TEMPLATE("no wish makes agents overlap or break a limit", V, glm::vec2, glm::dvec2) {
    using T = steer::Scalar<V>;
    for (const T dt : {T(1) / 120, T(0.05), T(0.25), T(1)}) {
        steer::Random random{7};
        steer::Crowd<V> crowd;
        crowd.obstacles = {steer::Circle<V>{{0, 0}, 1}, steer::Segment<V>{{3, 0}, {9, 0}},
                           steer::Plane<V>{{0, -11}, {0, 1}}};
        for (int i = 0; i < 64; ++i) {
            crowd.add({{.position = (V(i % 8, i / 8) - T(3.5)) * T(2.8),
                        .max_speed = random.uniform(T(0.5), 6),
                        .max_force = random.uniform(T(1), 20),
                        .radius = random.uniform(T(0.2), T(0.9))}});
        }
        V lure(0);
        double gap = 1;
        T strain = 0;
        for (int step = 0; step < 600; ++step) {
            if (step % 100 == 99) lure = random.uniform(V(-12), V(12));
            const auto before = crowd;
            for (std::size_t i = 0; i < crowd.size(); ++i)
                crowd.set_wish(crowd.handle_at(i), steer::seek(crowd.vehicle(i), lure));
            crowd.step(dt);
            gap = std::min(gap, least_gap(crowd));
            for (std::size_t i = 0; i < crowd.size(); ++i) {
                const auto& body = crowd.vehicle(i);
                const T change = glm::distance(body.velocity, before.vehicle(i).velocity);
                strain = std::max(
                    {strain, change / dt / body.max_force, glm::length(body.velocity) / body.max_speed});
            }
        }
        CAPTURE(dt);
        CHECK(gap > -0.002);
        CHECK(strain < T(1.01));
    }
}

TEST_CASE("overlap does not creep in when dt varies and hitches") {
    Walkers crowd = room_of(120, {0, 0});
    steer::Random random{1};
    double gap = 1;
    for (int step = 0; step < 1500; ++step) {
        for (std::size_t i = 0; i < crowd.size(); ++i)
            crowd.set_wish(crowd.handle_at(i), {random.direction<glm::vec2>() * 2.0F, 1});
        crowd.step(random.next() % 40 == 0 ? 0.25F : random.uniform(0.008F, 0.05F));
        gap = std::min(gap, least_gap(crowd));
    }
    CHECK(gap > -0.002 * 0.5);
}

TEST_CASE("rounding does not add up to an overlap far from the origin") {
    for (const glm::vec2 center : {glm::vec2(1000, -700), glm::vec2(10'000, -7000)}) {
        Walkers crowd = room_of(150, center);
        double gap = 1;
        for (int step = 0; step < 1200; ++step) {
            for (std::size_t i = 0; i < crowd.size(); ++i)
                crowd.set_wish(crowd.handle_at(i), steer::seek(crowd.vehicle(i), center + 14.0F));
            crowd.step(support::dt);
            if (step % 10 == 0) gap = std::min(gap, least_gap(crowd));
        }
        CHECK(gap > -0.002 * 0.5);
        // They did press into the corner: 150 discs of radius 0.5 pack into a quarter circle of radius 13.
        for (const glm::vec2 place : places(crowd)) CHECK(support::apart(place, center + 11.0F) < 17);
    }
}

TEST_CASE("a crowd clones its own agent") {
    Walkers crowd;
    const steer::AgentHandle first = crowd.add({.vehicle = {.position = {3, 4}, .radius = 2}, .priority = 7});
    for (int i = 0; i < 5000; ++i) {
        const auto* clone = crowd.find_agent(crowd.add(*crowd.find_agent(first)));
        REQUIRE(clone != nullptr);
        REQUIRE((clone->vehicle.position == glm::vec2(3, 4) && clone->vehicle.radius == 2 &&
                 clone->priority == 7));
    }
}

TEST_CASE("a moved-from crowd is empty and works") {
    std::vector<Walkers> crowds(2);
    crowds[0].obstacles.add(steer::Circle<glm::vec2>{{2, 0}, 1});
    const steer::AgentHandle old = send(crowds[0], {0, 0}, {4, 0});
    walk(crowds[0], 1);
    crowds[1] = std::move(crowds[0]);
    CHECK((crowds[0].size() == 0 && crowds[0].obstacles.shapes().empty() && !crowds[0].status(old)));
    crowds[0].step(support::dt);
    crowds[0].obstacles.add(steer::Circle<glm::vec2>{{0, 2}, 1});
    send(crowds[0], {0, 0}, {0, 4});
    for (Walkers& crowd : crowds) {
        CHECK(walk(crowd, 6) >= 0);
        CHECK(all_rest(crowd));
    }
}

TEST_CASE("an agent that was crowded out returns to its goal after a teleport") {
    Walkers crowd;
    crowd.add({.vehicle = {.position = {5, 0}}, .scripted = true});
    const steer::AgentHandle late = send(crowd, {0, 0}, {5, 0});
    walk(crowd, 8);
    REQUIRE(crowd.status(late) == CrowdStatus::arrived);
    crowd.move(late, {-10, 0});
    walk(crowd, 15);
    CHECK(support::apart(crowd.vehicle(1).position, {5, 0}) < 2);
}

TEST_CASE("limits stay with their agent when another is removed") {
    Walkers crowd;
    crowd.obstacles.add(steer::Plane<glm::vec2>{{0, 0}, {0, 1}});
    const steer::AgentHandle in_the_open = crowd.add({{.position = {0, 50}}});
    const steer::AgentHandle by_the_wall = crowd.add({{.position = {0, 0.6F}}});
    crowd.step(support::dt);
    crowd.remove(in_the_open);
    const steer::AgentHandle newcomer = crowd.add({{.position = {0, 90}}});
    REQUIRE(crowd.limits(by_the_wall).planes.size() == 1);
    CHECK(crowd.limits(by_the_wall).planes[0].normal == glm::vec2(0, -1));
    CHECK(crowd.limits(newcomer).planes.empty());
}

TEST_CASE_TEMPLATE("one result for any number of threads, and after a restore", V, glm::vec2, glm::dvec2) {
    using T = steer::Scalar<V>;
    auto alone = support::crowd_of<V>(support::random_trips(200));
    alone.obstacles.add(steer::Circle<V>{{1, 1}, 3});
    auto threaded = alone;
    auto restored = alone;
    for (int step = 0; step < 1000; ++step) {
        if (step == 500) restored = alone;
        alone.step(T(0.02));
        threaded.step(T(0.02), support::Threads{4});
        if (step >= 500) restored.step(T(0.02));
    }
    CHECK(places(threaded) == places(alone));
    CHECK(places(restored) == places(alone));
}

TEST_CASE("the solver alone steers a game's own 3D entities on the XZ plane") {
    using steer::Ground;
    std::vector<steer::Vehicle<glm::vec3>> units{
        {.position = {-5, 2, 0}}, {.position = {5, 2, 0}}, {.position = glm::vec3(std::nanf(""))}};
    const std::vector<glm::vec3> goals{{5, 2, 0}, {-5, 2, 0}, {0, 0, 0}};
    std::vector<steer::CrowdAgent<glm::vec2>> agents(3);
    std::vector<steer::Steering<glm::vec2>> wishes(3);
    std::vector<steer::CrowdMemory<glm::vec2>> memories(3);
    std::vector<glm::vec2> velocities(3);
    steer::CrowdSolver<glm::vec2> solver;
    for (int step = 0; step < 420; ++step) {
        for (std::size_t i = 0; i < 3; ++i) {
            agents[i].vehicle = steer::to_ground(units[i], Ground::xz);
            wishes[i] = steer::to_ground(steer::arrive(units[i], goals[i]), Ground::xz);
        }
        REQUIRE_FALSE(solver.solve({agents, wishes, memories, velocities}, support::dt, {}));
        for (std::size_t i = 0; i < 3; ++i) {
            units[i].velocity = steer::from_ground(velocities[i], Ground::xz);
            units[i].position += units[i].velocity * support::dt;
        }
        REQUIRE(support::apart(units[0].position, units[1].position) >= 1);
    }
    CHECK(steer::has_arrived(units[0], goals[0]));
    CHECK(steer::has_arrived(units[1], goals[1]));
    CHECK(units[2].velocity == glm::vec3(0));
}
