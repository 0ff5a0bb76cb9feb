#pragma once

// The soak's own picture of its level: square cells on two floors, with gates, closed areas and links. It
// shares no code with the library's mesh.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include <steer/groups/crowd.hpp>

namespace soak {

using glm::vec2;
using Cell = glm::ivec3;  // z is the floor
using Place = steer::Place<vec2>;
using Box = steer::Box<vec2>;

enum class Terrain { open, tiles, floors, graph, chunks };

inline constexpr float cell_size = 2;
inline constexpr int columns = 18;
inline constexpr int rows = 11;
inline constexpr float loft_height = 4;

inline float distance_to(const Box& box, vec2 point) {
    return glm::length(glm::max(glm::max(box.min - point, point - box.max), vec2(0)));
}

// Whether a line passes through a box, by the slab method.
inline bool crosses(const Box& box, vec2 from, vec2 to) {
    float first = 0;
    float last = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const float run = to[axis] != from[axis] ? to[axis] - from[axis] : 1e-20F;
        const float low = (box.min[axis] - from[axis]) / run;
        const float high = (box.max[axis] - from[axis]) / run;
        first = std::max(first, std::min(low, high));
        last = std::min(last, std::max(low, high));
    }
    return first <= last;
}

// With floors, it has the plan of `hall_with_balcony`: a ramp climbs along the last three rows, from column 6
// to column 12, to a loft over the columns from there on.
struct Level {
    struct Square {
        bool is_blocked = false;
        bool is_closed = false;
        bool is_loaded = true;
        steer::ObstacleHandle obstacle{};
        steer::AreaHandle area{};
    };

    struct Link {
        Cell from;
        Cell to;
        steer::LinkOptions<float> options;
        steer::LinkHandle handle{};
    };

    using Reached = std::array<bool, std::size_t{2} * rows * columns>;

    Terrain terrain;
    std::array<Square, Reached().size()> squares{};
    std::vector<Link> links{};

    static std::size_t index_of(Cell cell) {
        const int index = (cell.z * rows + cell.y) * columns + cell.x;
        return static_cast<std::size_t>(index);
    }
    static Box box_of(Cell cell) {
        return {vec2(cell.x, cell.y) * cell_size, vec2(cell.x + 1, cell.y + 1) * cell_size};
    }

    Square& at(Cell cell) { return squares[index_of(cell)]; }
    [[nodiscard]] const Square& at(Cell cell) const { return squares[index_of(cell)]; }

    [[nodiscard]] bool is_ramp(Cell cell) const {
        return terrain == Terrain::floors && cell.z == 0 && cell.y >= 8 && cell.x >= 6 && cell.x < 12;
    }

    [[nodiscard]] bool exists(Cell cell) const {
        if (cell.x < 0 || cell.y < 0 || cell.x >= columns || cell.y >= rows) return false;
        if (terrain != Terrain::floors) return cell.z == 0;
        return cell.z == 0 ? cell.y < 8 || cell.x < 12 : cell.x >= 12;
    }

    [[nodiscard]] bool is_free(Cell cell) const {
        return exists(cell) && at(cell).is_loaded && !at(cell).is_blocked;
    }

    [[nodiscard]] bool is_whole() const {
        return std::all_of(squares.begin(), squares.end(), [](const Square& each) { return each.is_loaded; });
    }

    [[nodiscard]] Place place_in(Cell cell, vec2 share = vec2(0.5F)) const {
        const vec2 point = (vec2(cell.x, cell.y) + share) * cell_size;
        return {point, is_ramp(cell) ? (point.x - 12) / 3 : loft_height * static_cast<float>(cell.z)};
    }

    [[nodiscard]] Cell cell_of(const Place& place) const {
        const glm::ivec2 cell =
            glm::clamp(glm::ivec2(glm::floor(place.point / cell_size)), {0, 0}, {columns - 1, rows - 1});
        return {cell,
                terrain == Terrain::floors && cell.x >= 12 && place.elevation > loft_height / 2 ? 1 : 0};
    }

    // The cell that a step leads to, if the ground goes on there.
    [[nodiscard]] std::optional<Cell> neighbor(Cell cell, glm::ivec2 step) const {
        Cell next = cell + Cell(step, 0);
        if (terrain == Terrain::floors && cell.y >= 8 && step.y == 0) next.z = next.x >= 12 ? 1 : 0;
        if (!exists(next) || (step.x == 0 && is_ramp(cell) != is_ramp(next))) return std::nullopt;
        return next;
    }

    // Whether walls and closed ground are all around a cell.
    [[nodiscard]] bool is_pocket(Cell cell) const {
        return std::none_of(steps.begin(), steps.end(), [&](glm::ivec2 step) {
            const auto next = neighbor(cell, step);
            return next && is_free(*next) && !at(*next).is_closed;
        });
    }

    // The distance from a place to the nearest wall or ledge, as far as half a cell.
    [[nodiscard]] float clearance(const Place& place) const {
        const Cell cell = cell_of(place);
        if (!is_free(cell)) return 0;
        float least = cell_size / 2;
        const auto is_open = [&](const std::optional<Cell>& next) { return next && is_free(*next); };
        for (const glm::ivec2 step : steps) {
            const glm::ivec2 side(-step.y, step.x);
            const auto next = neighbor(cell, step);
            if (!is_open(next)) {
                least = std::min(least, distance_to(box_of(cell + Cell(step, 0)), place.point));
            } else if (!is_open(neighbor(*next, side))) {
                least = std::min(least, distance_to(box_of(cell + Cell(step + side, 0)), place.point));
            }
        }
        return least;
    }

    // The cells that a body can get to from one, keeping out of those that `is_barred` names.
    [[nodiscard]] Reached reach(Cell from, float radius, const std::function<bool(Cell)>& is_barred) const {
        Reached reached{};
        reached[index_of(from)] = true;
        std::vector<Cell> open{from};
        const auto enter = [&](Cell cell) {
            if (is_free(cell) && !reached[index_of(cell)] && !is_barred(cell)) {
                reached[index_of(cell)] = true;
                open.push_back(cell);
            }
        };
        while (!open.empty()) {
            const Cell cell = open.back();
            open.pop_back();
            for (const glm::ivec2 step : steps) {
                if (const auto next = neighbor(cell, step)) enter(*next);
            }
            for (const Link& link : links) {
                if (radius > link.options.max_radius) continue;
                if (link.from == cell) enter(link.to);
                if (link.to == cell && !link.options.one_way) enter(link.from);
            }
        }
        return reached;
    }

    // Whether a blocked cell of a floor, grown by a margin, lies between two points. Those that the points
    // are in do not count.
    [[nodiscard]] bool has_wall_between(int floor, vec2 from, vec2 to, float margin) const {
        for (Cell cell(0, 0, floor); cell.y < rows; ++cell.y) {
            for (cell.x = 0; cell.x < columns; ++cell.x) {
                const Box box = box_of(cell);
                if (at(cell).is_blocked &&
                    std::min(distance_to(box, from), distance_to(box, to)) > std::max(-margin, 0.0F) &&
                    crosses({box.min - margin, box.max + margin}, from, to))
                    return true;
            }
        }
        return false;
    }

    static constexpr std::array<glm::ivec2, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
};

}  // namespace soak
