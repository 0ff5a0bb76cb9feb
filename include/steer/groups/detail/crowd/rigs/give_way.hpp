#pragma once

// Rigs cannot sidestep, so they agree early who goes first wherever their ways overlap. The other stays out
// of that section until it is free. This is the coordination at critical sections of Pecora, Andreasson,
// Mansouri and Petkov, "A Loosely-Coupled Approach for Multi-Robot Coordination, Motion Planning and Control"
// (2018).

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <steer/groups/detail/crowd/agents.hpp>
#include <steer/groups/detail/crowd/rigs/claims.hpp>

namespace steer::detail::inline STEER_ISA {

// The station at which a rig, on some pieces of its way, first touches any of another's.
template <Vector2 V>
std::optional<Scalar<V>> first_contact(const Rig<V>& rig, std::span<const Stretch<V>> own,
                                       std::span<const Stretch<V>> others) {
    using T = Scalar<V>;
    for (const Stretch<V>& piece : own) {
        T least = 2;
        for (const Stretch<V>& other : others) {
            if (least == 0 || !are_within(piece.box, other.box)) continue;
            const T reached = lesser(least, 1);
            if (const auto touch =
                    rig.first_touch(piece.start, piece.arc.part(reached), other.box, 0, rig.width() / 16))
                least = *touch * reached;
        }
        if (least <= 1) return piece.station_at(least);
    }
    return std::nullopt;
}

template <Vector2 V>
class GiveWay {
public:
    using T = Scalar<V>;

    // Sets the movers' holds.
    void update(Agents<V>& agents, std::span<Mover<V>> movers) {
        before_.clear();
        for (const Mover<V>& mover : movers)
            before_.push_back(std::exchange(agents.drives[mover.index].yields_to, {}));
        for (std::size_t slot = 0; slot < movers.size(); ++slot) {
            for (const std::uint32_t other : movers[slot].rigs) {
                if (other > slot) meet(agents, {movers[slot], slot}, {movers[other], other});
            }
        }
    }

private:
    // One of two rigs, at one section.
    struct Party {
        Mover<V>& mover;
        std::size_t slot;
        std::size_t first = ~std::size_t{0};  // of its pieces in the section
        std::size_t last = 0;
        T entry = 0;  // the station

        [[nodiscard]] bool has_section() const { return first <= last; }
        [[nodiscard]] bool is_inside() const { return entry <= mover.way->claim; }
        [[nodiscard]] std::span<const Stretch<V>> pieces() const {
            return std::span<const Stretch<V>>(mover.pieces).subspan(first, last + 1 - first);
        }

        void include(std::size_t piece) {
            first = lesser(first, piece);
            last = greater(last, piece);
        }

        [[nodiscard]] T time_to_entry() const {
            const Rig<V>& rig = mover.rig;
            const T start = square(greater(rig.max_speed - mover.way->speed, 0)) / (2 * rig.acceleration);
            return (entry - mover.way->station + start) / rig.max_speed;
        }
    };

    // A section is a run of the first one's pieces that each overlap some of the second's.
    void meet(Agents<V>& agents, Party a, Party b) {
        if ((a.mover.way->is_empty() && b.mover.way->is_empty()) ||
            !(a.mover.heeds(*b.mover.agent) || b.mover.heeds(*a.mover.agent)))
            return;
        near_.clear();
        for (std::size_t j = 0; j < b.mover.pieces.size(); ++j) {
            const Box<V> box = b.mover.pieces[j].box.bounds();
            if (boxes_overlap(box, a.mover.bounds)) near_.emplace_back(box, j);
        }
        T alignment = 0;
        for (std::size_t i = 0; i <= a.mover.pieces.size() && !near_.empty(); ++i) {
            if (i < a.mover.pieces.size() && note_overlaps(a, b, i, alignment)) continue;
            if (a.has_section()) settle(agents, a, b, alignment < 0);
            a.first = b.first = ~std::size_t{0};
            a.last = b.last = 0;
            alignment = 0;
        }
    }

    // `alignment` adds up how much more the two go the same way than against each other, or across.
    bool note_overlaps(Party& a, Party& b, std::size_t i, T& alignment) const {
        const Stretch<V>& piece = a.mover.pieces[i];
        const Box<V> bounds = piece.box.bounds();
        bool overlaps = false;
        if (!boxes_overlap(bounds, b.mover.bounds)) return false;
        for (const auto& [box, j] : near_) {
            const Stretch<V>& other = b.mover.pieces[j];
            if (!boxes_overlap(bounds, box) || separation(piece.box, other.box).gap >= 0 ||
                !a.mover.is_level(piece, other, b.mover))
                continue;
            overlaps = true;
            a.include(i);
            b.include(j);
            alignment +=
                (detail::dot(piece.direction(), other.direction()) + T(0.6)) * (piece.to - piece.from);
        }
        return overlaps;
    }

