// A grid of character cells to draw on. Each is a letter, or a braille pattern of 2×4 square dots.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "examples/support/drawing/color.hpp"
#include "examples/support/drawing/view.hpp"

namespace sim {

/// Positions are in dots from the top left. Whatever is outside, or not finite, is left out.
class Canvas {
public:
    static constexpr Point dots_per_cell{2, 4};

    /// Columns and rows.
    explicit Canvas(glm::ivec2 cells);

    [[nodiscard]] Point size() const { return Point(cells_) * dots_per_cell; }

    /// From now on, draw only between these corners.
    void clip(Point low, Point high);

    void dot(Point at, Color color);
    void line(Point from, Point to, Color color);
    void fill(std::span<const Point> polygon, Color color);

    /// Letters cover the dots of their cells.
    void write(Point start, std::u32string_view text, Color color);

    /// The rows as UTF-8, each of the full width, with or without a terminal's color codes.
    [[nodiscard]] std::vector<std::string> rows(bool colored) const;

private:
    struct Cell {
        char32_t letter = 0;
        std::uint8_t dots = 0;
        Color color{};
    };

    [[nodiscard]] bool contains(Point at) const;
    [[nodiscard]] std::size_t index(glm::ivec2 cell) const;

    glm::ivec2 cells_;
    Point low_{0};
    Point high_;
    std::vector<Cell> grid_;
};

}  // namespace sim
