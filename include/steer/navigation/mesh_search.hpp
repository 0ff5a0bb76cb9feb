#pragma once

// Searches on a navigation mesh: A* over its edges with the funnel algorithm, and flood fills.
// detail/mesh/route_finder.hpp has the steps of a query.

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/navigation/detail/mesh/route_slopes.hpp>
#include <steer/navigation/detail/planner.hpp>
#include <steer/navigation/nav_mesh.hpp>
#include <steer/navigation/route_status.hpp>
#include <steer/navigation/waypoint.hpp>

namespace steer {

/// Finds routes and places on any `NavMesh`, for bodies of any radius. Keep one for each thread and use it
/// again: it allocates only to grow.
template <Vector2 V>
class MeshSearch {
public:
    /// The type of distances.
    using T = Scalar<V>;

    /// Finds the cheapest route, or one very close to it. If the goal is `unreachable`, the route leads to
    /// the nearest place that is not. A start in or too near a wall is first led out. A value that is not
    /// finite, a negative radius or a cost that is not positive is `invalid`, and leaves the route empty.
    RouteStatus find(const NavMesh<V>& mesh, Place<V> start, Place<V> goal,
                     const MeshSearchOptions<T>& options = {}) {
        route_.clear();
        const auto& world = detail::Internals::world(mesh);
        const RouteStatus status =
            detail::Planner<V>::on(world, options.filter, height_of(options))
                .search({start, goal, options.radius}, memory_, route_, {.is_followed = false});
        if (!route_.empty()) slopes_.note(world.level(), memory_.finder.route);
        return status;
    }

    /// The route that `find` found last, from the start on. It goes straight between waypoints, as seen from
    /// above.
    [[nodiscard]] std::span<const Waypoint<V>> route() const { return route_; }

    /// The true length of that route, up and down its slopes and with its links.
    [[nodiscard]] T length() const {
        T length = route_.empty() ? 0 : static_cast<T>(slopes_.added_length());
        for (std::size_t i = 1; i < route_.size(); ++i) {
            const Place<V>& from = route_[i - 1].place;
            length += route_[i - 1].link ? detail::distance_in_space(from, route_[i].place)
                                         : magnitude(route_[i].place.point - from.point);
        }
        return length;
    }

    /// Whether the body can get from one place to the other. It costs as much as `find`, and replaces
    /// `route()`.
    bool connects(const NavMesh<V>& mesh, Place<V> from, Place<V> to,
                  const MeshSearchOptions<T>& options = {}) {
        return find(mesh, from, to, options) == RouteStatus::found;
    }

    /// The nearest place where the body can stand, whether or not it can get there. Nothing if it fits
    /// nowhere near, or a value is invalid.
    std::optional<Place<V>> nearest(const NavMesh<V>& mesh, Place<V> place,
                                    const MeshSearchOptions<T>& options = {}) {
        if (!is_valid(place, options)) return std::nullopt;
        const auto& world = detail::Internals::world(mesh);
        if (world.is_blank()) return place.point;
        const auto spot = standing_.around(world.walker(options.radius, options.filter, height_of(options)),
                                           world.spot_at(place));
        if (!spot) return std::nullopt;
        const Place<V> found = world.place_at(*spot);
        return Place<V>{spot->point == world.lattice().from_world(place.point) ? place.point : found.point,
                        found.elevation};
    }

    /// A random place that the body can reach from a center, within a distance of it as seen from above. All
    /// such ground is equally likely, unless the only way there leads far outside that distance. The work
    /// follows the number of faces in reach. Nothing if there is hardly any room, or a value is invalid.
    std::optional<Place<V>> random_place(const NavMesh<V>& mesh, Place<V> center, T distance, Random& random,
                                         const MeshSearchOptions<T>& options = {}) {
        if (!is_valid(center, options) || !is_finite(distance) || distance < 0) return std::nullopt;
        const auto& world = detail::Internals::world(mesh);
        if (world.is_blank()) {
            const V direction = random.direction<V>();
            return center.point + direction * (distance * std::sqrt(random.uniform(T(0), T(1))));
        }
        const auto walker = world.walker(options.radius, options.filter, height_of(options));
        const auto start = standing_.for_body_on(walker, world.spot_at(center));
        if (!start) return std::nullopt;
        const auto spot = sampler_.draw(walker, start->face, world.lattice().from_world(center.point),
                                        world.to_steps(distance), random);
        return spot ? std::optional(world.place_at(*spot)) : std::nullopt;
    }

private:
    static T height_of(const MeshSearchOptions<T>& options) {
        return detail::height_or_usual(options.height, options.radius);
    }

    static bool is_valid(const Place<V>& place, const MeshSearchOptions<T>& options) {
        return detail::Query<V>{place, place, options.radius}.is_valid() && options.height >= 0 &&
               detail::mesh::is_valid_filter(options.filter);
    }

    detail::PlannerMemory memory_;
    detail::mesh::StandingSearch standing_;
    detail::mesh::Sampler sampler_;
    std::vector<Waypoint<V>> route_;
    detail::mesh::RouteSlopes slopes_;
};

}  // namespace steer
