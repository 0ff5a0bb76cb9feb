#pragma once

// The curves among which the shortest between two poses lies, for a body with a turning radius: those of
// Dubins (1957) if it goes only forward, and of Reeds and Shepp (1990) if it may reverse.
//
// Each begins and ends on a turning circle. Its middle has one unknown, which follows from the distance
// between the two circles' centers. The first arc then turns that middle onto the line between them. A side
// is 1 for a circle on the left, and -1 for one on the right.

#include <cmath>
#include <concepts>
#include <initializer_list>

#include <steer/driving/detail/ways/arcs.hpp>

namespace steer::detail::inline STEER_ISA {

template <Real T>
struct CurveOptions {
    T radius = 0;        // with 0, the body turns on the spot
    T reverse_cost = 1;  // for each unit of distance, or unlimited
};

// It works in double, and in the frame of the start.
template <Real T, std::invocable<const Curve<T>&> Visit>
class CurveFamilies {
public:
    using Point = glm::dvec2;

    CurveFamilies(const CurveOptions<T>& options, const Visit& visit)
        : radius_(static_cast<double>(options.radius)),
          reverse_cost_(static_cast<double>(options.reverse_cost)),
          may_reverse_(is_finite(options.reverse_cost)),
          visit_(visit) {}

    void to_pose(Point goal, Point facing) {
        heading_ = angle_of(facing);
        for (const double first : {1.0, -1.0}) {
            for (const double last : {1.0, -1.0}) {
                aim(first, last, goal + perpendicular(facing) * (last * radius_));
                with_straight(1);
                if (may_reverse_) with_straight(-1);
                if (radius_ == 0) return;
                first == last ? with_one_arc() : with_two_arcs();
            }
        }
    }

    // The end is a circle of no radius, on which no arc is needed.
    void to_point(Point goal) {
        for (const double first : {1.0, -1.0}) {
            aim(first, 0, goal);
            with_straight(1, false, false);
            if (may_reverse_) with_straight(-1, false, false);
            if (radius_ == 0) return;
            for_each_turn((5 - squared_span_ / square(radius_)) / 4, [&](double turn, Point left) {
                finish((left - Point(0, 2)) * (first * radius_), {on_circle(-first, turn)});
            });
        }
    }

private:
    static constexpr double full_turn = 2 * pi<double>;
    static constexpr double least_turn = 1e-6;  // less may be only rounding

    void aim(double first, double last, Point last_center) {
        const Point span = last_center - Point(0, first * radius_);
        first_ = first;
        last_ = last;
        squared_span_ = squared(span);
        bearing_ = squared_span_ > square(least_turn * radius_) ? angle_of(span) : 0;
    }

    // The cheaper way around a circle that changes the heading by so much.
    [[nodiscard]] Arc<double> on_circle(double side, double turn) const {
        double angle = side * turn - full_turn * std::floor(side * turn / full_turn);
        if (angle < least_turn || angle > full_turn - least_turn) return {};
        const double cost = radius_ == 0 ? 1 : reverse_cost_;
        if ((may_reverse_ || radius_ == 0) && (full_turn - angle) * cost < angle) angle -= full_turn;
        return {angle * radius_, angle * side};
    }

    // `span` leads from the first center to the last, as seen from the end of the first arc.
    void finish(Point span, std::initializer_list<Arc<double>> middle) const {
        double turn = bearing_ - angle_of(span);
        Curve<T> curve;
        const auto add = [&](const Arc<double>& arc) {
            curve.add({static_cast<T>(arc.length), static_cast<T>(arc.turn)});
        };
        add(on_circle(first_, turn));
        for (const Arc<double>& arc : middle) {
            add(arc);
            turn += arc.turn;
        }
        if (last_ != 0) add(on_circle(last_, heading_ - turn));
        visit_(curve);
    }

