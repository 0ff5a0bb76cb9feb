#pragma once

// Agents of three sizes make random trips on a baked level, and are judged against its triangles.

#include <array>
#include <vector>

#include <steer/baking/bake.hpp>
#include <steer/groups/crowd.hpp>
#include <steer/navigation/mesh_search.hpp>

#include "tests/support/true_level.hpp"

namespace support {

class LevelTrips {
public:
    using V = glm::vec2;

    steer::Crowd<V> crowd;
    int trips = 0;
    int touches = 0;  // steps of an agent in which it was in the triangles, or not on them

    LevelTrips(const steer::LevelGeometry<float>& level, const steer::BakeOptions<float>& options,
               std::size_t agents, std::uint64_t seed)
        : truth_(level), random_{seed} {
        const steer::Bake<V> bake(level, options);
        crowd.mesh.update(bake);
        const steer::Place<V> hub = find_hub(bake.triangles());
        for (std::size_t tries = 0; crowd.size() < agents && tries < 100 * agents; ++tries) {
            const Build& build = builds[crowd.size() % builds.size()];
            const auto place = search_.random_place(crowd.mesh, hub, range, random_, build);
            if (!place || !crowd.has_room(*place, build.radius)) continue;
            crowd.add({.vehicle = {.position = place->point,
                                   .max_speed = 3,
                                   .max_force = 10,
                                   .radius = build.radius},
                       .elevation = place->elevation,
                       .height = build.height});
        }
    }

    // Each who arrives sets out again, until the time is up.
    void play(float seconds) {
        for (std::size_t i = 0; i < crowd.size(); ++i) send(i);
        for (int left = static_cast<int>(seconds / dt); left > 0; --left) {
            step();
            for (std::size_t i = 0; i < crowd.size(); ++i) {
                if (has_arrived(i)) send(i);
            }
        }
    }

    // Returns how many do not end their last trip in that time. The others leave as they arrive.
    std::size_t finish(float seconds) {
        for (int left = static_cast<int>(seconds / dt); left > 0 && crowd.size() > 0; --left) {
            step();
            for (std::size_t i = crowd.size(); i-- > 0;) {
                if (has_arrived(i)) crowd.remove(crowd.handle_at(i));
            }
        }
        return crowd.size();
    }

private:
    using Build = steer::MeshSearchOptions<float>;

    static constexpr float dt = 1.0F / 30;
    static constexpr float range = 1000;
    static constexpr std::array<Build, 3> builds{
        {{.radius = 0.25F, .height = 1}, {.radius = 0.4F, .height = 1.8F}, {.radius = 0.6F, .height = 2.3F}}};

    // A place from which the largest body gets far.
    steer::Place<V> find_hub(const std::vector<steer::BakedTriangle<float>>& triangles) {
        std::pair<float, steer::Place<V>> best;
        for (int i = 0; i < 100; ++i) {
            const steer::Place<V> place =
                crowd.mesh.to_place(triangles[random_.next() % triangles.size()].corners[0]);
            float sum = 0;
            for (int k = 0; k < 4; ++k) {
                const auto other = search_.random_place(crowd.mesh, place, range, random_, builds.back());
                if (other && search_.connects(crowd.mesh, place, *other, builds.back()))
                    sum += search_.length();
            }
            if (sum > best.first) best = {sum, place};
        }
        return best.second;
    }

    [[nodiscard]] bool has_arrived(std::size_t i) const {
        return crowd.status(crowd.handle_at(i)) == steer::CrowdStatus::arrived;
    }

    void send(std::size_t i) {
        const steer::CrowdAgent<V>& agent = crowd.agents()[i];
        const auto goal =
            search_.random_place(crowd.mesh, {agent.vehicle.position, agent.elevation}, range, random_,
                                 {.radius = agent.vehicle.radius, .height = agent.height});
        if (goal && crowd.set_goal(crowd.handle_at(i), goal->point, goal->elevation)) ++trips;
    }

    void step() {
        crowd.step(dt);
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            const steer::CrowdAgent<V>& agent = crowd.agents()[i];
            const glm::dvec3 feet(crowd.mesh.to_position({agent.vehicle.position, agent.elevation}));
            const bool is_in_air = crowd.progress(crowd.handle_at(i))->delay == steer::Delay::at_link;
            if (truth_.touches(feet, static_cast<double>(agent.vehicle.radius),
                               static_cast<double>(agent.height)) ||
                !(is_in_air || has_floor(feet)))
                ++touches;
        }
    }

    // It may be over a crack.
    [[nodiscard]] bool has_floor(glm::dvec3 feet) const {
        const std::array<glm::dvec3, 5> offsets{
            {{0, 0, 0}, {0.1, 0, 0}, {-0.1, 0, 0}, {0, 0, 0.1}, {0, 0, -0.1}}};
        return std::any_of(offsets.begin(), offsets.end(),
                           [&](glm::dvec3 offset) { return truth_.floor_at(feet + offset).has_value(); });
    }

    TrueLevel truth_;
    steer::Random random_;
    steer::MeshSearch<V> search_;
};

}  // namespace support
