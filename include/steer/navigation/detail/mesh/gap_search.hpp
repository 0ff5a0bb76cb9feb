#pragma once

// Looks around a corner for the lines that may be gaps. gaps.hpp tells what those are.

#include <optional>
#include <vector>

#include <steer/core/detail/inlining.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/closure.hpp>
#include <steer/navigation/detail/mesh/editor.hpp>
#include <steer/navigation/detail/mesh/trails.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// Radians by which rounding may tilt a wall.
inline constexpr double cone_margin = 0.01;

enum class Between { walls, areas };

// It runs from a corner to the vertex `from`, or else to `foot` on the wall between the two vertices.
struct Gap {
    Between kind;
    Id corner;
    Closure closed;                 // to make a corner of its start
    std::optional<Closure> beyond;  // the ways to close its end, unless that is on a wall
    bool minds_all_borders;
    Id from;
    Id to = none;
    Point foot{0};
};

template <Between Kind>
class GapSearch {
public:
    explicit GapSearch(Triangulation& mesh) : mesh_(mesh) {}

    // Leaves its trails too. The list lasts until the next look.
    const std::vector<Gap>& look_from(Id corner) {
        corner_ = corner;
        center_ = mesh_.point(corner);
        gaps_.clear();
        has_seen_area_ = false;
        look_with({});
        if (Kind == Between::areas && mesh_.vertices[corner].is_on_area) {
            list_closures_at(mesh_, corner, closures_);
            for (const Closure& closure : closures_) look_with(closure);
        }
        return gaps_;
    }

    // Whether the last look has come to the border of an area.
    [[nodiscard]] bool has_seen_area() const { return has_seen_area_; }

private:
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

    // Far from the corner, every border counts as a wall. Otherwise gaps would run all across the level, and
    // across all the bands under a sloping ceiling.
    [[nodiscard]] bool is_far(Point point, std::size_t depth) const {
        constexpr std::size_t most_near_faces = 16;
        return Kind == Between::areas &&
               (depth > most_near_faces || squared(point - center_) > square(mesh_.widest_gap / 16));
    }

    [[nodiscard]] bool is_closed(Id face) const { return closed_.closes(mesh_.label(face)); }
    [[nodiscard]] bool is_wall(Id edge) const { return closed_.has_wall_at(mesh_, edge); }

    [[nodiscard]] bool is_on_wall(Id vertex) const {
        return mesh_.vertices[vertex].is_on_wall ||
               (Kind == Between::areas && mesh_.vertices[vertex].is_on_area &&
                mesh_.find_around(vertex, [&](Id edge) { return is_closed(face_of(edge)); }) != none);
    }

    void look_with(const Closure& closed) {
        closed_ = closed;
        if (is_on_wall(corner_) && limit_to_normal_cone(corner_)) look_around();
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
        std::optional<Closure> beyond;
        if (!is_wall(edge)) {
            if (Kind == Between::walls || !mesh_.is_area_border(edge)) return;
            beyond.emplace().add_ways_to_close(mesh_.label(face_of(mesh_.twin(edge))));
        }
        if (!is_within_limits(foot)) return;
        note({Kind, corner_, closed_, beyond, is_far(foot, depth), mesh_.origin(edge), mesh_.target(edge),
              foot},
             face_of(edge));
    }

    void note_apex(Id edge, std::size_t depth) {
        const Id apex = mesh_.apex(edge);
        if (!is_within_limits(mesh_.point(apex))) return;
        std::optional<Closure> beyond;
        if (!is_on_wall(apex)) {
            if (Kind == Between::walls || !mesh_.vertices[apex].is_on_area) return;
            Closure& ways = beyond.emplace();
            mesh_.for_each_around(apex, [&](Id each) { ways.add_ways_to_close(mesh_.label(face_of(each))); });
        }
        note({Kind, corner_, closed_, beyond, is_far(mesh_.point(apex), depth), apex}, face_of(edge));
    }

    // The gap comes to its end through a face.
    void note(Gap gap, Id face) {
        if (gap.beyond) gap.beyond->leave_open(mesh_.label(face));
        if (gap.beyond != Closure{}) gaps_.push_back(gap);
    }

    Triangulation& mesh_;
    Id corner_ = none;
    Point center_{0};  // its position
    bool has_seen_area_ = false;
    Closure closed_;  // what is taken for a wall, beside the true ones
    std::vector<Closure> closures_;
    std::vector<Limit> limits_;
    std::vector<Gap> gaps_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
