// A crowd in a level: its queue of searches, floors, links, filters and graphs.

#include <algorithm>
#include <cmath>

#include <steer/groups/squad.hpp>

#include "tests/support/common.hpp"
#include "tests/support/threads.hpp"
#include "tests/support/two_floors.hpp"

namespace crowd_level {
namespace {

using glm::vec2;
using steer::CrowdStatus;
using steer::Delay;
using Crowd = steer::Crowd<vec2>;

constexpr float step_time = 0.05F;

steer::AgentHandle send(Crowd& crowd, vec2 from, vec2 to) {
    const steer::AgentHandle agent = crowd.add({{.position = from}});
    REQUIRE(crowd.set_goal(agent, to));
    return agent;
}

// The column and row of an item, in rows of this many.
vec2 in_rows(int index, int per_row) { return glm::ivec2(index % per_row, index / per_row); }

void play(Crowd& crowd, float seconds) {
    for (int step = 0; static_cast<float>(step) * step_time < seconds; ++step) crowd.step(step_time);
}

std::size_t count_delayed(const Crowd& crowd, Delay delay) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < crowd.size(); ++i)
        count += crowd.progress(crowd.handle_at(i))->delay == delay ? 1U : 0U;
    return count;
}

// Boxes of 3 by 3, 6 apart, from the origin on. Agents stand in a block to the left of them.
Crowd town(int side, int agents) {
    Crowd crowd;
    for (int i = 0; i < side * side; ++i) {
        const vec2 corner = vec2(i % side, i / side) * 6.0F + vec2(0, i % 3);
        crowd.obstacles.add(steer::Box<vec2>{corner, corner + 3.0F});
    }
    for (int i = 0; i < agents; ++i) crowd.add({{.position = vec2(-2 - in_rows(i, 50).y, i % 50) * 1.5F}});
    return crowd;
}

vec2 across_town(int side, std::size_t agent) {
    return glm::ivec2(6 * side + 2 + static_cast<int>(agent / 50) * 2, 2 * static_cast<int>(agent * 7 % 50));
}

int steps_until_routed(Crowd& crowd) {
    int steps = 0;
    do {
        crowd.step(support::dt);
    } while (++steps < 5000 && count_delayed(crowd, Delay::waiting_for_route) > 0);
    return steps;
}

}  // namespace

TEST_CASE("1,000 new orders are all routed within 120 steps") {
    Crowd crowd = town(20, 1000);
    for (std::size_t i = 0; i < crowd.size(); ++i) crowd.set_goal(crowd.handle_at(i), across_town(20, i));
    const int steps = steps_until_routed(crowd);
    CHECK(steps > 1);
    CHECK(steps <= 120);
}

TEST_CASE("agents wait their turn for a search, and meanwhile set off") {
    Crowd crowd = town(10, 40);
    crowd.search_budget = 100;  // less than one search takes
    for (std::size_t i = 0; i < 20; ++i) crowd.set_goal(crowd.handle_at(i), across_town(10, i));
    crowd.step(support::dt);
    const std::size_t waiting = count_delayed(crowd, Delay::waiting_for_route);
    CHECK(waiting >= 18);
    CHECK(crowd.vehicle(19).velocity.x > 0);
    CHECK(crowd.status(crowd.handle_at(19)) == CrowdStatus::moving);

    // These later orders are for nearer goals, which would come first in the same step.
    const auto waits = [&](std::size_t i) {
        return crowd.progress(crowd.handle_at(i))->delay == Delay::waiting_for_route;
    };
    for (std::size_t i = 20; i < 40; ++i)
        crowd.set_goal(crowd.handle_at(i), {40.5F, 1.5F + static_cast<float>(i - 20) / 4});
    for (int step = 0; step < 1000; ++step) {
        crowd.step(1e-4F);
        bool earlier_waits = false;
        bool later_is_served = false;
        for (std::size_t i = 0; i < 20; ++i) earlier_waits = earlier_waits || waits(i);
        for (std::size_t i = 20; i < 40; ++i) later_is_served = later_is_served || !waits(i);
        REQUIRE_FALSE((earlier_waits && later_is_served));
    }
    CHECK(count_delayed(crowd, Delay::waiting_for_route) == 0);
}

TEST_CASE("agents with one goal share a search, also where that goal cannot be reached") {
    const auto steps_for = [](const auto& goal_of) {
        Crowd crowd = town(30, 50);
        for (const vec2 side : {vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1)}) {
            const vec2 middle = vec2(200, 150) + side * 4.0F;
            crowd.obstacles.add(steer::Segment<vec2>{middle - steer::perpendicular(side) * 4.0F,
                                                     middle + steer::perpendicular(side) * 4.0F});
        }
        crowd.search_budget = 500;
        for (std::size_t i = 0; i < crowd.size(); ++i) crowd.set_goal(crowd.handle_at(i), goal_of(i));
        return steps_until_routed(crowd);
    };
    const int apart = steps_for(
        [](std::size_t i) { return vec2(190, 130 + 3 * static_cast<int>(i % 13) + static_cast<int>(i)); });
    CHECK(2 * steps_for([](std::size_t) { return vec2(190, 150); }) < apart);
    CHECK(2 * steps_for([](std::size_t) { return vec2(200, 150); }) < apart);
}

TEST_CASE("a copy in the middle of a search is a snapshot, for any number of threads") {
    Crowd crowd = town(10, 30);
    crowd.search_budget = 150;
    for (std::size_t i = 0; i < crowd.size(); ++i) crowd.set_goal(crowd.handle_at(i), across_town(10, i));
    play(crowd, 0.5F);
    REQUIRE(count_delayed(crowd, Delay::waiting_for_route) > 0);
    Crowd copy = crowd;
    for (int step = 0; step < 150; ++step) {
        for (Crowd* each : {&crowd, &copy}) {
            if (step % 20 == 1)
                each->obstacles.add(steer::Circle<vec2>{{4.5F, static_cast<float>(step - 1) / 4}, 0.5F});
            if (step == 5) each->remove(each->handle_at(0));
        }
        crowd.step(step_time);
        copy.step(step_time, support::Threads{3});
    }
    for (std::size_t i = 0; i < crowd.size(); ++i)
        CHECK(copy.vehicle(i).position == crowd.vehicle(i).position);
}

TEST_CASE("a search gets done though the level changes in every step") {
    Crowd crowd = town(10, 3);
    crowd.search_budget = 20;
    const steer::ObstacleHandle cart = crowd.obstacles.add(steer::Box<vec2>{{10, -9}, {11, -8}});
    for (std::size_t i = 0; i < crowd.size(); ++i) crowd.set_goal(crowd.handle_at(i), across_town(10, i + 5));
    Crowd still = crowd;
    const int steps_if_still = steps_until_routed(still);
    REQUIRE(steps_if_still > 30);

    // It keeps to the budget, so it is no quicker than that. Each search loses a few steps to restarts.
    int steps = 0;
    do {
        const vec2 corner(11 + steps % 40, -9);
        crowd.obstacles.move(cart, steer::Box<vec2>{corner, corner + 1.0F});
        crowd.step(support::dt);
    } while (++steps < 5000 && count_delayed(crowd, Delay::waiting_for_route) > 0);
    CHECK(steps > steps_if_still * 3 / 4);
    CHECK(steps < steps_if_still * 3 / 2);
}

TEST_CASE("a route follows a moving goal with no search") {
    Crowd crowd;
    crowd.obstacles.add(steer::Box<vec2>{{10, -8}, {12, 8}});
    const steer::AgentHandle hound = send(crowd, {0, 0}, {25, 0});
    crowd.step(step_time);
    crowd.search_budget = 0;
    vec2 hare(25, 0);
    for (int step = 0; step < 500; ++step) {
        if (step < 300) hare += vec2(0.2F, 0.1F) * step_time;
        crowd.set_goal(hound, hare);
        crowd.step(step_time);
        REQUIRE(crowd.progress(hound)->delay != Delay::waiting_for_route);
    }
    CHECK(crowd.status(hound) == CrowdStatus::arrived);
    CHECK(support::apart(crowd.vehicle(0).position, hare) < 1e-4);
}

TEST_CASE("fault: an agent that is moved back, or sent on a detour, is reported blocked") {
    for (const bool closes_door : {false, true}) {
        Crowd crowd;
        crowd.obstacles = {steer::Box<vec2>{{20, 1}, {21, 40}}, steer::Box<vec2>{{20, -40}, {21, -1}}};
        const steer::AgentHandle agent = send(crowd, {0, 0}, {30, 0});
        play(crowd, 5);
        if (closes_door) crowd.obstacles.add(steer::Box<vec2>{{20, -1}, {21, 1}});
        if (!closes_door) crowd.move(agent, {-30, 0});
        for (int step = 0; step < 400; ++step) {
            crowd.step(step_time);
            REQUIRE(crowd.status(agent) == CrowdStatus::moving);
        }
    }
}

