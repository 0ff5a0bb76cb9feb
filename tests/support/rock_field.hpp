#pragma once

// Drones that fly from one random goal to the next through a cube of rocks.

#include <vector>

#include <steer/agent/motion.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/core/random.hpp>
#include <steer/geometry/obstacles.hpp>

namespace support {

struct RockField {
    using V = glm::vec3;
    static constexpr float half_side = 25;
    static constexpr float step_time = 1.0F / 30;

    steer::Random random{1};
    steer::Obstacles<V> rocks;
    std::vector<steer::Vehicle<V>> drones;
    std::vector<V> goals;
    int trips = 0;

    // `drift` is the rocks' share of the drones' top speed.
    RockField(int rock_count, int drone_count, float drift, bool has_boxes = false) {
        constexpr float top_speed = 8;
        for (int i = 0; i < rock_count; ++i) {
            const V center = random.uniform(V(-half_side), V(half_side));
            const float radius = random.uniform(1.0F, 3.0F);
            const auto rock =
                has_boxes ? rocks.add(steer::OrientedBox<V>{center, V(0.7F * radius), random.direction<V>()})
                          : rocks.add(steer::Sphere<V>{center, radius});
            rocks.set_velocity(rock, random.direction<V>() * (drift * top_speed));
        }
        for (int i = 0; i < drone_count; ++i) {
            drones.push_back({.position = open_place(), .max_speed = top_speed, .max_force = 12});
            goals.push_back(open_place());
        }
    }

    V open_place() {
        while (true) {
            const V place = random.uniform(V(-half_side), V(half_side)) * 0.8F;
            if (!steer::nearest(rocks, place, 3)) return place;
        }
    }

    // `wish_of` takes a drone's index and its wish to arrive.
    template <class WishOf>
    void step(const WishOf& wish_of) {
        for (std::size_t i = 0; i < drones.size(); ++i) {
            steer::advance(drones[i], wish_of(i, steer::arrive(drones[i], goals[i])), step_time);
            if (glm::distance(drones[i].position, goals[i]) > 1) continue;
            goals[i] = open_place();
            ++trips;
        }
        rocks.step(step_time);
    }

    [[nodiscard]] int count_touching() const {
        int count = 0;
        for (const auto& drone : drones) count += steer::nearest(rocks, drone.position, drone.radius) ? 1 : 0;
        return count;
    }
};

// The same obstacles, as a game's own world that answers only casts.
template <steer::Vector V>
struct OnlyCasts {
    const steer::Obstacles<V>& obstacles;

    friend std::optional<steer::Hit<V>> cast(const OnlyCasts& world, const steer::Sweep<V>& sweep) {
        return steer::cast(world.obstacles, sweep);
    }
    friend std::optional<steer::Hit<V>> nearest(const OnlyCasts& world, V point, steer::Scalar<V> reach) {
        return steer::nearest(world.obstacles, point, reach);
    }
};

}  // namespace support
