// Crowd: agents walk to their goals through each other, and around walls. Every scene gets the same defaults.

#include <steer/debug/draw.hpp>
#include <steer/debug/draw_mesh.hpp>
#include <steer/steer.hpp>

#include "examples/support/drawing/floor_picture.hpp"
#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/drawing/solid_picture.hpp"
#include "examples/support/running/run.hpp"
#include "examples/support/worlds/saved_crowd.hpp"

namespace {

sim::View view_of(const sim::CrowdPlan& plan) {
    std::vector<sim::Point> points;
    double radius = 0;
    for (const auto& [vehicle, goal] : plan.walkers) {
        points.insert(points.end(), {vehicle.position, goal});
        radius = std::max(radius, vehicle.radius);
    }
    if (plan.quarry)
        points.insert(points.end(), {sim::Point(-plan.quarry->orbit), sim::Point(plan.quarry->orbit)});
    return sim::view_around(points, 6 * radius);
}

/// Colored by the way from start to goal.
std::vector<sim::Agent> agents_of(const sim::CrowdRun<>& run) {
    std::vector<sim::Agent> agents;
    for (std::size_t i = 0; i < run.handles.size(); ++i) {
        const auto& [start, goal] = run.plan.walkers[i];
        const double hue = steer::angle_of(goal - start.position) / (2 * steer::pi<double>);
        const sim::Color color = goal == start.position ? sim::colors::white : sim::rainbow(hue + 1);
        const auto* walker = run.agent(i);
        if (walker == nullptr) continue;
        agents.push_back(sim::agent(static_cast<int>(i), walker->vehicle, color));
        if (!run.plan.has_floors()) continue;
        agents.back().position = run.crowd.mesh.to_position({walker->vehicle.position, walker->elevation});
        agents.back().heading = run.crowd.mesh.to_position(walker->vehicle.facing);
        agents.back().height = walker->height;
    }
    return agents;
}

void draw_boxes(sim::Picture& picture, const sim::CrowdRun<>& run) {
    for (const sim::Agent& each : run.plan.builds.empty() ? std::vector<sim::Agent>() : agents_of(run)) {
        const auto& agent = *run.agent(static_cast<std::size_t>(each.id));
        if (agent.box.width == 0) continue;
        const auto corners = steer::corners(steer::body(agent));
        picture.add(sim::Polygon{{corners.begin(), corners.end()}, {each.color}});
    }
}

std::string status_of(const sim::SceneRun auto& run) {
    int blocked = 0;
    for (const steer::AgentHandle agent : run.handles)
        blocked += run.crowd.status(agent) == steer::CrowdStatus::blocked ? 1 : 0;
    return sim::significant(run.time(), 4) + " s of " + sim::significant(run.plan.deadline, 4) +
           ", arrived " + std::to_string(run.arrivals()) + "/" + std::to_string(run.handles.size()) +
           ", blocked " + std::to_string(blocked);
}

/// Lifts what is drawn on the ground to an elevation.
struct FloorSink {
    sim::DebugSink& sink;
    double elevation;

