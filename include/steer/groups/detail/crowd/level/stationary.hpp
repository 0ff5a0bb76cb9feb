#pragma once

// The agents that will not make way, as a set of obstacles for routes. One that can never be pushed joins it
// as soon as it rests. Any other joins once it has held somebody up; see orders/obstruction.hpp.

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <steer/groups/detail/crowd/agents.hpp>
#include <steer/groups/detail/crowd/solver/solver_agent.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

// It is far quicker to cut into a mesh than a circle.
template <Vector2 V>
Polygon<V> octagon_around(const Vehicle<V>& body) {
    constexpr auto half_side = Scalar<V>(0.41421356237);  // the tangent of 22.5 degrees
    Polygon<V> octagon;
    for (V outward(body.radius, 0); octagon.points.size() < 8; outward = perpendicular(outward)) {
        for (const auto side : {-half_side, half_side})
            octagon.points.push_back(body.position + outward + perpendicular(outward) * side);
    }
    return octagon;
}

template <Vector V>
Shape<V> stationary_shape(const CrowdAgent<V>& agent) {
    if constexpr (Vector2<V>) {
        if (!has_rig(agent)) return octagon_around(agent.vehicle);
    }
    return shape_of(agent);
}

// Whether such a shape is that of a rig.
template <Vector V>
bool is_of_rig(const Shape<V>& shape) {
    if constexpr (Vector2<V>) return !std::holds_alternative<Polygon<V>>(shape);
    return false;
}

// How far a round body has yet to go, if a rig is parked on its goal or too near to that.
template <Vector V>
Scalar<V> gap_to_rig(const Vehicle<V>& body, const Shape<V>& rig, V goal) {
    const auto room = nearest(rig, goal).distance;
    if (room >= body.radius) return unlimited<Scalar<V>>;
    const auto distance = room < 0 ? nearest(rig, body.position).distance
                                   : magnitude(goal - body.position) + room - body.radius / 4;
    return greater(distance - body.radius * (1 + Scalar<V>(tuning::arrival_tolerance)), 0);
}

// Whom a resting agent makes way for.
struct Manners {
    std::uint32_t layers = 0;
    std::uint32_t mask = 0;  // 0 for one who makes way for nobody
    std::int16_t priority = 0;
    bool is_wedged = false;  // it would make way if it could, so one who has no other way keeps trying
    bool drives = false;     // other rigs find their way past it by themselves, or have it make way

    bool operator==(const Manners&) const = default;

    [[nodiscard]] bool stop(const Manners& other) const {
        return (other.mask & layers) != 0 && ((mask & other.layers) == 0 || priority > other.priority);
    }
};

template <Vector V>
Manners manners_of(const CrowdAgent<V>& agent) {
    return {agent.layers, agent.mask, agent.priority};
}

// Bodies with the same manners share an obstacle layer. So agents who are stopped by the same bodies have the
// same mask, and share a view of the mesh.
template <Vector V>
struct Stationary {
    static constexpr std::size_t most_layers = 32;

    Obstacles<V> bodies{};
    std::vector<Manners> layers{};
    std::uint32_t used_layers = 0;

