#pragma once

// The edits of a `World` that add and remove its ground in chunks. A game's polygons are one chunk.

#include <set>
#include <utility>
#include <vector>

#include <steer/navigation/detail/mesh/world.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
MeshResult World<V>::set_polygons(const MeshPolygons<T>& polygons) {
    Chunk<T> chunk(polygons, level_.surface.mesh.work);
    const MeshResult result = chunk.result();
    if (result.status != MeshStatus::ok) return result;
    drop_ground(Kind::chunks, chunk.piece->fingerprint);
    add_prepared(std::move(chunk), Point(0));
    return result;
}

template <Vector2 V>
ChunkHandle World<V>::add_chunk(const Chunk<T>& chunk, Point offset) {
    if (chunk.result().status != MeshStatus::ok || !accepts({chunk, offset})) return {};
    if (kind_ != Kind::chunks) {
        const Chunk<T> tiles =
            kind_ == Kind::tiles ? Chunk<T>(tiles_.as_tiles<T>(chunk.ground())) : Chunk<T>();
        drop_ground(Kind::chunks, chunk.piece->fingerprint);
        if (tiles.result().status == MeshStatus::ok) add_prepared(tiles, Point(0));
    }
    if (!std::exchange(level_.is_streamed, true) && has_patches()) links_.place_near(level_, whole_lattice);
    return add_prepared(chunk, offset);
}

template <Vector2 V>
bool World<V>::remove_chunk(ChunkHandle handle) {
    if (!chunks_.handles.remove(handle)) return false;
    take_out(handle.slot);
    return true;
}

template <Vector2 V>
bool World<V>::update(const BakedLevel<V>& baked, Point offset) {
    if (!all_of(baked.chunks, [&](const Chunk<T>& chunk) {
            return is_bounded(PlacedChunk<T>{chunk, offset}.box());
        }))
        return false;
    std::set<std::uint64_t> missing;
    for (const Chunk<T>& chunk : baked.chunks) missing.insert(chunk.piece->fingerprint);
    std::vector<ChunkHandle> stale;
    for (std::size_t i = 0; i < chunks_.handles.size(); ++i) {
        const PlacedChunk<T>& placed = chunks_.by_slot[chunks_.handles.handle_at(i).slot];
        if (placed.offset != offset || missing.erase(placed.chunk.piece->fingerprint) == 0)
            stale.push_back(chunks_.handles.handle_at(i));
    }
    if (kind_ != Kind::chunks) {
        drop_ground(Kind::chunks, 1);
        rebuild_chunks({}, 0);
    }

    std::vector<GivenLink<V>> wanted = baked.links;
    for (GivenLink<V>& link : wanted) {
        for (Place<V>& end : link.ends) end.point += V(offset);
    }
    for (std::size_t i = links().size(); i-- > 0;) {
        if (links()[i].kind != LinkKind::added && std::erase(wanted, links()[i]) == 0)
            remove_link(link_at(static_cast<Id>(i)));
    }
    for (const ChunkHandle handle : stale) remove_chunk(handle);
    for (const Chunk<T>& chunk : baked.chunks) {
        if (missing.contains(chunk.piece->fingerprint)) add_prepared(chunk, offset);
    }
    for (const GivenLink<V>& link : wanted) add_link(link);
    return true;
}

// Whether a chunk agrees with the ground that is there, and is near enough for one lattice to hold both.
template <Vector2 V>
bool World<V>::accepts(const PlacedChunk<T>& placed) const {
    const Chunk<T>& chunk = placed.chunk;
    if (!is_bounded(placed.box())) return false;
    if (kind_ != Kind::tiles && !has_patches()) return true;
    const double step = greater(chunk.piece->lattice.step, has_patches() ? lattice().step : 0);
    return to_steps(chunk.baked_radius()) == level_.baked_radius &&
           (!has_patches() || chunk.ground() == ground_) &&
           width_of(merged(content(), placed.box())) < step * lattice_limit / 2;
}

template <Vector2 V>
ChunkHandle World<V>::add_prepared(Chunk<T> chunk, Point offset) {
    const ChunkHandle handle = chunks_.handles.add();
    Fingerprint id;
    id.mix(chunk.piece->fingerprint, offset, handle.slot, handle.generation);
    put_in(handle.slot, {std::move(chunk), offset, id.value() | 1});
    return handle;
}

template <Vector2 V>
void World<V>::put_in(std::size_t slot, const PlacedChunk<T>& added) {
    take_out(slot);
    chunks_.by_slot.resize(greater(chunks_.by_slot.size(), slot + 1));
    const Box<Point> box = added.box();
    const double step = added.chunk.piece->lattice.step;
    const bool fits =
        has_patches() && step <= lattice().step && reach_of(lattice().from_world(box)) < lattice_limit / 2;
    if (!fits) {
        ground_ = added.chunk.ground();
        rebuild_chunks(
            has_patches() ? Lattice::around(center(merged(content(), box)), greater(step, lattice().step) / 2)
                          : Lattice::around(center(box), step / 2),
            added.chunk.baked_radius());
    }
    PlacedChunk<T>& placed = chunks_.by_slot[slot] = added;
    chunks_.place(slot, level_);
    ground_areas_ |= placed.chunk.piece->areas;
    const Box<Point> window = expanded(lattice().from_world(box), width_of(box) / lattice().step / 64);
    Canvas canvas(level_, placed.patches);
    if (!placed.patches.empty()) {
        obstacles_.paint_in(canvas, window);
        areas_.paint_all(canvas, window);
    }
    finish(canvas);
    links_.place_near(level_, level_.is_streamed ? window : whole_lattice);
    record({.box = to_game(box), .removes_wall = true, .adds_floor = true}, placed.id);
}

template <Vector2 V>
void World<V>::take_out(std::size_t slot) {
    if (slot >= chunks_.by_slot.size() || chunks_.by_slot[slot].id == 0) return;
    const PlacedChunk<T> removed = std::exchange(chunks_.by_slot[slot], {});
    Canvas canvas(level_);
    const std::vector<Id> rivals = patches_within(removed.patches, level_.surface);
    canvas.forget_gaps_at(remove_patches(removed.patches, level_));
    for (const Id patch : rivals)
        stitch(level_.surface, patch, level_.rounding, [&](Id other) { return other != patch; });
    level_.fit_to_patches<T>();
    finish(canvas);
    if (level_.surface.mesh.is_mostly_unused()) {
        level_.surface.compact();
        level_.links.clear();
        links_.place(level_);
    }
    record({.box = to_game(removed.box()), .adds_wall = true}, removed.id, slot);
}

// Puts the chunks that there are on another lattice.
template <Vector2 V>
void World<V>::rebuild_chunks(const Lattice& lattice, T baked_radius) {
    start(Surface::bare(lattice));
    level_.baked_radius = to_steps(baked_radius);
    level_.fit_to_patches<T>();
    for (std::size_t slot = 0; slot < chunks_.by_slot.size(); ++slot) {
        if (chunks_.by_slot[slot].id != 0) chunks_.place(slot, level_);
    }
    Canvas canvas(level_);
    if (has_patches()) paint_layers(canvas);
    finish(canvas);
}

}  // namespace steer::detail::inline STEER_ISA::mesh
