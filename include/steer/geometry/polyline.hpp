#pragma once

// Cleaning up lists of points, such as pen input, before they become a Path.

#include <cmath>
#include <cstddef>
#include <vector>

#include <steer/core/assert.hpp>
#include <steer/geometry/path.hpp>

namespace steer {

// Points evenly spread along the path, at most `spacing` apart, with the ends of an open one kept.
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

// The few points whose polyline stays within `tolerance` of all the others (Douglas and Peucker, 1973).
template <Vector V>
std::vector<V> simplified(const std::vector<V>& points, Scalar<V> tolerance) {
    if (points.size() < 3) return points;
    std::vector<V> kept{points.front()};
    std::vector<std::size_t> ends{points.size() - 1};  // of the stretches still to do, the next one last
    // A long zigzag would take quadratic time, so no stretch starts out longer than this.
    constexpr std::size_t longest = 2048;
    while (ends.back() > longest) ends.push_back(ends.back() - longest);
    for (std::size_t begin = 0; !ends.empty();) {
        const Segment<V> chord{points[begin], points[ends.back()]};
        std::size_t farthest = begin;
        auto worst = tolerance;
        for (std::size_t i = begin + 1; i < ends.back(); ++i) {
            const auto distance = nearest(chord, points[i]).distance;
            if (distance <= worst) continue;
            worst = distance;
            farthest = i;
        }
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
