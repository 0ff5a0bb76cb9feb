#include "examples/support/worlds/classic_pursuit.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>

TEST_CASE("the classic pursuit follows the p5.js sketch for 300 frames") {
    std::ifstream reference(STEER_SOURCE_DIR "/tests/data/pursuit.csv");
    std::string row;
    REQUIRE(std::getline(reference, row).good());  // the header

    sim::ClassicPursuit scene;
    scene.target.velocity = {4.1, 2.9};
    int frame = -1;
    while (std::getline(reference, row)) {
        std::replace(row.begin(), row.end(), ',', ' ');
        std::istringstream fields(row);
        fields >> frame;
        CAPTURE(frame);
        for (const glm::dvec2 actual :
             {scene.pursuer.position, scene.pursuer.velocity, scene.target.position, scene.target.velocity}) {
            glm::dvec2 expected{0};
            fields >> expected.x >> expected.y;
            REQUIRE(glm::distance(actual, expected) < 1e-6);
        }
        scene.step();
    }
    CHECK(frame == 300);
}
