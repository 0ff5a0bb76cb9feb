// A strategy game with tanks: two sides of tanks, jeeps and infantry march into a small town and fight there.
// A bunker goes up, a house falls, and the game is saved and loaded in the middle of the battle.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <steer/steer.hpp>
#include <vector>

namespace {
namespace tanks_game {

using V = glm::vec2;
using Agent = steer::CrowdAgent<V>;
using Outline = steer::OrientedBox<V>;
constexpr float dt = 1.0F / 20;

struct Unit {
    steer::AgentHandle agent;
    int side;
    float health, range, damage;
    steer::AgentHandle target{};
    int reload = 10000;  // until it first has a target in range
};

// How far two boxes overlap, by their separating axes.
float depth(const Outline& a, const Outline& b) {
    const auto reach = [](const Outline& box, V axis) {
        return box.half_size.x * std::abs(glm::dot(box.facing, axis)) +
               box.half_size.y * std::abs(steer::wedge(box.facing, axis));
    };
    float least = steer::unlimited<float>;
    for (const V axis : {a.facing, steer::perpendicular(a.facing), b.facing, steer::perpendicular(b.facing)})
        least =
            std::min(least, reach(a, axis) + reach(b, axis) - std::abs(glm::dot(a.center - b.center, axis)));
    return least;
}

float depth(const Agent& a, const Outline& b) {
    if (a.box.width > 0) return depth(steer::body(a), b);
    return a.vehicle.radius - steer::nearest(b, a.vehicle.position).distance;
}

float depth(const Agent& a, const Agent& b) {
    if (b.box.width > 0) return depth(a, steer::body(b));
    if (a.box.width > 0) return depth(b, steer::body(a));
    return a.vehicle.radius + b.vehicle.radius - glm::distance(a.vehicle.position, b.vehicle.position);
}

struct Game {
    steer::Crowd<V> crowd{};
    std::vector<Unit> units;
    float overlap = 0, in_wall = 0;

    steer::AgentHandle enlist(const Agent& body, int side, float health, float range, float damage) {
        units.push_back({crowd.add(body), side, health, range, damage});
        return units.back().agent;
    }
    V place(steer::AgentHandle agent) const { return crowd.find_vehicle(agent)->position; }
    auto strength(int side) const { return std::ranges::count(units, side, &Unit::side); }

