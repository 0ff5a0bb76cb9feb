#include "examples/support/worlds/crowd_run.hpp"
#include "tests/support/common.hpp"
#include "tests/support/crowd_record.hpp"

namespace {

void check_plan(const sim::CrowdPlan& plan) {
    sim::CrowdRun run(plan);
    support::CrowdRecord record(plan);
    while (!run.is_over()) {
        run.step();
        record.add(run.time(), [&](std::size_t i) {
            return run.vehicle(i) ? std::optional(run.vehicle(i)->position) : std::nullopt;
        });
    }
    CHECK(run.is_done());
    CHECK(record.last_away <= plan.deadline);
    CHECK(record.overlap < 0.01);
    CHECK(record.wall_overlap < 0.01);
    CHECK(record.speed < 1.001);
    CHECK(record.acceleration < 1.001);
}

// Mirrored, turned, shifted and numbered backward, in pixels and in frames at 20 Hz.
sim::CrowdPlan disguised(sim::CrowdPlan plan) {
    using V = glm::dvec2;
    constexpr double pixels = 32;
    constexpr double frames = 20;
    const V x = steer::from_angle<V>(0.7);
    const auto moved = [&](V p) {
        return (x * p.x - steer::perpendicular(x) * p.y) * pixels + V(9000, -4000);
    };
    for (auto& [body, goal] : plan.walkers) {
        body.position = moved(body.position);
        body.radius *= pixels;
        body.max_speed *= pixels / frames;
        body.max_force *= pixels / frames / frames;
        goal = moved(goal);
    }
    std::reverse(plan.walkers.begin(), plan.walkers.end());
    for (steer::Shape<V>& shape : plan.obstacles) {
        const steer::Box<V> box = steer::bounds(shape);
        const V half = (box.max - box.min) * (pixels / 2);
        if (std::holds_alternative<steer::Circle<V>>(shape)) {
            shape = steer::Circle<V>{moved(steer::center(box)), half.x};
        } else {
            shape = steer::OrientedBox<V>{moved(steer::center(box)), half, x};
        }
    }
    plan.dt = 1;
    plan.deadline *= frames;
    plan.grace *= frames;
    plan.tolerance *= pixels;
    return plan;
}

}  // namespace

TEST_CASE("in every built-in scene all arrive in time, untouched and within their limits") {
    const auto names = sim::built_in_plans();
    REQUIRE(names.size() == 13);
    for (const std::string& name : names) {
        CAPTURE(name);
        const sim::CrowdPlan plan = *sim::read_plan(name);
        check_plan(plan);
        INFO("disguised");
        check_plan(disguised(plan));
    }
}
