#pragma once

// The moves of a body that goes only the way it faces: straight lines, circular arcs and turns on the spot.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include <steer/core/vector.hpp>

namespace steer::detail::inline STEER_ISA {

// A position and a unit facing.
template <Vector2 V>
struct Frame {
    V position{0};
    V facing = axis<V>(0);

    // An offset, with x ahead and y to the left.
    [[nodiscard]] V local(V offset) const { return V(detail::dot(facing, offset), wedge(facing, offset)); }
    [[nodiscard]] V global(V offset) const { return facing * offset.x + perpendicular(facing) * offset.y; }
};

// A body stops between two arcs that differ in this.
enum class Gear : std::uint8_t { none, forward, reverse, pivot_left, pivot_right };

template <Real T>
struct Arc {
    T length = 0;  // negative in reverse
    T turn = 0;    // of the facing, in radians to the left

    [[nodiscard]] Arc part(T share_of_it) const { return {length * share_of_it, turn * share_of_it}; }
    [[nodiscard]] bool is_pivot() const { return length == 0; }

    [[nodiscard]] Gear gear() const {
        if (is_pivot()) return turn > 0 ? Gear::pivot_left : Gear::pivot_right;
        return length > 0 ? Gear::forward : Gear::reverse;
    }
};

template <Vector2 V>
Frame<V> after(const Frame<V>& frame, const Arc<Scalar<V>>& arc) {
    const auto half_turn = arc.turn / 2;
    if (half_turn == 0) return {frame.position + frame.facing * arc.length, frame.facing};
    const V rotation = from_angle<V>(half_turn);
    const Frame<V> chord{frame.position, frame.global(rotation)};
    return {frame.position + chord.facing * (arc.length * (rotation.y / half_turn)),
            unit(chord.global(rotation))};
}

// A few arcs in a row.
template <Real T>
struct Curve {
    std::array<Arc<T>, 5> storage{};
    std::uint8_t size = 0;

    [[nodiscard]] std::span<const Arc<T>> arcs() const { return {storage.data(), size}; }

    void add(const Arc<T>& arc) {
        if (arc.length != 0 || arc.turn != 0) storage[size++] = arc;
    }

    [[nodiscard]] bool finish_loading() const { return size <= storage.size(); }
};

// Cuts an arc into equal pieces, and calls visit(start, piece) for each until that returns false. So does
// this then.
template <Vector2 V, std::predicate<const Frame<V>&, const Arc<Scalar<V>>&> Visit>
bool for_each_piece(const Frame<V>& start, const Arc<Scalar<V>>& arc, const Arc<Scalar<V>>& longest,
                    const Visit& visit) {
    using T = Scalar<V>;
    constexpr T most_pieces = 256;
    const T needed =
        std::ceil(greater(std::abs(arc.length / longest.length), std::abs(arc.turn / longest.turn)));
    const T count = needed < most_pieces ? greater(needed, 1) : most_pieces;
    for (int i = 0; i < static_cast<int>(count); ++i) {
        if (!visit(after(start, arc.part(static_cast<T>(i) / count)), arc.part(1 / count))) return false;
    }
    return true;
}

}  // namespace steer::detail::inline STEER_ISA
