#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <steer/groups/crowd.hpp>
#include <steer/groups/formation.hpp>

namespace steer {
inline namespace STEER_ISA {

// Agents of a crowd that march in formation. Those that an obstacle cuts off from their slots find their own
// way, so the squad flows through a gap and forms again beyond it.
template <Vector2 V>
class Squad {
public:
    using T = Scalar<V>;

    Squad() = default;
    explicit Squad(const FormationOptions<V>& options) : formation_(options) {}

    // False if it is a member already, or your own slots are all taken.
    bool add(AgentHandle agent) {
        if (!agent || std::count(members_.begin(), members_.end(), agent) > 0 ||
            !fits(formation_.options, members_.size() + 1))
            return false;
        members_.push_back(agent);
        changed_ = true;
        return true;
    }

    // It keeps its last goal. One that is removed from the crowd leaves by itself.
    bool remove(AgentHandle agent) {
        const bool was_member = std::erase(members_, agent) > 0;
        changed_ = changed_ || was_member;
        return was_member;
    }

    // False if your own slots are too few.
    bool set_options(const FormationOptions<V>& options) {
        if (!fits(options, members_.size())) return false;
        formation_.options = options;
        return changed_ = true;
    }

    // Sends its center to a point. Without a facing, it ends up facing the way it came. False if not finite.
    bool set_goal(V goal, V facing = V(0)) {
        if (!is_finite(goal) || !is_finite(facing)) return false;
        route_.goal = goal;
        route_.status = TravelStatus::arrived;  // so that it is planned again
        facing_ = unit(facing);
        has_goal_ = is_new_goal_ = true;
        return true;
    }

    // Gives the members their goals and wishes. Call it before each `crowd.step`.
    void step(Crowd<V>& crowd, T dt) {
        if (std::erase_if(members_, [&](AgentHandle agent) { return !crowd.find_vehicle(agent); }) > 0)
            changed_ = true;
        vehicles_.clear();
        for (const AgentHandle agent : members_) vehicles_.push_back(*crowd.find_vehicle(agent));
        if (members_.empty()) return;
        if (std::exchange(changed_, false)) arrange();

        const Vehicle<V> end = march(crowd.obstacles, dt);
        const bool has_halted = formation_.anchor.velocity == V(0) && formation_.anchor.turning == V(0);
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const Vehicle<V>& member = vehicles_[i];
            crowd.set_goal(members_[i], offset_point(end, formation_.offsets()[i]));
            if (!is_clear(crowd.obstacles, member.position, formation_.slot(i), member.radius)) continue;
            Steering<V> wish = keep_formation(member, formation_, i);
            if (has_halted) wish.strength = 0;  // the crowd's own goal does the rest, and reports arrival
            crowd.set_wish(members_[i], wish);
        }
    }

    [[nodiscard]] std::span<const AgentHandle> members() const { return members_; }
    [[nodiscard]] const Formation<V>& formation() const { return formation_; }  // as of the last step
    [[nodiscard]] const Route<V>& route() const { return route_; }              // of the anchor

private:
    static bool fits(const FormationOptions<V>& options, std::size_t count) {
        return options.slots.empty() || count <= options.slots.size();
    }

    // The first time, the anchor is put amid the members, facing the goal.
    void arrange() {
        Vehicle<V>& anchor = formation_.anchor;
        if (formation_.size() == 0) {
            detail::Mean<V> center;
            for (const Vehicle<V>& member : vehicles_) center.add(member.position, 1);
            if (!has_goal_) route_.goal = center.value;
            anchor.position = center.value;
            anchor.facing = unit(route_.goal - center.value, vehicles_[0].facing);
        }
        formation_.arrange(vehicles_);
    }

    // A wide formation takes long to wheel, so for a new goal that is well off its course it forms anew
    // instead.
    void face_at_once(V way) {
        Vehicle<V>& anchor = formation_.anchor;
        if (way == V(0) || detail::dot(way, anchor.facing) > T(0.7)) return;
        anchor.facing = way;
        anchor.turning = V(0);
        formation_.arrange(vehicles_);
    }

    // Moves the anchor, and returns it as it will stand in the end.
    Vehicle<V> march(const Obstacles<V>& obstacles, T dt) {
        const Vehicle<V>& anchor = formation_.anchor;
        if (!detail::keep_route(anchor, route_, obstacles)) {
            planner_.plan(anchor, route_, obstacles);
            const V last_leg = route_.points.back() - route_.points[route_.points.size() - 2];
            if (facing_ == V(0))
                facing_ = magnitude(last_leg) > anchor.radius ? unit(last_leg) : anchor.facing;
        }
        Steering<V> wish = detail::route_wish(anchor, route_);
        if (magnitude(*wish.stop) <= 2 * anchor.radius) {
            wish.facing = facing_;
            wish.facing_strength = 1;
        }
        if (std::exchange(is_new_goal_, false))
            face_at_once(wish.facing_strength > 0 ? facing_ : unit(wish.velocity));
        formation_.step(vehicles_, wish, dt);
        return {.position = route_.nearest_reachable, .facing = facing_};
    }

    Formation<V> formation_;
    std::vector<AgentHandle> members_;
    std::vector<Vehicle<V>> vehicles_;
    Route<V> route_;
    detail::CrowdRoutes<V> planner_;
    V facing_{0};
    bool has_goal_ = false;
    bool is_new_goal_ = false;
    bool changed_ = false;
};

}  // namespace STEER_ISA
}  // namespace steer
