#pragma once

#include <cmath>
#include <optional>

#include <steer/core/assert.hpp>
#include <steer/geometry/path.hpp>

namespace steer {

// What to do at the end.
enum class Repeat { once, loop, back_and_forth };

// How far one follower has come. It only ever moves on from where it was, so crossings cannot make it jump.
template <Real T>
struct PathProgress {
    T distance = 0;         // in the direction of travel, from the end where this lap began
    bool reversed = false;  // traveling from the last point to the first
    int laps = 0;           // times that it has reached the end
    bool finished = false;  // at the end, for Repeat::once
    bool joined = false;    // whether a steering follower has come near the path yet
};

// The progress as the path's own distance, optionally from some way ahead.
template <Vector V>
Scalar<V> path_distance(const Path<V>& path, const PathProgress<Scalar<V>>& progress, Scalar<V> ahead = 0) {
    return progress.reversed ? path.length() - (progress.distance + ahead) : progress.distance + ahead;
}

namespace detail {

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
    const int laps = static_cast<int>(lesser(progress.distance / length, T(1e6)));
    progress.distance = std::fmod(progress.distance, length);
    progress.laps += laps;
    if (repeat == Repeat::back_and_forth && laps % 2 == 1) progress.reversed = !progress.reversed;
}

}  // namespace detail

// A mover on rails: goes exactly that far along the path, past any number of points, and returns where it is.
// By default it loops a closed path and stops at the end of an open one.
template <Vector V>
V move_along(const Path<V>& path, PathProgress<Scalar<V>>& progress, Scalar<V> distance,
             std::optional<Repeat> repeat = {}) {
    STEER_ASSERT(distance >= 0 && is_finite(distance), "distance must be finite and not negative");
    detail::move_progress(progress, distance, path.length(), detail::repeat_on(path, repeat));
    return path.point_at(path_distance(path, progress));
}

}  // namespace steer
