#pragma once

// A seeded level that keeps changing, with a navigation mesh that follows it and is judged by brute force.

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <steer/navigation/mesh_search.hpp>

#include "mesh_invariants.hpp"
#include "random_chunks.hpp"
#include "true_walls.hpp"

namespace support {

enum class LevelGround { open, tiles, polygons, chunks };

// It is drawn on a square of `side` units, which is then scaled and moved.
template <steer::Vector2 V>
class RandomLevel {
public:
    using T = steer::Scalar<V>;
    using Point = glm::dvec2;
    static constexpr int side = 12;
    static constexpr std::uint32_t cells = side / 2;  // of polygons, along a side

    steer::Random random;
    LevelGround ground;
    double scale = 1;
    Point origin{0};
    double baked_radius = 0;
    bool has_areas;
    bool has_costs;
    steer::Obstacles<V> obstacles;
    steer::TileGrid grid;
    steer::NavMesh<V> mesh;
    steer::MeshSearch<V> search;
    TrueWalls walls{0};

    // The last route that was asked for.
    V start{0};
    V goal{0};
    T radius = 0;

    RandomLevel(std::uint64_t seed, LevelGround kind, bool has_lava = false)
        : random{seed}, ground(kind), has_areas(one_in(2)), has_costs(has_areas && one_in(2)) {
        if (one_in(4))
            origin = Point(1e4, -1e4);
        else if (one_in(2))
            scale = std::ldexp(random.uniform(1.0, 2.0), below(40) - 20);
        is_on_grid_ = !one_in(3);
        if (one_in(2)) jitter_ = std::ldexp(1.0, -10 - below(16));
        has_round_shapes_ = one_in(2);
        if (ground == LevelGround::tiles)
            grid = steer::TileGrid(side, side, [&](steer::Cell) { return !one_in(5); });
        if (ground >= LevelGround::polygons) lay_polygons();
        has_planes_ = one_in(3);
        if (has_costs) mesh.set_area_cost(1, 3);
        if (has_costs) mesh.set_area_cost(2, 0.5F);
        for (int i = below(ground == LevelGround::open ? 30 : 8); i >= 0; --i) obstacles.add(shape(true));
        if (has_lava && baked_radius == 0) pour_lava();
        follow();
    }

    void change() {
        for (int i = below(3); i >= 0; --i) {
            const int count = static_cast<int>(obstacles.shapes().size());
            const auto any = count > 0 ? obstacles.handle_at(static_cast<std::size_t>(below(count)))
                                       : steer::ObstacleHandle{};
            if (one_in(3))
                obstacles.add(shape(true));
            else if (one_in(2))
                obstacles.remove(any);
            else
                obstacles.move(any, shape(true));
        }
        for (int i = below(4); i > 0 && ground == LevelGround::tiles; --i) {
            const steer::Cell cell{below(side), below(side)};
            grid.set_blocked(cell, one_in(4));
            if (has_costs) grid.set_cost(cell, static_cast<float>(1 + below(3)));
        }
        for (int i = ground == LevelGround::chunks ? below(3) : 0; i > 0; --i)
            chunks_.toggle(static_cast<std::size_t>(below(static_cast<int>(chunks_.size()))), mesh);
        if (!lava_.shapes().empty()) pour_lava();
        if (has_areas && !areas_.empty() && one_in(3)) {
            const auto at = areas_.begin() + below(static_cast<int>(areas_.size()));
            mesh.remove_area(*at);
            areas_.erase(at);
        } else if (has_areas) {
            const auto area = static_cast<std::size_t>(below(3));
            areas_.push_back(mesh.add_area(shape(false), area));
        }
        follow();
    }

