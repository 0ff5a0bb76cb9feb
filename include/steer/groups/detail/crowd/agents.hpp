#pragma once

// All that a `Crowd` keeps of its agents from one step to the next, as an array for each part of the step.

#include <cstddef>
#include <optional>
#include <vector>

#include <steer/core/detail/handle_table.hpp>
#include <steer/groups/detail/crowd/orders/target.hpp>
#include <steer/groups/detail/crowd/routes/path_state.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct QueuedGoal {
    Place<V> place;
    Scalar<V> reach = 0;  // how near is near enough to the goal before this one
};

// The part of an order that is more than one goal; see orders/agenda.hpp.
template <Vector2 V>
struct Agenda {
    std::optional<Target<V>> target{};
    std::vector<QueuedGoal<V>> queued_goals{};  // the next one first
};

template <Vector2 V>
struct Agents {
    HandleTable<AgentHandle> handles{};
    std::vector<CrowdAgent<V>> bodies{};  // all valid, so a step need not check them
    std::vector<Order<V>> orders{};
    std::vector<Steering<V>> wishes{};
    std::vector<CrowdMemory<V>> memories{};
    // These three are empty until any agent needs them, so a crowd on open ground does not pay for them.
    std::vector<Agenda<V>> agendas{};
    std::vector<PathState<V>> paths{};
    std::vector<ObstacleHandle> stationary_bodies{};  // see level/views.hpp

    // What has happened to the agendas since the last step.
    std::vector<V> vacated_targets{};  // the centers of those at which a place has come free
    bool has_new_goals = false;

    [[nodiscard]] std::size_t size() const { return bodies.size(); }

    [[nodiscard]] const Target<V>* target_of(std::size_t i) const {
        return !agendas.empty() && agendas[i].target ? &*agendas[i].target : nullptr;
    }

    [[nodiscard]] std::size_t count_queued_goals(std::size_t i) const {
        return agendas.empty() ? 0 : agendas[i].queued_goals.size();
    }

    // The crowd follows a route even at its end. One that has been dropped has the status of no order.
    [[nodiscard]] bool has_route(std::size_t i) const {
        return !paths.empty() && paths[i].route.status != TravelStatus::arrived;
    }

    // The agent is a copy, as growing would free one of these.
    AgentHandle add(CrowdAgent<V> agent, bool needs_path) {
        if (size() == bodies.capacity()) reserve(size() + size() / 8 + 8);  // doubling would waste memory
        bodies.push_back(agent);
        orders.push_back({});
        wishes.emplace_back();
        memories.emplace_back();
        if (!agendas.empty()) agendas.emplace_back();
        if (!stationary_bodies.empty()) stationary_bodies.emplace_back();
        if (needs_path || !paths.empty()) add_paths();
        return handles.add();
    }

    // Gives each agent a path that has none.
    void add_paths() {
        const std::size_t count = paths.size();
        paths.resize(size());
        for (std::size_t i = count; i < size(); ++i) paths[i].reserve();
    }

    // It also removes the agent's item from another array, unless that is empty.
    template <class Item>
    void remove(AgentHandle agent, std::vector<Item>& other) {
        handles.remove(agent, bodies, orders, wishes, memories, agendas, paths, stationary_bodies, other);
    }

    void reserve(std::size_t count) {
        handles.reserve(count);
        bodies.reserve(count);
        orders.reserve(count);
        wishes.reserve(count);
        memories.reserve(count);
    }
};

}  // namespace steer::detail::inline STEER_ISA
