// Landmarks must make searches shorter and no route longer, whatever then happens to the level.

#include <steer/saving/save.hpp>

#include "tests/support/common.hpp"
#include "tests/support/generated_maps.hpp"
#include "tests/support/level_scene.hpp"
#include "tests/support/mesh_routes.hpp"

namespace mesh_landmarks {
namespace {

using glm::vec2;
using support::Mesh;
using support::Rect;
namespace mesh = steer::detail::mesh;

constexpr int side = 241;

steer::TileGrid maze() {
    steer::TileGrid grid = support::maze_map(side, 5);
    for (int i = 0; i < 80; ++i)
        grid.set_blocked({6 * (1 + i * 7 % 39), 6 * (i / 2) + 3}, false);  // for loops
    return grid;
}

steer::Obstacles<vec2> maze_walls() {
    steer::Obstacles<vec2> obstacles;
    for (const Rect& wall : support::walls_of(maze())) obstacles.add(wall);
    return obstacles;
}

vec2 any_room(steer::Random& random) { return glm::floor(random.uniform(vec2(0), vec2(40))) * 6.0F + 3.5F; }

// A search takes no notice of landmarks in a level with a link, and this link leads nowhere.
Mesh without_landmarks(Mesh level) {
    level.add_link(vec2(2, 2), vec2(3, 2), {.cost = 100});
    return level;
}

steer::detail::Budget work_in(const Mesh& level) {
    const auto& world = steer::detail::Internals::world(level);
    const mesh::Walker walker = world.walker(0.3F, mesh::no_filter);
    steer::Random random{1};
    steer::detail::Budget budget = 0xffffff;
    for (int i = 0; i < 100; ++i) {
        const mesh::Spot goal = world.spot_at(any_room(random));
        mesh::CorridorSearch search;
        search.begin(walker, goal, world.spot_at(any_room(random)));
        search.run(walker, budget);
    }
    return 0xffffff - budget;
}

void check_work(const Mesh& level) { CHECK(10 * work_in(level) < 8 * work_in(without_landmarks(level))); }

void check_routes(const Mesh& level) {
    const Mesh plain = without_landmarks(level);
    steer::Random random{2};
    for (int i = 0; i < 100; ++i) {
        const vec2 start = any_room(random);
        const vec2 goal = any_room(random);
        const float radius = i % 2 == 0 ? 0.3F : 1;
        CHECK(support::route_length(level, start, goal, {.radius = radius}) ==
              doctest::Approx(support::route_length(plain, start, goal, {.radius = radius})).epsilon(0.002));
    }
}

TEST_CASE("landmarks outlast obstacles that come and go, and a save") {
    steer::Obstacles<vec2> obstacles = maze_walls();
    Mesh level = support::mesh_of(obstacles);
    check_work(level);
    check_routes(level);

    const auto crate = obstacles.add(Rect{{70, 70}, {75, 75}});
    obstacles.add(Rect{{30, 100}, {37, 107}});
    level.update(obstacles);
    check_routes(level);
    obstacles.remove(crate);
    level.update(obstacles);
    check_work(level);

    Mesh loaded;
    REQUIRE(steer::load(steer::save(level, {.exact = true}), loaded).status == steer::LoadStatus::ok);
    CHECK(work_in(loaded) == work_in(level));
}

TEST_CASE("routes take the shortcuts that a level gains after its landmarks were placed") {
    SUBCASE("among obstacles") {
        steer::Obstacles<vec2> obstacles = maze_walls();
        Mesh level = support::mesh_of(obstacles);
        for (std::size_t i = 0; i < 20; ++i) obstacles.remove(obstacles.handle_at(10 + 7 * i));
        level.update(obstacles);
        check_routes(level);
    }
    SUBCASE("on tiles") {
        steer::TileGrid grid = maze();
        Mesh level;
        level.update(grid);
        check_work(level);
        for (int x = 1; x < side - 1; ++x) grid.set_blocked({x, 75}, false);
        level.update(grid);
        check_routes(level);
    }
}

}  // namespace
}  // namespace mesh_landmarks
