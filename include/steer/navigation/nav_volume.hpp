#pragma once

// The space that bodies fly through. detail/volume/finder.hpp has the stages of a search in it.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include <steer/navigation/detail/volume/solids.hpp>
#include <steer/navigation/volume_parts.hpp>

namespace steer {

/// All of space but for some obstacles, triangles and voxels. One volume serves every radius, and needs no
/// bounds or cell size. It can stand in for `Obstacles` in `avoid_obstacles`, `collide` and a `Flock`.
/// Queries are safe from any thread while nothing changes it. A copy is a snapshot, and shares the triangles
/// and voxels.
template <Vector3 V>
class NavVolume {
public:
    /// The type of distances.
    using T = Scalar<V>;

    /// The most triangles and voxels that it takes. Voxels that it has joined into a box count as one.
    static constexpr std::size_t max_items = 10'000'000;

    /// Empty space.
    NavVolume() = default;

    /// The space around some obstacles.
    explicit NavVolume(const Obstacles<V>& obstacles) { update(obstacles); }

    /// Takes over the obstacles, in place of those that it had. The work follows what has changed in them.
    void update(const Obstacles<V>& obstacles) { space_.update(obstacles); }

    /// Adds triangles, with three indices for each. They are walls on both sides, and may be unwelded, open
    /// and overlapping. If the status is not `ok`, nothing has changed.
    VolumeResult add(std::span<const V> vertices, std::span<const std::uint32_t> indices) {
        return add_part(indices.size() / 3, [&](detail::volume::Part<V>& part) {
            return detail::volume::read_triangles(vertices, indices, part);
        });
    }

    /// Adds voxels. Add a world that changes in chunks, and replace those.
    VolumeResult add(const Voxels<T>& voxels) {
        return add_part(voxels.cells.size(), [&](detail::volume::Part<V>& part) {
            return detail::volume::read_voxels(voxels, part);
        });
    }

    /// Takes out what one call of `add` put in. False for a stale handle.
    bool remove(PartHandle part) { return space_.remove({part.slot, part.generation}); }

    /// Makes a point the origin, by taking it off all positions. Do the same to the obstacles. False, and no
    /// change, if a position would not be finite.
    bool shift_origin(Exactly<V> new_origin) { return space_.shift_origin(new_origin); }

    /// A hash of the edits that made this volume, the same on every platform.
    [[nodiscard]] std::uint64_t fingerprint() const {
        return space_.shapes.fingerprint() ^ space_.outlines.fingerprint();
    }

private:
    friend struct detail::Internals;
    friend struct detail::Saving<NavVolume>;  // which lists the members

    template <std::invocable<detail::volume::Part<V>&> Read>
    VolumeResult add_part(std::size_t count, const Read& read) {
        if (count > max_items - space_.item_count) return {VolumeStatus::too_large};
        detail::volume::Part<V> part;
        if (const VolumeResult result = read(part); result.status != VolumeStatus::ok) return result;
        if (part.size() == 0) return {VolumeStatus::empty};
        const ObstacleHandle outline =
            space_.add({std::make_shared<detail::volume::Part<V>>(std::move(part))});
        return {outline ? VolumeStatus::ok : VolumeStatus::not_finite, 0, {outline.slot, outline.generation}};
    }

    detail::volume::Space<V> space_;
};

/// The first place where a ray or a swept ball runs into anything in the volume, or nullopt.
template <Vector3 V>
STEER_PER_ISA std::optional<Hit<V>> cast(const NavVolume<V>& volume, const Given<Sweep<V>>& sweep) {
    return cast(detail::volume::Solids<V>{detail::Internals::space(volume)}, sweep);
}

/// The nearest surface in the volume, or nullopt if none is within the distance `reach`.
template <Vector3 V>
STEER_PER_ISA std::optional<Hit<V>> nearest(const NavVolume<V>& volume, Exactly<V> point,
                                            Scalar<V> reach = unlimited<Scalar<V>>) {
    return nearest(detail::volume::Solids<V>{detail::Internals::space(volume)}, point, reach);
}

}  // namespace steer
