#pragma once

// The chunks of a mesh. Each is copied in from its piece and stitched to its neighbors, and is cut out again
// along its patches' borders, so the work follows the chunk and not the mesh.

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/core/detail/handle_table.hpp>
#include <steer/navigation/detail/mesh/ground/chunk.hpp>
#include <steer/navigation/mesh_options.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// Copies a piece that has the surface's step into it, moved by an offset in the world. Returns its patches,
// which are not yet stitched.
inline std::vector<Id> copy_piece(const Piece& piece, Point offset, Surface& surface) {
    const Point shift = snapped(surface.lattice.from_world(piece.lattice.origin + offset));
    std::vector<Id> patches;
    for (const auto& patch : piece.patches) patches.push_back(surface.add_patch(patch, shift));
    const std::vector<Id> vertices =
        surface.mesh.append(piece.mesh, shift, [&](Label& label) { label.patch = patches[label.patch - 1]; });
    for (const Id id : patches) {
        PlacedPatch& placed = surface.patches[id];
        placed.anchors.reserve(placed.patch->base.items().size());
        for (const auto& [corners, anchors] : placed.patch->base.items())
            placed.anchors.push_back({vertices[anchors[0]], vertices[anchors[1]], vertices[anchors[2]]});
    }
    return patches;
}

inline std::vector<Id> faces_of(std::span<const Id> patches, Surface& surface) {
    Triangulation& mesh = surface.mesh;
    std::vector<Id> faces;
    const auto reach = [&](Id face) {
        if (is_among(mesh.label(face).patch, patches) && !std::exchange(mesh.faces[face].is_visited, true))
            faces.push_back(face);
    };
    for (const Id patch : patches) {
        for (const auto& anchors : surface.patches[patch].anchors) {
            for (const Id anchor : anchors) {
                if (mesh.vertices[anchor].edge != none)
                    mesh.for_each_around(anchor, [&](Id edge) { reach(face_of(edge)); });
            }
        }
    }
    for_each_edge(faces, [&](Id edge) {
        if (mesh.twin(edge) != none) reach(face_of(mesh.twin(edge)));
    });
    for (const Id face : faces) mesh.faces[face].is_visited = false;
    return faces;
}

// The other patches that may cover the same ground as these, as when a chunk is added before the one that it
// replaces has gone. They could not take the seams that these hold.
inline std::vector<Id> patches_within(std::span<const Id> patches, const Surface& surface) {
    std::vector<Id> found;
    for (const Id patch : patches) {
        const Box<Point3> box = surface.patches[patch].box();
        const Tolerance own = surface.patches[patch].patch->tolerance;
        surface.for_each_patch(from_above(box), [&](Id other) {
            const Box<Point3> theirs = surface.patches[other].box();
            const Point3 shared = (glm::min)(box.max, theirs.max) - (glm::max)(box.min, theirs.min);
            const double margin = 2 * (own.across + surface.patches[other].patch->tolerance.across);
            if (lesser(shared.x, shared.y) > margin && shared.z >= -own.height && !is_among(other, patches) &&
                !is_among(other, found))
                found.push_back(other);
        });
    }
    std::sort(found.begin(), found.end());
    return found;
}

// Returns the vertices that are left on the seams.
inline std::vector<Id> remove_patches(std::span<const Id> patches, Level& level) {
    Surface& surface = level.surface;
    const std::vector<Id> faces = faces_of(patches, surface);
    for (const Id patch : patches) surface.remove_patch(patch);
    std::vector<Id> on_seams = surface.mesh.remove_faces(faces, [&](Id vertex, Id copy) {
        surface.for_each_anchor(vertex, level.rounding, [&](Id& anchor, Id patch, Id base) {
            const auto [a, b, c] = surface.patches[patch].corners(base);
            if (face_toward(surface.mesh, copy, (a + b + c) / 3.0, patch) != none) anchor = copy;
        });
    });
    for (const Id vertex : on_seams) {
        bool& is_anchor = surface.mesh.vertices[vertex].is_anchor;
        if (std::exchange(is_anchor, false))
            surface.for_each_anchor(vertex, level.rounding, [&](Id, Id, Id) { is_anchor = true; });
    }
    return on_seams;
}

template <Real T>
struct PlacedChunk {
    Chunk<T> chunk{};
    Point offset{0};       // in the world
    std::uint64_t id = 0;  // a hash of all that it was added with, or 0 in an unused slot
    std::vector<Id> patches{};

    // In the world.
    [[nodiscard]] Box<Point> box() const {
        const auto [low, high] = chunk.piece->lattice.to_world(chunk.piece->box);
        return {low + offset, high + offset};
    }
};

template <Real T>
struct ChunkLayer {
    HandleTable<ChunkHandle> handles{};
    std::vector<PlacedChunk<T>> by_slot{};  // that of its handle
    double widest = 0;                      // of those that there have been, in the world

    // Puts the chunk in a slot on the level, without its obstacles and areas.
    void place(std::size_t slot, Level& level) {
        PlacedChunk<T>& placed = by_slot[slot];
        Surface& surface = level.surface;
        if (placed.chunk.piece->lattice.step != surface.lattice.step)
            placed.chunk.prepare(surface.lattice.step, surface.mesh.work);
        placed.patches = copy_piece(*placed.chunk.piece, placed.offset, surface);
        for (const auto& patch : placed.chunk.piece->patches)
            level.steepest = greater(level.steepest, patch->relief.steepest());
        widest = greater(widest, width_of(placed.box()));
        if (const auto* tiles = std::get_if<MeshTiles<T>>(placed.chunk.source.get())) {
            level.has_tile_costs = level.has_tile_costs || !tiles->grid.is_uniform();
            level.least_tile_cost = lesser(level.least_tile_cost, tiles->grid.least_cost());
        }
        if (const auto* baked = std::get_if<BakedTile>(placed.chunk.source.get())) {
            level.headroom_step = baked->headroom_step() / surface.lattice.step;
            level.least_headroom = lesser(level.least_headroom, placed.chunk.piece->least_headroom);
        }
        level.fit_to_patches<T>();
        for (const Id patch : placed.patches)
            stitch(surface, patch, level.rounding,
                   [&](Id other) { return !is_among(other, placed.patches); });
    }

    // Makes the pieces again after a load, and hands their patches back to the surface.
    bool restore_patches(Surface& surface, WorkMeter& work) {
        for (auto& [chunk, offset, id, patches] : by_slot) {
            if (!chunk.source != (id == 0) || !is_finite(offset) || (id == 0 && !patches.empty()))
                return false;
            if (id == 0) continue;
            chunk.prepare(surface.lattice.step, &work);
            if (chunk.piece->patches.size() != patches.size() || chunk.ground() > Ground::xz) return false;
            for (std::size_t i = 0; i < patches.size(); ++i) {
                if (patches[i] == 0 || patches[i] >= surface.patches.size() ||
                    surface.patches[patches[i]].patch)
                    return false;
                surface.patches[patches[i]].patch = chunk.piece->patches[i];
            }
        }
        return surface.relink();
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
