// steer against Recast and Detour in a level: building the mesh, a change, a route, and a crowd's steps.
//
// Flags: --map MAP... (queries in MAP.scen; a generated map by default), and --only WORKLOAD... to choose
// from build, change, route, step and worst. What each engine achieved goes to standard error.

#include <cstdlib>
#include <filesystem>
#include <set>

#include "examples/support/readers/moving_ai.hpp"
#include "tests/support/crowd_scenes.hpp"
#include "tests/support/generated_maps.hpp"
#include "tests/support/level_engines.hpp"
#include "tests/support/race.hpp"

namespace {

using support::DetourLevel;
using support::SteerLevel;
using support::Trip;

constexpr int rounds = 5;
constexpr std::size_t building_count = 21;
constexpr std::size_t agent_count = 1000;
constexpr std::size_t step_count = 400;
constexpr std::size_t new_goals_step = 150;
constexpr std::array<std::size_t, 2> building_steps{300, 350};
constexpr float dt = 1.0F / 60;
constexpr float speed = 3;

void require(bool holds, const std::string& complaint) {
    if (!holds) throw std::runtime_error(complaint);
}

struct Scene {
    std::string name;
    steer::TileGrid grid;
    std::vector<steer::Cell> cells{};  // of the main region, in a random order
    std::vector<support::Rectangle> buildings{};
    std::vector<Trip> queries{};

