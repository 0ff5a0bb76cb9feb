// Flies a ship to its goal. The argument names the copy of glm that the build should have chosen.
#include <steer/steer.hpp>

#include <glm/glm.hpp>

#include <iostream>
#include <string_view>

// The test defines this in each of its copies of glm.
#ifndef WHICH_GLM
#define WHICH_GLM "system"
#endif

int main(int argc, char** argv) {
    if (argc != 2 || std::string_view(argv[1]) != WHICH_GLM) {
        std::cerr << "built with the wrong glm: " << WHICH_GLM << '\n';
        return 1;
    }

    steer::Vehicle<glm::vec2> ship{.position = {0, 0}, .max_speed = 6, .max_force = 12};
    for (int step = 0; step < 1200; ++step) steer::advance(ship, steer::arrive(ship, {40, 10}), 1.0f / 60);
    if (!steer::has_arrived(ship, {40, 10})) {
        std::cerr << "the ship did not arrive\n";
        return 1;
    }
}
