#pragma once

// A bake's options in its own units. A cell is about half a step wide, so it is smaller than any body, and it
// is 1,024 units wide. The figures in the comments are for a step of half a meter.

#include <cmath>
#include <cstdint>
#include <optional>

#include <steer/baking/bake_options.hpp>
#include <steer/core/detail/inlining.hpp>
#include <steer/core/detail/portable_math.hpp>
#include <steer/navigation/detail/mesh/ground/baked.hpp>
#include <steer/navigation/detail/mesh/ground/relief.hpp>

namespace steer::detail::inline STEER_ISA::baking {

using mesh::BakedTile;
using mesh::Id;
using mesh::none;
using mesh::Point;
using mesh::Point3;
using mesh::turn;
using mesh::within;

inline constexpr int cell_size = 1024;
inline constexpr double cell_area = double{cell_size} * cell_size;
inline constexpr int tile_cells = BakedTile::width / cell_size;
// A tile looks this many cells past its border, so that it and its neighbor agree on what lies there.
inline constexpr int margin_cells = 4;

// Floors grow by this much on all sides, which closes cracks of 8 cm.
inline constexpr double floor_growth = 170;
// Walls grow by 1.5 mm, so that a sheet has a thickness.
inline constexpr double wall_growth = 6;

struct Rules {
    double unit = 0;  // in the world
    double step = 0;
    double slope = 0;  // the most rise for each unit
    double min_height = 0;
    double max_height = 0;
    bool explains = false;

    // Heights that differ by less are the same: 1 cm.
    [[nodiscard]] double slack() const { return step / 50; }
    [[nodiscard]] double highest_step() const { return step + slack(); }
    [[nodiscard]] double headroom_step() const { return step / BakedTile::headroom_steps; }

    // The multiple of that which a height has room for. It allows for the rounding of vertices.
    [[nodiscard]] int headroom_of(double height) const {
        return static_cast<int>(within((height + 2) / headroom_step(), 0, mesh::Label::open_sky));
    }
};

template <Real T>
std::optional<Rules> rules_for(const BakeOptions<T>& options) {
    const auto step = static_cast<double>(options.step_height);
    const auto angle = static_cast<double>(options.max_slope);
    const double least = options.min_height ? static_cast<double>(*options.min_height) : 1.5 * step;
    const double most =
        options.max_height ? static_cast<double>(*options.max_height) : greater(6 * step, least);
    const auto is_reach = [&](T reach) { return is_finite(reach) && reach >= 0; };
    if (!is_finite(step + angle + least + most) || step < 1e-20 || step > 1e20 || angle < 0 || angle > 1.4 ||
        least <= 0 || most < least || most > 25 * step || !is_reach(options.max_drop) ||
        !is_reach(options.max_jump) || !is_reach(options.max_climb) ||
        options.link_motion > LinkMotion::arc ||
        greater(greater(options.drop_area, options.jump_area), options.climb_area) >= mesh::area_count)
        return std::nullopt;

    constexpr double rounding = 0.002;  // radians, so that a slope of just the limit is walked on
    const auto [sin, cos] = sin_cos(angle + rounding);
    // With only three bits, whole units are exact in a float.
    int exponent = 0;
    const double fraction = std::frexp(step / 2 / clamped(sin / cos - 0.01, 1, 2) / cell_size, &exponent);
    const double unit = std::ldexp(std::floor(fraction * 8), exponent - 3);
    return Rules{unit,        step / unit,     sin / cos, greater(least, 1.1 * step) / unit,
                 most / unit, options.explains};
}

}  // namespace steer::detail::inline STEER_ISA::baking
