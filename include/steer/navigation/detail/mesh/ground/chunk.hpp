#pragma once

// Puts a chunk's ground on a lattice of its own, and keeps it together with the piece that is made of it.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include <steer/core/detail/compiled.hpp>
#include <steer/core/detail/portable_math.hpp>
#include <steer/navigation/detail/mesh/ground/piece.hpp>
#include <steer/navigation/detail/mesh/ground/source.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A piece can go into a mesh as it is only if both have the same step. So all widths from 0.7 to 700 share
// one, and so does each such range above and below. No usual size of chunk is near those bounds.
inline double step_for(double width) {
    constexpr int range = 10;  // powers of two
    int exponent = 0;
    std::frexp(within(width, 1e-90, 1e90) / 0.7, &exponent);
    return std::ldexp(1.0, (exponent - 1 + 100 * range) / range * range - 100 * range - 24);
}

// The length that the default tolerances follow. A few large faces must not swallow a small one.
inline double usual_edge(const Soup& soup, double shortest) {
    std::vector<double> lengths;
    for (const Loop face : soup.faces) {
        for_each_side(face, [&](Id a, Id b) {
            const double length = distance_between(Point(soup.vertices[a]), Point(soup.vertices[b]));
            if (length <= 16 * soup.rounding) return;
            lengths.push_back(length);
            shortest = lesser(shortest, length);
        });
    }
    return lengths.empty() ? 0 : lesser(median_of(std::move(lengths)), 128 * shortest);
}

// Fills in a blueprint. All that it takes is in the game's units.
template <Real T>
struct Drafter {
    Blueprint plan{};
    Ground ground = Ground::xz;
    double shortest_edge = unlimited<double>;  // of those that no face has

    static Box<Point> box_of(const HeightMap<T>& map) {
        const std::size_t rows = map.heights.size() / map.columns;
        const Point cells(map.columns - 1, rows - 1);
        return {Point(map.origin), Point(map.origin) + cells * static_cast<double>(map.spacing)};
    }

    // Without a step, it takes the one for the box's width.
    void set_lattice(const Box<Point>& box, double step) {
        plan.lattice = Lattice::around(center(box), (step > 0 ? step : step_for(width_of(box))) / 2);
        plan.soup.rounding = 2 * snap_distance + rounding_at<T>(reach_of(box)) / plan.lattice.step;
    }

    [[nodiscard]] double to_steps(T length) const { return static_cast<double>(length) / plan.lattice.step; }

    [[nodiscard]] Point3 to_lattice(glm::vec<3, T> vertex) const {
        if (!is_finite(vertex)) return Point3(0);  // no face has it
        return {snapped(plan.lattice.from_world(to_ground(vertex, ground))),
                within(to_steps(ground == Ground::xy ? vertex.z : vertex.y), -1e100, 1e100)};
    }

    void add_rectangle(const Box<Point>& box, T elevation) {
        static constexpr std::array<Id, 4> corners{0, 1, 2, 3};
        plan.soup.vertices.clear();
        for (const Point corner : corners_of(plan.lattice.from_world(box)))
            plan.soup.vertices.emplace_back(snapped(corner), within(to_steps(elevation), -1e100, 1e100));
        plan.soup.faces.emplace_back(corners);
    }

    // False if the map does not cover a box.
    bool add_heights(const HeightMap<T>& map, const std::vector<SlopeArea<T>>& slope_areas,
                     const Box<Point>& box) {
        for (const SlopeArea<T>& each : slope_areas) {
            const auto [sin, cos] = sin_cos(lesser(static_cast<double>(each.angle), pi<double> / 2));
            plan.slope_areas.emplace_back(sin / greater(cos, 1e-30), each.area);
        }
        if (map.heights.empty()) return true;
        HeightGrid& grid = plan.height_grid;
        grid = {plan.lattice.from_world(map.origin), to_steps(map.spacing),
                glm::ivec2(map.columns - 1, map.heights.size() / map.columns - 1)};
        grid.heights.reserve(map.heights.size());
        for (const T height : map.heights) grid.heights.push_back(within(to_steps(height), -1e100, 1e100));
        shortest_edge = lesser(shortest_edge, grid.spacing);
        const Box<Point> covered = expanded(box_of(map), static_cast<double>(map.spacing) / 2);
        return grid.spacing >= 1 && contains(covered, box.min) && contains(covered, box.max);
    }

    void set_tolerance(std::optional<T> across, std::optional<T> height, T baked_radius) {
        Soup& soup = plan.soup;
        const double edge = soup.welds ? usual_edge(soup, shortest_edge) : 0;
        const double baked = soup.welds ? to_steps(baked_radius) : 0;
        const double usual_across = greater(edge / 1000, lesser(baked, edge) / 16);
        const double usual_height = greater(edge / 200, 1.5 * baked);
        soup.tolerance = {
            within(across && soup.welds ? to_steps(*across) : usual_across, soup.rounding, lattice_limit),
            greater(height && soup.welds ? to_steps(*height) : usual_height, soup.rounding)};
    }

