// Castle: a level baked from its raw triangles, once for hounds, men and ogres. The garrison is in
// support/worlds/castle.hpp, and this file shows it.

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include <steer/agent/on_ground.hpp>
#include <steer/debug/draw_mesh.hpp>

#include "examples/support/drawing/solid_picture.hpp"
#include "examples/support/running/run.hpp"
#include "examples/support/worlds/castle.hpp"

namespace {

using sim::Garrison;

constexpr sim::Camera camera{.aside = 0.3, .above = 0.95, .y_up = true};

// The quads that face the camera. It looks from above, so the yard comes first, then all sides, and then the
// tops from the lowest on.
std::vector<sim::Shape> picture_of(const steer::LevelGeometry<float>& level) {
    std::multimap<float, sim::Shape> ordered;
    for (std::size_t first = 0; first < level.vertices.size(); first += 4) {
        const auto corners = std::span(level.vertices).subspan(first, 4);
        sim::Polygon face;
        for (const glm::vec3& corner : corners) face.points.push_back(sim::project(corner, camera));
        const sim::Point a = face.points[2] - face.points[0];
        const sim::Point b = face.points[3] - face.points[1];
        if (a.x * b.y - a.y * b.x <= 1e-9) continue;
        const bool is_top = glm::cross(corners[2] - corners[0], corners[3] - corners[1]).y > 0.01F;
        const float height = is_top ? std::max(corners[0].y, corners[2].y) : 0.01F;
        const double light = is_top ? 0.22 + 0.07 * static_cast<double>(height) : 0.12;
        face.style = {.color = sim::mix(sim::colors::background, sim::colors::gray, light),
                      .filled = true,
                      .svg_only = true};
        ordered.emplace(height, face);
        face.style = {sim::colors::gray, 0.35};
        if (is_top) ordered.emplace(height, face);
    }
    std::vector<sim::Shape> shapes;
    for (auto& [height, shape] : ordered) shapes.push_back(std::move(shape));
    return shapes;
}

// In 3D, the quads' sides tell one floor from another.
sim::Sheet edges_of(const steer::LevelGeometry<float>& level) {
    sim::Sheet edges{.style = {sim::colors::background, 0.7}};
    for (std::size_t i = 0; i < level.vertices.size(); ++i)
        edges.corners.insert(edges.corners.end(),
                             {level.vertices[i], level.vertices[i / 4 * 4 + (i + 1) % 4]});
    return edges;
}

std::vector<sim::Agent> agents_of(const Garrison& garrison) {
    constexpr std::array colors{sim::colors::yellow, sim::colors::cyan, sim::colors::green};
    std::vector<sim::Agent> agents;
    const auto add = [&](int id, steer::AgentHandle handle, sim::Color color) {
        const auto& agent = *garrison.crowd.find_agent(handle);
        agents.push_back(
            sim::agent(id, steer::from_ground(agent.vehicle, steer::Ground::xz, agent.elevation), color));
        agents.back().height = static_cast<double>(agent.height);
    };
    for (int id = 0; const Garrison::Guard& guard : garrison.guards)
        add(id++, guard.handle, colors[guard.kind]);
    add(static_cast<int>(garrison.guards.size() + garrison.thief.generation), garrison.thief,
        sim::colors::red);
    return agents;
}

}  // namespace

int main(int argc, char** argv) {
    int guards = 18;
    const sim::Options options = sim::parse_options(
        argc, argv,
        {"castle",
         "Guards of three sizes patrol a castle that is baked from its triangles, and chase a thief.", 5400},
        {sim::flag("guards", guards, {1, 30}, "how many")});
    Garrison garrison(guards, options.seed);
    const sim::Space space{sim::bounds_of(garrison.level.vertices), camera};
    std::vector<sim::Shape> walls;
    std::shared_ptr<const sim::Scenery> scenery;
    const auto draw_level = [&] {
        walls = picture_of(garrison.level);
        scenery = std::make_shared<sim::Scenery>(
            sim::Scenery{sim::sheet_of(garrison.level), edges_of(garrison.level)});
    };
    draw_level();

    std::vector<sim::Point> corners;
    for (const glm::vec3& vertex : garrison.level.vertices) corners.push_back(sim::project(vertex, camera));
    const auto on_key = [&](const sim::Press& press) {
        if (press.letter != 'b') return;
        garrison.toggle_breach();
        draw_level();
    };
    const auto draw = [&](sim::Picture& picture) {
        picture.shapes = walls;
        picture.scenery = scenery;
    };
    const auto status = [&] {
        return "drops " + std::to_string(garrison.drops) + ", thieves caught " +
               std::to_string(garrison.catches);
    };
    return sim::run(options,
                    {.view = sim::view_around(corners, 0.5),
                     .space = space,
                     .trail_steps = 90,
                     .step = [&] { garrison.step(); },
                     .agents = [&] { return agents_of(garrison); },
                     .draw = draw,
                     .status = status,
                     .on_key = on_key,
                     .controls = {{"b", "breaks the west wall"}},
                     .debug = [&](sim::DebugSink& sink) { steer::draw_mesh_3d(sink, garrison.crowd.mesh); },
                     .legend = {{sim::colors::yellow, "a hound"},
                                {sim::colors::cyan, "a man"},
                                {sim::colors::green, "an ogre"},
                                {sim::colors::red, "the thief"}}});
}
