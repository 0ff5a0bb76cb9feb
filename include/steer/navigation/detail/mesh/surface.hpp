#pragma once

// The ground as a whole: its triangulation, its heights, and an index that finds the face at a place.
//
// Flat ground is one square, as large as the lattice. A game's own mesh is made of patches, one for each of
// its triangles. Painting may divide a patch into several faces, but no face spans two.

#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/geometry/detail/box_tree.hpp>
#include <steer/navigation/detail/mesh/costs.hpp>
#include <steer/navigation/detail/mesh/dead_ends.hpp>
#include <steer/navigation/detail/mesh/locate.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A point on the mesh. Its face says which floor it is on.
struct Spot {
    Id face = none;
    Point point{0};
};

struct Patch {
    std::array<Point, 3> corners;
    std::array<double, 3> heights;  // in lattice steps, like all else
    Id vertex;                      // one of its corners, which are never removed
    std::uint8_t area;

    [[nodiscard]] double lowest() const { return lesser(lesser(heights[0], heights[1]), heights[2]); }
    [[nodiscard]] double highest() const { return greater(greater(heights[0], heights[1]), heights[2]); }

    // The rise for each step along x and y.
    [[nodiscard]] Point gradient() const {
        const auto [a, b, c] = corners;
        return (perpendicular(a - c) * (heights[1] - heights[0]) +
                perpendicular(b - a) * (heights[2] - heights[0])) /
               turn(a, b, c);
    }

    [[nodiscard]] double plane_height_at(Point point) const {
        return heights[0] + detail::dot(gradient(), point - corners[0]);
    }

    [[nodiscard]] double height_at(Point point) const {
        return clamped(plane_height_at(point), lowest(), highest());
    }
};

class Surface {
public:
    Lattice lattice;
    Triangulation mesh;

    // Flat ground with one label all over.
    static Surface flat(const Lattice& lattice, const Label& label) {
        Surface surface;
        surface.lattice = lattice;
        surface.mesh.has_walls_around = label.is_solid();
        constexpr auto limit = static_cast<int>(lattice_limit);
        for (const LatticePoint corner :
             {LatticePoint(-1, -1), LatticePoint(1, -1), LatticePoint(1, 1), LatticePoint(-1, 1)})
            surface.mesh.add_vertex(corner * limit);
        surface.mesh.add_face({0, 2, 3}, label);
        surface.mesh.add_face({2, 0, 1}, label);
        surface.mesh.join(first_edge(0), first_edge(1));
        return surface;
    }

    void add_patch(const Patch& patch) {
        patch_tree_.insert(box_of(patch), static_cast<Id>(patches_.size()));
        patches_.push_back(patch);
    }

    [[nodiscard]] bool is_empty() const { return mesh.faces.empty(); }
    [[nodiscard]] bool has_floors() const { return !patches_.empty(); }
    [[nodiscard]] const Patch& patch(Id id) const { return patches_[id]; }

    [[nodiscard]] double height(const Spot& spot) const {
        return has_floors() ? patches_[mesh.label(spot.face).patch].height_at(spot.point) : 0;
    }

    // The steepest rise for each step along the ground, in a face.
    [[nodiscard]] double slope(Id face) const {
        return has_floors() ? magnitude(patches_[mesh.label(face).patch].gradient()) : 0;
    }

    [[nodiscard]] Id face_in(Id patch) const {
        const Id vertex = patches_[patch].vertex;
        if (mesh.vertices[vertex].edge == none) return mesh.any_face();  // only a forged save loses one
        const Id edge = mesh.find_around(vertex, [&](Id e) { return mesh.label(face_of(e)).patch == patch; });
        if (edge != none) return face_of(edge);
        // Rounding has cut that corner off the patch.
        const auto [a, b, c] = patches_[patch].corners;
        return walk_in_patch(mesh, face_of(mesh.vertices[vertex].edge), snapped((a + b + c) / 3.0), true)
            .face;
    }

    // Visits the patches that overlap a box, on every floor.
    template <std::invocable<Id> Visit>
    void for_each_patch(const Box<Point>& box, const Visit& visit) const {
        const auto distance = [&](const Box<Point3>& node) {
            return boxes_overlap({Point(node.min), Point(node.max)}, box) && mesh.afford(2) ? 0.0 : 1.0;
        };
        patch_tree_.search(0.0, distance, visit);
    }

