#pragma once

// Keeping a ring of lanes, such as a roundabout or the streets around a block, from filling up. Its cars can
// move as long as it has one free place, so no car from outside may take that. Packet networks call this
// bubble flow control.

#include <cstddef>
#include <optional>
#include <span>

#include <steer/driving/detail/streets/state.hpp>

namespace steer::detail::inline STEER_ISA {

// The lane in which a car will next wait.
template <Real T>
std::size_t waiting_lane(const MotoristState<T>& state) {
    return state.course.at(state.stop).segment;
}

// The lane on the far side of a zone, if there is a zone.
template <Real T>
std::optional<std::size_t> lane_beyond(const Course<T>& course, const std::optional<Interval<T>>& zone) {
    return zone ? std::optional(course.at(zone->to).segment) : std::nullopt;
}

// The cars that are in a lane or on their way into it.
template <Real T>
struct LaneQueue {
    std::size_t count = 0;
    const MotoristState<T>* head = nullptr;
};

template <Real T>
LaneQueue<T> queue_in(std::span<Motorist<T>> motorists, std::size_t lane) {
    LaneQueue<T> queue;
    for (const Motorist<T>& motorist : motorists) {
        const MotoristState<T>& state = motorist.state;
        if (state.course.count == 0 || waiting_lane(state) != lane) continue;
        ++queue.count;
        if (!queue.head || state.stop - state.distance < queue.head->stop - queue.head->distance)
            queue.head = &state;
    }
    return queue;
}

// Whether a car that crossed its next zone would close a ring of full lanes, each waiting for the next.
template <Vector2 V>
bool would_gridlock(const StreetNetwork<V>& network, std::span<Motorist<Scalar<V>>> motorists,
                    const MotoristState<Scalar<V>>& state) {
    const std::optional<std::size_t> entered = lane_beyond(state.course, state.zone);
    std::optional<std::size_t> lane = entered;
    // The car frees a place in its own lane. No ring has more lanes than there are cars.
    for (std::size_t i = 0; i < motorists.size() && lane && lane != waiting_lane(state); ++i) {
        const auto [count, head] = queue_in(motorists, *lane);
        if (count + (i == 0 ? 1 : 0) < network.segments[*lane].capacity) return false;
        const auto next = head ? lane_beyond(head->course, head->zone)
                               : lane_beyond(state.course, next_zone(network, state.course, state.zone->to));
        if (next == entered) return i > 0;
        lane = next;
    }
    return false;
}

}  // namespace steer::detail::inline STEER_ISA
