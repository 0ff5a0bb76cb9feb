// Level: an army of a `Crowd` crosses a map on one navigation mesh, while buildings go up in its way. The
// orders are in level/army.hpp. This file shows them, and takes the keys.

#include <array>

#include <steer/debug/draw.hpp>
#include <steer/debug/draw_mesh.hpp>

#include "examples/level/army.hpp"
#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/drawing/tile_picture.hpp"
#include "examples/support/readers/moving_ai.hpp"
#include "examples/support/running/run.hpp"

namespace {

using level::Army;
using V = Army::V;
using steer::Delay;

struct DelayLook {
    Delay delay;
    const char* name;
    sim::Color color;
};

constexpr std::array delay_looks{DelayLook{Delay::waiting_for_route, "routing", sim::colors::violet},
                                 DelayLook{Delay::queuing, "queuing", sim::colors::yellow},
                                 DelayLook{Delay::stuck, "stuck", sim::colors::orange},
                                 DelayLook{Delay::unreachable, "no way", sim::colors::red}};

/// Colored by what holds them up.
std::vector<sim::Agent> agents_of(const Army& army) {
    std::vector<sim::Agent> agents;
    for (std::size_t i = 0; i < army.crowd.size(); ++i) {
        const bool has_arrived = army.crowd.status(army.crowd.handle_at(i)) == steer::CrowdStatus::arrived;
        sim::Color color = has_arrived ? sim::colors::green : sim::colors::cyan;
        for (const DelayLook& look : delay_looks) {
            if (look.delay == army.progress(i).delay) color = look.color;
        }
        if (army.melee.is_giant(army.crowd.handle_at(i))) color = sim::colors::red;
        agents.push_back(sim::agent(static_cast<int>(i), army.crowd.vehicle(i), color));
    }
    return agents;
}

std::string status_of(const Army& army) {
    // In a fight, those who have arrived are in range of a giant.
    std::string status = (army.melee.giants.empty() ? "arrived " : "fighting ") +
                         std::to_string(army.count(steer::CrowdStatus::arrived)) + "/" +
                         std::to_string(army.crowd.size() - army.melee.giants.size());
    for (const DelayLook& look : delay_looks) {
        int count = 0;
        for (std::size_t i = 0; i < army.crowd.size(); ++i)
            count += army.progress(i).delay == look.delay ? 1 : 0;
        status += std::string(", ") + look.name + " " + std::to_string(count);
    }
    return status;
}

/// A sink that keeps the mesh's inner edges faint, so that the army stands out.
struct MeshSink {
    sim::Picture& picture;

