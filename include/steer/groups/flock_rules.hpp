#pragma once

// The three rules for a block of boids, one boid in each lane. Each candidate neighbor is shown to all lanes
// at once, so every boid adds up its neighbors in the same order whatever the number of lanes.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/core/assert.hpp>
#include <steer/core/detail/vector_lanes.hpp>
#include <steer/core/random.hpp>
#include <steer/geometry/detail/cell_index.hpp>

namespace steer {

template <Vector V>
struct FlockOptions {
    using T = Scalar<V>;

    // Every boid's limits, as in Vehicle.
    T max_speed = 2;
    T max_force = 10;
    T mass = 1;
    T radius = T(0.5);
    std::optional<T> response_time{};  // by default the time to fly a quarter of the neighbor radius
    std::optional<T> cruise_speed{};   // what it flies at when left alone; 3/4 of max_speed by default

    std::optional<T> neighbor_radius{};    // 8 body radii by default; the cost grows with the boids in it
    std::optional<T> separation_radius{};  // at most the neighbor radius; 3/4 of it by default
    T field_of_view = 2 * pi<T>;           // of alignment and cohesion, the whole angle

    T separation = 1;  // weights of the three rules
    T alignment = 1;
    T cohesion = 1;

    std::optional<Box<V>> wrap{};  // a world that repeats, with neighbors seen across its seams

    bool avoid_obstacles = true;  // if not, boids fly blindly into obstacles and slide along them
};

namespace detail {

// The options with their defaults filled in.
template <Vector V>
struct FlockScales {
    using T = Scalar<V>;
    T reach;
    T personal_space;
    T response_time;
    T cruise_speed;
    T cohesion;  // velocity per unit of offset

