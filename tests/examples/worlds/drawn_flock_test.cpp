#include "examples/support/worlds/drawn_flock.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace {

struct Flight {
    std::size_t contacts = 0;
    std::size_t overlaps = 0;  // counted for each boid and step
    double keeping_up = 1;     // at the worst step
};

Flight fly_drawing(const sim::Drawing& drawing, const sim::DrawnFlock::Settings& settings, int steps) {
    sim::DrawnFlock scene(drawing, settings);
    Flight flight;
    for (int i = 0; i < steps; ++i) {
        scene.step();
        flight.contacts += scene.flock.contacts().size();
        flight.keeping_up = std::min(flight.keeping_up, scene.keeping_up());
        for (const glm::dvec2 boid : scene.flock.positions()) {
            if (steer::nearest(scene.obstacles, boid, scene.flock.options.radius)) ++flight.overlaps;
        }
    }
    return flight;
}

void check_shipped_drawing(const std::string& name, bool outlines) {
    CAPTURE(name);
    const auto drawing = sim::read_drawing(STEER_SOURCE_DIR "/examples/data/" + name + ".csv");
    REQUIRE(drawing.error() == "");
    const Flight careful = fly_drawing(*drawing, {.boids = 500, .outlines = outlines}, 3600);
    const Flight blind = fly_drawing(*drawing, {.boids = 500, .outlines = outlines, .avoid = false}, 3600);
    CHECK(careful.overlaps == 0);
    CHECK(blind.overlaps == 0);
    CHECK(careful.keeping_up >= 0.95);
    CHECK(blind.contacts >= 20 * std::max<std::size_t>(careful.contacts, 1));
}

}  // namespace

TEST_CASE("500 boids keep up for a minute on each drawing, and avoidance cuts contacts 20-fold") {
    for (const char* name : {"islands", "slalom", "shortcuts"}) check_shipped_drawing(name, false);
}

TEST_CASE("they do so among outlines too") { check_shipped_drawing("shortcuts", true); }

TEST_CASE("empty, straight and off-screen strokes work") {
    const sim::Stroke route{{0, 0}, {600, 0}};
    const std::vector<sim::Drawing> drawings{
        {},
        {{}, route, {}},
        {{{5, 5}}},
        {{{5, 5}}, {{5, 5}, {5, 5}}},
        {{{100, -30}, {100, 30}}, {{150, 0}, {200, 0}}, {{50, 0}}, route},
        {{{1e8, 1e8}, {1e8, 2e8}}, {{-1e8, 20}, {1e8, 20}}, route},
        {{{-10, -10}, {10, -10}, {10, 10}, {-10, 10}, {-10, -10}}, route},
    };
    for (std::size_t i = 0; i < 2 * drawings.size(); ++i) {
        CAPTURE(i);
        const Flight flight = fly_drawing(drawings[i / 2], {.boids = 60, .outlines = i % 2 == 1}, 900);
        CHECK(flight.overlaps == 0);
        CHECK(flight.keeping_up >= 0.95);
    }
}

TEST_CASE("the leader's speed is steady however the pen was sampled") {
    sim::DrawnFlock scene({{{0, 0}, {0.1, 0}, {0.1, 0}, {3, 0}, {200, 0}, {201, 0}, {660, 0}}}, {.boids = 1});
    const double stride = scene.flock.leader->max_speed * sim::DrawnFlock::dt;
    for (int i = 1; i <= 600; ++i) {
        scene.step();
        REQUIRE(glm::distance(scene.flock.leader->position, {stride * i, 0}) < 1e-9);
    }
}
