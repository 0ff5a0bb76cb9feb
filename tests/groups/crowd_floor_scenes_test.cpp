#include "examples/support/worlds/crowd_run.hpp"
#include "tests/support/common.hpp"
#include "tests/support/crowd_record.hpp"

namespace {

// Whether a point is on the mesh of examples/data/meshes/bridge.obj. Its deck is 4 high from x = -8 to 8, and
// its ramps reach the ground at x = -20 and 20. Both are 4 wide. The ground has a hole 6 wide at each ramp.
bool is_on_bridge_mesh(glm::dvec2 point, double elevation) {
    constexpr double slack = 1e-3;
    const double along = std::abs(point.x);
    const double across = std::abs(point.y);
    if (along > 30 + slack || across > 20 + slack) return false;
    const double deck = std::clamp((20 - along) / 3, 0.0, 4.0);
    const bool is_in_hole = along > 8 + slack && along < 20 - slack && across < 3 - slack;
    return (across <= 2 + slack && std::abs(elevation - deck) <= slack) ||
           (!is_in_hole && std::abs(elevation) <= slack);
}

}  // namespace

TEST_CASE("in the bridge scene all arrive in time and untouched, and some walk over others") {
    REQUIRE(sim::built_in_floor_plans() == std::vector<std::string>{"bridge"});
    const sim::CrowdPlan plan = *sim::read_plan("bridge");
    sim::CrowdRun<> run(plan);
    support::CrowdRecord record(plan);
    int steps_off_mesh = 0;
    while (!run.is_over()) {
        run.step();
        record.add(
            run.time(), [&](std::size_t i) { return std::optional(run.vehicle(i)->position); },
            [&](std::size_t i) { return run.agent(i)->elevation; });
        for (const auto& agent : run.crowd.agents())
            steps_off_mesh += is_on_bridge_mesh(agent.vehicle.position, agent.elevation) ? 0 : 1;
    }
    CHECK(run.is_done());
    CHECK(record.last_away <= plan.deadline);
    CHECK(steps_off_mesh == 0);
    CHECK(record.overlap < 0.01);
    CHECK(record.overlap_from_above > 0.5);
    CHECK(record.speed < 1.001);
    CHECK(record.acceleration < 1.001);
}
