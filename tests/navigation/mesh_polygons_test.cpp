// Navigation meshes made of a game's own polygons, and of tiles.

#include <algorithm>
#include <cmath>
#include <limits>

#include <doctest/doctest.h>

#include "tests/support/mesh_routes.hpp"
#include "tests/support/two_floors.hpp"

namespace {

// A ground floor from x = 0 to 10, a ramp up along z at its far end, and a deck back over the ground floor.
steer::MeshPolygons<float> ramp_and_deck() {
    return {.vertices = {{0, 0, 0},
                         {10, 0, 0},
                         {10, 0, 4},
                         {0, 0, 4},
                         {14, 0, 0},
                         {14, 0, 4},
                         {14, 3, 10},
                         {10, 3, 10},
                         {14, 3, 14},
                         {10, 3, 14},
                         {4, 3, 14},
                         {4, 3, 10},
                         {0, 3, 14},
                         {0, 3, 10},
                         {0, 3, 0},
                         {4, 3, 0}},
            .faces = {{0, 1, 2, 3},
                      {1, 4, 5, 2},
                      {2, 5, 6, 7},
                      {7, 6, 8, 9},
                      {11, 7, 9, 10},
                      {13, 11, 10, 12},
                      {14, 15, 11, 13}}};
}

support::Mesh baked_mesh(const steer::MeshPolygons<float>& polygons) {
    support::Mesh mesh;
    REQUIRE(mesh.set_polygons(polygons).status == steer::MeshStatus::ok);
    CHECK(support::broken_rule(mesh) == "");
    return mesh;
}

const support::MeshPlace downstairs{glm::vec2(2, 2), 0.0F};
const support::MeshPlace upstairs{glm::vec2(2, 2), 3.0F};
const double way_up = 2 * std::sqrt(68.0) + std::hypot(6.0, 3.0) + 6;  // with the ramp's true length

}  // namespace

TEST_CASE("a route joins two floors with either axis up and in either winding") {
    for (int variant = 0; variant < 4; ++variant) {
        auto polygons = ramp_and_deck();
        if (variant % 2 == 1) {
            polygons.ground = steer::Ground::xy;
            for (auto& vertex : polygons.vertices) std::swap(vertex.y, vertex.z);
        }
        for (std::size_t i = 0; variant >= 2 && i < polygons.faces.size(); i += 2)
            std::reverse(polygons.faces[i].begin(), polygons.faces[i].end());
        const support::Mesh mesh = baked_mesh(polygons);
        CHECK(support::route_length(mesh, downstairs, upstairs) == doctest::Approx(way_up).epsilon(1e-4));
        CHECK(*mesh.elevation({{2, 2}, 1.4F}) == doctest::Approx(0));
        CHECK(*mesh.elevation({{2, 2}, 1.6F}) == doctest::Approx(3));
        CHECK(*mesh.elevation({{12, 7}, 2.5F}) == doctest::Approx(1.5));
        CHECK_FALSE(mesh.elevation({7, 7}));
        CHECK(mesh.to_place(mesh.to_position(upstairs)) == upstairs);
        CHECK(mesh.to_position(upstairs) == (variant % 2 == 1 ? glm::vec3(2, 2, 3) : glm::vec3(2, 3, 2)));
    }
}

TEST_CASE("a walk follows the surface and slides along its edge") {
    const support::Mesh mesh = baked_mesh(ramp_and_deck());
    CHECK(mesh.walk({12, 2}, {12, 8}).elevation == doctest::Approx(2));
    const auto slid = mesh.walk(upstairs, {5, 3});
    CHECK(glm::distance(slid.point, glm::vec2(4, 3)) < 1e-3F);
    CHECK(slid.elevation == doctest::Approx(3));
    CHECK(mesh.walk(downstairs, {5, 3}).point == glm::vec2(5, 3));
}

TEST_CASE("a body keeps from the edge only what it has over the baked radius") {
    auto polygons = ramp_and_deck();
    polygons.baked_radius = 1;
    const support::Mesh mesh = baked_mesh(polygons);
    CHECK(support::route_length(mesh, downstairs, upstairs, {.radius = 1}) ==
          doctest::Approx(way_up).epsilon(1e-4));
    CHECK(support::connects(mesh, downstairs, upstairs, 2.9F));
    CHECK_FALSE(support::connects(mesh, downstairs, upstairs, 3.01F));
    steer::MeshSearch<glm::vec2> search;
    CHECK(search.nearest(mesh, {6, -1}, {.radius = 1.5F})->point.y == doctest::Approx(0.5).epsilon(0.02));
}

