#pragma once

// A patch is the ground of one chunk on one layer. It lies nowhere above itself, so a point on it has one
// height, but it may have holes and parts that are not joined. No face of the mesh spans two patches.

#include <array>
#include <concepts>
#include <memory>
#include <vector>

#include <steer/navigation/detail/mesh/ground/relief.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// How far apart two edges may be and still be joined.
struct Tolerance {
    double across = 0;
    double height = 0;
};

// A face that a patch had before anything was painted on it. Its vertices are anchors, which are never
// removed, and a straight walk from one of them finds the face that now holds any of its points.
struct BaseFace {
    std::array<Point, 3> corners;
    std::array<Id, 3> anchors;  // in the chunk's own mesh

    [[nodiscard]] Box<Point> box() const { return box_around(corners); }
};

// An edge of the game's polygons that had no neighbor. Its ground is on its left.
struct RimEdge {
    Point from;
    Point to;
    Id rank;  // edges that follow one another along the rim have ranks that do

    [[nodiscard]] Box<Point> box() const { return {(glm::min)(from, to), (glm::max)(from, to)}; }
};

// It is on its chunk's own lattice, and never changes, so that copies of a mesh can share it.
struct Patch {
    Box<Point> box{};
    Relief relief{};
    PackedTree<Point, BaseFace> base{};
    PackedTree<Point, RimEdge> rim{};
    Tolerance tolerance{};
    bool has_portals = false;  // whether its rim is only where the baker saw the ground go on
};

// A patch as part of a mesh. Its members take and give points on the mesh's lattice.
struct PlacedPatch {
    std::shared_ptr<const Patch> patch{};  // null in an unused slot
    Point offset{0};
    std::vector<std::array<Id, 3>> anchors{};  // for each base face, its vertices in the mesh
    Id leaf = none;                            // in the surface's tree

    // It allows for stitching.
    [[nodiscard]] Box<Point3> box() const {
        const Box<Point> grown = expanded(patch->box, patch->tolerance.across);
        const Box<Point3>& relief = patch->relief.bounds();
        return {Point3(grown.min + offset, relief.min.z), Point3(grown.max + offset, relief.max.z)};
    }

    [[nodiscard]] double height_at(Point point) const { return patch->relief.height_at(point - offset); }

    [[nodiscard]] Facet facet_at(Point point) const {
        return patch->relief.facet_at(point - offset).moved_by(offset);
    }

    [[nodiscard]] std::array<Point, 3> corners(Id base) const {
        const auto [a, b, c] = patch->base.items()[base].corners;
        return {a + offset, b + offset, c + offset};
    }

    // As for `PackedTree::search`. It visits the indices of base faces.
    template <std::invocable<const Box<Point>&> Distance, std::invocable<Id> Visit>
    void search(const double& limit, const Distance& distance, const Visit& visit) const {
        patch->base.search(
            limit,
            [&](const Box<Point>& box) {
                return distance({box.min + offset, box.max + offset});
            },
            [&](const BaseFace& base) { visit(static_cast<Id>(&base - patch->base.items().data())); });
    }

    // Visits at least the base faces that overlap a box.
    template <std::invocable<Id> Visit>
    void for_each_base(const Box<Point>& around, const Visit& visit) const {
        search(
            0, [&](const Box<Point>& box) { return boxes_overlap(box, around) ? 0.0 : 1.0; }, visit);
    }

    // The base face that covers a point, or else the nearest.
    [[nodiscard]] Id base_at(Point point) const {
        Id best = 0;
        double least = unlimited<double>;
        search(
            least, [&](const Box<Point>& box) { return squared(offset_from(box, point)); },
            [&](Id base) {
                const double away = squared(nearest_in(corners(base), point) - point);
                if (!(away < least)) return;
                best = base;
                least = away > 0 ? away : -1;
            });
        return best;
    }

    template <std::predicate<const Box<Point3>&> Test, std::invocable<const Facet&> Visit>
    void for_each_facet(const Test& test, const Visit& visit) const {
        const Point3 shift(offset, 0);
        patch->relief.for_each_facet(
            [&](const Box<Point3>& box) {
                return test({box.min + shift, box.max + shift});
            },
            [&](const Facet& facet) { visit(facet.moved_by(offset)); });
    }

    // A load prepares the chunks again, and hands back their patches.
    static void visit_fields(auto& self, const auto& visit) { visit(self.offset, self.anchors); }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
