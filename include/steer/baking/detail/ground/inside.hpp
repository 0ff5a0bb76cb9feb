#pragma once

// Tells which corners of a cell are inside a solid. A point is if one shell both ends below it and ends above
// it, as counted by the ways that its triangles face. So a bridge with no underside hides no ground.

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include <steer/baking/detail/ground/columns.hpp>

namespace steer::detail::inline STEER_ISA::baking {

class InsideTest {
public:
    explicit InsideTest(const Columns& columns) : columns_(columns) {}

    template <std::invocable<Point> Visit>
    void for_each_corner_inside(Id cell, double height, const Visit& visit) {
        if (!may_be_inside(cell, height)) return;
        const std::array<Point, 4> corners = mesh::corners_of(box_of(cell));
        for (std::size_t i = 0; i < 4; ++i) {
            // Just off the lattice, no point is on an edge between two triangles.
            if (cell != cell_) list_crossings(cell, corners[i] + Point(0.3183, 0.1371), crossings_[i]);
            if (is_inside(crossings_[i], height)) visit(corners[i]);
        }
        cell_ = cell;
    }

private:
    using Crossing = std::tuple<Id, double, int>;  // a shell, a height, and the way that it faces there

    [[nodiscard]] bool may_be_inside(Id cell, double height) const {
        bool has_top = false;
        bool has_bottom = false;
        for (const Piece& piece : columns_.pieces[cell]) {
            const int facing = columns_.surface_of(piece).facing;
            has_top = has_top || (facing > 0 && piece.heights.high > height);
            has_bottom = has_bottom || (facing < 0 && piece.heights.low <= height);
        }
        return has_top && has_bottom;
    }

    STEER_KERNEL void list_crossings(Id cell, Point point, std::vector<Crossing>& crossings) const {
        crossings.clear();
        for (const Piece& piece : columns_.pieces[cell]) {
            const Surface& surface = columns_.surface_of(piece);
            if (surface.facing != 0 && surface.holds(point, floor_growth))
                crossings.emplace_back(surface.shell, surface.height_at(point), surface.facing);
        }
        std::sort(crossings.begin(), crossings.end());
    }

    static bool is_inside(const std::vector<Crossing>& crossings, double height) {
        int tops = 0;
        int bottoms = 0;
        for (std::size_t i = 0; i < crossings.size(); ++i) {
            const auto [shell, at, facing] = crossings[i];
            at > height ? tops += facing : bottoms -= facing;
            if (i + 1 < crossings.size() && std::get<0>(crossings[i + 1]) == shell) continue;
            if (tops > 0 && bottoms > 0) return true;
            tops = bottoms = 0;
        }
        return false;
    }

    const Columns& columns_;
    Id cell_ = none;  // that the crossings are of
    std::array<std::vector<Crossing>, 4> crossings_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