    // Agents take their starts from the first 1,000 cells, their first goals from the next, and so on.
    [[nodiscard]] glm::vec2 point(std::size_t draw, std::size_t agent) const {
        return support::cell_center(cells[(draw * agent_count + agent) % cells.size()]);
    }
};

Scene scene_of(const std::string& name, const steer::TileGrid& grid) {
    Scene scene{name, grid};
    steer::Random random{1};
    scene.cells = support::shuffled_main_region(grid, random);
    // From the other end of the list, so that buildings are not aimed at the agents' starts.
    scene.buildings =
        support::building_sites(grid, {scene.cells.rbegin(), scene.cells.rend()}, building_count);
    require(scene.cells.size() > agent_count && scene.buildings.size() >= building_steps.size(),
            name + " has no room for 1,000 agents and two buildings");
    return scene;
}

Scene read_scene(const std::string& path) {
    const auto grid = sim::read_map(path);
    if (!grid) throw std::runtime_error(grid.error());
    const auto queries = sim::read_queries(path + ".scen", *grid);
    if (!queries) throw std::runtime_error(queries.error());
    Scene scene = scene_of(std::filesystem::path(path).stem().string(), *grid);
    for (const sim::Query& query : *queries) {
        if (grid->connects(query.start, query.goal))
            scene.queries.push_back({support::cell_center(query.start), support::cell_center(query.goal)});
    }
    require(!scene.queries.empty(), path + " has no query that has a route");
    return scene;
}

Scene generated_scene() {
    Scene scene = scene_of("blocks_512", support::blocks_map(512));
    for (std::size_t i = 0; i < agent_count; ++i)
        scene.queries.push_back({scene.point(0, i), scene.point(1, i)});
    return scene;
}

// It ends with a first route, so that work which an engine puts off until then is counted.
template <class Level>
double time_build(const Scene& scene) {
    Level level(scene.grid);
    const Trip& query = scene.queries[scene.queries.size() / 2];
    const double time = support::nanoseconds([&] {
        level.build();
        level.find_route(query.start, query.goal);
    });
    require(level.polygon_count() > 0, "an engine built no mesh of " + scene.name);
    return time;
}

void race_build(const Scene& scene) {
    support::race("build_" + scene.name, rounds,
                  {{"steer", [&] { return time_build<SteerLevel>(scene); }},
                   {"detour", [&] { return time_build<DetourLevel>(scene); }}});
}

// Each round adds the next building.
template <class Level>
support::Engine builder(const std::string& name, Level& level, const Scene& scene) {
    level.build();
    return {name, [&level, name, next = scene.buildings.begin()]() mutable {
                const support::Rectangle& building = *next++;
                const glm::vec2 center = (building.min + building.max) / 2.0F;
                const bool was_ground = level.is_ground(center);
                const double time = support::nanoseconds([&] { level.add_building(building); });
                require(was_ground && !level.is_ground(center), name + " did not cut out a building");
                return time;
            }};
}

void race_change(const Scene& scene) {
    SteerLevel ours(scene.grid);
    DetourLevel theirs(scene.grid);
    support::race("change_" + scene.name, static_cast<int>(scene.buildings.size()),
                  {builder("steer", ours, scene), builder("detour", theirs, scene)});
}

template <class Level>
double time_routes(Level& level, const std::vector<Trip>& queries) {
    const double total = support::nanoseconds([&] {
        for (const auto& [start, goal] : queries) level.find_route(start, goal);
    });
    return total / static_cast<double>(queries.size());
}

void race_route(const Scene& scene) {
    SteerLevel ours(scene.grid);
    DetourLevel theirs(scene.grid);
    ours.build();
    theirs.build();
    // Baking can close a narrow way. Detour would search its whole mesh there, so such queries are left out.
    std::vector<Trip> queries;
    double our_length = 0;
    double their_length = 0;
    for (const Trip& query : scene.queries) {
        require(ours.find_route(query.start, query.goal), "steer missed a route on " + scene.name);
        if (!theirs.find_route(query.start, query.goal)) continue;
        queries.push_back(query);
        our_length += static_cast<double>(ours.route_length());
        their_length += static_cast<double>(theirs.route_length());
    }
    std::fprintf(stderr,
                 "%s: steer has %d triangles and detour %d polygons; both found %zu of %zu routes, and "
                 "steer's are %.4f times as long\n",
                 scene.name.c_str(), ours.polygon_count(), theirs.polygon_count(), queries.size(),
                 scene.queries.size(), our_length / their_length);
    require(10 * queries.size() >= 9 * scene.queries.size(), "detour missed over a tenth of the routes");
    require(std::abs(our_length - their_length) <= their_length / 10, "the lengths differ by over a tenth");
    support::race("route_" + scene.name, rounds,
                  {{"steer", [&] { return time_routes(ours, queries); }},
                   {"detour", [&] { return time_routes(theirs, queries); }}});
}

// What one engine's crowd did. Every round does the same work, so each step keeps its least time. Otherwise
// the worst step would be the one that the system interrupted.
struct Walk {
    std::vector<double> times = std::vector<double>(step_count, HUGE_VAL);
    std::vector<std::size_t> waiting = std::vector<std::size_t>(step_count);  // for a route, after each step
    double mean_distance = 0;                                                 // that an agent walked

    [[nodiscard]] double median() const {
        std::vector<double> sorted = times;
        std::sort(sorted.begin(), sorted.end());
        return sorted[step_count / 2];
    }

