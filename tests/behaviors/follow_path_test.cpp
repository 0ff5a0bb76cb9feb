#include <algorithm>
#include <vector>

#include <steer/agent/blend.hpp>
#include <steer/behaviors/follow_path.hpp>
#include <steer/behaviors/patrol.hpp>
#include <steer/behaviors/wander.hpp>

#include "tests/support/common.hpp"

using glm::vec2;
using support::apart;
using support::dt;

namespace {

template <class V>
struct Follower {
    steer::Vehicle<V> vehicle{};
    steer::PathProgress<float> progress{};
    float longest_jump = 0;
    double farthest_off = 0;

    void follow(const steer::Path<V>& path, float seconds, float step,
                const steer::FollowPathOptions<float>& options = {}) {
        for (int i = 0; i < static_cast<int>(seconds / step); ++i) {
            const auto before = progress;
            steer::advance(vehicle, steer::follow_path(vehicle, path, progress, options), step);
            if (progress.laps == before.laps) REQUIRE(progress.distance >= before.distance);
            longest_jump = std::max(longest_jump, progress.distance - before.distance);
            farthest_off = std::max(
                farthest_off, apart(vehicle.position, path.point_at(steer::path_distance(path, progress))));
        }
    }
};

}  // namespace

TEST_CASE("jumps at a crossing: it takes the corners in order") {
    const steer::Path<vec2> path{{0, 0}, {10, 10}, {10, 0}, {0, 10}};
    Follower<vec2> me;
    me.follow(path, 25, dt);
    CHECK(me.progress.finished);
    CHECK(me.longest_jump <= 1.01F);  // the corner that its look-ahead cuts
    CHECK(me.farthest_off < 0.5);
}

TEST_CASE("never ends: it stops at the last point and finishes once") {
    Follower<vec2> me;
    me.follow({{0, 0}, {10, 0}, {10, 5}, {5, 5}, {5, 0.5F}}, 10, dt);
    CHECK_FALSE(me.progress.finished);
    me.follow({{0, 0}, {10, 0}, {10, 5}, {5, 5}, {5, 0.5F}}, 20, dt);
    CHECK(apart(me.vehicle.position, {5, 0.5F}) < 1e-4);
    CHECK(me.vehicle.velocity == vec2(0));
    CHECK(me.progress.laps == 1);
}

TEST_CASE("repeated or single points: one point means arrive, and none no opinion") {
    Follower<vec2> me;
    me.follow(steer::Path<vec2>(std::vector{vec2(1, 1)}), 3, dt);
    CHECK(apart(me.vehicle.position, {1, 1}) < 1e-5);
    CHECK(me.progress.finished);
    CHECK(steer::follow_path(me.vehicle, {}, me.progress).strength == 0);
}

TEST_CASE("it goes either way, loops, and turns back") {
    const steer::Path<vec2> line{{0, 0}, {10, 0}};
    Follower<vec2> back{.vehicle = {.position = {10, 0}}, .progress = {.reversed = true}};
    back.follow(line, 6, dt);
    CHECK(apart(back.vehicle.position, {0, 0}) < 1e-4);

    // Ten meters at 2 m/s take a little over 5 s.
    Follower<vec2> shuttle;
    shuttle.follow(line, 18, dt, {.repeat = steer::Repeat::back_and_forth});
    CHECK(shuttle.progress.laps == 3);
    CHECK(shuttle.vehicle.velocity.x < 0);
    Follower<vec2> again;
    again.follow(line, 18, dt, {.repeat = steer::Repeat::loop});
    CHECK(again.progress.laps == 2);
    Follower<vec2> round;
    round.follow(steer::Path<vec2>({{0, 0}, {10, 0}, {10, 10}, {0, 10}}, {.closed = true}), 50, dt);
    CHECK(round.progress.laps == 2);
    Follower<vec2> there_and_back;
    there_and_back.follow({{0, 0}, {10, 0}, {0, 0}}, 12, dt);
    CHECK(there_and_back.progress.finished);
}

TEST_CASE_TEMPLATE("nimble and sluggish vehicles keep near random paths at any frame rate", V, vec2,
                   glm::vec3) {
    steer::Random random{6};
    for (int trial = 0; trial < 36; ++trial) {
        std::vector<V> points(6);
        for (V& point : points) point = random.uniform(V(-30), V(30));
        const steer::Path<V> path(points, {.smooth = trial % 2 == 0});
        Follower<V> me{
            .vehicle = {.position = points[0], .max_speed = 8, .max_force = trial % 3 == 0 ? 3.0F : 40.0F}};
        me.follow(path, 120, trial % 4 < 2 ? dt : 0.25F);
        CAPTURE(trial);
        CHECK(apart(me.vehicle.position, points.back()) < 1e-3);
        CHECK(me.farthest_off < 2.5);
    }
}

