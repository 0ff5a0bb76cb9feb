#include <steer/behaviors/contact.hpp>
#include <steer/behaviors/danger.hpp>

#include "tests/support/rock_field.hpp"
#include "tests/support/settings.hpp"

using glm::vec2;
using glm::vec3;

namespace {

// How many times a drone touched a rock in 8 s.
template <class WishOf>
int count_touches(support::RockField& field, const WishOf& wish_of) {
    int touches = 0;
    for (int step = 0; step < 8 * 30; ++step) {
        field.step(wish_of);
        touches += field.count_touching();
    }
    CHECK(field.trips > static_cast<int>(field.drones.size()) / 2);
    return touches;
}

}  // namespace

TEST_CASE("an obstacle has a velocity, and a step moves it by that") {
    steer::Obstacles<vec2> level;
    const auto box = level.add(steer::Box<vec2>{{0, 0}, {1, 1}});
    const auto wedge = level.add(steer::Polygon<vec2>{{{5, 0}, {6, 0}, {5, 1}}});
    CHECK(!level.set_velocity(box, {steer::unlimited<float>, 0}));
    CHECK(level.speed_bound() == 0);
    CHECK(level.set_velocity(wedge, {0, -4}));
    level.step(0.5F);
    CHECK(steer::bounds(level.shapes()[1]).min == vec2(5, -2));
    CHECK(steer::bounds(level.shapes()[0]).min == vec2(0, 0));
    CHECK(steer::nearest(level, {5, -3})->velocity == vec2(0, -4));
    CHECK(level.speed_bound() == 4);
    level.remove(wedge);
    CHECK(level.speed_bound() == 0);
    CHECK(!level.set_velocity(wedge, {1, 0}));
}

TEST_CASE("hit by moving rocks: none of 60 drones is, unless it is blind to their motion") {
    const auto touches = [](bool foresees) {
        support::RockField field(100, 60, 1.0F / 3);
        return count_touches(field, [&](std::size_t i, const auto& wish) {
            const auto& me = field.drones[i];
            const support::OnlyCasts<vec3> blind{field.rocks};
            return steer::priority(
                foresees ? steer::avoid_obstacles(me, field.rocks) : steer::avoid_obstacles(me, blind), wish);
        });
    };
    CHECK(touches(true) == 0);
    CHECK(touches(false) > 0);
}

TEST_CASE("context steering in 3D touches no rock, still or moving") {
    for (const float drift : {0.0F, 1.0F / 3}) {
        support::RockField field(drift > 0 ? 100 : 200, 30, drift);
        std::vector<steer::Context<vec3>> contexts(field.drones.size());
        CHECK(count_touches(field, [&](std::size_t i, const auto& wish) {
                  contexts[i].add_interest(wish);
                  steer::mark_obstacles(field.drones[i], field.rocks, contexts[i]);
                  return contexts[i].decide();
              }) == 0);
    }
}

TEST_CASE_TEMPLATE("a shape's danger is that of a cast along each slot", V, vec2, glm::dvec3) {
    using T = steer::Scalar<V>;
    steer::Random random{3};
    for (int trial = 0; trial < 40; ++trial) {
        const V place = random.direction<V>() * random.uniform(T(1.6), T(6));
        const std::vector<steer::Shape<V>> shapes{
            steer::Sphere<V>{place, 1}, steer::OrientedBox<V>{place, V(T(0.6)), random.direction<V>()},
            steer::Plane<V>{place, -place}, steer::Segment<V>{place, place + steer::perpendicular(place)}};
        const auto one = std::span(shapes).subspan(static_cast<std::size_t>(trial % 4), 1);
        const steer::Obstacles<V> set{one[0]};
        const auto marked = [](const auto& obstacles) {
            steer::Context<V, 37> context;
            steer::mark_obstacles(steer::Vehicle<V>{}, obstacles, context, {.look_ahead = 8});
            return context;
        };
        const auto by_casts = marked(support::OnlyCasts<V>{set});
        for (const auto& context : {marked(set), marked(one)}) {
            for (std::size_t i = 0; i < 37; ++i)
                REQUIRE(std::abs(context.slot_values()[i].danger - by_casts.slot_values()[i].danger) <
                        T(0.01));
        }
    }
}

TEST_CASE("one at rest steps out of the way of a boulder, even a faster one, and comes back") {
    support::in_every_setting<vec2>([](const auto& in) {
        for (const double speed : {1.0, 6.0}) {
            steer::Obstacles<vec2> level;
            level.set_velocity(level.add(steer::Circle<vec2>{in.at(-5 * speed, 0), in.length(2)}),
                               in.at(speed, 0));
            auto me = in.runner(0, 0);
            for (int i = 0; i < in.steps(14); ++i) {
                steer::advance(me,
                               steer::priority(steer::avoid_obstacles(me, level), steer::arrive(me, vec2(0))),
                               in.dt);
                level.step(in.dt);
                REQUIRE(!steer::nearest(level, me.position, me.radius));
            }
            CHECK(steer::has_arrived(me, vec2(0)));
        }
    });
}

TEST_CASE("a moving wall gives its speed to a body that it hits") {
    steer::Obstacles<vec2> level;
    level.set_velocity(level.add(steer::Plane<vec2>{{-0.4F, 0}, {1, 0}}), {3, 0});
    steer::Vehicle<vec2> me{.velocity = {-1, 1}};
    CHECK(steer::collide(me, me.position, level)->impact_speed == 4);
    CHECK(me.velocity == vec2(3, 1));
}