    void line(V from, V to, steer::DebugRole role) {
        const sim::Style style = role == steer::DebugRole::limit    ? sim::Style{sim::colors::white, 0.6}
                                 : role == steer::DebugRole::feeler ? sim::Style{sim::colors::green, 0.6}
                                                                    : sim::Style{sim::colors::blue, 0.25};
        picture.add(sim::line(from, to, style));
    }
    void circle(V /*center*/, float /*radius*/, steer::DebugRole /*role*/) {}  // these maps have no links
    void text(V /*at*/, std::string_view /*text*/, steer::DebugRole /*role*/) {}
};

/// The wagons, the buildings, the goal, and the routes of a few units.
void draw_orders(sim::Picture& picture, const Army& army) {
    for (const steer::CrowdAgent<V>& unit : army.crowd.agents()) {
        if (unit.box.width == 0) continue;
        const auto corners = steer::corners(steer::body(unit));
        picture.add(sim::Polygon{{corners.begin(), corners.end()}, {sim::colors::white}});
    }
    for (const Army::Building& building : army.buildings)
        picture.add(sim::box(building.box.min, building.box.max, {sim::colors::orange, 0.9, true}));
    for (std::size_t i = 0; i < army.crowd.size(); i += 1 + army.crowd.size() / 6) {
        sim::Polyline ahead{{army.crowd.vehicle(i).position}, {sim::colors::cyan, 0.5}};
        for (const V point : army.progress(i).ahead) ahead.points.emplace_back(point);
        picture.add(std::move(ahead));
    }
    picture.add(sim::Circle{army.goal, picture.view.size().x / 100, {sim::colors::yellow}});
}

int play(const sim::Options& options, Army army, const sim::Picture& map, bool shows_mesh, int giants) {
    for (int i = 0; i < giants; ++i) army.add_giant();
    const auto draw = [&](sim::Picture& picture) {
        picture.shapes = map.shapes;
        MeshSink sink{picture};
        if (shows_mesh) steer::draw_mesh(sink, army.crowd.mesh);
        draw_orders(picture, army);
    };
    const auto on_click = [&](sim::Point point) {
        army.is_scripted = false;
        army.send(point);
    };
    const auto on_key = [&](const sim::Press& press) {
        if (press.letter == 'm') shows_mesh = !shows_mesh;
        if (press.letter == 'g') army.add_giant();
        if (press.letter == 'e') army.explode();
        if (press.letter == 'b') army.build();
        if (press.letter == 'x' && !army.buildings.empty()) army.remove_building(army.buildings.size() - 1);
        army.crowd.mesh.update(army.crowd.obstacles);  // a step would do it, but the sim may be paused
    };
    const auto debug = [&](sim::DebugSink& sink) {
        for (std::size_t i = 0; i < army.crowd.size(); i += 1 + army.crowd.size() / 12)
            steer::draw_limits(sink, army.crowd.vehicle(i), army.crowd.limits(army.crowd.handle_at(i)));
    };
    return sim::run(options, {.view = map.view,
                              .step_seconds = static_cast<double>(Army::dt),
                              .trail_steps = 0,
                              .step = [&] { army.step(); },
                              .agents = [&] { return agents_of(army); },
                              .draw = draw,
                              .status = [&] { return status_of(army); },
                              .on_click = on_click,
                              .on_key = on_key,
                              .controls = {{"click", "orders"},
                                           {"b", "builds"},
                                           {"x", "razes"},
                                           {"e", "blast"},
                                           {"g", "giant"},
                                           {"m", "mesh"}},
                              .debug = debug,
                              .legend = {{sim::colors::cyan, "on its way"},
                                         {sim::colors::green, "arrived"},
                                         {sim::colors::violet, "waiting for a route"},
                                         {sim::colors::yellow, "queuing; the ring is the goal"},
                                         {sim::colors::orange, "stuck, or a new building"},
                                         {sim::colors::red, "with no way, or a giant"},
                                         {sim::colors::white, "a wagon"},
                                         {sim::colors::blue, "water"}}});
}

}  // namespace

int main(int argc, char** argv) {
    std::size_t units = 200;
    std::string map;
    bool shows_mesh = false;
    int giants = 0;
    const sim::Options options = sim::parse_options(
        argc, argv,
        {"level",
         "An army crosses a level on one navigation mesh. Click to order it; until then, a script does.\n"
         "b puts a building in its way, x razes the last one, e sets off an explosion,\n"
         "g adds a giant to fight, and m shows the mesh.",
         1500},
        {sim::flag("map", map, "play on this Moving AI map"),
         sim::flag("units", units, {1, 20'000}, "how many, as far as there is room"),
         sim::flag("giants", giants, {0, 100}, "start with this many to fight, as far as there is room"),
         sim::flag("show-mesh", shows_mesh, "start with the mesh shown")});

    if (map.empty()) {
        Army army(units, options.seed);
        sim::Picture town{.view = {{-1, -1}, level::town::size + 1.0F}};
        sim::draw_obstacles(town, army.crowd.obstacles, 0.5);
        level::town::draw(town);
        return play(options, std::move(army), town, shows_mesh, giants);
    }
    const auto grid = sim::read_map(map);
    if (!grid) return sim::fail(options.program, grid.error());
    const auto camp = level::cell_in_main_region(*grid);
    if (!camp) return sim::fail(options.program, map + ": the map has no open cell");
    return play(options, Army(units, options.seed, *grid, *camp),
                {sim::grid_view(*grid), sim::wall_shapes(*grid)}, shows_mesh, giants);
}
