#pragma once

// A crowd that owns its agents, routes them to their goals and moves them. Its calls change orders and
// bodies, and detail/crowd/step.hpp lists the passes that act on them.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/core/detail/compiled.hpp>
#include <steer/core/detail/internals.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/groups/crowd_solver.hpp>
#include <steer/groups/crowd_status.hpp>
#include <steer/groups/detail/crowd/level/air_walls.hpp>
#include <steer/groups/detail/crowd/links/link_traffic.hpp>
#include <steer/groups/detail/crowd/move.hpp>
#include <steer/groups/detail/crowd/orders/events.hpp>
#include <steer/groups/detail/crowd/orders/obstruction.hpp>
#include <steer/groups/detail/crowd/queries.hpp>
#include <steer/groups/detail/crowd/rigs/compact.hpp>
#include <steer/groups/detail/crowd/rigs/rig_traffic.hpp>
#include <steer/groups/detail/crowd/roster.hpp>
#include <steer/groups/detail/crowd/routes/follow_routes.hpp>
#include <steer/groups/detail/crowd/routes/route_queue.hpp>
#include <steer/groups/detail/crowd/shoves.hpp>
#include <steer/groups/detail/crowd/solver/soft.hpp>
#include <steer/groups/detail/crowd/wishes.hpp>
#include <steer/navigation/nav_mesh.hpp>
#include <steer/navigation/nav_volume.hpp>

