// A race track from a file.
#pragma once

#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "examples/support/readers/result.hpp"

namespace sim {

/// A loop of at least three points, none the same as the next. The last one joins the first.
struct Track {
    std::vector<glm::dvec2> points{};
    std::vector<double> right{};  ///< The width to that side of each point.
    std::vector<double> left{};
};

/// Reads a table of x, y, width to the right, width to the left. Repeated points are dropped.
Result<Track> read_track(const std::string& path);

}  // namespace sim
