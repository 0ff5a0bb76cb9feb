#pragma once

// Lists the boids that may be neighbors of a block. In 3D, nearly half of those in the cells around it are
// out of range of all its boids, so a test in lanes against the block's bounding box comes first.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <steer/core/detail/set_bits.hpp>
#include <steer/groups/detail/flock/sorted_boids.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// The box around a block's boids. Along an axis on which they can see across the world's edge, it has no end.
template <Vector V>
Box<V> bounds_of(const SortedBoids<V>& sorted, const typename CellIndex<V>::Block& block,
                 const std::optional<Box<V>>& wrap) {
    Box<V> box{sorted.positions.get(block.begin), sorted.positions.get(block.begin)};
    for (std::size_t at = block.begin + 1; at < block.begin + block.size; ++at)
        box = merged(box, {sorted.positions.get(at), sorted.positions.get(at)});
    for (glm::length_t k = 0; wrap && k < V::length(); ++k) {
        // Twice the reach leaves room for rounding.
        if (lesser(box.min[k] - wrap->min[k], wrap->max[k] - box.max[k]) > 2 * sorted.reach) continue;
        box.min[k] = -unlimited<Scalar<V>>;
        box.max[k] = unlimited<Scalar<V>>;
    }
    return box;
}

// Gives `visit` the candidates' places in the sorted order, up to 64 at a time.
template <Lanes L, Vector V, std::invocable<std::span<const std::uint32_t>> Visit>
void for_each_candidate_list(const SortedBoids<V>& sorted, const typename CellIndex<V>::Block& block,
                             const std::optional<Box<V>>& wrap, const Visit& visit) {
    using Vectors = VectorLanes<V, L>;
    const Box<V> box = bounds_of(sorted, block, wrap);
    const Vectors low = Vectors::all(box.min);
    const Vectors high = Vectors::all(box.max);
    const L squared_reach = L::all(square(sorted.reach));

    // Most runs are no longer, so the loop over one is predictable.
    constexpr std::uint32_t chunk = L::width > 8 ? 32 : 24;
    std::array<std::uint32_t, 256> list;
    std::size_t count = 0;
    const auto flush = [&] {
        for (std::size_t at = 0; at < count; at += 64)
            visit(std::span<const std::uint32_t>(&list[at], lesser(count - at, 64)));
        count = 0;
    };
    sorted.cells.for_each_run(block.low, block.high, [&](std::uint32_t first, std::uint32_t end) {
        for (; first < end; first += chunk) {
            std::uint32_t found = 0;
            STEER_UNROLL
            for (std::size_t i = 0; i < chunk; i += L::width) {
                const Vectors position = sorted.positions.template load<L>(first + i);
                const Vectors gap = position - clamped_to(position, low, high);
                found |= L::bits(dot(gap, gap) < squared_reach) << i;
            }
            count += list_set_bits<chunk>(found & first_bits(end - first), first, &list[count]);
            if (count > list.size() - chunk) [[unlikely]]
                flush();
        }
    });
    flush();
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
