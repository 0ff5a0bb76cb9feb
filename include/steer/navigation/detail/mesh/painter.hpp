#pragma once

// Paints polygons onto the mesh: it inserts an outline, relabels the faces inside, and removes the vertices
// that no border needs any more. So the mesh holds only the union of the shapes, however they overlap or
// touch, and to remove a shape is to paint over it.

#include <algorithm>
#include <concepts>
#include <span>
#include <vector>

#include <steer/navigation/detail/mesh/dead_ends.hpp>
#include <steer/navigation/detail/mesh/gaps.hpp>

namespace steer::detail::mesh {

using Outline = Polygon<Point>;

// Cuts off the part of an outline to the right of a line (Sutherland and Hodgman, 1974). The parts of a
// concave one stay joined by edges along the line, which enclose nothing.
inline void clip(Outline& outline, Point from, Point to) {
    const auto is_outside = [&](Point point) { return turn(from, to, point) < 0; };
    if (std::none_of(outline.points.begin(), outline.points.end(), is_outside)) return;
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

    // Calls change(label) for the ground that is inside an outline and in the patch of `face`. `part` is the
    // outline as clipped to that patch. A pinned outline keeps its vertices even where it runs straight.
    // Returns a face near the outline.
    template <std::invocable<Label&> Change>
    Id paint(const Outline& outline, const Outline& part, Id face, const Change& change, bool is_pinned) {
        if (part.points.size() < 3) return face;
        const Id patch = mesh_.label(face).patch;
        insert(part, face, is_pinned);
        fill(outline, patch, change);  // the part would miss slivers along the patch's border
        for (const Id vertex : touched_) {
            mesh_.for_each_neighbor(vertex, [&](Id edge, Id) {
                if (!mesh_.half_edge(edge).is_locked) return;
                mesh_.mark(edge, [](HalfEdge& half) { half.is_locked = false; });
                editor_.check(face_of(edge));
            });
        }
        // A neighbor of the outline is likely to outlast the tidying.
        const Id nearby = mesh_.target(mesh_.vertices[touched_.front()].edge);
        tidy();
        return face_of(mesh_.vertices[mesh_.vertices[nearby].edge != none ? nearby : 0].edge);
    }

    // Brings the walls' vertices and the gaps up to date around all that has changed. Call it after painting.
    void repair() {
        // Old gaps and their feet are dropped, and those that still hold are found again.
        collect_vertices(mesh_.changed_faces);
        tidy();
        collect_vertices(faces_in_sight_of_changes());
        for (const Id vertex : touched_) {
            const auto is_beside_wall = [&](Id edge) {
                return !mesh_.label(face_of(edge)).is_solid() &&
                       (mesh_.is_wall(edge) || mesh_.is_wall(previous(edge)));
            };
            mesh_.vertices[vertex].is_on_wall = mesh_.find_around(vertex, is_beside_wall) != none;
        }
        GapFinder finder(editor_);
        for (const Id vertex : touched_) finder.add_gaps_at(vertex);
        label_dead_ends(mesh_, faces_in_sight_of_changes());
        for (const Id face : mesh_.changed_faces) mesh_.faces[face].is_changed = false;
        mesh_.changed_faces = {};
    }

private:
    // Locks the outline's sides into the mesh, and lists their vertices in `touched_`.
    void insert(const Outline& outline, Id face, bool is_pinned) {
        const Id patch = mesh_.label(face).patch;
        touched_.clear();
        for (const Point point : outline.points) {
            const Id vertex = editor_.vertex_at(point, face);
            mesh_.vertices[vertex].is_pinned = mesh_.vertices[vertex].is_pinned || is_pinned;
            touched_.push_back(vertex);
            const Id edge =
                mesh_.find_around(vertex, [&](Id e) { return mesh_.label(face_of(e)).patch == patch; });
            if (edge != none) face = face_of(edge);
        }
        const std::size_t count = outline.points.size();
        for (std::size_t i = 0; i < count; ++i) {
            const Id to = touched_[(i + 1) % count];
            editor_.connect(touched_[i], to, [&](Id edge) {
                mesh_.mark(edge, [](HalfEdge& half) { half.is_locked = true; });
                touched_.push_back(mesh_.origin(edge));
                touched_.push_back(mesh_.target(edge));
            });
        }
        drop_repeats();
    }

    // Spreads inward from the outline's vertices. Each face is tested by its centroid, so the fill cannot
    // leak even if rounding has left a hole in the outline.
    template <std::invocable<Label&> Change>
    void fill(const Outline& outline, Id patch, const Change& change) {
        faces_.clear();
        const auto reach = [&](Id face) {
            if (mesh_.faces[face].is_visited || mesh_.label(face).patch != patch ||
                !encloses(outline, mesh_.centroid(face)))
                return;
            mesh_.faces[face].is_visited = true;
            faces_.push_back(face);
        };
        for (const Id vertex : touched_)
            mesh_.for_each_around(vertex, [&](Id edge) { reach(face_of(edge)); });
        for (std::size_t done = 0; done < faces_.size();) {
            for (const Id edge : edges_of(faces_[done++])) {
                touched_.push_back(mesh_.origin(edge));
                if (mesh_.twin(edge) != none) reach(face_of(mesh_.twin(edge)));
            }
        }
        for (const Id face : faces_) {
            mesh_.faces[face].is_visited = false;
            change(mesh_.faces[face].label);
            mesh_.note_change(face);
            editor_.check(face);
        }
        drop_repeats();
    }

    void drop_repeats() {
        std::sort(touched_.begin(), touched_.end());
        touched_.erase(std::unique(touched_.begin(), touched_.end()), touched_.end());
    }

    // Erases the gaps at the touched vertices, and removes those vertices that are then of no use.
    void tidy() {
        const std::size_t count = touched_.size();  // erasing adds more, which keep their gaps
        for (std::size_t i = 0; i < count; ++i) erase_gaps(editor_, touched_[i], touched_);
        editor_.restore_delaunay();
        for (const Id vertex : touched_) editor_.remove_if_redundant(vertex);
    }

    void collect_vertices(const std::vector<Id>& faces) {
        touched_.clear();
        for (const Id face : faces) {
            if (!mesh_.is_alive(face)) continue;
            for (const HalfEdge& half : mesh_.faces[face].edges) touched_.push_back(half.origin);
        }
        drop_repeats();
    }

    // The changed faces, and all from which an earlier search for gaps may have looked into one.
    const std::vector<Id>& faces_in_sight_of_changes() {
        std::vector<Id>& faces = mesh_.changed_faces;
        const std::size_t changed = faces.size();
        for (std::size_t i = 0; i < faces.size(); ++i) {
            if (!mesh_.is_alive(faces[i]) || (i >= changed && !mesh_.faces[faces[i]].is_seen_through))
                continue;
            for (const Id edge : edges_of(faces[i])) {
                if (mesh_.twin(edge) != none) mesh_.note_change(face_of(mesh_.twin(edge)));
            }
        }
        return faces;
    }

    Triangulation& mesh_;
    Editor editor_;
    std::vector<Id> touched_;  // vertices
    std::vector<Id> faces_;
};

}  // namespace steer::detail::mesh
