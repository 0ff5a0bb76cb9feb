#pragma once

// The walls beside an agent in the air. walls.hpp has those on the ground.

#include <array>
#include <variant>

#include <steer/groups/detail/crowd/level/walls.hpp>

namespace steer::detail::inline STEER_ISA {

// Stands a plane in for each solid near an agent. The plane at a solid's nearest point would have a fast
// agent brake for every rock that it passes. So it takes the one that leaves most room beside its way to a
// stop.
template <Vector3 V>
struct AirWalls {
    using T = Scalar<V>;

    const SolverAgent<V>& agent;
    T dt;
    Neighborhood<V>& found;

    V to_stop = agent.velocity * (agent.braking_time + dt);
    T gain = agent.acceleration * dt;
    T speed = magnitude(agent.velocity) + gain;
    T time = stopping_time(speed, agent.acceleration, dt) + agent.flip_time();

    // The gap beyond which a wall cannot matter in this step, if the agent closes on it at a speed.
    [[nodiscard]] T concern(T closing) const {
        return T(1.5) * (greater(closing, 0) + gain) * time + 2 * agent.radius;
    }

    // Its distance is that of the plane from the agent.
    [[nodiscard]] Hit<V> surface_of(const auto& solid) const {
        constexpr int rounds = 4;
        const auto room_at = [&](const Hit<V>& hit) {
            return hit.distance + lesser(detail::dot(to_stop, hit.normal), 0);
        };
        Hit<V> best = nearest(solid, agent.position);
        Hit<V> hit = best;
        for (int round = 0; round < rounds && best.distance > agent.radius; ++round) {
            hit = nearest(solid,
                          agent.position + to_stop * share_along(V(0), to_stop, hit.point - agent.position));
            hit.distance = detail::dot(agent.position - hit.point, hit.normal);
            if (hit.distance >= agent.radius && room_at(hit) > room_at(best)) best = hit;
        }
        return best;
    }

    void add(const Hit<V>& surface) const {
        const T gap = surface.distance - agent.radius;
        if (gap < concern(-detail::dot(agent.velocity, surface.normal)))
            found.add_wall({-surface.normal, gap});
    }

    void add_shapes(const Obstacles<V>& shapes, T sight) const {
        const T reach = agent.radius + lesser(sight, concern(speed));
        shapes.for_each_near(agent.position, reach, [&](const Shape<V>& shape, ObstacleHandle handle) {
            const std::size_t index = *shapes.index_of(handle);
            if ((shapes.layers(index) & agent.obstacle_mask) != 0 && shapes.velocity(index) == V(0))
                add(surface_of(shape));
        });
        if (shapes.speed_bound() > 0)
            found.find_walls(agent, shapes, sight,
                             [&](ObstacleHandle handle) { return velocity_of(shapes, handle) != V(0); });
    }

    // The nearest first, leaving out all that lie behind an earlier one's plane.
    void add_parts(const volume::Solids<V>& solids, T sight) const {
        const T reach = agent.radius + lesser(sight, concern(speed));
        const T tolerance = agent.radius / 1024 + 4 * resolution(agent.position);
        std::array<Hit<V>, 3 * most_walls> surfaces;
        for (std::size_t count = 0;; ++count) {
            const auto solid =
                solids.nearest_before({surfaces.data(), count}, agent.position, reach, tolerance);
            if (!solid) return;
            const auto distance = [&](const auto& each) { return nearest(each, agent.position).distance; };
            if (count == surfaces.size())
                return found.leave_out_walls_beyond(std::visit(distance, *solid) - agent.radius);
            surfaces[count] = std::visit([&](const auto& each) { return this->surface_of(each); }, *solid);
            add(surfaces[count]);
        }
    }
};

// Lists the walls within a gap of `sight` of the agent at an index.
template <Vector3 V>
void find_walls(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                const Clearings<V>& clearings, const SolverAgent<V>& agent, Scalar<V> sight, Scalar<V> dt,
                Neighborhood<V>& found) {
    const AirWalls<V> walls{agent, dt, found};
    walls.add_shapes(level.world.shapes, sight);
    if (!level.world.outlines.shapes().empty()) walls.add_parts(level.ground_for(agent.obstacle_mask), sight);
    if (level.sliding.speed_bound() > 0) found.find_walls(agent, level.sliding, sight);
    if (const std::optional<V>& way_out = agents.paths[i].way_out) {
        open_way_out(*way_out, agent, found);
        return found.add_soft_wall({unit(agent.position - *way_out), -agent.radius}, agent, dt);
    }
    if (!clearings.is_empty() && (!agent.is_fixed || agent.velocity != V(0)))
        clearings.find_walls(agents, i, level, agent, sight, dt, found);
}

}  // namespace steer::detail::inline STEER_ISA
