#pragma once

// Turns a corridor into the shortest route through it for a round body: tangents, and arcs around the
// corners.
//
// It starts from the path of a point. That path stays clear of the walls, so it tells on which side each
// corner near it must be passed. Each corner then grows to a circle, and the route is pulled over them like a
// rubber band. It catches on any that comes too near, and comes off those that it no longer bends around.

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/flood.hpp>
#include <steer/navigation/detail/mesh/point_path.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

struct RoutePoint {
    Point point{0};
    double height = 0;
    Id link = none;  // the link that leads from here to the next waypoint
    // The route bends here for more than a wall, so a clear view is no reason to skip the point.
    bool is_pinned = false;
    std::optional<Portal<Point>> portal{};
};

class TautRoute {
public:
    // Appends the waypoints between two spots, without those two. The corridor holds no link. The route keeps
    // `margin` from each corner where there is room, if that is more than the body needs.
    void append(const Walker& walker, const Spot& start, const Spot& end, std::span<const Passage> corridor,
                double margin, std::vector<RoutePoint>& route) {
        if (corridor.empty() && start.point == end.point) return;
        const Job job{walker,
                      start.point,
                      end.point,
                      walker.route_radius(),
                      walker.with_margin(largest_contact(walker)),
                      margin,
                      walker.is_uniform()};
        path_.find(walker, start, end, corridor);
        find_circles(job);
        pull(job);
        for (std::size_t i = 1; i + 1 < bends_.size(); ++i) add_arc(job, i, route);
    }

private:
    struct Job {
        const Walker& walker;
        Point start;
        Point end;
        double radius;       // for walls
        double area_radius;  // for forbidden areas
        double margin;
        bool is_uniform;

        [[nodiscard]] double largest_radius() const { return greater(area_radius, margin); }
    };

    // A vertex near the point's path.
    struct Corner {
        Point point;
        Id vertex;
        double side;      // 1 on the left, and -1 on the right
        std::size_t leg;  // the index of the path's leg that it lies beside
    };

    // A circle that the route passes. The start and the end are bends too, with no vertex and no radius.
    struct Bend {
        Point center;
        Id vertex = none;
        double offset = 0;  // the radius: positive if the circle is on the route's left, else negative
        std::size_t leg_before = 0;  // the path's legs that lie beside the route before and after it
        std::size_t leg_after = 0;
        Point leaving{0};  // the unit direction of the tangent to the next bend
    };

    // The width of the narrowest gap at a vertex. Where areas count, any edge may be a gap.
    static double narrowest_gap(const Job& job, Id vertex) {
        const Triangulation& mesh = job.walker.mesh;
        double least = unlimited<double>;
        mesh.for_each_around(vertex, [&](Id edge) {
            if (mesh.label(face_of(edge)).is_solid() || mesh.is_wall(edge)) return;
            least = lesser(least, squared_width(mesh, edge));
            if (!job.is_uniform && job.walker.is_closed(edge) == !job.walker.is_open(face_of(edge)))
                least = lesser(least, squared(mesh.point(mesh.target(edge)) - mesh.point(vertex)));
        });
        return std::sqrt(least);
    }

    static double least_radius_at(const Job& job, Id corner) {
        return job.walker.touches_forbidden(corner) ? job.area_radius : job.radius;
    }

    // How far from a vertex the route should stay. It is not positive for an open vertex that is so near to a
    // wall that the body cannot keep to one side of it.
    double radius_at(const Job& job, Id vertex) {
        const Triangulation& mesh = job.walker.mesh;
        const bool is_corner = job.walker.is_corner(vertex);
        double radius = is_corner ? least_radius_at(job, vertex) : job.walker.level.rounding;
        if (job.margin > radius) radius = greater(radius, lesser(job.margin, narrowest_gap(job, vertex) / 4));
        if (!is_corner) radius = spare_room(job.walker, vertex, radius, faces_);
        const Point center = mesh.point(vertex);
        return lesser(radius, std::sqrt(lesser(squared(center - job.start), squared(center - job.end))));
    }