    // Asks for routes between two random points, for bodies that fit, just fit, and just do not. Returns what
    // was wrong, or an empty string.
    std::string route_fault() {
        start = open_point();
        goal = open_point();
        if (!is_open(start) || !is_open(goal)) return "";
        const double room = std::min({clearance(start), clearance(goal), walls.most_radius}) - stand_off();
        const double widest = walls.widest_radius(Point(start), Point(goal));
        // A round shape gets no tangent toward an area, or toward an edge that a chunk has left behind.
        const bool has_tangents = ground != LevelGround::chunks && lava_.shapes().empty();
        const double just_fits =
            (widest - slack()) / 1.02 - baked_radius / 20 - (has_tangents ? 0 : stand_off());
        for (const double tried :
             {16 * seam_error_, random.uniform(0.0, room), just_fits, widest * 1.001 + slack()}) {
            if (tried < 0 || tried * 1.02 + slack() > room) continue;
            radius = static_cast<T>(tried + baked_radius);
            const bool is_found = search.connects(mesh, start, goal, {.radius = radius});
            if (!is_found && tried <= just_fits) return "a way is missed";
            if (is_found && tried >= widest) return "a way is too narrow";
            const auto route = search.route();
            for (std::size_t i = 1; i < route.size(); ++i) {
                if (!is_clear_leg(Point(route[i - 1].place.point), Point(route[i].place.point), tried))
                    return "a leg is not clear";
            }
            if (!is_found && !ends_nearest(tried)) return "the route could end nearer";
        }
        return "";
    }

    // The mesh must be solid where the shapes are, and nowhere else.
    std::string ground_fault() {
        for (int i = 0; i < 50; ++i) {
            const V point = start = any_point();
            const bool has_floor = mesh.area_at(point).value_or(lava) != lava;
            if (has_floor && !is_open(point) && std::abs(clearance(point)) > slack())
                return "a solid has a hole";
            if (!has_floor && is_open(point) && clearance(point) > stand_off() + slack())
                return "open ground is solid";
            const auto height = has_floor ? chunks_.height_at(Point(point)) : std::nullopt;
            if (height && std::abs(static_cast<double>(*mesh.elevation(point)) - *height) > slack())
                return "a height is wrong";
        }
        return "";
    }

    // What rounding may cost.
    [[nodiscard]] double slack() const {
        return 16 * static_cast<double>(std::numeric_limits<T>::epsilon()) *
                   (std::abs(origin.x) + 2 * side * scale) +
               4e-5 * scale + 8 * seam_error_;
    }

private:
    static constexpr std::size_t lava = 9;

    // Closed areas, which must keep a body out as obstacles do.
    void pour_lava() {
        has_areas = false;
        mesh.set_area_cost(lava, steer::unlimited<float>);
        for (int i = below(3); i >= 0; --i) {
            const V center = placed(rounded(random.uniform(Point(0), Point(side))));
            const V size(scale * rounded(random.uniform(Point(1.2), Point(4))) / 2.0);
            const V facing = one_in(2) ? V(1, 0) : random.direction<V>();
            steer::Shape<V> pool = steer::OrientedBox<V>{center, size, facing};
            if (has_round_shapes_ && one_in(3)) pool = steer::Circle<V>{center, size.x};
            mesh.add_area(pool, lava);
            lava_.add(pool);
        }
    }

    int below(int count) { return static_cast<int>(random.next() % static_cast<std::uint32_t>(count)); }
    bool one_in(int count) { return below(count) == 0; }
    [[nodiscard]] V placed(Point point) const { return V(origin + point * scale); }
    [[nodiscard]] double clearance(V point) const { return walls.clearance(Point(point), Point(point)); }

    // How far the mesh may stand off the largest round shape.
    [[nodiscard]] double stand_off() const {
        return 0.02 * ((has_round_shapes_ ? 2 * scale : 0) + baked_radius);
    }

    V any_point() { return placed(random.uniform(Point(-1), Point(side + 1))); }

    V open_point() {
        V point = any_point();
        for (int i = 0; i < 20 && !is_open(point); ++i) point = any_point();
        return point;
    }

    [[nodiscard]] bool is_open(V point) const {
        const auto holds = [&](const steer::Polygon<V>& face) { return nearest(face, point).distance <= 0; };
        if (ground >= LevelGround::polygons && std::none_of(faces_.begin(), faces_.end(), holds))
            return false;
        if (ground == LevelGround::tiles &&
            !grid.is_open(steer::Cell(glm::floor((Point(point) - origin) / scale))))
            return false;
        if (const auto hit = nearest(lava_, point); hit && hit->distance <= 0) return false;
        const auto hit = nearest(obstacles, point);
        return !hit || static_cast<double>(hit->distance) > baked_radius;
    }

