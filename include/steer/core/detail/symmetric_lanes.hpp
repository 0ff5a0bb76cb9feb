#pragma once

// A symmetric matrix in each SIMD lane, for small least-squares problems.

#include <steer/core/detail/vector_lanes.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// In 2D nothing reads the entries with a z.
template <Vector V, Lanes L>
struct SymmetricLanes {
    using Vectors = VectorLanes<V, L>;

    L xx{};
    L xy{};
    L yy{};
    L xz{};
    L yz{};
    L zz{};

    static SymmetricLanes identity() {
        return {L::all(1), L::all(0), L::all(1), L::all(0), L::all(0), L::all(1)};
    }

    // Adds the outer product of two vectors that are parallel.
    void add(const Vectors& a, const Vectors& b) {
        xx = xx + a.x * b.x;
        xy = xy + a.x * b.y;
        yy = yy + a.y * b.y;
        if constexpr (Vector3<V>) {
            xz = xz + a.x * b.z;
            yz = yz + a.y * b.z;
            zz = zz + a.z * b.z;
        }
    }

    // The identity plus a multiple of this.
    [[nodiscard]] SymmetricLanes plus_identity(L factor) const {
        return {xx * factor + 1.0F, xy * factor, yy * factor + 1.0F,
                xz * factor,        yz * factor, zz * factor + 1.0F};
    }

    [[nodiscard]] L trace() const {
        if constexpr (Vector2<V>) return xx + yy;
        return xx + yy + zz;
    }

    // By Cramer's rule, the solution for a right side is this over the determinant.
    [[nodiscard]] Vectors adjugate_times(const Vectors& v) const {
        if constexpr (Vector2<V>) return {yy * v.x - xy * v.y, xx * v.y - xy * v.x};
        const L of_xy = xz * yz - xy * zz;
        const L of_xz = xy * yz - xz * yy;
        const L of_yz = xy * xz - xx * yz;
        return {(yy * zz - yz * yz) * v.x + of_xy * v.y + of_xz * v.z,
                of_xy * v.x + (xx * zz - xz * xz) * v.y + of_yz * v.z,
                of_xz * v.x + of_yz * v.y + (xx * yy - xy * xy) * v.z};
    }

    [[nodiscard]] L determinant() const {
        if constexpr (Vector2<V>) return xx * yy - xy * xy;
        return xx * (yy * zz - yz * yz) + xy * (xz * yz - xy * zz) + xz * (xy * yz - xz * yy);
    }
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
