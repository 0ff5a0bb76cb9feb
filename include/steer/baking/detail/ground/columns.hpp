#pragma once

// Lists the triangles over each cell of a tile. The cells only sort them: outlines come from the triangles
// themselves.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/baking/detail/input/tiling.hpp>

namespace steer::detail::inline STEER_ISA::baking {

// A triangle, relative to its tile.
struct Surface {
    enum class Kind : std::uint8_t { floor, steep, wall, ceiling };

    std::array<Point3, 3> corners;
    Id shell;
    std::uint8_t area;
    Kind kind = Kind::wall;
    int facing = 0;     // 1 if its front is up, -1 if it is down, and 0 if it is upright
    Point gradient{0};  // the rise for each unit along x and y, unless it is upright
    Range heights{};
    Box<Point> box{};  // these two are its outline once it has grown as a floor
    std::array<Point3, 3>
        borders{};  // for each side, an inward normal, and in z its least product with a point

    Surface(const std::array<Point3, 3>& given, const Triangle& triangle, const Rules& rules)
        : corners(given),
          shell(triangle.shell),
          area(triangle.area),
          heights(ConvexPolygon(given).heights()) {
        constexpr double steepest_bevel = 8;
        const Point3 normal = normal_of(corners);
        if (normal.z == 0) return;
        facing = normal.z > 0 ? 1 : -1;
        if (facing < 0) std::swap(corners[1], corners[2]);
        gradient = -Point(normal) / normal.z;
        if (squared(gradient) <= square(rules.slope)) {
            kind = facing > 0 ? Kind::floor : Kind::ceiling;
        } else if (facing > 0 && squared(gradient) <= square(steepest_bevel)) {
            kind = Kind::steep;
        }
        box = expanded(mesh::box_around(outline()), floor_growth);
        for (std::size_t i = 0; i < 3; ++i) {
            const Point inward = perpendicular(Point(corners[(i + 1) % 3] - corners[i]));
            borders[i] = {inward, detail::dot(inward, Point(corners[i])) -
                                      floor_growth * (std::abs(inward.x) + std::abs(inward.y))};
        }
    }

    [[nodiscard]] std::array<Point, 3> outline() const {
        return {Point(corners[0]), Point(corners[1]), Point(corners[2])};
    }

    [[nodiscard]] double plane_height_at(Point point) const {
        return corners[0].z + detail::dot(gradient, point - Point(corners[0]));
    }

    [[nodiscard]] double height_at(Point point) const {
        return clamped(plane_height_at(point), heights.low, heights.high);
    }

    [[nodiscard]] Range heights_in(const Box<Point>& square) const {
        const double middle = plane_height_at(center(square));
        const double reach =
            (std::abs(gradient.x) + std::abs(gradient.y)) * (square.max.x - square.min.x) / 2;
        return {clamped(middle - reach, heights.low, heights.high),
                clamped(middle + reach, heights.low, heights.high)};
    }

    // Whether its grown outline holds all of a square with this center and half width.
    [[nodiscard]] bool holds(Point middle, double reach) const {
        return middle.x - reach >= box.min.x && middle.x + reach <= box.max.x &&
               middle.y - reach >= box.min.y && middle.y + reach <= box.max.y &&
               all_of(borders, [&](const Point3& border) {
                   return border.x * middle.x + border.y * middle.y -
                              reach * (std::abs(border.x) + std::abs(border.y)) >=
                          border.z;
               });
    }

    // Whether the triangle itself covers a cell.
    [[nodiscard]] bool covers(const Box<Point>& cell) const {
        return facing != 0 && holds(center(cell), cell_size / 2.0 + floor_growth);
    }

    // Calls visit(normal, least) for the sides of its grown outline, as `ConvexPolygon::keep` takes them.
    template <std::invocable<const Point3&, double> Visit>
    void for_each_border(const Visit& visit) const {
        for (const Point3& border : borders) visit({border.x, border.y, 0}, border.z);
        visit({1, 0, 0}, box.min.x);
        visit({-1, 0, 0}, -box.max.x);
        visit({0, 1, 0}, box.min.y);
        visit({0, -1, 0}, -box.max.y);
    }

