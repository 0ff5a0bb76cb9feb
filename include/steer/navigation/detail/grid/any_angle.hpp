#pragma once

// Lazy Theta* (Nash, Koenig and Tovey, 2010): A* over the cells' corners, where a corner takes its parent's
// parent as its own, and that shortcut is tested only once the corner is expanded.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <vector>

#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/detail/grid/line_of_sight.hpp>

namespace steer::detail {

inline double straight_length(Cell a, Cell b) {
    const glm::dvec2 offset(b - a);
    return std::sqrt(offset.x * offset.x + offset.y * offset.y);
}

// One search. Corner (x, y) is that corner of cell (x, y), so there is one more each way than there are
// cells.
template <Rows R>
class LazyThetaStar {
public:
    LazyThetaStar(const TileGrid& grid, const R& rows, const R& columns, Cell start, Cell goal)
        : rows_(rows),
          columns_(columns),
          last_corner_(grid.width(), grid.height()),
          start_(start),
          goal_(goal) {}

    // Fills `route` with the corners at which the route turns. False if there is no route.
    bool search(Frontier& frontier, std::vector<Cell>& route) const {
        if (sees(start_, goal_)) {
            route.assign({start_, goal_});
            return true;
        }
        frontier.restart(id(last_corner_) + 1);
        frontier.reach(id(start_), id(start_), 0, 0);
        for (Id node = frontier.pop(); node != id(goal_); node = frontier.pop()) {
            if (node == Frontier::none) return false;
            repair_parent(frontier, node);
            const Id parent = frontier.parent(node);
            const Cell from = corner_at(parent);
            for_each_neighbor(corner_at(node), [&](Cell next) {
                if (frontier.is_closed(id(next))) return;
                const double cost = frontier.cost(parent) + straight_length(from, next);
                if (!frontier.improves(id(next), cost) || !sees(corner_at(node), next)) return;
                frontier.reach(id(next), parent, cost, straight_length(next, goal_));
            });
        }
        repair_parent(frontier, id(goal_));
        // On the way back from the goal, the route drops each corner that it can see past.
        for (Id node = id(goal_); route.empty() || route.back() != start_; node = frontier.parent(node)) {
            while (route.size() > 1 && sees(corner_at(node), route[route.size() - 2])) route.pop_back();
            route.push_back(corner_at(node));
        }
        std::reverse(route.begin(), route.end());
        return true;
    }

private:
    using Id = Frontier::Id;

    [[nodiscard]] Id id(Cell corner) const {
        return static_cast<Id>(corner.y * (last_corner_.x + 1) + corner.x);
    }
    [[nodiscard]] Cell corner_at(Id node) const {
        return {static_cast<int>(node) % (last_corner_.x + 1), static_cast<int>(node) / (last_corner_.x + 1)};
    }

    // A pinch is a corner where two walls touch diagonally. A route never turns on one, and starts or ends on
    // one only by way of that corner's own cell.
    [[nodiscard]] bool may_end(Cell corner, Cell other) const {
        if (!is_pinch(rows_, corner)) return true;
        if (other.x < corner.x || other.y < corner.y) return false;
        if (corner == start_) return true;
        return corner == goal_;
    }

    [[nodiscard]] bool sees(Cell a, Cell b) const {
        return may_end(a, b) && may_end(b, a) && in_sight(rows_, columns_, a, b);
    }

    template <std::invocable<Cell> Visit>
    void for_each_neighbor(Cell corner, const Visit& visit) const {
        for (int y = greater(corner.y - 1, 0); y <= lesser(corner.y + 1, last_corner_.y); ++y) {
            for (int x = greater(corner.x - 1, 0); x <= lesser(corner.x + 1, last_corner_.x); ++x) {
                if (Cell(x, y) != corner) visit(Cell(x, y));
            }
        }
    }

    // If the shortcut to a corner turns out to be blocked, the corner takes the best way through a closed
    // neighbor.
    void repair_parent(Frontier& frontier, Id node) const {
        const Cell corner = corner_at(node);
        if (corner == start_ || sees(corner_at(frontier.parent(node)), corner)) return;
        frontier.reroute(node, node, unlimited<double>);
        const auto try_parent = [&](Id parent) {
            const double cost = frontier.cost(parent) + straight_length(corner_at(parent), corner);
            if (cost < frontier.cost(node) && sees(corner_at(parent), corner))
                frontier.reroute(node, parent, cost);
        };
        for_each_neighbor(corner, [&](Cell neighbor) {
            if (!frontier.is_closed(id(neighbor))) return;
            try_parent(frontier.parent(id(neighbor)));
            try_parent(id(neighbor));
        });
    }

    const R& rows_;
    const R& columns_;
    Cell last_corner_;  // the corner opposite (0, 0)
    Cell start_;
    Cell goal_;
};

}  // namespace steer::detail
