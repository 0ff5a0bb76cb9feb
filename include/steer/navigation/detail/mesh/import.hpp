#pragma once

// Makes a surface of a game's own convex polygons. Each is cut into triangles by ear clipping, and triangles
// that share both vertices of an edge are joined.
//
// A face with no area, as seen from above, is left out, but still joins its neighbors. The vertices of a
// stair's riser are welded in pairs, and those of a sliver are added to the edges that pass through them.

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/fingerprint.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/level.hpp>
#include <steer/navigation/mesh_polygons.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Real T>
class Importer {
public:
    using Loop = std::vector<Id>;  // a face's vertices

    // Puts the vertices on the level's lattice. A face thinner than the level's rounding has no area.
    Importer(const MeshPolygons<T>& polygons, const Level& level)
        : welds_(polygons.vertices.size()), thinnest_(level.rounding) {
        const Lattice& lattice = level.surface.lattice;
        for (const auto& vertex : polygons.vertices) {
            const auto used = is_finite(vertex) ? vertex : glm::vec<3, T>(0);
            points_.push_back(snapped(lattice.from_world(to_ground(used, polygons.ground))));
            heights_.push_back(static_cast<double>(polygons.ground == Ground::xy ? used.z : used.y) /
                               lattice.step);
        }
        std::iota(welds_.begin(), welds_.end(), Id{0});
    }

    // The faces' indices must be in range. `areas` is empty, or has an area for each face.
    MeshResult build(std::span<const Loop> faces, std::span<const std::uint8_t> areas, Surface& surface) {
        for (const Loop& face : faces) {
            for_each_side(face, [&](Id a, Id b) {
                if (points_[a] == points_[b]) welds_[welded(a)] = welded(b);
            });
        }
        std::map<Side, int> face_counts;
        for (std::size_t i = 0; i < faces.size(); ++i) {
            if (!surface.mesh.afford(8 * faces[i].size() * faces[i].size())) return {MeshStatus::no_ground};
            if (!has_area(faces[i])) {
                note_sliver(faces[i]);
                continue;
            }
            if (!count_sides(faces[i], face_counts)) return {MeshStatus::edge_with_three_faces, i};
            if (!is_convex(faces[i])) return {MeshStatus::not_convex, i};
        }
        for (std::size_t i = 0; i < faces.size(); ++i) {
            if (has_area(faces[i]) && surface.mesh.afford(1))
                clip_ears(corners_of(faces[i]), areas.empty() ? std::uint8_t{0} : areas[i], surface.mesh);
        }
        if (triangles_.empty() || !surface.mesh.afford(1)) return {MeshStatus::no_ground};
        assemble(surface);
        return {};
    }

private:
    using Side = std::pair<Id, Id>;

    struct Corner {
        Id vertex;  // after welding
        double height;
    };

    struct Triangle {
        std::array<Corner, 3> corners;
        std::uint8_t area;
    };

    static Side unordered(Id a, Id b) { return {lesser(a, b), greater(a, b)}; }

    template <std::invocable<Id, Id> Visit>
    static void for_each_side(const Loop& face, const Visit& visit) {
        for (std::size_t i = 0; i < face.size(); ++i) visit(face[i], face[(i + 1) % face.size()]);
    }

    // Counts the face for each of its sides. False if it is the third on any.
    bool count_sides(const Loop& face, std::map<Side, int>& face_counts) const {
        bool is_third = false;
        for_each_side(face, [&](Id a, Id b) {
            if (points_[a] != points_[b] && ++face_counts[unordered(a, b)] > 2) is_third = true;
        });
        return !is_third;
    }

    // A disjoint-set forest with path halving.
    Id welded(Id vertex) {
        while (welds_[vertex] != vertex) vertex = welds_[vertex] = welds_[welds_[vertex]];
        return vertex;
    }

    [[nodiscard]] Point point(Id vertex) const { return Point(points_[vertex]); }

    [[nodiscard]] double twice_area(const Loop& face) const {
        double sum = 0;
        for_each_side(face, [&](Id a, Id b) { sum += turn(point(face[0]), point(a), point(b)); });
        return sum;
    }

    [[nodiscard]] double perimeter(const Loop& face) const {
        double sum = 0;
        for_each_side(face, [&](Id a, Id b) { sum += distance_between(point(a), point(b)); });
        return sum;
    }

