#pragma once

// The rigs of a `CrowdSolver`. Each follows its wish, so its whole way is one arc, which its memory holds.

#include <cstddef>
#include <span>
#include <vector>

#include <steer/groups/detail/crowd/rigs/move_rigs.hpp>
#include <steer/groups/detail/crowd/rigs/rig_walls.hpp>

namespace steer::detail::inline STEER_ISA {

// All that it keeps is scratch.
template <Vector2 V>
class SolverRigs {
public:
    using T = Scalar<V>;

    [[nodiscard]] const Claims<V>& claims() const { return claims_; }

    // Gives each rig its facing, and its velocity in the snapshot. False if there are none.
    STEER_RARE bool move(const Scene<V>& scene, std::span<const Steering<V>> wishes,
                         const Obstacles<V>& obstacles, std::span<CrowdMemory<V>> memories,
                         Snapshot<V>& snapshot, std::span<V> facings, T dt) {
        claims_.clear();
        std::size_t count = 0;
        for (const CrowdAgent<V>& agent : scene.agents) count += has_rig(agent) ? 1U : 0U;
        if (count == 0) return false;
        ways_.resize(greater(ways_.size(), count));
        for (std::size_t i = 0, slot = 0; i < scene.agents.size(); ++i) {
            if (!has_rig(scene.agents[i])) continue;
            recall(scene.agents[i], memories[i], dt, ways_[slot]);
            claims_.add(scene.agents[i], i, ways_[slot++], dt, 0, true);
        }
        claims_.find_neighbors(scene.agents, snapshot);
        for (Mover<V>& mover : claims_.movers()) {
            if (!steers(*mover.agent)) continue;
            const auto [velocity, facing] =
                move_rig(claims_, snapshot, Planner<V>{&obstacles}, mover, {&wishes[mover.index]}, trial_);
            snapshot.agents[snapshot.places[mover.index]].velocity = velocity;
            facings[mover.index] = facing;
            remember(mover, memories[mover.index]);
        }
        for (Mover<V>& mover : claims_.movers()) list_lanes(mover);
        return true;
    }

private:
    // It has no way if the game has changed its velocity.
    static void recall(const CrowdAgent<V>& agent, const CrowdMemory<V>& memory, T dt, Way<V>& way) {
        const Rig<V> rig = rig_of(agent);
        const Frame<V> frame = frame_of(agent.vehicle);
        const T speed = memory.arc.is_pivot() ? 0 : std::copysign(memory.arc_speed, memory.arc.length);
        const T allowance = rig.max_speed / 8 + std::abs(speed) * rig.turn_rate * dt;
        way.clear();
        if (!steers(agent) || !(magnitude(agent.vehicle.velocity - frame.facing * speed) <= allowance))
            return;
        way.add(rig, frame, memory.arc, [&](V) { return Grade<T>{agent.elevation}; });
        if (way.is_empty()) return;
        way.speed = memory.arc_speed;
        const T braking = braking_share<T> * rig.acceleration_on(memory.arc);
        way.claim = clamped(braking_distance(way.speed, braking) - way.speed * dt / 2, 0, way.end());
    }

    static void remember(const Mover<V>& mover, CrowdMemory<V>& memory) {
        memory.arc = {};
        memory.arc_speed = mover.way->speed;
        mover.way->for_each_part(
            mover.rig, mover.way->station, mover.way->end(), [&](const Stretch<V>& part) {
                memory.arc = {memory.arc.length + part.arc.length, memory.arc.turn + part.arc.turn};
                return true;
            });
    }

    Claims<V> claims_;
    std::vector<Way<V>> ways_;
    Way<V> trial_;
};

}  // namespace steer::detail::inline STEER_ISA
