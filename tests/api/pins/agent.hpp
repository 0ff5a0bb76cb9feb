// All that the first release offers in agent/. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

template <class V>
struct AgentPins {
    using T = Scalar<V>;
    using Wish = Steering<V>;

    V point;
    T number;
    T dt;
    const Vehicle<V> vehicle;
    Vehicle<V> mover;
    const Wish wish;
    const Weighted<V> entry;
    const Box<V> box;
    Blender<V> blender;
    std::string_view name;
    std::vector<Contribution<V>> report;
    Context<V> context;

    void pin_vehicle() {
        PIN(T, steer::max_acceleration(vehicle));
        PIN(V, steer::course(vehicle));
        PIN(void, steer::wrap(mover, box));
        PIN(void, steer::wrap(mover, box, 1));
    }

    void pin_blends() {
        PIN(Weighted<V>, 2 * wish);
        PIN(Weighted<V>, number * wish);
        PIN(Weighted<V>, steer::operator*(number, wish));
        PIN(Wish, steer::weighted(wish));
        PIN(Wish, steer::weighted(wish, entry));
        PIN(Wish, steer::weighted(wish, entry, wish));
        PIN(Wish, steer::weighted(entry));
        PIN(Wish, steer::weighted(entry, wish));
        PIN(Wish, steer::priority(wish));
        PIN(Wish, steer::priority(wish, Function<Wish()>{}));
        PIN(Wish, steer::priority(wish, Function<Wish()>{}, wish));
        PIN(Wish, steer::priority(Function<Wish()>{}));
        PIN(Wish, steer::priority(Function<Wish()>{}, wish));
    }

    void pin_blender() {
        using Behavior = Function<Wish(const Vehicle<V>&, T)>;
        static_assert(is_value<Blender<V>> && std::same_as<typename Blender<V>::T, T>);
        static_assert(std::same_as<typename Blender<V>::Behavior, std::function<Wish(const Vehicle<V>&, T)>>);
        PIN(bool, blender.add(name, Behavior{}));
        PIN(bool, blender.add(name, Behavior{}, BlenderEntryOptions<T>{}));
        PIN(bool, blender.remove(name));
        PIN(bool, blender.set_enabled(name, true));
        PIN(bool, blender.set_weight(name, number));
        PIN(std::span<const typename Blender<V>::Entry>, std::as_const(blender).entries());
        PIN(Wish, blender.blend(vehicle, dt));
        PIN(Wish, blender.blend(vehicle, dt, report));
    }

    void pin_context() {
        constexpr std::size_t count = Vector2<V> ? 16 : 64;
        using Slot = typename Context<V>::Slot;
        static_assert(std::same_as<Context<V>, Context<V, count>> && std::same_as<typename Context<V>::T, T>);
        static_assert(std::copyable<Context<V>> && !std::convertible_to<ContextOptions<T>, Context<V>>);
        PIN(Context<V>, Context<V>());
        PIN(Context<V>, Context<V>(ContextOptions<T>{}));
        PIN(void, context.add_interest(wish));
        PIN(void, context.add_interest(entry));
        PIN(void, context.add_danger(Function<T(V)>{}));
        PIN(Wish, context.decide());
        PIN(Wish, Context<V, 32>().decide());
        PIN(T, std::as_const(context).range());
        PIN(T, std::add_const_t<Slot>{}.score());
#ifndef slots  // Qt's macro hides the name.
        using Slots = std::span<const Slot, count>;
        PIN(Slots, std::as_const(context).slots());
#endif
    }

    void pin_motion() {
        PIN(T, steer::braking_distance(number, 1));
        PIN(T, steer::stopping_speed(number, 1));
        PIN(T, steer::stopping_speed(number, 1, dt));
        PIN(void, steer::turn(mover, wish, dt));
        PIN(V, steer::force(vehicle, wish, dt));
        PIN(void, steer::advance(mover, wish, dt));
        PIN(void, steer::advance(mover, wish, dt, point));
        PIN(Wish, steer::push(vehicle, point, dt));
        PIN(Wish, steer::accelerate_toward(vehicle, point, dt));
        PIN(void, steer::advance_forward(mover, wish, dt));
        PIN(void, steer::advance_forward(mover, wish, dt, ForwardOptions<T>{}));
        PIN(T, steer::turn_radius(vehicle));
    }

