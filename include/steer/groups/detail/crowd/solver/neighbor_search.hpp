#pragma once

// Finds the neighbors of a block of agents. They lie side by side in one row of cells, so they share one list
// of candidates, which each of them tests in SIMD lanes.
//
// Blocks differ with the number of lanes and of threads. So an agent's neighbors come in the sorted order,
// and what it does not see is ruled out by its own test and never by the cells.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <steer/core/detail/vector_lanes.hpp>
#include <steer/groups/detail/crowd/solver/neighbors.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// How an agent looks for others.
template <Vector V, Lanes L>
struct Lookout {
    VectorLanes<V, L> center;
    L reach;          // its radius and its sight
    L largest_other;  // a larger body counts as one of this radius

    // No center that it sees is farther off.
    [[nodiscard]] L range() const {
        return reach + largest_other + largest_component(center) * (4 * epsilon<Scalar<V>>);
    }

    // A bit for each lane.
    [[nodiscard]] unsigned sees(const VectorLanes<V, L>& position, L radius) const {
        const VectorLanes<V, L> offset = position - center;
        const L distance = lesser(radius, largest_other) + reach;
        return L::bits(dot(offset, offset) < distance * distance);
    }
};

// The search for an agent that sees more than its list holds. It keeps the nearest.
template <Vector V>
STEER_RARE void find_nearest_neighbors(const Snapshot<V>& snapshot, std::uint32_t self, Scalar<V> reach,
                                       Neighborhood<V>& found) {
    using L = ScalarLanes<Scalar<V>>;
    Lookout<V, L> lookout{
        snapshot.positions.template load<L>(self), {reach}, {snapshot.reach_near(self).radius}};
    found.clear();
    snapshot.for_each_near(snapshot.positions.get(self), lookout.range().value, [&](std::uint32_t at) {
        if (at == self || lookout.sees(snapshot.positions.template load<L>(at), {snapshot.radii[at]}) == 0)
            return;
        found.add_neighbor(snapshot, self, at);
        lookout.reach = at_most(lookout.reach, snapshot.radii[self] + found.complete_within());
    });
}

template <Vector V, Lanes L>
class NeighborSearch {
public:
    using T = Scalar<V>;
    using Neighborhoods = std::array<Neighborhood<V>, L::width>;

    explicit NeighborSearch(const Snapshot<V>& snapshot) : snapshot_(snapshot) {}

    // Lists those that each agent sees and heeds. Lane 0 holds the agent at the sorted index `first`, and
    // `lanes` has a bit for each that looks.
    void find(std::uint32_t first, unsigned lanes, const Lookout<V, L>& lookout, Neighborhoods& found) {
        first_ = first;
        centers_.store(lookout.center);
        lookout.reach.store(reaches_.data());
        lookout.largest_other.store(largest_others_.data());
        const PerLane<L> ranges = per_lane(lookout.range());
        const auto end = first + static_cast<std::size_t>(std::bit_width(lanes));
        snapshot_.cells.for_each_block(first, end, L::width, [&](const auto& block) {
            const unsigned in_block = lanes & (first_bits(block.size) << (block.begin - first));
            T range = 0;
            for_each_bit(in_block, [&](std::size_t lane) { range = greater(range, ranges[lane]); });
            searching_ = in_block;
            search(block, range, found);
            for_each_bit(in_block & ~searching_, [&](std::size_t lane) {
                find_nearest_neighbors(snapshot_, sorted_index(lane), reaches_[lane], found[lane]);
            });
        });
        if (snapshot_.bounds.has_layers)
            for_each_bit(lanes,
                         [&](std::size_t lane) { found[lane].drop_ignored(snapshot_, sorted_index(lane)); });
    }

private:
    static constexpr std::uint32_t capacity = Neighborhood<V>::most_candidates;
    static constexpr std::uint32_t chunk = 32;  // most runs are no longer, so loops over it are predictable

    [[nodiscard]] std::uint32_t sorted_index(std::size_t lane) const {
        return first_ + static_cast<std::uint32_t>(lane);
    }

    void search(const typename CellIndex<V>::Block& block, T range, Neighborhoods& found) {
        snapshot_.cells.for_each_run_near(
            block, static_cast<double>(range), [&](std::uint32_t at, std::uint32_t end) {
                while (at < end && searching_ != 0) {
                    const std::uint32_t added = add_candidates(at, end);
                    if (at < block.begin + block.size && block.begin < at + added)
                        own_offset_ = count_ + first_ - at;
                    at += added;
                    count_ += added;
                    if (count_ == capacity) test_candidates(found);
                }
            });
        test_candidates(found);
    }

    // Copies the start of a run behind the candidates, and returns how many that were.
    std::uint32_t add_candidates(std::uint32_t at, std::uint32_t end) {
        const std::uint32_t added = lesser(lesser(end - at, capacity - count_), chunk);
        const std::size_t to = count_;
        STEER_UNROLL
        for (std::size_t i = 0; i < chunk; i += L::width) {
            positions_.store(snapshot_.positions.template load<L>(at + i), to + i);
            L::load(&snapshot_.radii[at + i]).store(&radii_[to + i]);
        }
        std::uint32_t* places = &places_[to];
        STEER_UNROLL
        for (std::uint32_t i = 0; i < chunk; ++i) places[i] = at + i;
        return added;
    }

    // A bit for each candidate that a lane's agent sees, but for itself.
    [[nodiscard]] std::uint64_t seen_by(std::size_t lane) const {
        const Lookout<V, L> lookout{VectorLanes<V, L>::all(centers_.get(lane)), L::all(reaches_[lane]),
                                    L::all(largest_others_[lane])};
        std::uint64_t seen = 0;
        for (std::size_t first = 0; first < count_; first += 16) {
            unsigned bits = 0;
            STEER_UNROLL
            for (std::size_t i = 0; i < 16; i += L::width)
                bits |= lookout.sees(positions_.template load<L>(first + i), L::load(&radii_[first + i]))
                        << i;
            seen |= std::uint64_t{bits} << first;
        }
        const std::size_t own = (own_offset_ + lane) % 64;
        return seen & ((std::uint64_t{1} << count_) - 1) &
               ~(std::uint64_t{places_[own] == sorted_index(lane)} << own);
    }

    // An agent whose list overflows stops searching.
    void test_candidates(Neighborhoods& found) {
        places_[capacity] = 0;
        // Two loops, because loads may have to wait for the stores of the second.
        std::array<std::uint64_t, L::width> seen;
        for_each_bit(searching_, [&](std::size_t lane) { seen[lane] = seen_by(lane); });
        for_each_bit(searching_, [&](std::size_t lane) {
            if (!found[lane].add_neighbors(seen[lane], places_.data())) searching_ &= ~(1U << lane);
        });
        count_ = 0;
    }

    const Snapshot<V>& snapshot_;
    std::uint32_t first_ = 0;
    unsigned searching_ = 0;  // a bit for each lane

    // The lookouts.
    VectorPerLane<V, L> centers_;
    PerLane<L> reaches_{};
    PerLane<L> largest_others_{};

    // The candidates.
    VectorArrays<V, capacity + chunk> positions_;
    std::array<T, capacity + chunk> radii_{};
    std::array<std::uint32_t, capacity + chunk> places_{};  // their sorted indices
    std::uint32_t count_ = 0;
    std::uint32_t own_offset_ = 0;  // where lane 0's agent is among them, or would be
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
