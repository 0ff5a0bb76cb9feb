#pragma once

// Finds a way for a body that drives: Hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, "Practical Search
// Techniques in Path Planning for Autonomous Driving", 2008). A route for the body's width gives it key poses
// and its estimates. From each pose it shoots at the next keys, and also tries a short move each way.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/fingerprint.hpp>
#include <steer/driving/detail/ways/key_poses.hpp>
#include <steer/driving/detail/ways/maneuvers.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
class WaySearch {
public:
    using T = Scalar<V>;

    Trip<V> trip;  // fill it in before `begin`, which moves its goal to a free place

    // It gives up once it has expanded so many poses without getting any nearer.
    void begin(const Planner<V>& planner, std::span<const Waypoint<V>> route, Budget patience,
               Budget& budget) {
        const Surroundings<V> around{planner, trip.rig, budget};
        drop();
        patience_ = tries_left_ = patience;
        shunts_left_ = patience / 32;
        seen_.assign(table_size, {});
        if (has_goal()) aim(around, route);
        add({{.end = trip.start, .gear = trip.gear}}, 0);
    }

    // True once it has ended. The level may change between two calls.
    bool resume(const Planner<V>& planner, Budget& budget) {
        const Surroundings<V> around{planner, trip.rig, budget};
        TripProbe<V> probe{trip, around};
        while (budget > 0 && chain_.empty()) {
            if ((open_[0].empty() && open_[1].empty()) ||
                (has_found() ? work_left_ <= 0 : tries_left_ <= 0) || nodes_.size() > most_nodes) {
                trace(probe);
                break;
            }
            // The long moves go first, but leave every third turn to the short ones.
            const bool is_short = open_[0].empty() ||
                                  (++turn_ % 3 == 0 && !open_[1].empty() && nodes_.size() > 4 * keys_.size());
            std::vector<Entry>& open = open_[is_short ? 1 : 0];
            std::pop_heap(open.begin(), open.end(), std::greater{});
            const std::uint32_t id = open.back().second;
            open.pop_back();
            const Budget before = budget;
            is_short ? creep_on(probe, id) : leap_on(probe, id);
            if (has_found()) work_left_ -= before - budget;
        }
        has_met_body_ = has_met_body_ || probe.has_met_body;
        for (; budget > 0 && straightened_ + 1 < chain_.size(); ++straightened_)
            cut_short(probe, has_found() && has_goal() ? trip.goal : chain_.back().end, straightened_,
                      chain_);
        return !chain_.empty() && straightened_ + 1 >= chain_.size();
    }

    // These are for a search that has ended. If it has found nothing, its way leads as near as it got.
    [[nodiscard]] bool has_found() const { return found_ != nobody; }
    [[nodiscard]] bool is_boxed_in() const { return !has_found() && open_[0].empty() && open_[1].empty(); }
    [[nodiscard]] bool has_met_body() const { return has_met_body_; }
    [[nodiscard]] const Stance<V>& end() const { return chain_.back().end; }

    // The key that it could not get past.
    [[nodiscard]] V failed_at() const {
        return has_goal() ? keys_[nodes_[nearest_].key].stance.frame.position : V(0);
    }

    void add_to(const Planner<V>& planner, Way<V>& way, Budget& budget) const {
        const Surroundings<V> around{planner, trip.rig, budget};
        for (std::size_t i = 1; i < chain_.size(); ++i) {
            Stance<V> stance = chain_[i - 1].end;
            add_curve(around, stance, chain_[i].curve, way);
        }
        budget -= 2 * std::ssize(way.stretches);
    }

    // Forgets all but the trip, and keeps its memory.
    void drop() {
        for_each_list([](auto& list) { list.clear(); });
        found_ = nobody;
        nearest_ = turn_ = 0;
        straightened_ = 0;
        has_met_body_ = false;
    }

