#include "examples/support/readers/crowd_plan.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <span>

#include "examples/support/readers/obj.hpp"
#include "examples/support/readers/table.hpp"
#include "examples/support/readers/text_file.hpp"

namespace sim {
namespace {

using Mistake = std::optional<std::string>;
using Numbers = std::span<const double>;

struct Keyword {
    std::string_view name;
    std::string_view fields;  ///< Those that end in + must be positive, and in ? not negative. One that ends
                              ///< in * may be left out.
    void (*apply)(CrowdPlan& plan, Numbers n);
};

/// `limits` are the radius, the speed and the acceleration.
void add_walker(CrowdPlan& plan, glm::dvec2 start, glm::dvec2 goal, Numbers limits) {
    plan.walkers.push_back({{.position = start,
                             .max_speed = limits[1],
                             .max_force = limits[2],
                             .radius = limits[0],
                             .response_time = 0},
                            goal});
}

void add_vehicle(CrowdPlan& plan, Numbers n) {
    add_walker(plan, {n[0], n[1]}, {n[3], n[4]}, std::array{n[7] / 2, n[8], n[9]});
    plan.walkers.back().vehicle.facing = steer::from_angle<glm::dvec2>(n[2]);
    plan.walkers.back().vehicle.max_turn_rate = n[10];
    plan.builds.resize(plan.walkers.size());
    plan.builds.back() = {
        {n[5], n[6], n[7]}, n[11], n.size() > 12 ? steer::from_angle<glm::dvec2>(n[12]) : glm::dvec2(0)};
}

constexpr std::array<Keyword, 18> keywords{{
    {"vehicle",
     "x y heading goal_x goal_y front? back? width+ max_speed+ max_acceleration+ turn_rate+ turn_radius? "
     "goal_heading*",
     add_vehicle},
    {"agent", "x y goal_x goal_y radius+ max_speed+ max_acceleration+",
     [](CrowdPlan& plan, Numbers n) {
         add_walker(plan, {n[0], n[1]}, {n[2], n[3]}, n.last(3));
     }},
    {"walker", "x y z goal_x goal_y goal_z radius+ max_speed+ max_acceleration+",
     [](CrowdPlan& plan, Numbers n) {
         add_walker(plan, {n[0], n[2]}, {n[3], n[5]}, n.last(3));
         plan.elevations.push_back({n[1], n[4]});
         plan.floors.baked_radius = std::max(plan.floors.baked_radius, n[6]);
     }},
    {"wall", "x1 y1 x2 y2",
     [](CrowdPlan& plan, Numbers n) {
         plan.obstacles.emplace_back(steer::Segment<glm::dvec2>{{n[0], n[1]}, {n[2], n[3]}});
     }},
    {"box", "min_x min_y max_x max_y",
     [](CrowdPlan& plan, Numbers n) {
         const glm::dvec2 a{n[0], n[1]};
         const glm::dvec2 b{n[2], n[3]};
         plan.obstacles.emplace_back(steer::merged<glm::dvec2>({a, a}, {b, b}));
     }},
    {"circle", "x y radius?",
     [](CrowdPlan& plan, Numbers n) {
         plan.obstacles.emplace_back(steer::Circle<glm::dvec2>{{n[0], n[1]}, n[2]});
     }},
    {"flier", "x y z goal_x goal_y goal_z radius+ max_speed+ max_acceleration+",
     [](CrowdPlan& plan, Numbers n) {
         plan.fliers.push_back(
             {{.position = {n[0], n[1], n[2]}, .max_speed = n[7], .max_force = n[8], .radius = n[6]},
              {n[3], n[4], n[5]}});
     }},
    {"sphere", "x y z radius?",
     [](CrowdPlan& plan, Numbers n) {
         plan.spheres.push_back({{n[0], n[1], n[2]}, n[3]});
     }},
    {"block", "min_x min_y min_z max_x max_y max_z",
     [](CrowdPlan& plan, Numbers n) {
         const glm::dvec3 a{n[0], n[1], n[2]};
         const glm::dvec3 b{n[3], n[4], n[5]};
         plan.blocks.push_back(steer::merged<glm::dvec3>({a, a}, {b, b}));
     }},
    {"soft", "share?", [](CrowdPlan& plan, Numbers n) { plan.softness = n[0]; }},
    {"quarry", "radius? speed?",
     [](CrowdPlan& plan, Numbers n) {
         plan.quarry = {n[0], n[1]};
     }},
    {"dt", "seconds+", [](CrowdPlan& plan, Numbers n) { plan.dt = n[0]; }},
    {"deadline", "seconds?", [](CrowdPlan& plan, Numbers n) { plan.deadline = n[0]; }},
    {"tolerance", "distance?", [](CrowdPlan& plan, Numbers n) { plan.tolerance = n[0]; }},
    {"grace", "seconds?", [](CrowdPlan& plan, Numbers n) { plan.grace = n[0]; }},
    {"aside", "distance?", [](CrowdPlan& plan, Numbers n) { plan.most_aside = n[0]; }},
    {"turning", "degrees?", [](CrowdPlan& plan, Numbers n) { plan.most_turning = n[0]; }},
    {"reversals", "count?", [](CrowdPlan& plan, Numbers n) { plan.most_reversals = n[0]; }},
}};

Result<double> parse_field(std::string_view name, std::string_view text) {
    const char sign = name.back();
    if (sign == '+' || sign == '?' || sign == '*') name.remove_suffix(1);
    const auto wrong = [&](std::string_view why) {
        return Error{std::string(name) + " is " + excerpt(text) + ", " + std::string(why)};
    };
    const auto value = parse_value(text);
    if (!value) return Error{std::string(name) + ' ' + value.error()};
    if (sign == '+' && *value < 1 / max_table_value) return wrong("but must be positive, 1e-9 at least");
    if (sign == '?' && *value < 0) return wrong("but must not be negative");
    return *value;
}

Mistake apply_line(CrowdPlan& plan, std::span<const std::string_view> line) {
    const std::string name = lower_case(line[0]);
    const auto given = line.subspan(1);
    if (name == "on_arrival") {
        const std::string choice = given.size() == 1 ? lower_case(given[0]) : "";
        plan.leave = choice == "leave";
        return plan.leave || choice == "stay" ? Mistake() : "on_arrival takes stay or leave";
    }
    const auto keyword =
        std::find_if(keywords.begin(), keywords.end(), [&](const Keyword& k) { return k.name == name; });
    if (keyword == keywords.end()) {
        return excerpt(line[0]) +
               " is not agent, wall, box, circle, mesh, walker, vehicle, flier, sphere, block, soft, quarry, "
               "dt, deadline, tolerance, grace, aside, turning, reversals or on_arrival";
    }
    const auto fields = words(keyword->fields);
    if (given.size() != fields.size() &&
        (given.size() + 1 != fields.size() || !fields.back().ends_with('*'))) {
        std::string names(keyword->fields);
        std::erase_if(names, [](char letter) { return letter == '+' || letter == '?'; });
        if (names.ends_with('*')) {
            names.back() = ']';
            names.insert(names.rfind(' ') + 1, 1, '[');
        }
        return name + " takes " + names + ", but this has " + std::to_string(given.size()) + " values";
    }
    std::vector<double> numbers;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const auto value = parse_field(fields[i], given[i]);
        if (!value) return value.error();
        numbers.push_back(*value);
    }
    if (name == "vehicle" && numbers[5] + numbers[6] == 0) return "a vehicle needs a front or a back above 0";
    if (name == "soft" && numbers[0] > 1) return "soft takes a share from 0 to 1";
    keyword->apply(plan, numbers);
    return {};
}

/// What is wrong with a scene that has just been given a line.
Mistake check_whole(const CrowdPlan& plan) {
    const bool is_on_ground =
        !plan.walkers.empty() || !plan.obstacles.empty() || plan.has_floors() || plan.quarry;
    if (is_on_ground && plan.fliers.size() + plan.spheres.size() + plan.blocks.size() > 0)
        return "a scene is either on the ground, or in the air with flier, sphere and block";
    if (plan.walkers.size() + plan.fliers.size() > max_plan_agents)
        return "over the limit of " + std::to_string(max_plan_agents) + " agents";
    if (plan.obstacles.size() + plan.spheres.size() + plan.blocks.size() > max_plan_obstacles)
        return "over the limit of " + std::to_string(max_plan_obstacles) + " obstacles";
    return {};
}

/// The name is the rest of its line, so it may have spaces.
Mistake load_mesh(CrowdPlan& plan, const std::string& scene_path, std::string_view name) {
    if (plan.has_floors()) return "a scene has only one mesh";
    if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"'))
        name = name.substr(1, name.size() - 2);
    if (name.empty()) return "mesh takes the name of an OBJ file";
    const std::filesystem::path path = std::filesystem::path(scene_path).parent_path() / name;
    if (std::error_code missing; !std::filesystem::is_regular_file(path, missing))
        return "there is no file " + excerpt(name) + " from the scene's folder";
    const auto polygons = read_obj(path.string());
    if (!polygons) return polygons.error();
    plan.floors.vertices = polygons->vertices;
    plan.floors.faces = polygons->faces;
    return {};
}

std::string kind_of_agent(const CrowdPlan& plan) {
    if (plan.spheres.size() + plan.blocks.size() > 0) return "flier";
    return plan.has_floors() ? "walker" : "agent";
}

Result<CrowdPlan> read_plan_file(const std::string& path) {
    const auto lines = read_lines(path);
    if (!lines) return Error{lines.error()};
    CrowdPlan plan;
    std::size_t first_agent_line = 0;
    std::size_t first_walker_line = 0;
    for (const Line& line : *lines) {
        const std::string_view text = without_comment(line.text);
        const auto fields = words(text);
        if (fields.empty()) continue;
        const std::string name = lower_case(fields[0]);
        Mistake mistake = name == "mesh" ? load_mesh(plan, path, trimmed(text.substr(name.size())))
                                         : apply_line(plan, fields);
        if (!mistake) mistake = check_whole(plan);
        if (mistake) return error_at(path, line.number, *mistake);
        if ((name == "agent" || name == "vehicle") && first_agent_line == 0) first_agent_line = line.number;
        if (name == "walker" && first_walker_line == 0) first_walker_line = line.number;
    }
    if (plan.has_floors() && first_agent_line > 0)
        return error_at(path, first_agent_line, "an agent has no floor; on a mesh, use walker");
    if (!plan.has_floors() && first_walker_line > 0)
        return error_at(path, first_walker_line, "a walker needs a mesh line; on flat ground, use agent");
    if (plan.walkers.empty() && plan.fliers.empty())
        return error_in(path, "the scene has no " + kind_of_agent(plan));
    if (plan.deadline / plan.dt > max_plan_steps)
        return error_in(path, "deadline / dt is over the limit of 1e7 steps");
    if (!plan.builds.empty()) plan.builds.resize(plan.walkers.size());
    return plan;
}

constexpr const char* flat_folder = STEER_DATA_DIR "/scenes/";
constexpr const char* floors_folder = STEER_DATA_DIR "/floors/";
constexpr const char* vehicles_folder = STEER_DATA_DIR "/vehicles/";
constexpr const char* air_folder = STEER_DATA_DIR "/fliers/";

std::vector<std::string> plans_in(const char* folder) {
    std::vector<std::string> names;
    std::error_code missing;
    for (const auto& file : std::filesystem::directory_iterator(folder, missing))
        names.push_back(file.path().stem().string());
    std::sort(names.begin(), names.end());
    return names;
}

}  // namespace

std::vector<std::string> built_in_plans() { return plans_in(flat_folder); }

std::vector<std::string> built_in_floor_plans() { return plans_in(floors_folder); }

std::vector<std::string> built_in_vehicle_plans() { return plans_in(vehicles_folder); }

std::vector<std::string> built_in_air_plans() { return plans_in(air_folder); }

Result<CrowdPlan> read_plan(const std::string& path) {
    if (std::error_code missing; std::filesystem::is_regular_file(path, missing)) return read_plan_file(path);
    for (const char* folder : {flat_folder, floors_folder, vehicles_folder, air_folder}) {
        const auto names = plans_in(folder);
        if (std::binary_search(names.begin(), names.end(), path))
            return read_plan_file(folder + path + ".scene");
    }
    return read_plan_file(path);
}

}  // namespace sim
