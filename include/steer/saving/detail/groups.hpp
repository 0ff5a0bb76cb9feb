#pragma once

// What is saved of flocks, crowds and squads; levels.hpp has the rules.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/groups/crowd.hpp>
#include <steer/groups/flock.hpp>
#include <steer/groups/squad.hpp>
#include <steer/saving/detail/crowd_state.hpp>
#include <steer/saving/detail/volumes.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct Saving<Flock<V>> {
    using Scale = BoidScale<Scalar<V>>;
    static constexpr SavedType type = saved_type<V>(SavedClass::flock);

    struct Boid {
        BoidHandle handle;
        V position;
        V velocity;
        std::optional<Scale> scale;
    };

    struct Lasting {
        FlockOptions<V> options;
        std::optional<Vehicle<V>> leader;
        std::vector<Boid> boids;
        std::vector<BoidHandle> freed;
    };

    static Lasting lasting(const Flock<V>& flock) {
        Lasting saved{flock.options, flock.leader, {}, flock.handles_.freed()};
        for (std::size_t i = 0; i < flock.size(); ++i) {
            saved.boids.push_back({flock.handle_at(i), flock.positions_[i], flock.velocities_[i], {}});
            if (!flock.scales_.empty()) saved.boids.back().scale = flock.scales_[i];
        }
        return saved;
    }

    static bool restore(const Lasting& saved, Flock<V>& flock, WorkMeter& /*work*/) {
        flock.options = saved.options;
        flock.leader = saved.leader;
        const auto add = [&](const Boid& boid) {
            return is_moderate(boid.velocity) && flock.add(boid.position, boid.velocity) &&
                   (!boid.scale || flock.set_scale(boid.handle, *boid.scale));
        };
        return can_step(saved.options) && restore_handles(saved.boids, saved.freed, flock.handles_) &&
               all_of(saved.boids, add);
    }

    static void visit_fields(auto& flock, const auto& visit) {
        visit(flock.options, flock.leader, flock.handles_, flock.positions_, flock.velocities_, flock.scales_,
              flock.reactions_.pushes, flock.detours_, flock.contacts_);
    }

    static bool finish_loading(Flock<V>& flock, WorkMeter& work) {
        const std::size_t count = flock.handles_.size();
        const std::vector<V>& pushes = flock.reactions_.pushes;
        Flock<V> restored;  // which checks the options and each boid
        return have_size(count, flock.positions_, flock.velocities_) &&
               have_size_or_none(count, flock.scales_, pushes) &&
               all_of(pushes, [](V push) { return is_moderate(push); }) &&
               restore(lasting(flock), restored, work);
    }

private:
    // What a step asserts, and what keeps its sums finite.
    static bool can_step(const FlockOptions<V>& options) {
        const auto radius = neighbor_radius_of(options);
        const Box<V> wrap = options.wrap.value_or(Box<V>());
        return radius > 0 && options.separation_radius.value_or(radius) > 0 && options.mass > 0 &&
               options.max_force >= 0 && options.max_speed >= 0 && options.radius >= 0 &&
               (options.max_speed == 0 || is_moderate(1 / options.max_speed)) &&
               are_moderate(radius, 1 / radius, options.max_speed, options.mass, options.radius,
                            options.separation, options.alignment, options.cohesion,
                            options.response_time.value_or(0), options.cruise_speed.value_or(0), wrap.min,
                            wrap.max);
    }
};

template <Vector V>
struct Saving<BoidContact<V>> {
    static void visit_fields(auto& contact, const auto& visit) {
        visit(contact.point, contact.normal, contact.impact_speed, contact.obstacle, contact.boid);
    }
};

template <Vector V>
struct Saving<Crowd<V>> {
    using T = Scalar<V>;
    static constexpr SavedType type = saved_type<V>(SavedClass::crowd);

    struct Approach {
        static constexpr std::size_t fields_in_format_1 = 2;

        Subject<V> target;
        T range = 0;
        bool needs_sight = true;
    };

    struct Agent {
        static constexpr std::size_t fields_in_format_1 = 8;

        AgentHandle handle;
        CrowdAgent<V> agent;
        std::optional<AreaFilter> filter{};
        std::optional<Place<V>> goal{};
        std::optional<Approach> approach{};
        std::vector<Place<V>> queued_goals{};
        bool is_paused = false;
        bool is_holding = false;
        std::vector<std::optional<Approach>> queued_approaches{};  // one for each queued goal, or none at all
        bool loops = false;
        std::uint8_t step_interval = 1;
        bool has_stood = false;         // so it waits for its own floor, and takes no other
        std::vector<V> goal_facings{};  // for its goal and each queued one, or none at all
    };

    using Level = Saving<std::conditional_t<Vector2<V>, NavMesh<Flat<V>>, NavVolume<Solid<V>>>>;

    struct Lasting {
        typename Saving<Obstacles<V>>::Lasting obstacles;
        typename Level::Lasting mesh;  // or the volume
        std::optional<typename Saving<WaypointGraph<V>>::Lasting> graph;
        std::optional<std::size_t> search_budget;
        std::vector<Agent> agents;
        std::vector<AgentHandle> freed;
    };

