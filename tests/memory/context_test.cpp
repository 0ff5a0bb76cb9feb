#include <array>

#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/danger.hpp>

#include "tests/memory/allocations.hpp"
#include "tests/support/common.hpp"

TEST_CASE("context steering never allocates") {
    const steer::Obstacles<glm::vec3> rocks{steer::Sphere<glm::vec3>{{4, 0, 0}, 1}};
    const std::array<steer::Vehicle<glm::vec3>, 1> others{{{.position = {8, 0, 0}}}};
    steer::Vehicle<glm::vec3> me;

    const auto before = support::allocations();
    steer::Context<glm::vec3> context;
    for (int step = 0; step < 600; ++step) {
        context.add_interest(steer::arrive(me, {12, 0, 0}));
        steer::mark_obstacles(me, rocks, context);
        steer::mark_agents(me, others, context);
        steer::advance(me, context.decide(), support::dt);
    }
    const auto after = support::allocations();
    CHECK(steer::has_arrived(me, {12, 0, 0}));
    CHECK(after.calls == before.calls);
}
