// A set indexes the sides of a big polygon. The plain queries, which test every side, are the reference.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include <doctest/doctest.h>

#include <steer/core/random.hpp>
#include <steer/geometry/obstacles.hpp>
#include <steer/navigation/sight.hpp>

namespace {

// A star with spikes of random lengths. On whole numbers it has ties, repeated corners and crossings.
template <class V>
steer::Polygon<V> random_star(steer::Random& random, V center, std::size_t corners, bool whole_numbers) {
    using T = steer::Scalar<V>;
    steer::Polygon<V> star;
    for (std::size_t i = 0; i < corners; ++i) {
        const T angle = 2 * steer::pi<T> * static_cast<T>(i) / static_cast<T>(corners);
        const V corner = center + steer::from_angle<V>(angle) * random.uniform(T(8), T(20));
        star.points.push_back(whole_numbers ? glm::floor(corner) : corner);
    }
    if (random.next() % 2 == 0) std::reverse(star.points.begin(), star.points.end());
    return star;
}

template <class V>
bool is_same_hit(const std::optional<steer::Hit<V>>& a, const std::optional<steer::Hit<V>>& b) {
    if (!a || !b) return !a && !b;
    return a->point == b->point && a->normal == b->normal && a->distance == b->distance;
}

}  // namespace

TEST_CASE_TEMPLATE("a set answers for a big polygon exactly as the polygon does", V, glm::vec2, glm::dvec2) {
    using T = steer::Scalar<V>;
    steer::Random random{5};
    steer::Obstacles<V> obstacles;
    const auto handle = obstacles.add(steer::Circle<V>{});
    for (int round = 0; round < 48; ++round) {
        const bool whole_numbers = round % 2 == 0;
        const V center(round % 3 == 0 ? T(10000) : T(0));
        const auto star = random_star(random, center, 5 + random.next() % 150, whole_numbers);
        REQUIRE(obstacles.move(handle, star));
        const auto anywhere = [&] {
            if (random.next() % 8 == 0) return star.points[random.next() % star.points.size()];
            const V point = center + random.uniform(V(-24), V(24));
            return whole_numbers ? glm::floor(point) : point;
        };
        for (int query = 0; query < 100; ++query) {
            CAPTURE(round);
            CAPTURE(query);
            const V point = anywhere();
            const std::optional closest = nearest(star, point);
            REQUIRE(is_same_hit(nearest(obstacles, point), closest));
            const T reach = random.uniform(T(-2), T(4));
            const auto in_reach = closest->distance <= reach ? closest : std::nullopt;
            REQUIRE(is_same_hit(nearest(obstacles, point, reach), in_reach));

            const steer::Sweep<V> sweep{point, anywhere(), static_cast<T>(query % 3) / 2};
            const auto hit = cast(star, sweep);
            REQUIRE(is_same_hit(cast(obstacles, sweep), hit));
            REQUIRE(is_clear(obstacles, sweep.from, sweep.to, sweep.radius) == !hit);
        }
    }
}

TEST_CASE("a big polygon is visited once, and keeps its index when other shapes go") {
    using V = glm::vec2;
    steer::Random random{6};
    const auto star = random_star(random, V(0), 500, false);
    steer::Obstacles<V> obstacles;
    const auto other = obstacles.add(random_star(random, V(100), 20, false));
    const auto handle = obstacles.add(star);
    REQUIRE(obstacles.remove(other));

    int visits = 0;
    const auto count = [&](const steer::Shape<V>&, steer::ObstacleHandle) { ++visits; };
    obstacles.for_each_near({0, 0}, 50, count);
    obstacles.for_each_along({{-30, 0}, {30, 0}, 1}, 60, count);
    CHECK(visits == 2);

    // The sides near a point come in order, and are few.
    const V point = star.points[100];
    std::vector<V> expected;
    for (std::size_t i = 0; i < star.points.size(); ++i) {
        const steer::Segment<V> side{star.points[i], star.points[(i + 1) % star.points.size()]};
        if (nearest(side, point).distance <= 1) expected.push_back(side.from);
    }
    std::vector<V> found;
    visits = 0;
    steer::detail::for_each_side_near(obstacles, star, handle, point, 1, [&](const steer::Segment<V>& side) {
        ++visits;
        if (nearest(side, point).distance <= 1) found.push_back(side.from);
    });
    CHECK(found == expected);
    CHECK(visits < 50);
}
