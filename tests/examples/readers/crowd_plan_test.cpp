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

TEST_CASE("a scene can limit how far aside its agents go, and how much they turn") {
    const auto plan = sim::read_plan(support::TempFile("aside 0.25\nturning 40\nagent 0 0 1 1 1 1 1").path);
    REQUIRE(plan.error() == "");
    CHECK(plan->most_aside == 0.25);
    CHECK(plan->most_turning == 40);
    CHECK(plan_refusal("turning -1").starts_with("FILE:1: degrees is \"-1\", but"));
}

TEST_CASE("a scene can make its agents soft, and give them a quarry") {
    const auto plan = sim::read_plan(support::TempFile("soft 0.4\nquarry 25 4\nagent 0 0 1 1 1 1 1").path);
    REQUIRE(plan.error() == "");
    CHECK((plan->softness == 0.4 && plan->quarry->orbit == 25 && plan->quarry->speed == 4));
    CHECK(plan_refusal("soft 50") == "FILE:1: soft takes a share from 0 to 1");
}

TEST_CASE("a scene in the air has fliers, spheres and blocks, and nothing of the ground") {
    const auto plan = sim::read_plan(
        support::TempFile("sphere 1 2 3 4\nblock 5 0 7 2 3 4\nflier 1 2 3 4 5 6 0.5 2 9").path);
    REQUIRE(plan.error() == "");
    CHECK((plan->spheres.at(0).radius == 4 && plan->blocks.at(0).min == glm::dvec3(2, 0, 4)));
    CHECK((plan->fliers.at(0).goal == glm::dvec3(4, 5, 6) && plan->fliers.at(0).vehicle.max_force == 9));
    CHECK(plan_refusal("sphere 1 2 3 4") == "FILE: the scene has no flier");
    CHECK(plan_refusal("sphere 1 2 3 4\ncircle 1 2 3")
              .starts_with("FILE:2: a scene is either on the ground, or"));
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

TEST_CASE("a scene finds its mesh beside itself, baked for its largest walker") {
    const support::TempFile mesh("v 0 5 0\nv 9 5 0\nv 0 5 9\nf 1 2 3");
    const std::string name = std::filesystem::path(mesh.path).filename().string();
    const std::string walkers = "walker 1 5 2 3 6 4 0.75 1.5 10\nwalker 2 5 1 4 5 3 0.5 1 1\n";
    const std::string mesh_first = "mesh " + name + " # a roof\n" + walkers;
    const std::string mesh_last = walkers + "MESH \"" + name + '"';
    for (const std::string& bytes : {mesh_first, mesh_last}) {
        const auto plan = sim::read_plan(support::TempFile(bytes).path);
        REQUIRE(plan.error() == "");
        CHECK(plan->floors.faces.size() == 1);
        CHECK(plan->floors.baked_radius == 0.75);
        CHECK(plan->walkers.at(0).vehicle.position == glm::dvec2(1, 2));
        CHECK(plan->walkers.at(0).goal == glm::dvec2(3, 4));
        CHECK(plan->elevations.at(0).start == 5);
        CHECK(plan->elevations.at(0).goal == 6);
    }
    CHECK(plan_refusal("\n" + walkers) == "FILE:2: a walker needs a mesh line; on flat ground, use agent");
    CHECK(plan_refusal("mesh " + name + "\nagent 0 0 1 1 1 1 1\n" + walkers) ==
          "FILE:2: an agent has no floor; on a mesh, use walker");
    CHECK(plan_refusal("mesh " + name + "\nmesh " + name) == "FILE:2: a scene has only one mesh");
    CHECK(plan_refusal("mesh") == "FILE:1: mesh takes the name of an OBJ file");
    CHECK(plan_refusal("mesh no such.obj") ==
          "FILE:1: there is no file \"no such.obj\" from the scene's folder");

    const support::TempFile broken("\n\nf 1 2");
    CHECK(plan_refusal("mesh " + broken.path) ==
          "FILE:1: " + broken.path + ":3: a face needs 3 vertices, but this has 2");
}
