#pragma once

// One agent's way through a crowd's level.

#include <cstdint>
#include <optional>
#include <vector>

#include <steer/groups/detail/crowd/level/footing.hpp>
#include <steer/groups/detail/crowd/routes/cornering.hpp>
#include <steer/groups/detail/crowd/routes/standstill.hpp>
#include <steer/navigation/mesh_options.hpp>

namespace steer::detail::inline STEER_ISA {

// A much larger body that stands on an agent's goal.
template <Real T>
struct GoalOccupant {
    T gap = unlimited<T>;  // that the agent has yet to close to it, if there is one
    bool is_rig = false;
};

template <Vector V>
struct PathState {
    using T = Scalar<V>;

    static constexpr std::uint8_t most_detours = 3;

    Route<V> route{};
    // Fliers leave these two as they are.
    Footing<Flat<V>> footing{};
    Cornering<Flat<V>> cornering{};
    Standstill<V> standstill{};
    std::vector<AreaFilter> filter{};  // one, or none for the default; most agents have none
    std::vector<Toll<V>> shunned{};    // the links and gaps that it has failed to get across
    std::uint64_t asked_in_step = 0;   // for the search that the route is waiting for
    // No route leads to a goal that a stationary agent stands on. Within this distance of it, the agent is
    // routed as if nobody stood, and settles as it would at any shared goal.
    T final_approach = 0;
    GoalOccupant<T> occupant{};  // known only on that approach
    bool is_goal_taken = false;  // whether the route ends short only for that reason
    bool is_stationary = false;  // if so, the other stationary agents do not stop it
    bool was_stalled = false;
    bool is_hopeless = false;                  // whether it has failed at one link or gap four times
    bool has_seen_queues = false;              // whether its last search paid tolls for any
    std::uint8_t detours_left = most_detours;  // around wedged agents, after which it keeps pushing
    T bearable_cost = unlimited<T>;            // see level/costly_ground.hpp
    std::optional<V> way_out{};                // see level/way_out.hpp

    [[nodiscard]] const AreaFilter& costs() const { return filter.empty() ? mesh::no_filter : filter[0]; }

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
        shunned.clear();
        final_approach = 0;
        occupant = {};
        is_goal_taken = is_hopeless = false;
        detours_left = most_detours;
        bearable_cost = unlimited<T>;
    }

    void drop_route() {
        end_route(route);
        clear_notes();
    }

    // For when the level has become another to the agent. One that is crossing a link searches once it is
    // across.
    void renew_route() { is_at_link() ? Internals::state(route).ask_for_search() : drop_route(); }

    // Searches again, with a cost on a link or a gap. That doubles with each failure, so any other way wins
    // in the end.
    void shun(const Toll<V>& way) {
        constexpr std::size_t most_ways = 8;
        Internals::state(route).ask_for_search();
        for (Toll<V>& toll : shunned) {
            if (toll.from != way.from || toll.to != way.to) continue;
            toll.cost = lesser(2 * toll.cost, 1024 * way.cost);
            is_hopeless = toll.cost > 6 * way.cost;
            return;
        }
        if (shunned.size() >= most_ways) shunned.erase(shunned.begin());
        shunned.push_back(way);
    }

    // Puts the two ends of the route's next link somewhere else.
    void move_link(const Place<V>& start, const Place<V>& end) {
        RouteState<V>& state = Internals::state(route);
        route.points[state.walk_end] = (state.waypoints[state.walk_end].place = start).point;
        route.points[state.walk_end + 1] = (state.waypoints[state.walk_end + 1].place = end).point;
        route.nearest_reachable = route.points.back();
        start_walk(route, route.next, state.leg_start);
    }

    void set_filter(const AreaFilter& changed) {
        if (changed == costs()) return;
        filter.assign(changed == AreaFilter{} ? 0 : 1, changed);
        renew_route();
    }

    void note_change(const CrowdAgent<V>& before, const CrowdAgent<V>& after) {
        if (after.vehicle.position != before.vehicle.position || after.elevation != before.elevation)
            footing.spot = {};
        if (separation_of(place_of(after), place_of(before)) > after.vehicle.radius)
            footing.has_stood = false;
        if (after.elevation != before.elevation) Internals::state(route).look_after = -1;
        if (after.vehicle.radius != before.vehicle.radius || after.obstacle_mask != before.obstacle_mask ||
            after.mask != before.mask || after.layers != before.layers || after.priority != before.priority)
            renew_route();
    }
};

}  // namespace steer::detail::inline STEER_ISA
