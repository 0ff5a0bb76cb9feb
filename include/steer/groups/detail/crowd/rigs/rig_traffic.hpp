#pragma once

// The pass that moves a crowd's rigs, one after another. All that it keeps is scratch.

#include <cstddef>
#include <span>

#include <steer/groups/detail/crowd/level/clearing.hpp>
#include <steer/groups/detail/crowd/rigs/give_way.hpp>
#include <steer/groups/detail/crowd/rigs/jams.hpp>
#include <steer/groups/detail/crowd/rigs/move_rigs.hpp>
#include <steer/groups/detail/crowd/rigs/packs.hpp>
#include <steer/groups/detail/crowd/rigs/rig_walls.hpp>
#include <steer/groups/detail/crowd/rigs/way_queue.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
class RigTraffic {
public:
    using T = Scalar<V>;

    [[nodiscard]] const Claims<V>& claims() const { return claims_; }

    // Gives each rig its facing, and its velocity in the snapshot.
    STEER_RARE void move(Agents<V>& agents, const CrowdLevel<V>& level, const WayQueue<V>& queue,
                         const Clearings<V>& clearings, Snapshot<V>& snapshot, std::span<V> facings, T dt) {
        claims_.clear();
        for (std::size_t i = 0; i < agents.drives.size(); ++i) {
            const CrowdAgent<V>& agent = agents.bodies[i];
            if (!has_rig(agent)) continue;
            Drive<V>& drive = agents.drives[i];
            claims_.add(agent, i, drive.way, agents.is_stepped(i) ? agents.dt_of(i, dt) : 0,
                        level.slope_under(agent, agents.paths[i]),
                        drive.follows_wish ||
                            (drive.way.is_empty() && (agent.vehicle.velocity != V(0) || drive.may_overlap)));
        }
        for (const Clearing<V>& each : clearings.list()) {
            if (each.is_in_use)
                claims_.reserves.push_back(
                    {rounded_box(Segment<V>{each.from.point, each.to.point, each.radius}), each.to.elevation,
                     each.owner});
        }
        claims_.find_neighbors(agents.bodies, snapshot);
        give_way_.update(agents, claims_.movers());
        for (Mover<V>& mover : claims_.movers()) {
            if (mover.dt == 0 || !steers(*mover.agent)) continue;
            park_at_pack(agents, snapshot, mover);
            mover.splice = queue.splice_of(agents, mover.index);
            mover.hold.station = lesser(mover.hold.station, mover.splice);
            keep_behind_throng(claims_, snapshot, mover);
            if (agents.drives[mover.index].lets_pass > 0) mover.hold = {mover.way->station};
            const auto [velocity, facing] = move_one(agents, level, snapshot, mover);
            snapshot.agents[snapshot.places[mover.index]].velocity = velocity;
            facings[mover.index] = facing;
        }
        for (Mover<V>& mover : claims_.movers()) {
            list_lanes(mover);
            if (mover.dt > 0 && steers(*mover.agent)) mind_holdup(agents, mover);
        }
    }

private:
    Frame<V> move_one(Agents<V>& agents, const CrowdLevel<V>& level, const Snapshot<V>& snapshot,
                      Mover<V>& mover) {
        Drive<V>& drive = agents.drives[mover.index];
        PathState<V>& path = agents.paths[mover.index];
        if (path.footing.is_stranded) return {V(0), mover.frame().facing};
        const RigOrders<V> orders{drive.follows_wish ? &agents.wishes[mover.index] : nullptr, path.way_out,
                                  drive.may_overlap, drive.recoil_left > 0 ? drive.clearance : 0};
        drive.recoil_left = greater(drive.recoil_left - mover.dt, 0);
        const Frame<V> motion =
            move_rig(claims_, snapshot, walls_for(level, *mover.agent, path), mover, orders, trial_);
        drive.may_overlap = drive.way.is_empty() ? motion.position != V(0) : drive.may_overlap;
        const std::size_t left = drive.way.stretches.size();
        if (agents.has_route(mover.index) && drive.plan.stage == PlanStage::none &&
            left < path.route.points.size())
            head_for(path.route, path.route.points.size() - greater(left, 1), mover.agent->vehicle.position);
        return motion;
    }

    Claims<V> claims_;
    GiveWay<V> give_way_;
    Way<V> trial_;
};

}  // namespace steer::detail::inline STEER_ISA