    // A body with no size may graze a corner by rounding, but not cross a wall.
    [[nodiscard]] bool is_clear_leg(Point from, Point to, double tried) const {
        if (walls.clearance(from, to) > tried - 8 * seam_error_) return true;
        for (int i = 0; i < 9 && tried == 0; ++i) {
            const Point shift = Point(glm::ivec2(i % 3, i / 3) - 1) * (slack() / 10);
            if (walls.clearance(from + shift, to + shift) > 0) return true;
        }
        return false;
    }

    bool ends_nearest(double tried) {
        const double miss = glm::distance(Point(search.route().back().place.point), Point(goal));
        for (int i = 0; i < 20; ++i) {
            const double nearer = miss * 0.98 - stand_off() - 4 * slack() - 0.05 * tried;
            const V point(Point(goal) + random.direction<Point>() * (nearer * random.uniform(0.7, 1.0)));
            if (nearer > 0 && is_open(point) &&
                walls.widest_radius(Point(start), Point(point)) > tried * 1.02 + slack() + stand_off())
                return false;
        }
        return true;
    }

    // Shapes on a grid share edges and corners. With jitter they nearly do.
    Point rounded(Point point) {
        return (is_on_grid_ ? glm::round(point) : point) + random.uniform(Point(-jitter_), Point(jitter_));
    }

    steer::Shape<V> shape(bool may_be_plane) {
        const Point center = random.uniform(Point(0), Point(side));
        const auto corner = [&] { return placed(rounded(center + random.uniform(Point(-3), Point(3)))); };
        const V a = corner();
        const V b = corner();
        const auto size = static_cast<T>(scale * (is_on_grid_ ? 0.5 * below(4) : random.uniform(0.0, 1.5)));
        switch (below(has_round_shapes_ ? 9 : 6)) {
            case 0:
                return steer::Segment<V>{a, b};
            case 1:
                return steer::Polygon<V>{{a, b, corner()}};
            case 2: {
                const auto thickness = static_cast<T>(std::ldexp(scale, -below(one_in(2) ? 3 : 24)));
                return steer::OrientedBox<V>{a, V(2 * size, thickness), V(rounded(center) - 5.5)};
            }
            case 3: {
                if (may_be_plane && has_planes_ && one_in(4)) {
                    const auto normal = random.direction<Point>();
                    return steer::Plane<V>{placed(Point(side / 2.0) - normal * 5.0), V(normal)};
                }
                steer::Polygon<V> star;
                for (const Point way :
                     {Point(1, 0), Point(1, 1), Point(-1, 1), Point(-1, 0), Point(-1, -1), Point(1, -1)})
                    star.points.push_back(placed(rounded(glm::round(center) + way * (below(2) + 1.0))));
                return star;
            }
            case 4:
            case 5:
                return steer::Box<V>{glm::min(a, b), glm::max(a, b)};
            case 6:
                return steer::Segment<V>{a, b, size / 2};
            default:
                return steer::Circle<V>{a, size};
        }
    }

    // A sloping grid of bent quads with holes, in either winding.
    void lay_polygons() {
        if (one_in(2)) baked_radius = scale / 4;
        steer::MeshPolygons<T> polygons{.ground = one_in(2) ? steer::Ground::xy : steer::Ground::xz,
                                        .baked_radius = static_cast<T>(baked_radius)};
        for (std::uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
            const Point corner = 2.0 * Point(glm::uvec2(i % (cells + 1), i / (cells + 1)));
            corners_.push_back(placed(rounded(corner + random.uniform(Point(-0.45), Point(0.45)))));
            polygons.vertices.push_back(steer::from_ground(corners_.back(), polygons.ground,
                                                           static_cast<T>(scale * corner.x / 1000)));
        }
        laid_ = steer::TileGrid(cells, cells, [&](steer::Cell cell) { return cell.x == 0 || !one_in(6); });
        if (ground == LevelGround::chunks)
            return lay_chunks({.ground = polygons.ground, .baked_radius = polygons.baked_radius});
        for (std::uint32_t i = 0; i < cells * cells; ++i) {
            if (!laid_.is_open(laid_.cell_at(i))) continue;
            const auto face = face_at(i);
            polygons.faces.emplace_back(face.begin(), face.end());
            if (one_in(2)) std::reverse(polygons.faces.back().begin(), polygons.faces.back().end());
        }
        mesh.set_polygons(polygons);
    }

