#pragma once

// Streets as one-way lanes and the turns between them. Where cars must give way is found by swept path
// analysis, which moves the largest car's box along every lane and turn.

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <steer/driving/chassis.hpp>
#include <steer/driving/detail/streets/conflicts.hpp>
#include <steer/driving/detail/streets/turns.hpp>
#include <steer/geometry/path.hpp>

namespace steer {

/// One direction of a street. A lane is known by its index among the lanes given to `plan_streets`.
template <Vector2 V>
struct StreetLane {
    /// The middle of the lane, in the direction of travel. Its bends must be no tighter than the cars'
    /// turning circles. For a sharp corner, end the lane and exit to another.
    Path<V> path{};
    /// The lanes that a car may turn into from this one's end.
    std::vector<std::size_t> exits{};
    /// In distance per time. A car also keeps to its own top speed, and slows for bends.
    Scalar<V> speed_limit = unlimited<Scalar<V>>;
};

/// Lanes with their turns and crossings worked out, by `plan_streets`. All the motorists share one.
template <Vector2 V>
struct Streets {
    /// The lanes as they were given, for picking routes. To change them, plan again.
    std::vector<StreetLane<V>> lanes{};

    /// The turns and the crossings, which are for `drive_streets` alone.
    detail::StreetNetwork<V> network{};
};

/// Joins each lane to its exits by curves that the cars can drive, and finds where cars must give way. Do
/// this once, when the level loads. `cars` needs one car of each size that will drive here.
template <Vector2 V>
Streets<V> plan_streets(std::vector<StreetLane<V>> lanes, Given<std::span<const Chassis<V>>> cars) {
    detail::StreetNetwork<V> network;
    for (const Chassis<V>& car : cars) network.largest = network.largest.joined(detail::footprint_of(car));
    STEER_ASSERT(network.largest.width > 0 && network.largest.turn_radius > 0,
                 "cars must hold a car with a positive width and turn_radius");
    for (const StreetLane<V>& lane : lanes) {
        STEER_ASSERT(lane.path.length() > 0, "lane.path must have a length");
        STEER_ASSERT(lane.speed_limit >= 0, "lane.speed_limit must not be negative");
        for ([[maybe_unused]] const std::size_t exit : lane.exits)
            STEER_ASSERT(exit < lanes.size(), "lane.exits must be indices of lanes");
        network.segments.push_back({lane.path, {0, lane.path.length()}, lane.speed_limit, lane.exits});
    }
    network.lane_count = lanes.size();
    detail::add_turns(network);
    for (auto& segment : network.segments) detail::measure_bends(segment, network.largest);
    detail::find_conflicts(network);
    return {std::move(lanes), std::move(network)};
}

/// Plans streets for cars of one size.
template <Vector2 V>
Streets<V> plan_streets(std::vector<StreetLane<V>> lanes, const Chassis<V>& car) {
    return steer::plan_streets(std::move(lanes), std::span<const Chassis<V>>(&car, 1));
}

}  // namespace steer
