// Bodies other than the plain vehicle: a character controller, a freighter, a tank and a spaceship.

#include <steer/agent/forward_motion.hpp>
#include <steer/agent/thrust_motion.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/pursue.hpp>

#include "tests/support/settings.hpp"

namespace {

// The time of a turn, a burn, a flip and a burn, at the turn rate and with no limit on speed.
double ideal_docking_time(double distance, double acceleration, double turn_rate, double first_turn) {
    const double flip = steer::pi<double> / turn_rate;
    const double top_speed = (std::sqrt(flip * flip + 4 * distance / acceleration) - flip) * acceleration / 2;
    return first_turn / turn_rate + flip + 2 * top_speed / acceleration;
}

template <class V>
steer::Vehicle<V> ship_in(const support::Setting<V>& in) {
    return {
        .max_speed = in.length(50), .max_force = in.length(5), .radius = in.length(1), .max_turn_rate = 2};
}

}  // namespace

TEST_CASE("jitter on a character controller: next_velocity moves it as advance does") {
    steer::Vehicle<glm::vec2> character;
    auto reference = character;
    int reversals = 0;
    for (int i = 0; i < 600; ++i) {
        const glm::vec2 velocity =
            steer::next_velocity(character, steer::arrive(character, {3, 4}), support::dt);
        reversals += glm::dot(velocity, character.velocity) < 0 ? 1 : 0;
        character.velocity = velocity;
        character.position += velocity * support::dt;
        steer::advance(reference, steer::arrive(reference, {3, 4}), support::dt);
        REQUIRE(character.position == reference.position);
    }
    CHECK(reversals == 0);
    CHECK(steer::has_arrived(character, {3, 4}));
}

TEST_CASE_TEMPLATE("orbits its goal: a slow turner comes to rest on any goal", V, glm::vec2, glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        using T = steer::Scalar<V>;
        for (int trial = 0; trial < 21; ++trial) {
            CAPTURE(trial);
            const double distance = 10 + 15 * (trial % 3);
            const V goal =
                in.at(distance * std::cos(trial * 0.3), distance * std::sin(trial * 0.3), trial % 4);
            steer::Vehicle<V> freighter{.velocity = in.at(trial % 2 * 10, 0),
                                        .max_speed = in.length(10),
                                        .max_force = in.length(5),
                                        .radius = in.length(0.5),
                                        .max_turn_rate = steer::pi<T> / 6};
            for (int i = 0; i < in.steps(16); ++i)
                steer::advance_forward(freighter, steer::arrive(freighter, goal), in.dt);
            REQUIRE(steer::has_arrived(freighter, goal));
            const auto rested = freighter;
            for (int i = 0; i < 10; ++i)
                steer::advance_forward(freighter, steer::arrive(freighter, goal), in.dt);
            CHECK(freighter.velocity == V(0));
            CHECK(freighter.facing == rested.facing);
        }
    });
}

TEST_CASE("a tank that slows to turn gets around a wall that a missile's turn would hit") {
    using V = glm::vec2;
    const steer::Obstacles<V> wall{steer::Box<V>{{10, -3}, {11, 5}}};
    const auto least_gap = [&](bool slows_to_turn) {
        steer::Vehicle<V> tank{.max_speed = 6, .max_force = 12, .max_turn_rate = 0.5F};
        float least = 10;
        for (int i = 0; i < 40 * 60; ++i) {
            const auto wish =
                steer::priority(steer::avoid_obstacles(tank, wall), steer::arrive(tank, {25, 0}));
            steer::advance_forward(tank, wish, support::dt, {.slows_to_turn = slows_to_turn});
            least = std::fmin(least, steer::nearest(wall, tank.position)->distance - tank.radius);
        }
        CHECK(steer::has_arrived(tank, {25, 0}));
        return least;
    };
    CHECK(least_gap(true) > 0);
    CHECK(least_gap(false) < 0);
}

TEST_CASE_TEMPLATE("a ship docks within 1.3 times the ideal, pushed only from behind", V, glm::vec2,
                   glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        steer::Random random{1};
        for (const double distance : {5, 20, 60, 60, 300}) {
            CAPTURE(distance);
            auto ship = ship_in(in);
            const V goal = random.direction<V>() * in.length(distance);
            const double ideal = ideal_docking_time(
                distance, 5, 2, static_cast<double>(steer::angle_between(ship.facing, goal)));
            for (int i = 0; i < in.steps(1.3 * ideal); ++i) {
                const auto before = ship;
                steer::advance_by_thrust(ship, steer::arrive(ship, goal), in.dt);
                const V change = ship.velocity - before.velocity;
                REQUIRE(in.apart(change, ship.facing * glm::length(change)) < 0.003);
                REQUIRE(glm::length(change) <= ship.max_force * in.dt + in.length(0.003));
                REQUIRE(steer::angle_between(before.facing, ship.facing) <=
                        2.001F * static_cast<float>(in.dt));
                REQUIRE(in.meters(glm::dot(ship.position - goal, steer::unit(goal))) < 0.01);
            }
            CHECK(steer::has_arrived(ship, goal));
            CHECK(ship.velocity == V(0));
        }
    });
}

TEST_CASE_TEMPLATE("a ship that drifts any way docks, and then faces as it wishes", V, glm::vec2,
                   glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        steer::Random random{2};
        for (int trial = 0; trial < 4; ++trial) {
            auto ship = ship_in(in);
            ship.max_turn_acceleration = 3;
            ship.velocity = random.direction<V>() * in.length(15);
            const V goal = in.at(30, 20, 10);
            for (int i = 0; i < in.steps(30); ++i) {
                auto wish = steer::arrive(ship, goal);
                wish.facing = in.at(0, 1);
                wish.facing_strength = 1;
                steer::advance_by_thrust(ship, wish, in.dt);
            }
            CHECK(steer::has_arrived(ship, goal));
            CHECK(steer::angle_between(ship.facing, in.at(0, 1)) < 0.001F);
        }
    });
}

TEST_CASE("a ship catches slower prey, holds a velocity without spinning, and coasts on no wish") {
    using V = glm::vec2;
    steer::Vehicle<V> ship{.max_speed = 10, .max_force = 8, .radius = 1, .max_turn_rate = 3};
    steer::Vehicle<V> prey{.position = {-40, 10}, .velocity = {0, 4}, .max_speed = 4};
    int steps = 0;
    for (; support::apart(ship.position, prey.position) > 1.5; ++steps) {
        REQUIRE(steps < 10 * 60);
        steer::advance_by_thrust(ship, steer::pursue(ship, prey), support::dt);
        steer::advance(prey, {}, support::dt);
    }
    for (int i = 0; i < 6 * 60; ++i)
        steer::advance_by_thrust(ship, steer::match_velocity(ship, {5, 0}), support::dt);
    CHECK(support::apart(ship.velocity, {5, 0}) < 0.051);
    CHECK(ship.turning == V(0));
    CHECK(steer::plan_burn(ship, {}, support::dt).force == 0);
}
