#pragma once

// Where a crowd's agent finds the walls beside it: among a few obstacles that it keeps in mind, or on the
// mesh.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include <steer/groups/detail/crowd/neighbors.hpp>
#include <steer/navigation/detail/mesh/world.hpp>

namespace steer::detail::inline STEER_ISA {

// All obstacles in a circle around a recent position. An agent searches the whole set only as it leaves that
// circle, which makes this a Verlet list.
template <Vector2 V>
class NearObstacles {
public:
    using T = Scalar<V>;

    [[nodiscard]] std::span<const ObstacleHandle> handles() const { return {handles_.data(), count_}; }

    // Makes the list cover a reach around a position. False if there are too many obstacles for that.
    bool cover(const Obstacles<V>& obstacles, V position, T reach) {
        constexpr T most_reaches = 4;  // a wider circle lasts longer, and takes longer to search
        const T moved_squared = squared(position - circle_.center);
        if (reach < circle_.radius && moved_squared < square(circle_.radius - reach)) return true;
        if (is_crammed_ && moved_squared < square(reach)) return false;
        gather(obstacles, position, most_reaches * reach);
        is_crammed_ = circle_.radius < reach * T(1.25);  // it would not last long enough to pay
        return reach < circle_.radius;
    }

    // Starts afresh if obstacles have changed in a box that meets the circle.
    void note_change(const Box<V>& changed) {
        if (boxes_overlap(changed, bounds(circle_))) *this = {};
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.circle_, self.handles_, self.count_, self.is_crammed_);
    }

private:
    static constexpr std::size_t capacity = 4;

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
};

// Adds the mesh's walls within a gap of `sight` to an agent's list. A wall that lies wholly behind a nearer
// one is left out, or the agent would brake for each vertex along a straight wall.
template <Vector2 V, std::invocable<NearWall<V>> Add>
void find_mesh_walls(const mesh::World<V>& world, const mesh::Spot& spot, const mesh::Costs& filter,
                     Scalar<V> radius, Scalar<V> sight, const Add& add) {
    constexpr std::size_t most_barriers = 32;
    const mesh::Walker walker = world.walker(radius, filter);
    if (!walker.is_open(spot.face)) return;
    std::array<mesh::Barrier, most_barriers + 1> barriers;  // nearest first
    std::size_t count = 0;
    mesh::for_each_barrier(walker, spot, walker.contact_radius() + world.to_steps(sight),
                           [&](const mesh::Barrier& barrier) {
                               std::size_t at = count;
                               for (; at > 0 && barriers[at - 1].distance > barrier.distance; --at)
                                   barriers[at] = barriers[at - 1];
                               barriers[at] = barrier;
                               count = lesser(count + 1, most_barriers);
                           });
    for (std::size_t i = 0; i < count; ++i) {
        const auto [from, to, thickness] = walker.mesh.segment(barriers[i].edge);
        const auto hides = [&, from = from - spot.point, to = to - spot.point](const mesh::Barrier& nearer) {
            const double depth = lesser(detail::dot(from, nearer.toward), detail::dot(to, nearer.toward));
            return (nearer.is_wall || !barriers[i].is_wall) &&
                   depth >= nearer.distance - walker.level.rounding;
        };
        if (std::any_of(barriers.data(), barriers.data() + i, hides)) continue;
        const double gap = barriers[i].distance - (barriers[i].is_wall ? walker.contact_radius() : 0);
        add(NearWall<V>{V(barriers[i].toward), world.to_distance(gap)});
    }
}

}  // namespace steer::detail::inline STEER_ISA
