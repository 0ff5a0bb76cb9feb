#include <steer/behaviors/arrive.hpp>
#include <steer/navigation/navigate.hpp>
#include <steer/navigation/volume_search.hpp>

#include "tests/support/common.hpp"
#include "tests/support/hangar.hpp"

using glm::vec3;
using steer::RouteStatus;
using steer::VolumeStatus;

TEST_CASE_TEMPLATE("a ball finds a hatch that it only just fits, in any units", V, glm::vec3, glm::dvec3) {
    using T = steer::Scalar<V>;
    steer::VolumeSearch<V> search;
    for (const T unit : {T(0.001), T(1), T(70)}) {
        const steer::NavVolume<V> volume(support::hatch<V>(T(2.2), unit));
        const V start = V(-9, 7, -4) * unit;
        const V goal = V(12, 5, 9) * unit;
        for (const T radius : {T(0), T(0.1), T(1), T(2.1)}) {
            REQUIRE(search.find(volume, start, goal, {.radius = radius * unit}) == RouteStatus::found);
            CHECK(search.length() < 30 * unit);  // it is 28.9 by way of the hatch's middle
        }
        REQUIRE(search.find(volume, start, goal, {.radius = T(2.25) * unit}) == RouteStatus::found);
        CHECK(search.length() > 590 * unit);
    }
}

TEST_CASE("a route around a sphere is within a hundredth of the tangents and the arc") {
    const steer::NavVolume<vec3> volume({steer::Sphere<vec3>{{0, 0, 0}, 9}});
    steer::VolumeSearch<vec3> search;
    REQUIRE(search.find(volume, {-20, 0, 0}, {20, 0, 0}, {.radius = 1}) == RouteStatus::found);
    const float shortest = 2 * std::sqrt(300.0F) + 10 * steer::pi<float> / 3;
    CHECK((search.length() >= shortest && search.length() < shortest * 1.01F));
}

TEST_CASE("a route to a sealed goal ends as near as it can, from either side, until a wall goes") {
    steer::Obstacles<vec3> walls = support::hangar<vec3>(50, true);
    steer::NavVolume<vec3> volume(walls);
    steer::VolumeSearch<vec3> search;
    const vec3 inside(40, 3, -7);
    const vec3 outside(-90, 20, 5);
    CHECK(search.find(volume, outside, inside, {.radius = 0.5F}) == RouteStatus::unreachable);
    CHECK(support::apart(search.route().back(), {51.5F, 3, -7}) < 0.05);
    CHECK(search.find(volume, inside, outside, {.radius = 0.5F}) == RouteStatus::unreachable);
    CHECK(support::apart(search.route().back(), {-49.5F, 20, 5}) < 0.05);

    REQUIRE(search.find(volume, outside, inside, {.radius = 0.5F, .slice = 100}) == RouteStatus::searching);
    walls.remove(walls.handle_at(1));
    volume.update(walls);
    while (search.resume(volume) == RouteStatus::searching) {
    }
    CHECK((search.resume(volume) == RouteStatus::found && search.route().size() == 2));
}

TEST_CASE("a volume names what it refuses, and stays as it was") {
    steer::NavVolume<vec3> volume;
    const std::vector<vec3> vertices{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, steer::unlimited<float>, 0}};
    const auto refusal = [&](const std::vector<std::uint32_t>& indices) {
        const steer::VolumeResult result = volume.add(vertices, indices);
        return std::pair(result.status, static_cast<int>(result.index));
    };
    CHECK(refusal({0, 1, 2, 0, 1, 4}) == std::pair(VolumeStatus::bad_index, 1));
    CHECK(refusal({0, 1, 2, 0}) == std::pair(VolumeStatus::bad_index, 1));
    CHECK(refusal({0, 1, 3}) == std::pair(VolumeStatus::not_finite, 0));
    CHECK(refusal({}).first == VolumeStatus::empty);
    CHECK(refusal(std::vector<std::uint32_t>(3 * (volume.max_items + 1))).first == VolumeStatus::too_large);
    CHECK(volume.add({.cells = {{0, 0, 0}}, .cell_size = 0}).status == VolumeStatus::bad_size);
    CHECK(volume.add({.cells = {{0, 0, 0}, {9, 0, 0}}, .cell_size = 1e38F}).index == 1);
    CHECK((volume.fingerprint() == 0 && !volume.remove({})));

    steer::VolumeSearch<vec3> search;
    CHECK(search.find(volume, vertices[0], vertices[3]) == RouteStatus::invalid);
    CHECK(search.find(volume, vertices[0], vertices[1], {.radius = -1}) == RouteStatus::invalid);
    CHECK((search.route().empty() && !search.nearest(volume, vertices[3])));
    CHECK((search.find(volume, vertices[0], vertices[0]) == RouteStatus::found && search.length() == 0));
}

