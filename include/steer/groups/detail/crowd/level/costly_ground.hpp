#pragma once

// A route keeps off costly ground, but others may push an agent off its route. So ground that is much dearer
// than any on the two legs ahead is a soft wall to it.

#include <cstddef>

#include <steer/navigation/detail/mesh/world.hpp>
#include <steer/navigation/route.hpp>

namespace steer::detail::inline STEER_ISA {

// The cost of the dearest ground that the agent may be pushed onto.
template <Vector2 V>
STEER_RARE Scalar<V> bearable_cost(const mesh::World<V>& ground, const AreaFilter& filter,
                                   const Route<V>& route) {
    constexpr double times_the_dearest = 2;
    const RouteState<V>& state = Internals::state(route);
    const mesh::Walker walker = ground.walker(0, filter);
    double dearest = 0;
    const auto visit = [&](mesh::Id face, mesh::Id, mesh::Id) {
        if (walker.is_open(face)) dearest = greater(dearest, walker.cost(face));
        return true;
    };
    for (std::size_t end = greater(route.next, 1); end <= lesser(route.next + 1, state.walk_end); ++end)
        mesh::walk_straight(walker.mesh, ground.spot_at(state.waypoints[end - 1].place),
                            ground.lattice().from_world(route.points[end]), visit);
    return dearest > 0 ? static_cast<Scalar<V>>(times_the_dearest * dearest) : unlimited<Scalar<V>>;
}

}  // namespace steer::detail::inline STEER_ISA
