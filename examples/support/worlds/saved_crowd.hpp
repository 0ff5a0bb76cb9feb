// The files of the crowd sim's --save and --load. Each holds just what `steer::save` gives for the crowd.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include <steer/saving/save.hpp>

#include "examples/support/readers/text_file.hpp"
#include "examples/support/worlds/air_run.hpp"
#include "examples/support/worlds/crowd_run.hpp"

namespace sim {

inline constexpr std::size_t max_save_megabytes = 1024;

inline std::string cause_of(steer::LoadStatus status) {
    switch (status) {
        case steer::LoadStatus::not_a_save:
            return "is not a file that --save wrote";
        case steer::LoadStatus::cut_short:
            return "is cut short";
        case steer::LoadStatus::newer_version:
            return "was saved by a newer version of steer";
        case steer::LoadStatus::wrong_type:
            return "holds something other than a crowd of this scene's kind";
        default:
            return "is damaged";
    }
}

/// Whether a crowd has the level, bodies and goals of a run that has not started.
inline bool is_of_scene(steer::Crowd<glm::dvec2> loaded, const CrowdRun<>& start) {
    // Giving it the scene's own must then change nothing that lasts.
    const auto before = steer::save(loaded, {.exact = false});
    loaded.obstacles = start.crowd.obstacles;
    loaded.mesh = start.crowd.mesh;
    std::size_t present = 0;
    for (std::size_t i = 0; i < start.handles.size(); ++i) {
        const auto* body = loaded.find_vehicle(start.handles[i]);
        if (body == nullptr) continue;
        const auto& own = *start.vehicle(i);
        const auto& box = start.agent(i)->box;
        if (loaded.find_agent(start.handles[i])->box != box ||
            (box.width == 0 && body->radius != own.radius) || body->max_speed != own.max_speed ||
            body->max_force != own.max_force)
            return false;
        if (loaded.find_agent(start.handles[i])->softness != start.plan.softness) return false;
        loaded.set_goal(start.handles[i], start.plan.walkers[i].goal,
                        start.plan.has_floors() ? start.plan.elevations[i].goal : 0);
        if (box.width > 0 && start.plan.builds[i].goal_facing != glm::dvec2(0))
            loaded.set_goal_facing(start.handles[i], start.plan.builds[i].goal_facing);
        if (start.quarry) loaded.approach_agent(start.handles[i], start.quarry, 0);
        ++present;
    }
    return present + (start.quarry ? 1 : 0) == loaded.size() &&
           (start.plan.leave || present == start.handles.size()) &&
           steer::save(loaded, {.exact = false}) == before;
}

inline bool is_of_scene(steer::Crowd<glm::dvec3> loaded, const AirRun<>& start) {
    const auto before = steer::save(loaded, {.exact = false});
    loaded.obstacles = start.crowd.obstacles;
    std::size_t present = 0;
    for (std::size_t i = 0; i < start.handles.size(); ++i) {
        const auto* found = loaded.find_agent(start.handles[i]);
        if (found == nullptr) continue;
        const auto& own = *start.vehicle(i);
        if (found->vehicle.radius != own.radius || found->vehicle.max_speed != own.max_speed ||
            found->vehicle.max_force != own.max_force || found->softness != start.plan.softness)
            return false;
        loaded.set_goal(start.handles[i], start.plan.fliers[i].goal);
        ++present;
    }
    return present == loaded.size() && (start.plan.leave || present == start.handles.size()) &&
           steer::save(loaded, {.exact = false}) == before;
}

/// Puts a saved crowd in the place of a run's own, before its first step.
std::optional<Error> load_crowd(const std::string& path, SceneRun auto& run) {
    const auto bytes = read_bytes(path, max_save_megabytes);
    if (!bytes) return Error{bytes.error()};
    decltype(run.crowd) crowd;
    const steer::LoadStatus status = steer::load(std::as_bytes(std::span(*bytes)), crowd).status;
    if (status != steer::LoadStatus::ok) return error_in(path, cause_of(status));
    if (!is_of_scene(crowd, run))
        return error_in(path, "was saved from another scene; give the same --scene");
    run.crowd = std::move(crowd);
    return std::nullopt;
}

/// It goes by way of a second file, so that a failure leaves an earlier save whole. With no bytes, it only
/// tries whether that file can be written.
inline std::optional<Error> write_save(const std::string& path, std::span<const std::byte> bytes) {
    std::error_code error;
    if (std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error))
        return error_in(path, "is not a plain file");
    const std::string draft = path + ".part";
    std::ofstream file(draft, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    file.close();
    error = file ? std::error_code() : std::error_code(errno, std::generic_category());
    if (!error && !bytes.empty()) std::filesystem::rename(draft, path, error);
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    return error ? std::optional(error_in(path, "cannot be written: " + error.message())) : std::nullopt;
}

}  // namespace sim
