// All that the first release offers in groups/. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

static_assert(is_numbered(CrowdStatus::arrived, CrowdStatus::moving, CrowdStatus::blocked));
static_assert(is_numbered(FormationShape::line, FormationShape::column, FormationShape::wedge,
                          FormationShape::grid, FormationShape::ring));

template <class V>
struct GroupsPins {
    using T = Scalar<V>;

    V point;
    T dt;
    std::size_t index;
    const std::vector<V> points;
    const Obstacles<V> obstacles;
    const OwnWorld<V> world;
    const ParallelFor parallel_for;
    const BoidHandle boid;
    Flock<V> flock;

    void pin_flock() {
        using Wish = Steering<V>(std::size_t, const Vehicle<V>&);
        static_assert(is_value<Flock<V>> && std::same_as<typename Flock<V>::T, T>);
        static_assert(std::same_as<typename Flock<V>::Wish, Callback<Wish>>);
        PIN(FlockOptions<V>, flock.options);
        PIN(std::optional<Vehicle<V>>, flock.leader);
        PIN(Flock<V>, Flock<V>(FlockOptions<V>{}));
        PIN(BoidHandle, flock.add(point));
        PIN(BoidHandle, flock.add(point, point));
        PIN(bool, flock.remove(boid));
        PIN(bool, flock.move(boid, point));
        PIN(bool, flock.move(boid, point, point));
        PIN(void, flock.reserve(index));
        PIN(std::size_t, std::as_const(flock).size());
        PIN(std::span<const V>, std::as_const(flock).positions());
        PIN(std::span<const V>, std::as_const(flock).velocities());
        PIN(std::optional<std::size_t>, std::as_const(flock).index_of(boid));
        PIN(BoidHandle, std::as_const(flock).handle_at(index));
        PIN(Vehicle<V>, std::as_const(flock).vehicle(index));
        PIN(void, flock.step(dt));
        PIN(void, flock.step(dt, Function<Wish>{}));
        PIN(void, flock.step(dt, Function<Wish>{}, parallel_for));
        PIN(void, flock.step(dt, obstacles));
        PIN(void, flock.step(dt, obstacles, Function<Wish>{}));
        PIN(void, flock.step(dt, obstacles, Function<Wish>{}, parallel_for));
        PIN(void, flock.step(dt, world));
        PIN(std::span<const BoidContact<V>>, std::as_const(flock).contacts());
    }

    void pin_boid_contact() {
        static_assert(std::is_aggregate_v<BoidContact<V>> && std::semiregular<BoidContact<V>>);
        static_assert(std::derived_from<BoidContact<V>, Contact<V>>);
        PIN(BoidHandle, BoidContact<V>{}.boid);
        PIN(BoidContact<V>, BoidContact<V>{Contact<V>{}, boid});
    }

    void pin_assignment() { PIN(std::vector<std::size_t>, steer::assign_slots(points, points)); }

    static void pin_flock_options_fields() {
        using Subject = FlockOptions<V>;
        static_assert(has_fields<Subject>(
            FIELD(max_speed, T), FIELD(max_force, T), FIELD(mass, T), FIELD(radius, T),
            FIELD(response_time, std::optional<T>), FIELD(cruise_speed, std::optional<T>),
            FIELD(neighbor_radius, std::optional<T>), FIELD(separation_radius, std::optional<T>),
            FIELD(field_of_view, T), FIELD(separation, T), FIELD(alignment, T), FIELD(cohesion, T),
            FIELD(wrap, std::optional<Box<V>>), FIELD(avoid_obstacles, bool)));
        static_assert(std::same_as<typename Subject::T, T>);
    }
};

PIN_IN_2D(GroupsPins);
PIN_IN_3D(GroupsPins);

template <class V>
struct GroupsPins2 {
    using T = Scalar<V>;

    V point;
    T dt;
    std::size_t index;
    const Steering<V> wish;
    const Vehicle<V> vehicle;
    const std::vector<Vehicle<V>> vehicles;
    const Obstacles<V> obstacles;
    const ParallelFor parallel_for;
    const AgentHandle handle;
    const CrowdAgent<V> agent;
    const CrowdSpans<V> spans;
    const FormationOptions<V> options;
    CrowdSolver<V> solver;
    Crowd<V> crowd;
    Formation<V> formation;
    Squad<V> squad;

    void pin_crowd_solver() {
        static_assert(is_value<CrowdSolver<V>> && std::same_as<typename CrowdSolver<V>::T, T>);
        PIN(bool, solver.solve(spans, dt));
        PIN(bool, solver.solve(spans, dt, obstacles));
        PIN(bool, solver.solve(spans, dt, obstacles, parallel_for));
        PIN(CrowdLimits<V>, std::as_const(solver).limits(index));
        PIN(CrowdLimits<V>, std::as_const(solver).limits(index, obstacles));
    }

