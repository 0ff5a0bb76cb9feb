#pragma once

// The pass that shares out the links. Agents are admitted in the order in which they came, each to a lane
// whose landing is then kept clear. Nobody is admitted whose start or landing is in another's clearing. So a
// link serves one direction at a time, and nobody with a lane waits for another who has one. Soft agents whom
// the crowd carries do not wait for each other: they pour across, and push apart where they land.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <steer/groups/detail/crowd/level/clearing.hpp>
#include <steer/groups/detail/crowd/links/carry.hpp>
#include <steer/groups/detail/crowd/links/lanes.hpp>
#include <steer/groups/detail/crowd/links/queuing.hpp>

namespace steer::detail::inline STEER_ISA {

// The landing of an agent with a lane and, if the crowd carries it, all its way there.
template <Vector2 V>
Clearing<V> clearing_for(const Crossing<V>& crossing, const CrowdAgent<V>& agent, std::size_t index) {
    return {.owner = static_cast<std::uint32_t>(index),
            .from = crossing.motion != LinkMotion::by_game ? crossing.start : crossing.end,
            .to = crossing.end,
            .radius = crossing.clear_radius,
            .height = agent.height + crossing.arc_height,
            .layers = agent.layers,
            .is_in_use = crossing.stage > CrossingStage::admitted && !is_kept_waiting(agent, crossing),
            .is_soft = is_soft(agent) && crossing.motion != LinkMotion::by_game};
}

// Whether an agent would be in a clearing at either end of its lane.
template <Vector2 V>
bool touches(const Clearing<V>& clearing, const Crossing<V>& lane, const CrowdAgent<V>& agent) {
    return any_of(std::array{lane.start, lane.end}, [&](const Place<V>& end) {
        const auto side = clearing.side_for(end, agent.height);
        return side && side->distance < agent.vehicle.radius;
    });
}

// Whether two agents cannot both have their lanes. The first is asking for this one.
template <Vector2 V>
bool clash(const Agents<V>& agents, std::size_t i, const Crossing<V>& lane, std::size_t other) {
    const Crossing<V>& other_lane = agents.crossings[other];
    if (other_lane.link == lane.link && other_lane.is_reversed != lane.is_reversed) return true;
    const auto own_clearing = clearing_for(lane, agents.bodies[i], i);
    const auto other_clearing = clearing_for(other_lane, agents.bodies[other], other);
    if (own_clearing.is_soft && other_clearing.is_soft) return false;
    return touches(other_clearing, lane, agents.bodies[i]) ||
           touches(own_clearing, other_lane, agents.bodies[other]) || own_clearing.crosses(other_clearing);
}

// Whether an agent's lane would be in the way of another, who is breaking a deadlock.
template <Vector2 V>
bool hems_in(const Agents<V>& agents, std::size_t i, const Crossing<V>& lane, const Clearings<V>& deadlocks) {
    return any_of(deadlocks.list(), [&](const Clearing<V>& other) {
        const auto side = clearing_for(lane, agents.bodies[i], i).side_for(other.to, other.height);
        return other.owner != i && side && side->distance < 2 * other.radius;
    });
}

// Whether nobody is in an agent's clearing, or too fast to stop before it. One who will never leave it need
// only be clear of the agent's body.
template <Vector2 V>
bool is_clear(const Clearing<V>& clearing, const Agents<V>& agents, const IndexedBodies<V>& nearby,
              Scalar<V> dt) {
    const CrowdAgent<V>& agent = nearby.bodies[clearing.owner];
    const V middle = (clearing.from.point + clearing.to.point) / Scalar<V>(2);
    const auto reach = magnitude(clearing.to.point - middle) + clearing.radius +
                       queue_range(agent.vehicle, dt) + 2 * agents.widest_rig;
    Clearing<V> least = clearing;
    least.radius = agent.vehicle.radius / (1 - clearing.margin_share);
    bool is_entered = false;
    nearby.for_each_near(middle, reach, [&](std::size_t other) {
        const CrowdAgent<V>& body = nearby.bodies[other];
        if (clearing.is_soft && !agents.is_rig(other)) return;
        is_entered =
            is_entered || (other != clearing.owner && (agent.mask & body.layers) != 0 &&
                           (agents.orders[other].is_stationary ? least : clearing).is_entered_by(body, dt));
    });
    return !is_entered;
}

// Lets an admitted agent enter its link, once it is at the start and its way is clear. One that has taken too
// long goes to the back of the queue, and looks for another route.
template <Vector2 V>
void walk_up(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, const IndexedBodies<V>& nearby,
             Scalar<V> dt) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const Vehicle<V>& vehicle = agent.vehicle;
    Crossing<V>& crossing = agents.crossings[i];
    PathState<V>& path = agents.paths[i];
    RouteState<V>& state = Internals::state(path.route);
    if ((crossing.time - default_patience(vehicle, dt)) * vehicle.max_speed > 2 * queue_range(vehicle, dt)) {
        const auto& [first, second] = level.world.find_link(crossing.link)->ends;
        path.shun({first.point, second.point, crossing.time * vehicle.max_speed});
        return crossing.begin(CrossingStage::waiting);
    }
    const auto reach =
        greater(vehicle.radius, magnitude(vehicle.velocity) * dt) + resolution(vehicle.position);
    const bool is_there =
        path.route.next == state.walk_end && magnitude(crossing.start.point - vehicle.position) <= reach;
    const bool is_carried = crossing.motion != LinkMotion::by_game;
    Clearing<V> clearing = clearing_for(crossing, agent, i);
    if (is_there && is_carried) clearing.from = place_of(agent);  // where it would set off
    crossing.is_clear = is_clear(clearing, agents, nearby, dt);
    if (!is_there || !crossing.is_clear || state.search != SearchState::none) return;
    // A wall may have gone up beside the landing. A new route would end clear of it.
    if (!level.planner_for(agent, path).margin(crossing.end, vehicle.radius * Scalar<V>(0.999))) {
        if (ends_round(vehicle, crossing.time, dt)) state.ask_for_search();
        return;
    }

