// A small save can describe a level that takes long to build.

#include "tests/saving/reloaded.hpp"
#include "tests/support/battle.hpp"
#include "tests/support/generated_maps.hpp"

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

TEST_CASE("walls that only the next step would cut into the mesh count too") {
    const auto bytes = steer::save(crowd_among_walls(60));
    steer::Crowd<vec2> crowd;
    CHECK(steer::load(bytes, crowd, {.work_limit = 500'000}).status == LoadStatus::over_work_limit);
    CHECK(steer::load(bytes, crowd, {.work_limit = 5'000'000}).is_exact);
    CHECK(crowd.mesh.face_count() == 0);

    crowd.step(0.1F);
    CHECK(steer::load(steer::save(crowd), crowd).is_exact);
}

TEST_CASE("so do the copies of the mesh that the agents' masks call for") {
    steer::Crowd<vec2> crowd = crowd_among_walls(20);
    for (std::uint32_t i = 0; i < 300; ++i) crowd.add({.obstacle_mask = 2 * i + 1});
    for (const bool exact : {false, true}) {
        const steer::LoadResult result =
            steer::load(steer::save(crowd, {exact}), crowd, {.work_limit = 5'000'000});
        CHECK(result.status == LoadStatus::over_work_limit);
    }
}

// The limit grows with the bytes, so these hold at larger sizes too.
TEST_CASE("honest levels take well under the 1,000 units that each byte is allowed") {
    const auto work_per_byte = [](const steer::NavMesh<vec2>& mesh) {
        const auto bytes = steer::save(mesh, {.exact = false});
        steer::NavMesh<vec2> loaded;
        const steer::LoadResult result = steer::load(bytes, loaded);
        REQUIRE(result.status == LoadStatus::ok);
        return result.work / bytes.size();
    };
    steer::NavMesh<vec2> maze;
    maze.update(support::maze_map(48, 1));
    CHECK(work_per_byte(maze) < 500);

    steer::NavMesh<vec2> forest;
    steer::Obstacles<vec2> trees;
    steer::Random random{1};
    for (int i = 0; i < 150; ++i) trees.add(steer::Circle<vec2>{random.uniform(vec2(0), vec2(80)), 1});
    forest.update(trees);
    CHECK(work_per_byte(forest) < 500);
}

TEST_CASE("a mesh loads with a limit of just its work, and stops early under any lower one") {
    for (const auto terrain : {support::Terrain::open, support::Terrain::tiles, support::Terrain::floors}) {
        CAPTURE(terrain);
        steer::Crowd<vec2> crowd = support::Battle<vec2>(terrain).crowd;
        crowd.mesh.update(crowd.obstacles);
        const auto bytes = steer::save(crowd.mesh, {.exact = false});
        steer::NavMesh<vec2> mesh;
        const std::uint64_t needed = steer::load(bytes, mesh).work;
        CHECK(steer::load(bytes, mesh, {.work_limit = needed}).status == LoadStatus::ok);
        CHECK(steer::load(bytes, mesh, {.work_limit = needed - 1}).status == LoadStatus::over_work_limit);
        for (std::uint64_t limit = 0; limit < needed; limit += needed / 40) {
            const steer::LoadResult result = steer::load(bytes, mesh, {.work_limit = limit});
            REQUIRE(result.status == LoadStatus::over_work_limit);
            REQUIRE(result.work < limit + 20'000);
        }
    }
}
