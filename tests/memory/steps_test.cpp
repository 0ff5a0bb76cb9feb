#include <steer/agent/blender.hpp>
#include <steer/behaviors/follow_path.hpp>
#include <steer/driving/bicycle_car.hpp>
#include <steer/driving/collision.hpp>
#include <steer/driving/driver.hpp>
#include <steer/driving/racer.hpp>
#include <steer/groups/squad.hpp>

#include "tests/memory/allocations.hpp"
#include "tests/support/common.hpp"

namespace {

// In the 600 steps after the first.
template <class Step>
std::size_t warm_allocations(const Step& step) {
    step();
    const auto before = support::allocations().calls;
    for (int i = 0; i < 600; ++i) step();
    return support::allocations().calls - before;
}

steer::Path<glm::vec2> oval_track() {
    return {{{0, 0}, {60, 0}, {60, 40}, {0, 40}}, {.closed = true, .smooth = true, .widths = {{6, 6}}}};
}

}  // namespace

TEST_CASE("a blender of path behaviors allocates nothing once warm") {
    const auto path = oval_track();
    steer::PathProgress<float> following;
    steer::PathProgress<float> staying;
    steer::Blender<glm::vec2> blender;
    blender.add("stay", [&](const auto& me, float) { return steer::stay_on_path(me, path, staying); });
    blender.add("follow", [&](const auto& me, float) { return steer::follow_path(me, path, following); });
    steer::Vehicle<glm::vec2> walker;
    std::vector<steer::Contribution<glm::vec2>> report;
    CHECK(warm_allocations([&] { steer::advance(walker, blender.blend(walker, 0.1F, report), 0.1F); }) == 0);
    CHECK(following.distance > 100);
}

TEST_CASE("a formation allocates nothing once arranged") {
    std::vector<steer::Vehicle<glm::vec2>> members(9);
    steer::Formation<glm::vec2> formation;
    formation.arrange(members);
    CHECK(warm_allocations([&] {
              for (std::size_t i = 0; i < members.size(); ++i)
                  steer::advance(members[i], steer::keep_formation(members[i], formation, i), 0.1F);
              formation.step(members, steer::arrive(formation.anchor, {-20, 10}), 0.1F);
          }) == 0);
    CHECK(steer::has_arrived(formation.anchor, {-20, 10}));
}

TEST_CASE("a squad allocates nothing on its way around a wall") {
    steer::Crowd<glm::vec2> crowd;
    crowd.obstacles = {steer::Box<glm::vec2>{{10, -4}, {11, 6}}};
    steer::Squad<glm::vec2> squad;
    for (const float y : {-3.0F, -1.5F, 0.0F, 1.5F, 3.0F}) squad.add(crowd.add({{.position = {0, y}}}));
    squad.set_goal({25, 0});
    CHECK(warm_allocations([&] {
              squad.step(crowd, 0.1F);
              crowd.step(0.1F);
          }) == 0);
    CHECK(crowd.vehicle(0).position.x > 20);
}

TEST_CASE("drivers and racers allocate nothing") {
    const steer::Obstacles<glm::vec2> walls{steer::Circle<glm::vec2>{{30, 20}, 8}};
    std::array<steer::BicycleCar<glm::vec2>, 3> cars{
        {{}, {.position = {20, -5}, .max_speed = 8}, {.position = {0, 20}}}};
    const auto circuit = steer::plan_circuit(oval_track(), steer::chassis(cars[0]));
    steer::Racer<float> racer;
    steer::PathProgress<float> progress;
    steer::Driver<glm::vec2> driver;
    const float dt = 0.05F;
    CHECK(warm_allocations([&] {
              const std::array now{steer::chassis(cars[0]), steer::chassis(cars[1]), steer::chassis(cars[2])};
              steer::advance(cars[0], steer::race(now[0], circuit, now, racer, dt), dt, walls);
              steer::advance(cars[1], steer::drive_path(now[1], circuit.line, progress, dt), dt, walls);
              const auto wish = steer::arrive(steer::vehicle(now[2]), {45, 20});
              steer::advance(cars[2], steer::drive(now[2], wish, driver, dt), dt, walls);
          }) == 0);
    CHECK(racer.progress.laps + progress.laps > 0);
}
