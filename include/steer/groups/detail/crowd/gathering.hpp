#pragma once

// Many agents with one destination. Each stops where it meets those who have settled nearer to that point
// (rim.hpp). That alone would heap them up on the side that they come from. So while they are well
// off center, those in front walk on, as far as the rim of the disc that they would fill.

#include <cmath>
#include <cstdint>
#include <span>

#include <steer/geometry/detail/cell_index.hpp>
#include <steer/groups/detail/crowd/solver_agent.hpp>

namespace steer::detail::inline STEER_ISA {

// The radius of the disc that agents fill, from the sum of their squared radii.
template <Real T>
T packed_radius(T squared_radii) {
    return std::sqrt(squared_radii / T(tuning::packing));
}

// The agents near one destination that they share. `agents` is in the order of `cells`.
template <Vector2 V>
class Gathering {
public:
    using T = Scalar<V>;

    // Its members are those within twice its radius, so it grows until it finds no more.
    Gathering(std::span<SolverAgent<V>> agents, const CellIndex<V>& cells, const SolverAgent<V>& member)
        : agents_(agents),
          cells_(cells),
          center_(member.destination),
          unit_(member.radius),
          has_range_(member.has_range),
          standoff_(member.has_range ? magnitude(center_ - member.position) : 0) {
        while (range_ < 2 * radius_ + 4 * unit_) {
            range_ = 2 * radius_ + 8 * unit_;
            T squared_radii = 0;
            V moment(0);
            for_each_member([&](const SolverAgent<V>& agent) {
                squared_radii += square(agent.radius);
                moment += (center_ - agent.position) * square(agent.radius);
                is_walled_ = is_walled_ || agent.arrival.has_met_wall;
                was_shifting_ = was_shifting_ || agent.arrival.is_shifting;
            });
            radius_ = packed_radius(squared_radii);
            shift_ = squared_radii > 0 ? moment / squared_radii : V(0);
        }
    }

    // Tells the members of the radius, and sends those within it on if need be.
    void guide_members() {
        // Once they have started, they go on well past the point where they would not start.
        const T tolerance = greater(radius_ / 4, 2 * unit_) / (was_shifting_ ? 2 : 1);
        const bool shifts = !has_range_ && magnitude(shift_) > tolerance;
        const T widening = shifts ? widening_needed() : 1;
        for_each_member([&](SolverAgent<V>& agent) {
            // Against a wall, the disc cannot hold them all, so each stops where it is held up.
            agent.gathering_radius = is_walled_ ? unlimited<T> : radius_ + unit_;
            const bool has_patience =
                agent.arrival.shifted_for * agent.max_speed < T(tuning::give_up) * radius_;
            // Attackers part to both sides. Others all go one way, so that they do not meet head on.
            if (has_range_ && agent.arrival.queued_for * agent.max_speed < agent.radius)
                agent.arrival.side = aside(agent) > 0 ? 1 : -1;
            if (shifts && has_patience && agent.steers && !agent.is_holding) send_on(agent, widening);
        });
    }

private:
    template <std::invocable<SolverAgent<V>&> Visit>
    void for_each_member(const Visit& visit) {
        const auto visit_run = [&](std::uint32_t at, std::uint32_t end) {
            for (SolverAgent<V>& agent : agents_.subspan(at, end - at)) {
                if (agent.has_range == has_range_ && agent.distance_left < range_ &&
                    squared(agent.destination - center_) < square(unit_))
                    visit(agent);
            }
        };
        const T reach = range_ + standoff_;
        cells_.for_each_run(cells_.cell_of(center_ - reach), cells_.cell_of(center_ + reach), visit_run);
    }

    // How far an agent is to the left of the line through the destination, along the shift.
    [[nodiscard]] T aside(const SolverAgent<V>& agent) const {
        return wedge(unit(shift_), agent.position - center_);
    }

    // The factor by which the members must spread out sideways to be as wide as the disc. A disc's points are
    // half its radius from such a line, as a root mean square.
    T widening_needed() {
        T squares = 0;
        T count = 0;
        for_each_member([&](const SolverAgent<V>& agent) {
            squares += square(aside(agent));
            ++count;
        });
        return radius_ / 2 / clamped(std::sqrt(squares / count), radius_ / 4, radius_ / 2);
    }

    // Aims an agent at the far rim, unless it is beside the disc or its route has to bend first.
    void send_on(SolverAgent<V>& agent, T widening) const {
        const T rim = radius_ - agent.radius;
        if (std::abs(aside(agent)) > rim ||
            agent.distance_left > magnitude(center_ - agent.position) + agent.radius)
            return;
        const T widest = rim * T(0.9);  // any wider, it would hardly go past the center
        const T left = clamped(aside(agent) * widening, -widest, widest);
        const V way = center_ + unit(shift_) * std::sqrt(square(rim) - square(left)) +
                      perpendicular(unit(shift_)) * left - agent.position;
        agent.distance_left = magnitude(way);
        agent.preferred =
            limited(way / (agent.radius_time() + agent.max_speed / agent.acceleration), agent.max_speed);
        agent.arrival = {.shifted_for = agent.arrival.shifted_for,
                         .has_met_wall = agent.arrival.has_met_wall};
        agent.shifts = true;
    }

    std::span<SolverAgent<V>> agents_;
    const CellIndex<V>& cells_;
    V center_;
    T unit_;  // a member's radius
    bool has_range_;
    T standoff_;   // how much farther than the range a member may be from the center
    T range_ = 0;  // the distance left within which agents are members
    T radius_ = 0;
    V shift_{0};  // from the members' center of area to the destination
    bool was_shifting_ = false;
    bool is_walled_ = false;
};

// Guides each gathering that is not yet at rest.
template <Vector2 V>
STEER_RARE void guide_gatherings(std::span<SolverAgent<V>> agents, const CellIndex<V>& cells) {
    for (const SolverAgent<V>& agent : agents) {
        if (agent.arrival.is_gathering() && agent.gathering_radius == 0)
            Gathering<V>(agents, cells, agent).guide_members();
    }
}

}  // namespace steer::detail::inline STEER_ISA
