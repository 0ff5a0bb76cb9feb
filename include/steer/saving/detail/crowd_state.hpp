#pragma once

// The checks on the parts of a crowd's working state; fields.hpp has the rules.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/groups/crowd.hpp>
#include <steer/saving/detail/meshes.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct Saving<Vehicle<V>> {
    static constexpr std::size_t fields_in_format_1 = 12;
};

template <Vector V>
struct Saving<CrowdAgent<V>> {
    static constexpr std::size_t fields_in_format_1 = 9;
};

template <Vector V>
struct Saving<CrowdMemory<V>> {
    static void visit_fields(auto& memory, const auto& visit) {
        visit_aggregate<count_fields<AgentMemory<V>>()>(memory, visit);
    }

    static bool finish_loading(CrowdMemory<V>& memory, WorkMeter& /*work*/) {
        const SolverState<V>& state = memory.solver;
        constexpr std::int32_t most_rank = 2 * Precedence<V>::top_rank;
        return is_finite(state.intent + state.yielding) && state.sight >= 0 && state.wall_sight >= 0 &&
               is_finite(state.veer + state.blockage + state.corner_offset) &&
               state.precedence.rank >= -most_rank && state.precedence.rank <= most_rank;
    }
};

template <Vector V>
struct Saving<Order<V>> {
    static bool finish_loading(Order<V>& order, WorkMeter& /*work*/) {
        return (order.destination ? is_finite(*order.destination) : !order.has_goal) &&
               order.outcome.delay <= Delay::queuing;
    }
};

template <Vector V>
struct Saving<Target<V>> {
    static bool finish_loading(Target<V>& target, WorkMeter& /*work*/) {
        const auto* place = std::get_if<Place<V>>(&target.subject);
        return is_valid_radius(target.range) && (!place || is_finite(*place)) && is_finite(target.aim) &&
               is_finite(target.chase.heading * target.chase.detour);
    }
};

template <Vector V>
struct Saving<QueuedGoal<V>> {
    static bool finish_loading(QueuedGoal<V>& goal, WorkMeter& /*work*/) {
        return is_finite(goal.place) && is_finite(goal.facing);
    }
};

template <Vector V>
struct Saving<Portal<V>> {
    static bool finish_loading(Portal<V>& portal, WorkMeter& /*work*/) {
        return is_finite(portal.corner + portal.across);
    }
};

template <Vector V>
struct Saving<PathState<V>> {
    static bool finish_loading(PathState<V>& path, WorkMeter& /*work*/) {
        return all_of(path.shunned, [](const Toll<V>& toll) { return is_valid_radius(toll.cost); }) &&
               path.filter.size() <= 1 && mesh::is_valid_filter(path.costs()) &&
               is_finite(goal_of(path.route)) && is_finite(path.footing.spot.point) &&
               is_finite(path.way_out.value_or(V(0))) && std::abs(path.cornering.corner.side) <= 1;
    }
};

template <Vector V>
struct Saving<Agents<V>> {
    static bool finish_loading(Agents<V>& agents, WorkMeter& /*work*/) {
        const std::size_t count = agents.handles.size();
        if (!have_size(count, agents.bodies, agents.orders, agents.memories) ||
            !have_size_or_none(count, agents.wishes, agents.agendas, agents.paths, agents.standings,
                               agents.crossings, agents.paces, agents.drives, agents.in_the_open) ||
            !is_valid_radius(agents.widest_rig) ||
            (Vector3<V> &&
             !(agents.crossings.empty() && agents.drives.empty() && agents.in_the_open.empty())) ||
            (agents.paths.empty() &&
             !(agents.crossings.empty() && agents.drives.empty() && agents.in_the_open.empty())))
            return false;
        for (std::size_t i = 0; i < count; ++i) {
            const Order<V>& order = agents.orders[i];
            if (agents.wishes.empty() && (order.has_wish || keeps_to_facing(agents.bodies[i]))) return false;
            if (!is_valid(agents.bodies[i]) || (order.has_wish && !is_valid(agents.wishes[i])) ||
                (agents.target_of(i) && !order.has_goal) || !is_finite(agents.goal_facing(i)) ||
                (has_rig(agents.bodies[i]) && (agents.drives.empty() || !agents.has_turners)))
                return false;
        }
        return true;
    }
};

