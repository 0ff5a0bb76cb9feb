#include <algorithm>
#include <cmath>
#include <vector>

#include <steer/navigation/terrain.hpp>

#include "../support/common.hpp"

namespace {

using glm::vec2;
using steer::TravelStatus;
using ThinWall = steer::Segment<vec2>;

struct ClickScene {
    steer::Obstacles<vec2> obstacles{};
    steer::Vehicle<vec2> unit{};
    steer::ObstacleGraph<vec2> graph{unit.radius};
    steer::RouteSearch search{};
    steer::Route<vec2> route{};
    float least_gap = steer::unlimited<float>;
    float walked = 0;

    steer::Navigation<vec2> navigation() { return {obstacles, graph, search}; }
    TravelStatus order(vec2 goal) { return steer::order(unit, goal, navigation(), route); }

    void run(float seconds, float dt = support::dt) {
        for (int step = 0; static_cast<float>(step) * dt < seconds; ++step) {
            steer::advance(unit, steer::navigate(unit, navigation(), route, dt), dt);
            walked += glm::length(unit.velocity) * dt;
            if (const auto hit = steer::nearest(obstacles, unit.position))
                least_gap = std::min(least_gap, hit->distance - unit.radius);
        }
    }

    [[nodiscard]] bool rests_on(vec2 goal) const {
        return route.status == TravelStatus::arrived && unit.velocity == vec2(0) &&
               glm::distance(unit.position, goal) <= 2e-6F * (glm::length(goal) + unit.radius);
    }
};

}  // namespace

TEST_CASE("fault: a mover skips waypoints at speed") {
    const std::vector<vec2> points{{1, 0}, {2, 0}, {10, 0}};
    vec2 position{0};
    std::size_t next = 0;
    CHECK_FALSE(steer::move_along(position, points, next, 50 * 0.1F));
    CHECK(position == vec2(5, 0));
    CHECK(next == 2);
}

TEST_CASE("fault: a mover overshoots by a frame") {
    ClickScene scene{.unit = {.max_speed = 3}};
    scene.order({1, 0});
    CHECK(steer::travel(scene.unit, scene.navigation(), scene.route, 0.25F) == TravelStatus::moving);
    CHECK(scene.unit.position == vec2(0.75F, 0));
    CHECK(steer::travel(scene.unit, scene.navigation(), scene.route, 0.25F) == TravelStatus::arrived);
    CHECK(scene.unit.position == vec2(1, 0));
}

TEST_CASE("fault: the old route resumes") {
    ClickScene scene{.obstacles = {steer::Box<vec2>{{4, -3}, {8, 3}}}};
    scene.order({12, 0});
    scene.run(1);
    REQUIRE(scene.route.ahead().size() > 1);
    SUBCASE("after a direct order") {
        scene.order({0, 0});
        CHECK(scene.route.ahead().size() == 1);
        scene.run(20);
        CHECK(scene.rests_on({0, 0}));
    }
    SUBCASE("after a failed search") {
        CHECK(scene.order({7, 0}) == TravelStatus::unreachable);
        CHECK(scene.route.ahead().empty());
        CHECK(glm::distance(scene.route.nearest_reachable, vec2(8.5F, 0)) < 0.02F);
        scene.run(20);
        CHECK(scene.walked < 2.5F);
    }
    SUBCASE("after a goal that is no place") {
        CHECK(scene.order({std::nanf(""), 0}) == TravelStatus::unreachable);
        scene.run(20);
        CHECK(scene.walked < 2.5F);
    }
}

TEST_CASE_TEMPLATE("fault: the nearest node is behind a wall", V, glm::vec2, glm::dvec3) {
    const auto at = support::xy<V>;
    const steer::Obstacles<V> wall{
        steer::Box<V>{at(0, -5) - V(steer::Scalar<V>(0.01)), at(0, 5) + V(steer::Scalar<V>(0.01))}};
    steer::WaypointGraph<V> graph;
    const auto behind = graph.add_node(at(0.7, 0));
    const auto before = graph.add_node(at(-1, 7));
    const auto beyond = graph.add_node(at(1, 7));
    graph.connect(before, behind);  // through the wall
    const auto door = graph.connect(before, beyond).id;
    steer::RouteSearch search;
    const steer::Navigation navigation(wall, graph, search);
    steer::Vehicle<V> unit{.position = at(-0.7, 0)};
    steer::Route<V> route;
    REQUIRE(graph.nearest(unit.position) == behind);
    steer::order(unit, at(1, -1), navigation, route);
    CHECK(route.points == std::vector{at(-0.7, 0), at(-1, 7), at(1, 7), at(1, -1)});
    graph.set_enabled(door, false);
    steer::navigate(unit, navigation, route, 0);
    CHECK(route.status == TravelStatus::unreachable);
}

TEST_CASE("a route around a circle is two tangents and an arc, or at most a 12-gon's 2.4% more") {
    for (const float size : {0.1F, 2.0F, 9.0F}) {
        ClickScene scene{.obstacles = {steer::Circle<vec2>{{10, 0}, size}}};
        scene.order({20, 0});
        const float r = size + 0.5F;
        const float exact = 2 * std::sqrt(100 - r * r) + 2 * r * std::asin(r / 10);
        CHECK(steer::length_left(scene.route, {0, 0}) >= exact);
        CHECK(steer::length_left(scene.route, {0, 0}) <= exact * 1.024F);
    }
}

