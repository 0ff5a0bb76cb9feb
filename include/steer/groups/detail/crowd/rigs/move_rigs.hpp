#pragma once

// Moves a rig for one step: along its way within its claim or, if it has been thrown off that, in a skid.

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include <steer/groups/detail/crowd/rigs/follow_wish.hpp>
#include <steer/groups/half_planes.hpp>

namespace steer::detail::inline STEER_ISA {

// Returns where the rig ends. It goes no faster than `speed`, as far as its brakes allow.
template <Vector2 V>
Frame<V> drive_on(const Claims<V>& claims, const Snapshot<V>& snapshot, Mover<V>& mover, Scalar<V> speed) {
    using T = Scalar<V>;
    const Rig<V>& rig = mover.rig;
    const T dt = mover.dt;
    Way<V>& way = *mover.way;
    Hold<T> fixed = claims.first_fixed(snapshot, mover, way, way.claim, way.station + mover.warning());
    fixed.station -= rig.length() / 2;
    mover.hold.include(fixed);

    const SpeedLimit<T> limit = speed_limit(rig, way, dt);
    const T change = rig.acceleration_on(way.stretches.front().arc) * dt;
    const T least = greater(way.speed - change, 0);
    const auto speed_for = [&](T stop) { return stopping_speed(stop - way.station, limit.braking, dt); };
    speed = lesser(lesser(speed, limit.speed), lesser(way.speed + change, speed_for(mover.hold.station)));
    // It does not creep up on a hold by steps that are too small to see.
    if (way.speed == 0 && mover.hold.station - way.station < rig.width() / 8) speed = 0;
    speed = greater(speed, least);

    const T needed = lesser(way.station + speed * dt + braking_distance(speed, limit.braking),
                            lesser(limit.stop, mover.splice));
    Hold<T> body = claims.first_body(snapshot, mover, way, way.claim, needed);
    way.claim = lesser(needed, greater(body.station, way.claim));
    if (body.station <= way.station + rig.tolerance() && way.speed == 0) way.claim = way.station;
    if (body.agent != body.nobody && (way.claim == way.station || !is_finite(mover.hold.station)))
        mover.hold = {unlimited<T>, body.agent};
    mover.list_pieces(mover.warning());

    speed = lesser(greater(lesser(speed, speed_for(way.claim)), least), (way.claim - way.station) / dt);
    way.speed = speed;
    way.station = way.claim - way.station - speed * dt > resolution(V(way.claim)) ? way.station + speed * dt
                                                                                  : way.claim;
    const Frame<V> end = speed > 0 ? way.stretch_at(way.station).frame_at(way.station) : mover.frame();
    way.drop_passed();
    return end;
}

// Calls visit(gap, normal) for each wall, claim and round agent that is within a distance of a rig's body.
// The normal points away from the rig.
template <Vector2 V, std::invocable<Scalar<V>, V, bool> Visit>
void for_each_contact(const Claims<V>& claims, const Snapshot<V>& snapshot, const Surroundings<V>& around,
                      const Mover<V>& mover, Scalar<V> distance, bool heeds_walls, const Visit& visit) {
    const RoundedBox<V> body = mover.rig.body(mover.frame());
    const auto meet = [&](const Separation<V>& side, bool is_solid) {
        if (side.gap < distance) visit(side.gap, side.normal, is_solid);
    };
    RoundedBox<V> area = body;
    area.radius += distance;
    if (heeds_walls) {
        around.for_each_wall(
            around.spot_of({mover.frame(), mover.agent->elevation, around.planner.spot.face}), area,
            [&](const RoundedBox<V>& wall) { meet(separation(body, wall), true); });
    }
    for (const std::uint32_t slot : mover.rigs) {
        const Mover<V>& other = claims.movers()[slot];
        for (const Stretch<V>& piece : other.claim()) {
            if (!mover.heeds(*other.agent) || !mover.is_level(mover.pieces[0], piece, other)) continue;
            Separation<V> side = separation(body, piece.box);
            // Two on one spot part to opposite sides.
            if (piece.box.frame.position == body.frame.position && other.index < mover.index)
                side.normal = -side.normal;
            meet(side, other.way->speed == 0);
        }
    }
    for (const std::uint32_t at : mover.rounds) {
        const CrowdAgent<V>& other = claims.agent(snapshot.cells.order()[at]);
        if (mover.heeds(other) && mover.is_level(mover.pieces[0], other))
            meet(claims.room_between(body, snapshot.agents[at], snapshot.dt_at(at)), false);
    }
}

// What a rig is to do in a step, beside following its way.
template <Vector2 V>
struct RigOrders {
    const Steering<V>* wish = nullptr;
    std::optional<V> way_out{};
    bool may_overlap = true;  // whether it has to look for that while it stands
    Scalar<V> clearance = 0;  // that it slides to from walls and parked rigs
};

// The velocity of a rig that has no way. It brakes, slides along what it meets, and moves out of what it is
// in. With a way out, it makes for that through any wall.
template <Vector2 V>
V skid(const Claims<V>& claims, const Snapshot<V>& snapshot, const Surroundings<V>& around, Mover<V>& mover,
       const RigOrders<V>& orders) {
    using T = Scalar<V>;
    const Rig<V>& rig = mover.rig;
    const Vehicle<V>& vehicle = mover.agent->vehicle;
    const T dt = mover.dt;
    std::array<HalfPlane<V>, most_constraints> planes;
    std::size_t count = 0;
    V escape = orders.way_out ? *orders.way_out - vehicle.position : V(0);
    const T range = greater((magnitude(vehicle.velocity) + rig.acceleration * dt) * dt, orders.clearance);
    for_each_contact(claims, snapshot, around, mover, range, !orders.way_out,
                     [&](T gap, V normal, bool is_solid) {
                         const T spare = gap - orders.clearance;
                         if (is_solid && spare < 0) escape += normal * (spare - rig.tolerance());
                         if (count < planes.size())
                             planes[count++] = {normal, greater(gap - rig.tolerance(), 0) / dt};
                     });
    const V wanted =
        unit(escape) * lesser(stopping_speed(magnitude(escape), rig.acceleration / 2, dt), rig.max_speed / 2);
    const V free = vehicle.velocity + limited(wanted - vehicle.velocity, rig.acceleration * dt);
    const auto allowed = nearest_allowed<V>(free, V(0), magnitude(free), {planes.data(), count});
    const bool rests =
        !allowed || count == planes.size() || magnitude(*allowed) * dt < rig.tolerance() / 1024;
    const V velocity = rests ? V(0) : *allowed;
    RoundedBox<V>& box = mover.pieces[0].box;
    box.frame.position += velocity * (dt / 2);
    box.half_size += glm::abs(box.frame.local(velocity * (dt / 2)));
    return velocity;
}

// Returns its velocity and its new facing. `trial` is scratch.
template <Vector2 V>
Frame<V> move_rig(const Claims<V>& claims, const Snapshot<V>& snapshot, const Planner<V>& planner,
                  Mover<V>& mover, const RigOrders<V>& orders, Way<V>& trial) {
    using T = Scalar<V>;
    const Rig<V>& rig = mover.rig;
    const Frame<V> start = mover.frame();
    const V velocity = start.local(mover.agent->vehicle.velocity);
    Budget budget = no_budget;
    const Surroundings<V> around{planner, rig, budget};
    const ArcChoice<V> choice{claims, snapshot, around, mover, trial};
    // One that is put down while it rolls has a way to brake on, if that is free.
    const T least_slip = std::abs(velocity.x) / 64 + rig.acceleration * mover.dt;
    if (mover.way->is_empty() && std::abs(velocity.y) < least_slip && !orders.way_out) {
        const T length = braking_distance(velocity.x, rig.acceleration * braking_share<T>);
        const T speed = std::abs(velocity.x);
        const T turn = start.local(mover.agent->vehicle.turning).y * length / speed;
        const Arc<T> arc{std::copysign(length, velocity.x),
                         std::abs(turn) * rig.turn_radius < length * T(1.01) ? turn : 0};
        if (length > rig.tolerance() && length < mover.warning() && !choice.take(arc, speed))
            choice.take({arc.length, 0}, speed);
    }
    const bool skids = mover.way->is_empty() && (velocity != V(0) || orders.way_out);
    const T speed = orders.wish && !skids ? choice.follow(*orders.wish) : unlimited<T>;
    if (mover.way->is_empty())
        return {skids || orders.may_overlap ? skid(claims, snapshot, around, mover, orders) : V(0),
                start.facing};
    const Frame<V> end = drive_on(claims, snapshot, mover, speed);
    const bool rolls = mover.way->speed > 0 && !mover.way->stretches.front().arc.is_pivot();
    return {rolls ? (end.position - start.position) / mover.dt : V(0), end.facing};
}

}  // namespace steer::detail::inline STEER_ISA
