#pragma once

// A crowd's step, as a list of passes. Each reads what those before it wrote. The comments name their headers
// in this folder.

#include <array>
#include <cstdint>

#include <steer/groups/crowd.hpp>

namespace steer {
inline namespace STEER_ISA {

template <Vector V>
void Crowd<V>::step(T dt, ParallelFor parallel_for) {
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    events_.clear();
    if (!(dt > 0)) return;
    last_dt_ = dt;

    // 1. Take over the changes to the level (level/views.hpp).
    mesh_or_volume(*this).update(obstacles);
    views_.update(world(), agents_, dt);
    sliding_.update(obstacles, dt, [&] { return agents_.top_speed(); });
    const detail::CrowdLevel<V> now = level();
    if (!now.is_empty()) agents_.add_paths();

    // 2. Hand on the hits (shoves.hpp), and leave out those who rest, sleep or wait for their turn
    // (roster.hpp).
    if (agents_.has_thrown) detail::shove_all(agents_, indexed(), shoved_, dt);
    roster_.call(agents_, now, dt);
    const detail::Roll<T> roll = roster_.roll();
    using Block = detail::Block<T>;

    // 3. Turn targets and queued goals into one goal for each agent (orders/agenda.hpp). Many with one target
    // share a search (routes/hordes.hpp).
    detail::update_goals(agents_, now, hordes_, dt);
    detail::Budget spent = 0;
    if constexpr (Vector2<V>) spent = hordes_.search(agents_, now, search_budget);

    // 4. Follow the routes to those goals (routes/follow_routes.hpp), and search for those that are missing
    // (routes/route_queue.hpp). Those who drive also need a way along theirs (rigs/plans.hpp,
    // rigs/way_queue.hpp).
    slopes_.resize(now.has_floors() ? size() : 0);
    if (!agents_.paths.empty()) {
        roll.for_each_block(parallel_for, [&](const Block& block) {
            detail::follow_routes<V>(agents_, now, queue_.congestion, block.dt, block.begin, block.end,
                                     slopes_);
        });
    }
    serve_searches(now, spent, dt);

    // 5. Keep ground clear for those who break a deadlock (orders/deadlock.hpp), and for those whose turn has
    // come at a link (links/link_traffic.hpp).
    clearings_.clear();
    detail::clear_deadlocks(agents_, clearings_);
    if constexpr (Vector2<V>) links_.update(agents_, now, indexed(), dt, clearings_);

    // 6. Sort the agents by position (solver/snapshot.hpp), and make a wish for each (wishes.hpp).
    const detail::Scene<V> scene{agents_.bodies, agents_.memories, agents_.has_soft};
    snapshot_.sort(scene, roll, parallel_for);
    roll.for_each_block(parallel_for, [&](const Block& block) {
        detail::BlockGuidance<V> guidance;
        std::array<Steering<V>, detail::block_size> passing;
        Steering<V>* wishes = agents_.wishes.empty() ? passing.data() : &agents_.wishes[block.begin];
        detail::make_wishes(agents_, now, block, {wishes, block.size()}, guidance);
        snapshot_.read(scene, {wishes, block.size()}, guidance, block);
    });
    snapshot_.finish(scene, slopes_, parallel_for);

    // 7. Bend the wishes of those who must find room around a shared goal (settling/settle.hpp).
    detail::settle<V>(snapshot_, agents_.bodies, agents_.memories);

    // 8. Move those who drive (rigs/rig_traffic.hpp).
    facings_.assign(agents_.has_turners ? size() : 0, V(0));
    const bool has_rigs = !agents_.drives.empty();
    if constexpr (Vector2<V>) {
        if (has_rigs) rigs_.move(agents_, now, ways_, clearings_, snapshot_, facings_, dt);
    }

    // 9. Find the others' neighbors and walls (level/walls.hpp), and the safe velocity that is nearest to
    // each wish (solver/solve.hpp). Soft agents only push and slide (solver/soft.hpp), and those who are
    // locked together move as one (solver/arches.hpp).
    const auto walls = [&](std::uint32_t i, const auto& agent, T sight, auto& found) {
        if (agents_.uses_path(i)) detail::prefetch(agents_.paths[snapshot_.index_after(i)].footing);
        const T own_dt = snapshot_.dt_at(snapshot_.places[i]);
        detail::find_walls(agents_, i, now, clearings_, agent, sight, own_dt, found);
        if constexpr (Vector2<V>) {
            const auto planner = [&] { return now.planner_for(agents_.bodies[i], agents_.paths[i]); };
            if (has_rigs)
                detail::find_rig_walls<V>({rigs_.claims(), i, agents_.bodies[i]}, agent, sight, own_dt,
                                          planner, found);
        }
    };
    velocities_.resize(size());
    const bool has_walls = !now.is_blank() || !clearings_.is_empty() || has_rigs;
    const detail::WallSearch<V> wall_search = has_walls ? walls : detail::WallSearch<V>();
    const detail::Turners<V> turners{agents_.bodies, agents_.wishes, facings_};
    if (snapshot_.bounds.has_soft)
        soft_.solve(snapshot_, wall_search, agents_.memories, velocities_, turners, parallel_for);
    detail::solve_all<V>(snapshot_, wall_search, agents_.memories, velocities_, turners, parallel_for);
    if (agents_.has_deadlocks)
        detail::loosen_arches<V>(agents_, snapshot_, clearings_, wall_search, velocities_);

    // 10. Move by those velocities (move.hpp), and judge how each order now stands (orders/outcome.hpp).
    drifts_.reserve(roll.most_blocks);
    drifts_.resize(roll.blocks.size());
    roll.for_each_block(parallel_for, [&](const Block& block) {
        drifts_[block.number] =
            detail::move_agents<V>(agents_, now, velocities_, facings_, block.dt, block.begin, block.end);
        detail::judge_orders(agents_, now, block.dt, block.begin, block.end);
    });
    index_.start_from(snapshot_, drifts_);
    set_down_carried();

    // 11. Find those who will not make way (orders/obstruction.hpp), and list what has happened
    // (orders/events.hpp).
    views_.is_needed |= detail::mark_obstructions(agents_, snapshot_, obstructions_);
    detail::list_events(agents_, now, events_);
    roster_.let_rest(agents_);
}

}  // namespace STEER_ISA
}  // namespace steer
