// Flock, Crowd, Formation and Squad, and the extremes of all the containers.

#include <algorithm>
#include <array>
#include <vector>

#include <steer/geometry/neighbor_grid.hpp>
#include <steer/groups/flock.hpp>
#include <steer/groups/squad.hpp>

#include "tests/properties/trial.hpp"

namespace properties {
namespace {

using glm::vec2;

template <class V>
bool is_sound(const steer::Flock<V>& flock) {
    return std::ranges::all_of(flock.positions(), [](V position) { return all_finite(position); }) &&
           std::ranges::all_of(flock.velocities(),
                               [&](V v) { return at_most(steer::magnitude(v), flock.options.max_speed); });
}

bool is_sound(const steer::Crowd<vec2>& crowd) {
    return std::ranges::all_of(crowd.agents(), [](const steer::CrowdAgent<vec2>& agent) {
        const steer::Vehicle<vec2>& body = agent.vehicle;
        return all_finite(body.position, body.facing) &&
               at_most(steer::magnitude(body.velocity), body.max_speed);
    });
}

std::vector<vec2> scattered(std::size_t count, float half_side) {
    steer::Random random{5};
    std::vector<vec2> points(count);
    for (vec2& point : points) point = random.uniform(vec2(-half_side), vec2(half_side));
    return points;
}

steer::Flock<vec2> flock_at(const std::vector<vec2>& points, const steer::FlockOptions<vec2>& options = {}) {
    steer::Flock<vec2> flock(options);
    for (const vec2 point : points) REQUIRE(flock.add(point, {1, 0}));
    return flock;
}

steer::Crowd<vec2> crowd_at(const std::vector<vec2>& points) {
    steer::Crowd<vec2> crowd;
    for (const vec2 point : points) REQUIRE(crowd.set_goal(crowd.add({{.position = point}}), {50, 0}));
    return crowd;
}

std::size_t count_within(const steer::NeighborGrid<vec2>& grid, vec2 point, float radius) {
    std::size_t count = 0;
    grid.for_each_within(point, radius, [&](const steer::Neighbor<vec2>&) { ++count; });
    return count;
}

}  // namespace

TEST_CASE_TEMPLATE("a flock keeps its limits at any magnitude", V, glm::vec2, glm::vec3) {
    Tally tally;
    tally.run<V>(600, [&](Trial<V>& trial) {
        const steer::Vehicle<V> like = trial.vehicle();
        steer::Flock<V> flock({.max_speed = like.max_speed,
                               .max_force = like.max_force,
                               .mass = like.mass,
                               .radius = like.radius,
                               .field_of_view = 8 * trial.share()});
        if (trial.one_in(2)) flock.options.neighbor_radius = trial.positive();
        if (trial.one_in(4)) flock.options.wrap = {V(0), V(trial.size())};
        if (trial.one_in(4)) flock.leader = trial.vehicle();
        for (int i = 0; i < 9; ++i) flock.add(trial.point(), like.velocity);
        const steer::Obstacles<V> rocks = trial.obstacles();
        for (int step = 0; step < 4; ++step) {
            const float dt = trial.dt();
            const steer::Vehicle<V> before = flock.vehicle(0);
            if (trial.seed % 4 == 0) {
                flock.step(dt, rocks);
            } else {
                flock.step(dt);
                expect_step(tally, "a boid", before, flock.vehicle(0), dt);
            }
            if (!tally.expect(is_sound(flock), "Flock", "is finite and keeps max_speed")) return;
        }
    });
}

TEST_CASE("a crowd and a squad in it keep their limits at any magnitude") {
    Tally tally;
    tally.run<vec2>(500, [&](Trial<vec2>& trial) {
        steer::Crowd<vec2> crowd;
        steer::Squad<vec2> squad({.shape = static_cast<steer::FormationShape>(trial.seed % 5)});
        if (trial.one_in(3)) crowd.obstacles = trial.obstacles();
        for (int i = 0; i < 7; ++i) {
            const steer::AgentHandle agent = crowd.add({trial.vehicle()});
            if (i < 3) squad.add(agent);
            if (i > 3) crowd.set_goal(agent, trial.point());
        }
        squad.set_goal(trial.point());
        for (int step = 0; step < 6; ++step) {
            const float dt = trial.dt();
            const std::vector before(crowd.agents().begin(), crowd.agents().end());
            squad.step(crowd, dt);
            tally.expect(all_finite(squad.formation().slot(0)), "Squad");
            crowd.step(dt);
            for (std::size_t i = 0; i < crowd.size(); ++i) {
                // One that was put where it cannot stop in time may brake beyond its force, in a straight
                // line.
                steer::Vehicle<vec2> limits = before[i].vehicle;
                const vec2 velocity = crowd.vehicle(i).velocity;
                const bool brakes = steer::magnitude(velocity) < steer::magnitude(limits.velocity) &&
                                    steer::angle_between(velocity, limits.velocity) < 1e-3F;
                if (brakes) limits.velocity = velocity;
                expect_step(tally, "Crowd", limits, crowd.vehicle(i), dt);
            }
            if (!is_sound(crowd)) return;
        }
    });
}

TEST_CASE("a crowd's agent with no radius leaves an obstacle by the short way") {
    steer::Crowd<vec2> crowd;
    crowd.obstacles = {steer::Box<vec2>{{-9, -9}, {1, 9}}};
    crowd.add({{.radius = 0}});
    for (int step = 0; step < 60; ++step) crowd.step(1.0F / 30);
    CHECK(crowd.vehicle(0).position.x >= 1);
    CHECK(crowd.vehicle(0).position.y == doctest::Approx(0));
}

TEST_CASE("a formation keeps its limits at any magnitude") {
    Tally tally;
    tally.run<vec2>(900, [&](Trial<vec2>& trial) {
        std::vector<steer::Vehicle<vec2>> members(1 + trial.seed % 4);
        for (auto& member : members) member = trial.vehicle();
        steer::Formation<vec2> formation({.shape = static_cast<steer::FormationShape>(trial.seed % 5)});
        formation.arrange(members);
        const vec2 goal = trial.point();
        for (int step = 0; step < 6; ++step) {
            const float dt = trial.dt();
            const steer::Vehicle<vec2> anchor = formation.anchor;
            const steer::Vehicle<vec2> member = members[0];
            steer::advance(members[0], steer::keep_formation(member, formation, 0), dt);
            formation.step(members, steer::arrive(anchor, goal), dt);
            expect_step(tally, "keep_formation", member, members[0], dt);
            expect_step(tally, "the anchor", anchor, formation.anchor, dt);
        }
    });
}

TEST_CASE("a shifted and turned flock or crowd takes the same steps") {
    Tally tally;
    tally.run<vec2>(60, [&](Trial<vec2>& trial) {
        const vec2 x = trial.direction();
        const glm::mat2 turn(x, steer::perpendicular(x));
        const vec2 shift = trial.random.uniform(vec2(-30), vec2(30));
        std::array<steer::Flock<vec2>, 2> flocks;
        std::array<steer::Crowd<vec2>, 2> crowds;
        for (const vec2 spot : {vec2(0, 0), vec2(2, 0), vec2(0, 2), vec2(2, 2), vec2(4, 1)}) {
            const vec2 place = spot + trial.random.uniform(vec2(0), vec2(0.5F));
            const vec2 way = trial.random.direction<vec2>();
            flocks[0].add(place, way);
            flocks[1].add(turn * place + shift, turn * way);
            crowds[0].set_goal(crowds[0].add({{place, way}}), 9.0F * way);
            crowds[1].set_goal(crowds[1].add({{turn * place + shift, turn * way}}),
                               turn * (9.0F * way) + shift);
        }
        for (int step = 0; step < 3; ++step) {
            for (auto& flock : flocks) flock.step(0.03F);
            for (auto& crowd : crowds) crowd.step(0.03F);
        }
        for (std::size_t i = 0; i < flocks[0].size(); ++i) {
            tally.expect(glm::distance(turn * flocks[0].velocities()[i], flocks[1].velocities()[i]) < 1e-3F,
                         "Flock", "is invariant");
            tally.expect(
                glm::distance(turn * crowds[0].vehicle(i).velocity, crowds[1].vehicle(i).velocity) < 1e-2F,
                "Crowd", "is invariant");
        }
    });
}

TEST_CASE("ten thousand on one point") {
    const std::vector<vec2> points(10'000, {3, 4});
    SUBCASE("boids part") {
        auto flock = flock_at(points);
        flock.step(0.1F);
        CHECK(is_sound(flock));
        CHECK(std::ranges::count(flock.positions(), flock.positions()[1]) < 10);
    }
    SUBCASE("a crowd stays sound") {
        auto crowd = crowd_at(points);
        crowd.step(0.1F);
        CHECK(is_sound(crowd));
    }
    SUBCASE("the grid finds them all") {
        steer::NeighborGrid<vec2> grid(1);
        REQUIRE(grid.rebuild(points));
        CHECK(count_within(grid, {3, 4}, 0) == points.size());
    }
    SUBCASE("obstacles are all found") {
        steer::Obstacles<vec2> rocks;
        for (const vec2 point : points) rocks.add(steer::Circle<vec2>{point, 1});
        std::size_t count = 0;
        rocks.for_each_near({3, 4}, 0, [&](const auto&, steer::ObstacleHandle) { ++count; });
        CHECK(count == points.size());
    }
}

TEST_CASE("one at 1e30 does no harm to the others") {
    const std::vector<vec2> usual = scattered(40, 8);
    for (const vec2 outlier : {vec2(1e30F, 0), vec2(-1e30F, 1e30F), vec2(3e38F, -3e38F)}) {
        CAPTURE(outlier.x);
        std::vector<vec2> points = usual;
        points.push_back(outlier);

        for (const float radius : {0.5F, 1e-6F}) {
            auto flock = flock_at(points, {.max_speed = 1e3F, .radius = radius});
            auto alone = flock_at(usual, flock.options);
            flock.step(0.1F);
            alone.step(0.1F);
            CHECK(is_sound(flock));
            for (std::size_t i = 0; i < usual.size(); ++i)
                REQUIRE(glm::distance(flock.velocities()[i], alone.velocities()[i]) < 1e-3F);
        }

        auto crowd = crowd_at(points);
        auto alone = crowd_at(usual);
        crowd.step(0.1F);
        alone.step(0.1F);
        for (std::size_t i = 0; i < usual.size(); ++i)
            REQUIRE(glm::distance(crowd.vehicle(i).velocity, alone.vehicle(i).velocity) < 1e-3F);
        crowd.obstacles = {steer::Circle<vec2>{{20, 0}, 2}, steer::Circle<vec2>{outlier, 1}};
        for (int step = 0; step < 5; ++step) crowd.step(0.1F);
        CHECK(is_sound(crowd));
        CHECK(steer::nearest(crowd.obstacles, {25, 0}).value_or(steer::Hit<vec2>{}).distance == 3);

        steer::NeighborGrid<vec2> grid(1);
        REQUIRE(grid.rebuild(points));
        CHECK(count_within(grid, outlier, 1) == 1);
        CHECK(count_within(grid, {0, 0}, 12) == usual.size());
    }
}

TEST_CASE("a radius as large as the world") {
    const std::vector<vec2> points = scattered(500, 1e6F);
    auto flock =
        flock_at(points, {.neighbor_radius = 4e6F, .wrap = steer::Box<vec2>{vec2(-1e6F), vec2(1e6F)}});
    flock.step(0.1F);
    CHECK(is_sound(flock));

    auto crowd = crowd_at(points);
    REQUIRE(crowd.add({{.radius = 4e6F}}));
    crowd.obstacles = {steer::Circle<vec2>{{0, 0}, 4e6F}};
    crowd.step(0.1F);
    CHECK(is_sound(crowd));

    for (const float typical : {1e-6F, 4e6F}) {
        steer::NeighborGrid<vec2> grid(typical);
        REQUIRE(grid.rebuild(points));
        for (const float radius : {4e6F, 1e30F, steer::unlimited<float>})
            CHECK(count_within(grid, {1, 2}, radius) == points.size());
    }
}

}  // namespace properties
