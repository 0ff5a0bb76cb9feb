#pragma once

// The crowd as it stands at the start of a step, sorted by grid cell. The rest of the step only reads it, so
// threads need no locks and the order in which agents are solved does not matter.

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/callback.hpp>
#include <steer/core/detail/lanes.hpp>
#include <steer/geometry/detail/cell_index.hpp>
#include <steer/groups/detail/crowd/bounds.hpp>
#include <steer/groups/detail/crowd/gathering.hpp>

namespace steer::detail {

// Its arrays go by sorted index. `cells.order()` turns that into the index in the caller's spans.
template <Vector2 V>
struct Snapshot {
    using T = Scalar<V>;
    static constexpr std::uint32_t chunk = 8;  // the neighbor search tests this many agents at a time

    T dt = 0;
    CrowdBounds<T> bounds;
    CellIndex<V> cells;
    std::vector<SolverAgent<V>> agents;
    // Copies of three fields, for the neighbor search to load into lanes. Each has a chunk to spare.
    std::vector<T> x;
    std::vector<T> y;
    std::vector<T> radius;

    // With floors, the lowest and highest elevation that each body may take up before it could stop.
    std::vector<std::pair<T, T>> extents;

    // With outliers, the worst reach among the agents near each one.
    std::vector<Reach<T>> reaches;

    [[nodiscard]] const Reach<T>& reach_near(std::size_t at) const {
        return reaches.empty() ? bounds.worst : reaches[at];
    }

    [[nodiscard]] bool share_a_floor(std::uint32_t a, std::uint32_t b) const {
        return !bounds.has_floors ||
               (extents[a].first <= extents[b].second && extents[b].first <= extents[a].second);
    }

    // The agents and wishes must be valid, and the step positive. `slope_at` gives the rise for each unit of
    // distance under the agent at an index. Without it, the ground is level.
    void take(std::span<const CrowdAgent<V>> sources, std::span<const Steering<V>> wishes,
              std::span<const CrowdMemory<V>> memories, T step, ParallelFor parallel_for,
              Callback<T(std::size_t)> slope_at = {}) {
        const std::size_t count = sources.size();
        const auto position_of = [&](std::size_t i) { return sources[i].vehicle.position; };
        dt = step;
        bounds = bounds_of(sources, memories, dt);
        cells.build(count, position_of, bounds.mean_search_radius, {});
        reaches.clear();
        if (bounds.worst.exceeds(bounds.usual_limit)) spread_outliers(sources, bounds, cells, dt, reaches);
        agents.resize(count);
        for (auto* column : {&x, &y, &radius}) column->resize(count + chunk);
        extents.resize(bounds.has_floors ? count : 0);
        run(parallel_for, count, [&](std::size_t begin, std::size_t end) {
            read_range(sources, wishes, memories, begin, end);
            for (std::size_t at = begin; bounds.has_floors && at < end; ++at) {
                const std::uint32_t i = cells.order()[at];
                // On a slope, agents must part before they come level, which takes about a width and a stop.
                const T rise = slope_at ? slope_at(i) * 2 * (reach_near(at).radius + reach_near(at).stop) : 0;
                extents[at] = {sources[i].elevation - rise, sources[i].elevation + sources[i].height + rise};
            }
        });
        if (bounds.has_gatherings) guide_gatherings<V>(agents, cells);
    }

private:
    STEER_KERNEL void read_range(std::span<const CrowdAgent<V>> sources, std::span<const Steering<V>> wishes,
                                 std::span<const CrowdMemory<V>> memories, std::size_t begin,
                                 std::size_t end) {
        constexpr std::size_t prefetch_distance = 12;  // the sorted order jumps about in the caller's spans
        const auto order = cells.order();
        for (std::size_t at = begin; at < end; ++at) {
            const std::uint32_t later = order[lesser(at + prefetch_distance, end - 1)];
            prefetch(sources[later]);
            prefetch(wishes[later]);
            prefetch(memories[later]);
            const std::uint32_t i = order[at];
            read_agent(agents[at], sources[i], wishes[i], memories[i], i, dt);
            x[at] = agents[at].position.x;
            y[at] = agents[at].position.y;
            radius[at] = agents[at].radius;
        }
    }
};

}  // namespace steer::detail
