// A picture in character cells.
#pragma once

#include "examples/support/drawing/canvas.hpp"
#include "examples/support/drawing/picture.hpp"

namespace sim {

/// The picture, as large as fits in this many columns and rows.
Canvas paint(const Picture& picture, glm::ivec2 cells);

/// The point of the world that `paint` shows in the middle of a cell.
Point cell_to_world(glm::ivec2 cell, const View& view, glm::ivec2 cells);

}  // namespace sim
