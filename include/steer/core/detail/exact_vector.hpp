#pragma once

// glm turns a longer vector into a 2D one without a word, by dropping z. In a world with y up, that is the
// wrong point.

#include <concepts>
#include <type_traits>

#include <steer/core/detail/vector_math.hpp>

namespace steer::detail::inline STEER_ISA {

// A 2D vector that can be made from all that V can, but for a longer vector. It is only ever a parameter.
template <class V>
struct NotFromLonger : V {
    using V::V;

    NotFromLonger() = default;

    template <std::convertible_to<V> From>
    requires(glm_dimensions<From> <= 2) NotFromLonger(const From& from) : V(from) {}

    // Use `to_ground`, which asks which axis is up.
    template <class T, glm::qualifier Q>
    NotFromLonger(const glm::vec<3, T, Q>&) = delete;
    template <class T, glm::qualifier Q>
    NotFromLonger(const glm::vec<4, T, Q>&) = delete;
};

}  // namespace steer::detail::inline STEER_ISA
