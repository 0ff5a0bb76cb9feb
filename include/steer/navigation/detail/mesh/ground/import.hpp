#pragma once

// Makes a triangulation of a game's own convex polygons. Their vertices are welded, each is cut into
// triangles by ear clipping, and triangles that share both vertices of an edge are joined.
//
// A face with no area, as seen from above, is left out, but still joins its neighbors. The vertices of a
// stair's riser are welded in pairs, and those of a sliver are added to the edges that pass through them.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/ground/welding.hpp>
#include <steer/navigation/mesh_polygons.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

using Loop = std::span<const Id>;  // a face's vertices

template <std::invocable<Id, Id> Visit>
void for_each_side(Loop face, const Visit& visit) {
    for (std::size_t i = 0; i < face.size(); ++i) visit(face[i], face[(i + 1) % face.size()]);
}

// A game's polygons on the lattice. Their indices are in range.
struct Soup {
    std::vector<Point3> vertices{};
    std::vector<Loop> faces{};
    std::span<const std::uint8_t> areas{};  // one for each face, or none
    double rounding = 0;                    // a face that is thinner has no area
    bool welds = true;
    Tolerance tolerance{};
};

class Importer {
public:
    std::vector<Facet> facets;  // one for each face of the mesh

    // The mesh must be empty.
    Importer(const Soup& soup, Triangulation& mesh)
        : soup_(soup), mesh_(mesh), welded_(soup.vertices.size()) {}

    MeshResult build() {
        std::vector<Side> sides;
        for (std::size_t i = 0; i < soup_.faces.size(); ++i) {
            const Loop face = soup_.faces[i];
            if (!mesh_.afford(8 * face.size() * face.size())) return {MeshStatus::no_ground};
            if (has_area(face) && !is_convex(face)) return {MeshStatus::not_convex, i};
            list_sides(static_cast<Id>(i), sides);
        }
        std::sort(sides.begin(), sides.end());
        if (const Id third = first_third_face(sides); third != none)
            return {MeshStatus::edge_with_three_faces, third};
        if (soup_.welds) welded_.weld_near(open_vertices(sides), soup_.vertices, soup_.tolerance, mesh_);
        for (const Loop face : soup_.faces) {
            if (!has_area(face) && mesh_.afford(1)) note_sliver(face);
        }
        for (std::size_t i = 0; i < soup_.faces.size(); ++i) {
            if (has_area(soup_.faces[i]) && mesh_.afford(1) && !is_duplicate(soup_.faces[i]))
                clip_ears(corners_of(soup_.faces[i]), soup_.areas.empty() ? std::uint8_t{0} : soup_.areas[i]);
        }
        if (triangles_.empty() || !mesh_.afford(1)) return {MeshStatus::no_ground};
        assemble();
        return {};
    }

private:
    using Ends = std::pair<Id, Id>;
    using Side = std::pair<Ends, Id>;  // and its face, or its edge in the mesh

    struct Corner {
        Id vertex;  // after welding
        double height;
    };

    struct Triangle {
        std::array<Corner, 3> corners;
        std::uint8_t area;
    };

    // A side with no length from above is left out, and its ends are welded.
    void list_sides(Id face, std::vector<Side>& sides) {
        const bool counts = has_area(soup_.faces[face]);
        for_each_side(soup_.faces[face], [&](Id a, Id b) {
            if (point(a) == point(b)) return welded_.weld(a, b);
            if (counts) sides.emplace_back(unordered(a, b), face);
        });
    }

    static Ends unordered(Id a, Id b) { return {lesser(a, b), greater(a, b)}; }

    // These two take sorted sides.
    static Id first_third_face(const std::vector<Side>& sides) {
        Id first = none;
        for (std::size_t i = 2; i < sides.size(); ++i) {
            if (sides[i].first == sides[i - 2].first) first = lesser(first, sides[i].second);
        }
        return first;
    }

    // The ends of the sides that only one face has, and the vertices of risers. Welding any others would only
    // bend a mesh that is whole.
    [[nodiscard]] std::vector<Id> open_vertices(const std::vector<Side>& sides) const {
        std::vector<Id> vertices;
        for (const Loop face : soup_.faces) {
            if (!has_area(face)) vertices.insert(vertices.end(), face.begin(), face.end());
        }
        for (std::size_t i = 0; i < sides.size(); ++i) {
            const Ends ends = sides[i].first;
            if ((i == 0 || sides[i - 1].first != ends) &&
                (i + 1 == sides.size() || sides[i + 1].first != ends))
                vertices.insert(vertices.end(), {ends.first, ends.second});
        }
        return vertices;
    }

    [[nodiscard]] Point point(Id vertex) const { return Point(soup_.vertices[vertex]); }

    [[nodiscard]] double twice_area(Loop face) const {
        double sum = 0;
        for_each_side(face, [&](Id a, Id b) { sum += turn(point(face[0]), point(a), point(b)); });
        return sum;
    }

    [[nodiscard]] double perimeter(Loop face) const {
        double sum = 0;
        for_each_side(face, [&](Id a, Id b) { sum += distance_between(point(a), point(b)); });
        return sum;
    }

    // The areas of the fan are summed without their signs, or a bow tie would pass for a sliver.
    [[nodiscard]] bool has_area(Loop face) const {
        double sum = 0;
        for_each_side(face, [&](Id a, Id b) { sum += std::abs(turn(point(face[0]), point(a), point(b))); });
        return sum > soup_.rounding * perimeter(face) / 2;
    }

