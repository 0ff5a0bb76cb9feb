// A picture as a flat list of numbers. page/draw_list.js reads it.
//
// Each item has a head of five numbers: its `Item`, its color as 0xRRGGBB, its opacity, 1 if it is filled,
// and how many numbers follow.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "examples/support/drawing/picture.hpp"

namespace play {

/// What follows an item's head.
enum class Item {
    // In pixels.
    polyline,  ///< x, y, x, y, ...
    polygon,   ///< x, y, x, y, ...
    circle,    ///< x, y, radius
    text,      ///< x, y, and the code points
    // In the 3D world.
    wire,  ///< x, y, z, x, y, z, ...
    ball,  ///< These four have a middle, the direction of their own y axis, and three half sizes.
    block,
    rod,
    cone,
    sheet,  ///< The corners of a `sim::Sheet`. A list that has any replaces all that came before.
};

/// Leaves out an item with a number that is not finite.
inline void add_item(std::vector<float>& list, Item item, const sim::Style& style,
                     const std::vector<double>& numbers) {
    if (!std::all_of(numbers.begin(), numbers.end(), [](double x) { return std::isfinite(x); })) return;
    const auto [r, g, b] = style.color;
    list.insert(list.end(), {static_cast<float>(item), static_cast<float>(r << 16 | g << 8 | b),
                             static_cast<float>(style.opacity), style.filled ? 1.0F : 0.0F,
                             static_cast<float>(numbers.size())});
    for (const double number : numbers) list.push_back(static_cast<float>(number));
}

/// The shapes, with the picture's view in the middle of the canvas.
std::vector<float> to_draw_list(const sim::Picture& picture, sim::Point canvas_size);

/// The solids of a picture that keeps its depth.
std::vector<float> to_solid_list(const sim::Picture& picture, bool with_scenery);

}  // namespace play
