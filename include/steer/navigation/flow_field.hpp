#pragma once

#include <cmath>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include <glm/common.hpp>

#include <steer/core/vector.hpp>
#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/route_status.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace steer {

struct FlowFieldOptions {
    int size = 1;  // the unit's width in cells, as for TileGrid::is_open
};

// The way from every cell of a grid to its cheapest goal, for any number of units to share. Points are in
// cells. It is a snapshot: build it again after the grid changes, which allocates only to grow.
//
// Costs spread from the goals as a wave front does (fast marching; Sethian, 1996) and not in eight
// directions, so the flow crosses open ground at any angle and bends where the cost changes.
class FlowField {
public:
    // Goals where the unit does not fit are left out, and with none left the field is empty and the status
    // `unreachable`. A goal off the grid or a bad size is `invalid`, and leaves the field as it was.
    RouteStatus build(const TileGrid& grid, std::span<const Cell> goals,
                      const FlowFieldOptions& options = {}) {
        if (options.size < 1 || options.size > TileGrid::max_unit_size) return RouteStatus::invalid;
        for (const Cell goal : goals) {
            if (!grid.contains(goal)) return RouteStatus::invalid;
        }
        extent_ = {grid.width(), grid.height()};
        unit_size_ = options.size;
        flows_.assign(grid.cell_count(), {});
        frontier_.restart(grid.cell_count());
        for (const Cell goal : goals) {
            if (grid.is_open(goal, unit_size_)) frontier_.reach(index(goal), index(goal), 0, 0);
        }
        RouteStatus status = RouteStatus::unreachable;
        for (Id node = frontier_.pop(); node != detail::Frontier::none; node = frontier_.pop()) {
            for (const Cell side : {Cell(1, 0), Cell(0, 1), Cell(-1, 0), Cell(0, -1)})
                spread(grid, grid.cell_at(node) - side, side);
            status = RouteStatus::found;
        }
        return status;
    }

    RouteStatus build(const TileGrid& grid, Cell goal, const FlowFieldOptions& options = {}) {
        return build(grid, std::span(&goal, 1), options);
    }

    [[nodiscard]] int unit_size() const { return unit_size_; }

    // Whether a goal can be reached from the cell.
    [[nodiscard]] bool reaches(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < extent_.x && cell.y < extent_.y &&
               frontier_.is_closed(index(cell));
    }

    // Estimates of the way's cost and of its length in cells. Unlimited where there is no way.
    [[nodiscard]] double cost(Cell cell) const {
        return reaches(cell) ? frontier_.cost(index(cell)) : unlimited<double>;
    }
    [[nodiscard]] float length(Cell cell) const {
        if (!reaches(cell)) return unlimited<float>;
        return flows_[index(cell)].length;
    }

    // Where the way leads. Near the divide between two goals, a unit may end at the other.
    [[nodiscard]] std::optional<Cell> goal(Cell cell) const {
        if (!reaches(cell)) return {};
        const auto id = static_cast<int>(frontier_.parent(index(cell)));
        return Cell(id % extent_.x, id / extent_.x);
    }

    // Where a unit on the cell has its center: in the middle, or for an even size on the far corner.
    [[nodiscard]] glm::dvec2 center(Cell cell) const {
        return glm::dvec2(cell) + (unit_size_ % 2 == 0 ? 1 : 0.5);
    }

    // The cell with the nearest such center. Far off the grid, it is just some cell off the grid.
    [[nodiscard]] Cell cell_at(glm::dvec2 point) const {
        constexpr double bound = 2 * TileGrid::max_side;
        if (!is_finite(point)) point = glm::dvec2(bound);
        return Cell(glm::floor(glm::clamp(point - center({0, 0}) + 0.5, -bound, bound)));
    }