    // The areas of the fan are summed without their signs, or a bow tie would pass for a sliver.
    [[nodiscard]] bool has_area(const Loop& face) const {
        double sum = 0;
        for_each_side(face, [&](Id a, Id b) { sum += std::abs(turn(point(face[0]), point(a), point(b))); });
        return sum > thinnest_ * perimeter(face) / 2;
    }

    // Files round their numbers, so a vertex may be a little on the wrong side of an edge.
    [[nodiscard]] bool is_convex(const Loop& face) const {
        const double tolerance = thinnest_ + perimeter(face) / 500;
        const double winding = twice_area(face) < 0 ? -1 : 1;
        bool is_inside = true;
        for_each_side(face, [&](Id a, Id b) {
            const double least = -tolerance * distance_between(point(a), point(b));
            for (const Id other : face)
                is_inside = is_inside && winding * turn(point(a), point(b), point(other)) >= least;
        });
        return is_inside;
    }

    void note_sliver(const Loop& face) {
        for_each_side(face, [&](Id a, Id b) {
            for (const Id other : face) {
                const double along = share_along(point(a), point(b), point(other));
                if (along > 0 && along < 1) passed_through_[unordered(welded(a), welded(b))] = welded(other);
            }
        });
    }

    // Adds the vertices that slivers put between two corners.
    void add_between(const Corner& from, const Corner& to, std::vector<Corner>& corners, int depth) const {
        constexpr int most_depth = 8;
        const auto found = passed_through_.find(unordered(from.vertex, to.vertex));
        if (found == passed_through_.end() || depth == most_depth) return;
        const double along = share_along(point(from.vertex), point(to.vertex), point(found->second));
        const Corner middle{found->second, from.height + (to.height - from.height) * along};
        add_between(from, middle, corners, depth + 1);
        corners.push_back(middle);
        add_between(middle, to, corners, depth + 1);
    }

    // Counterclockwise, and with no repeats.
    std::vector<Corner> corners_of(const Loop& face) {
        std::vector<Corner> corners;
        for_each_side(face, [&](Id a, Id b) {
            if (welded(a) == welded(b)) return;
            corners.push_back({welded(a), heights_[a]});
            add_between({welded(a), heights_[a]}, {welded(b), heights_[b]}, corners, 0);
        });
        if (!corners.empty() && twice_area(face) < 0) std::reverse(corners.begin() + 1, corners.end());
        return corners;
    }

    // Makes a fan around the first corner, which is how most tools draw a face that is not flat. Where that
    // would make a sliver, it takes the roundest ear.
    void clip_ears(std::vector<Corner> corners, std::uint8_t area, const Triangulation& mesh) {
        constexpr double round_enough = 1e-3;
        constexpr std::uint64_t patch_work = 256;  // to assemble one triangle
        while (corners.size() >= 3 && mesh.afford(patch_work)) {
            const std::size_t count = corners.size();
            std::pair<double, std::size_t> best{0, count};
            for (std::size_t tried = 0; tried < count && best.first < round_enough; ++tried) {
                if (!mesh.afford(count)) return;
                const std::size_t i = (tried + 1) % count;
                const LatticePoint a = points_[corners[(i + count - 1) % count].vertex];
                const LatticePoint b = points_[corners[i].vertex];
                const LatticePoint c = points_[corners[(i + 1) % count].vertex];
                const double roundness = static_cast<double>(turn(a, b, c)) /
                                         (squared(Point(b) - Point(a)) + squared(Point(c) - Point(b)));
                const auto is_in_ear = [&](const Corner& corner) {
                    const LatticePoint p = points_[corner.vertex];
                    return p != a && p != b && p != c && turn(a, c, p) <= 0 && turn(a, b, p) >= 0 &&
                           turn(b, c, p) >= 0;
                };
                if (roundness > best.first && !any_of(corners, is_in_ear)) best = {roundness, i};
            }
            const std::size_t ear = best.second;
            if (ear == count) return;
            triangles_.push_back(
                {{corners[(ear + count - 1) % count], corners[ear], corners[(ear + 1) % count]}, area});
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(ear));
        }
    }

    void assemble(Surface& surface) const {
        // This draft has the game's vertices, at some of which faces meet without sharing an edge.
        Triangulation draft;
        draft.work = surface.mesh.work;
        for (const LatticePoint position : points_) draft.add_vertex(position);
        std::map<Side, Id> unjoined;
        for (const auto& [corners, area] : triangles_) {
            const Label label{.patch = static_cast<Id>(draft.faces.size()), .area = area};
            for (const Id edge :
                 edges_of(draft.add_face({corners[0].vertex, corners[1].vertex, corners[2].vertex}, label))) {
                const auto other = unjoined.extract({draft.target(edge), draft.origin(edge)});
                if (other) {
                    draft.join(edge, other.mapped());
                } else {
                    unjoined[{draft.origin(edge), draft.target(edge)}] = edge;
                }
            }
        }
        // Each fan of faces gets a vertex of its own.
        Triangulation& mesh = surface.mesh = draft;
        mesh.vertices.clear();
        mesh.has_walls_around = true;
        std::vector<bool> is_done(4 * mesh.faces.size());
        for (Id face = 0; face < mesh.faces.size(); ++face) {
            for (const Id edge : edges_of(face)) {
                if (is_done[edge]) continue;
                const auto vertex = static_cast<Id>(mesh.vertices.size());
                mesh.vertices.push_back(
                    {.at = draft.at(draft.origin(edge)), .edge = edge, .is_pinned = true});
                mesh.for_each_around(vertex, [&](Id around) {
                    mesh.half_edge(around).origin = vertex;
                    is_done[around] = true;
                });
            }
            const auto& [corners, area] = triangles_[face];
            surface.add_patch({mesh.corners(face),
                               {corners[0].height, corners[1].height, corners[2].height},
                               mesh.origin(first_edge(face)),
                               area});
        }
    }

    std::vector<LatticePoint> points_;
    std::vector<double> heights_;
    std::vector<Id> welds_;
    double thinnest_;
    std::map<Side, Id> passed_through_;  // for an edge of a sliver, a vertex that lies on it
    std::vector<Triangle> triangles_;
};

