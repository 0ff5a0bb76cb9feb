#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <steer/agent/blend.hpp>
#include <steer/core/handle.hpp>
#include <steer/groups/crowd_solver.hpp>
#include <steer/groups/detail/crowd/routes.hpp>

namespace steer {

enum class CrowdStatus {
    arrived,  // on its goal, or as near as others with the same goal let it; also without a goal
    moving,
    blocked,  // no route leads to the goal, or it has long come no nearer; it keeps trying
};

inline namespace STEER_ISA {

// Agents on the ground that go where they wish without touching each other or the obstacles. A copy is a
// snapshot. Calls that take a handle return false, and change nothing, if it is stale or a value is not
// finite.
template <Vector2 V>
class Crowd {
public:
    using T = Scalar<V>;

    Obstacles<V> obstacles;  // may be changed between steps

    // It holds its place until it gets a goal or a wish. An empty handle if a value is not finite or
    // negative.
    AgentHandle add(const CrowdAgent<V>& agent) {
        if (!detail::is_valid(agent.vehicle)) return {};
        if (size() == agents_.capacity()) reserve(size() + size() / 8 + 8);  // doubling would waste more
        agents_.push_back(agent);
        orders_.push_back({});
        wishes_.emplace_back();
        memories_.emplace_back();
        if (!routes_.empty()) routes_.emplace_back();
        return handles_.add();
    }

    // The last agent takes the removed one's index.
    bool remove(AgentHandle agent) {
        if (routes_.empty()) return handles_.remove(agent, agents_, orders_, wishes_, memories_);
        return handles_.remove(agent, agents_, orders_, wishes_, memories_, routes_);
    }

    // Changes its limits, its standing or its place. It keeps its goal.
    bool set(AgentHandle agent, const CrowdAgent<V>& changed) {
        const auto index = index_of(agent);
        if (!index || !detail::is_valid(changed.vehicle)) return false;
        const bool resized = changed.vehicle.radius != agents_[*index].vehicle.radius;
        if (!orders_[*index].is_goal && changed.vehicle.position != agents_[*index].vehicle.position)
            aim(*index, {});
        if (resized) aim(*index, orders_[*index]);
        agents_[*index] = changed;
        return true;
    }

    // Puts it somewhere else, as for a player that the game moves itself.
    bool move(AgentHandle agent, V position, V velocity = V(0)) {
        const auto index = index_of(agent);
        if (!index) return false;
        CrowdAgent<V> moved = agents_[*index];
        moved.vehicle.position = position;
        moved.vehicle.velocity = velocity;
        return set(agent, moved);
    }

    // Sends it to a point, around the obstacles. It stays there, and comes back if it has to make way.
    bool set_goal(AgentHandle agent, V goal) {
        const auto index = index_of(agent);
        if (!index || !is_finite(goal)) return false;
        if (!orders_[*index].is_goal || orders_[*index].place != goal) aim(*index, {goal, true});
        return true;
    }

    // It stops, and holds the place where it has.
    bool clear_goal(AgentHandle agent) {
        const auto index = index_of(agent);
        if (index) aim(*index, {});
        return index.has_value();
    }

    // For the next step only. It has priority over the goal, which gets the strength that is left.
    bool set_wish(AgentHandle agent, const Steering<V>& wish) {
        const auto index = index_of(agent);
        if (!index || !detail::is_valid(wish)) return false;
        wishes_[*index] = wish;
        orders_[*index].wished = wish.strength > 0 || wish.facing_strength > 0;
        return true;
    }

    void reserve(std::size_t count) {
        handles_.reserve(count);
        agents_.reserve(count);
        orders_.reserve(count);
        wishes_.reserve(count);
        memories_.reserve(count);
    }

    void step(T dt, ParallelFor parallel_for = {}) {
        STEER_ASSERT(dt >= 0, "dt must not be negative");
        if (!(dt > 0)) return;
        if (!obstacles.shapes().empty() || !routes_.empty()) update_routes(parallel_for);
        for_each(parallel_for, [&](std::size_t i) { decide(i); });
        velocities_.resize(size());
        solver_.solve({agents_, wishes_, memories_, velocities_}, dt, obstacles, parallel_for);
        for_each(parallel_for, [&](std::size_t i) { carry_out(i, dt); });
    }

    // Stepping never reorders the agents.
    [[nodiscard]] std::size_t size() const { return agents_.size(); }
    [[nodiscard]] std::span<const CrowdAgent<V>> agents() const { return agents_; }
    [[nodiscard]] std::optional<std::size_t> index_of(AgentHandle agent) const {
        return handles_.index_of(agent);
    }
    [[nodiscard]] AgentHandle handle_at(std::size_t index) const {
        return handles_.handle_at(checked(index));
    }
    [[nodiscard]] const Vehicle<V>& vehicle(std::size_t index) const {
        return agents_[checked(index)].vehicle;
    }

    // Null for a stale handle. The pointer lasts until an agent is added or removed.
    [[nodiscard]] const CrowdAgent<V>* find_agent(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index ? &agents_[*index] : nullptr;
    }

    [[nodiscard]] const Vehicle<V>* find_vehicle(AgentHandle agent) const {
        const CrowdAgent<V>* found = find_agent(agent);
        return found ? &found->vehicle : nullptr;
    }

    [[nodiscard]] std::optional<CrowdStatus> status(AgentHandle agent) const {
        const auto index = index_of(agent);
        return index ? std::optional(orders_[*index].status) : std::nullopt;
    }

    // What hemmed it in during the last step, if no agent has been removed since.
    [[nodiscard]] CrowdLimits<V> limits(AgentHandle agent) const {
        return solver_.limits(index_of(agent).value_or(~std::size_t{0}), obstacles);
    }

private:
    struct Order {
        std::optional<V> place{};  // the goal, or the place that it holds once it has stopped
        bool is_goal = false;
        bool wished = false;
        bool needs_route = false;
        CrowdStatus status = is_goal ? CrowdStatus::moving : CrowdStatus::arrived;
        T least_left = unlimited<T>;  // the length still to go when it last made progress
        T waited = 0;                 // the time since
    };

    [[nodiscard]] std::size_t checked(std::size_t index) const {
        STEER_ASSERT(index < size(), "index must be under size()");
        return index;
    }

    template <std::invocable<std::size_t> Visit>
    void for_each(ParallelFor parallel_for, const Visit& visit) {
        detail::run(parallel_for, size(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) visit(i);
        });
    }

    void aim(std::size_t index, Order order) {
        order.wished = orders_[index].wished;
        orders_[index] = order;
        if (!routes_.empty()) routes_[index].status = TravelStatus::arrived;
    }

    [[nodiscard]] bool has_route(std::size_t i) const {
        return !routes_.empty() && orders_[i].place && !agents_[i].scripted;
    }

    // Searches share their memory and graphs, so only they are left to one thread.
    void update_routes(ParallelFor parallel_for) {
        routes_.resize(size());
        for_each(parallel_for, [&](std::size_t i) {
            orders_[i].needs_route =
                has_route(i) && !detail::keep_route(agents_[i].vehicle, routes_[i], obstacles);
        });
        for (std::size_t i = 0; i < size(); ++i) {
            if (!orders_[i].needs_route) continue;
            routes_[i].goal = *orders_[i].place;
            planner_.plan(agents_[i].vehicle, routes_[i], obstacles);
        }
    }

    STEER_KERNEL void decide(std::size_t i) {
        const Order& order = orders_[i];
        const Vehicle<V>& vehicle = agents_[i].vehicle;
        const auto own = [&]() -> Steering<V> {
            if (has_route(i)) return detail::route_wish(vehicle, routes_[i]);
            if (order.place) return arrive(vehicle, *order.place);
            return {.strength = agents_[i].scripted ? T(0) : T(1)};
        };
        wishes_[i] = order.wished ? priority(wishes_[i], own) : own();
    }

    STEER_KERNEL void carry_out(std::size_t i, T dt) {
        Vehicle<V>& vehicle = agents_[i].vehicle;
        Order& order = orders_[i];
        vehicle.velocity = velocities_[i];
        vehicle.position += vehicle.velocity * dt;
        detail::turn_quickly(vehicle, wishes_[i], dt);
        if (order.is_goal) {
            order.status = progress(i, dt);
        } else if (order.wished) {
            aim(i, {});
        } else if (!order.place && vehicle.velocity == V(0) && !agents_[i].scripted) {
            order.place = vehicle.position;
        }
        order.wished = false;
    }

    CrowdStatus progress(std::size_t i, T dt) {
        Order& order = orders_[i];
        const Vehicle<V>& vehicle = agents_[i].vehicle;
        if (has_route(i) && routes_[i].nearest_reachable != *order.place) return CrowdStatus::blocked;
        const bool crowded_out = memories_[i].crowded_out;
        const T left = has_route(i) ? length_left(routes_[i], vehicle.position)
                                    : magnitude(*order.place - vehicle.position);
        const bool is_there =
            left <= vehicle.radius / 8 + 2 * detail::resolution(vehicle.position) || crowded_out;
        const bool progressed = is_there || left < order.least_left - vehicle.radius / 8;
        order.waited = progressed ? 0 : order.waited + dt;
        if (progressed) order.least_left = left;
        if (is_there && detail::squared(vehicle.velocity) <= detail::square(vehicle.max_speed / 100))
            return CrowdStatus::arrived;
        return order.waited > 0 && order.waited > detail::default_patience(vehicle, dt) ? CrowdStatus::blocked
                                                                                        : CrowdStatus::moving;
    }

    detail::HandleTable<AgentHandle> handles_;
    std::vector<CrowdAgent<V>> agents_;
    std::vector<Order> orders_;
    std::vector<Steering<V>> wishes_;
    std::vector<CrowdMemory<V>> memories_;
    std::vector<V> velocities_;
    std::vector<Route<V>> routes_;  // empty until there is an obstacle
    detail::CrowdRoutes<V> planner_;
    CrowdSolver<V> solver_;
};

}  // namespace STEER_ISA
}  // namespace steer