    explicit FlockScales(const FlockOptions<V>& options)
        : reach(options.neighbor_radius.value_or(greater(8 * options.radius, T(1e-12)))),
          personal_space(lesser(options.separation_radius.value_or(reach * T(0.75)), reach)),
          response_time(
              options.response_time.value_or(options.max_speed > 0 ? reach / options.max_speed / 4 : 0)),
          cruise_speed(options.cruise_speed.value_or(options.max_speed * T(0.75))),
          cohesion(options.cohesion * options.max_speed / reach / 2) {
        STEER_ASSERT(reach > 0 && is_finite(reach), "options.neighbor_radius must be positive");
        STEER_ASSERT(personal_space > 0, "options.separation_radius must be positive");
        STEER_ASSERT(options.mass > 0, "options.mass must be positive");
    }
};

inline namespace STEER_ISA {

// The flock as it was at the start of the step, in cell order.
template <Vector V>
struct SortedBoids {
    struct Boid {
        V position;
        V pull;  // position * cohesion + velocity * alignment: both rules are means, so one sum serves them
    };

    CellIndex<V> cells;
    std::vector<Boid> boids;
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
          scales_(options),
          sorted_(sorted),
          view_edge_(sin_cos(options.field_of_view / 2).cos) {}

    // What the rules add to the velocity that each boid would want alone.
    [[nodiscard]] Vectors nudge(const Block& block, const VectorPerLane<V>& velocities) const {
        VectorPerLane<V> positions;
        VectorPerLane<V> pulls;
        for (std::size_t lane = 0; lane < block.size; ++lane) {
            positions.set(lane, sorted_.boids[block.begin + lane].position);
            pulls.set(lane, sorted_.boids[block.begin + lane].pull);
        }
        const auto sum =
            options_.field_of_view < 2 * pi<T>
                ? (options_.wrap ? &FlockRules::sum<true, true> : &FlockRules::sum<false, true>)
                : (options_.wrap ? &FlockRules::sum<true, false> : &FlockRules::sum<false, false>);
        const Sums sums = (this->*sum)(block, positions, velocities);
        // A boid counts as its own neighbor, so the mean exists and a lone one feels nothing.
        const Vectors joining = sums.pulls * (L::all(1) / greater(sums.count, L::all(1))) - pulls.load();
        const Vectors parting =
            unstacking(block, sums.weights) - sums.crowding * L::all(scales_.personal_space);
        return joining + parting * L::all(options_.separation * options_.max_speed * T(0.375));
    }

private:
    struct Sums {
        L count = L::all(0);
        Vectors pulls{};
        Vectors crowding{};  // of offset * weight
        L weights = L::all(0);
    };

    template <bool Wraps, bool Narrow>
    [[nodiscard]] STEER_KERNEL Sums sum(const Block& block, const VectorPerLane<V>& positions,
                                        const VectorPerLane<V>& velocities) const {
        const Vectors position = positions.load();
        const Vectors velocity = velocities.load();
        const Vectors period = Vectors::all(Wraps ? options_.wrap->max - options_.wrap->min : V(0));
        const L view_edge = magnitude(velocity) * L::all(view_edge_);
        const L reach = L::all(square(scales_.reach));
        const L weight_at_edge = rough_reciprocal(L::all(square(scales_.personal_space)));

        Sums sums;
        const auto see = [&](const typename SortedBoids<V>::Boid& other) {
            Vectors offset = Vectors::all(other.position) - position;
            Vectors pull = Vectors::all(other.pull);
            if constexpr (Wraps) {
                const Vectors shift{seam(offset.x, period.x), seam(offset.y, period.y),
                                    seam(offset.z, period.z)};
                offset = offset + shift;
                pull = pull + shift * L::all(scales_.cohesion);
            }
            const L squared = dot(offset, offset);
            auto seen = squared < reach;
            if constexpr (Narrow) {
                seen = L::both(seen, view_edge * root(squared) < dot(offset, velocity) + L::all(T(1e-30)));
            }
            // Separation ignores the view: pushed only from ahead, a flock would brake itself to a halt.
            // Its weight falls with the squared distance, to nothing at the separation radius.
            const L weight = greater(rough_reciprocal(squared) - weight_at_edge, L::all(0));
            sums.count = sums.count + where(seen, L::all(1));
            sums.pulls = sums.pulls + where(seen, pull);
            sums.crowding = sums.crowding + offset * weight;
            sums.weights = sums.weights + weight;
        };
        sorted_.cells.for_each_run(block.low, block.high, [&](std::size_t begin, std::size_t end) {
            for (const auto& other : std::span(sorted_.boids).subspan(begin, end - begin)) see(other);
        });
        return Sums{sums.count, sums.pulls, sums.crowding, sums.weights};
    }

    // What to add to an offset where the way across the seam is shorter.
    static L seam(L offset, L period) {
        const L twice = offset + offset;
        return where(twice + period < L::all(0), period) - where(period < twice, period);
    }

    // Boids on the very same spot have no offset to part along. A weight beyond a boid's own gives them away.
    [[nodiscard]] Vectors unstacking(const Block& block, L weights) const {
        const L own_weight = rough_reciprocal(L::all(0));
        const unsigned stacked = L::bits(own_weight * L::all(T(1.5)) < weights);
        if (stacked == 0) return {};
        VectorPerLane<V> pushes;
        for (std::size_t lane = 0; lane < block.size; ++lane) {
            if ((stacked >> lane & 1) != 0) pushes.set(lane, away_from_twin(block.begin + lane));
        }
        return pushes.load();
    }

    // A firm push away from the first other boid on its spot, if there is one.
    [[nodiscard]] V away_from_twin(std::size_t self) const {
        const V spot = sorted_.boids[self].position;
        const auto cell = sorted_.cells.cell_of(spot);
        std::size_t twin = self;
        sorted_.cells.for_each_run(cell, cell, [&](std::uint32_t begin, std::uint32_t end) {
            for (std::size_t i = begin; i < end && twin == self; ++i) {
                if (sorted_.boids[i].position == spot) twin = i;
            }
        });
        return parting_direction<V>(sorted_.cells.order()[self], sorted_.cells.order()[twin]) * T(8);
    }

    const FlockOptions<V>& options_;
    FlockScales<V> scales_;
    const SortedBoids<V>& sorted_;
    T view_edge_;  // the cosine of half the field of view
};

}  // namespace STEER_ISA
}  // namespace detail
}  // namespace steer
