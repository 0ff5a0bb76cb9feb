#pragma once

// What keeps rigs from touching anything. Each claims the part of its way that it needs to stop in, and moves
// only within that. A claim grows only over ground that no other claim is on, and that no round agent needs
// to brake. To round agents it is a wall.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <steer/groups/detail/crowd/rigs/rig_of.hpp>
#include <steer/groups/detail/crowd/solver/neighbors.hpp>

namespace steer::detail::inline STEER_ISA {

// Where a rig has to stop, and for whom.
template <Real T>
struct Hold {
    static constexpr std::uint32_t nobody = ~std::uint32_t{0};

    T station = unlimited<T>;
    std::uint32_t agent = nobody;
    bool is_courtesy = false;  // it could as well go first

    void include(const Hold& other) {
        if (other.station < station) *this = other;
    }
};

// An agent with a rig, for the length of a step.
template <Vector2 V>
struct Mover {
    using T = Scalar<V>;

    const CrowdAgent<V>* agent = nullptr;
    std::uint32_t index = 0;
    Way<V>* way = nullptr;
    T dt = 0;  // 0 if it is left out of this step
    T slope = 0;
    bool roams = false;  // whether it may leave its way in this step
    Rig<V> rig{};
    Hold<T> hold{};
    T splice = unlimited<T>;  // the station at which its next way will start, so its claim must end there

    std::vector<Stretch<V>> pieces{};  // its claim, or just its body, and then its way as far as it looks
    std::size_t claimed = 0;
    Box<V> bounds{};                      // around all that it may come to claim, and all its pieces
    std::vector<std::uint32_t> rigs{};    // the movers whose bounds overlap its own
    std::vector<std::uint32_t> rounds{};  // the round agents near it, by sorted index
    std::vector<std::pair<RoundedBox<V>, const Stretch<V>*>> lanes{};  // see rig_walls.hpp

    [[nodiscard]] Frame<V> frame() const { return frame_of(agent->vehicle); }
    [[nodiscard]] T height() const { return height_of(*agent); }
    [[nodiscard]] std::span<const Stretch<V>> claim() const { return {pieces.data(), claimed}; }
    [[nodiscard]] bool heeds(const CrowdAgent<V>& other) const { return (agent->mask & other.layers) != 0; }

    // How far ahead it gives way to other rigs, and has round agents step aside.
    [[nodiscard]] T horizon() const { return 3 * (full_stop(rig) + rig.length()); }
    [[nodiscard]] T warning() const { return 2 * full_stop(rig) + rig.length() + rig.max_speed * dt; }

    [[nodiscard]] bool is_level(const Stretch<V>& own, const Stretch<V>& piece, const Mover& other) const {
        return own.is_level_with(height(), piece.start.position, piece.grade, other.height());
    }

    [[nodiscard]] bool is_level(const Stretch<V>& own, const CrowdAgent<V>& other) const {
        return own.is_level_with(height(), other.vehicle.position, {other.elevation}, height_of(other));
    }

    void list_pieces(T distance) {
        const auto add = [&](const Stretch<V>& part) {
            pieces.push_back(part);
            return true;
        };
        pieces.clear();
        way->for_each_part(rig, way->station, way->claim, add);
        if (pieces.empty())
            add({frame(), {}, way->station, way->station, {agent->elevation, slope}, rig.body(frame())});
        claimed = pieces.size();
        way->for_each_part(rig, way->claim, way->station + distance, add);
    }
};

template <Vector2 V>
class Claims {
public:
    using T = Scalar<V>;

    // Ground that rigs keep off for now, such as a landing.
    struct Reserve {
        RoundedBox<V> box;
        T elevation;
        std::uint32_t owner;
    };

    std::vector<Reserve> reserves;

    [[nodiscard]] std::span<Mover<V>> movers() { return {movers_.data(), count_}; }
    [[nodiscard]] std::span<const Mover<V>> movers() const { return {movers_.data(), count_}; }

    [[nodiscard]] const CrowdAgent<V>& agent(std::size_t index) const { return agents_[index]; }

    // To start a step, call `clear`, then `add` for each rig, and then `find_neighbors`.
    void clear() {
        count_ = 0;
        reserves.clear();
        first_links_.clear();
    }

