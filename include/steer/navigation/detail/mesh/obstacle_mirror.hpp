#pragma once

// A copy of an obstacle set that takes over changes one obstacle at a time.

#include <cstddef>
#include <vector>

#include <steer/geometry/obstacles.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
class ObstacleMirror {
public:
    // The source's handle for an obstacle, and the copy's.
    struct Pair {
        ObstacleHandle source{};
        ObstacleHandle own{};
    };

    Obstacles<V> own;

    // By the source's slot.
    [[nodiscard]] const std::vector<Pair>& pairs() const { return pairs_; }

    // The copy's handle for an obstacle of the source, or an empty one.
    [[nodiscard]] ObstacleHandle own_handle(ObstacleHandle handle) const {
        const bool is_mirrored = handle.slot < pairs_.size() && pairs_[handle.slot].source == handle;
        return is_mirrored ? pairs_[handle.slot].own : ObstacleHandle{};
    }

    void copy(const Obstacles<V>& source) {
        own = source;
        pairs_.clear();
        for (std::size_t i = 0; i < source.shapes().size(); ++i)
            pair_at(source.handle_at(i)) = {source.handle_at(i), source.handle_at(i)};
    }

    // The obstacle that the copy has in a handle's slot, which may be an older one than the handle names.
    Pair& pair_at(ObstacleHandle handle) {
        pairs_.resize(greater(pairs_.size(), std::size_t{handle.slot} + 1));
        return pairs_[handle.slot];
    }

    // Adds the source's obstacle at an index, and returns the copy's handle for it.
    ObstacleHandle add(const Obstacles<V>& source, std::size_t index) {
        const ObstacleHandle added = own.add(source.shapes()[index]);
        own.set_elevations(added, source.elevations(index));
        own.set_layers(added, source.layers(index));
        own.set_velocity(added, source.velocity(index));
        pair_at(source.handle_at(index)) = {source.handle_at(index), added};
        return added;
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.own, self.pairs_); }

private:
    std::vector<Pair> pairs_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
