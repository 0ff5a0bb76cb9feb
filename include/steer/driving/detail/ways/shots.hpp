#pragma once

// Joins two poses by one of the shortest curves, and straightens a chain of moves by such shots.

#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <steer/driving/detail/ways/trip.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct Move {
    Curve<Scalar<V>> curve{};
    Stance<V> end{};
    Gear gear = Gear::none;  // at the end
    Scalar<V> cost = 0;      // with the change of gear at its start
};

// Nothing if the curve is blocked, or costs more than `most`.
template <Vector2 V>
std::optional<Move<V>> try_curve(TripProbe<V>& probe, const Move<V>& before, const Curve<Scalar<V>>& curve,
                                 Scalar<V> most = unlimited<Scalar<V>>) {
    Move<V> move{curve, before.end, curve.size == 0 ? before.gear : curve.arcs().back().gear(),
                 probe.rig.cost(before.gear, curve)};
    if (!(move.cost < most)) return std::nullopt;
    move.cost += probe.tolls(move.end, curve, most - move.cost);
    return move.cost < most && is_finite(move.cost) ? std::optional(move) : std::nullopt;
}

// The better of the two cheapest curves of a radius, if either is free.
template <Vector2 V>
std::optional<Move<V>> shoot(TripProbe<V>& probe, const Move<V>& before, const Stance<V>& target,
                             Scalar<V> radius, Scalar<V> most) {
    using T = Scalar<V>;
    std::array<std::pair<T, Curve<T>>, 2> cheapest{{{most, {}}, {most, {}}}};
    for_each_curve(before.end.frame, target.frame, {radius, probe.rig.reverse_cost},
                   [&](const Curve<T>& curve) {
                       const T cost = probe.rig.cost(before.gear, curve);
                       --probe.around.budget;
                       if (!(cost < cheapest[1].first) || cost == cheapest[0].first) return;
                       cheapest[1] = {cost, curve};
                       if (cost < cheapest[0].first) std::swap(cheapest[0], cheapest[1]);
                   });
    std::optional<Move<V>> best;
    for (const auto& [cost, curve] : cheapest) {
        if (!(cost < most)) break;
        const auto move = try_curve(probe, before, curve, most);
        // On floors, it may have led over or under the target.
        if (!move || std::abs(move->end.elevation - target.elevation) > probe.trip.height / 2) continue;
        best = move;
        most = move->cost;
    }
    return best;
}

// The same by the body's tightest turns.
template <Vector2 V>
std::optional<Move<V>> shoot(TripProbe<V>& probe, const Move<V>& before, const Stance<V>& target,
                             Scalar<V> most) {
    const auto rolling = shoot(probe, before, target, probe.rig.bend_radius(), most);
    if (!probe.rig.pivots()) return rolling;
    const auto pivoting = shoot(probe, before, target, 0, rolling ? rolling->cost : most);
    return pivoting ? pivoting : rolling;
}

// Goes straight on, takes one bend, and goes straight to the target. The bend is as wide as is free.
template <Vector2 V>
std::optional<Move<V>> round_off(TripProbe<V>& probe, const Move<V>& before, const Stance<V>& target,
                                 Scalar<V> most) {
    using T = Scalar<V>;
    const Frame<V>& from = before.end.frame;
    const V offset = from.local(target.frame.position - from.position);
    const V facing = from.local(target.frame.facing);
    if (std::abs(facing.y) < T(0.01) || facing.x < T(-0.9)) return std::nullopt;
    const T after_corner = offset.y / facing.y;
    const T before_corner = offset.x - after_corner * facing.x;
    const T half_tangent = std::abs(facing.y) / (1 + facing.x);
    const T turn = angle_of(facing);
    const T tightest = probe.rig.bend_radius();
    for (T radius = lesser(lesser(before_corner, after_corner) / half_tangent, 8 * tightest);
         radius >= tightest; radius = radius > tightest ? greater(radius / 3, tightest) : 0) {
        Curve<T> curve;
        curve.add({greater(before_corner - radius * half_tangent, 0), 0});
        curve.add({radius * std::abs(turn), turn});
        curve.add({greater(after_corner - radius * half_tangent, 0), 0});
        const auto move = try_curve(probe, before, curve, most);
        if (move && std::abs(move->end.elevation - target.elevation) <= probe.trip.height / 2) return move;
    }
    return std::nullopt;
}

