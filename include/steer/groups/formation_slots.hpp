#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include <steer/core/vector.hpp>

namespace steer {

enum class FormationShape {
    line,    // abreast
    column,  // in single file
    wedge,   // a V with its tip ahead
    grid,    // about square
    ring,
};

// Offsets around their own center, with x ahead and y to the left. Neighbors are `spacing` apart.
template <Vector2 V>
std::vector<V> formation_slots(FormationShape shape, std::size_t count, Scalar<V> spacing) {
    using T = Scalar<V>;
    const auto whole = static_cast<T>(count);
    T columns = std::ceil(std::sqrt(whole));
    if (shape == FormationShape::line) columns = whole;
    if (shape == FormationShape::column) columns = 1;
    const auto slot = [&](T i) {
        if (shape == FormationShape::ring)
            return count < 2
                       ? V(0)
                       : from_angle<V>(2 * pi<T> * i / whole) / (2 * detail::sin_cos(pi<T> / whole).sin);
        if (shape == FormationShape::wedge) {
            const T rank = std::ceil(i / 2);
            return V(-rank, 2 * rank == i ? -rank : rank) / std::sqrt(T(2));
        }
        const T row = std::floor(i / columns);
        const T in_row = detail::lesser(columns, whole - row * columns);
        return V(-row, i - row * columns - (in_row - 1) / 2);
    };
    std::vector<V> slots;
    V sum(0);
    for (std::size_t i = 0; i < count; ++i) sum += slots.emplace_back(slot(static_cast<T>(i)) * spacing);
    for (V& offset : slots) offset -= sum / whole;
    return slots;
}

}  // namespace steer
