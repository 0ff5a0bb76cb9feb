// The surface tests use the public API as the manual describes it. Their functions only have to COMPILE, and
// are never run. A result's type is pinned by assigning it to a field of `Results`, and an aggregate's field
// order by a designated initializer. Add to these files, but never change a line: one that stops compiling is
// a user's broken build.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <steer/steer.hpp>
#include <vector>

namespace surface {

using V = glm::vec2;
using V3 = glm::vec3;
using Body = steer::Vehicle<V>;
using Body3 = steer::Vehicle<V3>;
using Wish = steer::Steering<V>;
using Level = steer::Obstacles<V>;

struct Results {
    bool flag;
    int integer;
    std::size_t count;
    std::uint64_t bits;
    float number;
    double precise;
    V point;
    V3 point3;
    Body body;
    Body3 body3;
    Wish wish;
    steer::Steering<V3> wish3;
    steer::Box<V> box;
    steer::Hit<V> hit;
    std::optional<std::size_t> maybe_index;
    std::optional<float> maybe_number;
    std::optional<V> maybe_point;
    std::optional<steer::Hit<V>> maybe_hit;
    std::span<const V> points;
    std::vector<V> new_points;
};

inline std::optional<steer::Hit<V>> own_ray_cast(V /*from*/, V /*to*/) { return std::nullopt; }

// A game's own obstacles, which steer finds through these two functions.
struct OwnWorld {};
inline std::optional<steer::Hit<V>> cast(const OwnWorld&, const steer::Sweep<V>&) { return std::nullopt; }
inline std::optional<steer::Hit<V>> nearest(const OwnWorld&, V, float) { return std::nullopt; }

}  // namespace surface