TEST_CASE("a search does not mistake a part for another with the same bounds") {
    steer::VolumeSearch<vec3> search;
    for (const int hole : {-3, 3}) {
        steer::Voxels<float> wall;
        for (int i = 0; i < 41 * 41; ++i) wall.cells.emplace_back(0, i % 41 - 20, i / 41 - 20);
        std::erase(wall.cells, glm::ivec3(0, hole, 0));
        steer::NavVolume<vec3> volume;
        volume.add(wall);
        search.find(volume, {-4, 0.5F, 0.5F}, {5, 0.5F, 0.5F}, {.radius = 0.4F});
        CHECK(search.length() < 11.5F);
    }
}

TEST_CASE("casts at a volume name the game's obstacle, also after a shift of the origin") {
    steer::Obstacles<vec3> rocks;
    rocks.remove(rocks.add(steer::Sphere<vec3>{}));
    const steer::ObstacleHandle rock = rocks.add(steer::Sphere<vec3>{{10, 0, 0}, 2});
    steer::NavVolume<vec3> volume(rocks);
    volume.add({.cells = {{-6, 0, 0}}});
    volume.add(std::array<vec3, 3>{{{-9, 4, -9}, {9, 4, -9}, {0, 4, 9}}},
               std::array<std::uint32_t, 3>{0, 1, 2});
    rocks.shift_origin({100, 0, 0});
    volume.shift_origin({100, 0, 0});
    volume.update(rocks);
    const vec3 from(-100, 0, 0);
    CHECK(steer::cast(volume, {from, {0, 0, 0}, 1})->obstacle == rock);
    CHECK(steer::cast(volume, {from, {-200, 0, 0}, 1})->distance == doctest::Approx(4));
    CHECK(steer::nearest(volume, from)->point == vec3(-100, 4, 0));
}

TEST_CASE("random places are spread evenly over what can be reached") {
    const steer::NavVolume<vec3> volume(support::hangar<vec3>(4, true));
    steer::VolumeSearch<vec3> search;
    steer::Random random{1};
    int in_middle = 0;
    for (int i = 0; i < 120; ++i) {
        const vec3 place =
            glm::abs(search.random_place(volume, {2, 2, 2}, 30, random, {.radius = 1}).value());
        REQUIRE(std::max({place.x, place.y, place.z}) <= 3);
        in_middle += place.x < 1.5F ? 1 : 0;
    }
    CHECK((in_middle > 42 && in_middle < 78));  // half, give or take three deviations
}

TEST_CASE("order, navigate and travel take a volume, and follow its changes") {
    steer::NavVolume<vec3> volume(support::hangar<vec3>(10));
    steer::RouteSearch search;
    const steer::Navigation navigation(volume, search);
    const vec3 goal(20, 2, 0);
    for (const bool has_inertia : {true, false}) {
        steer::Vehicle<vec3> drone{.position = {5, 1, 0}, .max_speed = 8};
        steer::Route<vec3> route;
        REQUIRE(steer::order(drone, goal, navigation, route) == steer::TravelStatus::moving);
        steer::PartHandle crate;
        for (int step = 0; step < 900 && route.status != steer::TravelStatus::arrived; ++step) {
            if (step == 10)
                crate =
                    volume
                        .add(
                            {.cells = {{0, 0, 0}}, .origin = route.points[route.next] - 2.0F, .cell_size = 4})
                        .part;
            has_inertia ? steer::advance(drone, steer::navigate(drone, navigation, route, 0.05F), 0.05F)
                        : void(steer::travel(drone, navigation, route, 0.05F));
            REQUIRE_FALSE(steer::nearest(volume, drone.position, drone.radius * 0.999F));
        }
        CHECK((steer::has_arrived(drone, goal) && volume.remove(crate)));
    }
}

TEST_CASE("one who is pushed off its goal goes back") {
    const steer::NavVolume<vec3> volume;
    steer::RouteSearch search;
    const steer::Navigation navigation(volume, search);
    steer::Vehicle<vec3> drone;
    steer::Route<vec3> route;
    steer::order(drone, {9, 0, 0}, navigation, route);
    for (int step = 0; step < 400; ++step) {
        if (step == 200) drone.position.y += 6;
        steer::advance(drone, steer::navigate(drone, navigation, route, 0.05F, {.arrival_distance = 2}),
                       0.05F);
        if (step == 199 || step == 200)
            CHECK((route.status == steer::TravelStatus::arrived) == (step == 199));
    }
    CHECK((route.status == steer::TravelStatus::arrived && support::apart(drone.position, {9, 0, 0}) <= 2));
}
