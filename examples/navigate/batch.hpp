// Runs a file of queries, one a step, and writes their routes. Maps and meshes share it.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "examples/support/running/progress.hpp"
#include "examples/support/running/run.hpp"
#include "examples/support/running/text.hpp"

namespace navigate {

struct QueryFlags {
    std::string map{};
    std::string voxels{};
    std::string scen{};
    std::string method = "grid";
    std::string routes{};
    std::string mesh{};
    std::string queries{};
    std::string level{};
    double step_height = 0.5;
    double max_slope = 45;  ///< In degrees.
};

/// By default it has the name of the mesh or the level.
inline std::string table_for(const std::string& obj, const QueryFlags& flags) {
    return flags.queries.empty() ? std::filesystem::path(obj).replace_extension(".csv").string()
                                 : flags.queries;
}

/// How the queries have gone so far.
struct Tally {
    std::size_t total = 0;
    std::size_t count = 0;
    int unreachable = 0;
    double length = 0;     // of the routes found
    double published = 0;  // for the same queries

    /// About 16 routes stay in the picture, spread over the file.
    [[nodiscard]] bool keeps_last_route() const { return (total - count) % (1 + total / 16) == 0; }

    [[nodiscard]] std::string status() const {
        return std::to_string(count) + " of " + std::to_string(total) + " queries, " +
               std::to_string(unreachable) + " unreachable" +
               (published > 0 ? ", length/published " + sim::fixed(length / published, 4) : "");
    }
};

/// Steps of about the golden angle keep the routes' hues apart.
inline sim::Color route_color(std::size_t index) { return sim::rainbow(0.38 * static_cast<double>(index)); }

template <class T>
concept Answerer = requires(T& answers, std::ostream& out, sim::Picture& picture) {
    answers.answer_next();
    answers.write_last_route(out);
    answers.draw(picture);
    sim::View(answers.view());
    Tally(answers.tally);
};

inline bool is_among(const std::string& file, std::initializer_list<std::string> others) {
    std::error_code missing;
    return std::filesystem::is_regular_file(file, missing) &&
           std::any_of(others.begin(), others.end(), [&](const std::string& other) {
               return std::filesystem::equivalent(file, other, missing);
           });
}

/// `inputs` are the files that were read, which no output may replace.
int run_batch(const sim::Options& options, std::initializer_list<std::string> inputs,
              const std::string& routes_path, Answerer auto& answers) {
    const auto fail = [&](const std::string& message) { return sim::fail(options.program, message); };
    for (const std::string& input : inputs) {
        if (is_among(input, {routes_path, options.svg, options.trace}))
            return fail("will not write over '" + input + "'");
    }
    std::ofstream routes;
    std::string write_error;
    const auto note_error = [&] {
        if (!routes) write_error = "cannot write '" + routes_path + "': " + std::strerror(errno);
    };
    if (!routes_path.empty()) routes.open(routes_path, std::ios::binary);
    note_error();
    if (!routes) return fail(write_error);
    if (is_among(routes_path, {options.svg, options.trace})) return fail("--routes needs a file of its own");

    const Tally& tally = answers.tally;
    sim::Progress progress(options, tally.total, "queries");
    const auto step = [&] {
        answers.answer_next();
        if (routes.is_open()) answers.write_last_route(routes);
        note_error();
        progress.show(tally.count);
    };
    const auto finished = [&] {
        const bool over = tally.count == tally.total || !routes;
        if (over) progress.erase();
        return over;
    };

    const int code = sim::run(options, {.view = answers.view(),
                                        .step_seconds = std::min(0.1, 10 / static_cast<double>(tally.total)),
                                        .trail_steps = 0,
                                        .step = step,
                                        .agents = [] { return std::vector<sim::Agent>{}; },
                                        .draw = [&](sim::Picture& picture) { answers.draw(picture); },
                                        .status = [&] { return tally.status(); },
                                        .finished = finished});
    if (routes.is_open() && write_error.empty()) {
        routes.close();
        note_error();
    }
    return write_error.empty() ? code : fail(write_error);
}

}  // namespace navigate
