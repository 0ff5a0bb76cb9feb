#include "examples/support/readers/crowd_plan.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <span>

#include "examples/support/readers/table.hpp"
#include "examples/support/readers/text_file.hpp"

namespace sim {
namespace {

using Mistake = std::optional<std::string>;
using Numbers = std::span<const double>;

struct Keyword {
    std::string_view name;
    std::string_view fields;  ///< Those that end in + must be positive, and in ? not negative.
    void (*apply)(CrowdPlan& plan, Numbers n);
};

constexpr std::array<Keyword, 8> keywords{{
    {"agent", "x y goal_x goal_y radius+ max_speed+ max_acceleration+",
     [](CrowdPlan& plan, Numbers n) {
         plan.walkers.push_back({{.position = {n[0], n[1]},
                                  .max_speed = n[5],
                                  .max_force = n[6],
                                  .radius = n[4],
                                  .response_time = 0},
                                 {n[2], n[3]}});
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
    {"dt", "seconds+", [](CrowdPlan& plan, Numbers n) { plan.dt = n[0]; }},
    {"deadline", "seconds?", [](CrowdPlan& plan, Numbers n) { plan.deadline = n[0]; }},
    {"tolerance", "distance?", [](CrowdPlan& plan, Numbers n) { plan.tolerance = n[0]; }},
    {"grace", "seconds?", [](CrowdPlan& plan, Numbers n) { plan.grace = n[0]; }},
}};

Result<double> parse_field(std::string_view name, std::string_view text) {
    const char sign = name.back();
    if (sign == '+' || sign == '?') name.remove_suffix(1);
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
               " is not agent, wall, box, circle, dt, deadline, tolerance, grace or on_arrival";
    }
    const auto fields = words(keyword->fields);
    if (given.size() != fields.size()) {
        std::string names(keyword->fields);
        std::erase_if(names, [](char letter) { return letter == '+' || letter == '?'; });
        return name + " takes " + names + ", but this has " + std::to_string(given.size()) + " values";
    }
    std::vector<double> numbers;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const auto value = parse_field(fields[i], given[i]);
        if (!value) return value.error();
        numbers.push_back(*value);
    }
    keyword->apply(plan, numbers);
    if (plan.walkers.size() > max_plan_agents)
        return "over the limit of " + std::to_string(max_plan_agents) + " agents";
    if (plan.obstacles.size() > max_plan_obstacles)
        return "over the limit of " + std::to_string(max_plan_obstacles) + " obstacles";
    return {};
}

Result<CrowdPlan> read_plan_file(const std::string& path) {
    const auto lines = read_lines(path);
    if (!lines) return Error{lines.error()};
    CrowdPlan plan;
    for (const Line& line : *lines) {
        const auto fields = words(without_comment(line.text));
        if (fields.empty()) continue;
        if (const Mistake mistake = apply_line(plan, fields)) return error_at(path, line.number, *mistake);
    }
    if (plan.walkers.empty()) return error_in(path, "the scene has no agent");
    if (plan.deadline / plan.dt > max_plan_steps)
        return error_in(path, "deadline / dt is over the limit of 1e7 steps");
    return plan;
}

}  // namespace

std::vector<std::string> built_in_plans() {
    std::vector<std::string> names;
    std::error_code missing;
    for (const auto& file : std::filesystem::directory_iterator(STEER_DATA_DIR "/scenes", missing))
        names.push_back(file.path().stem().string());
    std::sort(names.begin(), names.end());
    return names;
}

Result<CrowdPlan> read_plan(const std::string& path) {
    const auto names = built_in_plans();
    std::error_code missing;
    const bool built_in = std::binary_search(names.begin(), names.end(), path) &&
                          !std::filesystem::is_regular_file(path, missing);
    return read_plan_file(built_in ? STEER_DATA_DIR "/scenes/" + path + ".scene" : path);
}

}  // namespace sim
