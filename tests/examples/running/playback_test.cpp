#include "examples/support/running/playback.hpp"

#include <doctest/doctest.h>

#include <sstream>

namespace {

/// Agent 4 walks along x. Agent 2 stands still, and vanishes after the start.
struct Walkers {
    int x = 0;
    std::ostringstream trace;
    sim::Scene scene{
        .step = [this] { ++x; },
        .agents =
            [this] {
                std::vector<sim::Agent> agents{{4, {x, 1.0 / 3, -1}}};
                if (x == 0) agents.push_back({2, {16777217, 1e-7, 0}});  // no float holds that x
                return agents;
            },
        .status = [this] { return "x " + std::to_string(x); },
    };

    std::string play(int steps) {
        sim::Playback playback(scene, {.steps = steps, .trace = &trace});
        while (!playback.over()) playback.step();
        return playback.status();
    }
};

}  // namespace

TEST_CASE_FIXTURE(Walkers, "a trace has the start and every step, by agent id, in 9 digits") {
    CHECK(play(2) == "step 2, x 2");
    CHECK(trace.str() ==
          "step,agent,x,y\n"
          "0,4,0,0.333333333\n"
          "0,2,16777217,1e-07\n"
          "1,4,1,0.333333333\n"
          "2,4,2,0.333333333\n");
}

TEST_CASE_FIXTURE(Walkers, "a 3D trace has z") {
    scene.space.emplace();
    play(0);
    CHECK(trace.str() == "step,agent,x,y,z\n0,4,0,0.333333333,-1\n0,2,16777217,1e-07,0\n");
}

TEST_CASE_FIXTURE(Walkers, "a scene may finish early") {
    scene.finished = [this] { return x == 3; };
    CHECK(play(100) == "step 3, x 3");
}

TEST_CASE_FIXTURE(Walkers, "the view grows to hold a whole body, unless the scene holds it") {
    scene.view = {{-2, -2}, {2, 2}};
    scene.agents = [this] { return std::vector<sim::Agent>{{.position = {x, 0, 0}, .radius = 0.5}}; };
    for (const bool holds_view : {false, true}) {
        scene.holds_view = holds_view;
        x = 0;
        sim::Playback playback(scene, {.steps = 5});
        while (!playback.over()) playback.step();
        CHECK(playback.picture().view.low == sim::Point(-2, -2));
        CHECK(playback.picture().view.high == sim::Point(holds_view ? 2 : 6, 2));
    }
}

TEST_CASE_FIXTURE(Walkers, "only a scene in 3D keeps its depth") {
    CHECK(sim::Playback(scene, {}).picture(true).solids.empty());
    scene.space.emplace();
    CHECK(sim::Playback(scene, {}).picture(true).solids.size() == 2);
    CHECK(sim::Playback(scene, {}).picture().shapes.size() == 2);
}

TEST_CASE_FIXTURE(Walkers, "a failed trace ends the run") {
    trace.setstate(std::ios::badbit);
    CHECK(play(100) == "step 0, x 0");
}

TEST_CASE_FIXTURE(Walkers, "a picture of very many agents is a sample") {
    scene.agents = [] { return std::vector<sim::Agent>(25'000); };
    CHECK(sim::Playback(scene, {.trails = false}).picture().shapes.size() == 10'000);
}