TEST_CASE("an obstacle is cut into the floors that it names, and can be taken out again") {
    support::Mesh mesh = baked_mesh(ramp_and_deck());
    const std::size_t faces = mesh.face_count();
    steer::Obstacles<glm::vec2> obstacles;
    const auto door = obstacles.add(support::Rect{{-1, 2.5F}, {5, 3}});
    mesh.update(obstacles);
    CHECK_FALSE(mesh.elevation({{2, 2.7F}, 0.0F}));
    CHECK_FALSE(support::connects(mesh, downstairs, upstairs));
    obstacles.set_elevations(door, {-1, 1});
    mesh.update(obstacles);
    CHECK_FALSE(mesh.elevation({{2, 2.7F}, 0.0F}));
    CHECK(support::connects(mesh, downstairs, upstairs));
    obstacles.set_elevations(door, {2, 4});
    mesh.update(obstacles);
    CHECK(mesh.elevation({{2, 2.7F}, 0.0F}));
    CHECK_FALSE(support::connects(mesh, downstairs, upstairs));
    obstacles.remove(door);
    mesh.update(obstacles);
    CHECK(support::connects(mesh, downstairs, upstairs, 1.9F));
    CHECK(support::broken_rule(mesh) == "");
    CHECK(mesh.face_count() == faces);
}

TEST_CASE("bad polygons name their face and change nothing") {
    support::Mesh mesh = baked_mesh(ramp_and_deck());
    const auto refuses = [&](steer::MeshStatus status, std::size_t face, const auto& spoil) {
        auto polygons = ramp_and_deck();
        spoil(polygons);
        const auto fingerprint = mesh.fingerprint();
        const steer::MeshResult result = mesh.set_polygons(polygons);
        return result.status == status && result.face == face && mesh.fingerprint() == fingerprint &&
               support::connects(mesh, downstairs, upstairs);
    };
    using enum steer::MeshStatus;
    CHECK(refuses(bad_index, 3, [](auto& p) { p.faces[3][1] = 16; }));
    CHECK(
        refuses(not_finite, 5, [](auto& p) { p.vertices[12].y = std::numeric_limits<float>::quiet_NaN(); }));
    CHECK(refuses(not_convex, 5, [](auto& p) { p.vertices[12] = {3, 3, 11}; }));
    CHECK(refuses(not_convex, 2, [](auto& p) { std::swap(p.faces[2][0], p.faces[2][1]); }));
    CHECK(refuses(edge_with_three_faces, 7, [](auto& p) { p.faces.push_back({1, 2, 8}); }));
    CHECK(refuses(too_many_vertices, 4, [](auto& p) { p.faces[4].resize(257); }));
    CHECK(refuses(bad_area, 2, [](auto& p) { p.areas = {0, 0, 64, 0, 0, 0, 0}; }));
    CHECK(refuses(bad_area, 3, [](auto& p) { p.areas = {0, 0, 0}; }));
    CHECK(refuses(bad_radius, 0, [](auto& p) { p.baked_radius = -1; }));
    CHECK(refuses(no_ground, 0, [](auto& p) { p.faces.clear(); }));
    CHECK(refuses(no_ground, 0, [](auto& p) { p.faces = {{0, 3, 14}}; }));
}

TEST_CASE("faces with no area still join their neighbors") {
    steer::MeshPolygons<float> polygons{
        .vertices = {{0, 0, 0}, {2, 0, 0}, {2, 0, 2}, {0, 0, 2}, {4, 0, 0}, {4, 0, 2}}};
    SUBCASE("repeats") { polygons.faces = {{0, 0, 1, 2, 2, 3}, {}, {1}, {1, 2}, {1, 2, 1}, {1, 4, 5, 2, 1}}; }
    SUBCASE("a stair's riser") {
        polygons.vertices.insert(polygons.vertices.end(), {{2, 1, 0}, {2, 1, 2}, {4, 1, 0}, {4, 1, 2}});
        polygons.faces = {{0, 1, 2, 3}, {6, 8, 9, 7}};
        SUBCASE("a quad") { polygons.faces.push_back({1, 6, 7, 2}); }
        SUBCASE("two triangles") { polygons.faces.insert(polygons.faces.end(), {{1, 6, 7}, {1, 7, 2}}); }
    }
    SUBCASE("a sliver at a T-junction") {
        polygons.vertices.emplace_back(2, 0, 0.5F);
        polygons.faces = {{0, 1, 2, 3}, {1, 6, 2}, {1, 4, 6}, {6, 4, 5, 2}};
    }
    CHECK(support::route_length(baked_mesh(polygons), {1, 1}, {3, 1}, {.radius = 0.9F}) ==
          doctest::Approx(2));
}

