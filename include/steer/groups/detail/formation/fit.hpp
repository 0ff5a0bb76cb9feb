#pragma once

// Keeps a formation on the side of the walls that its goal is on, by moving it back from them as a whole.

#include <array>
#include <span>

#include <steer/behaviors/follow.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct Fit {
    V point{0};
    V shift{0};               // of the anchor from that point
    bool is_cramped = false;  // whether there is no room for it, so its members just gather at the goal
    bool is_due = false;      // whether it has to be worked out again

    [[nodiscard]] bool finish_loading() const { return is_finite(shift); }
};

// Whether it is a long way from the goal to a slot. One that only a tree or a hut hides is a short walk away.
template <Vector V>
bool is_walled_off(Planner<V> planner, const Place<V>& goal, V slot, Scalar<V> radius) {
    using T = Scalar<V>;
    planner.stationary = nullptr;
    const auto sees = [&](V from, V to) {
        return !(planner.free_distance({from, goal.elevation}, to, radius) < magnitude(to - from));
    };
    if (sees(goal.point, slot)) return false;
    const V way = slot - goal.point;
    const bool is_free = planner.margin({slot, goal.elevation}, radius).has_value();
    const auto passes = [&](T radii) {
        const V aside = perpendicular(unit(way)) * (radius * radii);
        return sees(goal.point, goal.point + aside) && sees(goal.point + aside, slot + aside) &&
               (!is_free || sees(slot + aside, slot));
    };
    // A slot that lies in an obstacle can be passed on both sides only if that is small.
    return !any_of(std::array{T(4), T(8)}, [&](T radii) {
        return is_free ? passes(radii) || passes(-radii) : passes(radii) && passes(-radii);
    });
}

// Where a point ends that heads for another and slides along the walls.
template <Vector V>
V slid_toward(const Planner<V>& planner, const Place<V>& from, V to) {
    if constexpr (Vector2<V>) {
        mesh::Spot spot = planner.world->spot_at(from);
        return planner.world->walk(spot, to, planner.walker()).point;
    } else {
        const auto hit = cast(planner.solids(), Sweep<V>{from.point, to});
        return hit ? to + hit->normal * detail::dot(hit->point - to, hit->normal) : to;
    }
}

// Of `anchor`, only the facing and `up` count.
template <Vector V>
Fit<V> fit_between_walls(const Planner<V>& planner, const Place<V>& goal, Vehicle<V> anchor,
                         std::span<const V> offsets, Scalar<V> radius) {
    constexpr int most_shifts = 6;  // one for a wall, two for a corner, and some for curves
    if (planner.is_blank()) return {goal.point};
    V shift(0);
    for (int round = 0;
         round < most_shifts && planner.is_clear(goal, {goal.point + shift, goal.elevation}, radius / 2);
         ++round) {
        V worst(0);
        anchor.position = goal.point + shift;
        for (const V offset : offsets) {
            const V slot = offset_point(anchor, offset);
            if (!is_walled_off(planner, goal, slot, radius)) continue;
            // A point that slides toward the slot ends on the wall, right before it.
            const V beyond = slot + unit(slot - goal.point) * radius;
            const V back = slid_toward(planner, goal, beyond) - beyond;
            const V pull = back != V(0) ? back + unit(back) * radius : unit(goal.point - slot) * radius;
            if (squared(pull) > squared(worst)) worst = pull;
        }
        if (worst == V(0)) return {goal.point, shift};
        shift += worst;
    }
    return {goal.point, V(0), true};
}

}  // namespace steer::detail::inline STEER_ISA
