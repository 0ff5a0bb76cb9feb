// Puts the library's debug drawing into a picture.
#pragma once

#include <array>
#include <string>

#include <steer/debug/sink.hpp>

#include "examples/support/drawing/picture.hpp"
#include "examples/support/running/agent.hpp"

namespace sim {

struct DebugSink {
    Picture& picture;
    Point shift{0};   ///< Added to all that is drawn.
    Camera camera{};  ///< For 3D points.

    template <Vector V>
    void line(V from, V to, steer::DebugRole role) {
        picture.add(sim::line(flat(from), flat(to), {color(role), 0.8}));
    }

    template <Vector V>
    void circle(V center, steer::Scalar<V> radius, steer::DebugRole role) {
        picture.add(Circle{flat(center), static_cast<double>(radius), {color(role), 0.6}});
    }

    template <Vector V>
    void text(V at, std::string_view text, steer::DebugRole role) {
        picture.add(Label{flat(at), std::string(text), color(role)});
    }

    template <Vector V>
    [[nodiscard]] Point flat(V point) const {
        return shift + (V::length() == 3 ? project(to_3d(point), camera) : Point(point));
    }

    static Color color(steer::DebugRole role) {
        using namespace colors;
        return std::array{white, green, yellow, red, violet, blue, gray, red}.at(
            static_cast<std::size_t>(role));
    }
};

}  // namespace sim