    void add_detail(const MeshPolygons<T>& polygons) {
        const std::vector<Id>& indices = polygons.detail_indices;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const Point3 a = to_lattice(polygons.detail_vertices[indices[i]]);
            Point3 b = to_lattice(polygons.detail_vertices[indices[i + 1]]);
            Point3 c = to_lattice(polygons.detail_vertices[indices[i + 2]]);
            const double twice_area = exact_turn(Point(a), Point(b), Point(c));
            if (twice_area < 0) std::swap(b, c);
            if (twice_area != 0) plan.detail.push_back({{Point(a), Point(b), Point(c)}, {a.z, b.z, c.z}});
        }
    }

    // These two take a source that has passed its checks. It must outlive the blueprint.
    MeshStatus draft(const MeshPolygons<T>& polygons, double step) {
        ground = polygons.ground;
        list_faces(polygons, plan.soup.faces);
        const bool is_whole_map = plan.soup.faces.empty() && !polygons.height_map.heights.empty();
        Box<Point> box = is_whole_map ? box_of(polygons.height_map) : nowhere<Point>();
        for (const Loop face : plan.soup.faces) {
            for (const Id vertex : face) {
                const Point point(to_ground(polygons.vertices[vertex], ground));
                box = merged(box, {point, point});
            }
        }
        if (box.min.x > box.max.x) return MeshStatus::no_ground;
        set_lattice(box, step);
        for (const auto& vertex : polygons.vertices) plan.soup.vertices.push_back(to_lattice(vertex));
        if (is_whole_map) add_rectangle(box, 0);
        plan.soup.areas = polygons.areas;
        plan.soup.welds = polygons.welds;
        add_detail(polygons);
        if (!add_heights(polygons.height_map, polygons.slope_areas, box)) return MeshStatus::bad_heights;
        set_tolerance(polygons.weld_distance, polygons.weld_height, polygons.baked_radius);
        return MeshStatus::ok;
    }

    MeshStatus draft(const MeshTiles<T>& tiles, double step) {
        plan.tiles = &tiles.grid;
        plan.layout = {static_cast<double>(tiles.layout.cell_size), Point(tiles.layout.origin)};
        const Box<Point> box{plan.layout.origin,
                             plan.layout.to_world(Point(tiles.grid.width(), tiles.grid.height()))};
        set_lattice(box, step);
        add_rectangle(box, tiles.elevation);
        shortest_edge = to_steps(tiles.layout.cell_size) / 8;
        if (!add_heights(tiles.height_map, tiles.slope_areas, box)) return MeshStatus::bad_heights;
        set_tolerance({}, {}, 0);
        return MeshStatus::ok;
    }

    // Its corners are whole units, so the game's number type rounds none of them.
    MeshStatus draft(const BakedTile& tile, double step) {
        constexpr double steps_at_seam = 1.25;  // for a step whose sides slope
        set_lattice(tile.box(), step);
        const double unit = tile.unit / plan.lattice.step;
        plan.baked = &tile;
        plan.soup.rounding = 2 * snap_distance;
        plan.soup.tolerance = {greater(BakedTile::seam_tolerance * unit, plan.soup.rounding),
                               steps_at_seam * tile.step_height * unit};
        return MeshStatus::ok;
    }
};

// Both parts never change, so copies share them. They are null in a chunk with no ground.
template <Real T>
struct Chunk {
    std::shared_ptr<const ChunkSource<T>> source;
    std::shared_ptr<const Piece> piece;

    Chunk() = default;

    explicit Chunk(ChunkSource<T> given, WorkMeter* work = nullptr);

    // Makes the piece again, on a lattice with this step. For 0, it takes the one that suits the ground.
    void prepare(double step, WorkMeter* work);

    [[nodiscard]] MeshResult result() const {
        return piece ? piece->result : MeshResult{MeshStatus::no_ground};
    }

    [[nodiscard]] Ground ground() const {
        return std::visit([](const auto& given) { return given.ground; }, *source);
    }

    [[nodiscard]] T baked_radius() const {
        const auto* polygons = std::get_if<MeshPolygons<T>>(source.get());
        return polygons ? polygons->baked_radius : 0;
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.source); }
};

template <Real T>
Chunk<T>::Chunk(ChunkSource<T> given, WorkMeter* work)
    : source(std::make_shared<const ChunkSource<T>>(std::move(given))) {
    prepare(0, work);
}

template <Real T>
void Chunk<T>::prepare(double step, WorkMeter* work) {
    const auto piece_of = [&](const auto& given) -> Piece {
        if (const MeshResult result = check_source(given); result.status != MeshStatus::ok) return {result};
        Drafter<T> drafter;
        if (const MeshStatus status = drafter.draft(given, step); status != MeshStatus::ok) return {{status}};
        Piece made = PieceBuilder(std::move(drafter.plan), work).build();
        made.fingerprint = fingerprint_of(given);
        return made;
    };
    piece = std::make_shared<const Piece>(std::visit(piece_of, *source));
}

}  // namespace steer::detail::inline STEER_ISA::mesh

#if defined(STEER_COMPILED)
extern template struct steer::detail::mesh::Chunk<float>;
#endif
