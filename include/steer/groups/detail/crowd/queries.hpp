#pragma once

// Tells a game which agents are in some part of the world, from the crowd's own index.

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

#include <steer/geometry/cast.hpp>
#include <steer/groups/detail/crowd/agent_index.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct AgentQuery {
    using T = Scalar<V>;

    const Agents<V>& agents;
    IndexedBodies<V> nearby;
    ElevationRange<T> elevations{};

    [[nodiscard]] std::vector<AgentHandle> in_circle(V center, T radius) const {
        return find(center, center, radius, [&](const CrowdAgent<V>& agent) {
            return separation(outline_of(agent), center).gap <= radius ? 0 : unlimited<T>;
        });
    }

    // A body is in it if its nearest point is, or else one of the cone's two sides meets it.
    [[nodiscard]] std::vector<AgentHandle> in_cone(V apex, V direction, T range, T angle) const {
        if (!is_finite(direction) || direction == V(0) || !(angle >= 0)) return {};
        const V ahead = unit(direction);
        const auto half = sin_cos(lesser(angle / 2, pi<T>));
        return find(apex, apex, range, [&](const CrowdAgent<V>& agent) {
            const V left = left_of(ahead, agent.vehicle.position - apex);
            const std::array sides{ahead * half.cos + left * half.sin, ahead * half.cos - left * half.sin};
            const auto [gap, outward] = separation(outline_of(agent), apex);
            const auto meets = [&](V side) {
                return is_finite(distance_to_hit(agent, apex, apex + side * range, 0));
            };
            const bool is_in = gap <= range &&
                               (gap <= 0 || -detail::dot(outward, ahead) >= half.cos || any_of(sides, meets));
            return is_in ? 0 : unlimited<T>;
        });
    }

    [[nodiscard]] std::vector<AgentHandle> along(V from, V to, T radius) const {
        return find(from, to, radius,
                    [&](const CrowdAgent<V>& agent) { return distance_to_hit(agent, from, to, radius); });
    }

    // Hard agents keep a little gap, and soft ones do at a low frame rate.
    [[nodiscard]] std::vector<AgentHandle> touching(std::size_t index, T dt) const {
        const CrowdAgent<V>& self = agents.bodies[index];
        const auto slack = [&](const CrowdAgent<V>& agent) {
            const Vehicle<V>& body = agent.vehicle;
            const T cushion = T(tuning::cushion_steps) * body.max_speed * dt - agent.softness * body.radius;
            return clamped(is_soft(agent) ? cushion : 0, body.radius / 16, body.radius);
        };
        const V center = self.vehicle.position;
        const T reach = outer_radius(self) + slack(self) + nearby.index.largest_radius();
        return find(center, center, reach, [&](const CrowdAgent<V>& other) {
            const bool touches =
                &other != &self && other.elevation <= self.elevation + self.height &&
                self.elevation <= other.elevation + other.height &&
                separation(outline_of(self), outline_of(other)).gap <= slack(self) + slack(other);
            return touches ? 0 : unlimited<T>;
        });
    }

private:
    static T distance_to_hit(const CrowdAgent<V>& agent, V from, V to, T radius) {
        if (separation(outline_of(agent), from).gap <= radius) return 0;
        const auto hit = cast(shape_of(agent), Sweep<V>{from, to, radius});
        return hit ? hit->distance : unlimited<T>;
    }

    // Those within a distance of a line whose rank is finite, by rank and then by index.
    template <std::invocable<const CrowdAgent<V>&> Rank>
    [[nodiscard]] std::vector<AgentHandle> find(V from, V to, T distance, const Rank& rank_of) const {
        constexpr T most_pieces = 256;
        const T length = magnitude(to - from);
        if (!is_finite(length) || !is_finite(from) || is_nan(distance) || distance < 0) return {};
        std::vector<std::pair<T, std::size_t>> found;
        const auto meet = [&](std::size_t index) {
            const CrowdAgent<V>& agent = agents.bodies[index];
            if (agent.elevation < elevations.low || agent.elevation > elevations.high) return;
            if (const T rank = rank_of(agent); is_finite(rank)) found.emplace_back(rank, index);
        };
        const T reach = distance + agents.widest_rig;
        const T width = 4 * (reach + nearby.index.largest_radius());
        if (is_finite(width) && width > 0 && length < most_pieces * width) {
            const int pieces = static_cast<int>(length / width) + 1;
            for (int piece = 0; piece < pieces; ++piece)
                nearby.for_each_near(from + (to - from) * ((T(piece) + T(0.5)) / T(pieces)),
                                     reach + length / T(2 * pieces), meet);
        } else {
            for (std::size_t index = 0; index < agents.size(); ++index) meet(index);
        }
        std::sort(found.begin(), found.end());
        found.erase(std::unique(found.begin(), found.end()), found.end());
        std::vector<AgentHandle> handles;
        handles.reserve(found.size());
        for (const auto& [rank, index] : found) handles.push_back(agents.handles.handle_at(index));
        return handles;
    }
};

}  // namespace steer::detail::inline STEER_ISA
