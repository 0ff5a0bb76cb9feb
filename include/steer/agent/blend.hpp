#pragma once

// Combining several wishes into one, by weight or by priority.

#include <concepts>
#include <optional>
#include <type_traits>

#include <steer/agent/detail/blending.hpp>
#include <steer/agent/steering.hpp>
#include <steer/core/assert.hpp>

namespace steer {

/// A wish with a weight: an entry for `weighted`. Write it as `3 * wish`.
template <Vector V>
struct Weighted {
    /// How much the wish counts, as a ratio to the other entries' weights. It must not be negative.
    Scalar<V> weight = 1;
    Steering<V> wish{};  ///< The wish that the weight applies to.
};

/// Gives a wish a weight, for `weighted` or `Context::add_interest`. It does not scale the velocity.
template <Vector V, class Number>
requires std::is_arithmetic_v<Number> Weighted<V>
operator*(Number weight, const Steering<V>& wish) { return {static_cast<Scalar<V>>(weight), wish}; }

/// Averages wishes by weight * strength, so a wish with no opinion dilutes nothing. An entry is `3 * wish`,
/// or a plain wish for a weight of 1. The result is as strong as its strongest entry, and has the nearest
/// stop.
template <class First, Vector V = detail::EntryVector<First>,
          detail::EntryOf<detail::WeightedBlend<V>>... Rest>
Steering<V> weighted(const First& first, const Rest&... rest) {
    detail::WeightedBlend<V> blend;
    blend.add(first);
    (blend.add(rest), ...);
    return blend.wish();
}

/// Blends wishes in order: each gets its strength's share of the say that earlier ones left, so a wish at
/// full strength shuts out the later ones. An entry is a wish, or a callable that returns a wish and is
/// skipped once the velocity is decided. Nest `weighted` for a priority group.
template <class First, Vector V = detail::EntryVector<First>,
          detail::EntryOf<detail::PriorityBlend<V>>... Rest>
Steering<V> priority(First&& first, Rest&&... rest) {
    detail::PriorityBlend<V> blend;
    blend.add(first);
    (blend.add(rest), ...);
    return blend.wish();
}

}  // namespace steer
