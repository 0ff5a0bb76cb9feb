#pragma once

// The ground as a whole: its triangulation, its heights, and an index that finds the face at a place.
//
// Flat ground is one square, as large as the lattice. Any other is made of patches (ground/patch.hpp), which
// come and go. Its first face is a solid one apart from all others, which stands for a place with no ground.

#include <array>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/geometry/detail/box_tree.hpp>
#include <steer/navigation/detail/mesh/costs.hpp>
#include <steer/navigation/detail/mesh/dead_ends.hpp>
#include <steer/navigation/detail/mesh/editor.hpp>
#include <steer/navigation/detail/mesh/ground/patch.hpp>
#include <steer/navigation/detail/mesh/hints.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

class Surface {
public:
    Lattice lattice;
    Triangulation mesh;
    Hints hints;                       // only on flat ground
    std::vector<PlacedPatch> patches;  // by the id in a face's label

    // Flat ground with one label all over. Rings of vertices lead from an inner reach out to the lattice's
    // limit, so that no face is far longer than it is wide.
    static Surface flat(const Lattice& lattice, const Label& label, double inner_reach) {
        Surface surface;
        surface.lattice = lattice;
        surface.mesh.has_walls_around = label.is_solid();
        const auto square_of = [](double reach) { return corners_of({Point(-reach), Point(reach)}); };
        for (const Point corner : square_of(lattice_limit)) surface.mesh.add_vertex(corner);
        surface.mesh.add_face({0, 2, 3}, label);
        surface.mesh.add_face({2, 0, 1}, label);
        surface.mesh.join(first_edge(0), first_edge(1));
        Editor editor(surface.mesh);
        for (double reach = greater(inner_reach, 256); reach < lattice_limit / 4; reach *= 32) {
            for (const Point corner : square_of(reach)) editor.vertex_at(corner, 0);
        }
        return surface;
    }

    // One that is to be made of patches, and has none yet.
    static Surface bare(const Lattice& lattice) {
        Surface surface;
        surface.lattice = lattice;
        surface.mesh.has_walls_around = true;
        for (const Point corner : {Point(0, 0), Point(1, 0), Point(0, 1)}) surface.mesh.add_vertex(corner);
        surface.mesh.add_face({0, 1, 2}, {.solids = Label::tile});
        surface.patches.emplace_back();
        return surface;
    }

    // Enters a patch in the index, and returns its id. The caller gives it its faces and anchors.
    Id add_patch(std::shared_ptr<const Patch> patch, Point offset) {
        Id id = 1;
        while (id < patches.size() && patches[id].patch) ++id;
        patches.resize(greater(patches.size(), std::size_t{id} + 1));
        patches[id] = {std::move(patch), offset};
        patches[id].leaf = patch_tree_.insert(patches[id].box(), id);
        return id;
    }

    void remove_patch(Id id) {
        patch_tree_.erase(patches[id].leaf);
        patches[id] = {};
    }

    [[nodiscard]] bool is_empty() const { return mesh.faces.empty(); }
    [[nodiscard]] bool has_floors() const { return !patches.empty(); }

    [[nodiscard]] bool has_patches() const { return !patch_tree_.is_empty(); }

    // Around all patches. There must be one.
    [[nodiscard]] Box<Point> bounds() const { return from_above(patch_tree_.bounds()); }

    // Null on flat ground, and where there is none.
    [[nodiscard]] const PlacedPatch* patch_of(Id face) const {
        const PlacedPatch* placed = has_floors() ? &patches[mesh.label(face).patch] : nullptr;
        return placed && placed->patch ? placed : nullptr;
    }

    [[nodiscard]] double height(const Spot& spot) const {
        const PlacedPatch* placed = patch_of(spot.face);
        return placed ? placed->height_at(spot.point) : 0;
    }

    // The steepest rise for each step along the ground.
    [[nodiscard]] double slope(const Spot& spot) const {
        const PlacedPatch* placed = patch_of(spot.face);
        return placed && !placed->patch->relief.is_level() ? placed->facet_at(spot.point).slope() : 0;
    }

