// Behaviors, blenders, motion, shapes and paths.

#include <utility>
#include <vector>

#include <steer/agent/blender.hpp>
#include <steer/agent/forward_motion.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/avoid_agents.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/avoid_walls.hpp>
#include <steer/behaviors/contact.hpp>
#include <steer/behaviors/danger.hpp>
#include <steer/behaviors/face.hpp>
#include <steer/behaviors/flocking.hpp>
#include <steer/behaviors/follow.hpp>
#include <steer/behaviors/follow_path.hpp>
#include <steer/behaviors/hide.hpp>
#include <steer/behaviors/home_in.hpp>
#include <steer/behaviors/jump.hpp>
#include <steer/behaviors/neighbors.hpp>
#include <steer/behaviors/orbit.hpp>
#include <steer/behaviors/patrol.hpp>
#include <steer/behaviors/pursue.hpp>
#include <steer/behaviors/queue.hpp>
#include <steer/behaviors/seek.hpp>
#include <steer/behaviors/stay_within.hpp>
#include <steer/behaviors/wander.hpp>
#include <steer/geometry/polyline.hpp>

#include "tests/properties/trial.hpp"

namespace properties {
namespace {

// All that the behaviors read, and what they remember.
template <class V>
struct World {
    using T = steer::Scalar<V>;