    // The layers that stop an agent.
    [[nodiscard]] std::uint32_t mask_for(const CrowdAgent<V>& agent, bool heeds_wedged = true) const {
        std::uint32_t mask = 0;
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            if (layers[layer].stop(manners_of(agent)) && (heeds_wedged || !layers[layer].is_wedged) &&
                !(layers[layer].drives && has_rig(agent)))
                mask |= 1U << layer;
        }
        return mask;
    }

    // Has an agent's planner heed those who stop it.
    void show_to(const CrowdAgent<V>& agent, const PathState<V>& path, Planner<V>& planner) const {
        const std::uint32_t mask = mask_for(agent, path.detours_left > 0);
        if ((mask & used_layers) == 0 || path.is_stationary ||
            path.is_on_final_approach(agent.vehicle.position))
            return;
        planner.stationary = &bodies;
        planner.stationary_mask = mask;
    }

    // Whether any body but one would keep an agent off a place.
    [[nodiscard]] bool is_taken(const Place<V>& place, const CrowdAgent<V>& agent,
                                ObstacleHandle except) const {
        const std::uint32_t mask = mask_for(agent, false) & used_layers;
        if (mask == 0) return false;
        bool touches = false;
        bodies.for_each_near(
            place.point, agent.vehicle.radius, [&](const Shape<V>& octagon, ObstacleHandle body) {
                touches = touches || (body != except && is_in_way(body, mask, place.elevation) &&
                                      nearest(octagon, place.point).distance < agent.vehicle.radius);
            });
        return touches;
    }

    [[nodiscard]] STEER_RARE GoalOccupant<Scalar<V>> occupant_of(const Place<V>& goal,
                                                                 const CrowdAgent<V>& agent) const {
        using T = Scalar<V>;
        const Vehicle<V>& vehicle = agent.vehicle;
        const std::uint32_t mask = mask_for(agent);
        T gap = unlimited<T>;
        T to_round = unlimited<T>;
        bodies.for_each_near(goal.point, vehicle.radius, [&](const Shape<V>& octagon, ObstacleHandle body) {
            if (is_of_rig<V>(octagon)) {
                if (is_in_way(body, mask, agent.elevation))
                    gap = lesser(gap, gap_to_rig(vehicle, octagon, goal.point));
                return;
            }
            const Box<V> box = bounds(octagon);
            const T radius = (box.max.x - box.min.x) / 2;
            if (is_in_way(body, mask, agent.elevation) && radius > T(tuning::larger) * vehicle.radius &&
                magnitude(goal.point - center(box)) < radius)
                to_round = greater(magnitude(vehicle.position - center(box)) - radius -
                                       vehicle.radius * (1 + T(tuning::arrival_tolerance)),
                                   0);
        });
        if (!is_finite(gap)) return {to_round};

        // More rigs may be parked around that one, and the last stretch of a route does not go around them.
        bodies.for_each_near(
            vehicle.position, 2 * vehicle.radius, [&](const Shape<V>& shape, ObstacleHandle body) {
                const Hit<V> hit = nearest(shape, vehicle.position);
                if (is_of_rig<V>(shape) && is_in_way(body, mask, agent.elevation) &&
                    detail::dot(hit.normal, unit(vehicle.position - goal.point)) > T(0.5))
                    gap = lesser(
                        gap, greater(hit.distance - vehicle.radius * (1 + T(tuning::arrival_tolerance)), 0));
            });
        return {lesser(gap, to_round), true};
    }

    // Adds an agent's body or takes it out, as is due. Returns whether that may be due in a later step.
    bool update(Agents<V>& agents, std::size_t i, Scalar<V> dt) {
        const CrowdAgent<V>& agent = agents.bodies[i];
        const Order<V>& order = agents.orders[i];
        const bool is_fixed = order.is_holding || !steers(agent) || agents.is_rig(i);
        if (is_fixed) agents.standings.resize(agents.size());
        if (agents.standings.empty()) return false;

        Standing<V>& standing = agents.standings[i];
        const bool is_stubborn = (standing.outranks || standing.wedged_for > 0) && agents.is_idle(i);
        const bool has_moved =
            standing.body && magnitude(agent.vehicle.position - standing.position) > agent.vehicle.radius / 8;
        if (has_moved || agent.layers == 0 || !(order.is_stationary || is_stubborn)) {
            remove(standing);
        } else {
            const bool is_wedged =
                order.is_stationary ? agents.is_rig(i) && !agents.drives[i].is_parked() : !standing.outranks;
            show(agent, standing,
                 order.is_stationary || is_wedged ? Manners{.layers = agent.layers,
                                                            .is_wedged = is_wedged,
                                                            .drives = drives(agent) && !order.is_holding}
                                                  : manners_of(agent));
            standing.wedged_for = greater(standing.wedged_for - dt, 0);
        }
        return is_fixed || standing.body;
    }

    void remove(Standing<V>& standing) {
        if (standing.body) bodies.remove(standing.body);
        standing = {};
    }

    [[nodiscard]] bool finish_loading() const { return layers.size() <= most_layers; }

private:
    [[nodiscard]] bool is_in_way(ObstacleHandle body, std::uint32_t mask, Scalar<V> elevation) const {
        const std::size_t index = *bodies.index_of(body);
        const auto [low, high] = bodies.elevations(index);
        return (bodies.layers(index) & mask) != 0 && low <= elevation && elevation <= high;
    }

    void show(const CrowdAgent<V>& agent, Standing<V>& standing, const Manners& manners) {
        const std::uint32_t layer = 1U << layer_for(manners);
        used_layers |= layer;
        const auto index = bodies.index_of(standing.body);
        if (index && bodies.layers(*index) == layer) return;
        bodies.remove(standing.body);
        standing.body = bodies.add(stationary_shape(agent));
        standing.position = agent.vehicle.position;
        bodies.set_layers(standing.body, layer);
        bodies.set_elevations(standing.body,
                              {agent.elevation - agent.height / 2, agent.elevation + agent.height / 2});
    }

    // Once all layers are taken, the last serves for the rest, and stops whomever any of those would.
    std::size_t layer_for(const Manners& manners) {
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            if (layers[layer] == manners) return layer;
        }
        if (layers.size() < most_layers) layers.push_back(manners);
        Manners& last = layers.back();
        last = {last.layers | manners.layers, last.mask & manners.mask,
                greater(last.priority, manners.priority), last.is_wedged && manners.is_wedged,
                last.drives && manners.drives};
        return layers.size() - 1;
    }
};

}  // namespace steer::detail::inline STEER_ISA
