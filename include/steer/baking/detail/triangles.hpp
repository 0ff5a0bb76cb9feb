#pragma once

// Reads a baked chunk's faces back into the world.

#include <array>
#include <cstddef>
#include <variant>

#include <steer/baking/detail/rules.hpp>
#include <steer/navigation/detail/mesh/ground/chunk.hpp>

namespace steer::detail::inline STEER_ISA::baking {

// Calls visit(corners, area, headroom) for each.
template <Real T, std::invocable<const std::array<glm::vec<3, T>, 3>&, std::size_t, T> Visit>
void for_each_triangle(const mesh::Chunk<T>& chunk, const Visit& visit) {
    const BakedTile& tile = *std::get_if<BakedTile>(chunk.source.get());
    const mesh::Piece& piece = *chunk.piece;
    for (Id face = 0; face < piece.mesh.faces.size(); ++face) {
        const mesh::Label& label = piece.mesh.label(face);
        std::array<glm::vec<3, T>, 3> corners{};
        for (std::size_t i = 0; i < 3; ++i) {
            const Point point = piece.mesh.corners(face)[i];
            const double height = piece.patches[label.patch - 1]->relief.height_at(point);
            corners[i] = glm::vec<3, T>(
                from_ground(piece.lattice.to_world(point), tile.ground, height * piece.lattice.step));
        }
        visit(corners, label.area,
              label.headroom == mesh::Label::open_sky
                  ? unlimited<T>
                  : static_cast<T>(label.headroom * tile.headroom_step()));
    }
}

}  // namespace steer::detail::inline STEER_ISA::baking
