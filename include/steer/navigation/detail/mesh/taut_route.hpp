#pragma once

// Turns a corridor into the shortest route through it for a round body: tangents, and arcs around the
// corners.
//
// The funnel gives the corners that a point would bend at. Each then grows to a circle, and the route is
// pulled over them like a rubber band. It catches on any other corner that comes too near, and comes off
// those that it no longer bends around.

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <steer/navigation/detail/mesh/corridor_search.hpp>
#include <steer/navigation/detail/mesh/walk.hpp>

namespace steer::detail::mesh {

struct RoutePoint {
    Point point{0};
    double height = 0;
    Id link = none;  // the link that leads from here to the next waypoint
    bool is_pinned =
        false;  // the route bends here for more than a wall, so a clear view is no reason to skip it
};

class TautRoute {
public:
    // Appends the waypoints between two spots, without those two. The corridor holds no link. The route keeps
    // `margin` from each corner where there is room, if that is more than the body needs.
    void append(const Walker& walker, const Spot& start, const Spot& end, std::span<const Passage> corridor,
                double margin, std::vector<RoutePoint>& route) {
        if (corridor.empty() && start.point == end.point) return;
        const Job job{walker, start, end, corridor, walker.route_radius(), margin, walker.is_uniform()};
        find_bends(job);
        pull(job);
        for (std::size_t i = 1; i + 1 < bends_.size(); ++i) add_arc(job, i, route);
    }

private:
    struct Job {
        const Walker& walker;
        Spot start;
        Spot end;
        std::span<const Passage> corridor;
        double radius;
        double margin;
        bool is_uniform;
    };

    // A circle that the route passes. The start and the end are bends too, with no vertex and no radius.
    struct Bend {
        Point center;
        Id vertex = none;
        double offset = 0;       // the radius: positive if the circle is on the route's left, else negative
        std::size_t portal = 0;  // the index of a portal at or beside the vertex
        Point leaving{0};        // the unit direction of the tangent to the next bend
    };

    // The vertex at the portal's left end for a side of 1, and at its right end for -1.
    static Id end_of(const Job& job, std::size_t portal, double side) {
        const Id edge = job.corridor[portal].edge;
        return side > 0 ? job.walker.mesh.target(edge) : job.walker.mesh.origin(edge);
    }

    // The width of the narrowest gap at a wall's vertex.
    static double narrowest_gap(const Triangulation& mesh, Id vertex) {
        double least = unlimited<double>;
        mesh.for_each_around(vertex, [&](Id edge) {
            if (!mesh.label(face_of(edge)).is_solid() && !mesh.is_wall(edge))
                least = lesser(least, squared_width(mesh, edge));
        });
        return std::sqrt(least);
    }

    // How far from a vertex the route should stay.
    static double radius_at(const Job& job, Id vertex) {
        const Triangulation& mesh = job.walker.mesh;
        const bool is_on_wall = mesh.vertices[vertex].is_on_wall;
        if (!is_on_wall && job.is_uniform) return 0;
        double radius = is_on_wall ? job.radius : job.walker.level.rounding;
        if (job.margin > radius)
            radius = greater(radius, lesser(job.margin, narrowest_gap(mesh, vertex) / 4));
        const Point center = mesh.point(vertex);
        return lesser(radius,
                      std::sqrt(lesser(squared(center - job.start.point), squared(center - job.end.point))));
    }

