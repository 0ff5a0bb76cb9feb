#pragma once

// Where debug drawing goes. steer.hpp leaves this folder out, so it costs nothing until you include it.

#include <string_view>

#include <steer/core/vector.hpp>

namespace steer {

/// What a mark shows. Pick its color by this.
enum class DebugRole {
    velocity,    ///< A vehicle's present velocity.
    wish,        ///< A wished velocity, its label, or the point to stop at.
    feeler,      ///< A ray or a sweep, or a border between a mesh's areas.
    hit,         ///< Where a feeler hits.
    prediction,  ///< Where a target is expected.
    path,        ///< A path, a route, or a mesh's link.
    range,       ///< How far a vehicle looks, and whom it sees. Also a mesh's inner edges.
    limit,       ///< A line that a crowd agent's velocity may not cross, or a mesh's wall.
};

/// Your own type that draws. It has the members `line(from, to, role)`, `circle(center, radius, role)` and
/// `text(point, text, role)`. In 3D a circle stands for a sphere.
template <class Sink, class V>
concept DebugSinkOf = requires(Sink& sink, V point, Scalar<V> radius, std::string_view text, DebugRole role) {
    sink.line(point, point, role);
    sink.circle(point, radius, role);
    sink.text(point, text, role);
};

}  // namespace steer
