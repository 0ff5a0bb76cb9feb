// Navigation meshes of seeded levels, against brute force and the visibility graph.

#include <doctest/doctest.h>

#include <steer/navigation/obstacle_graph.hpp>
#include <steer/navigation/plan_route.hpp>

#include "tests/support/mesh_routes.hpp"
#include "tests/support/random_level.hpp"

namespace {

template <steer::Vector2 V>
void judge_random_level(int seed, support::LevelGround ground, bool has_lava = false) {
    CAPTURE(seed);
    support::RandomLevel<V> level(static_cast<std::uint64_t>(seed), ground, has_lava);
    for (int changes = 0; changes < 6; ++changes, level.change()) {
        CAPTURE(changes);
        REQUIRE(support::broken_rule(level.mesh) == "");
        REQUIRE(level.ground_fault() == "");
        for (int i = 0; i < 4; ++i) REQUIRE(level.route_fault() == "");
    }
}

steer::Shape<glm::vec2> scattered_shape(steer::Random& random) {
    const glm::vec2 center = random.uniform(glm::vec2(-9), glm::vec2(9));
    const glm::vec2 size = random.uniform(glm::vec2(0.2F), glm::vec2(2));
    if (random.next() % 3 == 0) return steer::Circle<glm::vec2>{center, size.x};
    return steer::OrientedBox<glm::vec2>{center, size, random.direction<glm::vec2>()};
}

}  // namespace

TEST_CASE("a mesh agrees with brute force after any series of changes") {
    for (const auto ground : {support::LevelGround::open, support::LevelGround::tiles,
                              support::LevelGround::polygons, support::LevelGround::chunks}) {
        CAPTURE(ground);
        for (int seed = 0; seed < 6; ++seed) {
            judge_random_level<glm::vec2>(seed, ground);
            judge_random_level<glm::dvec2>(100 + seed, ground);
        }
    }
}

// Between them, these have gaps of equal width at one corner, corners a step apart, gaps that cross, needles
// along a polygon's edge, and a polygon that loses its corner to rounding.
TEST_CASE("cuts that nearly meet a polygon's edge or vertex agree with brute force") {
    for (const int seed : {197, 2295, 2875, 3155, 3173, 3631, 3979, 4333, 4465})
        judge_random_level<glm::dvec2>(seed, support::LevelGround::polygons);
    for (const int seed : {3530, 3754}) judge_random_level<glm::vec2>(seed, support::LevelGround::polygons);
}

// These have thin walls along seams, seams through a vertex where two corners touch, and tiny edges at a
// seam's ends.
TEST_CASE("chunks that come and go among obstacles agree with brute force") {
    for (const int seed : {158, 772, 856, 924, 1152, 1970, 5176})
        judge_random_level<glm::dvec2>(seed, support::LevelGround::chunks);
    for (const int seed : {27, 149, 1477}) judge_random_level<glm::vec2>(seed, support::LevelGround::chunks);
    for (int seed = 0; seed < 30; ++seed) judge_random_level<glm::vec2>(seed, support::LevelGround::chunks);
}

TEST_CASE("a mesh that followed changes has the routes of a fresh one and of the visibility graph") {
    steer::Random random{5};
    for (const float radius : {0.1F, 0.3F, 0.6F}) {
        steer::Obstacles<glm::vec2> obstacles = support::walled_room();
        for (int i = 0; i < 20; ++i) obstacles.add(scattered_shape(random));
        support::Mesh mesh = support::mesh_of(obstacles);
        for (std::size_t i = 0; i < 40; ++i) {
            obstacles.move(obstacles.handle_at(4 + i % 20), scattered_shape(random));
            mesh.update(obstacles);
        }
        const support::Mesh fresh = support::mesh_of(obstacles);
        const auto graph = steer::generate_graph(obstacles, radius);
        steer::RouteSearch search;
        std::vector<glm::vec2> points;
        for (int i = 0; i < 100; ++i) {
            const glm::vec2 start = random.uniform(glm::vec2(-9), glm::vec2(9));
            const glm::vec2 goal = random.uniform(glm::vec2(-9), glm::vec2(9));
            if (nearest(obstacles, start, radius + 0.1F) || nearest(obstacles, goal, radius + 0.1F)) continue;
            double expected = -1;
            if (steer::plan_route<glm::vec2>({obstacles, graph, search}, start, goal, radius, points) ==
                steer::RouteStatus::found) {
                expected = 0;
                for (std::size_t k = 1; k < points.size(); ++k)
                    expected += static_cast<double>(glm::distance(points[k - 1], points[k]));
            }
            CHECK(support::route_length(mesh, start, goal, {.radius = radius}) ==
                  doctest::Approx(expected).epsilon(0.02));
            CHECK(support::route_length(fresh, start, goal, {.radius = radius}) ==
                  doctest::Approx(expected).epsilon(0.02));
        }
    }
}

