#pragma once

// Looking ahead. Each neighbor rules out the velocities that would hit it within the horizon, and the tangent
// to those is a half-plane (van den Berg, Guy, Lin and Manocha, "Reciprocal n-body Collision Avoidance",
// 2011). Here the planes are springs rather than walls, so that a jam always has an answer. The limits that
// do not give are in crowd_safety.hpp.

#include <span>

#include <steer/groups/detail/crowd/agent_lanes.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

// Pulls a velocity toward x * velocity.x + y * velocity.y >= least.
template <Real T>
struct Spring {
    Lanes<T> x;
    Lanes<T> y;
    Lanes<T> least;
    Lanes<T> weight;
};

template <Vector2 V, class L = Lanes<Scalar<V>>>
Spring<Scalar<V>> tangent(const SelfLanes<V>& self, const PairLanes<V>& other) {
    const L rate = lesser(self.rate * (positive(other.alike) * tuning::horizon_alike + 1.0F), self.top_rate);
    // It likes some room, but not so much as to keep it from its stop or to burst a packed crowd.
    const L body = other.radii * (1 - tuning::overlap_allowed);
    const L room = (other.alike * -tuning::padding_opposed + 1.0F) *
                   lesser(self.urge * other.radii, self.to_go) * tuning::padding;
    const L padded = body + lesser(room, positive(other.distance - body) * (1 - tuning::repulsion) +
                                             room * tuning::repulsion);

    // The ruled-out velocities are a cone with a round tip, and the nearest tangent touches the tip.
    const VectorLanes<V> toward = other.toward;
    const VectorLanes<V> relative = self.velocity - other.velocity;
    const VectorLanes<V> from_tip = relative - other.offset * rate;
    const L back =
        at_most(greater(-dot(from_tip, toward) / magnitude(from_tip), padded / other.distance), 1.0F);
    const L across = root(1.0F - back * back);
    const L left = choose(wedge(toward, from_tip) < L::all(0), -across, across);
    const VectorLanes<V> normal{-(toward.x * back + toward.y * left), toward.x * left - toward.y * back};

    // Each does half of the dodging, unless the other will do none.
    const L lacking = (padded - back * other.distance) * rate - dot(normal, relative);
    const L weight = other.nearness * other.nearness * tuning::weight;
    return {normal.x, normal.y, dot(normal, self.velocity) + choose(other.careless, lacking, lacking * 0.5F),
            choose(other.careless, weight * tuning::careless_weight, weight)};
}

template <Vector2 V, class L = Lanes<Scalar<V>>>
Spring<Scalar<V>> off_wall(const SelfLanes<V>& self, const VectorLanes<V>& toward, L gap) {
    const L room = positive(gap) - self.radius * self.urge * tuning::wall_padding;
    const L rate = lesser(self.rate * (1 / tuning::wall_horizon), self.top_rate);
    return {-toward.x, -toward.y, -room * rate, L::all(Scalar<V>(tuning::wall_weight))};
}

// The velocity at which the wish and the stretched springs balance, by Newton's method.
template <Vector2 V>
VectorLanes<V> balanced(const SelfLanes<V>& self, const VectorLanes<V>& wanted,
                        std::span<const Spring<Scalar<V>>> springs) {
    using L = Lanes<Scalar<V>>;
    // Slowing down costs more than stepping aside.
    const VectorLanes<V> haste = self.heading * (self.urge * tuning::haste);
    VectorLanes<V> velocity = self.velocity;
    for (int round = 0; round < 2; ++round) {
        L xx = haste.x * self.heading.x + 1.0F;
        L xy = haste.x * self.heading.y;
        L yy = haste.y * self.heading.y + 1.0F;
        VectorLanes<V> pull;
        for (const auto& [x, y, least, weight] : springs) {
            const L stretched = where(x * velocity.x + y * velocity.y < least, weight);
            const VectorLanes<V> stiffness{x * stretched, y * stretched};
            xx = xx + stiffness.x * x;
            xy = xy + stiffness.x * y;
            yy = yy + stiffness.y * y;
            pull = pull + stiffness * (least - x * wanted.x - y * wanted.y);
        }
        velocity = wanted + VectorLanes<V>{yy * pull.x - xy * pull.y, xx * pull.y - xy * pull.x} *
                                (1.0F / (xx * yy - xy * xy));
    }
    return limited(velocity, self.max_speed);
}

}  // namespace STEER_ISA
}  // namespace steer::detail
