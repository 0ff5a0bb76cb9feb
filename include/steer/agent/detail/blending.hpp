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

namespace detail::inline STEER_ISA {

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
V shorter(V a, V b) {
    return squared(b) < squared(a) ? b : a;
}

// Whether a point is on the way from the origin to `end`, give or take two degrees.
template <Vector V>
bool lies_on(V point, V end) {
    constexpr auto least_cosine = Scalar<V>(0.9995);
    return squared(point) < squared(end) && detail::dot(point, unit(end)) >= least_cosine * magnitude(point);
}

// The weighted means of some wishes' velocities and facings.
template <Vector V>
struct Mix {
    Mean<V> velocity;
    Mean<V> facing;
    std::optional<V> stop;  // The nearest stop of the wishes that have a say.
    V clear_way{0};         // The shortest of theirs.

    void add(const Steering<V>& wish, Scalar<V> velocity_share, Scalar<V> facing_share) {
        if (velocity_share > 0)
            clear_way = velocity.weight > 0 ? shorter(clear_way, wish.clear_way) : wish.clear_way;
        velocity.add(wish.velocity, velocity_share);
        if (facing_share > 0) facing.add(unit(wish.facing), facing_share);
        if (velocity_share > 0 && wish.stop && (!stop || squared(*wish.stop) < squared(*stop)))
            stop = wish.stop;
    }

    [[nodiscard]] Steering<V> wish(Scalar<V> strength, Scalar<V> facing_strength) const {
        const V direction = facing.weight > 0 ? unit(facing.value) : V(0);
        return {velocity.value, strength, direction, direction == V(0) ? 0 : facing_strength,
                stop,           clear_way};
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

// Wishes in order, each with its strength's share of the say that the earlier ones left.
template <Vector V>
struct Ranking {
    Mix<V> mix;
    Scalar<V> remaining = 1;
    Scalar<V> facing_remaining = 1;

    void add(const Steering<V>& wish) {
        const auto velocity_share = remaining * clamped(wish.strength, 0, 1);
        const auto facing_share = facing_remaining * clamped(wish.facing_strength, 0, 1);
        mix.add(wish, velocity_share, facing_share);
        remaining -= velocity_share;
        facing_remaining -= facing_share;
    }

    [[nodiscard]] Steering<V> wish() const { return mix.wish(1 - remaining, 1 - facing_remaining); }
};

// The rule of `priority`. From the first wish that a near stop would make needless, it also keeps a ranking
// without such wishes.
template <Vector V>
class PriorityBlend {
public:
    void add(const Steering<V>& wish) {
        if (wish.strength <= 0 && wish.facing_strength <= 0) return;
        if (wish.clear_way != V(0) && wish.strength > 0) {
            clear_way_ = without_ ? shorter(clear_way_, wish.clear_way) : wish.clear_way;
            if (!without_) without_ = all_;
        } else if (without_) {
            without_->add(wish);
        }
        all_.add(wish);
    }

    template <std::invocable F>
    void add(F&& behavior) {
        if ((without_ ? without_->remaining : all_.remaining) > 0) add(behavior());
    }

    // Whether the wishes with a `clear_way` are passed over.
    [[nodiscard]] bool stops_short() const {
        return without_ && without_->mix.stop && lies_on(*without_->mix.stop, clear_way_);
    }

    [[nodiscard]] Steering<V> wish() const {
        Steering<V> blend = stops_short() ? without_->wish() : all_.wish();
        // An enclosing blend must not pass over the other wishes too.
        if (without_ && without_->remaining < 1) blend.clear_way = V(0);
        return blend;
    }

    // The say in the velocity that is left for later wishes, from 0 to 1.
    [[nodiscard]] Scalar<V> remaining() const { return all_.remaining; }

private:
    Ranking<V> all_;
    std::optional<Ranking<V>> without_;
    V clear_way_{0};
};

// Declared only, to name the vector type of a blender's entry.
template <Vector V>
V vector_of(const Steering<V>&);
template <Vector V>
V vector_of(const Weighted<V>&);
template <std::invocable F>
auto vector_of(F&& behavior) -> decltype(vector_of(behavior()));

template <class Entry>
using EntryVector = decltype(vector_of(std::declval<Entry>()));

// Something that the accumulator can add.
template <class Entry, class Blend>
concept EntryOf = requires(Blend blend, Entry entry) {
    blend.add(entry);
};

}  // namespace detail::inline STEER_ISA
}  // namespace steer
