#pragma once

// A follower's progress along a path, and a mover that runs along a path as if on rails.

#include <cmath>
#include <optional>

#include <steer/core/assert.hpp>
#include <steer/geometry/path.hpp>

namespace steer {

/// What a follower does at the end of a path.
enum class Repeat {
    once,            ///< Stop at the end.
    loop,            ///< Start again from the beginning.
    back_and_forth,  ///< Turn around at each end.
};

/// How far one follower has come. It only moves on from where it was, so a crossing cannot make it jump. Give
/// a follower fresh progress when you give it a new path.
template <Real T>
struct PathProgress {
    T distance = 0;         ///< The distance in the direction of travel, from the end where this lap began.
    bool reversed = false;  ///< Whether the follower travels from the last point to the first.
    int laps = 0;           ///< How many times the follower has reached the end.
    bool finished = false;  ///< Whether the follower is at the end for good, as with `Repeat::once`.
    bool joined = false;    ///< Whether a steering follower has come near the path yet.
};

/// The progress as a distance from the path's first point, as `Path::point_at` takes it. `ahead` adds a
/// distance in the direction of travel.
template <Vector V>
Scalar<V> path_distance(const Path<V>& path, const PathProgress<Scalar<V>>& progress, Scalar<V> ahead = 0) {
    return progress.reversed ? path.length() - (progress.distance + ahead) : progress.distance + ahead;
}

namespace detail::inline STEER_ISA {

// The caller's choice, or by default `loop` on a closed path and `once` on an open one.
template <Vector V>
Repeat repeat_on(const Path<V>& path, std::optional<Repeat> repeat) {
    return repeat.value_or(path.closed() ? Repeat::loop : Repeat::once);
}

// Moves the progress on, carrying what is left over at the end into the next laps.
template <Real T>
void move_progress(PathProgress<T>& progress, T distance, T length, Repeat repeat) {
    if (progress.finished) return;
    progress.distance += distance;
    if (progress.distance < length) return;
    if (repeat == Repeat::once || length == 0) {
        progress.distance = length;
        progress.finished = true;
        ++progress.laps;
        return;
    }
    constexpr T max_laps = T(1e6);  // keeps the conversion to int defined on a tiny path
    const int laps = static_cast<int>(lesser(progress.distance / length, max_laps));
    progress.distance = std::fmod(progress.distance, length);
    progress.laps += laps;
    if (repeat == Repeat::back_and_forth && laps % 2 == 1) progress.reversed = !progress.reversed;
}

}  // namespace detail::inline STEER_ISA

/// Moves exactly `distance` along the path, past any number of points, and returns the new position. By
/// default it loops around a closed path and stops at the end of an open one.
template <Vector V>
V move_along(const Path<V>& path, PathProgress<Scalar<V>>& progress, Scalar<V> distance,
             std::optional<Repeat> repeat = {}) {
    STEER_ASSERT(distance >= 0 && is_finite(distance), "distance must be finite and not negative");
    detail::move_progress(progress, distance, path.length(), detail::repeat_on(path, repeat));
    return path.point_at(path_distance(path, progress));
}

}  // namespace steer
