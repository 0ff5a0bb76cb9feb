#pragma once

// The work that a load may do. A unit is about one look at a face of a mesh. It is counted and not timed, so
// every platform takes and refuses the same saves.

#include <cstdint>

#include <steer/core/detail/inlining.hpp>
#include <steer/core/detail/isa.hpp>

namespace steer::detail::inline STEER_ISA {

struct WorkMeter {
    std::uint64_t limit = 0;
    std::uint64_t done = 0;

    // Counts some work, and returns whether all so far is within the limit.
    STEER_RARE bool afford(std::uint64_t units) { return (done += units) <= limit; }

    [[nodiscard]] bool is_over() const { return done > limit; }
};

}  // namespace steer::detail::inline STEER_ISA
