#pragma once

// The flock as it was at the start of the step, in cell order. Threads read neighbors only from this copy, so
// they need no locks.

#include <cstddef>
#include <span>
#include <vector>

#include <steer/core/detail/dispatch.hpp>
#include <steer/core/detail/vector_columns.hpp>
#include <steer/geometry/detail/cell_index.hpp>
#include <steer/groups/detail/flock/settings.hpp>

namespace steer::detail::inline STEER_ISA {

// A flock's own arrays, by index. The last two may be empty.
template <Vector V>
struct Boids {
    std::span<V> positions;
    std::span<V> velocities;
    std::span<const BoidScale<Scalar<V>>> scales;
    std::span<const V> pushes;  // see Reactions
};

STEER_BEGIN_LANE_CODE

template <Vector V>
struct SortedBoids {
    using T = Scalar<V>;

    T separation_reach = 0;  // that of the largest boid
    T reach = 0;             // no rule acts over a longer distance
    CellIndex<V> cells;
    VectorColumns<V> positions;
    // What each boid adds to its neighbors' cohesion and alignment: its position times the cohesion gain,
    // plus its velocity times the alignment weight. Each of the two rules is the neighbors' mean minus the
    // boid's own value, so one sum of pulls serves both.
    VectorColumns<V> pulls;
    std::vector<T> sizes;  // none while all boids are alike

    void sort(const Boids<V>& boids, const FlockSettings<V>& settings, ParallelFor parallel_for) {
        const std::size_t count = boids.positions.size();
        separation_reach = settings.separation_radius * largest_size(boids.scales);
        reach = greater(settings.neighbor_radius, separation_reach);
        const auto position_at = [&](std::size_t i) { return boids.positions[i]; };
        cells.build(count, position_at, static_cast<double>(reach), settings.wrap, parallel_for);
        positions.resize(count);
        pulls.resize(count);
        sizes.resize(boids.scales.empty() ? 0 : count + most_lanes);
        for (std::size_t at = 0; at < boids.scales.size(); ++at)
            sizes[at] = boids.scales[cells.order()[at]].radius;
        // Each thread takes whole groups of lanes, so that no load or store reaches into another's boids.
        run_in_groups(parallel_for, count, most_lanes, [&](std::size_t begin, std::size_t end) {
            dispatch<T>([&]<Lanes L>() { copy<L>(boids, settings, begin, end); });
        });
    }

private:
    // One array at a time, so that more of it stays in the cache.
    template <Lanes L>
    void copy(const Boids<V>& boids, const FlockSettings<V>& settings, std::size_t begin, std::size_t end) {
        using Vectors = VectorLanes<V, L>;
        const auto order = cells.order();
        const auto for_each_gathered = [&](std::span<const V> vectors, const auto& visit) {
            std::size_t at = begin;
            for (; at + L::width <= end; at += L::width) {
                visit(gather<L>(vectors, order.subspan(at, L::width)), at);
            }
            if (at < end) visit(gather<L>(vectors, order.subspan(at, end - at)), at);
        };
        for_each_gathered(boids.positions,
                          [&](const Vectors& position, std::size_t at) { positions.store(position, at); });
        // The clamp keeps the sums of pulls finite, or a boid far astray would turn to NaN.
        const Vectors most = Vectors::all(V(T(1e30)));
        for_each_gathered(boids.velocities, [&](const Vectors& velocity, std::size_t at) {
            const Vectors cohesion = positions.template load<L>(at) * L::all(settings.cohesion_gain);
            pulls.store(clamped_to(cohesion, Vectors{} - most, most) + velocity * L::all(settings.alignment),
                        at);
        });
    }
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
