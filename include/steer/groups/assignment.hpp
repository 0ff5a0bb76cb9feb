#pragma once

// Slot assignment with the least total travel, by the Hungarian method (Kuhn, 1955).

#include <cstddef>
#include <vector>

#include <steer/core/assert.hpp>
#include <steer/core/vector.hpp>
#include <steer/groups/detail/formation/hungarian.hpp>

namespace steer {

/// Gives each point a slot of its own with the least total distance, so that no two ways cross. Returns each
/// point's index into `slot_positions`, of which there must be enough. It allocates, and the time grows with
/// up to the cube of their number.
template <Vector V>
std::vector<std::size_t> assign_slots(const std::vector<V>& points, const std::vector<V>& slot_positions) {
    STEER_ASSERT(slot_positions.size() >= points.size(), "slots must not be fewer than points");
    return detail::SlotAssignment<V>(points, slot_positions).slot_of();
}

}  // namespace steer
