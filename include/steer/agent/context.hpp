#pragma once

// Context steering, after Andrew Fray, "Context Steering" (Game AI Pro 2, 2015). It scores directions and
// takes the best, so that wishes cannot cancel out as they can in an average.

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>

#include <steer/agent/blend.hpp>

namespace steer {

/// Options of `Context`.
template <Real T>
struct ContextOptions {
    /// The share by which another direction must outscore the present choice. Lower follows changes sooner,
    /// but flickers between goals that are about as good.
    T stickiness = T(0.1);
};

/// Interest and danger over a ring of directions, or a sphere in 3D. Keep one for each vehicle, as it
/// remembers its choice. Each step, add interest, then danger, then call `decide`.
///
/// `Count` is the number of directions, or slots. More slots find narrower gaps and cost more casts.
template <Vector V, std::size_t Count = (Vector2<V> ? 16 : 64)>
class Context {
    static_assert(Count >= (Vector2<V> ? 8 : 32), "fewer slots are too far apart to interpolate between");

public:
    /// The number type: float or double.
    using T = Scalar<V>;

    /// One direction and what is known about it.
    struct Slot {
        V direction{0};  ///< A unit vector.
        T interest = 0;  ///< The highest weight * strength that any wish gives this direction.
        T danger = 0;    ///< From 0, safe, to 1, ruled out.

        /// What `decide` ranks the slots by.
        [[nodiscard]] T score() const { return interest * (1 - danger); }
    };

    /// Starts with no interest, no danger and no choice made.
    explicit Context(const ContextOptions<T>& options = {}) : stickiness_(options.stickiness) {
        STEER_ASSERT(options.stickiness >= 0, "stickiness must not be negative");
        for (std::size_t i = 0; i < Count; ++i) slots_[i].direction = slot_direction(static_cast<T>(i));
    }

    /// Adds a wish as interest, with a weight of 1.
    void add_interest(const Steering<V>& wish) { add_interest(Weighted<V>{1, wish}); }

    /// Adds `weight * wish` as interest: weight * strength along the wish's velocity, fading to nothing
    /// opposite it. A slot keeps its highest interest.
    void add_interest(const Weighted<V>& entry) {
        STEER_ASSERT(entry.weight >= 0, "weight must not be negative");
        const T peak = entry.weight * detail::clamped(entry.wish.strength, 0, 1);
        if (!(peak > 0)) return;
        const V wanted = unit(entry.wish.velocity);
        // The wish that was followed last gets a bonus, so that two wishes do not trade a slot back and
        // forth.
        const T novelty = detail::share(magnitude(wanted - followed_), slot_spacing() / 4);
        const T bonus = 1 + stickiness_ * (1 - novelty);
        for (std::size_t i = 0; i < Count; ++i) {
            // A wish to stand still is served as well by any direction.
            const T interest =
                wanted == V(0) ? peak : peak * (1 - magnitude(slots_[i].direction - wanted) / 2);
            slots_[i].interest = detail::greater(slots_[i].interest, interest);
            if (interest * bonus > owners_[i].interest) owners_[i] = {interest * bonus, entry.wish};
        }
        range_ = detail::greater(range_, entry.wish.stop ? magnitude(*entry.wish.stop) : unlimited<T>);
    }

    /// Adds danger. `danger_along` rates a unit direction from 0, safe, to 1, ruled out. A slot keeps its
    /// highest danger.
    template <std::invocable<V> Danger>
    void add_danger(const Danger& danger_along) {
        for (Slot& slot : slots_) {
            const auto danger = static_cast<T>(danger_along(slot.direction));
            slot.danger = detail::greater(slot.danger, detail::lesser(danger, 1));
        }
    }

    /// Adds a wish that comes before the decision, as in `priority`. It is for what cannot wait for a choice
    /// of direction, and is ignored while there is no interest.
    void add_override(const Steering<V>& wish) { overrides_.add(wish); }

