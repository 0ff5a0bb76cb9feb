#pragma once

// Cleans up a list of points, such as pen input, by even resampling or by the Ramer-Douglas-Peucker algorithm
// (Douglas and Peucker, 1973).

#include <cmath>
#include <cstddef>
#include <vector>

#include <steer/core/assert.hpp>
#include <steer/geometry/path.hpp>

namespace steer {

/// Points spread evenly along the path, at most the distance `spacing` apart. Both ends of an open path are
/// kept. The spacing must be positive, and give fewer than 100 million points.
template <Vector V>
std::vector<V> resampled(const Path<V>& path, Scalar<V> spacing) {
    using T = Scalar<V>;
    STEER_ASSERT(spacing > 0 && path.length() / spacing < T(1e8), "spacing must be positive and not tiny");
    if (path.length() == 0) return {path.points().begin(), path.points().end()};
    const T steps = detail::greater(std::ceil(path.length() / spacing), 1);
    std::vector<V> points(static_cast<std::size_t>(steps) + (path.closed() ? 0 : 1));
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = path.point_at(path.length() * (static_cast<T>(i) / steps));
    return points;
}

/// A few of the points, whose polyline passes within the distance `tolerance` of all the others. Both ends
/// are kept. A larger tolerance keeps fewer points.
template <Vector V>
std::vector<V> simplified(const std::vector<V>& points, Scalar<V> tolerance) {
    if (points.size() < 3) return points;
    std::vector<V> kept{points.front()};
    // A stack of the last indices of the stretches that are left. Each starts where the one above it ends.
    std::vector<std::size_t> ends{points.size() - 1};
    // A long zigzag would take quadratic time, so no stretch starts out longer than this.
    constexpr std::size_t max_stretch = 2048;
    while (ends.back() > max_stretch) ends.push_back(ends.back() - max_stretch);
    for (std::size_t begin = 0; !ends.empty();) {
        const Segment<V> chord{points[begin], points[ends.back()]};
        std::size_t farthest = begin;
        auto max_distance = tolerance;
        for (std::size_t i = begin + 1; i < ends.back(); ++i) {
            const auto distance = nearest(chord, points[i]).distance;
            if (distance <= max_distance) continue;
            max_distance = distance;
            farthest = i;
        }
        // Split the stretch at a point that is too far from its chord, or else accept the chord.
        if (farthest != begin) {
            ends.push_back(farthest);
        } else {
            begin = ends.back();
            ends.pop_back();
            kept.push_back(chord.to);
        }
    }
    return kept;
}

}  // namespace steer
