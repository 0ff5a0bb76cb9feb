#pragma once

// Puts a baked tile on a lattice. It needs none of the repairs of import.hpp, but may come from a forged
// save.

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include <steer/navigation/detail/mesh/ground/baked.hpp>
#include <steer/navigation/detail/mesh/ground/patch.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

struct BakedImport {
    const BakedTile& tile;
    const Lattice& lattice;
    Point corner = lattice.from_world(tile.box().min);
    double unit = tile.unit / lattice.step;

    [[nodiscard]] Point place(Point point) const { return snapped(corner + point * unit); }

    // Nothing if it has no heights. Only its portals are its rim, so nothing else is ever stitched.
    [[nodiscard]] std::optional<Patch> patch_of(const BakedLayer& layer, const Tolerance& tolerance) const {
        std::vector<Facet> facets;
        for (const auto& floor : layer.floors) {
            Facet facet{};
            for (std::size_t i = 0; i < 3; ++i) {
                facet.corners[i] = place(Point(floor[i]));
                facet.heights[i] = static_cast<double>(floor[i].z) * unit;
            }
            if (exact_turn(facet.corners[0], facet.corners[1], facet.corners[2]) > 0) facets.push_back(facet);
        }
        if (facets.empty()) return std::nullopt;
        Box<Point> box = nowhere<Point>();
        for (const glm::ivec2 vertex : layer.vertices)
            box = merged(box, {place(Point(vertex)), place(Point(vertex))});
        std::vector<RimEdge> rim;
        for (const auto& [from, to] : layer.portals)
            rim.push_back({place(Point(from)), place(Point(to)), static_cast<Id>(2 * rim.size())});
        return Patch{.box = box,
                     .relief = Relief(facets, true),
                     .rim = PackedTree<Point, RimEdge>(rim),
                     .tolerance = tolerance,
                     .has_portals = true};
    }

    // False unless the faces are counterclockwise, and no two have an edge the same way around.
    bool add_faces(const BakedLayer& layer, Id patch, Triangulation& mesh) const {
        const auto first = static_cast<Id>(mesh.vertices.size());
        for (const glm::ivec2 vertex : layer.vertices) mesh.add_vertex(place(Point(vertex)));
        std::vector<std::tuple<Id, Id, Id>> sides;  // its two ends, the lower first, and the edge
        for (const auto& [corners, area, headroom] : layer.faces) {
            const Id face =
                mesh.add_face({first + corners[0], first + corners[1], first + corners[2]},
                              {.patch = patch, .area = area, .ground_area = area, .headroom = headroom});
            const auto [a, b, c] = mesh.corners(face);
            if (exact_turn(a, b, c) <= 0) return false;
            for (const Id edge : edges_of(face))
                sides.emplace_back(lesser(mesh.origin(edge), mesh.target(edge)),
                                   greater(mesh.origin(edge), mesh.target(edge)), edge);
        }
        std::sort(sides.begin(), sides.end());
        for (std::size_t i = 1; i < sides.size(); ++i) {
            const auto [low, high, edge] = sides[i];
            const auto [other_low, other_high, other] = sides[i - 1];
            if (low != other_low || high != other_high) continue;
            if (mesh.origin(edge) == mesh.origin(other) || mesh.twin(other) != none) return false;
            mesh.join(edge, other);
        }
        return mesh.afford(1);
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
