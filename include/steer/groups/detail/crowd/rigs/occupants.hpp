#pragma once

// The others as a rig's search for a way sees them. Those who stand are solid, and it costs a toll to drive
// against another's way or through a queue.

#include <cstddef>
#include <span>

#include <steer/driving/detail/ways/trip.hpp>
#include <steer/groups/detail/crowd/agents.hpp>

namespace steer::detail::inline STEER_ISA {

// Whether one rig waits for another, itself or by way of a few more.
template <Vector2 V>
bool waits_for(const Agents<V>& agents, std::size_t waiting, std::size_t i) {
    constexpr int most_hops = 16;
    for (int hops = 0; hops < most_hops; ++hops) {
        const auto next = agents.handles.index_of(agents.drives[waiting].waits_for);
        if (!next || !(agents.drives[waiting].waited > 0)) return false;
        if (*next == i) return true;
        waiting = *next;
    }
    return false;
}

template <Vector2 V>
bool would_make_way(const Agents<V>& agents, std::size_t other, std::size_t i) {
    const CrowdAgent<V>& body = agents.bodies[other];
    return drives(body) && !agents.orders[other].is_holding && !agents.is_stranded(other) &&
           (body.mask & agents.bodies[i].layers) != 0 && !agents.drives[other].follows_wish &&
           (body.priority <= agents.bodies[i].priority || !agents.drives[other].is_parked());
}

// Visits a rig's way for a distance, with fewer boxes in bends.
template <Vector2 V, std::invocable<const Stretch<V>&> Visit>
void sample_way(const Way<V>& way, Scalar<V> distance, const Visit& visit) {
    for (std::size_t k = 0; k < way.stretches.size() && way.stretches[k].from < way.station + distance; ++k) {
        if (way.stretches[k].arc.turn == 0 || k % 2 == 0 || k + 1 == way.stretches.size())
            visit(way.stretches[k]);
    }
}

template <Vector2 V>
void add_traffic(const Agents<V>& agents, std::size_t other, Trip<V>& trip) {
    using T = Scalar<V>;
    constexpr T oncoming_toll = 3;
    constexpr T parking_toll = 2;
    constexpr std::size_t most_occupants = 256;
    const Way<V>& way = agents.drives[other].way;
    if (way.is_empty()) return;
    const Rig<V> rig = rig_of(agents.bodies[other]);
    const V start = trip.start.frame.position;
    const Stretch<V>& last = way.stretches.back();
    const Frame<V> end = last.frame_at(last.to);
    // It will be parked by the time that this one gets there.
    if (!agents.drives[other].makes_way_for &&
        way.left() * trip.rig.max_speed < (magnitude(end.position - start) + rig.length()) * rig.max_speed)
        trip.others.push_back({rig.body(end), last.grade.elevation, parking_toll});
    const T range = 8 * (full_stop(rig) + rig.length());
    sample_way(way, range, [&](const Stretch<V>& stretch) {
        // Only where the two may be at about the same time.
        const T distance = magnitude(stretch.box.frame.position - start);
        const T lead =
            (stretch.station_at(T(0.5)) - way.station) / rig.max_speed - distance / trip.rig.max_speed;
        const T window = 2 * start_time(rig) + distance / trip.rig.max_speed / 2;
        if (!stretch.arc.is_pivot() && distance < range && std::abs(lead) < window &&
            trip.others.size() < most_occupants)
            trip.others.push_back(
                {stretch.box, stretch.grade.elevation, oncoming_toll, stretch.direction(), false});
    });
}

template <Vector2 V>
bool is_near_route(std::span<const V> route, V point, Scalar<V> range) {
    for (std::size_t k = 0; k < route.size(); ++k) {
        const V from = route[greater(k, 1) - 1];
        if (squared(from + (route[k] - from) * share_along(from, route[k], point) - point) < square(range))
            return true;
    }
    return false;
}

// Lists those near a route. `route` has the start as its first point.
template <Vector2 V>
void list_occupants(const Agents<V>& agents, std::size_t i, std::span<const V> route, Trip<V>& trip) {
    using T = Scalar<V>;
    constexpr T pushing_toll = 6;
    const Rig<V>& rig = trip.rig;
    const T range = 8 * rig.reach() + 4 * rig.bend_radius() + 2 * full_stop(rig);
    Box<V> bounds = nowhere<V>();
    for (const V& point : route) bounds = merged(bounds, {point, point});
    bounds = expanded(bounds, range);
    const auto is_near = [&](V point) {
        return contains(bounds, point) && is_near_route(route, point, range);
    };
    const auto dodged =
        agents.handles.index_of(agents.drives[i].jams > 0 ? agents.drives[i].has_dodged : AgentHandle());
    trip.others.clear();
    for (std::size_t other = 0; other < agents.size(); ++other) {
        const CrowdAgent<V>& body = agents.bodies[other];
        if (other == i || !(has_rig(body) || agents.orders[other].is_stationary || other == dodged) ||
            (agents.bodies[i].mask & body.layers) == 0 || !is_near(body.vehicle.position))
            continue;
        const Drive<V>& drive = agents.drives[other];
        Occupant<V> occupant{outline_of(body), body.elevation};
        const bool is_parked = !drives(body) || drive.goes_nowhere();
        occupant.stays = is_parked && !drive.makes_way_for;
        if (is_parked ? body.vehicle.velocity == V(0) || !has_rig(body) : waits_for(agents, other, i)) {
            if (agents.drives[i].plan.pushes && would_make_way(agents, other, i))
                occupant.toll = pushing_toll;
            trip.others.push_back(occupant);
        } else if (drive.way.speed == 0 && magnitude(body.vehicle.position - route[0]) < range) {
            occupant.toll = T(0.5);
            trip.others.push_back(occupant);
        }
        if (!is_parked) add_traffic(agents, other, trip);
    }
}

// Lists the ways of the rig that one makes way for, and of any that that one makes way for.
template <Vector2 V>
void list_ways_to_leave(const Agents<V>& agents, std::size_t i, Trip<V>& trip) {
    constexpr int most_hops = 4;
    trip.to_leave.clear();
    auto other = agents.handles.index_of(agents.drives[i].makes_way_for);
    for (int hops = 0; other && *other != i && hops < most_hops; ++hops) {
        const CrowdAgent<V>& body = agents.bodies[*other];
        trip.to_leave.push_back({outline_of(body), body.elevation});
        sample_way(agents.drives[*other].way, 32 * rig_of(body).length(), [&](const Stretch<V>& stretch) {
            trip.to_leave.push_back({stretch.box, stretch.grade.elevation});
        });
        other = agents.handles.index_of(agents.drives[*other].makes_way_for);
    }
}

}  // namespace steer::detail::inline STEER_ISA
