#pragma once

// Refines the mesh so that one mesh serves every radius.
//
// The ground that a round body can reach is pinched only at a gap: a line from a convex corner to a wall or
// another corner, whose diametral circle holds no other wall (a Gabriel edge). Once every gap is an edge of
// the mesh, a body fits along a corridor exactly if it fits across each edge. A gap between two corners is a
// Delaunay edge already. A gap to a wall needs a vertex at the foot of the perpendicular, as in Lens and
// Boigelot, "From Constrained Delaunay Triangulations to Roadmap Graphs with Arbitrary Clearance", 2016. A
// gap that crosses a border is forced in as a chain of edges, each marked with its width.
//
// A body may be shut out of any area, and from under any ceiling. So a second search starts at their corners
// too, and takes only the corner's own kind of ground for a wall. A line to another border is a gap if what
// lies beyond that can be closed while all in its circle stays open. It marks its chains with negative
// widths, and edge_test.hpp tells whether they are gaps for a body.

#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/inlining.hpp>
#include <steer/navigation/detail/mesh/closure.hpp>
#include <steer/navigation/detail/mesh/editor.hpp>
#include <steer/navigation/detail/mesh/gap_search.hpp>
#include <steer/navigation/detail/mesh/trails.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// The width of the widest body that may cross the edge between two open faces, squared.
inline double squared_width(const Triangulation& mesh, Id edge) {
    if (mesh.half_edge(edge).gap > 0) return square(static_cast<double>(mesh.half_edge(edge).gap));
    const Vertex& from = mesh.vertices[mesh.origin(edge)];
    const Vertex& to = mesh.vertices[mesh.target(edge)];
    return from.is_on_wall && to.is_on_wall ? squared(to.at - from.at) : unlimited<double>;
}

// Unmarks the chain that goes on from an edge by way of one of its ends, and calls visit(vertex) along it.
template <std::invocable<Id> Visit>
void erase_gap(Editor& editor, Id edge, Id end, const Visit& visit) {
    Triangulation& mesh = editor.mesh;
    const float width = mesh.half_edge(edge).gap;
    while (edge != none) {
        mesh.mark(edge, [](HalfEdge& half) { half.gap = 0; });
        mesh.note_change(face_of(edge));
        editor.check_edge(edge);
        visit(end);
        edge = mesh.find_around(end, [&](Id onward) { return mesh.half_edge(onward).gap == width; });
        if (edge != none) end = mesh.target(edge);
    }
}

// Makes edges of the gaps among the lines that a search has found.
class GapMaker {
public:
    explicit GapMaker(Editor& editor) : editor_(editor), mesh_(editor.mesh) {}

    void add_gaps(const std::vector<Gap>& gaps) {
        for (const Gap& gap : gaps) {
            if (mesh_.afford(1)) add_gap(gap);
        }
    }

private:
    // A face that a flood has come to, by an edge and from an earlier visit. One at the corner has its far
    // edge and itself.
    struct Visit {
        Id entry;
        std::size_t parent;
        std::size_t depth;
    };

    // Whether a wall is in the diametral circle of the line from the corner to a point, whichever way the
    // ground beyond is closed. Such a line is no gap, and could cross others, each of which would add a
    // vertex. A trail is left to the wall, as that may go.
    STEER_KERNEL bool has_wall_in_circle(Gap gap, Point end) {
        const Point start = mesh_.point(gap.corner);
        const Point middle = (start + end) / 2.0;
        const double radius = distance_between(start, middle) * (1 - square(cone_margin)) - 2 * snap_distance;
        visits_.clear();
        const auto enter = [&](Id entry, std::size_t parent) {
            if (!std::exchange(mesh_.faces[face_of(entry)].is_visited, true))
                visits_.push_back({entry, parent, parent < visits_.size() ? visits_[parent].depth + 1 : 1});
        };
        mesh_.for_each_around(gap.corner, [&](Id edge) {
            if (gap.closed.closes(mesh_.label(face_of(edge)))) return;
            enter(next(edge), visits_.size());
            if (gap.beyond) gap.beyond->leave_open(mesh_.label(face_of(edge)));
        });
        const auto meets_circle = [&](Id edge) {
            const auto side = mesh_.segment(edge);
            return distance_between(nearest_on(side.from, side.to, middle), middle) < radius;
        };
        bool has_wall = gap.beyond == Closure{};
        for (std::size_t at = 0; !has_wall && at < visits_.size() && mesh_.afford(2); ++at) {
            for (const Id edge : edges_of(face_of(visits_[at].entry))) {
                if (has_wall || !meets_circle(edge)) continue;
                has_wall = rules_out(gap, edge, at);
                if (!has_wall && mesh_.twin(edge) != none) enter(mesh_.twin(edge), at);
            }
        }
        for (const Visit& visit : visits_) mesh_.faces[face_of(visit.entry)].is_visited = false;
        return has_wall;
    }

