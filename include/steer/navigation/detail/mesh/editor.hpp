#pragma once

// Edits that keep a triangulation constrained Delaunay (Chew, 1989). Lawson's flips restore that property
// after each change, and a segment is forced in by the flips of Sloan, "A Fast Algorithm for Generating
// Constrained Delaunay Triangulations", 1993.
//
// Where two segments cross, the new vertex is rounded to the lattice and both bend by less than a step. A
// segment also bends onto any vertex within a step of it, so that walls which nearly coincide leave no
// slivers.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <steer/navigation/detail/mesh/locate.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

class Editor {
public:
    Triangulation& mesh;

    explicit Editor(Triangulation& edited) : mesh(edited) {}

    // These queue edges for `restore_delaunay`.
    void check_edge(Id edge) { unchecked_.push_back(edge); }
    void check_face(Id face) {
        for (const Id edge : edges_of(face)) check_edge(edge);
    }

    // If all queued edges lie opposite a vertex that has just split a face, its own edges never have to flip.
    void restore_delaunay(Id new_vertex = none) {
        while (!unchecked_.empty() && mesh.afford(2)) {
            const Id edge = unchecked_.back();
            unchecked_.pop_back();
            if (!mesh.is_alive(face_of(edge)) || mesh.is_constraint(edge)) continue;
            const auto [from, to] = ends(edge);
            if (!is_in_circle(from, to, mesh.point(mesh.apex(edge)), mesh.point(mesh.apex(mesh.twin(edge)))))
                continue;
            const Id flipped = mesh.flip(edge);
            for (const Id half : {flipped, mesh.twin(flipped)}) {
                if (mesh.target(half) != new_vertex) check_edge(next(half));
                if (mesh.origin(half) != new_vertex) check_edge(previous(half));
            }
        }
    }

    // The vertex at a point, which is added unless one is there. In a patch, the face must be near the point.
    // One that is outside the patch is put on its border.
    Id vertex_at(Point point, Id face) {
        point = glm::clamp(point, whole_lattice.min, whole_lattice.max);
        const Point position = snapped(point);
        const Location found = locate(mesh, face, position);
        for (const Id edge : edges_of(found.face)) {
            if (distance_between(mesh.point(mesh.origin(edge)), point) <= snap_distance)
                return mesh.origin(edge);
        }
        if (found.beyond != none) {
            const auto [from, to] = ends(found.beyond);
            return vertex_on(found.beyond, nearest_on(from, to, point));
        }
        for (const Id edge : edges_of(found.face)) {
            const auto side =
                exact_turn(mesh.point(mesh.origin(edge)), mesh.point(mesh.target(edge)), position);
            if (side == 0 || (mesh.is_constraint(edge) && is_beside(ends(edge), point, snap_distance))) {
                if (can_split(edge, position)) return split(edge, position);
            }
            if (side <= 0) return mesh.origin(edge);  // the walk gave up
        }
        const Id vertex = mesh.add_vertex(position);
        mesh.split_face(found.face, vertex);
        check_around(vertex);
        restore_delaunay(vertex);
        return vertex;
    }

    // A vertex on the edge, as near to a point of it as the lattice allows.
    Id vertex_on(Id edge, Point point) {
        const auto [from, to] = ends(edge);
        const Id nearer_end =
            squared(from - point) < squared(to - point) ? mesh.origin(edge) : mesh.target(edge);
        if (distance_between(mesh.point(nearer_end), point) <= snap_distance) return nearer_end;
        // In a sliver, the nearest lattice point may lie outside both of the edge's faces.
        for (const Point shift : {Point(0), Point(-0.5), Point(0.5), Point(-0.5, 0.5), Point(0.5, -0.5)}) {
            if (can_split(edge, snapped(point + shift))) return split(edge, snapped(point + shift));
        }
        return nearer_end;
    }

