#pragma once

// Local queries, which walk from a known face to its neighbors. They need no working memory, so any thread
// can make them.

#include <array>
#include <bitset>
#include <concepts>
#include <optional>
#include <utility>

#include <steer/core/detail/lists.hpp>
#include <steer/geometry/cast.hpp>
#include <steer/navigation/detail/mesh/clipping.hpp>
#include <steer/navigation/detail/mesh/walker.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// The spot under a point, on the floor that is nearest to it in space. Off the mesh, it is at the nearest
// edge.
inline Spot spot_at(const Level& level, Point point, double height) {
    const Surface& surface = level.surface;
    // The outermost faces fan out from the middle of the lattice, and can stand for all that lies beyond
    // them.
    if (const double away = largest_component(point) / lattice_limit; away > 1 && level.is_open_outside)
        return {surface.nearest(point / away, 0).face, point};
    const Spot nearest = surface.nearest(point, height);
    if (nearest.point == point || !surface.has_floors()) return nearest;
    // Above a slope, the nearest spot is not the one straight below.
    const WalkEnd end = walk_anywhere(surface.mesh, nearest, point);
    return end.edge == none ? end.spot : nearest;
}

// Moves a body's center straight toward a point. It may leave closed ground, but not enter any.
inline WalkEnd walk_until_stopped(const Walker& walker, const Spot& from, Point to) {
    return walk_straight(walker.mesh, from, to, [&](Id face, Id, Id exit) {
        return exit == none || !walker.is_closed(exit) || !walker.is_open(face);
    });
}

inline constexpr int usual_slides = 3;

// The same, sliding along what stops it.
inline Spot slide(const Walker& walker, Spot spot, Point to, int most_slides = usual_slides) {
    for (int slides = 0;; ++slides) {
        const WalkEnd end = walk_until_stopped(walker, spot, to);
        if (end.edge == none) return end.spot;
        // It stays off the edge by more than rounding could move it.
        const auto [a, b, radius] = walker.mesh.segment(end.edge);
        const Point along = unit(b - a);
        const Point inward =
            limited(walker.mesh.centroid(end.spot.face) - end.spot.point, walker.level.rounding);
        spot = {end.spot.face, end.spot.point + inward};
        if (slides == most_slides) return spot;
        to = spot.point + along * detail::dot(to - spot.point, along) +
             perpendicular(along) * walker.level.rounding;
    }
}

