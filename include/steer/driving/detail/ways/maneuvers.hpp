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
