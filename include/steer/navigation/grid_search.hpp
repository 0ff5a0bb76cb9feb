#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include <glm/common.hpp>

#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/detail/grid/any_angle.hpp>
#include <steer/navigation/detail/grid/jump_points.hpp>
#include <steer/navigation/route_status.hpp>

namespace steer {

struct GridSearchOptions {
    int size = 1;  // the unit's width in cells, as for TileGrid::is_open
};

// Finds routes on tile grids. Keep one for each thread and use it again: it allocates only to grow.
// A start or goal off the grid is `invalid`; one where the unit does not fit is `unreachable`.
class GridSearch {
public:
    // The cheapest route by straight and diagonal steps that cut no corner, as the cells where it turns.
    RouteStatus find(const TileGrid& grid, Cell start, Cell goal, const GridSearchOptions& options = {}) {
        return run(grid, start, goal, options.size, [&](const auto& rows, const auto& columns) {
            frontier_.restart(grid.cell_count());
            frontier_.reach(grid.index(start), grid.index(start), 0, 0);
            if (!(grid.is_uniform() ? jump(grid, rows, columns, goal) : walk(grid, goal, options.size)))
                return false;
            trace_back(grid, start, goal);
            cost_ = frontier_.cost(grid.index(goal));
            return true;
        });
    }

    // A route in straight lines at any angle, as the corners where it turns: from the corner (x, y) of the
    // start cell to that of the goal. It is close to the shortest, may graze walls, and takes no account of
    // costs.
    RouteStatus find_any_angle(const TileGrid& grid, Cell start, Cell goal,
                               const GridSearchOptions& options = {}) {
        return run(grid, start, goal, options.size, [&](const auto& rows, const auto& columns) {
            if (!detail::AnyAngle(grid, rows, columns, start, goal).search(frontier_, route_)) return false;
            if (start == goal) route_.pop_back();
            cost_ = 0;
            for (std::size_t i = 1; i < route_.size(); ++i)
                cost_ += detail::straight_length(route_[i - 1], route_[i]);
            return true;
        });
    }

    // From start to goal. After a failure it is empty and the cost is unlimited.
    [[nodiscard]] std::span<const Cell> route() const { return route_; }
    [[nodiscard]] double cost() const { return cost_; }

private:
    using Id = detail::Frontier::Id;

    template <class Search>
    RouteStatus run(const TileGrid& grid, Cell start, Cell goal, int size, const Search& search) {
        route_.clear();
        cost_ = unlimited<double>;
        if (!grid.contains(start) || !grid.contains(goal) || size < 1 || size > TileGrid::max_unit_size)
            return RouteStatus::invalid;
        if (!grid.connects(start, goal) || !grid.is_open(start, size) || !grid.is_open(goal, size))
            return RouteStatus::unreachable;
        const bool found =
            size == 1 ? search(grid.rows(), grid.columns())
                      : search(detail::WideRows{&grid.rows(), size}, detail::WideRows{&grid.columns(), size});
        return found ? RouteStatus::found : RouteStatus::unreachable;
    }

    // The length of the shortest steps between two cells in the open.
    static double octile(Cell a, Cell b) {
        const int x = std::abs(a.x - b.x);
        const int y = std::abs(a.y - b.y);
        return detail::greater(x, y) + (detail::diagonal - 1) * detail::lesser(x, y);
    }

    template <detail::Rows R>
    bool jump(const TileGrid& grid, const R& rows, const R& columns, Cell goal) {
        for (Id node = frontier_.pop(); node != grid.index(goal); node = frontier_.pop()) {
            if (node == detail::Frontier::none) return false;
            const Cell cell = grid.cell_at(node);
            const auto found = [&, cost_here = frontier_.cost(node)](Cell next) {
                const double cost = cost_here + octile(cell, next);
                if (frontier_.improves(grid.index(next), cost))
                    frontier_.reach(grid.index(next), node, cost, octile(next, goal));
            };
            detail::Jumps<R, decltype(found)>{rows, columns, goal, found}.expand(
                cell, cell - grid.cell_at(frontier_.parent(node)));
        }
        return true;
    }

    // Plain A*: with costs, no step can be skipped.
    bool walk(const TileGrid& grid, Cell goal, int size) {
        const auto least_cost = static_cast<double>(grid.least_cost());
        for (Id node = frontier_.pop(); node != grid.index(goal); node = frontier_.pop()) {
            if (node == detail::Frontier::none) return false;
            detail::for_each_step(grid, grid.cell_at(node), size, [&](Cell next, double step) {
                const double cost = frontier_.cost(node) + step;
                if (frontier_.improves(grid.index(next), cost))
                    frontier_.reach(grid.index(next), node, cost, least_cost * octile(next, goal));
            });
        }
        return true;
    }

    void trace_back(const TileGrid& grid, Cell start, Cell goal) {
        const auto add = [&](Cell cell) {
            if (cell == route_.back()) return;
            const std::size_t n = route_.size();
            if (n > 1 && glm::sign(cell - route_[n - 1]) == glm::sign(route_[n - 1] - route_[n - 2]))
                route_.pop_back();
            route_.push_back(cell);
        };
        route_.push_back(goal);
        for (Cell cell = goal; cell != start;) {
            const Cell parent = grid.cell_at(frontier_.parent(grid.index(cell)));
            const Cell span = glm::abs(cell - parent);
            add(parent +
                glm::sign(cell - parent) * detail::lesser(span.x, span.y));  // a jump goes diagonally first
            add(cell = parent);
        }
        std::reverse(route_.begin(), route_.end());
    }

    detail::Frontier frontier_;
    std::vector<Cell> route_;
    double cost_ = unlimited<double>;
};

}  // namespace steer
