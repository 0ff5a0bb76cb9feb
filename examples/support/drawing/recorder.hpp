// Stands in for a game's renderer in docs/tutorial.md, and so draws that page's pictures from its own code.
#pragma once

#include <span>
#include <string>

#include <steer/agent/vehicle.hpp>
#include <steer/geometry/obstacles.hpp>

#include "examples/support/drawing/svg.hpp"

namespace sim {

class Recorder {
public:
    using Body = steer::Vehicle<glm::vec2>;

    /// Call it in each step of 1/60 s, with the same number of sheep until the next `save`.
    void draw(const Body& dog, std::span<const Body> sheep = {});

    /// Writes all steps since the last call to NAME.svg in the current folder. Ends the program if it cannot.
    void save(const std::string& name, glm::vec2 target, const steer::Obstacles<glm::vec2>& obstacles = {});

private:
    static constexpr int steps_per_frame = 8;

    Film film_{.frame_seconds = steps_per_frame / 60.0};
    int steps_ = 0;
};

}  // namespace sim
