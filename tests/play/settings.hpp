// The settings at which the gallery's snippets are tested.
#pragma once

#include <array>

#include "examples/gallery/snippet.hpp"

namespace snippets {

/// How far along its range each knob is. The first setting moves none, and the last needs all of a float's
/// digits.
inline constexpr std::array<std::optional<double>, 4> shares{std::nullopt, 0.0, 1.0, 4.0 / 7};

inline gallery::Exhibit turned(gallery::Exhibit exhibit, std::size_t setting) {
    if (const auto share = shares.at(setting)) {
        for (const sim::Knob& knob : gallery::knobs_of(exhibit))
            knob.set(std::lerp(knob.range.low, knob.range.high, *share));
    }
    return exhibit;
}

}  // namespace snippets