    // Makes a bend of each corner of the point's path, and lists the other corners beside it.
    void find_circles(const Job& job) {
        constexpr double least_radius = 1e-3;  // keeps the sign of an offset
        const auto& path = path_.corners();
        corners_.clear();
        reserve_for_search(corners_, first_corners_, bends_);
        first_corners_.assign(1, 0);
        bends_.assign(1, {job.start});
        for (std::size_t leg = 0; leg + 1 < path.size(); ++leg) {
            const PointPath::Corner& to = path[leg + 1];
            add_corners_beside(job, leg);
            bends_.push_back({to.point, to.vertex, 0, leg, leg + 1});
            if (to.vertex != none) {
                bends_.back().offset = to.side * greater(radius_at(job, to.vertex), least_radius);
                corners_.push_back({to.point, to.vertex, to.side, leg});
            }
            first_corners_.push_back(corners_.size());
        }
    }

    // The route strays from the path by a radius at most, so only corners within two radii of it can matter.
    void add_corners_beside(const Job& job, std::size_t leg) {
        constexpr double on_the_line = 1.0 / 16;  // well over the rounding of a double
        const Triangulation& mesh = job.walker.mesh;
        const PointPath::Corner& from = path_.corners()[leg];
        const PointPath::Corner& to = path_.corners()[leg + 1];
        const Strip strip{from.point, unit(to.point - from.point, Point(1, 0)),
                          distance_between(from.point, to.point), 2 * job.largest_radius()};
        // Walls may also come near beyond the path's ends, and on the outside of a turn in the open.
        const auto may_lie_beyond = [&](const PointPath::Corner& end, Point at) {
            return end.vertex == none || (!job.walker.is_corner(end.vertex) && at.y * end.side < 0);
        };
        // The edge has open ground on its left. A vertex right on the line is on the side that the corridor
        // has it on, which tells the tip of a slit, or else on that of its edge.
        const auto add_origin = [&](Id edge) {
            const Id vertex = mesh.origin(edge);
            const Point at = strip.local(mesh.point(vertex));
            const double beyond = greater(-at.x, at.x - strip.length);
            if (greater(beyond, std::abs(at.y)) >= strip.margin || vertex == from.vertex ||
                vertex == to.vertex)
                return;
            if (beyond >= 0 && !may_lie_beyond(at.x <= 0 ? from : to, at)) return;
            const Point onward = strip.local(mesh.point(mesh.target(edge))) - at;
            const double edge_side = std::abs(onward.y) > on_the_line ? onward.y : -onward.x;
            const double offset = std::abs(at.y) > on_the_line
                                      ? at.y
                                      : path_.side_of(mesh, from, to, vertex).value_or(edge_side);
            const double side = offset > 0 ? 1 : -1;
            corners_.push_back({mesh.point(vertex), vertex, side, leg});
        };
        faces_.restart(mesh.faces.size());
        path_.for_each_face_between(from, to, [&](Id face) { faces_.insert(face); });
        for_each_border(job, strip, add_origin);
    }

    // Spreads `faces_` over a strip, and visits their walls and the edges of forbidden areas.
    template <std::invocable<Id> Visit>
    STEER_KERNEL void for_each_border(const Job& job, const Strip& strip, const Visit& visit) {
        const Triangulation& mesh = job.walker.mesh;
        for_each_edge(faces_.faces(), [&](Id edge) {
            const Id beyond = face_of(mesh.twin(edge));
            if (job.is_uniform && faces_.contains(beyond)) return;
            if (mesh.is_wall(edge)) return visit(edge);
            if (mesh.twin(edge) == none) return;
            if (!job.is_uniform && job.walker.is_open(face_of(edge)) && !job.walker.is_open(beyond))
                visit(edge);
            if (strip.may_touch(mesh.segment(edge))) faces_.insert(beyond);
        });
    }

    // The tangent from one bend to the next.
    static Strip tangent(const Bend& from, const Bend& to) {
        const Point way = to.center - from.center;
        const double shift = to.offset - from.offset;
        const double length = std::sqrt(greater(squared(way) - square(shift), 0));
        const Point slanted = way * length - perpendicular(way) * shift;
        const Point along =
            unit(is_finite(slanted) ? slanted : way, Point(1, 0));  // for an end very far away
        return {from.center - perpendicular(along) * from.offset, along, length, 0};
    }

