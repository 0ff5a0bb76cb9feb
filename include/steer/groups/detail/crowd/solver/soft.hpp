#pragma once

// The pass that chooses the velocities of soft agents. They dodge nobody: they follow their wishes, are
// pushed by those that they touch (contacts.hpp), and slide along walls. They push hard agents by bending
// their wishes, so the solver still keeps those apart.
//
// Most soft agents are alike, and meet each other in SIMD lanes. All others are odd: hard, far larger, or on
// other layers. Those find their contacts one at a time.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/core/detail/dispatch.hpp>
#include <steer/groups/detail/crowd/solver/neighbors.hpp>
#include <steer/groups/detail/crowd/solver/smoothing.hpp>
#include <steer/groups/detail/crowd/solver/turners.hpp>

namespace steer::detail::inline STEER_ISA {

// Each feels its contacts from a point a little off its center. So two on one spot part, and two who meet
// head on slide past.
template <Vector2 V, Lanes L>
VectorLanes<V, L> nudged(const CushionLanes<V, L>& self, L jitter) {
    const VectorLanes<V, L> way{jitter, (jitter * jitter * 4.0F - 3.0F) * jitter + 0.1F};
    return way * (positive(self.outer) * 0.01F);
}

// The velocity nearest to a wanted one that enters no wall in this step. It leaves one slowly, so that others
// can make room.
template <Vector2 V>
V slide_along(std::span<const NearWall<V>> walls, const SolverAgent<V>& self, V wanted, Scalar<V> dt) {
    const auto margin = 4 * resolution(self.position);
    std::array<HalfPlane<V>, most_walls> storage;
    const std::span planes(storage.data(), walls.size());
    for (std::size_t i = 0; i < walls.size(); ++i) {
        const auto leaving = (walls[i].gap - margin) / dt;
        planes[i] = {walls[i].toward,
                     greater(leaving, -self.max_speed / 4) - walls[i].closing * Scalar<V>(closing_margin)};
    }
    const auto speed = magnitude(wanted) + 2 * self.max_speed;
    if (const auto velocity = nearest_allowed<V>(wanted, V(0), speed, planes)) return *velocity;
    for (HalfPlane<V>& plane : planes) plane.limit = greater(plane.limit, 0);
    return nearest_allowed<V>(wanted, V(0), speed, planes).value_or(V(0));
}

// One that does not sidestep drives only along its facing, and is still pushed any way.
template <Vector2 V>
STEER_RARE void prefer_facing(const Turners<V>& turners, std::size_t index, SolverAgent<V>& agent,
                              Scalar<V> dt) {
    SolverAgent<V> free = agent;
    const V facing = unit(turners.agents[index].vehicle.facing, axis<V>(0));
    free.velocity = facing * lesser(magnitude(agent.preferred), magnitude(agent.velocity));
    free.acceleration = greater(agent.acceleration, 4 * agent.max_speed / dt);
    agent.preferred = keep_to_facing<V>(turners, index, free, agent.preferred, agent.preferred, {}, dt);
    agent.is_braking = 1;  // so it takes that up without a lag
}

template <Vector2 V>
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
        run(parallel_for, reaches_.size(), [&](std::size_t begin, std::size_t end) {
            dispatch<T>([&]<Lanes L>() {
                Job job{snapshot, walls, memories, velocities};
                snapshot.cells.for_each_block(begin, end, L::width,
                                              [&](const Block& block) { solve_block<L>(job, block); });
            });
        });
    }

