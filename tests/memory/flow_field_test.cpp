#include <steer/navigation/follow_flow.hpp>

#include "tests/memory/allocations.hpp"
#include "tests/support/common.hpp"
#include "tests/support/generated_maps.hpp"

TEST_CASE("a warm flow field is rebuilt, updated and followed without allocating") {
    steer::TileGrid grid = support::rooms_map(96);
    steer::FlowField field;
    steer::Vehicle<glm::vec2> unit{.position = {5.5F, 5.5F}};
    field.build(grid, {40, 40});
    grid.set_blocked({30, 30}, true);
    field.update(grid);

    const auto warm = support::allocations();
    const steer::RouteStatus status = field.build(grid, {10, 20});
    grid.set_blocked({30, 30}, false);
    field.update(grid);
    for (int step = 0; step < 600; ++step)
        steer::advance(unit, steer::follow_flow(unit, field, grid, support::dt), support::dt);
    const auto after = support::allocations();
    CHECK(status == steer::RouteStatus::found);
    CHECK(support::apart(unit.position, {10.5F, 20.5F}) < 1e-3);
    CHECK(after.calls == warm.calls);
}
