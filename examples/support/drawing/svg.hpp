// A picture as an SVG file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "examples/support/drawing/picture.hpp"

namespace sim {

/// Bodies in motion. Every frame has the same bodies in the same order.
struct Film {
    double frame_seconds = 0.1;
    std::vector<std::vector<Marker>> frames{};
};

/// The whole document, 960 pixels on the view's longer side, with the caption in a strip below the picture.
/// A film plays over the picture in a loop. A viewer that cannot play it shows its last frame.
std::string to_svg(const Picture& picture, std::string_view caption, const Film& film = {});

}  // namespace sim