    // A quarter turn before or after the straight may pay, but far from the goal only if reversing is cheap.
    void with_straight(double gear) const {
        constexpr double near_radii = 8;
        with_straight(gear, false, false);
        if (!may_reverse_ || radius_ == 0 ||
            (reverse_cost_ >= 1.5 && squared_span_ > square(near_radii * radius_)))
            return;
        with_straight(gear, true, false);
        with_straight(gear, false, true);
        with_straight(gear, true, true);
    }

    void with_straight(double gear, bool turns_before, bool turns_after) const {
        const auto quarter = [&](double side, bool is_taken) {
            return is_taken ? Arc<double>{gear * radius_ * pi<double> / 2, gear * side * pi<double> / 2}
                            : Arc<double>{};
        };
        const double side_before = turns_before ? -first_ : first_;
        const double side_after = turns_after ? -last_ : last_;
        const Point along = turns_before ? Point(0, gear * side_before) : Point(1, 0);
        const Point fixed =
            (Point(0, side_before - first_) + perpendicular(along) * (side_after - side_before) -
             along * (gear * side_after * (last_ - side_after))) *
            radius_;
        const double squared_run = squared_span_ - square(wedge(along, fixed));
        if (squared_run < -square(least_turn * radius_)) return;
        const double length = gear * std::sqrt(greater(squared_run, 0)) - detail::dot(along, fixed);
        finish(fixed + along * length, {quarter(side_before, turns_before),
                                        {std::abs(length) > least_turn * radius_ ? length : 0, 0},
                                        quarter(side_after, turns_after)});
    }

    // Calls solve(turn, left) for both turns with a cosine. `left` is the left of the facing after it.
    template <std::invocable<double, Point> Solve>
    static void for_each_turn(double cos, const Solve& solve) {
        if (!(std::abs(cos) <= 1)) return;
        const double sin = std::sqrt(1 - cos * cos);
        const double turn = arc_tangent(sin, cos);
        solve(turn, Point(-sin, cos));
        solve(-turn, Point(sin, cos));
    }

    void with_one_arc() const {
        for_each_turn(1 - squared_span_ / square(radius_) / 8, [&](double turn, Point left) {
            finish((left - Point(0, 1)) * (2 * first_ * radius_), {on_circle(-first_, turn)});
        });
    }

    // The two are equal, and the second either undoes the turn of the first or doubles it.
    void with_two_arcs() const {
        if (!may_reverse_) return;
        const double scale = 2 * first_ * radius_;
        const double radii = std::sqrt(squared_span_) / radius_;
        for_each_turn((20 - radii * radii) / 16, [&](double turn, Point left) {
            finish((left - Point(0, 2)) * scale, {on_circle(-first_, turn), on_circle(first_, -turn)});
        });
        for (const double cos : {(2 + radii) / 4, (2 - radii) / 4}) {
            for_each_turn(cos, [&](double turn, Point left) {
                finish(left * ((1 - 2 * cos) * scale), {on_circle(-first_, turn), on_circle(first_, turn)});
            });
        }
    }

    double radius_;
    double reverse_cost_;
    bool may_reverse_;
    const Visit& visit_;
    double heading_ = 0;  // at the goal
    double first_ = 0;    // the sides of the two circles
    double last_ = 0;
    double squared_span_ = 0;  // between their centers
    double bearing_ = 0;       // of the last from the first
};

// With a zero facing, the goal may be reached at any heading.
template <Vector2 V, std::invocable<const Curve<Scalar<V>>&> Visit>
void for_each_curve(const Frame<V>& from, const Frame<V>& to, const CurveOptions<Scalar<V>>& options,
                    const Visit& visit) {
    using Point = glm::dvec2;
    const Frame<Point> start{Point(from.position), unit(Point(from.facing))};
    const Point goal = start.local(Point(to.position) - start.position);
    CurveFamilies<Scalar<V>, Visit> families(options, visit);
    to.facing == V(0) ? families.to_point(goal) : families.to_pose(goal, start.local(unit(Point(to.facing))));
}

}  // namespace steer::detail::inline STEER_ISA