    [[nodiscard]] bool is_under_way() const { return !nodes_.empty(); }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.trip, self.keys_, self.run_ups_, self.nodes_, self.open_, self.turn_, self.seen_,
              self.chain_, self.found_, self.nearest_, self.patience_, self.tries_left_, self.shunts_left_,
              self.work_left_, self.straightened_, self.has_met_body_);
    }

    [[nodiscard]] bool finish_loading() const {
        if (!is_under_way()) return true;
        const auto is_node = [&](const Node& node) {
            return (&node == nodes_.data() ||
                    node.parent < static_cast<std::size_t>(&node - nodes_.data())) &&
                   (!has_goal() || node.key < keys_.size());
        };
        const auto is_entry = [&](const Entry& entry) { return entry.second < nodes_.size(); };
        return is_count(patience_) && is_count(tries_left_) && work_left_ < no_budget &&
               seen_.size() == table_size && all_of(nodes_, is_node) && all_of(open_[0], is_entry) &&
               all_of(open_[1], is_entry) && (has_goal() || open_[0].empty()) && nearest_ < nodes_.size() &&
               (!has_found() || found_ < nodes_.size()) && straightened_ <= chain_.size();
    }

private:
    static constexpr std::uint32_t nobody = ~std::uint32_t{0};
    static constexpr std::size_t most_nodes = 30'000;
    static constexpr std::size_t table_size = 8192;
    static constexpr T greed = T(1.5);  // the weight of the estimate

    struct Node {
        Move<V> move{};
        T cost = 0;      // from the start
        T estimate = 0;  // from here on
        std::uint32_t parent = 0;
        std::uint32_t key = 0;  // the next that it has to pass
        bool is_short = false;  // whether it comes from a short move
    };

    using Entry = std::pair<T, std::uint32_t>;

    // The least cost so far in a cell of poses. The table just overwrites one cell with another.
    struct Seen {
        std::uint32_t cell = 0;
        T cost = 0;
    };

    void for_each_list(const auto& visit) {
        visit(keys_), visit(run_ups_), visit(nodes_), visit(open_[0]), visit(open_[1]), visit(seen_),
            visit(chain_);
    }

    [[nodiscard]] bool has_goal() const { return trip.to_leave.empty(); }

    // The length of a short move, in which a car turns by about 17 degrees.
    [[nodiscard]] T stride() const {
        return trip.rig.pivots() ? trip.rig.reach() * T(0.6) : trip.rig.turn_radius * T(0.3);
    }

    // A tight berth can be entered only from a run-up: straight from before or behind it, or backward from
    // the next lane.
    void aim(const Surroundings<V>& around, std::span<const Waypoint<V>> route) {
        const V comes_from =
            route.size() > 2 ? route[route.size() - 2].place.point : trip.start.frame.position;
        auto berth = find_berth(around, trip, comes_from);
        if (berth && trip.goal.frame.facing == V(0) && !trip.rig.reverses() && !trip.rig.pivots()) {
            trip.goal.frame.facing = facing_to_leave_from(around, trip, *berth);
            if (trip.goal.frame.facing != V(0)) berth->frame.facing = trip.goal.frame.facing;
        }
        if (berth)
            trip.goal = {{berth->frame.position, trip.goal.frame.facing}, berth->elevation, berth->face};
        list_key_poses(around, trip, route, keys_);
        if (!berth) return;
        if (trip.goal.frame.facing == V(0)) run_ups_.push_back(*berth);
        const Rig<V>& rig = trip.rig;
        const T straight = rig.length() + rig.width() / 2;
        const V beside(2 * std::sqrt(rig.turn_radius * rig.width() * T(1.3)), rig.width() * T(1.3));
        for (const V offset : {V(-straight, 0), V(straight, 0), beside, V(beside.x, -beside.y)}) {
            if (offset.y != 0 && (rig.pivots() || !rig.reverses())) break;
            const Frame<V> frame{berth->frame.position + berth->frame.global(offset), berth->frame.facing};
            if (const auto run_up =
                    stance_near(around, around.spot_of(*berth), berth->elevation, frame, trip.least_gap))
                run_ups_.push_back(*run_up);
        }
    }

    [[nodiscard]] bool has_passed(const Stance<V>& stance, const Stance<V>& key) const {
        const V offset = stance.frame.position - key.frame.position;
        return detail::dot(offset, key.frame.facing) > -trip.rig.tolerance() &&
               magnitude(offset) < 2 * (trip.rig.reach() + trip.rig.bend_radius()) &&
               std::abs(stance.elevation - key.elevation) < trip.height;
    }

    // The way to the next key and on from there, and about what it takes to turn. From afar that is toward
    // the key and then to its facing, and close by only to the facing.
    [[nodiscard]] T estimate(const Node& node) const {
        const Rig<V>& rig = trip.rig;
        const Frame<V>& frame = node.move.end.frame;
        const Frame<V>& key = keys_[node.key].stance.frame;
        const T distance = magnitude(key.position - frame.position);
        const V course = unit(key.position - frame.position, frame.facing);
        const T turn_cost = rig.pivots() ? rig.turn_length() : rig.turn_radius;
        const auto detour = [&](V facing, V direction) {
            return facing == V(0) ? 0 : turn_cost * square(1 - detail::dot(facing, direction)) * pi<T> / 4;
        };
        T afar = detour(frame.facing, course) + detour(key.facing, course);
        if (rig.reverses())
            afar = lesser(afar, distance * (rig.reverse_cost - 1) + detour(frame.facing, -course) +
                                    detour(key.facing, -course));
        const T close_by =
            key.facing == V(0) ? 0 : turn_cost * magnitude(key.facing - frame.facing) * pi<T> / 2;
        return distance + keys_[node.key].way_left +
               greater(close_by, afar * share(distance, 2 * rig.bend_radius()));
    }

    [[nodiscard]] bool is_on_goal(const Frame<V>& frame) const {
        const Frame<V>& goal = trip.goal.frame;
        return keys_.size() == 1 && magnitude(frame.position - goal.position) < 2 * trip.rig.tolerance() &&
               (goal.facing == V(0) || detail::dot(frame.facing, goal.facing) > T(0.9999));
    }

    [[nodiscard]] bool is_aside(const Stance<V>& stance) const {
        return !any_of(trip.to_leave, [&](const Occupant<V>& other) {
            return trip.meets(trip.rig.body(stance.frame), stance.elevation, other, 2 * trip.good_gap());
        });
    }

    // False if its cell has been reached more cheaply. Shorter moves have finer cells.
    bool note_cell(const Node& node, T scale) {
        const auto whole = [](T x) {
            return std::abs(x) < T(1e9) ? static_cast<std::int32_t>(std::floor(x)) : 0;
        };
        const Frame<V>& frame = node.move.end.frame;
        const V cell = (frame.position - trip.start.frame.position) / (scale * stride() * T(0.7));
        const V heading = frame.facing * (4 / scale);
        Fingerprint hash;
        hash.mix(whole(cell.x), whole(cell.y), whole(heading.x), whole(heading.y), node.key, scale,
                 node.move.gear == Gear::reverse, whole(node.move.end.elevation / trip.height));
        const Seen own{static_cast<std::uint32_t>(hash.value() >> 32) | 1, node.cost};
        Seen& seen = seen_[hash.value() % table_size];
        if (seen.cell == own.cell && seen.cost <= own.cost * T(1.01)) return false;
        seen = own;
        return true;
    }

    void add(Node node, T scale, bool is_end = false) {
        const auto id = static_cast<std::uint32_t>(nodes_.size());
        if (has_goal()) {
            while (node.key + 1 < keys_.size() && has_passed(node.move.end, keys_[node.key].stance))
                ++node.key;
            is_end = is_end || (id == 0 && is_on_goal(node.move.end.frame));
            node.estimate = is_end ? 0 : estimate(node);
        } else {
            is_end = is_aside(node.move.end);
        }
        if (id > 0 && (!is_finite(node.cost + node.estimate) || node.cost + node.estimate >= best_cost()))
            return;
        if (!is_end && scale > 0 && !note_cell(node, scale)) return;
        nodes_.push_back(node);
        if (is_end) return note_end(id);
        if (!has_found() && node.estimate < nodes_[nearest_].estimate - stride() / 2) {
            if (node.key > nodes_[nearest_].key) shunts_left_ = patience_ / 32;
            nearest_ = id;
            tries_left_ = patience_;
        }
        if (has_goal() && !node.is_short) queue(0, id);
        queue(1, id);
    }

    // Looking on for a while may find a better way, the more so if this one has been dear.
    void note_end(std::uint32_t id) {
        constexpr Budget dear_work = 4000;
        const T excess = nodes_[id].cost / nodes_[0].estimate;
        if (!has_found()) work_left_ = id > 0 && excess > T(1.2) ? dear_work * (shunts(id) ? 8 : 1) : 0;
        found_ = id;
    }

    // Whether the way to a node changes gear more than twice.
    [[nodiscard]] bool shunts(std::uint32_t id) const {
        int changes = 0;
        for (; id > 0; id = nodes_[id].parent) {
            bool is_reverse = nodes_[nodes_[id].parent].move.gear == Gear::reverse;
            for (const Arc<T>& arc : nodes_[id].move.curve.arcs())
                changes += std::exchange(is_reverse, arc.length < 0) != (arc.length < 0) ? 1 : 0;
        }
        return changes > 2;
    }

    // A way must be cheaper than this to be worth having.
    [[nodiscard]] T best_cost() const { return has_found() ? nodes_[found_].cost * T(0.99) : unlimited<T>; }

    void leap_on(TripProbe<V>& probe, std::uint32_t id) {
        const Node node = nodes_[id];
        if (node.cost + node.estimate >= best_cost()) return;
        tries_left_ = greater<Budget>(tries_left_ - 1, 0);
        probe.first_met = nullptr;
        const bool has_hit = shoot_ahead(probe, node, id);
        if (probe.first_met || (!has_hit && !node.is_short)) try_maneuvers(probe, node, id, has_hit);
    }

    void creep_on(TripProbe<V>& probe, std::uint32_t id) {
        const Node node = nodes_[id];
        if (node.cost + node.estimate >= best_cost()) return;
        // Shots take most of the work, so only some of these get one.
        tries_left_ = greater<Budget>(tries_left_ - 1, 0);
        if (id % 3 == 0 && has_goal() && node.is_short) queue(0, id);
        const Rig<V>& rig = trip.rig;
        const T turn = stride() / rig.bend_radius();
        for (const T side : {T(0), T(1), T(-1)}) {
            try_move(probe, node, id, {stride(), side * turn});
            if (rig.reverses()) try_move(probe, node, id, {-stride(), side * turn});
            if (rig.pivots() && side != 0) try_move(probe, node, id, {0, side * pi<T> / 8});
        }
    }

    // In a tight place, a shorter one may fit.
    void try_move(TripProbe<V>& probe, const Node& node, std::uint32_t id, const Arc<T>& arc) {
        for (const T scale : {T(1), T(0.35)}) {
            Curve<T> curve;
            curve.add(arc.part(scale));
            if (const auto move = try_curve(probe, node.move, curve))
                return add({*move, node.cost + move->cost, 0, id, node.key, true}, scale);
        }
    }

    // A long move may cost far more than was estimated, so for those the estimate counts more.
    void queue(std::size_t kind, std::uint32_t id) {
        open_[kind].emplace_back(nodes_[id].cost + (kind == 0 ? 2 : 1) * greed * nodes_[id].estimate, id);
        std::push_heap(open_[kind].begin(), open_[kind].end(), std::greater{});
    }

    bool shoot_at(TripProbe<V>& probe, const Node& node, std::uint32_t id, const Stance<V>& target,
                  std::uint32_t key, bool is_end = false) {
        const auto move = shoot(probe, node.move, target, best_cost() - node.cost - keys_[key].way_left);
        if (move) add({*move, node.cost + move->cost, 0, id, key}, 1, is_end);
        return move.has_value();
    }

    // Returns whether it has hit the next key.
    bool shoot_ahead(TripProbe<V>& probe, const Node& node, std::uint32_t id) {
        const auto last = static_cast<std::uint32_t>(keys_.size() - 1);
        const bool has_hit = shoot_at(probe, node, id, keys_[node.key].stance, node.key, node.key == last);
        const Occupant<V>* first_met = probe.first_met;
        if (node.key < last)
            shoot_at(probe, node, id, keys_[node.key + 1].stance, node.key + 1, node.key + 1 == last);
        probe.first_met = first_met;
        return has_hit;
    }

    void try_maneuvers(TripProbe<V>& probe, const Node& node, std::uint32_t id, bool has_hit) {
        const Rig<V>& rig = trip.rig;
        const Frame<V>& frame = node.move.end.frame;
        const Frame<V>& key = keys_[node.key].stance.frame;
        const T distance = magnitude(key.position - frame.position);
        const Frame<V> course{frame.position, unit(key.position - frame.position, frame.facing)};
        const auto offer = [&](const std::optional<Move<V>>& move) {
            if (move) add({*move, node.cost + move->cost, 0, id, node.key}, 1);
        };
        if (const Occupant<V>* other = probe.first_met; other && distance > 3 * rig.length()) {
            const bool is_on_course = detail::dot(frame.facing, course.facing) > T(0.9);
            const V axis =
                other->box.frame.facing * T(detail::dot(other->box.frame.facing, course.facing) < 0 ? -1 : 1);
            const auto [right, left] = lanes_beside(
                rig, {frame.position, detail::dot(axis, course.facing) > T(0.9) ? axis : course.facing},
                *other);
            shoot_at(probe, node, id, {right, node.move.end.elevation}, node.key);
            shoot_at(probe, node, id, {left, node.move.end.elevation}, node.key);
            if (is_on_course)
                offer(go_until_blocked(probe, node.move,
                                       {lesser(distance - 2 * rig.length(), 4 * rig.length()), 0}));
        }
        if (has_hit) return;
        for (const T side : {T(1), T(-1)}) {
            if (id == 0) offer(peel_off(probe, node.move, side));
        }
        for (std::size_t i = 0; node.key + 1 == keys_.size() && i < run_ups_.size(); ++i)
            shoot_at(probe, node, id, run_ups_[i], node.key, run_ups_[i].frame.position == key.position);
        const bool is_near = distance < 4 * rig.bend_radius() && key.facing != V(0);
        const T angle = angle_of(frame.local(is_near ? key.facing : course.facing));
        if (rig.pivots() || !rig.reverses() || std::abs(angle) < 1 || shunts_left_ <= 0) return;
        --shunts_left_;
        for (const T gear : {T(1), T(-1)}) {
            offer(shunt(probe, node.move, angle, gear));
            if (std::abs(angle) > 2)
                offer(shunt(probe, node.move, angle - std::copysign(2 * pi<T>, angle), gear));
        }
    }

    void trace(TripProbe<V>& probe) {
        for (std::uint32_t id = has_found() ? found_ : nearest_; id > 0; id = nodes_[id].parent)
            chain_.push_back(nodes_[id].move);
        chain_.push_back(nodes_[0].move);
        std::reverse(chain_.begin(), chain_.end());
        if (chain_.size() > 2) split_moves(probe, chain_);
    }

    std::vector<KeyPose<V>> keys_;
    std::vector<Stance<V>> run_ups_;
    std::vector<Node> nodes_;
    std::array<std::vector<Entry>, 2> open_;  // the nodes to go on from by long moves, and by short ones
    std::uint32_t turn_ = 0;
    std::vector<Seen> seen_;
    std::vector<Move<V>> chain_;  // from the start, once the search proper has ended
    std::uint32_t found_ = nobody;
    std::uint32_t nearest_ = 0;
    Budget patience_ = 0;
    Budget tries_left_ = 0;
    Budget shunts_left_ = 0;        // which are slow to try
    Budget work_left_ = 0;          // once it has found a way
    std::size_t straightened_ = 0;  // the moves of the chain that are final
    bool has_met_body_ = false;
};

}  // namespace steer::detail::inline STEER_ISA
