#pragma once

// Flow fields by the fast marching method (Sethian, 1996). Costs spread from the goals as a wave front does,
// and not in eight directions, so the flow crosses open ground at any angle and bends where the cost changes.

#include <cmath>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include <glm/common.hpp>

#include <steer/core/detail/reset_on_move.hpp>
#include <steer/core/vector.hpp>
#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/route_status.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace steer {

/// Options for `FlowField::build`.
struct FlowFieldOptions {
    /// The unit's width in cells, from 1 to `TileGrid::max_unit_size`, as for `TileGrid::is_open`. It should
    /// cover the body's diameter; a larger one closes narrow gaps.
    int size = 1;
};

/// The way from every cell of a grid to its cheapest goal, for any number of units to share. Points are in
/// cells. The field is a snapshot: build it again after the grid changes, which allocates only to grow.
class FlowField {
public:
    /// Builds the field for several goals. Goals where the unit does not fit are left out, and with none left
    /// the field is empty and the status is `unreachable`. A goal off the grid or a bad size is `invalid`,
    /// and leaves the field as it was.
    RouteStatus build(const TileGrid& grid, std::span<const Cell> goals,
                      const FlowFieldOptions& options = {}) {
        if (options.size < 1 || options.size > TileGrid::max_unit_size) return RouteStatus::invalid;
        for (const Cell goal : goals) {
            if (!grid.contains(goal)) return RouteStatus::invalid;
        }
        width_ = grid.width();
        height_ = grid.height();
        unit_size_ = options.size;
        flows_.assign(grid.cell_count(), {});
        frontier_.restart(grid.cell_count());
        for (const Cell goal : goals) {
            if (grid.is_open(goal, unit_size_)) frontier_.reach(index(goal), index(goal), 0, 0);
        }
        RouteStatus status = RouteStatus::unreachable;
        for (Id node = frontier_.pop(); node != detail::Frontier::none; node = frontier_.pop()) {
            for (const Cell side : {Cell(1, 0), Cell(0, 1), Cell(-1, 0), Cell(0, -1)})
                update_cell(grid, grid.cell_at(node) - side, side);
            status = RouteStatus::found;
        }
        return status;
    }

    /// Builds the field for one goal.
    RouteStatus build(const TileGrid& grid, Cell goal, const FlowFieldOptions& options = {}) {
        return build(grid, std::span(&goal, 1), options);
    }

    /// The width in cells of the unit that the field was built for.
    [[nodiscard]] int unit_size() const { return unit_size_; }

    /// Whether a goal can be reached from the cell.
    [[nodiscard]] bool reaches(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_ &&
               frontier_.is_closed(index(cell));
    }

    /// An estimate of the cost from the cell to its goal, and unlimited where there is no way.
    [[nodiscard]] double cost(Cell cell) const {
        return reaches(cell) ? frontier_.cost(index(cell)) : unlimited<double>;
    }

    /// An estimate of that way's length in cells, and unlimited where there is no way.
    [[nodiscard]] float length(Cell cell) const {
        if (!reaches(cell)) return unlimited<float>;
        return flows_[index(cell)].length;
    }

    /// The goal that the way from the cell leads to, if there is one. Near the divide between two goals, a
    /// unit may end at the other.
    [[nodiscard]] std::optional<Cell> goal(Cell cell) const {
        if (!reaches(cell)) return {};
        const auto id = static_cast<int>(frontier_.parent(index(cell)));
        return Cell(id % width_, id / width_);
    }

    /// Where a unit on the cell has its center: in the middle, or for an even size on the far corner.
    [[nodiscard]] glm::dvec2 center(Cell cell) const {
        return glm::dvec2(cell) + (unit_size_ % 2 == 0 ? 1 : 0.5);
    }

    /// The cell whose `center` is nearest. A point that is far off the grid, or not finite, gives some cell
    /// off the grid.
    [[nodiscard]] Cell cell_at(glm::dvec2 point) const {
        constexpr double bound = 2 * TileGrid::max_side;  // off every grid, and within an int
        if (!is_finite(point)) point = glm::dvec2(bound);
        return Cell(glm::floor(glm::clamp(point - center({0, 0}) + 0.5, -bound, bound)));
    }

