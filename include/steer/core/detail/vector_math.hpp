#pragma once

// The traits that recognize glm's vectors, and the building blocks of the vector math in core/vector.hpp.

#include <cmath>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <steer/core/detail/inlining.hpp>
#include <steer/core/scalar.hpp>

namespace steer::detail::inline STEER_ISA {

// The number of components of a glm vector of floats or doubles, and 0 for any other type.
template <class V>
inline constexpr int glm_dimensions = 0;

template <glm::length_t N, Real T, glm::qualifier Q>
inline constexpr int glm_dimensions<glm::vec<N, T, Q>> = static_cast<int>(N);

// The compiler prints this name when it is given another type, so the name says what is wanted.
template <class V>
inline constexpr bool is_glm_vec2_vec3_dvec2_or_dvec3 = glm_dimensions<V> == 2 || glm_dimensions<V> == 3;

// The same as steer::Vector, which is declared after this header.
template <class V>
concept GlmVector = is_glm_vec2_vec3_dvec2_or_dvec3<V>;

// Whether a glm vector is packed or aligned.
template <class V>
inline constexpr glm::qualifier qualifier = glm::defaultp;

template <glm::length_t N, Real T, glm::qualifier Q>
inline constexpr glm::qualifier qualifier<glm::vec<N, T, Q>> = Q;

// The z component, which is zero in 2D.
template <GlmVector V>
typename V::value_type z_of(const V& v) {
    if constexpr (glm_dimensions<V> == 3) {
        return v.z;
    } else {
        return 0;
    }
}

// glm::dot adds in another order for aligned types, which would change the bits. Always write detail::dot,
// or argument-dependent lookup finds glm's too.
template <GlmVector V>
typename V::value_type dot(const V& a, const V& b) {
    if constexpr (glm_dimensions<V> == 2) {
        return a.x * b.x + a.y * b.y;
    } else {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }
}

// The squared length.
template <GlmVector V>
typename V::value_type squared(V v) {
    return detail::dot(v, v);
}

// The largest absolute value of a component.
template <GlmVector V>
typename V::value_type largest_component(V v) {
    return greater(greater(std::abs(v.x), std::abs(v.y)), std::abs(z_of(v)));
}

// The rounding error of a few operations at this position. Shorter distances mean nothing there.
template <GlmVector V>
typename V::value_type resolution(V position) {
    return 4 * epsilon<typename V::value_type> * largest_component(position);
}

// Whether a squared length is well inside a float's range, so that it lost nothing to overflow or underflow.
template <Real T>
bool is_well_scaled(T squared_length) {
    return squared_length > static_cast<T>(1e-30) && squared_length < static_cast<T>(1e30);
}

// The length of a huge or tiny vector, found by first scaling its largest component to 1.
template <GlmVector V>
STEER_RARE typename V::value_type rescaled_magnitude(V v) {
    const auto scale = largest_component(v);
    // is_finite would not do: under -ffast-math it is false for huge numbers, which are the ones to scale.
    const bool can_divide = scale > 0 && magnitude_bits(scale) < infinity_bits<typename V::value_type>;
    return can_divide ? scale * std::sqrt(squared(v / scale)) : squared(v);
}

// The direction of a huge or tiny vector, found in the same way.
template <GlmVector V>
STEER_RARE V rescaled_unit(V v, V fallback) {
    const auto scale = largest_component(v);
    return scale > 0 ? v / scale / std::sqrt(squared(v / scale)) : fallback;
}

}  // namespace steer::detail::inline STEER_ISA
