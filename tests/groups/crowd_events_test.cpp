// What a crowd reports after each step.

#include <map>
#include <vector>

#include <steer/groups/crowd.hpp>

#include "tests/support/battle.hpp"
#include "tests/support/common.hpp"
#include "tests/support/threads.hpp"

namespace crowd_events {
namespace {

using glm::vec2;
using steer::AgentHandle;
using Crowd = steer::Crowd<vec2>;
using Kind = steer::CrowdEventKind;
using Events = std::vector<steer::CrowdEvent>;

constexpr float step_time = 0.05F;

Events play(Crowd& crowd, float seconds) {
    Events events;
    for (int step = 0; static_cast<float>(step) * step_time < seconds; ++step) {
        crowd.step(step_time);
        events.insert(events.end(), crowd.events().begin(), crowd.events().end());
    }
    return events;
}

}  // namespace

TEST_CASE("an arrival is reported once, at the last goal, and not for an idle agent") {
    Crowd crowd;
    crowd.add({{.position = {0, 9}}});
    const AgentHandle walker = crowd.add({});
    crowd.set_goal(walker, {4, 0});
    crowd.queue_goal(walker, {8, 0});
    CHECK(play(crowd, 3.5F).empty());
    CHECK(play(crowd, 3) == Events{{walker, Kind::arrived}});

    crowd.set_goal(walker, {8, 0});  // the same goal changes no status
    CHECK(play(crowd, 1).empty());
    crowd.set_goal(walker, {8, 0.001F});  // this one is reached within a step
    CHECK(play(crowd, 1) == Events{{walker, Kind::arrived}});
}

TEST_CASE("a shut gate reports blocked, and the arrival follows once it opens") {
    Crowd crowd;
    crowd.mesh.update(steer::TileGrid(20, 3));
    const auto gate = crowd.obstacles.add(steer::Box<vec2>{{9, -1}, {10, 4}});
    const AgentHandle walker = crowd.add({{.position = {2, 1.5F}}});
    crowd.set_goal(walker, {15, 1.5F});
    CHECK(play(crowd, 8) == Events{{walker, Kind::blocked}});
    crowd.obstacles.remove(gate);
    CHECK(play(crowd, 8) == Events{{walker, Kind::arrived}});
}

TEST_CASE("a chaser is told that it is in range while both move, and that its target is gone") {
    Crowd crowd;
    const AgentHandle prey = crowd.add({{.position = {6, 0}, .max_speed = 1}});
    const AgentHandle chaser = crowd.add({});
    crowd.set_goal(prey, {100, 0});
    Events events;
    for (int step = 0; step < 300; ++step) {
        crowd.approach_agent(chaser, prey, 1);
        const float gap_before = crowd.vehicle(0).position.x - crowd.vehicle(1).position.x - 1;
        crowd.step(step_time);
        if (crowd.events().empty()) continue;
        events.push_back(crowd.events()[0]);
        CHECK(gap_before > 1);
        CHECK(crowd.vehicle(0).position.x - crowd.vehicle(1).position.x - 1 <= 1);
    }
    CHECK(events == Events{{chaser, Kind::in_range}});
    crowd.remove(prey);
    CHECK(play(crowd, 2) == Events{{chaser, Kind::lost_target}});
}

TEST_CASE("a game can take agents across links, and remove them, from the events alone") {
    Crowd crowd;
    crowd.mesh.update(steer::TileGrid(30, 3, [](steer::Cell cell) { return cell.x != 10 && cell.x != 13; }));
    crowd.mesh.add_link({9, 1.5F}, {12, 1.5F});
    crowd.mesh.add_link({12, 1.5F}, {15, 1.5F});
    crowd.set_goal(crowd.add({{.position = {2, 1.5F}}}), {20, 1.5F});
    int links = 0;
    for (int step = 0; step < 300; ++step) {
        crowd.step(step_time);
        for (const auto& [agent, kind] : crowd.events()) {
            if (kind == Kind::reached_link) links += crowd.finish_link(agent) ? 1 : 0;
            if (kind == Kind::arrived) crowd.remove(agent);
        }
    }
    CHECK(links == 2);
    CHECK(crowd.size() == 0);
}

TEST_CASE("a goal right above is not reached until the agent is up there") {
    for (const int kind : {0, 1, 2}) {
        CAPTURE(kind);
        Crowd crowd;
        crowd.mesh.set_polygons(support::two_floors<float>());
        const AgentHandle walker = crowd.add({{.position = {2, 5}, .max_speed = 6, .max_force = 30}});
        kind == 2 ? crowd.approach_point(walker, {5, 5}, 0, 0) : crowd.set_goal(walker, {5, 5});
        play(crowd, kind == 2 ? 0.1F : 3);
        kind == 2 ? crowd.approach_point(walker, {5, 5}, 0, 4) : crowd.set_goal(walker, {5, 5}, 4);
        if (kind == 1) crowd.queue_goal(walker, {3, 3}, 0);
        crowd.search_budget = 0;
        CHECK(play(crowd, 0.5F).empty());
        crowd.search_budget.reset();
        float highest = 0;
        for (int step = 0; step < 600 && crowd.status(walker) != steer::CrowdStatus::arrived; ++step) {
            crowd.step(step_time);
            highest = std::max(highest, crowd.agents()[0].elevation);
        }
        CHECK(crowd.status(walker) == steer::CrowdStatus::arrived);
        CHECK(highest == doctest::Approx(4));
    }
}

TEST_CASE("events are the changes that polling finds, in the agents' order, for any number of threads") {
    support::Battle<vec2> battle(support::Terrain::tiles);
    Crowd& crowd = battle.crowd;
    std::map<Kind, int> counts;
    for (int step = 0; step < 300; ++step) {
        battle.give_orders(step, 0.1F);
        Crowd before = crowd;
        crowd.step(0.1F, support::Threads{3});

        Events polled;
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            const AgentHandle agent = crowd.handle_at(i);
            if (crowd.progress(agent)->delay == steer::Delay::at_link &&
                before.progress(agent)->delay != steer::Delay::at_link)
                polled.push_back({agent, Kind::reached_link});
            if (crowd.status(agent) == before.status(agent) ||
                crowd.status(agent) == steer::CrowdStatus::moving)
                continue;
            polled.push_back(
                {agent, crowd.status(agent) == steer::CrowdStatus::blocked ? Kind::blocked : Kind::arrived});
        }
        Events reported;
        for (const steer::CrowdEvent& event : crowd.events()) {
            ++counts[event.kind];
            // An agent that has lost its target has no goal, so it is `arrived` with no event of that kind.
            if (event.kind == Kind::lost_target)
                std::erase(polled, steer::CrowdEvent{event.agent, Kind::arrived});
            if (event.kind != Kind::lost_target && event.kind != Kind::in_range) reported.push_back(event);
        }
        REQUIRE(reported == polled);
        before.step(0.1F);
        REQUIRE(std::ranges::equal(before.events(), crowd.events()));
    }
    CHECK(counts.size() == 5);
}

}  // namespace crowd_events