TEST_CASE("a wanderer stays inside a path's uneven width") {
    const steer::Path<vec2> road({{0, 0}, {30, 0}, {40, 20}, {10, 30}},
                                 {.closed = true, .smooth = true, .widths = {{4, 2}}});
    steer::Vehicle<vec2> me;
    steer::Wander<vec2> roaming;
    steer::PathProgress<float> progress;
    CHECK(steer::stay_on_path(me, road, progress).strength == 0);
    float leftmost = 0;
    for (int i = 0; i < 20'000; ++i) {
        steer::advance(
            me, steer::priority(steer::stay_on_path(me, road, progress), steer::wander(me, roaming, dt)), dt);
        const float left =
            steer::wedge(road.tangent_at(progress.distance), me.position - road.point_at(progress.distance));
        REQUIRE((left < 3.5F && left > -1.5F));
        leftmost = std::max(leftmost, left);
    }
    CHECK(leftmost > 2);
}

TEST_CASE("a patrol visits every waypoint in order, also in long frames") {
    const std::vector<vec2> posts{{1, 0}, {2, 0}, {10, 5}};
    const auto visits = [&](steer::Repeat repeat) {
        steer::Vehicle<vec2> me{.max_speed = 50, .max_force = 500, .radius = 0.1F};
        steer::Patrol state;
        std::vector<std::size_t> order;
        for (int i = 0; i < 100 && order.size() < 6 && !state.finished; ++i) {
            steer::advance(me, steer::patrol(me, posts, state, {.repeat = repeat}), 0.1F);
            if (apart(me.position, posts[state.next]) < 0.1 && (order.empty() || order.back() != state.next))
                order.push_back(state.next);
        }
        CHECK(state.finished == (repeat == steer::Repeat::once));
        return order;
    };
    CHECK(visits(steer::Repeat::once) == std::vector<std::size_t>{0, 1, 2});
    CHECK(visits(steer::Repeat::loop) == std::vector<std::size_t>{0, 1, 2, 0, 1, 2});
    CHECK(visits(steer::Repeat::back_and_forth) == std::vector<std::size_t>{0, 1, 2, 1, 0, 1});
}

TEST_CASE("a progress from a longer path rejoins at the nearest point, without a lap") {
    const steer::Vehicle<vec2> vehicle{.position = {3, 0}};
    for (const bool closed : {false, true}) {
        const steer::Path<vec2> path({{0, 0}, {10, 0}, {10, 10}, {0, 10}},
                                     {.closed = closed, .widths = {{1, 1}}});
        steer::PathProgress<float> progress{.distance = 505, .joined = true};
        CHECK(apart(steer::unit(steer::follow_path(vehicle, path, progress).velocity), {1, 0}) < 1e-5);
        CHECK(progress.distance == doctest::Approx(3));
        CHECK(progress.laps == 0);

        progress = {.distance = 505, .reversed = true, .joined = true};
        CHECK(steer::stay_on_path(vehicle, path, progress).strength == 0);
        CHECK(steer::path_distance(path, progress) == doctest::Approx(3));
    }
}

TEST_CASE("having finished a shorter path or patrol does not count for a longer one") {
    const steer::Vehicle<vec2> vehicle{.position = {5, 0}};
    steer::PathProgress<float> progress{.distance = 5, .laps = 1, .finished = true, .joined = true};
    steer::follow_path(vehicle, steer::Path<vec2>{{0, 0}, {50, 0}}, progress);
    CHECK_FALSE(progress.finished);

    std::vector<vec2> waypoints{{0, 0}, {5, 0}};
    steer::Patrol state{.next = 1};
    steer::patrol(vehicle, waypoints, state, {.repeat = steer::Repeat::once});
    REQUIRE(state.finished);
    SUBCASE("a waypoint is added") { waypoints.emplace_back(9, 0); }
    SUBCASE("a waypoint is removed") { waypoints.pop_back(); }
    steer::patrol(vehicle, waypoints, state, {.repeat = steer::Repeat::once});
    CHECK_FALSE(state.finished);
}
