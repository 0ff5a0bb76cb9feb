// Puts the library's debug drawing into a picture.
#pragma once

#include <array>
#include <string>

#include <steer/debug/sink.hpp>

#include "examples/support/drawing/picture.hpp"
#include "examples/support/running/agent.hpp"

namespace sim {

struct DebugLook {
    Color color;
    const char* meaning;
};

/// By `steer::DebugRole`.
inline constexpr std::array debug_looks{DebugLook{colors::white, "a velocity"},
                                        DebugLook{colors::green, "a wish, or where it stops"},
                                        DebugLook{colors::yellow, "a feeler, or the border of an area"},
                                        DebugLook{colors::red, "where a feeler hits"},
                                        DebugLook{colors::violet, "where a target is expected"},
                                        DebugLook{colors::blue, "a route or a link"},
                                        DebugLook{colors::gray, "a range of sight, or a mesh's edge"},
                                        DebugLook{colors::red, "a limit on a velocity, or a mesh's wall"}};

struct DebugSink {
    Picture& picture;
    Point shift{0};  ///< Added to all that is drawn in 2D.

    template <Vector V>
    void line(V from, V to, steer::DebugRole role) {
        picture.add(Wire{{placed(from), placed(to)}, {use(role), 0.8}});
    }

    template <Vector V>
    void circle(V center, steer::Scalar<V> radius, steer::DebugRole role) {
        picture.add(Ball{placed(center), static_cast<double>(radius), {use(role), 0.6}});
    }

    template <Vector V>
    void text(V at, std::string_view text, steer::DebugRole role) {
        picture.add(Label{picture.flatten(placed(at)), std::string(text), use(role)});
    }

private:
    template <Vector V>
    [[nodiscard]] Position placed(V point) const {
        return to_3d(point) + Position(shift, 0);
    }

    Color use(steer::DebugRole role) {
        picture.debug_roles |= 1U << static_cast<unsigned>(role);
        return debug_looks.at(static_cast<std::size_t>(role)).color;
    }
};

}  // namespace sim
