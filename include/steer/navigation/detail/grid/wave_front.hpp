#pragma once

// The costs and flows of a flow field, by the fast marching method (Sethian, 1996). Costs spread from the
// goals as a wave front does, and not in eight directions, so the flow crosses open ground at any angle and
// bends where the cost changes.
//
// After a change they are repaired as in Lifelong Planning A* (Koenig, Likhachev and Furcy, 2004): a cell
// that no longer agrees with its neighbors is lowered, or else forgotten and reached anew, cheapest first.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/core/detail/reset_on_move.hpp>
#include <steer/core/vector.hpp>
#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace steer::detail::inline STEER_ISA {

class WaveFront {
public:
    using Id = Frontier::Id;

    struct Flow {
        glm::vec2 direction{0};  // unit
        float length = 0;        // to the goal, in cells
    };

    // The goals must be on the grid. Call `spread` next.
    void begin(const TileGrid& grid, std::span<const Cell> goals, int unit_size, double range) {
        width_ = grid.width();
        height_ = grid.height();
        unit_size_ = unit_size;
        range_ = range;
        goals_.clear();
        for (const Cell goal : goals) goals_.push_back(index(goal));
        std::sort(goals_.begin(), goals_.end());
        restart(grid);
    }

    // Reaches up to a number of cells. True once it has them all.
    bool spread(const TileGrid& grid, std::size_t cells = ~std::size_t{0}) {
        for (; cells > 0; --cells) {
            const Id node = frontier_.pop();
            if (node == Frontier::none) return true;
            for (const Cell side : sides()) {
                const Cell cell = cell_at(node) - side;
                if (reaches(cell) || !grid.is_open(cell, unit_size_)) continue;
                const Way way = way_by(grid, cell, side);
                if (way.cost > range_ || !frontier_.improves(index(cell), way.cost)) continue;
                frontier_.reach(index(cell), way.goal, way.cost, 0);
                flows_[index(cell)] = way.flow;
            }
        }
        return false;
    }

    [[nodiscard]] bool is_for(const TileGrid& grid, Cell goal, int unit_size, double range) const {
        return fits(grid) && goals_.size() == 1 && goals_[0] == index(goal) && unit_size_ == unit_size &&
               range_ == range;
    }

    // The grid must have the size that it had in `build`.
    void update(const TileGrid& grid) {
        if (grid.fingerprint() == fingerprint_) return;
        suspects_.clear();
        // A cell decides where a unit fits around it, and with that which diagonals their neighbors may use.
        const int reach = unit_size_ / 2 + 1;
        const auto suspect_around = [&](Cell cell) {
            for (int y = -reach; y <= reach; ++y) {
                for (int x = -reach; x <= reach; ++x) suspect(cell + Cell(x, y), 0);
            }
        };
        if (!Internals::journal(grid).for_each_since(fingerprint_, suspect_around) || !repair(grid)) {
            restart(grid);
            spread(grid);
        }
        fingerprint_ = grid.fingerprint();
    }

    [[nodiscard]] bool fits(const TileGrid& grid) const {
        return grid.width() == width_ && grid.height() == height_;
    }
    [[nodiscard]] int unit_size() const { return unit_size_; }

    [[nodiscard]] bool has_open_goal() const {
        return any_of(goals_, [&](Id goal) { return frontier_.is_closed(goal); });
    }

    [[nodiscard]] bool reaches(Cell cell) const { return contains(cell) && frontier_.is_closed(index(cell)); }
    [[nodiscard]] double cost(Cell cell) const {
        return reaches(cell) ? frontier_.cost(index(cell)) : unlimited<double>;
    }

    // These two need a cell that is reached.
    [[nodiscard]] const Flow& flow(Cell cell) const { return flows_[index(cell)]; }
    [[nodiscard]] Cell goal(Cell cell) const { return cell_at(frontier_.parent(index(cell))); }

private:
    struct Way {
        double cost = unlimited<double>;
        double upwind_cost = 0;  // of the costlier of the neighbors that it leads to
        Id goal = Frontier::none;
        Flow flow{};
    };

