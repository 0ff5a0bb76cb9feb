// Shapes in 3D. A terminal or an SVG shows their outlines, and the playground shows them as they are.
#pragma once

#include <variant>
#include <vector>

#include <glm/vec3.hpp>

#include "examples/support/drawing/color.hpp"
#include "examples/support/drawing/view.hpp"

namespace sim {

struct Wire {
    std::vector<Position> points{};
    Style style{};
};

struct Ball {
    Position center{0};
    double radius = 0;
    Style style{};
};

struct Block {
    Bounds bounds{};
    Style style{};
};

struct Capsule {
    Position from{0};
    Position to{0};
    double radius = 0;
    Style style{};
};

/// A body and the way it faces. One with a height stands on its position, and any other flies.
struct Figure {
    Position position{0};
    Position heading{0};  ///< Of any length.
    double radius = 0;
    double height = 0;
    Color color = colors::white;
};

using Solid = std::variant<Wire, Ball, Block, Capsule, Figure>;

/// Triangles if the style is filled, and otherwise lines. Each has corners of its own.
struct Sheet {
    std::vector<glm::vec3> corners{};
    Style style{};
};

/// A level. It is large and seldom changes, so the playground takes each one over only once.
using Scenery = std::vector<Sheet>;

}  // namespace sim
