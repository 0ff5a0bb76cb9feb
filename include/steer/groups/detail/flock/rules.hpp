#pragma once

// Separation, alignment and cohesion (Reynolds, 1987) for a block of boids, one boid in each SIMD lane. Each
// candidate neighbor is tested against all lanes at once, so every boid adds up its neighbors in the same
// order whatever the number of lanes.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <steer/core/random.hpp>
#include <steer/groups/detail/flock/candidates.hpp>
#include <steer/groups/detail/flock/pairs.hpp>

namespace steer::detail::inline STEER_ISA {

// A firm push away from the first other boid on the same spot, or zero if there is none. `self` is a place in
// the sorted order.
template <Vector V>
STEER_RARE V away_from_coincident(const SortedBoids<V>& sorted, std::size_t self) {
    constexpr Scalar<V> strength = 8;  // about that of a boid at an eighth of the separation radius
    const V spot = sorted.positions.get(self);
    const auto cell = sorted.cells.cell_of(spot);
    std::size_t other = self;
    sorted.cells.for_each_run(cell, cell, [&](std::uint32_t begin, std::uint32_t end) {
        for (std::size_t at = begin; at < end && other == self; ++at) {
            if (sorted.positions.get(at) == spot) other = at;
        }
    });
    return parting_direction<V>(sorted.cells.order()[self], sorted.cells.order()[other]) * strength;
}

// The options that cost time in the inner loops, which are compiled with and without them.
struct FlockFeatures {
    bool wraps = false;
    bool limits_view = false;
    bool has_sizes = false;
};

STEER_BEGIN_LANE_CODE

// The sums over the neighbors of one block's boids.
template <Vector V, Lanes L, FlockFeatures Has>
class FlockRules {
public:
    using T = Scalar<V>;
    using Vectors = VectorLanes<V, L>;
    using Block = typename CellIndex<V>::Block;

    FlockRules(const FlockSettings<V>& settings, const SortedBoids<V>& sorted, std::span<const V> velocities,
               const Block& block)
        : settings_(settings),
          sorted_(sorted),
          block_(block),
          position_(sorted.positions.template load<L>(block.begin)) {
        if constexpr (Has.limits_view) {
            velocity_ = gather<L>(velocities, sorted.cells.order().subspan(block.begin, block.size));
            view_edge_ = magnitude(velocity_) * settings.view_cosine;
        }
        if constexpr (Vector2<V>) {
            sorted.cells.for_each_run(block.low, block.high, [&](std::size_t at, std::size_t end) {
                for (; at < end; ++at) {
                    const Other other = look_at(at);
                    add_pull(other);
                    add_push(other);
                }
            });
        } else {
            for_each_candidate_list<L>(sorted, block, Has.wraps ? settings.wrap : std::nullopt,
                                       [&](std::span<const std::uint32_t> list) { add_all(list); });
        }
    }

    // What the rules add to the velocity that each boid would want alone.
    [[nodiscard]] Vectors velocity_change() const {
        // A boid counts as its own neighbor, so the mean exists and a lone boid is not steered.
        const Vectors alignment_and_cohesion =
            pulls_ * (T(1) / at_least(count_, T(1))) - sorted_.pulls.template load<L>(block_.begin);
        const Vectors separation =
            coincident_push() - weighted_offsets_ * L::all(settings_.separation_radius);
        return alignment_and_cohesion + separation * L::all(settings_.separation_speed);
    }

private:
    // A candidate, as each lane's boid sees it.
    struct Other {
        std::size_t at;  // in the sorted order
        Vectors shift;   // across the world's edge
        Vectors offset;
        L squared_distance;
    };

    [[nodiscard]] Other look_at(std::size_t at) const {
        const Vectors direct = sorted_.positions.template all<L>(at) - position_;
        if constexpr (!Has.wraps) return {at, {}, direct, dot(direct, direct)};
        const Vectors shift = wrap_shift(direct, Vectors::all(settings_.period));
        const Vectors offset = direct + shift;
        return {at, shift, offset, dot(offset, offset)};
    }

    // Only a few of up to 64 candidates are close enough to push a boid, so those get a loop of their own.
    void add_all(std::span<const std::uint32_t> candidates) {
        const L squared_reach = L::all(square(sorted_.separation_reach));
        std::uint64_t close = 0;  // a bit for each, with the last one lowest
        for (const std::uint32_t at : candidates) {
            const Other other = look_at(at);
            add_pull(other);
            close = 2 * close + (L::bits(other.squared_distance < squared_reach) != 0 ? 1U : 0U);
        }
        while (close != 0) {
            const auto from_end = static_cast<std::size_t>(std::bit_width(close));
            close ^= std::uint64_t{1} << (from_end - 1);
            add_push(look_at(candidates[candidates.size() - from_end]));
        }
    }

    // Alignment and cohesion.
    void add_pull(const Other& other) {
        Vectors pull = sorted_.pulls.template all<L>(other.at);
        if constexpr (Has.wraps) pull = pull + other.shift * L::all(settings_.cohesion_gain);
        auto seen = other.squared_distance < L::all(square(settings_.neighbor_radius));
        if constexpr (Has.limits_view) {
            // The angle to the neighbor is in view if its cosine is above the edge's. Both sides are
            // multiplied by the speed and the distance, which saves a division. They are zero for the boid
            // itself and for a boid at rest, and the slack then lets the test pass.
            constexpr T slack = T(1e-30);
            seen = L::both(seen,
                           view_edge_ * root(other.squared_distance) < dot(other.offset, velocity_) + slack);
        }
        count_ = count_ + where(seen, L::all(1));
        pulls_ = pulls_ + where(seen, pull);
    }

    // Separation ignores the view: pushed only from ahead, a flock would brake itself to a halt.
    void add_push(const Other& other) {
        // The pair's separation radius goes by their mean size.
        L size = L::all(1);
        if constexpr (Has.has_sizes)
            size = (L::load(&sorted_.sizes[block_.begin]) + sorted_.sizes[other.at]) * T(0.5);
        const L radius = size * settings_.separation_radius;
        const L weight = separation_weight(other.squared_distance, rough_reciprocal(radius * radius));
        weighted_offsets_ = weighted_offsets_ + (Has.has_sizes ? other.offset * size : other.offset) * weight;
        weights_ = weights_ + weight;
    }

    // Boids on the very same spot have no offset to separate along, so they get a push of their own. Each
    // boid at distance zero adds the same huge weight, so a sum of more than one and a half such weights
    // means that there is another besides the boid itself.
    [[nodiscard]] Vectors coincident_push() const {
        const unsigned coincident = L::bits(rough_reciprocal(L::all(0)) * T(1.5) < weights_);
        if (coincident == 0) return {};
        VectorPerLane<V, L> pushes;
        for (std::size_t lane = 0; lane < block_.size; ++lane) {
            if ((coincident >> lane & 1) != 0)
                pushes.set(lane, away_from_coincident(sorted_, block_.begin + lane));
        }
        return pushes.load();
    }

    const FlockSettings<V>& settings_;
    const SortedBoids<V>& sorted_;
    const Block& block_;
    Vectors position_;
    Vectors velocity_{};  // these two only with a limited view
    L view_edge_{};

    L count_{};                   // the neighbors in view
    Vectors pulls_{};             // their pulls
    Vectors weighted_offsets_{};  // each neighbor's offset times its separation weight
    L weights_{};                 // the separation weights
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
