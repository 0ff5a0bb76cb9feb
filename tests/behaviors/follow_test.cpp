#include <algorithm>
#include <vector>

#include <steer/behaviors/follow.hpp>
#include <steer/behaviors/orbit.hpp>
#include <steer/behaviors/queue.hpp>

#include "tests/support/settings.hpp"

TEST_CASE_TEMPLATE("offset pursuit settles on its slot without lag or overshoot", V, glm::vec2, glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        auto leader = in.runner(0, 0);
        leader.velocity = in.at(2, 0);
        auto me = in.runner(-12, 6, 3);
        const V offset = in.at(-2, 1, 1);
        const auto step = [&](V velocity) {
            steer::advance(me, steer::offset_pursuit(me, leader, offset), in.dt);
            steer::advance(leader, steer::match_velocity(leader, velocity), in.dt);
        };
        for (int i = 0; i < in.steps(15); ++i) {
            step(in.at(2, 0));
            REQUIRE(in.meters(me.position.x - leader.position.x) < -2 + 0.002);
            REQUIRE(in.meters(me.position.y) > 1 - 0.002);
        }
        CHECK(in.apart(me.position, leader.position + offset) < 0.002);

        // Round a circle of radius 4. Chasing the slot with `arrive` would trail it by over 0.2.
        for (int i = 0; i < in.steps(10); ++i) {
            const double angle = 0.5 * i * static_cast<double>(in.dt);
            step(in.at(2 * std::cos(angle), 2 * std::sin(angle)));
        }
        CHECK(in.apart(me.position, steer::offset_point(leader, offset)) < 0.04);

        for (int i = 0; i < in.steps(6); ++i) {
            steer::advance(me, steer::offset_pursuit(me, leader, offset), in.dt);
            steer::advance(leader, steer::arrive(leader, leader.position), in.dt);
        }
        CHECK(me.velocity == V(0));
        CHECK(in.apart(me.position, steer::offset_point(leader, offset)) < 0.001);
    });
}

TEST_CASE("an offset turns with the leader") {
    const steer::Vehicle<glm::vec2> flat{.position = {1, 1}, .facing = {0, 1}};
    CHECK(steer::offset_point(flat, {2, 3}) == glm::vec2(-2, 3));
    const steer::Vehicle<glm::vec3> solid{.facing = {0, 1, 0}, .up = {0, 0, 1}};
    CHECK(steer::offset_point(solid, {2, 3, 4}) == glm::vec3(4, 2, 3));
}

TEST_CASE_TEMPLATE("a follower gets out of the leader's way and ends behind it", V, glm::vec2, glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        for (const double pace : {0.0, 3.0}) {
            for (const V start : {in.at(3, 0), in.at(20, 0), in.at(6, -0.3, 0.2), in.at(-9, 5)}) {
                auto leader = in.runner(0, 0);
                leader.velocity = in.at(pace, 0);
                auto me = in.runner(0, 0);
                me.position = start;
                for (int i = 0; i < in.steps(20); ++i) {
                    steer::advance(me, steer::follow_leader(me, leader), in.dt);
                    steer::advance(leader, {}, in.dt);
                    REQUIRE(in.apart(me.position, leader.position) > 1);
                }
                CHECK(in.apart(me.position, leader.position - in.at(2, 0)) < 0.01);
            }
        }
    });
}

TEST_CASE_TEMPLATE("interpose stays between two that move", V, glm::vec2, glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        auto a = in.runner(0, 0);
        auto b = in.runner(10, 10, 4);
        a.velocity = in.at(1, 0);
        b.velocity = in.at(2, -1);
        auto me = in.runner(-5, 9);
        auto guard = me;
        for (int i = 0; i < in.steps(15); ++i) {
            steer::advance(me, steer::interpose(me, a, b, {.share = 0.25}), in.dt);
            steer::advance(guard, steer::interpose(guard, a, b, {.max_distance = in.length(2)}), in.dt);
            steer::advance(a, {}, in.dt);
            steer::advance(b, {}, in.dt);
        }
        const V span = b.position - a.position;
        CHECK(in.apart(me.position, a.position + span / steer::Scalar<V>(4)) < 0.01);
        CHECK(in.apart(guard.position, a.position + glm::normalize(span) * in.length(2)) < 0.01);
    });
}

