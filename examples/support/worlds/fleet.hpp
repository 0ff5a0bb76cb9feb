// Ships with one main engine leave a station's hangar, cross a field of rocks, and dock around a carrier that
// drifts. Lengths are in meters, and z is up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/behaviors/follow.hpp>
#include <steer/core/random.hpp>
#include <steer/groups/crowd.hpp>

namespace sim {

struct Fleet {
    using V = glm::vec3;

    struct Ship {
        steer::AgentHandle handle;
        V berth;  ///< In the carrier's frame.
    };

    static constexpr float dt = 1.0F / 30;
    static constexpr std::size_t most_ships = 120;

    steer::Crowd<V> crowd{};
    std::vector<Ship> ships{};
    steer::Vehicle<V> carrier{
        .position = {330, -40, 0}, .velocity = {0, 1, 0}, .facing = {0, 1, 0}, .up = {0, 0, 1}};
    int steps = 0;

    Fleet(std::size_t count, std::uint64_t seed) {
        build_station();
        steer::Random random{seed};
        for (int rock = 0; rock < 45; ++rock) {
            const V center = random.uniform(V(110, -90, -60), V(250, 90, 60));
            crowd.obstacles.add(steer::Sphere<V>{center, random.uniform(4.0F, 13.0F)});
        }
        const V keel = carrier.facing * 45.0F;
        crowd.obstacles.set_velocity(
            crowd.obstacles.add(steer::Segment<V>{carrier.position - keel, carrier.position + keel, 12}),
            carrier.velocity);
        for (int i = 0; i < static_cast<int>(count); ++i) {
            const V bay = V(glm::ivec3(i / 12, i % 4, i / 4 % 3)) * V(9, 12, 12) - V(42, 18, 12);
            const auto handle = crowd.add({{.position = bay,
                                            .max_speed = 25,
                                            .max_force = 12,
                                            .radius = 2,
                                            .facing = {-1, 0, 0},
                                            .max_turn_rate = 2.5F,
                                            .max_turn_acceleration = 10,
                                            .up = {0, 0, 1},
                                            .has_main_engine = true}});
            // The berths lie in rings of twelve, from the middle of the hull to both ends.
            const int ring = i / 12;
            const int along = (ring + 1) / 2 * (ring % 2 == 0 ? 14 : -14);
            const glm::vec2 around =
                steer::from_angle<glm::vec2>(static_cast<float>(i) * steer::pi<float> / 6) * 22.0F;
            ships.push_back({handle, V(static_cast<float>(along), around)});
        }
    }

    [[nodiscard]] V berth_of(const Ship& ship) const { return steer::offset_point(carrier, ship.berth); }

    [[nodiscard]] bool has_docked(const Ship& ship) const {
        const steer::Vehicle<V>& body = *crowd.find_vehicle(ship.handle);
        return glm::distance(body.position, berth_of(ship)) < 1 &&
               glm::distance(body.velocity, carrier.velocity) < 0.5F;
    }

    [[nodiscard]] std::size_t count_docked() const {
        std::size_t count = 0;
        for (const Ship& ship : ships) count += has_docked(ship) ? 1U : 0U;
        return count;
    }

    /// The crowd routes a ship to its berth. From close by, the ship matches the carrier's motion by itself.
    void step(steer::ParallelFor parallel_for = {}) {
        for (const Ship& ship : ships) {
            const steer::Vehicle<V>& body = *crowd.find_vehicle(ship.handle);
            crowd.set_goal(ship.handle, berth_of(ship));
            if (glm::distance(body.position, berth_of(ship)) < 8)
                crowd.set_wish(ship.handle, steer::offset_pursuit(body, carrier, ship.berth));
        }
        crowd.step(dt, parallel_for);
        crowd.obstacles.step(dt);
        carrier.position += carrier.velocity * dt;
        ++steps;
    }

private:
    /// The hangar opens away from the rocks.
    void build_station() {
        const V inside(50, 30, 24);
        const V outside = inside + 3.0F;
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            steer::Box<V> wall{-outside, outside};
            wall.min[axis] = inside[axis];
            crowd.obstacles.add(wall);
            if (axis > 0) crowd.obstacles.add(steer::Box<V>{-wall.max, -wall.min});
        }
    }
};

}  // namespace sim