    // The spot nearest to a point in space, solid or not.
    [[nodiscard]] Spot nearest(Point point, double height) const {
        if (!has_floors()) {
            const Point inside = glm::clamp(point, whole_lattice.min, whole_lattice.max);
            return {locate(mesh, hint_for(inside), snapped(inside)).face, inside};
        }
        Id best = 0;
        double least = unlimited<double>;
        const auto distance = [&](const Box<Point3>& node) {
            mesh.afford(4);
            return distance_to(node, Point3(point, height));
        };
        patch_tree_.search(least, distance, [&](Id id) {
            const Point on = nearest_in(patches_[id].corners, point);
            const double away = magnitude(Point3(on - point, patches_[id].height_at(on) - height));
            if (away >= least) return;
            least = away;
            best = id;
        });
        const Point on = nearest_in(patches_[best].corners, point);
        return {locate(mesh, face_in(best), snapped(on)).face, on};
    }

    // A face from which a walk to the point is short. Flat ground only.
    [[nodiscard]] Id hint_for(Point point) const {
        const Id hint = hints_.empty() ? none : hints_[index_of(cell_of(point))];
        return mesh.is_alive(hint) ? hint : mesh.any_face();
    }

    // Brings the hints up to date after a change in a box. `content` is the part of the ground with any
    // detail.
    void update_hints(Box<Point> changed, const Box<Point>& content) {
        constexpr std::size_t faces_per_cell = 8;
        if (has_floors()) return;
        if (mesh.face_count() > 2 * faces_per_cell * hints_.size()) {
            const std::size_t cells = mesh.face_count() / faces_per_cell;
            side_ = 1 + static_cast<int>(std::sqrt(static_cast<double>(cells)));
            origin_ = content.min;
            cell_size_ = (content.max - content.min + 1.0) / static_cast<double>(side_);
            hints_.assign(index_of({0, side_}), none);
            changed = whole_lattice;
        }
        const glm::ivec2 low = cell_of(changed.min - cell_size_);
        const glm::ivec2 high = cell_of(changed.max + cell_size_);
        Id face = hint_for(changed.min);
        for (int y = low.y; y <= high.y; ++y) {
            for (int i = low.x; i <= high.x; ++i) {
                const glm::ivec2 cell(y % 2 == 0 ? i : low.x + high.x - i, y);  // to and fro, for short walks
                face = locate(mesh, face, snapped(origin_ + (Point(cell) + 0.5) * cell_size_)).face;
                hints_[index_of(cell)] = face;
            }
        }
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.lattice, self.mesh, self.patches_, self.patch_tree_, self.hints_, self.side_, self.origin_,
              self.cell_size_);
    }

    bool finish_loading() {
        const auto is_label = [&](const Face& face) {
            const Label& label = face.label;
            return label.patch < greater(patches_.size(), 1) && label.area < area_count &&
                   is_finite(label.tile_cost) && label.tile_cost > 0 && face.way_out <= Face::no_way_out;
        };
        if (!all_of(mesh.faces, is_label)) return false;
        for (Id face = 0; face < mesh.faces.size(); ++face) {
            if (!mesh.is_alive(face)) mesh.faces[face].edges = {};
            mesh.faces[face].ways_on = find_ways_on(mesh, face);
        }
        const auto is_patch = [&](const Patch& patch) {
            return patch.vertex < mesh.vertices.size() && patch.area < area_count &&
                   all_of(patch.corners, [](Point corner) { return contains(whole_lattice, corner); });
        };
        const auto find_box = [&](Id id, Id) {
            return id < patches_.size() ? std::optional(box_of(patches_[id])) : std::nullopt;
        };
        const auto side = static_cast<std::uint64_t>(side_);
        return all_of(patches_, is_patch) && patch_tree_.relink(find_box) &&
               (hints_.empty() || (side_ > 0 && side * side == hints_.size())) && is_finite(lattice.origin) &&
               lattice.step > 1e-120 && lattice.step < 1e120 &&
               (mesh.face_count() > 0 || (is_empty() && !has_floors()));
    }

private:
    using Point3 = glm::dvec3;

    static Box<Point3> box_of(const Patch& patch) {
        const Box<Point> box = box_around(patch.corners);
        return {Point3(box.min, patch.lowest()), Point3(box.max, patch.highest())};
    }

    [[nodiscard]] glm::ivec2 cell_of(Point point) const {
        const Point cell = (point - origin_) / cell_size_;
        return {within(cell.x, 0, side_ - 1), within(cell.y, 0, side_ - 1)};
    }

    [[nodiscard]] std::size_t index_of(glm::ivec2 cell) const {
        const int index = cell.y * side_ + cell.x;
        return static_cast<std::size_t>(index);
    }

    std::vector<Patch> patches_;
    BoxTree<Point3, Id> patch_tree_;

    // On flat ground, a coarse square grid names a face in each cell. A stale one only makes the walk longer.
    std::vector<Id> hints_;
    int side_ = 0;
    Point origin_{0};
    Point cell_size_{1};
};

}  // namespace steer::detail::inline STEER_ISA::mesh