    static Lasting lasting(const Crowd<V>& crowd) {
        Lasting saved{Saving<Obstacles<V>>::lasting(crowd.obstacles),
                      Level::lasting(Crowd<V>::mesh_or_volume(crowd)),
                      {},
                      crowd.search_budget,
                      {},
                      crowd.agents_.handles.freed()};
        saved.mesh.cuts.clear();  // they are the crowd's obstacles
        if (crowd.graph) saved.graph = Saving<WaypointGraph<V>>::lasting(*crowd.graph);
        for (std::size_t i = 0; i < crowd.size(); ++i) saved.agents.push_back(lasting_agent(crowd, i));
        return saved;
    }

    // All agents come before any order, which may name one of them.
    static bool restore(const Lasting& saved, Crowd<V>& crowd, WorkMeter& work) {
        crowd.search_budget = saved.search_budget;
        const auto add = [&](const Agent& each) { return work.afford(agent_work) && crowd.add(each.agent); };
        const auto order = [&](const Agent& each) { return restore_order(each, crowd); };
        return Saving<Obstacles<V>>::restore(saved.obstacles, crowd.obstacles, work) &&
               Level::restore(saved.mesh, Crowd<V>::mesh_or_volume(crowd), work) &&
               Level::update(Crowd<V>::mesh_or_volume(crowd), crowd.obstacles, work) &&
               (!saved.graph ||
                Saving<WaypointGraph<V>>::restore(*saved.graph, crowd.graph.emplace(), work)) &&
               restore_handles(saved.agents, saved.freed, crowd.agents_.handles) &&
               all_of(saved.agents, add) && all_of(saved.agents, order) &&
               afford_views(crowd, Crowd<V>::mesh_or_volume(crowd), work);
    }

    static void visit_fields(auto& crowd, const auto& visit) {
        visit(crowd.obstacles, Crowd<V>::mesh_or_volume(crowd), crowd.graph, crowd.search_budget,
              crowd.agents_, crowd.views_, crowd.sliding_, crowd.queue_, crowd.hordes_, crowd.ways_,
              crowd.roster_, crowd.last_dt_);
    }

    // The next step cuts the obstacles that have changed into the mesh. Doing that now would change the bits,
    // so it is tried on a copy.
    static bool finish_loading(Crowd<V>& crowd, WorkMeter& work) {
        for (std::size_t i = 0; i < crowd.size(); ++i) crowd.note_position(i);
        auto trial = Crowd<V>::mesh_or_volume(crowd);
        return is_finite(crowd.last_dt_) && crowd.last_dt_ >= 0 &&
               Level::update(trial, crowd.obstacles, work) && afford_views(crowd, trial, work);
    }

private:
    static constexpr std::uint64_t agent_work = 1024;  // for its memory, with room for a route

    // Only a mesh has views.
    static bool afford_views(const Crowd<V>& crowd, const auto& mesh, WorkMeter& work) {
        if constexpr (Vector2<V>)
            return Saving<Views<V>>::afford(crowd.views_, Internals::world(mesh), crowd.agents_, work);
        return true;
    }

    // One that the crowd is carrying across a link is saved on its far end. A target that has been removed
    // ends its order.
    static Agent lasting_agent(const Crowd<V>& crowd, std::size_t i) {
        const Agents<V>& agents = crowd.agents_;
        const Order<V>& order = agents.orders[i];
        Agent saved{.handle = crowd.handle_at(i),
                    .agent = agents.bodies[i],
                    .is_paused = order.is_paused,
                    .is_holding = order.is_holding};
        saved.has_stood = !agents.paths.empty() && agents.paths[i].footing.has_stood;
        if (!agents.paces.empty()) saved.step_interval = agents.paces[i].interval;
        if constexpr (Vector2<V>) {
            if (agents.stage_of(i) == CrossingStage::carried) {
                saved.agent.vehicle.position = agents.crossings[i].end.point;
                saved.agent.vehicle.velocity = V(0);
                saved.agent.elevation = agents.crossings[i].end.elevation;
            }
        }
        if (const auto filter = crowd.filter(saved.handle); filter != AreaFilter{}) saved.filter = filter;
        const auto approach_of = [&](const std::optional<Target<V>>& target) {
            return target && exists(target->subject, agents, crowd.obstacles)
                       ? std::optional(Approach{target->subject, target->range, target->needs_sight})
                       : std::nullopt;
        };
        if (order.has_goal && !agents.target_of(i)) saved.goal = order.destination;
        if (agents.agendas.empty()) return saved;
        saved.approach = approach_of(agents.agendas[i].target);
        saved.loops = agents.agendas[i].loops;
        saved.goal_facings.push_back(agents.agendas[i].facing);
        for (const QueuedGoal<V>& goal : agents.agendas[i].queued_goals) {
            const auto approach = approach_of(goal.target);
            if (goal.target && !approach) continue;
            saved.queued_goals.push_back(goal.place);
            saved.queued_approaches.push_back(approach);
            saved.goal_facings.push_back(goal.facing);
        }
        return saved;
    }

