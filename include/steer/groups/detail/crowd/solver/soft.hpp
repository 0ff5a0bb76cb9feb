#pragma once

// The pass that chooses the velocities of soft agents. They dodge nobody: they follow their wishes, are
// pushed by those that they touch (contacts.hpp), and slide along walls. They push hard agents by bending
// their wishes, so the solver still keeps those apart.
//
// Most soft agents are alike, and meet each other in SIMD lanes (soft_motion.hpp). All others are odd: hard,
// far larger, or on other layers. Those find their contacts one at a time.

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <steer/groups/detail/crowd/solver/soft_motion.hpp>
#include <steer/groups/detail/crowd/solver/turners.hpp>

namespace steer::detail::inline STEER_ISA {

// One that does not sidestep drives only along its facing, and is still pushed any way.
template <Vector V>
STEER_RARE void prefer_facing(const Turners<V>& turners, std::size_t index, SolverAgent<V>& agent,
                              Scalar<V> dt) {
    SolverAgent<V> free = agent;
    const V facing = unit(turners.agents[index].vehicle.facing, axis<V>(0));
    free.velocity = facing * lesser(magnitude(agent.preferred), magnitude(agent.velocity));
    free.acceleration = greater(agent.acceleration, 4 * agent.max_speed / dt);
    agent.preferred = keep_to_facing<V>(turners, index, free, agent.preferred, agent.preferred, {}, dt);
    agent.is_braking = 1;  // so it takes that up without a lag
}

template <Vector V>
class SoftSolver {
public:
    using T = Scalar<V>;

    // The two spans go by the agents' own indices.
    void solve(Snapshot<V>& snapshot, WallSearch<V> walls, std::span<CrowdMemory<V>> memories,
               std::span<V> velocities, const Turners<V>& turners, ParallelFor parallel_for) {
        sort_out(snapshot);
        for (const std::uint32_t at : odd_) meet_all(snapshot, at);
        for (const std::uint32_t at : odd_) push_if_hard(snapshot, at);
        for (std::size_t at = 0; at < reaches_.size() && !turners.facings.empty(); ++at) {
            const std::uint32_t index = snapshot.cells.order()[at];
            if (snapshot.agents[at].is_soft && keeps_to_facing(turners.agents[index]))
                prefer_facing(turners, index, snapshot.agents[at], snapshot.dt_at(at));
        }
        move_soft<V>({snapshot, reaches_, odd_pushes_, widest_, walls, memories, velocities}, parallel_for);
    }

private:
    using One = ScalarLanes<T>;
    static constexpr T no_reach = -T(1e30);

    void sort_out(const Snapshot<V>& snapshot) {
        constexpr T largest_share = 2;  // of the mean
        const std::size_t count = snapshot.agents.size();
        const T limit = largest_share * snapshot.bounds.soft_reach;
        const SolverAgent<V>* model = nullptr;
        reaches_.resize(count);
        odd_pushes_.assign(count, {});
        odd_.clear();
        odd_.reserve(count);
        widest_ = 0;
        for (std::uint32_t at = 0; at < count; ++at) {
            const SolverAgent<V>& agent = snapshot.agents[at];
            const T outer = snapshot.cushions[at].outer;
            if (!model && agent.is_soft && agent.heeds(agent)) model = &agent;
            const bool is_usual = model && agent.is_soft && outer <= limit && agent.layers == model->layers &&
                                  agent.mask == model->mask;
            reaches_[at] = is_usual ? outer : no_reach;
            widest_ = greater(widest_, reaches_[at]);
            if (!is_usual) odd_.push_back(at);
        }
    }

    // Of two odd ones, the larger finds the other.
    void meet_all(const Snapshot<V>& snapshot, std::uint32_t at) {
        const Cushion<V>& own = snapshot.cushions[at];
        const T range = own.outer + greater(own.outer, widest_) + 4 * resolution(own.position);
        snapshot.for_each_near(own.position, range, [&](std::uint32_t other) {
            const Cushion<V>& theirs = snapshot.cushions[other];
            if (!(squared(own.position - theirs.position) < square(own.outer + theirs.outer)) ||
                (reaches_[other] < 0 && std::pair(theirs.outer, other) >= std::pair(own.outer, at)) ||
                !(snapshot.agents[at].is_soft || snapshot.agents[other].is_soft) ||
                !snapshot.share_a_floor(at, other))
                return;
            press(snapshot, at, other);
            press(snapshot, other, at);
        });
    }

    void press(const Snapshot<V>& snapshot, std::uint32_t at, std::uint32_t by) {
        const SolverAgent<V>& agent = snapshot.agents[at];
        const SolverAgent<V>& other = snapshot.agents[by];
        if (!agent.heeds(other)) return;
        auto self = CushionLanes<V, One>::all(snapshot.cushions[at]);
        const auto theirs = CushionLanes<V, One>::all(snapshot.cushions[by]);
        if (other.is_fixed || !other.heeds(agent)) self.mass = {0};
        const V heading = agent.preferred / greater(agent.max_speed, T(tiny));
        odd_pushes_[at].pressure.add(self, VectorLanes<V, One>::all(heading), theirs,
                                     self.position - theirs.position + nudged(self, One{agent.jitter}),
                                     One{0} < One{1});
        odd_pushes_[at].speed = greater(odd_pushes_[at].speed, magnitude(other.velocity));
    }

    // The wish changes by as much as it would take to drive the agent so.
    void push_if_hard(Snapshot<V>& snapshot, std::uint32_t at) const {
        SolverAgent<V>& agent = snapshot.agents[at];
        const V push = VectorPerLane<V, One>(odd_pushes_[at].pressure.push).get(0);
        if (agent.is_soft || agent.is_fixed || !agent.steers || push == V(0)) return;
        const T time =
            lesser(agent.radius_time() + agent.response_time, agent.max_speed / agent.acceleration);
        const auto change = odd_pushes_[at].pressure.change({}, One{greater(time, snapshot.dt_at(at))});
        agent.preferred = limited(
            agent.preferred + VectorPerLane<V, One>(change).get(0) * T(tuning::hard_yield), agent.max_speed);
    }

    std::vector<T> reaches_;  // by sorted index: a usual agent's outer radius
    std::vector<OddPush<V>> odd_pushes_;
    std::vector<std::uint32_t> odd_;
    T widest_ = 0;  // of the usual ones
};

}  // namespace steer::detail::inline STEER_ISA
