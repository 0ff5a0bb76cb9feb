#pragma once

// A crowd that owns its agents, routes them to their goals and moves them. To follow a step, start at
// `Crowd::step`. The velocities are chosen in detail/crowd/solve.hpp: by right of way, a soft form of ORCA,
// and hard limits from braking distances. A wish is a `Steering`: a desired velocity, with a strength and
// perhaps a point to stop at.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/agent/blend.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/core/detail/compiled.hpp>
#include <steer/core/detail/internals.hpp>
#include <steer/core/handle.hpp>
#include <steer/groups/crowd_solver.hpp>
#include <steer/groups/detail/crowd/errands.hpp>
#include <steer/groups/detail/crowd/facing.hpp>
#include <steer/groups/detail/crowd/order_wish.hpp>
#include <steer/groups/detail/crowd/routing.hpp>
#include <steer/navigation/nav_mesh.hpp>
#include <steer/navigation/navigate.hpp>

namespace steer {

/// How an agent of a `Crowd` is getting on toward its goal.
enum class CrowdStatus {
    /// At rest on its goal, or as near as others with the same goal allow. Also an agent with no goal.
    arrived,
    /// On its way, or on its way back after yielding to another. Also one that is paused or waits for room.
    moving,
    /// No route leads to the goal, or the agent has long come no nearer. It keeps trying.
    blocked,
};

inline namespace STEER_ISA {

template <Vector2 V>
class Squad;

/// Round agents on the ground that go where they wish without touching each other or the obstacles. A copy is
/// a complete snapshot. A call that takes a handle returns false, and changes nothing, if the handle is stale
/// or a value is not finite.
template <Vector2 V>
class Crowd {
public:
    /// The type of distances and times.
    using T = Scalar<V>;

    /// What the agents route around and keep off. It may be changed between steps.
    Obstacles<V> obstacles;

    /// The ground that the agents walk on. It may be given tiles or polygons, areas and links between steps.
    /// Each step cuts `obstacles` into it. To do a level's first cut while it loads, call
    /// `mesh.update(obstacles)`.
    NavMesh<V> mesh;

    /// If it is set, routes go by this hand-placed graph, on flat ground, and not by the mesh.
    std::optional<WaypointGraph<V>> graph;

    /// The work that searches may do in a step, in faces of the mesh. Agents beyond it wait their turn, so
    /// less gives shorter steps and later routes, and 0 gives none. By default it is 16,000, or enough to
    /// serve a queue of up to 1,000 in 80 steps. A search on `graph`, or one that a change has cut short,
    /// runs to its end.
    std::optional<std::size_t> search_budget;

    /// Adds an agent, which stays where it is until it gets a goal or a wish. Returns an empty handle if its
    /// position, velocity, facing or size is not finite, its speed, force, height or time gap is negative, or
    /// its mass is not positive.
    AgentHandle add(const CrowdAgent<V>& agent) {
        if (!detail::is_valid(agent)) return {};
        const CrowdAgent<V> copy = agent;  // `agent` may be one of ours, which growing would free
        if (size() == agents_.capacity()) reserve(size() + size() / 8 + 8);  // doubling would waste memory
        agents_.push_back(copy);
        routing_.note(copy);
        orders_.push_back({});
        wishes_.emplace_back();
        memories_.emplace_back();
        snapshot_.places.push_back(~std::uint32_t{0});
        if (!errands_.errands.empty()) errands_.errands.emplace_back();
        if (routing_.is_active() || !detail::Internals::world(mesh).is_blank()) {
            routing_.travelers.resize(size());
            routing_.travelers.back().reserve();
        }
        return handles_.add();
    }

    /// Removes an agent. The last agent takes its index, and all other handles stay valid.
    bool remove(AgentHandle agent) {
        const auto index = index_of(agent);
        if (!index) return false;
        errands_.cancel(*index, orders_[*index]);
        return handles_.remove(agent, agents_, orders_, wishes_, memories_, errands_.errands,
                               routing_.travelers, snapshot_.places);
    }

    /// Changes an agent's body, limits, priority or layers. It keeps its goal. Without a goal, an agent that
    /// is put somewhere else stays there instead.
    bool set(AgentHandle agent, const CrowdAgent<V>& changed) {
        const auto index = index_of(agent);
        if (!index || !detail::is_valid(changed)) return false;
        const CrowdAgent<V>& before = agents_[*index];
        const T jump = magnitude(changed.vehicle.position - before.vehicle.position) +
                       std::abs(changed.elevation - before.elevation);
        if (!orders_[*index].has_goal && jump > 0) orders_[*index].clear_goal();
        if (jump > 0 || detail::steers(changed) != detail::steers(before)) orders_[*index].stands = false;
        if (jump > before.vehicle.radius) memories_[*index].arrival = {};
        if (routing_.is_active()) routing_.travelers[*index].note_change(before, changed);
        agents_[*index] = changed;
        routing_.note(changed);
        return true;
    }

    /// Puts an agent somewhere else, as for a player that the game moves itself.
    bool move(AgentHandle agent, V position, V velocity = V(0)) {
        const auto index = index_of(agent);
        if (!index) return false;
        CrowdAgent<V> moved = agents_[*index];
        moved.vehicle.position = position;
        moved.vehicle.velocity = velocity;
        return set(agent, moved);
    }

    /// Sends an agent to a point, around the obstacles. It stays there, and comes back if it has to yield.
    /// Like any new order, it replaces the old one and ends a pause.
    bool set_goal(AgentHandle agent, V goal) { return set_goal(agent, goal, std::nullopt); }

    /// The same, on the floor that is nearest to an elevation. Without one, it is the floor nearest to the
    /// agent's own. A goal may move in every step: while it stays close, the route is repaired and not
    /// planned anew.
    bool set_goal(AgentHandle agent, V goal, std::optional<T> elevation) {
        const auto index = index_of(agent);
        if (!index || !is_finite(goal) || !is_finite(elevation.value_or(0))) return false;
        end_order(*index);
        orders_[*index].move_goal({goal, elevation.value_or(agents_[*index].elevation)},
                                  vehicle(*index).radius);
        return true;
    }

    /// Adds a goal after those that an agent has. It passes each but the last without stopping, as near as
    /// those with the same goal have room for. Without an elevation, it is the floor nearest to the goal
    /// before it.
    bool queue_goal(AgentHandle agent, V goal, std::optional<T> elevation = {}) {
        const auto index = index_of(agent);
        if (!index || !is_finite(goal) || !is_finite(elevation.value_or(0))) return false;
        errands_.errands.resize(size());
        errands_.queue(
            *index,
            {goal, elevation.value_or(errands_.last_elevation(*index, agents_[*index], orders_[*index]))});
        return true;
    }

    /// Sends an agent toward a point, until its center is within `range` of it in a straight line. Those with
    /// one target spread around it, and any that find no room wait until some comes free. False for a
    /// negative range.
    bool approach_point(AgentHandle agent, V point, T range, std::optional<T> elevation = {}) {
        const CrowdAgent<V>* found = find_agent(agent);
        if (!found || !is_finite(point) || !is_finite(elevation.value_or(0))) return false;
        Place<V> place(point, elevation.value_or(found->elevation));
        if (detail::Internals::world(mesh).level().surface.has_floors())
            place.elevation = mesh.elevation(place).value_or(place.elevation);
        return approach(agent, {place, range});
    }

    /// The same, until the gap to another agent is within `range`. It follows that agent, and stops if it is
    /// removed.
    bool approach_agent(AgentHandle agent, AgentHandle target, T range) {
        return target != agent && index_of(target) && approach(agent, {target, range});
    }

    /// The same for one of `obstacles`.
    bool approach_obstacle(AgentHandle agent, ObstacleHandle target, T range) {
        return obstacles.index_of(target) && approach(agent, {target, range});
    }

    /// Makes an agent stop, and stay where it does. It still makes way for others, and returns.
    bool clear_goal(AgentHandle agent) {
        const auto index = index_of(agent);
        if (!index) return false;
        end_order(*index);
        orders_[*index].clear_goal();
        return true;
    }

    /// Makes an agent stop, and keep its order for `resume`. It still makes way for others.
    bool pause(AgentHandle agent) {
        const auto index = index_of(agent);
        if (!index) return false;
        orders_[*index].resume();
        orders_[*index].is_paused = true;
        return true;
    }

    /// The same, but it makes way for nobody and a wish can only turn it. Others route around it.
    bool hold_position(AgentHandle agent) {
        const auto index = index_of(agent);
        if (index) orders_[*index].is_paused = orders_[*index].is_holding = true;
        return index.has_value();
    }

    /// Lets an agent that is paused or holds its position go on with its order.
    bool resume(AgentHandle agent) {
        const auto index = index_of(agent);
        if (index) orders_[*index].resume();
        return index.has_value();
    }

    /// Gives an agent any behavior or blend, for the next step only. The wish has priority over the goal,
    /// which gets the strength that is left.
    bool set_wish(AgentHandle agent, const Steering<V>& wish) {
        const auto index = index_of(agent);
        if (!index || !detail::is_valid(wish)) return false;
        wishes_[*index] = wish;
        if (orders_[*index].is_holding) wishes_[*index].strength = 0;
        orders_[*index].has_wish = wishes_[*index].strength > 0 || wish.facing_strength > 0;
        return true;
    }

    /// Says what each area of the mesh costs an agent, and which are closed to it. False if a cost is not
    /// positive.
    bool set_filter(AgentHandle agent, const AreaFilter& filter) {
        const auto index = index_of(agent);
        if (!index || !detail::mesh::are_positive(filter.costs)) return false;
        routing_.travelers.resize(size());
        routing_.travelers[*index].set_filter(filter);
        return true;
    }

    /// Puts an agent that stands at a link on the link's end, and lets it go on. To show the crossing first,
    /// make the agent scripted and move it yourself. False if it stands at no link.
    bool finish_link(AgentHandle agent) {
        const auto index = index_of(agent);
        if (!index || !routing_.is_active() || !routing_.travelers[*index].finish_link(agents_[*index]))
            return false;
        orders_[*index].delay = Delay::none;
        return true;
    }

    /// Makes room for this many agents in all, so that adding them is quicker.
    void reserve(std::size_t count) {
        handles_.reserve(count);
        agents_.reserve(count);
        orders_.reserve(count);
        wishes_.reserve(count);
        memories_.reserve(count);
        snapshot_.places.reserve(count);
    }

    /// Moves all agents on by the time `dt`. The result has the same bits for any `parallel_for`.
    void step(T dt, ParallelFor parallel_for = {});

    /// The number of agents.
    [[nodiscard]] std::size_t size() const { return agents_.size(); }

    /// All agents, by index. A step never reorders them. The span lasts until one is added or removed.
    [[nodiscard]] std::span<const CrowdAgent<V>> agents() const { return agents_; }

    /// An agent's index in `agents()`, or nothing for a stale handle.
    [[nodiscard]] std::optional<std::size_t> index_of(AgentHandle agent) const {
        return handles_.index_of(agent);
    }

    /// The handle of the agent at an index, which must be under `size()`.
    [[nodiscard]] AgentHandle handle_at(std::size_t index) const {
        return handles_.handle_at(checked(index));
    }

    /// The body of the agent at an index, which must be under `size()`.
    [[nodiscard]] const Vehicle<V>& vehicle(std::size_t index) const {
        return agents_[checked(index)].vehicle;
    }

    /// The agent, or null for a stale handle. The pointer lasts until an agent is added or removed.
    [[nodiscard]] const CrowdAgent<V>* find_agent(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index ? &agents_[*index] : nullptr;
    }

    /// The agent's body, or null for a stale handle. The pointer lasts until an agent is added or removed.
    [[nodiscard]] const Vehicle<V>* find_vehicle(AgentHandle agent) const {
        const CrowdAgent<V>* found = find_agent(agent);
        return found ? &found->vehicle : nullptr;
    }

    /// Whether a body of this radius would overlap no agent at a place, as before a spawn or `finish_link`.
    /// It takes time in proportion to the crowd's size.
    [[nodiscard]] bool has_room(const Place<V>& place, T radius) const {
        return std::none_of(agents_.begin(), agents_.end(), [&](const CrowdAgent<V>& agent) {
            return std::abs(agent.elevation - place.elevation) <= agent.height &&
                   magnitude(agent.vehicle.position - place.point) < agent.vehicle.radius + radius;
        });
    }

    /// How the agent is getting on, or nothing for a stale handle.
    [[nodiscard]] std::optional<CrowdStatus> status(AgentHandle agent) const {
        const auto index = index_of(agent);
        if (!index) return std::nullopt;
        const detail::Order<V>& order = orders_[*index];
        if (order.has_arrived)
            return errands_.count_later_goals(*index) == 0 ? CrowdStatus::arrived : CrowdStatus::moving;
        return order.delay == Delay::unreachable || order.delay == Delay::stuck ? CrowdStatus::blocked
                                                                                : CrowdStatus::moving;
    }

    /// Why the agent has not arrived, with its route and the distance left to its next goal, as of the last
    /// step. Nothing for a stale handle.
    [[nodiscard]] std::optional<OrderProgress<V>> progress(AgentHandle agent) const {
        const auto index = index_of(agent);
        if (!index) return std::nullopt;
        const detail::Order<V>& order = orders_[*index];
        const V position = vehicle(*index).position;
        if (order.has_arrived) return OrderProgress<V>{};
        if (const Route<V>* route = routing_.route_of(*index))
            return detail::progress_of(*route, position, order.delay);
        return OrderProgress<V>{
            order.delay, {&*order.destination, 1}, magnitude(*order.destination - position)};
    }

    /// How many goals the agent has queued after the one that it is heading for, or nothing for a stale
    /// handle.
    [[nodiscard]] std::optional<std::size_t> queued_goal_count(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index ? std::optional(errands_.count_later_goals(*index)) : std::nullopt;
    }

    /// Whether the agent is paused or holds its position. False for a stale handle.
    [[nodiscard]] bool is_paused(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index && orders_[*index].is_paused;
    }

    /// Whether the agent holds its position. False for a stale handle.
    [[nodiscard]] bool is_holding(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index && orders_[*index].is_holding;
    }

    /// What each area of the mesh costs the agent, or nothing for a stale handle.
    [[nodiscard]] std::optional<AreaFilter> filter(AgentHandle agent) const {
        const auto index = index_of(agent);
        if (!index) return std::nullopt;
        return routing_.is_active() ? AreaFilter{routing_.travelers[*index].costs()} : AreaFilter{};
    }

    /// The limits on the agent's velocity in the last step, or none if it was not in that step. It is for
    /// debugging: it allocates, and takes time in proportion to the crowd's size.
    [[nodiscard]] CrowdLimits<V> limits(AgentHandle agent) const {
        const auto index = index_of(agent);
        if (!index) return {};
        // The agent's index may have changed since the snapshot.
        const auto walls = [&](std::uint32_t, const auto& solved, T sight, auto& found) {
            routing_.find_walls(level(), *index, solved, sight, found);
        };
        return detail::limits_of<V>(snapshot_, walls, *index);
    }

private:
    friend struct detail::Saving<Crowd>;  // which lists the members
    friend class Squad<V>;

    [[nodiscard]] std::size_t checked(std::size_t index) const {
        STEER_ASSERT(index < size(), "index must be under size()");
        return index;
    }

    [[nodiscard]] detail::CrowdLevel<V> level() const {
        return {obstacles, detail::Internals::world(mesh), graph ? &*graph : nullptr};
    }

    void end_order(std::size_t i) {
        errands_.cancel(i, orders_[i]);
        orders_[i].resume();
    }

    bool approach(AgentHandle agent, detail::Target<V> target) {
        const auto index = index_of(agent);
        if (!index || !is_finite(target.range) || target.range < 0) return false;
        errands_.approach(*index, target, subjects(), orders_[*index]);
        return true;
    }

    [[nodiscard]] detail::Subjects<V> subjects() const { return {handles_, agents_, obstacles}; }

    detail::Briefing<V> briefing_of(std::size_t i) {
        return {orders_[i], routing_.route_of(i) ? &routing_.travelers[i] : nullptr, errands_.target_of(i)};
    }

    // These two take a range of agents.
    void make_wishes(std::size_t begin, std::size_t end, T dt);
    void move_agents(std::size_t begin, std::size_t end, T dt);

    detail::HandleTable<AgentHandle> handles_;
    std::vector<CrowdAgent<V>> agents_;  // all valid, so a step need not check them
    std::vector<detail::Order<V>> orders_;
    std::vector<Steering<V>> wishes_;
    std::vector<CrowdMemory<V>> memories_;
    std::vector<V> velocities_;
    detail::Errands<V> errands_;
    detail::Routing<V> routing_;
    detail::Snapshot<V> snapshot_;
};

// The members that hold kernels are not inline, so that `extern template` keeps a file from compiling them.

template <Vector2 V>
void Crowd<V>::step(T dt, ParallelFor parallel_for) {
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    if (!(dt > 0)) return;
    // 1. Turn each order into a goal (detail/crowd/errands.hpp), and that into a route (routing.hpp).
    mesh.update(obstacles);
    const detail::CrowdLevel<V> own = level();
    errands_.update(subjects(), orders_, memories_);
    // One who stands did not heed the others in the last step.
    routing_.update_views(own, agents_, orders_, snapshot_.bounds.has_layers);
    routing_.update(own, agents_, orders_, memories_, search_budget, dt, parallel_for);
    // 2. Turn that into a wish (order_wish.hpp), and sort the agents (snapshot.hpp).
    const auto wishes = [&](std::size_t begin, std::size_t end) { make_wishes(begin, end, dt); };
    const auto slope_at = [&](std::size_t i) { return routing_.slope_at(own, agents_[i], i); };
    snapshot_.take({agents_, wishes_, memories_, wishes, slope_at}, dt, parallel_for);
    // 3. Find the safe velocity that is nearest to each wish (solve.hpp).
    velocities_.resize(size());
    const auto walls = [&](std::uint32_t i, const auto& solved, T sight, auto& found) {
        routing_.find_walls_quickly(own, i, solved, sight, found);
    };
    detail::solve_all<V>(snapshot_, routing_.is_active() ? walls : detail::WallSearch<V>(), memories_,
                         velocities_, parallel_for);
    // 4. Move by those velocities.
    detail::run(parallel_for, size(),
                [&](std::size_t begin, std::size_t end) { move_agents(begin, end, dt); });
}

template <Vector2 V>
void Crowd<V>::make_wishes(std::size_t begin, std::size_t end, T dt) {
    detail::dispatch<T>([&]<detail::Lanes>() {
        for (std::size_t i = begin; i < end; ++i) {
            detail::prefetch_ahead(i, agents_, orders_, wishes_, memories_);
            detail::brief(agents_[i], memories_[i], briefing_of(i), dt, wishes_[i]);
        }
    });
    for (std::size_t i = begin; i < end && obstacles.speed_bound() > 0; ++i) {
        if (!orders_[i].is_holding) routing_.dodge(level(), agents_[i], wishes_[i]);
    }
}

template <Vector2 V>
void Crowd<V>::move_agents(std::size_t begin, std::size_t end, T dt) {
    const auto move_one = [&](std::size_t i) {
        detail::prefetch_ahead(i, agents_, orders_, wishes_, memories_);
        Vehicle<V>& vehicle = agents_[i].vehicle;
        const bool overflows = !is_finite(vehicle.position + velocities_[i] * dt);
        vehicle.velocity = overflows ? V(0) : velocities_[i];
        vehicle.position += vehicle.velocity * dt;
        routing_.keep_on_mesh(level(), agents_[i], i);
        detail::track_order(agents_[i], memories_[i], briefing_of(i), dt);
    };
    detail::dispatch<T>([&]<detail::Lanes L>() {
        for (std::size_t first = begin; first < end; first += L::width) {
            const std::size_t count = detail::lesser(end - first, L::width);
            for (std::size_t i = first; i < first + count; ++i) move_one(i);
            detail::turn_quickly<L, V>({&agents_[first], count}, {&wishes_[first], count}, dt);
        }
    });
}

}  // namespace STEER_ISA
}  // namespace steer

#if defined(STEER_COMPILED)
extern template class steer::Crowd<glm::vec2>;
#endif