    void step() {
        crowd.step(dt);
        const auto agents = crowd.agents();
        for (std::size_t i = 0; i < agents.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) overlap = std::max(overlap, depth(agents[i], agents[j]));
            for (const auto& house : crowd.obstacles.shapes())
                in_wall = std::max(in_wall, depth(agents[i], std::get<Outline>(house)));
        }
    }
    void attack_nearest(Unit& unit) {
        const auto distance = [&](const Unit& other) {
            return other.side == unit.side ? 1e9F : glm::distance(place(other.agent), place(unit.agent));
        };
        unit.target = std::ranges::min(units, {}, distance).agent;
        crowd.approach_agent(unit.agent, unit.target, unit.range);
    }
    // A shot hurts its target, and a shell's blast also throws everyone around that.
    void fire(Unit& unit) {
        const V at = place(unit.target);
        CHECK_FALSE(steer::cast(crowd.obstacles, {.from = place(unit.agent), .to = at}));
        std::ranges::find(units, unit.target, &Unit::agent)->health -= unit.damage;
        unit.reload = 20;
        if (unit.damage < 20) return;
        for (const auto agent : crowd.agents_in_circle(at, 4))
            crowd.push(agent, steer::unit(place(agent) - at) * 0.6F);
    }
    void fight() {
        step();
        for (const auto& [agent, kind] : crowd.events()) {
            Unit& unit = *std::ranges::find(units, agent, &Unit::agent);
            if (kind == steer::CrowdEventKind::in_range) unit.reload = 10;  // it takes aim
            if (kind == steer::CrowdEventKind::lost_target) attack_nearest(unit);
        }
        for (Unit& unit : units)
            if (--unit.reload <= 0 && crowd.is_in_range(unit.agent)) fire(unit);
        std::erase_if(units, [&](const Unit& unit) { return unit.health <= 0 && crowd.remove(unit.agent); });
    }
};

// Masses are in tons.
Agent tank(V at) {
    return {.vehicle = {.position = at, .max_speed = 6, .max_force = 120, .mass = 30, .max_turn_rate = 0.8F},
            .box = {.front = 3, .back = 3, .width = 3.2F}};
}
Agent jeep(V at) {
    return {.vehicle = {.position = at, .max_speed = 10, .max_force = 6, .mass = 1.2F},
            .turn_radius = 4.5F,
            .box = {.front = 3, .back = 0.8F, .width = 1.8F}};
}
Agent soldier(V at) {
    return {.vehicle = {.position = at, .max_speed = 3, .max_force = 0.8F, .mass = 0.08F, .radius = 0.4F}};
}

TEST_CASE("a game of tanks: the stronger side takes the town") {
    Game game;
    for (const V at : {V(-16, -12), V(-16, 12), V(16, -12), V(16, 12)})
        game.crowd.obstacles.add(Outline{.center = at, .half_size = {6, 5}});
    const auto house = game.crowd.obstacles.add(Outline{.center = {12, 0}, .half_size = {2, 2}});
    steer::Squad<V> armor({.shape = steer::FormationShape::wedge});
    steer::Squad<V> platoon;
    for (const float y : {-9.0F, 0.0F, 9.0F}) armor.add(game.enlist(tank({-45, y}), 0, 100, 14, 25));
    const auto scout = game.enlist(jeep({-45, -16}), 0, 40, 10, 6);
    const auto runner = game.enlist(jeep({-45, 16}), 0, 40, 10, 6);
    for (const float y : {-5.0F, -3.0F, -1.0F, 1.0F, 3.0F, 5.0F})
        platoon.add(game.enlist(soldier({-35, y}), 0, 20, 8, 3));
    for (const float y : {-10.0F, 10.0F}) game.enlist(tank({36, y}), 1, 100, 14, 25);
    game.enlist(jeep({42, 0}), 1, 40, 10, 6);
    for (const float y : {-3.0F, -1.0F, 1.0F, 3.0F}) game.enlist(soldier({28, y}), 1, 20, 8, 3);

    // The march: infantry to the square, tanks to the street behind it, and jeeps around the houses.
    platoon.set_goal({2, 0});
    armor.set_goal({-14, 0}, {1, 0});
    game.crowd.set_goal(scout, {0, -20});
    game.crowd.set_goal(runner, {0, 20});
    for (int s = 0; s < 1200 && !(armor.has_arrived(game.crowd) && platoon.has_arrived(game.crowd)); ++s) {
        if (s == 20)
            game.crowd.obstacles.add(Outline{.center = {-20, -21}, .half_size = {2, 3}});  // a bunker
        armor.step(game.crowd, dt);
        platoon.step(game.crowd, dt);
        game.step();
    }
    CHECK(armor.has_arrived(game.crowd));
    CHECK(platoon.has_arrived(game.crowd));
    CHECK(glm::distance(game.place(scout), V(0, -20)) < 1);
    CHECK(glm::distance(game.place(runner), V(0, 20)) < 1);

    // The battle, in which a house falls. A loaded game plays it out in the same way.
    for (Unit& unit : game.units) game.attack_nearest(unit);
    for (int step = 0; step < 60; ++step) game.fight();
    Game loaded{.units = game.units};
    REQUIRE(steer::load(steer::save(game.crowd), loaded.crowd).status == steer::LoadStatus::ok);
    for (Game* each : {&game, &loaded}) {
        CHECK(each->crowd.obstacles.remove(house));
        for (int s = 0; s < 1200 && each->strength(0) > 0 && each->strength(1) > 0; ++s) each->fight();
    }
    CHECK(game.strength(0) > 0);
    CHECK(game.strength(1) == 0);
    REQUIRE(loaded.units.size() == game.units.size());
    for (const Unit& unit : game.units) CHECK(loaded.place(unit.agent) == game.place(unit.agent));

    // The survivors gather in the square.
    for (const Unit& unit : game.units) game.crowd.set_goal(unit.agent, {0, 0});
    const auto is_there = [&](const Unit& unit) {
        return game.crowd.status(unit.agent) == steer::CrowdStatus::arrived;
    };
    for (int s = 0; s < 1200 && !std::ranges::all_of(game.units, is_there); ++s) game.step();
    CHECK(std::ranges::all_of(game.units, is_there));
    CHECK(game.overlap < 0.002F * 1.6F);  // of a tank's half width
    CHECK(game.in_wall < 0.002F * 1.6F);
}

}  // namespace tanks_game
}  // namespace