    state.is_at_link = true;
    crossing.begin(is_carried ? CrossingStage::carried : CrossingStage::at_link);
    if (!is_carried) return;
    crossing.start = place_of(agent);
    crossing.time = dt;
}

// All that it keeps is scratch.
template <Vector2 V>
class LinkTraffic {
public:
    using T = Scalar<V>;

    // Call it once the routes are up to date. The clearings must be those of deadlocks, and it adds the
    // lanes'.
    void update(Agents<V>& agents, const CrowdLevel<V>& level, const IndexedBodies<V>& nearby, T dt,
                Clearings<V>& clearings) {
        carried_.clear();
        if (!level.world.links().empty()) agents.crossings.resize(agents.size());
        if (agents.crossings.empty()) return;
        line_up(agents, level, clearings, dt);
        refused_.clear();
        for (const auto& [time, i] : waiting_) admit(agents, i, level, clearings);
        for (Crossing<V>& crossing : agents.crossings) {
            if (crossing.stage == CrossingStage::nearing && !has_queue(agents, crossing)) crossing = {};
        }
        for (const std::size_t i : with_lanes_) {
            if (agents.stage_of(i) == CrossingStage::admitted) walk_up(agents, i, level, nearby, dt);
        }
        for (const std::size_t i : with_lanes_) {
            if (agents.crossings[i].has_lane())
                clearings.add(clearing_for(agents.crossings[i], agents.bodies[i], i));
            if (agents.stage_of(i) == CrossingStage::carried)
                carried_.push_back(pick_up(agents, i, level, nearby, dt));
        }
    }

    // Those whom the crowd carries in this step. Call `set_down` for each, once the agents have moved.
    [[nodiscard]] const std::vector<Carried<V>>& carried() const { return carried_; }

private:
    void line_up(Agents<V>& agents, const CrowdLevel<V>& level, const Clearings<V>& deadlocks, T dt) {
        waiting_.clear();
        with_lanes_.clear();
        for (std::size_t i = 0; i < agents.size(); ++i) {
            if (!agents.is_stepped(i)) continue;
            update_stage(agents, i, level.world, dt);
            Crossing<V>& crossing = agents.crossings[i];
            if (crossing.stage == CrossingStage::admitted && hems_in(agents, i, crossing, deadlocks))
                crossing.begin(CrossingStage::waiting);
            if (crossing.has_lane()) with_lanes_.push_back(i);
            if (crossing.stage == CrossingStage::waiting) waiting_.emplace_back(-crossing.time, i);
        }
        std::sort(waiting_.begin(), waiting_.end());
    }

    [[nodiscard]] bool has_queue(const Agents<V>& agents, const Crossing<V>& crossing) const {
        return any_of(refused_,
                      [&](std::size_t first) { return agents.crossings[first].is_same_way(crossing); });
    }

    // One that finds no lane keeps later ones from getting in its way.
    void admit(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, const Clearings<V>& deadlocks) {
        const CrowdAgent<V>& agent = agents.bodies[i];
        Crossing<V>& crossing = agents.crossings[i];
        if (has_queue(agents, crossing)) return;
        const auto is_free = [&](const Crossing<V>& lane) {
            const auto clashes = [&](std::size_t other) { return clash(agents, i, lane, other); };
            return !any_of(refused_, clashes) && !any_of(with_lanes_, clashes) &&
                   !hems_in(agents, i, lane, deadlocks);
        };
        const auto lane =
            choose_lane(level.planner_for(agent, agents.paths[i]), *level.world.find_link(crossing.link),
                        place_of(agent), agent.vehicle, crossing, is_free);
        if (!lane) return refused_.push_back(i);
        crossing = *lane;
        crossing.begin(CrossingStage::admitted);
        agents.paths[i].move_link(crossing.start, crossing.end);
        with_lanes_.push_back(i);
    }

    std::vector<std::pair<T, std::size_t>> waiting_;  // the longest wait first
    std::vector<std::size_t> refused_;                // the first in each line that has had no lane
    std::vector<std::size_t> with_lanes_;
    std::vector<Carried<V>> carried_;
};

}  // namespace steer::detail::inline STEER_ISA
