#pragma once

// Ground that is kept clear for one agent, at a link or in a deadlock. To the others it is a soft wall, so
// idlers step aside and travelers wait.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/groups/detail/crowd/solver/neighbors.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct Clearing {
    using T = Scalar<V>;

    std::uint32_t owner;
    Place<V> from;
    Place<V> to;
    T radius;
    T height;              // above the straight line
    std::uint32_t layers;  // the owner's
    bool is_in_use;        // whether the owner has set off, so that it is too late to cross its way
    bool is_soft = false;  // if so, the owner pushes round bodies aside, and only those who drive keep out
    bool breaks_deadlock = false;  // if so, idlers who outrank the owner may stay
    bool bars_owner = false;

    [[nodiscard]] T left_edge() const { return lesser(from.point.x, to.point.x) - radius; }

    // The nearest side of the part that a body of this height could touch, from a place. Nothing if the body
    // is above or below all of it. `rise` is how far the body may yet go up or down.
    [[nodiscard]] std::optional<Hit<V>> side_for(const Place<V>& place, T body_height, T rise = 0) const {
        const auto [low, high] = from.elevation <= to.elevation ? std::pair(from, to) : std::pair(to, from);
        const T least = place.elevation - height - rise;
        const T most = place.elevation + body_height + rise;
        if (least > high.elevation || most < low.elevation) return std::nullopt;
        const V way = high.point - low.point;
        const T climb = high.elevation - low.elevation;
        return nearest(Segment<V>{low.point + way * share(least - low.elevation, climb),
                                  high.point - way * share(high.elevation - most, climb), radius},
                       place.point);
    }

    // As seen from above.
    [[nodiscard]] bool crosses(const Clearing& other) const {
        const auto parts = [](const Clearing& a, const Clearing& b) {
            const V way = a.to.point - a.from.point;
            return wedge(way, b.from.point - a.from.point) * wedge(way, b.to.point - a.from.point) < 0;
        };
        return parts(*this, other) && parts(other, *this);
    }

    // Whether a body is in it now, or would be after braking.
    [[nodiscard]] bool is_entered_by(const CrowdAgent<V>& agent, T dt) const {
        const Vehicle<V>& body = agent.vehicle;
        const auto side = side_for(place_of(agent), agent.height);
        if (!side) return false;
        const T closing = steers(agent) ? greater(-detail::dot(body.velocity, side->normal), 0) : 0;
        const T braking =
            closing > 0 ? closing * stopping_time(magnitude(body.velocity), max_acceleration(body), dt) : 0;
        return side->distance - braking < outer_radius(agent) - radius * margin_share;
    }

    // The part of its radius that is only a margin, so that those who are just outside count as out.
    static constexpr T margin_share = T(1) / 24;
};

template <Vector V>
class Clearings {
public:
    using T = Scalar<V>;

    [[nodiscard]] bool is_empty() const { return list_.empty(); }
    [[nodiscard]] const std::vector<Clearing<V>>& list() const { return list_; }

    void clear() {
        list_.clear();
        widest_ = 0;
    }

    void drop_deadlocks() {
        std::erase_if(list_, [](const Clearing<V>& each) { return each.breaks_deadlock; });
    }

    // The list stays sorted along x.
    void add(const Clearing<V>& clearing) {
        const auto place =
            std::upper_bound(list_.begin(), list_.end(), clearing.left_edge(),
                             [](T x, const Clearing<V>& other) { return x < other.left_edge(); });
        list_.insert(place, clearing);
        widest_ =
            greater(widest_, std::abs(clearing.to.point.x - clearing.from.point.x) + 2 * clearing.radius);
    }

    // Whether an agent is in the clearing of another who is breaking a deadlock.
    [[nodiscard]] bool is_in_deadlock(std::size_t i, const CrowdAgent<V>& agent) const {
        return any_of(list_, [&](const Clearing<V>& each) {
            const auto side = each.side_for(place_of(agent), agent.height);
            return each.breaks_deadlock && each.owner != i && side && side->distance < agent.vehicle.radius;
        });
    }

    STEER_RARE void find_walls(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                               const SolverAgent<V>& self, T sight, T dt, Neighborhood<V>& found) const {
        const CrowdAgent<V>& agent = agents.bodies[i];
        const T reach = self.radius + sight;
        T rise = 0;
        if constexpr (Vector2<V>)
            rise = level.has_floors() ? level.slope_under(agent, agents.paths[i]) * reach : 0;
        auto each =
            std::lower_bound(list_.begin(), list_.end(), self.position.x - reach - widest_,
                             [](const Clearing<V>& clearing, T x) { return clearing.left_edge() < x; });
        for (; each != list_.end() && each->left_edge() < self.position.x + reach; ++each) {
            if (each->owner == i ? !each->bars_owner : (agent.mask & each->layers) == 0) continue;
            if (each->is_soft) continue;
            if (each->breaks_deadlock && agent.priority > agents.bodies[each->owner].priority &&
                agents.is_idle(i) && agents.orders[i].outcome.delay != Delay::stuck)
                continue;
            const auto side = each->side_for(place_of(agent), agent.height, rise);
            if (!side || side->distance >= reach) continue;
            const T gap = side->distance - self.radius;
            const bool seeks_exit =
                !each->is_in_use && gap < -each->radius * each->margin_share / 2 && !agents.paths[i].way_out;
            found.add_soft_wall(
                {seeks_exit ? -way_out(*each, level.planner_for(agent, agents.paths[i]), agent, *side)
                            : -side->normal,
                 gap},
                self, dt);
        }
    }

private:
    // The shortest way out may lead into a real wall. In a niche, it takes the way that leads farthest.
    static V way_out(const Clearing<V>& clearing, const Planner<V>& planner, const CrowdAgent<V>& agent,
                     const Hit<V>& side) {
        const Vehicle<V>& body = agent.vehicle;
        const T depth = body.radius - side.distance;
        const T across = 2 * (clearing.radius + body.radius);
        V best = side.normal;
        T farthest = side.distance;
        for (const V direction : fan_around(side.normal)) {
            const T outward = detail::dot(direction, side.normal);
            const T length = outward * across > depth ? depth / outward : across;
            const T free = planner.free_distance(place_of(agent), body.position + direction * length,
                                                 body.radius * T(0.9));
            if (free >= length) return direction;
            const auto end =
                clearing.side_for({body.position + direction * free, agent.elevation}, agent.height);
            if (!end || end->distance <= farthest) continue;
            best = direction;
            farthest = end->distance;
        }
        return best;
    }

    std::vector<Clearing<V>> list_;
    T widest_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA
