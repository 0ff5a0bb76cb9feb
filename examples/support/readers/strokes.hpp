// Pen strokes from a file.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "examples/support/readers/result.hpp"

namespace sim {

using Stroke = std::vector<glm::dvec2>;
using Drawing = std::vector<Stroke>;

inline constexpr std::size_t max_drawing_points = 100'000;

/// Reads a table of stroke, x, y. A new stroke begins wherever the stroke's number changes.
Result<Drawing> read_drawing(const std::string& path);

}  // namespace sim