    static bool restore_order(const Agent& saved, Crowd<V>& crowd) {
        const AgentHandle agent = saved.handle;
        const auto approach = [&](const Approach& each, bool is_queued) {
            return each.target != Subject<V>(agent) &&
                   crowd.approach(agent, {each.target, each.range, each.needs_sight}, is_queued);
        };
        std::size_t next = 0;
        const auto face = [&] {
            const V facing = saved.goal_facings.empty() ? V(0) : saved.goal_facings[next];
            return facing == V(0) || crowd.set_goal_facing(agent, facing) || is_finite(facing);
        };
        const auto queue = [&](const Place<V>& goal) {
            const auto target =
                saved.queued_approaches.empty() ? std::nullopt : saved.queued_approaches[next];
            ++next;
            return (target ? approach(*target, true) : crowd.queue_goal(agent, goal.point, goal.elevation)) &&
                   face();
        };
        if (const auto index = crowd.index_of(agent); index && !crowd.agents_.paths.empty())
            crowd.agents_.paths[*index].footing.has_stood = saved.has_stood;
        return crowd.set_step_interval(agent, saved.step_interval) &&
               (!saved.filter || crowd.set_filter(agent, *saved.filter)) &&
               (!saved.goal || crowd.set_goal(agent, saved.goal->point, saved.goal->elevation)) &&
               (!saved.approach || approach(*saved.approach, false)) &&
               have_size_or_none(saved.queued_goals.size(), saved.queued_approaches) &&
               have_size_or_none(saved.queued_goals.size() + 1, saved.goal_facings) && face() &&
               all_of(saved.queued_goals, queue) && (!saved.loops || crowd.loop_goals(agent)) &&
               (!saved.is_paused || crowd.pause(agent)) && (!saved.is_holding || crowd.hold_position(agent));
    }
};

template <Vector V>
struct Saving<FormationOptions<V>> {
    static constexpr std::size_t fields_in_format_1 = 3;

    static bool finish_loading(FormationOptions<V>& options, WorkMeter& /*work*/) {
        return is_finite(options.up);
    }
};

template <Vector V>
struct Saving<Formation<V>> {
    static void visit_fields(auto& formation, const auto& visit) {
        visit(formation.options, formation.anchor, formation.offsets_, formation.spacing_, formation.reach_,
              formation.last_trader_);
    }

    static bool finish_loading(Formation<V>& formation, WorkMeter& /*work*/) {
        const auto is_offset = [](V offset) { return is_finite(offset); };
        return is_valid(formation.anchor) && all_of(formation.offsets_, is_offset);
    }
};

template <Vector V>
struct Saving<Squad<V>> {
    static constexpr SavedType type = saved_type<V>(SavedClass::squad);

    struct Goal {
        V point;
        V facing;
        std::optional<Scalar<V>> elevation;
    };

    struct Lasting {
        FormationOptions<V> options;
        std::vector<AgentHandle> members;
        std::optional<Goal> goal;
    };

    static Lasting lasting(const Squad<V>& squad) {
        Lasting saved{squad.formation_.options, squad.members_, {}};
        if (!squad.has_goal_) return saved;
        // Once the squad has set off, the facing and the floor that the order left open are settled.
        saved.goal = {squad.goal_.point, squad.final_facing_,
                      squad.is_new_goal_ ? squad.ordered_elevation_ : squad.goal_.elevation};
        return saved;
    }

    static bool restore(const Lasting& saved, Squad<V>& squad, WorkMeter& work) {
        const FormationOptions<V>& options = saved.options;
        const auto add = [&](AgentHandle member) {
            return work.afford(squad.members_.size() / 8) && squad.add(member);  // which looks at all others
        };
        const auto is_slot = [](V slot) { return is_finite(slot); };
        return options.shape <= FormationShape::ring && is_finite(options.spacing.value_or(0)) &&
               all_of(options.own_slots, is_slot) && squad.set_options(options) &&
               all_of(saved.members, add) &&
               (!saved.goal || squad.set_goal(saved.goal->point, saved.goal->facing, saved.goal->elevation));
    }

    static void visit_fields(auto& squad, const auto& visit) {
        visit(squad.formation_, squad.members_, squad.veteran_count_, squad.goal_, squad.route_,
              squad.elevation_, squad.ordered_facing_, squad.final_facing_, squad.ordered_elevation_,
              squad.has_goal_, squad.is_new_goal_, squad.needs_arranging_, squad.is_done_, squad.fit_,
              squad.end_fit_);
    }

    static bool finish_loading(Squad<V>& squad, WorkMeter& work) {
        Squad<V> restored;  // which checks the options, the members and the goal
        return restore(lasting(squad), restored, work) && squad.veteran_count_ <= squad.members_.size() &&
               is_finite(squad.goal_) && is_finite(squad.elevation_) && is_finite(squad.ordered_facing_) &&
               is_finite(squad.route_.goal);
    }
};

}  // namespace steer::detail::inline STEER_ISA
