// The file of the mixed program that `.ci/matrix mixed_flags` builds for x86-64-v3.

#include "tests/dispatch/herd.hpp"

// The types of its arguments must have the same names in both files, or the program does not link.
bool herd_crosses_with_avx2(const steer::Obstacles<glm::vec2>& rocks, steer::ObstacleHandle rock) {
    return rocks.index_of(rock) && seeks() && herd_crosses(rocks);
}
