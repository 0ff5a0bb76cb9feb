#pragma once

// Searches run in slices of bounded work. They count work and never time, so every platform gives the same
// bits.

#include <cstdint>

#include <steer/core/detail/isa.hpp>

namespace steer::detail::inline STEER_ISA {

// The work that is left. One unit is about that of searching one face of a mesh. A slice ends once this is no
// longer positive, and a search's result does not depend on where its slices end.
using Budget = std::int64_t;

inline constexpr Budget no_budget = Budget{1} << 62;

// Whether a loaded number can be a count of work, whose sums cannot overflow.
inline bool is_count(Budget work) { return work >= 0 && work < Budget{1} << 48; }

}  // namespace steer::detail::inline STEER_ISA
