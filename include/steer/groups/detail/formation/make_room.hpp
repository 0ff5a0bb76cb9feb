#pragma once

// Spaces a formation whose members differ much in size. It is laid out for the small ones, and then each
// larger one moves all others straight away from itself. That brings no two nearer, so it ends in one pass.

#include <cstddef>
#include <span>
#include <vector>

#include <steer/agent/vehicle.hpp>

namespace steer::detail::inline STEER_ISA {

// The largest that is within twice the smallest. A member of no size does not count.
template <Vector V>
Scalar<V> usual_radius(std::span<const Vehicle<V>> members) {
    auto least = unlimited<Scalar<V>>;
    for (const Vehicle<V>& member : members) least = member.radius > 0 ? lesser(least, member.radius) : least;
    Scalar<V> usual = 0;
    for (const Vehicle<V>& member : members)
        usual = member.radius <= 2 * least ? greater(usual, member.radius) : usual;
    return usual;
}

// The offsets go by member, and stay centered. `spacing` is in radii.
template <Vector V>
void make_room(std::span<const Vehicle<V>> members, Scalar<V> spacing, std::vector<V>& offsets) {
    using T = Scalar<V>;
    const T usual = usual_radius(members);
    for (std::size_t large = 0; large < members.size(); ++large) {
        if (members[large].radius <= usual) continue;
        const V center = offsets[large];
        T shortfall = 0;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const T needed = spacing * (members[large].radius + members[i].radius) / 2;
            if (i != large) shortfall = greater(shortfall, needed - magnitude(offsets[i] - center));
        }
        V drift(0);
        for (V& offset : offsets) {
            drift += unit(offset - center) * (shortfall / static_cast<T>(offsets.size()));
            offset += unit(offset - center) * shortfall;
        }
        for (V& offset : offsets) offset -= drift;
    }
}

}  // namespace steer::detail::inline STEER_ISA
