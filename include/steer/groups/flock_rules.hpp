#pragma once

// The three rules for a block of boids, one boid in each lane. Each candidate neighbor is shown to all lanes
// at once, so every boid adds up its neighbors in the same order whatever the number of lanes.

#include <bit>
#include <cstdint>
#include <optional>

#include <steer/core/assert.hpp>
#include <steer/core/random.hpp>
#include <steer/core/vector_lanes.hpp>
#include <steer/geometry/cell_index.hpp>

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
    std::optional<T> separation_radius{};  // at most the neighbor radius; half of it by default
    T field_of_view = 2 * pi<T>;           // the whole angle; narrower makes strings rather than balls

    T separation = 1;  // weights of the three rules
    T alignment = 1;
    T cohesion = 1;

    std::optional<Box<V>> wrap{};  // a world that repeats, with neighbors seen across its seams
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

    explicit FlockScales(const FlockOptions<V>& options)
        : reach(options.neighbor_radius.value_or(8 * options.radius)),
          personal_space(lesser(options.separation_radius.value_or(reach / 2), reach)),
          response_time(
              options.response_time.value_or(options.max_speed > 0 ? reach / options.max_speed / 4 : 0)),
          cruise_speed(options.cruise_speed.value_or(options.max_speed * T(0.75))) {
        STEER_ASSERT(reach > 0 && is_finite(reach), "options.neighbor_radius must be positive");
        STEER_ASSERT(personal_space > 0, "options.separation_radius must be positive");
        STEER_ASSERT(options.mass > 0, "options.mass must be positive");
    }
};

inline namespace STEER_ISA {

// The flock as it was at the start of the step, in cell order.
template <Vector V>
struct SortedBoids {
    CellIndex<V> cells;
    Columns<V> positions;
    Columns<V> velocities;
};

template <Vector V>
class FlockRules {
public:
    using T = Scalar<V>;
    using L = Lanes<T>;
    using Vectors = VectorLanes<V>;
    using Block = typename CellIndex<V>::Block;

    FlockRules(const FlockOptions<V>& options, const SortedBoids<V>& boids)
        : options_(options),
          scales_(options),
          boids_(boids),
          view_edge_(sin_cos(options.field_of_view / 2).cos) {}

    // What the rules add to the velocity that each boid would want alone.
    [[nodiscard]] Vectors nudge(const Block& block) const {
        const bool narrow = options_.field_of_view < 2 * pi<T>;
        const Sums sums = options_.wrap ? (narrow ? sum<true, true>(block) : sum<true, false>(block))
                                        : (narrow ? sum<false, true>(block) : sum<false, false>(block));
        // A boid counts as its own neighbor, so the means exist and a lone one feels nothing.
        const L each = L::all(1) / greater(sums.count, L::all(1));
        const Vectors alignment = sums.velocities * each - boids_.velocities.load(block.begin);
        const Vectors cohesion = sums.offsets * (each * L::all(options_.max_speed / scales_.reach));
        const Vectors separation =
            parting(block, sums.weights) - sums.crowding * L::all(scales_.personal_space);
        return alignment * L::all(options_.alignment) + cohesion * L::all(options_.cohesion) +
               separation * L::all(options_.separation * options_.max_speed / 4);
    }

private:
    struct Sums {
        L count = L::all(0);
        Vectors offsets{};
        Vectors velocities{};
        Vectors crowding{};  // of offset * weight
        L weights = L::all(0);
    };

    // Added to squared distances, so that a weight stays finite at zero.
    [[nodiscard]] T softening() const { return square(scales_.personal_space / 1024); }

    template <bool Wraps, bool Narrow>
    [[nodiscard]] Sums sum(const Block& block) const {
        const Vectors position = boids_.positions.load(block.begin);
        const Vectors velocity = boids_.velocities.load(block.begin);
        const Vectors period = Vectors::all(Wraps ? options_.wrap->max - options_.wrap->min : V(0));
        const L view_edge = magnitude(velocity) * L::all(view_edge_);
        const L reach = L::all(square(scales_.reach));
        const L soft = L::all(softening());
        const L weight_at_edge = L::all(1 / square(scales_.personal_space));

        Sums total;
        boids_.cells.for_each_run(block.low, block.high, [&](std::uint32_t begin, std::uint32_t end) {
            Sums sums = total;  // a local copy stays in registers
            for (std::size_t i = begin; i < end; ++i) {
                Vectors offset = Vectors::all(boids_.positions.get(i)) - position;
                if constexpr (Wraps)
                    offset = {seam(offset.x, period.x), seam(offset.y, period.y), seam(offset.z, period.z)};
                const L squared = dot(offset, offset);
                auto seen = squared < reach;
                // The weight falls with the squared distance, to nothing at the separation radius.
                L weight = greater(L::all(1) / (squared + soft) - weight_at_edge, L::all(0));
                if constexpr (Narrow) {
                    seen =
                        L::both(seen, view_edge * root(squared) < dot(offset, velocity) + L::all(T(1e-30)));
                    weight = where(seen, weight);
                }
                sums.count = sums.count + where(seen, L::all(1));
                sums.offsets = sums.offsets + where(seen, offset);
                sums.velocities = sums.velocities + where(seen, Vectors::all(boids_.velocities.get(i)));
                sums.crowding = sums.crowding + offset * weight;
                sums.weights = sums.weights + weight;
            }
            total = sums;
        });
        return total;
    }

    // The offset by way of the seam, where that is shorter.
    static L seam(L offset, L period) {
        const L twice = offset + offset;
        return offset - where(period < twice, period) + where(twice + period < L::all(0), period);
    }

    // Boids on the very same spot have no offset to part along. A weight beyond a boid's own gives them away.
    [[nodiscard]] Vectors parting(const Block& block, L weights) const {
        unsigned stacked = L::bits(L::all(T(1.5) / softening()) < weights) & ((1U << block.size) - 1);
        if (stacked == 0) return {};
        VectorPerLane<V> pushes;
        for (; stacked != 0; stacked &= stacked - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(stacked));
            pushes.set(lane, parting_push(block.begin + lane));
        }
        return pushes.load();
    }

    // Away from the first other boid on its spot, if there is one.
    [[nodiscard]] V parting_push(std::size_t self) const {
        const V spot = boids_.positions.get(self);
        const auto cell = boids_.cells.cell_of(spot);
        std::size_t twin = self;
        boids_.cells.for_each_run(cell, cell, [&](std::uint32_t begin, std::uint32_t end) {
            for (std::size_t i = begin; i < end && twin == self; ++i) {
                if (boids_.positions.get(i) == spot) twin = i;
            }
        });
        return parting_direction<V>(boids_.cells.order()[self], boids_.cells.order()[twin]) * T(8);
    }

    const FlockOptions<V>& options_;
    FlockScales<V> scales_;
    const SortedBoids<V>& boids_;
    T view_edge_;  // the cosine of half the field of view
};

}  // namespace STEER_ISA
}  // namespace detail
}  // namespace steer
