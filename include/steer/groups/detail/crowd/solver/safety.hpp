#pragma once

// The hard limits that rule out overlap. They are akin to buffered Voronoi cells (Zhou, Wang, Bandyopadhyay
// and Schwager, "Fast, On-line Collision Avoidance for Dynamic Vehicles Using Buffered Voronoi Cells", 2017),
// with braking distances added.
//
// Two neighbors both work out the same line between them. Each keeps its next step, and the braking after
// that step, on its own side. Braking in a straight line stays within what the last step allowed, so there is
// always a safe velocity within the force limit, provided that agents start with room to brake, dt does not
// leap, and the neighbors dodge too.

#include <array>
#include <span>

#include <steer/core/detail/lists.hpp>
#include <steer/groups/detail/crowd/solver/batch.hpp>
#include <steer/groups/detail/crowd/solver/ships.hpp>
#include <steer/groups/detail/crowd/solver/turners.hpp>
#include <steer/groups/half_planes.hpp>

namespace steer::detail::inline STEER_ISA {

// A walker who passes close behind another would have to swerve to keep its room for braking. It slows for a
// moment instead. That would cost a sluggish body too much time, and keep a blocked one from sliding past.
// One with a time gap has slowed already.
template <Vector V>
V slowed_for(std::span<const HalfPlane<V>> planes, const SolverAgent<V>& self, V target) {
    using T = Scalar<V>;
    const bool is_sluggish = square(self.max_speed) > 6 * self.radius * self.acceleration;
    const bool is_held_up =
        self.blockage > T(tuning::blocked) || squared(self.velocity) < square(self.max_speed / 4);
    if (!self.has_slow_brakes || is_sluggish || self.time_gap > 0 || is_held_up) return target;
    for (const auto [normal, limit] : planes) {
        const T closing = detail::dot(target, normal);
        if (closing > greater(limit, 0)) target *= greater(limit, 0) / closing;
    }
    return target;
}

// One that is over its top speed brakes straight on, and slides along what it meets. It changes the planes.
template <Vector V>
STEER_RARE V thrown_velocity(const SolverAgent<V>& self, std::span<HalfPlane<V>> planes, Scalar<V> speed,
                             Scalar<V> dt) {
    const V braked = self.velocity + limited(self.preferred - self.velocity, self.acceleration * dt);
    for (HalfPlane<V>& plane : planes)
        plane.limit = greater(plane.limit, 0) * stopping_time(speed, self.acceleration, dt) / dt;
    return nearest_allowed<V>(braked, V(0), self.max_speed, planes).value_or(V(0));
}

// The velocity nearest to the target that is within the planes and the force limit. It changes the planes.
// `drift` is the speed that rounding can add to a step; see RoundingMargin.
template <Vector V>
V nearest_safe_velocity(const SolverAgent<V>& self, V target, std::span<HalfPlane<V>> planes, Scalar<V> drift,
                        Scalar<V> dt) {
    using T = Scalar<V>;
    const T most_change = self.acceleration * dt;
    const T speed = std::sqrt(greater(squared(target), squared(self.velocity)));
    // Rounding explains a limit down to -drift. Below that, a neighbor that will not dodge is closing in.
    const bool must_flee = any_of(planes, [&](const auto& plane) { return plane.limit < -drift; });
    const T top_speed = must_flee ? self.max_speed : lesser(greater(speed, 2 * drift), self.max_speed);
    // A crawl is rounded down to rest if the force allows. It must be far less than one step can gain.
    const T rest_speed = lesser(self.max_speed * T(tuning::rest_speed), most_change / 128);
    if (self.is_too_fast) return thrown_velocity(self, planes, speed, dt);
    if (!must_flee) target = slowed_for<V>(planes, self, target);
    const auto solve = [&]() -> std::optional<V> {
        const auto found = nearest_allowed<V>(target, self.velocity, most_change, planes);
        if (!found) return std::nullopt;
        const bool rests = magnitude(*found) < rest_speed && magnitude(self.velocity) <= most_change;
        return rests ? V(0) : limited(*found, top_speed);
    };
    if (const auto velocity = solve()) return *velocity;

    if (must_flee) {
        // The agent cannot keep ahead of that neighbor, so it gets as far away as the others allow.
        for (HalfPlane<V>& plane : planes) {
            target += plane.normal * lesser(plane.limit - detail::dot(target, plane.normal), 0);
            plane.limit = greater(plane.limit, 0);
        }
        if (const auto velocity = solve()) return *velocity;
    }

    // The last resort is to brake. The limits are relaxed to cover this one step only, without the braking
    // after it, and by some of the rounding margin.
    V braked = limited(self.velocity - limited(self.velocity, most_change), self.max_speed);
    const T steps_to_stop = stopping_time(speed, self.acceleration, dt) / dt;
    const T slack = 2 * drift + speed / 1024;  // one that slides along a plane is never quite parallel to it
    for (HalfPlane<V>& plane : planes) plane.limit = greater(plane.limit, 0) * steps_to_stop + slack;
    const auto allows_braking = [&](const auto& plane) {
        return detail::dot(braked, plane.normal) <= plane.limit;
    };
    if (all_of(planes, allows_braking)) return braked;
    if (const auto velocity = nearest_allowed<V>(braked, self.velocity, most_change, planes))
        return limited(*velocity, self.max_speed);

    // The agent was put where even that would touch, so it brakes beyond its force, in a straight line.
    for (const auto [normal, limit] : planes) {
        const T closing = detail::dot(braked, normal);
        if (closing > limit) braked *= limit / closing;
    }
    return braked;
}

STEER_BEGIN_LANE_CODE

// The agent's side of the line between it and a neighbor or a wall.
template <Vector V, Lanes L>
struct Boundary {
    VectorLanes<V, L> normal;  // the unit direction toward the line
    L room;                    // the distance that the agent may cover along the normal
    L closing;  // the speed at which the line approaches, as for a neighbor that will not dodge