    // Runs the funnel along the corridor.
    void find_bends(const Job& job) {
        const Triangulation& mesh = job.walker.mesh;
        const auto corner_at = [&](std::size_t portal, double side) {
            const Id vertex = end_of(job, portal, side);
            return Bend{mesh.point(vertex), vertex, side, portal};
        };
        tree_.corners.clear();
        Id last = tree_.add_root(job.start.point, 0);
        corners_.assign(1, {job.start.point});
        if (!job.corridor.empty()) {
            corners_.push_back(corner_at(0, 1));
            corners_.push_back(corner_at(0, -1));
            Funnel funnel = tree_.open(last, corners_[1].center, corners_[2].center, 1);
            for (std::size_t portal = 1; portal < job.corridor.size(); ++portal) {
                const bool keeps_left_end = end_of(job, portal, 1) == end_of(job, portal - 1, 1);
                corners_.push_back(corner_at(portal, keeps_left_end ? -1 : 1));
                const auto [left, right] = tree_.fork(funnel, corners_.back().center, 1);
                funnel = keeps_left_end ? left : right;
            }
            last = tree_.tangent(funnel, job.end.point).corner;
        }
        bends_.assign(1, {.center = job.end.point, .portal = job.corridor.size()});
        for (; last != 0; last = tree_.corners[last].parent) {
            Bend bend = corners_[last];
            // A vertex in the open is a corner only of the corridor, unless an area begins there.
            if (!mesh.vertices[bend.vertex].is_on_wall && !has_room_around(job, bend)) continue;
            bend.offset *= greater(radius_at(job, bend.vertex), 1e-3);
            bends_.push_back(bend);
        }
        bends_.push_back(corners_[0]);
        std::reverse(bends_.begin(), bends_.end());
    }

    static bool has_room_around(const Job& job, const Bend& bend) {
        const Spot spot{face_of(job.corridor[bend.portal].edge), bend.center};
        return job.walker.contact_radius() == 0 || clearance(job.walker, spot, job.radius) >= job.radius;
    }

    // The tangent from one bend to the next.
    static Strip tangent(const Job& job, const Bend& from, const Bend& to) {
        const Point way = to.center - from.center;
        const double shift = to.offset - from.offset;
        const double length = std::sqrt(greater(squared(way) - square(shift), 0));
        const Point along = unit(way * length - perpendicular(way) * shift, Point(1, 0));
        return {from.center - perpendicular(along) * from.offset, along, length,
                greater(job.radius, job.margin)};
    }

    void pull(const Job& job) {
        // The count only guards against rounding that would add and drop one bend forever.
        std::size_t changes_left = 4 * job.corridor.size() + 16;
        for (std::size_t i = 0; i + 1 < bends_.size();) {
            const Strip leg = tangent(job, bends_[i], bends_[i + 1]);
            bends_[i].leaving = leg.along;
            const auto at = bends_.begin() + static_cast<std::ptrdiff_t>(i);
            if (changes_left > 0 && i > 0 && is_slack(bends_[i - 1].leaving, bends_[i])) {
                bends_.erase(at);
                --i;
            } else if (const Bend caught = deepest_intruder(job, leg, i);
                       changes_left > 0 && caught.vertex != none) {
                bends_.insert(at + 1, caught);
                --changes_left;
            } else {
                ++i;
            }
        }
    }

    static bool is_slack(Point arriving, const Bend& bend) {
        return wedge(arriving, bend.leaving) * bend.offset < 0 &&
               detail::dot(arriving, bend.leaving) > -0.9;  // and no U-turn
    }