    void settle(Agents<V>& agents, Party& a, Party& b, bool is_head_on) {
        const auto entry = first_contact(a.mover.rig, a.pieces(), b.pieces());
        const auto other_entry = entry ? first_contact(b.mover.rig, b.pieces(), a.pieces()) : std::nullopt;
        if (!other_entry) return;
        a.entry = *entry;
        b.entry = *other_entry;
        const bool is_first = goes_first(agents, a, b);
        Party& winner = is_first ? a : b;
        Party& loser = is_first ? b : a;
        if (loser.is_inside()) {
            stop_short(winner, loser, is_head_on);
            stop_short(loser, winner, is_head_on);
        } else if (loser.mover.heeds(*winner.mover.agent)) {
            loser.mover.hold.include({loser.entry - standoff(loser, winner, is_head_on && winner.is_inside()),
                                      winner.mover.index, !winner.is_inside()});
            auto& yields_to = agents.drives[loser.mover.index].yields_to;
            std::rotate(yields_to.begin(), yields_to.end() - 1, yields_to.end());
            yields_to[0] = agents.handles.handle_at(winner.mover.index);
        }
        if (is_head_on && !dodge(agents, loser, winner) && loser.is_inside()) dodge(agents, winner, loser);
    }

    // It leaves room to drive around one that is not going to leave.
    static T standoff(const Party& own, const Party& other, bool is_head_on) {
        const Rig<V>& rig = own.mover.rig;
        return is_head_on || other.mover.way->is_empty() ? (rig.length() + rig.bend_radius()) / 2
                                                         : rig.width() / 3;
    }

    static void stop_short(Party& own, const Party& other, bool is_head_on) {
        if (!own.mover.heeds(*other.mover.agent)) return;
        const auto ahead = own.pieces().subspan(
            own.first < own.mover.claimed ? lesser(own.mover.claimed, own.last + 1) - own.first : 0);
        if (const auto contact = first_contact(own.mover.rig, ahead, other.mover.claim()))
            own.mover.hold.include({*contact - standoff(own, other, is_head_on), other.mover.index});
    }

    // Has a rig look for a way past an oncoming one, unless it has just done so. True if it is looking.
    static bool dodge(Agents<V>& agents, const Party& own, const Party& other) {
        Drive<V>& drive = agents.drives[own.mover.index];
        const AgentHandle handle = agents.handles.handle_at(other.mover.index);
        if (drive.plan.stage != PlanStage::none) return true;
        const T wait = start_time(own.mover.rig) * (drive.has_dodged == handle ? 2 : T(0.25));
        if (!drive.plan.goal || drive.makes_way_for || drive.plan.age < wait)
            return drive.has_dodged != handle;
        drive.has_dodged = handle;
        drive.replan();
        return true;
    }

    [[nodiscard]] bool goes_first(const Agents<V>& agents, const Party& a, const Party& b) const {
        if (a.is_inside() != b.is_inside()) return a.is_inside();
        if (a.mover.agent->priority != b.mover.agent->priority)
            return a.mover.agent->priority > b.mover.agent->priority;
        const auto has_yielded = [&](const Party& own, const Party& other) {
            return is_among(agents.handles.handle_at(other.mover.index), before_[own.slot]);
        };
        // One that is held up by a third loses its turn.
        const auto is_held_up = [&](const Party& own, const Party& other) {
            const Drive<V>& drive = agents.drives[own.mover.index];
            return drive.waited > start_time(own.mover.rig) &&
                   drive.waits_for != agents.handles.handle_at(other.mover.index);
        };
        if (!a.is_inside() && is_held_up(a, b) != is_held_up(b, a)) return is_held_up(b, a);
        if (has_yielded(a, b) != has_yielded(b, a)) return has_yielded(b, a);
        return a.time_to_entry() <= b.time_to_entry();
    }

    std::vector<decltype(Drive<V>::yields_to)> before_;  // by mover
    std::vector<std::pair<Box<V>, std::size_t>> near_;
};

}  // namespace steer::detail::inline STEER_ISA
