#include <steer/navigation/grid_search.hpp>

#include "tests/memory/allocations.hpp"
#include "tests/support/common.hpp"
#include "tests/support/generated_maps.hpp"

TEST_CASE("a grid and a search take at most 32 bytes a cell, and nothing more once warm") {
    const auto before = support::allocations();
    steer::TileGrid grid = support::rooms_map(256);
    steer::GridSearch search;
    int found = 0;
    const auto search_all_ways = [&] {
        for (const float cost : {1.0F, 2.0F}) {
            grid.set_cost({5, 5}, cost);
            found += search.find(grid, {1, 1}, {230, 230}) == steer::RouteStatus::found ? 1 : 0;
        }
        found += search.find_any_angle(grid, {1, 1}, {230, 230}) == steer::RouteStatus::found ? 1 : 0;
    };
    search_all_ways();
    const auto warm = support::allocations();
    search_all_ways();
    const auto after = support::allocations();
    CHECK(found == 6);
    CHECK(warm.live_bytes - before.live_bytes <= 32 * grid.cell_count());
    CHECK(after.calls == warm.calls);
}