    void pin_prediction() {
        PIN(V, steer::predicted_position(vehicle, 1));
        PIN(std::optional<T>, steer::intercept_time(point, 1, vehicle));
        PIN(std::optional<V>, steer::intercept_point(point, 1, vehicle));
        PIN(Approach<V>, steer::closest_approach(vehicle, vehicle));
    }

    static void pin_steering_fields() {
        using Subject = Steering<V>;
        static_assert(has_fields<Subject>(FIELD(velocity, V), FIELD(strength, T), FIELD(facing, V),
                                          FIELD(facing_strength, T), FIELD(stop, std::optional<V>)));
        static_assert(std::is_trivially_copyable_v<Subject>);
    }

    static void pin_weighted_fields() {
        using Subject = Weighted<V>;
        static_assert(has_fields<Subject>(FIELD(weight, T), FIELD(wish, Steering<V>)));
    }

    static void pin_vehicle_fields() {
        using Subject = Vehicle<V>;
        static_assert(has_fields<Subject>(FIELD(position, V), FIELD(velocity, V), FIELD(max_speed, T),
                                          FIELD(max_force, T), FIELD(mass, T), FIELD(radius, T),
                                          FIELD(response_time, T), FIELD(facing, V), FIELD(max_turn_rate, T),
                                          FIELD(max_turn_acceleration, T), FIELD(up, V), FIELD(turning, V)));
        static_assert(std::same_as<typename Subject::T, T>);
        static_assert(std::is_trivially_copyable_v<Subject>);
    }

    static void pin_blender_entry_options_fields() {
        using Subject = BlenderEntryOptions<T>;
        static_assert(has_fields<Subject>(FIELD(weight, T), FIELD(group, int), FIELD(enabled, bool)));
    }

    static void pin_contribution_fields() {
        using Subject = Contribution<V>;
        static_assert(
            has_fields<Subject>(FIELD(name, std::string_view), FIELD(wish, Steering<V>), FIELD(share, T)));
    }

    static void pin_blender_entry_fields() {
        using Subject = typename Blender<V>::Entry;
        static_assert(has_fields<Subject>(FIELD(name, std::string),
                                          FIELD(behavior, typename Blender<V>::Behavior),
                                          FIELD(options, BlenderEntryOptions<T>)));
    }

    static void pin_context_options_fields() {
        using Subject = ContextOptions<T>;
        static_assert(has_fields<Subject>(FIELD(stickiness, T)));
    }

    static void pin_context_slot_fields() {
        using Subject = typename Context<V>::Slot;
        static_assert(has_fields<Subject>(FIELD(direction, V), FIELD(interest, T), FIELD(danger, T)));
    }

    static void pin_bank_options_fields() {
        using Subject = BankOptions<T>;
        static_assert(has_fields<Subject>(FIELD(lean, T), FIELD(response_time, T)));
    }

    static void pin_forward_options_fields() {
        using Subject = ForwardOptions<T>;
        static_assert(has_fields<Subject>(FIELD(min_speed, T)));
    }

    static void pin_approach_fields() {
        using Subject = Approach<V>;
        static_assert(has_fields<Subject>(FIELD(time, T), FIELD(distance, T), FIELD(offset, V)));
    }
};

PIN_IN_2D(AgentPins);
PIN_IN_3D(AgentPins);

template <class V>
struct AgentPins3 {
    using T = Scalar<V>;

    V point;
    T dt;
    const Vehicle<V> vehicle;
    Vehicle<V> mover;
    const Steering<V> wish;
    const Vehicle<Flat<V>> flat_vehicle;
    const Steering<Flat<V>> flat_wish;

    void pin_turning() {
        using Matrix = glm::mat<3, 3, T>;
        PIN(void, steer::bank(mover, point, dt));
        PIN(void, steer::bank(mover, point, dt, BankOptions<T>{}));
        PIN(Matrix, steer::orientation(vehicle));
    }

    void pin_on_ground() {
        PIN(Vehicle<Flat<V>>, steer::to_ground(vehicle, Ground::xz));
        PIN(Steering<Flat<V>>, steer::to_ground(wish, Ground::xz));
        PIN(Vehicle<V>, steer::from_ground(flat_vehicle, Ground::xz));
        PIN(Vehicle<V>, steer::from_ground(flat_vehicle, Ground::xz, 1));
        PIN(Steering<V>, steer::from_ground(flat_wish, Ground::xz));
    }
};

PIN_IN_3D(AgentPins3);

}  // namespace pins
