#pragma once

// A quick assignment for points that are already near the slots. Each takes the nearest free slot, and then
// pairs trade while that lowers the sum of squared distances, as in 2-opt. Along a line, that is the best
// order.

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/vector.hpp>

namespace steer::detail::inline STEER_ISA {

// Returns each point's slot, of which there must be enough. The time grows with the square of their number.
template <Vector V>
std::vector<std::size_t> assign_by_exchange(std::span<const V> points, std::span<const V> places) {
    constexpr int most_sweeps = 8;
    std::vector<std::size_t> slot_of(places.size());
    std::iota(slot_of.begin(), slot_of.end(), std::size_t{0});
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = i + 1; j < places.size(); ++j) {
            if (squared(places[slot_of[j]] - points[i]) < squared(places[slot_of[i]] - points[i]))
                std::swap(slot_of[i], slot_of[j]);
        }
    }
    slot_of.resize(points.size());

    bool has_traded = true;
    for (int sweep = 0; sweep < most_sweeps && std::exchange(has_traded, false); ++sweep) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            for (std::size_t j = i + 1; j < points.size(); ++j) {
                if (detail::dot(points[i] - points[j], places[slot_of[i]] - places[slot_of[j]]) >= 0)
                    continue;
                std::swap(slot_of[i], slot_of[j]);
                has_traded = true;
            }
        }
    }
    return slot_of;
}

}  // namespace steer::detail::inline STEER_ISA
