#pragma once

// The worst cases in a crowd. They bound how far each agent must look, and let it skip work. A few agents
// that are far larger or faster than the rest are outliers, which count only for the agents near them.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/core/detail/inlining.hpp>
#include <steer/geometry/detail/cell_index.hpp>
#include <steer/groups/detail/crowd/solver/solver_agent.hpp>

namespace steer::detail::inline STEER_ISA {

// What makes others look far for an agent, or for the worst of several.
template <RealOrLanes Number>
struct Reach {
    Number radius{};
    Number stop{};                     // the distance of a step at full speed and the braking after it
    Number speed_without_avoidance{};  // the speed of an agent that may not dodge all others

    void include(const Reach& other) {
        *this = {greater(radius, other.radius), greater(stop, other.stop),
                 greater(speed_without_avoidance, other.speed_without_avoidance)};
    }
    [[nodiscard]] bool exceeds(const Reach& other) const {
        return radius > other.radius || stop > other.stop ||
               speed_without_avoidance > other.speed_without_avoidance;
    }
};

template <Vector V>
Reach<Scalar<V>> reach_of(const CrowdAgent<V>& agent, Scalar<V> dt) {
    const Vehicle<V>& vehicle = agent.vehicle;
    if (!steers(agent)) return {vehicle.radius, 0, magnitude(vehicle.velocity)};
    const auto speed = top_speed_of(vehicle);
    return {vehicle.radius,
            speed * (stopping_time(speed, vehicle.max_force / vehicle.mass, dt) + flip_time(vehicle)),
            agent.mask == all_layers ? 0 : magnitude(vehicle.velocity)};
}

// Whether any agent needs a feature. None of these changes what the other agents do.
struct CrowdNeeds {
    bool has_slow_brakes = false;
    bool has_floors = false;  // agents differ in elevation
    bool has_fixed = false;
    bool has_time_gaps = false;
    bool has_corners = false;
    bool has_packs = false;
    bool has_returners = false;
    bool has_excess_speed = false;
    bool has_ships = false;  // or planes

    void include(const CrowdNeeds& other) {
        has_slow_brakes |= other.has_slow_brakes;
        has_floors |= other.has_floors;
        has_fixed |= other.has_fixed;
        has_time_gaps |= other.has_time_gaps;
        has_corners |= other.has_corners;
        has_packs |= other.has_packs;
        has_returners |= other.has_returners;
        has_excess_speed |= other.has_excess_speed;
        has_ships |= other.has_ships;
    }
};

// The worst cases and the sums over some of the agents.
template <Real T>
struct CrowdTally {
    Reach<T> worst;
    CrowdNeeds needs;
    std::uint32_t shared_layers = all_layers;  // those that every agent is on and heeds
    glm::dvec4 sums{0};                        // of radii, stops, top speeds and sights
    glm::dvec2 soft_sums{0};                   // of the soft agents' outer radii, and their count

    void include(const CrowdTally& other) {
        worst.include(other.worst);
        needs.include(other.needs);
        shared_layers &= other.shared_layers;
        sums += other.sums;
        soft_sums += other.soft_sums;
    }

