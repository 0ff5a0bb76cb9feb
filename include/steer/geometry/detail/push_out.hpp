#pragma once

// Depenetration: moves a round body out of the obstacles that it overlaps, the deepest first.

#include <concepts>
#include <optional>

#include <steer/geometry/cast.hpp>

namespace steer::detail::inline STEER_ISA {

// A position with no surface within `reach`, if one is found in `max_tries`. Otherwise the body is wedged
// between obstacles that push it into each other. push(position, hit) gives the position that is clear of the
// one surface. It should be beyond `reach`, or rounding error finds the same surface again.
template <Vector V, ObstaclesOf<V> Set, std::invocable<V, const Hit<V>&> Push>
std::optional<V> push_out(const Set& obstacles, V position, Scalar<V> reach, int max_tries,
                          const Push& push) {
    for (int tries = 0; tries < max_tries; ++tries) {
        const auto hit = nearest(obstacles, position, reach);
        if (!hit) return position;
        position = push(position, *hit);
    }
    return std::nullopt;
}

}  // namespace steer::detail::inline STEER_ISA
