#pragma once

// A point, an agent or an obstacle to get within range of, and what it means to be in range.

#include <cmath>
#include <variant>

#include <steer/agent/motion.hpp>
#include <steer/groups/detail/crowd/level/line_of_sight.hpp>
#include <steer/groups/detail/crowd/orders/order.hpp>
#include <steer/groups/detail/crowd/solver/state.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
using Subject = std::variant<Place<V>, AgentHandle, ObstacleHandle>;

// An agent's part in a horde; see routes/hordes.hpp.
template <Vector V>
struct Chase {
    std::uint32_t horde = mesh::none;
    mesh::Id face = mesh::none;  // where it last looked from
    Scalar<V> look_after = 0;    // the time until it looks again
    Scalar<V> alone_for = 0;     // the time for which it takes a route of its own
    V heading{0};                // or zero to go straight for the quarry
    Scalar<V> detour = 0;        // by which its way is longer than the straight line
    Sphere<V> free{V(0), 0};     // that its center can move in without meeting a wall, at that look
    std::uint64_t ground = 0;    // the fingerprint of the level then
    std::int8_t side = 0;        // on which it passes its next corner
    std::uint8_t failures = 0;   // of its looks, in a row
    bool is_led = false;         // by the horde, so that its destination only shows its way
    bool is_lost = false;        // whether the last has found no way
    bool is_cut_off = false;     // and there is none
};

template <Vector V>
struct Target {
    using T = Scalar<V>;

    Subject<V> subject{};
    T range = 0;
    bool needs_sight = true;

    // If no route leads to the side of an obstacle that faces the agent, it tries two for each axis. Then it
    // makes for the center, so that its route ends as near as the level allows, whatever opens later.
    std::uint8_t sides_tried = 0;
    static constexpr std::uint8_t all_sides = 2 * dimensions<V> + 1;

    std::uint8_t sight_losses = 0;  // while it stood in range
    bool has_left_range = false;    // and is still out of it
    bool stands_off = false;        // whether its goal is at the edge of the range, and not beside the target

    // These are as of this step.
    bool is_moving = false;
    V center{0};     // the destination around which its attackers settle
    Place<V> aim{};  // what the agent must see
    T excess = 0;    // how much nearer the agent means to get
    Chase<V> chase{};

    // It is so far within the range that all who arrive are in range.
    [[nodiscard]] T wanted_gap(T radius) const {
        const T tolerance = radius * T(tuning::arrival_tolerance);
        return greater(range - tolerance - (has_left_range ? same_point(radius) : 0), tolerance / 4);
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
template <Vector V>
struct Sighting {
    V center;
    Place<V> aim;
    V contact;     // where the agent would touch it
    V outward{0};  // the unit direction away from it there, or zero for a point
    Scalar<V> gap = 0;
    Scalar<V> size = 0;  // no part of it is farther from the center
};

template <Vector V>
Sighting<V> sighting_of(const Place<V>& place, V from) {
    return {place.point, place, place.point, V(0), magnitude(place.point - from)};
}

template <Vector V>
Sighting<V> sighting_of(const Shape<V>& shape, Scalar<V> elevation, V from, Scalar<V> radius) {
    const Hit<V> hit = nearest(shape, from);
    const Box<V> box = std::holds_alternative<Plane<V>>(shape) ? Box<V>{hit.point, hit.point} : bounds(shape);
    return {center(box), {hit.point, elevation}, hit.point + hit.normal * radius,
            hit.normal,  hit.distance - radius,  magnitude(box.max - box.min) / 2};
}

// The time in which a vehicle would cover its way to a stop, if it kept a speed.
template <Vector V>
Scalar<V> lead_time(const Vehicle<V>& vehicle, Scalar<V> speed) {
    return planned_braking(vehicle) > 0
               ? vehicle.response_time + flip_time(vehicle) + speed / (2 * planned_braking(vehicle))
               : 0;
}

// The range that would just do for an agent at a place, given the gap as seen from above. None does if the
// agent needs a clear line and has none.
template <Vector V, GroundOf<V> Level>
Scalar<V> range_needed(const Level& ground, const Place<V>& from, Scalar<V> height, const Place<V>& aim,
                       Scalar<V> gap, bool needs_sight) {
    const Line line = line_between(ground, from, aim, height);
    if (needs_sight && !line.is_clear) return unlimited<Scalar<V>>;
    return line.is_on_one_floor ? gap : magnitude(Flat<V>(greater(gap, 0), aim.elevation - from.elevation));
}

// An agent cannot be sure to get nearer than a sixth of its radius, so a shorter range counts as that much.
// One that has left the range must come a little way back in, or jostling would give one cue after another.
template <Vector V, GroundOf<V> Level>
bool is_in_range(const Level& ground, const CrowdAgent<V>& agent, const Place<V>& from,
                 const Sighting<V>& seen, const Target<V>& target) {
    const auto range = greater(target.range, agent.vehicle.radius / 6) -
                       (target.has_left_range ? same_point(agent.vehicle.radius) : 0);
    return seen.gap <= range &&
           range_needed(ground, from, agent.height, seen.aim, seen.gap, target.needs_sight) <= range;
}

}  // namespace steer::detail::inline STEER_ISA