TEST_CASE(
    "a gap 2% wider than the body is passed at any angle, scale and frame time, and a narrower one is not") {
    steer::Random random{3};
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        const float scale = std::pow(10.0F, random.uniform(-2.0F, 3.0F));
        const vec2 x = random.direction<vec2>() * scale;
        const vec2 y = steer::perpendicular(x);
        const bool fits = trial % 4 != 0;
        const float half = fits ? 0.51F : 0.499F;
        const float rim = trial % 3 == 0 ? 0 : random.uniform(0.0F, 3.0F);
        ClickScene scene{.obstacles = {ThinWall{y * (half + rim), y * 20.0F, rim * scale},
                                       ThinWall{-y * (half + rim), -y * 20.0F, rim * scale},
                                       steer::Plane<vec2>{y * 15.0F, -y}, steer::Plane<vec2>{-y * 15.0F, y}},
                         .unit = {.position = y * 7.0F - x * 5.0F,
                                  .max_speed = 4 * scale,
                                  .max_force = random.uniform(1.0F, 20.0F) * scale,
                                  .radius = scale / 2}};
        const vec2 goal = x * 5.0F + y * random.uniform(-9.0F, 9.0F);
        CHECK((scene.order(goal) == TravelStatus::moving) == fits);
        scene.run(40, trial % 2 == 0 ? 1.0F / 30 : 0.5F);
        CHECK(scene.rests_on(goal) == fits);
        CHECK(scene.least_gap > 0);
    }
}

TEST_CASE("a start in a corner may touch or overlap its walls, and a goal may touch one") {
    for (const float depth : {0.0F, 0.01F, 0.2F}) {
        ClickScene scene{.obstacles = {ThinWall{{0, 0}, {5, 0}}, ThinWall{{0, 0}, {0, 5}}},
                         .unit = {.position = vec2(0.5F - depth)}};
        CHECK(scene.order({-0.5F, 1}) == TravelStatus::moving);
        scene.run(15);
        CHECK(scene.rests_on({-0.5F, 1}));
        CHECK(scene.least_gap >= -depth - 1e-5F);
    }
}

TEST_CASE("a body with no radius gets around a thin wall") {
    ClickScene scene{.obstacles = {ThinWall{{3, -2}, {3, 2}}}, .unit = {.radius = 0}};
    scene.order({6, 0});
    scene.run(10);
    CHECK(scene.rests_on({6, 0}));
    CHECK(scene.walked > 2 * std::sqrt(13.0F) - 0.001F);
}

TEST_CASE("a route follows changes to the obstacles") {
    ClickScene scene{.obstacles = {steer::Plane<vec2>{{0, -4}, {0, 1}}, steer::Plane<vec2>{{0, 4}, {0, -1}},
                                   ThinWall{{4, -4}, {4, 2}}}};
    scene.order({14, 0});
    scene.run(0.5F);
    const steer::ObstacleHandle gate = scene.obstacles.add(ThinWall{{10, -4}, {10, 4}});
    scene.run(support::dt);
    CHECK(scene.route.status == TravelStatus::unreachable);
    CHECK(glm::distance(scene.route.nearest_reachable, vec2(9.5F, 0)) < 0.02F);
    scene.obstacles.move(gate, ThinWall{{10, -2}, {10, 4}});
    scene.run(20);
    CHECK(scene.rests_on({14, 0}));
    CHECK(scene.least_gap > 0);
}

TEST_CASE("a unit that is pushed anywhere goes on by about the shortest way from there") {
    ClickScene before{
        .obstacles = {ThinWall{{3, -9}, {3, 2}}, ThinWall{{6, -2}, {6, 9}}, ThinWall{{9, -9}, {9, 2}}}};
    before.order({12, 0});
    steer::Random random{4};
    for (int trial = 0; trial < 100; ++trial) {
        CAPTURE(trial);
        ClickScene scene = before;
        scene.unit.position = random.uniform(vec2(0, -4), vec2(12, 4));
        ClickScene fresh = scene;
        fresh.order({12, 0});
        fresh.run(20, 0.05F);
        scene.run(20, 0.05F);
        CHECK(scene.rests_on({12, 0}));
        CHECK(scene.walked < fresh.walked + 1);
    }
}

TEST_CASE("a unit that is held back is stuck until it gets on") {
    ClickScene scene;
    scene.order({10, 0});
    const auto hold = [&](int seconds) {
        for (int step = 0; step < 60 * seconds; ++step)
            steer::navigate(scene.unit, scene.navigation(), scene.route, support::dt);
        return scene.route.status;
    };
    CHECK(hold(3) == TravelStatus::moving);
    CHECK(hold(1) == TravelStatus::stuck);
    scene.run(1);
    CHECK(scene.route.status == TravelStatus::moving);
}

TEST_CASE("both followers stay on the terrain") {
    for (const steer::Ground ground : {steer::Ground::xy, steer::Ground::xz}) {
        const steer::Terrain hills{ground, [](vec2 p) { return std::sin(p.x) + p.y / 2; }};
        for (const bool steering : {true, false}) {
            ClickScene scene{.obstacles = {steer::Circle<vec2>{{4, 1}, 2}}};
            steer::Vehicle<glm::vec3> unit;
            steer::order(unit, steer::from_ground(vec2(9, 2), ground, 99), scene.navigation(), hills,
                         scene.route);
            for (int step = 0; step < 200; ++step) {
                if (steering) {
                    const auto wish = steer::navigate(unit, scene.navigation(), hills, scene.route, 0.05F);
                    steer::advance(unit, wish, hills, 0.05F);
                } else {
                    steer::travel(unit, scene.navigation(), hills, scene.route, 0.05F);
                }
                const vec2 flat = steer::to_ground(unit.position, ground);
                REQUIRE(unit.position == steer::from_ground(flat, ground, hills.height(flat)));
                REQUIRE(glm::distance(flat, vec2(4, 1)) > 2.5F);
            }
            CHECK(scene.route.status == TravelStatus::arrived);
            CHECK(glm::distance(steer::to_ground(unit.position, ground), vec2(9, 2)) < 2e-5F);
        }
    }
}
