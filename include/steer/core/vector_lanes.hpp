#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <steer/core/lanes.hpp>
#include <steer/core/vector.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

// A vector in each lane. In 2D nothing reads z, so the compiler drops the work on it.
template <Vector V>
struct VectorLanes {
    using L = Lanes<Scalar<V>>;
    L x = L::all(0);
    L y = L::all(0);
    L z = L::all(0);

    static VectorLanes all(V v) { return {L::all(v.x), L::all(v.y), L::all(v[dimensions<V> - 1])}; }

    friend VectorLanes operator+(const VectorLanes& a, const VectorLanes& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend VectorLanes operator-(const VectorLanes& a, const VectorLanes& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend VectorLanes operator*(const VectorLanes& a, L k) { return {a.x * k, a.y * k, a.z * k}; }

    friend VectorLanes where(typename L::Mask mask, const VectorLanes& a) {
        return {where(mask, a.x), where(mask, a.y), where(mask, a.z)};
    }

    friend L dot(const VectorLanes& a, const VectorLanes& b) {
        if constexpr (Vector2<V>) return a.x * b.x + a.y * b.y;
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }

    // Never quite zero, so that it can be divided by.
    friend L magnitude(const VectorLanes& a) { return root(greater(dot(a, a), L::all(Scalar<V>(1e-36)))); }

    friend VectorLanes limited(const VectorLanes& a, L limit) {
        return a * lesser(limit / magnitude(a), L::all(1));
    }
};

// Vectors stored as one array per component, which is how lanes load them.
template <Vector V, class Column = std::vector<Scalar<V>>>
struct Columns {
    using L = Lanes<Scalar<V>>;
    std::array<Column, dimensions<V>> columns{};

    // With room for a full load from the last item.
    void resize(std::size_t count) {
        for (Column& column : columns) column.resize(count + L::width);
    }

    [[nodiscard]] V get(std::size_t i) const {
        if constexpr (Vector2<V>) {
            return V(columns[0][i], columns[1][i]);
        } else {
            return V(columns[0][i], columns[1][i], columns[2][i]);
        }
    }

    void set(std::size_t i, V v) {
        columns[0][i] = v.x;
        columns[1][i] = v.y;
        if constexpr (Vector3<V>) columns[2][i] = v.z;
    }

    [[nodiscard]] VectorLanes<V> load(std::size_t i = 0) const {
        return {L::load(&columns[0][i]), L::load(&columns[1][i]), L::load(&columns.back()[i])};
    }

    void store(const VectorLanes<V>& v, std::size_t i = 0) {
        v.x.store(&columns[0][i]);
        v.y.store(&columns[1][i]);
        if constexpr (Vector3<V>) v.z.store(&columns[2][i]);
    }
};

// One number, or one vector, for each lane: the way between lanes and scalar code.
template <Real T>
using PerLane = std::array<T, Lanes<T>::width>;

template <Vector V>
using VectorPerLane = Columns<V, PerLane<Scalar<V>>>;

}  // namespace STEER_ISA
}  // namespace steer::detail
