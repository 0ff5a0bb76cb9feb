#pragma once

// Long moves that a driver knows by heart. Each spares a search dozens of short ones.

#include <array>
#include <optional>

#include <steer/driving/detail/ways/shots.hpp>

namespace steer::detail::inline STEER_ISA {

// As much of an arc as is free, to within a sixteenth.
template <Vector2 V>
std::optional<Move<V>> go_until_blocked(TripProbe<V>& probe, const Move<V>& before,
                                        const Arc<Scalar<V>>& arc) {
    using T = Scalar<V>;
    std::optional<Move<V>> longest;
    T free = 0;
    for (T more = 1; more >= T(1) / 16 && free < 1; more /= 2) {
        Curve<T> curve;
        curve.add(arc.part(free + more));
        if (const auto move = try_curve(probe, before, curve)) {
            longest = move;
            free += more;
        }
    }
    return longest;
}

// Turns by an angle in a narrow place, by going back and forth at full lock. It may get only part of the way.
template <Vector2 V>
std::optional<Move<V>> shunt(TripProbe<V>& probe, const Move<V>& before, Scalar<V> angle, Scalar<V> gear) {
    using T = Scalar<V>;
    Move<V> whole{{}, before.end, before.gear};
    for (; whole.curve.size < whole.curve.storage.size() && angle != 0; gear = -gear) {
        const T turn = clamped(angle, -pi<T> / 2, pi<T> / 2);
        const auto move =
            go_until_blocked(probe, whole, {gear * std::abs(turn) * probe.rig.bend_radius(), turn});
        if (!move || move->curve.size == 0) break;
        whole = {whole.curve, move->end, move->gear, whole.cost + move->cost};
        whole.curve.add(move->curve.storage[0]);
        angle -= move->curve.storage[0].turn;
    }
    return whole.curve.size > 1 ? std::optional(whole) : std::nullopt;
}

// Leaves a wall that is so close alongside that the tail has no room to swing, by ever sharper bends.
template <Vector2 V>
std::optional<Move<V>> peel_off(TripProbe<V>& probe, const Move<V>& before, Scalar<V> side) {
    using T = Scalar<V>;
    constexpr T gentlest = T(1) / 512;
    const T sharpest = lesser(probe.rig.length() / probe.rig.bend_radius(), T(0.25));
    Move<V> whole{{}, before.end, before.gear};
    for (T turn = sharpest; whole.curve.size < whole.curve.storage.size() && turn >= gentlest;) {
        Curve<T> curve;
        curve.add({probe.rig.length(), side * turn});
        const auto move = try_curve(probe, whole, curve);
        if (move && turn == sharpest) break;
        turn = move ? sharpest : turn / 2;
        if (!move) continue;
        whole = {whole.curve, move->end, move->gear, whole.cost + move->cost};
        whole.curve.add(curve.storage[0]);
    }
    return whole.curve.size > 0 ? std::optional(whole) : std::nullopt;
}

// One that cannot back up must end where it has room to turn around. This is the facing nearest to a berth's
// that has, or zero if all have or none has.
template <Vector2 V>
V facing_to_leave_from(const Surroundings<V>& around, const Trip<V>& trip, const Stance<V>& berth) {
    using T = Scalar<V>;
    constexpr int facings = 16;
    TripProbe<V> probe{trip, around};
    V best(0);
    bool is_any_blocked = false;
    for (int i = 0; i < facings; ++i) {
        const V facing = berth.frame.global(from_angle<V>(2 * pi<T> * static_cast<T>(i) / facings));
        const auto is_free = [&](T turn) {
            Curve<T> curve;
            curve.add({pi<T> * trip.rig.turn_radius * T(1.05), turn});
            return try_curve(probe, {.end = {{berth.frame.position, facing}, berth.elevation, berth.face}},
                             curve)
                .has_value();
        };
        if (!is_free(pi<T>) && !is_free(-pi<T>)) {
            is_any_blocked = true;
        } else if (best == V(0) || detail::dot(facing - best, berth.frame.facing) > 0) {
            best = facing;
        }
    }
    return is_any_blocked ? best : V(0);
}

// The frames from which a body on a course would pass another on the right, and on the left. It pulls out
// early for one that is coming toward it.
template <Vector2 V>
std::array<Frame<V>, 2> lanes_beside(const Rig<V>& rig, const Frame<V>& course, const Occupant<V>& other) {
    using T = Scalar<V>;
    const RoundedBox<V>& box = other.box;
    const V middle = course.local(box.frame.position - course.position);
    const V across = glm::abs(course.local(box.frame.facing));
    const V extent = across * box.half_size.x + V(across.y, across.x) * box.half_size.y + box.radius;
    const T pull_out = 2 * std::sqrt(rig.width() * 2 * rig.bend_radius());
    const T ahead =
        greater(middle.x - extent.x - (other.direction == V(0) ? rig.front : 2 * pull_out), pull_out);
    const auto lane = [&](T side) {
        const T offset = middle.y + side * (extent.y + rig.width() * T(2) / 3);
        return Frame<V>{course.position + course.global(V(ahead, offset)), course.facing};
    };
    return {lane(-1), lane(1)};
}

}  // namespace steer::detail::inline STEER_ISA