    void pin_crowd() {
        static_assert(is_value<Crowd<V>> && std::same_as<typename Crowd<V>::T, T>);
        PIN(Obstacles<V>, crowd.obstacles);
        PIN(AgentHandle, crowd.add(agent));
        PIN(bool, crowd.remove(handle));
        PIN(bool, crowd.set(handle, agent));
        PIN(bool, crowd.move(handle, point));
        PIN(bool, crowd.move(handle, point, point));
        PIN(bool, crowd.set_goal(handle, point));
        PIN(bool, crowd.clear_goal(handle));
        PIN(bool, crowd.set_wish(handle, wish));
        PIN(void, crowd.reserve(index));
        PIN(void, crowd.step(dt));
        PIN(void, crowd.step(dt, parallel_for));
        PIN(std::size_t, std::as_const(crowd).size());
        PIN(std::span<const CrowdAgent<V>>, std::as_const(crowd).agents());
        PIN(std::optional<std::size_t>, std::as_const(crowd).index_of(handle));
        PIN(AgentHandle, std::as_const(crowd).handle_at(index));
        PIN(const Vehicle<V>&, std::as_const(crowd).vehicle(index));
        PIN(const CrowdAgent<V>*, std::as_const(crowd).find_agent(handle));
        PIN(const Vehicle<V>*, std::as_const(crowd).find_vehicle(handle));
        PIN(std::optional<CrowdStatus>, std::as_const(crowd).status(handle));
        PIN(CrowdLimits<V>, std::as_const(crowd).limits(handle));
    }

    void pin_formation() {
        static_assert(is_value<Formation<V>> && std::same_as<typename Formation<V>::T, T>);
        static_assert(std::same_as<typename Formation<V>::Members, std::span<const Vehicle<V>>>);
        PIN(std::vector<V>, steer::formation_slots<V>(FormationShape::grid, index, 1));
        PIN(FormationOptions<V>, formation.options);
        PIN(Vehicle<V>, formation.anchor);
        PIN(Formation<V>, Formation<V>(options));
        PIN(bool, formation.arrange(vehicles));
        PIN(void, formation.step(vehicles, wish, dt));
        PIN(std::size_t, std::as_const(formation).size());
        PIN(std::span<const V>, std::as_const(formation).offsets());
        PIN(V, std::as_const(formation).slot(index));
        PIN(Steering<V>, steer::keep_formation(vehicle, std::as_const(formation), index));
    }

    void pin_squad() {
        static_assert(is_value<Squad<V>> && std::same_as<typename Squad<V>::T, T>);
        PIN(Squad<V>, Squad<V>(options));
        PIN(bool, squad.add(handle));
        PIN(bool, squad.remove(handle));
        PIN(bool, squad.set_options(options));
        PIN(bool, squad.set_goal(point));
        PIN(bool, squad.set_goal(point, point));
        PIN(void, squad.step(crowd, dt));
        PIN(std::span<const AgentHandle>, std::as_const(squad).members());
        PIN(const Formation<V>&, std::as_const(squad).formation());
        PIN(const Route<V>&, std::as_const(squad).route());
    }

    static void pin_crowd_agent_fields() {
        using Subject = CrowdAgent<V>;
        static_assert(has_fields<Subject>(FIELD(vehicle, Vehicle<V>), FIELD(priority, std::int16_t),
                                          FIELD(layers, std::uint32_t), FIELD(mask, std::uint32_t),
                                          FIELD(scripted, bool)));
        static_assert(std::is_trivially_copyable_v<Subject>);
    }

    static void pin_crowd_memory_fields() {
        using Subject = CrowdMemory<V>;
        // Its fields are declared in steer::detail, and may change.
        static_assert(std::is_aggregate_v<Subject>);
        static_assert(std::is_trivially_copyable_v<Subject>);
    }

    static void pin_half_plane_fields() {
        using Subject = HalfPlane<V>;
        static_assert(has_fields<Subject>(FIELD(normal, V), FIELD(limit, T)));
    }

    static void pin_crowd_limits_fields() {
        using Subject = CrowdLimits<V>;
        static_assert(has_fields<Subject>(FIELD(sight, T), FIELD(planes, std::vector<HalfPlane<V>>)));
    }

    static void pin_crowd_spans_fields() {
        using Subject = CrowdSpans<V>;
        static_assert(has_fields<Subject>(
            FIELD(agents, std::span<const CrowdAgent<V>>), FIELD(wishes, std::span<const Steering<V>>),
            FIELD(memories, std::span<CrowdMemory<V>>), FIELD(velocities, std::span<V>)));
    }

    static void pin_formation_options_fields() {
#ifndef slots  // Qt's macro hides the name.
        using Subject = FormationOptions<V>;
        static_assert(has_fields<Subject>(FIELD(shape, FormationShape), FIELD(spacing, std::optional<T>),
                                          FIELD(slots, std::vector<V>)));
#endif
    }
};

PIN_IN_2D(GroupsPins2);

}  // namespace pins
