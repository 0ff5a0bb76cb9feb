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
#include <vector>

#include <steer/core/detail/inlining.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/closure.hpp>
#include <steer/navigation/detail/mesh/editor.hpp>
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

enum class Between { walls, areas };

// Finds the gaps at one corner after another, and makes edges of them.
template <Between Kind>
class GapFinder {
public:
    explicit GapFinder(Editor& editor) : editor_(editor), mesh_(editor.mesh) {}

    // Makes edges of the gaps that the last look has found.
    void add_gaps() {
        for (const Gap& gap : gaps_) {
            closed_ = gap.closed;
            if (mesh_.afford(1)) add_gap(gap);
        }
    }

    // Whether the last look has come to the border of an area.
    [[nodiscard]] bool has_seen_area() const { return has_seen_area_; }

    // Finds the gaps at a vertex, and leaves its trails.
    void look_from(Id corner) {
        corner_ = corner;
        center_ = mesh_.point(corner);
        gaps_.clear();
        has_seen_area_ = false;
        closures_.assign(1, {});
        if (Kind == Between::areas && mesh_.vertices[corner].is_on_area)
            add_closures_at(mesh_, corner, closures_);
        for (const Closure& closure : closures_) {
            closed_ = closure;
            if (is_on_wall(corner) && limit_to_normal_cone(corner)) look_around();
        }
    }

private:
    static constexpr double cone_margin = 0.01;  // radians
    // Each face that a look crosses adds a call to the stack.
    static constexpr std::size_t most_depth = 1024;
    // The first two limits are the sides of the view.
    static constexpr std::size_t right_side = 0;
    static constexpr std::size_t left_side = 1;

    // A gap can end only at an offset from the corner with dot(offset, normal) <= most.
    struct Limit {
        Point normal;
        double most;
    };

    // It ends at the vertex `from`, or else at `foot` on the wall between the two vertices.
    struct Gap {
        Closure closed;                 // to make a corner of its start
        std::optional<Closure> beyond;  // the ways to close its end, unless that is on a wall
        bool minds_all_borders;
        Id from;
        Id to = none;
        Point foot{0};
    };

    // A face that a flood has come to, by an edge and from an earlier visit. One at the corner has its far
    // edge and itself.
    struct Visit {
        Id entry;
        std::size_t parent;
        std::size_t depth;
    };

    // Far from the corner, every border counts as a wall. Otherwise gaps would run all across the level, and
    // across all the bands under a sloping ceiling.
    [[nodiscard]] bool is_far(Point point, std::size_t depth) const {
        constexpr std::size_t most_near_faces = 16;
        return Kind == Between::areas &&
               (depth > most_near_faces || squared(point - center_) > square(mesh_.widest_gap / 16));
    }

    [[nodiscard]] bool is_closed(Id face) const {
        return Kind == Between::areas ? closed_.closes(mesh_.label(face)) : mesh_.label(face).is_solid();
    }

    [[nodiscard]] bool is_wall(Id edge) const {
        return mesh_.twin(edge) == none ? mesh_.has_walls_around : is_closed(face_of(mesh_.twin(edge)));
    }

    [[nodiscard]] bool is_on_wall(Id vertex) const {
        return mesh_.vertices[vertex].is_on_wall ||
               (Kind == Between::areas && mesh_.vertices[vertex].is_on_area &&
                mesh_.find_around(vertex, [&](Id edge) { return is_closed(face_of(edge)); }) != none);
    }

    void look_around() {
        mesh_.for_each_around(corner_, [&](Id edge) {
            if (is_closed(face_of(edge))) return;
            const std::size_t size = limits_.size();
            limits_[right_side] = {-perpendicular(mesh_.point(mesh_.target(edge)) - center_), 0};
            limits_[left_side] = {perpendicular(mesh_.point(mesh_.apex(edge)) - center_), 0};
            keep_short_of(mesh_.target(edge), 1);
            keep_short_of(mesh_.apex(edge), 1);
            look_across(next(edge), next(edge), 1);
            limits_.resize(size);
        });
    }