    /// Returns the wish behind the best direction, turned that way and slowed by the danger there. The result
    /// has no opinion without interest, and brakes if every direction is ruled out. This call clears all that
    /// was added, for the next step.
    Steering<V> decide() {
        std::size_t best = 0;
        std::size_t most_wanted = 0;
        for (std::size_t i = 1; i < Count; ++i) {
            if (slots_[i].score() > slots_[best].score()) best = i;
            if (slots_[i].interest > slots_[most_wanted].interest) most_wanted = i;
        }
        if (!(slots_[best].score() > 0)) best = most_wanted;
        if (chosen_ == no_slot || slots_[best].score() >= slots_[chosen_].score() * (1 + stickiness_))
            chosen_ = best;

        Steering<V> wish = owners_[chosen_].interest > 0 ? owners_[chosen_].wish : Steering<V>{};
        followed_ = unit(wish.velocity);
        wish.velocity = heading() * (magnitude(wish.velocity) * (1 - slots_[chosen_].danger));

        if (wish.strength == 0) chosen_ = no_slot;
        for (Slot& slot : slots_) slot = {slot.direction};
        for (Owner& owner : owners_) owner.interest = 0;
        range_ = no_range;
        auto blend = std::exchange(overrides_, {});
        if (wish.strength == 0 || blend.remaining() == 1) return wish;
        blend.add(wish);
        return blend.wish();
    }

    /// The slots, with what has been added since the last `decide`.
    [[nodiscard]] std::span<const Slot, Count> slot_values() const { return slots_; }

    /// The distance to the farthest stop of the interests so far. Unlimited unless every interest has a stop.
    [[nodiscard]] T range() const { return range_ < 0 ? unlimited<T> : range_; }

private:
    static constexpr std::size_t no_slot = Count;
    static constexpr T no_range = -1;

    // The wish that gave a slot the most interest, counting the bonus for the wish that was followed last.
    struct Owner {
        T interest = 0;
        Steering<V> wish{};
    };

    // Radians between adjacent slots.
    static T slot_spacing() { return Vector2<V> ? 2 * pi<T> / T(Count) : std::sqrt(4 * pi<T> / T(Count)); }

    static V slot_direction(T index) {
        if constexpr (Vector2<V>) {
            return from_angle<V>(index * slot_spacing());
        } else {
            // A spiral of golden angles covers the sphere evenly for any count.
            const T z = 1 - (2 * index + 1) / T(Count);
            const T ring = std::sqrt(1 - z * z);
            const auto turn = detail::sin_cos(index * pi<T> * (3 - std::sqrt(T(5))));
            return V(ring * turn.cos, ring * turn.sin, z);
        }
    }

    // A direction between the chosen slot and its neighbors, each weighted by how far it scores above the
    // worst of them.
    [[nodiscard]] V heading() const {
        const V middle = slots_[chosen_].direction;
        // One and a half spacings take in the adjacent slots, but not the next ones.
        const auto is_adjacent = [&,
                                  squared_range = detail::square(T(1.5) * slot_spacing())](const Slot& slot) {
            return detail::squared(slot.direction - middle) < squared_range;
        };
        T worst = unlimited<T>;
        T danger = 0;
        for (const Slot& slot : slots_) {
            if (!is_adjacent(slot)) continue;
            worst = detail::lesser(worst, slot.score());
            danger = detail::greater(danger, slot.danger);
        }
        V sum(0);
        for (const Slot& slot : slots_) {
            if (is_adjacent(slot)) sum += slot.direction * (slot.score() - worst);
        }
        const V between = unit(sum, middle);
        // Where nothing threatens, the wish's own direction is more exact than the slots.
        constexpr T danger_that_rules_out_wish = T(0.1);
        const T safety = 1 - detail::share(danger, danger_that_rules_out_wish);
        return unit(between + limited(followed_ - between, slot_spacing()) * safety);
    }

    std::array<Slot, Count> slots_{};
    std::array<Owner, Count> owners_{};
    detail::PriorityBlend<V> overrides_;
    T stickiness_;
    T range_ = no_range;
    std::size_t chosen_ = no_slot;
    V followed_{0};  // The direction of the wish that `decide` last followed.
};

}  // namespace steer
