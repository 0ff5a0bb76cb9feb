#pragma once

// How one agent is getting around the next corner of its route, and how long it has queued there.

#include <cmath>
#include <optional>
#include <utility>

#include <steer/groups/detail/crowd/routes/corner.hpp>
#include <steer/groups/detail/crowd/tuning.hpp>
#include <steer/navigation/detail/route_steering.hpp>

namespace steer::detail::inline STEER_ISA {

// Whether the last step of a wait has completed another `rethink_time`.
template <Vector V>
bool ends_round(const Vehicle<V>& vehicle, Scalar<V> waited, Scalar<V> dt) {
    if (!(vehicle.radius > 0) || waited < dt) return false;
    const auto rounds_per_time = vehicle.max_speed / (Scalar<V>(tuning::rethink_time) * vehicle.radius);
    return std::floor(waited * rounds_per_time) > std::floor((waited - dt) * rounds_per_time);
}

template <Vector2 V>
struct Cornering {
    using T = Scalar<V>;

    Corner<V> corner{};
    std::optional<V> bend{};  // the point of the route that leads around it
    T queued_for = 0;         // the time that the agent has been blocked on its way to the corner's portal

    // Follows the route, turned outward if need be to pass the corner at an offset.
    STEER_RARE STEER_KERNEL Run<V> run(const Vehicle<V>& vehicle, const Route<V>& route, T offset, T dt) {
        const bool is_wide = offset > vehicle.radius / 16 && !Internals::state(route).is_at_link;
        if (bend != route.points[route.next]) find_corner(vehicle, route, is_wide ? offset : 0);
        if (is_wide && corner.side != 0) {
            const V tangent =
                corner.tangent(vehicle.position, corner.passing_distance(vehicle.radius, offset));
            if (wedge(tangent, route.points[route.next] - vehicle.position) * corner.side > 0)
                return {tangent * vehicle.max_speed, tangent * distance_left(route, vehicle.position)};
        }
        return run_along(vehicle, route, dt);
    }

    // Counts a step in the queue. True each time that the agent has waited for another `rethink_time`.
    bool wait(const Vehicle<V>& vehicle, T dt) { return ends_round(vehicle, queued_for += dt, dt); }

    // Whether the agent has swung so wide of the corner that it is beyond the line of the leg after it.
    [[nodiscard]] bool is_past(const Route<V>& route, V position) const {
        if (route.next + 1 >= route.points.size()) return false;
        const V point = route.points[route.next];
        return wedge(route.points[route.next + 1] - point, position - point) * corner.side < 0;
    }

private:
    // Takes up the corner at the route's next point, unless the agent is still on its way around the last
    // one.
    void find_corner(const Vehicle<V>& vehicle, const Route<V>& route, T offset) {
        const V next = route.points[route.next];
        if (offset > 0 && corner.side != 0 &&
            corner.is_cut(vehicle.position, next, corner.passing_distance(vehicle.radius, offset)))
            return;
        const Corner<V> before = std::exchange(corner, Corner<V>::ahead_on(route));
        bend = next;
        if (!is_same_portal(before.portal, corner.portal)) queued_for = 0;
    }
};

}  // namespace steer::detail::inline STEER_ISA
