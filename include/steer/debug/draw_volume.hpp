#pragma once

// Draws a navigation volume through a game's own sink.

#include <cstddef>

#include <steer/debug/sink.hpp>
#include <steer/navigation/nav_volume.hpp>

namespace steer {
namespace detail::inline STEER_ISA::volume {

template <Vector3 V, DebugSinkOf<V> Sink>
void draw_edges(Sink& sink, const Box<V>& box) {
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 is_high(corner & 1, corner & 2, corner & 4);
        const V from = glm::mix(box.min, box.max, is_high);
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            V to = from;
            to[axis] = box.max[axis];
            if (!is_high[axis]) sink.line(from, to, DebugRole::limit);
        }
    }
}

}  // namespace detail::inline STEER_ISA::volume

/// Draws the edges of the triangles, and of the boxes into which the voxels were joined, as `limit`.
/// Obstacles are left out.
template <Vector3 V, DebugSinkOf<V> Sink>
void draw_volume(Sink& sink, const NavVolume<V>& volume) {
    for (const detail::volume::PlacedPart<V>& placed : detail::Internals::space(volume).parts) {
        if (!placed.part) continue;
        for (const auto& [solid] : placed.part->bricks.items())
            detail::volume::draw_edges(sink, placed.placed(solid));
        for (const auto& [corners] : placed.part->facets.items()) {
            for (std::size_t i = 0; i < 3; ++i)
                sink.line(corners[i] + placed.shift, corners[(i + 1) % 3] + placed.shift, DebugRole::limit);
        }
    }
}

}  // namespace steer
