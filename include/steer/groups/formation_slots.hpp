#pragma once

// The built-in shapes of a formation.

#include <cmath>
#include <cstddef>
#include <vector>

#include <steer/agent/on_ground.hpp>
#include <steer/core/vector.hpp>

namespace steer {

/// How a formation's slots are laid out.
enum class FormationShape {
    line,    ///< Side by side.
    column,  ///< In single file.
    wedge,   ///< A V with its tip ahead.
    grid,    ///< In rows that make about a square. A short last row is centered.
    ring,    ///< Evenly around a circle.
};

namespace detail::inline STEER_ISA {

// These give slot `index` of `count`, with neighbors 1 apart. Both are whole numbers.

template <Vector2 V>
V ring_slot(Scalar<V> index, Scalar<V> count) {
    using T = Scalar<V>;
    if (count < 2) return V(0);
    const T unit_circle_spacing = 2 * sin_cos(pi<T> / count).sin;
    return from_angle<V>(2 * pi<T> * index / count) / unit_circle_spacing;
}

// After the tip, the slots alternate between the left arm and the right one, each at 45 degrees.
template <Vector2 V>
V wedge_slot(Scalar<V> index) {
    const auto row = std::ceil(index / 2);
    const bool is_right = 2 * row == index;
    return V(-row, is_right ? -row : row) / std::sqrt(Scalar<V>(2));
}

template <Vector2 V>
V grid_slot(Scalar<V> index, Scalar<V> count, Scalar<V> columns) {
    const auto row = std::floor(index / columns);
    const auto in_row = lesser(columns, count - row * columns);
    return V(-row, index - row * columns - (in_row - 1) / 2);
}

template <Vector2 V>
V shape_slot(FormationShape shape, Scalar<V> index, Scalar<V> count) {
    if (shape == FormationShape::ring) return ring_slot<V>(index, count);
    if (shape == FormationShape::wedge) return wedge_slot<V>(index);
    if (shape == FormationShape::line) return grid_slot<V>(index, count, count);
    if (shape == FormationShape::column) return grid_slot<V>(index, count, 1);
    return grid_slot<V>(index, count, std::ceil(std::sqrt(count)));
}

}  // namespace detail::inline STEER_ISA

/// The offsets of `count` slots from their own center, with the axes of `offset_point`. In 3D they lie level.
/// `spacing` is the distance between neighbors.
template <Vector V>
std::vector<V> formation_slots(FormationShape shape, std::size_t count, Scalar<V> spacing) {
    using T = Scalar<V>;
    std::vector<V> offsets;
    V sum(0);
    for (std::size_t i = 0; i < count; ++i) {
        const auto slot =
            detail::shape_slot<detail::Flat<V>>(shape, static_cast<T>(i), static_cast<T>(count)) * spacing;
        if constexpr (Vector2<V>) {
            offsets.push_back(slot);
        } else {
            offsets.emplace_back(slot.x, T(0), -slot.y);
        }
        sum += offsets.back();
    }
    for (V& offset : offsets) offset -= sum / static_cast<T>(count);
    return offsets;
}

}  // namespace steer
