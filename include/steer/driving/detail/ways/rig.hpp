#pragma once

// A body that drives: its shape, how fast it can take an arc, what that costs, and what it sweeps.

#include <cmath>
#include <optional>

#include <steer/driving/detail/ways/rounded_box.hpp>
#include <steer/driving/detail/ways/shortest_curves.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct Rig {
    using T = Scalar<V>;

    T front = 0;  // these three make a box around its position
    T back = 0;
    T half_width = 0;
    T rounding = 0;  // by which that box is grown

    T turn_radius = 0;  // 0 if it can pivot
    T turn_rate = 0;
    T turn_acceleration = unlimited<T>;
    T max_speed = 0;
    T reverse_speed = 0;
    T acceleration = 0;
    T reverse_cost = 1;   // for each unit of distance, or unlimited
    T steering_time = 0;  // to turn its wheels from straight to full lock

    [[nodiscard]] T width() const { return 2 * (half_width + rounding); }
    [[nodiscard]] T length() const { return front + back + 2 * rounding; }

    // The farthest that any part of it is from its position.
    [[nodiscard]] T reach() const {
        return std::sqrt(square(greater(front, back)) + square(half_width)) + rounding;
    }

    // Sweeps are tested to within this distance.
    [[nodiscard]] T tolerance() const { return width() / 96; }

    [[nodiscard]] bool pivots() const { return turn_radius == 0; }
    [[nodiscard]] bool reverses() const { return is_finite(reverse_cost); }

    // The distance that it could drive in the time that it takes to turn by a radian.
    [[nodiscard]] T turn_length() const { return max_speed / turn_rate; }

    // That of its tightest arcs. One that pivots also takes bends on the move, at about half its speed.
    [[nodiscard]] T bend_radius() const {
        return pivots() ? clamped(turn_length() / 2, reach() / 2, 2 * reach()) : turn_radius;
    }

    // Progress is measured along the position's path, or in a pivot along that of the farthest corner. So are
    // these three.
    [[nodiscard]] T span(const Arc<T>& arc) const {
        return std::abs(arc.is_pivot() ? arc.turn * reach() : arc.length);
    }

    [[nodiscard]] T top_speed(const Arc<T>& arc) const {
        if (arc.is_pivot()) return turn_rate * reach();
        const T speed = arc.length > 0 ? max_speed : reverse_speed;
        if (arc.turn == 0) return speed;
        const T radius = std::abs(arc.length / arc.turn);
        return lesser(speed, lesser(turn_rate * radius, std::sqrt(acceleration * radius)));
    }

    // The speed at which it has steered from one arc to the next within a sixth of its turning radius.
    [[nodiscard]] T speed_between(const Arc<T>& from, const Arc<T>& to) const {
        if (steering_time == 0) return unlimited<T>;
        const T locks = std::abs(to.turn / to.length - from.turn / from.length) * turn_radius;
        return locks > T(0.01) ? turn_radius / 6 / (steering_time * locks) : unlimited<T>;
    }

    [[nodiscard]] T acceleration_on(const Arc<T>& arc) const {
        constexpr T quickest_pivot = 8;  // times that along a line
        return arc.is_pivot() ? lesser(turn_acceleration * reach(), quickest_pivot * acceleration)
                              : acceleration;
    }

    // Costs are distances. A car's is the length that it drives, and for one that pivots the time counts.
    [[nodiscard]] T cost(const Arc<T>& arc) const {
        const T distance = arc.length < 0 ? -arc.length * reverse_cost : arc.length;
        if (!pivots()) return distance;
        return greater(distance, std::abs(arc.turn) * turn_length()) + std::abs(arc.turn) * reach() / 8;
    }

    [[nodiscard]] T shift_cost(Gear from, Gear to) const {
        if (from == to || from == Gear::none) return 0;
        return pivots() ? square(max_speed) / (2 * acceleration) : lesser(reverse_cost - 1, 2) * turn_radius;
    }

    [[nodiscard]] T cost(Gear gear, const Curve<T>& curve) const {
        T sum = 0;
        for (const Arc<T>& arc : curve.arcs()) {
            sum += cost(arc) + shift_cost(gear, arc.gear());
            gear = arc.gear();
        }
        return sum;
    }

    [[nodiscard]] RoundedBox<V> body(const Frame<V>& frame) const {
        return {{frame.position + frame.facing * ((front - back) / 2), frame.facing},
                V((front + back) / 2, half_width),
                rounding};
    }

    // How much more than the body's true sweep `swept` may cover, on any side.
    [[nodiscard]] T slack(const Arc<T>& arc) const {
        return std::abs(arc.turn) * (greater(greater(front, back), half_width) + std::abs(arc.length) / 4) /
               2;
    }

    // A box around all the ground that the body covers on an arc. It is exact for a straight line.
    [[nodiscard]] RoundedBox<V> swept(const Frame<V>& start, const Arc<T>& arc) const {
        RoundedBox<V> box = body(after(start, arc.part(T(0.5))));
        const T half_turn = std::abs(arc.turn) / 2;
        const T half_length = std::abs(arc.length) / 2;
        box.half_size +=
            V(half_length + half_width * half_turn, (greater(front, back) + half_length / 2) * half_turn);
        return box;
    }

    // The share of an arc that the body can drive before it may come within a gap of a shape, if it does so
    // at all. The answer is too small by up to `precision`, which is a distance.
    [[nodiscard]] std::optional<T> first_touch(const Frame<V>& start, const Arc<T>& arc,
                                               const RoundedBox<V>& shape, T gap, T precision,
                                               int halvings = 16) const {
        const RoundedBox<V> box = swept(start, arc);
        if (!are_within(box, shape, gap)) return std::nullopt;
        const bool is_sure = slack(arc) <= tolerance() || separation(box, shape).gap + 2 * slack(arc) < gap;
        if (halvings == 0 || (is_sure && span(arc) <= precision)) return 0;
        const Arc<T> half = arc.part(T(0.5));
        if (const auto first = first_touch(start, half, shape, gap, precision, halvings - 1))
            return *first / 2;
        const auto second = first_touch(after(start, half), half, shape, gap, precision, halvings - 1);
        return second ? std::optional((1 + *second) / 2) : std::nullopt;
    }

    [[nodiscard]] bool touches(const Frame<V>& start, const Arc<T>& arc, const RoundedBox<V>& shape,
                               T gap) const {
        return first_touch(start, arc, shape, gap, unlimited<T>).has_value();
    }

    [[nodiscard]] bool finish_loading() const {
        return is_finite(reach() + turn_radius + turn_rate + max_speed + reverse_speed + acceleration);
    }
};

}  // namespace steer::detail::inline STEER_ISA
