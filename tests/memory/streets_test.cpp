#include "examples/support/worlds/town_traffic.hpp"
#include "tests/memory/allocations.hpp"
#include "tests/support/common.hpp"

TEST_CASE("motorists allocate nothing") {
    using Car = steer::BicycleCar<glm::vec2>;
    const sim::StreetGrid grid{.columns = 3, .rows = 2};
    sim::TownTraffic<Car> town{steer::plan_streets(grid.lanes<glm::vec2>(), steer::chassis(Car{}))};
    steer::Random random{1};
    REQUIRE(town.scatter(std::vector<Car>(12), random));
    town.pick_turns(random);
    const auto before = support::allocations().calls;
    for (int step = 0; step < 300; ++step) {
        town.step(0.1F);
        town.pick_turns(random);
    }
    CHECK(support::allocations().calls == before);
    CHECK(town.longest_wait > 0);
}