    // Joins two vertices by a chain of edges, and calls visit(edge) for each. It must mark the edge as a
    // constraint, or the edge may be flipped away again.
    template <std::invocable<Id> Visit>
    void connect(Id from, Id to, const Visit& visit) {
        constexpr std::size_t most_stops = 64;  // more could only come from slivers that send it in circles
        stops_.assign(1, to);
        for (std::size_t tries = mesh.faces.size() + most_stops; !stops_.empty() && tries > 0; --tries) {
            if (from == stops_.back()) {
                stops_.pop_back();
                continue;
            }
            const Id stop = mesh.afford(1) ? first_stop(from, stops_.back()) : none;
            if (stop == none || stops_.size() > most_stops) break;
            if (stop != stops_.back()) {
                if (stop != from) stops_.push_back(stop);
                continue;
            }
            const Id edge = force_edge(from, stop);
            if (edge == none) break;
            visit(edge);
            restore_delaunay();
            from = stop;
        }
    }

    // Removes a vertex that no border needs: it is on none, or one runs straight through it, to within a
    // distance.
    void remove_if_redundant(Id vertex, double slack = snap_distance) {
        if (mesh.vertices[vertex].edge == none || mesh.vertices[vertex].is_anchor) return;
        std::array<Id, 2> along{none, none};  // its neighbors on the border
        std::size_t borders = 0;
        mesh.for_each_neighbor(vertex, [&](Id edge, Id neighbor) {
            if (mesh.half_edge(edge).gap != 0) borders += along.size() + 1;
            if (mesh.is_border(edge) && borders++ < along.size()) along[borders - 1] = neighbor;
        });
        const bool is_straight =
            borders == 2 && !mesh.vertices[vertex].is_pinned &&
            is_beside({mesh.point(along[0]), mesh.point(along[1])}, mesh.point(vertex), slack);
        if (borders == 0 || is_straight) remove(vertex, along);
    }

    // Removes a vertex if it can. On a border, it must name one or two neighbors there that may take its
    // place.
    void remove(Id vertex, const std::array<Id, 2>& along) {
        // Each flip takes an edge off the vertex, until some neighbor can take its place.
        const auto is_flippable = [&](Id edge) {
            return !mesh.is_constraint(edge) && is_in_convex_quad(edge);
        };
        while (mesh.afford(1) && !try_collapse(vertex, along)) {
            const Id edge = mesh.find_around(vertex, is_flippable);
            if (edge == none) break;
            flip_and_check(edge);
        }
        restore_delaunay();
    }

    // Moves a vertex a little, and flips the edges that are in its way. False if a constraint is. It leaves
    // `restore_delaunay` to the caller.
    bool move(Id vertex, Point position) {
        const auto folds = [&](Id edge) {
            return exact_turn(position, mesh.point(mesh.target(edge)), mesh.point(mesh.apex(edge))) <= 0;
        };
        if (mesh.point(vertex) == position) return true;
        for (int flips_left = 16; flips_left > 0; --flips_left) {
            const Id folded = mesh.find_around(vertex, folds);
            if (folded == none) {
                mesh.vertices[vertex].at = position;
                mesh.for_each_around(vertex, [&](Id edge) {
                    mesh.note_change(face_of(edge));
                    check_face(face_of(edge));
                });
                return true;
            }
            const Id base = longest_edge(face_of(folded));
            if (mesh.is_border(base) || !is_in_convex_quad(base)) break;
            flip_and_check(base);
        }
        return false;
    }

    // Whether the point is within a distance of the segment, and between its ends.
    static bool is_beside(const std::pair<Point, Point>& segment, Point point, double distance) {
        const auto [from, to] = segment;
        return square(turn(from, to, point)) <= square(distance) * squared(to - from) &&
               detail::dot(point - from, to - from) > 0 && detail::dot(point - to, from - to) > 0;
    }

private:
    [[nodiscard]] std::pair<Point, Point> ends(Id edge) const {
        return {mesh.point(mesh.origin(edge)), mesh.point(mesh.target(edge))};
    }

    [[nodiscard]] double side_of(Id a, Id b, Id vertex) const {
        return exact_turn(mesh.point(a), mesh.point(b), mesh.point(vertex));
    }

