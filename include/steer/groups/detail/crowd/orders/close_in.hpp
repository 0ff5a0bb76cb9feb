#pragma once

// Chooses the goal of an agent that closes in on a target.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

#include <steer/groups/detail/crowd/level/crowd_level.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
bool exists(const Subject<V>& subject, const Agents<V>& agents, const Obstacles<V>& obstacles) {
    if (const auto* agent = std::get_if<AgentHandle>(&subject))
        return agents.handles.index_of(*agent).has_value();
    const auto* obstacle = std::get_if<ObstacleHandle>(&subject);
    return !obstacle || obstacles.index_of(*obstacle);
}

// How an agent would see a subject that exists, from a point. With `leads`, one who moves is seen a little
// ahead of where it is. Otherwise a chaser would brake, and stay out of range.
template <Vector V>
Sighting<V> look_at(const Subject<V>& subject, const Agents<V>& agents, const CrowdLevel<V>& level,
                    const CrowdAgent<V>& agent, V from, bool leads) {
    if (const auto* place = std::get_if<Place<V>>(&subject)) return sighting_of(*place, from);
    if (const auto* handle = std::get_if<AgentHandle>(&subject)) {
        const CrowdAgent<V>& other = agents.bodies[*agents.handles.index_of(*handle)];
        const Vehicle<V>& body = other.vehicle;
        const auto lead = leads ? lead_time(agent.vehicle, magnitude(body.velocity)) : 0;
        CrowdAgent<V> led = other;
        led.vehicle.position += body.velocity * lead;
        Sighting<V> seen = sighting_of<V>(shape_of(led), other.elevation, from, outer_radius(agent));
        seen.aim = place_of(other);
        return seen;
    }
    const std::size_t index = *level.obstacles.index_of(*std::get_if<ObstacleHandle>(&subject));
    Sighting<V> seen =
        sighting_of<V>(level.obstacles.shapes()[index], agent.elevation, from, outer_radius(agent));
    if constexpr (Vector2<V>)
        seen.aim.elevation = floor_within(level.world, seen.aim, level.obstacles.elevations(index));
    return seen;
}

// One agent and its target, for the length of a step.
template <Vector V>
struct Attack {
    using T = Scalar<V>;

    const Agents<V>& agents;
    std::size_t index;
    const CrowdLevel<V>& level;
    const Target<V>& target;
    const CrowdAgent<V>& agent = agents.bodies[index];
    const Order<V>& order = agents.orders[index];
    decltype(level.ground_for(0)) ground = level.ground_for(agent.obstacle_mask);
    Sighting<V> seen = look_from(agent.vehicle.position);

    [[nodiscard]] Sighting<V> look_from(V point) const {
        return look_at(target.subject, agents, level, agent, point, true);
    }

    [[nodiscard]] T range_needed_at(const Place<V>& place, const Sighting<V>& view) const {
        return range_needed(ground, place, agent.height, view.aim, view.gap, target.needs_sight);
    }

    // Whether the line to the target is clear with some room on both sides.
    [[nodiscard]] bool has_wide_view() const {
        const V side =
            perpendicular(unit(seen.aim.point - agent.vehicle.position)) * (agent.vehicle.radius / 4);
        return all_of(std::array{side, -side}, [&](V shift) {
            return line_between(ground, {agent.vehicle.position + shift, agent.elevation},
                                {seen.aim.point + shift, seen.aim.elevation}, agent.height)
                .is_clear;
        });
    }

    [[nodiscard]] Place<V> beside(const Sighting<V>& view) const {
        return {view.contact + view.outward * target.gap_at_goal(agent.vehicle.radius), view.aim.elevation};
    }

    // Whether anyone but the target stands on a place, and will not make way.
    [[nodiscard]] bool is_taken(const Place<V>& place) const {
        if (agents.standings.empty()) return false;
        const auto* other = std::get_if<AgentHandle>(&target.subject);
        return level.views.stationary.is_taken(
            place, agent, other ? agents.standings[*agents.handles.index_of(*other)].body : ObstacleHandle{});
    }

    // Call it for an agent with a route. It may graze walls a little.
    [[nodiscard]] bool can_walk_straight_to(const Place<V>& place) const {
        const Planner<V> planner = level.planner_for(agent, agents.paths[index]);
        return planner.margin(place, agent.vehicle.radius) &&
               planner.is_clear(place_of(agent), place, agent.vehicle.radius * T(0.95));
    }

    // Whether the agent fits beside the target on one side, and has it in sight from there.
    [[nodiscard]] bool will_do(const Sighting<V>& view) const {
        const Place<V> place = beside(view);
        return !is_taken(place) && level.walls_for(agent).margin(place, agent.vehicle.radius) &&
               line_between(ground, place, view.aim, agent.height).is_clear;
    }

    // One that drives must keep its braking distance behind a target that flees, so it draws alongside.
    [[nodiscard]] std::optional<Place<V>> place_abreast() const requires Vector2<V> {
        const auto* handle = std::get_if<AgentHandle>(&target.subject);
        if (!handle || !agents.is_rig(index)) return std::nullopt;
        const Vehicle<V>& body = agents.bodies[*agents.handles.index_of(*handle)].vehicle;
        const V offset = agent.vehicle.position - body.position;
        if (!(detail::dot(body.velocity, unit(offset)) < -agent.vehicle.max_speed / 8)) return std::nullopt;
        const V side = perpendicular(unit(body.velocity)) * T(wedge(body.velocity, offset) < 0 ? -1 : 1);
        Place<V> place = beside(look_from(seen.center + side * (seen.size + 2 * agent.vehicle.radius)));
        place.point += body.velocity * (start_time(rig_of(agent)) / 2);
        return level.walls_for(agent).is_clear(place_of(agent), place, agent.vehicle.radius)
                   ? std::optional(place)
                   : std::nullopt;
    }

