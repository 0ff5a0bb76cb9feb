#pragma once

// A crowd that owns its agents, routes them to their goals and moves them. To follow a step, start at
// `Crowd::step`. The velocities are chosen in detail/crowd/solve.hpp: by right of way, a soft form of ORCA,
// and hard limits from braking distances. A wish is a `Steering`: a desired velocity, with a strength and
// perhaps a point to stop at.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/agent/blend.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/core/handle.hpp>
#include <steer/groups/crowd_solver.hpp>
#include <steer/groups/detail/crowd/routes.hpp>

namespace steer {

/// How an agent of a `Crowd` is getting on toward its goal.
enum class CrowdStatus {
    /// At rest on its goal, or as near as others with the same goal allow. Also an agent with no goal.
    arrived,
    /// On its way, or on its way back after yielding to another.
    moving,
    /// No route leads to the goal, or the agent has long come no nearer. It keeps trying.
    blocked,
};

inline namespace STEER_ISA {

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

    /// Adds an agent, which holds its place until it gets a goal or a wish. Returns an empty handle if its
    /// position, velocity, facing or size is not finite, its speed or force is negative, or its mass is not
    /// positive.
    AgentHandle add(const CrowdAgent<V>& agent) {
        if (!detail::is_valid(agent.vehicle)) return {};
        const CrowdAgent<V> copy = agent;  // `agent` may be one of ours, which growing would free
        if (size() == agents_.capacity()) reserve(size() + size() / 8 + 8);  // doubling would waste memory
        agents_.push_back(copy);
        orders_.push_back({});
        wishes_.emplace_back();
        memories_.emplace_back();
        if (!routes_.empty()) routes_.emplace_back();
        return handles_.add();
    }

    /// Removes an agent. The last agent takes its index, and all other handles stay valid.
    bool remove(AgentHandle agent) {
        if (routes_.empty()) return handles_.remove(agent, agents_, orders_, wishes_, memories_);
        return handles_.remove(agent, agents_, orders_, wishes_, memories_, routes_);
    }

    /// Changes an agent's body, limits, priority or layers. It keeps its goal. Without a goal, an agent that
    /// is put somewhere else holds that place instead.
    bool set(AgentHandle agent, const CrowdAgent<V>& changed) {
        const auto index = index_of(agent);
        if (!index || !detail::is_valid(changed.vehicle)) return false;
        const Vehicle<V>& before = agents_[*index].vehicle;
        const V jump = changed.vehicle.position - before.position;
        if (!orders_[*index].has_goal && jump != V(0)) set_destination(*index, std::nullopt);
        if (changed.vehicle.radius != before.radius) forget_route(*index);
        if (magnitude(jump) > before.radius) detail::forget_arrival(memories_[*index]);
        agents_[*index] = changed;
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
    bool set_goal(AgentHandle agent, V goal) {
        const auto index = index_of(agent);
        if (!index || !is_finite(goal)) return false;
        if (!orders_[*index].has_goal || orders_[*index].destination != goal) set_destination(*index, goal);
        return true;
    }

    /// Makes an agent stop, and hold the place where it does.
    bool clear_goal(AgentHandle agent) {
        const auto index = index_of(agent);
        if (index) set_destination(*index, std::nullopt);
        return index.has_value();
    }

    /// Gives an agent any behavior or blend, for the next step only. The wish has priority over the goal,
    /// which gets the strength that is left.
    bool set_wish(AgentHandle agent, const Steering<V>& wish) {
        const auto index = index_of(agent);
        if (!index || !detail::is_valid(wish)) return false;
        wishes_[*index] = wish;
        orders_[*index].has_wish = wish.strength > 0 || wish.facing_strength > 0;
        return true;
    }

    /// Makes room for this many agents in all, so that adding them is quicker.
    void reserve(std::size_t count) {
        handles_.reserve(count);
        agents_.reserve(count);
        orders_.reserve(count);
        wishes_.reserve(count);
        memories_.reserve(count);
    }

    /// Moves all agents on by the time `dt`. The result has the same bits for any `parallel_for`.
    void step(T dt, ParallelFor parallel_for = {}) {
        STEER_ASSERT(dt >= 0, "dt must not be negative");
        if (!(dt > 0)) return;
        // 1. Turn each goal into a wish, by way of a route.
        if (!obstacles.shapes().empty() || !routes_.empty()) update_routes(parallel_for);
        for_each_agent(parallel_for, [&](std::size_t i) { choose_wish(i); });
        // 2. Find the safe velocity that is nearest to each wish.
        snapshot_.take(agents_, wishes_, memories_, dt, parallel_for);
        velocities_.resize(size());
        detail::solve_all<V>(snapshot_, obstacles, memories_, velocities_, parallel_for);
        // 3. Move by those velocities.
        for_each_agent(parallel_for, [&](std::size_t i) { move_agent(i, dt); });
    }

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

    /// How the agent is getting on, or nothing for a stale handle.
    [[nodiscard]] std::optional<CrowdStatus> status(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index ? std::optional(orders_[*index].status) : std::nullopt;
    }

    /// The limits on the agent's velocity in the last step, or none if it was not in that step. It is for
    /// debugging: it allocates, and takes time in proportion to the crowd's size.
    [[nodiscard]] CrowdLimits<V> limits(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index ? detail::limits_of(snapshot_, obstacles, orders_[*index].last_index) : CrowdLimits<V>{};
    }

private:
    // What an agent has been told to do, and how that is going.
    struct Order {
        std::optional<V> destination{};  // the goal, or without one the place where the agent came to rest
        bool has_goal = false;
        bool has_wish = false;  // whether `set_wish` was called for the coming step
        bool needs_route = false;
        CrowdStatus status = CrowdStatus::arrived;
        std::uint32_t last_index = ~std::uint32_t{0};  // the agent's index in the last step
        T least_left = unlimited<T>;                   // the distance left when the agent last made progress
        T waited = 0;                                  // the time since then
    };

    [[nodiscard]] std::size_t checked(std::size_t index) const {
        STEER_ASSERT(index < size(), "index must be under size()");
        return index;
    }

    template <std::invocable<std::size_t> Visit>
    void for_each_agent(ParallelFor parallel_for, const Visit& visit) {
        detail::run(parallel_for, size(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) visit(i);
        });
    }

    // With no goal, the agent brakes, and `move_agent` notes the place where it comes to rest.
    void set_destination(std::size_t i, std::optional<V> goal) {
        Order& order = orders_[i];
        order.destination = goal;
        order.has_goal = goal.has_value();
        order.status = goal ? CrowdStatus::moving : CrowdStatus::arrived;
        order.least_left = unlimited<T>;
        order.waited = 0;
        forget_route(i);
    }

    // `arrived` also stands for "no route yet", so this forces a new plan in the next step.
    void forget_route(std::size_t i) {
        if (!routes_.empty()) routes_[i].status = TravelStatus::arrived;
    }

    [[nodiscard]] bool has_route(std::size_t i) const {
        return !routes_.empty() && orders_[i].destination && !agents_[i].scripted;
    }

    // Routes are followed on all threads. Searches share their memory and graphs, so they run on one.
    void update_routes(ParallelFor parallel_for) {
        routes_.resize(size());
        for_each_agent(parallel_for, [&](std::size_t i) {
            orders_[i].needs_route =
                has_route(i) && !detail::keep_route(agents_[i].vehicle, routes_[i], obstacles);
        });
        for (std::size_t i = 0; i < size(); ++i) {
            if (!orders_[i].needs_route) continue;
            routes_[i].goal = *orders_[i].destination;
            planner_.plan(agents_[i].vehicle, routes_[i], obstacles);
        }
    }

    // With no destination, a scripted agent coasts and any other brakes.
    [[nodiscard]] Steering<V> wish_for_destination(std::size_t i) const {
        const Vehicle<V>& vehicle = agents_[i].vehicle;
        if (has_route(i)) return detail::route_wish(vehicle, routes_[i]);
        if (orders_[i].destination) return arrive(vehicle, *orders_[i].destination);
        return {.strength = agents_[i].scripted ? T(0) : T(1)};
    }

    STEER_KERNEL void choose_wish(std::size_t i) {
        // goal - position can overflow to infinity, and the agent then brakes.
        const auto own = [&] { return detail::valid_or_brake(wish_for_destination(i)); };
        wishes_[i] = orders_[i].has_wish ? priority(wishes_[i], own) : own();
    }

    STEER_KERNEL void move_agent(std::size_t i, T dt) {
        Vehicle<V>& vehicle = agents_[i].vehicle;
        Order& order = orders_[i];
        const bool overflows = !is_finite(vehicle.position + velocities_[i] * dt);
        vehicle.velocity = overflows ? V(0) : velocities_[i];
        vehicle.position += vehicle.velocity * dt;
        detail::turn_quickly(vehicle, wishes_[i], dt);
        if (order.has_goal) {
            order.status = track_progress(i, dt);
        } else if (order.has_wish) {
            set_destination(i, std::nullopt);
        } else if (!order.destination && vehicle.velocity == V(0) && !agents_[i].scripted) {
            order.destination = vehicle.position;
        }
        order.has_wish = false;
        order.last_index = static_cast<std::uint32_t>(i);
    }

    CrowdStatus track_progress(std::size_t i, T dt) {
        Order& order = orders_[i];
        const Vehicle<V>& vehicle = agents_[i].vehicle;
        if (has_route(i) && routes_[i].nearest_reachable != *order.destination) return CrowdStatus::blocked;
        const T left = has_route(i) ? length_left(routes_[i], vehicle.position)
                                    : magnitude(*order.destination - vehicle.position);
        // The tolerance for arriving is also the least distance that counts as progress.
        const T noticeable = vehicle.radius * T(detail::tuning::arrival_tolerance);
        const bool is_there =
            left <= noticeable + 2 * detail::resolution(vehicle.position) || memories_[i].crowded_out;
        const bool progressed = is_there || left < order.least_left - noticeable;
        order.waited = progressed ? 0 : order.waited + dt;
        if (progressed) order.least_left = left;

        const bool rests = detail::squared(vehicle.velocity) <=
                           detail::square(vehicle.max_speed / 100);  // as in has_arrived
        if (is_there && rests) return CrowdStatus::arrived;
        const bool is_stuck = order.waited > 0 && order.waited > detail::default_patience(vehicle, dt);
        return is_stuck ? CrowdStatus::blocked : CrowdStatus::moving;
    }

    detail::HandleTable<AgentHandle> handles_;
    std::vector<CrowdAgent<V>> agents_;  // all valid, so a step need not check them
    std::vector<Order> orders_;
    std::vector<Steering<V>> wishes_;
    std::vector<CrowdMemory<V>> memories_;
    std::vector<V> velocities_;
    std::vector<Route<V>> routes_;  // empty until there is an obstacle
    detail::CrowdRoutes<V> planner_;
    detail::Snapshot<V> snapshot_;
};

}  // namespace STEER_ISA
}  // namespace steer