namespace steer {
inline namespace STEER_ISA {

template <Vector V>
class Squad;

/// Agents that go where they wish without touching each other or the obstacles. They walk in 2D, and fly in
/// 3D. A copy is a complete snapshot. A call that takes a handle returns false, and changes nothing, if the
/// handle is stale or a value is not finite.
template <Vector V>
class Crowd {
public:
    /// The type of distances and times.
    using T = Scalar<V>;

    /// What the agents route around and keep off. It may be changed between steps.
    Obstacles<V> obstacles;

    /// In 2D, the `NavMesh` that the agents walk on. It may be given tiles or polygons, areas and links
    /// between steps. Each step cuts `obstacles` into it. To do a level's first cut while it loads, call
    /// `mesh.update(obstacles)`.
    detail::OnlyIn2D<V, NavMesh<detail::Flat<V>>> mesh;

    /// In 3D, the `NavVolume` that takes the place of the mesh. It may be given triangles and voxels between
    /// steps, and each step hands it `obstacles`.
    detail::OnlyIn3D<V, NavVolume<detail::Solid<V>>> volume;

    /// If it is set, routes go by this hand-placed graph, and not by the mesh or the volume. The ground must
    /// be flat.
    std::optional<WaypointGraph<V>> graph;

    /// The work that searches may do in a step, in faces of the mesh. Agents beyond it wait their turn, so
    /// less gives shorter steps and later routes, and 0 gives none. By default it is 16,000, or enough to
    /// serve a queue of up to 1,000 in 80 steps.
    std::optional<std::size_t> search_budget;

    /// An empty crowd on open ground.
    Crowd();
    /// A complete snapshot.
    Crowd(const Crowd& other);
    /// Leaves the other crowd empty.
    Crowd(Crowd&& other) noexcept;
    /// Becomes a complete snapshot.
    Crowd& operator=(const Crowd& other);
    /// Leaves the other crowd empty.
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd();

    /// Adds an agent, which stays where it is until it gets a goal or a wish. Returns an empty handle if its
    /// position, velocity, facing or size is not finite, its speed, force, height, time gap or turning radius
    /// is negative, its mass is not positive, its softness is not from 0 to 1, its box lacks a length or a
    /// width, or it needs a facing and has none.
    AgentHandle add(const CrowdAgent<V>& agent);

    /// Removes an agent. The last agent takes its index, and all other handles stay valid.
    bool remove(AgentHandle agent) {
        const auto index = stir(agent);
        if (!index) return false;
        detail::clear_agenda(agents_, *index);
        views_.hide(agents_, *index);
        note_departure(*index);
        roster_.dormant.is_stale = true;
        agents_.remove(agent, snapshot_.places);
        if (*index < size()) note_position(*index);
        return true;
    }

    /// Changes an agent's body, limits, priority or layers. It keeps its goal. Without a goal, an agent that
    /// is put somewhere else stays there instead.
    bool set(AgentHandle agent, const CrowdAgent<V>& changed);

    /// Puts an agent somewhere else, as for a player that the game moves itself, or after a character
    /// controller has had its say. It stops if it is scripted or is moved by more than its radius, and
    /// otherwise keeps its velocity.
    bool move(AgentHandle agent, Exactly<V> position) {
        const Vehicle<V>* body = find_vehicle(agent);
        return body &&
               move(agent, position,
                    magnitude(position - body->position) <= body->radius && !find_agent(agent)->scripted
                        ? body->velocity
                        : V(0));
    }

    /// The same, with a velocity. On floors, give a scripted agent's elevation too.
    bool move(AgentHandle agent, Exactly<V> position, Exactly<V> velocity, std::optional<T> elevation = {}) {
        const auto index = stir(agent);
        if (!index) return false;
        CrowdAgent<V> moved = agents_.bodies[*index];
        moved.vehicle.position = position;
        moved.vehicle.velocity = velocity;
        moved.elevation = elevation.value_or(moved.elevation);
        return set(agent, moved);
    }

    /// Hits an agent: its velocity changes at once by the impulse over its mass. It brakes within its force,
    /// slides along walls, and shoves those that it runs into. Then it goes on with its order.
    bool push(AgentHandle agent, Exactly<V> impulse) {
        const auto index = stir(agent);
        if (!index || !is_finite<V>(impulse)) return false;
        detail::throw_agent(agents_, *index, V(impulse) / vehicle(*index).mass);
        return true;
    }

    /// Sends an agent to a point, around the obstacles. It stays there, and comes back if it has to yield.
    /// Like any new order, it replaces the old one and ends a pause.
    bool set_goal(AgentHandle agent, Exactly<V> goal) { return set_goal(agent, goal, std::nullopt); }

    /// The same, on the floor that is nearest to an elevation. Without one, it is the floor nearest to the
    /// agent's own. A goal may move in every step: while it stays close, the route is repaired and not
    /// planned anew.
    bool set_goal(AgentHandle agent, Exactly<V> goal, std::optional<T> elevation) {
        const auto index = stir(agent);
        if (!index || !is_finite<V>(goal) || !is_finite(elevation.value_or(0))) return false;
        const CrowdAgent<V>& body = agents_.bodies[*index];
        detail::clear_agenda(agents_, *index);
        detail::Order<V>& order = agents_.orders[*index];
        Place<V> place(goal, elevation.value_or(body.elevation));
        // On a slope the agent's own elevation creeps, which does not make a repeated goal a new one.
        if (!elevation && order.has_goal && order.destination->point == goal &&
            detail::separation_of(place, *order.destination) <= body.vehicle.radius)
            place = *order.destination;
        order.move_goal(place, body.vehicle.radius);
        detail::rearm_events(agents_, *index);
        return true;
    }

    /// Adds a goal after those that an agent has. It passes each but the last without stopping, as near as
    /// those with the same goal have room for. Without an elevation, it is the floor nearest to the goal
    /// before it.
    bool queue_goal(AgentHandle agent, Exactly<V> goal, std::optional<T> elevation = {}) {
        const auto index = stir(agent);
        if (!index || !is_finite<V>(goal) || !is_finite(elevation.value_or(0))) return false;
        detail::queue_goal<V>(agents_, *index,
                              {{goal, elevation.value_or(detail::last_elevation(agents_, *index))}});
        detail::rearm_events(agents_, *index);
        return true;
    }

    /// Has an agent end on a facing at the last goal that it has been given or has queued. It stops there,
    /// even if another goal follows. With zero, any facing will do. False if the agent has no goal.
    bool set_goal_facing(AgentHandle agent, Exactly<V> facing) {
        const auto index = stir(agent);
        if (!index || !is_finite<V>(facing) ||
            (!agents_.orders[*index].has_goal && agents_.count_queued_goals(*index) == 0))
            return false;
        agents_.agendas.resize(size());
        agents_.wishes.resize(size());
        detail::Agenda<V>& agenda = agents_.agendas[*index];
        (agenda.queued_goals.empty() ? agenda.facing : agenda.queued_goals.back().facing) = unit<V>(facing);
        if (!detail::has_goal_facing(agents_, *index)) agents_.orders[*index].outcome.has_arrived = false;
        detail::rearm_events(agents_, *index);
        return true;
    }

    /// Sends an agent toward a point, until its center is within `range` of it and it has a clear line to it.
    /// Those with one target spread around it, and any that find no room wait until some comes free. False
    /// for a negative range.
    bool approach_point(AgentHandle agent, Exactly<V> point, T range, std::optional<T> elevation = {},
                        const ApproachOptions& options = {}) {
        const CrowdAgent<V>* found = find_agent(agent);
        return found &&
               approach(agent,
                        {Place<V>(point, elevation.value_or(found->elevation)), range, options.needs_sight},
                        false);
    }

    /// The same, until the gap to another agent is within `range`. It follows that agent, and stops if it is
    /// removed.
    bool approach_agent(AgentHandle agent, AgentHandle target, T range, const ApproachOptions& options = {}) {
        return target != agent && approach(agent, {target, range, options.needs_sight}, false);
    }

    /// The same for one of `obstacles`.
    bool approach_obstacle(AgentHandle agent, ObstacleHandle target, T range,
                           const ApproachOptions& options = {}) {
        return approach(agent, {target, range, options.needs_sight}, false);
    }

    /// Adds `approach_point` after the goals that an agent has. If another goal follows, the agent goes on to
    /// that as soon as it is in range.
    bool queue_approach_point(AgentHandle agent, Exactly<V> point, T range, std::optional<T> elevation = {},
                              const ApproachOptions& options = {}) {
        const auto index = stir(agent);
        return index &&
               approach(agent,
                        {Place<V>(point, elevation.value_or(detail::last_elevation(agents_, *index))), range,
                         options.needs_sight},
                        true);
    }

    /// The same for `approach_agent`. A target that is gone when its turn comes is lost, and skipped.
    bool queue_approach_agent(AgentHandle agent, AgentHandle target, T range,
                              const ApproachOptions& options = {}) {
        return target != agent && approach(agent, {target, range, options.needs_sight}, true);
    }

    /// The same for `approach_obstacle`.
    bool queue_approach_obstacle(AgentHandle agent, ObstacleHandle target, T range,
                                 const ApproachOptions& options = {}) {
        return approach(agent, {target, range, options.needs_sight}, true);
    }

    /// Makes an agent's goals and approaches a patrol: each that it is done with goes to the back of its
    /// queue. Any new order ends that, and so does passing false.
    bool loop_goals(AgentHandle agent, bool loops = true) {
        const auto index = stir(agent);
        if (!index) return false;
        agents_.agendas.resize(size());
        agents_.agendas[*index].loops = loops;
        return true;
    }

    /// Makes an agent stop, and stay where it does. It still makes way for others, and returns.
    bool clear_goal(AgentHandle agent) {
        const auto index = stir(agent);
        if (!index) return false;
        detail::clear_agenda(agents_, *index);
        agents_.orders[*index].clear_goal();
        return true;
    }

    /// Makes an agent stop, and keep its order for `resume`. It still makes way for others.
    bool pause(AgentHandle agent) {
        const auto index = stir(agent);
        if (!index) return false;
        agents_.orders[*index].resume();  // from a hold
        agents_.orders[*index].is_paused = true;
        return true;
    }

    /// The same, but it makes way for nobody and a wish can only turn it. Others route around it.
    bool hold_position(AgentHandle agent) {
        const auto index = stir(agent);
        if (!index) return false;
        agents_.orders[*index].is_paused = agents_.orders[*index].is_holding = true;
        views_.is_needed = true;
        return true;
    }

    /// Lets an agent that is paused or holds its position go on with its order.
    bool resume(AgentHandle agent) {
        const auto index = stir(agent);
        if (index) agents_.orders[*index].resume();
        return index.has_value();
    }

    /// Gives an agent any behavior or blend, for the next step only. The wish has priority over the goal,
    /// which gets the strength that is left.
    bool set_wish(AgentHandle agent, const Steering<V>& wish) {
        const auto index = stir(agent);
        if (!index || !detail::is_valid(wish)) return false;
        agents_.wishes.resize(size());
        agents_.wishes[*index] = wish;
        if (agents_.orders[*index].is_holding) agents_.wishes[*index].strength = 0;
        agents_.orders[*index].has_wish = agents_.wishes[*index].strength > 0 || wish.facing_strength > 0;
        return true;
    }

    /// Says what each area of the mesh costs an agent, and which are closed to it. False if a cost is not
    /// positive.
    bool set_filter(AgentHandle agent, const AreaFilter& filter) {
        const auto index = stir(agent);
        if (!index || !detail::mesh::is_valid_filter(filter)) return false;
        agents_.add_paths();
        agents_.paths[*index].set_filter(filter);
        agents_.forget_room(*index);
        return true;
    }

    /// Steps an agent only once in this many steps, by all the time since, as suits one that is far from the
    /// player. With 0 it sleeps, and keeps its order and its velocity. Either way it takes part in any step
    /// in which an agent near it does, so the guarantee holds. False for more than 255.
    bool set_step_interval(AgentHandle agent, unsigned steps);

    /// Makes a point the origin, by taking it off all positions: those of the agents, their orders and
    /// routes, and the level. It rebuilds nothing. Shift each `Squad` too.
    bool shift_origin(Exactly<V> new_origin);

    /// Puts an agent that stands at a link on the link's end, and lets it go on. To show the crossing first,
    /// make the agent scripted and move it yourself. False if it stands at no link.
    bool finish_link(AgentHandle agent);

    /// Makes room for this many agents in all, so that adding them is quicker.
    void reserve(std::size_t count) { agents_.reserve(count); }

    /// Moves all agents on by the time `dt`. The result has the same bits for any `parallel_for`.
    void step(T dt, ParallelFor parallel_for = {});

    /// What happened in the last step, by the agents' indices and then in the order of `CrowdEventKind`. The
    /// span lasts until the next step, so you may give orders and remove agents while you read it.
    [[nodiscard]] std::span<const CrowdEvent> events() const { return events_; }

    /// The number of agents.
    [[nodiscard]] std::size_t size() const { return agents_.size(); }

    /// All agents, by index. A step never reorders them. The span lasts until one is added or removed.
    [[nodiscard]] std::span<const CrowdAgent<V>> agents() const { return agents_.bodies; }

    /// An agent's index in `agents()`, or nothing for a stale handle.
    [[nodiscard]] std::optional<std::size_t> index_of(AgentHandle agent) const {
        return agents_.handles.index_of(agent);
    }

    /// The handle of the agent at an index, which must be under `size()`.
    [[nodiscard]] AgentHandle handle_at(std::size_t index) const {
        return agents_.handles.handle_at(checked(index));
    }

    /// The body of the agent at an index, which must be under `size()`.
    [[nodiscard]] const Vehicle<V>& vehicle(std::size_t index) const {
        return agents_.bodies[checked(index)].vehicle;
    }

    /// The agent, or null for a stale handle. The pointer lasts until an agent is added or removed.
    [[nodiscard]] const CrowdAgent<V>* find_agent(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index ? &agents_.bodies[*index] : nullptr;
    }

    /// The agent's body, or null for a stale handle. The pointer lasts until an agent is added or removed.
    [[nodiscard]] const Vehicle<V>* find_vehicle(AgentHandle agent) const {
        const CrowdAgent<V>* found = find_agent(agent);
        return found ? &found->vehicle : nullptr;
    }

    /// Whether a body of this radius would overlap no agent at a place, as before a spawn.
    [[nodiscard]] bool has_room(const Place<V>& place, T radius) const;

    /// The agents whose bodies reach into a circle, and whose feet are within `elevations`, by index. Walls
    /// hide nobody from this or the next two.
    [[nodiscard]] std::vector<AgentHandle> agents_in_circle(Exactly<V> center, T radius,
                                                            ElevationRange<T> elevations = {}) const;

    /// The same for a cone. `angle` is its whole width, in radians.
    [[nodiscard]] std::vector<AgentHandle> agents_in_cone(Exactly<V> apex, Exactly<V> direction, T range,
                                                          T angle, ElevationRange<T> elevations = {}) const;

    /// Those that a ray or a circle would hit on its way, the first one first.
    [[nodiscard]] std::vector<AgentHandle> agents_along(const Sweep<V>& way,
                                                        ElevationRange<T> elevations = {}) const;

    /// Those who overlap an agent or press on it, on any layer, by index.
    [[nodiscard]] std::vector<AgentHandle> agents_touching(AgentHandle agent) const;

    /// How the agent is getting on, or nothing for a stale handle.
    [[nodiscard]] std::optional<CrowdStatus> status(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index ? std::optional(detail::status_of(agents_, *index)) : std::nullopt;
    }

    /// Why the agent has not arrived, with its route and the distance left to its next goal, as of the last
    /// step. Nothing for a stale handle.
    [[nodiscard]] std::optional<OrderProgress<V>> progress(AgentHandle agent) const {
        const auto index = index_of(agent);
        if (!index) return std::nullopt;
        const detail::Order<V>& order = agents_.orders[*index];
        const V position = vehicle(*index).position;
        if (agents_.stage_of(*index) == detail::CrossingStage::carried)
            return detail::progress_of(agents_.paths[*index].route, position, Delay::at_link);
        if (order.outcome.has_arrived || !order.destination) return OrderProgress<V>{};
        if (agents_.has_route(*index))
            return detail::progress_of(agents_.paths[*index].route, position, order.outcome.delay);
        const V& goal = order.destination->point;
        return OrderProgress<V>{order.outcome.delay, {&goal, 1}, magnitude(goal - position)};
    }

    /// How many goals the agent has queued after the one that it is heading for, or nothing for a stale
    /// handle.
    [[nodiscard]] std::optional<std::size_t> queued_goal_count(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index ? std::optional(agents_.count_queued_goals(*index)) : std::nullopt;
    }

    /// Whether the agent was in range of its target after the last step. False for a stale handle.
    [[nodiscard]] bool is_in_range(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index && agents_.target_of(*index) && agents_.orders[*index].is_in_range();
    }

    /// Whether the agent is paused or holds its position. False for a stale handle.
    [[nodiscard]] bool is_paused(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index && agents_.orders[*index].is_paused;
    }

    /// Whether the agent holds its position. False for a stale handle.
    [[nodiscard]] bool is_holding(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index && agents_.orders[*index].is_holding;
    }

    /// The agent's step interval, or nothing for a stale handle.
    [[nodiscard]] std::optional<unsigned> step_interval(AgentHandle agent) const {
        const auto index = index_of(agent);
        if (!index) return std::nullopt;
        return agents_.paces.empty() ? 1U : agents_.paces[*index].interval;
    }

    /// What each area of the mesh costs the agent, or nothing for a stale handle.
    [[nodiscard]] std::optional<AreaFilter> filter(AgentHandle agent) const {
        const auto index = index_of(agent);
        if (!index) return std::nullopt;
        return agents_.paths.empty() ? AreaFilter{} : agents_.paths[*index].costs();
    }

    /// The limits on the agent's velocity in the last step, or none if it is soft or was not in that step. It
    /// is for debugging: it allocates, and takes time in proportion to the crowd's size.
    [[nodiscard]] CrowdLimits<V> limits(AgentHandle agent) const;

private:
    friend struct detail::Saving<Crowd>;  // which lists the members
    friend class Squad<V>;

    [[nodiscard]] std::size_t checked(std::size_t index) const {
        STEER_ASSERT(index < size(), "index must be under size()");
        return index;
    }

    [[nodiscard]] detail::CrowdLevel<V> level() const {
        return {obstacles, world(), graph ? &*graph : nullptr, views_, sliding_.set};
    }

    [[nodiscard]] const auto& world() const {
        if constexpr (Vector2<V>) {
            return detail::Internals::world(mesh);
        } else {
            return detail::Internals::space(volume);
        }
    }

    // The crowd may be const.
    static auto& mesh_or_volume(auto& crowd) {
        if constexpr (Vector2<V>) {
            return crowd.mesh;
        } else {
            return crowd.volume;
        }
    }

    [[nodiscard]] detail::IndexedBodies<V> indexed() const {
        return {agents_.bodies, index_, snapshot_, roster_.dormant};
    }
    // The index of an agent that is about to be changed, which ends its rest.
    std::optional<std::size_t> stir(AgentHandle agent) {
        const auto index = index_of(agent);
        if (index && !agents_.paces.empty()) agents_.paces[*index].is_resting = false;
        return index;
    }

    void note_position(std::size_t index) {
        index_.note(snapshot_, agents_.bodies, index);
        roster_.dormant.is_stale |= !agents_.is_stepped(index);
    }

    // Those who rest beside the agent may now have room to move up.
    void note_departure(std::size_t index) {
        const Vehicle<V>& body = vehicle(index);
        if (!agents_.paces.empty())
            roster_.vacated.push_back(expanded(Box<V>{body.position, body.position}, body.radius));
    }

    // `spent` is the part of the budget that is gone already.
    void serve_searches(const detail::CrowdLevel<V>& now, detail::Budget spent, T dt) {
        if constexpr (Vector2<V>) {
            if (!agents_.drives.empty()) detail::resize_compact_boxes(agents_, now, indexed(), dt);
            const bool needs_ways = detail::update_plans(agents_, now, dt);
            const detail::Budget spare = queue_.serve(agents_, now, search_budget, spent, needs_ways);
            if (needs_ways) ways_.serve(agents_, now, spare);
        } else {
            queue_.serve(agents_, now, search_budget, spent, false);
        }
    }

    void set_down_carried() {
        if constexpr (Vector2<V>) {
            for (const detail::Carried<V>& carried : links_.carried()) {
                detail::set_down(agents_, carried);
                note_position(carried.agent);
            }
        }
    }

    // A rig loses its way if the game changes its shape, or takes it off that way.
    void check_way(std::size_t index, const CrowdAgent<V>& changed, bool is_reshaped) {
        if constexpr (Vector2<V>) {
            if (agents_.is_rig(index) &&
                (is_reshaped || detail::is_off_way(agents_.bodies[index], changed))) {
                agents_.drives[index].lose_way();
                agents_.orders[index].is_stationary = false;
            }
        }
    }

    bool approach(AgentHandle agent, detail::Target<V> target, bool is_queued);

    detail::Agents<V> agents_;
    detail::Views<V> views_;
    detail::SlidingObstacles<V> sliding_;
    detail::RouteQueue<V> queue_;
    detail::OnlyIn2D<V, detail::Hordes<detail::Flat<V>>> hordes_;
    detail::OnlyIn2D<V, detail::WayQueue<detail::Flat<V>>> ways_;
    detail::Roster<V> roster_;
    T last_dt_ = 0;

    // A step writes these before it reads them.
    detail::Snapshot<V> snapshot_;
    detail::AgentIndex<V> index_;
    detail::OnlyIn2D<V, detail::LinkTraffic<detail::Flat<V>>> links_;
    detail::Clearings<V> clearings_;
    detail::OnlyIn2D<V, detail::RigTraffic<detail::Flat<V>>> rigs_;
    detail::SoftSolver<V> soft_;
    std::vector<std::size_t> shoved_;
    std::vector<T> slopes_;
    std::vector<T> drifts_;  // for each block
    std::vector<std::uint32_t> obstructions_;
    std::vector<V> velocities_;
    std::vector<V> facings_;
    std::vector<CrowdEvent> events_;
};

}  // namespace STEER_ISA
}  // namespace steer

// The longer members are not inline, so that `extern template` keeps a file from compiling them.
#include <steer/groups/detail/crowd/members.hpp>
#include <steer/groups/detail/crowd/step.hpp>

#if defined(STEER_COMPILED)
extern template class steer::Crowd<glm::vec2>;
extern template class steer::Crowd<glm::vec3>;
#endif
