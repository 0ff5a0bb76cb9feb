#include <cstdint>
#include <set>
#include <vector>

#include <doctest/doctest.h>

#include <steer/geometry/obstacles.hpp>

using glm::vec2;

TEST_CASE("sets that differ in any one number or kind have different fingerprints") {
    const std::vector<steer::Shape<vec2>> shapes{steer::Circle<vec2>{{0, 0}, 1},
                                                 steer::Circle<vec2>{{0, 1}, 1},
                                                 steer::Circle<vec2>{{1, 0}, 1},
                                                 steer::Circle<vec2>{{0, 0}, 2},
                                                 steer::Box<vec2>{{0, 0}, {1, 1}},
                                                 steer::Box<vec2>{{0, 1}, {1, 1}},
                                                 steer::Box<vec2>{{0, 0}, {1, 2}},
                                                 steer::Plane<vec2>{{0, 0}, {1, 1}},
                                                 steer::Plane<vec2>{{0, 1}, {1, 1}},
                                                 steer::Plane<vec2>{{0, 0}, {1, 2}},
                                                 steer::Segment<vec2>{},
                                                 steer::Segment<vec2>{.from = {1, 0}},
                                                 steer::Segment<vec2>{.to = {1, 0}},
                                                 steer::Segment<vec2>{.radius = 1},
                                                 steer::OrientedBox<vec2>{},
                                                 steer::OrientedBox<vec2>{.center = {1, 0}},
                                                 steer::OrientedBox<vec2>{.half_size = {1, 0}},
                                                 steer::OrientedBox<vec2>{.facing = {0, 1}},
                                                 steer::Polygon<vec2>{{{0, 0}, {1, 1}}},
                                                 steer::Polygon<vec2>{{{0, 0}, {1, 2}}}};
    std::set<std::uint64_t> seen{steer::Obstacles<vec2>{}.fingerprint()};
    for (const auto& shape : shapes) CHECK(seen.insert(steer::Obstacles<vec2>{shape}.fingerprint()).second);
}

TEST_CASE("copies share a fingerprint for as long as they are edited alike") {
    steer::Obstacles<glm::dvec3> first;
    const auto ball = first.add(steer::Sphere<glm::dvec3>{{0, 0, 0}, 1});
    const auto box = first.add(steer::Box<glm::dvec3>{});
    auto second = first;
    const std::uint64_t before = first.fingerprint();
    CHECK_FALSE(second.move(ball, steer::Sphere<glm::dvec3>{{0, 0, 0}, -1}));
    CHECK(second.fingerprint() == before);

    for (auto* set : {&first, &second}) set->move(ball, steer::Sphere<glm::dvec3>{{0, 0, 1}, 1});
    CHECK(first.fingerprint() != before);
    CHECK(first.fingerprint() == second.fingerprint());

    first.remove(ball);
    second.remove(box);
    CHECK(first.fingerprint() != second.fingerprint());
    first.remove(box);
    CHECK(first.fingerprint() == 0);
}
