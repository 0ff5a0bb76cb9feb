#pragma once

// The walls of a navigation mesh as obstacles, for the behaviors that avoid things and for `collide`.

#include <optional>

#include <steer/navigation/detail/mesh/wall_hits.hpp>
#include <steer/navigation/nav_mesh.hpp>

namespace steer {

/// The edges of a mesh's open ground on one floor. It only refers to the mesh. On flat ground, pass the mesh
/// itself. The walls of a baked mesh are taken to lie its `baked_radius` beyond its edges.
template <Vector2 V>
struct MeshWalls {
    const NavMesh<V>& mesh;   ///< The mesh, which must outlive this.
    Scalar<V> elevation = 0;  ///< Queries start on the floor that is nearest to this.
};

/// The nearest wall, or nullopt if none is within the distance `reach`. Its distance is negative inside a
/// wall.
template <Vector2 V>
std::optional<Hit<V>> nearest(const MeshWalls<V>& walls, Exactly<V> point,
                              Scalar<V> reach = unlimited<Scalar<V>>) {
    return detail::mesh::nearest_wall<V>(detail::Internals::world(walls.mesh), {point, walls.elevation},
                                         reach);
}

/// The first place where a ray or a swept body runs into a wall, or nullopt. It follows ramps to other
/// floors.
template <Vector2 V>
std::optional<Hit<V>> cast(const MeshWalls<V>& walls, const Given<Sweep<V>>& sweep) {
    return detail::mesh::cast_at_walls(detail::Internals::world(walls.mesh), sweep, walls.elevation);
}

/// `nearest` for a mesh with one floor.
template <Vector2 V>
std::optional<Hit<V>> nearest(const NavMesh<V>& mesh, Exactly<V> point,
                              Scalar<V> reach = unlimited<Scalar<V>>) {
    return nearest(MeshWalls<V>{mesh}, point, reach);
}

/// `cast` for a mesh with one floor.
template <Vector2 V>
std::optional<Hit<V>> cast(const NavMesh<V>& mesh, const Given<Sweep<V>>& sweep) {
    return cast(MeshWalls<V>{mesh}, sweep);
}

}  // namespace steer
