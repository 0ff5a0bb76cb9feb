#pragma once

// The shortest path of a point through a corridor, by the funnel algorithm.
//
// The funnel may bend at a vertex in the open, which is a corner only of the corridor. Where nothing calls
// for that bend, or the body has no room there, the corridor is led around the vertex's other side and the
// funnel runs again. That always shortens the path, and never takes it past a wall.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <steer/navigation/detail/mesh/corridor_search.hpp>
#include <steer/navigation/detail/mesh/flood.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// How much farther than it must a body at an open vertex is from walls and forbidden areas, up to a limit.
// Unlike `room_at`, it looks at any number of faces, as an area's border may have many.
inline double spare_room(const Walker& walker, Id vertex, double limit, FaceSet& faces) {
    const Triangulation& mesh = walker.mesh;
    const Point center = mesh.point(vertex);
    const double farthest = walker.with_margin(largest_contact(walker));
    faces.restart(mesh.faces.size());
    faces.insert(face_of(mesh.vertices[vertex].edge));
    for_each_edge(faces.faces(), [&](Id edge) {
        const auto [from, to, radius] = mesh.segment(edge);
        const double distance = distance_between(nearest_on(from, to, center), center);
        if (distance >= farthest + limit) return;
        if (mesh.is_wall(edge)) return void(limit = lesser(limit, distance - walker.route_radius()));
        if (mesh.twin(edge) == none) return;
        if (walker.is_forbidden(face_of(mesh.twin(edge))))
            return void(limit = lesser(limit, distance - farthest));
        faces.insert(face_of(mesh.twin(edge)));
    });
    return limit;
}

class PointPath {
public:
    // The start and the end are corners too, with no vertex and no side.
    struct Corner {
        Point point;
        Id vertex = none;
        double side = 0;         // 1 if the vertex is on the path's left, and -1 if it is on the right
        std::size_t portal = 0;  // the index of the first portal that ends at the vertex
    };

    // The corridor holds no link.
    void find(const Walker& walker, const Spot& start, const Spot& end, std::span<const Passage> corridor) {
        const Triangulation& mesh = walker.mesh;
        portals_.clear();
        reserve_for_search(portals_, old_portals_, tree_.corners, ends_, corners_);
        for (const Passage& passage : corridor) add_portal(mesh, passage.edge);
        // A spot beside a link's end may lie outside its face, and so may one beyond the lattice.
        first_ = {start.face, nearest_in(mesh.corners(start.face), start.point)};
        last_ = {end.face, nearest_in(mesh.corners(end.face), end.point)};
        move_ends(mesh, last_on_lattice(Point(0), start.point), last_on_lattice(Point(0), end.point));
        shorten(walker);

        // An end beyond the lattice is stood in for by the point where the path leaves the lattice.
        constexpr int most_rounds = 4;
        const bool leaves_lattice =
            !contains(whole_lattice, start.point) || !contains(whole_lattice, end.point);
        for (int round = 0; leaves_lattice && round < most_rounds; ++round) {
            const bool is_straight = corners_.size() == 2;
            const Point middle = nearest_on(start.point, end.point, Point(0));
            if (is_straight && !contains(whole_lattice, middle)) break;
            move_ends(mesh, last_on_lattice(is_straight ? middle : corners_[1].point, start.point),
                      last_on_lattice(is_straight ? middle : corners_[corners_.size() - 2].point, end.point));
            shorten(walker);
        }
        corners_.front().point = start.point;
        corners_.back().point = end.point;
    }

    [[nodiscard]] const std::vector<Corner>& corners() const { return corners_; }

    // Visits the corridor's faces from the one before a corner to the one before the next.
    template <std::invocable<Id> Visit>
    void for_each_face_between(const Corner& from, const Corner& to, const Visit& visit) const {
        for (std::size_t portal = lesser(from.portal, to.portal); portal <= to.portal; ++portal)
            visit(portal < portals_.size() ? face_of(portals_[portal]) : last_.face);
    }

    // 1 if a vertex is on the left of the corridor between two corners, and -1 if it is on the right.
    [[nodiscard]] std::optional<double> side_of(const Triangulation& mesh, const Corner& from,
                                                const Corner& to, Id vertex) const {
        for (std::size_t portal = from.portal; portal < to.portal; ++portal) {
            for (const double side : {1.0, -1.0}) {
                if (end_of(mesh, portals_[portal], side) == vertex) return side;
            }
        }
        return std::nullopt;
    }

    // The spot on the leg between two corners that is nearest to a point.
    [[nodiscard]] Spot foot_on(const Triangulation& mesh, const Corner& from, const Corner& to,
                               Point point) const {
        // The faces that lead around the first corner may lie above or below the leg.
        Corner start = from;
        while (start.portal < to.portal && end_of(mesh, portals_[start.portal], from.side) == from.vertex)
            ++start.portal;
        Spot foot{last_.face, nearest_on(from.point, to.point, point)};
        double least = unlimited<double>;
        for_each_face_between(start, to, [&](Id face) {
            const double away = squared(nearest_in(mesh.corners(face), foot.point) - foot.point);
            if (away < least) foot.face = face;
            least = lesser(least, away);
        });
        return foot;
    }

private:
    static Id end_of(const Triangulation& mesh, Id portal, double side) {
        return side > 0 ? mesh.target(portal) : mesh.origin(portal);
    }