    [[nodiscard]] V normal_in(std::size_t lane) const { return VectorPerLane<V, L>(normal).get(lane); }

    // The highest safe speed along the normal, for an agent that will go no faster than `speed`.
    [[nodiscard]] L speed_limit(const SelfLanes<V, L>& self, L speed) const {
        return room / self.time_to_stop(speed + closing) - closing;
    }
};

// The direction that leaves the most room between two braking paths, each given as an offset. With only the
// direction between the centers, sluggish agents would brake for others that they are sure to miss.
template <Vector V, Lanes L>
VectorLanes<V, L> separating_axis(const NeighborLanes<V, L>& other, const VectorLanes<V, L>& own_path,
                                  const VectorLanes<V, L>& other_path) {
    using Vectors = VectorLanes<V, L>;
    // The paths' Minkowski difference is a parallelogram. This finds its nearest point to the origin.
    Vectors nearest = other.offset;
    const auto try_side = [&](const Vectors& from, const Vectors& span) {
        const auto along = at_most(positive(-dot(from, span) / at_least(dot(span, span), tiny_square)), 1.0F);
        const Vectors point = from + span * along;
        nearest = choose(dot(point, point) < dot(nearest, nearest), point, nearest);
    };
    try_side(other.offset, other_path);
    try_side(other.offset - own_path, other_path);
    try_side(other.offset, Vectors{} - own_path);
    try_side(other.offset + other_path, Vectors{} - own_path);
    if constexpr (Vector3<V>) {
        // Where one path passes over the other, that point is inside, at the share of the own path where the
        // two lines are nearest.
        const Vectors across = own_path - other_path * (dot(own_path, other_path) /
                                                        at_least(dot(other_path, other_path), tiny_square));
        const L share =
            at_most(positive(dot(other.offset, across) / at_least(dot(across, across), tiny_square)), 1.0F);
        try_side(other.offset - own_path * share, other_path);
    }
    const auto room_along = [&](const Vectors& normal) {
        return dot(other.offset, normal) - positive(dot(own_path, normal)) -
               positive(-dot(other_path, normal));
    };
    const Vectors normal = nearest * (1.0F / magnitude(nearest));
    // If the paths cannot miss each other, as after a hit, that direction may not even part the bodies.
    const auto parts = other.radii * 0.998F < dot(other.offset, normal);
    return choose(L::both(parts, room_along(other.toward) < room_along(normal)), normal, other.toward);
}

// Each move is rounded, so an agent that slides along a neighbor or a wall can drift into it.
template <Vector V, Lanes L>
struct RoundingMargin {
    L width;  // several rounding errors at the agent's position, kept free as part of every gap
    L drift;  // the speed of one error in each step; zero where the errors are too small to add up

    explicit RoundingMargin(const SelfLanes<V, L>& self) {
        constexpr Scalar<V> errors = 8;
        constexpr float harmless = 1.0F / 4096;  // radii; in float, that is within 256 radii of the origin
        width = largest_component(self.position) * (errors * epsilon<Scalar<V>>);
        drift = where(self.radius * harmless < width, width / (self.dt * errors));
    }

