#pragma once

// Room that is set aside at the first search, so that a small level allocates nothing after it. In a large
// one, lists grow to suit the longest search so far.

#include <cstddef>
#include <vector>

#include <steer/core/detail/isa.hpp>

namespace steer::detail::inline STEER_ISA {

inline constexpr std::size_t usual_route_size = 24;  // points

template <class... Items>
void reserve_for_search(std::vector<Items>&... lists) {
    constexpr std::size_t usual_size = 128;
    (lists.reserve(usual_size), ...);
}

}  // namespace steer::detail::inline STEER_ISA
