// Navigation meshes on open ground: gaps, areas, links, places, and meshes as values.

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include <doctest/doctest.h>

#include "tests/support/mesh_routes.hpp"

namespace {

steer::Obstacles<glm::vec2> divided_room() {
    auto obstacles = support::walled_room();
    obstacles.add(support::Rect{{-1, -10}, {1, 10}});
    return obstacles;
}

}  // namespace

TEST_CASE("a mesh lets a body through a gap that is 2% wider, and through none that is narrower") {
    using V = glm::vec2;
    // Each of these comes nearest to the x axis at (0, 0.5), or if mirrored at (0, -0.5).
    const auto jamb = [](int kind, float up) -> steer::Shape<V> {
        const V turn = glm::normalize(V(7, 1));  // keeps the gap off the even tangents of a circle
        const auto at = [&](float x, float y) { return (turn * x + steer::perpendicular(turn) * y) * up; };
        if (kind == 0) return steer::Polygon<V>{{at(0, 0.5F), at(3, 14), at(-2, 14)}};
        if (kind == 1) return steer::Polygon<V>{{at(-3, 0.5F), at(2, 0.5F), at(0, 20)}};
        if (kind == 2) return steer::Circle<V>{at(0, 6.5F), 6};
        return steer::Segment<V>{at(0, 1.5F), at(2, 14), 1};
    };
    for (int i = 0; i < 32; ++i) {
        CAPTURE(i);
        auto obstacles = support::walled_room();
        obstacles.add(jamb(i % 4, 1));
        support::Mesh mesh = support::mesh_of(obstacles);
        if (i >= 16) mesh.add_area(support::Rect{{-4, -0.2F}, {4, 0.1F}}, 1);
        obstacles.add(jamb(i / 4 % 4, -1));
        mesh.update(obstacles);
        CHECK(support::has_clear_route(mesh, obstacles, {-8, 0}, {8, 0}, 0.5F / 1.02F));
        CHECK_FALSE(support::connects(mesh, {-8, 0}, {8, 0}, 0.501F));
    }
}

TEST_CASE("a mesh's route around a circle is two tangents and an arc") {
    const auto mesh = support::mesh_of({steer::Circle<glm::vec2>{{0, 0}, 2}});
    CHECK(support::route_length(mesh, {-6, 0}, {6, 0}, {.radius = 1}) ==
          doctest::Approx(2 * std::sqrt(27.0) + std::numbers::pi).epsilon(0.01));
}

TEST_CASE("a mesh leads as near as it can to a goal that is cut off, and out of a wall") {
    const auto mesh = support::mesh_of(divided_room());
    steer::MeshSearch<glm::vec2> search;
    CHECK(search.find(mesh, {-5, -5}, {5, 3}, {.radius = 1}) == steer::RouteStatus::unreachable);
    CHECK(glm::distance(search.route().back().place.point, {-2, 3}) < 0.02F);
    CHECK(search.find(mesh, {-0.5F, 0}, {-5, 0}, {.radius = 1}) == steer::RouteStatus::found);
    CHECK(glm::distance(search.nearest(mesh, {0.5F, 9.9F}, {.radius = 1})->point, {2, 9}) < 0.03F);
    CHECK(search.nearest(mesh, {5, 5}, {.radius = 1})->point == glm::vec2(5, 5));
    CHECK(mesh.elevation({5, 5}) == 0.0F);
    CHECK_FALSE(mesh.elevation({0, 5}));
    CHECK(glm::distance(mesh.walk({-2, 0}, {2, 1}).point, {-1, 1}) < 1e-3F);
}

