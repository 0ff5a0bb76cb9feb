#pragma once

// A cost for each area.

#include <array>
#include <cstddef>
#include <cstdint>

#include <steer/core/detail/lists.hpp>
#include <steer/core/detail/scalar_math.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

inline constexpr std::size_t area_count = 64;  // as many as Recast has
inline std::uint64_t area_bit(std::size_t area) { return std::uint64_t{1} << area; }

using Costs = std::array<float, area_count>;

inline constexpr Costs unit_costs = [] {
    Costs costs{};
    for (float& cost : costs) cost = 1;
    return costs;
}();

// Integers compare many at a time.
inline bool are_all_one(const Costs& costs) {
    using Bits = std::array<std::uint32_t, area_count>;
    return detail::bit_cast<Bits>(costs) == detail::bit_cast<Bits>(unit_costs);
}

inline bool are_positive(const Costs& costs) {
    return all_of(costs, [](float cost) { return cost > 0; });
}

}  // namespace steer::detail::inline STEER_ISA::mesh
