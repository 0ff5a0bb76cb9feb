#pragma once

// All that a `Crowd` keeps of its agents from one step to the next, as an array for each part of the step.

#include <cstddef>
#include <optional>
#include <vector>

#include <steer/core/detail/handle_table.hpp>
#include <steer/core/detail/prefetch.hpp>
#include <steer/groups/detail/crowd/links/crossing.hpp>
#include <steer/groups/detail/crowd/orders/target.hpp>
#include <steer/groups/detail/crowd/rigs/drive.hpp>
#include <steer/groups/detail/crowd/routes/path_state.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct QueuedGoal {
    Place<V> place{};  // for a target, where that was when it was queued
    std::optional<Target<V>> target{};
    Scalar<V> reach = 0;  // how near is near enough, if another goal follows
    V facing{0};          // to end on, or zero for any
};

// The part of an order that is more than one goal; see orders/agenda.hpp.
template <Vector V>
struct Agenda {
    std::optional<Target<V>> target{};
    Scalar<V> reach = 0;                        // that of the present goal
    std::vector<QueuedGoal<V>> queued_goals{};  // the next one first
    bool loops = false;
    V facing{0};  // that of the present goal
};

// How an agent stands in the way of others' routes; see level/stationary.hpp.
template <Vector V>
struct Standing {
    ObstacleHandle body{};     // among the stationary ones, or empty
    V position{0};             // that of that body
    bool outranks = false;     // it has held up somebody for whom it need not make way
    Scalar<V> wedged_for = 0;  // it could not make way, and counts as immovable for this much longer
};

// How often an agent takes part in a step; see roster.hpp.
template <Real T>
struct Pace {
    T owed = 0;                 // the time since it last did, with this step
    std::uint8_t interval = 1;  // in steps, or 0 while it sleeps
    std::uint8_t waited = 0;    // the same as `owed`, in steps
    bool is_resting = false;
    bool is_stepped = true;  // in this step, or between steps in the last

    // Time passes only for one who waits for its turn.
    [[nodiscard]] bool is_waiting() const { return !is_stepped && !is_resting && interval != 0; }
    [[nodiscard]] T owed_after(T dt) const { return is_stepped ? dt : owed + dt; }

    void pass(T dt) {
        owed = owed_after(dt);
        waited = static_cast<std::uint8_t>(is_stepped ? 1 : lesser(waited + 1, 255));
    }

    // Agents have their turns at different phases, so that no step has them all.
    [[nodiscard]] bool is_due(std::size_t phase) const {
        return interval != 0 && (waited >= interval || phase % interval == 0);
    }

    [[nodiscard]] bool finish_loading() const { return is_finite(owed) && owed >= 0; }
};

template <Vector V>
struct Agents {
    HandleTable<AgentHandle> handles{};
    std::vector<CrowdAgent<V>> bodies{};  // all valid, so a step need not check them
    std::vector<Order<V>> orders{};
    std::vector<CrowdMemory<V>> memories{};
    // These eight are empty until any agent needs them, so a crowd on open ground does not pay for them.
    std::vector<Steering<V>> wishes{};  // for a wish from the game, or one that has a say in the facing
    std::vector<Agenda<V>> agendas{};
    std::vector<PathState<V>> paths{};
    std::vector<Standing<V>> standings{};
    std::vector<Crossing<Flat<V>>> crossings{};
    std::vector<Pace<Scalar<V>>> paces{};
    std::vector<Drive<Flat<V>>> drives{};
    std::vector<std::uint8_t> in_the_open{};  // apart from the agendas, since every pass reads it

    // What has happened to the agendas since the last step.
    std::vector<V> vacated_targets{};  // the centers of those at which a place has come free
    bool has_new_goals = false;

    bool has_deadlocks = false;  // whether any agent may be having its turn to break one
    bool has_thrown = false;     // whether any may be thrown
    bool has_turners = false;    // whether any has ever had to keep to its facing
    bool has_soft = false;       // whether any has ever been soft
    Scalar<V> widest_rig = 0;    // the largest outer radius that one has had

    [[nodiscard]] std::size_t size() const { return bodies.size(); }

    [[nodiscard]] const Target<V>* target_of(std::size_t i) const {
        return !agendas.empty() && agendas[i].target ? &*agendas[i].target : nullptr;
    }

    [[nodiscard]] bool follows_horde(std::size_t i) const {
        return target_of(i) && target_of(i)->chase.is_led;
    }

    // See level/in_the_open.hpp.
    [[nodiscard]] bool is_in_the_open(std::size_t i) const {
        return !in_the_open.empty() && in_the_open[i] != 0;
    }
    [[nodiscard]] bool uses_path(std::size_t i) const { return !paths.empty() && !is_in_the_open(i); }

    // For when the level has become another to the agent.
    void forget_room(std::size_t i) {
        if (target_of(i)) agendas[i].target->chase.free.radius = 0;
    }

    // How much nearer the agent means to get to its target, or to a big body that stands on its goal.
    [[nodiscard]] Scalar<V> excess_of(std::size_t i) const {
        if (const Target<V>* target = target_of(i)) return target->excess;
        return paths.empty() ? unlimited<Scalar<V>> : paths[i].occupant.gap;
    }

