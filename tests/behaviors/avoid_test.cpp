#include <array>
#include <vector>

#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/avoid_agents.hpp>
#include <steer/behaviors/avoid_walls.hpp>
#include <steer/behaviors/seek.hpp>

#include "tests/support/common.hpp"

using glm::vec2;
using glm::vec3;
using support::apart;
using support::dt;

namespace {

const auto by_sweep = [](const auto& me, const auto& obstacles) {
    return steer::avoid_obstacles(me, obstacles);
};
const auto by_feelers = [](const auto& me, const auto& obstacles) {
    return steer::avoid_walls(me, obstacles);
};

// Requires that it touches nothing, and says whether it got there in time.
template <class V, class Set, class Avoid>
bool dodges_to(steer::Vehicle<V> me, V goal, const Set& obstacles, const Avoid& avoid, float seconds) {
    for (int i = 0; i < static_cast<int>(seconds / dt); ++i) {
        steer::advance(me, steer::priority(avoid(me, obstacles), steer::arrive(me, goal)), dt);
        REQUIRE(steer::nearest(obstacles, me.position)->distance >= me.radius);
        if (steer::has_arrived(me, goal)) return true;
    }
    return false;
}

}  // namespace

TEST_CASE_TEMPLATE("dithers at a centered obstacle", V, vec2, vec3) {
    const std::array rock{steer::Sphere<V>{support::xy<V>(5, 0), 1}};
    CHECK(dodges_to({}, support::xy<V>(10, 0), rock, by_sweep, 8));
    CHECK(dodges_to({}, support::xy<V>(10, 0), rock, by_feelers, 8));
}

TEST_CASE("clips corners: the body's width clears a thin wall's end") {
    for (const float y : {-0.45F, -0.2F, 0.0F, 0.2F, 0.45F}) {
        CAPTURE(y);
        const steer::Obstacles<vec2> across{steer::Segment<vec2>{{5, y}, {5, 9}}};
        const steer::Obstacles<vec2> edge_on{steer::Segment<vec2>{{4, y}, {7, y}}};
        CHECK(dodges_to({}, vec2(10, 0), across, by_sweep, 8));
        CHECK(dodges_to({}, vec2(10, 0), edge_on, by_sweep, 8));
        CHECK(dodges_to({}, vec2(10, 0), across, by_feelers, 20));
    }
}

TEST_CASE("sticks in corners: it gets out of a concave one") {
    const steer::Obstacles<vec2> corner{steer::Polygon<vec2>{{{7, 3}, {10, 0}, {7, -3}, {10.5F, 0}}}};
    CHECK(dodges_to({}, vec2(20, 0), corner, by_sweep, 30));

    const steer::Obstacles<vec2> room{steer::Plane<vec2>{{5, 5}, {-1, 0}},
                                      steer::Plane<vec2>{{5, 5}, {0, -1}}};
    steer::Vehicle<vec2> me{.velocity = vec2(std::sqrt(2.0F))};
    for (int i = 0; i < 600; ++i) {
        steer::advance(
            me, steer::priority(steer::avoid_walls(me, room), steer::seek(me, me.position + me.velocity)),
            dt);
        REQUIRE(steer::nearest(room, me.position)->distance >= me.radius);
    }
    CHECK(apart(me.position, {5, 5}) > 10);
}

TEST_CASE("it fits through a door two bodies wide, rests near a wall, and leaves an obstacle it starts in") {
    const steer::Obstacles<vec2> wall{steer::Box<vec2>{{5, 1}, {6, 30}}, steer::Box<vec2>{{5, -30}, {6, -1}}};
    CHECK(dodges_to({.position = {0, 1}}, vec2(10, 0), wall, by_sweep, 8));
    CHECK(dodges_to({.position = {0, 9}}, vec2(4.2F, 9), wall, by_sweep, 8));
    CHECK(steer::avoid_obstacles(steer::Vehicle<vec2>{.position = {5.2F, 9}}, wall).velocity == vec2(-2, 0));
    CHECK(steer::avoid_obstacles(steer::Vehicle<vec2>{.velocity = {0, 2}}, wall).strength == 0);
}