TEST_CASE("a mesh's routes follow the costs of areas") {
    support::Mesh mesh = support::mesh_of(support::walled_room());
    SUBCASE("mud is avoided only while that is cheaper") {
        const auto mud = mesh.add_area(support::Rect{{-1, -3}, {1, 3}}, 1);
        mesh.set_area_cost(1, 5);
        CHECK(support::route_length(mesh, {-5, 0}, {5, 0}) == doctest::Approx(12).epsilon(1e-3));
        steer::MeshSearchOptions<float> wader;
        wader.filter.costs[1] = 0.25F;
        CHECK(support::route_length(mesh, {-5, 0}, {5, 0}, wader) == doctest::Approx(10).epsilon(0.01));
        CHECK(mesh.remove_area(mud));
        CHECK_FALSE(mesh.remove_area(mud));
        CHECK(support::route_length(mesh, {-5, 0}, {5, 0}) == doctest::Approx(10));
    }
    SUBCASE("a road is taken") {
        mesh.add_area(support::Rect{{-10, 2}, {10, 3}}, 1);
        mesh.set_area_cost(1, 0.25F);
        steer::MeshSearch<glm::vec2> search;
        REQUIRE(search.connects(mesh, {-8, 0}, {8, 0}));
        double cost = 0;
        for (std::size_t i = 1; i < search.route().size(); ++i) {
            const glm::dvec2 from = search.route()[i - 1].place.point;
            const glm::dvec2 to = search.route()[i].place.point;
            cost += glm::distance(from, to) * (std::min(from.y, to.y) > 1.99 ? 0.25 : 1);
        }
        CHECK(cost == doctest::Approx(4 + 4 * std::sqrt(1 - 0.25 * 0.25)).epsilon(0.03));  // by Snell's law
    }
    SUBCASE("a gate is closed to some") {
        mesh.add_area(support::Rect{{-1, -10}, {1, 10}}, 7);
        steer::MeshSearchOptions<float> foe{.radius = 0.5F};
        foe.filter.costs[7] = steer::unlimited<float>;
        CHECK(support::route_length(mesh, {-5, 0}, {5, 0}, foe) == -1);
        CHECK(mesh.walk({-2, 0}, {0, 0}, foe.filter).point.x == doctest::Approx(-1).epsilon(1e-3));
        CHECK(support::route_length(mesh, {-5, 0}, {5, 0}, {.radius = 0.5F}) == doctest::Approx(10));
        mesh.add_area(support::Rect{{-2, 3}, {2, 5}}, 0);
        // Two tangents to circles of its radius around the opening's corners, two arcs, and the way between.
        const double arc = 0.5 * (std::atan2(3.0, 4.0) + std::asin(0.5 / 5));
        CHECK(support::route_length(mesh, {-5, 0}, {5, 0}, foe) ==
              doctest::Approx(2 * (std::sqrt(25 - 0.25) + arc) + 2).epsilon(3e-3));
    }
}

TEST_CASE("fault: a wide body passes between two closed areas") {
    for (const float gap : {0.1F, 2.9F, 3.1F}) {
        CAPTURE(gap);
        const steer::Obstacles<glm::vec2> pools{steer::Circle<glm::vec2>{{0, 5 + gap / 2}, 5},
                                                support::Rect{{-2, -9}, {2, -gap / 2}}};
        support::Mesh mesh;
        for (const auto& pool : pools.shapes()) mesh.add_area(pool, 1);
        mesh.set_area_cost(1, steer::unlimited<float>);
        CHECK(support::has_clear_route(mesh, pools, {-9, 0}, {9, 0}, 1.5F));
        CHECK((support::route_length(mesh, {-9, 0}, {9, 0}, {.radius = 1.5F}) > 25) == (gap < 3));
    }
}

TEST_CASE("fault: a wide body passes a closed area where the borders of open ones run through the gap") {
    using V = glm::vec2;
    // The lava's tip is 1 from the wall. The way around either is longer than 16.
    const steer::Obstacles<V> wall{support::Rect{{-9, -9}, {9, 0}}};
    const steer::Polygon<V> lava{{{0, 1}, {5, 20}, {-5, 20}}};
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        steer::Random random{seed};
        support::Mesh mesh = support::mesh_of(wall);
        const auto add_puddle = [&](std::uint8_t area) {
            const V center = random.uniform(V(-2, 0), V(2, 2));
            const V size = random.uniform(V(0.1F), V(6, 1));
            return mesh.add_area(
                steer::OrientedBox<V>{center, size, steer::from_angle<V>(random.uniform(-0.6F, 0.6F))}, area);
        };
        add_puddle(2);
        add_puddle(3);
        const steer::AreaHandle dries = add_puddle(2);
        mesh.add_area(lava, 1);
        mesh.set_area_cost(1, steer::unlimited<float>);
        if (seed % 2 == 0) mesh.remove_area(dries);
        CHECK(support::route_length(mesh, {-4, 1}, {4, 1}, {.radius = 0.48F}) < 9);
        CHECK(support::route_length(mesh, {-4, 1}, {4, 1}, {.radius = 0.51F}) > 16);
    }
}

