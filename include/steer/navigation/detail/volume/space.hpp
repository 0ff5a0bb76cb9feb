#pragma once

// All that a `NavVolume` holds: copies of obstacles, and parts. It holds no cells. Those belong to each
// search, which makes them where it needs them; see octree.hpp.

#include <memory>
#include <utility>
#include <vector>

#include <steer/geometry/obstacles.hpp>
#include <steer/navigation/detail/obstacle_mirror.hpp>
#include <steer/navigation/detail/volume/part.hpp>

namespace steer::detail::inline STEER_ISA::volume {

template <Vector3 V>
struct PlacedPart {
    std::shared_ptr<const Part<V>> part{};
    V shift{0};  // from shifts of the origin

    [[nodiscard]] Grid<V> grid() const { return {part->grid.origin + shift, part->grid.cell_size}; }
    [[nodiscard]] Box<V> placed(const Box<V>& box) const { return {box.min + shift, box.max + shift}; }
};

template <Vector3 V>
struct Space {
    Obstacles<V> shapes{};
    ObstacleMirror<V> mirror{};
    std::vector<ObstacleHandle> sources{};  // by a copy's slot

    // A box around each part. That gives the parts handles, an index and a journal.
    Obstacles<V> outlines{};
    std::vector<PlacedPart<V>> parts{};  // by an outline's slot
    ResetOnMove<std::size_t> item_count{};
    Grid<V> grid{};  // that of the first voxels, which cells line up with

    [[nodiscard]] bool is_empty() const { return shapes.shapes().empty() && outlines.shapes().empty(); }

    void update(const Obstacles<V>& obstacles) {
        const std::vector<ObstacleHandle> edited = mirror.list_edits({obstacles}, shapes);
        for (const ObstacleHandle handle : edited) shapes.remove(mirror.release(handle));
        for (const ObstacleHandle handle : edited) {
            const auto index = obstacles.index_of(handle);
            if (!index) continue;
            const ObstacleHandle copy = mirror.add(obstacles, *index, shapes);
            sources.resize(greater(sources.size(), copy.slot + std::size_t{1}));
            sources[copy.slot] = handle;
        }
    }

    // The part must not be empty.
    ObstacleHandle add(PlacedPart<V> placed) {
        if (outlines.shapes().empty()) grid = {};
        const ObstacleHandle outline = outlines.add(placed.placed(placed.part->box()));
        if (!outline) return {};
        placed.part->mix_into(Internals::history(outlines));
        if (grid.cell_size == 0) grid = placed.grid();
        item_count = item_count + placed.part->size();
        parts.resize(greater(parts.size(), outline.slot + std::size_t{1}));
        parts[outline.slot] = std::move(placed);
        return outline;
    }

    bool remove(ObstacleHandle outline) {
        if (!outlines.remove(outline)) return false;
        item_count = item_count - std::exchange(parts[outline.slot], {}).part->size();
        return true;
    }

    // Takes over another's parts, which shares their memory.
    void copy_parts(const Space& other) {
        if (outlines.fingerprint() == other.outlines.fingerprint()) return;
        outlines = other.outlines;
        parts = other.parts;
        item_count = other.item_count;
        grid = other.grid;
    }

    bool shift_origin(V origin) {
        if (!outlines.shift_origin(origin)) return false;
        shapes.shift_origin(origin);
        for (PlacedPart<V>& placed : parts) placed.shift -= origin;
        grid.origin -= origin;
        return true;
    }
};

}  // namespace steer::detail::inline STEER_ISA::volume