    // Visits the ids of the patches that overlap a box, on every floor.
    template <std::invocable<Id> Visit>
    void for_each_patch(const Box<Point>& box, const Visit& visit) const {
        const auto distance = [&](const Box<Point3>& node) {
            return boxes_overlap(from_above(node), box) && mesh.afford(2) ? 0.0 : 1.0;
        };
        patch_tree_.search(0.0, distance, visit);
    }

    // The face of a patch that holds a point of one of its base faces, or is nearest to it.
    [[nodiscard]] Id face_in(Id patch, Id base, Point point) const {
        const PlacedPatch& placed = patches[patch];
        const std::array<Point, 3> corners = placed.corners(base);
        // Joining a neighbor may have moved the patch's border, so the walk keeps off that until its end.
        const Point inside = point + limited((corners[0] + corners[1] + corners[2]) / 3.0 - point,
                                             2 * placed.patch->tolerance.across);
        Spot best{none};
        const auto is_reached_from = [&](Id anchor) {
            if (mesh.vertices[anchor].edge == none) return false;  // only a forged save loses one
            const Id first = face_toward(mesh, anchor, inside, patch);
            const Spot end = first != none ? walk_in_patch(mesh, {first, mesh.point(anchor)}, inside).spot
                                           : Spot{any_face_at(anchor, patch), mesh.point(anchor)};
            if (best.face == none || squared(end.point - inside) < squared(best.point - inside)) best = end;
            return first != none && end.point == inside;
        };
        any_of(nearest_first(placed.anchors[base], corners, inside), is_reached_from);
        return best.face == none ? 0 : locate(mesh, best.face, snapped(point)).face;
    }

    // The same for any point of the patch.
    [[nodiscard]] Id face_in(Id patch, Point point) const {
        const Id base = patches[patch].base_at(point);
        return face_in(patch, base, nearest_in(patches[patch].corners(base), point));
    }

    // The spot nearest to a point in space, solid or not. Ground right above or below the point counts as
    // twice as near as any other, or a point with a rough height would slide down each hill.
    [[nodiscard]] Spot nearest(Point point, double height) const {
        if (!has_floors()) {
            const Point inside = glm::clamp(point, whole_lattice.min, whole_lattice.max);
            return {locate(mesh, hints.face_near(mesh, inside), snapped(inside)).face, inside};
        }
        const auto weighed = [&](Point beside, double above) {
            mesh.afford(4);
            return beside == Point(0) ? std::abs(above) : 2 * magnitude(Point3(beside, above));
        };
        std::pair<Id, Id> best{none, none};  // a patch and its base face
        Point best_point = point;
        double least = 1e300;
        double most_beside = 0;  // ground right above or below goes first, as that mostly settles it
        const auto is_near = [&](Point beside) { return largest_component(beside) <= most_beside; };
        const auto distance = [&](const Box<Point3>& node) {
            const Point3 offset = offset_from(node, Point3(point, height));
            return is_near(Point(offset)) ? weighed(Point(offset), offset.z) : unlimited<double>;
        };
        const auto try_patch = [&](Id id) {
            const auto try_base = [&](Id base) {
                const Point on = nearest_in(patches[id].corners(base), point);
                if (!is_near(on - point) || (best.first != none && !(weighed(on - point, 0) < least))) return;
                const double away = weighed(on - point, patches[id].height_at(on) - height);
                if (best.first != none && !(away < least)) return;
                least = away;
                best = {id, base};
                best_point = on;
            };
            patches[id].search(
                least,
                [&](const Box<Point>& box) {
                    return distance({Point3(box.min, height), Point3(box.max, height)});
                },
                try_base);
        };
        patch_tree_.search(least, distance, try_patch);
        most_beside = unlimited<double>;
        if (best.first == none) least = unlimited<double>;
        if (least > 0) patch_tree_.search(least, distance, try_patch);
        if (best.first == none) return {0, mesh.centroid(0)};
        const Id face = face_in(best.first, best.second, best_point);
        return {locate(mesh, face, snapped(best_point), true).face, best_point};
    }

