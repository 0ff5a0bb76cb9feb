// A crowd on baked ground, judged against the level's triangles. `./run bench trips` plays far longer.

#include "tests/baking/baked.hpp"
#include "tests/support/generated_town.hpp"
#include "tests/support/level_trips.hpp"

namespace baking {

TEST_CASE("agents of three sizes all end their trips through a town, and none enters its triangles") {
    support::LevelTrips game(support::generated_town(2, 1), {.max_drop = 3.5F}, 18, 1);
    REQUIRE(game.crowd.size() == 18);
    game.play(20);
    CHECK(game.finish(60) == 0);
    CHECK((game.trips > 30 && game.touches == 0));
}

}  // namespace baking
