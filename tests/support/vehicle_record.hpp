#pragma once

// Judges a crowd's agents that do not sidestep from their poses alone, step by step.

#include <algorithm>
#include <cmath>
#include <vector>

#include <steer/geometry/overlap.hpp>
#include <steer/groups/crowd.hpp>

namespace support {

template <steer::Vector2 V>
steer::OrientedBox<V> box_of(const steer::CrowdAgent<V>& agent) {
    const auto [front, back, width] = agent.box;
    const steer::Vehicle<V>& body = agent.vehicle;
    return {body.position + body.facing * ((front - back) / 2), V((front + back) / 2, width / 2),
            body.facing};
}

// Negative in overlap.
template <steer::Vector2 V>
steer::Scalar<V> gap_to(const steer::CrowdAgent<V>& agent, const steer::Shape<V>& shape) {
    if (agent.box.width > 0) return steer::gap_between(box_of(agent), shape).distance;
    return steer::nearest(shape, agent.vehicle.position).distance - agent.vehicle.radius;
}

template <steer::Vector2 V>
steer::Scalar<V> gap_to(const steer::CrowdAgent<V>& agent, const steer::CrowdAgent<V>& other) {
    return other.box.width > 0
               ? gap_to<V>(agent, box_of(other))
               : gap_to<V>(agent, steer::Circle<V>{other.vehicle.position, other.vehicle.radius});
}

template <steer::Vector2 V>
struct VehicleRecord {
    using T = steer::Scalar<V>;

    T overlap = 0;  // the deepest, as a share of the half widths
    T slip = 0;     // the widest angle between a move and the facing, beyond what a turn explains
    T swerve = 0;   // the sharpest turn, as a share of what the turn rate and the turning radius allow
    T jolt = 0;     // the greatest change of speed, as a share of what the force allows
    int reversals = 0;
    int moves = 0;
    int jolts = 0;  // moves beyond the force

    // The agents must be the same ones each time. Those that sidestep are judged only for overlap.
    void add(std::span<const steer::CrowdAgent<V>> agents, const steer::Obstacles<V>& obstacles, T step) {
        for (std::size_t i = 0; i < agents.size(); ++i) {
            add_overlap(agents, obstacles, i);
            if (before_.size() == i) before_.push_back({agents[i].vehicle});
            if (!agents[i].sidesteps || agents[i].box.width > 0 || agents[i].turn_radius > 0)
                add_move(agents[i], step, before_[i]);
        }
    }

    [[nodiscard]] bool is_clean() const {
        return overlap < T(0.002) && slip < T(0.01) && swerve < T(1.02) && jolts <= moves / 1000;
    }

private:
    struct Before {
        steer::Vehicle<V> body;
        T speed = 0;
        T gear = 0;
    };

    void add_overlap(std::span<const steer::CrowdAgent<V>> agents, const steer::Obstacles<V>& obstacles,
                     std::size_t i) {
        const auto reach_of = [](const auto& each) {
            return each.box.front + each.box.back + each.vehicle.radius;
        };
        const steer::CrowdAgent<V>& agent = agents[i];
        const steer::Vehicle<V>& body = agent.vehicle;
        for (const steer::CrowdAgent<V>& other : agents.first(i)) {
            if (glm::distance(body.position, other.vehicle.position) < reach_of(agent) + reach_of(other) &&
                std::abs(agent.elevation - other.elevation) <= agent.height)
                overlap = std::max(overlap, -gap_to(agent, other) / (body.radius + other.vehicle.radius));
        }
        obstacles.for_each_near(body.position, reach_of(agent),
                                [&](const steer::Shape<V>& shape, steer::ObstacleHandle) {
                                    overlap = std::max(overlap, -gap_to(agent, shape) / body.radius);
                                });
    }

    void add_move(const steer::CrowdAgent<V>& agent, T step, Before& before) {
        const steer::Vehicle<V>& body = agent.vehicle;
        const T rounding =
            16 * std::numeric_limits<T>::epsilon() * (glm::length(body.position) + body.radius);
        const V move = body.position - before.body.position;
        const V middle = steer::unit(body.facing + before.body.facing);
        const T turn = steer::angle_between(before.body.facing, body.facing);
        const T run = glm::length(move);
        const T speed = std::copysign(run, glm::dot(move, middle)) / step;
        // One that drives may turn one way and then back within a step.
        const T most_turn = agent.turn_radius > 0 ? run / agent.turn_radius
                            : agent.box.width > 0 ? std::min(body.max_turn_rate * step, T(0.1))
                                                  : 0;
        if (run > rounding)
            slip = std::max(slip, (std::abs(steer::wedge(middle, move)) - rounding) / run -
                                      std::max(turn / 2, most_turn / 4));
        swerve = std::max({swerve, (turn - T(1e-4)) / (body.max_turn_rate * step),
                           (turn - T(1e-4)) * agent.turn_radius / (run + rounding)});
        const T change =
            (std::abs(speed - before.speed) - 2 * rounding / step) / (steer::max_acceleration(body) * step);
        jolt = std::max(jolt, change);
        jolts += change > T(1.02) ? 1 : 0;
        moves += run > rounding ? 1 : 0;
        const bool rolls = std::abs(speed) > body.max_speed / 20;
        reversals += rolls && before.gear * speed < 0 ? 1 : 0;
        before = {body, speed, rolls ? speed : before.gear};
    }

    std::vector<Before> before_;
};

}  // namespace support