    [[nodiscard]] glm::dvec3 lifted(glm::dvec2 point) const { return {point.x, elevation, point.y}; }
    void line(glm::dvec2 from, glm::dvec2 to, steer::DebugRole role) {
        sink.line(lifted(from), lifted(to), role);
    }
    void circle(glm::dvec2 at, double radius, steer::DebugRole role) {
        sink.circle(lifted(at), radius, role);
    }
    void text(glm::dvec2 at, std::string_view text, steer::DebugRole role) {
        sink.text(lifted(at), text, role);
    }
};

void draw_some_limits(sim::DebugSink& sink, const sim::CrowdRun<>& run) {
    for (std::size_t i = 0; i < run.handles.size(); i += 1 + run.handles.size() / 12) {
        const auto* walker = run.agent(i);
        if (walker == nullptr) continue;
        if (walker->box.width > 0) steer::draw_way(sink, run.crowd, run.handles[i]);
        const auto limits = run.crowd.limits(run.handles[i]);
        if (run.plan.has_floors()) {
            FloorSink floor{sink, walker->elevation};
            steer::draw_limits(floor, walker->vehicle, limits);
        } else {
            steer::draw_limits(sink, walker->vehicle, limits);
        }
    }
}

struct Files {
    std::string scene = "crossing";
    std::string save{};
    std::string load{};
};

/// Checks the files before the run, so that a bad path costs no time and overwrites nothing else.
std::optional<sim::Error> prepare(const Files& files, const sim::Options& options, sim::SceneRun auto& run) {
    const auto& [scene, save, load] = files;
    const auto is_same = [](const std::string& a, const std::string& b) {
        std::error_code ignored;
        return !a.empty() && (a == b || std::filesystem::equivalent(a, b, ignored));
    };
    for (const std::string& path : {save, load}) {
        if (is_same(path, scene) || is_same(path, options.trace) || is_same(path, options.svg))
            return sim::error_in(path, "is also given to --scene, --trace or --svg");
    }
    if (auto error = save.empty() ? std::nullopt : sim::write_save(save, {})) return error;
    return load.empty() ? std::nullopt : sim::load_crowd(load, run);
}

/// Fills in what all scenes share, and runs the scene.
int play(const Files& files, const sim::Options& options, sim::SceneRun auto& run, sim::Scene scene) {
    if (const auto error = prepare(files, options, run)) return sim::fail(options.program, error->message);
    scene.step_seconds = std::min(run.plan.dt, 0.1);
    scene.trail_steps = 45;
    scene.legend = {{{}, "agents, by the direction to their goals"},
                    {sim::colors::white, "one who starts on its goal"},
                    {sim::colors::gray, "the level"}};
    scene.step = [&] { run.step(); };
    scene.status = [&] { return status_of(run); };
    scene.finished = [&] { return run.is_over(); };
    const int code = sim::run(options, scene);
    const auto error = files.save.empty() || (run.steps == 0 && code != 0)
                           ? std::nullopt
                           : sim::write_save(files.save, steer::save(run.crowd));
    return error ? sim::fail(options.program, error->message) : code;
}

int walk(const Files& files, const sim::Options& options, const sim::CrowdPlan& plan) {
    sim::CrowdRun run(plan);
    const bool has_floors = plan.has_floors();
    const auto floors =
        has_floors ? sim::floor_picture(plan.floors) : sim::FloorPicture{.view = view_of(plan)};
    const auto draw = [&](sim::Picture& picture) {
        draw_boxes(picture, run);
        if (const auto* quarry = has_floors ? nullptr : run.crowd.find_vehicle(run.quarry))
            picture.add(sim::Circle{quarry->position, floors.view.size().x / 100, {sim::colors::white}});
        if (!has_floors) return sim::draw_obstacles(picture, run.crowd.obstacles);
        floors.draw(picture);
        // Obstacles cut through every floor, and the mesh shows where.
        sim::DebugSink sink{picture};
        if (options.debug || !plan.obstacles.empty()) steer::draw_mesh_3d(sink, run.crowd.mesh);
    };
    return play(files, options, run,
                {.view = floors.view,
                 .space = has_floors ? std::optional(floors.space) : std::nullopt,
                 .has_headings = !plan.builds.empty(),
                 .agents = [&] { return agents_of(run); },
                 .draw = draw,
                 .debug = [&](sim::DebugSink& sink) { draw_some_limits(sink, run); }});
}

int fly(const Files& files, const sim::Options& options, const sim::CrowdPlan& plan) {
    sim::AirRun run(plan);
    steer::Box<glm::dvec3> sky{plan.fliers[0].goal, plan.fliers[0].goal};
    for (const auto& [body, goal] : plan.fliers) {
        for (const glm::dvec3& end : {body.position, goal})
            sky = steer::merged(sky, steer::bounds(steer::Sphere<glm::dvec3>{end, 6 * body.radius}));
    }
    // Blocks may be as large as the world, and are shown only as far as routes may lead around them.
    if (!plan.blocks.empty()) sky = steer::expanded(sky, glm::distance(sky.min, sky.max) / 4);
    const sim::Space space{{sky.min, sky.max}};
    const auto agents = [&] {
        std::vector<sim::Agent> all;
        for (std::size_t i = 0; i < run.handles.size(); ++i) {
            const auto& [start, goal] = plan.fliers[i];
            const double hue = steer::angle_of(sim::project(goal - start.position)) / (2 * steer::pi<double>);
            if (run.vehicle(i) != nullptr)
                all.push_back(sim::agent(static_cast<int>(i), *run.vehicle(i), sim::rainbow(hue + 1)));
        }
        return all;
    };
    const auto debug = [&](sim::DebugSink& sink) {
        for (std::size_t i = 0; i < run.handles.size(); i += 1 + run.handles.size() / 12)
            steer::draw_way(sink, run.crowd, run.handles[i]);
    };
    return play(
        files, options, run,
        {.view = sim::view_of(space),
         .space = space,
         .agents = agents,
         .draw = [&](sim::Picture& picture) { sim::draw_solids(picture, run.crowd.obstacles, space.bounds); },
         .debug = debug});
}

}  // namespace

int main(int argc, char** argv) {
    std::string about = "A crowd walks or flies to its goals without touching. The built-in scenes are:";
    for (const std::string& name : sim::built_in_plans()) about += "\n  " + name;
    for (const std::string& name : sim::built_in_floor_plans()) about += "\n  " + name + " (with floors)";
    for (const std::string& name : sim::built_in_vehicle_plans()) about += "\n  " + name + " (with vehicles)";
    for (const std::string& name : sim::built_in_air_plans()) about += "\n  " + name + " (in the air)";
    Files files;
    const sim::Options options =
        sim::parse_options(argc, argv, {"crowd", about},
                           {sim::flag("scene", files.scene, "a scene's file, or a built-in name"),
                            sim::flag("save", files.save, "write the crowd to this file when the run ends"),
                            sim::flag("load", files.load, "go on from a saved crowd of the same scene")});
    const auto plan = sim::read_plan(files.scene);
    if (!plan) return sim::fail(options.program, plan.error());
    return plan->fliers.empty() ? walk(files, options, *plan) : fly(files, options, *plan);
}
