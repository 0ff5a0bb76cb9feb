#pragma once

// A flock of boids (Reynolds, "Flocks, Herds, and Schools: A Distributed Behavioral Model", 1987).
//
// A step sorts the boids into a grid, and then steers and moves them in blocks, one boid in each SIMD lane.
// In detail/flock/, flight.hpp has that kernel, rules.hpp the three rules, guidance.hpp the leader and the
// obstacles, and reactions.hpp what other flocks cause.
// Among obstacles, a first pass finds detours to the leader, and a last pass collides each boid with them.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/agent/steering.hpp>
#include <steer/agent/vehicle.hpp>
#include <steer/behaviors/contact.hpp>
#include <steer/core/callback.hpp>
#include <steer/core/detail/compiled.hpp>
#include <steer/core/detail/internals.hpp>
#include <steer/core/handle.hpp>
#include <steer/groups/detail/flock/detours.hpp>
#include <steer/groups/detail/flock/flight.hpp>
#include <steer/groups/detail/flock/guidance.hpp>
#include <steer/groups/detail/flock/reactions.hpp>
#include <steer/groups/flock_rules.hpp>

namespace steer {

/// A touch between a boid and an obstacle.
template <Vector V>
struct BoidContact : Contact<V> {
    BoidHandle boid{};  ///< The boid that touched. It is stale if that boid has since been removed.
};

inline namespace STEER_ISA {

/// Many boids under separation, alignment and cohesion, stepped with SIMD. A copy is a snapshot. A moved-from
/// flock has no boids, and keeps its options and leader.
template <Vector V>
class Flock {
public:
    /// The number type: `float` or `double`.
    using T = Scalar<V>;
    /// Gives a boid's own wish, which replaces cruising or following as far as it is strong. The three rules
    /// still apply on top. It is called once for each boid, from the threads of the step, and must not read
    /// the flock. A wish that is not finite is ignored.
    using Wish = Callback<Steering<V>(std::size_t index, const Vehicle<V>& boid)>;

    /// The settings of all boids. They may be changed between steps.
    FlockOptions<V> options;
    /// A vehicle that the boids follow instead of cruising. You move it, and only its position and velocity
    /// are read. A leader that is not finite is ignored.
    std::optional<Vehicle<V>> leader;

    /// An empty flock with the default options.
    Flock() = default;
    /// An empty flock with the given options.
    explicit Flock(const FlockOptions<V>& initial) : options(initial) {}

    /// Adds a boid at the last index. Returns an empty handle if the position or velocity is not finite.
    BoidHandle add(Exactly<V> position, Exactly<V> velocity = V(0)) {
        if (!is_finite<V>(position) || !is_finite<V>(velocity)) return {};
        positions_.push_back(position);
        velocities_.push_back(velocity);
        if (!scales_.empty()) scales_.emplace_back();
        if (!reactions_.pushes.empty()) reactions_.pushes.emplace_back(0);
        return handles_.add();
    }

    /// Removes a boid. The last boid takes its index. False for a stale handle.
    bool remove(BoidHandle boid) {
        if (const auto index = index_of(boid)) detours_.remove(*index, size() - 1);
        return handles_.remove(boid, positions_, velocities_, scales_, reactions_.pushes);
    }

    /// Sets a boid's position and velocity. False, and no change, for a stale handle or a value that is not
    /// finite.
    bool move(BoidHandle boid, Exactly<V> position, Exactly<V> velocity = V(0)) {
        const auto index = index_of(boid);
        if (!index || !is_finite<V>(position) || !is_finite<V>(velocity)) return false;
        positions_[*index] = position;
        velocities_[*index] = velocity;
        return true;
    }

    /// Makes a boid faster or larger than the options say. False, and no change, for a stale handle or a
    /// factor that is not from 1/1000 to 1000.
    bool set_scale(BoidHandle boid, const BoidScale<T>& factors) {
        const auto is_factor = [](T factor) {
            return is_finite(factor) && factor >= T(0.001) && factor <= 1000;
        };
        const auto index = index_of(boid);
        if (!index || !is_factor(factors.speed) || !is_factor(factors.radius)) return false;
        scales_.resize(size());
        scales_[*index] = factors;
        return true;
    }

    /// For the next step, the boids keep apart from another flock's, as they do from each other. Call it on
    /// both flocks before either steps.
    void keep_apart(const Flock& other, const ReactionOptions<T>& reaction = {},
                    ParallelFor parallel_for = {});

    /// For the next step, the boids flee from another flock's, and the more so the nearer those are.
    void flee(const Flock& other, const ReactionOptions<T>& reaction = {}, ParallelFor parallel_for = {});

    /// For the next step, each boid pursues the nearest of another flock's that is in range.
    void pursue(const Flock& other, const ReactionOptions<T>& reaction = {}, ParallelFor parallel_for = {});

    /// Makes room for this many boids, so that `add` does not allocate.
    void reserve(std::size_t count) {
        handles_.reserve(count);
        positions_.reserve(count);
        velocities_.reserve(count);
    }

    /// The number of boids.
    [[nodiscard]] std::size_t size() const { return positions_.size(); }
    /// Each boid's position, by index. A step never reorders the boids. `add`, `remove` and `reserve`
    /// invalidate the span.
    [[nodiscard]] std::span<const V> positions() const { return positions_; }
    /// Each boid's velocity, in the same order as `positions()` and valid for as long.
    [[nodiscard]] std::span<const V> velocities() const { return velocities_; }
    /// The boid's index, or nullopt for a stale handle.
    [[nodiscard]] std::optional<std::size_t> index_of(BoidHandle boid) const {
        return handles_.index_of(boid);
    }
    /// The handle of the boid at an index, which must be under `size()`.
    [[nodiscard]] BoidHandle handle_at(std::size_t index) const {
        STEER_ASSERT(index < size(), "index must be under size()");
        return handles_.handle_at(index);
    }

    /// How the boid at an index differs from the options. The index must be under `size()`.
    [[nodiscard]] BoidScale<T> scale(std::size_t index) const {
        STEER_ASSERT(index < size(), "index must be under size()");
        return scales_.empty() ? BoidScale<T>{} : scales_[index];
    }

    /// A copy of the boid at an index as a `Vehicle`, which the behaviors take. The index must be under
    /// `size()`.
    [[nodiscard]] Vehicle<V> vehicle(std::size_t index) const {
        const BoidScale<T> factors = scale(index);
        return {.position = positions_[index],
                .velocity = velocities_[index],
                .max_speed = options.max_speed * factors.speed,
                .max_force = options.max_force * factors.speed,
                .mass = options.mass,
                .radius = options.radius * factors.radius,
                .response_time = detail::response_time_of(options),
                .facing = unit(velocities_[index], axis<V>(0))};
    }

    /// Steers and moves every boid for the time `dt`, which must not be negative. `wish` gives each boid a
    /// wish of its own. `parallel_for` spreads the work over your threads, with the same result.
    void step(T dt, Wish wish = {}, ParallelFor parallel_for = {}) {
        if (!begin_step(dt)) return;
        detours_.clear(0);
        steer_and_move(dt, wish, {}, parallel_for);
        wrap_positions();
    }

    /// Steps the flock among obstacles. Avoiding them comes before all else, and each boid then collides with
    /// them, so that it does not end the step inside one.
    template <ObstaclesOf<V> Set>
    void step(T dt, const Set& obstacles, Wish wish = {}, ParallelFor parallel_for = {}) {
        if (!begin_step(dt)) return;
        update_detours(dt, obstacles, parallel_for);
        clearances_.assign(size(), -unlimited<T>);
        const auto avoid = [&](std::size_t index, V desired) {
            return detail::avoiding_velocity(vehicle(index), desired, obstacles, clearances_[index]);
        };
        steer_and_move(dt, wish, options.avoid_obstacles ? Avoid(avoid) : Avoid(), parallel_for);
        collide_all(obstacles, parallel_for);
    }

    /// The touches that began in the last step, in the order of the boids. The next step invalidates the
    /// span.
    [[nodiscard]] std::span<const BoidContact<V>> contacts() const { return contacts_; }

private:
    friend struct detail::Saving<Flock>;  // which lists the members

    using Avoid = typename detail::Overrides<V>::Avoid;

    [[nodiscard]] T flock_radius() const {
        return detail::flock_radius<V>(size(), detail::FlockSettings<V>(options).separation_radius);
    }

    [[nodiscard]] detail::Party<V> separation_party() const {
        return {positions_, velocities_, detail::FlockSettings<V>(options).separation_radius / 2, scales_};
    }

    // The boids with a reach of their own, or with none.
    [[nodiscard]] detail::Party<V> party(T reach = 0) const { return {positions_, velocities_, reach}; }

    [[nodiscard]] T range_of(const ReactionOptions<T>& reaction) const {
        return reaction.range.value_or(2 * detail::neighbor_radius_of(options));
    }

    // Forgets the last step's contacts, and returns whether any time passes.
    bool begin_step(T dt) {
        STEER_ASSERT(dt >= 0, "dt must not be negative");
        contacts_.clear();
        if (!(dt > 0)) reactions_.pushes.clear();
        return dt > 0;
    }

    [[nodiscard]] bool has_leader() const {
        return leader && is_finite(leader->position) && is_finite(leader->velocity);
    }

    // In a world that wraps, that is the nearest of the leader's images.
    [[nodiscard]] V leader_position_for(std::size_t index) const {
        const V position = positions_[index];
        return options.wrap ? position + wrapped_offset(position, leader->position, *options.wrap)
                            : leader->position;
    }

    template <ObstaclesOf<V> Set>
    void update_detours(T dt, const Set& obstacles, ParallelFor parallel_for) {
        if (!options.avoid_obstacles || !has_leader()) return detours_.clear(size());
        const T extent = flock_radius();
        const auto find = [&](std::size_t index) {
            return detail::find_detour(vehicle(index), leader_position_for(index), extent, obstacles);
        };
        detours_.update(size(), options.max_speed * dt, extent, find, parallel_for);
    }

    // The part of a step that is the same with and without obstacles. `avoid` may be empty.
    void steer_and_move(T dt, Wish wish, Avoid avoid, ParallelFor parallel_for);

    // One entry for each boid, so that threads share nothing.
    STEER_KERNEL void make_room_for_contacts() { contacts_.resize(size()); }

    // Sweeps each boid from where it began the step to where it is now, and records the contacts.
    template <ObstaclesOf<V> Set>
    void collide_all(const Set& obstacles, ParallelFor parallel_for) {
        make_room_for_contacts();
        detail::run(parallel_for, size(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                const std::size_t index = sorted_.cells.order()[i];
                Vehicle<V> boid = vehicle(index);
                const V from = sorted_.positions.get(i);
                const detail::KnownClearance<V, Set> known{obstacles, from, clearances_[index]};
                auto contact = collide(boid, from, known);
                // A boid that wraps around may land in an obstacle on the other side.
                if (options.wrap && !contains(*options.wrap, boid.position)) {
                    boid.position = wrapped(boid.position, *options.wrap);
                    if (const auto beyond = collide(boid, boid.position, known)) contact = beyond;
                }
                positions_[index] = boid.position;
                velocities_[index] = boid.velocity;
                if (contact) contacts_[index] = {*contact, handle_at(index)};
            }
        });
        std::erase_if(contacts_, [](const BoidContact<V>& entry) { return !entry.boid; });
    }

    void wrap_positions() {
        if (!options.wrap) return;
        for (V& position : positions_) position = wrapped(position, *options.wrap);
    }

    detail::HandleTable<BoidHandle> handles_;
    std::vector<V> positions_;
    std::vector<V> velocities_;
    std::vector<BoidScale<T>> scales_;  // none until a boid differs
    detail::Reactions<V> reactions_;
    detail::SortedBoids<V> sorted_;  // rebuilt in every step, and kept only for its memory
    detail::Detours<V> detours_;
    std::vector<T> clearances_;  // for each boid, a distance that was free of obstacles as the step began
    std::vector<BoidContact<V>> contacts_;
};

// The members that hold kernels are not inline, so that `extern template` keeps a file from compiling them.

template <Vector V>
void Flock<V>::keep_apart(const Flock& other, const ReactionOptions<T>& reaction, ParallelFor parallel_for) {
    const T gain = options.separation * detail::separation_gain<T>;
    reactions_.template add<detail::Shunning>(reaction.range ? party(*reaction.range) : separation_party(),
                                              reaction.range ? other.party() : other.separation_party(),
                                              options.wrap, detail::response_time_of(options),
                                              gain * reaction.weight, parallel_for);
}

template <Vector V>
void Flock<V>::flee(const Flock& other, const ReactionOptions<T>& reaction, ParallelFor parallel_for) {
    reactions_.template add<detail::Shunning>(party(range_of(reaction)), other.party(), options.wrap,
                                              detail::response_time_of(options), reaction.weight,
                                              parallel_for);
}

template <Vector V>
void Flock<V>::pursue(const Flock& other, const ReactionOptions<T>& reaction, ParallelFor parallel_for) {
    const T closing_speed = options.max_speed + other.options.max_speed;
    constexpr T gain = 4;  // top speeds, which outweigh cruising and the three rules
    reactions_.template add<detail::Chasing>(party(range_of(reaction)), other.party(), options.wrap,
                                             closing_speed > 0 ? 1 / closing_speed : 0,
                                             gain * reaction.weight, parallel_for);
}

template <Vector V>
void Flock<V>::steer_and_move(T dt, Wish wish, Avoid avoid, ParallelFor parallel_for) {
    const T extent = flock_radius();
    const auto follow = [&](std::size_t index) {
        const Vehicle<V> boid = vehicle(index);
        const V ahead = leader_position_for(index);
        const Steering<V> direct{detail::following_velocity(boid, ahead, leader->velocity, extent), 1};
        const Steering<V> detour = detours_.wish(index, boid, ahead, extent);
        return detour.strength > 0 ? priority(detour, direct) : direct;
    };
    const auto own = [&](std::size_t index) { return wish(index, vehicle(index)); };
    detail::Overrides<V> overrides{.avoid = avoid};
    if (has_leader()) overrides.follow = follow;
    if (wish) overrides.own = own;

    wrap_positions();
    const detail::Boids<V> boids{positions_, velocities_, scales_, reactions_.pushes};
    const detail::FlockSettings<V> settings(options);
    sorted_.sort(boids, settings, parallel_for);
    detail::run(parallel_for, size(), [&](std::size_t begin, std::size_t end) {
        detail::Flight<V>(boids, sorted_, settings, overrides, dt).step(begin, end);
    });
    reactions_.pushes.clear();
}

}  // namespace STEER_ISA
}  // namespace steer

#if defined(STEER_COMPILED)
extern template class steer::Flock<glm::vec2>;
extern template class steer::Flock<glm::vec3>;
#endif
