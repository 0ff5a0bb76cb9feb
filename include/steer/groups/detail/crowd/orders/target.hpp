#pragma once

// Getting within range of a point, an agent or an obstacle.

#include <cmath>
#include <variant>

#include <steer/agent/motion.hpp>
#include <steer/groups/detail/crowd/level/line_of_sight.hpp>
#include <steer/groups/detail/crowd/orders/order.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
using Subject = std::variant<Place<V>, AgentHandle, ObstacleHandle>;

template <Vector2 V>
struct Target {
    using T = Scalar<V>;

    Subject<V> subject{};
    T range = 0;
    bool needs_sight = true;

    // If no route leads to the side of an obstacle that faces the agent, it tries four others. Then it makes
    // for the center, so that its route ends as near as the level allows, whatever opens later.
    std::uint8_t sides_tried = 0;
    static constexpr std::uint8_t all_sides = 5;

    // These are as of this step.
    V center{0};     // the destination around which its attackers settle
    Place<V> aim{};  // what the agent must see
    T excess = 0;    // how much nearer the agent means to get

    // It is so far within the range that all who arrive are in range.
    [[nodiscard]] T wanted_gap(T radius) const {
        const T tolerance = radius * T(tuning::arrival_tolerance);
        return greater(range - tolerance, tolerance / 4);
    }

    [[nodiscard]] T gap_at_goal(T radius) const { return lesser(wanted_gap(radius), radius / 2); }

    [[nodiscard]] bool has_side_to_try() const {
        return sides_tried < all_sides && std::holds_alternative<ObstacleHandle>(subject);
    }

    [[nodiscard]] bool is_same_order(const Target& other) const {
        return subject == other.subject && range == other.range && needs_sight == other.needs_sight;
    }
};

// A target as it is seen from one point.
template <Vector2 V>
struct Sighting {
    V center;
    Place<V> aim;
    V contact;     // where the agent would touch it
    V outward{0};  // the unit direction away from it there, or zero for a point
    Scalar<V> gap = 0;
    Scalar<V> size = 0;  // no part of it is farther from the center
};

template <Vector2 V>
Sighting<V> sighting_of(const Place<V>& place, V from) {
    return {place.point, place, place.point, V(0), magnitude(place.point - from)};
}

template <Vector2 V>
Sighting<V> sighting_of(const Shape<V>& shape, Scalar<V> elevation, V from, Scalar<V> radius) {
    const Hit<V> hit = nearest(shape, from);
    const Box<V> box = std::holds_alternative<Plane<V>>(shape) ? Box<V>{hit.point, hit.point} : bounds(shape);
    return {center(box), {hit.point, elevation}, hit.point + hit.normal * radius,
            hit.normal,  hit.distance - radius,  magnitude(box.max - box.min) / 2};
}

// The time in which a vehicle would cover its way to a stop, if it kept a speed.
template <Vector2 V>
Scalar<V> lead_time(const Vehicle<V>& vehicle, Scalar<V> speed) {
    return planned_braking(vehicle) > 0 ? vehicle.response_time + speed / (2 * planned_braking(vehicle)) : 0;
}

// The range that would just do for an agent at a place, given the gap as seen from above. None does if the
// agent needs a clear line and has none.
template <Vector2 V>
Scalar<V> range_needed(const mesh::World<V>& ground, const Place<V>& from, Scalar<V> height,
                       const Place<V>& aim, Scalar<V> gap, bool needs_sight) {
    const Line line = line_between(ground, from, aim, height);
    if (needs_sight && !line.is_clear) return unlimited<Scalar<V>>;
    return line.is_on_one_floor ? gap : magnitude(V(greater(gap, 0), aim.elevation - from.elevation));
}

// An agent cannot be sure to get nearer than a sixth of its radius, so a shorter range counts as that much.
template <Vector2 V>
bool is_in_range(const mesh::World<V>& ground, const CrowdAgent<V>& agent, const Place<V>& from,
                 const Sighting<V>& seen, const Target<V>& target) {
    const auto range = greater(target.range, agent.vehicle.radius / 6);
    return seen.gap <= range &&
           range_needed(ground, from, agent.height, seen.aim, seen.gap, target.needs_sight) <= range;
}

