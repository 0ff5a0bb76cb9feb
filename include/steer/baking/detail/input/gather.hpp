#pragma once

// Checks a level, and turns all its parts into triangles.

#include <cstddef>
#include <span>
#include <variant>

#include <steer/baking/detail/input/shape_grids.hpp>
#include <steer/baking/detail/input/soup.hpp>
#include <steer/baking/level_geometry.hpp>
#include <steer/geometry/detail/shape_values.hpp>
#include <steer/navigation/detail/mesh/ground/source.hpp>

namespace steer::detail::inline STEER_ISA::baking {

template <Real T>
bool has_too_many_triangles(const LevelGeometry<T>& level) {
    using V = glm::vec<3, T>;
    std::size_t count = greater(level.indices.size(), level.vertices.size()) / 3;
    for (const HeightMap<T>& map : level.height_maps) count += 2 * map.heights.size();
    for (const Shape<V>& shape : level.shapes) {
        const bool is_round =
            std::holds_alternative<Sphere<V>>(shape) || std::holds_alternative<Segment<V>>(shape);
        count += is_round ? 2 * round_sides * (2 * rings_in_half + 1) : 24;
    }
    return count > level.max_triangles;
}

template <Real T>
BakeResult check_level(const LevelGeometry<T>& level) {
    if (has_too_many_triangles(level)) return {BakeStatus::too_large};
    const std::size_t count = level.indices.size() / 3;
    if (level.indices.size() % 3 != 0) return {BakeStatus::bad_index, count};
    if (level.areas.size() > count) return {BakeStatus::bad_area, count};
    for (std::size_t i = 0; i < count; ++i) {
        const MeshStatus status =
            mesh::check_corners(std::span(level.indices).subspan(3 * i, 3), level.vertices);
        if (status != MeshStatus::ok)
            return {status == MeshStatus::bad_index ? BakeStatus::bad_index : BakeStatus::not_finite, i};
        if (!level.areas.empty() && (i >= level.areas.size() || level.areas[i] >= mesh::area_count))
            return {BakeStatus::bad_area, i};
    }
    for (std::size_t i = 0; i < level.height_maps.size(); ++i) {
        if (mesh::check_heights<T>(level.height_maps[i], {}) != MeshStatus::ok)
            return {BakeStatus::bad_height_map, i};
    }
    for (std::size_t i = 0; i < level.shapes.size(); ++i) {
        if (!detail::is_valid<glm::vec<3, T>>(level.shapes[i])) return {BakeStatus::bad_shape, i};
    }
    return {level.ground <= Ground::xz ? BakeStatus::ok : BakeStatus::bad_option};
}

// It takes positions in the world.
class SoupBuilder {
public:
    Soup soup;
    bool is_too_far = false;  // whether any triangle lies beyond the soup's limit

    SoupBuilder(Ground ground, double unit) : ground_(ground), unit_(unit) {}

    template <Real T>
    void add(const LevelGeometry<T>& level) {
        using V = glm::vec<3, T>;
        for (const V& vertex : level.vertices) add_vertex(Point3(vertex));
        for (std::size_t i = 0; i < level.indices.size(); i += 3)
            add_triangle({level.indices[i], level.indices[i + 1], level.indices[i + 2]},
                         level.areas.empty() ? std::uint8_t{0} : level.areas[i / 3]);
        for (const HeightMap<T>& map : level.height_maps) add(map);
        const Point3 up = from_ground(Point(0), ground_, 1);
        for (const bool planes : {false, true}) {
            const Box<Point3> rest = planes ? bounds() : Box<Point3>{};
            for (const Shape<V>& shape : level.shapes) {
                if (std::holds_alternative<Plane<V>>(shape) != planes) continue;
                const ShapeGrid grid = grid_of<V>(shape, up, rest);
                for (const Point3& point : grid.points) add_vertex(point);
                join_last(grid.points.size(), grid.columns, false);
            }
        }
    }

private:
    template <Real T>
    void add(const HeightMap<T>& map) {
        for (std::size_t i = 0; i < map.heights.size(); ++i) {
            const Point at = Point(map.origin) +
                             Point(i % map.columns, i / map.columns) * static_cast<double>(map.spacing);
            add_vertex(from_ground(at, ground_, static_cast<double>(map.heights[i])));
        }
        join_last(map.heights.size(), map.columns, ground_ == Ground::xz);
    }

    // Makes triangles of a grid of vertices.
    void join_last(std::size_t count, std::size_t columns, bool is_mirrored) {
        const std::size_t first = soup.vertices.size() - count;
        for (std::size_t i = 0; i + columns < count; ++i) {
            if ((i + 1) % columns == 0) continue;
            const auto low = static_cast<Id>(first + i);
            const auto high = static_cast<Id>(low + columns + 1);
            add_triangle({low, is_mirrored ? high - 1 : low + 1, high}, 0);
            add_triangle({low, high, is_mirrored ? low + 1 : high - 1}, 0);
        }
    }

    void add_vertex(Point3 position) {
        const auto whole = [&](double x) {
            return static_cast<int>(std::floor(within(x / unit_, -Soup::limit, Soup::limit) + 0.5));
        };
        if (!is_finite(position)) position = Point3(unlimited<double>);
        const Point point = to_ground(position, ground_);
        soup.vertices.emplace_back(whole(point.x), whole(point.y),
                                   whole(ground_ == Ground::xy ? position.z : position.y));
    }

    // Taking y for up mirrors the world, so the corners change places.
    void add_triangle(std::array<Id, 3> corners, std::uint8_t area) {
        if (ground_ == Ground::xz) std::swap(corners[1], corners[2]);
        soup.triangles.push_back({corners, area});
        for (const Id corner : corners)
            is_too_far = is_too_far || largest_component(Point3(soup.vertices[corner])) >= Soup::limit;
    }

    // In the world, with a margin of some steps.
    [[nodiscard]] Box<Point3> bounds() const {
        Box<Point3> box = nowhere<Point3>();
        for (const Triangle& triangle : soup.triangles) {
            for (const Point3& corner : soup.corners(triangle)) {
                const Point3 position = from_ground(Point(corner), ground_, corner.z) * unit_;
                box = merged(box, expanded(Box<Point3>{position, position}, 16 * cell_size * unit_));
            }
        }
        return box;
    }

    Ground ground_;
    double unit_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
