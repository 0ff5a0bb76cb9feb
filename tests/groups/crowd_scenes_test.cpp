#include "examples/support/worlds/crowd_run.hpp"
#include "tests/support/common.hpp"
#include "tests/support/crowd_variations.hpp"

namespace {

// The record works from positions, so rounding one adds up to this much to a step's length.
template <steer::Vector2 V>
double rounding_in(const sim::CrowdPlan& plan) {
    double farthest = 0;
    for (const auto& [body, goal] : plan.walkers)
        farthest = std::max({farthest, glm::length(body.position), glm::length(goal)});
    return farthest * static_cast<double>(std::numeric_limits<steer::Scalar<V>>::epsilon());
}

template <steer::Vector2 V>
void check_plan(const sim::CrowdPlan& plan) {
    sim::CrowdRun<V> run(plan);
    support::CrowdRecord record(plan);
    while (!run.is_over()) {
        run.step();
        record.add(run.time(), [&](std::size_t i) {
            return run.vehicle(i) ? std::optional(glm::dvec2(run.vehicle(i)->position)) : std::nullopt;
        });
    }
    CHECK(run.is_done());
    CHECK(record.last_away <= plan.deadline);
    CHECK(record.aside <= plan.most_aside);
    CHECK(record.turning <= plan.most_turning);
    CHECK(record.overlap < 0.01);
    CHECK(record.wall_overlap < 0.01);
    double speed_error = 0;
    double acceleration_error = 0;
    for (const double error = rounding_in<V>(plan) / plan.dt; const auto& [body, goal] : plan.walkers) {
        speed_error = std::max(speed_error, error / body.max_speed);
        acceleration_error = std::max(acceleration_error, 2 * error / plan.dt / body.max_force);
    }
    CHECK(record.speed < 1.001 + speed_error);
    CHECK(record.acceleration < 1.001 + acceleration_error);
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
        } else if (const auto* wall = std::get_if<steer::Segment<V>>(&shape)) {
            shape = steer::Segment<V>{moved(wall->from), moved(wall->to)};
        } else {
            shape = steer::OrientedBox<V>{moved(steer::center(box)), half, x};
        }
    }
    plan.dt = 1;
    plan.deadline *= frames;
    plan.grace *= frames;
    plan.tolerance *= pixels;
    plan.most_aside *= pixels;
    return plan;
}

}  // namespace

TEST_CASE_TEMPLATE("in every built-in scene all arrive in time, untouched and within their limits", V,
                   glm::vec2, glm::dvec2) {
    const auto names = sim::built_in_plans();
    REQUIRE(names.size() == 22);
    for (const std::string& name : names) {
        CAPTURE(name);
        const sim::CrowdPlan plan = *sim::read_plan(name);
        check_plan<V>(plan);
        INFO("disguised");
        check_plan<V>(disguised(plan));
    }
}

// A quick part of `./run bench variations`: one variation of each scene, at rates that differ among them.
TEST_CASE("seeded variations of the scenes all finish, and pass") {
    int variation = 0;
    for (const std::string& name : sim::built_in_plans()) {
        CAPTURE(name);
        const support::Outcome outcome = support::play_variation(*sim::read_plan(name), ++variation);
        CHECK(outcome.lateness <= 2);
        CHECK(outcome.overlap < 0.01);
        CHECK(outcome.passes());
    }
}

TEST_CASE("fault: agents swerve in a crowd that is twice as dense as the plaza's") {
    constexpr int crowds = 4;
    double turning = 0;
    for (std::uint64_t seed = 0; seed < crowds; ++seed) {
        steer::Random random{seed};
        sim::CrowdPlan plan = *sim::read_plan("plaza");
        auto walker = plan.walkers[0];
        for (plan.walkers.clear(); plan.walkers.size() < 120;) {
            walker.vehicle.position = random.uniform(glm::dvec2(-20), glm::dvec2(20));
            const auto direction = random.direction<glm::dvec2>();
            walker.goal = walker.vehicle.position + direction * random.uniform(15.0, 24.0);
            walker.vehicle.max_speed = random.uniform(1.0, 1.6);
            const auto is_apart = [&](const auto& other) {
                return glm::distance(other.vehicle.position, walker.vehicle.position) > 1;
            };
            if (std::max(std::abs(walker.goal.x), std::abs(walker.goal.y)) <= 20 &&
                std::all_of(plan.walkers.begin(), plan.walkers.end(), is_apart))
                plan.walkers.push_back(walker);
        }
        plan.elevations.resize(plan.walkers.size());
        turning += support::play<glm::vec2>(plan).turning;
    }
    CHECK(turning / crowds < 45);
}