TEST_CASE("fault: the nearest place to stand is too near to a wall once it is rounded") {
    const support::Mesh mesh = support::mesh_of(steer::Obstacles<glm::vec2>{
        steer::OrientedBox<glm::vec2>{{30, 20}, {4, 3}, steer::from_angle<glm::vec2>(0.4F)}});
    const auto& world = steer::detail::Internals::world(mesh);
    steer::MeshSearch<glm::vec2> search;
    steer::Random random{1};
    for (int i = 0; i < 20; ++i) {
        const auto place =
            search.nearest(mesh, random.uniform(glm::vec2(28, 18), glm::vec2(32, 22)), {.radius = 0.5F});
        REQUIRE(place);
        CHECK(stands_clear(world.walker(0.5F, {}), world.spot_at(*place)));
    }
}

TEST_CASE("a mesh's routes take links") {
    support::Mesh mesh = support::mesh_of(divided_room());
    steer::MeshSearch<glm::vec2> search;
    SUBCASE("both ways, until the link is removed") {
        const auto link = mesh.add_link({-2, 4}, {2, 4});
        REQUIRE(search.connects(mesh, {5, 0}, {-5, 0}, {.radius = 0.5F}));
        REQUIRE(search.route().size() == 4);
        CHECK(search.route()[1].link == link);
        CHECK(search.length() == doctest::Approx(14));
        CHECK(support::connects(mesh, {-5, 0}, {5, 0}));
        CHECK(mesh.remove_link(link));
        CHECK_FALSE(mesh.remove_link(link));
        CHECK_FALSE(support::connects(mesh, {-5, 0}, {5, 0}));
    }
    SUBCASE("one way, and only for some") {
        mesh.add_link({-2, 4}, {2, 4}, {.one_way = true, .area = 3});
        CHECK(support::connects(mesh, {-5, 0}, {5, 0}));
        CHECK_FALSE(support::connects(mesh, {5, 0}, {-5, 0}));
        steer::MeshSearchOptions<float> agent;
        agent.filter.costs[3] = steer::unlimited<float>;
        CHECK_FALSE(search.connects(mesh, {-5, 0}, {5, 0}, agent));
    }
    SUBCASE("a teleport that lies behind the start") {
        mesh.add_link({-5, -9}, {-5, 9}, {.cost = 0.0F});
        CHECK(support::route_length(mesh, {-5, -7}, {-5, 7}) == doctest::Approx(22));
        CHECK(support::route_length(mesh, {-5, -3}, {-5, 3}) == doctest::Approx(6));
    }
    SUBCASE("with its ends too near a wall to stand on") {
        mesh.add_link({-1.1F, 9.9F}, {1.1F, 9.9F});
        CHECK(support::route_length(mesh, {-2, 0}, {2, 0}, {.radius = 1}) ==
              doctest::Approx(22).epsilon(0.01));
    }
}

TEST_CASE("random places on a mesh are even, clear and within reach") {
    const auto mesh = support::mesh_of(divided_room());
    steer::MeshSearch<glm::vec2> search;
    steer::Random random{3};
    std::array<int, 4> counts{};
    for (int i = 0; i < 2000; ++i) {
        const auto place = search.random_place(mesh, {-3, 2}, 30, random, {.radius = 1});
        REQUIRE(place);
        REQUIRE(contains(support::Rect{{-9, -9}, {-2, 9}}, place->point));
        ++counts[(place->point.x < -5.5F ? 0U : 1U) + (place->point.y < 0 ? 0U : 2U)];
    }
    for (const int count : counts) CHECK(std::abs(count - 500) < 80);  // four standard deviations
    for (int i = 0; i < 100; ++i)
        CHECK(glm::distance(search.random_place(mesh, {-3, 2}, 1, random)->point, {-3, 2}) <= 1.0001F);
}

TEST_CASE("a mesh refuses invalid values") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    support::Mesh mesh = support::mesh_of(support::walled_room());
    const auto fingerprint = mesh.fingerprint();
    CHECK(mesh.add_area(support::Rect{{0, 0}, {nan, 1}}, 1) == steer::AreaHandle{});
    CHECK(mesh.add_area(support::Rect{{0, 0}, {1, 1}}, 64) == steer::AreaHandle{});
    CHECK(mesh.add_link({nan, 0}, {1, 1}) == steer::LinkHandle{});
    CHECK(mesh.add_link({0, 0}, {1, 1}, {.cost = -1.0F}) == steer::LinkHandle{});
    CHECK_FALSE(mesh.set_area_cost(1, 0));
    CHECK_FALSE(mesh.set_area_cost(64, 1));
    CHECK_FALSE(mesh.elevation({nan, 0}));
    CHECK(mesh.fingerprint() == fingerprint);
    steer::MeshSearch<glm::vec2> search;
    steer::Random random;
    CHECK(search.find(mesh, {nan, 0}, {1, 1}) == steer::RouteStatus::invalid);
    CHECK(search.find(mesh, {0, 0}, {1, 1}, {.radius = -1}) == steer::RouteStatus::invalid);
    CHECK(search.route().empty());
    CHECK_FALSE(search.nearest(mesh, {0, 0}, {.radius = nan}));
    CHECK_FALSE(search.random_place(mesh, {0, 0}, -1, random));
}

