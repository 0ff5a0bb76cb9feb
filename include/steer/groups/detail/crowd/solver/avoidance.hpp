#pragma once

// Dodging early and smoothly, by a soft form of ORCA (van den Berg, Guy, Lin and Manocha, "Reciprocal n-body
// Collision Avoidance", 2011).
//
// A neighbor's velocity obstacle is the set of velocities that would hit it within the time horizon. ORCA
// bounds that set by a half-plane and treats the half-planes as hard limits, which have no solution in a jam.
// Here they are soft constraints: breaking one costs its weight times the square of the excess. The cheapest
// velocity always exists. The hard limits are in safety.hpp.

#include <array>
#include <span>

#include <steer/core/detail/symmetric_lanes.hpp>
#include <steer/groups/detail/crowd/solver/batch.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// Asks for dot(normal, velocity) >= least.
template <Vector V, Lanes L>
struct SoftConstraint {
    VectorLanes<V, L> normal;  // a unit vector
    L least;
    L weight;
};

// The distance between centers that the agent tries to keep. It likes some padding, but not at rest, nor so
// much as to keep it from its stop.
template <Vector V, Lanes L>
L padded_distance(const SelfLanes<V, L>& self, const NeighborLanes<V, L>& other) {
    return other.radii * (1 - tuning::ignored_overlap) +
           lesser(self.speed_share * other.radii, self.distance_left) * tuning::padding + self.extra_padding;
}

// The weight that a neighbor gains by moving. Two who are under way dodge more firmly, and from farther off,
// so streams cross without a jam. That fades near the stop and in a queue, where one must get in among the
// others. An agent with a time gap keeps far enough off already.
template <Vector V, Lanes L>
struct MovingWeight {
    L per_squared_speed;
    L most_squared_speed;

    MovingWeight(const Batch<V, L>& batch, const SelfLanes<V, L>& self) {
        constexpr float full_at = 0.2F;  // of the squared top speed
        constexpr float most_blockage = 2.0F / 3;
        const L full = self.max_speed * self.max_speed * full_at;
        L share = self.farness() * positive(1.0F - self.blockage * (1 / most_blockage));
        if (batch.snapshot().bounds.has_time_gaps)
            share = choose(L::all(0) < batch.gather(&SolverAgent<V>::time_gap), L::all(0), share);
        per_squared_speed = share * tuning::moving_weight / at_least(full, tiny_square);
        most_squared_speed = lesser(dot(self.velocity, self.velocity), full);
    }

    [[nodiscard]] L of(const NeighborLanes<V, L>& other) const {
        return lesser(dot(other.velocity, other.velocity), most_squared_speed) * per_squared_speed;
    }
};

// The unit vector at right angles to a unit direction, on the side where v lies. Two who meet head on take
// opposite sides.
template <Vector V, Lanes L>
VectorLanes<V, L> side_of(const VectorLanes<V, L>& toward, const VectorLanes<V, L>& v) {
    if constexpr (Vector2<V>) {
        return to_right(toward) * choose(wedge(toward, v) < L::all(0), L::all(1), L::all(-1));
    } else {
        constexpr float tie_break = 1.0F / 64;  // radians
        const VectorLanes<V, L> side =
            v - toward * dot(v, toward) + to_right(toward) * (magnitude(v) * tie_break);
        return side * (1.0F / magnitude(side));
    }
}

template <Vector V, Lanes L>
SoftConstraint<V, L> orca_constraint(const SelfLanes<V, L>& self, const NeighborLanes<V, L>& other,
                                     L moving_weight) {
    const L padded = padded_distance(self, other);

    // The velocity obstacle is a cone whose tip is cut off by a circle. Every tangent to it touches that
    // circle. The nearest has the normal from the circle's center to the relative velocity, held between the
    // normals of the cone's two sides. `back` is its part along -toward.
    const VectorLanes<V, L> toward = other.toward;
    const VectorLanes<V, L> relative = self.velocity - other.velocity;
    const VectorLanes<V, L> from_center = relative - other.offset * self.per_horizon;
    const L back =
        at_most(greater(-dot(from_center, toward) / magnitude(from_center), padded / other.distance), 1.0F);
    const VectorLanes<V, L> normal = side_of(toward, from_center) * root(1.0F - back * back) - toward * back;

    // Each of the two makes half of the change that is needed, unless the other will make none.
    const L needed = (padded - back * other.distance) * self.per_horizon - dot(normal, relative);
    const L own_part = choose(other.non_reciprocal, needed, needed * 0.5F);
    const L weight = choose(other.non_reciprocal, L::all(Scalar<V>(tuning::firm_weight)),
                            L::all(Scalar<V>(tuning::neighbor_weight)));
    return {normal, dot(normal, self.velocity) + own_part,
            (weight * other.nearness + moving_weight) * other.nearness};
}

