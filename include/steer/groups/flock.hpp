#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/agent/steering.hpp>
#include <steer/agent/vehicle.hpp>
#include <steer/behaviors/contact.hpp>
#include <steer/core/callback.hpp>
#include <steer/core/handle.hpp>
#include <steer/groups/detail/flock/guidance.hpp>
#include <steer/groups/flock_rules.hpp>

namespace steer {

template <Vector V>
struct BoidContact : Contact<V> {
    BoidHandle boid{};
};

inline namespace STEER_ISA {

// Many boids under separation, alignment and cohesion, stepped with SIMD. A copy is a snapshot.
template <Vector V>
class Flock {
public:
    using T = Scalar<V>;
    // A boid's own wish, which takes the place of cruising or following; the three rules still apply on top.
    // It is called once per boid, from the threads of the step, and must not read the flock. One that is not
    // finite is ignored.
    using Wish = Callback<Steering<V>(std::size_t index, const Vehicle<V>& boid)>;

    FlockOptions<V> options;  // may be changed between steps
    // The boids follow it instead of cruising. You move it. One that is not finite is ignored.
    std::optional<Vehicle<V>> leader;

    Flock() = default;
    explicit Flock(const FlockOptions<V>& initial) : options(initial) {}

    // An empty handle if the position or velocity is not finite.
    BoidHandle add(V position, V velocity = V(0)) {
        if (!is_finite(position) || !is_finite(velocity)) return {};
        positions_.push_back(position);
        velocities_.push_back(velocity);
        return handles_.add();
    }

    // The last boid takes the removed one's index. False for a stale handle.
    bool remove(BoidHandle boid) { return handles_.remove(boid, positions_, velocities_); }

    // Puts a boid somewhere else. False for a stale handle or a value that is not finite.
    bool move(BoidHandle boid, V position, V velocity = V(0)) {
        const auto index = index_of(boid);
        if (!index || !is_finite(position) || !is_finite(velocity)) return false;
        positions_[*index] = position;
        velocities_[*index] = velocity;
        return true;
    }

    void reserve(std::size_t count) {
        handles_.reserve(count);
        positions_.reserve(count);
        velocities_.reserve(count);
    }

    // Stepping never reorders the boids.
    [[nodiscard]] std::size_t size() const { return positions_.size(); }
    [[nodiscard]] std::span<const V> positions() const { return positions_; }
    [[nodiscard]] std::span<const V> velocities() const { return velocities_; }
    [[nodiscard]] std::optional<std::size_t> index_of(BoidHandle boid) const {
        return handles_.index_of(boid);
    }
    [[nodiscard]] BoidHandle handle_at(std::size_t index) const {
        STEER_ASSERT(index < size(), "index must be under size()");
        return handles_.handle_at(index);
    }

    // A boid as the behaviors take it.
    [[nodiscard]] Vehicle<V> vehicle(std::size_t index) const {
        STEER_ASSERT(index < size(), "index must be under size()");
        return {.position = positions_[index],
                .velocity = velocities_[index],
                .max_speed = options.max_speed,
                .max_force = options.max_force,
                .mass = options.mass,
                .radius = options.radius,
                .response_time = detail::FlockScales<V>(options).response_time,
                .facing = unit(velocities_[index], axis<V>(0))};
    }

    void step(T dt, Wish wish = {}, ParallelFor parallel_for = {}) {
        if (!begin_step(dt)) return;
        fly(dt, wish, {}, {}, parallel_for);
        wrap_positions();
    }

    // The same among obstacles. Boids steer around them before all else, and never end a step inside one.
    template <ObstaclesOf<V> Set>
    void step(T dt, const Set& obstacles, Wish wish = {}, ParallelFor parallel_for = {}) {
        if (!begin_step(dt)) return;
        const T spread = flock_radius();
        const auto detour = [&](std::size_t /*index*/, const Vehicle<V>& boid) {
            return detail::detour(boid, leader->position, spread, obstacles);
        };
        const auto avoid = [&](const Vehicle<V>& boid, V desired) {
            return detail::avoiding_velocity(boid, desired, obstacles);
        };
        if (options.avoid_obstacles) {
            fly(dt, wish, detour, avoid, parallel_for);
        } else {
            fly(dt, wish, {}, {}, parallel_for);
        }
        collide_all(obstacles, parallel_for);
    }

    // The touches that began in the last step, in the order of the boids.
    [[nodiscard]] std::span<const BoidContact<V>> contacts() const { return contacts_; }

private:
    using L = detail::Lanes<T>;
    using Vectors = detail::VectorLanes<V>;
    using Block = typename detail::CellIndex<V>::Block;

    // Has the last word on a boid's desired velocity.
    using Avoid = Callback<V(const Vehicle<V>& boid, V desired)>;

    // Each overrules those before it. Any may be empty.
    struct Guides {
        Wish follow;
        Wish own;
        Avoid avoid;
    };

    [[nodiscard]] T flock_radius() const {
        return detail::flock_radius<V>(size(), detail::FlockScales<V>(options).personal_space);
    }

    bool begin_step(T dt) {
        STEER_ASSERT(dt >= 0, "dt must not be negative");
        contacts_.clear();
        return dt > 0;
    }

    void fly(T dt, Wish wish, Wish detour, Avoid avoid, ParallelFor parallel_for) {
        const T spread = flock_radius();
        const auto follow = [&](std::size_t index, const Vehicle<V>& boid) {
            const Steering<V> direct{detail::following_velocity(boid, *leader, spread), 1};
            return detour ? priority(detour(index, boid), direct) : direct;
        };
        const bool led = leader && is_finite(leader->position) && is_finite(leader->velocity);
        const Guides guides{led ? Wish(follow) : Wish(), wish, avoid};

        const detail::FlockScales<V> scales(options);
        sort(scales, parallel_for);
        const detail::FlockRules<V> rules(options, sorted_);
        detail::run(parallel_for, size(), [&](std::size_t begin, std::size_t end) {
            sorted_.cells.for_each_block(begin, end, L::width, [&](const Block& block) {
                step_block(block, rules, scales, dt, guides);
            });
        });
    }

    template <ObstaclesOf<V> Set>
    void collide_all(const Set& obstacles, ParallelFor parallel_for) {
        contacts_.resize(size());  // a slot for each boid, so that threads share nothing
        detail::run(parallel_for, size(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                const std::size_t index = sorted_.cells.order()[i];
                Vehicle<V> boid = vehicle(index);
                auto contact = collide(boid, sorted_.boids[i].position, obstacles);
                if (options.wrap && !contains(*options.wrap, boid.position)) {
                    boid.position = wrapped(boid.position, *options.wrap);
                    if (const auto beyond = collide(boid, boid.position, obstacles)) contact = beyond;
                }
                positions_[index] = boid.position;
                velocities_[index] = boid.velocity;
                if (contact) contacts_[index] = {*contact, handle_at(index)};
            }
        });
        std::erase_if(contacts_, [](const BoidContact<V>& slot) { return !slot.boid; });
    }

    void wrap_positions() {
        if (!options.wrap) return;
        for (V& position : positions_) position = wrapped(position, *options.wrap);
    }

    void sort(const detail::FlockScales<V>& scales, ParallelFor parallel_for) {
        wrap_positions();
        const auto position_at = [&](std::size_t i) { return positions_[i]; };
        sorted_.cells.build(size(), position_at, static_cast<double>(scales.reach), options.wrap,
                            parallel_for);
        sorted_.boids.resize(size());
        detail::run(parallel_for, size(),
                    [&](std::size_t begin, std::size_t end) { gather(begin, end, scales); });
    }

    STEER_KERNEL void gather(std::size_t begin, std::size_t end, const detail::FlockScales<V>& scales) {
        const auto order = sorted_.cells.order();
        for (std::size_t i = begin; i < end; ++i) {
            const V position = positions_[order[i]];
            // Held finite, or a boid far astray would turn to NaN.
            const V place = glm::clamp(position * scales.cohesion, T(-1e30), T(1e30));
            sorted_.boids[i] = {position, place + velocities_[order[i]] * options.alignment};
        }
    }

    STEER_KERNEL void step_block(const Block& block, const detail::FlockRules<V>& rules,
                                 const detail::FlockScales<V>& scales, T dt, const Guides& guides) {
        const auto indices = sorted_.cells.order().subspan(block.begin, block.size);
        // The next block's boids lie anywhere in memory, and can arrive while this one is worked on.
        for (std::size_t i = block.begin + block.size;
             i < detail::lesser(block.begin + block.size + L::width, size()); ++i) {
            detail::prefetch(positions_[sorted_.cells.order()[i]].x);
            detail::prefetch(velocities_[sorted_.cells.order()[i]].x);
        }
        detail::VectorPerLane<V> velocities;
        for (std::size_t lane = 0; lane < block.size; ++lane)
            velocities.set(lane, velocities_[indices[lane]]);
        const Vectors nudge = rules.nudge(block, velocities);

        const Vectors velocity = velocities.load();
        Vectors alone = velocity * (L::all(scales.cruise_speed) / magnitude(velocity));
        if (guides.follow) alone = overruled(alone, indices, guides.follow);
        if (guides.own) alone = overruled(alone, indices, guides.own);
        Vectors desired = limited(alone + nudge, L::all(options.max_speed));
        if (guides.avoid) desired = avoiding(desired, indices, guides.avoid);

        // As `force` and `advance` do it.
        const Vectors change = (desired - velocity) * L::all(dt / detail::greater(scales.response_time, dt));
        const Vectors next = velocity + limited(change, L::all(options.max_force / options.mass * dt));
        velocities.store(limited(next, L::all(options.max_speed)));
        for (std::size_t lane = 0; lane < block.size; ++lane) {
            velocities_[indices[lane]] = velocities.get(lane);
            positions_[indices[lane]] =
                sorted_.boids[block.begin + lane].position + velocities.get(lane) * dt;
        }
    }

    // `otherwise`, giving way to each boid's wish as far as that is strong.
    [[nodiscard]] Vectors overruled(const Vectors& otherwise, std::span<const std::uint32_t> indices,
                                    Wish wish) const {
        detail::VectorPerLane<V> velocities;
        detail::PerLane<T> strengths{};
        for (std::size_t lane = 0; lane < indices.size(); ++lane) {
            const Steering<V> own = wish(indices[lane], vehicle(indices[lane]));
            if (!is_finite(own.velocity) || !is_finite(own.strength)) continue;
            velocities.set(lane, limited(own.velocity, 4 * options.max_speed));
            strengths[lane] = detail::clamped(own.strength, 0, 1);
        }
        return otherwise + (velocities.load() - otherwise) * L::load(strengths.data());
    }

    [[nodiscard]] Vectors avoiding(const Vectors& desired, std::span<const std::uint32_t> indices,
                                   Avoid avoid) const {
        detail::VectorPerLane<V> velocities;
        velocities.store(desired);
        for (std::size_t lane = 0; lane < indices.size(); ++lane)
            velocities.set(lane, avoid(vehicle(indices[lane]), velocities.get(lane)));
        return velocities.load();
    }

    detail::HandleTable<BoidHandle> handles_;
    std::vector<V> positions_;
    std::vector<V> velocities_;
    detail::SortedBoids<V> sorted_;
    std::vector<BoidContact<V>> contacts_;
};

}  // namespace STEER_ISA
}  // namespace steer
