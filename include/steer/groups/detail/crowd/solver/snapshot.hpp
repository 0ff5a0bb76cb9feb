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
#include <steer/groups/detail/crowd/solver/contacts.hpp>

namespace steer::detail::inline STEER_ISA {

// Passes that follow each other are fused for blocks of this many agents, which stay in the cache. Sums are
// taken by block too, so that they do not depend on the threads.
inline constexpr std::size_t block_size = 64;

// The guidance of a block's agents.
template <Vector V>
using BlockGuidance = std::array<Guidance<V>, block_size>;

// Consecutive agents that take part in a step.
template <Real T>
struct Block {
    std::size_t number;
    std::size_t begin;
    std::size_t end;
    T dt;  // that they move on by

    [[nodiscard]] std::size_t size() const { return end - begin; }
};

// All who take part in a step.
template <Real T>
struct Roll {
    std::span<const Block<T>> blocks;
    std::span<const std::uint32_t> members;  // only if it is partial
    bool is_partial;                         // whether any agent is left out, or has a dt of its own
    T longest_dt;
    std::size_t most_blocks = 0;  // that a later step may have

    // Calls visit(block) on any thread. The job system is told of agents, since it may not split a small
    // count.
    template <std::invocable<const Block<T>&> Visit>
    void for_each_block(ParallelFor parallel_for, const Visit& visit) const {
        run_in_groups(parallel_for, blocks.size() * block_size, block_size,
                      [&](std::size_t begin, std::size_t end) {
                          for (std::size_t i = begin / block_size; i < end / block_size; ++i)
                              visit(blocks[i]);
                      });
    }
};

// For a step in which all take part.
template <Real T>
void list_blocks(std::size_t count, T dt, std::vector<Block<T>>& blocks) {
    blocks.clear();
    for (std::size_t begin = 0; begin < count; begin += block_size)
        blocks.push_back({blocks.size(), begin, lesser(begin + block_size, count), dt});
}

// What a snapshot is taken of, by the agents' own indices. The agents must be valid.
template <Vector V>
struct Scene {
    std::span<const CrowdAgent<V>> agents;
    std::span<const CrowdMemory<V>> memories;
    bool may_have_soft = false;
};

inline constexpr double row_slack = 1.4;  // for those who look farther than the median agent

// A width for the grid's rows within which most agents find their neighbors. There must be an agent.
template <Vector V>
double row_width(const Scene<V>& scene) {
    std::array<Scalar<V>, 15> samples;
    for (std::size_t k = 0; k < samples.size(); ++k) {
        const std::size_t i = k * scene.agents.size() / samples.size();
        samples[k] =
            Scalar<V>(row_slack) * (2 * scene.agents[i].vehicle.radius + scene.memories[i].solver.sight);
    }
    std::sort(samples.begin(), samples.end());
    const auto median = std::upper_bound(samples.begin() + samples.size() / 2, samples.end(), 0);
    return median != samples.end() ? static_cast<double>(*median) : 1;  // it skips those of no size
}

// Its arrays go by sorted index. `cells.order()` turns that into the index in the caller's spans.
template <Vector V>
struct Snapshot {
    using T = Scalar<V>;

    T dt = 0;                // the longest of any agent
    std::vector<T> own_dts;  // unless all have the same
    CrowdBounds<T> bounds;
    CellIndex<V> cells;
    std::vector<std::uint32_t>
        places;  // the reverse of `cells.order()`, with no index for one who is left out
    std::vector<SolverAgent<V>> agents;
    // Copies of two fields, for the neighbor search to load into lanes.
    VectorColumns<V> positions;
    std::vector<T> radii;
    std::vector<Cushion<V>> cushions;  // if any agent may be soft

    // With floors, the lowest and highest elevation that each body may take up before it could stop.
    std::vector<std::pair<T, T>> extents;

    // With outliers, the worst reach among the agents near each one.
    std::vector<Reach<T>> reaches;
    // With packs, the radius of the one that each agent belongs to while that is on the move, or else 0.
    std::vector<T> pack_radii;

    [[nodiscard]] const Reach<T>& reach_near(std::size_t at) const {
        return reaches.empty() ? bounds.worst : reaches[at];
    }

    [[nodiscard]] T dt_at(std::size_t at) const { return own_dts.empty() ? dt : own_dts[at]; }

    [[nodiscard]] bool share_a_floor(std::uint32_t a, std::uint32_t b) const {
        return !bounds.has_floors ||
               (extents[a].first <= extents[b].second && extents[b].first <= extents[a].second);
    }

