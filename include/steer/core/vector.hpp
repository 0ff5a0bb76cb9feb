#pragma once

// Vector math that stays finite at zero and at the far ends of the number range, where glm's does not.

#include <cmath>
#include <type_traits>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <steer/core/scalar.hpp>
#include <steer/core/trig.hpp>

#if defined(__GNUC__)
#define STEER_RARE [[gnu::noinline]]
#else
#define STEER_RARE
#endif

namespace steer {
namespace detail {

template <class V>
inline constexpr int glm_dimensions = 0;

template <glm::length_t N, Real T, glm::qualifier Q>
inline constexpr int glm_dimensions<glm::vec<N, T, Q>> = static_cast<int>(N);

// Its name is the error message.
template <class V>
inline constexpr bool is_glm_vec2_vec3_dvec2_or_dvec3 = glm_dimensions<V> == 2 || glm_dimensions<V> == 3;

template <class V>
inline constexpr glm::qualifier qualifier = glm::defaultp;

template <glm::length_t N, Real T, glm::qualifier Q>
inline constexpr glm::qualifier qualifier<glm::vec<N, T, Q>> = Q;

}  // namespace detail

// glm's vec2, vec3, dvec2 or dvec3, packed or aligned.
template <class V>
concept Vector = detail::is_glm_vec2_vec3_dvec2_or_dvec3<V>;

template <class V>
concept Vector2 = Vector<V> &&(detail::glm_dimensions<V> == 2);

template <class V>
concept Vector3 = Vector<V> &&(detail::glm_dimensions<V> == 3);

template <Vector V>
inline constexpr int dimensions = detail::glm_dimensions<V>;

template <Vector V>
using Scalar = typename V::value_type;

// A parameter whose type follows from the others, so that callers can write {40, 10}.
template <class T>
using Given = std::type_identity_t<T>;

template <Vector V>
V axis(int index) {
    V v(0);
    v[index] = 1;
    return v;
}

namespace detail {

// Zero in 2D.
template <Vector V>
Scalar<V> z_of(const V& v) {
    if constexpr (Vector3<V>) {
        return v.z;
    } else {
        return 0;
    }
}

// glm::dot adds in another order for aligned types, which would change the bits. Call this one as
// detail::dot, or glm's is found too.
template <Vector V>
Scalar<V> dot(const V& a, const V& b) {
    if constexpr (Vector2<V>) {
        return a.x * b.x + a.y * b.y;
    } else {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }
}

template <Vector V>
Scalar<V> squared(V v) {
    return detail::dot(v, v);
}

template <Vector V>
Scalar<V> largest_component(V v) {
    return greater(greater(std::abs(v.x), std::abs(v.y)), std::abs(z_of(v)));
}

// Distances under this are rounding error at that position.
template <Vector V>
Scalar<V> resolution(V position) {
    return 4 * epsilon<Scalar<V>> * largest_component(position);
}

// Whether a squared length neither overflowed nor lost digits to underflow.
template <Real T>
bool is_well_scaled(T squared_length) {
    return squared_length > static_cast<T>(1e-30) && squared_length < static_cast<T>(1e30);
}

// The rare cases stand apart, so that the common ones are small enough to inline.
template <Vector V>
STEER_RARE Scalar<V> rescaled_magnitude(V v) {
    const auto scale = largest_component(v);
    // Not is_finite, which under -ffast-math is false for numbers whose squares would overflow here.
    const bool can_divide = scale > 0 && magnitude_bits(scale) < infinity_bits<Scalar<V>>;
    return can_divide ? scale * std::sqrt(squared(v / scale)) : squared(v);
}

template <Vector V>
STEER_RARE V rescaled_unit(V v, V fallback) {
    const auto scale = largest_component(v);
    return scale > 0 ? v / scale / std::sqrt(squared(v / scale)) : fallback;
}

}  // namespace detail

template <Vector V>
bool is_finite(V v) {
    return is_finite(v.x) && is_finite(v.y) && is_finite(detail::z_of(v));
}

template <Vector V>
inline Scalar<V> magnitude(V v) {
    const auto squared = detail::squared(v);
    return detail::is_well_scaled(squared) ? std::sqrt(squared) : detail::rescaled_magnitude(v);
}

// The direction of v, or the fallback where it has none.
template <Vector V>
inline V unit(V v, Given<V> fallback = V(0)) {
    const auto squared = detail::squared(v);
    return detail::is_well_scaled(squared) ? v / std::sqrt(squared) : detail::rescaled_unit(v, fallback);
}

// v, shortened to the limit if it is longer.
template <Vector V>
V limited(V v, Scalar<V> limit) {
    const auto length = magnitude(v);
    return length > limit ? v / length * limit : v;
}

// The part of v at right angles to a unit direction.
template <Vector V>
V lateral(V v, Given<V> direction) {
    return v - direction * detail::dot(v, direction);
}

// A vector at right angles to v and as long: in 2D, a quarter turn from +x toward +y.
template <Vector V>
V perpendicular(V v) {
    if constexpr (Vector2<V>) {
        return V(-v.y, v.x);
    } else {
        const V across = std::abs(v.z) <= std::abs(v.x) ? V(-v.y, v.x, 0) : V(0, -v.z, v.y);
        return unit(across) * magnitude(v);
    }
}

// Positive where b lies counterclockwise of a.
template <Vector2 V>
Scalar<V> wedge(V a, Given<V> b) {
    return a.x * b.y - a.y * b.x;
}

// Radians from +x toward +y.
template <Vector2 V>
Scalar<V> angle_of(V v) {
    return detail::arc_tangent(v.y, v.x);
}

template <Vector2 V>
V from_angle(Scalar<V> angle) {
    const auto [sin, cos] = detail::sin_cos(angle);
    return V(cos, sin);
}

// From 0 to pi, and 0 if either is zero.
template <Vector V>
Scalar<V> angle_between(V a, Given<V> b) {
    a = unit(a);
    b = unit(b, a);
    return a == V(0) ? 0 : detail::arc_tangent(magnitude(lateral(b, a)), detail::dot(a, b));
}

namespace detail {

// The unit direction at right angles to `forward` that leans toward v, or any one if v does not lean.
template <Vector V>
V side_toward(V v, Given<V> forward) {
    const V side = lateral(unit(v), forward);
    const bool leans = squared(side) > square(16 * epsilon<Scalar<V>>);
    return leans ? unit(lateral(side, forward)) : perpendicular(forward);
}

// A rotation in the plane of two unit vectors at right angles, from `forward` toward `side`.
template <Vector V>
struct Rotation {
    V forward;
    V side;
    SinCos<Scalar<V>> angle;

    V operator()(V v) const {
        const auto a = detail::dot(v, forward);
        const auto b = detail::dot(v, side);
        return v + forward * (a * angle.cos - b * angle.sin - a) + side * (a * angle.sin + b * angle.cos - b);
    }
};

// `sweep` is at right angles to `forward`, and its length is the angle.
template <Vector V>
Rotation<V> rotation(V forward, Given<V> sweep) {
    return {forward, unit(sweep), sin_cos(magnitude(sweep))};
}

}  // namespace detail
}  // namespace steer