    // A gap leaves a corner at a right angle or more from each of its walls. False if the vertex is no
    // corner. Where shapes touch, it has several wedges of open ground, of which only one can be that wide.
    bool limit_to_normal_cone(Id corner) {
        limits_.resize(2);
        Point before(0);
        Point after(0);
        const auto starts_wide_wedge = [&](Id edge) {
            if (is_closed(face_of(edge)) || !is_wall(edge)) return false;
            after = mesh_.point(mesh_.target(edge)) - center_;
            bool is_reflex = false;
            for (; edge != none; edge = is_wall(previous(edge)) ? none : mesh_.twin(previous(edge))) {
                before = mesh_.point(mesh_.apex(edge)) - center_;
                is_reflex = is_reflex || wedge(after, before) < 0;
            }
            // At the tip of a slit, the ground makes a full turn or more.
            return is_reflex && (detail::dot(after, before) > 0 || !is_dent(before, after));
        };
        if (mesh_.find_around(corner, starts_wide_wedge) == none) return false;
        // The cone is a little wider than that, since rounding tilts a short wall.
        const auto widened = [](Point wall, Point inward) {
            return wall + inward * (cone_margin + 2 / magnitude(wall));
        };
        limits_.push_back({widened(after, -perpendicular(after)), 0});
        limits_.push_back({widened(before, perpendicular(before)), 0});
        return true;
    }

    // Whether only rounding bends a wall at the vertex. Beside a very short wall, that cannot be told.
    static bool is_dent(Point before, Point after) {
        return square(wedge(after, before)) < square(cone_margin) * squared(before) * squared(after) &&
               Editor::is_beside({before, after}, Point(0), snap_distance);
    }

    // Narrows the view to end at the apex, if that is in it, and looks on. Views must not overlap, or a row
    // of vertices would double them at each one.
    void look_beside_apex(std::size_t side, Id entry, std::size_t depth) {
        const Limit wider = limits_[side];
        const Point offset = mesh_.point(mesh_.apex(entry)) - center_;
        if (detail::dot(offset, wider.normal) < 0)
            limits_[side].normal = side == left_side ? perpendicular(offset) : -perpendicular(offset);
        look_across(entry, side == left_side ? next(entry) : previous(entry), depth + 1);
        limits_[side] = wider;
    }

    // Beyond the perpendicular at a wall's vertex, a gap's diametral circle would hold that vertex.
    void keep_short_of(Id vertex, std::size_t depth) {
        if (!is_on_wall(vertex) && !(is_far(mesh_.point(vertex), depth) && mesh_.vertices[vertex].is_on_area))
            return;
        const Point offset = mesh_.point(vertex) - center_;
        limits_.push_back({offset, squared(offset) - 2 * snap_distance * largest_component(offset)});
    }

    [[nodiscard]] bool is_within_limits(Point point) const {
        return all_of(limits_, [&](const Limit& limit) {
            return detail::dot(point - center_, limit.normal) <= limit.most;
        });
    }

    [[nodiscard]] bool meets_limits(Point from, Point to) const {
        double low = 0;
        double high = 1;
        for (const auto& [normal, most] : limits_) {
            const double from_excess = detail::dot(from - center_, normal) - most;
            const double to_excess = detail::dot(to - center_, normal) - most;
            if (from_excess > 0 && to_excess > 0) return false;
            if (from_excess > 0) low = greater(low, from_excess / (from_excess - to_excess));
            if (to_excess > 0) high = lesser(high, from_excess / (from_excess - to_excess));
        }
        return high - low > 1e-12;  // or rounding would keep a view of no width open
    }

    // Looks on through an edge, which runs from right to left as seen from the corner. The others are as for
    // `leave_trail`.
    STEER_KERNEL void look_across(Id entry, Id edge, std::size_t depth) {
        if (depth > most_depth || !mesh_.afford(2 + limits_.size() / 2)) return;
        const auto [from, to, radius] = mesh_.segment(edge);
        if (!meets_limits(from, to) || turn(from, to, center_) <= 0) return;
        const Point foot = nearest_on(from, to, center_);
        if (squared(foot - center_) > square(mesh_.widest_gap)) return;
        leave_trail(mesh_, entry, edge, depth);
        has_seen_area_ = has_seen_area_ || mesh_.vertices[mesh_.origin(edge)].is_on_area;
        if (foot != from && foot != to) note_foot(edge, foot, depth);
        const Id beyond = mesh_.twin(edge);
        if (beyond == none || is_wall(edge) || (is_far(foot, depth + 1) && mesh_.is_area_border(edge)))
            return;

        const Id apex = mesh_.apex(beyond);
        note_apex(beyond, depth + 1);
        const std::size_t size = limits_.size();
        keep_short_of(apex, depth + 1);
        look_beside_apex(left_side, beyond, depth);
        look_beside_apex(right_side, beyond, depth);
        limits_.resize(size);
    }

