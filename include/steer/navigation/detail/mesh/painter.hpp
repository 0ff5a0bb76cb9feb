#pragma once

// Paints polygons onto the mesh: it inserts an outline, relabels the faces inside, and removes the vertices
// that no border needs any more. So the mesh holds only the union of the shapes, however they overlap or
// touch, and to remove a shape is to paint over it.

#include <concepts>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/clipping.hpp>
#include <steer/navigation/detail/mesh/dead_ends.hpp>
#include <steer/navigation/detail/mesh/gaps.hpp>
#include <steer/navigation/detail/mesh/spacers.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

class Painter {
public:
    explicit Painter(Triangulation& mesh) : mesh_(mesh), editor_(mesh) {}

    // Calls change(label) for the flat ground that is inside an outline. It takes a face near the outline,
    // and returns one.
    template <std::invocable<Label&> Change>
    Id paint(const Outline& outline, Id face, const Change& change, bool is_pinned) {
        corners_.clear();
        for (const Point point : outline.points) {
            corners_.push_back(add_corner(point, face, is_pinned));
            face = face_of(mesh_.vertices[corners_.back()].edge);
        }
        for (std::size_t i = 0; i < corners_.size(); ++i)
            connect(corners_[i], corners_[(i + 1) % corners_.size()]);
        // A neighbor of the outline is likely to outlast the tidying.
        const Id nearby = mesh_.target(mesh_.vertices[corners_.front()].edge);
        const auto is_inside = [&](Point point) {
            return mesh_.afford(2 + outline.points.size() / 4) && encloses(outline, point);
        };
        fill(0, is_inside, change);
        return mesh_.vertices[nearby].edge != none ? face_of(mesh_.vertices[nearby].edge) : mesh_.any_face();
    }

    // The steps of that, for outlines that a patch cuts into parts. Each touches the vertices that it uses.

    // A pinned corner stays even where its outline runs straight.
    Id add_corner(Point point, Id face, bool is_pinned) {
        const Id vertex = editor_.vertex_at(point, face);
        mesh_.vertices[vertex].is_pinned = mesh_.vertices[vertex].is_pinned || is_pinned;
        touch(vertex);
        return vertex;
    }

    Id add_corner_on(Id edge, Point point) {
        const Id vertex = editor_.vertex_on(edge, point);
        touch(vertex);
        return vertex;
    }

    // Locks a side into the mesh.
    void connect(Id from, Id to) {
        editor_.connect(from, to, [&](Id edge) {
            mesh_.mark(edge, [](HalfEdge& half) { half.is_locked = true; });
            touch(mesh_.origin(edge));
            touch(mesh_.target(edge));
        });
    }

    void touch(Id vertex) {
        if (!std::exchange(mesh_.vertices[vertex].is_touched, true)) touched_.push_back(vertex);
    }