// A place beside the target where the agent fits and has the target in sight. If the first side has none, it
// keeps to its present goal while that will do, or it would go to and fro. `look_from` gives the target as it
// is seen from any point.
template <Vector2 V, std::invocable<V> LookFrom>
Place<V> place_beside(const mesh::World<V>& ground, const CrowdAgent<V>& agent, const Target<V>& target,
                      const Order<V>& order, Scalar<V> gap, const LookFrom& look_from) {
    const V position = agent.vehicle.position;
    const Sighting<V> seen = look_from(position);
    const auto beside = [&](const Sighting<V>& view) {
        return Place<V>(view.contact + view.outward * gap, view.aim.elevation);
    };
    if (ground.is_blank() || seen.outward == V(0)) return beside(seen);
    if (target.sides_tried >= target.all_sides) return {seen.center, seen.aim.elevation};
    const Planner<V> planner = Planner<V>::on(ground);
    const auto will_do = [&](const Sighting<V>& view) {
        return planner.margin(beside(view), agent.vehicle.radius) &&
               line_between(ground, beside(view), view.aim, agent.height).is_clear;
    };
    const bool tries_another_side = target.sides_tried > 0;
    const V side = tries_another_side
                       ? axis<V>(target.sides_tried % 2) * Scalar<V>(target.sides_tried > 2 ? -1 : 1)
                       : unit(position - seen.center, seen.outward);
    if (!tries_another_side && will_do(seen)) return beside(seen);
    if (!tries_another_side && order.has_goal) {
        if (const Sighting<V> view = look_from(order.destination->point); will_do(view)) return beside(view);
    }
    for (const V direction : fan_around(side)) {
        const Sighting<V> view = look_from(seen.center + direction * (seen.size + 2 * agent.vehicle.radius));
        if (will_do(view)) return beside(view);
    }
    return beside(seen);
}

// Sets the order's goal for an agent that closes in on a target. The goal is right beside the target, so that
// a wall at the edge of the range does not matter. Once in range, the goal is where the agent stands.
template <Vector2 V, std::invocable<V> LookFrom>
void close_in(const mesh::World<V>& ground, const CrowdAgent<V>& agent, const Sighting<V>& seen,
              const LookFrom& look_from, Target<V>& target, Order<V>& order) {
    using T = Scalar<V>;
    // From afar, a goal that is out of date by this share of the way does as well, and spares repairs to the
    // route.
    constexpr T slack_share = T(1) / 8;
    const Vehicle<V>& vehicle = agent.vehicle;
    const T wanted_gap = target.wanted_gap(vehicle.radius);
    // Until it may have to brake, it need not know what is between them.
    const bool is_near = seen.gap - wanted_gap <
                         2 * vehicle.radius + vehicle.max_speed * lead_time(vehicle, vehicle.max_speed);
    const T needed =
        is_near ? range_needed(ground, place_of(agent), agent.height, seen.aim, seen.gap, target.needs_sight)
                : seen.gap;
    target.center = seen.center;
    target.aim = seen.aim;
    target.excess = greater(needed - wanted_gap, 0);
    if (target.excess == 0) return order.move_goal(place_of(agent), vehicle.radius);

    const T gap = target.gap_at_goal(vehicle.radius);
    const bool is_cut_off = order.outcome.delay == Delay::unreachable || target.sides_tried > 0;
    const T slack = (is_cut_off ? vehicle.radius : lesser(target.excess, seen.gap)) * slack_share;
    const auto is_stale = [&](const Place<V>& goal) {
        return !order.has_goal || separation_of(goal, *order.destination) >= slack;
    };
    if (!is_cut_off && needed == seen.gap &&
        !is_stale({seen.contact + seen.outward * gap, seen.aim.elevation}))
        return;
    const Place<V> goal = place_beside(ground, agent, target, order, gap, look_from);
    if (!is_stale(goal)) return;
    // The wait is for the target, and not for one place beside it.
    const T queued_for = order.outcome.queued_for;
    order.move_goal(goal, vehicle.radius);
    order.outcome.queued_for = queued_for;
}

}  // namespace steer::detail::inline STEER_ISA
