#pragma once

// The way from all of a mesh to a goal that moves. It keeps one search that is done, while the next spreads
// under a budget. A save holds only their queries and their work, and they are run again after a load.

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

// One search.
template <Vector2 V>
struct Spread {
    using T = Scalar<V>;

    Place<V> goal{};
    T radius = 0;
    T height = 0;
    T range = 0;
    std::optional<std::uint64_t> fingerprint{};  // of the mesh
    Budget work = 0;
    bool is_done = false;
    bool is_whole = false;

    mesh::CorridorSearch search{};
    mesh::StandingSearch standing{};
    std::optional<std::uint64_t> edition{};  // of the mesh that the search is on
    bool has_goal = false;                   // whether the body fits anywhere near it

    [[nodiscard]] bool is_on(const Planner<V>& planner) const {
        return fingerprint == planner.world->fingerprint();
    }

    // A search needs some budget to spare to see that it is done.
    [[nodiscard]] Budget work_to_repeat() const { return is_done ? work + 1 : work; }

    [[nodiscard]] mesh::Walker walker(const Planner<V>& planner) const {
        return planner.world->walker(radius, *planner.filter, height);
    }

    void begin(const Planner<V>& planner, const Place<V>& place, T body_radius, T most_cost) {
        goal = place;
        radius = body_radius;
        height = planner.height;
        range = most_cost;
        fingerprint = planner.world->fingerprint();
        work = 0;
        is_done = is_whole = false;
        edition.reset();
    }

    // Runs the search as far as it had come, if it is new or has just been loaded.
    void restore(const Planner<V>& planner) {
        if (std::exchange(edition, planner.world->edition()) == planner.world->edition()) return;
        const auto spot = standing.around(walker(planner), planner.world->spot_at(goal));
        has_goal = spot.has_value();
        if (spot) search.begin_everywhere(walker(planner), *spot, planner.world->to_steps(range));
        Budget budget = work_to_repeat();
        if (spot) search.run(walker(planner), budget);
    }

    Budget resume(const Planner<V>& planner, Budget budget) {
        if (is_done) return 0;
        restore(planner);
        const Budget before = budget;
        is_done = !has_goal || search.run(walker(planner), budget);
        is_whole = is_done && (!has_goal || search.is_exhausted());
        work += before - budget;
        return before - budget;
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.goal, self.radius, self.height, self.range, self.fingerprint, self.work, self.is_done,
              self.is_whole);
    }
};

template <Vector2 V>
class WayField {
public:
    using T = Scalar<V>;

    struct Step {
        V heading;  // a unit direction, or zero if the goal is in sight
        T to_bend;  // the distance to the first, or to the goal
        T cost;     // of the whole way
        int side;   // of the bend, if that is a corner

        [[nodiscard]] bool ends_at_link() const { return side == 0 && heading != V(0); }
    };

    // Goes on with a search, or starts one if the last is out of date. It is to cover the ways that cost up
    // to `range`. Returns the work that it has done.
    Budget advance(const Planner<V>& planner, const Place<V>& goal, T radius, T range, Budget budget) {
        constexpr T spare_range = T(1.5);
        const Spread<V>& last = spreads_[newest_ ? 1 : 0];
        const bool is_current = last.is_on(planner) && last.radius == radius;
        if (!is_current || (last.is_done && (separation_of(goal, last.goal) > 2 * radius ||
                                             (range > last.range && !last.is_whole)))) {
            newest_ = newest_ != last.is_done;
            spreads_[newest_ ? 1 : 0].begin(planner, goal, radius, range * spare_range + 16 * radius);
        }
        return spreads_[newest_ ? 1 : 0].resume(planner, budget);
    }

    // Whether it has all the ground from which the goal can be reached.
    [[nodiscard]] bool is_whole(const Planner<V>& planner) const {
        return any_of(spreads_, [&](const Spread<V>& each) { return each.is_on(planner) && each.is_whole; });
    }

    // Nothing if no search has come to the spot. The heading passes the first bend at a distance.
    std::optional<Step> step_from(const Planner<V>& planner, const mesh::Spot& spot, T berth) {
        for (const bool is_second : {newest_, !newest_}) {
            Spread<V>& spread = spreads_[is_second ? 1 : 0];
            if (!spread.is_on(planner)) continue;
            spread.restore(planner);
            const auto way =
                spread.has_goal ? spread.search.way_from(spread.walker(planner), spot) : std::nullopt;
            if (!way) continue;
            const mesh::World<V>& world = *planner.world;
            const V offset((way->bend - spot.point) * world.lattice().step);
            const T distance = magnitude(offset);
            const T sine = T(way->side) * share(berth, distance);
            const V ahead = unit(offset);
            return Step{
                way->is_at_goal ? V(0) : ahead * std::sqrt(1 - square(sine)) - perpendicular(ahead) * sine,
                distance, world.to_distance(way->cost), way->side};
        }
        return std::nullopt;
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.spreads_, self.newest_); }

private:
    std::array<Spread<V>, 2> spreads_;
    bool newest_ = false;  // whether that is the second
};

}  // namespace steer::detail::inline STEER_ISA
