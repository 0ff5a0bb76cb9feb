#pragma once

#include <cmath>

#include <glm/common.hpp>

#include <steer/core/vector.hpp>

namespace steer {

// An axis-aligned box: an obstacle, or the bounds of a world.
template <Vector V>
struct Box {
    V min{0};
    V max{0};
};

template <Vector V>
V center(const Box<V>& box) {
    return box.min + (box.max - box.min) / Scalar<V>(2);
}

template <Vector V>
Box<V> expanded(const Box<V>& box, Scalar<V> margin) {
    return {box.min - margin, box.max + margin};
}

template <Vector V>
Box<V> merged(const Box<V>& a, const Box<V>& b) {
    return {(glm::min)(a.min, b.min), (glm::max)(a.max, b.max)};
}

template <Vector V>
bool contains(const Box<V>& box, Given<V> point) {
    return glm::clamp(point, box.min, box.max) == point;
}

// The same place in a world that repeats, inside its box. A point past one edge comes in at the other.
template <Vector V>
V wrapped(V point, const Box<V>& world) {
    for (int i = 0; i < dimensions<V>; ++i) {
        const auto period = world.max[i] - world.min[i];
        if (!(period > 0) || (point[i] >= world.min[i] && point[i] < world.max[i])) continue;
        const auto rest = std::fmod(point[i] - world.min[i], period);
        point[i] = detail::lesser(world.min[i] + (rest < 0 ? rest + period : rest), world.max[i]);
    }
    return point;
}

// The shortest way from one point to another in a world that repeats.
template <Vector V>
V wrapped_offset(V from, Given<V> to, const Box<V>& world) {
    V offset = to - from;
    for (int i = 0; i < dimensions<V>; ++i) {
        const auto period = world.max[i] - world.min[i];
        if (period > 0 && 2 * std::abs(offset[i]) > period) offset[i] = std::remainder(offset[i], period);
    }
    return offset;
}

}  // namespace steer
