// Bodies of three sizes on any baked level, who go where they are sent.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/baking/bake.hpp>
#include <steer/core/random.hpp>
#include <steer/groups/crowd.hpp>
#include <steer/navigation/mesh_search.hpp>

namespace sim {

class Visitors {
public:
    using V = glm::vec2;
    static constexpr float dt = 1.0F / 60;

    /// In meters and seconds.
    struct Build {
        float radius;
        float height;
        float speed;
    };
    static constexpr std::array<Build, 3> builds{{{0.25F, 1, 3}, {0.4F, 1.8F, 3.5F}, {0.7F, 2.4F, 2.5F}}};

    steer::Crowd<V> crowd;
    std::vector<std::size_t> kinds;  ///< For each agent, an index in `builds`.
    steer::Place<V> goal;

    /// `meter` is the length of one in the level's units. The bake must have ground.
    Visitors(const steer::Bake<V>& bake, float meter, std::size_t count, std::uint64_t seed)
        : meter_(meter), count_(count), random_{seed} {
        crowd.mesh.update(bake);
        goal = well_connected_place(bake.triangles());
        gather();
    }

    /// To the first of the positions that the first of them can reach, or else to the first of all. So a
    /// click through a roof is for the floor below it.
    void send(std::span<const glm::vec3> positions) {
        const auto reachable = std::find_if(positions.begin(), positions.end(), [&](glm::vec3 position) {
            if (crowd.size() == 0) return false;
            const steer::CrowdAgent<V>& first = crowd.agents()[0];
            const steer::Place<V> place = crowd.mesh.to_place(position);
            return search_.connects(crowd.mesh, {first.vehicle.position, first.elevation}, place,
                                    body_of(kinds[0])) &&
                   std::abs(search_.route().back().place.elevation - place.elevation) < meter_;
        });
        goal = crowd.mesh.to_place(reachable == positions.end() ? positions[0] : *reachable);
        for (std::size_t i = 0; i < crowd.size(); ++i)
            crowd.set_goal(crowd.handle_at(i), goal.point, goal.elevation);
    }

    /// Puts all down anew around the goal. Those who find no room there are left out.
    void gather() {
        while (crowd.size() > 0) crowd.remove(crowd.handle_at(0));
        kinds.clear();
        for (std::size_t i = 0; i < count_; ++i) add(i % builds.size());
    }

    [[nodiscard]] std::size_t count(steer::CrowdStatus status) const {
        std::size_t sum = 0;
        for (std::size_t i = 0; i < crowd.size(); ++i)
            sum += crowd.status(crowd.handle_at(i)) == status ? 1U : 0U;
        return sum;
    }

private:
    [[nodiscard]] steer::MeshSearchOptions<float> body_of(std::size_t kind) const {
        return {.radius = builds[kind].radius * meter_, .height = builds[kind].height * meter_};
    }

    void add(std::size_t kind) {
        const auto body = body_of(kind);
        const float speed = builds[kind].speed * meter_;
        for (float distance = 2 * meter_; distance < 50 * meter_; distance *= 1.2F) {
            const auto place = search_.random_place(crowd.mesh, goal, distance, random_, body);
            if (!place || !crowd.has_room(*place, body.radius)) continue;
            crowd.add({.vehicle = {.position = place->point,
                                   .max_speed = speed,
                                   .max_force = 4 * speed,
                                   .radius = body.radius},
                       .elevation = place->elevation,
                       .height = body.height});
            return kinds.push_back(kind);
        }
    }

    // Of some places that are spread evenly over the ground, the one that leads to most others.
    // A roof or the top of a crate leads to few. Of equals, a low one near the middle is taken.
    steer::Place<V> well_connected_place(const std::vector<steer::BakedTriangle<float>>& triangles) {
        constexpr float samples = 12;
        const auto size_of = [](const auto& triangle) {
            const auto& [a, b, c] = triangle.corners;
            return glm::length(glm::cross(b - a, c - a));
        };
        float total = 0;
        for (const auto& triangle : triangles) total += size_of(triangle);
        std::vector<steer::Place<V>> places;
        for (float passed = 0; const auto& triangle : triangles) {
            const auto& [a, b, c] = triangle.corners;
            passed += size_of(triangle);
            if (passed >= total * static_cast<float>(places.size()) / samples)
                places.push_back(crowd.mesh.to_place((a + b + c) / 3.0F));
        }
        V middle{0};
        for (const steer::Place<V>& place : places) middle += place.point / static_cast<float>(places.size());
        std::vector<std::pair<std::ptrdiff_t, float>> ranks;
        ranks.reserve(places.size());
        for (const steer::Place<V>& place : places)
            ranks.emplace_back(0, -glm::distance(place.point, middle) - 4 * place.elevation);
        const auto leads = [&](std::size_t from, std::size_t to) {
            return search_.connects(crowd.mesh, places[from], places[to], body_of(1));
        };
        for (std::size_t a = 0; a < places.size(); ++a) {
            for (std::size_t b = 0; b <= a; ++b) {
                if (!leads(a, b) || !leads(b, a)) continue;
                ++ranks[a].first;
                if (b != a) ++ranks[b].first;
            }
        }
        return places[static_cast<std::size_t>(std::max_element(ranks.begin(), ranks.end()) - ranks.begin())];
    }

    float meter_;
    std::size_t count_;
    steer::Random random_;
    steer::MeshSearch<V> search_;
};

}  // namespace sim