    // The vertex whose circle the leg after a bend cuts most deeply, if there is one.
    [[nodiscard]] Bend deepest_intruder(const Job& job, const Strip& leg, std::size_t index) const {
        const Triangulation& mesh = job.walker.mesh;
        const Bend& from = bends_[index];
        const Bend& to = bends_[index + 1];
        Bend deepest{Point(0)};
        double most = snap_distance;
        // A side of 0 stands for whichever the vertex is on.
        const auto test = [&](Id vertex, double side, std::size_t portal) {
            const Point local = leg.local(mesh.point(vertex));
            if (std::abs(local.y) >= leg.margin || local.x <= 0 || local.x >= leg.length ||
                vertex == from.vertex || vertex == to.vertex)
                return;
            if (side == 0) side = local.y > 0 ? 1 : -1;
            const double radius = radius_at(job, vertex);
            if (radius == 0 || radius - side * local.y <= most) return;
            most = radius - side * local.y;
            deepest = {mesh.point(vertex), vertex, side * radius, portal};
        };
        const auto is_near = [&](const Segment<Point>& side) { return leg.may_touch(side); };

        const auto [first, last] = portals_along(job, from, to);
        for (std::size_t portal = first; portal <= last; ++portal) {
            // This is the face before the portal. Its other edges may hide a corner that is on no portal.
            const Id entry = portal > 0 ? mesh.twin(job.corridor[portal - 1].edge) : none;
            const Id exit = portal < job.corridor.size() ? job.corridor[portal].edge : none;
            const bool is_between = entry != none && exit != none;
            const double side = !is_between ? 0 : (exit == next(entry) ? 1 : -1);
            if (exit != none && side >= 0) test(mesh.target(exit), 1, portal);
            if (exit != none && side <= 0) test(mesh.origin(exit), -1, portal);
            if (is_between && mesh.is_wall(side > 0 ? previous(entry) : next(entry))) continue;
            const auto test_wall = [&](Id edge) {
                for (const Id vertex : {mesh.origin(edge), mesh.target(edge)}) test(vertex, side, portal);
            };
            const Id face = exit != none ? face_of(exit) : job.end.face;
            for_each_barrier(job.walker, face, is_near, test_wall, {entry, exit});
        }
        return deepest;
    }

    // The range of portals that a leg may pass. A circle reaches past its vertex's own portals, so it goes on
    // while they are near.
    static std::pair<std::size_t, std::size_t> portals_along(const Job& job, const Bend& from,
                                                             const Bend& to) {
        const auto is_near = [&](std::size_t portal, const Bend& bend) {
            const auto [a, b, radius] = job.walker.mesh.segment(job.corridor[portal].edge);
            return squared(nearest_on(a, b, bend.center) - bend.center) <= square(2 * bend.offset);
        };
        std::size_t first = lesser(from.portal, to.portal);
        std::size_t last = greater(from.portal, to.portal);
        while (first > 0 && is_near(first - 1, from)) --first;
        while (last < job.corridor.size() && is_near(last, to)) ++last;
        return {first, last};
    }

    // An arc becomes the corners of a polygon around it, with shorter sides where a gap is tight.
    void add_arc(const Job& job, std::size_t index, std::vector<RoutePoint>& route) const {
        constexpr double wide_piece =
            0.86;  // cosines: 30 degrees, which stands off the arc by 4% of its radius
        constexpr double narrow_piece = 0.99;  // 8 degrees, and 0.25%
        const Triangulation& mesh = job.walker.mesh;
        const Bend& bend = bends_[index];
        const Point arriving = bends_[index - 1].leaving;
        const double radius = std::abs(bend.offset);
        double piece = 0;  // a quarter turn is enough for a radius that is only rounding error
        if (radius > 2 * job.walker.level.rounding) {
            const bool is_gentle = detail::dot(arriving, bend.leaving) >= narrow_piece;
            piece = is_gentle || narrowest_gap(mesh, bend.vertex) < 2.1 * radius ? narrow_piece : wide_piece;
        }
        const bool is_pinned =
            radius > job.radius || (!mesh.vertices[bend.vertex].is_on_wall && !job.is_uniform);
        const auto add = [&](Point point) {
            route.push_back({point, height_beside(job, bend, point), none, is_pinned});
        };
        add_pieces(bend, arriving, bend.leaving, piece, add);
    }

    // Halves the turn between two directions until their cosine is at least `piece`.
    template <std::invocable<Point> Add>
    static void add_pieces(const Bend& bend, Point from, Point to, double piece, const Add& add) {
        const double cosine = detail::dot(from, to);
        if (cosine >= piece)
            return add(bend.center - perpendicular(from + to) * (bend.offset / (1 + cosine)));
        const Point halfway = cosine > 0 ? unit(from + to) : unit(perpendicular(from - to) * bend.offset);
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

    FunnelTree tree_;
    std::vector<Bend> corners_;  // one for each corner of the tree, with a radius of 1
    std::vector<Bend> bends_;
};

}  // namespace steer::detail::mesh
