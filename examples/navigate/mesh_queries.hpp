// Answers queries on a game's own mesh with `MeshSearch`, one a step.
#pragma once

#include <utility>

#include <steer/debug/draw_mesh.hpp>
#include <steer/navigation/mesh_search.hpp>

#include "examples/navigate/batch.hpp"
#include "examples/support/drawing/floor_picture.hpp"
#include "examples/support/readers/mesh_queries.hpp"
#include "examples/support/readers/obj.hpp"
#include "examples/support/running/text.hpp"

namespace navigate {

template <steer::Vector2 V>
void write_route(std::ostream& out, const steer::NavMesh<V>& mesh, const steer::MeshSearch<V>& search,
                 bool found) {
    if (!found) {
        out << "none\n";
        return;
    }
    for (const char* gap = ""; const steer::Waypoint<V>& waypoint : search.route()) {
        const glm::dvec3 position(mesh.to_position(waypoint.place));
        for (int axis = 0; axis < 3; ++axis)
            out << std::exchange(gap, " ") << sim::significant(position[axis], 12);
    }
    out << '\n';
}

/// A route is straight only as seen from above, so its picture walks each leg over the slopes.
template <steer::Vector2 V>
std::vector<glm::dvec3> route_on_ground(const steer::NavMesh<V>& mesh, const steer::MeshSearch<V>& search) {
    constexpr int pieces = 24;
    std::vector<glm::dvec3> positions;
    steer::Place<V> from = search.route().front().place;
    for (const steer::Waypoint<V>& waypoint : search.route()) {
        const steer::Place<V> to = waypoint.place;
        steer::Place<V> at = from;
        for (int i = 1; i < pieces; ++i) {
            at = mesh.walk(
                at, from.point + (to.point - from.point) * (static_cast<steer::Scalar<V>>(i) / pieces));
            if (at.elevation != from.elevation || at.elevation != to.elevation)
                positions.emplace_back(mesh.to_position(at));
        }
        positions.emplace_back(mesh.to_position(to));
        from = to;
    }
    return positions;
}

struct MeshAnswers {
    using V = glm::dvec2;

    const steer::NavMesh<V>& mesh;
    const std::vector<sim::MeshQuery>& queries;
    sim::FloorPicture floors;
    bool shows_triangles;

    steer::MeshSearch<V> search{};
    Tally tally{queries.size()};
    bool found = false;  // whether the last query has a route
    std::vector<sim::Polyline> shown{};

    void answer_next() {
        const sim::MeshQuery& query = queries[tally.count++];
        found = search.find(mesh, mesh.to_place(query.start), mesh.to_place(query.goal)) ==
                steer::RouteStatus::found;
        if (!found) {
            ++tally.unreachable;
            return;
        }
        if (query.length) {
            tally.length += search.length();
            tally.published += *query.length;
        }
        if (tally.keeps_last_route()) shown.push_back(last_route());
    }

    void write_last_route(std::ostream& out) const { write_route(out, mesh, search, found); }

    [[nodiscard]] sim::Polyline last_route() const {
        sim::Polyline line{.style = {route_color(shown.size())}};
        for (const glm::dvec3& position : route_on_ground(mesh, search))
            line.points.push_back(sim::project(position, floors.space.camera));
        return line;
    }

    [[nodiscard]] sim::View view() const { return floors.view; }

    void draw(sim::Picture& picture) const {
        floors.draw(picture);
        sim::DebugSink sink{picture};
        if (shows_triangles) steer::draw_mesh_3d(sink, mesh);
        const auto add = [&](const sim::Polyline& route) {
            picture.add(route);
            picture.add(sim::Dot{route.points.front(), route.style.color});
            picture.add(sim::Circle{route.points.back(), floors.view.size().x / 160, route.style});
        };
        for (const sim::Polyline& route : shown) add(route);
        if (found && !tally.keeps_last_route()) add(last_route());
    }
};

inline int answer_mesh_queries(const sim::Options& options, const QueryFlags& flags) {
    if (flags.mesh.empty()) return sim::fail(options.program, "--queries needs --mesh or --level");
    const std::string csv = table_for(flags.mesh, flags);
    const auto polygons = sim::read_obj(flags.mesh);
    if (!polygons) return sim::fail(options.program, polygons.error());
    const auto queries = sim::read_mesh_queries(csv);
    if (!queries) return sim::fail(options.program, queries.error());

    steer::NavMesh<glm::dvec2> mesh;
    mesh.set_polygons(*polygons);  // the reader has checked them
    MeshAnswers answers{mesh, *queries, sim::floor_picture(*polygons), options.debug};
    return run_batch(options, {flags.mesh, csv}, flags.routes, answers);
}

}  // namespace navigate
