#pragma once

// The parabola on which a body crosses a link. A bake tests the same one that a crowd follows.

#include <steer/core/scalar.hpp>

namespace steer::detail::inline STEER_ISA {

// The elevation at a share of the way. Halfway, that is `arc_height` above the straight line.
template <Real T>
T elevation_on_arc(T from, T to, T arc_height, T share) {
    return from + (to - from + 4 * arc_height * (1 - share)) * share;
}

}  // namespace steer::detail::inline STEER_ISA