    void pull(const Job& job) {
        // The count only guards against adding and dropping the same bends forever, as rounding would, or
        // circles so large that they all overlap.
        std::size_t catches_left = lesser(4 * corners_.size(), 256 + 8 * bends_.size());
        for (std::size_t i = 0; i + 1 < bends_.size();) {
            const Strip line = tangent(bends_[i], bends_[i + 1]);
            bends_[i].leaving = line.along;
            const auto at = bends_.begin() + static_cast<std::ptrdiff_t>(i);
            if (i > 0 && is_slack(bends_[i - 1], bends_[i], bends_[i + 1])) {
                bends_.erase(at);
                --i;
            } else if (const Bend caught = deepest_intruder(job, line, bends_[i], bends_[i + 1]);
                       catches_left > 0 && caught.vertex != none) {
                bends_.insert(at + 1, caught);
                --catches_left;
            } else {
                ++i;
            }
        }
    }

    // The turn from one direction to another, from -2 to 2. It is not an angle, but has the same sign, and so
    // has a sum of the turns along a chain of directions.
    static double pseudo_turn(Point from, Point to) {
        const double change = pseudo_angle(unit(to)) - pseudo_angle(unit(from));
        return change > 2 ? change - 4 : (change < -2 ? change + 4 : change);
    }

    // Whether the route turns away from the bend. The lines between the centers tell that from a turn of more
    // than half a circle toward it.
    static bool is_slack(const Bend& before, const Bend& bend, const Bend& after) {
        if (wedge(before.leaving, bend.leaving) * bend.offset >= 0) return false;
        const Point in = bend.center - before.center;
        const Point out = after.center - bend.center;
        const double sum =
            pseudo_turn(before.leaving, in) + pseudo_turn(in, out) + pseudo_turn(out, bend.leaving);
        return (bend.offset > 0 ? sum : -sum) < 1;
    }

    // At a hairpin, a corner may lie beside one leg, but beyond another that has it on the other side.
    [[nodiscard]] bool is_beyond_other_leg(Point point, double side, std::size_t leg) const {
        constexpr std::size_t most_apart = 4;  // legs
        const auto& path = path_.corners();
        const Point foot = nearest_on(path[leg].point, path[leg + 1].point, point);
        for (std::size_t other = leg - lesser(leg, most_apart);
             other <= leg + most_apart && other + 1 < path.size(); ++other) {
            const Point from = path[other].point;
            const Point to = path[other + 1].point;
            const Point nearest = nearest_on(from, to, point);
            if (turn(from, to, point) * side < 0 && nearest != from && nearest != to &&
                distance_between(nearest, point) < distance_between(foot, point) - snap_distance)
                return true;
        }
        return false;
    }

    // Around the foot of a ramp, the faces near a leg lead onto the floor under it. A corner on the leg's own
    // floor is one that a straight walk from the leg comes to.
    [[nodiscard]] bool is_on_other_floor(const Job& job, Id vertex, std::size_t leg) const {
        if (!job.walker.level.surface.has_floors()) return false;
        const Triangulation& mesh = job.walker.mesh;
        const Spot foot =
            path_.foot_on(mesh, path_.corners()[leg], path_.corners()[leg + 1], mesh.point(vertex));
        const auto meets_it = [&](Id edge) { return mesh.origin(edge) == vertex; };
        bool is_met = false;
        walk_straight(mesh, foot, mesh.point(vertex), [&](Id face, Id, Id) {
            const auto edges = edges_of(face);
            is_met = is_met || any_of(edges, meets_it);
            return !is_met;
        });
        return !is_met;
    }

    // The corner whose circle the line between two bends cuts most deeply, if there is one.
    [[nodiscard]] Bend deepest_intruder(const Job& job, const Strip& line, const Bend& from, const Bend& to) {
        Bend deepest{Point(0)};
        double most = snap_distance / 2;
        const std::size_t first = first_corners_[lesser(from.leg_after, to.leg_before)];
        const std::size_t end = first_corners_[greater(from.leg_after, to.leg_before) + 1];
        for (const auto& [point, vertex, side, leg] : std::span(corners_).subspan(first, end - first)) {
            const Point local = line.local(point);
            const double distance = side * local.y;  // negative on the wrong side of the line
            if (job.largest_radius() - distance <= most || distance < -1.5 * job.largest_radius() ||
                local.x <= 0 || local.x >= line.length || vertex == from.vertex || vertex == to.vertex)
                continue;
            const double radius = radius_at(job, vertex);
            if (radius <= 0 || radius - distance <= most || is_beyond_other_leg(point, side, leg) ||
                is_on_other_floor(job, vertex, leg))
                continue;
            most = radius - distance;
            deepest = {point, vertex, side * radius, leg, leg};
        }
        return deepest;
    }