TEST_CASE_TEMPLATE("orbit holds its radius, plane, speed and sense", V, glm::vec2, glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        for (const double radius : {1.0, 6.0}) {
            for (const double start : {0.0, 15.0}) {
                const bool clockwise = start > 0;
                const steer::OrbitOptions<V> options{.clockwise = clockwise, .plane_normal = in.at(0, 0, 1)};
                auto me = in.runner(start, 0, start);
                for (int i = 0; i < in.steps(20); ++i) {
                    steer::advance(me, steer::orbit(me, V(0), in.length(radius), options), in.dt);
                    if (i < in.steps(15)) continue;
                    const V around = support::xy<V>(static_cast<double>(me.position.x),
                                                    static_cast<double>(me.position.y));
                    REQUIRE(in.apart(me.position, around) < 0.001);
                    REQUIRE(std::abs(in.apart(around, V(0)) - radius) < 0.1);
                }
                const double speed = std::min(4.0, std::sqrt(6 * radius));
                CHECK(in.apart(me.velocity, V(0)) == doctest::Approx(speed).epsilon(0.03));
                CHECK((me.position.x * me.velocity.y < me.position.y * me.velocity.x) == clockwise);
            }
        }
    });
}

TEST_CASE("without a plane, an orbit keeps the one that it is moving in") {
    steer::Vehicle<glm::vec3> me{.position = {8, 0, 0}, .velocity = {0, 1, 1}};
    for (int i = 0; i < 900; ++i)
        steer::advance(me, steer::orbit(me, {0, 0, 0}, 5, {.speed = 1}), support::dt);
    CHECK(std::abs(me.position.y - me.position.z) < 0.001F);
    CHECK(std::abs(glm::length(me.position) - 5) < 0.01F);
    CHECK(std::abs(glm::length(me.velocity) - 1) < 0.01F);
}

TEST_CASE_TEMPLATE("keep_distance rests at the near edge of its band", V, glm::vec2, glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        for (const double tolerance : {0.0, 1.0}) {
            for (const double start : {0.0, 5.5, 20.0}) {
                auto me = in.runner(0, start);
                for (int i = 0; i < in.steps(8); ++i)
                    steer::advance(me, steer::keep_distance(me, V(0), in.length(5), {in.length(tolerance)}),
                                   in.dt);
                const double expected = std::clamp(start, 5 - tolerance, 5 + tolerance);
                CHECK(std::abs(in.apart(me.position, V(0)) - expected) < 0.001);
                CHECK(me.velocity == V(0));
            }
        }
    });
}

namespace {

// All make for a counter at the origin, and no two may touch.
template <class V>
void wait_in_line(const support::Setting<V>& in, std::vector<steer::Vehicle<V>>& line, double seconds) {
    double closest = 100;
    for (int i = 0; i < in.steps(seconds); ++i) {
        const auto before = line;
        for (std::size_t k = 0; k < line.size(); ++k) {
            const auto& me = before[k];
            steer::advance(line[k], steer::priority(steer::queue_behind(me, before), steer::arrive(me, V(0))),
                           in.dt);
            for (std::size_t j = 0; j < k; ++j)
                closest = std::min(closest, in.apart(line[j].position, line[k].position));
        }
    }
    CHECK(closest > 1);
}

}  // namespace

TEST_CASE_TEMPLATE("a queue forms at a counter and is served to the last", V, glm::vec2, glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        // `spread` 0 is single file. Otherwise they converge in mirrored pairs, each in the other's way.
        for (const double spread : {0.0, 3.0}) {
            CAPTURE(spread);
            std::vector<steer::Vehicle<V>> line;
            for (const int row : {0, 1, 2}) {
                line.push_back(in.runner(-10 - 6 * row, spread));
                line.push_back(in.runner(-13 - 6 * row + spread, -spread));
            }
            wait_in_line(in, line, 15);
            for (std::size_t k = 0; spread == 0 && k < line.size(); ++k) {
                CHECK(in.apart(line[k].position, in.at(-1.5 * static_cast<double>(k), 0)) < 0.01);
                CHECK(in.apart(line[k].velocity, V(0)) < 0.001);
            }
            while (!line.empty()) {
                REQUIRE(std::erase_if(line, [](const auto& one) { return steer::has_arrived(one, V(0)); }) ==
                        1);
                wait_in_line(in, line, 4);
            }
        }
    });
}

TEST_CASE("queue ignores those behind, beside and oncoming") {
    using Walker = steer::Vehicle<glm::vec2>;
    const Walker me{.velocity = {2, 0}};
    const auto strength = [&](const Walker& other) {
        return steer::queue_behind(me, std::vector{other}).strength;
    };
    CHECK(strength({.position = {1.6F, 0}}) == 1);
    CHECK(strength({.position = {-1.6F, 0}}) == 0);
    CHECK(strength({.position = {1, 1.6F}}) == 0);
    CHECK(strength({.position = {1.6F, 0}, .velocity = {-1, 0}}) == 0);
}