private:
    using One = ScalarLanes<T>;
    using Block = typename CellIndex<V>::Block;

    struct Job {
        const Snapshot<V>& snapshot;
        WallSearch<V> walls;
        std::span<CrowdMemory<V>> memories;
        std::span<V> velocities;
        Neighborhood<V> found{};
    };

    // What the odd ones do to an agent.
    struct Shove {
        Pressure<V, One> pressure{};
        T speed = 0;  // that of the fastest
    };

    static constexpr T no_reach = -T(1e30);

    void sort_out(const Snapshot<V>& snapshot) {
        constexpr T largest_share = 2;  // of the mean
        const std::size_t count = snapshot.agents.size();
        const T limit = largest_share * snapshot.bounds.soft_reach;
        const SolverAgent<V>* model = nullptr;
        reaches_.resize(count);
        shoves_.assign(count, {});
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
        shoves_[at].pressure.add(self, VectorLanes<V, One>::all(heading), theirs,
                                 self.position - theirs.position + nudged(self, One{agent.jitter}),
                                 One{0} < One{1});
        shoves_[at].speed = greater(shoves_[at].speed, magnitude(other.velocity));
    }

    // The wish changes by as much as it would take to drive the agent so.
    void push_if_hard(Snapshot<V>& snapshot, std::uint32_t at) const {
        SolverAgent<V>& agent = snapshot.agents[at];
        const VectorLanes<V, One>& push = shoves_[at].pressure.push;
        if (agent.is_soft || agent.is_fixed || !agent.steers || V(push.x.value, push.y.value) == V(0)) return;
        const T time =
            lesser(agent.radius_time() + agent.response_time, agent.max_speed / agent.acceleration);
        const auto change = shoves_[at].pressure.change({}, One{greater(time, snapshot.dt_at(at))});
        agent.preferred = limited(agent.preferred + V(change.x.value, change.y.value) * T(tuning::hard_yield),
                                  agent.max_speed);
    }

    STEER_BEGIN_LANE_CODE

    template <Lanes L, std::invocable<std::size_t> Read>
    static L gather(const Block& block, const Read& read) {
        return lanes_of<L>(
            [&](std::size_t lane) { return read(block.begin + lesser(lane, block.size - 1)); });
    }

    // Shows each usual agent nearby to all lanes, in the sorted order.
    template <Lanes L>
    void meet_usual(const Snapshot<V>& snapshot, const Block& block, const SelfLanes<V, L>& self,
                    Pressure<V, L>& pressure) const {
        const auto part = [&](T Cushion<V>::*field) {
            return gather<L>(block, [&](std::size_t at) { return snapshot.cushions[at].*field; });
        };
        const CushionLanes<V, L> own{
            self.position,           self.velocity,
            part(&Cushion<V>::core), gather<L>(block, [&](std::size_t at) { return reaches_[at]; }),
            part(&Cushion<V>::mass), part(&Cushion<V>::speed)};
        const VectorLanes<V, L> heading = self.preferred * (1.0F / at_least(self.max_speed, tiny));
        const L places = gather<L>(block, [&](std::size_t at) { return static_cast<int>(at - block.begin); });
        const bool has_floors = snapshot.bounds.has_floors;
        const L feet =
            gather<L>(block, [&](std::size_t at) { return has_floors ? snapshot.extents[at].first : 0; });
        const L top =
            gather<L>(block, [&](std::size_t at) { return has_floors ? snapshot.extents[at].second : 0; });
        const VectorLanes<V, L> nudge = nudged(own, self.jitter);
        const auto meet_run = [&](std::uint32_t first, std::uint32_t end) {
            for (std::size_t at = first; at < end; ++at) {
                const auto other = CushionLanes<V, L>::all(snapshot.cushions[at]);
                const VectorLanes<V, L> apart = own.position - other.position;
                L reach = positive(own.outer + reaches_[at]);
                if (at - block.begin < block.size) {
                    const L away = places - static_cast<T>(static_cast<int>(at - block.begin));
                    reach = where(L::all(0) < away * away, reach);
                }
                if (has_floors) {
                    const auto [low, high] = snapshot.extents[at];
                    reach = where(L::both(L::all(low) < top, feet < L::all(high)), reach);
                }
                const auto touches = dot(apart, apart) < reach * reach;
                if (L::bits(touches) != 0) pressure.add(own, heading, other, apart + nudge, touches);
            }
        };
        snapshot.cells.for_each_run_near(block, 2 * static_cast<double>(widest_), meet_run);
    }

    // One that wants to stand also digs in its heels, so a pack comes to rest.
    template <Lanes L>
    static VectorLanes<V, L> next_velocity(const SelfLanes<V, L>& self, const Pressure<V, L>& pressure) {
        const L lag = where(self.is_braking < L::all(T(0.5)), greater(self.response_time, self.radius_time));
        const VectorLanes<V, L> drive =
            limited((self.preferred - self.velocity) * self.easing(lag), self.acceleration * self.dt);
        const VectorLanes<V, L> next = self.velocity + pressure.change(drive, self.dt);
        const L grip =
            lesser(self.acceleration, self.max_speed / at_least(self.radius_time, tiny) * tuning::grip);
        const L slip = grip * self.dt / ((pressure.xx + pressure.yy) * self.dt + 1.0F);
        const L firm_stop = positive(self.acceleration * self.dt - magnitude(drive));
        const auto stands = dot(self.preferred, self.preferred) < L::all(T(tiny_square));
        return choose(stands, next - limited(next, lesser(slip, firm_stop)), next);
    }

    template <Lanes L>
    void solve_block(Job& job, const Block& block) const {
        const Snapshot<V>& snapshot = job.snapshot;
        AgentPerLane<V, L> agents{};
        unsigned soft_lanes = 0;
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            agents[lane] = &snapshot.agents[block.begin + lesser(lane, block.size - 1)];
            soft_lanes |= static_cast<unsigned>(agents[lane]->is_soft && lane < block.size) << lane;
        }
        if (soft_lanes == 0) return;
        for (const std::uint32_t index : snapshot.cells.order().subspan(block.begin, block.size))
            prefetch(job.memories[index].solver);
        const SelfLanes<V, L> self(agents,
                                   gather<L>(block, [&](std::size_t at) { return snapshot.dt_at(at); }));
        const auto shoved = [&](const auto& read) {
            return gather<L>(block, [&](std::size_t at) { return read(shoves_[at].pressure).value; });
        };
        Pressure<V, L> pressure{{shoved([](const auto& each) { return each.push.x; }),
                                 shoved([](const auto& each) { return each.push.y; })},
                                shoved([](const auto& each) { return each.xx; }),
                                shoved([](const auto& each) { return each.xy; }),
                                shoved([](const auto& each) { return each.yy; })};
        meet_usual(snapshot, block, self, pressure);

        const L top_speed = greater(greater(self.max_speed * tuning::pushed_speed, magnitude(self.velocity)),
                                    gather<L>(block, [&](std::size_t at) { return shoves_[at].speed; }));
        VectorPerLane<V, L> velocities(limited(next_velocity(self, pressure), top_speed));
        PerLane<L> wall_gaps{};
        for_each_bit(job.walls ? soft_lanes : 0, [&](std::size_t lane) {
            velocities.set(lane, keep_off_walls(job, block.begin + lane, velocities.get(lane)));
            wall_gaps[lane] = job.found.deepest_gap();
        });
        const auto blockages = per_lane(next_blockage(self, velocities.load()));
        for_each_bit(soft_lanes, [&](std::size_t lane) {
            write(job, block.begin + lane, velocities.get(lane), blockages[lane], wall_gaps[lane]);
        });
    }

    STEER_END_LANE_CODE

    static V keep_off_walls(Job& job, std::size_t at, V wanted) {
        const SolverAgent<V>& agent = job.snapshot.agents[at];
        const T dt = job.snapshot.dt_at(at);
        const T sight = (magnitude(wanted) + agent.max_speed / 2) * dt + 4 * resolution(agent.position);
        job.found.clear();
        job.walls(job.snapshot.cells.order()[at], agent, sight, job.found);
        if (job.found.walls().empty()) return wanted;
        return limited(slide_along<V>(job.found.walls(), agent, wanted, dt),
                       lesser(sight, job.found.complete_within() / 2 + agent.radius / 512) / dt);
    }

    void write(const Job& job, std::size_t at, V velocity, T blockage, T wall_gap) const {
        const SolverAgent<V>& agent = job.snapshot.agents[at];
        const std::uint32_t index = job.snapshot.cells.order()[at];
        job.velocities[index] = velocity;
        SolverState<V>& state = job.memories[index].solver;
        state = {.intent = agent.preferred,
                 .yielding = agent.stays ? velocity : V(0),
                 .sight = greater(2 * widest_ / T(row_slack) * T(1.01) - 2 * agent.radius, 0),
                 .wall_sight = 2 * agent.max_speed * job.snapshot.dt_at(at),
                 .blockage = blockage};
        state.meets_pack = state.is_blocked() && !agent.has_range && agent.has_stop();
        // So that the crowd looks for a way out.
        if (wall_gap < -agent.radius / 2) state.precedence = {Precedence<V>::top_rank - 1};
    }

    std::vector<T> reaches_;  // by sorted index: a usual agent's outer radius
    std::vector<Shove> shoves_;
    std::vector<std::uint32_t> odd_;
    T widest_ = 0;  // of the usual ones
};

}  // namespace steer::detail::inline STEER_ISA
