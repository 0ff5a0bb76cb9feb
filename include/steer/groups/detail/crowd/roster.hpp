#pragma once

// The pass that decides who takes part in a step. An agent is left out while it rests, sleeps, or waits for
// its next turn, unless one that takes part comes near. That spreads to its own neighbors, as with the
// islands of a physics engine, so nobody who moves is blind to another.

#include <cstdint>
#include <span>
#include <vector>

#include <steer/groups/detail/crowd/dormant_index.hpp>
#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/groups/detail/crowd/solver/snapshot.hpp>

namespace steer::detail::inline STEER_ISA {

// Whether a step would change nothing for the agent, as long as nothing changes around it.
template <Vector V>
bool is_calm(const Agents<V>& agents, std::size_t i) {
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const Order<V>& order = agents.orders[i];
    const SolverState<V>& solved = agents.memories[i].solver;
    if (!(order.outcome.has_arrived || order.is_paused || agents.is_stranded(i))) return false;
    const auto creep = steers(agents.bodies[i]) ? square(vehicle.max_speed / 4096) : 0;
    const bool is_still = squared(vehicle.velocity) <= creep && vehicle.turning == V(0) &&
                          greater(squared(solved.intent), squared(solved.yielding)) <= 16 * creep;
    const bool has_business =
        agents.target_of(i) || (agents.count_queued_goals(i) > 0 && !order.is_paused) || order.led_for > 0 ||
        (agents.is_rig(i) && (!agents.drives[i].is_parked() || agents.drives[i].makes_way_for ||
                              agents.drives[i].plan.is_crowded_out)) ||
        agents.stage_of(i) != CrossingStage::none || agents.memories[i].settling.is_gathering() ||
        solved.precedence.is_pushed_by_wall();
    return is_still && !has_business &&
           (agents.paths.empty() || (!agents.paths[i].way_out &&
                                     Internals::state(agents.paths[i].route).search == SearchState::none));
}

template <Vector V>
class Roster {
public:
    using T = Scalar<V>;

    DormantIndex<V> dormant;
    std::vector<Box<V>> vacated;  // where agents have gone from since the last step

    // Those who take part in this step.
    [[nodiscard]] Roll<T> roll() const {
        return {blocks_, members_, is_partial_, longest_dt_, blocks_.capacity()};
    }

    void call(Agents<V>& agents, const CrowdLevel<V>& level, T dt) {
        blocks_.clear();
        members_.clear();
        is_partial_ = false;
        longest_dt_ = dt;
        reserve(agents);
        const LevelStamp last_stamp = std::exchange(stamp_, level.watcher().stamp());
        if (!agents.paces.empty()) choose(agents, level, last_stamp, dt);
        is_partial_ ? list_members(agents) : list_blocks(agents.size(), dt, blocks_);
    }

    // Call it after each step. Looking after a few who rest would cost the others more than it saves.
    void let_rest(Agents<V>& agents) {
        constexpr std::uint8_t steps_per_check = 32;
        if (++steps_ % steps_per_check != 0) return;
        std::size_t count = 0;
        for (std::size_t i = 0; i < agents.size(); ++i)
            count += agents.is_resting(i) || is_calm(agents, i) ? 1U : 0U;
        const bool is_worth_it = count > 0 && 4 * count >= agents.size();
        if (is_worth_it) agents.paces.resize(agents.size());
        for (std::size_t i = 0; i < agents.paces.size(); ++i) {
            Pace<T>& pace = agents.paces[i];
            const bool lies_down = is_worth_it && !pace.is_resting && pace.is_stepped && is_calm(agents, i);
            if (lies_down) agents.bodies[i].vehicle.velocity = V(0);
            dormant.is_stale = dormant.is_stale || lies_down;
            pace.is_resting = is_worth_it && (pace.is_resting || lies_down);
        }
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.vacated, self.stamp_, self.steps_); }

private:
    // A large crowd on open ground is lean, and takes this memory only once it needs it.
    void reserve(Agents<V>& agents) {
        constexpr std::size_t most_in_small_crowd = 4096;
        const std::size_t count = agents.bodies.capacity();
        if (count > most_in_small_crowd && agents.paths.empty() && agents.paces.empty())
            return blocks_.reserve(count / block_size + 1);
        agents.paces.reserve(count);
        blocks_.reserve(count);
        members_.reserve(count);
        dormant.reserve(count);
    }

    void choose(Agents<V>& agents, const CrowdLevel<V>& level, const LevelStamp& last_stamp, T dt) {
        dormant.update(agents, dt);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            Pace<T>& pace = agents.paces[i];
            pace.pass(dt);
            pace.is_stepped = !pace.is_resting && (pace.is_due(steps_ + i) || has_duties(agents, i));
            if (pace.is_stepped) members_.push_back(static_cast<std::uint32_t>(i));
        }
        const auto include = [&](std::size_t i) {
            agents.paces[i].is_resting = false;
            agents.paces[i].is_stepped = true;
            members_.push_back(static_cast<std::uint32_t>(i));
        };
        const T speed = greater(level.obstacles.speed_bound(), level.sliding.speed_bound());
        for (const Box<V>& box : vacated) dormant.for_each_near(agents, box, speed, dt, include);
        vacated.clear();
        level.watcher().for_each_change(last_stamp, [&](const LevelChange<V>& change) {
            dormant.for_each_near(agents, change.box, speed, dt, include);
        });
        for (std::size_t done = 0; done < members_.size() && members_.size() < agents.size(); ++done)
            dormant.for_each_neighbor(agents, members_[done], include);
        is_partial_ = members_.size() < agents.size();
        for (const std::uint32_t i : members_) {
            longest_dt_ = greater(longest_dt_, agents.paces[i].owed);
            dormant.is_stale = dormant.is_stale || agents.paces[i].interval != 1;
        }
        is_partial_ = is_partial_ || longest_dt_ > dt;
    }

    // Others wait for one who is at a link or is breaking a deadlock. And nobody may sleep in a wall.
    static bool has_duties(const Agents<V>& agents, std::size_t i) {
        if (agents.paths.empty()) return false;
        const PathState<V>& path = agents.paths[i];
        return agents.stage_of(i) != CrossingStage::none ||
               (agents.has_deadlocks && path.standstill.turn_left > 0) || path.way_out ||
               agents.memories[i].solver.precedence.is_pushed_by_wall();
    }

    // A block ends where an agent is left out, or has another time to make up.
    void list_members(Agents<V>& agents) {
        members_.clear();
        for (std::size_t i = 0; i < agents.size(); ++i) {
            if (!agents.paces[i].is_stepped) {
                if (!agents.paces[i].is_waiting()) agents.paces[i].owed = 0;
                continue;
            }
            members_.push_back(static_cast<std::uint32_t>(i));
            const T dt = agents.paces[i].owed;
            if (blocks_.empty() || blocks_.back().end != i || blocks_.back().dt != dt || i % block_size == 0)
                blocks_.push_back({blocks_.size(), i, i, dt});
            ++blocks_.back().end;
        }
    }

    LevelStamp stamp_{};  // of the level in the last step
    std::uint32_t steps_ = 0;

    std::vector<Block<T>> blocks_;  // these are scratch
    std::vector<std::uint32_t> members_;
    bool is_partial_ = false;
    T longest_dt_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA
