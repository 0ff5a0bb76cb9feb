#pragma once

// Routes on a tile grid: jump point search (Harabor and Grastien, 2011) where every cost is 1, plain A* where
// costs differ, and A* on a visibility graph for routes at any angle.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include <glm/common.hpp>

#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/detail/grid/any_angle.hpp>
#include <steer/navigation/detail/grid/jump_points.hpp>
#include <steer/navigation/detail/grid/steps.hpp>
#include <steer/navigation/route_status.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace steer {

/// Options for `GridSearch`.
struct GridSearchOptions {
    /// The unit's width in cells, from 1 to `TileGrid::max_unit_size`, as for `TileGrid::is_open`. A wider
    /// unit makes the search slower.
    int size = 1;
};

/// Finds routes on tile grids. Keep one for each thread and use it again: it allocates only to grow.
/// A start or goal off the grid, or a bad size, is `invalid`. A start or goal where the unit does not fit is
/// `unreachable`.
class GridSearch {
public:
    /// Finds the cheapest route by straight and diagonal steps that cut no corner, as the cells where it
    /// turns.
    RouteStatus find(const TileGrid& grid, Cell start, Cell goal, const GridSearchOptions& options = {}) {
        return run(grid, start, goal, options.size, [&](const auto& rows, const auto& columns) {
            frontier_.restart(grid.cell_count());
            frontier_.reach(grid.index(start), grid.index(start), 0, 0);
            const bool found = grid.is_uniform() ? jump_point_search(grid, rows, columns, goal)
                                                 : a_star(grid, goal, options.size);
            if (!found) return false;
            trace_back(grid, start, goal);
            cost_ = frontier_.cost(grid.index(goal));
            return true;
        });
    }

    /// Finds the shortest route in straight lines at any angle, as the corners where it turns: from the
    /// corner (x, y) of the start cell to that of the goal. It may graze walls, and takes no account of
    /// costs.
    RouteStatus find_any_angle(const TileGrid& grid, Cell start, Cell goal,
                               const GridSearchOptions& options = {}) {
        return run(grid, start, goal, options.size, [&](const auto& rows, const auto& columns) {
            using Search = detail::AnyAngleSearch<std::remove_cvref_t<decltype(rows)>>;
            const Search search{rows, columns, {grid.width(), grid.height()}, goal, frontier_, cones_};
            if (!search.run(start, route_)) return false;
            cost_ = 0;
            for (std::size_t i = 1; i < route_.size(); ++i)
                cost_ += detail::straight_length(route_[i - 1], route_[i]);
            return true;
        });
    }

    /// The last search's route, from start to goal, and empty after a failure. It lasts until the next
    /// search.
    [[nodiscard]] std::span<const Cell> route() const { return route_; }

    /// That route's cost, or after `find_any_angle` its length in cells. It is unlimited after a failure.
    [[nodiscard]] double cost() const {
        if (route_.empty()) return unlimited<double>;
        return cost_;
    }

private:
    using Id = detail::Frontier::Id;

    // Validates the arguments, and calls search(rows, columns) with the cells on which a unit of this size
    // fits.
    template <std::predicate<const detail::BitRows&, const detail::BitRows&> Search>
    RouteStatus run(const TileGrid& grid, Cell start, Cell goal, int size, const Search& search) {
        route_.clear();
        if (!grid.contains(start) || !grid.contains(goal) || size < 1 || size > TileGrid::max_unit_size)
            return RouteStatus::invalid;
        if (!grid.connects(start, goal) || !grid.is_open(start, size) || !grid.is_open(goal, size))
            return RouteStatus::unreachable;
        const bool found =
            size == 1 ? search(grid.rows(), grid.columns())
                      : search(detail::WideRows{&grid.rows(), size}, detail::WideRows{&grid.columns(), size});
        return found ? RouteStatus::found : RouteStatus::unreachable;
    }

    template <detail::Rows R>
    bool jump_point_search(const TileGrid& grid, const R& rows, const R& columns, Cell goal) {
        for (Id node = frontier_.pop(); node != grid.index(goal); node = frontier_.pop()) {
            if (node == detail::Frontier::none) return false;
            const Cell cell = grid.cell_at(node);
            const auto relax = [&, cost_here = frontier_.cost(node)](Cell next) {
                const double cost = cost_here + detail::octile_distance(cell, next);
                if (frontier_.improves(grid.index(next), cost))
                    frontier_.reach(grid.index(next), node, cost, detail::octile_distance(next, goal));
            };
            const detail::JumpPointScanner<R, decltype(relax)> scanner{rows, columns, goal, relax};
            scanner.expand(cell, cell - grid.cell_at(frontier_.parent(node)));
        }
        return true;
    }

    // Where costs differ, no step can be skipped.
    bool a_star(const TileGrid& grid, Cell goal, int size) {
        const auto least_cost = static_cast<double>(grid.least_cost());
        for (Id node = frontier_.pop(); node != grid.index(goal); node = frontier_.pop()) {
            if (node == detail::Frontier::none) return false;
            detail::for_each_step(grid, grid.cell_at(node), size, [&](Cell next, double step) {
                const double cost = frontier_.cost(node) + step;
                if (frontier_.improves(grid.index(next), cost))
                    frontier_.reach(grid.index(next), node, cost,
                                    least_cost * detail::octile_distance(next, goal));
            });
        }
        return true;
    }

    // Follows the parents from the goal, and keeps only the cells where the route turns.
    void trace_back(const TileGrid& grid, Cell start, Cell goal) {
        const auto add = [&](Cell cell) {
            if (cell == route_.back()) return;
            const std::size_t n = route_.size();
            const bool goes_straight =
                n > 1 && glm::sign(cell - route_[n - 1]) == glm::sign(route_[n - 1] - route_[n - 2]);
            if (goes_straight) route_.pop_back();
            route_.push_back(cell);
        };
        route_.push_back(goal);
        for (Cell cell = goal; cell != start;) {
            const Cell parent = grid.cell_at(frontier_.parent(grid.index(cell)));
            const Cell span = glm::abs(cell - parent);
            // A jump goes diagonally first, and then straight.
            add(parent + glm::sign(cell - parent) * detail::lesser(span.x, span.y));
            add(parent);
            cell = parent;
        }
        std::reverse(route_.begin(), route_.end());
    }

    detail::Frontier frontier_;
    std::vector<detail::Cone> cones_;
    std::vector<Cell> route_;
    double cost_ = 0;  // of the route, if there is one
};

}  // namespace steer
