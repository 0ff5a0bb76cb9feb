#pragma once

// g++ 12 crashes on nested braces that leave out a vector, as in `Path<vec2> path{points, {.closed = true}}`
// in a class, unless it has made such an aggregate before. So a class that takes one asserts this.

#include <type_traits>

#include <steer/core/detail/isa.hpp>

namespace steer::detail::inline STEER_ISA {

template <class... Aggregates>
inline constexpr bool may_omit_fields = (std::is_default_constructible_v<Aggregates> && ...);

}  // namespace steer::detail::inline STEER_ISA