    void add(const CrowdAgent<V>& agent, std::size_t index, Way<V>& way, T dt, T slope, bool roams) {
        if (count_ == movers_.size()) movers_.emplace_back();
        Mover<V>& mover = movers_[count_++];
        mover.agent = &agent;
        mover.index = static_cast<std::uint32_t>(index);
        mover.way = &way;
        mover.dt = dt;
        mover.slope = slope;
        mover.roams = roams;
        mover.rig = rig_of(agent);
        mover.hold = {};
        mover.splice = unlimited<T>;
        mover.rigs.clear();
        mover.rounds.clear();
        mover.list_pieces(greater(mover.horizon(), mover.warning()));
        const Vehicle<V>& vehicle = agent.vehicle;
        const T range =
            (roams ? mover.warning() : 0) + (way.is_empty() ? magnitude(vehicle.velocity) * dt : 0);
        mover.bounds = expanded(Box<V>{vehicle.position, vehicle.position},
                                range > 0 ? range + 2 * mover.rig.reach() : 0);
        for (const Stretch<V>& piece : mover.pieces) mover.bounds = merged(mover.bounds, piece.box.bounds());
    }

    void find_neighbors(std::span<const CrowdAgent<V>> agents, const Snapshot<V>& snapshot) {
        agents_ = agents;
        pair_rigs();
        first_links_.assign(agents.size(), no_link);
        links_.clear();
        for (std::uint32_t slot = 0; slot < count_; ++slot) find_rounds(snapshot, slot);
    }

    // Where a rig would first touch another's claim, between two stations of a way.
    [[nodiscard]] Hold<T> first_claim(const Mover<V>& mover, const Way<V>& way, T from, T to) const {
        Hold<T> hold;
        way.for_each_part(mover.rig, from, to, [&](const Stretch<V>& part) {
            const auto test = [&](const RoundedBox<V>& box, const RoundedBox<V>& body, std::uint32_t owner) {
                // Those that start in overlap are free to part.
                if (!are_within(part.box, box) ||
                    are_within(mover.rig.body(mover.frame()), body, -mover.rig.tolerance()))
                    return;
                if (const auto touch =
                        mover.rig.first_touch(part.start, part.arc, box, 0, 4 * mover.rig.tolerance()))
                    hold.include({part.station_at(*touch), owner});
            };
            for (const std::uint32_t slot : mover.rigs) {
                const Mover<V>& other = movers_[slot];
                if (!mover.heeds(*other.agent)) continue;
                for (const Stretch<V>& piece : other.claim()) {
                    if (are_within(part.box, piece.box) && mover.is_level(part, piece, other))
                        test(piece.box, other.rig.body(other.frame()), other.index);
                }
            }
            for (const Reserve& each : reserves) {
                if (std::abs(each.elevation - part.grade.elevation) <= mover.height())
                    test(each.box, each.box, each.owner);
            }
            return !is_finite(hold.station);
        });
        return hold;
    }

    // The same for the round agents that will not step aside.
    [[nodiscard]] Hold<T> first_fixed(const Snapshot<V>& snapshot, const Mover<V>& mover, const Way<V>& way,
                                      T from, T to) const {
        Hold<T> hold;
        for (const std::uint32_t at : mover.rounds) {
            const std::uint32_t index = snapshot.cells.order()[at];
            if (dodges(snapshot.agents[at], mover) || !mover.heeds(agents_[index])) continue;
            const RoundedBox<V> body = outline_of(agents_[index]);
            const T gap =
                lesser(separation(mover.rig.body(mover.frame()), body).gap - mover.rig.tolerance() / 8, 0);
            way.for_each_part(mover.rig, from, to, [&](const Stretch<V>& part) {
                const auto touch =
                    mover.rig.first_touch(part.start, part.arc, body, gap, 4 * mover.rig.tolerance());
                if (touch && mover.is_level(part, agents_[index]))
                    hold.include({part.station_at(*touch), index});
                return part.to < hold.station;
            });
        }
        return hold;
    }

    // The same for all others. They see the pieces' boxes, so those must leave them room to brake.
    [[nodiscard]] Hold<T> first_walker(const Snapshot<V>& snapshot, const Mover<V>& mover, const Way<V>& way,
                                       T from, T to) const {
        constexpr int most_halvings = 3;
        Hold<T> hold;
        way.for_each_part(mover.rig, from, to, [&](Stretch<V> part) {
            for (int halvings = 0;; ++halvings) {
                const std::uint32_t walker = walker_in(snapshot, mover, part);
                if (walker == hold.nobody) break;
                hold = {part.from, walker};
                if (halvings == most_halvings || part.arc.turn != 0) return false;
                part = part.part(mover.rig, part.from, part.station_at(T(0.5)));
            }
            if (is_finite(hold.station)) hold.station = part.to;
            return !is_finite(hold.station);
        });
        return hold;
    }

    [[nodiscard]] Hold<T> first_body(const Snapshot<V>& snapshot, const Mover<V>& mover, const Way<V>& way,
                                     T from, T to) const {
        Hold<T> hold = first_claim(mover, way, from, to);
        hold.include(first_fixed(snapshot, mover, way, from, to));
        hold.include(first_walker(snapshot, mover, way, from, to));
        return hold;
    }

