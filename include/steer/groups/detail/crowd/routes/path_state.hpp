#pragma once

// One agent's way through a crowd's level.

#include <cstdint>
#include <vector>

#include <steer/groups/detail/crowd/level/footing.hpp>
#include <steer/groups/detail/crowd/routes/cornering.hpp>
#include <steer/navigation/mesh_options.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct PathState {
    using T = Scalar<V>;

    Route<V> route{};
    Footing<V> footing{};
    Cornering<V> cornering{};
    std::vector<AreaFilter> filter{};  // one, or none for the default; most agents have none
    std::uint64_t asked_in_step = 0;   // for the search that the route is waiting for
    // No route leads to a goal that a stationary agent stands on. Within this distance of it, the agent is
    // routed as if nobody stood, and settles as it would at any shared goal.
    T final_approach = 0;
    bool is_goal_taken = false;  // whether the route ends short only for that reason
    bool was_stalled = false;

    [[nodiscard]] const mesh::Costs& costs() const {
        return filter.empty() ? mesh::unit_costs : filter[0].costs;
    }

    [[nodiscard]] bool is_at_link() const { return Internals::state(route).is_at_link; }

    [[nodiscard]] bool is_on_final_approach(V position) const {
        return squared(route.goal - position) < square(final_approach);
    }

    // Sets room aside for a usual route.
    void reserve() {
        route.points.reserve(usual_route_size);
        Internals::state(route).waypoints.reserve(usual_route_size);
        Internals::state(route).notes.portals.reserve(usual_route_size);
    }

    // Forgets what followed from the last route.
    void clear_notes() {
        cornering = {.queued_for = cornering.queued_for};
        final_approach = 0;
        is_goal_taken = false;
    }

    void drop_route() {
        end_route(route);
        clear_notes();
    }

    // For when the level has become another to the agent. One that is crossing a link searches once it is
    // across.
    void renew_route() { is_at_link() ? Internals::state(route).ask_for_search() : drop_route(); }

    void set_filter(const AreaFilter& changed) {
        if (changed.costs == costs()) return;
        filter.assign(changed == AreaFilter{} ? 0 : 1, changed);
        renew_route();
    }

    void note_change(const CrowdAgent<V>& before, const CrowdAgent<V>& after) {
        if (after.vehicle.position != before.vehicle.position || after.elevation != before.elevation)
            footing.spot = {};
        if (after.elevation != before.elevation) Internals::state(route).look_after = -1;
        if (after.vehicle.radius != before.vehicle.radius || after.obstacle_mask != before.obstacle_mask ||
            after.mask != before.mask)
            renew_route();
    }

    // Puts the agent on the end of the link that it stands at. False if it stands at none.
    bool finish_link(CrowdAgent<V>& agent) {
        if (!route.is_under_way() || !is_at_link()) return false;
        const Place<V> end = Internals::state(route).waypoints[route.next + 1].place;
        agent.vehicle.position = end.point;
        agent.vehicle.velocity = V(0);
        agent.elevation = end.elevation;
        footing.spot = {};
        return steer::finish_link(route);
    }
};

}  // namespace steer::detail::inline STEER_ISA
