#include "examples/support/worlds/visitors.hpp"

#include <doctest/doctest.h>

#include "examples/support/worlds/blocks.hpp"

TEST_CASE("visitors start on the floor and not on the roof, and a click through the roof is for the floor") {
    for (const float meter : {1.0F, 100.0F}) {
        sim::Blocks hall;
        hall.block(meter * glm::vec3(0, -1, 0), meter * glm::vec3(16, 0, 16));
        hall.block(meter * glm::vec3(0, 4, 0), meter * glm::vec3(16, 5, 16));
        sim::Visitors visitors(steer::Bake(hall.level, {.step_height = meter / 2}), meter, 6, 1);
        REQUIRE(visitors.crowd.size() == 6);

        const std::array hits{meter * glm::vec3(12, 5, 12), meter * glm::vec3(3, 0, 3)};
        visitors.send(hits);
        for (int step = 0; step < 1200; ++step) visitors.crowd.step(sim::Visitors::dt);
        CHECK(visitors.count(steer::CrowdStatus::arrived) == 6);
        for (const auto& agent : visitors.crowd.agents())
            CHECK(glm::distance(visitors.crowd.mesh.to_position({agent.vehicle.position, agent.elevation}),
                                hits[1]) < 3 * meter);

        visitors.send(std::span(hits).first(1));
        visitors.gather();
        CHECK(std::abs(visitors.crowd.agents()[0].elevation / meter - 5) < 0.05F);
    }
}
