#pragma once

// What a `Crowd` keeps of an agent that drives.

#include <array>
#include <cstdint>
#include <optional>

#include <steer/core/handle.hpp>
#include <steer/groups/detail/crowd/rigs/rig_of.hpp>
#include <steer/navigation/detail/level_change.hpp>
#include <steer/navigation/place.hpp>

namespace steer::detail::inline STEER_ISA {

// A plan takes a route for the body's width, and then a search for a way along that.
enum class PlanStage : std::uint8_t { none, wanted, routing, searching };

// What a way is for, and how that has turned out.
template <Vector2 V>
struct Plan {
    std::optional<Place<V>> goal{};
    V facing{0};  // at the goal, or zero for any
    PlanStage stage = PlanStage::none;
    std::uint8_t reroutes = 0;    // around places that the body could not get through
    bool pushes = false;          // it may lead through rigs that can make way
    bool insists = false;         // its search goes on for longer
    bool is_cut_off = false;      // the level keeps it from the goal
    bool is_crowded_out = false;  // another is on the goal
    bool may_open = false;        // the level has changed since it was cut off
    Scalar<V> age = 0;            // the time since it was asked for, or made
    AgentHandle occupant{};       // the last that was seen on the goal
};

// Where a rig stops to give way.
template <Real T>
struct Yield {
    T station = unlimited<T>;
    AgentHandle to{};
    bool is_courtesy = false;
};

// What a rig has seen of the traffic; see give_way.hpp.
template <Real T>
struct Yielding {
    std::array<AgentHandle, 6> yields_to{};  // so that two keep to the order that they have agreed on
    std::array<Yield<T>, 2> yields{};        // the nearest two, to different rigs
    T next_look = 0;                         // the time until it looks at all the others again
};

template <Vector2 V>
struct Drive {
    using T = Scalar<V>;

    Way<V> way{};
    Plan<V> plan{};
    LevelStamp stamp{};  // of the level that the way was last tested against
    bool follows_wish = false;
    bool may_overlap = true;
    bool must_squeeze = false;  // see compact.hpp

    AgentHandle makes_way_for{};  // if so, its way leads aside and not to its goal
    AgentHandle waits_for{};      // as of the last step
    AgentHandle has_dodged{};     // the last oncoming rig or unmoving round agent to drive around
    Yielding<T> yielding{};
    bool waits_by_courtesy = false;
    std::uint8_t jams = 0;  // that it has lately tried to break
    T waited = 0;           // the time that it has stood with a way to go
    T lets_pass = 0;        // the time for which it yet stands back, for round agents who had no way out
    T clearance = 0;        // that it slides to from all things after a hit, so that it can drive off
    T recoil_left = 0;      // the time that it has yet for that

    [[nodiscard]] bool goes_nowhere() const { return way.is_empty() && plan.stage == PlanStage::none; }
    [[nodiscard]] bool is_parked() const { return goes_nowhere() && !follows_wish; }

    // Asks for a new way to the same end. The old one serves until then.
    void replan() {
        if (plan.stage == PlanStage::none) plan = {plan.goal, plan.facing, PlanStage::wanted};
    }

    // That counts the stations anew, so those of the yields no longer hold.
    void cut(const Rig<V>& rig, T last) {
        if (!way.is_empty()) yielding.next_look = 0;
        way.cut(rig, last);
    }

    // It brakes along its way.
    void stop(const Rig<V>& rig) {
        if (way.claim < way.end() || way.speed == 0) cut(rig, way.claim);
        plan = {};
    }

    // For one that has been thrown or put off its way.
    void lose_way() {
        way.clear();
        plan = {};
        stamp = {};
        may_overlap = true;
    }

    void recoil(const Rig<V>& rig, T gap, T speed) {
        lose_way();
        clearance = gap;
        recoil_left = speed / rig.acceleration + start_time(rig);
    }

    [[nodiscard]] bool finish_loading() const {
        return is_finite(clearance) && plan.stage <= PlanStage::searching &&
               is_finite(plan.goal.value_or(Place<V>())) && is_finite(plan.facing) &&
               (plan.goal || plan.stage == PlanStage::none || makes_way_for);
    }
};

// Whether the game has changed a rig so much that its way no longer suits it. A character controller may
// shift it a little.
template <Vector2 V>
bool is_off_way(const CrowdAgent<V>& before, const CrowdAgent<V>& after) {
    const Vehicle<V>& vehicle = before.vehicle;
    const auto turn = magnitude(unit(after.vehicle.facing) - unit(vehicle.facing));
    const auto shift = magnitude(after.vehicle.position - vehicle.position) + turn * outer_radius(before);
    return shift > vehicle.radius / 16 || std::abs(after.elevation - before.elevation) > vehicle.radius ||
           magnitude(after.vehicle.velocity - vehicle.velocity) > vehicle.max_speed / 8 ||
           after.vehicle.radius != vehicle.radius || after.obstacle_mask != before.obstacle_mask;
}

}  // namespace steer::detail::inline STEER_ISA
