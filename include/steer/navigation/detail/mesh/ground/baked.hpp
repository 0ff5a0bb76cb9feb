#pragma once

// A square of ground as the baker leaves it (baking/detail/tile.hpp). It is already cut into layers that lie
// nowhere above themselves. Its lengths count in a unit of its own, from its corner.

#include <array>
#include <cstdint>
#include <vector>

#include <steer/core/detail/fingerprint.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/core/ground.hpp>
#include <steer/navigation/detail/mesh/costs.hpp>
#include <steer/navigation/detail/mesh/triangulation.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

struct BakedFace {
    std::array<Id, 3> corners;  // counterclockwise
    std::uint8_t area;
    std::uint8_t headroom;
};

struct BakedLayer {
    std::vector<glm::ivec2> vertices{};
    std::vector<BakedFace> faces{};
    // The stretches of its border where the ground goes on in another layer or tile. Its own is on their
    // left.
    std::vector<std::array<glm::ivec2, 2>> portals{};
    // Triangles with the true heights in z. Where they overlap, the highest counts.
    std::vector<std::array<glm::vec3, 3>> floors{};
};

struct BakedTile {
    static constexpr int width = 1 << 17;         // units
    static constexpr int farthest = 1 << 15;      // of its index
    static constexpr double seam_tolerance = 4;   // units; walls are thicker than this
    static constexpr double headroom_steps = 10;  // in one step height

    Ground ground = Ground::xz;
    double unit = 0;         // in the world
    glm::ivec2 index{0};     // tile (0, 0) has the world's origin in its middle
    double step_height = 0;  // units
    std::vector<BakedLayer> layers{};

    // These two are in the world.
    [[nodiscard]] double headroom_step() const { return step_height * unit / headroom_steps; }

    [[nodiscard]] Box<Point> box() const {
        return {(Point(index) - 0.5) * (width * unit), (Point(index) + 0.5) * (width * unit)};
    }

    [[nodiscard]] bool is_valid() const {
        const auto is_on_tile = [](const auto& point) {
            return lesser(point.x, point.y) >= -width && greater(point.x, point.y) <= 2 * width;
        };
        const auto is_layer = [&](const BakedLayer& layer) {
            const auto is_face = [&](const BakedFace& face) {
                return face.area < area_count &&
                       all_of(face.corners, [&](Id id) { return id < layer.vertices.size(); });
            };
            const auto is_portal = [&](const auto& ends) {
                return all_of(ends, is_on_tile) && ends[0] != ends[1];
            };
            const auto is_floor = [&](const auto& corners) {
                return all_of(corners,
                              [&](glm::vec3 corner) { return is_finite(corner) && is_on_tile(corner); });
            };
            return !layer.faces.empty() && !layer.floors.empty() && all_of(layer.vertices, is_on_tile) &&
                   all_of(layer.faces, is_face) && all_of(layer.portals, is_portal) &&
                   all_of(layer.floors, is_floor);
        };
        return ground <= Ground::xz && largest_component(Point(index)) <= farthest && unit > 1e-40 &&
               unit < 1e40 && step_height >= 1 && step_height <= width && all_of(layers, is_layer);
    }
};

inline std::uint64_t fingerprint_of(const BakedTile& tile) {
    Fingerprint hash;
    hash.mix(tile.ground, tile.unit, tile.index.x, tile.index.y, tile.step_height);
    for (const auto& [vertices, faces, portals, floors] : tile.layers) {
        hash.mix(vertices.size(), faces.size(), portals.size(), floors.size());
        for (const glm::ivec2 vertex : vertices) hash.mix(vertex.x, vertex.y);
        for (const auto& [corners, area, headroom] : faces)
            hash.mix(corners[0], corners[1], corners[2], area, headroom);
        for (const auto& [from, to] : portals) hash.mix(from.x, from.y, to.x, to.y);
        for (const auto& [a, b, c] : floors) hash.mix(a, b, c);
    }
    return hash.value();
}

}  // namespace steer::detail::inline STEER_ISA::mesh
