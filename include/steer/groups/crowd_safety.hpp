#pragma once

// The firm limits that rule out overlap. Each member claims the stretch that it would cover by one step and
// then braking, and keeps that on its own side of a line that it and its neighbor both work out alike.
// Braking stays within the last claim, so there is always a safe thing to do.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <steer/groups/detail/crowd/agent_lanes.hpp>
#include <steer/groups/half_planes.hpp>

namespace steer {

// What hemmed an agent in, for debugging.
template <Vector2 V>
struct CrowdLimits {
    Scalar<V> sight = 0;                 // the gap within which it heeded others
    std::vector<HalfPlane<V>> planes{};  // the velocities that were safe at full speed, by neighbor and wall
};

namespace detail {

// The velocity nearest the target within the planes and the force limit. The planes are scratch.
template <Vector2 V>
STEER_RARE V safe_velocity(const Member<V>& self, V target, std::span<HalfPlane<V>> planes, Scalar<V> dt) {
    using T = Scalar<V>;
    const T change = self.acceleration * dt;
    const T speed = std::sqrt(greater(squared(target), squared(self.velocity)));
    const bool flees =
        std::any_of(planes.begin(), planes.end(), [](const auto& plane) { return plane.limit < 0; });
    const T most = flees ? self.max_speed : lesser(speed, self.max_speed);
    const auto tidied = [&](V velocity) {
        const bool creeps = magnitude(velocity) < lesser(self.max_speed * T(tuning::creep), change / 128);
        return creeps ? V(0) : limited(velocity, most);
    };
    if (const auto found = nearest_allowed<V>(target, self.velocity, change, planes)) return tidied(*found);

    if (flees) {
        // It cannot keep ahead of a careless body, so it gets as far away as the others let it.
        for (HalfPlane<V>& plane : planes) {
            target += plane.normal * lesser(plane.limit - detail::dot(target, plane.normal), 0);
            plane.limit = greater(plane.limit, 0);
        }
        if (const auto found = nearest_allowed<V>(target, self.velocity, change, planes))
            return tidied(*found);
    }
    // It brakes. If it was put where even that would touch within this step, it brakes beyond its force.
    V velocity = limited(self.velocity - limited(self.velocity, change), self.max_speed);
    for (const auto [normal, limit] : planes) {
        const T allowed = (limit * stopping_time(speed, self.acceleration, dt) + self.radius / 500) / dt;
        const T closing = detail::dot(velocity, normal);
        if (closing > allowed) velocity *= allowed / closing;
    }
    return velocity;
}

inline namespace STEER_ISA {

// The member may claim `room` along the normal (x, y), less what a careless body closes in by meanwhile, with
// a quarter to spare.
template <Vector2 V>
struct Fence {
    using T = Scalar<V>;

    Lanes<T> x;
    Lanes<T> y;
    Lanes<T> room;
    Lanes<T> closing;

    [[nodiscard]] V normal(std::size_t lane) const { return V(per_lane(x)[lane], per_lane(y)[lane]); }

    // The most speed along the normal, for a member that will go no faster than `speed`.
    [[nodiscard]] Lanes<T> limit(const SelfLanes<V>& self, Lanes<T> speed) const {
        return room / stopping_time(speed + closing, self.acceleration, self.dt) - closing;
    }
};

// The way that best parts two skids. With the way between centers alone, sluggish agents would brake for
// others that they are sure to miss.
template <Vector2 V>
VectorLanes<V> parting_normal(const PairLanes<V>& other, const VectorLanes<V>& mine,
                              const VectorLanes<V>& theirs) {
    using Vectors = VectorLanes<V>;
    // The skids' difference is a parallelogram, and this finds its nearest point to the origin.
    Vectors nearest = other.offset;
    const auto side = [&](const Vectors& from, const Vectors& span) {
        const Vectors point =
            from + span * at_most(positive(-dot(from, span) / at_least(dot(span, span), 1e-36F)), 1.0F);
        nearest = choose(dot(point, point) < dot(nearest, nearest), point, nearest);
    };
    side(other.offset, theirs);
    side(other.offset - mine, theirs);
    side(other.offset, Vectors{} - mine);
    side(other.offset + theirs, Vectors{} - mine);
    const auto slack = [&](const Vectors& normal) {
        return dot(other.offset, normal) - positive(dot(mine, normal)) - positive(-dot(theirs, normal));
    };
    const Vectors normal = nearest * (1.0F / magnitude(nearest));
    return choose(slack(other.toward) < slack(normal), normal, other.toward);
}

// `skin` keeps rounding error from adding up to an overlap.
template <Vector2 V, class L = Lanes<Scalar<V>>>
Fence<V> fence(const SelfLanes<V>& self, const PairLanes<V>& other, L skin, bool long_skids) {
    const VectorLanes<V> my_skid = self.velocity * self.skid_time;
    const VectorLanes<V> their_skid = other.velocity * other.skid_time;
    const VectorLanes<V> normal =
        long_skids ? choose(other.careless, other.toward, parting_normal(other, my_skid, their_skid))
                   : other.toward;
    const L gap = positive(dot(other.offset, normal) - other.radii - skin);
    const L mine = positive(dot(my_skid, normal));
    const L spare = gap - mine - positive(-dot(their_skid, normal));
    // Spare room goes mostly to whoever is heading into it.
    const L my_need = positive(dot(self.velocity + self.intent, normal));
    const L their_need = positive(-dot(other.velocity + other.intent, normal));
    const L share = (my_need + tiny) / (my_need + their_need + 2 * tiny) * 0.8F + 0.1F;
    const L room = choose(other.careless, gap, lesser(positive(mine + spare * share), gap));
    // Those that were put deep into each other may pass through on their way out.
    const auto counts = L::both(other.present, other.radii * 0.9F < other.distance);
    return {normal.x, normal.y, choose(counts, room, L::all(unlimited<Scalar<V>>)),
            where(other.careless, positive(-dot(other.velocity, normal)) * 1.25F)};
}

}  // namespace STEER_ISA
}  // namespace detail
}  // namespace steer