    // Visits the rigs that are near the round agent at an index.
    template <std::invocable<const Mover<V>&> Visit>
    void for_each_near(std::size_t index, const Visit& visit) const {
        if (index >= first_links_.size()) return;
        for (std::uint32_t link = first_links_[index]; link != no_link; link = links_[link].next)
            visit(movers_[links_[link].mover]);
    }

    // The gap between a box and a round agent, less what that needs to brake.
    static Separation<V> room_between(const RoundedBox<V>& box, const SolverAgent<V>& other, T dt) {
        const auto [gap, normal] = separation(box, other.position);
        const T closing = greater(-detail::dot(other.velocity, normal), 0);
        return {gap - other.radius - closing * (other.braking_time + dt), normal};
    }

private:
    static constexpr std::uint32_t no_link = ~std::uint32_t{0};

    struct Link {
        std::uint32_t mover;
        std::uint32_t next;
    };

    static bool dodges(const SolverAgent<V>& other, const Mover<V>& mover) {
        return other.steers && (other.mask & mover.agent->layers) != 0;
    }

    // One who is close beside the claim so far does not stop it from growing ahead.
    [[nodiscard]] std::uint32_t walker_in(const Snapshot<V>& snapshot, const Mover<V>& mover,
                                          const Stretch<V>& part) const {
        for (const std::uint32_t at : mover.rounds) {
            const SolverAgent<V>& other = snapshot.agents[at];
            const T room = room_between(part.box, other, snapshot.dt_at(at)).gap;
            if (room >= 0) continue;
            const std::uint32_t index = snapshot.cells.order()[at];
            const auto is_as_near = [&](const Stretch<V>& piece) {
                return room_between(piece.box, other, snapshot.dt_at(at)).gap <=
                       room + resolution(other.position);
            };
            if (dodges(other, mover) && mover.heeds(agents_[index]) && mover.is_level(part, agents_[index]) &&
                (room < -other.radius / 64 || !any_of(mover.claim(), is_as_near)))
                return index;
        }
        return Hold<T>::nobody;
    }

    // Sweep and prune, along x.
    void pair_rigs() {
        sorted_.clear();
        for (std::uint32_t slot = 0; slot < count_; ++slot) {
            if (is_bounded(movers_[slot].bounds)) sorted_.emplace_back(movers_[slot].bounds.min.x, slot);
        }
        std::sort(sorted_.begin(), sorted_.end());
        for (auto first = sorted_.begin(); first != sorted_.end(); ++first) {
            Mover<V>& mover = movers_[first->second];
            for (auto later = first + 1; later != sorted_.end() && later->first <= mover.bounds.max.x;
                 ++later) {
                if (!boxes_overlap(mover.bounds, movers_[later->second].bounds)) continue;
                mover.rigs.push_back(later->second);
                movers_[later->second].rigs.push_back(first->second);
            }
        }
    }

    void find_rounds(const Snapshot<V>& snapshot, std::uint32_t slot) {
        Mover<V>& mover = movers_[slot];
        const Vehicle<V>& vehicle = mover.agent->vehicle;
        const T farthest = mover.warning() + 2 * mover.rig.reach() + magnitude(vehicle.velocity) * mover.dt;
        const Box<V> box{(glm::max)(mover.bounds.min, vehicle.position - farthest),
                         (glm::min)(mover.bounds.max, vehicle.position + farthest)};
        const T lead = steers(*mover.agent) ? 0 : magnitude(vehicle.velocity) * start_time(mover.rig);
        const Box<V> wide = expanded(box, 2 * (snapshot.bounds.worst.radius + snapshot.bounds.worst.stop) +
                                              (is_finite(lead) ? lead : 0));
        if (!is_bounded(wide)) return;
        const auto add_run = [&](std::uint32_t at, std::uint32_t end) {
            for (; at < end; ++at) {
                if (!contains(wide, snapshot.agents[at].position)) continue;
                const std::uint32_t index = snapshot.cells.order()[at];
                if (!snapshot.agents[at].steers && has_rig(agents_[index])) continue;
                mover.rounds.push_back(at);
                links_.push_back(
                    {slot, std::exchange(first_links_[index], static_cast<std::uint32_t>(links_.size()))});
            }
        };
        snapshot.cells.for_each_run(snapshot.cells.cell_of(wide.min), snapshot.cells.cell_of(wide.max),
                                    add_run);
    }

    std::span<const CrowdAgent<V>> agents_;
    std::vector<Mover<V>> movers_;  // any beyond the count only keep their memory
    std::size_t count_ = 0;
    std::vector<std::pair<T, std::uint32_t>> sorted_;
    std::vector<std::uint32_t> first_links_;  // by agent
    std::vector<Link> links_;
};

}  // namespace steer::detail::inline STEER_ISA
