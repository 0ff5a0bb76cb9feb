// From the world to a screen.
#pragma once

#include <cmath>
#include <span>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace sim {

using Point = glm::dvec2;
using Position = glm::dvec3;

/// The part of the world that a picture shows.
struct View {
    Point low{0};
    Point high{1};
    bool y_down = false;  ///< As in tile maps and most 2D canvases.

    [[nodiscard]] Point size() const { return high - low; }
};

/// The smallest view that holds the points, grown by a margin in world units. It always has an area.
View view_around(std::span<const Point> points, double margin);

/// How a 3D world is seen. By default it is from a little above and aside, with z up.
struct Camera {
    double aside = 0.45;  ///< The turn about the up axis, in radians.
    double above = 0.35;  ///< The angle down from the horizon, in radians.
    bool y_up = false;
};

/// Where a point of a 3D world appears, without perspective.
Point project(Position point, const Camera& camera = {});

/// A box in 3D.
struct Bounds {
    Position low{0};
    Position high{0};

    /// The bits of a number under 8 choose `high` for x, y and z.
    [[nodiscard]] Position corner(int bits) const {
        return low + Position(bits & 1, bits >> 1 & 1, bits >> 2) * (high - low);
    }
};

/// The smallest box that holds the points.
Bounds bounds_of(std::span<const glm::vec3> points);

/// Where a 3D scene takes place, and how it is seen at first.
struct Space {
    Bounds bounds{};
    Camera camera{};
};

/// The view that holds a space, grown by a margin.
View view_of(const Space& space, double margin = 0);

/// A view fitted into the middle of a screen, without distortion. Screen y runs down from the top left.
class Viewport {
public:
    Viewport(const View& view, Point screen_size);

    [[nodiscard]] Point to_screen(Point world) const { return origin_ + world * scale_; }
    [[nodiscard]] Point to_world(Point screen) const { return (screen - origin_) / scale_; }
    [[nodiscard]] Point direction_to_screen(Point world) const { return world * scale_; }
    [[nodiscard]] double length_to_screen(double world) const { return world * scale_.x; }

private:
    Point scale_{1};
    Point origin_{0};
};

inline bool is_finite(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

}  // namespace sim
