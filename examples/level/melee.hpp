// Giants for the army to fight. Its units only name their targets, and the crowd spreads them around each.
#pragma once

#include <algorithm>
#include <vector>

#include <steer/groups/crowd.hpp>

namespace level {

struct Melee {
    using V = glm::vec2;
    static constexpr float giant_radius = 1.5F;
    static constexpr float weapon_range = 0.3F;

    struct Giant {
        steer::AgentHandle agent;
        float health = 120;  // seconds of one unit's blows
    };

    std::vector<Giant> giants;

    [[nodiscard]] bool is_giant(steer::AgentHandle agent) const {
        return std::any_of(giants.begin(), giants.end(),
                           [&](const Giant& giant) { return giant.agent == agent; });
    }

    /// A giant holds its position, so units on their way elsewhere route around it.
    void add_giant(steer::Crowd<V>& crowd, V position) {
        giants.push_back({crowd.add({{.position = position, .radius = giant_radius}})});
        crowd.hold_position(giants.back().agent);
    }

    /// Sends each unit to its nearest giant. Those that have arrived are in range, and strike.
    void step(steer::Crowd<V>& crowd, float dt) {
        for (std::size_t i = 0; !giants.empty() && i < crowd.size(); ++i) {
            const steer::AgentHandle unit = crowd.handle_at(i);
            if (is_giant(unit)) continue;
            const auto distance = [&](const Giant& giant) {
                return glm::distance(crowd.find_vehicle(giant.agent)->position, crowd.vehicle(i).position);
            };
            Giant& nearest =
                *std::min_element(giants.begin(), giants.end(),
                                  [&](const Giant& a, const Giant& b) { return distance(a) < distance(b); });
            crowd.approach_agent(unit, nearest.agent, weapon_range);
            if (crowd.status(unit) == steer::CrowdStatus::arrived) nearest.health -= dt;
        }
        std::erase_if(giants,
                      [&](const Giant& giant) { return giant.health <= 0 && crowd.remove(giant.agent); });
    }
};

}  // namespace level
