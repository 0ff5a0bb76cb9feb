#pragma once

// How the boids of one flock react to those of another, with one boid in each SIMD lane. Both flocks are
// sorted into grids with the same cells, so a block of one finds its neighbors in the other as in its own.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/core/detail/dispatch.hpp>
#include <steer/geometry/detail/cell_index.hpp>
#include <steer/groups/detail/flock/pairs.hpp>
#include <steer/groups/flock_rules.hpp>

namespace steer::detail::inline STEER_ISA {

// A flock as a reaction reads it. Two boids heed each other within the sum of their reaches.
template <Vector V>
struct Party {
    using T = Scalar<V>;

    std::span<const V> positions;
    std::span<const V> velocities;
    T reach = 0;                             // of a boid of the usual size
    std::span<const BoidScale<T>> scales{};  // none, if sizes do not matter

    [[nodiscard]] T reach_of(std::size_t i) const {
        return scales.empty() ? reach : reach * scales[i].radius;
    }
    [[nodiscard]] T longest_reach() const { return reach * largest_size(scales); }
};

STEER_BEGIN_LANE_CODE

// A boid of the other flock, as each lane's boid sees it.
template <Vector V, Lanes L>
struct Stranger {
    VectorLanes<V, L> offset;
    VectorLanes<V, L> velocity;
    VectorLanes<V, L> relative_velocity;
    L reach;  // of the pair
};

// Separation from where each stranger will be at its closest, within `horizon`. Strangers meet head on, so
// separation from where they are would come too late.
template <Vector V, Lanes L>
struct Shunning {
    Scalar<V> horizon;
    VectorLanes<V, L> sum{};

    void add(const Stranger<V, L>& other) {
        const VectorLanes<V, L>& drift = other.relative_velocity;
        const L time =
            at_most(positive(-dot(other.offset, drift) * rough_reciprocal(dot(drift, drift))), horizon);
        const VectorLanes<V, L> miss = other.offset + drift * time;
        const L edge = other.reach * other.reach;
        // No push is harder than one from an eighth of the reach, so a near miss cannot drown out all others.
        const L weight =
            separation_weight(greater(dot(miss, miss), edge * Scalar<V>(1.0 / 64)), rough_reciprocal(edge));
        sum = sum - miss * where(dot(other.offset, other.offset) < edge, weight * other.reach);
    }

    [[nodiscard]] VectorLanes<V, L> push() const { return sum; }
};

// A push of unit length toward where the nearest stranger will be, by the time that it takes to fly there.
template <Vector V, Lanes L>
struct Chasing {
    Scalar<V> time_per_distance;
    L nearest = L::all(unlimited<Scalar<V>>);  // its squared distance
    VectorLanes<V, L> offset{};
    VectorLanes<V, L> velocity{};

    void add(const Stranger<V, L>& other) {
        const L squared_distance = dot(other.offset, other.offset);
        const auto is_nearer = squared_distance < lesser(nearest, other.reach * other.reach);
        nearest = choose(is_nearer, squared_distance, nearest);
        offset = choose(is_nearer, other.offset, offset);
        velocity = choose(is_nearer, other.velocity, velocity);
    }

    [[nodiscard]] VectorLanes<V, L> push() const {
        const VectorLanes<V, L> aim = offset + velocity * (magnitude(offset) * time_per_distance);
        return aim * (Scalar<V>(1) / magnitude(aim));
    }
};

template <template <class, class> class Rule, class V, class L = BaseLanes<Scalar<V>>>
concept ReactionRule = requires(Rule<V, L> rule, Stranger<V, L> stranger) {
    rule.add(stranger);
    { rule.push() } -> std::same_as<VectorLanes<V, L>>;
};

template <Vector V>
class Reactions {
public:
    using T = Scalar<V>;

    // For each boid, what to add to the velocity that it wants in the next step, in its own top speeds. There
    // are none if it has not reacted to anything.
    std::vector<V> pushes;

    // Adds each boid's push by a rule, times `gain`. `setting` is the rule's first field.
    template <template <class, class> class Rule>
    requires ReactionRule<Rule, V>
    void add(const Party<V>& own, const Party<V>& others, const std::optional<Box<V>>& wrap, T setting,
             T gain, ParallelFor parallel_for) {
        const T reach = own.longest_reach() + others.longest_reach();
        if (own.positions.empty() || others.positions.empty() || !(reach > 0)) return;
        pushes.resize(own.positions.size(), V(0));
        const auto own_at = [&](std::size_t i) { return own.positions[i]; };
        const auto other_at = [&](std::size_t i) { return others.positions[i]; };
        const bool is_larger = own.positions.size() >= others.positions.size();
        const auto larger_at = [&](std::size_t i) { return (is_larger ? own : others).positions[i]; };
        own_cells_.lay_out(greater(own.positions.size(), others.positions.size()), larger_at,
                           static_cast<double>(reach), wrap);
        other_cells_.lay_out_like(own_cells_);
        own_cells_.sort(own.positions.size(), own_at, parallel_for);
        other_cells_.sort(others.positions.size(), other_at, parallel_for);
        sorted_.clear();
        for (const std::uint32_t i : other_cells_.order())
            sorted_.push_back({others.positions[i], others.velocities[i], others.reach_of(i)});

        const V period = wrap ? wrap->max - wrap->min : V(0);
        run(parallel_for, own.positions.size(), [&](std::size_t begin, std::size_t end) {
            dispatch<T>([&]<Lanes L>() {
                own_cells_.for_each_block(begin, end, L::width, [&](const Block& block) {
                    add_block<L>(own, block, period, Rule<V, L>{setting}, gain);
                });
            });
        });
    }

private:
    using Block = typename CellIndex<V>::Block;

    struct Other {
        V position;
        V velocity;
        T reach;
    };

    template <Lanes L, class Rule>
    void add_block(const Party<V>& own, const Block& block, V period, Rule rule, T gain) {
        using Vectors = VectorLanes<V, L>;
        const auto indices = own_cells_.order().subspan(block.begin, block.size);
        const Vectors position = gather<L>(own.positions, indices);
        const Vectors velocity = gather<L>(own.velocities, indices);
        const L reach = lanes_of<L>(
            [&](std::size_t lane) { return own.reach_of(indices[lesser(lane, block.size - 1)]); });
        other_cells_.for_each_run(block.low, block.high, [&](std::size_t begin, std::size_t end) {
            for (const Other& other : std::span(sorted_).subspan(begin, end - begin)) {
                const Vectors offset = Vectors::all(other.position) - position;
                const Vectors other_velocity = Vectors::all(other.velocity);
                rule.add({offset + wrap_shift(offset, Vectors::all(period)), other_velocity,
                          other_velocity - velocity, reach + other.reach});
            }
        });
        const VectorPerLane<V, L> push(rule.push());
        for (std::size_t lane = 0; lane < block.size; ++lane) {
            if (is_finite(push.get(lane))) pushes[indices[lane]] += push.get(lane) * gain;
        }
    }

    CellIndex<V> own_cells_;
    CellIndex<V> other_cells_;
    std::vector<Other> sorted_;
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
