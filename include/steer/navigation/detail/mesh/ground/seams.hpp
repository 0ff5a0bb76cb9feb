#pragma once

// Finds the seams of a patch: the stretches where its rim runs along another rim, or along its own, within
// their tolerance. That takes in edges with vertices of their own, T-junctions and the borders of chunks.

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include <steer/navigation/detail/mesh/surface.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A straight stretch with one patch on its left and one on its right.
struct Seam {
    Point from;
    Point to;
    Id left;
    Id right;
    Tolerance tolerance;
    Id left_rank = 0;  // of the rim edges that it ends on
    Id right_rank = 0;
};

class SeamFinder {
public:
    // `rounding` is the error in a coordinate of the game's.
    SeamFinder(const Surface& surface, double rounding) : surface_(surface), rounding_(rounding) {}

    // The seams that have a patch on their left, and on their right one that passes a test.
    template <std::predicate<Id> IsPartner>
    std::vector<Seam> find(Id patch, const IsPartner& is_partner) {
        Box<Point> near_partners = nowhere<Point>();
        std::vector<Id> partners;
        surface_.for_each_patch(reach_of(patch), [&](Id other) {
            if (!is_partner(other)) return;
            partners.push_back(other);
            near_partners = merged(near_partners, reach_of(other));
        });
        std::vector<Seam> seams;
        for_each_rim_edge(patch, near_partners,
                          [&](const RimEdge& edge) { match(patch, edge, partners, seams); });
        return joined_up(std::move(seams));
    }

private:
    // Where two rim edges run along each other as seen from above, and by how much their heights differ.
    struct Overlap {
        Seam seam;
        double miss_at_start;
        double miss_at_end;

        [[nodiscard]] double miss() const { return greater(miss_at_start, miss_at_end); }
    };

    // The finer one's, or a vast field would swallow the end of a footbridge.
    [[nodiscard]] Tolerance tolerance_of(Id one, Id other) const {
        const Tolerance a = surface_.patches[one].patch->tolerance;
        const Tolerance b = surface_.patches[other].patch->tolerance;
        return {greater(lesser(a.across, b.across), rounding_),
                greater(lesser(a.height, b.height), rounding_)};
    }

    // The box in which a patch may touch another.
    [[nodiscard]] Box<Point> reach_of(Id patch) const {
        return expanded(from_above(surface_.patches[patch].box()), rounding_);
    }

    template <std::invocable<const RimEdge&> Visit>
    void for_each_rim_edge(Id patch, const Box<Point>& box, const Visit& visit) const {
        const Point offset = surface_.patches[patch].offset;
        const Box<Point> local{box.min - offset, box.max - offset};
        surface_.patches[patch].patch->rim.for_each(
            [&](const Box<Point>& node) { return boxes_overlap(node, local) && surface_.mesh.afford(4); },
            [&](const RimEdge& edge) {
                visit({edge.from + offset, edge.to + offset, edge.rank});
            });
    }

    void match(Id patch, const RimEdge& edge, const std::vector<Id>& partners,
               std::vector<Seam>& seams) const {
        const std::vector<Overlap> overlaps = overlaps_of(patch, edge, partners);
        const bool is_crack = is_closed_crack(edge, overlaps);
        for (const Overlap& overlap : overlaps) {
            const Seam& seam = overlap.seam;
            if (has_nearer_rival(overlap)) continue;
            if (overlap.miss() <= seam.tolerance.height || (is_crack && is_shallow(overlap, edge)) ||
                is_in_crack_of_other_side(overlap))
                seams.push_back(seam);
        }
    }

    // Two floors may both be within the tolerance, as where a low ledge hangs over the ground.
    [[nodiscard]] bool has_nearer_rival(const Overlap& overlap) const {
        const Seam& seam = overlap.seam;
        const Point middle = (seam.from + seam.to) / 2.0;
        const auto is_nearer = [&](const Overlap& other) {
            return other.miss() < overlap.miss() - seam.tolerance.height / 8 &&
                   detail::dot(other.seam.from - middle, other.seam.to - middle) <= 0;
        };
        return overlap.miss() > seam.tolerance.height / 4 &&
               (any_of(all_overlaps_of(seam.left, {seam.from, seam.to, 0}, seam), is_nearer) ||
                any_of(all_overlaps_of(seam.right, {seam.to, seam.from, 0}, seam), is_nearer));
    }

    // With any patch, within the tolerance of a seam.
    [[nodiscard]] std::vector<Overlap> all_overlaps_of(Id patch, const RimEdge& edge,
                                                       const Seam& seam) const {
        std::vector<Id> all;
        surface_.for_each_patch(expanded(edge.box(), seam.tolerance.across),
                                [&](Id id) { all.push_back(id); });
        return overlaps_of(patch, edge, all);
    }

    // On a hill, the vertices of a T-junction lie above or below the long edge that they are beside. That is
    // no ledge if both of its ends are met.
    static bool is_closed_crack(const RimEdge& edge, const std::vector<Overlap>& overlaps) {
        const auto meets = [&](Point end, Point Seam::*point, double Overlap::*miss) {
            return any_of(overlaps, [&](const Overlap& overlap) {
                return distance_between(overlap.seam.*point, end) <= overlap.seam.tolerance.across &&
                       overlap.*miss <= overlap.seam.tolerance.height;
            });
        };
        return meets(edge.from, &Seam::from, &Overlap::miss_at_start) &&
               meets(edge.to, &Seam::to, &Overlap::miss_at_end);
    }