    // An agent that has drifted halfway through the margin must move back out.
    [[nodiscard]] L retreat(L gap) const { return where(gap < width * 0.5F, drift); }
};

template <Vector V, Lanes L>
Boundary<V, L> neighbor_boundary(const SelfLanes<V, L>& self, const NeighborLanes<V, L>& other,
                                 const RoundingMargin<V, L>& margin, typename L::Mask is_near,
                                 typename L::Mask brakes_slowly) {
    constexpr float least_share = 0.1F;  // of the spare room, for an agent that is not heading into it
    constexpr float passing_depth =
        0.9F;  // agents put closer than this share of their radii may pass through

    const VectorLanes<V, L> own_path = self.velocity * self.braking_time;
    const VectorLanes<V, L> other_path = other.velocity * other.braking_time;
    VectorLanes<V, L> normal = other.toward;
    if (L::bits(brakes_slowly) != 0) {
        // One who will not dodge may not brake either, so its path is known only if it stands.
        const auto is_unforeseen =
            L::both(other.non_reciprocal, L::all(0) < dot(other.velocity, other.velocity));
        normal = choose(is_unforeseen, normal,
                        choose(brakes_slowly, separating_axis(other, own_path, other_path), normal));
    }
    const L gap = positive(dot(other.offset, normal) - other.radii - margin.width);

    // Each agent gets the room that it needs to brake. The rest goes mostly to whoever is heading into it.
    const L own_braking = positive(dot(own_path, normal));
    const L spare = gap - own_braking - positive(-dot(other_path, normal));
    const L own_need = positive(dot(self.velocity + self.intent, normal));
    const L other_need = positive(-dot(other.velocity + other.intent, normal));
    const L share =
        (own_need + tiny) / (own_need + other_need + 2 * tiny) * (1 - 2 * least_share) + least_share;
    const L room = choose(other.non_reciprocal, gap, lesser(positive(own_braking + spare * share), gap));

    const auto applies = L::both(is_near, other.radii * passing_depth < other.distance);
    const L closing = where(other.non_reciprocal, positive(-dot(other.velocity, normal)) * closing_margin);
    return {normal, choose(applies, room, L::all(unlimited<Scalar<V>>)),
            closing + margin.retreat(other.gap())};
}

template <Vector V, Lanes L>
Boundary<V, L> wall_boundary(const WallLanes<V, L>& wall, const RoundingMargin<V, L>& margin) {
    const L room = choose(wall.present, positive(wall.gap - margin.width), L::all(unlimited<Scalar<V>>));
    return {wall.toward, room, wall.closing * closing_margin + margin.retreat(wall.gap)};
}

// The gaps within which safety must know of every neighbor and wall: all that the agent could touch before
// both have stopped.
template <Lanes L>
struct SafetySight {
    L neighbors;
    L walls;
};

template <Vector V, Lanes L>
SafetySight<L> safety_sight(const SelfLanes<V, L>& self, const Reach<L>& others) {
    const L time = self.time_to_stop(self.max_speed + others.speed_without_avoidance);
    const L own_stop = self.max_speed * time;
    return {own_stop + others.stop + time * others.speed_without_avoidance, own_stop};
}

// Fills `storage` for the batch's walls and its neighbors within a gap of `sight`, and returns the part
// that it filled.
template <Vector V, Lanes L>
std::span<const Boundary<V, L>> find_boundaries(const Batch<V, L>& batch, const SelfLanes<V, L>& self,
                                                L sight, PerConstraint<Boundary<V, L>>& storage) {
    const std::span boundaries(storage.items);
    const RoundingMargin<V, L> margin(self);
    std::size_t count = 0;
    constexpr auto is_slow = &SolverAgent<V>::has_slow_brakes;
    for (std::size_t row = 0; row < batch.neighbors().size(); ++row) {
        const NeighborLanes<V, L>& other = batch.neighbors()[row];
        const auto is_near = L::both(other.present, other.gap() < sight);
        if (L::bits(is_near) == 0) continue;
        const L slow = batch.snapshot().bounds.has_slow_brakes
                           ? batch.gather(is_slow) + batch.gather(row, is_slow)
                           : L::all(0);
        boundaries[count++] =
            neighbor_boundary(self, other, margin, is_near, L::both(is_near, L::all(0) < slow));
    }
    for (const WallLanes<V, L>& wall : batch.walls()) boundaries[count++] = wall_boundary(wall, margin);
    return {boundaries.data(), count};
}

// If a list of neighbors overflowed, the agent slows until it can stop short of any that were dropped.
template <Vector V, Lanes L>
L speed_limit_for_unlisted(const Batch<V, L>& batch, const SelfLanes<V, L>& self) {
    constexpr float least_room = 1.0F / 8;  // radii, so that a stack of agents on one spot still spreads out
    constexpr float braking_factor = 0.9F;  // keeps speed * stopping_time(speed) within the room
    PerLane<L> gaps{};
    for (std::size_t lane = 0; lane < L::width; ++lane)
        gaps[lane] = batch.neighborhood(lane).complete_within();
    const L room = greater(L::load(gaps.data()) * 0.5F, self.radius * least_room);  // its half of the gap
    return lesser(root(room * self.acceleration) * braking_factor, room / (self.dt + self.flip_time * 2.0F));
}

// The safe velocity nearest to `wanted`. Most agents can simply accelerate toward it, which is tested in
// lanes. The others solve a linear program, one at a time. `aim` is the wanted velocity before easing.
template <Vector V, Lanes L>
VectorPerLane<V, L> safe_velocity(const Batch<V, L>& batch, const SelfLanes<V, L>& self,
                                  const VectorLanes<V, L>& wanted, const VectorLanes<V, L>& aim, L sight,
                                  const Turners<V>& turners) {
    PerConstraint<Boundary<V, L>> storage;
    const auto boundaries = find_boundaries(batch, self, sight, storage);
    const VectorLanes<V, L> target = limited(wanted, speed_limit_for_unlisted(batch, self));
    const L speed = greater(magnitude(target), magnitude(self.velocity));
    const VectorLanes<V, L> next =
        limited(self.velocity + limited(target - self.velocity, self.acceleration * self.dt), self.max_speed);

    std::array<PerLane<L>, most_constraints> limits;
    unsigned unsafe_lanes = 0;
    for (std::size_t row = 0; row < boundaries.size(); ++row) {
        const L limit = boundaries[row].speed_limit(self, speed);
        unsafe_lanes |= L::bits(limit < dot(boundaries[row].normal, next));
        limit.store(limits[row].data());
    }

    const auto turns = [&](std::size_t lane) {
        return !turners.facings.empty() && keeps_to_facing(turners.agents[batch.index(lane)]);
    };
    if (!turners.facings.empty() || batch.snapshot().bounds.has_excess_speed) {
        for (std::size_t lane = 0; lane < batch.size(); ++lane)
            unsafe_lanes |= static_cast<unsigned>(turns(lane) || batch.agent(lane).is_too_fast) << lane;
    }

    VectorPerLane<V, L> velocities(next);
    const VectorPerLane<V, L> targets(target);
    const auto drifts = per_lane(RoundingMargin<V, L>(self).drift);
    batch.for_each_steering_lane(unsafe_lanes, [&](std::size_t lane) {
        const SolverAgent<V>& agent = batch.agent(lane);
        std::array<HalfPlane<V>, most_constraints> planes;
        std::size_t count = 0;
        for (std::size_t row = 0; row < boundaries.size(); ++row) {
            planes[count] = {boundaries[row].normal_in(lane), limits[row][lane]};
            count += limits[row][lane] < 2 * agent.max_speed ? 1U : 0U;  // a higher limit cannot matter
        }
        const auto dt = batch.dt(lane);
        const auto safe = [&](std::span<HalfPlane<V>> changed) {
            return nearest_safe_velocity<V>(agent, targets.get(lane), changed.first(count), drifts[lane], dt);
        };
        if (!turns(lane)) return velocities.set(lane, safe(planes));
        if (agent.is_ship)
            return velocities.set(
                lane, fly_ship<V>(turners, batch.index(lane), agent,
                                  limited(VectorPerLane<V, L>(aim).get(lane),
                                          per_lane(speed_limit_for_unlisted(batch, self))[lane]),
                                  {planes.data(), count}, per_lane(self.time_to_stop(speed))[lane], dt));
        std::array<HalfPlane<V>, most_constraints> copy = planes;
        velocities.set(
            lane, keep_to_facing<V>(turners, batch.index(lane), agent, VectorPerLane<V, L>(aim).get(lane),
                                    safe(copy), {planes.data(), count}, dt));
    });
    return velocities;
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
