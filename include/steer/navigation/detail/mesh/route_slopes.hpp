#pragma once

// What slopes add to a route's length. Measuring that takes longer than a search, so it waits until it is
// asked for. Meanwhile it shares the heights, which never change, and so outlasts any change to the mesh.

#include <memory>
#include <span>
#include <vector>

#include <steer/navigation/detail/mesh/hill_route.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

class RouteSlopes {
public:
    void note(const Level& level, std::span<const RoutePoint> route) {
        stretches_.clear();
        if (!(level.steepest > 0)) return;
        step_ = level.surface.lattice.step;
        for_each_walk(level, route, [&](Spot& spot, Point to) {
            const PlacedPatch* last = nullptr;
            for_each_part(level.surface.mesh, spot, to, [&](Id face, Point entry, Point exit) {
                const PlacedPatch* placed = level.surface.patch_of(face);
                if (placed && placed != last)
                    stretches_.push_back({placed->patch, entry - placed->offset, {}});
                if (placed) stretches_.back().to = exit - placed->offset;
                last = placed;
            });
        });
    }

    // In the world's units.
    [[nodiscard]] double added_length() const {
        constexpr double most_samples = 1024;  // on a stretch
        double added = 0;
        for (const auto& [patch, from, to] : stretches_) {
            const double run = distance_between(from, to);
            for_each_rise(patch->relief, from, to, run / most_samples,
                          [&](double length, double) { added += length; });
            added -= run;
        }
        return added * step_;
    }

private:
    struct Stretch {
        std::shared_ptr<const Patch> patch;
        Point from;
        Point to;
    };

    std::vector<Stretch> stretches_;
    double step_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
