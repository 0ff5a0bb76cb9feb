// A small save can describe a level that takes long to build.

#include "tests/saving/reloaded.hpp"
#include "tests/support/battle.hpp"

using glm::vec2;
using steer::LoadStatus;

namespace {

// Half of the walls cross the other half.
steer::Crowd<vec2> crowd_among_walls(int count) {
    steer::Crowd<vec2> crowd;
    const float side = static_cast<float>(count) / 2;
    for (int i = 0; i < count / 2; ++i) {
        const auto at = static_cast<float>(i);
        crowd.obstacles.add(steer::Segment<vec2>{{at, -1}, {at, side}, 0.05F});
        crowd.obstacles.add(steer::Segment<vec2>{{-1, at}, {side, at}, 0.05F});
    }
    return crowd;
}

}  // namespace

TEST_CASE("1,000 walls that cross are over the default limit") {
    const auto bytes = steer::save(crowd_among_walls(1000), {.exact = false});
    steer::Crowd<vec2> crowd;
    const steer::LoadResult result = steer::load(bytes, crowd);
    CHECK(result.status == LoadStatus::over_work_limit);
    CHECK(static_cast<double>(result.work) < 1.2 * (20e6 + 1000.0 * static_cast<double>(bytes.size())));
    CHECK(crowd.obstacles.shapes().empty());
}

TEST_CASE("a load passes with a limit of just its work, and stops early under any lower one") {
    for (const auto terrain : {support::Terrain::open, support::Terrain::tiles, support::Terrain::floors}) {
        CAPTURE(terrain);
        const auto bytes = steer::save(support::Battle<vec2>(terrain).crowd, {.exact = false});
        steer::Crowd<vec2> crowd;
        const std::uint64_t needed = steer::load(bytes, crowd).work;
        CHECK(steer::load(bytes, crowd, {.work_limit = needed}).status == LoadStatus::ok);
        CHECK(steer::load(bytes, crowd, {.work_limit = needed - 1}).status == LoadStatus::over_work_limit);
        for (std::uint64_t limit = 0; limit < needed; limit += needed / 40) {
            const steer::LoadResult result = steer::load(bytes, crowd, {.work_limit = limit});
            REQUIRE(result.status == LoadStatus::over_work_limit);
            REQUIRE(result.work < limit + 20'000);
        }
    }
}