    // An arc becomes the corners of a polygon around it, with shorter sides where a gap is tight.
    void add_arc(const Job& job, std::size_t index, std::vector<RoutePoint>& route) const {
        // These are the cosines of 30 and 8 degrees, which stand off the arc by 4% and 0.25% of its radius.
        constexpr double wide_piece = 0.86;
        constexpr double narrow_piece = 0.99;
        const Bend& bend = bends_[index];
        const Point arriving = bends_[index - 1].leaving;
        const double radius = std::abs(bend.offset);
        if (!is_finite(square(radius) + squared(arriving) + squared(bend.leaving)))
            return;        // it has overflowed
        double piece = 0;  // a quarter turn is enough for a radius that is only rounding error
        if (radius > 2 * job.walker.level.rounding) {
            const bool is_gentle = detail::dot(arriving, bend.leaving) >= narrow_piece;
            const bool is_tight =
                narrowest_gap(job, bend.vertex) < 2.1 * radius + (job.area_radius - job.radius);
            piece = is_gentle || is_tight ? narrow_piece : wide_piece;
        }
        const bool is_pinned = radius > least_radius_at(job, bend.vertex) ||
                               (!job.walker.is_corner(bend.vertex) && !job.is_uniform);
        const auto portal = job.margin > 0 ? portal_at(job, bend, arriving) : std::nullopt;
        const auto add = [&](Point point) {
            route.push_back({point, height_beside(job, bend, point), none, is_pinned, portal});
        };
        add_pieces(bend, arriving, bend.leaving, piece, add);
    }

    // The narrowest gap at a bend that lies across the route, and not along it.
    static std::optional<Portal<Point>> portal_at(const Job& job, const Bend& bend, Point arriving) {
        const Triangulation& mesh = job.walker.mesh;
        if (!mesh.vertices[bend.vertex].is_on_wall)  // the corner of an area, if the route goes around it
            return bend.offset != 0 ? std::optional(Portal<Point>{bend.center}) : std::nullopt;
        // The first term serves a slight turn, and the second a reversal.
        const Point outward = perpendicular(unit(arriving + bend.leaving)) * (bend.offset > 0 ? -1.0 : 1.0) +
                              (arriving - bend.leaving);
        Portal<Point> portal{bend.center};
        double least = unlimited<double>;
        mesh.for_each_around(bend.vertex, [&](Id edge) {
            const double width = squared_width(mesh, edge);
            if (width >= least || mesh.label(face_of(edge)).is_solid() || mesh.is_wall(edge)) return;
            const Point direction = unit(mesh.point(mesh.target(edge)) - bend.center);
            if (detail::dot(direction, unit(outward)) < 0.4) return;  // over 66 degrees off
            least = width;
            portal.across = direction * std::sqrt(width);
        });
        return portal;
    }

    // Halves the turn between two directions until their cosine is at least `piece`.
    template <std::invocable<Point> Add>
    static void add_pieces(const Bend& bend, Point from, Point to, double piece, const Add& add) {
        const double cosine = detail::dot(from, to);
        if (cosine >= piece)
            return add(bend.center - perpendicular(from + to) * (bend.offset / (1 + cosine)));
        const Point halfway =
            cosine > 0 ? unit(from + to) : unit(perpendicular(bend.offset > 0 ? from - to : to - from));
        add_pieces(bend, from, halfway, piece, add);
        add_pieces(bend, halfway, to, piece, add);
    }

    static double height_beside(const Job& job, const Bend& bend, Point point) {
        const Surface& surface = job.walker.level.surface;
        if (!surface.has_floors()) return 0;
        const Triangulation& mesh = surface.mesh;
        const Id facing = mesh.find_around(bend.vertex, [&](Id edge) {
            return turn(bend.center, mesh.point(mesh.target(edge)), point) >= 0 &&
                   turn(bend.center, mesh.point(mesh.apex(edge)), point) <= 0;
        });
        const Id face = face_of(facing != none ? facing : mesh.vertices[bend.vertex].edge);
        return surface.height(walk_anywhere(mesh, {face, bend.center}, point).spot);
    }

    PointPath path_;
    FaceSet faces_;
    std::vector<Corner> corners_;             // in the order of their legs
    std::vector<std::size_t> first_corners_;  // for each leg, an index in `corners_`
    std::vector<Bend> bends_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
