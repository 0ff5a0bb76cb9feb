// Click to move: `order` gives a unit a route on a graph that is generated from the obstacles. `navigate`
// follows it by steering, and `travel` at constant speed. The units do not avoid each other.
#pragma once

#include <algorithm>

#include <steer/core/random.hpp>
#include <steer/debug/draw.hpp>
#include <steer/navigation/navigate.hpp>

#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/running/run.hpp"

namespace navigate {

struct OrderLevel {
    using V = glm::vec2;
    using Box = steer::Box<V>;
    static constexpr float dt = 1.0F / 60;
    static constexpr float radius = 0.6F;
    static constexpr float rest_seconds = 1.5F;  // before the script gives the next order
    static constexpr Box door{{37, 15}, {38, 20}};

    struct Unit {
        sim::Color color;
        bool steers;
        steer::Vehicle<V> body;
        steer::Route<V> route{};
        float rested = rest_seconds;
    };

    steer::Obstacles<V> obstacles{Box{{9, 24}, {21, 25}},
                                  Box{{20, 9}, {21, 24}},
                                  Box{{9, 8}, {21, 9}},  // a pocket
                                  Box{{37, 4}, {38, 15}},
                                  Box{{37, 20}, {38, 30}},  // the door's wall
                                  Box{{45, 22}, {55, 23}},
                                  steer::Circle<V>{{29, 25}, 2.5F},
                                  steer::Polygon<V>{{{45, 6}, {54, 8}, {48, 15}}}};
    steer::ObstacleGraph<V> graph{radius};
    steer::RouteSearch search;
    steer::ObstacleHandle shut_door;
    std::vector<Unit> units;
    steer::Random random;
    bool is_scripted = true;  // until the first click
    int arrivals = 0;
    int contacts = 0;  // steps in which a unit overlapped an obstacle

    explicit OrderLevel(std::uint32_t seed) : random{seed} {
        for (V place{17, 12}; const sim::Color color : {sim::colors::green, sim::colors::cyan,
                                                        sim::colors::violet, sim::colors::orange}) {
            const bool steers = color != sim::colors::orange;
            units.push_back(
                {color, steers, {.position = place, .max_speed = 7, .max_force = 25, .radius = radius}});
            place.y += 3;
        }
    }

    steer::Navigation<V> navigation() { return {obstacles, graph, search}; }

    void send(Unit& unit, V goal) {
        if (steer::order(unit.body, goal, navigation(), unit.route) == steer::TravelStatus::unreachable) {
            steer::order(unit.body, unit.route.nearest_reachable, navigation(), unit.route);
        }
        unit.rested = 0;
    }

    /// Routes through the door are planned again by themselves. It does not shut on a unit.
    void toggle_door() {
        const auto in_doorway = [](const Unit& unit) {
            return steer::nearest(door, unit.body.position).distance < radius;
        };
        if (obstacles.remove(shut_door) || std::any_of(units.begin(), units.end(), in_doorway)) return;
        shut_door = obstacles.add(door);
    }

    void step() {
        for (Unit& unit : units) {
            if (is_scripted && unit.rested >= rest_seconds) {  // a scripted click on the far side
                send(unit, random.uniform(V(1), {18, 33}) + V(unit.body.position.x < 30 ? 41 : 0, 0));
            }
            if (unit.steers) {
                steer::advance(unit.body, steer::navigate(unit.body, navigation(), unit.route, dt), dt);
            } else {
                steer::travel(unit.body, navigation(), unit.route, dt);
            }
            if (steer::nearest(obstacles, unit.body.position, radius)) ++contacts;
            if (unit.route.is_under_way()) continue;
            if (unit.rested == 0 && unit.route.status == steer::TravelStatus::arrived) ++arrivals;
            unit.rested += dt;
        }
    }

    void draw(sim::Picture& picture, bool with_edges) {
        const steer::WaypointGraph<V>& ways = graph.current(obstacles);
        for (const auto& edge : with_edges ? ways.edges() : ways.edges().first(0)) {
            picture.add(sim::line(ways.nodes()[edge.from], ways.nodes()[edge.to], {sim::colors::blue, 0.2}));
        }
        sim::draw_obstacles(picture, obstacles);
        for (const Unit& unit : units) {
            sim::Polyline ahead{{unit.body.position}, {unit.color}};
            for (const V point : unit.route.ahead()) ahead.points.emplace_back(point);
            picture.add(sim::Circle{ahead.points.back(), 0.9, {unit.color}});
            picture.add(std::move(ahead));
        }
    }
};

inline int click_to_move(const sim::Options& options) {
    OrderLevel level(options.seed);
    bool with_edges = true;
    const auto status = [&] {
        return "arrivals " + std::to_string(level.arrivals) + ", contacts " + std::to_string(level.contacts);
    };
    const auto on_click = [&](sim::Point point) {
        level.is_scripted = false;
        for (OrderLevel::Unit& unit : level.units) level.send(unit, point);
    };
    const auto on_key = [&](const sim::Press& press) {
        if (press.letter == 'd') level.toggle_door();
        if (press.letter == 'g') with_edges = !with_edges;
    };
    const auto debug = [&](sim::DebugSink& sink) {
        for (const OrderLevel::Unit& unit : level.units) {
            auto route = unit.route;  // a copy, so that looking changes nothing
            steer::draw_wish(sink, unit.body,
                             steer::navigate(unit.body, level.navigation(), route, OrderLevel::dt));
        }
    };
    return sim::run(options, {.view = {{0, 0}, {60, 34}},
                              .step = [&] { level.step(); },
                              .agents = [&] { return sim::agents_of(level.units); },
                              .draw = [&](sim::Picture& picture) { level.draw(picture, with_edges); },
                              .status = status,
                              .on_click = on_click,
                              .on_key = on_key,
                              .controls = {{"click", "moves"}, {"d", "door"}, {"g", "graph"}},
                              .debug = debug,
                              .legend = {{sim::colors::green, "steers along its route"},
                                         {sim::colors::cyan, "likewise"},
                                         {sim::colors::violet, "likewise"},
                                         {sim::colors::orange, "travels at a constant speed"},
                                         {sim::colors::blue, "the graph"},
                                         {sim::colors::gray, "an obstacle"}}});
}

}  // namespace navigate