// What can be told of a face without its geometry.
template <Real T>
MeshStatus check_face(const MeshPolygons<T>& polygons, std::size_t index) {
    const std::vector<Id>& face = polygons.faces[index];
    if (face.size() > polygons.max_face_size) return MeshStatus::too_many_vertices;
    if (!polygons.areas.empty() && (index >= polygons.areas.size() || polygons.areas[index] >= area_count))
        return MeshStatus::bad_area;
    for (const Id vertex : face) {
        if (vertex >= polygons.vertices.size()) return MeshStatus::bad_index;
        if (!is_finite(polygons.vertices[vertex])) return MeshStatus::not_finite;
    }
    return MeshStatus::ok;
}

// Fills in a new level, and mixes the polygons into a fingerprint.
template <Real T>
MeshResult import_polygons(const MeshPolygons<T>& polygons, Level& level, Fingerprint& fingerprint) {
    if (!is_finite(polygons.baked_radius) || polygons.baked_radius < 0) return {MeshStatus::bad_radius};
    if (polygons.areas.size() > polygons.faces.size()) return {MeshStatus::bad_area, polygons.faces.size()};
    const auto on_ground = [&](Id vertex) {
        return Point(to_ground(polygons.vertices[vertex], polygons.ground));
    };
    std::optional<Box<Point>> box;
    fingerprint.mix(polygons.ground, polygons.baked_radius);
    for (std::size_t i = 0; i < polygons.faces.size(); ++i) {
        if (const MeshStatus status = check_face(polygons, i); status != MeshStatus::ok) return {status, i};
        fingerprint.mix(polygons.faces[i].size(),
                        polygons.areas.empty() ? std::uint8_t{0} : polygons.areas[i]);
        for (const Id vertex : polygons.faces[i]) {
            const Box<Point> corner{on_ground(vertex), on_ground(vertex)};
            box = merged(box.value_or(corner), corner);
            fingerprint.mix(vertex, polygons.vertices[vertex]);
        }
    }
    if (!box) return {MeshStatus::no_ground};

    const Lattice& lattice = level.surface.lattice =
        Lattice::around(center(*box), 2 * largest_component(box->max - box->min));
    level.set_content<T>(*box);
    level.baked_radius = static_cast<double>(polygons.baked_radius) / lattice.step;
    return Importer<T>(polygons, level).build(polygons.faces, polygons.areas, level.surface);
}

}  // namespace steer::detail::inline STEER_ISA::mesh