    static std::array<std::uint32_t, 4> face_at(std::uint32_t cell) {
        const std::uint32_t first = cell + cell / cells;
        return {first, first + 1, first + cells + 2, first + cells + 1};
    }

    // The bumps are so low that the nearest place is the nearest from above.
    void lay_chunks(const steer::MeshPolygons<T>& style) {
        std::vector<double> heights;
        for (std::size_t i = 0; i < corners_.size(); ++i)
            heights.push_back(scale * random.uniform(0.0, 0.01));
        std::vector<typename RandomChunks<V>::Quad> quads;
        for (std::uint32_t i = 0; i < cells * cells; ++i) {
            if (!laid_.is_open(laid_.cell_at(i))) continue;
            quads.emplace_back();
            for (std::size_t k = 0; k < 4; ++k)
                quads.back()[k] = {Point(corners_[face_at(i)[k]]), heights[face_at(i)[k]]};
        }
        if (one_in(2)) seam_error_ = scale * std::ldexp(1.0, -13 - below(10));
        chunks_ = RandomChunks<V>(quads, style, seam_error_, random);
        for (std::size_t i = 0; i < chunks_.size(); ++i) chunks_.toggle(i, mesh);
    }

    // Lists the faces that are loaded, and adds their rim to the walls.
    void follow_polygons() {
        steer::TileGrid loaded = laid_;
        for (std::uint32_t i = 0, quad = 0; i < cells * cells && ground == LevelGround::chunks; ++i) {
            if (laid_.is_open(laid_.cell_at(i)))
                loaded.set_blocked(laid_.cell_at(i), !chunks_.is_loaded(quad++));
        }
        faces_.clear();
        for (std::uint32_t i = 0; i < cells * cells; ++i) {
            if (!loaded.is_open(loaded.cell_at(i))) continue;
            const auto face = face_at(i);
            faces_.emplace_back();
            steer::Cell outward(0, -1);
            for (std::size_t k = 0; k < 4; ++k, outward = {-outward.y, outward.x}) {
                faces_.back().points.push_back(corners_[face[k]]);
                if (!loaded.is_open(loaded.cell_at(i) + outward))
                    walls.add({Point(corners_[face[k]]), Point(corners_[face[(k + 1) % 4]])});
            }
        }
    }

    void follow() {
        walls = TrueWalls((ground == LevelGround::open ? side : 2) * scale);
        if (ground >= LevelGround::polygons) follow_polygons();
        if (ground == LevelGround::tiles) {
            const steer::GridLayout<V> layout{static_cast<T>(scale), V(origin)};
            mesh.update(grid, layout);
            const auto at = [&](steer::Cell cell) {
                return origin + Point(cell) * static_cast<double>(layout.cell_size);
            };
            for (int i = 0; i < (side + 1) * (side + 1); ++i) {
                const steer::Cell cell(i % (side + 1), i / (side + 1));
                for (const steer::Cell way : {steer::Cell(1, 0), steer::Cell(0, 1)}) {
                    if (grid.is_open(cell) != grid.is_open(cell + way - 1))
                        walls.add({at(cell), at(cell + way)});
                }
            }
        }
        mesh.update(obstacles);
        for (const auto& obstacle : obstacles.shapes())
            walls.add<V>(obstacle, baked_radius, 10 * side * scale);
        for (const auto& pool : lava_.shapes()) walls.add<V>(pool, 0, 0);
        // Planes meet at infinity, for which this frame stands.
        walls.add<V>(steer::Box<V>{placed(Point(-5 * side)), placed(Point(6 * side))}, 0, 0);
        walls.sort();
    }

    bool is_on_grid_ = false;
    bool has_round_shapes_ = false;
    bool has_planes_ = false;
    double jitter_ = 0;
    std::vector<steer::AreaHandle> areas_;
    steer::Obstacles<V> lava_;
    std::vector<steer::Polygon<V>> faces_;
    std::vector<V> corners_;
    steer::TileGrid laid_;  // which quads there are
    RandomChunks<V> chunks_;
    double seam_error_ = 0;
};

}  // namespace support
