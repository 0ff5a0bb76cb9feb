// A horde in a baked level: rats and brutes chase a player up a ramp to a deck, and drop off it after him.
// He kills them with a blast and a sword, and a wall falls to let the last of them out of their pen.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <steer/baking/bake.hpp>
#include <steer/steer.hpp>
#include <vector>

namespace {
namespace baked_horde_game {

using V = glm::vec2;
using Block = steer::Box<glm::vec3>;
constexpr float dt = 1.0F / 30;

// A yard of 40 by 20 m, with y up. A ramp leads to a deck at 3 m, and a wall shuts off the east end.
steer::LevelGeometry<float> make_level() {
    return {
        .vertices =
            {{0, 0, 0}, {0, 0, 20}, {40, 0, 20}, {40, 0, 0}, {10, 3, 0}, {10, 3, 4}, {20, 0, 4}, {20, 0, 0}},
        .indices = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7},
        .shapes = {Block{{0, 2.7F, 0}, {10, 3, 12}}, Block{{15, 0, 10}, {17, 5, 12}},
                   Block{{30, 0, 0}, {31, 5, 20}}}};
}

struct Game {
    steer::LevelGeometry<float> level = make_level();
    steer::Bake<V> bake{level, {.max_drop = 3.5F}};
    steer::Crowd<V> crowd;
    steer::AgentHandle player;
    glm::vec3 feet{14, 0, 7};
    std::vector<steer::AgentHandle> enemies;
    float in_wall = 0, off_floor = 0;
    int in_air = 0;

    void spawn(V corner, int count) {
        for (int i = 0; i < count; ++i) {
            const bool is_brute = i % 8 == 0;
            const int row = i / 5;
            const V at = corner + 1.3F * V(i % 5, row);
            const float radius = is_brute ? 0.7F : 0.3F;
            const float mass = is_brute ? 8 : 1;
            REQUIRE(crowd.has_room(at, radius));
            enemies.push_back(crowd.add({.vehicle = {.position = at,
                                                     .max_speed = 3.5F,
                                                     .max_force = 15 * mass,
                                                     .mass = mass,
                                                     .radius = radius},
                                         .height = is_brute ? 2.4F : 0.9F,
                                         .softness = 0.5F}));
            crowd.approach_agent(enemies.back(), player, 0);
        }
    }
    void inspect(steer::AgentHandle enemy) {
        const auto& body = *crowd.find_agent(enemy);
        const V at = body.vehicle.position;
        const glm::vec3 waist = steer::from_ground(at, steer::Ground::xz, body.elevation + body.height / 2);
        if (crowd.progress(enemy)->delay == steer::Delay::at_link) {
            ++in_air;
            return;
        }
        for (const auto& solid : level.shapes)
            in_wall = std::max(in_wall, body.vehicle.radius - steer::nearest(solid, waist).distance);
        const float upper =
            at.x < 10.1F && at.y < 12.1F ? 3 : (at.x < 20 && at.y < 4.1F ? 0.3F * (20 - at.x) : 0);
        off_floor = std::max(off_floor, std::min(std::abs(body.elevation), std::abs(body.elevation - upper)));
    }
    void step() {
        crowd.move(player, steer::to_ground(feet, steer::Ground::xz), V(0), feet.y);
        crowd.step(dt);
        for (const auto enemy : enemies) inspect(enemy);
    }
    void run_to(glm::vec3 goal) {
        while (glm::distance(feet, goal) > 0.01F) {
            feet += steer::limited(goal - feet, 6 * dt);
            step();
        }
    }
    void wait(int seconds) {
        for (int i = 0; i < 30 * seconds; ++i) step();
    }
    // How many are within 5 m of the player, and on his floor.
    auto around() const {
        return std::ranges::count_if(enemies, [&](steer::AgentHandle enemy) {
            const auto& body = *crowd.find_agent(enemy);
            return std::abs(body.elevation - feet.y) < 0.5F &&
                   glm::distance(body.vehicle.position, V(feet.x, feet.z)) < 5;
        });
    }
    void kill(steer::AgentHandle enemy) {
        if (std::erase(enemies, enemy) > 0) crowd.remove(enemy);
    }
};

TEST_CASE("a horde in a baked level: it follows the player over two floors, and dies") {
    Game game;
    auto& crowd = game.crowd;
    REQUIRE(game.bake.result().status == steer::BakeStatus::ok);
    crowd.mesh.update(game.bake);
    game.player = crowd.add(
        {.vehicle = {.position = {14, 7}, .max_speed = 6, .radius = 0.4F}, .scripted = true, .height = 1.8F});
    game.spawn({22, 9}, 40);
    game.spawn({33, 8}, 10);  // in the pen

    // Up the ramp. All but the penned ones follow.
    for (const glm::vec3 goal : {glm::vec3(21, 0, 5), {21, 0, 2}, {20, 0, 2}, {10, 3, 2}, {5, 3, 7}})
        game.run_to(goal);
    game.wait(12);
    CHECK(game.around() == 40);
    CHECK_FALSE(crowd.agents_touching(game.player).empty());
    CHECK(crowd.status(game.enemies.back()) == steer::CrowdStatus::blocked);

    // A blast on the floor below hurts nobody. One on the deck kills those within 1 m and throws the rest.
    CHECK(crowd.agents_in_circle({5, 7}, 4, {.low = 0, .high = 2}).empty());
    for (const auto enemy : crowd.agents_in_circle({5, 7}, 4, {.low = 3, .high = 5})) {
        const V away = crowd.find_vehicle(enemy)->position - V(5, 7);
        if (enemy != game.player) crowd.push(enemy, steer::unit(away) * 12.0F);
        if (glm::length(away) < 1) game.kill(enemy);
    }
    const auto survivors = std::ssize(game.enemies);
    CHECK(survivors < 50);

    // He jumps down and hides under the deck. The horde drops after him, which is a run of about 4 s.
    for (const glm::vec3 goal : {glm::vec3(5, 3, 13), {5, 0, 14}, {5, 0, 8}}) game.run_to(goal);
    game.wait(12);
    CHECK(game.around() == survivors - 10);
    CHECK(game.in_air > 0);

    // The wall falls, and the penned ones join in.
    game.level.shapes.pop_back();
    CHECK(game.bake.update(game.level).status == steer::BakeStatus::ok);
    crowd.mesh.update(game.bake);
    game.wait(12);
    CHECK(game.around() == survivors);

    // He swings his sword all around, until none is left.
    for (int swing = 0; swing < 12 && !game.enemies.empty(); ++swing) {
        const V aim = steer::from_angle<V>(1.5F * static_cast<float>(swing));
        for (const auto enemy : crowd.agents_in_cone({5, 8}, aim, 1.5F, 2, {.low = 0, .high = 2}))
            game.kill(enemy);
        game.wait(1);
    }
    CHECK(crowd.size() == 1);
    CHECK(game.in_wall < 0.02F);  // as exact as a bake is
    CHECK(game.off_floor < 0.05F);
}

}  // namespace baked_horde_game
}  // namespace
