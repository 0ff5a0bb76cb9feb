#pragma once

// Click to move on a navigation mesh. 2D vehicles use `order`, `navigate` and `travel` as they are, on the
// floor that is nearest to elevation 0. The overloads here are for 3D vehicles, on any floor. Routes and
// speeds are those of the map seen from above.

#include <cstddef>

#include <steer/agent/on_ground.hpp>
#include <steer/navigation/nav_mesh.hpp>
#include <steer/navigation/navigate.hpp>

namespace steer {

/// What vehicles find their way on a mesh with. It only refers to the mesh and the search, which must outlive
/// it, so make one wherever it is needed. It never changes the mesh, so call the mesh's `update` yourself.
template <Vector2 V>
class MeshNavigation : public Navigation<V> {
public:
    /// Navigates as a body with this filter. Its height counts on baked ground, and 0 stands for four times
    /// its radius.
    MeshNavigation(const NavMesh<V>& mesh, RouteSearch& search, const AreaFilter& filter = {},
                   Scalar<V> height = 0)
        : Navigation<V>(
              detail::Planner<V>::on(detail::Internals::world(mesh), detail::mesh::no_filter, height), search,
              filter),
          mesh_(&mesh) {}

    /// A temporary mesh is refused, as it would not outlive the navigation.
    MeshNavigation(NavMesh<V>&&, RouteSearch&, const AreaFilter& = {}, Scalar<V> = 0) = delete;

    /// The mesh that routes lie on.
    [[nodiscard]] const NavMesh<V>& mesh() const { return *mesh_; }

    /// What each area costs.
    [[nodiscard]] const AreaFilter& filter() const { return *this->filter_; }

private:
    const NavMesh<V>* mesh_;
};

#if defined(STEER_COMPILED)
namespace detail::inline STEER_ISA {
STEER_FOLLOWER_INSTANCES(extern template, MeshNavigation, glm::vec2)
}  // namespace detail::inline STEER_ISA
#endif

/// Sends a 3D vehicle to a position on any floor, as the 2D `order` does.
template <Entity3 E>
TravelStatus order(const E& entity, Exactly<VectorOf<E>> goal,
                   const MeshNavigation<detail::Flat<VectorOf<E>>>& navigation,
                   Route<detail::Flat<VectorOf<E>>>& route) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    const auto& mesh = navigation.mesh();
    return detail::give_order(to_ground(vehicle, mesh.ground()), mesh.to_place(vehicle.position).elevation,
                              mesh.to_place(goal), navigation, route);
}

/// The wish that follows the route, as the 2D `navigate` gives it. The wish is level.
template <Entity3 E>
Steering<VectorOf<E>> navigate(const E& entity, const MeshNavigation<detail::Flat<VectorOf<E>>>& navigation,
                               Route<detail::Flat<VectorOf<E>>>& route, ScalarOf<E> dt,
                               const NavigateOptions<ScalarOf<E>>& options = {}) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    const auto& mesh = navigation.mesh();
    const auto elevation = mesh.to_place(vehicle.position).elevation;
    return from_ground(
        detail::navigate_at(to_ground(vehicle, mesh.ground()), elevation, navigation, route, dt, options),
        mesh.ground());
}

/// Moves a 3D vehicle one step by the level part of any wish. It follows the surface, and slides along its
/// edges.
template <Entity3 E>
void advance(E& entity, const Steering<VectorOf<E>>& wish,
             const MeshNavigation<detail::Flat<VectorOf<E>>>& navigation, ScalarOf<E> dt) {
    auto&& vehicle = detail::edit<VectorOf<E>>(entity);
    const auto& mesh = navigation.mesh();
    const auto from = mesh.to_place(vehicle.position);
    auto flat = to_ground(vehicle, mesh.ground());
    advance(flat, to_ground(wish, mesh.ground()), dt);
    const auto end = mesh.walk(from, flat.position, navigation.filter());
    if (end.point != flat.position && dt > 0)
        flat.velocity = limited((end.point - from.point) / dt, magnitude(flat.velocity));
    flat.position = end.point;
    vehicle = from_ground(flat, mesh.ground(), end.elevation);
}

/// Moves a 3D vehicle one step along the route, as the 2D `travel` does, and stands it on the surface.
template <Entity3 E>
TravelStatus travel(E& entity, const MeshNavigation<detail::Flat<VectorOf<E>>>& navigation,
                    Route<detail::Flat<VectorOf<E>>>& route, ScalarOf<E> dt) {
    using V = VectorOf<E>;
    auto&& mover = detail::edit<V>(entity);
    const auto& mesh = navigation.mesh();
    auto from = mesh.to_place(mover.position);
    auto flat = to_ground(mover, mesh.ground());
    const std::size_t old_next = route.next;
    const TravelStatus status = detail::travel_at(flat, from.elevation, navigation, route, dt);
    if (flat.position == from.point) {
        mover.velocity = V(0);
        return status;
    }
    // A long step may have passed a corner, and the way from there is straight.
    if (route.next != old_next && route.next > 1) {
        const auto corner = detail::Internals::state(route).waypoints[route.next - 1].place;
        if (magnitude(corner.point - flat.position) <= mover.max_speed * dt) from = corner;
    }
    mover = from_ground(flat, mesh.ground(), mesh.walk(from, flat.position, navigation.filter()).elevation);
    return status;
}

}  // namespace steer
