// A picture as an SVG file.
#pragma once

#include <string>
#include <string_view>

#include "examples/support/drawing/picture.hpp"

namespace sim {

/// The whole document, 960 pixels on the view's longer side, with the caption in a strip below the picture.
std::string to_svg(const Picture& picture, std::string_view caption);

}  // namespace sim