    [[nodiscard]] std::size_t worst_step() const {
        return static_cast<std::size_t>(std::max_element(times.begin(), times.end()) - times.begin());
    }
};

// The orders and the buildings are part of their step.
template <class Level>
void play_step(Level& level, const Scene& scene, std::size_t step) {
    if (step == 0 || step == new_goals_step) {
        for (std::size_t i = 0; i < agent_count; ++i) level.set_goal(i, scene.point(step == 0 ? 1 : 2, i));
    }
    for (std::size_t i = 0; i < building_steps.size(); ++i) {
        if (step == building_steps[i]) level.add_building(scene.buildings[i]);
    }
    level.step(dt);
}

template <class Level>
void play(const Scene& scene, Level level, Walk& walk) {
    std::vector<steer::Vehicle<glm::vec2>> vehicles;
    for (std::size_t i = 0; i < agent_count; ++i) {
        const float radius = support::RecastLevel::radius - 0.025F * static_cast<float>(i % 8);
        vehicles.push_back({.position = scene.point(0, i), .max_speed = speed, .radius = radius});
    }
    level.build();
    level.add_agents(vehicles);
    walk.mean_distance = 0;
    for (std::size_t step = 0; step < step_count; ++step) {
        const double time = support::nanoseconds([&] { play_step(level, scene, step); });
        walk.times[step] = std::min(walk.times[step], time);
        walk.waiting[step] = 0;
        for (std::size_t i = 0; i < agent_count; ++i) {
            const glm::vec2 before = std::exchange(vehicles[i].position, level.position(i));
            walk.mean_distance += static_cast<double>(glm::distance(before, level.position(i))) / agent_count;
            if (level.waits_for_route(i)) ++walk.waiting[step];
        }
    }
}

void report(const Scene& scene, const std::string& engine, const Walk& walk) {
    const auto ordered = walk.waiting.begin() + new_goals_step;
    const auto routed = std::find(ordered, walk.waiting.end(), 0U);
    const std::string routing =
        routed == walk.waiting.end()
            ? std::to_string(walk.waiting.back()) + " still waited for a route at the end"
            : "all had a route " + std::to_string(routed - ordered + 1) + " steps after the new goals";
    const auto at_full_speed = static_cast<double>(speed * dt * step_count);
    std::fprintf(stderr, "%s: %s's agents walked %.1f of a possible %.0f; %s; the worst step was %zu\n",
                 scene.name.c_str(), engine.c_str(), walk.mean_distance, at_full_speed, routing.c_str(),
                 walk.worst_step());
    require(walk.mean_distance > at_full_speed / 4, engine + "'s agents hardly moved");
}

void race_crowd(const Scene& scene, const std::set<std::string>& workloads) {
    const std::array engines{"steer", support::demo_range.engine, support::near_range.engine};
    std::array<Walk, engines.size()> walks;
    for (int round = 0; round < rounds; ++round) {
        play(scene, SteerLevel(scene.grid), walks[0]);
        play(scene, DetourLevel(scene.grid, support::demo_range), walks[1]);
        play(scene, DetourLevel(scene.grid, support::near_range), walks[2]);
    }
    std::vector<support::Engine> medians;
    std::vector<support::Engine> worsts;
    for (std::size_t i = 0; i < engines.size(); ++i) {
        const Walk& walk = walks[i];
        report(scene, engines[i], walk);
        medians.push_back({engines[i], [&walk] { return walk.median(); }});
        worsts.push_back({engines[i], [&walk] { return walk.times[walk.worst_step()]; }});
    }
    if (workloads.contains("step")) support::race("step_" + scene.name, 1, medians);
    if (workloads.contains("worst")) support::race("worst_" + scene.name, 1, worsts);
}

void run(const std::vector<std::string>& arguments) {
    const std::set<std::string> all{"build", "change", "route", "step", "worst"};
    const std::string usage = "the flags are --map MAP... and --only build|change|route|step|worst...";
    std::set<std::string> workloads;
    std::vector<Scene> scenes;
    std::string flag;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& word = arguments[i];
        if (word.starts_with("--")) {
            flag = word;
            require(i + 1 < arguments.size() && !arguments[i + 1].starts_with("--"), usage);
        } else if (flag == "--map") {
            scenes.push_back(read_scene(word));
        } else {
            require(flag == "--only" && all.contains(word), usage);
            workloads.insert(word);
        }
    }
    if (workloads.empty()) workloads = all;
    if (scenes.empty()) scenes.push_back(generated_scene());
    for (const Scene& scene : scenes) {
        if (workloads.contains("build")) race_build(scene);
        if (workloads.contains("change")) race_change(scene);
        if (workloads.contains("route")) race_route(scene);
        if (workloads.contains("step") || workloads.contains("worst")) race_crowd(scene, workloads);
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "level: %s\n", error.what());
        return 1;
    }
}
