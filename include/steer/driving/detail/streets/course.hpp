#pragma once

// A course is the segments of the next few lanes of a route, laid end to end. Distances along it count from
// the start of the route's first lane.

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include <steer/driving/detail/streets/network.hpp>

namespace steer::detail::inline STEER_ISA {

// One segment of a course.
template <Real T>
struct CoursePart {
    std::size_t segment = 0;
    Interval<T> along{};
};

template <Real T>
struct Course {
    static constexpr std::size_t max_lanes = 12;

    std::array<CoursePart<T>, 2 * max_lanes - 1> storage{};  // Lanes and turns in alternation.
    std::size_t count = 0;

    [[nodiscard]] std::span<const CoursePart<T>> stretches() const { return {storage.data(), count}; }
    [[nodiscard]] T length() const { return count == 0 ? 0 : storage[count - 1].along.to; }

    // The stretch at a distance, or the nearest one. The course must not be empty.
    [[nodiscard]] const CoursePart<T>& at(T distance) const {
        std::size_t i = 0;
        while (i + 1 < count && distance >= storage[i].along.to) ++i;
        return storage[i];
    }
};

// The turn from one lane into another, if that is one of its exits.
template <Vector2 V>
std::optional<std::size_t> turn_between(const StreetNetwork<V>& network, std::size_t from, std::size_t to) {
    for (const std::size_t turn : network.segments[from].next) {
        if (network.segments[turn].next[0] == to) return turn;
    }
    return std::nullopt;
}

// The course ends early at a lane that is no exit of the one before it.
template <Vector2 V>
Course<Scalar<V>> course_of(const StreetNetwork<V>& network, std::span<const std::size_t> route) {
    Course<Scalar<V>> course;
    const auto add = [&](std::size_t segment) {
        const auto start = course.length();
        course.storage[course.count++] = {segment, {start, start + network.segments[segment].length()}};
    };
    for (std::size_t i = 0; i < lesser(route.size(), course.max_lanes); ++i) {
        if (i > 0) {
            const auto turn = turn_between(network, route[i - 1], route[i]);
            STEER_ASSERT(turn.has_value(),
                         "each lane of motorist.route must be an exit of the one before it");
            if (!turn) break;
            add(*turn);
        }
        add(route[i]);
    }
    return course;
}

template <Vector2 V>
LanePose<V> pose_on(const StreetNetwork<V>& network, const Course<Scalar<V>>& course, Scalar<V> distance) {
    const auto& stretch = course.at(distance);
    return network.segments[stretch.segment].pose_at(distance - stretch.along.from);
}

// The first zone that ends past a distance. Zones with no room to wait between them count as one.
template <Vector2 V>
std::optional<Interval<Scalar<V>>> next_zone(const StreetNetwork<V>& network, const Course<Scalar<V>>& course,
                                             Scalar<V> distance) {
    std::optional<Interval<Scalar<V>>> found;
    for (const auto& stretch : course.stretches()) {
        for (const auto& part : network.segments[stretch.segment].zones) {
            const auto zone = part.shifted(stretch.along.from);
            if (zone.to <= distance) continue;
            if (found && zone.from > found->to + network.largest.width) return found;
            found = found ? found->joined(zone) : zone;
        }
    }
    return found;
}

// Whether a car anywhere in one part of a course could touch a car anywhere in a part of another.
template <Vector2 V>
bool in_conflict(const StreetNetwork<V>& network, const Course<Scalar<V>>& course,
                 const Interval<Scalar<V>>& part, const Course<Scalar<V>>& other_course,
                 const Interval<Scalar<V>>& other_part) {
    for (const auto& stretch : course.stretches()) {
        if (!stretch.along.meets(part)) continue;
        for (const auto& other : other_course.stretches()) {
            if (!other.along.meets(other_part)) continue;
            for (const auto& conflict : network.segments[stretch.segment].conflicts) {
                if (conflict.other == other.segment &&
                    conflict.here.shifted(stretch.along.from).meets(part) &&
                    conflict.there.shifted(other.along.from).meets(other_part))
                    return true;
            }
        }
    }
    return false;
}

}  // namespace steer::detail::inline STEER_ISA