TEST_CASE("a mesh does not grow while an obstacle moves about") {
    for (const bool has_polygons : {false, true}) {
        CAPTURE(has_polygons);
        steer::Random random{9};
        steer::Obstacles<glm::vec2> obstacles;
        for (int i = 0; i < 20; ++i) obstacles.add(scattered_shape(random));
        support::Mesh mesh;
        if (has_polygons) mesh.set_polygons(support::square_floor(8));
        mesh.add_area(scattered_shape(random), 1);
        mesh.update(obstacles);
        const std::size_t faces = mesh.face_count();
        const auto mover = obstacles.add(scattered_shape(random));
        for (int i = 0; i < 100; ++i) {
            obstacles.move(mover, scattered_shape(random));
            mesh.update(obstacles);
        }
        obstacles.remove(mover);
        mesh.update(obstacles);
        CHECK(support::broken_rule(mesh) == "");
        CHECK(mesh.face_count() < faces + faces / 5);
    }
}

TEST_CASE("a mesh does not grow while a wall slides among areas") {
    support::Mesh mesh;
    steer::Obstacles<glm::vec2> obstacles{support::Rect{{-4, -2}, {8, 0}}};
    for (const glm::vec2 corner : {glm::vec2(-2, 2), {4, 2}, {-2, 5}, {4, 5}})
        mesh.add_area(support::Rect{corner, corner + 2.0F}, 1);
    const auto wall = obstacles.add(support::Rect{{0.2F, 8}, {0.7F, 10}});
    obstacles.add(support::Rect{{-4, 30}, {8, 32}});
    mesh.update(obstacles);
    const std::size_t faces = mesh.face_count();
    for (int i = 0; i < 300; ++i) {
        const glm::vec2 corner(0.2F + 0.01F * static_cast<float>(i), 8);
        obstacles.move(wall, support::Rect{corner, corner + glm::vec2(0.5F, 2)});
        mesh.update(obstacles);
    }
    CHECK(mesh.face_count() < 2 * faces);
}

TEST_CASE("fault: the bound on gaps does not follow the areas, so each new one takes longer to add") {
    support::Mesh mesh;
    const auto widest_gap = [&] {
        const auto& surface = steer::detail::Internals::world(mesh).level().surface;
        return surface.mesh.widest_gap * surface.lattice.step;
    };
    // It is 16 mean spacings, as of a survey that may have seen only two thirds of the areas.
    constexpr int side = 25;
    constexpr double spacing = 10;
    std::vector<steer::AreaHandle> areas;
    for (int i = 0; i < side * side; ++i) {
        // In this order, they soon span the whole square.
        const int cell = i * 263 % (side * side);
        const glm::vec2 corner = glm::dvec2(glm::ivec2(cell % side, cell / side)) * spacing;
        areas.push_back(mesh.add_area(support::Rect{corner, corner + 1.0F}, 1));
    }
    CHECK(widest_gap() < 16 * spacing * std::sqrt(1.5));

    for (; areas.size() > 100; areas.pop_back()) mesh.remove_area(areas.back());
    CHECK(widest_gap() > 2 * 16 * spacing);
}

TEST_CASE("closed areas keep a body out as obstacles do") {
    for (const auto ground :
         {support::LevelGround::open, support::LevelGround::tiles, support::LevelGround::chunks}) {
        CAPTURE(ground);
        for (int seed = 0; seed < 12; ++seed) judge_random_level<glm::dvec2>(seed, ground, true);
    }
}
