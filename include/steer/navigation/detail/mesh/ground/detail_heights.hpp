#pragma once

// Gives a game's coarse polygons the heights of its detail triangles, which need not line up with them.

#include <vector>

#include <steer/navigation/detail/mesh/clipping.hpp>
#include <steer/navigation/detail/mesh/ground/layers.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// The id of the facet that is nearest to a point in space, right above or below it. It is none if there is
// none.
inline Id facet_nearest_to(const FacetTree& tree, Point point, double height, const Triangulation& meter) {
    Id best = none;
    double least = unlimited<double>;
    tree.for_each([&](const Box<Point3>& box) { return contains(from_above(box), point) && meter.afford(2); },
                  [&](const NumberedFacet& facet) {
                      const double away = std::abs(facet.height_at(point) - height);
                      if (!facet.covers(point) || away >= least) return;
                      best = facet.id;
                      least = away;
                  });
    return best;
}

// Appends the parts of the detail that belong to one of the coarse facets, which are those that are nearer
// to it than to any other floor. If they leave much of it bare, it appends the facet itself.
inline void add_detail_of(const NumberedFacet& facet, const FacetTree& coarse, const FacetTree& fine,
                          const Triangulation& meter, std::vector<Facet>& facets) {
    constexpr double least_share = 0.99;
    const std::size_t first = facets.size();
    const Box<Point> box = from_above(facet.box());
    double twice_area = 0;
    const auto add_part = [&](const NumberedFacet& other) {
        Outline part = outline_of(other.corners);
        clip(part, facet.corners);
        Point middle(0);
        for (const Point point : part.points) middle += point / static_cast<double>(part.points.size());
        if (!meter.afford(64) || part.points.size() < 3 ||
            facet_nearest_to(fine, middle, facet.height_at(middle), meter) != other.id ||
            facet_nearest_to(coarse, middle, other.height_at(middle), meter) != facet.id)
            return;
        for (std::size_t i = 2; i < part.points.size(); ++i) {
            const Point a = part.points[0];
            const Point b = part.points[i - 1];
            const Point c = part.points[i];
            // A sliver's slope would be all rounding.
            if (turn(a, b, c) <= distance_between(a, b) + distance_between(a, c)) continue;
            facets.push_back({{a, b, c}, {other.height_at(a), other.height_at(b), other.height_at(c)}});
            twice_area += turn(a, b, c);
        }
    };
    fine.for_each(
        [&](const Box<Point3>& node) { return boxes_overlap(from_above(node), box) && meter.afford(2); },
        add_part);
    if (twice_area >= least_share * turn(facet.corners[0], facet.corners[1], facet.corners[2])) return;
    facets.resize(first);
    facets.push_back(facet);
}

}  // namespace steer::detail::inline STEER_ISA::mesh