    // If the first side will not do, the agent keeps to its present goal while that will do, or it would go
    // to and fro.
    [[nodiscard]] Place<V> place_beside() const {
        if (level.is_empty() || seen.outward == V(0)) return beside(seen);
        if (target.sides_tried >= target.all_sides) return {seen.center, seen.aim.elevation};
        V side = unit(agent.vehicle.position - seen.center, seen.outward);
        if (target.sides_tried > 0) {
            side =
                axis<V>(target.sides_tried % dimensions<V>) * T(target.sides_tried > dimensions<V> ? -1 : 1);
        } else if (will_do(seen)) {
            return beside(seen);
        } else if (order.has_goal) {
            if (const Sighting<V> view = look_from(order.destination->point); will_do(view))
                return beside(view);
        }
        for (const V direction : fan_around(side)) {
            const Sighting<V> view =
                look_from(seen.center + direction * (seen.size + 2 * agent.vehicle.radius));
            if (will_do(view)) return beside(view);
        }
        return beside(seen);
    }

    // The edge of the range, if the agent can walk straight there and its route is longer. So it shoots over
    // a wall or a river, and does not go around.
    [[nodiscard]] std::optional<Place<V>> place_to_stand_off() const {
        const Vehicle<V>& vehicle = agent.vehicle;
        const T way = seen.gap - target.wanted_gap(vehicle.radius);
        if (target.range < 2 * vehicle.radius || !(way > 0) || !agents.has_route(index)) return std::nullopt;
        const PathState<V>& path = agents.paths[index];
        if (path.is_at_link() || !(target.stands_off || distance_left(path.route, vehicle.position) >
                                                            seen.gap + 2 * vehicle.radius))
            return std::nullopt;
        const V point = vehicle.position + unit(seen.contact - vehicle.position) * way;
        Place<V> place(point);
        if constexpr (Vector2<V>)
            place.elevation = walk_through(ground, place_of(agent), point).end_elevation;
        const bool is_good =
            can_walk_straight_to(place) && range_needed_at(place, look_from(point)) <= target.range;
        return is_good ? std::optional(place) : std::nullopt;
    }
};

// Sets the order's goal. That is usually right beside the target, so that a wall at the edge of the range
// does not matter. Once in range, it is where the agent stands.
template <Vector V>
void close_in(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, Target<V>& target) {
    using T = Scalar<V>;
    // From afar, a goal that is out of date by this share of the way does as well, and spares repairs to the
    // route.
    constexpr T slack_share = T(1) / 8;
    constexpr std::uint8_t most_sight_losses = 4;
    const Attack<V> attack{agents, i, level, target};
    const Sighting<V>& seen = attack.seen;
    const Vehicle<V>& vehicle = attack.agent.vehicle;
    Order<V>& order = agents.orders[i];
    const T wanted_gap = target.wanted_gap(vehicle.radius);
    // Until it may have to brake, it need not know what is between them.
    const bool is_near = seen.gap - wanted_gap <
                         2 * vehicle.radius + vehicle.max_speed * lead_time(vehicle, vehicle.max_speed);
    T needed = is_near ? attack.range_needed_at(place_of(attack.agent), seen) : seen.gap;
    // One that keeps losing sight sees only just past a corner, and goes on until its view is wider.
    if (target.sight_losses < most_sight_losses) {
        if (!is_finite(needed) && target.excess == 0) ++target.sight_losses;
    } else if (target.excess > 0 && needed <= wanted_gap && seen.gap > vehicle.radius &&
               !attack.has_wide_view()) {
        needed = unlimited<T>;
    }
    target.is_moving = std::exchange(target.center, seen.center) != seen.center;
    target.aim = seen.aim;
    target.excess = greater(needed - wanted_gap, 0);
    if (target.excess == 0) return order.move_goal(place_of(attack.agent), vehicle.radius);

    if (target.sides_tried > 0 && is_near && agents.has_route(i) &&
        attack.can_walk_straight_to(attack.beside(seen)) && attack.will_do(seen))
        target.sides_tried = 0;
    const bool is_cut_off = order.outcome.delay == Delay::unreachable || target.sides_tried > 0 ||
                            (order.has_goal && attack.is_taken(*order.destination));
    const T slack = (is_cut_off ? vehicle.radius : lesser(target.excess, seen.gap)) * slack_share;
    const auto is_stale = [&](const Place<V>& goal) {
        return !order.has_goal || separation_of(goal, *order.destination) >= slack;
    };
    std::optional<Place<V>> stand;
    if constexpr (Vector2<V>) stand = attack.place_abreast();
    const bool is_abreast = stand.has_value();
    if (!is_abreast) stand = attack.place_to_stand_off();
    target.stands_off = stand && !is_abreast;
    if (!stand && !is_cut_off && needed == seen.gap && !is_stale(attack.beside(seen))) return;
    const Place<V> goal = stand ? *stand : attack.place_beside();
    if (!is_stale(goal)) return;
    // The wait is for the target, and not for one place beside it.
    const T queued_for = order.outcome.queued_for;
    order.move_goal(goal, vehicle.radius);
    order.outcome.queued_for = queued_for;
}

}  // namespace steer::detail::inline STEER_ISA
