#pragma once

// A navigation mesh: a constrained Delaunay triangulation of the obstacles as they are, not grown by a
// radius, so that one mesh serves every size of body. detail/mesh/painter.hpp makes the changes, and
// mesh_search.hpp finds routes.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <steer/core/detail/internals.hpp>
#include <steer/navigation/detail/mesh/world_edits.hpp>
#include <steer/navigation/grid_layout.hpp>
#include <steer/navigation/mesh_chunk.hpp>
#include <steer/navigation/mesh_options.hpp>
#include <steer/navigation/mesh_polygons.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace steer {

template <Vector2 V>
class Bake;

/// The ground that agents can walk on. It starts as open ground without end. `update` makes it follow a set
/// of obstacles or a tile grid, and `set_polygons` gives it a game's own mesh, with floors. Obstacles, areas
/// and links can go on any of these. Queries are safe from any thread while nothing changes it. A copy is a
/// snapshot.
template <Vector2 V>
class NavMesh {
public:
    /// The type of distances.
    using T = Scalar<V>;
    /// A position in the 3D world.
    using Position = glm::vec<3, T, detail::qualifier<V>>;

    /// Open ground, in a 3D world in which y is up.
    NavMesh() = default;

    /// Open ground that lies in this plane of the 3D world.
    explicit NavMesh(Ground plane) : world_(plane) {}

    /// Cuts these obstacles into the ground, in place of the last ones. The work mostly follows what has
    /// changed since the last call, so call it as often as you like. On a game's own mesh, they grow by its
    /// baked radius.
    void update(const Obstacles<V>& obstacles) { world_.update(obstacles); }

    /// Makes the grid's open cells the ground, with their costs. The work mostly follows the cells that have
    /// changed since the last call. All that is off the grid is blocked.
    void update(const TileGrid& grid, const GridLayout<V>& layout = {}) {
        STEER_ASSERT(layout.cell_size > 0 && is_finite(layout.cell_size) && is_finite(layout.origin),
                     "layout must be finite, with a positive cell_size");
        world_.update(grid, {static_cast<double>(layout.cell_size), glm::dvec2(layout.origin)});
    }

    /// Makes a bake the ground, moved by an offset, and takes over its links. Only the chunks and links that
    /// differ from the last bake's are replaced. False, and no change, if the offset is not finite.
    bool update(const Bake<V>& bake, Exactly<V> offset = V(0)) {
        return world_.update(detail::Internals::baked(bake), glm::dvec2(V(offset)));
    }

    /// Makes a game's own polygons the ground. If the status is not `ok`, nothing has changed.
    MeshResult set_polygons(const MeshPolygons<T>& polygons) { return world_.set_polygons(polygons); }

    /// Adds a piece of ground, moved by an offset, and joins it to the ground that it touches. The first one
    /// takes the place of open ground. Returns an empty handle if the chunk's status is not `ok`, if its
    /// `ground` or `baked_radius` is not that of the others, or if it is too far from them.
    ChunkHandle add_chunk(const MeshChunk<V>& chunk, Exactly<V> offset = V(0)) {
        return world_.add_chunk(detail::Internals::chunk(chunk), glm::dvec2(V(offset)));
    }

    /// Removes a chunk. The obstacles, areas and links on it stay for when it is back. False for a stale
    /// handle.
    bool remove_chunk(ChunkHandle handle) { return world_.remove_chunk(handle); }

    /// Puts the ground inside a shape in an area, over any that were added before. Returns an empty handle if
    /// the shape is invalid, or the area is not from 0 to 63.
    AreaHandle add_area(Shape<V> shape, std::size_t area, const ElevationRange<T>& elevations = {}) {
        if (!detail::is_valid<V>(shape) || area >= AreaFilter::max_areas ||
            !(elevations.low <= elevations.high))
            return {};
        return world_.add_area({std::move(shape), elevations, static_cast<std::uint8_t>(area)});
    }

    /// Gives the ground of an added area back to what lies under it. False for a stale handle.
    bool remove_area(AreaHandle handle) { return world_.remove_area(handle); }