// Gives a chain more joints to cut short between: at each change of gear, and amid each long straight.
template <Vector2 V>
void split_moves(TripProbe<V>& probe, std::vector<Move<V>>& chain) {
    using T = Scalar<V>;
    for (std::size_t i = 1; i < chain.size(); ++i) {
        std::array<Curve<T>, 2> parts;
        const auto arcs = chain[i].curve.arcs();
        for (std::size_t k = 0; k < arcs.size(); ++k) {
            const bool is_split = parts[1].size > 0 || (k > 0 && arcs[k].gear() != arcs[k - 1].gear());
            const bool is_halved =
                !is_split && k > 0 && arcs[k].turn == 0 && std::abs(arcs[k].length) > probe.rig.length();
            parts[is_split ? 1 : 0].add(arcs[k].part(is_halved ? T(0.5) : 1));
            if (is_halved) parts[1].add(arcs[k].part(T(0.5)));
        }
        const auto first = parts[1].size > 0 ? try_curve(probe, chain[i - 1], parts[0]) : std::nullopt;
        if (!first) continue;
        chain[i].curve = parts[1];
        chain[i].cost -= first->cost;
        chain.insert(chain.begin() + static_cast<std::ptrdiff_t>(i), *first);
    }
}

// A wide bend can be taken faster, so it may cost a little more.
template <Real T>
inline constexpr T wide_allowance = T(1.005);

// A shot like one that has been found, with wider bends if there is room for them.
template <Vector2 V>
Move<V> widened(TripProbe<V>& probe, const Move<V>& from, const Stance<V>& target, const Move<V>& tight) {
    using T = Scalar<V>;
    for (const T widening : {T(6), T(2.5)}) {
        const auto wide =
            shoot(probe, from, target, widening * probe.rig.bend_radius(), tight.cost * wide_allowance<T>);
        if (wide && wide->gear == tight.gear) return *wide;
    }
    return tight;
}

// Replaces as many moves after one as it can by a single shot. `goal` stands for the end of the last move.
template <Vector2 V>
void cut_short(TripProbe<V>& probe, const Stance<V>& goal, std::size_t first, std::vector<Move<V>>& chain) {
    using T = Scalar<V>;
    constexpr std::size_t most_moves = 16;
    const Rig<V>& rig = probe.rig;
    const auto shift_after = [&](std::size_t last, Gear gear) {
        if (last + 1 == chain.size() || chain[last + 1].curve.size == 0) return T(0);
        return rig.shift_cost(gear, chain[last + 1].curve.arcs().front().gear());
    };
    for (std::size_t count = lesser(chain.size() - 1 - first, most_moves); count > 0;
         count = count > 8 ? count * 3 / 4 : count - 1) {
        const std::size_t last = first + count;
        const Stance<V>& target = last + 1 == chain.size() ? goal : chain[last].end;
        T cost = shift_after(last, chain[last].gear);
        for (std::size_t i = first + 1; i <= last; ++i) cost += chain[i].cost;
        auto best = round_off(probe, chain[first], target, cost * wide_allowance<T>);
        const bool is_rounded = best.has_value();
        if (!is_rounded) best = shoot(probe, chain[first], target, cost * wide_allowance<T>);
        if (!best || best->cost + shift_after(last, best->gear) > cost * wide_allowance<T>) continue;
        if (!is_rounded) best = widened(probe, chain[first], target, *best);
        if (last + 1 < chain.size())
            chain[last + 1].cost += shift_after(last, best->gear) - shift_after(last, chain[last].gear);
        chain[last] = *best;
        chain.erase(chain.begin() + static_cast<std::ptrdiff_t>(first + 1),
                    chain.begin() + static_cast<std::ptrdiff_t>(last));
        return;
    }
}

}  // namespace steer::detail::inline STEER_ISA
