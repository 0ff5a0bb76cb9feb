#pragma once

// Keeps copies of one set's obstacles in another set, and takes over changes one obstacle at a time.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include <steer/core/layers.hpp>
#include <steer/geometry/obstacles.hpp>

namespace steer::detail::inline STEER_ISA {

// The obstacles of a set that have a layer in a mask.
template <Vector V>
struct ObstacleSource {
    const Obstacles<V>& set;
    std::uint32_t mask = all_layers;
    bool is_extra = false;  // a mesh can follow a second set beside its level's

    [[nodiscard]] std::optional<std::size_t> index_of(ObstacleHandle handle) const {
        const auto index = set.index_of(handle);
        return index && (set.layers(*index) & mask) != 0 ? index : std::nullopt;
    }
};

template <Vector V>
class ObstacleMirror {
public:
    [[nodiscard]] bool is_unused() const { return pairs_.empty(); }
    [[nodiscard]] bool follows(const Obstacles<V>& source) const {
        return source.fingerprint() == fingerprint_;
    }

    // For copies that are a copy of the whole set, and so have the same handles.
    void pair_all(const Obstacles<V>& source) {
        pairs_.clear();
        for (std::size_t i = 0; i < source.shapes().size(); ++i)
            pair_at(source.handle_at(i)) = {source.handle_at(i), source.handle_at(i)};
        fingerprint_ = source.fingerprint();
    }

    // The handles, in the source or formerly so, whose copies must be replaced since the last call. It takes
    // over layers and velocities by itself, as those change no wall.
    std::vector<ObstacleHandle> list_edits(const ObstacleSource<V>& source, Obstacles<V>& copies) {
        std::vector<ObstacleHandle> handles;
        if (follows(source.set)) return handles;
        const bool is_known =
            Internals::journal(source.set)
                .for_each_since(std::exchange(fingerprint_, source.set.fingerprint()),
                                [&](const ObstacleEdit<V>& edit) { handles.push_back(edit.handle); });
        if (!is_known || is_among(ObstacleHandle{}, handles)) {
            for (const Pair& pair : pairs_) handles.push_back(pair.source);
            for (std::size_t i = 0; i < source.set.shapes().size(); ++i)
                handles.push_back(source.set.handle_at(i));
        }
        std::sort(handles.begin(), handles.end(), [](ObstacleHandle a, ObstacleHandle b) {
            return std::tie(a.slot, a.generation) < std::tie(b.slot, b.generation);
        });
        handles.erase(std::unique(handles.begin(), handles.end()), handles.end());
        std::erase_if(handles, [&](ObstacleHandle handle) {
            if (!has_same_wall(source, handle, copies)) return false;
            if (const auto index = source.index_of(handle))
                copy_traits(source.set, *index, copy_of(handle), copies);
            return true;
        });
        return handles;
    }

    // Whether the source and the copies agree on what a handle names, which may be nothing.
    [[nodiscard]] bool has_same_wall(const ObstacleSource<V>& source, ObstacleHandle handle,
                                     const Obstacles<V>& copies) const {
        const auto hash = [](const Obstacles<V>& set, std::optional<std::size_t> index) {
            Fingerprint fingerprint;
            if (index) {
                mix_shape<V>(fingerprint, set.shapes()[*index]);
                fingerprint.mix(set.elevations(*index).low, set.elevations(*index).high);
            }
            return fingerprint.value();
        };
        const auto index = source.index_of(handle);
        const auto copy = copies.index_of(copy_of(handle));
        return index.has_value() == copy.has_value() && hash(source.set, index) == hash(copies, copy);
    }

    // Forgets the copy in a handle's slot, which may be that of an older obstacle, and returns it.
    ObstacleHandle release(ObstacleHandle handle) {
        return handle.slot < pairs_.size() ? std::exchange(pairs_[handle.slot], {}).copy : ObstacleHandle{};
    }

    // Copies the source's obstacle at an index, and returns the copy's handle.
    ObstacleHandle add(const Obstacles<V>& source, std::size_t index, Obstacles<V>& copies) {
        const ObstacleHandle copy = copies.add(source.shapes()[index]);
        const auto [low, high] = source.elevations(index);
        if (is_finite(low) || is_finite(high) || low == high) copies.set_elevations(copy, {low, high});
        copy_traits(source, index, copy, copies);
        pair_at(source.handle_at(index)) = {source.handle_at(index), copy};
        return copy;
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.pairs_, self.fingerprint_); }

private:
    struct Pair {
        ObstacleHandle source{};
        ObstacleHandle copy{};
    };

    static void copy_traits(const Obstacles<V>& source, std::size_t index, ObstacleHandle copy,
                            Obstacles<V>& copies) {
        copies.set_layers(copy, source.layers(index));
        copies.set_velocity(copy, source.velocity(index));
    }

    [[nodiscard]] ObstacleHandle copy_of(ObstacleHandle handle) const {
        const bool is_paired = handle.slot < pairs_.size() && pairs_[handle.slot].source == handle;
        return is_paired ? pairs_[handle.slot].copy : ObstacleHandle{};
    }

    Pair& pair_at(ObstacleHandle handle) {
        pairs_.resize(greater(pairs_.size(), std::size_t{handle.slot} + 1));
        return pairs_[handle.slot];
    }

    std::vector<Pair> pairs_;                 // by the source's slot
    ResetOnMove<std::uint64_t> fingerprint_;  // the source's, when its edits were last listed
};

}  // namespace steer::detail::inline STEER_ISA
