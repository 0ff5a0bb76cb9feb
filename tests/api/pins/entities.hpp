// Entities, other bodies, moving obstacles and species. pin.hpp has the rules.
#pragma once

#include "pin.hpp"
#include "tests/support/own_entity.hpp"

namespace pins {

using support::OwnEntity;

// Ways to call a behavior that its template parameters must keep allowing.
template <class V>
struct CallPins {
    using T = Scalar<V>;
    using Wish = Steering<V>;
    using Vehicles = std::vector<Vehicle<V>>;

    V point;
    const Vehicle<V> vehicle;
    Vehicle<V> mover;
    const Box<V> box;
    const Path<V> path;
    const Obstacles<V> obstacles;
    PathProgress<T> progress;
    Context<V, 32> context;

    void pin_named_arguments() {
        using Pursuit = Wish (*)(const Vehicle<V>&, const Vehicle<V>&, const PursueOptions<T>&);
        using Rule = Wish (*)(const Vehicle<V>&, const Vehicles&, const NeighborOptions<T>&);
        PIN(Wish, steer::seek<V>({.position = point}, point));
        PIN(Wish, steer::seek<V>(std::cref(vehicle), point));
        PIN(void, steer::advance<V>(mover, {}, 1));
        PIN(Wish, steer::avoid_obstacles<V, Obstacles<V>>(vehicle, {Sphere<V>{}}));
        PIN(void, steer::mark_obstacles<V, Obstacles<V>, 32>(vehicle, obstacles, context));
        PIN(Pursuit, &steer::pursue<V>);
        PIN(Rule, &steer::separation<V, Vehicles>);
    }

    void pin_braces() {
        PIN(Wish, steer::pursue(vehicle, {.position = point}));
        PIN(Wish, steer::pursue({.position = point}, vehicle, {.lead_time = 2}));
        PIN(Wish, steer::interpose({}, {}, vehicle));
        PIN(Wish, steer::hide({}, vehicle, obstacles));
        PIN(Wish, steer::stay_within({}, box));
        PIN(Wish, steer::stay_within(vehicle, {point, point}));
        PIN(Wish, steer::follow_path({}, path, progress));
    }
};

PIN_IN_2D(CallPins);

template <class V>
struct EntityPins {
    using T = Scalar<V>;
    using Wish = Steering<V>;

    V point;
    T dt;
    const Wish wish;
    OwnEntity<V> entity;
    const std::vector<OwnEntity<V>> entities;
    const NeighborGrid<V> grid;
    const Path<V> path;
    const Jump<V> jump;
    Obstacles<V> obstacles;
    PathProgress<T> progress;
    Patrol patrol;
    Wander<V> wander;
    Context<V> context;
    Flock<V> flock;

    void pin_entities() {
        static_assert(EntityOf<OwnEntity<V>> && EntityOf<OwnEntity<V>, V>);
        PIN(Vehicle<V>, steer::as_vehicle(entity));
        PIN(Wish, steer::separation(entity, steer::nearby(grid, entities)));
        PIN(Wish, steer::offset_pursuit(entity, entity, point));
        PIN(Wish, steer::orbit(entity, point, 1));
        PIN(Wish, steer::face(entity, point));
        PIN(Wish, steer::home_in(entity, point));
        PIN(Wish, steer::wander(entity, wander, dt));
        PIN(Wish, steer::follow_path(entity, path, progress));
        PIN(Wish, steer::patrol(entity, {}, patrol));
        PIN(Wish, steer::run_up(entity, jump, dt));
        PIN(Wish, steer::avoid_walls(entity, obstacles));
        PIN(void, steer::mark_agents(entity, entities, context));
    }

    void pin_bodies() {
        PIN(V, steer::next_velocity(entity, wish, dt, point));
        PIN(Burn<V>, steer::plan_burn(entity, wish, dt));
        PIN(void, steer::advance_by_thrust(entity, wish, dt));
        PIN(void, steer::advance_forward(entity, wish, dt, {.slows_to_turn = true}));
        using Subject = Burn<V>;
        static_assert(has_fields<Subject>(FIELD(direction, V), FIELD(force, T)));
    }

    void pin_moving_world() {
        PIN(bool, obstacles.set_velocity({}, point));
        PIN(V, obstacles.velocity(0));
        PIN(T, obstacles.speed_bound());
        PIN(void, obstacles.step(dt));
        PIN(V, Hit<V>{}.velocity);
        PIN(V, wish.clear_way);
        PIN(void, context.add_override(wish));
    }

    void pin_species() {
        PIN(bool, flock.set_scale({}, BoidScale<T>{.speed = 1, .radius = 1}));
        PIN(BoidScale<T>, flock.scale(0));
        PIN(void, flock.keep_apart(flock, ReactionOptions<T>{.range = 1, .weight = 1}));
        PIN(void, flock.flee(flock));
        PIN(void, flock.pursue(flock));
    }
};

PIN_IN_2D(EntityPins);

}  // namespace pins
