#include <steer/behaviors/contact.hpp>

#include "tests/support/common.hpp"

using glm::vec2;
using support::apart;
using support::dt;
using support::xy;

namespace {

// Steps a body among obstacles, and returns its contacts.
template <steer::Vector V>
std::vector<steer::Contact<V>> bump_along(steer::Vehicle<V>& body, const steer::Steering<V>& wish,
                                          const steer::Obstacles<V>& level, int steps) {
    std::vector<steer::Contact<V>> contacts;
    for (int i = 0; i < steps; ++i) {
        const V from = body.position;
        steer::advance(body, wish, static_cast<steer::Scalar<V>>(dt));
        if (const auto contact = steer::collide(body, from, level)) contacts.push_back(*contact);
    }
    return contacts;
}

}  // namespace

TEST_CASE_TEMPLATE("a body slides along what it hits, and tells where and how hard", V, ALL_VECTORS) {
    steer::Obstacles<V> level;
    const steer::ObstacleHandle floor = level.add(steer::Plane<V>{});
    steer::Vehicle<V> body{.position = xy<V>(0, 2.5), .velocity = xy<V>(3, -4), .max_speed = 5};
    const auto contacts = bump_along(body, {}, level, 60);
    REQUIRE(contacts.size() == 1);
    CHECK(contacts[0].obstacle == floor);
    CHECK(apart(contacts[0].point, xy<V>(1.5, 0)) < 0.01);
    CHECK(contacts[0].normal == xy<V>(0, 1));
    CHECK(contacts[0].impact_speed == doctest::Approx(4));
    CHECK(apart(body.position, xy<V>(3, 0.5)) < 0.01);
    CHECK(apart(body.velocity, xy<V>(3, 0)) < 1e-5);
}

TEST_CASE("pressing along a wall into a corner makes one contact with each, then rest") {
    const steer::Obstacles<vec2> corner{steer::Plane<vec2>{}, steer::Plane<vec2>{{5, 0}, {-1, 0}}};
    for (int i = 0; i < 200; ++i) {  // wherever in a step the touch falls
        steer::Vehicle<vec2> body{.position = {0, 1 + static_cast<float>(i) / 5000}};
        REQUIRE(bump_along(body, {{1.4F, -1.4F}, 1}, corner, 400).size() == 2);
        REQUIRE(apart(body.position, {4.5, 0.5}) < 0.01);
        REQUIRE(steer::magnitude(body.velocity) < 1e-5F);
    }
}

TEST_CASE_TEMPLATE("a resting body spawned inside a box is put out, with one contact", V, ALL_VECTORS) {
    const steer::Obstacles<V> level{steer::Box<V>{V(-5), V(5)}};
    steer::Vehicle<V> body{.position = xy<V>(1, 0)};
    CHECK(bump_along(body, {}, level, 1).size() == 1);
    CHECK(apart(body.position, xy<V>(5.5, 0)) < 0.01);
    CHECK(bump_along(body, {}, level, 60).empty());
    CHECK(body.velocity == V(0));
}

TEST_CASE("a body gets out of a block of adjoining boxes, and stays put where there is no way out") {
    steer::Obstacles<vec2> block;
    for (int x = -5; x < 5; ++x) {
        for (int y = -5; y < 5; ++y) block.add(steer::Box<vec2>{vec2(x, y), vec2(x + 1, y + 1)});
    }
    steer::Vehicle<vec2> body{.position = {0.3, 0.2}};
    CHECK(bump_along(body, {}, block, 5).size() == 1);
    CHECK_FALSE(steer::nearest(block, body.position, body.radius));
    CHECK(steer::magnitude(body.position) < 10);

    const steer::Obstacles<vec2> solid{steer::Plane<vec2>{}, steer::Plane<vec2>{{0, 0}, {0, -1}}};
    body.position = {1, 0};
    bump_along(body, {}, solid, 1);
    CHECK(body.position == vec2{1, 0});
}

TEST_CASE("no body tunnels out of a sharp triangle of thin walls, at any speed or size") {
    const std::array<vec2, 3> corners{{{-10, -3}, {30, 1}, {-9, 4}}};
    steer::Obstacles<vec2> walls;
    for (std::size_t i = 0; i < 3; ++i) walls.add(steer::Segment<vec2>{corners[i], corners[(i + 1) % 3]});
    steer::Random random{1};
    for (const float radius : {0.0F, 0.001F, 0.5F}) {
        steer::Vehicle<vec2> body{.radius = radius};
        for (int step = 0; step < 20'000; ++step) {
            const vec2 from = body.position;
            body.position += random.direction<vec2>() * std::pow(10.0F, random.uniform(-3.0F, 3.0F));
            steer::collide(body, from, walls);
            for (std::size_t i = 0; i < 3; ++i) {
                const vec2 side = steer::unit(corners[(i + 1) % 3] - corners[i]);
                REQUIRE(steer::wedge(side, body.position - corners[i]) >= radius);
            }
        }
    }
}

TEST_CASE("in 3D a body slides along the crease between two surfaces") {
    using glm::vec3;
    const steer::Obstacles<vec3> gutter{steer::Plane<vec3>{vec3(0), {2, 1, 0}},
                                        steer::Plane<vec3>{vec3(0), {-2, 1, 0}}};
    steer::Vehicle<vec3> body{.position = {0.2, 3, 0}, .velocity = {0, -4, 2}, .max_speed = 5};
    CHECK(bump_along(body, {}, gutter, 120).size() == 2);
    CHECK(apart(body.position, {0, std::sqrt(5.0) / 2, 4}) < 0.02);
}
