#pragma once

// What is saved of a navigation mesh; levels.hpp has the rules. The lasting part is what the mesh was made
// from, and not its triangles.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/nav_mesh.hpp>
#include <steer/saving/detail/levels.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
bool is_layout(const GridLayout<V>& layout, Cell size) {
    return layout.cell_size > 0 && is_finite(layout.to_world(mesh::Point(size)));
}

template <Vector2 V>
struct Saving<mesh::World<V>> {
    using World = mesh::World<V>;

    // All that is done on the world, or on a copy of it, counts as a load's work until this is called with
    // null.
    static void count_work(World& world, WorkMeter* work) { world.level_.surface.mesh.work = work; }

    static bool finish_loading(World& world, WorkMeter& work) {
        using Kind = typename World::Kind;
        work.afford(1);
        world.edition_ = work.done << 32;  // which no other world of this save has
        const auto& [grid, layout, source_fingerprint] = world.tiles_;
        const bool is_bare = world.is_open_ground() && world.obstacles().shapes().empty() &&
                             world.areas_.areas().empty() && world.links().empty();
        return world.kind_ <= Kind::chunks && world.ground_ <= Ground::xz && (is_bare || !world.is_blank()) &&
               (world.kind_ == Kind::chunks) == world.level_.surface.has_floors() &&
               (world.kind_ == Kind::chunks || !world.level_.is_streamed) &&
               world.chunks_.restore_patches(world.level_.surface, work) &&
               (world.kind_ == Kind::tiles ? is_layout(layout, {grid.width(), grid.height()})
                                           : grid.cell_count() == 0) &&
               have_size(world.links_.handles.size(), world.links_.links, world.level_.links);
    }
};

template <>
struct Saving<AreaFilter> {
    static constexpr std::size_t fields_in_format_1 = 1;
};

template <Real T>
struct Saving<LinkOptions<T>> {
    static constexpr std::size_t fields_in_format_1 = 3;
};

template <Real T>
struct Saving<MeshPolygons<T>> {
    static constexpr std::size_t fields_in_format_1 = 5;

    static void set_format_1_defaults(MeshPolygons<T>& polygons) { polygons.welds = false; }
};

template <Vector2 V>
struct Saving<NavMesh<V>> {
    using T = Scalar<V>;
    using World = mesh::World<V>;
    static constexpr SavedType type = saved_type<V>(SavedClass::mesh);

    struct Tiles {
        typename Saving<TileGrid>::Lasting grid;
        GridLayout<V> layout;
    };

    struct Cut {
        Shape<V> shape;
        ElevationRange<T> elevations;
    };

    struct Area {
        AreaHandle handle;
        Shape<V> shape;
        std::size_t area;
        ElevationRange<T> elevations;
    };

    struct Link {
        static constexpr std::size_t fields_in_format_1 = 4;

        LinkHandle handle;
        Place<V> from;
        Place<V> to;
        LinkOptions<T> options;
        LinkKind kind = LinkKind::added;
    };

    struct ChunkTiles {
        Tiles tiles;
        T elevation;
        HeightMap<T> height_map;
        std::vector<SlopeArea<T>> slope_areas;
    };

    struct Chunk {
        ChunkHandle handle;
        std::variant<MeshPolygons<T>, ChunkTiles, mesh::BakedTile> source;
        glm::dvec2 offset;
    };

    struct Chunks {
        std::vector<Chunk> chunks;
        bool is_streamed;
    };

    struct Lasting {
        static constexpr std::size_t fields_in_format_1 = 9;

        Ground ground;
        std::optional<Tiles> tiles;
        std::optional<MeshPolygons<T>> polygons;  // only format 1 has them apart from the chunks
        std::vector<Cut> cuts;
        mesh::Costs area_costs;
        std::vector<Area> areas;
        std::vector<AreaHandle> freed_areas;
        std::vector<Link> links;
        std::vector<LinkHandle> freed_links;
        std::optional<Chunks> chunks;
        std::vector<ChunkHandle> freed_chunks;
    };

    static Lasting lasting(const NavMesh<V>& source) {
        const World& world = source.world_;
        Lasting saved{};
        saved.ground = world.ground();
        if (world.kind_ == World::Kind::tiles)
            saved.tiles = {Saving<TileGrid>::lasting(world.tiles_.grid),
                           {static_cast<T>(world.tiles_.layout.cell_size), V(world.tiles_.layout.origin)}};
        if (world.kind_ == World::Kind::chunks) saved.chunks = lasting_chunks(world);
        saved.freed_chunks = world.chunks_.handles.freed();
        for (std::size_t i = 0; i < world.obstacles().shapes().size(); ++i)
            saved.cuts.push_back({world.obstacles().shapes()[i], world.obstacles().elevations(i)});
        saved.area_costs = world.level().area_costs;
        for (const auto& [shape, elevations, id, handle, fingerprint] : world.areas_.areas())
            saved.areas.push_back({handle, shape, id, elevations});
        saved.freed_areas = world.areas_.handles.freed();
        for (mesh::Id i = 0; const auto& [ends, options, kind] : world.links())
            saved.links.push_back({world.link_at(i++), ends[0], ends[1], options, kind});
        saved.freed_links = world.links_.handles.freed();
        return saved;
    }

    static bool restore(const Lasting& saved, NavMesh<V>& target, WorkMeter& work) {
        if (saved.ground != Ground::xy && saved.ground != Ground::xz) return false;
        target = NavMesh<V>(saved.ground);
        Obstacles<V> obstacles;
        const auto add = [&](const Cut& cut) {
            return work.afford(tree_work) &&
                   obstacles.set_elevations(obstacles.add(cut.shape), cut.elevations);
        };
        // Areas and links are added one by one, which is far quicker before there are any walls.
        Saving<World>::count_work(target.world_, &work);
        const bool is_restored = restore_ways(saved, target, work) && restore_ground(saved, target, work) &&
                                 all_of(saved.cuts, add);
        if (is_restored) target.update(obstacles);
        Saving<World>::count_work(target.world_, nullptr);
        return is_restored;
    }