    [[nodiscard]] std::size_t count_queued_goals(std::size_t i) const {
        return agendas.empty() ? 0 : agendas[i].queued_goals.size();
    }

    [[nodiscard]] V goal_facing(std::size_t i) const { return agendas.empty() ? V(0) : agendas[i].facing; }

    [[nodiscard]] bool is_rig(std::size_t i) const { return !drives.empty() && has_rig(bodies[i]); }

    // The crowd follows a route even at its end. One that has been dropped has the status of no order.
    [[nodiscard]] bool has_route(std::size_t i) const {
        return uses_path(i) && paths[i].route.status != TravelStatus::arrived;
    }

    // For a loop that is at an index, in a block that no other thread changes. The points of the routes are
    // scattered in memory.
    void prefetch_route(std::size_t i, std::size_t end) const {
        constexpr std::size_t ahead = 4;
        if (i + ahead < end && uses_path(i + ahead)) prefetch_bytes(paths[i + ahead].route.ahead().data(), 1);
        // Where most are in the open, the few paths that are read are scattered too.
        if (i + 3 * ahead < in_the_open.size() && uses_path(i + 3 * ahead)) prefetch(paths[i + 3 * ahead]);
    }

    [[nodiscard]] Scalar<V> top_speed() const {
        Scalar<V> speed = 0;
        for (const CrowdAgent<V>& agent : bodies) speed = greater(speed, agent.vehicle.max_speed);
        return speed;
    }

    [[nodiscard]] CrossingStage stage_of(std::size_t i) const {
        return crossings.empty() ? CrossingStage::none : crossings[i].stage;
    }

    [[nodiscard]] bool is_resting(std::size_t i) const { return !paces.empty() && paces[i].is_resting; }
    [[nodiscard]] bool is_stepped(std::size_t i) const { return paces.empty() || paces[i].is_stepped; }
    [[nodiscard]] Scalar<V> dt_of(std::size_t i, Scalar<V> dt) const {
        return paces.empty() ? dt : paces[i].owed;
    }
    [[nodiscard]] bool is_stranded(std::size_t i) const {
        return uses_path(i) && paths[i].footing.is_stranded;
    }

    // Whether it has nowhere to go, though others may be pushing it about.
    [[nodiscard]] bool is_idle(std::size_t i) const {
        const Order<V>& order = orders[i];
        const Settling<V>& settling = memories[i].settling;
        const bool is_at_dead_end = order.outcome.delay == Delay::unreachable &&
                                    order.outcome.distance_left < 2 * bodies[i].vehicle.radius;
        return !order.has_wish && (!order.has_goal || order.is_paused || settling.has_been_there ||
                                   settling.has_stopped_short || is_at_dead_end);
    }

    // The agent is a copy, as growing would free one of these.
    AgentHandle add(CrowdAgent<V> agent, bool needs_path) {
        if (size() == bodies.capacity()) reserve(size() + size() / 16 + 8);  // doubling would waste memory
        bodies.push_back(agent);
        orders.push_back({});
        memories.emplace_back();
        if (!wishes.empty()) wishes.emplace_back();
        if (!agendas.empty()) agendas.emplace_back();
        if (!standings.empty()) standings.emplace_back();
        if (!crossings.empty()) crossings.emplace_back();
        if (!paces.empty()) paces.emplace_back();
        if (!drives.empty()) drives.emplace_back();
        if (!in_the_open.empty()) in_the_open.emplace_back();
        if (needs_path || !paths.empty()) add_paths();
        fit_out(size() - 1);
        return handles.add();
    }

    // Fills in what follows from an agent's build.
    void fit_out(std::size_t i, bool keeps_circle = false) {
        CrowdAgent<V>& agent = bodies[i];
        agent.height = height_of(agent);
        if (agent.box.width > 0 && !keeps_circle) agent.vehicle.radius = agent.box.width / 2;
        has_thrown = has_thrown || agent.vehicle.is_thrown;
        has_soft = has_soft || is_soft(agent);
        has_turners = has_turners || keeps_to_facing(agent);
        if (keeps_to_facing(agent)) wishes.resize(size());
        if (!has_rig(agent)) return;
        widest_rig = greater(widest_rig, outer_radius(agent));
        drives.resize(size());
        add_paths();
    }

    // Gives each agent a path that has none. Soft ones come and go in numbers, and seldom need a route.
    void add_paths() {
        const std::size_t count = paths.size();
        paths.resize(size());
        for (std::size_t i = count; i < size(); ++i) {
            if (!is_soft(bodies[i])) paths[i].reserve();
        }
    }

    // It also removes the agent's item from another array, unless that is empty.
    template <class Item>
    void remove(AgentHandle agent, std::vector<Item>& other) {
        handles.remove(agent, bodies, orders, wishes, memories, agendas, paths, standings, crossings, paces,
                       drives, in_the_open, other);
    }

    void reserve(std::size_t count) {
        handles.reserve(count);
        bodies.reserve(count);
        orders.reserve(count);
        memories.reserve(count);
    }
};

}  // namespace steer::detail::inline STEER_ISA
