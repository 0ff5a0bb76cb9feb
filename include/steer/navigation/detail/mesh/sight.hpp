#pragma once

// What a route follower asks of a mesh, in the game's own coordinates. The mesh must not be blank.

#include <cmath>
#include <optional>

#include <steer/navigation/detail/mesh/hill_route.hpp>
#include <steer/navigation/detail/mesh/world.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
struct Sight {
    using T = Scalar<V>;

    const World<V>& world;
    const AreaFilter& filter;
    T height;
    Spot known{};  // where the follower is, if that has been found already

    [[nodiscard]] T free_distance(const Place<V>& from, V to, T radius) const {
        const double distance =
            sweep(world.walker(radius, filter, height), spot_at(from), world.lattice().from_world(to))
                .distance;
        return is_finite(distance) ? world.to_distance(distance) : unlimited<T>;
    }

    [[nodiscard]] bool is_clear(const Place<V>& from, const Place<V>& to, T radius) const {
        const Walker walker = world.walker(radius, filter, height);
        const SweepEnd end = sweep(walker, spot_at(from), world.lattice().from_world(to.point));
        if (is_finite(end.distance)) return false;
        // Floors are farther apart than a body is wide. The rest allows for rounding on a steep slope.
        const Surface& surface = world.level().surface;
        return !surface.has_floors() || std::abs(surface.height(end.spot) - world.to_steps(to.elevation)) <=
                                            walker.body_radius + 64 * world.level().rounding;
    }

    [[nodiscard]] std::optional<T> margin(const Place<V>& place, T radius) const {
        const Walker walker = world.walker(radius, filter, height);
        const Spot spot = world.spot_at(place);
        const double rounding = world.level().rounding;
        if (!walker.is_open(spot.face) ||
            distance_between(spot.point, world.lattice().from_world(place.point)) > 2 * rounding)
            return std::nullopt;
        if (largest_contact(walker) == 0) return 0;
        // A wall may stand off its shape by the rounding, which must not close a goal that touches the shape.
        const double spare = room_at(walker, spot, 2 * rounding + skin(walker.body_radius));
        if (spare < -2 * rounding) return std::nullopt;
        return world.to_distance(lesser(spare - rounding, skin(walker.body_radius)));
    }

    // Whether a way around might be cheaper than the straight one, which is clear.
    [[nodiscard]] bool is_hilly(const Place<V>& from, V to) const {
        const Walker walker = world.walker(0, filter);
        if (!may_climbs_matter(walker)) return false;
        Spot spot = spot_at(from);
        return cost_along(walker, spot, world.lattice().from_world(to), HillRoute::samples).is_hilly();
    }

private:
    [[nodiscard]] Spot spot_at(const Place<V>& place) const {
        const bool is_known = known.face != none && V(world.lattice().to_world(known.point)) == place.point;
        return is_known ? known : world.spot_at(place);
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