    [[nodiscard]] ConvexPolygon grown_within(ConvexPolygon window) const {
        for_each_border([&](const Point3& normal, double least) { window.keep(normal, least); });
        return window;
    }
};

// A surface's part in one cell. Its heights may be a little too wide.
struct Piece {
    Id surface;
    bool is_walkable;
    Range heights;
};

// Cells are numbered row by row, with the margin.
inline constexpr int grid_side = tile_cells + 2 * margin_cells;
inline constexpr Id cell_count = grid_side * grid_side;

// Counterclockwise from the cell's lower side.
inline constexpr std::array<std::array<int, 2>, 4> side_offsets{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

// Counted from the tile's corner.
inline glm::ivec2 place_of(Id cell) { return glm::ivec2(cell % grid_side, cell / grid_side) - margin_cells; }

// None beyond the margin.
inline Id cell_at(glm::ivec2 place) {
    place += margin_cells;
    return lesser(place.x, place.y) >= 0 && greater(place.x, place.y) < grid_side
               ? static_cast<Id>(place.y * grid_side + place.x)
               : none;
}

inline Id cell_beside(Id cell, std::size_t side) {
    return cell_at(place_of(cell) + glm::ivec2(side_offsets[side][0], side_offsets[side][1]));
}

inline bool is_in_margin(Id cell) {
    const glm::ivec2 place = place_of(cell);
    return lesser(place.x, place.y) < 0 || greater(place.x, place.y) >= tile_cells;
}

inline Box<Point> box_of(Id cell) {
    return {Point(place_of(cell) * cell_size), Point((place_of(cell) + 1) * cell_size)};
}

// A list for each cell.
template <class Item>
struct CellLists {
    std::vector<Item> items{};
    std::vector<Id> starts{0};

    // Ends the list of the next cell.
    void close() { starts.push_back(static_cast<Id>(items.size())); }

    [[nodiscard]] std::span<Item> operator[](Id cell) {
        return std::span(items).subspan(starts[cell], starts[cell + 1] - starts[cell]);
    }
    [[nodiscard]] std::span<const Item> operator[](Id cell) const {
        return std::span(items).subspan(starts[cell], starts[cell + 1] - starts[cell]);
    }
};

struct Columns {
    std::vector<Surface> surfaces{};
    CellLists<Piece> pieces{};  // the highest first

    [[nodiscard]] const Surface& surface_of(const Piece& piece) const { return surfaces[piece.surface]; }
};

// It has no pieces if they are more than the meter allows.
STEER_KERNEL inline Columns columns_of(const Soup& soup, TileKey tile, const TileInput& input,
                                       const Rules& rules, WorkMeter& work) {
    constexpr std::uint64_t piece_work = 32;  // so that a limit on work is one on memory too
    Columns columns;
    columns.surfaces.reserve(input.triangles.size());
    std::vector<std::pair<Id, Piece>> found;
    std::vector<Id> ends(cell_count + 1);
    for (const Id id : input.triangles) {
        const Surface& surface = columns.surfaces.emplace_back(
            corners_in(tile, soup.corners(soup.triangles[id])), soup.triangles[id], rules);
        const auto index = static_cast<Id>(columns.surfaces.size() - 1);
        const std::size_t before = found.size();
        for_each_square(
            surface.corners, cell_size, surface.kind == Surface::Kind::wall ? wall_growth : floor_growth,
            glm::ivec2(-margin_cells), glm::ivec2(tile_cells + margin_cells - 1),
            [&](glm::ivec2 place, const Range& in_row) {
                const Id cell = cell_at(place);
                const Range heights =
                    surface.kind == Surface::Kind::wall ? in_row : surface.heights_in(box_of(cell));
                found.emplace_back(cell, Piece{index, surface.kind == Surface::Kind::floor, heights});
                ++ends[cell + 1];
            });
        if (!work.afford(piece_work * (found.size() - before + 1))) return {};
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    columns.pieces = {std::vector<Piece>(found.size()), ends};
    for (const auto& [cell, piece] : found) columns.pieces.items[ends[cell]++] = piece;
    for (Id cell = 0; cell < cell_count; ++cell) {
        const std::span<Piece> pieces = columns.pieces[cell];
        std::sort(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
            return a.heights.high > b.heights.high ||
                   (a.heights.high == b.heights.high && a.surface > b.surface);
        });
    }
    return columns;
}

}  // namespace steer::detail::inline STEER_ISA::baking
