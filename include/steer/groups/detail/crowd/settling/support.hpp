#pragma once

// An agent that has stopped short of its destination rests on those in front of it. They are counted again in
// each step, so it moves up as soon as one of them has gone.

#include <cmath>
#include <cstdint>

#include <steer/groups/detail/crowd/solver/snapshot.hpp>

namespace steer::detail::inline STEER_ISA {

// Bodies that an agent would touch if it walked on.
struct Support {
    std::uint8_t count = 0;
    bool is_ahead = false;  // any, within about 60 degrees of its way
    bool is_left = false;
    bool is_right = false;

    // One body alone, well to the side, can be slid past.
    [[nodiscard]] bool holds() const { return is_ahead || (is_left && is_right); }
};

// An agent stops on the firm one and goes on once the loose one fails, so jostling does not set it off.
struct Supports {
    Support firm;            // those who have settled, within a short step
    Support loose;           // any, within its radius
    bool has_rival = false;  // whether one of those has the same destination, or attacks from there
    bool has_settled_rival = false;
};

template <Vector V>
Supports supports_of(const Snapshot<V>& snapshot, std::uint32_t at) {
    using T = Scalar<V>;
    struct Limits {
        T step;          // in radii
        T width;         // as a share of the two radii
        T least_cosine;  // for being ahead
        T least_lead;    // by which the other is nearer to the stop, in radii. So no arch can hold itself up.
    };
    constexpr Limits firm{T(0.45), 1, T(0.5), T(1) / 16};
    constexpr Limits loose{1, T(1.1), T(0.4), 0};

    const SolverAgent<V>& self = snapshot.agents[at];
    Supports supports;
    V left(0);  // in space, the side of the first
    const auto meet = [&](std::uint32_t other_at) {
        const SolverAgent<V>& other = snapshot.agents[other_at];
        const V offset = other.position - self.position;
        const T ahead = detail::dot(offset, self.way);
        const T aside = aside_of(self.way, offset);
        const auto add = [&](const Limits& limits, Support& support) {
            const T gap_after_step = square(greater(ahead - limits.step * self.radius, 0)) + square(aside);
            if (gap_after_step >= square(limits.width * (self.radius + other.radius))) return;
            const bool is_ahead = square(ahead) > square(limits.least_cosine) * squared(offset);
            const bool leads =
                ahead - squared(offset) / (2 * self.distance_left) > limits.least_lead * self.radius;
            ++support.count;
            support.is_ahead = support.is_ahead || is_ahead;
            if (!is_ahead && !leads) return;
            if (left == V(0)) left = left_of(self.way, offset);
            (detail::dot(left, offset) > 0 ? support.is_left : support.is_right) = true;
        };
        if (!(ahead > 0) || !(self.heeds(other) || self.is_fixed) || !snapshot.share_a_floor(at, other_at))
            return;
        const auto count = supports.loose.count;
        add(loose, supports.loose);
        const bool is_rival =
            self.shares_destination(other) || (other.has_range && other.distance_left < other.radius);
        if (supports.loose.count > count && is_rival) {
            supports.has_rival = true;
            supports.has_settled_rival = supports.has_settled_rival || other.is_settled();
        }
        if (other.is_settled()) add(firm, supports.firm);
    };
    snapshot.for_each_near(self.position + self.way * (self.radius / 2),
                           self.radius / 2 + loose.width * (self.radius + snapshot.reach_near(at).radius),
                           meet);
    return supports;
}

}  // namespace steer::detail::inline STEER_ISA