    std::vector<steer::Vehicle<V>> all{};  // the first one steers
    steer::Obstacles<V> rocks{};
    std::vector<V> points{};
    steer::Path<V> path{};
    V gravity{0};
    T length = 0;
    T dt = 0;
    steer::PathProgress<T> following{};
    steer::PathProgress<T> staying{};
    steer::Patrol round{};
};

template <class V>
using Wishes = std::vector<std::pair<const char*, steer::Steering<V>>>;

// Those that depend on neither the origin nor the axes.
template <class V>
Wishes<V> frame_free_wishes(World<V>& world) {
    const auto& all = world.all;
    const auto& me = all[0];
    const auto& other = all[1];
    const V point = other.position;
    const auto jump = steer::plan_jump(me, world.points[0], point, world.gravity, other.max_speed);
    Wishes<V> wishes{
        {"seek", steer::seek(me, point)},
        {"flee", steer::flee(me, point)},
        {"arrive", steer::arrive(me, point)},
        {"arrive slowly", steer::arrive(me, point, {other.radius, world.length})},
        {"leave", steer::leave(me, point)},
        {"match_velocity", steer::match_velocity(me, other.velocity)},
        {"pursue", steer::pursue(me, other)},
        {"pursue by distance", steer::pursue(me, other, {.prediction = steer::Prediction::distance})},
        {"evade", steer::evade(me, other)},
        {"face", steer::face(me, point)},
        {"match_facing", steer::match_facing(me, other.facing)},
        {"look_where_going", steer::look_where_going(me)},
        {"avoid_obstacles", steer::avoid_obstacles(me, world.rocks)},
        {"avoid_agents", steer::avoid_agents(me, all)},
        {"separation", steer::separation(me, all)},
        {"alignment", steer::alignment(me, all, {.field_of_view = 4})},
        {"cohesion", steer::cohesion(me, all)},
        {"queue", steer::queue_behind(me, all)},
        {"offset_pursuit", steer::offset_pursuit(me, other, V(world.length))},
        {"follow_leader", steer::follow_leader(me, other)},
        {"interpose", steer::interpose(me, other, all[2], {.max_distance = world.length})},
        {"orbit", steer::orbit(me, point, world.length)},
        {"keep_distance", steer::keep_distance(me, point, world.length)},
        {"home_in", steer::home_in(me, point)},
        {"patrol", steer::patrol(me, world.points, world.round)},
        {"follow_path", steer::follow_path(me, world.path, world.following)},
        {"stay_on_path", steer::stay_on_path(me, world.path, world.staying)},
        {"run_up", jump ? steer::run_up(me, *jump, world.dt) : steer::Steering<V>{}},
        {"push", steer::push(me, world.gravity, world.dt)},
        {"accelerate_toward", steer::accelerate_toward(me, point, world.dt)}};
    // In 3D the feelers' roll comes from the axes.
    if (steer::Vector2<V>) wishes.emplace_back("avoid_walls", steer::avoid_walls(me, world.rocks));
    return wishes;
}

template <class V>
Wishes<V> all_wishes(World<V>& world, Trial<V>& trial) {
    const auto& me = world.all[0];
    Wishes<V> wishes = frame_free_wishes(world);
    steer::Wander<V> roaming{.random = {trial.seed}};
    wishes.emplace_back("wander", steer::wander(me, roaming, world.dt));
    wishes.emplace_back("stay_within", steer::stay_within(me, {V(-world.length), V(world.length)}));
    wishes.emplace_back("avoid_walls", steer::avoid_walls(me, world.rocks));
    wishes.emplace_back("hide", steer::hide(me, world.all[1], world.rocks));

    steer::Context<V> context;
    context.add_interest(wishes[trial.random.next() % wishes.size()].second);
    steer::mark_obstacles(me, world.rocks, context);
    steer::mark_agents(me, world.all, context);
    wishes.emplace_back("Context", context.decide());

    const auto first = wishes[trial.random.next() % wishes.size()].second;
    const auto second = wishes[trial.random.next() % wishes.size()].second;
    const auto weight = trial.size();
    steer::Blender<V> blender;
    blender.add("first", [&](const auto&, auto) { return first; }, {.weight = weight});
    blender.add("second", [&](const auto&, auto) { return second; }, {.group = trial.one_in(2) ? 0 : 1});
    wishes.emplace_back("Blender", blender.blend(me, world.dt));
    wishes.emplace_back("weighted", steer::weighted(weight * first, trial.size() * second));
    wishes.emplace_back("priority", steer::priority(first, second));
    return wishes;
}

template <class V>
World<V> wild_world(Trial<V>& trial) {
    World<V> world{.all = {trial.vehicle(), trial.vehicle(), trial.vehicle()},
                   .rocks = trial.obstacles(),
                   .points = {trial.point(), trial.point(), trial.point(), trial.point()},
                   .gravity = trial.point(),
                   .length = trial.size(),
                   .dt = trial.dt()};
    world.path =
        steer::Path<V>(world.points, {trial.one_in(2), trial.one_in(4), {{trial.size(), trial.size()}}});
    return world;
}

template <class V>
void expect_motion(Tally& tally, const char* entry, const steer::Vehicle<V>& me,
                   const steer::Steering<V>& wish, steer::Scalar<V> dt) {
    if (!tally.expect(all_finite(wish.velocity, wish.facing, wish.stop.value_or(V(0))), entry)) return;
    tally.expect(wish.strength >= 0 && wish.strength <= 1, entry, "has a strength from 0 to 1");
    tally.expect(at_most(steer::magnitude(steer::force(me, wish, dt)), me.max_force), entry,
                 "keeps max_force");

    steer::Vehicle<V> moved = me;
    steer::advance(moved, wish, dt);
    expect_step(tally, "advance", me, moved, dt);
    tally.expect(at_most(steer::magnitude(moved.turning), me.max_turn_rate), "turn", "keeps max_turn_rate");
    if constexpr (steer::Vector3<V>) {
        steer::bank(moved, wish.velocity, dt);
        tally.expect(all_finite(moved.up, steer::orientation(moved)[2]), "bank");
    }
    moved = me;
    steer::advance_forward(moved, wish, dt);
    tally.expect(all_finite(moved.position, moved.velocity, moved.facing), "advance_forward");
    tally.expect(at_most(steer::magnitude(moved.velocity), me.max_speed), "advance_forward",
                 "keeps max_speed");
}

// An ordinary scene, turned by a rotation and then shifted.
template <class V, class Rotate>
World<V> placed_world(steer::Random random, const Rotate& rotate, V shift) {
    const auto place = [&] { return rotate(random.uniform(V(-6), V(6))) + shift; };
    World<V> world{.gravity = rotate(random.direction<V>()), .length = 3, .dt = 0.02};
    for (int i = 0; i < 4; ++i) {
        const V facing = random.direction<V>();
        world.all.push_back({.position = place(),
                             .velocity = rotate(random.uniform(V(-1), V(1))),
                             .facing = rotate(facing),
                             .max_turn_rate = 2,
                             .up = rotate(steer::perpendicular(facing))});
        world.points.push_back(place());
    }
    world.rocks = {steer::Sphere<V>{place(), 2}, steer::Segment<V>{place(), place(), 0.5}};
    world.path = steer::Path<V>(world.points, {.smooth = false, .widths = {{1, 2}}});
    return world;
}

}  // namespace

TEST_CASE_TEMPLATE("every wish is finite and keeps the limits at any magnitude", V, glm::vec2, glm::vec3) {
    Tally tally;
    tally.run<V>(1500, [&](Trial<V>& trial) {
        World<V> world = wild_world(trial);
        for (const auto& [entry, wish] : all_wishes(world, trial))
            expect_motion(tally, entry, world.all[0], wish, world.dt);
    });
}

TEST_CASE_TEMPLATE("shapes, paths and predictions are finite at any magnitude", V, glm::vec2, glm::vec3) {
    Tally tally;
    tally.run<V>(1500, [&](Trial<V>& trial) {
        World<V> world = wild_world(trial);
        auto& me = world.all[0];
        const V point = trial.point();
        const auto expect_hit = [&](const std::optional<steer::Hit<V>>& hit, const char* entry) {
            if (!hit || !tally.expect(all_finite(hit->point, hit->normal, hit->distance), entry)) return;
            tally.expect(std::abs(steer::magnitude(hit->normal) - 1) < 1e-3F, entry, "has a unit normal");
        };
        expect_hit(steer::nearest(world.rocks, point), "nearest");
        const auto hit = steer::cast(world.rocks, {me.position, point, me.radius});
        expect_hit(hit, "cast");
        tally.expect(!hit || at_most(hit->distance, steer::magnitude(point - me.position)), "cast",
                     "stays in range");

        const auto pass = steer::closest_approach(me, world.all[1]);
        tally.expect(all_finite(pass.time, pass.distance, pass.offset), "closest_approach");
        tally.expect(all_finite(steer::intercept_point(point, world.length, me).value_or(V(0))),
                     "intercept_point");

        const steer::Path<V>& path = world.path;
        const auto place = path.project(point);
        tally.expect(place >= 0 && at_most(place, path.length()), "project", "is on the path");
        tally.expect(all_finite(path.point_at(world.length), path.tangent_at(place), path.curvature_at(place),
                                path.width_at(-world.length).left),
                     "Path");
        tally.expect(all_finite(steer::move_along(path, world.following, world.length)), "move_along");
        for (const V& kept :
             steer::simplified(steer::resampled(path, path.length() / 7 + 1e-6F), world.length))
            tally.expect(all_finite(kept), "resampled and simplified");

        const V from = std::exchange(me.position, point);
        steer::collide(me, from, world.rocks);
        tally.expect(all_finite(me.position), "collide");
        tally.expect(at_most(steer::magnitude(me.velocity), me.max_speed), "collide", "keeps max_speed");
    });
}

TEST_CASE_TEMPLATE("a shifted and rotated scene gives the rotated wishes", V, glm::dvec2, glm::dvec3) {
    Tally tally;
    tally.run<V>(300, [&](Trial<V>& trial) {
        // Two reflections make a rotation.
        const V first = trial.direction();
        const V second = trial.direction();
        const auto rotate = [&](V v) { return glm::reflect(glm::reflect(v, first), second); };
        const V shift = trial.random.uniform(V(-1e4), V(1e4));
        World<V> plain = placed_world(
            trial.random, [](V v) { return v; }, V(0));
        World<V> moved = placed_world(trial.random, rotate, shift);
        const Wishes<V> expected = frame_free_wishes(plain);
        const Wishes<V> got = frame_free_wishes(moved);
        for (std::size_t i = 0; i < got.size(); ++i) {
            steer::Vehicle<V> a = plain.all[0];
            steer::Vehicle<V> b = moved.all[0];
            steer::advance(a, expected[i].second, 0.1);
            steer::advance(b, got[i].second, 0.1);
            const double error =
                glm::distance(rotate(a.velocity), b.velocity) + glm::distance(rotate(a.facing), b.facing);
            tally.expect(error < 1e-5, got[i].first, "is invariant");
        }
    });
}

}  // namespace properties
