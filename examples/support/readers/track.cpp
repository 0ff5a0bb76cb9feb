#include "examples/support/readers/track.hpp"

#include "examples/support/readers/table.hpp"
#include "examples/support/readers/text_file.hpp"

namespace sim {

Result<Track> read_track(const std::string& path) {
    const auto rows = read_table(path, {"x", "y", "right", "left"});
    if (!rows) return Error{rows.error()};

    Track track;
    for (const Row& row : *rows) {
        const glm::dvec2 point{row.values[0], row.values[1]};
        const double right = row.values[2];
        const double left = row.values[3];
        if (right < 0 || left < 0) return error_at(path, row.line, "a width is negative");
        if (right + left == 0) return error_at(path, row.line, "the track has no width");
        if (!track.points.empty() && point == track.points.back()) continue;
        track.points.push_back(point);
        track.right.push_back(right);
        track.left.push_back(left);
    }
    if (track.points.size() > 1 && track.points.back() == track.points.front()) {
        track.points.pop_back();
        track.right.pop_back();
        track.left.pop_back();
    }
    if (track.points.size() < 3) {
        return error_at(
            path, rows->empty() ? 1 : rows->back().line,
            "a track needs 3 different points, but this has " + std::to_string(track.points.size()));
    }
    return track;
}

}  // namespace sim