    void note_foot(Id edge, Point foot, std::size_t depth) {
        Gap gap{closed_, std::nullopt, is_far(foot, depth), mesh_.origin(edge), mesh_.target(edge), foot};
        if (!is_wall(edge)) {
            if (Kind == Between::walls || !mesh_.is_area_border(edge)) return;
            gap.beyond.emplace().add_ways_to_close(mesh_.label(face_of(mesh_.twin(edge))));
        }
        note(gap, foot, face_of(edge));
    }

    void note_apex(Id edge, std::size_t depth) {
        const Point end = mesh_.point(mesh_.apex(edge));
        Gap gap{closed_, std::nullopt, is_far(end, depth), mesh_.apex(edge)};
        if (!is_on_wall(gap.from)) {
            if (Kind == Between::walls || !mesh_.vertices[gap.from].is_on_area) return;
            Closure& ways = gap.beyond.emplace();
            mesh_.for_each_around(gap.from,
                                  [&](Id each) { ways.add_ways_to_close(mesh_.label(face_of(each))); });
        }
        note(gap, end, face_of(edge));
    }

    // The gap comes to its end through a face.
    void note(Gap gap, Point end, Id face) {
        if (gap.beyond) gap.beyond->leave_open(mesh_.label(face));
        if (gap.beyond != Closure{} && is_within_limits(end)) gaps_.push_back(gap);
    }

    // Whether a wall is in the diametral circle of the line from the corner to a point, whichever way the
    // ground beyond is closed. Such a line is no gap, and could cross others, each of which would add a
    // vertex. A trail is left to the wall, as that may go.
    STEER_KERNEL bool has_wall_in_circle(Gap gap, Point end) {
        const Point middle = (center_ + end) / 2.0;
        const double radius =
            distance_between(center_, middle) * (1 - square(cone_margin)) - 2 * snap_distance;
        visits_.clear();
        const auto enter = [&](Id entry, std::size_t parent) {
            if (!std::exchange(mesh_.faces[face_of(entry)].is_visited, true))
                visits_.push_back({entry, parent, parent < visits_.size() ? visits_[parent].depth + 1 : 1});
        };
        mesh_.for_each_around(corner_, [&](Id edge) {
            if (is_closed(face_of(edge))) return;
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
        const bool is_out =
            is_wall(edge) || gap.beyond == Closure{} || (gap.minds_all_borders && mesh_.is_area_border(edge));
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
        const Point end = gap.to == none ? mesh_.point(gap.from) : gap.foot;
        const double width = distance_between(center_, end);
        if (width > mesh_.widest_gap) return;
        // Of two gaps of one width that are under 60 degrees apart, one will do: no body fits between their
        // ends.
        const auto is_this_gap = [&](Id edge) {
            const auto mark = static_cast<double>(mesh_.half_edge(edge).gap);
            const double marked = Kind == Between::areas ? std::abs(mark) : mark;
            const double tolerance = 2 * snap_distance + width * 1e-6;  // with a float's rounding
            return marked > 0 && std::abs(marked - width) <= tolerance &&
                   detail::dot(unit(mesh_.point(mesh_.target(edge)) - center_), end - center_) > width / 2;
        };
        if (mesh_.find_around(corner_, is_this_gap) != none ||
            (gap.to == none && mesh_.edge_between(corner_, gap.from) != none) || has_wall_in_circle(gap, end))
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
        if (!is_displaced && mesh_.edge_between(corner_, vertex) != none) return;
        const auto marked = static_cast<float>(greater(width, 1));
        const auto mark = [&](HalfEdge& half) {
            half.gap = joint_gap(half.gap, Kind == Between::walls ? marked : -marked);
        };
        editor_.connect(corner_, vertex, [&](Id edge) { mesh_.mark(edge, mark); });
    }

    Editor& editor_;
    Triangulation& mesh_;
    Id corner_ = none;
    Point center_{0};  // its position
    bool has_seen_area_ = false;
    Closure closed_;  // what is taken for a wall, beside the true ones
    std::vector<Closure> closures_;
    std::vector<Limit> limits_;
    std::vector<Gap> gaps_;
    std::vector<Visit> visits_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
