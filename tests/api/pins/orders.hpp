// A crowd's level and orders, and obstacles on floors and layers. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

template <class V>
struct OrderPins2 {
    using T = Scalar<V>;

    struct Unit : Vehicle<V> {
        Steering<V> wish;
        CrowdMemory<V> memory;
    };

    V point;
    T number;
    const AgentHandle agent;
    const ObstacleHandle obstacle;
    const ParallelFor parallel_for;
    const std::vector<Vehicle<V>> vehicles;
    std::vector<Unit> units;
    Obstacles<V> obstacles;
    Crowd<V> crowd;
    CrowdSolver<V> solver;
    Formation<V> formation;
    Squad<V> squad;

    void pin_orders() {
        PIN(NavMesh<V>, crowd.mesh);
        PIN(std::optional<WaypointGraph<V>>, crowd.graph);
        PIN(std::optional<std::size_t>, crowd.search_budget);
        PIN(bool, crowd.set_goal(agent, point, number));
        PIN(bool, crowd.queue_goal(agent, point));
        PIN(bool, crowd.queue_goal(agent, point, number));
        PIN(bool, crowd.approach_point(agent, point, number));
        PIN(bool, crowd.approach_point(agent, point, number, number));
        PIN(bool, crowd.approach_agent(agent, agent, number));
        PIN(bool, crowd.approach_obstacle(agent, obstacle, number));
        PIN(bool, crowd.pause(agent));
        PIN(bool, crowd.hold_position(agent));
        PIN(bool, crowd.resume(agent));
        PIN(bool, crowd.set_filter(agent, AreaFilter{}));
        PIN(bool, crowd.finish_link(agent));
        PIN(std::optional<OrderProgress<V>>, std::as_const(crowd).progress(agent));
        PIN(std::optional<std::size_t>, std::as_const(crowd).queued_goal_count(agent));
        PIN(std::optional<AreaFilter>, std::as_const(crowd).filter(agent));
        PIN(bool, std::as_const(crowd).is_paused(agent));
        PIN(bool, std::as_const(crowd).is_holding(agent));
        PIN(bool, squad.set_goal(point, point, number));
        PIN(bool, formation.close_ranks(vehicles));
        PIN(std::vector<V>&, formation.options.own_slots());
        PIN(bool, solver.step(units, &Unit::wish, &Unit::memory, number));
        PIN(bool, solver.step(units, &Unit::wish, &Unit::memory, number, obstacles, parallel_for));
    }

    void pin_obstacles() {
        PIN(bool, obstacles.set_elevations(obstacle, ElevationRange<T>{.low = 0, .high = 1}));
        PIN(bool, obstacles.set_layers(obstacle, all_layers));
        PIN(ElevationRange<T>, std::as_const(obstacles).elevations(0));
        PIN(std::uint32_t, std::as_const(obstacles).layers(0));
        PIN(ObstacleHandle, std::as_const(obstacles).handle_at(0));
        PIN(std::uint64_t, std::as_const(obstacles).fingerprint());
    }

    static void pin_agent_fields() {
        using Subject = CrowdAgent<V>;
        static_assert(has_fields<Subject>(FIELD(vehicle, Vehicle<V>), FIELD(priority, std::int16_t),
                                          FIELD(layers, std::uint32_t), FIELD(mask, std::uint32_t),
                                          FIELD(scripted, bool), FIELD(elevation, T), FIELD(height, T),
                                          FIELD(obstacle_mask, std::uint32_t), FIELD(time_gap, T)));
        static_assert(EntityOf<Subject, V> && EntityOf<const Subject*>);
    }

    static void pin_progress_fields() {
        using Subject = OrderProgress<V>;
        static_assert(has_fields<Subject>(FIELD(delay, Delay), FIELD(ahead, std::span<const V>),
                                          FIELD(length_left, T), FIELD(link, LinkHandle),
                                          FIELD(link_end, Place<V>)));
        static_assert(Delay::none == Delay{0} && Delay::at_link == Delay{1} && Delay::paused == Delay{2} &&
                      Delay::unreachable == Delay{3} && Delay::waiting_for_route == Delay{4} &&
                      Delay::stuck == Delay{5} && Delay::queuing == Delay{6});
    }
};

PIN_IN_2D(OrderPins2);

}  // namespace pins