    // Spreads inward from the touched vertices, and then tidies up. Each face is tested by its centroid, so
    // the fill cannot leak even if rounding has left a hole in the outline.
    template <std::predicate<Point> IsInside, std::invocable<Label&> Change>
    void fill(Id patch, const IsInside& is_inside, const Change& change) {
        faces_.clear();
        const auto reach = [&](Id face) {
            if (mesh_.faces[face].is_visited || mesh_.label(face).patch != patch ||
                !is_inside(mesh_.centroid(face)) || sticks_out(face, is_inside))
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
        tidy();
    }

    // Unlocks the edges and erases the gaps at the touched vertices, since what a gap spans may have changed.
    // Then it removes the vertices that are of no use.
    void tidy() {
        // Erasing touches more. Those on a border keep their other gaps, but one where two gaps crossed must
        // go.
        const std::size_t count = touched_.size();
        for (std::size_t i = 0; i < touched_.size(); ++i) {
            const Vertex& vertex = mesh_.vertices[touched_[i]];
            if (i >= count && (vertex.is_on_wall || vertex.is_on_area)) continue;
            mesh_.for_each_neighbor(touched_[i], [&](Id edge, Id neighbor) {
                if (mesh_.half_edge(edge).gap != 0)
                    erase_gap(editor_, edge, neighbor, [&](Id on) { touch(on); });
                if (!mesh_.half_edge(edge).is_locked) return;
                mesh_.mark(edge, [](HalfEdge& half) { half.is_locked = false; });
                editor_.check_edge(edge);
            });
        }
        editor_.restore_delaunay();
        for (const Id vertex : take_touched()) editor_.remove_if_redundant(vertex);
    }

    // Brings the walls' vertices, the gaps and the dead ends up to date after painting. Returns the faces
    // that have changed, and their neighbors.
    std::vector<Id> repair() {
        if (!mesh_.afford(1)) return mesh_.take_changes();
        // Old gaps and their feet are dropped, and those that still hold are found again.
        for_each_edge(mesh_.changed_faces, [&](Id edge) {
            if (mesh_.is_alive(face_of(edge)) && (mesh_.vertices[mesh_.origin(edge)].is_on_wall ||
                                                  mesh_.vertices[mesh_.origin(edge)].is_on_area))
                touch(mesh_.origin(edge));
        });
        tidy();
        add_spacers(editor_);
        touch_changed_faces();
        for (const Id vertex : take_touched()) update_borders_at(vertex);
        for (const Id face : find_gaps()) mesh_.note_change(face);
        for_each_edge(std::vector(mesh_.changed_faces), [&](Id edge) {
            if (mesh_.twin(edge) != none) mesh_.note_change(face_of(mesh_.twin(edge)));
        });
        label_dead_ends(mesh_, mesh_.changed_faces);
        return mesh_.take_changes();
    }

private:
    // A sliver may lie between a side and its rounded copy, and reach far past that side's end.
    template <std::predicate<Point> IsInside>
    [[nodiscard]] bool sticks_out(Id face, const IsInside& is_inside) const {
        const auto [a, b, c] = mesh_.corners(face);
        const Point along = squared(b - a) > squared(c - a) ? b - a : c - a;
        const bool is_sliver = squared(along) > square(8192 * snap_distance) &&
                               square(turn(a, b, c)) <= square(4 * snap_distance) * squared(along);
        if (!is_sliver) return false;
        const Point aside = perpendicular(unit(along)) * (2 * snap_distance);
        return any_of(std::array{a, b, c}, [&](Point corner) {
            const Point near_corner = corner + (mesh_.centroid(face) - corner) / 1024.0;
            return !is_inside(near_corner) && !is_inside(near_corner + aside) &&
                   !is_inside(near_corner - aside);
        });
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

    void update_borders_at(Id id) {
        bool is_on_wall = false;
        bool is_on_area = false;
        mesh_.for_each_around(id, [&](Id edge) {
            if (mesh_.label(face_of(edge)).is_solid()) return;
            is_on_wall = is_on_wall || mesh_.is_wall(edge) || mesh_.is_wall(previous(edge));
            is_on_area = is_on_area || mesh_.is_area_border(edge);
        });
        Vertex& vertex = mesh_.vertices[id];
        if (vertex.is_on_wall == is_on_wall && vertex.is_on_area == is_on_area) return;
        vertex.is_on_wall = is_on_wall;
        vertex.is_on_area = is_on_area;
        mesh_.for_each_around(id, [&](Id edge) { mesh_.note_change(face_of(edge)); });
    }

    // Returns the faces that have changed, before and by this. A new gap changes faces in its turn, which
    // breaks trails and may flip another gap's edge away. So it goes on until nothing changes.
    std::vector<Id> find_gaps() {
        constexpr int most_rounds = 8;  // only slivers could keep it going
        GapSearch<Between::walls> walls(mesh_);
        GapSearch<Between::areas> areas(mesh_);
        GapMaker maker(editor_);
        std::vector<Id> changed;
        for (int round = 0; !mesh_.changed_faces.empty() && mesh_.afford(1); ++round) {
            const std::vector<Id>& corners = corners_in_sight_of_changes();
            const std::vector<Id> faces = mesh_.take_changes();
            changed.insert(changed.end(), faces.begin(), faces.end());
            const auto add = [&](const std::vector<Gap>& gaps) {
                if (round < most_rounds) maker.add_gaps(gaps);
            };
            for (const Id corner : corners) {
                if (!mesh_.afford(1)) break;
                add(walls.look_from(corner));
                if (walls.has_seen_area() || mesh_.vertices[corner].is_on_area) add(areas.look_from(corner));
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