    // Cuts a crowd's obstacles into its mesh. False if that is too much work.
    static bool update(NavMesh<V>& target, const Obstacles<V>& obstacles, WorkMeter& work) {
        Saving<World>::count_work(target.world_, &work);
        target.update(obstacles);
        Saving<World>::count_work(target.world_, nullptr);
        return !work.is_over();
    }

    static void visit_fields(auto& source, const auto& visit) { visit(source.world_); }

    // A view's handles need not name its chunks, but a game's must.
    static bool finish_loading(NavMesh<V>& target, WorkMeter& /*work*/) {
        const mesh::ChunkLayer<T>& layer = target.world_.chunks_;
        for (std::size_t i = 0; i < layer.handles.size(); ++i) {
            const std::size_t slot = layer.handles.handle_at(i).slot;
            if (slot >= layer.by_slot.size() || layer.by_slot[slot].id == 0) return false;
        }
        return true;
    }

private:
    static Chunks lasting_chunks(const World& world) {
        Chunks saved{{}, world.level().is_streamed};
        for (std::size_t i = 0; i < world.chunks_.handles.size(); ++i) {
            const ChunkHandle handle = world.chunks_.handles.handle_at(i);
            const mesh::PlacedChunk<T>& placed = world.chunks_.by_slot[handle.slot];
            Chunk& chunk = saved.chunks.emplace_back(Chunk{handle, {}, placed.offset});
            if (const auto* given = std::get_if<MeshTiles<T>>(placed.chunk.source.get())) {
                const Tiles tiles{Saving<TileGrid>::lasting(given->grid),
                                  {given->layout.cell_size, V(given->layout.origin)}};
                chunk.source = ChunkTiles{tiles, given->elevation, given->height_map, given->slope_areas};
            } else if (const auto* baked = std::get_if<mesh::BakedTile>(placed.chunk.source.get())) {
                chunk.source = *baked;
            } else {
                chunk.source = *std::get_if<MeshPolygons<T>>(placed.chunk.source.get());
            }
        }
        return saved;
    }

    static bool restore_chunk(const Chunk& saved, World& world, WorkMeter& work) {
        mesh::ChunkSource<T> source;
        if (const auto* given = std::get_if<ChunkTiles>(&saved.source)) {
            const auto& [cells, layout] = given->tiles;
            MeshTiles<T> tiles{{},
                               {layout.cell_size, glm::vec<2, T>(layout.origin)},
                               given->elevation,
                               given->height_map,
                               given->slope_areas,
                               world.ground()};
            if (!Saving<TileGrid>::restore(cells, tiles.grid, work)) return false;
            source = std::move(tiles);
        } else if (const auto* baked = std::get_if<mesh::BakedTile>(&saved.source)) {
            source = *baked;
        } else {
            source = *std::get_if<MeshPolygons<T>>(&saved.source);
        }
        const mesh::Chunk<T> chunk(std::move(source), &work);
        return chunk.result().status == MeshStatus::ok && chunk.ground() == world.ground() &&
               world.accepts({chunk, saved.offset}) && world.add_prepared(chunk, saved.offset);
    }

    static bool restore_chunks(const Lasting& saved, World& world, WorkMeter& work) {
        world.drop_ground(World::Kind::chunks, 1);
        world.level_.is_streamed = saved.chunks->is_streamed;
        world.rebuild_chunks({}, 0);
        return restore_handles(saved.chunks->chunks, saved.freed_chunks, world.chunks_.handles) &&
               all_of(saved.chunks->chunks,
                      [&](const Chunk& chunk) { return restore_chunk(chunk, world, work); });
    }

    static bool restore_ways(const Lasting& saved, NavMesh<V>& target, WorkMeter& work) {
        World& world = target.world_;
        for (std::size_t area = 0; area < saved.area_costs.size(); ++area) {
            if (!target.set_area_cost(area, saved.area_costs[area])) return false;
        }
        // Each new area or link looks at all that came before it.
        std::uint64_t sides = 0;
        const auto add_area = [&](const Area& each) {
            return work.afford(sides += mesh::count_sides<V>(each.shape)) &&
                   target.add_area(each.shape, each.area, each.elevations);
        };
        const auto add_link = [&](const Link& each) {
            return work.afford(8 * world.links().size()) &&
                   world.add_link({{each.from, each.to}, each.options, each.kind});
        };
        return restore_handles(saved.areas, saved.freed_areas, world.areas_.handles) &&
               restore_handles(saved.links, saved.freed_links, world.links_.handles) &&
               all_of(saved.areas, add_area) && all_of(saved.links, add_link);
    }

    static bool restore_ground(const Lasting& saved, NavMesh<V>& target, WorkMeter& work) {
        if (saved.chunks) return restore_chunks(saved, target.world_, work);
        if (!target.world_.chunks_.handles.set_freed(saved.freed_chunks)) return false;
        if (saved.polygons)
            return saved.polygons->ground == saved.ground &&
                   target.set_polygons(*saved.polygons).status == MeshStatus::ok;
        if (!saved.tiles) return true;
        const auto& [cells, layout] = *saved.tiles;
        TileGrid grid;
        if (!Saving<TileGrid>::restore(cells, grid, work) || !is_layout(layout, cells.size)) return false;
        target.update(grid, layout);
        return true;
    }
};

}  // namespace steer::detail::inline STEER_ISA
