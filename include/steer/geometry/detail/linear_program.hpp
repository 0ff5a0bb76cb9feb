#pragma once

// The point nearest to a target that lies in a set of half-planes. This is Seidel's incremental linear
// program in 2D (Seidel, 1991), as ORCA uses it (van den Berg, Guy, Lin and Manocha, 2011). The half-planes
// are added in turn. When one rules out the best point so far, the new best point lies on its boundary line.
//
// A half-plane is the points v with dot(v, normal) <= limit, for a unit normal. A domain is where the answer
// may lie before any half-plane is added. It gives its own point nearest to the target, and the part of a
// boundary line that lies in it.

#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>

#include <steer/core/vector.hpp>

namespace steer::detail::inline STEER_ISA {

// The domain of points within a radius of a center.
template <Vector2 V>
struct DiscDomain {
    using T = Scalar<V>;

    // The chord middle + along * t, for t from low to high.
    struct Boundary {
        V middle;
        V along;
        T low;
        T high;
        T tolerance;  // keeps rounding error from ruling out a half-plane that only touches the chord
        T wanted;     // the t that is nearest to the target

        // Cuts off the part outside a half-plane. False if nothing is left.
        bool clip(V normal, T limit) {
            const T slope = detail::dot(along, normal);
            const T slack = limit - detail::dot(middle, normal) + tolerance;
            if (lesser(slope * high, slope * low) > slack) return false;
            const T cut = slack / slope;  // worked out in any case, which spares two branches
            high = slope * high > slack ? cut : high;
            low = slope * low > slack ? cut : low;
            return true;
        }

        [[nodiscard]] V best() const { return middle + along * clamped(wanted, low, high); }
    };

    V center;
    T radius;

    [[nodiscard]] V nearest_to(V target) const { return center + limited(target - center, radius); }

    // Nothing if the whole disc lies outside the half-plane.
    [[nodiscard]] std::optional<Boundary> boundary(V normal, T limit, V target) const {
        const T outside_by = detail::dot(center, normal) - limit;
        if (outside_by > radius) return std::nullopt;
        const V middle = center - normal * outside_by;
        const V along = perpendicular(normal);
        const T half_length = std::sqrt(greater((radius - outside_by) * (radius + outside_by), 0));
        const T tolerance = 2 * resolution(center) + 2 * resolution(middle);
        const T wanted = detail::dot(target - middle, along);
        return Boundary{middle, along, -half_length, half_length, tolerance, wanted};
    }
};

// Half-planes that need no storage. Like std::all_of, all_planes(test) calls test(normal, limit) for each,
// and returns false as soon as a call does. Their order is always the same.
template <class Planes, class V>
concept HalfPlaneSource = std::predicate<const Planes&, bool (&)(V, Scalar<V>)>;

// The point of the domain nearest to the target that lies in every half-plane, if there is one.
template <Vector2 V, class Domain, HalfPlaneSource<V> Planes>
std::optional<V> solve_linear_program(V target, const Domain& domain, const Planes& all_planes) {
    V best = domain.nearest_to(target);
    std::size_t added = 0;
    const bool is_feasible = all_planes([&](V normal, Scalar<V> limit) {
        const std::size_t earlier = added++;
        if (detail::dot(best, normal) <= limit) return true;

        auto boundary = domain.boundary(normal, limit, target);
        if (!boundary) return false;
        std::size_t clipped = 0;
        all_planes([&](V earlier_normal, Scalar<V> earlier_limit) {
            if (clipped == earlier || !boundary->clip(earlier_normal, earlier_limit)) return false;
            ++clipped;
            return true;
        });
        best = boundary->best();
        return clipped == earlier;
    });
    return is_feasible ? std::optional(best) : std::nullopt;
}

}  // namespace steer::detail::inline STEER_ISA
