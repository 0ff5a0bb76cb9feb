// Answers the queries of a Moving AI benchmark with `GridSearch`, one a step.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

#include <steer/navigation/grid_search.hpp>

#include "examples/navigate/tiles.hpp"
#include "examples/support/readers/moving_ai.hpp"
#include "examples/support/running/progress.hpp"
#include "examples/support/running/run.hpp"

namespace navigate {

struct QueryFlags {
    std::string map{};
    std::string scen{};
    std::string method = "grid";
    std::string routes{};
};

struct Answers {
    const steer::TileGrid& grid;
    const std::vector<sim::Query>& queries;
    bool any_angle;

    steer::GridSearch search{};
    std::size_t count = 0;
    int unreachable = 0;
    double length = 0;     // of the routes found
    double published = 0;  // for the same queries
    std::vector<sim::Polyline> shown{};

    void answer_next() {
        const sim::Query& query = queries[count++];
        const steer::RouteStatus status = any_angle ? search.find_any_angle(grid, query.start, query.goal)
                                                    : search.find(grid, query.start, query.goal);
        if (status != steer::RouteStatus::found) {
            ++unreachable;
            return;
        }
        length += search.cost();
        published += query.length;
        if ((queries.size() - count) % (1 + queries.size() / 16) == 0) shown.push_back(last_route());
    }

    [[nodiscard]] sim::Polyline last_route() const {
        sim::Polyline line{.style = {sim::rainbow(0.38 * static_cast<double>(shown.size()))}};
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
        for (sim::Shape& wall : wall_shapes(grid)) picture.add(std::move(wall));
        for (const sim::Polyline& route : shown) picture.add(route);
        if (!search.route().empty()) picture.add(last_route());
    }

    [[nodiscard]] std::string status() const {
        return std::to_string(count) + " of " + std::to_string(queries.size()) + " queries, " +
               std::to_string(unreachable) + " unreachable" +
               (published > 0 ? ", length/published " + sim::fixed(length / published, 4) : "");
    }
};

inline bool is_among(const std::string& file, std::initializer_list<std::string> others) {
    std::error_code missing;
    return std::filesystem::is_regular_file(file, missing) &&
           std::any_of(others.begin(), others.end(), [&](const std::string& other) {
               return std::filesystem::equivalent(file, other, missing);
           });
}

inline int answer_queries(const sim::Options& options, const QueryFlags& flags) {
    const auto fail = [&](const std::string& message) { return sim::fail(options.program, message); };
    if (flags.map.empty()) return fail("--scen and --routes need --map");
    const std::string scen = flags.scen.empty() ? flags.map + ".scen" : flags.scen;
    const auto grid = sim::read_map(flags.map);
    if (!grid) return fail(grid.error());
    const auto queries = sim::read_queries(scen, *grid);
    if (!queries) return fail(queries.error());

    for (const std::string& input : {flags.map, scen}) {
        if (is_among(input, {flags.routes, options.svg, options.trace}))
            return fail("will not write over '" + input + "'");
    }
    std::ofstream routes;
    std::string write_error;
    const auto note_error = [&] {
        if (!routes) write_error = "cannot write '" + flags.routes + "': " + std::strerror(errno);
    };
    if (!flags.routes.empty()) routes.open(flags.routes, std::ios::binary);
    note_error();
    if (!routes) return fail(write_error);
    if (is_among(flags.routes, {options.svg, options.trace})) return fail("--routes needs a file of its own");

    Answers answers{*grid, *queries, flags.method == "any-angle"};
    sim::Progress progress(options, queries->size(), "queries");
    const auto step = [&] {
        answers.answer_next();
        if (routes.is_open()) answers.write_last_route(routes);
        note_error();
        progress.show(answers.count);
    };
    const auto finished = [&] {
        const bool over = answers.count == queries->size() || !routes;
        if (over) progress.erase();
        return over;
    };

    const int code =
        sim::run(options, {.view = view_of(*grid),
                           .step_seconds = std::min(0.1, 10 / static_cast<double>(queries->size())),
                           .trail_steps = 0,
                           .step = step,
                           .agents = [] { return std::vector<sim::Agent>{}; },
                           .draw = [&](sim::Picture& picture) { answers.draw(picture); },
                           .status = [&] { return answers.status(); },
                           .finished = finished});
    if (routes.is_open() && write_error.empty()) {
        routes.close();
        note_error();
    }
    return write_error.empty() ? code : fail(write_error);
}

}  // namespace navigate
