#pragma once

// The true heights of a piece of ground that lies nowhere above itself. They are looked up, and are no part
// of the mesh, so their fineness costs routes and changes nothing. Heights are in lattice steps, like all
// else.

#include <array>
#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

#include <steer/geometry/detail/box_distance.hpp>
#include <steer/geometry/detail/packed_tree.hpp>
#include <steer/navigation/detail/mesh/triangulation.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

using Point3 = glm::dvec3;

inline Box<Point> from_above(const Box<Point3>& box) { return {Point(box.min), Point(box.max)}; }

// A flat triangle of the ground, counterclockwise.
struct Facet {
    std::array<Point, 3> corners;
    std::array<double, 3> heights;

    [[nodiscard]] double lowest() const { return lesser(lesser(heights[0], heights[1]), heights[2]); }
    [[nodiscard]] double highest() const { return greater(greater(heights[0], heights[1]), heights[2]); }

    [[nodiscard]] Box<Point3> box() const {
        const auto [low, high] = box_around(corners);
        return {Point3(low, lowest()), Point3(high, highest())};
    }

    [[nodiscard]] bool covers(Point point) const { return is_inside(corners, point); }

    // The rise for each step along x and y.
    [[nodiscard]] Point gradient() const {
        const auto [a, b, c] = corners;
        return (perpendicular(a - c) * (heights[1] - heights[0]) +
                perpendicular(b - a) * (heights[2] - heights[0])) /
               turn(a, b, c);
    }

    // The steepest rise for each step.
    [[nodiscard]] double slope() const { return std::sqrt(squared(gradient())); }

    [[nodiscard]] double plane_height_at(Point point) const {
        return heights[0] + detail::dot(gradient(), point - corners[0]);
    }

    [[nodiscard]] double height_at(Point point) const {
        return within(plane_height_at(point), lowest(), highest());
    }

    [[nodiscard]] Facet moved_by(Point offset) const {
        return {{corners[0] + offset, corners[1] + offset, corners[2] + offset}, heights};
    }
};

// Heights at the corners of square cells. The diagonal from its lowest corner cuts each cell into two facets.
struct HeightGrid {
    Point origin{0};
    double spacing = 1;
    glm::ivec2 cells{0};
    std::vector<double> heights{};  // row by row

    [[nodiscard]] Point corner(glm::ivec2 index) const { return origin + Point(index) * spacing; }

    [[nodiscard]] Facet facet(glm::ivec2 cell, bool is_upper) const {
        const auto height = [&](glm::ivec2 at) {
            return heights[static_cast<std::size_t>(at.y) * static_cast<std::size_t>(cells.x + 1) +
                           static_cast<std::size_t>(at.x)];
        };
        const glm::ivec2 second = cell + glm::ivec2(1, is_upper ? 1 : 0);
        const glm::ivec2 third = cell + glm::ivec2(is_upper ? 0 : 1, 1);
        return {{corner(cell), corner(second), corner(third)}, {height(cell), height(second), height(third)}};
    }

    [[nodiscard]] Facet facet_at(Point point) const {
        point = (point - origin) / spacing;
        const glm::ivec2 cell(within(point.x, 0, cells.x - 1), within(point.y, 0, cells.y - 1));
        return facet(cell, point.y - cell.y > point.x - cell.x);
    }
};

// It has either facets of any shape or a grid.
class Relief {
public:
    Relief() = default;

    // There must be a facet. If they may overlap, the highest counts.
    explicit Relief(const std::vector<Facet>& facets, bool may_overlap = false)
        : facets_(facets), bounds_(facets_.bounds()), may_overlap_(may_overlap) {
        for (const Facet& facet : facets) steepest_ = greater(steepest_, facet.slope());
    }

    explicit Relief(HeightGrid grid) : grid_(std::move(grid)), bounds_(nowhere<Point3>()) {
        for_each_in_grid(
            {0, 0}, grid_.cells, [](const Box<Point3>&) { return true; },
            [&](const Facet& facet) {
                bounds_ = merged(bounds_, facet.box());
                steepest_ = greater(steepest_, facet.slope());
            });
    }

    [[nodiscard]] const Box<Point3>& bounds() const { return bounds_; }
    [[nodiscard]] double steepest() const { return steepest_; }
    [[nodiscard]] bool is_level() const { return bounds_.min.z == bounds_.max.z; }

    // The facet that covers a point, or else the nearest.
    [[nodiscard]] Facet facet_at(Point point) const {
        if (!grid_.heights.empty()) return grid_.facet_at(point);
        // Facets that only come near are far more, so they are left for the rare point that none covers.
        const Facet* best = nullptr;
        double limit = 0;
        facets_.search(
            limit, [&](const Box<Point3>& box) { return contains(from_above(box), point) ? 0.0 : 1.0; },
            [&](const Facet& facet) {
                if (limit < 0 || !facet.covers(point)) return;
                if (!best || facet.height_at(point) > best->height_at(point)) best = &facet;
                if (!may_overlap_) limit = -1;
            });
        return best ? *best : nearest_facet(point);
    }

    [[nodiscard]] double height_at(Point point) const {
        return is_level() ? bounds_.min.z : facet_at(point).height_at(point);
    }

    // Visits each facet whose box passes a test. So must the boxes around it.
    template <std::predicate<const Box<Point3>&> Test, std::invocable<const Facet&> Visit>
    void for_each_facet(const Test& test, const Visit& visit) const {
        grid_.heights.empty() ? facets_.for_each(test, visit)
                              : for_each_in_grid({0, 0}, grid_.cells, test, visit);
    }

private:
    [[nodiscard]] const Facet& nearest_facet(Point point) const {
        const Facet* best = facets_.items().data();
        double least = unlimited<double>;
        facets_.search(
            least, [&](const Box<Point3>& box) { return squared(offset_from(from_above(box), point)); },
            [&](const Facet& facet) {
                const double away = squared(nearest_in(facet.corners, point) - point);
                if (away < least) best = &facet;
                least = lesser(least, away);
            });
        return *best;
    }

    // Halves the cells from `low` up to `high` until one is left.
    template <class Test, class Visit>
    void for_each_in_grid(glm::ivec2 low, glm::ivec2 high, const Test& test, const Visit& visit) const {
        if (!test({Point3(grid_.corner(low), bounds_.min.z), Point3(grid_.corner(high), bounds_.max.z)}))
            return;
        const glm::ivec2 size = high - low;
        if (size == glm::ivec2(1)) {
            for (const bool is_upper : {false, true}) {
                const Facet facet = grid_.facet(low, is_upper);
                if (test(facet.box())) visit(facet);
            }
            return;
        }
        const glm::ivec2 half = size.x > size.y ? glm::ivec2(size.x / 2, 0) : glm::ivec2(0, size.y / 2);
        for_each_in_grid(
            low, size.x > size.y ? glm::ivec2(low.x + half.x, high.y) : glm::ivec2(high.x, low.y + half.y),
            test, visit);
        for_each_in_grid(low + half, high, test, visit);
    }

    PackedTree<Point3, Facet> facets_;
    HeightGrid grid_;
    Box<Point3> bounds_;
    double steepest_ = 0;
    bool may_overlap_ = false;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
