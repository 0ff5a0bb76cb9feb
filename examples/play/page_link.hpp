// What a sim can ask of the page. page/sim.js answers.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include <glm/vec3.hpp>

namespace play {

/// Three for each triangle of the user's level, or none if there is no level.
std::vector<glm::vec3> given_corners();

/// The share of a long start that is done.
void show_progress(float share);

/// The page calls this when the user asks for a download.
void offer_download(std::function<std::vector<std::byte>()> bytes);

}  // namespace play
