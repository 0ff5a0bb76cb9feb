#pragma once

// The library's own ways into its public classes, which games must not come to rely on.

#include <steer/core/detail/isa.hpp>

namespace steer::detail::inline STEER_ISA {

// What caches and searches read of the containers whose friend it is.
struct Internals {
    static const auto& journal(const auto& container) { return container.journal_; }
    static auto& world(auto& mesh) { return mesh.world_; }
    static auto& space(auto& volume) { return volume.space_; }
    static auto& handles(auto& obstacles) { return obstacles.handles_; }
    static auto& history(auto& obstacles) { return obstacles.history_; }
    static auto extent(const auto& obstacles) { return obstacles.extent(); }
    static auto& chunk(auto& chunk) { return chunk.chunk_; }
    static auto& mesh(auto& graph) { return graph.mesh_; }
    static auto& state(auto& route) { return route.state_; }
    static auto planner(const auto& navigation, auto radius) { return navigation.planner(radius); }
    static auto baked(const auto& bake) { return bake.baked(); }
    static auto& memory(const auto& navigation) { return *navigation.search_; }

    static void reserve(auto& obstacles, auto count) { obstacles.reserve(count); }

    // The handle must not be stale.
    static const auto& side_index(const auto& obstacles, auto handle) {
        return obstacles.sides_[*obstacles.index_of(handle)];
    }

    static void search(const auto& obstacles, const auto& reach, const auto& distance, const auto& visit) {
        obstacles.search(reach, distance, visit);
    }
};

// Says what is saved of a class whose friend it is. saving/detail/ has the specializations, and its
// fields.hpp the rules.
template <class Class>
struct Saving {};

}  // namespace steer::detail::inline STEER_ISA
