#pragma once

// Flow fields: the way from every cell of a grid to a goal. detail/grid/wave_front.hpp works out the costs.

#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>

#include <glm/common.hpp>

#include <steer/core/vector.hpp>
#include <steer/navigation/detail/grid/wave_front.hpp>
#include <steer/navigation/route_status.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace steer {

/// Options for `FlowField::build` and `follow`.
struct FlowFieldOptions {
    /// The unit's width in cells, from 1 to `TileGrid::max_unit_size`, as for `TileGrid::is_open`. It should
    /// cover the body's diameter; a larger one closes narrow gaps.
    int size = 1;
    /// The highest cost of a way, which on plain ground is its length in cells. Farther cells are not
    /// reached, and take no time.
    double range = unlimited<double>;
};

/// The way from every cell of a grid to its cheapest goal, for any number of units to share. Points are in
/// cells. The field is a snapshot: `update` it after the grid changes. It allocates only to grow.
class FlowField {
public:
    /// Builds the field for several goals. Goals where the unit does not fit are left out, and with none left
    /// the field is empty and the status is `unreachable`. A goal off the grid or a bad option is `invalid`,
    /// and leaves the field as it was.
    RouteStatus build(const TileGrid& grid, std::span<const Cell> goals,
                      const FlowFieldOptions& options = {}) {
        if (!is_valid(grid, goals, options)) return RouteStatus::invalid;
        is_spreading_ = false;
        front_.begin(grid, goals, options.size, options.range);
        front_.spread(grid);
        return status();
    }

    /// Builds the field for one goal.
    RouteStatus build(const TileGrid& grid, Cell goal, const FlowFieldOptions& options = {}) {
        return build(grid, std::span(&goal, 1), options);
    }

    /// Keeps the field on a goal that moves; call it in each step. It works on a new field for `budget` cells
    /// at a time, and returns `searching` while the last one is still in use. It also does an `update`.
    RouteStatus follow(const TileGrid& grid, Cell goal, std::size_t budget = 4096,
                       const FlowFieldOptions& options = {}) {
        const std::span goals(&goal, 1);
        if (!is_valid(grid, goals, options)) return RouteStatus::invalid;
        if (!is_spreading_ || !next_.fits(grid)) {
            is_spreading_ = !front_.is_for(grid, goal, options.size, options.range);
            if (is_spreading_) next_.begin(grid, goals, options.size, options.range);
        }
        if (is_spreading_ && next_.spread(grid, budget)) {
            std::swap(front_, next_);
            is_spreading_ = false;
        }
        update(grid);
        return front_.is_for(grid, goal, options.size, options.range) ? status() : RouteStatus::searching;
    }

    /// Catches up with the grid's changes, for the same goals and size. The work follows the cells whose way
    /// changes, and the costs are then within 0.2% of a new `build`'s. A grid of another size is `invalid`,
    /// and leaves the field as it was.
    RouteStatus update(const TileGrid& grid) {
        if (!front_.fits(grid)) return RouteStatus::invalid;
        front_.update(grid);
        return status();
    }

    /// The width in cells of the unit that the field was built for.
    [[nodiscard]] int unit_size() const { return front_.unit_size(); }

    /// Whether a goal can be reached from the cell.
    [[nodiscard]] bool reaches(Cell cell) const { return front_.reaches(cell); }

    /// An estimate of the cost from the cell to its goal, and unlimited where there is no way.
    [[nodiscard]] double cost(Cell cell) const { return front_.cost(cell); }

    /// An estimate of that way's length in cells, and unlimited where there is no way.
    [[nodiscard]] float length(Cell cell) const {
        if (!reaches(cell)) return unlimited<float>;
        return front_.flow(cell).length;
    }

    /// The goal that the way from the cell leads to, if there is one. Near the divide between two goals, a
    /// unit may end at the other.
    [[nodiscard]] std::optional<Cell> goal(Cell cell) const {
        return reaches(cell) ? std::optional(front_.goal(cell)) : std::nullopt;
    }

    /// Where a unit on the cell has its center: in the middle, or for an even size on the far corner.
    [[nodiscard]] glm::dvec2 center(Cell cell) const {
        return glm::dvec2(cell) + (unit_size() % 2 == 0 ? 1 : 0.5);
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
    static bool is_valid(const TileGrid& grid, std::span<const Cell> goals, const FlowFieldOptions& options) {
        return options.size >= 1 && options.size <= TileGrid::max_unit_size &&
               !detail::is_nan(options.range) && options.range >= 0 &&
               detail::all_of(goals, [&](Cell goal) { return grid.contains(goal); });
    }

    [[nodiscard]] RouteStatus status() const {
        return front_.has_open_goal() ? RouteStatus::found : RouteStatus::unreachable;
    }
    [[nodiscard]] glm::dvec2 flow(Cell cell) const { return glm::dvec2(front_.flow(cell).direction); }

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

    detail::WaveFront front_;
    detail::WaveFront next_;  // for `follow`
    bool is_spreading_ = false;
};

}  // namespace steer
