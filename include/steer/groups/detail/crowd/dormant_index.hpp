#pragma once

// Finds the agents that may be left out of a step, by position. It only lists candidates for exact tests, so
// no result depends on when it was built, and it is not saved.

#include <concepts>
#include <cstdint>
#include <vector>

#include <steer/geometry/detail/cell_index.hpp>
#include <steer/groups/detail/crowd/agents.hpp>
#include <steer/groups/detail/crowd/solver/bounds.hpp>

namespace steer::detail::inline STEER_ISA {

// How near something must come to concern an agent.
template <Real T>
struct Alertness {
    T reach = 0;  // from its center
    T lead = 0;   // the time that it needs to get out of the way of what will not stop

    [[nodiscard]] T against(T speed) const { return reach + (speed > 0 ? speed * lead : 0); }
};

template <Vector V>
Alertness<Scalar<V>> alertness_of(const CrowdAgent<V>& agent, Scalar<V> dt) {
    const Vehicle<V>& vehicle = agent.vehicle;
    const auto room = outer_radius(agent) * Scalar<V>(1.75);  // to lean on another in a pack
    if (!steers(agent)) return {room + magnitude(vehicle.velocity) * dt};
    const auto stop = reach_of(agent, dt).stop;
    return {room + stop, 2 * (stop + 4 * vehicle.radius) / top_speed_of(vehicle) + vehicle.response_time};
}

template <Vector V>
class DormantIndex {
public:
    using T = Scalar<V>;

    bool is_stale = true;  // set it when such an agent has moved, or has another index

    void reserve(std::size_t count) {
        cells_.reserve(count);
        members_.reserve(count);
    }

    // Call it before the paces move on to this step.
    void update(const Agents<V>& agents, T dt) {
        if (!std::exchange(is_stale, false) && dt <= dt_ && !has_slow_) return;
        dt_ = dt;
        worst_ = {};
        has_slow_ = false;
        members_.clear();
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const Pace<T>& pace = agents.paces[i];
            if (pace.is_stepped && !pace.is_resting && pace.interval == 1) continue;
            const Alertness<T> own = alertness_of(agents.bodies[i], pace.owed_after(dt));
            worst_ = {greater(worst_.reach, own.reach), greater(worst_.lead, own.lead)};
            has_slow_ = has_slow_ || pace.interval > 1;
            members_.push_back(static_cast<std::uint32_t>(i));
        }
        const auto position_of = [&](std::size_t k) { return agents.bodies[members_[k]].vehicle.position; };
        const auto width = static_cast<double>(4 * worst_.reach);
        cells_.build(members_.size(), position_of, is_finite(width) && width > 0 ? width : 1, {});
        cells_.rename(members_);
    }

    // Visits at least each whose body comes within a distance of a point. An index may be out of date.
    template <std::invocable<std::size_t> Visit>
    void for_each_candidate(V point, T distance, const Visit& visit) const {
        for_each_in(expanded(Box<V>{point, point}, distance + worst_.reach), visit);
    }

    // Visits those who are left out of this step, and whom something in a box with a speed would concern.
    template <std::invocable<std::size_t> Visit>
    void for_each_near(const Agents<V>& agents, const Box<V>& box, T speed, T dt, const Visit& visit) const {
        if (!(box.min.x <= box.max.x)) return;
        for_each_in(expanded(box, 2 * worst_.against(speed)), [&](std::size_t i) {
            const CrowdAgent<V>& agent = agents.bodies[i];
            if (!agents.paces[i].is_stepped &&
                distance_to(box, agent.vehicle.position) <= 2 * alertness_of(agent, dt).against(speed))
                visit(i);
        });
    }

    // Visits those who are left out of this step, and whom an agent that takes part must see or may disturb.
    template <std::invocable<std::size_t> Visit>
    void for_each_neighbor(const Agents<V>& agents, std::size_t i, const Visit& visit) const {
        const CrowdAgent<V>& agent = agents.bodies[i];
        const Vehicle<V>& vehicle = agent.vehicle;
        const bool looks_ahead =
            !agents.orders[i].outcome.has_arrived || agents.orders[i].has_wish || vehicle.velocity != V(0);
        T own_sight = agents.memories[i].solver.sight;
        if constexpr (Vector2<V>) {
            if (agents.is_rig(i)) own_sight = full_stop(rig_of(agent)) + 2 * outer_radius(agent);
        }
        const T sight = looks_ahead || (agents.is_rig(i) && !agents.drives[i].is_parked())
                            ? own_sight + 3 * vehicle.radius
                            : 0;
        const T reach = alertness_of(agent, agents.paces[i].owed).reach + sight;
        const T speed = steers(agent) && agent.mask == all_layers ? 0 : magnitude(vehicle.velocity);
        const auto visit_around = [&](const Box<V>& box, T own_reach) {
            for_each_in(expanded(box, own_reach + worst_.against(speed)), [&](std::size_t other) {
                if (agents.paces[other].is_stepped) return;
                const CrowdAgent<V>& body = agents.bodies[other];
                if (distance_to(box, body.vehicle.position) <=
                    own_reach + alertness_of(body, agents.paces[other].owed).against(speed))
                    visit(other);
            });
        };
        visit_around({vehicle.position, vehicle.position}, reach);
        if constexpr (Vector2<V>) {
            if (agents.stage_of(i) == CrossingStage::none || !agents.crossings[i].has_lane()) return;
            const Crossing<V>& lane = agents.crossings[i];
            const V first = lane.motion == LinkMotion::by_game ? lane.end.point : lane.start.point;
            visit_around(merged(Box<V>{first, first}, {lane.end.point, lane.end.point}),
                         reach + lane.clear_radius);
        }
    }

private:
    template <class Visit>
    void for_each_in(const Box<V>& box, const Visit& visit) const {
        const auto visit_run = [&](std::size_t at, std::size_t end) {
            for (; at < end; ++at) visit(cells_.order()[at]);
        };
        if (!is_bounded(box)) return visit_run(0, members_.size());
        const Box<V> padded = expanded(box, 4 * resolution(box));
        cells_.for_each_run(cells_.cell_of(padded.min), cells_.cell_of(padded.max), visit_run);
    }

    CellIndex<V> cells_;
    std::vector<std::uint32_t> members_;
    Alertness<T> worst_;  // for a step of `dt_`
    T dt_ = 0;
    bool has_slow_ = false;  // whose steps grow as they wait
};

}  // namespace steer::detail::inline STEER_ISA
