#pragma once

// Context steering (Andrew Fray's method): score directions and take the best, so that wishes cannot cancel.

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <span>

#include <steer/agent/blend.hpp>

namespace steer {

template <Real T>
struct ContextOptions {
    T stickiness = T(0.1);  // the share by which a rival must beat the present choice; lower flickers sooner
};

// Interest and danger over a ring of directions, or a sphere in 3D. Keep one for each vehicle, as it
// remembers its choice. Each step, add interest, then danger, then call `decide`.
template <Vector V, std::size_t Count = (Vector2<V> ? 16 : 64)>
class Context {
    static_assert(Count >= (Vector2<V> ? 8 : 32), "fewer slots are too far apart to interpolate between");

public:
    using T = Scalar<V>;

    struct Slot {
        V direction{0};  // unit
        T interest = 0;
        T danger = 0;  // 0 to 1

        [[nodiscard]] T score() const { return interest * (1 - danger); }
    };

    explicit Context(const ContextOptions<T>& options = {}) : stickiness_(options.stickiness) {
        STEER_ASSERT(options.stickiness >= 0, "stickiness must not be negative");
        for (std::size_t i = 0; i < Count; ++i) slots_[i].direction = slot_direction(static_cast<T>(i));
    }

    void add_interest(const Steering<V>& wish) { add_interest(Weighted<V>{1, wish}); }

    // Weight * strength along the wish, fading to nothing opposite it. A slot keeps its highest interest.
    void add_interest(const Weighted<V>& entry) {
        STEER_ASSERT(entry.weight >= 0, "weight must not be negative");
        const T peak = entry.weight * detail::clamped(entry.wish.strength, 0, 1);
        if (!(peak > 0)) return;
        const V way = unit(entry.wish.velocity);
        const T loyalty = 1 + stickiness_ * (1 - detail::share(magnitude(way - followed_), spacing() / 4));
        for (std::size_t i = 0; i < Count; ++i) {
            // A wish to stand still is served as well by any direction.
            const T interest = way == V(0) ? peak : peak * (1 - magnitude(slots_[i].direction - way) / 2);
            slots_[i].interest = detail::greater(slots_[i].interest, interest);
            if (interest * loyalty > owners_[i].claim) owners_[i] = {interest * loyalty, entry.wish};
        }
        range_ = detail::greater(range_, entry.wish.stop ? magnitude(*entry.wish.stop) : unlimited<T>);
    }

    // `danger_along` rates a unit direction from 0, safe, to 1, ruled out. A slot keeps its highest danger.
    template <std::invocable<V> Danger>
    void add_danger(const Danger& danger_along) {
        for (Slot& slot : slots_) {
            const auto danger = static_cast<T>(danger_along(slot.direction));
            slot.danger = detail::greater(slot.danger, detail::lesser(danger, 1));
        }
    }

    // The wish behind the best direction, turned that way and slowed by the danger there. It has no opinion
    // without interest, and brakes if all is ruled out. Clears interest and danger for the next step.
    Steering<V> decide() {
        std::size_t best = 0;
        std::size_t keenest = 0;
        for (std::size_t i = 1; i < Count; ++i) {
            if (slots_[i].score() > slots_[best].score()) best = i;
            if (slots_[i].interest > slots_[keenest].interest) keenest = i;
        }
        if (!(slots_[best].score() > 0)) best = keenest;
        if (chosen_ == Count || slots_[best].score() >= slots_[chosen_].score() * (1 + stickiness_))
            chosen_ = best;

        Steering<V> wish = owners_[chosen_].wish;
        followed_ = unit(wish.velocity);
        wish.velocity = heading() * (magnitude(wish.velocity) * (1 - slots_[chosen_].danger));

        if (wish.strength == 0) chosen_ = Count;
        for (Slot& slot : slots_) slot = {slot.direction};
        owners_ = {};
        range_ = -1;
        return wish;
    }

    // What has been added since the last `decide`.
    [[nodiscard]] std::span<const Slot, Count> slots() const { return slots_; }

    // How far the interests so far would take it: to the farthest stop, if all have one.
    [[nodiscard]] T range() const { return range_ < 0 ? unlimited<T> : range_; }

private:
    // The wish that a slot serves.
    struct Owner {
        T claim = 0;
        Steering<V> wish{};
    };

    // Radians between adjacent slots.
    static T spacing() { return Vector2<V> ? 2 * pi<T> / T(Count) : std::sqrt(4 * pi<T> / T(Count)); }

    static V slot_direction(T index) {
        if constexpr (Vector2<V>) {
            return from_angle<V>(index * spacing());
        } else {
            // A spiral of golden angles covers the sphere evenly for any count.
            const T z = 1 - (2 * index + 1) / T(Count);
            const T ring = std::sqrt(1 - z * z);
            const auto turn = detail::sin_cos(index * pi<T> * (3 - std::sqrt(T(5))));
            return V(ring * turn.cos, ring * turn.sin, z);
        }
    }

    // Between the chosen slot and those next to it, by how far each scores above the worst of them.
    [[nodiscard]] V heading() const {
        const V middle = slots_[chosen_].direction;
        const auto adjoins = [&, reach = detail::square(T(1.5) * spacing())](const Slot& slot) {
            return detail::squared(slot.direction - middle) < reach;
        };
        T worst = unlimited<T>;
        T danger = 0;
        for (const Slot& slot : slots_) {
            if (!adjoins(slot)) continue;
            worst = detail::lesser(worst, slot.score());
            danger = detail::greater(danger, slot.danger);
        }
        V sum(0);
        for (const Slot& slot : slots_) {
            if (adjoins(slot)) sum += slot.direction * (slot.score() - worst);
        }
        // Where nothing threatens, the wish itself is more exact than the slots.
        const V between = unit(sum, middle);
        const T safety = 1 - detail::share(danger, T(0.1));
        return unit(between + limited(followed_ - between, spacing()) * safety);
    }

    std::array<Slot, Count> slots_{};
    std::array<Owner, Count> owners_{};
    T stickiness_;
    T range_ = -1;
    std::size_t chosen_ = Count;  // none
    V followed_{0};               // the direction of the wish that it last served
};

}  // namespace steer
