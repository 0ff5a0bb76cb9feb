#pragma once

// The longer members of `Crowd` that a game calls between steps.

#include <cmath>
#include <cstdint>
#include <variant>
#include <vector>

#include <steer/groups/crowd.hpp>

namespace steer {
inline namespace STEER_ISA {

// clang-format off
template <Vector V> Crowd<V>::Crowd() = default;
template <Vector V> Crowd<V>::Crowd(const Crowd& other) = default;
template <Vector V> Crowd<V>::Crowd(Crowd&& other) noexcept = default;
template <Vector V> Crowd<V>& Crowd<V>::operator=(const Crowd& other) = default;
template <Vector V> Crowd<V>& Crowd<V>::operator=(Crowd&& other) noexcept = default;
template <Vector V> Crowd<V>::~Crowd() = default;
// clang-format on

template <Vector V>
AgentHandle Crowd<V>::add(const CrowdAgent<V>& agent) {
    if (!detail::is_valid(agent)) return {};
    views_.is_needed = true;
    if (!snapshot_.places.empty()) snapshot_.places.push_back(~std::uint32_t{0});
    const AgentHandle handle = agents_.add(agent, !level().is_blank());
    note_position(size() - 1);
    return handle;
}

template <Vector V>
bool Crowd<V>::set(AgentHandle agent, const CrowdAgent<V>& changed) {
    constexpr T jitter = T(1) / 256;  // radii by which a physics engine may shift a body at rest
    const auto index = stir(agent);
    if (!index || !detail::is_valid(changed)) return false;
    const CrowdAgent<V>& before = agents_.bodies[*index];
    const T radius = before.vehicle.radius;
    const T height = detail::height_of(changed);
    const T jump = detail::separation_of(detail::place_of(changed), detail::place_of(before));
    detail::Order<V>& order = agents_.orders[*index];
    // One that is only put right while it makes way still returns afterward.
    if (!order.has_goal && jump > (before.vehicle.velocity == V(0) ? 0 : radius)) order.clear_goal();
    if (jump > jitter * radius || detail::steers(changed) != detail::steers(before))
        order.is_stationary = false;
    if (jump > radius) agents_.memories[*index].settling.restart();
    const bool is_reshaped = changed.box != before.box || changed.turn_radius != before.turn_radius;
    check_way(*index, changed, is_reshaped);
    if (changed.vehicle.radius != radius || height != before.height || is_reshaped)
        views_.hide(agents_, *index);
    if (!agents_.paths.empty()) agents_.paths[*index].note_change(before, changed);
    if (jump > radius && agents_.stage_of(*index) == detail::CrossingStage::carried) {
        agents_.crossings[*index] = {};
        agents_.paths[*index].drop_route();
    }
    const bool is_displaced = jump > 0 || changed.vehicle.radius != radius;
    if (jump > radius || changed.vehicle.radius < radius) note_departure(*index);
    roster_.dormant.is_stale |= !agents_.paces.empty() && agents_.paces[*index].interval != 1;
    if (changed.vehicle.radius != radius || height != before.height) agents_.forget_room(*index);
    agents_.bodies[*index] = changed;
    agents_.fit_out(*index, !is_reshaped && changed.vehicle.radius == radius);
    if (is_displaced) note_position(*index);
    views_.is_needed = true;
    return true;
}

template <Vector V>
bool Crowd<V>::approach(AgentHandle agent, detail::Target<V> target, bool is_queued) {
    const auto index = stir(agent);
    auto* place = std::get_if<Place<V>>(&target.subject);
    if (!index || !is_finite(target.range) || target.range < 0 || (place && !is_finite(*place)) ||
        !detail::exists(target.subject, agents_, obstacles))
        return false;
    if constexpr (Vector2<V>) {
        if (place && level().has_floors())
            place->elevation = mesh.elevation(*place).value_or(place->elevation);
    }
    if (is_queued) {
        const CrowdAgent<V>& body = agents_.bodies[*index];
        const auto seen =
            detail::look_at(target.subject, agents_, level(), body, body.vehicle.position, false);
        detail::queue_goal<V>(agents_, *index, {seen.aim, target});
    } else {
        detail::approach(agents_, *index, level(), target);
    }
    detail::rearm_events(agents_, *index);
    return true;
}

template <Vector V>
bool Crowd<V>::finish_link(AgentHandle agent) {
    const auto index = stir(agent);
    if (!index || agents_.stage_of(*index) != detail::CrossingStage::at_link) return false;
    if constexpr (Vector2<V>)
        detail::land(agents_, *index,
                     agents_.bodies[*index].scripted
                         ? V(0)
                         : detail::landing_velocity(agents_, *index, level(), indexed(), last_dt_));
    note_position(*index);
    detail::rearm_events(agents_, *index);
    return true;
}

template <Vector V>
bool Crowd<V>::set_step_interval(AgentHandle agent, unsigned steps) {
    const auto index = index_of(agent);
    if (!index || steps > 255) return false;
    if (steps == step_interval(agent)) return true;
    agents_.paces.resize(size());
    agents_.paces[*index].interval = static_cast<std::uint8_t>(steps);
    roster_.dormant.is_stale = true;
    return true;
}

template <Vector V>
bool Crowd<V>::shift_origin(Exactly<V> new_origin) {
    const V origin = new_origin;
    const auto stays_finite = [&](const CrowdAgent<V>& agent) {
        return is_finite(agent.vehicle.position - origin);
    };
    if (!detail::all_of(agents_.bodies, stays_finite) || !obstacles.shift_origin(origin)) return false;
    mesh_or_volume(*this).shift_origin(origin);
    if (graph) graph->shift_origin(origin);
    detail::shift_origin<V>(agents_, origin);
    views_.shift_origin(origin);
    queue_.shift_origin(origin);
    if constexpr (Vector2<V>) ways_.cancel();
    for (Box<V>& box : roster_.vacated) detail::shift_origin<V>(box, origin);
    roster_.dormant.is_stale = true;
    snapshot_.places.clear();
    for (std::size_t i = 0; i < size(); ++i) note_position(i);
    return true;
}

template <Vector V>
bool Crowd<V>::has_room(const Place<V>& place, T radius) const {
    bool is_taken = false;
    if (!is_finite(place.point) || !is_finite(radius))
        return size() == 0 || !(radius > 0 && is_finite(place.point));
    indexed().for_each_near(
        place.point, detail::greater(radius, 0) + agents_.widest_rig, [&](std::size_t index) {
            const CrowdAgent<V>& agent = agents_.bodies[index];
            is_taken = is_taken || (std::abs(agent.elevation - place.elevation) <= agent.height &&
                                    detail::separation(detail::outline_of(agent), place.point).gap < radius);
        });
    return !is_taken;
}

template <Vector V>
std::vector<AgentHandle> Crowd<V>::agents_in_circle(Exactly<V> center, T radius,
                                                    ElevationRange<T> elevations) const {
    return detail::AgentQuery<V>{agents_, indexed(), elevations}.in_circle(center, radius);
}

template <Vector V>
std::vector<AgentHandle> Crowd<V>::agents_in_cone(Exactly<V> apex, Exactly<V> direction, T range, T angle,
                                                  ElevationRange<T> elevations) const {
    return detail::AgentQuery<V>{agents_, indexed(), elevations}.in_cone(apex, direction, range, angle);
}

template <Vector V>
std::vector<AgentHandle> Crowd<V>::agents_along(const Sweep<V>& way, ElevationRange<T> elevations) const {
    return detail::AgentQuery<V>{agents_, indexed(), elevations}.along(way.from, way.to, way.radius);
}

template <Vector V>
std::vector<AgentHandle> Crowd<V>::agents_touching(AgentHandle agent) const {
    const auto index = index_of(agent);
    if (!index) return {};
    return detail::AgentQuery<V>{agents_, indexed()}.touching(*index, last_dt_);
}

template <Vector V>
CrowdLimits<V> Crowd<V>::limits(AgentHandle agent) const {
    const auto index = index_of(agent);
    if (!index) return {};
    // The agent's index may have changed since the snapshot.
    const auto walls = [&](std::uint32_t, const auto& solved, T sight, auto& found) {
        detail::find_walls(agents_, *index, level(), {}, solved, sight, snapshot_.dt, found);
    };
    return detail::limits_of<V>(snapshot_, agents_.paths.empty() ? detail::WallSearch<V>() : walls, *index);
}

}  // namespace STEER_ISA
}  // namespace steer
