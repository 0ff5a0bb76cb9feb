#include "examples/support/drawing/canvas.hpp"

#include <algorithm>
#include <array>

#include <glm/common.hpp>

#include "examples/support/running/text.hpp"

namespace sim {
namespace {

constexpr char32_t blank_braille = 0x2800;

/// The bit of each dot in a braille pattern, row by row.
constexpr std::array<std::uint8_t, 8> braille_bits{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};

/// The nearest entry in the 6×6×6 cube of the 256-color palette, which nearly every terminal has.
int palette_index(Color color) {
    const auto level = [](int channel) { return channel < 48 ? 0 : std::max(1, (channel - 35) / 40); };
    const auto [darkest, brightest] = std::minmax({color.r, color.g, color.b});
    if (brightest - darkest < 36) return 232 + std::clamp((color.g - 3) / 10, 0, 23);  // its ramp of grays
    return 16 + 36 * level(color.r) + 6 * level(color.g) + level(color.b);
}

}  // namespace

Canvas::Canvas(glm::ivec2 cells) : cells_(glm::max(cells, 0)), high_(size()), grid_(index({0, cells_.y})) {}

void Canvas::clip(Point low, Point high) {
    low_ = glm::clamp(low, Point{0}, size());
    high_ = glm::clamp(high, low_, size());
}

bool Canvas::contains(Point at) const {
    return at.x >= low_.x && at.y >= low_.y && at.x < high_.x && at.y < high_.y;
}

std::size_t Canvas::index(glm::ivec2 cell) const {
    const int place = cell.y * cells_.x + cell.x;
    return static_cast<std::size_t>(place);
}

void Canvas::dot(Point at, Color color) {
    if (!contains(at)) return;
    Cell& cell = grid_[index(at / dots_per_cell)];
    if (cell.letter != 0) return;
    cell.dots |= braille_bits[static_cast<std::size_t>(at.y) % 4 * 2 + static_cast<std::size_t>(at.x) % 2];
    cell.color = color;
}

void Canvas::line(Point from, Point to, Color color) {
    const Point along = to - from;
    if (!is_finite(along)) return;
    // Walk the longer axis a dot at a time, and only where it is on the canvas.
    const int axis = std::abs(along.x) >= std::abs(along.y) ? 0 : 1;
    const auto first = static_cast<int>(std::clamp(std::min(from[axis], to[axis]), low_[axis], high_[axis]));
    const auto last = static_cast<int>(std::clamp(std::max(from[axis], to[axis]), low_[axis], high_[axis]));
    for (int i = first; i <= last; ++i) {
        const double share = along[axis] == 0 ? 0 : (i + 0.5 - from[axis]) / along[axis];
        dot(from + along * std::clamp(share, 0.0, 1.0), color);
    }
}

void Canvas::fill(std::span<const Point> polygon, Color color) {
    if (polygon.empty() || !std::all_of(polygon.begin(), polygon.end(), is_finite)) return;
    const auto [top, bottom] =
        std::minmax_element(polygon.begin(), polygon.end(), [](Point a, Point b) { return a.y < b.y; });
    const auto first = static_cast<int>(std::clamp(top->y, low_.y, high_.y));
    const auto last = static_cast<int>(std::clamp(bottom->y, low_.y, high_.y));

    // A dot is set if its center is inside, so tiles that are smaller than a dot keep their share of the
    // area.
    std::vector<double> crossings;
    for (int row = first; row <= last; ++row) {
        const double y = row + 0.5;
        crossings.clear();
        Point a = polygon.back();
        for (const Point b : polygon) {
            if ((a.y < y) != (b.y < y)) crossings.push_back(std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y)));
            a = b;
        }
        std::sort(crossings.begin(), crossings.end());
        const auto column = [&](std::size_t i) {
            return std::lround(std::clamp(crossings[i], low_.x, high_.x));
        };
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            for (long x = column(i); x < column(i + 1); ++x) dot({static_cast<double>(x) + 0.5, y}, color);
        }
    }
}

void Canvas::write(Point start, std::u32string_view text, Color color) {
    for (const char32_t letter : text) {
        if (contains(start)) grid_[index(start / dots_per_cell)] = {.letter = letter, .color = color};
        start.x += dots_per_cell.x;
    }
}

std::vector<std::string> Canvas::rows(bool colored) const {
    std::vector<std::string> lines;
    for (int y = 0; y < cells_.y; ++y) {
        std::string row =
            colored ? "\x1b[48;5;" + std::to_string(palette_index(colors::background)) + "m" : "";
        int ink = -1;
        for (int x = 0; x < cells_.x; ++x) {
            const Cell& cell = grid_[index({x, y})];
            const char32_t glyph = cell.letter != 0 ? cell.letter
                                   : cell.dots != 0 ? blank_braille + cell.dots
                                                    : U' ';
            if (colored && glyph != U' ' && palette_index(cell.color) != ink) {
                ink = palette_index(cell.color);
                row += "\x1b[38;5;" + std::to_string(ink) + "m";
            }
            row += to_utf8({&glyph, 1});
        }
        lines.push_back(colored ? row + "\x1b[0m" : row);
    }
    return lines;
}

}  // namespace sim