// A ship or a plane has to turn for the slightest dodge. So where one meets an agent of another priority, the
// lower of the two does all the dodging.
template <Vector V, Lanes L>
void share_by_priority(const Batch<V, L>& batch, const SelfLanes<V, L>& self, std::size_t row,
                       SoftConstraint<V, L>& constraint) {
    const L ranked = lanes_of<L>([&](std::size_t lane) {
        const SolverAgent<V>& own = batch.agent(lane);
        const SolverAgent<V>& other = batch.snapshot().agents[batch.neighborhood(lane).neighbor(row)];
        const bool counts = own.priority != other.priority &&
                            (own.is_ship || own.is_plane || other.is_ship || other.is_plane);
        return !counts ? 1 : own.priority < other.priority ? 2 : 0;
    });
    const L halves = choose(batch.neighbors()[row].non_reciprocal, L::all(1), ranked);
    const L present = dot(constraint.normal, self.velocity);
    constraint.least = choose(L::all(1) < halves, constraint.least * 2.0F - present, constraint.least);
    constraint.weight = constraint.weight * halves;
}

// Asks the agent not to reach the wall within the wall horizon, or to be out of it by then.
template <Vector V, Lanes L>
SoftConstraint<V, L> wall_constraint(const SelfLanes<V, L>& self, const WallLanes<V, L>& wall) {
    const L per_horizon =
        lesser(greater(self.per_horizon, 1.0F / self.full_horizon) * (1 / tuning::wall_horizon),
               self.most_per_horizon);
    return {VectorLanes<V, L>{} - wall.toward, wall.closing - greater(wall.gap, -self.radius) * per_horizon,
            L::all(Scalar<V>(tuning::firm_weight))};
}

// The velocity with the least cost, by Newton's method. Each round takes the constraints that the last
// velocity breaks, and solves their least-squares system. It has no branch, so it runs in lanes.
template <Vector V, Lanes L>
VectorLanes<V, L> cheapest_velocity(const SelfLanes<V, L>& self, const VectorLanes<V, L>& target,
                                    std::span<const SoftConstraint<V, L>> constraints) {
    constexpr int rounds = 2;  // enough, since each step starts from the last one's answer
    VectorLanes<V, L> velocity = self.velocity;
    for (int round = 0; round < rounds; ++round) {
        // The system is stiffness * (velocity - target) = pull.
        auto stiffness = SymmetricLanes<V, L>::identity();
        VectorLanes<V, L> pull;
        for (const auto& [normal, least, weight] : constraints) {
            const VectorLanes<V, L> weighted_normal = normal * where(dot(normal, velocity) < least, weight);
            stiffness.add(weighted_normal, normal);
            L shortfall = least - normal.x * target.x - normal.y * target.y;
            if constexpr (Vector3<V>) shortfall = shortfall - normal.z * target.z;
            pull = pull + weighted_normal * shortfall;
        }
        velocity = target + stiffness.adjugate_times(pull) * (1.0F / stiffness.determinant());
    }
    return limited(velocity, self.max_speed);
}

// The velocity near the target that best avoids the batch's neighbors and walls.
template <Vector V, Lanes L>
VectorLanes<V, L> avoiding_velocity(const Batch<V, L>& batch, const SelfLanes<V, L>& self,
                                    const VectorLanes<V, L>& target) {
    PerConstraint<SoftConstraint<V, L>> storage;
    const std::span constraints(storage.items);
    std::size_t count = 0;
    const MovingWeight<V, L> moving_weight(batch, self);
    for (const NeighborLanes<V, L>& other : batch.neighbors())
        constraints[count++] = orca_constraint(self, other, moving_weight.of(other));
    for (std::size_t row = 0; batch.snapshot().bounds.has_ships && row < count; ++row)
        share_by_priority(batch, self, row, constraints[row]);
    for (const WallLanes<V, L>& wall : batch.walls()) constraints[count++] = wall_constraint(self, wall);
    return cheapest_velocity<V, L>(self, target, constraints.first(count));
}

// The gap within which walls matter to avoidance.
template <Vector V, Lanes L>
L wall_sight(const SelfLanes<V, L>& self) {
    return self.max_speed * self.full_horizon * tuning::wall_horizon;
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
