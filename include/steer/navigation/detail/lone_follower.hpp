#pragma once

// Following for a body that is in no crowd, and so searches at once.

#include <concepts>
#include <optional>

#include <steer/navigation/detail/follower.hpp>
#include <steer/navigation/plan_route.hpp>

namespace steer::detail::inline STEER_ISA {

// A game's own planner, with what else the follower asks. It tells too little to rule out any change.
template <Vector V, PlannerOf<V> Own>
struct LonePlanner {
    using T = Scalar<V>;

    const Own& own;

    LonePlanner(const Own& given, T /*radius*/) : own(given) {}

    [[nodiscard]] bool is_clear(const Place<V>& from, const Place<V>& to, T radius) const {
        return own.is_clear(from, to, radius);
    }
    [[nodiscard]] T free_distance(const Place<V>& from, V to, T radius) const {
        return own.free_distance(from, to, radius);
    }
    [[nodiscard]] std::optional<T> margin(const Place<V>& place, T radius) const {
        return own.margin(place, radius);
    }
    [[nodiscard]] bool goes_straight(const Query<V>& /*query*/) const { return false; }
    [[nodiscard]] T least_distance(V /*point*/, const Box<V>& /*box*/) const { return 0; }
    [[nodiscard]] T least_rate() const { return 0; }
    [[nodiscard]] LevelStamp stamp() const { return {own.fingerprints().walls, own.fingerprints().ways}; }

    void for_each_change(const LevelStamp& before, Callback<void(const LevelChange<V>&)> visit) const {
        if (stamp().ground != before.ground) return visit(any_change<V>());
        visit({.box = own.changed_since(before.obstacles), .adds_wall = true});
        visit({.removes_wall = true});
    }

    RouteStatus plan(const Query<V>& query, RouteState<V>& state) const {
        return own.plan(query.start, query.goal, query.radius, state.waypoints);
    }
};

// The planner of a `Navigation`.
template <Vector V, PlannerOf<V> Own>
requires(std::same_as<Own, Navigation<V>> || std::same_as<Own, MeshNavigation<V>>) struct LonePlanner<V, Own>
    : Planner<V> {
    PlannerMemory& memory;

    LonePlanner(const Navigation<V>& navigation, Scalar<V> radius)
        : Planner<V>(Internals::planner(navigation, radius)), memory(Internals::memory(navigation)) {}

    RouteStatus plan(const Query<V>& query, RouteState<V>& state) const {
        const RouteStatus status = this->search(query, memory, state.waypoints);
        this->read_notes(status, memory, false, state.notes);
        return status;
    }
};

template <Vector V, FollowerPlanner<V> Planner>
void search_if_needed(const Follower<V, Planner>& follower) {
    if (follower.state.search == SearchState::none) return;
    const Query<V> query{follower.here(), goal_of(follower.route), follower.vehicle.radius,
                         room_to_turn(follower.vehicle)};
    follower.take(query.goal, follower.planner.plan(query, follower.state), follower.planner.stamp());
}

// Brings a route up to date for a step. False if the body is to stand still. `patience` is the time without
// progress that counts as stuck.
template <Vector V, FollowerPlanner<V> Planner>
bool follow_alone(const Follower<V, Planner>& follower, Scalar<V> dt, Scalar<V> patience) {
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    Route<V>& route = follower.route;
    if (route.next >= route.points.size()) end_route(route);  // as after it has been moved from
    if (route.status == TravelStatus::arrived || follower.state.is_at_link) return false;

    follower.update(goal_of(route), dt);
    search_if_needed(follower);
    if (follower.state.is_cut_off) {
        follower.state.timer = {};
    } else {
        follower.state.timer.update(distance_left(route, follower.vehicle.position), follower.vehicle.radius,
                                    dt, [&] { return patience; });
    }
    follower.update_status();
    return route.is_under_way() && !follower.state.is_at_link;
}

}  // namespace steer::detail::inline STEER_ISA
