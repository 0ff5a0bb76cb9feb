// Bakes a level's raw triangles, and answers queries for bodies of any size on it, one a step.
#pragma once

#include <numbers>

#include "examples/navigate/level_picture.hpp"
#include "examples/navigate/mesh_queries.hpp"

namespace navigate {

struct LevelAnswers {
    using V = glm::vec2;

    const steer::NavMesh<V>& mesh;
    const std::vector<sim::MeshQuery>& queries;
    LevelPicture floors;

    steer::MeshSearch<V> search{};
    Tally tally{queries.size()};
    bool found = false;  // whether the last query has a route
    std::vector<std::vector<glm::dvec3>> shown{};

    void answer_next() {
        const sim::MeshQuery& query = queries[tally.count++];
        found = search.connects(
            mesh, mesh.to_place(query.start), mesh.to_place(query.goal),
            {.radius = static_cast<float>(query.radius), .height = static_cast<float>(query.height)});
        if (!found) {
            ++tally.unreachable;
            return;
        }
        for (std::size_t i = 1; i < search.route().size() && query.length; ++i)
            tally.length += static_cast<double>(
                glm::distance(search.route()[i - 1].place.point, search.route()[i].place.point));
        tally.published += query.length.value_or(0);
        if (tally.keeps_last_route()) shown.push_back(route_on_ground(mesh, search));
    }

    void write_last_route(std::ostream& out) const { write_route(out, mesh, search, found); }

    [[nodiscard]] sim::View view() const { return floors.view; }

    void draw(sim::Picture& picture) const {
        picture.shapes.insert(picture.shapes.end(), floors.shapes.begin(), floors.shapes.end());
        for (std::size_t i = 0; i < shown.size(); ++i) draw_route(picture, shown[i], route_color(i));
        if (found && !tally.keeps_last_route())
            draw_route(picture, route_on_ground(mesh, search), route_color(shown.size()));
    }

    void draw_route(sim::Picture& picture, const std::vector<glm::dvec3>& route, sim::Color color) const {
        for (std::size_t i = 1; i < route.size(); ++i)
            picture.add(sim::line(floors.point_on(floors.panel_at(route[i].y), route[i - 1]),
                                  floors.point_of(route[i]), {color}));
        picture.add(sim::Dot{floors.point_of(route.front()), color});
        picture.add(sim::Circle{floors.point_of(route.back()), floors.view.size().x / 240, {color}});
    }
};

inline int answer_level_queries(const sim::Options& options, const QueryFlags& flags) {
    const std::string csv = table_for(flags.level, flags);
    const auto level = sim::read_level(flags.level);
    if (!level) return sim::fail(options.program, level.error());
    const auto queries = sim::read_mesh_queries(csv, true);
    if (!queries) return sim::fail(options.program, queries.error());

    sim::Options silent = options;  // nothing is live yet, and --steps counts queries
    silent.headless = true;
    silent.steps.reset();
    sim::Progress progress(silent, 100, "percent baked");
    const steer::Bake bake(*level,
                           {.step_height = static_cast<float>(flags.step_height),
                            .max_slope = static_cast<float>(flags.max_slope * std::numbers::pi / 180),
                            .explains = !options.svg.empty()},
                           {}, [&](float share) {
                               progress.show(static_cast<std::size_t>(100 * share));
                               return true;
                           });
    progress.erase();
    if (const steer::BakeStatus status = bake.result().status; status != steer::BakeStatus::ok) {
        const char* const reason =
            status == steer::BakeStatus::too_large
                ? "the level is too large to bake; is --step-height in its units?"
                : "there is nowhere to stand; y must be up, and --step-height in the level's units";
        return sim::fail(options.program, sim::error_in(flags.level, reason).message);
    }

    steer::NavMesh<glm::vec2> mesh;
    mesh.update(bake);
    LevelAnswers answers{mesh, *queries, LevelPicture(bake, options.debug || !options.headless)};
    return run_batch(options, {flags.level, csv}, flags.routes, answers);
}

}  // namespace navigate
