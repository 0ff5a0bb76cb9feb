#pragma once

// The accumulators behind `weighted`, `priority` and `Blender`, which take one wish at a time.

#include <concepts>
#include <optional>
#include <utility>

#include <steer/agent/steering.hpp>
#include <steer/core/assert.hpp>

namespace steer {

// Defined in blend.hpp.
template <Vector V>
struct Weighted;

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

// The weighted means of some wishes' velocities and facings.
template <Vector V>
struct Mix {
    Mean<V> velocity;
    Mean<V> facing;
    std::optional<V> stop;  // The nearest stop of the wishes that have a say.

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

// The rule of `weighted`.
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

// The rule of `priority`.
template <Vector V>
class PriorityBlend {
public:
    void add(const Steering<V>& wish) {
        const auto velocity_share = remaining_ * clamped(wish.strength, 0, 1);
        const auto facing_share = facing_remaining_ * clamped(wish.facing_strength, 0, 1);
        mix_.add(wish, velocity_share, facing_share);
        remaining_ -= velocity_share;
        facing_remaining_ -= facing_share;
    }

    template <std::invocable F>
    void add(F&& behavior) {
        if (remaining_ > 0) add(behavior());
    }

    [[nodiscard]] Steering<V> wish() const { return mix_.wish(1 - remaining_, 1 - facing_remaining_); }
    // The say in the velocity that is left for later wishes, from 0 to 1.
    [[nodiscard]] Scalar<V> remaining() const { return remaining_; }

private:
    Mix<V> mix_;
    Scalar<V> remaining_ = 1;
    Scalar<V> facing_remaining_ = 1;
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

// Something that the accumulator can add.
template <class Entry, class Blend>
concept EntryOf = requires(Blend blend, Entry entry) {
    blend.add(entry);
};

}  // namespace detail
}  // namespace steer
