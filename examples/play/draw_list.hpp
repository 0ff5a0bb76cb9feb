// A picture as a flat list of numbers, which page/paint.js draws on a canvas.
#pragma once

#include <vector>

#include "examples/support/drawing/picture.hpp"

namespace play {

/// What follows an item's head. Places and lengths are in pixels.
enum class Item {
    clip,      ///< left, top, width, height
    polyline,  ///< x, y, x, y, ...
    polygon,   ///< x, y, x, y, ...
    circle,    ///< x, y, radius
    text,      ///< x, y, and the code points
};

/// Each item has a head of five numbers: its `Item`, its color as 0xRRGGBB, its opacity, 1 if it is filled,
/// and how many numbers follow.
std::vector<float> to_draw_list(const sim::Picture& picture, sim::Point canvas_size);

}  // namespace play
