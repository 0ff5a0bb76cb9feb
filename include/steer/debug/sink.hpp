#pragma once

// Where debug drawing goes. steer.hpp leaves this folder out, so it costs nothing until you include it.

#include <string_view>

#include <steer/core/vector.hpp>

namespace steer {

// What a mark shows. Pick its color by this.
enum class DebugRole { velocity, wish, feeler, hit, prediction, path, range, limit };

// Your own type with these three members. In 3D a circle stands for a sphere.
template <class Sink, class V>
concept DebugSinkOf = requires(Sink& sink, V point, Scalar<V> radius, std::string_view text, DebugRole role) {
    sink.line(point, point, role);
    sink.circle(point, radius, role);
    sink.text(point, text, role);
};

}  // namespace steer
