#pragma once

// A cost for each area.

#include <algorithm>
#include <array>
#include <cstddef>

namespace steer::detail::mesh {

inline constexpr std::size_t area_count = 64;  // as many as Recast has
using Costs = std::array<float, area_count>;

inline constexpr Costs unit_costs = [] {
    Costs costs{};
    for (float& cost : costs) cost = 1;
    return costs;
}();

inline bool are_positive(const Costs& costs) {
    return std::all_of(costs.begin(), costs.end(), [](float cost) { return cost > 0; });
}

}  // namespace steer::detail::mesh