    // Whether an edge in a gap's circle is a wall, or takes away the last way to close the gap's end.
    bool rules_out(Gap& gap, Id edge, std::size_t visit) {
        const std::optional<Closure> before = gap.beyond;
        if (gap.beyond && mesh_.twin(edge) != none)
            gap.beyond->leave_open(mesh_.label(face_of(mesh_.twin(edge))));
        const bool is_out = gap.closed.has_wall_at(mesh_, edge) || gap.beyond == Closure{} ||
                            (gap.minds_all_borders && mesh_.is_area_border(edge));
        if (is_out || gap.beyond != before) leave_trail_to(edge, visit);
        return is_out;
    }

    // Back along the visits from the one that met a wall.
    void leave_trail_to(Id wall, std::size_t at) {
        for (Id exit = wall; exit != none; at = visits_[at].parent) {
            leave_trail(mesh_, visits_[at].entry, exit, visits_[at].depth);
            exit = visits_[at].parent != at ? mesh_.twin(visits_[at].entry) : none;
        }
    }

    void add_gap(const Gap& gap) {
        const Point start = mesh_.point(gap.corner);
        const Point end = gap.to == none ? mesh_.point(gap.from) : gap.foot;
        const double width = distance_between(start, end);
        if (width > mesh_.widest_gap) return;
        // Of two gaps of one width that are under 60 degrees apart, one will do: no body fits between their
        // ends.
        const auto is_this_gap = [&](Id edge) {
            const auto mark = static_cast<double>(mesh_.half_edge(edge).gap);
            const double marked = gap.kind == Between::areas ? std::abs(mark) : mark;
            const double tolerance = 2 * snap_distance + width * 1e-6;  // with a float's rounding
            return marked > 0 && std::abs(marked - width) <= tolerance &&
                   detail::dot(unit(mesh_.point(mesh_.target(edge)) - start), end - start) > width / 2;
        };
        if (mesh_.find_around(gap.corner, is_this_gap) != none ||
            (gap.to == none && mesh_.edge_between(gap.corner, gap.from) != none) ||
            has_wall_in_circle(gap, end))
            return;

        Id vertex = gap.from;
        if (gap.to != none) {
            const Id wall = mesh_.edge_between(gap.from, gap.to);
            if (wall == none) return;  // it was seen twice, and has its foot already
            const bool is_on_true_wall = !mesh_.is_area_border(wall);
            vertex = editor_.vertex_on(wall, gap.foot);
            (is_on_true_wall ? mesh_.vertices[vertex].is_on_wall : mesh_.vertices[vertex].is_on_area) = true;
        }
        // A sliver may have no room for the foot. The line to the end of its wall then stands for the gap.
        const bool is_displaced = distance_between(mesh_.point(vertex), end) > 2 * snap_distance;
        if (!is_displaced && mesh_.edge_between(gap.corner, vertex) != none) return;
        const auto marked = static_cast<float>(greater(width, 1));
        const auto mark = [&](HalfEdge& half) {
            half.gap = joint_gap(half.gap, gap.kind == Between::walls ? marked : -marked);
        };
        editor_.connect(gap.corner, vertex, [&](Id edge) { mesh_.mark(edge, mark); });
    }

    Editor& editor_;
    Triangulation& mesh_;
    std::vector<Visit> visits_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
