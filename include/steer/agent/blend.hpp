#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include <steer/agent/steering.hpp>
#include <steer/core/assert.hpp>

namespace steer {

// What `3 * wish` makes: an entry for `weighted`.
template <Vector V>
struct Weighted {
    Scalar<V> weight = 1;
    Steering<V> wish{};
};

template <Vector V, class Number>
requires std::is_arithmetic_v<Number> Weighted<V>
operator*(Number weight, const Steering<V>& wish) { return {static_cast<Scalar<V>>(weight), wish}; }

namespace detail {

// A running weighted mean. The first value is kept exactly, so blending one wish changes nothing.
template <Vector V>
struct Mean {
    V value{0};
    Scalar<V> weight = 0;

    void add(V v, Scalar<V> added_weight) {
        if (!(added_weight > 0)) return;
        weight += added_weight;
        value += (v - value) * (added_weight / weight);
    }
};

template <Vector V>
struct Mix {
    Mean<V> velocity;
    Mean<V> facing;
    std::optional<V> stop;  // the nearest of those that have a say

    void add(const Steering<V>& wish, Scalar<V> velocity_share, Scalar<V> facing_share) {
        velocity.add(wish.velocity, velocity_share);
        facing.add(unit(wish.facing), facing_share);
        if (velocity_share > 0 && wish.stop && (!stop || squared(*wish.stop) < squared(*stop)))
            stop = wish.stop;
    }

    [[nodiscard]] Steering<V> wish(Scalar<V> strength, Scalar<V> facing_strength) const {
        const V direction = unit(facing.value);
        return {velocity.value, strength, direction, direction == V(0) ? 0 : facing_strength, stop};
    }
};

template <Vector V>
class WeightedBlend {
public:
    void add(const Steering<V>& wish) { add(Weighted<V>{1, wish}); }

    void add(const Weighted<V>& entry) {
        STEER_ASSERT(entry.weight >= 0, "weight must not be negative");
        if (!(entry.weight > 0)) return;
        const auto strength = clamped(entry.wish.strength, 0, 1);
        const auto facing_strength = clamped(entry.wish.facing_strength, 0, 1);
        mix_.add(entry.wish, entry.weight * strength, entry.weight * facing_strength);
        strength_ = greater(strength_, strength);
        facing_strength_ = greater(facing_strength_, facing_strength);
    }

    [[nodiscard]] Steering<V> wish() const { return mix_.wish(strength_, facing_strength_); }
    [[nodiscard]] Scalar<V> total_weight() const { return mix_.velocity.weight; }

private:
    Mix<V> mix_;
    Scalar<V> strength_ = 0;
    Scalar<V> facing_strength_ = 0;
};

template <Vector V>
class PriorityBlend {
public:
    void add(const Steering<V>& wish) {
        const auto velocity_share = left_ * clamped(wish.strength, 0, 1);
        const auto facing_share = facing_left_ * clamped(wish.facing_strength, 0, 1);
        mix_.add(wish, velocity_share, facing_share);
        left_ -= velocity_share;
        facing_left_ -= facing_share;
    }

    template <std::invocable F>
    void add(F&& behavior) {
        if (left_ > 0) add(behavior());
    }

    [[nodiscard]] Steering<V> wish() const { return mix_.wish(1 - left_, 1 - facing_left_); }
    [[nodiscard]] Scalar<V> left() const { return left_; }

private:
    Mix<V> mix_;
    Scalar<V> left_ = 1;
    Scalar<V> facing_left_ = 1;
};

// Declared only, to name the vector type of a blender's entry.
template <Vector V>
V vector_of(const Steering<V>&);
template <Vector V>
V vector_of(const Weighted<V>&);
template <std::invocable F>
auto vector_of(F&& behavior) -> decltype(vector_of(behavior()));

template <class Entry>
using VectorOf = decltype(vector_of(std::declval<Entry>()));

template <class Entry, class Blend>
concept EntryOf = requires(Blend blend, Entry entry) {
    blend.add(entry);
};

}  // namespace detail

// Averages wishes by weight * strength, so a silent one dilutes nothing. An entry is `3 * wish`, or a plain
// wish for a weight of 1. The result is as strong as its strongest entry.
template <class First, Vector V = detail::VectorOf<First>, detail::EntryOf<detail::WeightedBlend<V>>... Rest>
Steering<V> weighted(const First& first, const Rest&... rest) {
    detail::WeightedBlend<V> blend;
    blend.add(first);
    (blend.add(rest), ...);
    return blend.wish();
}

// Each entry gets its strength's share of what earlier ones left. An entry is a wish, or a callable that
// returns one and is skipped once the velocity is decided. Nest `weighted` for a priority group.
template <class First, Vector V = detail::VectorOf<First>, detail::EntryOf<detail::PriorityBlend<V>>... Rest>
Steering<V> priority(First&& first, Rest&&... rest) {
    detail::PriorityBlend<V> blend;
    blend.add(first);
    (blend.add(rest), ...);
    return blend.wish();
}

}  // namespace steer
