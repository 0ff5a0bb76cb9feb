#include <array>
#include <list>
#include <vector>

#include <steer/behaviors/avoid_agents.hpp>
#include <steer/behaviors/flocking.hpp>

#include "tests/support/common.hpp"

using glm::vec2;
using support::apart;
using support::dt;

TEST_CASE_TEMPLATE("NaN when coincident: the pushes are finite, opposite and repeatable", V, ALL_VECTORS) {
    const std::vector<steer::Vehicle<V>> pair(2, {.position = V(3)});
    const std::list<steer::Vehicle<V>> copy(pair.begin(), pair.end());
    steer::NeighborGrid<V> grid(1);
    grid.rebuild(pair);
    const V push = steer::separation(pair[0], pair).velocity;
    CHECK(apart(push, V(0)) == doctest::Approx(2));
    CHECK(steer::separation(pair[1], pair).velocity == -push);
    CHECK(steer::separation(copy.front(), copy).velocity == push);
    CHECK(steer::separation(pair[0], steer::nearby(grid, pair)).velocity == push);
    CHECK(steer::avoid_agents(pair[0], pair).velocity == -steer::avoid_agents(pair[1], pair).velocity);
}

TEST_CASE("separation brakes: a neighbor abreast does not slow it") {
    std::array<steer::Vehicle<vec2>, 2> pair{
        {{.velocity = {2, 0}}, {.position = {0, 1.2F}, .velocity = {2, 0}}}};
    for (int i = 0; i < 180; ++i) {
        const auto before = pair;
        for (std::size_t k = 0; k < 2; ++k) steer::advance(pair[k], steer::separation(before[k], before), dt);
        REQUIRE(pair[0].velocity.x >= 1.8F);
    }
    CHECK(pair[1].position.y - pair[0].position.y > 1.5F);
}

TEST_CASE("alignment and cohesion heed radius and field of view") {
    const steer::Vehicle<vec2> me{.velocity = {1, 0}};
    const std::array<steer::Vehicle<vec2>, 3> others{{{.position = {2, 0}, .velocity = {0, 1}},
                                                      {.position = {-1, 0}, .velocity = {1, 0}},
                                                      {.position = {0, 9}, .velocity = {-1, 0}}}};
    CHECK(apart(steer::alignment(me, others).velocity, vec2(std::sqrt(0.5F))) < 1e-6);
    CHECK(apart(steer::alignment(me, others, {.field_of_view = 3}).velocity, {0, 1}) < 1e-6);
    CHECK(steer::alignment(me, others, {.range = 0.5F}).strength == 0);
    CHECK(steer::cohesion(me, others).strength == doctest::Approx(0.5 / 4));
    CHECK(steer::cohesion(me, others, {.range = 1.5F}).velocity.x < me.velocity.x);
}

TEST_CASE("tears at the wrap: cohesion pulls across the seam") {
    const std::array<steer::Vehicle<vec2>, 2> pair{{{.position = {99, 5}}, {.position = {1, 5}}}};
    steer::NeighborGrid<vec2> grid(4, {{{0, 0}, {100, 100}}});
    grid.rebuild(pair);
    CHECK(steer::cohesion(pair[0], steer::nearby(grid, pair)).velocity == vec2(2, 0));
    CHECK(steer::cohesion(pair[1], steer::nearby(grid, pair)).velocity == vec2(-2, 0));
}

TEST_CASE("drifts toward the origin: a shifted group on a grid has the wishes of a plain range") {
    using V = glm::dvec3;
    steer::Random random{2};
    std::vector<steer::Vehicle<V>> group(80);
    for (auto& vehicle : group) vehicle = support::random_vehicle<V>(random);
    auto shifted = group;
    for (auto& vehicle : shifted) vehicle.position += 100.0;
    steer::NeighborGrid<V> grid(3);
    grid.rebuild(shifted);
    const auto all = [](const steer::Vehicle<V>& me, const auto& others) {
        return steer::weighted(steer::separation(me, others), steer::alignment(me, others),
                               steer::cohesion(me, others), steer::avoid_agents(me, others, {.range = 8}));
    };
    for (std::size_t i = 0; i < group.size(); ++i) {
        REQUIRE(apart(all(group[i], group).velocity, all(shifted[i], steer::nearby(grid, shifted)).velocity) <
                1e-9);
    }
}

TEST_CASE("nearby reads no farther than its vehicles after the grid is rebuilt from more") {
    const std::vector<steer::Vehicle<glm::vec2>> herd{{.position = {0, 0}}, {.position = {1, 0}}};
    const auto first = std::span(herd).first(1);
    steer::NeighborGrid<glm::vec2> grid(4);
    grid.rebuild(first);
    const auto others = steer::nearby(grid, first);
    grid.rebuild(herd);
    CHECK(steer::separation(herd[0], others).strength == 0);
}
