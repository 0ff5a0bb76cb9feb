// Flies a ship to its goal. The arguments are the copy of glm that the build should have chosen, and the
// version of steer that CMake gives.
#include <steer/steer.hpp>

#include <glm/glm.hpp>

#include <cstdio>
#include <string>

// The test defines this in each of its copies of glm.
#ifndef WHICH_GLM
#define WHICH_GLM "system"
#endif

int main(int argc, char** argv) {
    if (argc != 3 || std::string(argv[1]) != WHICH_GLM) {
        std::puts("built with the wrong glm: " WHICH_GLM);
        return 1;
    }
    const std::string version = std::to_string(STEER_VERSION_MAJOR) + '.' +
                                std::to_string(STEER_VERSION_MINOR) + '.' +
                                std::to_string(STEER_VERSION_PATCH);
    if (version != argv[2]) {
        std::printf("the headers give another version: %s\n", version.c_str());
        return 1;
    }

    steer::Vehicle<glm::vec2> ship{.position = {0, 0}, .max_speed = 6, .max_force = 12};
    for (int step = 0; step < 1200; ++step) steer::advance(ship, steer::arrive(ship, {40, 10}), 1.0f / 60);
    if (!steer::has_arrived(ship, {40, 10})) {
        std::puts("the ship did not arrive");
        return 1;
    }
}