    // `elevation` is that of any one agent of the crowd.
    template <Vector V>
    void add(const CrowdAgent<V>& agent, const Guidance<V>& guidance, const SolverState<V>& state,
             T elevation, T dt) {
        if (guidance.has_rig) return void(shared_layers = 0);
        const Reach<T> reach = reach_of(agent, dt);
        include({reach,
                 {.has_slow_brakes = steers(agent) && has_slow_brakes(agent.vehicle),
                  .has_floors = agent.elevation != elevation,
                  .has_fixed = guidance.is_fixed,
                  .has_time_gaps = agent.time_gap > 0,
                  .has_corners = guidance.corner_side != 0,
                  .has_packs = guidance.stays || guidance.seeks_room || state.meets_pack,
                  .has_returners = guidance.returns,
                  .has_excess_speed = top_speed_of(agent.vehicle) != agent.vehicle.max_speed,
                  .has_ships = is_ship_or_plane(agent.vehicle)},
                 (steers(agent) ? agent.mask : 0) & agent.layers,
                 glm::dvec4(reach.radius, reach.stop, agent.vehicle.max_speed, state.sight)});
    }
};

template <Real T>
struct CrowdBounds : CrowdNeeds {
    bool has_layers = false;  // one agent may ignore another
    Reach<T> worst;
    Reach<T> usual_limit;  // an agent that exceeds this is an outlier
    T usual_range = 0;     // about how far agents look
    T soft_reach = 0;      // the mean outer radius of the soft agents
    bool has_soft = false;
    bool is_mostly_soft = false;  // so the few others may as well allow for the worst
};

// The bounds of `count` agents.
template <Real T>
CrowdBounds<T> bounds_of(std::span<const CrowdTally<T>> tallies, std::size_t count) {
    constexpr double outlying = 2;        // times the mean
    constexpr double radii_searched = 6;  // beyond the sight: the two bodies, and room for the sight to grow
    CrowdTally<T> all;
    for (const CrowdTally<T>& tally : tallies) all.include(tally);
    const glm::dvec4 mean = all.sums / static_cast<double>(greater(count, 1));
    return {all.needs,
            all.shared_layers == 0 || all.needs.has_floors || all.needs.has_fixed || all.soft_sums.y > 0,
            all.worst,
            {T(outlying * mean[0]), T(outlying * (mean[0] + mean[1])), T(outlying * mean[2])},
            T(radii_searched * mean[0] + mean[3]),
            T(all.soft_sums.x / greater(all.soft_sums.y, 1)),
            all.soft_sums.y > 0,
            all.soft_sums.y > 0.95 * static_cast<double>(count)};
}

// Fills `reaches`, by sorted index, with the worst reach that each agent has to allow for.
template <Vector V>
STEER_RARE void spread_outliers(std::span<const CrowdAgent<V>> agents, const CrowdBounds<Scalar<V>>& bounds,
                                const CellIndex<V>& cells, Scalar<V> dt,
                                std::vector<Reach<Scalar<V>>>& reaches) {
    using T = Scalar<V>;
    Reach<T> usual;
    T top_speed = 0;
    T least_acceleration = unlimited<T>;
    T longest_flip = 0;
    for (const std::uint32_t index : cells.order()) {
        const CrowdAgent<V>& agent = agents[index];
        const Reach<T> reach = reach_of(agent, dt);
        if (reach.exceeds(bounds.usual_limit)) continue;
        usual.include(reach);
        if (!steers(agent)) continue;
        top_speed = greater(top_speed, agent.vehicle.max_speed);
        least_acceleration = lesser(least_acceleration, max_acceleration(agent.vehicle));
        longest_flip = greater(longest_flip, flip_time(agent.vehicle));
    }
    reaches.assign(cells.order().size(), usual);
    for (std::size_t at = 0; at < reaches.size(); ++at) {
        const CrowdAgent<V>& agent = agents[cells.order()[at]];
        const Reach<T> reach = reach_of(agent, dt);
        if (!reach.exceeds(bounds.usual_limit) || has_rig(agent)) continue;
        reaches[at] = bounds.worst;
        // No usual agent needs to know of it from farther off than this; see `safety_sight`.
        const T closing = top_speed + reach.speed_without_avoidance;
        const T range = reach.radius + usual.radius + reach.stop + bounds.usual_range +
                        closing * (stopping_time(closing, least_acceleration, dt) + longest_flip);
        const V center = agent.vehicle.position;
        const auto widen_run = [&](std::uint32_t other, std::uint32_t end) {
            for (; other < end; ++other) {
                if (squared(agents[cells.order()[other]].vehicle.position - center) <= square(range))
                    reaches[other].include(reach);
            }
        };
        cells.for_each_run(cells.cell_of(center - range), cells.cell_of(center + range), widen_run);
    }
}

}  // namespace steer::detail::inline STEER_ISA
