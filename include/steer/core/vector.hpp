#pragma once

// The vector types that steer accepts, and vector math that stays finite at zero and at the far ends of the
// number range, where glm's does not.

#include <cmath>
#include <type_traits>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <steer/core/detail/exact_vector.hpp>
#include <steer/core/scalar.hpp>
#include <steer/core/trig.hpp>

namespace steer {

/// glm's vec2, vec3, dvec2 or dvec3, packed or aligned.
template <class V>
concept Vector = detail::is_glm_vec2_vec3_dvec2_or_dvec3<V>;

/// A `Vector` with two components.
template <class V>
concept Vector2 = Vector<V> &&(detail::glm_dimensions<V> == 2);

/// A `Vector` with three components.
template <class V>
concept Vector3 = Vector<V> &&(detail::glm_dimensions<V> == 3);

/// The number of components of a vector: 2 or 3.
template <Vector V>
inline constexpr int dimensions = detail::glm_dimensions<V>;

/// The type of a vector's components: `float` or `double`.
template <Vector V>
using Scalar = typename V::value_type;

/// Marks a parameter whose type follows from the other arguments, so that callers can write `{40, 10}`.
template <class T>
using Given = std::type_identity_t<T>;

/// A parameter that is a V. If that is 2D, a 3D vector does not compile, where glm would drop its z.
template <Vector V>
using Exactly = std::conditional_t<Vector2<V>, detail::NotFromLonger<V>, V>;

/// The unit vector along an axis: 0 for x, 1 for y and, in 3D, 2 for z.
template <Vector V>
V axis(int index) {
    V v(0);
    v[static_cast<glm::length_t>(index)] = 1;
    return v;
}

/// False if any component is NaN or `unlimited`.
template <Vector V>
STEER_PER_ISA bool is_finite(V v) {
    return is_finite(v.x) && is_finite(v.y) && is_finite(detail::z_of(v));
}

/// The length of v. Unlike glm::length, it is right even where the squared length would overflow or
/// underflow.
template <Vector V>
STEER_PER_ISA inline Scalar<V> magnitude(V v) {
    const auto squared = detail::squared(v);
    return detail::is_well_scaled(squared) ? std::sqrt(squared) : detail::rescaled_magnitude(v);
}

/// The unit vector in the direction of v, or `fallback` if v is zero.
template <Vector V>
STEER_PER_ISA inline V unit(V v, Given<V> fallback = V(0)) {
    const auto squared = detail::squared(v);
    return detail::is_well_scaled(squared) ? v / std::sqrt(squared) : detail::rescaled_unit(v, fallback);
}

/// v, shortened to the length `limit` if it is longer.
template <Vector V>
STEER_PER_ISA V limited(V v, Scalar<V> limit) {
    const auto length = magnitude(v);
    return length > limit ? v / length * limit : v;
}

/// The part of v at right angles to `direction`, which must be a unit vector.
template <Vector V>
V lateral(V v, Given<V> direction) {
    return v - direction * detail::dot(v, direction);
}

/// A vector at right angles to v and of the same length. In 2D it is v after a quarter turn from +x toward
/// +y.
template <Vector V>
V perpendicular(V v) {
    if constexpr (Vector2<V>) {
        return V(-v.y, v.x);
    } else {
        const V across = std::abs(v.z) <= std::abs(v.x) ? V(-v.y, v.x, 0) : V(0, -v.z, v.y);
        return unit(across) * magnitude(v);
    }
}

/// The 2D cross product. It is positive where b lies counterclockwise of a.
template <Vector2 V>
Scalar<V> wedge(V a, Given<V> b) {
    return a.x * b.y - a.y * b.x;
}

/// The angle of v from +x toward +y, in radians from -pi to pi. It is 0 for the zero vector.
template <Vector2 V>
Scalar<V> angle_of(V v) {
    return detail::arc_tangent(v.y, v.x);
}

/// The unit vector at an angle from +x toward +y, in radians.
template <Vector2 V>
V from_angle(Scalar<V> angle) {
    const auto [sin, cos] = detail::sin_cos(angle);
    return V(cos, sin);
}

/// The angle between two vectors, in radians from 0 to pi. It is 0 if either is zero.
template <Vector V>
STEER_PER_ISA Scalar<V> angle_between(V a, Given<V> b) {
    a = unit(a);
    b = unit(b, a);
    return a == V(0) ? 0 : detail::arc_tangent(magnitude(lateral(b, a)), detail::dot(a, b));
}

namespace detail::inline STEER_ISA {

// The unit vector at right angles to the unit vector `forward`, on the side where v lies. If v is parallel to
// `forward`, it is an arbitrary side.
template <Vector V>
V side_toward(V v, Given<V> forward) {
    const V side = lateral(unit(v), forward);
    constexpr auto rounding_error = 16 * epsilon<Scalar<V>>;
    const bool has_side = squared(side) > square(rounding_error);
    // Projecting a second time removes what rounding left along `forward`.
    return has_side ? unit(lateral(side, forward)) : perpendicular(forward);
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
        // Only the coordinates (a, b) in the plane change.
        const auto turned_a = a * angle.cos - b * angle.sin;
        const auto turned_b = a * angle.sin + b * angle.cos;
        return v + forward * (turned_a - a) + side * (turned_b - b);
    }
};

// The rotation of `forward` toward `turn`, which is at right angles to it and as long as the angle in
// radians. Always write detail::rotation, since glm/gtx/quaternion.hpp has a function of the same name.
template <Vector V>
Rotation<V> rotation(V forward, Given<V> turn) {
    return {forward, unit(turn), sin_cos(magnitude(turn))};
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
