// What takes a game's own entities, and what must not take a 3D point.

#include <steer/behaviors/seek.hpp>
#include <steer/debug/draw.hpp>
#include <steer/groups/squad.hpp>

#include "tests/support/common.hpp"
#include "tests/support/orc.hpp"

namespace any_entity {

using glm::vec2;

// Counts the calls that compile with a point of this type.
template <class Point>
constexpr int calls_that_take(Point point) {
    using Crowd = steer::Crowd<vec2>;
    constexpr steer::AgentHandle agent{};
    const std::array takes{requires(Crowd & crowd){crowd.set_goal(agent, point);
}
, requires(Crowd& crowd) { crowd.queue_goal(agent, point); }
, requires(Crowd& crowd) { crowd.approach_point(agent, point, 1); }
, requires(Crowd& crowd) { crowd.move(agent, point); }
, requires(Crowd& crowd) { crowd.has_room(point, 1); }
, requires(steer::Squad<vec2>& squad) { squad.set_goal(point); }
, requires(steer::Vehicle<vec2>& body) { steer::seek(body, point); }
};
return static_cast<int>(std::count(takes.begin(), takes.end(), true));
}

TEST_CASE("fault: a 3D point compiles where a 2D one is taken, and loses its z") {
    CHECK(calls_that_take(vec2(0)) == 7);
    CHECK(calls_that_take(glm::vec3(0)) == 0);
}

TEST_CASE("wrap and course take any entity") {
    support::Orc orc{.x = 11, .y = 5, .pace = {0, -2}};
    steer::wrap(orc, {{0, 0}, {10, 10}});
    CHECK((orc.x == 0 && orc.y == 5));
    CHECK(steer::course(orc) == vec2(0, -1));
}

TEST_CASE("a formation takes any entities") {
    std::vector<support::Orc> orcs{{.y = 3}, {.y = -3}, {.x = -4}};
    steer::Formation<vec2> formation({.shape = steer::FormationShape::line, .spacing = 2});
    REQUIRE(formation.arrange(orcs));
    for (int step = 0; step < 1800; ++step) {
        formation.step(orcs, steer::arrive(formation.anchor, {20, 0}), support::dt);
        for (std::size_t i = 0; i < orcs.size(); ++i)
            steer::advance(orcs[i], steer::keep_formation(orcs[i], formation, i), support::dt);
    }
    for (const support::Orc& orc : orcs) CHECK(orc.x == doctest::Approx(20).epsilon(0.01));
    CHECK(orcs[0].y - orcs[1].y == doctest::Approx(4).epsilon(0.01));
}

TEST_CASE("debug drawing takes any entity") {
    struct Ink {
        std::vector<vec2> starts;
        void line(vec2 from, vec2 /*to*/, steer::DebugRole /*role*/) { starts.push_back(from); }
        void circle(vec2 /*center*/, float /*radius*/, steer::DebugRole /*role*/) {}
        void text(vec2 /*at*/, std::string_view /*words*/, steer::DebugRole /*role*/) {}
    } ink;
    const support::Orc orc{.x = 3, .y = 4};
    steer::draw_wish(ink, orc, steer::seek(orc, {9, 4}));
    CHECK(ink.starts.at(0) == vec2(3, 4));
}

}  // namespace any_entity
