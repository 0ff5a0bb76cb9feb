#include <doctest/doctest.h>

#include "examples/support/readers/crowd_plan.hpp"
#include "tests/support/temp_file.hpp"

namespace {

std::string plan_refusal(std::string_view bytes) {
    const support::TempFile file(bytes);
    return file.shortened(sim::read_plan(file.path).error());
}

}  // namespace

TEST_CASE("a scene reads the same however it was saved") {
    for (const std::string bytes : {
             "dt 0.1\non_arrival leave\nbox 0 1 2 3\nagent 1 2 3 4 0.5 1.5 10\n",
             "\xEF\xBB\xBF# a hall\r\nDT\t1e-1\r\n\r\n  On_Arrival Leave \r\nbox 2 3 0 1 # any two "
             "corners\r\nagent +1 2. 3 4 .5 1.5 10",
         }) {
        CAPTURE(bytes);
        const auto plan = sim::read_plan(support::TempFile(bytes).path);
        REQUIRE(plan.error() == "");
        CHECK(plan->dt == 0.1);
        CHECK(plan->deadline == 60);
        CHECK(plan->leave);
        CHECK(steer::bounds(plan->obstacles.at(0)).max == glm::dvec2(2, 3));
        const auto& [vehicle, goal] = plan->walkers.at(0);
        CHECK(vehicle.position == glm::dvec2(1, 2));
        CHECK(goal == glm::dvec2(3, 4));
        CHECK(glm::dvec3(vehicle.radius, vehicle.max_speed, vehicle.max_force) == glm::dvec3(0.5, 1.5, 10));
    }
}

TEST_CASE("a bad scene is refused with the line and the cause") {
    CHECK(plan_refusal("# nobody\n") == "FILE: the scene has no agent");
    CHECK(plan_refusal("\ncircle 1 2") == "FILE:2: circle takes x y radius, but this has 2 values");
    CHECK(plan_refusal("dt 0") == "FILE:1: seconds is \"0\", but must be positive, 1e-9 at least");
    CHECK(plan_refusal("dt 0,1") ==
          "FILE:1: seconds is \"0,1\", but numbers take a decimal point and no comma");
    CHECK(plan_refusal("circle nan 0 1") == "FILE:1: x is \"nan\", not a number");
    CHECK(plan_refusal("on_arrival dance") == "FILE:1: on_arrival takes stay or leave");
    CHECK(plan_refusal("door 1").starts_with("FILE:1: \"door\" is not agent, wall"));
    CHECK(plan_refusal("dt 1e-9\nagent 0 0 1 1 1 1 1") ==
          "FILE: deadline / dt is over the limit of 1e7 steps");
}