    // Whether the segment between two vertices has the ends of another on its two sides.
    [[nodiscard]] bool separates(Id a, Id b, Id one, Id other) const {
        const auto first = side_of(a, b, one);
        const auto second = side_of(a, b, other);
        return (first < 0 && second > 0) || (first > 0 && second < 0);
    }

    [[nodiscard]] bool is_in_convex_quad(Id edge) const {
        return separates(mesh.apex(edge), mesh.apex(mesh.twin(edge)), mesh.origin(edge), mesh.target(edge));
    }

    Id flip_and_check(Id edge) {
        const Id flipped = mesh.flip(edge);
        check_face(face_of(flipped));
        check_face(face_of(mesh.twin(flipped)));
        return flipped;
    }

    void check_around(Id vertex) {
        mesh.for_each_around(vertex, [&](Id edge) { check_edge(next(edge)); });
    }

    // Whether the faces that a split would make are all counterclockwise.
    [[nodiscard]] bool can_split_half(Id edge, Point position) const {
        const Point apex = mesh.point(mesh.apex(edge));
        return exact_turn(mesh.point(mesh.origin(edge)), position, apex) > 0 &&
               exact_turn(position, mesh.point(mesh.target(edge)), apex) > 0;
    }

    [[nodiscard]] bool can_split(Id edge, Point position) const {
        return can_split_half(edge, position) &&
               (mesh.twin(edge) == none || can_split_half(mesh.twin(edge), position));
    }

    Id split(Id edge, Point position) {
        const Id vertex = mesh.add_vertex(position);
        mesh.vertices[vertex].is_on_area = mesh.is_area_border(edge);
        mesh.split_edge(edge, vertex);
        // Rounding may put the vertex outside the old faces' circles, so even its own edges may have to flip.
        mesh.for_each_around(vertex, [&](Id around) { check_edge(around); });
        check_around(vertex);
        restore_delaunay();
        return vertex;
    }

    // Walks the line between two vertices, and lists the edges that it crosses. Returns the first vertex that
    // the line has to pass through: one that lies on it, a new one where it crosses a constraint, or `to`.
    // Returns none if the line leaves the mesh.
    Id first_stop(Id from, Id to) {
        crossed_.clear();
        if (mesh.edge_between(from, to) != none) return to;
        const std::pair line{mesh.point(from), mesh.point(to)};
        Id on_line = none;
        mesh.for_each_neighbor(from, [&](Id, Id neighbor) {
            if (is_beside(line, mesh.point(neighbor), 1)) on_line = neighbor;
        });
        if (on_line != none) return on_line;
        const Id first = mesh.find_around(from, [&](Id edge) {
            return side_of(from, to, mesh.target(edge)) < 0 && side_of(from, to, mesh.apex(edge)) > 0;
        });
        if (first == none) return none;
        for (Id edge = next(first);;) {
            if (mesh.is_constraint(edge)) return crossing(edge, line, from);
            crossed_.emplace_back(mesh.origin(edge), mesh.target(edge));
            mesh.afford(2);
            const Id beyond = mesh.twin(edge);
            const Id apex = mesh.apex(beyond);
            if (apex == to || side_of(from, to, apex) == 0 || is_beside(line, mesh.point(apex), 1))
                return apex;
            edge = side_of(from, to, apex) > 0 ? next(beyond) : previous(beyond);
        }
    }

    // The vertex where a line crosses a constraint. Returns `retry` if the constraint had to be moved first.
    Id crossing(Id edge, const std::pair<Point, Point>& line, Id retry) {
        const auto [from, to] = ends(edge);
        const double from_side = turn(line.first, line.second, from);
        const Point point =
            from +
            (to - from) * share(std::abs(from_side), std::abs(from_side - turn(line.first, line.second, to)));
        const Id vertex = vertex_on(edge, point);
        const double miss = distance_between(mesh.point(vertex), point);
        if (miss <= 2 * snap_distance || mesh.twin(edge) == none) return vertex;
        for (const Id half : {edge, mesh.twin(edge)}) {
            const Id base = longest_edge(face_of(half));
            if (can_split_half(half, snapped(point)) || mesh.twin(base) == none ||
                !mesh.is_constraint(base) ||
                !is_beside(ends(base), mesh.point(mesh.apex(base)), lesser(miss, 2 * snap_distance)))
                continue;
            hand_over(base);
            return retry;
        }
        return vertex;
    }

