#pragma once

// Turns the bits of SIMD comparisons into a list of indices. It uses a table, because a branch would be
// mispredicted about once for each index.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <steer/core/detail/inlining.hpp>

namespace steer::detail::inline STEER_ISA {

// For each byte, the positions of its set bits, lowest first, and their number.
template <std::unsigned_integral Index>
struct SetBits {
    std::array<std::array<Index, 8>, 256> positions{};
    std::array<std::uint8_t, 256> counts{};

    constexpr SetBits() {
        for (unsigned byte = 0; byte < 256; ++byte) {
            for (Index position = 0; position < 8; ++position) {
                if ((byte >> position & 1) != 0) positions[byte][counts[byte]++] = position;
            }
        }
    }
};

template <std::unsigned_integral Index>
inline constexpr SetBits<Index> set_bits;

STEER_BEGIN_LANE_CODE

// Writes `first` plus the position of each set bit, and returns how many that were. There must be room for
// all `Bits` of them.
template <std::size_t Bits, std::unsigned_integral Index>
std::size_t list_set_bits(std::uint32_t bits, Index first, Index* list) {
    // A load may have to wait until the addresses of all earlier stores are known, so those come first.
    std::array<std::size_t, Bits / 8 + 1> starts{};
    STEER_UNROLL
    for (std::size_t byte = 0; byte < Bits / 8; ++byte)
        starts[byte + 1] = starts[byte] + set_bits<Index>.counts[bits >> 8 * byte & 255];
    STEER_UNROLL
    for (std::size_t byte = 0; byte < Bits / 8; ++byte, bits >>= 8, first += 8) {
        for (std::size_t i = 0; i < 8; ++i)
            list[starts[byte] + i] = first + set_bits<Index>.positions[bits & 255][i];
    }
    return starts.back();
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
