#pragma once

// How far DetourCrowd's agents look for neighbors and walls, which decides much of its speed.

namespace support {

struct DetourRange {
    const char* engine;  // its name in a benchmark's rows
    float radii;         // `collisionQueryRange`, in the agent's own radii
};

// That of Recast's demo.
inline constexpr DetourRange demo_range{"detour", 12};
// Detour is about twice as fast with this one on open ground, so headline figures use it.
inline constexpr DetourRange near_range{"detour_near", 6};

}  // namespace support