    [[nodiscard]] Id longest_edge(Id face) const {
        const auto edges = edges_of(face);
        const auto length = [&](Id edge) { return squared(ends(edge).second - ends(edge).first); };
        return *std::max_element(edges.begin(), edges.end(),
                                 [&](Id a, Id b) { return length(a) < length(b); });
    }

    // Gives a sliver to the face beyond its longest edge, so that this constraint runs along its other two.
    void hand_over(Id edge) {
        const HalfEdge old = mesh.half_edge(edge);
        mesh.faces[face_of(edge)].label = mesh.label(face_of(old.twin));
        for (const Id side : {next(edge), previous(edge)}) {
            mesh.mark(side, [&](HalfEdge& half) {
                half.is_locked = half.is_locked || old.is_locked;
                half.gap = joint_gap(half.gap, old.gap);
            });
        }
        mesh.mark(edge, [](HalfEdge& half) { half = {half.origin, half.twin}; });
        mesh.note_change(face_of(edge));
        mesh.note_change(face_of(old.twin));
        check_face(face_of(edge));
        restore_delaunay();
    }

    // Flips the edges that `first_stop` listed until none crosses the segment, and returns the segment's
    // edge. That is none only where a patch lies over itself, and the flips may then never end.
    Id force_edge(Id from, Id to) {
        const std::uint64_t count = crossed_.size();
        for (std::uint64_t rounds_left = count * count + 64; !crossed_.empty() && rounds_left > 0;
             --rounds_left) {
            std::size_t kept = 0;
            for (const auto& [a, b] : crossed_) {
                Id edge = mesh.edge_between(a, b);
                if (edge == none || mesh.twin(edge) == none || !mesh.afford(2)) return none;
                if (is_in_convex_quad(edge)) edge = flip_and_check(edge);
                if (separates(from, to, mesh.origin(edge), mesh.target(edge)))
                    crossed_[kept++] = {mesh.origin(edge), mesh.target(edge)};
            }
            crossed_.resize(kept);
        }
        return mesh.edge_between(from, to);
    }

    // Moves the vertex onto a neighbor, if that folds no face over. On a border, only `along` may be used.
    bool try_collapse(Id vertex, const std::array<Id, 2>& along) {
        Id chosen = none;
        mesh.for_each_neighbor(vertex, [&](Id edge, Id neighbor) {
            if (chosen != none || !mesh.afford(1)) return;
            if (along[0] != none && neighbor != along[0] && neighbor != along[1]) return;
            const auto folds = [&](Id around) {
                const Id a = mesh.target(around);
                const Id b = mesh.apex(around);
                const bool is_last_face = mesh.twin(around) == none && mesh.twin(previous(around)) == none;
                const bool vanishes = face_of(around) == face_of(edge) || previous(around) == mesh.twin(edge);
                return is_last_face || (!vanishes && side_of(a, b, neighbor) <= 0);
            };
            if (mesh.find_around(vertex, folds) == none) chosen = edge;
        });
        if (chosen == none) return false;
        mesh.for_each_around(vertex, [&](Id edge) { check_face(face_of(edge)); });
        mesh.collapse(vertex, chosen);
        return true;
    }

    std::vector<Id> unchecked_;
    std::vector<Id> stops_;                   // the vertices that `connect` has still to reach, the next last
    std::vector<std::pair<Id, Id>> crossed_;  // edges by their vertices, since flips change their ids
};

}  // namespace steer::detail::inline STEER_ISA::mesh
