// A fleet in space: frigates with one main engine cross a field of rocks in formation, and fight raiders
// beside their fighters. The game is saved and loaded, and the frigates dock at a carrier that is under way.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <steer/steer.hpp>
#include <vector>

namespace {
namespace fleet_game {

using V = glm::vec3;
using Handles = std::vector<steer::AgentHandle>;
constexpr float dt = 1.0F / 30;

steer::CrowdAgent<V> ship(V at) {
    return {.vehicle = {.position = at,
                        .max_speed = 20,
                        .max_force = 8,
                        .radius = 3,
                        .max_turn_rate = 1.5F,
                        .has_main_engine = true}};
}
steer::CrowdAgent<V> fighter(V at) {
    return {.vehicle = {.position = at,
                        .velocity = {15, 0, 0},
                        .max_speed = 30,
                        .max_force = 40,
                        .radius = 1,
                        .max_turn_rate = 2,
                        .min_speed = 12}};
}

struct Game {
    steer::Crowd<V> crowd{};
    steer::Squad<V> wing{{.shape = steer::FormationShape::wedge}};
    Handles frigates{}, fighters{}, raiders{};
    float overlap = 0, in_rock = 0, slowest_fighter = 30, side_thrust = 0;

    const steer::Vehicle<V>& body(steer::AgentHandle agent) const { return *crowd.find_vehicle(agent); }
    auto count(steer::CrowdEventKind kind) const {
        return std::ranges::count(crowd.events(), kind, &steer::CrowdEvent::kind);
    }
    void step() {
        const auto before = body(frigates[0]);
        crowd.step(dt);
        const auto agents = crowd.agents();
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const auto& a = agents[i].vehicle;
            in_rock = std::max(in_rock, a.radius - steer::nearest(crowd.obstacles, a.position)->distance);
            for (const auto& b : agents.first(i))
                overlap = std::max(
                    overlap, a.radius + b.vehicle.radius - glm::distance(a.position, b.vehicle.position));
        }
        for (const auto plane : fighters)
            slowest_fighter = std::min(slowest_fighter, glm::length(body(plane).velocity));
        const auto& after = body(frigates[0]);
        side_thrust = std::max(
            side_thrust, glm::length(steer::lateral(after.velocity - before.velocity, after.facing)) / dt);
    }
    void march(int steps) {
        for (int i = 0; i < steps && !wing.has_arrived(crowd); ++i) {
            wing.step(crowd, dt);
            step();
        }
    }
    void attack() {
        for (const auto agent : frigates) crowd.approach_agent(agent, raiders.back(), 40);
        for (const auto agent : fighters) crowd.approach_agent(agent, raiders.back(), 15);
    }
    // All who are in range fire at the same raider. Returns how many shots hit.
    int volley() {
        int hits = 0;
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            const auto agent = crowd.handle_at(i);
            if (!crowd.is_in_range(agent)) continue;
            CHECK(glm::distance(body(agent).position, body(raiders.back()).position) < 40.1F + 3 + 3);
            CHECK_FALSE(steer::cast(crowd.obstacles,
                                    {.from = body(agent).position, .to = body(raiders.back()).position}));
            ++hits;
        }
        return hits;
    }
};

// The frigates set out in a wedge, and the fighters fly ahead. A loaded game goes on in the same way.
void cross_the_rocks(Game& game) {
    auto& crowd = game.crowd;
    for (const auto agent : game.frigates) game.wing.add(agent);
    for (const auto agent : game.fighters) crowd.set_goal(agent, {200, 40, 0});
    game.wing.set_goal({200, 0, 0}, {1, 0, 0});
    game.march(200);
    Game loaded{.frigates = game.frigates, .fighters = game.fighters};
    REQUIRE(steer::load(steer::save(crowd), loaded.crowd).status == steer::LoadStatus::ok);
    REQUIRE(steer::load(steer::save(game.wing), loaded.wing).status == steer::LoadStatus::ok);
    game.march(1800);
    loaded.march(1800);
    CHECK(game.wing.has_arrived(crowd));
    for (const auto agent : game.frigates) {
        CHECK(glm::distance(game.body(agent).position, V(200, 0, 0)) < 27);
        CHECK(game.body(agent).facing.x > 0.99F);
        CHECK(loaded.body(agent).position == game.body(agent).position);
    }
    for (const auto agent : game.fighters)
        CHECK(glm::distance(game.body(agent).position, V(200, 40, 0)) < 45);
}

