#pragma once

// What has changed in a level, in enough detail to tell which routes that can concern.

#include <cstdint>

#include <steer/core/box.hpp>

namespace steer::detail::inline STEER_ISA {

// The fingerprints of all that a level is made of, by which a route notices a change.
struct LevelStamp {
    std::uint64_t obstacles = 0;
    std::uint64_t ground = 0;  // tiles, polygons, areas, costs and links
    std::uint64_t graph = 0;
    std::uint64_t stationary = 0;  // a crowd's agents that will not make way

    bool operator==(const LevelStamp&) const = default;
};

template <Vector V>
struct LevelChange {
    Box<V> box = everywhere<V>();
    Box<V> far_end = box;  // these two differ only for a link
    Scalar<V> link_cost = 0;
    bool adds_wall = false;
    bool removes_wall = false;
    bool raises_cost = false;  // or takes a link away
    bool lowers_cost = false;  // or adds a link
    // For a new area, a bit for each that it may cover, and its own number. Whether that raises or lowers a
    // cost depends on the filter.
    std::uint64_t covered_areas = 0;
    std::uint8_t area = 0;
    bool adds_floor = false;  // which may be the one that a goal means
};

// Makes one change stand for another as well, unless their box would then be wider than a limit. Neither may
// be a link or an area.
template <Vector V>
bool merge(LevelChange<V>& change, const LevelChange<V>& other, Scalar<V> most_width) {
    const Box<V> box = merged(change.box, other.box);
    if (largest_component(box.max - box.min) > most_width) return false;
    change = {.box = box,
              .adds_wall = change.adds_wall || other.adds_wall,
              .removes_wall = change.removes_wall || other.removes_wall,
              .raises_cost = change.raises_cost || other.raises_cost,
              .lowers_cost = change.lowers_cost || other.lowers_cost};
    return true;
}

// Stands for changes that are too old to be known.
template <Vector V>
LevelChange<V> any_change() {
    return {.adds_wall = true, .removes_wall = true, .raises_cost = true, .lowers_cost = true};
}

}  // namespace steer::detail::inline STEER_ISA