TEST_CASE("the areas of polygons come back when an added area is removed") {
    auto polygons = ramp_and_deck();
    polygons.areas = {0, 0, 5, 0, 0, 0, 0};
    support::Mesh mesh = baked_mesh(polygons);
    mesh.set_area_cost(5, steer::unlimited<float>);
    const auto carpet = mesh.add_area(support::Rect{{11, 3}, {13, 11}}, 1);
    CHECK(support::connects(mesh, downstairs, upstairs));
    mesh.remove_area(carpet);
    CHECK_FALSE(support::connects(mesh, downstairs, upstairs));
}

TEST_CASE("a mesh of tiles follows their changes, costs and layout") {
    steer::TileGrid grid(5, 5, [](steer::Cell cell) { return cell.x != cell.y; });
    const steer::GridLayout<glm::vec2> layout{2, {100, -50}};
    const glm::vec2 start = layout.to_world({0.5, 2.5});
    const glm::vec2 goal = layout.to_world({4.5, 2.5});
    support::Mesh mesh;
    mesh.update(grid, layout);
    CHECK_FALSE(support::connects(mesh, start, goal));  // not even a point passes between diagonal tiles
    CHECK_FALSE(mesh.elevation(layout.to_world({-0.1, 2.5})));
    grid.set_blocked({2, 2}, false);
    mesh.update(grid, layout);
    CHECK(support::route_length(mesh, start, goal, {.radius = 0.98F}) == doctest::Approx(8));

    grid = steer::TileGrid(5, 5);
    grid.set_cost({2, 2}, 10);
    mesh.update(grid, layout);
    CHECK(support::route_length(mesh, start, goal) == doctest::Approx(2 + 2 * std::sqrt(10.0)).epsilon(1e-3));
    grid.set_cost({2, 2}, 1);
    mesh.update(grid, layout);
    CHECK(support::route_length(mesh, start, goal) == doctest::Approx(8));
    mesh.update(grid);
    CHECK(support::connects(mesh, {1, 1}, {4, 4}));
    mesh.update(steer::TileGrid());
    CHECK_FALSE(support::connects(mesh, {1, 1}, {4, 4}));
}

TEST_CASE("a route up a ramp pays no heed to the floor beside and under it") {
    // The ramp climbs along z = 16 from x = 12 to 24. The hall ends right under its side, or reaches past
    // that.
    for (const float hall_end : {15.7F, 16.0F, 16.4F, 24.0F}) {
        support::Mesh mesh;
        mesh.set_polygons(support::hall_with_balcony(hall_end));
        steer::Random random{4};
        steer::MeshSearch<glm::vec2> search;
        for (int trial = 0; trial < 150; ++trial) {
            CAPTURE(hall_end);
            CAPTURE(trial);
            steer::Obstacles<glm::vec2> pillar;
            const glm::vec2 center = random.uniform(glm::vec2(16, 12), glm::vec2(23, 18));
            pillar.set_elevations(pillar.add(steer::Circle<glm::vec2>{center, 0.5F}), {.high = 0.5F});
            mesh.update(pillar);
            support::MeshPlace start = random.uniform(glm::vec2(1, 1), glm::vec2(14, 15));
            if (trial % 5 == 0) start = {2, 16.6F};
            support::MeshPlace goal(random.uniform(glm::vec2(25, 5), glm::vec2(35, 21)), 4);
            if (trial % 2 == 0) std::swap(start, goal);
            REQUIRE(search.connects(mesh, start, goal, {.radius = 0.5F}));
            for (const auto& waypoint : search.route()) {
                const glm::vec2 point = waypoint.place.point;
                start = mesh.walk(start, point);
                REQUIRE(glm::distance(start.point, point) < 1e-3F);
                REQUIRE(std::abs(start.elevation - waypoint.place.elevation) < 1e-3F);
                // Nothing on the ramp calls for a bend.
                REQUIRE((point.x < 13 || point.x > 23 || point.y < 16 || start.elevation == 0));
            }
        }
    }
}