    // The unit direction at a point, blended between cells, or zero on a goal's center and where there is no
    // way. Followed, it leaves a cell only for a cheaper one, so it neither loops nor enters a wall.
    template <Vector2 V>
    [[nodiscard]] V direction(V point) const {
        const Cell cell = cell_at(glm::dvec2(point));
        if (!reaches(cell)) return V(0);
        const glm::dvec2 offset = glm::dvec2(point) - center(cell);
        if (cost(cell) == 0) return V(unit(-offset));

        const Cell lean(offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1);
        glm::dvec2 blend = blended(cell, lean, offset);
        for (const int i : {0, 1}) {
            Cell next = cell;
            next[i] += lean[i];
            if (blend[i] * lean[i] > 0 && !(cost(next) < cost(cell))) blend[i] = 0;
        }
        if (blend.x * lean.x > 0 && blend.y * lean.y > 0 && !reaches(cell + lean))
            blend[std::abs(blend.x) < std::abs(blend.y) ? 0 : 1] = 0;
        return V(detail::dot(blend, flow(cell)) > 0.1 ? unit(blend) : flow(cell));
    }

private:
    using Id = detail::Frontier::Id;

    struct Flow {
        glm::vec2 direction{0};
        float length = 0;
    };

    [[nodiscard]] Id index(Cell cell) const { return static_cast<Id>(cell.y * extent_.x + cell.x); }
    [[nodiscard]] glm::dvec2 flow(Cell cell) const { return glm::dvec2(flows_[index(cell)].direction); }

    // Offers a cell the ways through its newly settled neighbor on one side: straight there, or between that
    // and a settled neighbor at right angles. The frontier's parent of a cell is its goal.
    void spread(const TileGrid& grid, Cell cell, Cell side) {
        if (reaches(cell) || !grid.is_open(cell, unit_size_)) return;
        const auto step = static_cast<double>(grid.cost(cell));
        const double ahead = cost(cell + side);

        Cell flank = side;
        double lead = -1;  // how much sooner the front came to the flank
        for (const Cell across : {Cell(side.y, side.x), Cell(-side.y, -side.x)}) {
            const double sooner = ahead - cost(cell + across);
            if (sooner > lead && sooner < step && grid.is_open(cell + side + across, unit_size_)) {
                flank = across;
                lead = sooner;
            }
        }
        // The slopes toward the two neighbors, in units of the cell's cost, make a unit vector.
        const double gap = lead / step;
        const double slope = flank == side ? 1 : (std::sqrt(2 - gap * gap) - gap) / 2;
        const double flank_slope = flank == side ? 0 : slope + gap;
        const double total = ahead + slope * step;
        if (!frontier_.improves(index(cell), total)) return;

        const Cell steepest = cell + flank;
        frontier_.reach(index(cell), frontier_.parent(index(steepest)), total, 0);
        const double way = (1 + slope * static_cast<double>(length(cell + side)) +
                            flank_slope * static_cast<double>(length(steepest))) /
                           (slope + flank_slope);
        flows_[index(cell)] = {glm::vec2(glm::dvec2(side) * slope + glm::dvec2(flank) * flank_slope),
                               static_cast<float>(way)};
    }

    // Bilinear over the four cells around a point. Walls push back, and a flow that opposes is left out.
    [[nodiscard]] glm::dvec2 blended(Cell cell, Cell lean, glm::dvec2 offset) const {
        const glm::dvec2 own = flow(cell);
        glm::dvec2 sum(0);
        for (const Cell pick : {Cell(0, 0), Cell(1, 0), Cell(0, 1), Cell(1, 1)}) {
            const Cell other = cell + pick * lean;
            const glm::dvec2 share = glm::abs(glm::dvec2(1 - pick) - glm::abs(offset));
            glm::dvec2 vote = own;
            if (!reaches(other)) {
                vote -= lateral(glm::dvec2(pick * lean), own);
            } else if (cost(other) == 0) {
                vote = unit(glm::dvec2(other - cell) - offset);
            } else if (detail::dot(flow(other), own) >= 0) {
                vote = flow(other);
            }
            sum += vote * (share.x * share.y);
        }
        return sum;
    }

    Cell extent_{0};
    int unit_size_ = 1;
    detail::Frontier frontier_;
    std::vector<Flow> flows_;
};

}  // namespace steer
