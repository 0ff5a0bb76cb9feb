#pragma once

// The minimum-curvature racing line within a track's widths. Each point of the line slides across the track
// to minimize the sum of squared curvature, by Gauss-Newton steps with an interior-point method for the
// edges. The solver is in detail/least_bend.hpp.

#include <optional>

#include <steer/driving/chassis.hpp>
#include <steer/driving/detail/track_lines.hpp>
#include <steer/geometry/path.hpp>

namespace steer {

/// Options of `racing_line` and `plan_circuit`.
template <Real T>
struct RacingLineOptions {
    /// The distance to keep between the car's side and the track's edge. A sixth of the car's width by
    /// default. Larger is safer, and costs lap time.
    std::optional<T> margin{};
};

/// The smooth line of least squared curvature that keeps the car within the track's widths. Plan it once,
/// when the level loads.
template <Vector2 V>
Path<V> racing_line(const Path<V>& track, const Chassis<V>& car,
                    const RacingLineOptions<Scalar<V>>& options = {}) {
    return detail::line_within(track, car, options.margin, 0);
}

}  // namespace steer
