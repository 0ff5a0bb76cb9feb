#pragma once

// The level's triangles as a leap meets them. All is on the mesh's lattice.

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include <steer/baking/detail/input/soup.hpp>
#include <steer/navigation/detail/link_arc.hpp>
#include <steer/navigation/detail/mesh/clipping.hpp>

namespace steer::detail::inline STEER_ISA::baking {

// The way of a body's feet, as a crowd carries it: straight from above, and a parabola from the side.
struct Leap {
    Point3 from;
    Point3 to;
    double arc_height = 0;

    [[nodiscard]] double run() const { return mesh::distance_between(Point(from), Point(to)); }

    [[nodiscard]] double height_at(double share) const {
        return elevation_on_arc(from.z, to.z, arc_height, share);
    }
};

class Scenery {
public:
    // It keeps those of the triangles that are near a box. `unit` is the soup's, in the world.
    Scenery(const Soup& soup, std::vector<Id> triangles, double unit, const mesh::Lattice& lattice,
            const Box<Point>& box) {
        std::sort(triangles.begin(), triangles.end());
        triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
        std::vector<Item> items;
        for (const Id id : triangles) {
            Item item{soup.corners(soup.triangles[id])};
            for (Point3& corner : item.corners)
                corner = {lattice.from_world(Point(corner) * unit), corner.z * unit / lattice.step};
            if (boxes_overlap(mesh::from_above(item.box()), box)) items.push_back(item);
        }
        tree_ = PackedTree<Point3, Item>(items);
    }

    // The height of the tallest body that can make a leap, or 0 if none can. A body narrows toward its feet
    // as it does on stairs, so it may pass close over a ledge.
    [[nodiscard]] double headroom_along(const Leap& leap, double radius, double step, double most) {
        cut_out_strip(leap, radius, most);
        const double run = leap.run();
        const int count = static_cast<int>(within(8 * run / radius, 1, 256));
        for (int i = 0; i < count; ++i) {
            const Range along{run * i / count, run * (i + 1) / count};
            Range feet;
            for (const int end : {i, i + 1}) feet.include(leap.height_at(static_cast<double>(end) / count));
            const auto lowest_within = [&](double reach, double above) {
                return lowest_in({along.low - reach, along.high + reach}, feet.low + above);
            };
            const double knees = lowest_within(radius / 2, step);
            if (lowest_within(radius / 8, step / 2) < feet.high + step || knees < feet.high + step + radius)
                return 0;
            most = lesser(most, lesser(knees, lowest_within(radius, step + radius / 2)) - feet.high);
        }
        return most;
    }

private:
    struct Item {
        std::array<Point3, 3> corners;

        [[nodiscard]] Box<Point3> box() const {
            const auto [a, b, c] = corners;
            return merged(merged(Box<Point3>{a, a}, {b, b}), {c, c});
        }
    };

    // With x along the leap.
    struct Part {
        ConvexPolygon outline;
        Range along;
        Range heights;
    };

    void cut_out_strip(const Leap& leap, double radius, double height) {
        const mesh::Strip strip{Point(leap.from), unit(Point(leap.to - leap.from)), leap.run(), radius};
        Box<Point3> box = expanded(merged(Box<Point3>{leap.from, leap.from}, {leap.to, leap.to}), 2 * radius);
        box.min.z = lesser(leap.from.z, leap.to.z);
        box.max.z = greater(leap.from.z, leap.to.z) + leap.arc_height + height;
        parts_.clear();
        tree_.for_each([&](const Box<Point3>& node) { return boxes_overlap(node, box); },
                       [&](const Item& item) {
                           ConvexPolygon part;
                           for (const Point3& corner : item.corners)
                               part.add({strip.local(Point(corner)), corner.z});
                           part.keep_in({{-radius, -radius}, {strip.length + radius, radius}});
                           if (!part.is_empty())
                               parts_.push_back({part, part.range_along(0), part.heights()});
                       });
    }

    // The lowest point of the strip in a stretch, of those above a height.
    [[nodiscard]] double lowest_in(const Range& along, double above) const {
        double lowest = unlimited<double>;
        for (const Part& part : parts_) {
            if (part.heights.high < above || part.heights.low >= lowest || part.along.high < along.low ||
                part.along.low > along.high)
                continue;
            ConvexPolygon inside = part.outline;
            inside.keep({1, 0, 0}, along.low);
            inside.keep({-1, 0, 0}, -along.high);
            inside.keep_above(above);
            lowest = lesser(lowest, inside.heights().low);
        }
        return lowest;
    }

    PackedTree<Point3, Item> tree_;
    std::vector<Part> parts_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