    // Files round their numbers, so a vertex may be a little on the wrong side of an edge.
    [[nodiscard]] bool is_convex(Loop face) const {
        const double tolerance = soup_.rounding + perimeter(face) / 500;
        const double winding = twice_area(face) < 0 ? -1 : 1;
        bool is_inside = true;
        for_each_side(face, [&](Id a, Id b) {
            const double least = -tolerance * distance_between(point(a), point(b));
            for (const Id other : face)
                is_inside = is_inside && winding * turn(point(a), point(b), point(other)) >= least;
        });
        return is_inside;
    }

    void note_sliver(Loop face) {
        for_each_side(face, [&](Id a, Id b) {
            for (const Id other : face) {
                const double along = share_along(point(a), point(b), point(other));
                if (along > 0 && along < 1)
                    passed_through_[unordered(welded_(a), welded_(b))] = welded_(other);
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
    std::vector<Corner> corners_of(Loop face) {
        std::vector<Corner> corners;
        for_each_side(face, [&](Id a, Id b) {
            if (welded_(a) == welded_(b)) return;
            corners.push_back({welded_(a), soup_.vertices[a].z});
            add_between({welded_(a), soup_.vertices[a].z}, {welded_(b), soup_.vertices[b].z}, corners, 0);
        });
        if (!corners.empty() && twice_area(face) < 0) std::reverse(corners.begin() + 1, corners.end());
        return corners;
    }

    // Makes a fan around the first corner, which is how most tools draw a face that is not flat. Where that
    // would make a sliver, it takes the roundest ear.
    void clip_ears(std::vector<Corner> corners, std::uint8_t area) {
        constexpr double round_enough = 1e-3;
        constexpr std::uint64_t patch_work = 256;  // to assemble one triangle
        while (corners.size() >= 3 && mesh_.afford(patch_work)) {
            const std::size_t count = corners.size();
            std::pair<double, std::size_t> best{0, count};
            for (std::size_t tried = 0; tried < count && best.first < round_enough; ++tried) {
                if (!mesh_.afford(count)) return;
                const std::size_t i = (tried + 1) % count;
                const Point a = point(corners[(i + count - 1) % count].vertex);
                const Point b = point(corners[i].vertex);
                const Point c = point(corners[(i + 1) % count].vertex);
                const double roundness = exact_turn(a, b, c) / (squared(b - a) + squared(c - b));
                const auto is_in_ear = [&](const Corner& corner) {
                    const Point p = point(corner.vertex);
                    return p != a && p != b && p != c && exact_turn(a, c, p) <= 0 &&
                           exact_turn(a, b, p) >= 0 && exact_turn(b, c, p) >= 0;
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

    // A face that can be seen from both sides is often given twice.
    bool is_duplicate(Loop face) {
        if (!soup_.welds) return false;
        std::vector<Id> vertices;
        for (const Id vertex : face) vertices.push_back(welded_(vertex));
        std::sort(vertices.begin(), vertices.end());
        return !taken_.insert(std::move(vertices)).second;
    }

    void assemble() {
        for (Id vertex = 0; vertex < soup_.vertices.size(); ++vertex) mesh_.add_vertex(point(vertex));
        std::vector<Side> sides;
        for (const auto& [corners, area] : triangles_) {
            const auto [a, b, c] = corners;
            const Id face =
                mesh_.add_face({a.vertex, b.vertex, c.vertex}, {.area = area, .ground_area = area});
            facets.push_back({mesh_.corners(face), {a.height, b.height, c.height}});
            for (const Id edge : edges_of(face))
                sides.emplace_back(unordered(mesh_.origin(edge), mesh_.target(edge)), edge);
        }
        std::sort(sides.begin(), sides.end());
        for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
            while (end < sides.size() && sides[end].first == sides[first].first) ++end;
            join_pairs(std::span(sides).subspan(first, end - first));
        }
        mesh_.split_fans();
    }

    // Where welding has put more than two faces on an edge, those are joined whose heights agree best.
    void join_pairs(std::span<const Side> sides) {
        const auto height_at = [&](Id edge) { return facets[face_of(edge)].heights[edge & 3]; };
        for (std::size_t left = sides.size() / 2; left > 0 && mesh_.afford(sides.size() * sides.size());
             --left) {
            std::tuple<double, Id, Id> best{unlimited<double>, none, none};
            for (const auto& [ends, edge] : sides) {
                for (const auto& [same_ends, other] : sides) {
                    if ((mesh_.twin(edge) & mesh_.twin(other)) != none ||
                        mesh_.origin(edge) != mesh_.target(other))
                        continue;
                    const double miss = std::abs(height_at(edge) - height_at(next(other))) +
                                        std::abs(height_at(next(edge)) - height_at(other));
                    best = (std::min)(best, {within(miss, 0, lattice_limit), edge, other});
                }
            }
            mesh_.join(std::get<1>(best), std::get<2>(best));
        }
    }

    const Soup& soup_;
    Triangulation& mesh_;
    Welds welded_;
    std::map<Ends, Id> passed_through_;  // for an edge of a sliver, a vertex that lies on it
    std::set<std::vector<Id>> taken_;    // the faces so far, by their sorted vertices
    std::vector<Triangle> triangles_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