    // A step back through the last portal cancels it.
    void add_portal(const Triangulation& mesh, Id edge) {
        if (!portals_.empty() && portals_.back() == mesh.twin(edge)) return portals_.pop_back();
        portals_.push_back(edge);
    }

    // For a line that starts on the lattice.
    static Point last_on_lattice(Point from, Point to) {
        for (glm::length_t axis = 0; axis < 2; ++axis) {
            if (std::abs(to[axis]) <= lattice_limit) continue;
            const double bound = to[axis] > 0 ? lattice_limit : -lattice_limit;
            to = from + (to - from) * ((bound - from[axis]) / (to[axis] - from[axis]));
            to[axis] = bound;
        }
        return to;
    }

    // Moves both ends in a straight line, and keeps the corridor between them.
    void move_ends(const Triangulation& mesh, Point start, Point end) {
        const auto extend = [&](Id, Id, Id exit) {
            if (exit == none || mesh.twin(exit) == none || mesh.is_wall(exit)) return false;
            add_portal(mesh, exit);
            return true;
        };
        const auto reverse = [&] {
            std::reverse(portals_.begin(), portals_.end());
            for (Id& edge : portals_) edge = mesh.twin(edge);
        };
        if (end != last_.point) last_ = walk_straight(mesh, last_, end, extend).spot;
        if (start == first_.point) return;
        reverse();
        first_ = walk_straight(mesh, first_, start, extend).spot;
        reverse();
    }

    void shorten(const Walker& walker) {
        constexpr int most_rounds = 256;  // only guards against rounding that would move a bend to and fro
        run_funnel(walker.mesh);
        for (int round = 0; round < most_rounds && bypass_open_corners(walker); ++round)
            run_funnel(walker.mesh);
    }

    STEER_KERNEL void run_funnel(const Triangulation& mesh) {
        const auto add_end = [&](std::size_t portal, double side) {
            const Id vertex = end_of(mesh, portals_[portal], side);
            ends_.emplace_back() = {mesh.point(vertex), vertex, side, portal};
            return mesh.point(vertex);
        };
        tree_.corners.clear();
        Id last = tree_.add_root(first_.point, 0);
        ends_.assign(1, {first_.point});
        if (!portals_.empty()) {
            const Point first_left = add_end(0, 1);
            Funnel funnel = tree_.open(last, first_left, add_end(0, -1), 1);
            for (std::size_t portal = 1; portal < portals_.size(); ++portal) {
                const bool keeps_left_end =
                    mesh.target(portals_[portal]) == mesh.target(portals_[portal - 1]);
                const auto [left, right] = tree_.fork(funnel, add_end(portal, keeps_left_end ? -1 : 1), 1);
                funnel = keeps_left_end ? left : right;
            }
            last = tree_.tangent(funnel, last_.point).corner;
        }
        corners_.assign(1, {.point = last_.point, .portal = portals_.size()});
        for (; last != none; last = tree_.corners[last].parent) corners_.push_back(ends_[last]);
        std::reverse(corners_.begin(), corners_.end());
    }

    bool should_bypass(const Walker& walker, Id vertex) {
        const Triangulation& mesh = walker.mesh;
        if (vertex == none || walker.is_corner(vertex)) return false;
        if (mesh.find_around(vertex, [&](Id edge) { return mesh.twin(edge) == none; }) != none) return false;
        const Id first = face_of(mesh.vertices[vertex].edge);
        const auto differs = [&](Id edge) {
            return !walker.is_open(face_of(edge)) || walker.cost(face_of(edge)) != walker.cost(first) ||
                   (mesh.is_area_border(edge) && walker.has_climb_costs());
        };
        return mesh.find_around(vertex, differs) == none ||
               spare_room(walker, vertex, walker.level.rounding, nearby_) <= 0;
    }

    // Returns whether the corridor has changed.
    bool bypass_open_corners(const Walker& walker) {
        const Triangulation& mesh = walker.mesh;
        std::size_t done = 0;  // the number of old portals that have been taken over or replaced
        for (const auto& [point, vertex, side, first] : corners_) {
            if (first < done || !should_bypass(walker, vertex)) continue;
            if (done == 0) {
                old_portals_.swap(portals_);
                portals_.clear();
            }
            for (; done < first; ++done) add_portal(mesh, old_portals_[done]);
            while (done < old_portals_.size() && end_of(mesh, old_portals_[done], side) == vertex) ++done;
            const Id last_face = face_of(mesh.twin(old_portals_[done - 1]));
            for (Id edge = old_portals_[first]; face_of(edge) != last_face; edge = mesh.twin(edge)) {
                edge = side > 0 ? next(edge) : previous(edge);
                add_portal(mesh, edge);
            }
        }
        if (done == 0) return false;
        for (; done < old_portals_.size(); ++done) add_portal(mesh, old_portals_[done]);
        return true;
    }

    std::vector<Id> portals_;  // each is an edge of the face that it leaves
    std::vector<Id> old_portals_;
    Spot first_;  // the ends of the corridor
    Spot last_;
    FaceSet nearby_;
    FunnelTree tree_;
    std::vector<Corner> ends_;  // one for each corner of the tree
    std::vector<Corner> corners_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