TEST_CASE_TEMPLATE("a mesh survives extreme magnitudes", V, glm::vec2, glm::dvec2) {
    using T = steer::Scalar<V>;
    using Limits = std::numeric_limits<T>;
    const std::array<T, 7> sizes{0, Limits::denorm_min(), T(1e-20), 1, T(1e9), T(1e30), Limits::max()};
    steer::Random random{1};
    const auto size = [&] { return sizes[random.next() % sizes.size()]; };
    const auto point = [&] {
        const V direction = random.direction<V>();
        return direction * size();
    };
    steer::MeshSearch<V> search;
    for (int i = 0; i < 60; ++i) {
        CAPTURE(i);
        steer::NavMesh<V> mesh;
        steer::Obstacles<V> obstacles;
        if (i % 3 == 1) mesh.update(steer::TileGrid(3, 3), {std::max(size(), T(1e-30)), point()});
        if (i % 3 == 2) {
            const T side = size();
            mesh.set_polygons({.vertices = {{0, 0, 0}, {side, size(), 0}, {0, 0, side}},
                               .faces = {{0, 1, 2}},
                               .baked_radius = size()});
        }
        const std::array<steer::Shape<V>, 4> shapes{
            steer::Segment<V>{point(), point(), size()}, steer::Circle<V>{point(), size()},
            steer::Polygon<V>{{point(), point(), point()}}, steer::Plane<V>{point(), point()}};
        for (const auto& shape : shapes) {
            if (random.next() % 4 == 0)
                mesh.add_area(shape, 1);
            else
                obstacles.add(shape);
            mesh.update(obstacles);
            const V start = point();
            const V goal = point();
            if (random.next() % 4 == 0) mesh.add_link(goal, point());
            const steer::MeshSearchOptions<T> agent{.radius = size()};
            search.find(mesh, start, goal, agent);
            search.random_place(mesh, start, size(), random, agent);
            static_cast<void>(mesh.walk(start, goal));
        }
        obstacles.remove(obstacles.shapes().empty() ? steer::ObstacleHandle{} : obstacles.handle_at(0));
        mesh.update(obstacles);
        CHECK(support::broken_rule(mesh) == "");
    }
}

TEST_CASE("meshes and their searches are values") {
    auto obstacles = support::walled_room();
    const auto before = obstacles;
    support::Mesh mesh = support::mesh_of(obstacles);
    const support::Mesh snapshot = mesh;
    obstacles.add(support::Rect{{-1, -10}, {1, 10}});
    mesh.update(obstacles);
    steer::MeshSearch<glm::vec2> search;
    const auto is_open = [&](const support::Mesh& any) { return search.connects(any, {-5, 0}, {5, 0}); };
    CHECK_FALSE(is_open(mesh));
    CHECK(is_open(snapshot));
    SUBCASE("the obstacles are rolled back, and take another course") {
        obstacles = before;
        obstacles.add(support::Rect{{-10, 4}, {10, 5}});
        mesh.update(obstacles);
        CHECK(is_open(mesh));
        CHECK_FALSE(support::connects(mesh, {0, 0}, {0, 8}));
    }
    SUBCASE("the mesh is rolled back") {
        mesh = snapshot;
        CHECK(is_open(mesh));
        mesh.update(obstacles);
        CHECK_FALSE(is_open(mesh));
    }
    SUBCASE("the obstacles are emptied") {
        mesh.update(steer::Obstacles<glm::vec2>{});
        CHECK(support::route_length(mesh, {-50, 0}, {50, 0}) == doctest::Approx(100));
    }
    SUBCASE("both are moved from, and used again") {
        // NOLINTBEGIN(bugprone-use-after-move)
        const support::Mesh taken = std::move(mesh);
        auto taken_search = std::move(search);
        CHECK_FALSE(taken_search.connects(taken, {-5, 0}, {5, 0}));
        CHECK(is_open(mesh));
        mesh.update(obstacles);
        CHECK_FALSE(is_open(mesh));
        // NOLINTEND(bugprone-use-after-move)
    }
}
