#pragma once

// Asks the processor to load memory into its cache, ahead of its use.

#include <cstddef>

#include <steer/core/detail/inlining.hpp>

namespace steer::detail::inline STEER_ISA {

inline constexpr std::size_t cache_line = 64;  // bytes

inline void prefetch_bytes([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t count) {
#if defined(STEER_GNU)
    STEER_UNROLL
    for (std::size_t at = 0; at < count; at += cache_line)
        __builtin_prefetch(static_cast<const char*>(first) + at);
    __asm__ volatile("");  // g++ drops calls to a function that only prefetches
#endif
}

// For an item that is anywhere in memory.
template <class Item>
void prefetch(const Item& item) {
    prefetch_bytes(&item, sizeof(Item));
    // A large item often ends in one more cache line.
    if (sizeof(Item) > cache_line / 4) prefetch_bytes(reinterpret_cast<const char*>(&item + 1) - 1, 1);
}

// For a loop over arrays of one length that is at the index `at`. The processor's own prefetching stops at
// the end of each page.
template <std::size_t Ahead = 24, class Array, class... Arrays>
void prefetch_ahead(std::size_t at, const Array& first, const Arrays&... others) {
    if (at + Ahead >= first.size()) return;
    prefetch_bytes(&first[at + Ahead], sizeof(first[0]));
    (prefetch_bytes(&others[at + Ahead], sizeof(others[0])), ...);
}

}  // namespace steer::detail::inline STEER_ISA
