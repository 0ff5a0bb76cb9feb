// Answers the queries of a Moving AI benchmark with `GridSearch`, one a step.
#pragma once

#include <utility>

#include <steer/navigation/grid_search.hpp>

#include "examples/navigate/batch.hpp"
#include "examples/support/drawing/tile_picture.hpp"
#include "examples/support/readers/moving_ai.hpp"

namespace navigate {

struct Answers {
    const steer::TileGrid& grid;
    const std::vector<sim::Query>& queries;
    bool any_angle;

    steer::GridSearch search{};
    Tally tally{queries.size()};
    std::vector<sim::Polyline> shown{};

    void answer_next() {
        const sim::Query& query = queries[tally.count++];
        const steer::RouteStatus status = any_angle ? search.find_any_angle(grid, query.start, query.goal)
                                                    : search.find(grid, query.start, query.goal);
        if (status != steer::RouteStatus::found) {
            ++tally.unreachable;
            return;
        }
        tally.length += search.cost();
        tally.published += query.length;
        if (tally.keeps_last_route()) shown.push_back(last_route());
    }

    [[nodiscard]] sim::Polyline last_route() const {
        sim::Polyline line{.style = {route_color(shown.size())}};
        // Grid routes join the cells' centers, and any-angle routes their corners.
        for (const steer::Cell cell : search.route())
            line.points.push_back(sim::Point(cell) + (any_angle ? 0 : 0.5));
        return line;
    }

    void write_last_route(std::ostream& out) const {
        for (const char* gap = ""; const steer::Cell cell : search.route()) {
            out << std::exchange(gap, " ") << cell.x << ' ' << cell.y;
        }
        out << (search.route().empty() ? "none\n" : "\n");
    }

    void draw(sim::Picture& picture) const {
        for (sim::Shape& wall : sim::wall_shapes(grid)) picture.add(std::move(wall));
        for (const sim::Polyline& route : shown) picture.add(route);
        if (!search.route().empty()) picture.add(last_route());
    }

    [[nodiscard]] sim::View view() const { return sim::grid_view(grid); }
};

inline int answer_queries(const sim::Options& options, const QueryFlags& flags) {
    const auto fail = [&](const std::string& message) { return sim::fail(options.program, message); };
    if (flags.map.empty())
        return fail(flags.scen.empty() ? "--routes needs --map, --voxels, --mesh or --level"
                                       : "--scen needs --map or --voxels");
    const std::string scen = flags.scen.empty() ? flags.map + ".scen" : flags.scen;
    const auto grid = sim::read_map(flags.map);
    if (!grid) return fail(grid.error());
    const auto queries = sim::read_queries(scen, *grid);
    if (!queries) return fail(queries.error());

    Answers answers{*grid, *queries, flags.method == "any-angle"};
    return run_batch(options, {flags.map, scen}, flags.routes, answers);
}

}  // namespace navigate
