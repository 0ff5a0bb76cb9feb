#pragma once

// What hills add to a way: its true length beyond that from above, and a filter's costs for going up and
// down.

#include <concepts>

#include <steer/navigation/detail/mesh/walk.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A way that costs no more than this share over its cost from above is as good as the best. That holds for
// all on ground that rises by under a third.
inline constexpr double slight_climb = 0.05;
inline constexpr double slight_slope = 0.32;

// Baked ground is full of stairs and bevels, which no way leads around, so there only a filter makes them
// count.
inline bool may_climbs_matter(const Walker& walker) {
    return (walker.level.steepest > slight_slope && !walker.level.is_baked()) || walker.has_climb_costs();
}

struct WayCost {
    double level = 0;   // as seen from above
    double climbs = 0;  // what the hills add
    int lookups = 0;    // of heights

    [[nodiscard]] double total() const { return level + climbs; }
    [[nodiscard]] bool is_hilly() const { return climbs > slight_climb * level; }

    void add(const WayCost& other) {
        *this = {level + other.level, climbs + other.climbs, lookups + other.lookups};
    }
};

// Calls visit(length, rise) for the pieces of a straight way. It goes from one facet to the next, but by no
// less than a stride.
template <std::invocable<double, double> Visit>
void for_each_rise(const Relief& relief, Point from, Point to, double stride, const Visit& visit) {
    const double run = distance_between(from, to);
    if (relief.is_level() || !(run > snap_distance)) return visit(run, 0);
    const double least_share = greater(stride, snap_distance) / run;
    for (double done = 0, height = relief.height_at(from + (to - from) * (snap_distance / run)); done < 1;) {
        const double ahead = lesser(done + least_share, 1 - snap_distance / run / 2);
        const Facet facet = relief.facet_at(from + (to - from) * ahead);
        const double next =
            done + least_share >= 1 ? 1 : greater(part_inside(facet.corners, {from, to}).to, ahead);
        const double rise = facet.height_at(from + (to - from) * next) - height;
        visit(std::sqrt(square((next - done) * run) + square(rise)), rise);
        height += rise;
        done = next;
    }
}

// For a straight way within a face. `Walker::may_cross` sees to the ways that are closed.
inline WayCost cost_within(const Walker& walker, Id face, Point from, Point to, double stride) {
    const double rate = walker.is_open(face) ? walker.cost(face) : 1;
    const double level = distance_between(from, to) * rate;
    const PlacedPatch* placed = walker.level.surface.patch_of(face);
    if (!placed) return {level};
    WayCost cost{level, -level};
    for_each_rise(placed->patch->relief, from - placed->offset, to - placed->offset, stride,
                  [&](double length, double rise) {
                      const float climb = (rise > 0 ? walker.filter.uphill
                                                    : walker.filter.downhill)[walker.mesh.label(face).area];
                      cost.climbs += length * rate +
                                     (is_finite(climb) ? std::abs(rise) * static_cast<double>(climb) : 0);
                      ++cost.lookups;
                  });
    return cost;
}

// For a straight way over the mesh, along which it moves the spot. It takes about this many samples at most.
inline WayCost cost_along(const Walker& walker, Spot& spot, Point to, double samples) {
    const double stride = distance_between(spot.point, to) / samples;
    WayCost cost;
    for_each_part(walker.mesh, spot, to, [&](Id face, Point entry, Point exit) {
        cost.add(cost_within(walker, face, entry, exit, stride));
        ++cost.lookups;
    });
    return cost;
}

}  // namespace steer::detail::inline STEER_ISA::mesh
