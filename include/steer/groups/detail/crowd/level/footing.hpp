#pragma once

// Where an agent is in the level: its spot on the mesh or, on open ground, the few obstacles around it.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <steer/groups/crowd_agent.hpp>
#include <steer/navigation/detail/mesh/world.hpp>

namespace steer::detail::inline STEER_ISA {

// All obstacles in a circle around a recent position. An agent searches the whole set only as it leaves that
// circle, which makes this a Verlet list.
template <Vector2 V>
class NearObstacles {
public:
    using T = Scalar<V>;

    [[nodiscard]] std::span<const ObstacleHandle> handles() const { return {handles_.data(), count_}; }

    [[nodiscard]] bool covers(V position, T reach) const {
        reach += 4 * resolution(position);
        return reach < circle_.radius && squared(position - circle_.center) < square(circle_.radius - reach);
    }

    // Makes the list cover a reach around a position, unless there are too many obstacles for that.
    void cover(const Obstacles<V>& obstacles, V position, T reach) {
        constexpr T most_reaches = 4;         // a wider circle lasts longer, and takes longer to search
        constexpr T least_reaches = T(1.25);  // a narrower one does not last long enough to pay
        if (fingerprint_ != obstacles.fingerprint()) note_changes(obstacles);
        if (covers(position, reach) || (is_crammed_ && squared(position - circle_.center) < square(reach)))
            return;
        gather(obstacles, position, most_reaches * reach);
        is_crammed_ = circle_.radius < least_reaches * reach;
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.circle_, self.handles_, self.count_, self.is_crammed_, self.fingerprint_);
    }

    [[nodiscard]] bool finish_loading() const { return count_ <= capacity; }

private:
    static constexpr std::size_t capacity = 4;

    // Starts afresh if an obstacle may have come into the circle.
    STEER_RARE void note_changes(const Obstacles<V>& obstacles) {
        bool is_stale = false;
        const auto note = [&](const ObstacleEdit<V>& edit) {
            is_stale = is_stale || (edit.adds_wall && boxes_overlap(edit.box, bounds(circle_)));
        };
        if (!Internals::journal(obstacles).for_each_since(fingerprint_, note) || is_stale) *this = {};
        fingerprint_ = obstacles.fingerprint();
    }

    // Keeps the nearest obstacles. The circle ends at the first that it has no room for.
    STEER_RARE void gather(const Obstacles<V>& obstacles, V position, T radius) {
        std::array<T, capacity> distances{};
        count_ = 0;
        obstacles.for_each_near(position, radius, [&](const Shape<V>& shape, ObstacleHandle handle) {
            const auto hit = nearest_of_one(obstacles, shape, handle, position, radius);
            if (!hit || hit->distance >= radius) return;
            std::size_t at = count_;
            if (count_ < capacity) {
                ++count_;
            } else {
                at = static_cast<std::size_t>(std::max_element(distances.begin(), distances.end()) -
                                              distances.begin());
                radius = clamped(greater(distances[at], hit->distance), 0, radius);
                if (distances[at] <= hit->distance) return;
            }
            distances[at] = hit->distance;
            handles_[at] = handle;
        });
        circle_ = {position, radius};
    }

    Circle<V> circle_{V(0), 0};
    std::array<ObstacleHandle, capacity> handles_{};
    std::uint8_t count_ = 0;
    bool is_crammed_ = false;
    std::uint64_t fingerprint_ = 0;  // of the set
};

template <Vector2 V>
struct Footing {
    using T = Scalar<V>;

    mesh::Spot spot{};                   // no face unless the agent walks by the mesh
    std::uint64_t mesh_fingerprint = 0;  // of the mesh that the spot is on
    NearObstacles<V> near_obstacles{};
    bool has_stood = false;    // on the mesh, since it was put down, so that its elevation is exact
    bool is_stranded = false;  // its ground is not loaded, so it waits where it is

    [[nodiscard]] bool is_on(const mesh::World<V>& ground) const {
        return ground.fingerprint() == mesh_fingerprint && ground.level().surface.mesh.is_alive(spot.face);
    }

    [[nodiscard]] bool is_in_wall(const mesh::World<V>& ground) const {
        return is_on(ground) && ground.level().surface.mesh.label(spot.face).is_solid();
    }

    // Finds the agent on the mesh, unless its spot is still good.
    STEER_RARE void locate(const mesh::World<V>& ground, const CrowdAgent<V>& agent) {
        if (is_on(ground) && !agent.scripted) return;
        const bool was_put_there = spot.face == mesh::none && !is_stranded;
        spot = ground.spot_at(place_of(agent), spot.face);
        mesh_fingerprint = ground.fingerprint();
        is_stranded =
            ground.level().is_streamed && !agent.scripted && !is_own_ground(ground, agent, was_put_there);
        is_stranded ? void(spot = {}) : void(has_stood = true);
    }

    // Takes the spot along to where the agent has moved, and the agent to where the spot could go. One that
    // is in a wall meets edges that the solver does not know of, and a slide along those could be unsafe.
    STEER_RARE void keep_on(const mesh::World<V>& ground, const AreaFilter& filter, CrowdAgent<V>& agent) {
        const Place<V> place =
            ground.walk(spot, agent.vehicle.position, ground.walker(0, filter, agent.height),
                        is_in_wall(ground) ? 0 : mesh::usual_slides);
        agent.vehicle.position = place.point;
        if (ground.level().surface.has_floors()) agent.elevation = place.elevation;
    }

private:
    // Whether the nearest ground is the agent's own. The game may put an agent a little off that, or at a
    // rough height. But a chunk that goes must not drop its agents onto the next one, or onto a floor below.
    [[nodiscard]] bool is_own_ground(const mesh::World<V>& ground, const CrowdAgent<V>& agent,
                                     bool was_put_there) const {
        const mesh::PlacedPatch* patch = ground.level().surface.patch_of(spot.face);
        if (!patch) return false;
        const Place<V> found = ground.place_at(spot);
        const T rounding =
            ground.to_distance(2 * greater(ground.level().rounding, patch->patch->tolerance.across));
        const T slack =
            was_put_there ? agent.vehicle.radius + ground.to_distance(ground.level().baked_radius) : 0;
        return magnitude(found.point - agent.vehicle.position) <= rounding + slack &&
               (!has_stood || std::abs(found.elevation - agent.elevation) <= agent.height);
    }
};

}  // namespace steer::detail::inline STEER_ISA