    /// The unit direction at a point, blended between cells, or zero on a goal's center and where there is no
    /// way. A unit that follows it leaves a cell only for a cheaper one, so it neither loops nor enters a
    /// wall.
    template <Vector2 V>
    [[nodiscard]] V direction(V point) const {
        constexpr double least_agreement = 0.1;  // a blend with less along the cell's own flow is not used

        const Cell cell = cell_at(glm::dvec2(point));
        if (!reaches(cell)) return V(0);
        const glm::dvec2 offset = glm::dvec2(point) - center(cell);
        if (cost(cell) == 0) return V(unit(-offset));

        // The point lies in the quarter of its cell that is toward this diagonal neighbor.
        const Cell quadrant(offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1);
        glm::dvec2 blend = blended(cell, quadrant, offset);
        // The blend must not lead into a neighbor that is no cheaper, nor straight at a blocked corner.
        for (glm::length_t i = 0; i < 2; ++i) {
            Cell next = cell;
            next[i] += quadrant[i];
            if (blend[i] * quadrant[i] > 0 && !(cost(next) < cost(cell))) blend[i] = 0;
        }
        if (blend.x * quadrant.x > 0 && blend.y * quadrant.y > 0 && !reaches(cell + quadrant))
            (std::abs(blend.x) < std::abs(blend.y) ? blend.x : blend.y) = 0;
        return V(detail::dot(blend, flow(cell)) > least_agreement ? unit(blend) : flow(cell));
    }

private:
    using Id = detail::Frontier::Id;

    struct Flow {
        glm::vec2 direction{0};  // unit
        float length = 0;        // to the goal, in cells
    };

    [[nodiscard]] Id index(Cell cell) const { return static_cast<Id>(cell.y * width_ + cell.x); }
    [[nodiscard]] glm::dvec2 flow(Cell cell) const { return glm::dvec2(flows_[index(cell)].direction); }

    // The upwind update of fast marching, for a cell whose neighbor on one side has just got its final cost.
    // The way leads straight to that neighbor, or between it and a finished neighbor at right angles, which
    // is the flank.
    void update_cell(const TileGrid& grid, Cell cell, Cell side) {
        if (reaches(cell) || !grid.is_open(cell, unit_size_)) return;
        const auto cell_cost = static_cast<double>(grid.cost(cell));
        const double side_cost = cost(cell + side);

        Cell flank = side;  // stays so if there is no flank
        double lead = -1;   // how much sooner the front came to the flank
        for (const Cell across : {Cell(side.y, side.x), Cell(-side.y, -side.x)}) {
            const double sooner = side_cost - cost(cell + across);
            if (sooner > lead && sooner < cell_cost && grid.is_open(cell + side + across, unit_size_)) {
                flank = across;
                lead = sooner;
            }
        }
        // The eikonal equation: the slopes toward the two neighbors, in units of the cell's cost, make a unit
        // vector.
        const double gap = lead / cell_cost;
        const double slope = flank == side ? 1 : (std::sqrt(2 - gap * gap) - gap) / 2;
        const double flank_slope = flank == side ? 0 : slope + gap;
        const double total = side_cost + slope * cell_cost;
        if (!frontier_.improves(index(cell), total)) return;

        const Cell steepest = cell + flank;
        frontier_.reach(index(cell), frontier_.parent(index(steepest)), total, 0);
        // The length is carried along the flow: it grows by 1 for each cell of travel.
        const double way = (1 + slope * static_cast<double>(length(cell + side)) +
                            flank_slope * static_cast<double>(length(steepest))) /
                           (slope + flank_slope);
        flows_[index(cell)] = {glm::vec2(glm::dvec2(side) * slope + glm::dvec2(flank) * flank_slope),
                               static_cast<float>(way)};
    }

    // Bilinear interpolation over the four cells around a point. A wall pushes the flow away, a goal draws it
    // to its center, and a flow that opposes the cell's own is left out.
    [[nodiscard]] glm::dvec2 blended(Cell cell, Cell quadrant, glm::dvec2 offset) const {
        const glm::dvec2 own = flow(cell);
        glm::dvec2 sum(0);
        for (const Cell corner : {Cell(0, 0), Cell(1, 0), Cell(0, 1), Cell(1, 1)}) {
            const Cell other = cell + corner * quadrant;
            const glm::dvec2 weight = glm::abs(glm::dvec2(1 - corner) - glm::abs(offset));
            glm::dvec2 sample = own;
            if (!reaches(other)) {
                sample -= lateral(glm::dvec2(corner * quadrant), own);
            } else if (cost(other) == 0) {
                sample = unit(glm::dvec2(other - cell) - offset);
            } else if (detail::dot(flow(other), own) >= 0) {
                sample = flow(other);
            }
            sum += sample * (weight.x * weight.y);
        }
        return sum;
    }

    detail::ResetOnMove<int> width_;
    detail::ResetOnMove<int> height_;
    detail::ResetOnMove<int, 1> unit_size_;
    detail::Frontier frontier_;  // keeps each cell's cost, and its goal as its parent
    std::vector<Flow> flows_;    // by cell
};

}  // namespace steer