    static bool is_shallow(const Overlap& overlap, const RimEdge& long_edge) {
        return overlap.miss() <= distance_between(long_edge.from, long_edge.to) / 8;
    }

    [[nodiscard]] bool is_in_crack_of_other_side(const Overlap& overlap) const {
        const Seam& seam = overlap.seam;
        const Point middle = (seam.from + seam.to) / 2.0;
        bool is_in_crack = false;
        for_each_rim_edge(seam.right, expanded(Box<Point>{middle, middle}, seam.tolerance.across),
                          [&](const RimEdge& edge) {
                              if (is_in_crack || !is_shallow(overlap, edge) ||
                                  detail::dot(edge.to - edge.from, seam.to - seam.from) >= 0)
                                  return;
                              is_in_crack = is_closed_crack(edge, all_overlaps_of(seam.right, edge, seam));
                          });
        return is_in_crack;
    }

    [[nodiscard]] std::vector<Overlap> overlaps_of(Id patch, const RimEdge& edge,
                                                   const std::vector<Id>& partners) const {
        const double length = distance_between(edge.from, edge.to);
        const Point along = (edge.to - edge.from) / length;
        std::vector<Overlap> overlaps;
        for (const Id partner : partners) {
            const Tolerance tolerance = tolerance_of(patch, partner);
            for_each_rim_edge(partner, expanded(edge.box(), tolerance.across), [&](const RimEdge& other) {
                const double start = greater(detail::dot(other.to - edge.from, along), 0);
                const double end = lesser(detail::dot(other.from - edge.from, along), length);
                const Seam seam{edge.from + along * start,
                                edge.from + along * end,
                                patch,
                                partner,
                                tolerance,
                                edge.rank,
                                other.rank};
                const auto is_near = [&](Point point) {
                    return distance_between(nearest_on(other.from, other.to, point), point) <=
                           tolerance.across;
                };
                if (end - start <= tolerance.across || !is_near(seam.from) || !is_near(seam.to)) return;
                overlaps.push_back(measured(seam));
            });
        }
        return overlaps;
    }

    // Between portals, heights need only tell the floors apart. Their ends are at walls and ledges, where a
    // height may be that of a step beside them, so the median of three places within counts.
    [[nodiscard]] Overlap measured(const Seam& seam) const {
        if (!surface_.patches[seam.left].patch->has_portals ||
            !surface_.patches[seam.right].patch->has_portals)
            return {seam, miss_at(seam, seam.from), miss_at(seam, seam.to)};
        const auto miss = [&](double part) {
            return miss_at(seam, seam.from + (seam.to - seam.from) * part);
        };
        std::array misses{miss(0.25), miss(0.5), miss(0.75)};
        std::sort(misses.begin(), misses.end());
        return {seam, misses[1], misses[1]};
    }

    // The two sides may be one patch, so each is told by its facet a little off the seam.
    [[nodiscard]] double miss_at(const Seam& seam, Point end) const {
        const double inset = 2 * seam.tolerance.across;
        const Point near_end = end + limited((seam.from + seam.to) / 2.0 - end, inset);
        const Point left = perpendicular(unit(seam.to - seam.from)) * inset;
        const auto height = [&](Id patch, Point side) {
            const PlacedPatch& placed = surface_.patches[patch];
            return placed.patch->relief.is_level() ? placed.height_at(end)
                                                   : placed.facet_at(near_end + side).height_at(end);
        };
        surface_.mesh.afford(16);
        return std::abs(height(seam.left, left) - height(seam.right, -left));
    }

    // Makes one of those that follow one another in a line on both rims, since the mesh has no vertices
    // between them.
    static std::vector<Seam> joined_up(std::vector<Seam> seams) {
        const auto key = [](const Seam& seam) {
            return std::tuple(seam.right, seam.left_rank, detail::dot(seam.from, unit(seam.to - seam.from)));
        };
        std::stable_sort(seams.begin(), seams.end(),
                         [&](const Seam& a, const Seam& b) { return key(a) < key(b); });
        std::vector<Seam> joined;
        Point along(0);  // of the last one's first part
        for (const Seam& seam : seams) {
            if (Seam* last = joined.empty() ? nullptr : &joined.back();
                last != nullptr && last->right == seam.right && seam.left_rank - last->left_rank <= 1 &&
                last->right_rank - seam.right_rank <= 1 && detail::dot(along, seam.to - seam.from) > 0 &&
                distance_between(last->to, seam.from) <= 2 * seam.tolerance.across &&
                std::abs(wedge(along, seam.to - last->from)) <= seam.tolerance.across / 2) {
                *last = {last->from,     seam.to,        seam.left,      seam.right,
                         seam.tolerance, seam.left_rank, seam.right_rank};
                continue;
            }
            joined.push_back(seam);
            along = unit(seam.to - seam.from);
        }
        return joined;
    }

    const Surface& surface_;
    double rounding_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
