// Answers the queries of a voxel benchmark with `VolumeSearch`, one a step.
#pragma once

#include <utility>

#include <steer/navigation/volume_search.hpp>

#include "examples/navigate/batch.hpp"
#include "examples/support/drawing/solid_picture.hpp"
#include "examples/support/worlds/voxel_volume.hpp"

namespace navigate {

struct VoxelAnswers {
    const sim::VoxelMap& map;
    const std::vector<sim::VoxelQuery>& queries;
    steer::NavVolume<glm::vec3> volume = sim::volume_of(map);
    steer::VolumeSearch<glm::vec3> search{};
    Tally tally{queries.size()};
    bool found = false;  // whether the last query has a route
    std::vector<sim::Polyline> shown{};

    void answer_next() {
        const sim::VoxelQuery& query = queries[tally.count++];
        const glm::vec3 start = sim::middle_of(query.start);
        // The search would lead a blocked start out.
        found = !steer::nearest(volume, start, 0) &&
                search.find(volume, start, sim::middle_of(query.goal), {.radius = sim::voxel_ball_radius}) ==
                    steer::RouteStatus::found;
        if (!found) {
            ++tally.unreachable;
            return;
        }
        tally.length += static_cast<double>(search.length());
        tally.published += query.length;
        if (tally.keeps_last_route()) shown.push_back(last_route());
    }

    [[nodiscard]] sim::Polyline last_route() const {
        sim::Polyline line{.style = {route_color(shown.size())}};
        for (const glm::vec3& point : search.route()) line.points.push_back(sim::project(point));
        return line;
    }

    void write_last_route(std::ostream& out) const {
        for (const char* gap = "";
             const glm::vec3& point : found ? search.route() : std::span<const glm::vec3>()) {
            for (int axis = 0; axis < 3; ++axis)
                out << std::exchange(gap, " ") << sim::significant(static_cast<double>(point[axis]), 9);
        }
        out << (found ? "\n" : "none\n");
    }

    [[nodiscard]] sim::View view() const { return sim::view_of({{sim::Position(0), map.size}}); }

    /// A few thousand voxels are enough to show the shape.
    void draw(sim::Picture& picture) const {
        const std::vector<glm::ivec3>& cells = map.blocked.cells;
        picture.camera.emplace();
        picture.add(sim::wire_box({sim::Position(0), map.size}, {.opacity = 0.4}));
        for (std::size_t i = 0; i < cells.size(); i += 1 + cells.size() / 4000)
            picture.add(
                sim::Circle{sim::project(sim::middle_of(cells[i])), 0.5, {.opacity = 0.6, .filled = true}});
        for (const sim::Polyline& route : shown) picture.add(route);
        if (found && !tally.keeps_last_route()) picture.add(last_route());
    }
};

inline int answer_voxel_queries(const sim::Options& options, const QueryFlags& flags) {
    const std::string scen = flags.scen.empty() ? flags.voxels + ".3dscen" : flags.scen;
    const auto map = sim::read_voxel_map(flags.voxels);
    if (!map) return sim::fail(options.program, map.error());
    const auto queries = sim::read_voxel_queries(scen, map->size);
    if (!queries) return sim::fail(options.program, queries.error());
    VoxelAnswers answers{*map, *queries};
    return run_batch(options, {flags.voxels, scen}, flags.routes, answers);
}

}  // namespace navigate
