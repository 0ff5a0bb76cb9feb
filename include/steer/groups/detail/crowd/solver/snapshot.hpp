#pragma once

// The crowd as it stands at the start of a step, sorted by grid cell. The solver only reads it, so threads
// need no locks and the order in which agents are solved does not matter.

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
#include <steer/groups/detail/crowd/solver/bounds.hpp>

namespace steer::detail::inline STEER_ISA {

// Passes that follow each other are fused for blocks of this many agents, which stay in the cache. Sums are
// taken by block too, so that they do not depend on the threads.
inline constexpr std::size_t block_size = 64;

// The guidance of a block's agents.
template <Vector2 V>
using BlockGuidance = std::array<Guidance<V>, block_size>;

// Calls visit(begin, end) for each block, on any thread.
template <std::invocable<std::size_t, std::size_t> Visit>
void for_each_block(ParallelFor parallel_for, std::size_t count, const Visit& visit) {
    run_in_groups(parallel_for, count, block_size, [&](std::size_t begin, std::size_t end) {
        for (; begin < end; begin += block_size) visit(begin, lesser(begin + block_size, end));
    });
}

// What a snapshot is taken of, by the agents' own indices. The agents and wishes must be valid.
template <Vector2 V>
struct Scene {
    std::span<const CrowdAgent<V>> agents;
    std::span<const Steering<V>> wishes;
    std::span<const CrowdMemory<V>> memories;
};

// A width for the grid's rows within which most agents find their neighbors. There must be an agent.
template <Vector2 V>
double row_width(const Scene<V>& scene) {
    constexpr double slack = 1.4;  // for those who look farther than the median agent
    std::array<Scalar<V>, 15> samples;
    for (std::size_t k = 0; k < samples.size(); ++k) {
        const std::size_t i = k * scene.agents.size() / samples.size();
        samples[k] = Scalar<V>(slack) * (2 * scene.agents[i].vehicle.radius + scene.memories[i].solver.sight);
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
    // With packs, the radius of the one that each agent belongs to while that is on the move, or else 0.
    std::vector<T> pack_radii;

    [[nodiscard]] const Reach<T>& reach_near(std::size_t at) const {
        return reaches.empty() ? bounds.worst : reaches[at];
    }

    [[nodiscard]] bool share_a_floor(std::uint32_t a, std::uint32_t b) const {
        return !bounds.has_floors ||
               (extents[a].first <= extents[b].second && extents[b].first <= extents[a].second);
    }

    // The index of an agent that is solved a little after another.
    [[nodiscard]] std::uint32_t index_after(std::uint32_t index) const {
        return cells.order()[lesser<std::size_t>(places[index] + 6, places.size() - 1)];
    }

    // Visits the sorted index of each agent within a distance of a point, and of some others.
    template <std::invocable<std::uint32_t> Visit>
    void for_each_near(V point, T distance, const Visit& visit) const {
        cells.for_each_run(cells.cell_of(point - distance), cells.cell_of(point + distance),
                           [&](std::uint32_t at, std::uint32_t end) {
                               for (; at < end; ++at) visit(at);
                           });
    }

    // To take a snapshot, call `sort`, then `read` for each block, and then `finish`. The step must be
    // positive.
    void sort(const Scene<V>& scene, T step, ParallelFor parallel_for) {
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
        pack_radii.reserve(agents.capacity());
        positions.resize(count);
        radii.resize(count + positions.spare);
        tallies_.resize((count + block_size - 1) / block_size);
    }

    void read(const Scene<V>& scene, const BlockGuidance<V>& guidance, std::size_t begin, std::size_t end) {
        dispatch<T>([&]<Lanes>() {
            // In short loops, the processor overlaps more agents.
            CrowdTally<T> tally;
            for (std::size_t i = begin; i < end; ++i) {
                prefetch(agents[places[i]]);
                tally.add(scene.agents[i], guidance[i - begin], scene.memories[i].solver,
                          scene.agents[0].elevation, dt);
            }
            tallies_[begin / block_size] = tally;
            for (std::size_t i = begin; i < end; ++i) {
                const CrowdAgent<V>& agent = scene.agents[i];
                const std::uint32_t at = places[i];
                positions.set(at, agent.vehicle.position);
                radii[at] = agent.vehicle.radius;
                read_agent(agents[at], agent, scene.wishes[i], guidance[i - begin], scene.memories[i].solver,
                           static_cast<std::uint32_t>(i), dt);
            }
        });
    }

    // `slopes` has the rise of the ground under each agent, or is empty if the ground is level.
    void finish(const Scene<V>& scene, std::span<const T> slopes, ParallelFor parallel_for) {
        const std::size_t count = agents.size();
        bounds = bounds_of<T>(tallies_, count);
        reaches.clear();
        if (bounds.worst.exceeds(bounds.usual_limit))
            spread_outliers(scene.agents, bounds, cells, dt, reaches);
        extents.resize(bounds.has_floors ? count : 0);
        for_each_index(parallel_for, extents.size(), [&](std::size_t i) {
            // On a slope, agents must part before they come level, which takes about a width and a stop.
            const Reach<T>& reach = reach_near(places[i]);
            const T rise = slopes.empty() ? 0 : slopes[i] * 2 * (reach.radius + reach.stop);
            const CrowdAgent<V>& agent = scene.agents[i];
            extents[places[i]] = {agent.elevation - rise, agent.elevation + height_of(agent) + rise};
        });
    }

private:
    std::vector<CrowdTally<T>> tallies_;
};

}  // namespace steer::detail::inline STEER_ISA
