#include <array>
#include <functional>
#include <list>
#include <memory>
#include <ranges>
#include <vector>

#include <steer/agent/blender.hpp>
#include <steer/agent/thrust_motion.hpp>
#include <steer/behaviors/avoid_agents.hpp>
#include <steer/behaviors/contact.hpp>
#include <steer/behaviors/danger.hpp>
#include <steer/behaviors/flocking.hpp>
#include <steer/behaviors/follow.hpp>
#include <steer/behaviors/hide.hpp>
#include <steer/behaviors/queue.hpp>
#include <steer/behaviors/stay_within.hpp>

#include "tests/support/common.hpp"
#include "tests/support/named_entity.hpp"
#include "tests/support/orc.hpp"

namespace {

using glm::vec2;
using support::Orc;
using support::TaggedOrc;
using Body = steer::Vehicle<vec2>;

static_assert(steer::EntityOf<Orc> && steer::EntityOf<const Orc*> && steer::EntityOf<std::unique_ptr<Body>>);
static_assert(!steer::EntityOf<vec2> && !steer::EntityOf<int*> && !steer::EntityOf<Orc, glm::vec3>);
static_assert(steer::Entity2<Orc> && !steer::Entity3<Orc> && steer::Entity3<Entity> && !steer::Entity2<int>);
static_assert(std::same_as<steer::VectorOf<const Entity*>, glm::dvec3>);
static_assert(std::same_as<steer::ScalarOf<Entity>, double>);

const std::vector<Orc> horde{{0, 0, {2, 0}}, {1.1F, 0.3F, {0, 1}}, {-0.5F, 1, {1, 1}}, {2.5F, 0, {-1, 0}}};

template <class E, class Others>
vec2 group_wishes(const E& me, const Others& others) {
    return steer::weighted(steer::separation(me, others), steer::alignment(me, others),
                           steer::cohesion(me, others), steer::avoid_agents(me, others, {.range = 9}),
                           steer::queue_behind(me, others))
        .velocity;
}

}  // namespace

TEST_CASE("an entity steers, and is steered at, as its vehicle is") {
    const steer::Obstacles<vec2> rocks{steer::Circle<vec2>{{-3, 0}, 1}};
    const auto wishes = [&](const auto& me, const auto& other) {
        return std::array{steer::arrive(me, {4, 5}, {.stop_radius = 1}).velocity,
                          steer::pursue(me, other).velocity,
                          steer::evade(me, other).velocity,
                          steer::follow_leader(me, other).velocity,
                          steer::interpose(me, other, me).velocity,
                          steer::hide(me, other, rocks).velocity,
                          steer::stay_within(me, {{-1, -1}, {1, 1}}).velocity};
    };
    const auto expected = wishes(body_of(horde[0]), body_of(horde[3]));
    CHECK(wishes(horde[0], horde[3]) == expected);
    CHECK(wishes(horde.data(), body_of(horde[3])) == expected);

    steer::Blender<vec2> blender;
    blender.add("east", [](const Body& me, float) { return steer::seek(me, {9, 0}); });
    CHECK(blender.blend(horde[0], support::dt).velocity == vec2(3, 0));
}

TEST_CASE("a game's type may be named Entity") {
    CHECK(steer::seek(Entity{{1, 0, 0}}, {1, 0, 5}).velocity == glm::dvec3(0, 0, 2));
}

TEST_CASE("an entity takes its new motion, also through a pointer") {
    const steer::Obstacles<vec2> wall{steer::Plane<vec2>{{1, 0}, {-1, 0}}};
    const auto play = [&](auto& me) {
        for (int i = 0; i < 60; ++i) {
            const vec2 from = steer::as_vehicle(me).position;
            steer::advance(me, steer::seek(me, {9, 9}), support::dt);
            steer::collide(me, from, wall);
        }
    };
    Orc orc{.tag = 7};
    auto owned = std::make_unique<Orc>();
    Body body = body_of(orc);
    play(orc);
    play(owned);
    play(body);
    CHECK(body.position.y > 1);
    CHECK(vec2(orc.x, orc.y) == body.position);
    CHECK(owned->pace == body.velocity);
    CHECK(orc.tag == 7);
}

TEST_CASE("any range of entities serves as neighbors") {
    struct Goblin : Body {
        int loot = 0;
    };
    std::vector<Body> bodies;
    std::vector<Goblin> goblins;
    std::list<const Orc*> pointers;
    for (const Orc& orc : horde) {
        bodies.push_back(body_of(orc));
        goblins.push_back({body_of(orc)});
        pointers.push_back(&orc);
    }
    const vec2 expected = group_wishes(bodies[0], bodies);
    CHECK(group_wishes(horde[0], horde) == expected);
    CHECK(group_wishes(goblins[0], goblins) == expected);
    CHECK(group_wishes(horde[0], pointers) == expected);
    const std::vector<std::reference_wrapper<const Body>> references(bodies.begin(), bodies.end());
    CHECK(group_wishes(bodies[0], references) == expected);
#if !defined(__clang__) || __clang_major__ >= 16  // Older ones cannot compile libstdc++'s views.
    const auto all = [](const Orc&) { return true; };
    CHECK(group_wishes(horde[0], horde | std::views::filter(all) | std::views::transform(support::body_of)) ==
          expected);
#endif

    steer::NeighborGrid<vec2> grid(4);
    REQUIRE(grid.rebuild(horde));
    CHECK(support::apart(group_wishes(horde[0], steer::nearby(grid, horde)), expected) < 1e-5);
    CHECK(support::apart(group_wishes(goblins[0], steer::nearby(grid, std::span(goblins))), expected) < 1e-5);
}

TEST_CASE("avoids itself: a copy of a lone vehicle has no opinion") {
    const std::vector<Body> alone{{.position = {3, 3}, .velocity = {1, 0}}};
    const Body copy = alone[0];
    steer::NeighborGrid<vec2> grid(4);
    grid.rebuild(alone);
    CHECK(steer::separation(copy, alone).strength == 0);
    CHECK(steer::separation(copy, steer::nearby(grid, alone)).strength == 0);
    CHECK(steer::avoid_agents(copy, alone).strength == 0);
    CHECK(steer::alignment(copy, alone).strength == 0);
    CHECK(steer::separation(Body{.position = {3, 3}}, alone).strength == 1);
}

TEST_CASE("an id tells an entity from its twin, and finds it in an old copy") {
    const std::array<TaggedOrc, 2> twins{{{{.tag = 1}}, {{.tag = 2}}}};
    const auto copies = twins;
    CHECK(steer::separation(copies[0], twins).strength == 1);
    CHECK(steer::separation(copies[0], twins).velocity == -steer::separation(copies[1], twins).velocity);
    CHECK(steer::separation(copies[0], std::span(twins).last(1)).strength == 1);
    CHECK(steer::separation(TaggedOrc{{.x = 0.1F, .tag = 1}}, std::span(twins).first(1)).strength == 0);
}
