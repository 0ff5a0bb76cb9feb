#pragma once

// A formation whose members are agents of a crowd. Its anchor follows a route through the crowd's level.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/compiled.hpp>
#include <steer/core/detail/internals.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/core/detail/reset_on_move.hpp>
#include <steer/groups/crowd.hpp>
#include <steer/groups/detail/formation/drive_in_formation.hpp>
#include <steer/groups/detail/formation/fit.hpp>
#include <steer/groups/formation.hpp>

namespace steer {
inline namespace STEER_ISA {

/// Agents of a crowd that march in formation. Those that an obstacle cuts off from their slots find their own
/// way, so the squad flows through a gap and forms again beyond it.
///
/// A squad that has lost or replaced all its members starts again from where the new ones are. It keeps its
/// goal.
template <Vector V>
class Squad {
public:
    /// The type of a coordinate.
    using T = Scalar<V>;

    /// An empty squad in the shape of a grid.
    Squad() = default;

    /// An empty squad with this layout.
    explicit Squad(const FormationOptions<V>& options) : formation_(options) {}

    /// Adds a member. False if the handle is empty, the agent is a member already, or your own slots are all
    /// taken.
    bool add(AgentHandle agent) {
        if (!agent || std::count(members_.begin(), members_.end(), agent) > 0 ||
            !detail::has_room_for(formation_.options, members_.size() + 1))
            return false;
        members_.push_back(agent);
        needs_arranging_ = true;
        return true;
    }

    /// Removes a member, which keeps its last goal. False if the agent is no member. An agent that is removed
    /// from the crowd leaves the squad by itself.
    bool remove(AgentHandle agent) {
        const auto found = std::find(members_.begin(), members_.end(), agent);
        if (found == members_.end()) return false;
        remove_at(static_cast<std::size_t>(found - members_.begin()));
        return true;
    }

    /// Changes the layout from the next step on. False, and no change, if the members outnumber your own
    /// slots.
    bool set_options(const FormationOptions<V>& options) {
        if (!detail::has_room_for(options, members_.size())) return false;
        formation_.options = options;
        needs_arranging_ = true;
        return true;
    }

    /// Sends the squad's center to a point, to face a direction there. With a zero facing, it ends up facing
    /// the way that it came. False, and no change, if a value is not finite.
    bool set_goal(Exactly<V> goal, Exactly<V> facing = V(0)) { return set_goal(goal, facing, std::nullopt); }

    /// The same, on the floor that is nearest to an elevation. Without one, it is the floor nearest to the
    /// anchor's.
    bool set_goal(Exactly<V> goal, Exactly<V> facing, std::optional<T> elevation) {
        if (!is_finite<V>(goal) || !is_finite<V>(facing) || !is_finite(elevation.value_or(0))) return false;
        goal_.point = goal;
        ordered_elevation_ = elevation;

        ordered_facing_ = unit<V>(facing);
        has_goal_ = true;
        begin_order();
        return true;
    }

    /// Follows `Crowd::shift_origin`. Call it with the same point.
    void shift_origin(Exactly<V> origin) {
        if (!is_finite<V>(origin)) return;
        for (V* point : {&formation_.anchor.position, &goal_.point, &fit_.point, &end_fit_.point})
            *point -= V(origin);
        steer::shift_origin(route_, origin);
    }

    /// Gives the members their goals and wishes. Call it before each `crowd.step`, with the same dt.
    void step(Crowd<V>& crowd, T dt);

    /// Whether the squad has come as near to its goal as it can, and no member is still on its way. Until
    /// then no member's own status is `arrived`.
    [[nodiscard]] bool has_arrived(const Crowd<V>& crowd) const {
        const auto moves = [&](AgentHandle member) { return crowd.status(member) == CrowdStatus::moving; };
        return is_anchor_there() && !detail::any_of(members_, moves);
    }

    /// The members, in the order in which they joined.
    [[nodiscard]] std::span<const AgentHandle> members() const { return members_; }

    /// The anchor and the slots, as of the last step.
    [[nodiscard]] const Formation<V>& formation() const { return formation_; }

    /// The anchor's route.
    [[nodiscard]] const Route<V>& route() const { return route_; }

private:
    friend struct detail::Saving<Squad>;  // which lists the members

    static constexpr T least_turning_cosine = T(0.7);  // about 45 degrees

    [[nodiscard]] bool is_anchor_there() const {
        const Vehicle<V>& anchor = formation_.anchor;
        const detail::Holdups holdups = detail::holdups_of(route_);
        return !is_new_goal_ && (holdups.is_cut_off || !holdups.is_waiting) &&
               length_left(route_, anchor.position) <= anchor.radius;
    }

    void remove_at(std::size_t index) {
        members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(index));
        if (index < veteran_count_) veteran_count_ = veteran_count_ - 1;
    }

    // Drops the members that have left the crowd, and copies the vehicles of the others. Each copy has the
    // room that its body needs to turn in, and the turn rate that limits its motion.
    void read_members(const Crowd<V>& crowd) {
        vehicles_.clear();
        for (std::size_t i = 0; i < members_.size();) {
            if (const CrowdAgent<V>* agent = crowd.find_agent(members_[i])) {
                Vehicle<V>& copy = vehicles_.emplace_back(agent->vehicle);
                copy.radius = detail::outer_radius(*agent);
                if (agent->turn_radius > 0)
                    copy.max_turn_rate =
                        detail::lesser(copy.max_turn_rate, copy.max_speed / agent->turn_radius / 2);
                if (!detail::keeps_to_facing(*agent)) copy.max_turn_rate = unlimited<T>;
                ++i;
            } else {
                remove_at(i);
            }
        }
    }

    void begin_order() {
        final_facing_ = has_goal_ ? ordered_facing_ : V(0);
        is_new_goal_ = has_goal_;
        is_done_ = false;
        end_fit_.is_due = true;
    }

    // Forgets what followed from earlier members. The anchor is put amid the present ones, facing the goal.
    void start_over(const Crowd<V>& crowd) {
        if (formation_.size() > 0) formation_.arrange({});
        formation_.anchor = {};
        fit_ = {};
        detail::end_route(route_);
        begin_order();
        if (vehicles_.empty()) return;
        detail::Mean<V> center;
        for (const Vehicle<V>& member : vehicles_) center.add(member.position, 1);
        elevation_ = crowd.find_agent(members_[0])->elevation;
        if (!has_goal_) goal_ = {center.value, elevation_};
        formation_.anchor.position = center.value;
        formation_.anchor.facing = unit(goal_.point - center.value, vehicles_[0].facing);
    }

    // A wide formation takes long to turn as a body, so for a direction that is well off its course it forms
    // anew instead.
    void face_at_once(V direction) {
        Vehicle<V>& anchor = formation_.anchor;
        if (direction == V(0) || detail::dot(direction, anchor.facing) > least_turning_cosine) return;
        anchor.facing = direction;
        if constexpr (Vector3<V>) anchor.up = detail::side_toward(level_up(direction), direction);
        anchor.turning = V(0);
        formation_.arrange(vehicles_);
    }

    // The `up` that the anchor rolls to. With a facing that is nearly upright, it hardly rolls at all.
    [[nodiscard]] V level_up(V facing) const {
        const V up = formation_.options.up;
        return magnitude(lateral(unit(up), facing)) > T(0.1) ? up : formation_.anchor.up;
    }

    [[nodiscard]] Vehicle<V> final_anchor() const {
        return {.position = route_.nearest_reachable + end_fit_.shift,
                .facing = final_facing_,
                .up = level_up(final_facing_)};
    }

    // The elevation at a point that is a short walk from a place.
    static T elevation_at(const Crowd<V>& crowd, const Place<V>& from, V point) {
        if constexpr (Vector2<V>) {
            if (crowd.level().has_floors()) return crowd.mesh.walk(from, point).elevation;
        }
        return from.elevation;
    }

    detail::Planner<V> update_route(Crowd<V>& crowd, T dt);
    void march(const Crowd<V>& crowd, const detail::Planner<V>& planner, T dt);
    void report_members(Crowd<V>& crowd);
    void lead_members(Crowd<V>& crowd, const detail::Planner<V>& planner);

    Formation<V> formation_;
    std::vector<AgentHandle> members_;
    std::vector<Vehicle<V>> vehicles_;  // the members' copies for this step
    detail::ResetOnMove<std::size_t>
        veteran_count_;  // members that were there in the last step; they come first
    Place<V> goal_;
    Route<V> route_;
    T elevation_ = 0;      // the anchor's
    V ordered_facing_{0};  // zero if the order left it open
    V final_facing_{0};    // the ordered facing, or else that of the route's last leg
    std::optional<T> ordered_elevation_;
    detail::ResetOnMove<bool> has_goal_;
    bool is_new_goal_ = false;
    bool needs_arranging_ = false;
    bool is_done_ = false;  // with its order
    detail::Fit<V> fit_;
    detail::Fit<V> end_fit_;  // to the end of a route that is cut off
};

// The members below are not inline, so that `extern template` keeps a file from compiling them.

template <Vector V>
void Squad<V>::step(Crowd<V>& crowd, T dt) {
    read_members(crowd);
    if (veteran_count_ == 0) start_over(crowd);
    if (members_.empty()) return;
    const bool has_new_layout = needs_arranging_ || formation_.size() != members_.size();
    if (has_new_layout) fit_.is_due = end_fit_.is_due = true;
    if (std::exchange(needs_arranging_, false)) formation_.arrange(vehicles_);
    if (formation_.size() != members_.size()) formation_.close_ranks(vehicles_);
    veteran_count_ = members_.size();
    // The route is for the widest member, however long that is.
    formation_.anchor.radius = 0;
    for (const AgentHandle member : members_)
        formation_.anchor.radius =
            detail::greater(formation_.anchor.radius, crowd.find_vehicle(member)->radius);
    if (is_new_goal_) goal_.elevation = ordered_elevation_.value_or(elevation_);

    const detail::Planner<V> planner = update_route(crowd, dt);
    march(crowd, planner, dt);
    lead_members(crowd, planner);
    report_members(crowd);
}

// The anchor's route has the first member's filter and masks, and its searches wait in the crowd's queue.
// Returns the level as it sees it.
template <Vector V>
detail::Planner<V> Squad<V>::update_route(Crowd<V>& crowd, T dt) {
    const std::size_t first = *crowd.index_of(members_[0]);
    auto& guest = crowd.queue_.guests.collect(members_[0], route_);
    guest.body = crowd.agents()[first];
    guest.body.vehicle = formation_.anchor;
    guest.body.elevation = elevation_;
    if (!crowd.agents_.paths.empty()) guest.path.filter = crowd.agents_.paths[first].filter;
    guest.path.clear_notes();
    guest.path.detours_left = 0;  // no wedged agent is in an anchor's way

    Crowd<V>::mesh_or_volume(crowd).update(crowd.obstacles);
    const detail::Planner<V> planner = crowd.level().planner_for(guest.body, guest.path);
    const detail::Follower<V, detail::Planner<V>> follower{
        formation_.anchor, elevation_, planner, route_, {.goes_near = true}};
    follower.update({goal_.point + fit_.shift, goal_.elevation}, dt);
    crowd.queue_.guests.post(guest, route_);
    return planner;
}

// Moves the anchor along its route. Until that is known, the anchor waits, as no wall would stop it.
template <Vector V>
void Squad<V>::march(const Crowd<V>& crowd, const detail::Planner<V>& planner, T dt) {
    Vehicle<V>& anchor = formation_.anchor;
    const detail::RouteState<V>& state = detail::Internals::state(route_);
    // The anchor has no body, so it is across a link at once. Its members come by their own routes.
    if (state.is_at_link) {
        anchor.position = state.waypoints[route_.next + 1].place.point;
        elevation_ = state.waypoints[route_.next + 1].place.elevation;
        finish_link(route_);
    }

    Steering<V> wish = detail::halt<V>();
    if (!state.is_guess) {
        const V last_leg = route_.points.back() - route_.points[route_.points.size() - 2];
        if (final_facing_ == V(0))
            final_facing_ = magnitude(last_leg) > anchor.radius ? unit(last_leg) : anchor.facing;
        if (is_new_goal_ || fit_.is_due)
            fit_ = detail::fit_between_walls(planner, goal_, final_anchor(), formation_.offsets(),
                                             anchor.radius);
        wish = detail::run_along(anchor, route_, dt).wish();
        const bool is_nearly_there = magnitude(*wish.stop) <= 2 * anchor.radius;  // within a member's width
        if (is_nearly_there) {
            wish.facing = final_facing_;
            wish.facing_strength = 1;
        }
        if (std::exchange(is_new_goal_, false))
            face_at_once(is_nearly_there ? final_facing_ : unit(wish.velocity));
    }
    const Place<V> from(anchor.position, elevation_);
    formation_.step(vehicles_, wish, dt);
    elevation_ = elevation_at(crowd, from, anchor.position);
}

// A member's goal is where its slot will end up, and its wish is to keep to the slot. One that cannot see its
// slot gets no wish, so the crowd routes it.
template <Vector V>
void Squad<V>::lead_members(Crowd<V>& crowd, const detail::Planner<V>& planner) {
    const detail::RouteState<V>& state = detail::Internals::state(route_);
    const Vehicle<V>& anchor = formation_.anchor;
    // A squad that is cut off stands back from the wall too, or the smaller members might go on alone.
    if (!state.is_cut_off) {
        end_fit_ = {.is_due = true};
    } else if (end_fit_.is_due || end_fit_.point != route_.nearest_reachable) {
        end_fit_ = detail::fit_between_walls(planner, state.waypoints.back().place, final_anchor(),
                                             formation_.offsets(), anchor.radius);
    }
    const bool is_cramped = fit_.is_cramped || end_fit_.is_cramped;
    const Vehicle<V> end = final_anchor();
    const bool has_halted = anchor.velocity == V(0) && anchor.turning == V(0);
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (crowd.is_paused(members_[i])) continue;
        const Vehicle<V>& member = vehicles_[i];
        const V final_slot = offset_point(end, is_cramped ? V(0) : formation_.offsets()[i]);
        if (!state.is_guess)
            crowd.set_goal(members_[i], final_slot,
                           elevation_at(crowd, state.waypoints.back().place, final_slot));
        if (detail::has_rig(*crowd.find_agent(members_[i])) || member.has_main_engine)
            crowd.set_goal_facing(members_[i], final_facing_);
        const Place<V> slot(formation_.slot(i),
                            elevation_at(crowd, {anchor.position, elevation_}, formation_.slot(i)));
        if (!planner.is_clear({member.position, crowd.find_agent(members_[i])->elevation}, slot,
                              member.radius))
            continue;
        Steering<V> wish = keep_formation(member, formation_, i);
        if constexpr (Vector2<V>) {
            if (const CrowdAgent<V>& agent = *crowd.find_agent(members_[i]); detail::has_rig(agent))
                wish = detail::drive_in_formation(agent, anchor, slot.point, final_slot);
        }
        // Once the anchor is there, the crowd's own goal does the rest, and reports arrival.
        if (has_halted && !state.is_guess) wish.strength = 0;
        crowd.set_wish(members_[i], wish);
    }
}

