#pragma once

// The agents around one destination as a whole. Each stops where it meets the pack (edge.hpp), and that alone
// would heap them up on the side that they come from. So while they are well off center, those in front walk
// on, as far as the rim of the disc that they would fill.

#include <cmath>
#include <cstdint>
#include <span>

#include <steer/groups/detail/crowd/solver/snapshot.hpp>

namespace steer::detail::inline STEER_ISA {

// What a body adds to the size of a pack.
template <Vector V>
Scalar<V> bulk_of(Scalar<V> radius) {
    return Vector2<V> ? square(radius) : square(radius) * radius;
}

// The radius of the disc or the ball that agents fill, from the sum of their bulks.
template <Vector V>
Scalar<V> packed_radius(Scalar<V> bulk) {
    using T = Scalar<V>;
    return Vector2<V> ? std::sqrt(bulk / T(tuning::packing)) : cube_root(bulk / T(tuning::air_packing));
}

template <Vector V>
class Gathering {
public:
    using T = Scalar<V>;

    // That of the agent at a sorted index. Its members are those within twice its radius, so it grows until
    // it finds no more.
    Gathering(Snapshot<V>& snapshot, std::span<CrowdMemory<V>> memories, std::uint32_t member)
        : snapshot_(snapshot),
          memories_(memories),
          center_(snapshot.agents[member].destination),
          body_radius_(snapshot.agents[member].radius),
          has_range_(snapshot.agents[member].has_range),
          standoff_(has_range_ ? magnitude(center_ - snapshot.agents[member].position) : 0) {
        while (range_ < 2 * radius_ + 4 * body_radius_) {
            range_ = 2 * radius_ + 8 * body_radius_;
            T bulk = 0;
            T weights = 0;  // of those who can move
            V moment(0);
            for_each_member([&](const SolverAgent<V>& agent, std::uint32_t at) {
                bulk += bulk_of<V>(agent.radius);
                const T weight = agent.steers && !agent.is_fixed ? square(agent.radius) : 0;
                moment += (center_ - agent.position) * weight;
                weights += weight;
                is_walled_ = is_walled_ || settling_at(at).has_met_wall;
                is_occupied_ = is_occupied_ || settling_at(at).is_occupied;
                was_shifting_ = was_shifting_ || settling_at(at).is_shifting;
            });
            radius_ = packed_radius<V>(bulk);
            shift_ = weights > 0 ? moment / weights : V(0);
        }
    }

    // Tells the members of the radius, and sends those within it on if need be.
    void guide_members() {
        // Once they have started, they go on well past the point where they would not start.
        const T tolerance = greater(radius_ / 4, 2 * body_radius_) / (was_shifting_ ? 2 : 1);
        const bool shifts = !has_range_ && !is_occupied_ && magnitude(shift_) > tolerance;
        const T widening = shifts ? widening_needed() : 1;
        for_each_member([&](SolverAgent<V>& agent, std::uint32_t at) {
            Settling<V>& settling = settling_at(at);
            // Against a wall, the disc cannot hold them all, so each stops where it is held up.
            snapshot_.pack_radii[at] = is_walled_ ? unlimited<T> : radius_ + body_radius_;
            const bool has_patience = settling.shifted_for * agent.max_speed < T(tuning::give_up) * radius_;
            // Attackers part to both sides. Others all go one way, so that they do not meet head on.
            if (has_range_ && settling.seeking_for * agent.max_speed < agent.radius)
                settling.side = aside(agent) > 0 ? 1 : -1;
            if (shifts && has_patience && agent.steers && !agent.is_fixed && !agent.is_soft)
                send_on(agent, settling, widening);
        });
    }

private:
    [[nodiscard]] Settling<V>& settling_at(std::uint32_t at) const {
        return memories_[snapshot_.cells.order()[at]].settling;
    }

    template <std::invocable<SolverAgent<V>&, std::uint32_t> Visit>
    void for_each_member(const Visit& visit) {
        snapshot_.for_each_near(center_, range_ + standoff_, [&](std::uint32_t at) {
            SolverAgent<V>& agent = snapshot_.agents[at];
            if (agent.distance_left < range_ && squared(agent.destination - center_) < square(body_radius_) &&
                agent.has_range == has_range_)
                visit(agent, at);
        });
    }

    // How far an agent is to the left of the line through the destination, along the shift.
    [[nodiscard]] T aside(const SolverAgent<V>& agent) const {
        return aside_of(unit(shift_), agent.position - center_);
    }

    // The factor by which the members must spread out sideways to be as wide as the disc. A disc's points are
    // half its radius from such a line, as a root mean square.
    T widening_needed() {
        T squares = 0;
        T count = 0;
        for_each_member([&](const SolverAgent<V>& agent, std::uint32_t) {
            squares += square(aside(agent));
            ++count;
        });
        return radius_ / 2 / clamped(std::sqrt(squares / count), radius_ / 4, radius_ / 2);
    }

    // Aims an agent at the far rim, unless it is beside the disc or its route has to bend first.
    void send_on(SolverAgent<V>& agent, Settling<V>& settling, T widening) const {
        const T rim = radius_ - agent.radius;
        if (std::abs(aside(agent)) > rim ||
            agent.distance_left > magnitude(center_ - agent.position) + agent.radius)
            return;
        const T widest = rim * T(0.9);  // any wider, it would hardly go past the center
        const T left = clamped(aside(agent) * widening, -widest, widest);
        const V way = center_ + unit(shift_) * std::sqrt(square(rim) - square(left)) +
                      left_of(unit(shift_), agent.position - center_) * left - agent.position;
        agent.distance_left = magnitude(way);
        agent.preferred =
            limited(way / (agent.radius_time() + agent.max_speed / agent.acceleration), agent.max_speed);
        agent.stays = agent.returns = false;
        agent.passes_through = true;
        settling = {.destination = settling.destination,
                    .shifted_for = settling.shifted_for,
                    .has_met_wall = settling.has_met_wall};
    }

    Snapshot<V>& snapshot_;
    std::span<CrowdMemory<V>> memories_;
    V center_;
    T body_radius_;  // a member's
    bool has_range_;
    bool is_occupied_ = false;  // by a rig at its center, past which it cannot shift
    T standoff_;                // how much farther than the range a member may be from the center
    T range_ = 0;               // the distance left within which agents are members
    T radius_ = 0;
    V shift_{0};  // from the members' center of area to the destination
    bool was_shifting_ = false;
    bool is_walled_ = false;
};

}  // namespace steer::detail::inline STEER_ISA
