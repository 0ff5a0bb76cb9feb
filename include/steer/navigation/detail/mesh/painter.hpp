#pragma once

// Paints polygons onto the mesh: it inserts an outline, relabels the faces inside, and removes the vertices
// that no border needs any more. So the mesh holds only the union of the shapes, however they overlap or
// touch, and to remove a shape is to paint over it.

#include <concepts>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/dead_ends.hpp>
#include <steer/navigation/detail/mesh/gaps.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

using Outline = Polygon<Point>;

// The standard library's part is inlined here, so that files with other flags do not share it; see isa.hpp.
STEER_RARE STEER_KERNEL inline Outline copy_of(const Outline& outline) { return outline; }

// Cuts off the part of an outline to the right of a line (Sutherland and Hodgman, 1974). The parts of a
// concave one stay joined by edges along the line, which enclose nothing.
inline void clip(Outline& outline, Point from, Point to) {
    const auto is_outside = [&](Point point) { return turn(from, to, point) < 0; };
    if (!any_of(outline.points, is_outside)) return;
    std::vector<Point> kept;
    for (std::size_t i = 0; i < outline.points.size(); ++i) {
        const Segment<Point> side = edge(outline, i);
        if (!is_outside(side.from)) kept.push_back(side.from);
        if (is_outside(side.from) == is_outside(side.to)) continue;
        const double depth = turn(from, to, side.from);
        kept.push_back(side.from + (side.to - side.from) * (depth / (depth - turn(from, to, side.to))));
    }
    outline.points = std::move(kept);
}

// Keeps the part inside a convex, counterclockwise polygon.
inline void clip(Outline& outline, std::span<const Point> window) {
    for (std::size_t i = 0; i < window.size(); ++i) clip(outline, window[i], window[(i + 1) % window.size()]);
}

// Whether a segment lies on the border of a window, as those do that clipping has added.
inline bool runs_along(std::span<const Point> window, const Segment<Point>& side) {
    constexpr double rounding = 1e-3;  // far more than that of a double
    for (std::size_t i = 0; i < window.size(); ++i) {
        const Point from = window[i];
        const Point to = window[(i + 1) % window.size()];
        if (greater(turn(from, to, side.from), turn(from, to, side.to)) <=
            rounding * distance_between(from, to))
            return true;
    }
    return false;
}

inline std::array<Point, 4> corners_of(const Box<Point>& box) {
    return {box.min, Point(box.max.x, box.min.y), box.max, Point(box.min.x, box.max.y)};
}

inline Outline outline_of(const Box<Point>& box) {
    const auto corners = corners_of(box);
    return {{corners.begin(), corners.end()}};
}

class Painter {
public:
    explicit Painter(Triangulation& mesh) : mesh_(mesh), editor_(mesh) {}

    // Calls change(label) for the ground that is inside an outline and in the patch of `face`. `window` has
    // that patch's corners, or none on flat ground. A pinned outline keeps its vertices even where it runs
    // straight. Returns a face near the outline.
    template <std::invocable<Label&> Change>
    Id paint(const Outline& outline, std::span<const Point> window, Id face, const Change& change,
             bool is_pinned) {
        Outline part = copy_of(outline);
        clip(part, window);
        if (part.points.size() < 3) return face;
        const Id patch = mesh_.label(face).patch;
        insert(part, window, face, is_pinned);
        fill(outline, patch, change);  // the part would miss slivers along the patch's border
        // A neighbor of the outline is likely to outlast the tidying.
        const Id nearby = mesh_.target(mesh_.vertices[touched_.front()].edge);
        tidy();
        return mesh_.vertices[nearby].edge != none ? face_of(mesh_.vertices[nearby].edge) : mesh_.any_face();
    }