    // Calls visit(anchor, patch, base) for each use of a vertex as an anchor, which it may change. Stitching
    // has moved the vertex by no more than a few times the patch's tolerance, or a distance that is given.
    template <std::invocable<Id&, Id, Id> Visit>
    void for_each_anchor(Id vertex, double tolerance, const Visit& visit) {
        const auto around = [&](double reach) {
            return expanded(Box<Point>{mesh.point(vertex), mesh.point(vertex)}, 32 * reach);
        };
        for_each_patch(around(tolerance), [&](Id id) {
            patches[id].for_each_base(around(greater(tolerance, patches[id].patch->tolerance.across)),
                                      [&](Id base) {
                                          mesh.afford(1);
                                          for (Id& anchor : patches[id].anchors[base]) {
                                              if (anchor == vertex) visit(anchor, id, base);
                                          }
                                      });
        });
    }

    // Renumbers the faces and vertices without the unused ones, and frees their memory.
    void compact() {
        const std::vector<Id> renamed = mesh.compact();
        for (PlacedPatch& placed : patches) {
            for (auto& anchors : placed.anchors) {
                for (Id& anchor : anchors) anchor = renamed[anchor] == none ? 0 : renamed[anchor];
            }
        }
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.lattice, self.mesh, self.hints, self.patches, self.patch_tree_);
    }

    bool finish_loading() {
        const auto is_label = [&](const Face& face) {
            const Label& label = face.label;
            return label.patch < greater(patches.size(), 1) && label.area < area_count &&
                   label.ground_area < area_count && is_finite(label.tile_cost) && label.tile_cost > 0 &&
                   face.way_out <= Face::no_way_out;
        };
        if (!all_of(mesh.faces, is_label)) return false;
        for (Id face = 0; face < mesh.faces.size(); ++face) {
            if (!mesh.is_alive(face)) mesh.faces[face].edges = {};
            mesh.faces[face].ways_on = find_ways_on(mesh, face);
        }
        return is_finite(lattice.origin) && lattice.step > 1e-120 && lattice.step < 1e120 &&
               (has_floors() ? mesh.is_alive(0) && mesh.label(0).patch == 0
                             : is_empty() || mesh.face_count() > 0);
    }

    // The rest of a load, once the patches have been handed back.
    bool relink() {
        std::size_t unlinked = 0;
        for (const PlacedPatch& placed : patches) {
            const auto are_vertices = [&](const std::array<Id, 3>& anchors) {
                return all_of(anchors, [&](Id anchor) { return anchor < mesh.vertices.size(); });
            };
            if (placed.anchors.size() != (placed.patch ? placed.patch->base.items().size() : 0) ||
                !all_of(placed.anchors, are_vertices) || snapped(placed.offset) != placed.offset)
                return false;
            unlinked += placed.patch ? 1U : 0U;
        }
        const auto find_box = [&](Id id, Id leaf) -> std::optional<Box<Point3>> {
            if (id == 0 || id >= patches.size() || !patches[id].patch || patches[id].leaf != none) return {};
            patches[id].leaf = leaf;
            --unlinked;
            return patches[id].box();
        };
        return patch_tree_.relink(find_box) && unlinked == 0;
    }

private:
    static std::array<Id, 3> nearest_first(std::array<Id, 3> anchors, const std::array<Point, 3>& corners,
                                           Point point) {
        std::size_t nearest = 0;
        for (std::size_t i = 1; i < 3; ++i)
            nearest = squared(corners[i] - point) < squared(corners[nearest] - point) ? i : nearest;
        std::swap(anchors[0], anchors[nearest]);
        return anchors;
    }

    // One in the patch, unless rounding has cut that corner off it.
    [[nodiscard]] Id any_face_at(Id vertex, Id patch) const {
        const Id edge =
            mesh.find_around(vertex, [&](Id each) { return mesh.label(face_of(each)).patch == patch; });
        return face_of(edge != none ? edge : mesh.vertices[vertex].edge);
    }

    BoxTree<Point3, Id> patch_tree_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