TEST_CASE_TEMPLATE("it crosses random fields untouched, in meters and in pixels", V, vec2, vec3) {
    int arrived = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const float scale = seed % 2 == 0 ? 1.0F : 32.0F;
        steer::Random random{seed};
        steer::Obstacles<V> field;
        for (int i = 0; i < 6; ++i) {
            const auto place = [&] { return random.uniform(V(-12), V(12)) * scale; };
            const V from = place();
            field.add(steer::Segment<V>{from, from + random.direction<V>() * (3 * scale)});
            field.add(steer::Sphere<V>{place(), random.uniform(0.2F, 2) * scale});
            field.add(steer::OrientedBox<V>{place(), V(scale), random.direction<V>()});
        }
        const steer::Vehicle<V> me{
            .position = V(-18 * scale), .max_speed = 5 * scale, .max_force = 12 * scale, .radius = scale / 2};
        arrived += dodges_to(me, V(18 * scale), field, by_sweep, 30) ? 1 : 0;
    }
    CHECK(arrived >= 38);  // steering alone can be trapped by a deep pocket
}

TEST_CASE("feelers work against the game's own ray cast") {
    const auto floor_cast = [](vec3 from, vec3 to) -> std::optional<steer::Hit<vec3>> {
        if (to.y >= 0) return std::nullopt;
        return steer::Hit<vec3>{.normal = {0, 1, 0},
                                .distance = glm::distance(from, to) * from.y / (from.y - to.y)};
    };
    steer::Vehicle<vec3> me{.position = {0, 6, 0}, .velocity = {0, -2, 0}};
    for (int i = 0; i < 600; ++i) {
        steer::advance(me, steer::avoid_walls(me, floor_cast), dt);
        REQUIRE(me.position.y >= me.radius);
    }
    CHECK(me.velocity.y >= 0);
}

TEST_CASE("needless dodge: no opinion about one that will miss") {
    const std::array other{steer::Vehicle<vec2>{.position = {10, 3}, .velocity = {-2, 0}}};
    CHECK(steer::avoid_agents(steer::Vehicle<vec2>{}, other, {.horizon = 100}).strength == 0);
}

TEST_CASE("the most urgent collision decides the dodge") {
    const std::array others{steer::Vehicle<vec2>{.position = {6, -0.3F}, .velocity = {-2, 0}},
                            steer::Vehicle<vec2>{.position = {2.5F, 0.3F}, .velocity = {-2, 0}}};
    CHECK(steer::avoid_agents(steer::Vehicle<vec2>{.velocity = {2, 0}}, others).velocity.y < -0.5F);
}

TEST_CASE_TEMPLATE("agents that cross a circle head on never touch", V, vec2, vec3) {
    for (const int count : {2, 3, 8}) {
        std::vector<steer::Vehicle<V>> agents;
        for (int i = 0; i < count; ++i) {
            const double angle = 2 * steer::pi<double> * i / count;
            agents.push_back({.position = support::xy<V>(10 * std::cos(angle), 10 * std::sin(angle))});
        }
        const auto start = agents;
        for (int step = 0; step < 1200; ++step) {
            const auto before = agents;
            for (std::size_t i = 0; i < agents.size(); ++i) {
                const auto& me = before[i];
                steer::advance(
                    agents[i],
                    steer::priority(steer::avoid_agents(me, before), steer::arrive(me, -start[i].position)),
                    dt);
                for (std::size_t j = 0; j < i; ++j)
                    REQUIRE(apart(agents[i].position, agents[j].position) >= 1);
            }
        }
        for (std::size_t i = 0; i < agents.size(); ++i)
            CHECK(steer::has_arrived(agents[i], -start[i].position));
    }
}
