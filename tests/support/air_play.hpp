#pragma once

// Steps a crowd in the air, and judges it from its bodies alone.

#include <algorithm>
#include <vector>

#include <steer/groups/crowd.hpp>

namespace support {

struct AirRecord {
    using V = glm::vec3;

    float overlap = 0;  // the deepest, as a share of the radii; soft agents' pairs are left out
    int moves = 0;
    int jolts =
        0;  // changes of velocity that the body's force cannot make, or that its engine does not point to
    std::vector<V> before{};

    void step(steer::Crowd<V>& crowd, float step_time, steer::ParallelFor parallel_for = {}) {
        note(crowd);
        crowd.step(step_time, parallel_for);
        judge(crowd, step_time);
    }

    void note(const steer::Crowd<V>& crowd) {
        before.clear();
        for (const auto& agent : crowd.agents()) before.push_back(agent.vehicle.velocity);
    }

    void judge(const steer::Crowd<V>& crowd, float step_time) {
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            const steer::CrowdAgent<V>& agent = crowd.agents()[i];
            const steer::Vehicle<V>& body = agent.vehicle;
            const auto hit = steer::nearest(crowd.volume, body.position, body.radius);
            if (hit && agent.obstacle_mask == steer::all_layers)
                overlap = std::max(overlap, 1 - hit->distance / body.radius);
            for (const auto& other : crowd.agents().first(agent.softness > 0 ? 0 : i)) {
                const float distance = glm::distance(body.position, other.vehicle.position);
                if (other.softness == 0)
                    overlap = std::max(overlap, 1 - distance / (body.radius + other.vehicle.radius));
            }
            moves += body.velocity != V(0) ? 1 : 0;
            jolts += agent.softness == 0 && is_jolt(body, before[i], step_time) ? 1 : 0;
        }
    }

    // Steps until all have arrived, and returns whether they have in time.
    bool run(steer::Crowd<V>& crowd, float seconds, float step_time = 0.05F) {
        for (float time = 0; time < seconds; time += step_time) {
            step(crowd, step_time);
            std::size_t arrived = 0;
            while (arrived < crowd.size() &&
                   crowd.status(crowd.handle_at(arrived)) == steer::CrowdStatus::arrived)
                ++arrived;
            if (arrived == crowd.size()) return true;
        }
        return false;
    }

    [[nodiscard]] bool is_clean() const { return overlap < 0.005F && jolts <= moves / 500; }

private:
    static bool is_jolt(const steer::Vehicle<V>& body, V earlier, float step_time) {
        const float most = steer::max_acceleration(body) * step_time;
        const V change = body.velocity - earlier;
        if (body.min_speed > 0)
            return std::abs(glm::length(body.velocity) - glm::length(earlier)) > 1.05F * most;
        const V pushed =
            body.has_main_engine ? body.facing * std::max(glm::dot(change, body.facing), 0.0F) : change;
        return glm::length(change) > 1.05F * most || glm::distance(change, pushed) > 0.05F * most;
    }
};

}  // namespace support
