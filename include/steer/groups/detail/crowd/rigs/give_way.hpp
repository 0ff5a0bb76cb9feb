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

    // Sets the movers' holds. A rig looks at all the others only now and then, as it sees far ahead. In
    // between, it watches the one that it has to stop for first.
    void update(Agents<V>& agents, std::span<Mover<V>> movers) {
        looks_.clear();
        for (const Mover<V>& mover : movers) looks_.push_back(start_look(agents, mover));
        for (std::size_t slot = 0; slot < movers.size(); ++slot) {
            for (const std::uint32_t other : movers[slot].rigs) {
                if (other > slot &&
                    (looks_[slot].covers(movers[other]) || looks_[other].covers(movers[slot])))
                    meet(agents, {movers[slot], slot}, {movers[other], other});
            }
        }
        for (Mover<V>& mover : movers) {
            const Yield<T>& first = agents.drives[mover.index].yielding.yields[0];
            if (const auto other = agents.handles.index_of(first.to))
                mover.hold = {first.station, static_cast<std::uint32_t>(*other), first.is_courtesy};
        }
    }

private:
    // What a rig looks at in this step.
    struct Look {
        decltype(Yielding<T>::yields_to) yielded_to{};  // as of the last
        bool is_at_all = false;
        std::optional<std::size_t> watched{};

        [[nodiscard]] bool covers(const Mover<V>& other) const { return is_at_all || watched == other.index; }
    };

    // It forgets what it is about to see anew.
    static Look start_look(Agents<V>& agents, const Mover<V>& mover) {
        constexpr T looks_per_start = 6;
        Drive<V>& drive = agents.drives[mover.index];
        Look look{drive.yielding.yields_to};
        drive.yielding.next_look -= mover.dt;
        look.is_at_all = !(drive.yielding.next_look > 0) || mover.roams;
        if (look.is_at_all) {
            drive.yielding.next_look =
                start_time(mover.rig) / looks_per_start * (1 + jitter_of<T>(mover.index) / 4);
            if (mover.roams || !is_finite(drive.yielding.next_look)) drive.yielding.next_look = 0;
            drive.yielding.yields_to = {};
            drive.yielding.yields = {};
        } else if (mover.way->speed > 0 &&
                   drive.yielding.yields[0].station < mover.way->claim + mover.rig.width() / 2) {
            look.watched = agents.handles.index_of(drive.yielding.yields[0].to);
            drive.yielding.yields = {drive.yielding.yields[1]};
        }
        return look;
    }

    static void yield(Agents<V>& agents, const Mover<V>& own, const Mover<V>& other, T station,
                      bool is_courtesy = false) {
        const Yield<T> added{station, agents.handles.handle_at(other.index), is_courtesy};
        auto& [first, second] = agents.drives[own.index].yielding.yields;
        if (station < first.station) {
            if (first.to != added.to) second = first;
            first = added;
        } else if (station < second.station && first.to != added.to) {
            second = added;
        }
    }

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
            stop_short(agents, winner, loser, is_head_on);
            stop_short(agents, loser, winner, is_head_on);
        } else if (loser.mover.heeds(*winner.mover.agent)) {
            yield(agents, loser.mover, winner.mover,
                  loser.entry - standoff(loser, winner, is_head_on && winner.is_inside()),
                  !winner.is_inside());
            const AgentHandle handle = agents.handles.handle_at(winner.mover.index);
            if (auto& yields_to = agents.drives[loser.mover.index].yielding.yields_to;
                !is_among(handle, yields_to)) {
                std::rotate(yields_to.begin(), yields_to.end() - 1, yields_to.end());
                yields_to[0] = handle;
            }
            auto& others = agents.drives[winner.mover.index].yielding.yields_to;
            if (!is_among(handle, looks_[loser.slot].yielded_to))
                std::replace(others.begin(), others.end(), agents.handles.handle_at(loser.mover.index),
                             AgentHandle());
        }
        if (is_head_on && !dodge(agents, loser, winner) && loser.is_inside()) dodge(agents, winner, loser);
    }

    // It leaves room to drive around one that is not going to leave.
    static T standoff(const Party& own, const Party& other, bool is_head_on) {
        const Rig<V>& rig = own.mover.rig;
        return is_head_on || other.mover.way->is_empty() ? (rig.length() + rig.bend_radius()) / 2
                                                         : rig.width() / 3;
    }

    static void stop_short(Agents<V>& agents, const Party& own, const Party& other, bool is_head_on) {
        if (!own.mover.heeds(*other.mover.agent)) return;
        const auto ahead = own.pieces().subspan(
            own.first < own.mover.claimed ? lesser(own.mover.claimed, own.last + 1) - own.first : 0);
        if (const auto contact = first_contact(own.mover.rig, ahead, other.mover.claim()))
            yield(agents, own.mover, other.mover, *contact - standoff(own, other, is_head_on));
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
            return is_among(agents.handles.handle_at(other.mover.index), looks_[own.slot].yielded_to);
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

    std::vector<Look> looks_;  // by mover
    std::vector<std::pair<Box<V>, std::size_t>> near_;
};

}  // namespace steer::detail::inline STEER_ISA
