#pragma once

// `priority(avoid_obstacles, arrive)` as a game would write it by hand in glm: for circles that stand still,
// in closed form, and with no care for degenerate input.

#include <algorithm>
#include <cmath>
#include <span>

#include <glm/geometric.hpp>

#include <steer/agent/vehicle.hpp>
#include <steer/geometry/shapes.hpp>

namespace support {

using Rocks = std::span<const steer::Circle<glm::vec2>>;

struct RockHit {
    const steer::Circle<glm::vec2>* rock = nullptr;
    float distance = 0;
};

inline float saturated(float x) { return std::clamp(x, 0.0F, 1.0F); }

inline glm::vec2 turned(glm::vec2 way, glm::vec2 side, float angle) {
    return way * std::cos(angle) + side * std::sin(angle);
}

inline RockHit sweep_rocks(Rocks rocks, glm::vec2 from, glm::vec2 way, float length, float radius) {
    RockHit first{nullptr, length};
    for (const auto& rock : rocks) {
        const glm::vec2 offset = rock.center - from;
        const float along = glm::dot(offset, way);
        const float chord =
            (rock.radius + radius) * (rock.radius + radius) - glm::dot(offset, offset) + along * along;
        if (chord <= 0 || along <= 0) continue;
        const float distance = std::max(along - std::sqrt(chord), 0.0F);
        if (distance < first.distance) first = {&rock, distance};
    }
    return first;
}

// The smallest turn toward a side after which the sweep is clear, or at least `limit`.
inline float opening_angle(Rocks rocks, glm::vec2 from, glm::vec2 way, glm::vec2 side, float length,
                           float radius, RockHit hit, float limit) {
    float angle = 0;
    for (; hit.rock != nullptr && angle < limit;
         hit = sweep_rocks(rocks, from, turned(way, side, angle), length, radius)) {
        const glm::vec2 offset = hit.rock->center - from;
        const float squared = glm::dot(offset, offset);
        const float tangent =
            std::max(squared - (hit.rock->radius + radius) * (hit.rock->radius + radius), 0.0F);
        const float along =
            tangent <= length * length ? std::sqrt(tangent) : (length * length + tangent) / (2 * length);
        const float past = std::atan2(glm::dot(offset, side), glm::dot(offset, way)) +
                           std::acos(std::min(along / std::sqrt(squared), 1.0F));
        angle = std::max(angle, past) + 0.002F;
    }
    return angle;
}

inline glm::vec2 glm_wish(const steer::Vehicle<glm::vec2>& me, glm::vec2 goal, Rocks rocks) {
    using V = glm::vec2;
    const float acceleration = me.max_force / me.mass;
    const float left = glm::distance(me.position, goal);
    const V arriving =
        left > 1e-5F
            ? (goal - me.position) * (std::min(me.max_speed, std::sqrt(1.6F * acceleration * left)) / left)
            : V(0);
    const float speed = glm::length(me.velocity);
    if (speed == 0) return arriving;

    const float margin = me.radius / 2;
    float gap = margin;
    V outward(0);
    for (const auto& rock : rocks) {
        const V offset = me.position - rock.center;
        const float within = rock.radius + me.radius + gap;
        if (glm::dot(offset, offset) >= within * within) continue;
        gap = glm::length(offset) - rock.radius - me.radius;
        outward = glm::normalize(offset);
    }
    const auto to_rest = [&](float from) {
        return from * from / (2 * acceleration) + from * me.response_time;
    };
    const float reach = 2 * to_rest(speed) + 3 * me.radius * speed / me.max_speed;
    const V way = me.velocity / speed;
    const RockHit hit = sweep_rocks(rocks, me.position, way, reach, me.radius + gap);
    if (hit.rock == nullptr && gap == margin) return arriving;
    const float clear = sweep_rocks(rocks, me.position, way, reach + 3 * me.radius, me.radius).distance;
    if (left < clear && speed * speed < 2 * acceleration * clear &&
        glm::dot(goal - me.position, way) >= 0.9995F * left)
        return arriving;

    V sum(0);
    float remaining = 1;
    const auto add = [&](V velocity, float strength) {
        sum += velocity * (remaining * strength);
        remaining *= 1 - strength;
    };
    const auto push_off = [&](V normal, float room) {
        const float closing = std::max(-glm::dot(me.velocity, normal), 0.0F);
        add(me.velocity + normal * (closing + me.max_speed / 2),
            saturated(to_rest(closing) / (0.4F * room) - 1));
    };
    if (gap < margin) push_off(outward, gap);
    const float intrusion = 1 - gap / margin;
    float strength = intrusion * saturated(2 * speed / me.max_speed);
    V direction = way;
    if (hit.rock != nullptr) {
        const V normal = glm::normalize(me.position + way * hit.distance - hit.rock->center);
        push_off(normal, glm::dot(me.position - hit.rock->center, normal) - hit.rock->radius - me.radius);
        const V side = V(-way.y, way.x) * (way.x * normal.y > way.y * normal.x ? 1.0F : -1.0F);
        const float first = opening_angle(rocks, me.position, way, side, reach, me.radius + gap, hit, 3.14F);
        const float other = opening_angle(rocks, me.position, way, -side, reach, me.radius + gap, hit, first);
        const float urgency = saturated((reach - hit.distance) / std::max(reach - to_rest(speed), reach / 4));
        strength += (1 - strength) * urgency * saturated(std::min(first, other) / 0.25F);
        direction = turned(way, other < first ? -side : side, std::min(first, other) + 0.25F);
    }
    add(glm::normalize(direction + outward * (intrusion / 2)) * me.max_speed, strength);
    return sum + arriving * remaining;
}

}  // namespace support