// Members trade slots until the last is in place, so until then none of them has arrived.
template <Vector V>
void Squad<V>::report_members(Crowd<V>& crowd) {
    constexpr std::uint8_t steps = 8;  // for a squad that steps less often than its crowd
    const auto order_of = [&](AgentHandle member) -> auto& {
        return crowd.agents_.orders[*crowd.index_of(member)];
    };
    const auto is_in_place = [&](AgentHandle member) {
        return order_of(member).outcome.has_arrived || order_of(member).is_paused ||
               crowd.status(member) == CrowdStatus::blocked ||
               crowd.agents_.is_stranded(*crowd.index_of(member));
    };
    if (is_done_) return;
    // Members that had to find their own way may be there long before the anchor, which waits for them.
    const auto has_arrived = [&](AgentHandle member) { return order_of(member).outcome.has_arrived; };
    if (!is_anchor_there() && !is_new_goal_ && detail::any_of(members_, has_arrived) &&
        detail::all_of(members_, is_in_place)) {
        const detail::RouteState<V>& state = detail::Internals::state(route_);
        formation_.anchor.position = route_.points.back();
        elevation_ = state.waypoints.back().place.elevation;
        detail::start_walk(route_, route_.points.size() - 1, route_.points.back());
    }
    is_done_ =
        (is_anchor_there() && formation_.anchor.velocity == V(0) && detail::all_of(members_, is_in_place));
    for (const AgentHandle member : members_)
        order_of(member).led_for = is_done_ || order_of(member).is_paused ? 1 : steps;
}

}  // namespace STEER_ISA
}  // namespace steer

#if defined(STEER_COMPILED)
extern template class steer::Squad<glm::vec2>;
extern template class steer::Squad<glm::vec3>;
#endif
