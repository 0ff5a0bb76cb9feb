#include "examples/support/readers/strokes.hpp"

#include <cmath>

#include "examples/support/readers/table.hpp"
#include "examples/support/readers/text_file.hpp"

namespace sim {

Result<Drawing> read_drawing(const std::string& path) {
    const auto rows = read_table(path, {"stroke", "x", "y"});
    if (!rows) return Error{rows.error()};
    if (rows->empty()) return error_in(path, "there is no point to draw; expected rows of stroke, x, y");
    if (rows->size() > max_drawing_points) {
        return error_at(path, (*rows)[max_drawing_points].line,
                        "is over the limit of " + std::to_string(max_drawing_points) + " points");
    }
    Drawing drawing;
    double current = 0;
    for (const Row& row : *rows) {
        const double stroke = row.values[0];
        if (stroke != std::floor(stroke)) return error_at(path, row.line, "stroke is not a whole number");
        if (drawing.empty() || stroke != current) drawing.emplace_back();
        current = stroke;
        drawing.back().emplace_back(row.values[1], row.values[2]);
    }
    return drawing;
}

}  // namespace sim
