#pragma once

// Steers and moves the boids, one boid in each SIMD lane.
//
// It takes a stretch of the sorted order through one stage after another. Each stage is a long chain of roots
// and divisions, and short loops let the processor overlap those.

#include <cstddef>
#include <cstdint>
#include <span>

#include <steer/agent/steering.hpp>
#include <steer/core/callback.hpp>
#include <steer/core/detail/set_bits.hpp>
#include <steer/core/detail/wide_dispatch.hpp>
#include <steer/core/random.hpp>
#include <steer/groups/detail/flock/rules.hpp>

namespace steer::detail::inline STEER_ISA {

// What steers a boid besides the three rules. Each overrules those before it, and any may be empty.
template <Vector V>
struct Overrides {
    using Wish = Callback<Steering<V>(std::size_t index)>;
    using Avoid = Callback<V(std::size_t index, V desired)>;  // corrects a velocity for the obstacles

    Wish follow{};
    Wish own{};
    Avoid avoid{};
};

template <Vector V>
STEER_RARE V own_direction(std::uint32_t index) {
    return Random{index}.direction<V>();
}

STEER_BEGIN_LANE_CODE

template <Vector V>
class Flight {
public:
    using T = Scalar<V>;

    Flight(const Boids<V>& boids, const SortedBoids<V>& sorted, const FlockSettings<V>& settings,
           const Overrides<V>& overrides, T dt)
        : boids_(boids), sorted_(sorted), settings_(settings), overrides_(overrides), dt_(dt) {}

    // Steps a range of the sorted order.
    void step(std::size_t begin, std::size_t end) {
        for (; begin < end; begin += stretch) {
            begin_ = begin;
            indices_ = sorted_.cells.order().subspan(begin, lesser(end - begin, stretch));
            apply_rules();
            dispatch<T>([this]<Lanes L>() {
                load_boids();
                for (std::size_t at = 0; at < indices_.size(); at += L::width) find_desired<L>(at);
                avoid_obstacles();
                for (std::size_t at = 0; at < indices_.size(); at += L::width) accelerate<L>(at);
                store_boids();
            });
        }
    }

private:
    static constexpr std::size_t stretch = 256;  // boids
    using Buffer = VectorArrays<V, stretch + most_lanes>;

    void apply_rules() {
        const bool limits_view = settings_.view_cosine >= -1;
        if (!sorted_.sizes.empty()) return apply_rules<FlockFeatures{true, true, true}>();
        if (settings_.wrap)
            return limits_view ? apply_rules<FlockFeatures{true, true}>()
                               : apply_rules<FlockFeatures{true, false}>();
        return limits_view ? apply_rules<FlockFeatures{false, true}>() : apply_rules<FlockFeatures{}>();
    }

    template <FlockFeatures Has>
    void apply_rules() {
        dispatch_wide<T>([this]<Lanes L>() {
            sorted_.cells.for_each_block(begin_, begin_ + indices_.size(), L::width, [&](const auto& block) {
                // The boids are scattered in memory, and can load while the rules are worked out.
                for (const std::uint32_t index : indices_.subspan(block.begin - begin_, block.size)) {
                    prefetch(boids_.positions[index]);
                    prefetch(boids_.velocities[index]);
                }
                const FlockRules<V, L, Has> rules(settings_, sorted_, boids_.velocities, block);
                desired_.store(rules.velocity_change(), block.begin - begin_);
            });
        });
    }

    void load_boids() {
        for (std::size_t at = 0; at < indices_.size(); ++at)
            velocities_.set(at, boids_.velocities[indices_[at]]);
        for (std::size_t at = 0; at < indices_.size() && !boids_.scales.empty(); ++at)
            speeds_[at] = boids_.scales[indices_[at]].speed;
        for (std::size_t at = 0; at < indices_.size() && !boids_.pushes.empty(); ++at)
            desired_.set(
                at, desired_.get(at) + boids_.pushes[indices_[at]] * (speed_scale(at) * settings_.max_speed));
    }

    [[nodiscard]] T speed_scale(std::size_t at) const { return boids_.scales.empty() ? 1 : speeds_[at]; }

