#pragma once

// One agent's route through a crowd's level, and its spot on the mesh. Nothing here searches or shares
// memory, so all agents can do this at once.

#include <cstdint>
#include <utility>
#include <vector>

#include <steer/groups/detail/crowd/cornering.hpp>
#include <steer/groups/detail/crowd/order.hpp>
#include <steer/groups/detail/crowd/planner.hpp>
#include <steer/groups/detail/crowd/walls.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct Traveler {
    using T = Scalar<V>;

    enum class Guide : std::uint8_t {
        nothing,  // there is no route
        guess,    // the route goes straight for the goal, until a search has found the way
        plan,
    };

    Route<V> route{};
    mesh::Spot spot{};                 // no face unless the agent walks by the mesh
    std::vector<AreaFilter> filter{};  // one, or none for the default; most agents have none
    std::uint64_t asked_in_step = 0;   // when it began to wait for a search, or 0 if it does not
    NearObstacles<V> near_obstacles{};
    Cornering<V> cornering{};
    V looked_from{0};                     // where it last looked ahead
    T look_after = 0;                     // how far it may move before it looks again
    T final_approach = 0;                 // see is_among_standers
    std::uint64_t mesh_fingerprint = 0;   // of the mesh that the spot is on
    std::uint64_t walls_fingerprint = 0;  // of that mesh's walls
    Guide guide = Guide::nothing;
    bool is_blocked = false;
    bool has_stood = false;      // whether a view may still have the agent itself as an obstacle
    bool is_goal_taken = false;  // whether the route ends short only because somebody stands on the goal
    bool is_being_searched = false;
    bool was_stalled = false;

    [[nodiscard]] const mesh::Costs& costs() const {
        return filter.empty() ? mesh::unit_costs : filter[0].costs;
    }
    [[nodiscard]] bool is_waiting() const { return asked_in_step != 0; }

    [[nodiscard]] CrowdPlanner<V> planner(const CrowdLevel<V>& level) const {
        return {level, costs(), level.is_uniform && filter.empty(), is_on(level.world) ? spot : mesh::Spot{}};
    }

    [[nodiscard]] bool is_on(const mesh::World<V>& world) const {
        return spot.face != mesh::none && world.fingerprint() == mesh_fingerprint;
    }

    // No route leads to a goal that somebody stands on. Near it, the agent is routed as if nobody stood, and
    // settles as it would at any shared goal.
    [[nodiscard]] bool is_among_standers(V position) const {
        return has_stood || squared(route.goal - position) < square(final_approach);
    }

    void ask(std::uint64_t step) {
        if (!is_waiting()) asked_in_step = step;
    }

    // Sets room aside for a usual route.
    void reserve() {
        route.points.reserve(usual_route_size);
        route.state.waypoints.reserve(usual_route_size);
    }

    void forget_route() {
        guide = Guide::nothing;
        cornering = {.queued_for = cornering.queued_for};
        final_approach = 0;
        route.status = TravelStatus::arrived;
        route.state.is_at_link = route.state.is_cut_off = is_being_searched = false;
        asked_in_step = 0;
    }

    [[nodiscard]] Holdups holdups() const {
        return {.is_at_link = route.state.is_at_link,
                .is_cut_off = route.state.is_cut_off && !is_goal_taken,
                .is_waiting = is_waiting()};
    }

    void set_filter(const AreaFilter& changed) {
        if (changed.costs == costs()) return;
        filter.assign(changed == AreaFilter{} ? 0 : 1, changed);
        if (!route.state.is_at_link) forget_route();
    }

    // The game is changing the agent. While that crosses a link, it keeps its route.
    void note_change(const CrowdAgent<V>& before, const CrowdAgent<V>& after) {
        const bool has_moved =
            after.vehicle.position != before.vehicle.position || after.elevation != before.elevation;
        if (has_moved) spot = {};
        if (after.elevation != before.elevation) look_again();
        if ((after.vehicle.radius != before.vehicle.radius || after.obstacle_mask != before.obstacle_mask) &&
            !route.state.is_at_link)
            forget_route();
    }

    bool finish_link(CrowdAgent<V>& agent) {
        if (!route.state.is_at_link) return false;
        const Place<V> end = waypoint_at(route, route.next + 1).place;
        agent.vehicle.position = end.point;
        agent.vehicle.velocity = V(0);
        agent.elevation = end.elevation;
        spot = {};
        look_again();
        return steer::finish_link(route);
    }

    // Takes the spot along to where the agent has moved, and the agent to where the spot could go.
    STEER_RARE void keep_on_mesh(const mesh::World<V>& world, CrowdAgent<V>& agent) {
        if (spot.face == mesh::none || agent.scripted) return;
        const Place<V> place = world.walk(spot, agent.vehicle.position, costs());
        agent.vehicle.position = place.point;
        if (world.level().surface.has_floors()) agent.elevation = place.elevation;
    }

    // Finds the agent on the mesh, unless its spot is still good.
    void locate(const CrowdLevel<V>& level, const CrowdAgent<V>& agent) {
        const mesh::World<V>& world = level.world;
        const bool has_mesh_changed =
            std::exchange(mesh_fingerprint, world.fingerprint()) != world.fingerprint();
        if (has_mesh_changed)
            near_obstacles.note_change(
                world.changed_since(std::exchange(walls_fingerprint, world.walls_fingerprint())));
        if (planner(level).goes_by_shapes()) {
            spot = {};
        } else if (spot.face == mesh::none || has_mesh_changed || agent.scripted) {
            spot = world.spot_at({agent.vehicle.position, agent.elevation});
        }
    }

    // Moves on along the route to a goal. It asks for a search where following is not enough.
    void follow(const CrowdLevel<V>& level, const CrowdAgent<V>& agent, const Order<V>& order,
                std::uint64_t step) {
        const Place<V> goal(*order.destination, order.elevation);
        const Vehicle<V>& vehicle = agent.vehicle;
        const CrowdPlanner<V> own = planner(level);
        // An agent that has lately made no progress may have been grazing its way into a gap that is too
        // narrow.
        const bool is_stalled =
            order.timer.is_overdue || order.timer.waited * vehicle.max_speed > 8 * vehicle.radius;
        if (is_stalled && !was_stalled) look_again();
        was_stalled = is_stalled;
        const Follower<V, CrowdPlanner<V>> follower{vehicle, agent.elevation, own, route, !is_stalled};
        const V shift = goal.point - route.goal;
        const T climb = goal.elevation - route.state.goal_elevation;
        const bool has_goal_moved = shift != V(0) || climb != 0;
        if (guide != Guide::nothing && has_goal_moved &&
            magnitude(shift) + std::abs(climb) > follower.leeway())
            forget_route();

        bool holds = true;
        if (guide == Guide::nothing || (guide == Guide::guess && has_goal_moved)) {
            holds = own.goes_straight(follower.here(), goal, vehicle.radius);
            go_straight(follower.here(), goal, route.state.waypoints);
            take(vehicle, goal, holds ? RouteStatus::found : RouteStatus::searching, own);
            if (holds) asked_in_step = 0;
        } else if (guide == Guide::plan && !route.state.is_at_link) {
            holds = follower.survives_changes();
            if (has_goal_moved) holds = follower.follow_goal(goal) && holds;
            if (is_time_to_look(vehicle)) holds = look_ahead(follower) && holds;
        }
        if (!holds) ask(step);
    }

    // Starts on the waypoints that have just been planned. A route that is cut off leads as near as it can.
    void take(const Vehicle<V>& vehicle, const Place<V>& goal, RouteStatus result,
              const CrowdPlanner<V>& own) {
        route.goal = goal.point;
        route.state.goal_elevation = goal.elevation;
        take_plan(vehicle, result, own, route);
        route.status = TravelStatus::moving;
        guide = result == RouteStatus::searching ? Guide::guess : Guide::plan;
        is_goal_taken = false;
        look_again();
    }

    // Call it after a search on a level with standers, with a planner for the one without.
    void note_standers(const Vehicle<V>& vehicle, const CrowdPlanner<V>& with,
                       const CrowdPlanner<V>& without) {
        constexpr T with_margins = T(1.25);  // radii, which cover those that a route keeps
        constexpr T radii_early = 6;         // so that it need not brake for the route's end
        const Place<V> goal(route.goal, route.state.goal_elevation);
        is_goal_taken = route.state.is_cut_off && !with.margin(goal, vehicle.radius * with_margins) &&
                        without.margin(goal, vehicle.radius);
        final_approach =
            is_goal_taken ? magnitude(goal.point - route.points.back()) + radii_early * vehicle.radius : 0;
    }

    void look_again() { look_after = -1; }

private:
    // A look costs casts, and little changes until the agent has come halfway to its next point. But an agent
    // that others hold up may have been pushed out of sight of that point.
    [[nodiscard]] bool is_time_to_look(const Vehicle<V>& vehicle) const {
        const T enough = is_blocked || cornering.is_past(route, vehicle.position)
                             ? lesser(look_after, vehicle.radius / 4)
                             : look_after;
        return enough < 0 || squared(vehicle.position - looked_from) > square(enough);
    }

    bool look_ahead(const Follower<V, CrowdPlanner<V>>& follower) {
        const bool holds = follower.look_ahead();
        looked_from = follower.unit.position;
        const T distance = magnitude(route.points[route.next] - looked_from);
        look_after =
            greater(distance / 2, route.next + 1 == route.points.size() ? follower.unit.radius / 2 : 0);
        return holds;
    }
};

}  // namespace steer::detail::inline STEER_ISA
