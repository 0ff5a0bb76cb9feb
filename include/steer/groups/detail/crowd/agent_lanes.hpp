#pragma once

// Members and their neighbors, one member in each SIMD lane.

#include <array>

#include <steer/core/detail/vector_lanes.hpp>
#include <steer/groups/detail/crowd/solver_agent.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

template <Vector2 V>
using MemberPerLane = std::array<const Member<V>*, Lanes<Scalar<V>>::width>;

template <template <Vector2> class Part, Vector2 V>
std::array<Lanes<Scalar<V>>, 4> columns_of(const MemberPerLane<V>& members) {
    static_assert(sizeof(Part<V>) == 4 * sizeof(Scalar<V>));
    std::array<const void*, Lanes<Scalar<V>>::width> rows{};
    STEER_UNROLL
    for (std::size_t lane = 0; lane < rows.size(); ++lane)
        rows[lane] = static_cast<const Part<V>*>(members[lane]);
    return Lanes<Scalar<V>>::columns(rows);
}

// What others see of a member.
template <Vector2 V>
struct BodyLanes {
    using L = Lanes<Scalar<V>>;

    VectorLanes<V> position;
    VectorLanes<V> velocity;
    VectorLanes<V> intent;
    L radius;
    L skid_time;

    static BodyLanes of(const MemberPerLane<V>& members) {
        const auto motion = columns_of<MemberMotion, V>(members);
        const auto bearing = columns_of<MemberBearing, V>(members);
        return {
            {motion[0], motion[1]}, {motion[2], motion[3]}, {bearing[0], bearing[1]}, bearing[2], bearing[3]};
    }
};

inline constexpr float tiny = 1e-18F;  // in place of a zero that would be divided by

// The member whose step is being worked out.
template <Vector2 V>
struct SelfLanes : BodyLanes<V> {
    using L = Lanes<Scalar<V>>;

    L dt;
    VectorLanes<V> wanted;
    VectorLanes<V> heading;
    VectorLanes<V> yielding;
    L to_go, braking, max_speed, acceleration, response_time, temper, veer, frustration;
    L per_speed;  // 1 / max_speed
    L pace;
    L urge;     // the share of its top speed that it wants
    L horizon;  // how far ahead in time it looks when at full speed and far from its stop
    L rate;     // 1 / the horizon that it has now
    L top_rate;

    SelfLanes(const MemberPerLane<V>& members, Scalar<V> step)
        : BodyLanes<V>(BodyLanes<V>::of(members)), dt(L::all(step)) {
        const auto aim = columns_of<MemberAim, V>(members);
        const auto limits = columns_of<MemberLimits, V>(members);
        const auto mood = columns_of<MemberMood, V>(members);
        to_go = aim[2];
        braking = aim[3];
        max_speed = limits[0];
        acceleration = limits[1];
        response_time = limits[2];
        temper = limits[3];
        yielding = {mood[0], mood[1]};
        veer = mood[2];
        frustration = mood[3];

        wanted = limited(VectorLanes<V>{aim[0], aim[1]}, max_speed);
        const L speed = magnitude(wanted);
        heading = wanted * (1.0F / speed);
        per_speed = 1.0F / max_speed;
        pace = at_least(this->radius * per_speed, tiny);
        urge = speed * per_speed;
        horizon =
            pace * tuning::horizon + max_speed / acceleration * tuning::horizon_braking + response_time + dt;
        // Near its stop it looks no farther than that, and at rest hardly at all.
        top_rate = 1.0F / greater(pace * tuning::horizon_least, dt + dt);
        rate = lesser(1.0F / at_least(lesser(horizon * urge, to_go * per_speed * tuning::horizon_goal), tiny),
                      top_rate);
    }

    // The share of a gap that closes in one step, if it would all close in this time.
    [[nodiscard]] L easing(L time) const { return dt / greater(time, dt); }
};

// A neighbor, as seen from the member.
template <Vector2 V>
struct PairLanes {
    using L = Lanes<Scalar<V>>;

    typename L::Mask present;   // lanes differ in how many neighbors they have
    typename L::Mask careless;  // it does not keep clear of the member
    VectorLanes<V> velocity;
    VectorLanes<V> intent;
    L skid_time;
    VectorLanes<V> offset;
    VectorLanes<V> toward;
    L distance;
    L radii;
    L nearness;  // from 1 at a touch to 0 at the edge of sight
    L alike;     // 1 if it heads the same way, and -1 if the opposite

    // In place, and field by field: a copy would go through memory twice.
    void set(const SelfLanes<V>& self, const BodyLanes<V>& other, typename L::Mask is_present,
             typename L::Mask is_careless) {
        const auto keep = [](VectorLanes<V>& to, const VectorLanes<V>& from) {
            to.x = from.x;
            to.y = from.y;
        };
        present = is_present;
        careless = is_careless;
        keep(velocity, other.velocity);
        keep(intent, other.intent);
        keep(offset, where(present, other.position - self.position));
        skid_time = other.skid_time;
        radii = self.radius + other.radius;
        distance = magnitude(offset);
        keep(toward, offset * (1.0F / distance));
    }

    [[nodiscard]] L gap() const { return distance - radii; }
};

}  // namespace STEER_ISA
}  // namespace steer::detail
