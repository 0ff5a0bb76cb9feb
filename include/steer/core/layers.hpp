#pragma once

// Layers sort agents and obstacles into up to 32 kinds, with a bit for each.

#include <cstdint>

namespace steer {

/// The mask that heeds every layer.
inline constexpr std::uint32_t all_layers = ~std::uint32_t{0};

}  // namespace steer