    // Brings the walls' vertices, the gaps and the dead ends up to date after painting. Returns the faces
    // that have changed, and their neighbors.
    std::vector<Id> repair() {
        if (!mesh_.afford(1)) return mesh_.take_changes();
        // Old gaps and their feet are dropped, and those that still hold are found again.
        for_each_edge(mesh_.changed_faces, [&](Id edge) {
            if (mesh_.is_alive(face_of(edge)) && mesh_.vertices[mesh_.origin(edge)].is_on_wall)
                touch(mesh_.origin(edge));
        });
        tidy();
        touch_changed_faces();
        for (const Id vertex : take_touched()) update_is_on_wall(vertex);
        for (const Id face : find_gaps()) mesh_.note_change(face);
        for_each_edge(std::vector(mesh_.changed_faces), [&](Id edge) {
            if (mesh_.twin(edge) != none) mesh_.note_change(face_of(mesh_.twin(edge)));
        });
        label_dead_ends(mesh_, mesh_.changed_faces);
        return mesh_.take_changes();
    }

private:
    // Locks the outline's sides into the mesh, and touches their vertices.
    void insert(const Outline& outline, std::span<const Point> window, Id face, bool is_pinned) {
        const Id patch = mesh_.label(face).patch;
        corners_.clear();
        for (const Point point : outline.points) {
            const Id vertex = editor_.vertex_at(point, face);
            mesh_.vertices[vertex].is_pinned = mesh_.vertices[vertex].is_pinned || is_pinned;
            corners_.push_back(vertex);
            touch(vertex);
            const Id edge =
                mesh_.find_around(vertex, [&](Id e) { return mesh_.label(face_of(e)).patch == patch; });
            if (edge != none) face = face_of(edge);
        }
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            // The patch's border has bent by rounding, so a straight side along it would only cut slivers.
            if (runs_along(window, edge(outline, i))) continue;
            editor_.connect(corners_[i], corners_[(i + 1) % corners_.size()], [&](Id edge) {
                mesh_.mark(edge, [](HalfEdge& half) { half.is_locked = true; });
                touch(mesh_.origin(edge));
                touch(mesh_.target(edge));
            });
        }
    }

    // Spreads inward from the outline's vertices. Each face is tested by its centroid, so the fill cannot
    // leak even if rounding has left a hole in the outline.
    template <std::invocable<Label&> Change>
    void fill(const Outline& outline, Id patch, const Change& change) {
        faces_.clear();
        const auto reach = [&](Id face) {
            if (mesh_.faces[face].is_visited || mesh_.label(face).patch != patch ||
                !mesh_.afford(2 + outline.points.size() / 4) || !encloses(outline, mesh_.centroid(face)))
                return;
            mesh_.faces[face].is_visited = true;
            faces_.push_back(face);
        };
        for (const Id vertex : touched_)
            mesh_.for_each_around(vertex, [&](Id edge) { reach(face_of(edge)); });
        for_each_edge(faces_, [&](Id edge) {
            touch(mesh_.origin(edge));
            if (mesh_.twin(edge) != none) reach(face_of(mesh_.twin(edge)));
            if (mesh_.is_border(edge)) editor_.check_edge(edge);  // it may be about to cease to be one
        });
        for (const Id face : faces_) {
            mesh_.faces[face].is_visited = false;
            change(mesh_.faces[face].label);
            mesh_.note_change(face);
        }
    }

    void touch(Id vertex) {
        if (!std::exchange(mesh_.vertices[vertex].is_touched, true)) touched_.push_back(vertex);
    }

    void touch_changed_faces() {
        for_each_edge(mesh_.changed_faces, [&](Id edge) {
            if (mesh_.is_alive(face_of(edge))) touch(mesh_.origin(edge));
        });
    }

    // Starts a new list of touched vertices. The old one lasts until the next call.
    const std::vector<Id>& take_touched() {
        for (const Id vertex : touched_) mesh_.vertices[vertex].is_touched = false;
        taken_.swap(touched_);
        touched_.clear();
        return taken_;
    }

    // Unlocks the edges and erases the gaps at the touched vertices, since what a gap spans may have changed.
    // Then it removes the vertices that are of no use.
    void tidy() {
        const std::size_t count = touched_.size();  // erasing touches more, which keep their other gaps
        for (std::size_t i = 0; i < count; ++i) {
            mesh_.for_each_neighbor(touched_[i], [&](Id edge, Id neighbor) {
                if (mesh_.half_edge(edge).gap > 0)
                    erase_gap(editor_, edge, neighbor, [&](Id on) { touch(on); });
                if (!mesh_.half_edge(edge).is_locked) return;
                mesh_.mark(edge, [](HalfEdge& half) { half.is_locked = false; });
                editor_.check_edge(edge);
            });
        }
        editor_.restore_delaunay();
        for (const Id vertex : take_touched()) editor_.remove_if_redundant(vertex);
    }

    void update_is_on_wall(Id vertex) {
        const auto is_beside_wall = [&](Id edge) {
            return !mesh_.label(face_of(edge)).is_solid() &&
                   (mesh_.is_wall(edge) || mesh_.is_wall(previous(edge)));
        };
        const bool is_on_wall = mesh_.find_around(vertex, is_beside_wall) != none;
        if (std::exchange(mesh_.vertices[vertex].is_on_wall, is_on_wall) != is_on_wall)
            mesh_.for_each_around(vertex, [&](Id edge) { mesh_.note_change(face_of(edge)); });
    }

    // Returns the faces that have changed, before and by this. A new gap changes faces in its turn, which
    // breaks trails and may flip another gap's edge away. So it goes on until nothing changes.
    std::vector<Id> find_gaps() {
        constexpr int most_rounds = 8;  // only slivers could keep it going
        GapFinder finder(editor_);
        std::vector<Id> changed;
        for (int round = 0; !mesh_.changed_faces.empty() && mesh_.afford(1); ++round) {
            const std::vector<Id>& corners = corners_in_sight_of_changes();
            const std::vector<Id> faces = mesh_.take_changes();
            changed.insert(changed.end(), faces.begin(), faces.end());
            for (const Id corner : corners) {
                if (!mesh_.afford(1)) break;
                finder.look_from(corner);
                if (round < most_rounds) finder.add_gaps();
            }
        }
        return changed;
    }

    const std::vector<Id>& corners_in_sight_of_changes() {
        touch_changed_faces();
        for_each_watcher(mesh_, [&](Id corner) { touch(corner); });
        return take_touched();
    }

    Triangulation& mesh_;
    Editor editor_;
    std::vector<Id> corners_;  // these three hold vertices
    std::vector<Id> touched_;
    std::vector<Id> taken_;
    std::vector<Id> faces_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
