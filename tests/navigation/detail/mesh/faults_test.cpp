// Small levels on which the mesh once went wrong.

#include <cmath>

#include <doctest/doctest.h>

#include "tests/support/mesh_routes.hpp"

TEST_CASE("a route between two points beyond the lattice does not bend at its corners") {
    const auto mesh = support::mesh_of({support::Rect{{0, 0}, {1, 1}}});
    CHECK(support::route_length(mesh, {300, 0}, {0, 400}, {.radius = 0.5F}) == doctest::Approx(500));
    CHECK(support::route_length(mesh, {300, 2}, {-300, 802}, {.radius = 0.5F}) == doctest::Approx(1000));
    CHECK(support::route_length(mesh, {-300, 0.5F}, {0.5F, 401}) ==
          doctest::Approx(std::hypot(300.5, 400.5)));
}

TEST_CASE("a route keeps clear of a corner that lies beyond its goal") {
    using Wall = steer::Segment<glm::vec2>;
    const steer::Obstacles<glm::vec2> obstacles{Wall{{7, 9}, {8, 11}}, Wall{{8, 0}, {10, 0}}};
    CHECK(
        support::has_clear_route(support::mesh_of(obstacles), obstacles, {0, 10.8F}, {11.92F, 3.99F}, 4.34F));
}

TEST_CASE("a route keeps clear of the walls where an area's corners are near them") {
    const steer::Obstacles<glm::vec2> obstacles{support::Rect{{7, 2}, {11, 4}}};
    support::Mesh mesh = support::mesh_of(obstacles);
    mesh.add_area(steer::Segment<glm::vec2>{{7, 1}, {7.5F, 5}}, 1);
    for (const float cost : {1.0F, 3.0F, 0.5F}) {
        mesh.set_area_cost(1, cost);
        for (int i = 0; i < 10; ++i)
            CHECK(
                support::has_clear_route(mesh, obstacles, {2, static_cast<float>(i) / 2}, {12, 2.5F}, 0.52F));
    }
}

TEST_CASE("a corner at which two shapes touch has its gaps") {
    for (const float flip : {1.0F, -1.0F}) {
        auto obstacles = support::walled_room();
        obstacles.add(steer::Polygon<glm::vec2>{{{0, 9 * flip}, {-3, -11 * flip}, {-1, -11 * flip}}});
        obstacles.add(steer::Polygon<glm::vec2>{{{0, 9 * flip}, {1, -11 * flip}, {3, -11 * flip}}});
        const auto mesh = support::mesh_of(obstacles);
        CHECK(support::connects(mesh, {-6, 0}, {6, 0}, 0.49F));
        CHECK_FALSE(support::connects(mesh, {-6, 0}, {6, 0}, 0.51F));
    }
}

TEST_CASE("the gap between a circle and a tile keeps its width") {
    steer::TileGrid grid(20, 10);
    const glm::vec2 center(10, 2);
    support::Mesh mesh;
    mesh.update(grid);
    mesh.update(steer::Obstacles<glm::vec2>{steer::Circle<glm::vec2>{center, 4.7F}});
    for (int y = 7; y < 10; ++y) grid.set_blocked({11, y}, true);
    mesh.update(grid);
    CHECK(support::connects(mesh, {1, 8}, {19, 8}, (glm::distance(center, {11, 7}) - 4.7F) / 2 / 1.02F));
}

TEST_CASE("a point that is cut off goes to the tip of a narrow wedge") {
    auto obstacles = support::walled_room();
    obstacles.add(steer::Polygon<glm::vec2>{{{0, 0}, {-1, -10}, {-10, -10}, {-10, 0}}});
    obstacles.add(steer::Polygon<glm::vec2>{{{0, 0}, {1, -10}, {10, -10}, {10, 0}}});
    steer::MeshSearch<glm::vec2> search;
    CHECK_FALSE(search.connects(support::mesh_of(obstacles), {0, -9}, {0.5F, 1}));
    CHECK(glm::length(search.route().back().place.point) < 0.01F);
}