    template <Lanes L>
    [[nodiscard]] L speed_scales(std::size_t at) const {
        return boids_.scales.empty() ? L::all(1) : L::load(&speeds_[at]);
    }

    // The boid prefers to cruise straight on, unless the leader or its own wish says otherwise.
    template <Lanes L>
    void find_desired(std::size_t at) {
        const L speed = speed_scales<L>(at);
        const auto velocity = velocities_.template load<L>(at);
        auto course = velocity;
        if (L::bits(L::all(0) < dot(velocity, velocity)) != first_bits(L::width))
            course = courses_from_rest<L>(at);
        auto preferred = course * (speed * settings_.cruise_speed / magnitude(course));
        if (overrides_.follow) preferred = blend_wishes(preferred, at, overrides_.follow);
        if (overrides_.own) preferred = blend_wishes(preferred, at, overrides_.own);
        desired_.store(limited(preferred + desired_.template load<L>(at), speed * settings_.max_speed), at);
    }

    // A boid at rest has no course to keep. Unless others push it, it sets off in a direction of its own.
    template <Lanes L>
    [[nodiscard]] VectorLanes<V, L> courses_from_rest(std::size_t at) const {
        VectorPerLane<V, L> courses(velocities_.template load<L>(at));
        for (std::size_t lane = 0; lane < lesser(indices_.size() - at, L::width); ++lane) {
            if (courses.get(lane) == V(0) && desired_.get(at + lane) == V(0))
                courses.set(lane, own_direction<V>(indices_[at + lane]));
        }
        return courses.load();
    }

    // Blends each lane from `fallback` toward its boid's wish, by the strength of the wish.
    template <Lanes L>
    [[nodiscard]] VectorLanes<V, L> blend_wishes(const VectorLanes<V, L>& fallback, std::size_t at,
                                                 typename Overrides<V>::Wish wish) const {
        VectorPerLane<V, L> velocities;
        PerLane<L> strengths{};
        for (std::size_t lane = 0; lane < lesser(indices_.size() - at, L::width); ++lane) {
            const Steering<V> own = wish(indices_[at + lane]);
            if (!is_finite(own.velocity) || !is_finite(own.strength)) continue;
            // A wish beyond the top speed can outweigh the rules, but only by so much, and cannot overflow.
            velocities.set(lane, limited(own.velocity, 4 * settings_.max_speed * speed_scale(at + lane)));
            strengths[lane] = clamped(own.strength, 0, 1);
        }
        return fallback + (velocities.load() - fallback) * L::load(strengths.data());
    }

    void avoid_obstacles() {
        for (std::size_t at = 0; overrides_.avoid && at < indices_.size(); ++at)
            desired_.set(at, overrides_.avoid(indices_[at], desired_.get(at)));
    }

    // Within the limits, as `force` and `advance` do for one vehicle.
    template <Lanes L>
    void accelerate(std::size_t at) {
        const L speed = speed_scales<L>(at);
        const auto velocity = velocities_.template load<L>(at);
        const auto change =
            (desired_.template load<L>(at) - velocity) * L::all(dt_ / greater(settings_.response_time, dt_));
        const auto next = limited(velocity + limited(change, speed * (settings_.max_acceleration * dt_)),
                                  speed * settings_.max_speed);
        velocities_.store(next, at);
        positions_.store(sorted_.positions.template load<L>(begin_ + at) + next * L::all(dt_), at);
    }

    void store_boids() {
        for (std::size_t at = 0; at < indices_.size(); ++at) {
            const std::uint32_t index = indices_[at];
            boids_.velocities[index] = velocities_.get(at);
            boids_.positions[index] = positions_.get(at);
        }
    }

    Boids<V> boids_;
    const SortedBoids<V>& sorted_;
    FlockSettings<V> settings_;
    Overrides<V> overrides_;
    T dt_;

    // The present stretch. The arrays go by the place in it.
    std::size_t begin_ = 0;
    std::span<const std::uint32_t> indices_;
    Buffer desired_;  // at first only the part that the rules add
    Buffer velocities_;
    Buffer positions_;
    std::array<T, stretch + most_lanes> speeds_{};  // unused if all boids are alike
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