    static std::array<Cell, 4> sides() { return {Cell(1, 0), Cell(0, 1), Cell(-1, 0), Cell(0, -1)}; }

    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
    }
    [[nodiscard]] Id index(Cell cell) const { return static_cast<Id>(cell.y * width_ + cell.x); }
    [[nodiscard]] Cell cell_at(Id node) const {
        return {static_cast<int>(node) % width_, static_cast<int>(node) / width_};
    }

    void restart(const TileGrid& grid) {
        fingerprint_ = grid.fingerprint();
        flows_.resize(grid.cell_count());
        suspects_.reserve(4 * static_cast<std::size_t>(width_ + height_));  // a front across the whole grid
        frontier_.restart(grid.cell_count());
        for (const Id goal : goals_) {
            flows_[goal] = {};
            if (grid.is_open(cell_at(goal), unit_size_)) frontier_.reach(goal, goal, 0, 0);
        }
    }

    // The upwind update of fast marching, for a cell whose neighbor on one side is reached. The way leads
    // straight to that neighbor, or between it and one at right angles that was reached no later, which is
    // the flank.
    [[nodiscard]] Way way_by(const TileGrid& grid, Cell cell, Cell side) const {
        const auto cell_cost = static_cast<double>(grid.cost(cell));
        const double side_cost = cost(cell + side);

        Cell flank = side;  // stays so if there is no flank
        double lead = -1;   // how much sooner the front came to the flank
        for (const Cell across : {Cell(side.y, side.x), Cell(-side.y, -side.x)}) {
            const double sooner = side_cost - cost(cell + across);
            if (sooner >= 0 && sooner > lead && sooner < cell_cost &&
                grid.is_open(cell + side + across, unit_size_)) {
                flank = across;
                lead = sooner;
            }
        }
        // The eikonal equation: the slopes toward the two neighbors, in units of the cell's cost, make a unit
        // vector.
        const double gap = lead / cell_cost;
        const double slope = flank == side ? 1 : (std::sqrt(2 - gap * gap) - gap) / 2;
        const double flank_slope = flank == side ? 0 : slope + gap;
        // The length is carried along the flow: it grows by 1 for each cell of travel.
        const double length = (1 + slope * static_cast<double>(flow(cell + side).length) +
                               flank_slope * static_cast<double>(flow(cell + flank).length)) /
                              (slope + flank_slope);
        return {side_cost + slope * cell_cost,
                side_cost,
                frontier_.parent(index(cell + flank)),
                {glm::vec2(glm::dvec2(side) * slope + glm::dvec2(flank) * flank_slope),
                 static_cast<float>(length)}};
    }

    [[nodiscard]] Way best_way(const TileGrid& grid, Cell cell) const {
        if (!grid.is_open(cell, unit_size_)) return {};
        if (std::binary_search(goals_.begin(), goals_.end(), index(cell))) return {0, -1, index(cell)};
        Way best;
        for (const Cell side : sides()) {
            if (!(cost(cell + side) < best.cost)) continue;
            if (const Way way = way_by(grid, cell, side); way.cost < best.cost) best = way;
        }
        return best.cost <= range_ ? best : Way{};
    }

    // Queues a cell to be looked at, no later than at this cost.
    void suspect(Cell cell, double cost) {
        if (!contains(cell)) return;
        suspects_.emplace_back(cost, index(cell));
        std::push_heap(suspects_.begin(), suspects_.end(), std::greater<>());
    }

    // False, with the work half done, once a new spread would be quicker.
    bool repair(const TileGrid& grid) {
        for (std::size_t looks_left = 256 + grid.cell_count() / 2; !suspects_.empty(); --looks_left) {
            if (looks_left == 0) return false;
            const auto next = suspects_.front();
            while (!suspects_.empty() && suspects_.front() == next) {
                std::pop_heap(suspects_.begin(), suspects_.end(), std::greater<>());
                suspects_.pop_back();
            }
            look_at(grid, cell_at(next.second), next.first);
        }
        return true;
    }

    // `front` is the cost up to which all cells are right.
    void look_at(const TileGrid& grid, Cell cell, double front) {
        // Any change shifts all costs downstream by a little. It is let fade out at these shares of a cell.
        constexpr double cost_tolerance = 0.001;
        constexpr float length_tolerance = 0.01F;
        const Id node = index(cell);
        const double old_cost = cost(cell);
        Way way = best_way(grid, cell);
        if (!reaches(cell) && way.goal == Frontier::none) return;
        if (way.upwind_cost < old_cost &&
            std::abs(way.cost - old_cost) <= cost_tolerance * static_cast<double>(grid.cost(cell))) {
            way.cost = old_cost;
            flows_[node].direction = way.flow.direction;
            if (way.goal == frontier_.parent(node) &&
                std::abs(way.flow.length - flows_[node].length) <= length_tolerance)
                return;
        }
        const double due = lesser(way.cost, old_cost);
        if (due > front) return suspect(cell, due);

        const bool rises = way.cost > old_cost;
        if (rises) {
            frontier_.forget(node);
            if (way.goal != Frontier::none) suspect(cell, way.cost);
        } else {
            frontier_.close(node, way.goal, way.cost);
            flows_[node] = way.flow;
        }
        for (const Cell side : sides()) {
            const double other = cost(cell + side);
            if (other >= due && grid.is_open(cell + side, unit_size_))
                suspect(cell + side, rises && reaches(cell + side) ? other : due);
        }
    }

    ResetOnMove<int> width_;
    ResetOnMove<int> height_;
    ResetOnMove<int, 1> unit_size_;
    double range_ = 0;
    ResetOnMove<std::uint64_t> fingerprint_;       // the grid's
    std::vector<Id> goals_;                        // sorted, and with those where the unit does not fit now
    Frontier frontier_;                            // keeps each cell's cost, and its goal as its parent
    std::vector<Flow> flows_;                      // by cell
    std::vector<std::pair<double, Id>> suspects_;  // a heap, by the cost at which each is due
};

}  // namespace steer::detail::inline STEER_ISA
