#pragma once

// What the route follower asks of a level. `Navigation` and `MeshNavigation` answer it, and so can a type of
// your own, over any pathfinder.

#include <concepts>
#include <cstdint>
#include <optional>
#include <vector>

#include <steer/core/box.hpp>
#include <steer/navigation/route_status.hpp>
#include <steer/navigation/waypoint.hpp>

namespace steer {

/// Two fingerprints, by which a route notices that its level has changed.
struct LevelFingerprints {
    std::uint64_t walls = 0;  ///< When this changes, the legs near the change are tested again.
    std::uint64_t ways = 0;   ///< When this changes, as for a link or a cost, the route is planned again.

    /// Whether both are equal.
    bool operator==(const LevelFingerprints&) const = default;
};

/// A level that `order`, `navigate` and `travel` can work in. Each `radius` is that of a round body.
/// - `plan(start, goal, radius, waypoints)` fills in two waypoints or more, unless it returns `invalid`.
///   If it returns `unreachable`, they lead as near as they can.
/// - `is_clear(from, to, radius)` says whether the body can go straight there.
/// - `free_distance(from, point, radius)` is how far it gets toward the point, or unlimited if it gets there.
/// - `margin(place, radius)` is the spare room that routes to there keep, or nothing if the body is too big.
/// - `fingerprints()` changes with the level, and `changed_since(walls)` is a box around all new walls.
template <class P, class V>
concept PlannerOf = requires(const P& planner, const Place<V>& place, V point, Scalar<V> radius,
                             std::vector<Waypoint<V>>& waypoints, std::uint64_t walls) {
    { planner.plan(place, place, radius, waypoints) } -> std::same_as<RouteStatus>;
    { planner.is_clear(place, place, radius) } -> std::same_as<bool>;
    { planner.free_distance(place, point, radius) } -> std::same_as<Scalar<V>>;
    { planner.margin(place, radius) } -> std::same_as<std::optional<Scalar<V>>>;
    { planner.fingerprints() } -> std::same_as<LevelFingerprints>;
    { planner.changed_since(walls) } -> std::same_as<Box<V>>;
};

}  // namespace steer
