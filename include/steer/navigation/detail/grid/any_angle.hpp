#pragma once

// Shortest routes at any angle: A* on the visibility graph of the walls' outer corners, whose edges are found
// as they are needed. A shortest route is taut, so from each corner only the directions that bend around its
// wall are scanned.

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include <glm/common.hpp>

#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/detail/grid/corner_scan.hpp>

namespace steer::detail::inline STEER_ISA {

inline double straight_length(Cell a, Cell b) {
    const glm::dvec2 offset(b - a);
    return std::sqrt(offset.x * offset.x + offset.y * offset.y);
}

// One search. There is one more corner each way than there are cells.
template <Rows R>
struct AnyAngleSearch {
    using Id = Frontier::Id;

    const R& rows;
    const R& columns;
    Cell last_corner;  // the one opposite (0, 0)
    Cell goal;
    Frontier& frontier;
    std::vector<Cone>& cones;

    // Fills `route` with the corners at which the route turns. False if there is no route.
    bool run(Cell start, std::vector<Cell>& route) const {
        frontier.restart(id(last_corner) + 1);
        frontier.reach(id(start), id(start), 0, 0);
        for (Id node = frontier.pop(); node != id(goal); node = frontier.pop()) {
            if (node == Frontier::none) return false;
            node == id(start) ? scan_from_start(start)
                              : scan_around(corner_at(node), corner_at(frontier.parent(node)));
        }
        for (Id node = id(goal); route.empty() || route.back() != start; node = frontier.parent(node)) {
            if (route.size() > 1) {
                const Cell a = route.back() - route[route.size() - 2];
                const Cell b = corner_at(node) - route.back();
                if (a.x * b.y == a.y * b.x) route.pop_back();
            }
            route.push_back(corner_at(node));
        }
        std::reverse(route.begin(), route.end());
        return true;
    }

private:
    [[nodiscard]] Id id(Cell corner) const {
        return static_cast<Id>(corner.y * (last_corner.x + 1) + corner.x);
    }
    [[nodiscard]] Cell corner_at(Id node) const {
        return {static_cast<int>(node) % (last_corner.x + 1), static_cast<int>(node) / (last_corner.x + 1)};
    }

    // A bit for each blocked cell at a corner. Bit 0 is toward (-1, -1), 1 toward (1, -1), 2 toward (-1, 1).
    [[nodiscard]] unsigned walls_at(Cell corner) const {
        const auto bit = [&](int x, int y) { return is_set(rows, corner.x + x, corner.y + y) ? 0U : 1U; };
        return bit(-1, -1) | bit(0, -1) << 1 | bit(-1, 0) << 2 | bit(0, 0) << 3;
    }

    // Where two walls touch diagonally, a route starts or ends only by way of that corner's own cell.
    [[nodiscard]] bool is_pinch(Cell corner) const { return walls_at(corner) == 0b0110; }

    void relax(Cell from, Cell corner) const {
        if (corner == goal ? is_pinch(goal) && (from.x < goal.x || from.y < goal.y)
                           : !std::has_single_bit(walls_at(corner)))
            return;
        const double cost = frontier.cost(id(from)) + straight_length(from, corner);
        if (frontier.improves(id(corner), cost))
            frontier.reach(id(corner), id(from), cost, straight_length(corner, goal));
    }

    void scan_from_start(Cell start) const {
        const bool is_free = !is_pinch(start);
        for (const Cell side : {Cell(1, 0), Cell(0, 1), Cell(-1, 0), Cell(0, -1)}) {
            const Cell next(-side.y, side.x);
            if (is_free || side.x + side.y > 0) scan_axis(start, side);
            if (is_free || side.x > 0) scan_between(start, side, next);
        }
    }

    // Scans from the direction in which the route came, around the corner's wall and up to its side.
    void scan_around(Cell corner, Cell parent) const {
        const int bit = std::countr_zero(walls_at(corner));
        const Cell wall(bit % 2 * 2 - 1, bit / 2 * 2 - 1);
        const Cell way = corner - parent;
        const Cell heading = glm::sign(way);
        if (heading == wall) return;
        if (heading.x == 0 || heading.y == 0) scan_axis(corner, heading);
        const Cell side = heading.x == -wall.x ? Cell(0, wall.y) : Cell(wall.x, 0);
        if (heading.x != -wall.x && heading.y != -wall.y)
            return;  // It runs along the wall, which is still ahead.
        scan_axis(corner, side);
        scan_between(corner, way, side);
    }

    void scan_axis(Cell from, Cell direction) const {
        const int run = direction.y == 0 ? level_run(rows, from, direction.x)
                                         : level_run(columns, {from.y, from.x}, direction.y);
        if (run == 0) return;
        const Cell end = from + direction * run;
        const bool passes_goal = glm::clamp(goal, (glm::min)(from, end), (glm::max)(from, end)) == goal;
        relax(from, passes_goal ? goal : end);
    }

    // The two directions are in one quadrant.
    void scan_between(Cell from, Cell a, Cell b) const {
        const int step = a.y + b.y > 0 ? 1 : -1;
        a.y *= step;
        b.y *= step;
        const auto found = [&](Cell corner) { relax(from, corner); };
        const ConeScanner<R, decltype(found)> scanner{rows, from, step, goal, found, cones};
        is_left_of(a, b) ? scanner.scan(a, b) : scanner.scan(b, a);
    }
};

}  // namespace steer::detail::inline STEER_ISA
