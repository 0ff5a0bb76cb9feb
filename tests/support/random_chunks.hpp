#pragma once

// Cuts a grid of quads into chunks as exporters do: each quad in parts of its own, so that its edges have
// T-junctions, and each triangle with vertices of its own, which may be a little off.

#include <array>
#include <optional>
#include <vector>

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <steer/core/random.hpp>
#include <steer/navigation/nav_mesh.hpp>

namespace support {

template <steer::Vector2 V>
class RandomChunks {
public:
    using T = steer::Scalar<V>;
    using Quad = std::array<glm::dvec3, 4>;  // with z up

    RandomChunks() = default;

    // `style` gives the ground and the baked radius. A vertex is off by up to `jitter` along each axis.
    RandomChunks(const std::vector<Quad>& quads, const steer::MeshPolygons<T>& style, double jitter,
                 steer::Random& random) {
        const std::size_t count = 1 + random.next() % 6;
        std::vector<steer::MeshPolygons<T>> polygons(count, style);
        std::size_t owner = 0;
        for (const Quad& quad : quads) {
            if (random.next() % 3 == 0) owner = random.next() % count;
            owners_.push_back(owner);
            const glm::ivec2 parts(1 + random.next() % 3, 1 + random.next() % 3);
            for (int i = 0; i < parts.x * parts.y; ++i) {
                const glm::ivec2 part(i % parts.x, i / parts.x);
                for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}})
                    add_vertex(quad, glm::dvec2(part + corner) / glm::dvec2(parts),
                               random.uniform(glm::dvec3(-jitter), glm::dvec3(jitter)), polygons[owner]);
            }
        }
        for (auto& each : polygons) chunks_.emplace_back(std::move(each));
        handles_.resize(count);
    }

    [[nodiscard]] std::size_t size() const { return chunks_.size(); }
    [[nodiscard]] bool is_loaded(std::size_t quad) const {
        return static_cast<bool>(handles_[owners_[quad]]);
    }

    // Loads a chunk, or unloads it. One that has no quads stays unloaded.
    void toggle(std::size_t chunk, steer::NavMesh<V>& mesh) {
        handles_[chunk] =
            mesh.remove_chunk(handles_[chunk]) ? steer::ChunkHandle{} : mesh.add_chunk(chunks_[chunk]);
    }

    // By trying each triangle.
    [[nodiscard]] std::optional<double> height_at(glm::dvec2 point) const {
        for (std::size_t i = 0; i < corners_.size(); i += 3) {
            const glm::dvec3 a = corners_[i];
            const glm::dvec3 ab = corners_[i + 1] - a;
            const glm::dvec3 ac = corners_[i + 2] - a;
            const glm::dvec2 shares =
                glm::inverse(glm::dmat2(glm::dvec2(ab), glm::dvec2(ac))) * (point - glm::dvec2(a));
            if (shares.x >= 0 && shares.y >= 0 && shares.x + shares.y <= 1)
                return a.z + shares.x * ab.z + shares.y * ac.z;
        }
        return std::nullopt;
    }

private:
    void add_vertex(const Quad& quad, glm::dvec2 share, glm::dvec3 error, steer::MeshPolygons<T>& polygons) {
        const glm::dvec3 low = quad[0] + (quad[1] - quad[0]) * share.x;
        const glm::dvec3 vertex = low + (quad[3] + (quad[2] - quad[3]) * share.x - low) * share.y;
        corners_.push_back(vertex);
        polygons.indices.push_back(static_cast<std::uint32_t>(polygons.vertices.size()));
        polygons.vertices.push_back(steer::from_ground(V(glm::dvec2(vertex + error)), polygons.ground,
                                                       static_cast<T>(vertex.z + error.z)));
    }

    std::vector<std::size_t> owners_;  // for each quad, its chunk
    std::vector<glm::dvec3> corners_;  // three for each triangle
    std::vector<steer::MeshChunk<V>> chunks_;
    std::vector<steer::ChunkHandle> handles_;
};

}  // namespace support
