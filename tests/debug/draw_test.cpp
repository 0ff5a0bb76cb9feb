#include <steer/debug/draw.hpp>

#include "tests/support/common.hpp"

namespace {

using V = glm::vec2;
using steer::DebugRole;

struct Recorder {
    struct Mark {
        DebugRole role;
        V from;
        V to{0};  // for a circle, x is the radius
    };

    std::vector<Mark> marks;
    std::vector<std::string> texts;

    void line(V from, V to, DebugRole role) { marks.push_back({role, from, to}); }
    void circle(V center, float radius, DebugRole role) { marks.push_back({role, center, {radius, 0}}); }
    void text(V /*at*/, std::string_view words, DebugRole /*role*/) { texts.emplace_back(words); }

    [[nodiscard]] bool has(DebugRole role, V from, V to) const {
        return std::any_of(marks.begin(), marks.end(), [&](const Mark& mark) {
            return mark.role == role && support::apart(mark.from, from) + support::apart(mark.to, to) < 1e-3;
        });
    }
};

const steer::Vehicle<V> runner{.velocity = {2, 0}};

}  // namespace

TEST_CASE("a wish, a prediction and neighbors are drawn where they are") {
    Recorder sink;
    steer::draw_wish(sink, runner, steer::arrive(runner, {0, 9}));
    CHECK(sink.has(DebugRole::velocity, {0, 0}, {3, 0}));
    CHECK(sink.has(DebugRole::wish, {0, 0}, {0, 3}));
    CHECK(sink.has(DebugRole::wish, {0, 9}, {0.25F, 0}));

    // They meet after 2.5 s, on a triangle with sides 3, 4 and 5.
    const std::vector<steer::Vehicle<V>> others{{.position = {3, 0}, .velocity = {0, 1.6F}},
                                                {.position = {5, 0}}};
    steer::draw_prediction(sink, runner, others[0]);
    CHECK(sink.has(DebugRole::prediction, {3, 0}, {3, 4}));

    steer::draw_neighbors(sink, runner, others);
    CHECK(sink.has(DebugRole::range, {0, 0}, {4, 0}));
    CHECK(sink.has(DebugRole::range, {0, 0}, {3, 0}));
    CHECK_FALSE(sink.has(DebugRole::range, {0, 0}, {5, 0}));
}

TEST_CASE("feelers and sweeps end where they hit") {
    const steer::Obstacles<V> wall{steer::Plane<V>{{2, 0}, {-1, 0}}};
    Recorder sink;
    steer::draw_sweeps(sink, runner, wall);
    CHECK(sink.has(DebugRole::hit, {1.25F, 0}, {0.75F, 0}));
    steer::draw_feelers(sink, runner, wall);
    CHECK(sink.has(DebugRole::feeler, {0, 0}, {1.75F, 0}));
    steer::draw_feelers(sink, runner, [&](V from, V to) { return steer::cast(wall, {from, to}); });
    CHECK(sink.has(DebugRole::feeler, {0, 0}, {2, 0}));
}

TEST_CASE("paths and routes are drawn piece by piece") {
    Recorder sink;
    const std::vector<V> points{{1, 1}, {4, 1}, {4, 5}};
    steer::draw_path(sink, steer::Path<V>(points, {.closed = true}));
    CHECK(sink.marks.size() == 3);
    CHECK(sink.has(DebugRole::path, {4, 5}, {1, 1}));
    steer::Route<V> route;
    route.status = steer::TravelStatus::moving;
    route.points = points;
    route.next = 2;
    steer::draw_route(sink, runner, route);
    CHECK(sink.has(DebugRole::path, {0, 0}, {4, 5}));
}

TEST_CASE("a crowd's limits stand between an agent and what it touches") {
    steer::Crowd<V> crowd;
    crowd.obstacles.add(steer::Plane<V>{{0, -0.5F}, {0, 1}});
    const steer::AgentHandle agent = crowd.add({});
    crowd.add({{.position = {1, 0}}});
    crowd.step(support::dt);
    Recorder sink;
    steer::draw_limits(sink, *crowd.find_vehicle(agent), crowd.limits(agent));
    CHECK(sink.has(DebugRole::limit, {0, -1}, {0, 1}));
    CHECK(sink.has(DebugRole::limit, {-1, 0}, {1, 0}));
    CHECK(crowd.limits({}).planes.empty());
}

TEST_CASE("a blender reports each entry's share") {
    steer::Blender<V> brain;
    const auto wishing = [](V velocity, float strength) {
        return [=](const auto&, float) { return steer::Steering<V>{velocity, strength}; };
    };
    brain.add("dodge", wishing({0, 2}, 0.2F));
    brain.add("chase", wishing({2, 0}, 1), {.weight = 3, .group = 1});
    brain.add("roam", wishing({-2, 0}, 1), {.group = 1});
    brain.add("idle", wishing({0, 0}, 1), {.group = 2});
    std::vector<steer::Contribution<V>> report;
    const auto wish = brain.blend(runner, support::dt, report);
    CHECK(support::apart(wish.velocity, {0.8F, 0.4F}) < 1e-6);
    CHECK(report.size() == 3);
    Recorder sink;
    steer::draw_blend(sink, runner, report);
    CHECK(sink.texts == std::vector<std::string>{"dodge 20%", "chase 60%", "roam 20%"});
}
