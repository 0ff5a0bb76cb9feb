#pragma once

// Looks out from one point of a ledge for ground to land on, and for the largest body that can leap there.

#include <array>
#include <optional>

#include <steer/baking/detail/links/scenery.hpp>
#include <steer/navigation/detail/mesh/flood.hpp>

namespace steer::detail::inline STEER_ISA::baking {

// In lattice steps.
struct Abilities {
    double step;
    double drop;
    double jump;
    double climb;
    double min_height;
    double max_height;
};

// A leap that has been found clear.
struct Trial {
    Leap leap;
    mesh::Spot start;
    mesh::Spot end;
    double radius;
    double height;
};

struct Landing {
    mesh::Spot spot;  // the first on its ground
    double height;
};

class Probe {
public:
    Probe(const mesh::Level& level, Scenery& scenery, const Abilities& can)
        : level_(level), scenery_(scenery), can_(can) {}

    // Points are tried this far apart along a ledge, so the smallest bodies at them touch.
    [[nodiscard]] double spacing() const { return can_.step; }

    void stand_at(const mesh::Spot& edge, Point outward) {
        edge_ = edge;
        outward_ = outward;
        height_ = level_.surface.height(edge);
    }

    // The ground at the foot of the ledge, which may lean a little.
    [[nodiscard]] std::optional<Landing> ground_below() const {
        const double depth = greater(can_.drop, can_.climb);
        for (double out = stride() / 2; out <= can_.step + depth / 2; out += stride()) {
            const auto found = highest_at(out, {height_ - depth, height_ + can_.step});
            if (!found) continue;
            const double fall = height_ - found->height;
            return fall > can_.step && out <= can_.step + fall / 2 ? found : std::nullopt;
        }
        return std::nullopt;
    }

    // The ground beyond a gap or a low fence.
    [[nodiscard]] std::optional<Landing> ground_across(const std::optional<Landing>& below) const {
        const double lowest = below ? below->height + can_.step : height_ - greater(can_.drop, can_.step);
        const double widest = can_.jump - 2 * floor_growth / cell_size * stride();
        for (double out = stride() / 2; out - stride() < widest; out += stride()) {
            if (const auto found = highest_at(
                    lesser(out, widest),
                    {greater(lowest, height_ - greater(can_.drop, can_.step)), height_ + can_.step}))
                return found;
        }
        return std::nullopt;
    }

    // Most points allow no body at all, so the smallest goes first.
    std::optional<Trial> largest_leap_to(const std::optional<Landing>& landing) {
        const auto smallest = landing ? leap_to(*landing, can_.step / 2) : std::nullopt;
        for (const double steps : {2.0, 1.5, 1.0, 0.8}) {
            if (const auto larger = smallest ? leap_to(*landing, steps * can_.step) : std::nullopt)
                return larger;
        }
        return smallest;
    }

private:
    [[nodiscard]] double stride() const { return can_.step / 2; }

    [[nodiscard]] std::optional<Landing> highest_at(double out, const Range& heights) const {
        const mesh::Surface& surface = level_.surface;
        const Point point = edge_.point + outward_ * out;
        std::optional<Landing> best;
        surface.for_each_patch({point, point}, [&](Id patch) {
            const mesh::PlacedPatch& placed = surface.patches[patch];
            if (placed.box().max.z < heights.low || placed.box().min.z > heights.high) return;
            placed.for_each_base({point, point}, [&](Id base) {
                if (!mesh::is_inside(placed.corners(base), point)) return;
                const double height = placed.height_at(point);
                if (height >= heights.low && height <= heights.high && (!best || height > best->height))
                    best = {{surface.face_in(patch, base, point), point}, height};
            });
        });
        return best;
    }

    // The spot straight ahead of another, if a body can stand there.
    [[nodiscard]] std::optional<mesh::Spot> room_ahead(const mesh::Spot& from, double distance,
                                                       double radius) const {
        const mesh::WalkEnd end =
            mesh::walk_anywhere(level_.surface.mesh, from, from.point + outward_ * distance);
        const bool has_room =
            end.edge == none && mesh::stands_clear({level_, mesh::no_filter, radius, 0}, end.spot);
        return has_room ? std::optional(end.spot) : std::nullopt;
    }

    // A deep drop has to end farther out to clear its ledge, and a fence takes a higher hop.
    std::optional<Trial> leap_to(const Landing& landing, double radius) {
        constexpr double least_build = 3.4;  // radii; a link for a lower body would shut out thin, tall ones
        const double inset = 1.1 * radius + can_.step / 4;
        const auto start = room_ahead(edge_, -inset, radius);
        if (!start) return std::nullopt;
        const double needed = clamped(least_build * radius, can_.min_height, can_.max_height);
        const double fall = greater(height_ - landing.height, 0);
        for (const double beyond : {inset, inset + fall / 4, inset + fall / 2}) {
            const auto end = room_ahead(landing.spot, beyond, radius);
            if (!end) continue;
            Leap leap{{start->point, level_.surface.height(*start)},
                      {end->point, level_.surface.height(*end)}};
            for (const double hop :
                 {lesser(leap.run() / 8, can_.step), lesser(can_.jump / 2, 2 * can_.step)}) {
                leap.arc_height = std::abs(leap.to.z - leap.from.z) / 4 + hop;
                const double height =
                    hop > 0 ? scenery_.headroom_along(leap, radius, can_.step, can_.max_height) : 0;
                if (height >= needed) return Trial{leap, *start, *end, radius, height};
            }
            if (fall <= can_.step) break;
        }
        return std::nullopt;
    }

    const mesh::Level& level_;
    Scenery& scenery_;
    Abilities can_;
    mesh::Spot edge_;
    Point outward_{0};
    double height_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA::baking
