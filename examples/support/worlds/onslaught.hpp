// A player among walls, and a horde that keeps coming. Those whom the player's aura touches fall, and new
// ones come in at the rim.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <steer/core/random.hpp>
#include <steer/groups/crowd.hpp>

namespace sim {

class Onslaught {
public:
    using V = glm::vec2;
    static constexpr float dt = 1.0F / 30;
    static constexpr float aura = 2.5F;
    static constexpr float blast_radius = 10;

    steer::Crowd<V> crowd;
    steer::AgentHandle player;
    float half_width;
    std::optional<V> stick;  ///< Where the player runs. Without it, the player circles and blasts by itself.
    std::size_t fallen = 0;
    float since_blast = 9;

    Onslaught(std::size_t count, std::uint64_t seed, bool has_walls = true)
        : half_width(20 + 0.8F * std::sqrt(static_cast<float>(count))), count_(count), random_{seed} {
        if (has_walls) build_walls();
        player = crowd.add({.vehicle = {.position = {half_width * orbit_share, 0},
                                        .max_speed = 4.5F,
                                        .max_force = 3000,
                                        .mass = 100,
                                        .radius = 0.5F}});
        for (std::size_t tries = 0; crowd.size() <= count && tries < 20 * count; ++tries)
            spawn(random_.uniform(V(-half_width), V(half_width)));
    }

    [[nodiscard]] V player_position() const { return crowd.find_vehicle(player)->position; }

    void step(steer::ParallelFor parallel_for = {}) {
        since_blast += dt;
        stick ? void(crowd.set_wish(player, {.velocity = *stick * 4.5F, .strength = 1})) : play_alone();
        for (const steer::AgentHandle enemy : crowd.agents_in_circle(player_position(), aura)) {
            if (enemy != player && random_.uniform(0.0F, 1.0F) * crowd.find_vehicle(enemy)->mass < 0.2F)
                fallen += crowd.remove(enemy) ? 1U : 0U;
        }
        for (std::size_t missing = count_ + 1 - crowd.size(); missing > 0; --missing)
            spawn(random_.direction<V>() * half_width);
        crowd.step(dt, parallel_for);
    }

    void blast() {
        since_blast = 0;
        for (const steer::AgentHandle enemy : crowd.agents_in_circle(player_position(), blast_radius)) {
            const V offset = crowd.find_vehicle(enemy)->position - player_position();
            crowd.push(enemy, steer::unit(offset) * (24 - 1.5F * steer::magnitude(offset)));
        }
    }

private:
    static constexpr float orbit_share = 0.4F;

    void build_walls() {
        constexpr float pitch = 14;
        const auto blocks = static_cast<int>(std::lround(half_width / pitch));
        for (int i = 0; i < 4 * blocks * blocks; ++i) {
            const glm::ivec2 block(i % (2 * blocks) - blocks, i / (2 * blocks) - blocks);
            const V middle = (V(block) + 0.5F) * pitch;
            const steer::OrientedBox<V> wall{
                middle, {random_.uniform(2.5F, 5.0F), 0.5F}, random_.direction<V>()};
            if (glm::distance(middle, {half_width * orbit_share, 0}) > 6) crowd.obstacles.add(wall);
        }
        crowd.mesh.update(crowd.obstacles);
    }

    // One in fifty is a brute.
    void spawn(V place) {
        const bool is_brute = random_.next() % 50 == 0;
        const float radius = is_brute ? 0.9F : 0.3F;
        const float mass = is_brute ? 12 : 1;
        if (!crowd.has_room(place, radius) || glm::distance(place, player_position()) < 2 * aura ||
            steer::nearest(crowd.obstacles, place, radius).has_value())
            return;
        const steer::AgentHandle enemy = crowd.add({.vehicle = {.position = place,
                                                                .max_speed = random_.uniform(2.0F, 3.0F),
                                                                .max_force = 20 * mass,
                                                                .mass = mass,
                                                                .radius = radius},
                                                    .softness = 0.5F});
        crowd.approach_agent(enemy, player, 0);
    }

    void play_alone() {
        const V outward = steer::unit(player_position(), V(1, 0));
        crowd.set_goal(
            player, steer::unit(outward + steer::perpendicular(outward) / 2.0F) * half_width * orbit_share);
        if (since_blast > 4 && crowd.agents_touching(player).size() > 2) blast();
    }

    std::size_t count_;
    steer::Random random_;
};

}  // namespace sim
