#pragma once

// Click to move for 3D units that walk on a height field. Obstacles, routes and speeds are those of the map
// seen from above.

#include <concepts>

#include <steer/core/ground.hpp>
#include <steer/navigation/navigate.hpp>

namespace steer {

template <class Height>
struct Terrain {
    Ground ground;
    Height height;  // the game's own function, from a 2D point on the ground
};

template <class Height>
Terrain(Ground, Height) -> Terrain<Height>;

namespace detail {

template <Vector3 V>
using Flat = decltype(to_ground(V(), Ground::xy));

template <class Height, class V>
concept HeightOf = std::invocable<const Height&, Flat<V>>;

template <Vector3 V>
Vehicle<Flat<V>> flattened(const Vehicle<V>& body, Ground ground) {
    return {.position = to_ground(body.position, ground),
            .velocity = to_ground(body.velocity, ground),
            .max_speed = body.max_speed,
            .max_force = body.max_force,
            .mass = body.mass,
            .radius = body.radius,
            .response_time = body.response_time,
            .facing = unit(to_ground(body.facing, ground), axis<Flat<V>>(0)),
            .max_turn_rate = body.max_turn_rate,
            .max_turn_acceleration = body.max_turn_acceleration,
            .turning = to_ground(body.turning, ground)};
}

// Stands the body upright where its flat twin is.
template <Vector3 V, HeightOf<V> Height>
void place(Vehicle<V>& body, const Vehicle<Flat<V>>& flat, const Terrain<Height>& terrain) {
    const Ground ground = terrain.ground;
    body.position = from_ground(flat.position, ground, static_cast<Scalar<V>>(terrain.height(flat.position)));
    body.velocity = from_ground(flat.velocity, ground);
    body.facing = from_ground(flat.facing, ground);
    body.turning = from_ground(flat.turning, ground);
    body.up = from_ground(Flat<V>(0), ground, 1);
}

}  // namespace detail

// The height of the goal does not matter.
template <Vector3 V, detail::HeightOf<V> Height>
TravelStatus order(const Vehicle<V>& unit, Route<detail::Flat<V>>& route, Given<V> goal,
                   const Navigation<detail::Flat<V>>& navigation, const Terrain<Height>& terrain) {
    return order(detail::flattened(unit, terrain.ground), route, to_ground(goal, terrain.ground), navigation);
}

// A level wish.
template <Vector3 V, detail::HeightOf<V> Height>
Steering<V> navigate(const Vehicle<V>& unit, Route<detail::Flat<V>>& route,
                     const Navigation<detail::Flat<V>>& navigation, const Terrain<Height>& terrain,
                     Scalar<V> dt, const NavigateOptions<Scalar<V>>& options = {}) {
    const auto flat = navigate(detail::flattened(unit, terrain.ground), route, navigation, dt, options);
    Steering<V> wish{from_ground(flat.velocity, terrain.ground), flat.strength};
    if (flat.stop) wish.stop = from_ground(*flat.stop, terrain.ground);
    return wish;
}

// A step on the level part of any wish, which ends on the surface.
template <Vector3 V, detail::HeightOf<V> Height>
void advance(Vehicle<V>& unit, const Given<Steering<V>>& wish, const Terrain<Height>& terrain, Scalar<V> dt) {
    const Ground ground = terrain.ground;
    Steering<detail::Flat<V>> level{to_ground(wish.velocity, ground), wish.strength,
                                    to_ground(wish.facing, ground), wish.facing_strength};
    if (wish.stop) level.stop = to_ground(*wish.stop, ground);
    auto flat = detail::flattened(unit, ground);
    advance(flat, level, dt);
    detail::place(unit, flat, terrain);
}

template <Vector3 V, detail::HeightOf<V> Height>
TravelStatus travel(Vehicle<V>& mover, Route<detail::Flat<V>>& route,
                    const Navigation<detail::Flat<V>>& navigation, const Terrain<Height>& terrain,
                    Scalar<V> dt) {
    auto flat = detail::flattened(mover, terrain.ground);
    const TravelStatus status = travel(flat, route, navigation, dt);
    detail::place(mover, flat, terrain);
    return status;
}

}  // namespace steer
