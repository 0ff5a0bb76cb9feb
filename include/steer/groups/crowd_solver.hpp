#pragma once

// The crowd's step on its own, for agents that live in a game's own arrays. detail/crowd/solver/solve.hpp has
// the stages: right of way, a soft form of ORCA, and hard limits from braking distances.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <steer/agent/turning.hpp>
#include <steer/core/callback.hpp>
#include <steer/core/detail/compiled.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/groups/crowd_agent.hpp>
#include <steer/groups/crowd_safety.hpp>
#include <steer/groups/detail/crowd/rigs/solver_rigs.hpp>
#include <steer/groups/detail/crowd/settling/settle.hpp>
#include <steer/groups/detail/crowd/solver/soft.hpp>
#include <steer/groups/detail/crowd/solver/solve.hpp>
#include <steer/groups/detail/crowd/validation.hpp>

namespace steer {

/// The input and output of one step of a `CrowdSolver`. Each span has an item for each agent.
template <Vector V>
struct CrowdSpans {
    /// The agents as they stand now.
    std::span<const CrowdAgent<V>> agents{};
    /// What each wants to do. A wish's `stop` decides the right of way, so prefer `arrive` to `seek`.
    std::span<const Steering<V>> wishes{};
    /// What the solver remembers of each. It reads and updates these.
    std::span<CrowdMemory<V>> memories{};
    /// The result. Give each agent its velocity, and move it by exactly that times dt.
    std::span<V> velocities{};
    /// The new facing of each agent that does not sidestep, and zero for any other. If all do, this may be
    /// empty.
    std::span<V> facings{};
};

inline namespace STEER_ISA {

/// Finds for each agent a velocity that is near its wish and touches nothing. Unlike `Crowd`, it neither
/// plans routes nor stores the agents. It holds only working memory, so one solver can serve any crowds in
/// turn.
template <Vector V>
class CrowdSolver {
public:
    /// The type of distances and times.
    using T = Scalar<V>;

    /// Fills `crowd.velocities` for a step of `dt`, with the same bits for any `parallel_for`. Returns false
    /// if an agent or a wish was not finite, or had a negative limit. Such an agent gets zero velocity and is
    /// ignored, an agent with such a wish brakes, and the others are not harmed.
    bool solve(const CrowdSpans<V>& crowd, T dt, const Obstacles<V>& obstacles = {},
               ParallelFor parallel_for = {});

    /// Solves and moves a range of your own entities, as `advance` would if they could overlap. `wish_of` and
    /// `memory_of` take an entity, or are pointers to its members. The result is that of `solve`.
    template <class Entities,
              class E = std::remove_reference_t<decltype(*std::begin(std::declval<Entities&>()))>,
              std::invocable<E&> WishOf, std::invocable<E&> MemoryOf>
    bool step(Entities&& entities, const WishOf& wish_of, const MemoryOf& memory_of, T dt,
              const Obstacles<V>& obstacles = {}, ParallelFor parallel_for = {}) {
        gathered_.clear();
        for (auto&& entity : entities)
            gathered_.add(as_agent(entity), std::invoke(wish_of, entity), std::invoke(memory_of, entity));
        const CrowdSpans<V> crowd = gathered_.spans();
        const bool all_valid = solve(crowd, dt, obstacles, parallel_for);
        for (std::size_t i = 0; auto&& entity : entities) {
            std::invoke(memory_of, entity) = crowd.memories[i];
            auto&& vehicle = detail::edit<V>(entity);
            vehicle.velocity = crowd.velocities[i];
            vehicle.position += vehicle.velocity * dt;
            detail::end_throw<V>(vehicle);
            detail::brake_unless_valid(gathered_.wishes[i]);
            crowd.facings[i] == V(0) ? turn(vehicle, crowd.wishes[i], dt)
                                     : detail::set_facing<V>(vehicle, vehicle.facing, crowd.facings[i], dt);
            ++i;
        }
        return all_valid;
    }

    /// The limits on the agent that had this index in the last step, given the same obstacles. It is for
    /// debugging: it allocates, and takes time in proportion to the crowd's size.
    [[nodiscard]] CrowdLimits<V> limits(std::size_t index, const Obstacles<V>& obstacles = {}) const {
        return detail::limits_of<V>(snapshot_, ShapeWalls{obstacles}, index);
    }

private:
    struct ShapeWalls {
        const Obstacles<V>& obstacles;

        void operator()(std::uint32_t /*index*/, const detail::SolverAgent<V>& agent, T sight,
                        detail::Neighborhood<V>& found) const {
            found.find_walls(agent, obstacles, sight);
        }
    };

    // What `step` has read from the entities.
    struct Gathered {
        std::vector<CrowdAgent<V>> agents;
        std::vector<Steering<V>> wishes;
        std::vector<CrowdMemory<V>> memories;
        std::vector<V> velocities;
        std::vector<V> facings;

        void clear() {
            agents.clear();
            wishes.clear();
            memories.clear();
        }

        void add(const CrowdAgent<V>& agent, const Steering<V>& wish, const CrowdMemory<V>& memory) {
            agents.push_back(agent);
            wishes.push_back(wish);
            memories.push_back(memory);
        }

        CrowdSpans<V> spans() {
            velocities.resize(agents.size());
            facings.resize(agents.size());
            return {agents, wishes, memories, velocities, facings};
        }
    };

    // An entity that is only a vehicle gets an agent's defaults.
    template <EntityOf<V> E>
    static CrowdAgent<V> as_agent(const E& entity) {
        if constexpr (std::convertible_to<const E&, CrowdAgent<V>>) {
            return entity;
        } else {
            return {as_vehicle(entity)};
        }
    }

    static bool is_valid(const CrowdSpans<V>& crowd) {
        const auto is_valid_agent = [](const CrowdAgent<V>& agent) { return detail::is_valid(agent); };
        const auto is_valid_wish = [](const Steering<V>& wish) { return detail::is_valid(wish); };
        return detail::all_of(crowd.agents, is_valid_agent) && detail::all_of(crowd.wishes, is_valid_wish);
    }

    // The same crowd, over copies in which the invalid agents and wishes are replaced.
    CrowdSpans<V> repaired(const CrowdSpans<V>& crowd) {
        const CrowdAgent<V> unseen{.vehicle = {.max_speed = 0, .radius = 0}, .layers = 0};
        agents_.clear();
        wishes_.clear();
        for (const auto& agent : crowd.agents) agents_.push_back(detail::is_valid(agent) ? agent : unseen);
        for (const auto& wish : crowd.wishes) detail::brake_unless_valid(wishes_.emplace_back(wish));
        return {agents_, wishes_, crowd.memories, crowd.velocities, crowd.facings};
    }

    detail::Snapshot<V> snapshot_;
    std::vector<detail::Block<T>> blocks_;
    detail::OnlyIn2D<V, detail::SolverRigs<detail::Flat<V>>> rigs_;
    detail::SoftSolver<V> soft_;
    Gathered gathered_;
    std::vector<CrowdAgent<V>> agents_;  // these two are used only by `repaired`
    std::vector<Steering<V>> wishes_;
};

// It is not inline, so that `extern template` keeps a file from compiling the kernels.
template <Vector V>
bool CrowdSolver<V>::solve(const CrowdSpans<V>& crowd, T dt, const Obstacles<V>& obstacles,
                           ParallelFor parallel_for) {
    const std::size_t count = crowd.agents.size();
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    STEER_ASSERT(
        crowd.wishes.size() == count && crowd.memories.size() == count && crowd.velocities.size() == count,
        "the spans of crowd must have one length");
    const bool all_valid = is_valid(crowd);
    const CrowdSpans<V> valid = all_valid ? crowd : repaired(crowd);
    const auto turns = [](const CrowdAgent<V>& agent) { return detail::keeps_to_facing(agent); };
    const bool has_turners = detail::any_of(valid.agents, turns);
    STEER_ASSERT(crowd.facings.size() == count || (crowd.facings.empty() && !has_turners),
                 "crowd.facings must have an item for each agent, if any does not sidestep");
    for (V& facing : crowd.facings) facing = V(0);
    const std::span<V> facings =
        has_turners && crowd.facings.size() == count ? crowd.facings : std::span<V>();
    if (!(dt > 0)) {
        for (std::size_t i = 0; i < count; ++i) valid.velocities[i] = valid.agents[i].vehicle.velocity;
        return all_valid;
    }
    const auto is_soft = [](const CrowdAgent<V>& agent) { return detail::is_soft(agent); };
    const detail::Scene<V> scene{valid.agents, valid.memories, detail::any_of(valid.agents, is_soft)};
    detail::list_blocks(count, dt, blocks_);
    const detail::Roll<T> roll{blocks_, {}, false, dt};
    snapshot_.sort(scene, roll, parallel_for);
    roll.for_each_block(parallel_for, [&](const detail::Block<T>& block) {
        detail::BlockGuidance<V> guidance;
        for (std::size_t i = block.begin; i < block.end; ++i) {
            const Vehicle<V>& vehicle = valid.agents[i].vehicle;
            CrowdMemory<V>& memory = valid.memories[i];
            memory.settling.aim_at_stop(vehicle, valid.wishes[i]);
            memory.settling.update(vehicle, valid.wishes[i], memory.solver, guidance[i - block.begin]);
            guidance[i - block.begin].has_rig = !facings.empty() && detail::has_rig(valid.agents[i]);
        }
        snapshot_.read(scene, valid.wishes.subspan(block.begin), guidance, block);
    });
    snapshot_.finish(scene, {}, parallel_for);
    detail::settle<V>(snapshot_, scene.agents, valid.memories);
    bool has_rigs = false;
    if constexpr (Vector2<V>)
        has_rigs = !facings.empty() &&
                   rigs_.move(scene, valid.wishes, obstacles, valid.memories, snapshot_, facings, dt);
    const auto walls = [&](std::uint32_t i, const auto& agent, T sight, auto& found) {
        found.find_walls(agent, obstacles, sight);
        if constexpr (Vector2<V>) {
            const auto planner = [&] { return detail::Planner<V>{&obstacles}; };
            if (has_rigs)
                detail::find_rig_walls<V>({rigs_.claims(), i, valid.agents[i]}, agent, sight, dt, planner,
                                          found);
        }
    };
    const detail::WallSearch<V> wall_search =
        obstacles.shapes().empty() && !has_rigs ? detail::WallSearch<V>() : walls;
    const detail::Turners<V> turners{valid.agents, valid.wishes, facings};
    if (snapshot_.bounds.has_soft)
        soft_.solve(snapshot_, wall_search, valid.memories, valid.velocities, turners, parallel_for);
    detail::solve_all<V>(snapshot_, wall_search, valid.memories, valid.velocities, turners, parallel_for);
    return all_valid;
}

}  // namespace STEER_ISA
}  // namespace steer

#if defined(STEER_COMPILED)
extern template class steer::CrowdSolver<glm::vec2>;
#endif
