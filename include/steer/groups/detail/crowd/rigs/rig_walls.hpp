#pragma once

// A rig as a round agent sees it. Its claim is a wall, and its way beyond that is ground to step out of.

#include <concepts>
#include <cstddef>
#include <utility>

#include <steer/groups/detail/crowd/level/line_of_sight.hpp>
#include <steer/groups/detail/crowd/rigs/claims.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

// The nearest piece gives a wall, and so does any that juts past that one.
template <Vector2 V>
void add_claim(const Mover<V>& mover, const CrowdAgent<V>& agent, const SolverAgent<V>& self, Scalar<V> sight,
               Neighborhood<V>& found) {
    using T = Scalar<V>;
    const V velocity = steers(*mover.agent) ? V(0) : mover.agent->vehicle.velocity;
    const T range = self.radius + sight * square(1 + share(magnitude(velocity), self.max_speed));
    Separation<V> nearest{range, V(0)};
    for (const Stretch<V>& piece : mover.claim()) {
        if (squared(piece.box.frame.position - self.position) > square(piece.box.reach() + range)) continue;
        const Separation<V> side = separation(piece.box, self.position);
        if (side.gap < nearest.gap && mover.is_level(piece, agent)) nearest = side;
    }
    if (nearest.normal == V(0)) return;
    found.add_wall(
        {-nearest.normal, nearest.gap - self.radius, greater(detail::dot(velocity, nearest.normal), 0)});
    Separation<V> jutting{range, V(0)};
    for (const Stretch<V>& piece : mover.claim().subspan(mover.claimed == 1 ? 1 : 0)) {
        const Separation<V> side = separation(piece.box, self.position);
        const T depth = side.gap * detail::dot(side.normal, nearest.normal);
        if (depth < nearest.gap - self.radius / 256 && side.gap < jutting.gap && mover.is_level(piece, agent))
            jutting = side;
    }
    if (jutting.normal != V(0)) found.add_wall({-jutting.normal, jutting.gap - self.radius});
}

// Lists the ground that a rig wants clear. Each piece of its way counts as round at both ends, so that the
// way out is to the side. A scripted rig is taken to go straight on.
template <Vector2 V>
void list_lanes(Mover<V>& mover) {
    using T = Scalar<V>;
    const Rig<V>& rig = mover.rig;
    mover.lanes.clear();
    if (mover.rounds.empty()) return;
    const auto add = [&](const Stretch<V>& piece, const Frame<V>& middle, T half_length, T radius) {
        mover.lanes.push_back({{middle, V(half_length, 0), radius + rig.width() / 6}, &piece});
    };
    if (const V velocity = mover.agent->vehicle.velocity; !steers(*mover.agent) && velocity != V(0)) {
        const T half = lesser(magnitude(velocity) * start_time(rig), 8 * rig.length()) / 2 + rig.length() / 2;
        add(mover.pieces[0], {mover.frame().position + unit(velocity) * half, unit(velocity)}, half,
            rig.width() / 2);
    }
    const T end = lesser(mover.way->station + mover.warning(), mover.hold.station - rig.width() / 8);
    for (const Stretch<V>& piece : mover.pieces) {
        if (piece.from >= end) break;
        if (piece.to <= piece.from) continue;
        const RoundedBox<V>& box = piece.box;
        piece.arc.is_pivot() ? add(piece, piece.start, 0, rig.reach())
                             : add(piece, box.frame, box.half_size.x, box.half_size.y + box.radius);
    }
}

// How far a point is outside a rig's lanes, and the direction in which that grows. It is unlimited from
// `most` on.
template <Vector2 V>
Separation<V> outside_of(const Mover<V>& mover, const CrowdAgent<V>& agent, V point, Scalar<V> most) {
    using T = Scalar<V>;
    const RoundedBox<V>* nearest = nullptr;
    for (const auto& [lane, piece] : mover.lanes) {
        const V local = lane.frame.local(point - lane.frame.position);
        const T squared_distance = square(greater(std::abs(local.x) - lane.half_size.x, 0)) + square(local.y);
        if (!(squared_distance < square(greater(most + lane.radius, 0))) || !mover.is_level(*piece, agent))
            continue;
        most = std::sqrt(squared_distance) - lane.radius;
        nearest = &lane;
    }
    return nearest ? separation(*nearest, point) : Separation<V>{unlimited<T>, V(0)};
}

// A throng that goes a rig's way has nowhere to step aside to, so the rig keeps behind it.
template <Vector2 V>
void keep_behind_throng(const Claims<V>& claims, const Snapshot<V>& snapshot, Mover<V>& mover) {
    constexpr std::ptrdiff_t least_throng = 8;
    const Way<V>& way = *mover.way;
    if (way.is_empty() || mover.roams) return;
    const V direction = way.stretches.front().direction();
    const auto is_along = [&](std::uint32_t at) {
        const SolverAgent<V>& other = snapshot.agents[at];
        return detail::dot(other.preferred, direction) > other.max_speed / 4 &&
               detail::dot(other.position - mover.agent->vehicle.position, direction) > mover.rig.front;
    };
    if (std::count_if(mover.rounds.begin(), mover.rounds.end(), is_along) < least_throng) return;
    list_lanes(mover);
    const auto count = std::count_if(mover.rounds.begin(), mover.rounds.end(), [&](std::uint32_t at) {
        const CrowdAgent<V>& other = claims.agent(snapshot.cells.order()[at]);
        return is_along(at) &&
               is_finite(outside_of(mover, other, other.vehicle.position, mover.rig.width() / 2).gap);
    });
    if (count < least_throng) return;
    const auto first = claims.first_walker(snapshot, mover, way, way.claim, way.station + mover.warning());
    mover.hold.include({first.station - mover.rig.length() / 2});
}

// One round agent among rigs. One of a higher priority does not step aside.
template <Vector2 V>
struct Bystander {
    using T = Scalar<V>;

    const Claims<V>& claims;
    std::size_t index;
    const CrowdAgent<V>& agent;

    [[nodiscard]] bool heeds(const Mover<V>& mover) const { return (agent.mask & mover.agent->layers) != 0; }

    [[nodiscard]] Separation<V> outside_all(V point, T most) const {
        Separation<V> nearest{unlimited<T>, V(0)};
        claims.for_each_near(index, [&](const Mover<V>& mover) {
            if (!heeds(mover) || (agent.priority > mover.agent->priority && steers(*mover.agent))) return;
            // Nor does one that keeps ahead, as in a squad.
            const V velocity = mover.agent->vehicle.velocity;
            if (mover.roams && detail::dot(agent.vehicle.velocity, velocity) > squared(velocity) * T(0.8))
                return;
            if (const Separation<V> side = outside_of(mover, agent, point, lesser(most, nearest.gap));
                side.gap < nearest.gap)
                nearest = side;
        });
        return nearest;
    }

    // The direction of the shortest walk out of all their ways. Where there is none, it runs as far as it
    // can.
    [[nodiscard]] V way_out(const Planner<V>& planner, const Separation<V>& nearest) const {
        const Vehicle<V>& body = agent.vehicle;
        std::pair<T, V> best{unlimited<T>, nearest.normal};
        for (const V direction : fan_around(nearest.normal)) {
            // It keeps to the way that it is going, unless another is much shorter.
            const T bias = 1 - detail::dot(body.velocity, direction) / body.max_speed / 4;
            const T cost = exit_cost(planner, direction, best.first / bias) * bias;
            if (cost < best.first) best = {cost, direction};
            if (best.first < 2 * (body.radius - nearest.gap)) break;
        }
        return best.second;
    }

private:
    [[nodiscard]] bool is_in_claim(V point) const {
        bool is_in = false;
        claims.for_each_near(index, [&](const Mover<V>& mover) {
            is_in = is_in || (heeds(mover) && any_of(mover.claim(), [&](const Stretch<V>& piece) {
                                  return separation(piece.box, point).gap < agent.vehicle.radius / 2 &&
                                         mover.is_level(piece, agent);
                              }));
        });
        return is_in;
    }

    // The length of the walk. One that ends at a wall costs more than any other, and the more the shorter it
    // is.
    [[nodiscard]] T exit_cost(const Planner<V>& planner, V direction, T most) const {
        constexpr int most_strides = 16;
        const Vehicle<V>& body = agent.vehicle;
        const T dead_end = 4096 * body.radius;
        T length = 0;
        for (int stride = 0; stride < most_strides && length < most; ++stride) {
            const T depth = body.radius - outside_all(body.position + direction * length, body.radius).gap;
            if (depth <= 0) break;
            if (length > 0 && is_in_claim(body.position + direction * length)) return dead_end - length;
            length += depth + body.radius / 4;
        }
        if (!(length < most)) return length;
        const T free = planner.free_distance(place_of(agent), body.position + direction * length,
                                             body.radius * Scalar<V>(0.9));
        return free < length ? dead_end - free : length;
    }
};

// `planner` gives the level as the agent sees it.
template <Vector2 V, std::invocable GetPlanner>
STEER_RARE void find_rig_walls(const Bystander<V>& bystander, const SolverAgent<V>& self, Scalar<V> sight,
                               Scalar<V> dt, const GetPlanner& planner, Neighborhood<V>& found) {
    bystander.claims.for_each_near(bystander.index, [&](const Mover<V>& mover) {
        if ((self.mask & mover.agent->layers) != 0) add_claim(mover, bystander.agent, self, sight, found);
    });
    if (self.is_fixed) return;
    const Separation<V> nearest = bystander.outside_all(self.position, self.radius + sight);
    const auto gap = nearest.gap - self.radius;
    if (gap < sight)
        found.add_soft_wall(
            {gap < -self.radius / 8 ? -bystander.way_out(planner(), nearest) : -nearest.normal, gap}, self,
            dt);
}

}  // namespace steer::detail::inline STEER_ISA
