#pragma once

// Separation, alignment and cohesion (Reynolds, 1987) for a block of boids, one boid in each SIMD lane. Each
// candidate neighbor is tested against all lanes at once, so every boid adds up its neighbors in the same
// order whatever the number of lanes.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/geometry/detail/cell_index.hpp>
#include <steer/groups/detail/flock/pairs.hpp>
#include <steer/groups/detail/flock/settings.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

// The flock as it was at the start of the step, in cell order. Threads read neighbors only from this copy, so
// they need no locks.
template <Vector V>
struct SortedBoids {
    struct Boid {
        V position;
        // What the boid adds to its neighbors' cohesion and alignment: its position times the cohesion gain,
        // plus its velocity times the alignment weight. Each of the two rules is the neighbors' mean minus
        // the boid's own value, so one sum of pulls serves both.
        V pull;
    };

    CellIndex<V> cells;
    std::vector<Boid> boids;
    std::vector<Scalar<V>> sizes;  // none while all boids are alike
};

template <Vector V>
class FlockRules {
public:
    using T = Scalar<V>;
    using L = Lanes<T>;
    using Vectors = VectorLanes<V>;
    using Block = typename CellIndex<V>::Block;

    FlockRules(const FlockOptions<V>& options, const SortedBoids<V>& sorted)
        : options_(options),
          settings_(options),
          sorted_(sorted),
          view_cosine_(options.field_of_view < 2 * pi<T> ? sin_cos(options.field_of_view / 2).cos : -2) {}

    // What the rules add to the velocity that each boid would want alone.
    [[nodiscard]] Vectors velocity_change(const Block& block, const VectorPerLane<V>& velocities) const {
        VectorPerLane<V> positions;
        VectorPerLane<V> pulls;
        for (std::size_t lane = 0; lane < block.size; ++lane) {
            positions.set(lane, sorted_.boids[block.begin + lane].position);
            pulls.set(lane, sorted_.boids[block.begin + lane].pull);
        }
        const Sums sums = (this->*kernel())(block, positions, velocities);
        // A boid counts as its own neighbor, so the mean exists and a lone boid is not steered.
        const Vectors alignment_and_cohesion =
            sums.pulls * (L::all(1) / greater(sums.count, L::all(1))) - pulls.load();
        const Vectors separation = coincident_push(block, sums.weights) -
                                   sums.weighted_offsets * L::all(settings_.separation_radius);
        return alignment_and_cohesion +
               separation * L::all(options_.separation * options_.max_speed * separation_gain<T>);
    }

private:
    // A boid on the very same spot pushes about as hard as one at an eighth of the separation radius.
    static constexpr T coincident_strength = 8;
    // Lets the view test pass when both of its sides are zero: for the boid itself, and for a boid at rest.
    static constexpr T view_slack = T(1e-30);

    // The sums over each boid's neighbors.
    struct Sums {
        L count = L::all(0);         // the neighbors in view
        Vectors pulls{};             // their pulls
        Vectors weighted_offsets{};  // each neighbor's offset times its separation weight
        L weights = L::all(0);       // the separation weights
    };

    using Kernel = Sums (FlockRules::*)(const Block&, const VectorPerLane<V>&, const VectorPerLane<V>&) const;

    // The inner loop is compiled several times, so that it pays only for the options in use.
    [[nodiscard]] Kernel kernel() const {
        if (!sorted_.sizes.empty()) return &FlockRules::sum<true, true, true>;
        if (options_.field_of_view < 2 * pi<T>)
            return options_.wrap ? &FlockRules::sum<true, true> : &FlockRules::sum<false, true>;
        return options_.wrap ? &FlockRules::sum<true, false> : &FlockRules::sum<false, false>;
    }

    // The inner loop of the flock, over every candidate neighbor of the block.
    template <bool Wraps, bool LimitsView, bool HasSizes = false>
    [[nodiscard]] STEER_KERNEL Sums sum(const Block& block, const VectorPerLane<V>& positions,
                                        const VectorPerLane<V>& velocities) const {
        const Vectors position = positions.load();
        const Vectors velocity = velocities.load();
        const Vectors period =
            Vectors::all(Wraps && options_.wrap ? options_.wrap->max - options_.wrap->min : V(0));
        const L view_edge = magnitude(velocity) * L::all(view_cosine_);
        const L squared_radius = L::all(square(settings_.neighbor_radius));
        const L weight_at_edge = rough_reciprocal(L::all(square(settings_.separation_radius)));

        PerLane<T> sizes{};
        for (std::size_t lane = 0; HasSizes && lane < block.size; ++lane)
            sizes[lane] = sorted_.sizes[block.begin + lane];

        Sums sums;
        const auto add_neighbor = [&](std::size_t i) {
            const auto& other = sorted_.boids[i];
            Vectors offset = Vectors::all(other.position) - position;
            Vectors pull = Vectors::all(other.pull);
            if constexpr (Wraps) {
                const Vectors shift = wrap_shift(offset, period);
                offset = offset + shift;
                pull = pull + shift * L::all(settings_.cohesion_gain);
            }
            const L squared_distance = dot(offset, offset);
            auto seen = squared_distance < squared_radius;
            if constexpr (LimitsView) {
                // The angle to the neighbor is in view if its cosine is above the edge's. Both sides are
                // multiplied by the speed and the distance, which saves a division.
                seen = L::both(
                    seen, view_edge * root(squared_distance) < dot(offset, velocity) + L::all(view_slack));
            }
            // Separation ignores the view: pushed only from ahead, a flock would brake itself to a halt.
            L edge = weight_at_edge;
            if constexpr (HasSizes) {
                // The pair's separation radius goes by their mean size.
                const L size = (L::load(sizes.data()) + sorted_.sizes[i]) * T(0.5);
                edge = rough_reciprocal(size * size * square(settings_.separation_radius));
                offset = offset * size;
            }
            const L weight = separation_weight(squared_distance, edge);
            sums.count = sums.count + where(seen, L::all(1));
            sums.pulls = sums.pulls + where(seen, pull);
            sums.weighted_offsets = sums.weighted_offsets + offset * weight;
            sums.weights = sums.weights + weight;
        };
        sorted_.cells.for_each_run(block.low, block.high, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) add_neighbor(i);
        });
        return Sums{sums.count, sums.pulls, sums.weighted_offsets, sums.weights};
    }

    // Boids on the very same spot have no offset to separate along, so they get a push of their own. Each
    // boid at distance zero adds the same huge weight, so a sum of more than one and a half such weights
    // means that there is another besides the boid itself.
    [[nodiscard]] Vectors coincident_push(const Block& block, L weights) const {
        const L own_weight = rough_reciprocal(L::all(0));
        const unsigned coincident = L::bits(own_weight * L::all(T(1.5)) < weights);
        if (coincident == 0) return {};
        VectorPerLane<V> pushes;
        for (std::size_t lane = 0; lane < block.size; ++lane) {
            if ((coincident >> lane & 1) != 0) pushes.set(lane, away_from_coincident(block.begin + lane));
        }
        return pushes.load();
    }

    // A firm push away from the first other boid on the same spot, or zero if there is none. `self` is an
    // index in the sorted order.
    [[nodiscard]] V away_from_coincident(std::size_t self) const {
        const V spot = sorted_.boids[self].position;
        const auto cell = sorted_.cells.cell_of(spot);
        std::size_t other = self;
        sorted_.cells.for_each_run(cell, cell, [&](std::uint32_t begin, std::uint32_t end) {
            for (std::size_t i = begin; i < end && other == self; ++i) {
                if (sorted_.boids[i].position == spot) other = i;
            }
        });
        return parting_direction<V>(sorted_.cells.order()[self], sorted_.cells.order()[other]) *
               coincident_strength;
    }

    const FlockOptions<V>& options_;
    FlockSettings<V> settings_;
    const SortedBoids<V>& sorted_;
    T view_cosine_;  // the cosine of half the field of view, or less than any if all is in view
};

}  // namespace STEER_ISA
}  // namespace steer::detail