// One raider runs, and the other hides behind the station.
void fight(Game& game) {
    auto& crowd = game.crowd;
    crowd.set_goal(game.raiders[1], {330, 60, 120});
    game.attack();
    std::ptrdiff_t cues = 0;
    int damage = 0;
    for (int s = 0; s < 2700 && !game.raiders.empty(); ++s) {
        game.step();
        cues += game.count(steer::CrowdEventKind::in_range);
        if (game.count(steer::CrowdEventKind::lost_target) > 0) game.attack();
        if (s % 30 == 0) damage += game.volley();
        if (damage < 30) continue;
        crowd.remove(game.raiders.back());
        game.raiders.pop_back();
        damage = 0;
    }
    CHECK(game.raiders.empty());
    CHECK(cues >= 7);  // one for each attacker, at least
}

// The frigates dock at berths beside a carrier that is under way.
void dock(Game& game) {
    auto& crowd = game.crowd;
    const auto carrier = crowd.add({.vehicle = {.position = {300, 100, 0},
                                                .max_speed = 4,
                                                .max_force = 1,
                                                .radius = 15,
                                                .max_turn_rate = 0.2F,
                                                .has_main_engine = true},
                                    .scripted = true});  // it never turns for the fighters
    crowd.set_goal(carrier, {2000, 100, 0});
    for (const auto agent : game.fighters) crowd.approach_agent(agent, carrier, 30);
    const std::vector<V> berths{{0, 0, 20}, {0, 0, -20}, {0, 20, 0}, {0, -20, 0}};
    for (const auto agent : game.frigates) {
        auto frigate = *crowd.find_agent(agent);
        frigate.priority = 1;  // so that it does not leave its berth for a fighter
        crowd.set(agent, frigate);
        crowd.clear_goal(agent);
    }
    // A frigate is made fast once it has kept to its berth for a second.
    std::array<int, 4> steps_at_berth{};
    for (int s = 0; s < 1500; ++s) {
        for (std::size_t i = 0; i < 4; ++i) {
            const auto& frigate = game.body(game.frigates[i]);
            const auto& host = game.body(carrier);
            crowd.set_wish(game.frigates[i], steer::offset_pursuit(frigate, host, berths[i]));
            const bool is_there = glm::distance(frigate.position, steer::offset_point(host, berths[i])) < 1 &&
                                  glm::distance(frigate.velocity, host.velocity) < 0.5F;
            if (steps_at_berth[i] < 30) steps_at_berth[i] = is_there ? steps_at_berth[i] + 1 : 0;
        }
        game.step();
    }
    CHECK(steps_at_berth == std::array{30, 30, 30, 30});
}

TEST_CASE("a game of fleets: it crosses the rocks, beats the raiders and docks") {
    Game game;
    auto& crowd = game.crowd;
    for (const V at : {V(70, 0, 0), V(90, 25, 30), V(110, -10, -35), V(140, 10, 10)})
        crowd.obstacles.add(steer::Sphere<V>{at, 14});
    crowd.obstacles.add(steer::Box<V>{{260, -20, -20}, {280, 20, 20}});  // the raiders' station
    for (const float z : {-18.0F, -6.0F, 6.0F, 18.0F}) game.frigates.push_back(crowd.add(ship({0, 0, z})));
    for (const float z : {-10.0F, 0.0F, 10.0F}) game.fighters.push_back(crowd.add(fighter({0, 20, z})));
    for (const float z : {-12.0F, 12.0F}) game.raiders.push_back(crowd.add(ship({300, 0, z})));
    cross_the_rocks(game);
    fight(game);
    dock(game);
    CHECK(game.overlap < 0.006F);
    CHECK(game.in_rock < 0.006F);
    CHECK(game.slowest_fighter > 0.99F * 12);
    CHECK(game.side_thrust < 0.5F);  // a frigate has only its main engine
}

}  // namespace fleet_game
}  // namespace