    /// Sets the cost of each unit of distance in an area, for all agents. It is 1 unless set, and `unlimited`
    /// closes the area. A cost under 1 slows all searches. False if the area is over 63, or the cost not
    /// positive.
    bool set_area_cost(std::size_t area, float cost) {
        if (area >= AreaFilter::max_areas || !(cost > 0)) return false;
        world_.set_area_cost(area, cost);
        return true;
    }

    /// The cost of each unit of distance in an area, which must be from 0 to 63.
    [[nodiscard]] float area_cost(std::size_t area) const {
        STEER_ASSERT(area < AreaFilter::max_areas, "area must be under AreaFilter::max_areas");
        return world_.level().area_costs[area];
    }

    /// Adds a way that is not walked, such as a jump, a ladder or a teleport. Returns an empty handle if a
    /// number is negative or not finite, the area is over 63, or the crowd is to carry agents at a speed of
    /// 0.
    LinkHandle add_link(Place<V> from, Place<V> to, const LinkOptions<T>& options = {}) {
        return world_.add_link({{from, to}, options});
    }

    /// Removes a link. False for a stale handle.
    bool remove_link(LinkHandle handle) { return world_.remove_link(handle); }

    /// What a link stands for, or nothing for a stale handle.
    [[nodiscard]] std::optional<LinkKind> link_kind(LinkHandle handle) const {
        const auto* link = world_.find_link(handle);
        return link ? std::optional(link->kind) : std::nullopt;
    }

    /// Makes a point the origin, by taking it off all positions. It rebuilds nothing. Shift the obstacles, a
    /// grid's layout and the routes as well. False, and no change, if the point is not finite.
    bool shift_origin(Exactly<V> origin) {
        if (is_finite<V>(origin)) world_.shift_origin(origin);
        return is_finite<V>(origin);
    }

    /// The elevation of the floor that is nearest to a place, right above or below it. Nothing if there is no
    /// floor there, or an obstacle is.
    [[nodiscard]] std::optional<T> elevation(const Place<V>& place) const {
        if (!is_finite(place)) return std::nullopt;
        if (world_.is_blank()) return 0;
        const auto spot = world_.open_spot_at(place);
        return spot ? std::optional(world_.place_at(*spot).elevation) : std::nullopt;
    }

    /// The area of that floor, or nothing in the same cases.
    [[nodiscard]] std::optional<std::size_t> area_at(const Place<V>& place) const {
        if (!is_finite(place)) return std::nullopt;
        if (world_.is_blank()) return 0;
        const auto spot = world_.open_spot_at(place);
        if (!spot) return std::nullopt;
        return world_.level().surface.mesh.label(spot->face).area;
    }

    /// Moves a point along the surface toward a target, and returns where it ends. It slides along walls,
    /// edges and areas that the filter closes. It is for one step's move, and does not keep a radius from the
    /// walls.
    [[nodiscard]] Place<V> walk(const Place<V>& from, Exactly<V> to, const AreaFilter& filter = {}) const {
        if (!is_finite(from) || !is_finite<V>(to)) return from;
        if (world_.is_blank()) return to;
        if (!world_.level().is_loaded_at(world_.lattice().from_world(from.point), 0)) return from;
        auto spot = world_.spot_at(from);
        return world_.walk(spot, to, world_.walker(0, filter));
    }

    /// A position in the 3D world as a place. `ground()` says which axis is up.
    [[nodiscard]] Place<V> to_place(Position position) const {
        return {to_ground(position, ground()), ground() == Ground::xy ? position.z : position.y};
    }

    /// A place as a position in the 3D world.
    [[nodiscard]] Position to_position(const Place<V>& place) const {
        return from_ground(place.point, ground(), place.elevation);
    }

    /// The plane of the 3D world that the ground lies in.
    [[nodiscard]] Ground ground() const { return world_.ground(); }

    /// The number of triangles, with those inside obstacles. Memory and the longest search follow it.
    [[nodiscard]] std::size_t face_count() const { return world_.level().surface.mesh.face_count(); }

    /// A hash of the changes that made this mesh, as for `Obstacles::fingerprint`.
    [[nodiscard]] std::uint64_t fingerprint() const { return world_.fingerprint(); }

private:
    friend struct detail::Internals;
    friend struct detail::Saving<NavMesh>;  // which lists the members

    detail::mesh::World<V> world_;
};

}  // namespace steer
