// Plays a scene in the terminal, in real time.
#pragma once

#include "examples/support/running/playback.hpp"

namespace sim {

/// Returns when the playback is over or the user quits: with the signal that stopped it, or 0.
[[nodiscard]] int play_live(const Scene& scene, Playback& playback);

}  // namespace sim