// The faces that a local query has come to, each with the edge that it came by.
class NearbyFaces {
public:
    explicit NearbyFaces(Id first) { enter(first_edge(first)); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Id entry(std::size_t index) const { return entries_[index]; }

    // False if the edge's face was there already, or there is no more room.
    bool enter(Id edge) {
        if (size_ == entries_.size() || has(face_of(edge))) return false;
        hashes_[face_of(edge) % hashes_.size()] = true;
        entries_[size_++] = edge;
        return true;
    }

private:
    // A face that is met again is mostly among the last ones.
    [[nodiscard]] bool has(Id face) const {
        if (!hashes_[face % hashes_.size()]) return false;
        for (std::size_t i = size_; i-- > 0;) {
            if (face_of(entries_[i]) == face) return true;
        }
        return false;
    }

    std::array<Id, 1024> entries_;  // not cleared; nearer faces tend to come first
    std::size_t size_ = 0;
    std::bitset<2048> hashes_;
};

// Spreads from an open face across each edge for which is_near(segment) holds, and calls visit(edge) for
// those that are walls or close off an area. It does not cross the two edges in `skipped`.
template <std::predicate<const Segment<Point>&> IsNear, std::invocable<Id> Visit>
void for_each_barrier(const Walker& walker, Id first, const IsNear& is_near, const Visit& visit,
                      std::array<Id, 2> skipped = {none, none}) {
    const Triangulation& mesh = walker.mesh;
    NearbyFaces faces(first);
    for (std::size_t done = 0; done < faces.size(); ++done) {
        const Id face = face_of(faces.entry(done));
        for (const Id edge : edges_of(face)) {
            if (edge == skipped[0] || edge == skipped[1] || (done > 0 && edge == faces.entry(done)) ||
                !is_near(mesh.segment(edge)))
                continue;
            const Id twin = mesh.twin(edge);
            const bool is_wall = mesh.is_wall(edge);
            if (is_wall || (twin != none && walker.closes_off(edge))) visit(edge);
            if (is_wall || twin == none || !faces.enter(twin)) continue;
            // It has come around a corner through closed ground, and leaves that by an edge that counts too.
            if (!walker.is_open(face) && walker.closes_off(twin)) visit(twin);
        }
    }
}

// A wall, or the edge of a forbidden area, as seen from a point.
struct Barrier {
    Point toward;  // a unit direction
    double distance;
    double contact;  // the distance at which the body touches it, or 0 for ground that is only costly
    Id edge;
    bool is_wall;
};

inline double contact_with_area(const Walker& walker, Id edge) {
    return walker.is_forbidden(face_of(walker.mesh.twin(edge))) ? walker.body_radius : 0;
}

// `visit` may shorten the reach.
template <std::invocable<const Barrier&> Visit>
void for_each_barrier(const Walker& walker, const Spot& spot, const double& reach, const Visit& visit) {
    const bool has_floors = walker.level.surface.has_floors();
    Point offset(0);  // to the edge that was tested last
    const auto is_near = [&](const Segment<Point>& side) {
        offset = nearest_on(side.from, side.to, spot.point) - spot.point;
        // A way around a corner and back toward the spot may lead under its floor. A wall that is seen from
        // its end still counts.
        return squared(offset) < square(reach) && (!has_floors || turn(side.from, side.to, spot.point) >= 0 ||
                                                   squared(offset) <= square(4 * walker.level.rounding));
    };
    for_each_barrier(walker, spot.face, is_near, [&](Id edge) {
        const Segment<Point> side = walker.mesh.segment(edge);
        const bool is_wall = walker.mesh.is_wall(edge);
        const auto is_behind = [&] { return turn(side.from, side.to, spot.point) <= 0; };
        if (!is_wall && !walker.is_open(spot.face) && is_behind()) return;  // it may leave closed ground
        const double distance = std::sqrt(squared(offset));
        // On the edge, or just over it by rounding, the offset says nothing of the direction.
        const bool is_on = distance <= walker.level.rounding && is_behind();
        visit(Barrier{is_on || distance == 0 ? unit(perpendicular(side.from - side.to)) : offset / distance,
                      is_on ? 0 : distance,
                      is_wall ? walker.contact_radius() : contact_with_area(walker, edge), edge, is_wall});
    });
}

// Calls visit(toward, distance) for each edge within a reach at which the ground ends. It looks through
// walls.
template <std::invocable<Point, double> Visit>
void for_each_brink(const Level& level, const Spot& spot, double reach, const Visit& visit) {
    const Triangulation& mesh = level.surface.mesh;
    NearbyFaces faces(spot.face);
    for (std::size_t done = 0; done < faces.size(); ++done) {
        for (const Id edge : edges_of(face_of(faces.entry(done)))) {
            const Segment<Point> side = mesh.segment(edge);
            const Point offset = nearest_on(side.from, side.to, spot.point) - spot.point;
            const double distance = std::sqrt(squared(offset));
            const bool is_on = distance <= level.rounding;
            if (!is_on && (distance > reach || turn(side.from, side.to, spot.point) < 0)) continue;
            if (mesh.twin(edge) == none) {
                visit(is_on ? unit(perpendicular(side.from - side.to)) : offset / distance, distance);
            } else {
                faces.enter(mesh.twin(edge));
            }
        }
    }
}

// The farthest that a barrier can be from the body's center and touch it.
inline double largest_contact(const Walker& walker) {
    return walker.level.baked_radius > 0 && walker.has_forbidden_areas() ? walker.body_radius
                                                                         : walker.contact_radius();
}

// The gap between the body and the nearest wall or forbidden area, or `most` if that is less.
inline double room_at(const Walker& walker, const Spot& spot, double most) {
    const double contact = largest_contact(walker);
    double reach = contact + most;
    for_each_barrier(walker, spot, reach, [&](const Barrier& barrier) {
        most = lesser(most, barrier.distance - barrier.contact);
        reach = contact + most;
    });
    return most;
}

// Calls visit(face, from, to) for the parts of a straight way over the mesh, along which it moves the spot.
template <std::invocable<Id, Point, Point> Visit>
void for_each_part(const Triangulation& mesh, Spot& spot, Point to, const Visit& visit) {
    const Point from = spot.point;
    Point entry = from;
    spot = walk_straight(mesh, spot, to, [&](Id face, Id, Id exit) {
               const Point end = exit == none ? to : crossing_of(mesh, exit, from, to);
               visit(face, std::exchange(entry, end), end);
               return true;
           }).spot;
}

// Where a straight way first enters an area that it then climbs or descends, though the filter closes that.
// Only the two ends of its stretch in each area count.
STEER_RARE inline std::optional<Spot> first_closed_slope(const Walker& walker, Spot spot, Point to) {
    const Surface& surface = walker.level.surface;
    std::optional<Spot> found;
    Spot first = spot;
    Spot last = spot;
    const auto end_stretch = [&] {
        if (!found && !walker.may_rise(first.face, surface.height(last) - surface.height(first)))
            found = first;
    };
    for_each_part(walker.mesh, spot, to, [&](Id face, Point entry, Point exit) {
        if (walker.mesh.label(face).area != walker.mesh.label(first.face).area) {
            end_stretch();
            first = {face, entry};
        }
        last = {face, exit};
    });
    end_stretch();
    return found;
}

// How a body's straight move ends.
struct SweepEnd {
    double distance = unlimited<double>;  // to the first touch
    Spot spot;                            // where its center ends, if it touches nothing
};

// How far a body goes before it touches a wall or a forbidden area at an edge.
inline double distance_to_touch(const Walker& walker, Id edge, Point from, Point to) {
    const Triangulation& mesh = walker.mesh;
    if (mesh.twin(edge) == none && !mesh.is_wall(edge)) return unlimited<double>;
    const double contact = mesh.is_wall(edge) ? walker.contact_radius() : contact_with_area(walker, edge);
    const Segment<Point> side = mesh.segment(edge);
    const bool is_left_behind = !mesh.is_wall(edge) && turn(side.from, side.to, from) <= 0;
    if (contact == 0 || is_left_behind) return unlimited<double>;
    if (const auto hit = cast(side, Sweep<Point>{from, to, contact})) return hit->distance;
    return unlimited<double>;
}

// Moves the body straight toward a point. It may leave a wall that it overlaps. From inside closed ground, it
// may go only as far as it needs to stand clear.
inline SweepEnd sweep(const Walker& walker, const Spot& from, Point to) {
    const Triangulation& mesh = walker.mesh;
    // A move of no length touches nothing. Its strip would have no direction, and so hold all the ground.
    const Strip strip{from.point, unit(to - from.point), distance_between(from.point, to),
                      from.point == to ? 0 : largest_contact(walker)};
    SweepEnd result;
    const auto stop_at = [&](double distance) { result.distance = lesser(result.distance, distance); };
    const auto is_near = [&](const Segment<Point>& side) { return strip.may_touch(side); };
    const auto test = [&](Id edge) { stop_at(distance_to_touch(walker, edge, from.point, to)); };
    if (const auto slope = walker.has_climb_costs() ? first_closed_slope(walker, from, to) : std::nullopt)
        stop_at(distance_between(from.point, slope->point));
    Spot start = from;
    if (!walker.is_open(from.face)) {
        const WalkEnd out = walk_straight(
            mesh, from, to, [&](Id, Id, Id exit) { return exit == none || walker.is_closed(exit); });
        if (out.edge == none || mesh.twin(out.edge) == none) return {0, from};
        start = {face_of(mesh.twin(out.edge)), out.spot.point};
        const double allowed =
            distance_between(from.point, start.point) + 4 * walker.route_radius() + walker.body_radius;
        if (allowed < strip.length) stop_at(allowed);
    }
    const WalkEnd end = walk_straight(mesh, start, to, [&](Id face, Id entry, Id exit) {
        if (strip.margin > 0) for_each_barrier(walker, face, is_near, test, {entry, exit});
        if (exit == none) return true;
        if (walker.is_closed(exit)) {
            if (strip.margin > 0) test(exit);
            return false;
        }
        // Nothing beyond a touch matters, once the walk is a radius past it.
        const auto [a, b, radius] = mesh.segment(exit);
        return lesser(strip.local(a).x, strip.local(b).x) <= result.distance + strip.margin;
    });
    const double walked = distance_between(from.point, end.spot.point);
    const bool ends_in_the_open = end.edge != none && mesh.twin(end.edge) == none && !mesh.has_walls_around;
    if (end.edge != none && !ends_in_the_open && walked < strip.length - walker.level.rounding)
        stop_at(walked);
    result.spot = end.spot;
    return result;
}

}  // namespace steer::detail::inline STEER_ISA::mesh
