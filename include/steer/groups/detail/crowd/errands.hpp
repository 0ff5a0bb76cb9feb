#pragma once

// Orders that are more than one goal: a target to get within range of, and a queue of later goals. Before
// each step, they are turned into the agent's plain `Order`.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <steer/groups/detail/crowd/gathering.hpp>
#include <steer/groups/detail/crowd/target.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
class Errands {
public:
    using T = Scalar<V>;

    struct LaterGoal {
        Place<V> place;
        T reach = 0;  // how near is near enough to the goal before this one
    };

    struct Errand {
        std::optional<Target<V>> target{};
        std::vector<LaterGoal> later_goals{};  // the next one first
    };

    // One for each agent. There are none until an agent has such an order.
    std::vector<Errand> errands;

    [[nodiscard]] const Target<V>* target_of(std::size_t i) const {
        return !errands.empty() && errands[i].target ? &*errands[i].target : nullptr;
    }
    [[nodiscard]] std::size_t count_later_goals(std::size_t i) const {
        return errands.empty() ? 0 : errands[i].later_goals.size();
    }

    void queue(std::size_t i, const Place<V>& goal) {
        errands[i].later_goals.push_back({goal});
        has_new_goals_ = true;
    }

    void cancel(std::size_t i, const Order<V>& order) {
        if (errands.empty()) return;
        leave_target(errands[i], order);
        errands[i].later_goals.clear();
    }

    // Replaces an agent's errand by getting within range of a target that exists.
    void approach(std::size_t i, Target<V> target, const Subjects<V>& subjects, Order<V>& order) {
        errands.resize(subjects.agents.size());
        std::optional<Target<V>>& own = errands[i].target;
        // A game may repeat the order in every step, which must not look like a place coming free.
        if (own && own->subject == target.subject && own->range == target.range) own.reset();
        cancel(i, order);
        order.resume();
        close_in(subjects.agents[i], *look_at(target, subjects.agents[i], subjects), target, order);
        own = target;
    }

    void update(const Subjects<V>& subjects, std::span<Order<V>> orders, std::span<CrowdMemory<V>> memories) {
        const auto agents = subjects.agents;
        if (std::exchange(has_new_goals_, false)) share_out_goals(agents, orders);
        for (std::size_t i = 0; i < errands.size(); ++i) {
            std::optional<Target<V>>& target = errands[i].target;
            if (!target) continue;
            // Those who wait look for room again.
            if (std::find(vacated_.begin(), vacated_.end(), target->center) != vacated_.end())
                memories[i].arrival = {};
            if (const auto seen = look_at(*target, agents[i], subjects)) {
                close_in(agents[i], *seen, *target, orders[i]);
            } else {
                target.reset();
                orders[i].clear_goal();
            }
        }
        vacated_.clear();
        for (std::size_t i = 0; i < errands.size(); ++i) {
            Errand& errand = errands[i];
            if (errand.later_goals.empty() || !is_done_with_goal(agents[i].vehicle, orders[i], errand))
                continue;
            leave_target(errand, orders[i]);
            orders[i].move_goal(errand.later_goals.front().place, agents[i].vehicle.radius);
            errand.later_goals.erase(errand.later_goals.begin());
        }
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.errands, self.vacated_, self.has_new_goals_);
    }

private:
    void leave_target(Errand& errand, const Order<V>& order) {
        if (errand.target && order.has_arrived) vacated_.push_back(errand.target->center);
        errand.target.reset();
    }

    // An agent turns to its next goal where it would otherwise begin to brake. One that cannot get to the
    // present goal goes on from as near as it gets.
    static bool is_done_with_goal(const Vehicle<V>& vehicle, const Order<V>& order, const Errand& errand) {
        if (order.is_paused || order.delay == Delay::at_link) return false;
        if (order.has_arrived || errand.target) return order.has_arrived;
        const T speed = magnitude(vehicle.velocity);
        return order.left <= errand.later_goals.front().reach + speed * lead_time(vehicle, speed);
    }

    // Gives each goal that is only passed a reach with room for all who share it, or they would queue for one
    // point.
    void share_out_goals(std::span<const CrowdAgent<V>> agents, std::span<const Order<V>> orders) {
        struct Visit {
            std::tuple<T, T> goal;
            T radius;
            T* reach;
        };
        std::vector<Visit> visits;
        for (std::size_t i = 0; i < errands.size(); ++i) {
            V goal = orders[i].destination.value_or(V(0));
            for (LaterGoal& next : errands[i].later_goals) {
                visits.push_back({{goal.x, goal.y}, agents[i].vehicle.radius, &next.reach});
                goal = next.place.point;
            }
        }
        std::sort(visits.begin(), visits.end(), [](const Visit& a, const Visit& b) {
            return std::tie(a.goal, a.radius) < std::tie(b.goal, b.radius);
        });
        for (auto first = visits.begin(); first != visits.end();) {
            const auto end = std::find_if(first, visits.end(),
                                          [&](const Visit& visit) { return visit.goal != first->goal; });
            T squared_radii = 0;
            for (auto visit = first; visit != end; ++visit) squared_radii += square(visit->radius);
            for (; first != end; ++first)
                *first->reach = greater(*first->reach, packed_radius(squared_radii) - first->radius);
        }
    }

    std::vector<V> vacated_;  // the centers of the targets at which a place has come free
    bool has_new_goals_ = false;
};

}  // namespace steer::detail::inline STEER_ISA
