// What a sim tells the page about itself, as JSON. page/types.js has the fields.
#pragma once

#include <string>

#include "examples/support/running/options.hpp"
#include "examples/support/running/playback.hpp"
#include "examples/support/running/scene.hpp"

namespace play {

/// A `Description`: what stays the same while the sim runs.
std::string describe(const sim::Options& options, const sim::Scene& scene);

/// A `Panel`: the knobs and the code as they are now.
std::string describe(const sim::Panel& panel);

/// A `State`: what may change in each frame. `debug_roles` is as in a `sim::Picture`.
std::string describe(const sim::Scene& scene, const sim::Playback& playback, unsigned debug_roles);

}  // namespace play
