#pragma once

// What a search for a way is asked, and what a curve costs in it.

#include <array>
#include <vector>

#include <steer/driving/detail/ways/surroundings.hpp>

namespace steer::detail::inline STEER_ISA {

// Ground that another body takes up, or will.
template <Vector2 V>
struct Occupant {
    RoundedBox<V> box{};
    Scalar<V> elevation = 0;
    Scalar<V> toll = unlimited<Scalar<V>>;  // for each unit of distance through it
    V direction{0};                         // if it has one, only those who go against that pay
    bool stays = true;                      // so no way may end on it
    Box<V> bounds = box.bounds();
};

template <Vector2 V>
struct Trip {
    using T = Scalar<V>;

    Rig<V> rig{};
    T height = 0;
    T least_gap = 0;  // that it keeps from all things
    Stance<V> start{};
    Gear gear = Gear::none;  // if it is moving there
    Stance<V> goal{};        // whose facing is zero if any will do
    // If there are any, it has no goal, but must end clear of these.
    std::vector<Occupant<V>> to_leave{};
    std::vector<Occupant<V>> others{};

    // The gap that it keeps where it can.
    [[nodiscard]] T good_gap() const { return greater(rig.width() / 5, least_gap); }

    [[nodiscard]] bool meets(const RoundedBox<V>& area, T elevation, const Occupant<V>& other, T gap) const {
        return boxes_overlap(expanded(area.bounds(), gap), other.bounds) &&
               separation(area, other.box).gap < gap && std::abs(other.elevation - elevation) <= height;
    }
};

// Ends a trip at the end of a route that is cut off. The body faces what stops it, and does not turn around
// to get its position nearer. One that cannot back out is left free to turn.
template <Vector2 V>
void stop_at_dead_end(std::span<const Waypoint<V>> route, Trip<V>& trip) {
    const Place<V>& end = route.back().place;
    const V course = unit(end.point - route[greater(route.size(), 2) - 2].place.point);
    const bool is_there = route.size() <= 2 &&
                          separation(trip.rig.body(trip.start.frame), end.point).gap < trip.rig.width() / 2;
    trip.goal =
        is_there ? trip.start : Stance<V>{{end.point, trip.rig.reverses() ? course : V(0)}, end.elevation};
}

// Tries curves for a trip.
template <Vector2 V>
struct TripProbe {
    using T = Scalar<V>;

    const Trip<V>& trip;
    const Surroundings<V>& around;
    const Rig<V>& rig = trip.rig;
    bool has_met_body = false;               // whether another has blocked any of them
    const Occupant<V>* first_met = nullptr;  // of those that have blocked one or cost a toll

    // What a curve costs beyond its arcs, for tight places, dear ground and other traffic. It is unlimited if
    // the curve is blocked, or would cost more than `most`. Otherwise the stance is moved to its end.
    T tolls(Stance<V>& stance, const Curve<T>& curve, T most) {
        const Arc<T> longest{around.planner.is_uniform ? 4 * rig.reach() : rig.reach() / 2, T(0.6)};
        mesh::Spot spot = around.spot_of(stance);
        Frame<V> frame = stance.frame;
        T sum = 0;
        const auto try_piece = [&](const Frame<V>& start, const Arc<T>& piece) {
            if (!around.walk(spot, start.position)) return false;
            sum += rig.span(piece) *
                   toll_for(spot, around.grade_at(spot, stance.elevation).elevation, start, piece);
            return sum < most;
        };
        for (const Arc<T>& arc : curve.arcs()) {
            if (!for_each_piece(frame, arc, longest, try_piece)) return unlimited<T>;
            frame = after(frame, arc);
        }
        if (!around.walk(spot, frame.position)) return unlimited<T>;
        stance = {frame, around.grade_at(spot, stance.elevation).elevation, spot.face};
        return sum;
    }

private:
    static constexpr T tight_toll = T(0.25);

    // The body may keep what little gap it has at the start or the goal.
    [[nodiscard]] T least_gap_to(const RoundedBox<V>& shape) const {
        T gap = trip.least_gap;
        for (const Frame<V>& end : {trip.start.frame, trip.goal.frame}) {
            if (end.facing == V(0) || !are_within(rig.body(end), shape, 2 * gap)) continue;
            const T there =
                separation(rig.body(end), shape).gap - resolution(end.position) - resolution(V(rig.reach()));
            gap = lesser(gap,
                         there > -rig.tolerance() ? lesser(there, there / 2) : there - 2 * rig.tolerance());
        }
        return gap;
    }

    // Traffic counts only where it is oncoming.
    static bool raises_toll(const Occupant<V>& other, V direction, T length, T toll) {
        const bool is_oncoming = detail::dot(direction, other.direction) < -std::abs(length) / 2;
        return other.direction == V(0) || (is_oncoming && other.toll > toll);
    }

    // For each unit of distance.
    T toll_for(const mesh::Spot& spot, T elevation, const Frame<V>& start, const Arc<T>& piece) {
        constexpr Budget piece_work = 2;
        RoundedBox<V> area = rig.swept(start, piece);
        area.radius += trip.good_gap();
        bool is_tight = false;
        bool is_blocked = false;
        const auto meet = [&](const RoundedBox<V>& shape) {
            if (is_blocked || !are_within(area, shape)) return;
            around.budget -= 2 * piece_work;
            is_blocked = rig.touches(start, piece, shape, least_gap_to(shape));
            is_tight = is_tight || is_blocked || rig.touches(start, piece, shape, trip.good_gap());
        };
        around.budget -= piece_work + std::ssize(trip.others) / 32;
        around.for_each_wall(spot, area, meet);
        if (is_blocked) return unlimited<T>;

        const V direction = area.frame.facing * piece.length;
        const Box<V> bounds = area.bounds();
        T traffic = 0;
        for (const Occupant<V>& other : trip.others) {
            if (!boxes_overlap(bounds, other.bounds) || std::abs(other.elevation - elevation) > trip.height)
                continue;
            if (!raises_toll(other, direction, piece.length, traffic)) continue;
            --around.budget;
            if (!is_finite(other.toll)) {
                meet(other.box);
            } else if (separation(area, other.box).gap <
                       trip.least_gap - trip.good_gap() - rig.slack(piece)) {
                traffic = greater(traffic, other.toll);
            }
            if (!first_met && (is_blocked || traffic > 0)) first_met = &other;
            if (is_blocked) break;
        }
        has_met_body = has_met_body || is_blocked;
        return is_blocked ? unlimited<T> : traffic + (is_tight ? tight_toll : 0) + around.rate_at(spot) - 1;
    }
};

}  // namespace steer::detail::inline STEER_ISA
