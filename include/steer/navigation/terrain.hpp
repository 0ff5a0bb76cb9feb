#pragma once

// Click to move for 3D vehicles that walk on a height field. Obstacles, routes and speeds are those of the
// map seen from above.

#include <concepts>

#include <steer/agent/on_ground.hpp>
#include <steer/navigation/navigate.hpp>

namespace steer {

/// A height field that vehicles walk on. Slopes cost nothing extra.
template <class Height>
struct Terrain {
    Ground ground;  ///< The plane that the map lies in.
    Height height;  ///< The game's own function from a 2D point on the map to the height there.
};

/// Lets you write `Terrain{Ground::xz, lambda}`.
template <class Height>
Terrain(Ground, Height) -> Terrain<Height>;

namespace detail::inline STEER_ISA {

template <class Height, class V>
concept HeightOf = std::invocable<const Height&, Flat<V>>;

// Stands the body upright on the surface, with the position and motion that it has on the map.
template <Vector3 V, HeightOf<V> Height>
void stand_on(Vehicle<V>& body, const Vehicle<Flat<V>>& flat, const Terrain<Height>& terrain) {
    body = from_ground(flat, terrain.ground, static_cast<Scalar<V>>(terrain.height(flat.position)));
}

}  // namespace detail::inline STEER_ISA

/// Sends a vehicle on terrain to a point, as the 2D `order` does. The goal's height does not matter.
template <Entity3 E, detail::HeightOf<VectorOf<E>> Height>
TravelStatus order(const E& entity, VectorOf<E> goal, const Navigation<detail::Flat<VectorOf<E>>>& navigation,
                   const Terrain<Height>& terrain, Route<detail::Flat<VectorOf<E>>>& route) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    return order(to_ground(vehicle, terrain.ground), to_ground(goal, terrain.ground), navigation, route);
}

/// The wish that follows the route, as the 2D `navigate` gives it. The wish is level.
template <Entity3 E, detail::HeightOf<VectorOf<E>> Height>
Steering<VectorOf<E>> navigate(const E& entity, const Navigation<detail::Flat<VectorOf<E>>>& navigation,
                               const Terrain<Height>& terrain, Route<detail::Flat<VectorOf<E>>>& route,
                               ScalarOf<E> dt, const NavigateOptions<ScalarOf<E>>& options = {}) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    const auto flat = navigate(to_ground(vehicle, terrain.ground), navigation, route, dt, options);
    return from_ground(flat, terrain.ground);
}

/// Moves a vehicle one step by the level part of any wish, and stands it on the surface.
template <Entity3 E, detail::HeightOf<VectorOf<E>> Height>
void advance(E& entity, const Steering<VectorOf<E>>& wish, const Terrain<Height>& terrain, ScalarOf<E> dt) {
    auto&& vehicle = detail::edit<VectorOf<E>>(entity);
    auto flat = to_ground(vehicle, terrain.ground);
    advance(flat, to_ground(wish, terrain.ground), dt);
    detail::stand_on(vehicle, flat, terrain);
}

/// Moves a vehicle one step along the route, as the 2D `travel` does, and stands it on the surface.
template <Entity3 E, detail::HeightOf<VectorOf<E>> Height>
TravelStatus travel(E& entity, const Navigation<detail::Flat<VectorOf<E>>>& navigation,
                    const Terrain<Height>& terrain, Route<detail::Flat<VectorOf<E>>>& route, ScalarOf<E> dt) {
    auto&& mover = detail::edit<VectorOf<E>>(entity);
    auto flat = to_ground(mover, terrain.ground);
    const TravelStatus status = travel(flat, navigation, route, dt);
    detail::stand_on(mover, flat, terrain);
    return status;
}

}  // namespace steer
