#pragma once

// Recovering a follower's progress after its path was replaced.

#include <steer/geometry/path_progress.hpp>

namespace steer::detail::inline STEER_ISA {

// Moves the progress to the path's nearest point. The laps and the direction of travel are kept.
template <Vector V>
void rejoin(const Path<V>& path, V position, PathProgress<Scalar<V>>& progress) {
    const auto nearest_distance = path.project(position);
    progress.distance = progress.reversed ? path.length() - nearest_distance : nearest_distance;
    progress.finished = false;
    progress.joined = false;
}

// Whether the progress must come from another path: it lies past the end of this one, or it has finished more
// than the tolerance short of the end.
template <Vector V>
bool is_from_another_path(const Path<V>& path, const PathProgress<Scalar<V>>& progress, Scalar<V> tolerance) {
    return progress.distance > path.length() ||
           (progress.finished && path.length() - progress.distance > tolerance);
}

}  // namespace steer::detail::inline STEER_ISA
