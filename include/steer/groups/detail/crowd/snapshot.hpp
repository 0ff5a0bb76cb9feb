#pragma once

// The crowd as it stands at the start of a step, sorted by grid cell. The rest of the step only reads it, so
// threads need no locks and the order in which agents are solved does not matter.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/callback.hpp>
#include <steer/core/detail/dispatch.hpp>
#include <steer/core/detail/vector_columns.hpp>
#include <steer/geometry/detail/cell_index.hpp>
#include <steer/groups/detail/crowd/bounds.hpp>
#include <steer/groups/detail/crowd/gathering.hpp>

namespace steer::detail::inline STEER_ISA {

// What a snapshot is taken of, by the agents' own indices. The agents and wishes must be valid.
template <Vector2 V>
struct Scene {
    std::span<const CrowdAgent<V>> agents;
    std::span<const Steering<V>> wishes;
    std::span<const CrowdMemory<V>> memories;
    // Makes the wishes of a range just before they are read, while the agents are in the cache. It may be
    // empty.
    Work make_wishes{};
    // The rise for each unit of distance under an agent. Without it, the ground is level.
    Callback<Scalar<V>(std::size_t)> slope_at{};
};

// A width for the grid's rows within which most agents find their neighbors. There must be an agent.
template <Vector2 V>
double row_width(const Scene<V>& scene) {
    constexpr double slack = 1.4;  // for those who look farther than the median agent
    std::array<Scalar<V>, 15> samples;
    for (std::size_t k = 0; k < samples.size(); ++k) {
        const std::size_t i = k * scene.agents.size() / samples.size();
        samples[k] = Scalar<V>(slack) * (2 * scene.agents[i].vehicle.radius + scene.memories[i].sight);
    }
    std::sort(samples.begin(), samples.end());
    const auto median = std::upper_bound(samples.begin() + samples.size() / 2, samples.end(), 0);
    return median != samples.end() ? static_cast<double>(*median) : 1;  // it skips those of no size
}

// Its arrays go by sorted index. `cells.order()` turns that into the index in the caller's spans.
template <Vector2 V>
struct Snapshot {
    using T = Scalar<V>;

    T dt = 0;
    CrowdBounds<T> bounds;
    CellIndex<V> cells;
    std::vector<std::uint32_t> places;  // the reverse of `cells.order()`
    std::vector<SolverAgent<V>> agents;
    // Copies of two fields, for the neighbor search to load into lanes.
    VectorColumns<V> positions;
    std::vector<T> radii;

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

    // The step must be positive.
    void take(const Scene<V>& scene, T step, ParallelFor parallel_for) {
        const std::size_t count = scene.agents.size();
        dt = step;
        const auto position_of = [&](std::size_t i) {
            prefetch(scene.agents[lesser(i + 48, count - 1)].vehicle.position);
            return scene.agents[i].vehicle.position;
        };
        cells.build(count, position_of, count > 0 ? row_width(scene) : 1, {}, parallel_for);
        places.resize(count);
        for (std::uint32_t at = 0; at < count; ++at) places[cells.order()[at]] = at;
        agents.resize(count);
        positions.resize(count);
        radii.resize(count + positions.spare);
        tallies_.resize((count + group - 1) / group);
        run_in_groups(parallel_for, count, group, [&](std::size_t begin, std::size_t end) {
            for (std::size_t first = begin; first < end; first += group)
                dispatch<T>([&]<Lanes>() { read_group(scene, first, lesser(first + group, end)); });
        });
        bounds = bounds_of<T>(tallies_, count);
        reaches.clear();
        if (bounds.worst.exceeds(bounds.usual_limit))
            spread_outliers(scene.agents, bounds, cells, dt, reaches);
        extents.resize(bounds.has_floors ? count : 0);
        for_each_index(parallel_for, extents.size(), [&](std::size_t i) {
            // On a slope, agents must part before they come level, which takes about a width and a stop.
            const Reach<T>& reach = reach_near(places[i]);
            const T rise = scene.slope_at ? scene.slope_at(i) * 2 * (reach.radius + reach.stop) : 0;
            const CrowdAgent<V>& agent = scene.agents[i];
            extents[places[i]] = {agent.elevation - rise, agent.elevation + agent.height + rise};
        });
        if (bounds.has_gatherings) guide_gatherings<V>(agents, cells);
    }

private:
    // Agents are tallied in groups of this many, so that the sums do not depend on the threads.
    static constexpr std::size_t group = 64;

    void read_group(const Scene<V>& scene, std::size_t begin, std::size_t end) {
        if (scene.make_wishes) scene.make_wishes(begin, end);
        CrowdTally<T> tally;
        for (std::size_t i = begin; i < end; ++i) {
            constexpr std::size_t ahead = 8;  // the places are scattered in memory
            prefetch(agents[places[lesser(i + ahead, places.size() - 1)]]);
            const CrowdAgent<V>& agent = scene.agents[i];
            tally.add(agent, scene.memories[i], scene.agents[0].elevation, dt);
            const std::uint32_t at = places[i];
            positions.set(at, agent.vehicle.position);
            radii[at] = agent.vehicle.radius;
            read_agent(agents[at], agent, scene.wishes[i], scene.memories[i], static_cast<std::uint32_t>(i),
                       dt);
        }
        tallies_[begin / group] = tally;
    }

    std::vector<CrowdTally<T>> tallies_;
};

}  // namespace steer::detail::inline STEER_ISA