template <Vector V>
struct Saving<Guests<V>> {
    static bool finish_loading(Guests<V>& guests, WorkMeter& /*work*/) {
        return all_of(guests.list, [](const auto& guest) { return is_valid(guest.body); });
    }
};

// A later step runs the queries again, and the load pays for that.
template <Vector V>
struct Saving<SlicedSearch<V>> {
    static bool finish_loading(SlicedSearch<V>& search, WorkMeter& work) {
        constexpr std::uint64_t work_per_face = 4;
        const auto is_entry = [&](const auto& entry) {
            return (entry.query.is_valid() || search.log_.size() == 1) && is_count(entry.work) &&
                   work.afford(work_per_face * static_cast<std::uint64_t>(entry.work_to_repeat()));
        };
        const auto is_toll = [](const Toll<V>& toll) { return toll.cost >= 0; };
        return search.log_.size() <= search.most_shared && all_of(search.log_, is_entry) &&
               all_of(search.tolls_, is_toll);
    }
};

template <Vector2 V>
struct Saving<Spread<V>> {
    static bool finish_loading(Spread<V>& spread, WorkMeter& work) {
        constexpr std::uint64_t work_per_face = 4;
        return is_finite(spread.goal) && is_valid_radius(spread.radius) && is_valid_radius(spread.height) &&
               spread.range >= 0 && is_count(spread.work) &&
               work.afford(work_per_face * static_cast<std::uint64_t>(spread.work));
    }
};

template <Vector2 V>
struct Saving<Views<V>> {
    // Pays for the copies of the mesh that the agents' masks call for, and tries what the next step does to
    // them.
    static bool afford(const Views<V>& views, const mesh::World<V>& world, const Agents<V>& agents,
                       WorkMeter& work) {
        // A search has a view for its agent's masks, but that for agents matters only if someone may stand.
        bool may_stand = views.stationary.used_layers != 0;
        for (std::size_t i = 0; i < agents.size(); ++i)
            may_stand = may_stand || agents.orders[i].is_holding || agents.orders[i].is_stationary ||
                        !steers(agents.bodies[i]);
        std::vector<std::pair<std::uint32_t, std::uint64_t>> masks;
        for (const CrowdAgent<V>& agent : agents.bodies)
            masks.emplace_back(agent.obstacle_mask, std::uint64_t{may_stand ? agent.mask : 0} << 32 |
                                                        views.stationary.mask_for(agent));
        std::sort(masks.begin(), masks.end());
        masks.erase(std::unique(masks.begin(), masks.end()), masks.end());

        // The size of its save stands for the memory that a copy takes.
        const std::uint64_t copy_work = masks.size() > 1 ? encoded(world).size() : 0;
        for (std::size_t i = 0; i < masks.size(); ++i) {
            const std::uint32_t mask = masks[i].first;
            if (!work.afford(copy_work + masks.size())) return false;
            if (mask != all_layers && (i == 0 || mask != masks[i - 1].first))
                try_view(views, world, mask, work);
        }
        return !work.is_over();
    }

private:
    static void try_view(const Views<V>& views, const mesh::World<V>& world, std::uint32_t mask,
                         WorkMeter& work) {
        const auto has_mask = [&](const auto& each) { return each.obstacle_mask == mask; };
        const auto found = std::find_if(views.masked.begin(), views.masked.end(), has_mask);
        mesh::View<V> view = found == views.masked.end() ? mesh::View<V>() : found->view;
        const mesh::ViewSource<V> source{world, mask, views.stationary.bodies, 0};
        Budget budget = no_budget;
        Saving<mesh::World<V>>::count_work(view.world_, &work);
        view.begin(source, budget);
        Saving<mesh::World<V>>::count_work(view.world_, &work);  // as `begin` may have replaced it
        view.resume(source, budget);
    }
};

}  // namespace steer::detail::inline STEER_ISA