TEST_CASE("fault: units are left inside a building that is dropped on them") {
    for (const float settled_for : {0.0F, 1.0F}) {
        for (const float spacing : {1.05F, 1.2F, 1.5F}) {
            Crowd crowd;
            for (int i = 0; i < 9; ++i) crowd.add({{.position = (in_rows(i, 3) - 1.0F) * spacing}});
            play(crowd, settled_for);
            const steer::Box<vec2> building{vec2(-2), vec2(2)};
            crowd.obstacles.add(building);
            play(crowd, 3);
            CAPTURE(spacing);
            for (const auto& agent : crowd.agents())
                CHECK(steer::nearest(building, agent.vehicle.position).distance > 0.495F);
        }
    }
}

TEST_CASE("progress tells of an unreachable goal, a queue and a stuck agent") {
    Crowd crowd;
    crowd.obstacles = {steer::Box<vec2>{{4, 0.7F}, {5, 50}}, steer::Box<vec2>{{4, -50}, {5, -0.7F}}};
    const steer::AgentHandle walker = send(crowd, {0, 0}, {9, 0});
    const steer::AgentHandle miner = send(crowd, {0, 20}, {4.2F, 20});
    // It creeps, so no route avoids it.
    crowd.add({.vehicle = {.position = {4.5F, 0}, .velocity = {0.001F, 0}}, .scripted = true});
    crowd.step(step_time);
    CHECK(crowd.progress(walker)->delay == Delay::none);
    CHECK(crowd.progress(walker)->length_left == doctest::Approx(9).epsilon(0.01));
    CHECK(crowd.progress(walker)->ahead.back() == vec2(9, 0));
    CHECK(crowd.progress(miner)->delay == Delay::unreachable);
    CHECK(support::apart(crowd.progress(miner)->ahead.back(), {3.5F, 20}) < 0.02);
    play(crowd, 3.5F);
    CHECK(crowd.progress(walker)->delay == Delay::queuing);
    play(crowd, 8);
    CHECK(crowd.progress(walker)->delay == Delay::stuck);
    crowd.remove(miner);
    CHECK_FALSE(crowd.progress(miner));
}

TEST_CASE("agents pass over each other on two floors, and keep apart on the ramp between") {
    Crowd crowd;
    REQUIRE(crowd.mesh.set_polygons(support::two_floors<float>()).status == steer::MeshStatus::ok);
    for (int i = 0; i < 24; ++i) {
        const vec2 point = in_rows(i / 2, 4) * 2.0F + 2.0F;
        const float elevation = i % 2 == 0 ? 0 : 4;
        crowd.set_goal(crowd.add({.vehicle = {.position = point}, .elevation = elevation}), point,
                       4 - elevation);
    }
    for (int step = 0; step < 1200; ++step) {
        crowd.step(step_time);
        const auto agents = crowd.agents();
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const auto ground = crowd.mesh.elevation({agents[i].vehicle.position, agents[i].elevation});
            REQUIRE((ground && std::abs(*ground - agents[i].elevation) < 1e-3F));
            for (const auto& other : agents.first(i)) {
                if (std::abs(other.elevation - agents[i].elevation) < 2)
                    REQUIRE(support::apart(other.vehicle.position, agents[i].vehicle.position) > 0.999);
            }
        }
    }
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        CHECK(crowd.status(crowd.handle_at(i)) == CrowdStatus::arrived);
        CHECK(crowd.agents()[i].elevation == doctest::Approx(i % 2 == 0 ? 4 : 0));
    }
}

TEST_CASE("a squad marches up to another floor") {
    Crowd crowd;
    crowd.mesh.set_polygons(support::two_floors<float>());
    steer::Squad<vec2> squad;
    for (int i = 0; i < 4; ++i) squad.add(crowd.add({{.position = in_rows(i, 2) * 1.5F + 4.0F}}));
    squad.set_goal({5, 5}, {1, 0}, 4);
    for (int step = 0; step < 1400; ++step) {
        squad.step(crowd, step_time);
        crowd.step(step_time);
    }
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        CHECK(crowd.status(crowd.handle_at(i)) == CrowdStatus::arrived);
        CHECK(crowd.agents()[i].elevation == doctest::Approx(4));
        CHECK(support::apart(crowd.vehicle(i).position, {5, 5}) ==
              doctest::Approx(0.75 * std::sqrt(2.0)).epsilon(0.01));
    }
}

TEST_CASE("a new squad that is given no elevation stays on its own floor") {
    Crowd crowd;
    crowd.mesh.set_polygons(support::two_floors<float>());
    steer::Squad<vec2> squad;
    squad.add(crowd.add({.vehicle = {.position = {2, 2}}, .elevation = 4}));
    squad.set_goal({7, 7});
    for (int step = 0; step < 200; ++step) {
        squad.step(crowd, step_time);
        crowd.step(step_time);
    }
    CHECK(support::apart(crowd.vehicle(0).position, {7, 7}) < 0.01);
    CHECK(crowd.agents()[0].elevation == doctest::Approx(4));
}

TEST_CASE("an agent waits at a link, and may be carried across it as a scripted body") {
    Crowd crowd;
    crowd.mesh.set_polygons(support::two_floors<float>());
    const steer::LinkHandle ladder = crowd.mesh.add_link({{9, 5}, 0}, {{9, 5}, 4});
    const steer::AgentHandle agent = crowd.add({{.position = {2, 2}}});
    crowd.set_goal(agent, {2, 2}, 4);
    CHECK_FALSE(crowd.finish_link(agent));
    play(crowd, 12);
    REQUIRE(crowd.progress(agent)->delay == Delay::at_link);
    CHECK(crowd.progress(agent)->link == ladder);
    CHECK(crowd.status(agent) == CrowdStatus::moving);

    steer::CrowdAgent<vec2> climber = *crowd.find_agent(agent);
    for (climber.scripted = true; climber.elevation < 4; climber.elevation += 0.5F) {
        crowd.set(agent, climber);
        crowd.step(step_time);
        REQUIRE(crowd.find_agent(agent)->elevation == climber.elevation);
    }
    climber.scripted = false;
    crowd.set(agent, climber);
    CHECK(crowd.finish_link(agent));
    play(crowd, 6);
    CHECK(crowd.status(agent) == CrowdStatus::arrived);
    CHECK(crowd.find_agent(agent)->elevation == doctest::Approx(4));
}

TEST_CASE("on tiles, a gate lets only its own faction through") {
    Crowd crowd;
    crowd.mesh.update(
        steer::TileGrid(21, 9, [](steer::Cell cell) { return cell.x != 10 || (cell.y > 2 && cell.y < 6); }));
    crowd.mesh.add_area(steer::Box<vec2>{{10, 0}, {11, 9}}, 7);
    const steer::AgentHandle guard = send(crowd, {2, 1}, {19, 1});
    const steer::AgentHandle raider = send(crowd, {2, 8}, {19, 8});
    steer::AreaFilter shut_out;
    shut_out.costs[7] = 0;
    CHECK_FALSE(crowd.set_filter(raider, shut_out));
    shut_out.costs[7] = steer::unlimited<float>;
    CHECK(crowd.set_filter(raider, shut_out));
    play(crowd, 14);
    CHECK(crowd.status(guard) == CrowdStatus::arrived);
    CHECK(crowd.progress(raider)->delay == Delay::unreachable);
    for (int step = 0; step < 100; ++step) {
        crowd.set_wish(raider, {steer::unit(vec2(12, 4.5F) - crowd.vehicle(1).position) * 2.0F, 1});
        crowd.step(step_time);
        REQUIRE(crowd.vehicle(1).position.x <= 10);
    }
    crowd.set_filter(raider, {});
    play(crowd, 8);
    CHECK(crowd.status(raider) == CrowdStatus::arrived);
}

TEST_CASE("a crowd with a graph keeps to that graph's way") {
    Crowd crowd;
    crowd.obstacles.add(steer::Box<vec2>{{4, -2}, {5, 8}});
    steer::WaypointGraph<vec2>& graph = crowd.graph.emplace();
    const steer::NodeId before = graph.add_node({3, 9});
    graph.connect(before, graph.add_node({6, 9}));
    const steer::AgentHandle agent = send(crowd, {0, 0}, {9, 0});
    float highest = 0;
    for (int step = 0; step < 300; ++step) {
        crowd.step(step_time);
        highest = std::max(highest, crowd.vehicle(0).position.y);
    }
    CHECK(highest > 8.5F);
    CHECK(crowd.status(agent) == CrowdStatus::arrived);
}

}  // namespace crowd_level