    // The index of an agent that is solved a little after another.
    [[nodiscard]] std::uint32_t index_after(std::uint32_t index) const {
        return cells.order()[lesser<std::size_t>(places[index] + 6, agents.size() - 1)];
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
    void sort(const Scene<V>& scene, const Roll<T>& roll, ParallelFor parallel_for) {
        const std::size_t count = roll.is_partial ? roll.members.size() : scene.agents.size();
        dt = roll.longest_dt;
        const auto position_of = [&](std::size_t i) {
            if (roll.is_partial) return scene.agents[roll.members[i]].vehicle.position;
            prefetch(scene.agents[lesser(i + 48, count - 1)].vehicle.position);
            return scene.agents[i].vehicle.position;
        };
        cells.build(count, position_of, count > 0 ? row_width(scene) : 1, {}, parallel_for);
        places.resize(scene.agents.size());
        if (roll.is_partial) {
            cells.rename(roll.members);
            std::fill(places.begin(), places.end(), ~std::uint32_t{0});
        }
        for (std::uint32_t at = 0; at < count; ++at) places[cells.order()[at]] = at;
        own_dts.reserve(roll.most_blocks);
        own_dts.resize(roll.is_partial ? count : 0);
        agents.resize(count);
        pack_radii.reserve(agents.capacity());
        cushions.resize(scene.may_have_soft ? count : 0);
        positions.resize(count);
        radii.resize(count + positions.spare);
        tallies_.reserve(roll.most_blocks);
        tallies_.resize(roll.blocks.size());
    }

    // The wishes start at the block's first agent, and must be valid.
    void read(const Scene<V>& scene, std::span<const Steering<V>> wishes, const BlockGuidance<V>& guidance,
              const Block<T>& block) {
        const std::size_t begin = block.begin;
        const std::size_t end = block.end;
        for (std::size_t i = begin; i < end && !own_dts.empty(); ++i) own_dts[places[i]] = block.dt;
        dispatch<T>([&]<Lanes>() {
            // In short loops, the processor overlaps more agents.
            CrowdTally<T> tally;
            for (std::size_t i = begin; i < end; ++i) {
                prefetch(agents[places[i]]);
                if (scene.may_have_soft) prefetch(cushions[places[i]]);
                tally.add(scene.agents[i], guidance[i - begin], scene.memories[i].solver,
                          scene.agents[0].elevation, block.dt);
            }
            tallies_[block.number] = tally;
            for (std::size_t i = begin; i < end; ++i) {
                const CrowdAgent<V>& agent = scene.agents[i];
                const std::uint32_t at = places[i];
                positions.set(at, agent.vehicle.position);
                radii[at] = agent.vehicle.radius;
                read_agent(agents[at], agent, wishes[i - begin], guidance[i - begin],
                           scene.memories[i].solver, static_cast<std::uint32_t>(i), block.dt);
            }
            for (std::size_t i = begin; i < end && scene.may_have_soft; ++i) {
                const std::uint32_t at = places[i];
                cushions[at] = cushion_of(scene.agents[i], agents[at], block.dt);
                if (agents[at].is_soft) tallies_[block.number].soft_sums += glm::dvec2(cushions[at].outer, 1);
            }
        });
    }

    // `slopes` has the rise of the ground under each agent, or is empty if the ground is level.
    void finish(const Scene<V>& scene, std::span<const T> slopes, ParallelFor parallel_for) {
        const std::size_t count = agents.size();
        bounds = bounds_of<T>(tallies_, count);
        reaches.clear();
        if (bounds.worst.exceeds(bounds.usual_limit) && !bounds.is_mostly_soft)
            spread_outliers(scene.agents, bounds, cells, dt, reaches);
        extents.resize(bounds.has_floors ? count : 0);
        for_each_index(parallel_for, extents.size(), [&](std::size_t at) {
            // On a slope, agents must part before they come level, which takes about a width and a stop.
            const std::size_t i = cells.order()[at];
            const Reach<T>& reach = reach_near(at);
            const T rise = slopes.empty() ? 0 : slopes[i] * 2 * (reach.radius + reach.stop);
            const CrowdAgent<V>& agent = scene.agents[i];
            extents[at] = {agent.elevation - rise, agent.elevation + height_of(agent) + rise};
        });
    }

private:
    std::vector<CrowdTally<T>> tallies_;
};

}  // namespace steer::detail::inline STEER_ISA
