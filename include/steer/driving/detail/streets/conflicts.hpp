#pragma once

// Swept path analysis: the largest car's box is moved along every segment, to find where two cars could
// touch.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/driving/detail/streets/network.hpp>
#include <steer/geometry/overlap.hpp>

namespace steer::detail::inline STEER_ISA {

// A car's box at even steps along one segment.
template <Vector2 V>
struct SweptPath {
    std::vector<OrientedBox<V>> boxes{};
    Scalar<V> step = 0;
    Box<V> bounds = nowhere<V>();
};

template <Vector2 V>
SweptPath<V> swept_path(const StreetSegment<V>& segment, const Footprint<Scalar<V>>& car) {
    using T = Scalar<V>;
    const std::size_t steps = sample_steps(segment, car);
    SweptPath<V> swept{.step = segment.length() / static_cast<T>(steps)};
    for (std::size_t i = 0; i <= steps; ++i) {
        const T distance = static_cast<T>(i) * swept.step;
        // A car strays more in a tight bend than on a straight.
        const T margin = car.width * (T(0.5) + share(3 * car.turn_radius, segment.radius_at(distance))) / 8;
        swept.boxes.push_back(body_at(segment.pose_at(distance), car, margin));
        swept.bounds = merged(swept.bounds, bounds(swept.boxes.back()));
    }
    return swept;
}

// The shortest drive from the end of one segment to the start of another, or `limit` if that is less.
template <Vector2 V>
Scalar<V> drive_between(const StreetNetwork<V>& network, std::size_t from, std::size_t to, Scalar<V> limit) {
    for (const std::size_t next : network.segments[from].next) {
        if (next == to) return 0;
        const auto length = network.segments[next].length();
        if (length > 0 && length < limit)
            limit = lesser(limit, length + drive_between(network, next, to, limit - length));
    }
    return limit;
}

// Adds a conflict to the list, where it takes in those that it meets.
template <Real T>
void add_conflict(std::vector<Conflict<T>>& conflicts, Conflict<T> added) {
    for (std::size_t i = conflicts.size(); i-- > 0;) {
        const Conflict<T> known = conflicts[i];
        if (known.other != added.other || !known.here.meets(added.here) || !known.there.meets(added.there))
            continue;
        added = {known.here.joined(added.here), known.other, known.there.joined(added.there)};
        conflicts[i] = conflicts.back();
        conflicts.pop_back();
    }
    conflicts.push_back(added);
}

// Adds the conflicts between two segments, which may be the same. Cars that follow each other are not in
// conflict, since the one behind keeps its distance.
template <Vector2 V>
void compare_segments(StreetNetwork<V>& network, const std::vector<SweptPath<V>>& swept, std::size_t a,
                      std::size_t b) {
    using T = Scalar<V>;
    StreetSegment<V>& first = network.segments[a];
    StreetSegment<V>& second = network.segments[b];
    const T in_line = 2 * (network.largest.front + network.largest.rear + network.largest.width);
    const T a_to_b = first.length() + drive_between(network, a, b, in_line);
    const T b_to_a = second.length() + drive_between(network, b, a, in_line);
    for (std::size_t i = 0; i < swept[a].boxes.size(); ++i) {
        for (std::size_t j = 0; j < swept[b].boxes.size(); ++j) {
            const T gap = separating_axis(swept[a].boxes[i], swept[b].boxes[j]).distance;
            // No corner moves three times as far as the car, so the boxes skipped here are free too.
            if (gap > 0 && swept[b].step > 0)
                j += static_cast<std::size_t>(lesser(gap / (3 * swept[b].step), T(1e6)));
            const T here = static_cast<T>(i) * swept[a].step;
            const T there = static_cast<T>(j) * swept[b].step;
            const T lead = there - here;
            const bool follows = lesser(a_to_b + lead, b_to_a - lead) < in_line || (a == b && lead < in_line);
            if (gap >= 0 || follows) continue;
            const Interval<T> on_first{here - swept[a].step, here + swept[a].step};
            const Interval<T> on_second{there - swept[b].step, there + swept[b].step};
            add_conflict(first.conflicts, {on_first, b, on_second});
            add_conflict(second.conflicts, {on_second, a, on_first});
        }
    }
}

// How many cars can queue in the longest gap between a lane's zones. Each is allowed its width as a gap.
template <Vector2 V>
std::size_t capacity_of(const StreetSegment<V>& lane, const Footprint<Scalar<V>>& car) {
    Scalar<V> longest = 0;
    Scalar<V> free_from = 0;
    for (const auto& zone : lane.zones) {
        longest = greater(longest, zone.from - free_from);
        free_from = greater(free_from, zone.to);
    }
    longest = greater(longest, lane.length() - free_from);
    return 1 + static_cast<std::size_t>(
                   clamped((longest - car.width) / (car.front + car.rear + car.width), 0, Scalar<V>(1e6)));
}

// A zone covers each conflict. A junction's zone also covers its whole turns, and begins where a car's nose
// would pass the end of its lane.
template <Vector2 V>
void mark_zones(StreetNetwork<V>& network) {
    auto& segments = network.segments;
    for (std::size_t i = 0; i < network.lane_count; ++i) {
        StreetSegment<V>& lane = segments[i];
        const auto has_conflicts = [&](std::size_t turn) { return !segments[turn].conflicts.empty(); };
        if (any_of(lane.next, has_conflicts)) {
            lane.zones.push_back({greater(lane.length() - network.largest.front, 0), lane.length()});
            for (const std::size_t turn : lane.next) segments[turn].zones = {{0, segments[turn].length()}};
        }
        for (const auto& conflict : lane.conflicts) lane.zones.push_back(conflict.here);
        std::sort(lane.zones.begin(), lane.zones.end(), [](const auto& a, const auto& b) {
            return a.from < b.from || (a.from == b.from && a.to < b.to);
        });
        lane.capacity = capacity_of(lane, network.largest);
    }
}

// Fills in every segment's conflicts and zones.
template <Vector2 V>
void find_conflicts(StreetNetwork<V>& network) {
    const std::size_t count = network.segments.size();
    std::vector<SweptPath<V>> swept;
    // Turns out of one lane are not in conflict either, since their cars come to them in line.
    std::vector<std::size_t> source(count);
    for (std::size_t i = 0; i < count; ++i) {
        swept.push_back(swept_path(network.segments[i], network.largest));
        if (i >= network.lane_count) continue;
        source[i] = count + i;
        for (const std::size_t turn : network.segments[i].next) source[turn] = i;
    }
    for (std::size_t a = 0; a < count; ++a) {
        for (std::size_t b = a; b < count; ++b) {
            if ((a == b || source[a] != source[b]) && boxes_overlap(swept[a].bounds, swept[b].bounds))
                compare_segments(network, swept, a, b);
        }
    }
    mark_zones(network);
}

}  // namespace steer::detail::inline STEER_ISA
