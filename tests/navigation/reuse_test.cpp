// Containers and caches that are moved from, swapped for others, or given their own contents as arguments.

#include <cmath>
#include <utility>
#include <vector>

#include <steer/navigation/follow_flow.hpp>
#include <steer/navigation/graph_search.hpp>
#include <steer/navigation/grid_search.hpp>
#include <steer/navigation/navigate.hpp>

#include "tests/support/common.hpp"

namespace {

using glm::vec2;
using steer::RouteStatus;
using steer::TravelStatus;

template <class Object>
Object take(Object& object) {
    return std::move(object);
}

const steer::Box<vec2> far_box{{4, 20}, {6, 22}};
const steer::Box<vec2> box_in_the_way{{4, -2}, {6, 2}};

// Two sets with as many edits: either unrelated, or two futures of one copy.
std::pair<steer::Obstacles<vec2>, steer::Obstacles<vec2>> twin_sets(bool from_copy, steer::Box<vec2> a,
                                                                    steer::Box<vec2> b) {
    if (!from_copy) return {{a}, {b}};
    steer::Obstacles<vec2> first{steer::Circle<vec2>{{-30, 0}, 1}};
    steer::Obstacles<vec2> second = first;
    first.add(a);
    second.add(b);
    return {first, second};
}

// From node 0 to node 2 by way of node 1 or node 3, whichever is at y = 1 and not y = 9.
steer::WaypointGraph<vec2> diamond(bool by_first) {
    steer::WaypointGraph<vec2> graph;
    for (const vec2 node : {vec2(0, 0), vec2(1, by_first ? 1 : 9), vec2(2, 0), vec2(1, by_first ? 9 : 1)})
        graph.add_node(node);
    for (steer::NodeId node = 0; node < 4; ++node) graph.connect(node, (node + 1) % 4);
    return graph;
}

struct Journey {
    steer::Obstacles<vec2> obstacles{};
    steer::Vehicle<vec2> unit{};
    steer::ObstacleGraph<vec2> graph{unit.radius};
    steer::RouteSearch search{};
    steer::Route<vec2> route{};

    steer::Navigation<vec2> navigation() { return {obstacles, graph, search}; }

    // Whether the unit gets to its goal without touching anything.
    bool completes(bool steers) {
        constexpr float dt = 0.05F;
        for (int step = 0; step < 500 && route.status != TravelStatus::arrived; ++step) {
            if (steers) {
                steer::advance(unit, steer::navigate(unit, navigation(), route, dt), dt);
            } else {
                steer::travel(unit, navigation(), route, dt);
            }
            if (steer::nearest(obstacles, unit.position, unit.radius * 0.999F)) return false;
        }
        return support::apart(unit.position, route.goal) < 1e-3;
    }
};

}  // namespace

TEST_CASE("fault: a route outlives the obstacles that it was planned around") {
    for (const bool from_copy : {false, true}) {
        for (const bool steers : {false, true}) {
            // A way closes, after a graph was generated for the first set.
            const auto [open, closed] = twin_sets(from_copy, far_box, box_in_the_way);
            Journey journey{open};
            journey.graph.current(journey.obstacles);
            steer::order(journey.unit, {10, 0}, journey.navigation(), journey.route);
            journey.obstacles = closed;
            CHECK(journey.completes(steers));

            // A way opens.
            Journey waiting{closed};
            REQUIRE(steer::order(waiting.unit, {5, 0}, waiting.navigation(), waiting.route) ==
                    TravelStatus::unreachable);
            waiting.obstacles = open;
            CHECK(waiting.completes(steers));
        }
    }
}

TEST_CASE("fault: a generated graph outlives its obstacles") {
    for (const bool from_copy : {false, true}) {
        const auto [first, second] = twin_sets(from_copy, far_box, box_in_the_way);
        steer::ObstacleGraph<vec2> graph(0.5F);
        graph.current(first);
        for (const vec2 node : graph.current(second).nodes())
            CHECK(steer::nearest(second, node)->distance < 0.6F);
    }
}

TEST_CASE("fault: a route outlives its hand-placed graph") {
    const steer::Obstacles<vec2> level{box_in_the_way};
    const auto graph_through = [](vec2 node) {
        steer::WaypointGraph<vec2> graph;
        graph.add_node(node);
        return graph;
    };
    steer::WaypointGraph<vec2> graph = graph_through({5, 8});
    steer::RouteSearch search;
    steer::Vehicle<vec2> unit;
    steer::Route<vec2> route;
    const steer::Navigation navigation(level, graph, search);
    steer::order(unit, {10, 0}, navigation, route);
    graph = graph_through({5, -8});
    steer::travel(unit, navigation, route, support::dt);
    CHECK(route.ahead()[0] == vec2(5, -8));
}

TEST_CASE("fault: a sliced search goes on in another graph with as many edits") {
    steer::GraphSearch search;
    RouteStatus status = search.find(diamond(true), 0, 2, {.slice = 1});
    const auto other = diamond(false);
    while (status == RouteStatus::searching) status = search.resume(other);
    REQUIRE(search.route().size() == 3);
    CHECK(search.route()[1] == 3);
    CHECK(search.cost() == doctest::Approx(2 * std::sqrt(2.0)));
}

TEST_CASE("a graph's fingerprint tells apart each kind of edit, and rolls back with a copy") {
    std::vector<steer::WaypointGraph<vec2>> graphs(10, diamond(true));
    graphs[1].add_node({0, 1});
    graphs[2].add_node({1, 0});
    graphs[3].connect(0, 2);
    graphs[4].connect(0, 2, {.one_way = true});
    graphs[5].connect(0, 2, {.cost = 7});
    graphs[6].set_cost(0, 7);
    graphs[7].set_cost(1, 7);
    graphs[8].set_enabled(0, false);
    graphs[9].set_enabled(1, false);
    for (std::size_t i = 0; i < graphs.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) CHECK(graphs[i].fingerprint() != graphs[j].fingerprint());
    }
    graphs[1] = graphs[0];
    graphs[1].set_cost(0, -1);
    graphs[1].set_enabled(0, true);
    CHECK(graphs[1].fingerprint() == diamond(true).fingerprint());
}

TEST_CASE("a grid's fingerprint tells apart each kind of edit, and rolls back with a copy") {
    std::vector<steer::TileGrid> grids(7, steer::TileGrid(3, 2));
    grids[1] = steer::TileGrid(2, 3);
    grids[2].set_blocked({0, 1}, true);
    grids[3].set_blocked({1, 0}, true);
    grids[4].set_cost({0, 1}, 2);
    grids[5].set_cost({0, 1}, 3);
    grids[6].set_cost({1, 0}, 3);
    for (std::size_t i = 0; i < grids.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) CHECK(grids[i].fingerprint() != grids[j].fingerprint());
    }
    grids[1] = grids[0];
    grids[1].set_blocked({0, 0}, false);
    grids[1].set_cost({9, 9}, 2);
    CHECK(grids[1].fingerprint() == steer::TileGrid(3, 2).fingerprint());
}

TEST_CASE("fault: a moved-from grid, grid search or flow field is not empty") {
    steer::TileGrid grid(8, 8);
    grid.set_cost({1, 1}, 0.5F);
    steer::GridSearch search;
    steer::FlowField field;
    search.find(grid, {0, 0}, {7, 0});
    field.build(grid, {5, 5}, {.size = 2});
    const steer::TileGrid kept = take(grid);
    take(search);
    take(field);

    REQUIRE(grid.cell_count() == 0);
    CHECK(grid.fingerprint() == steer::TileGrid().fingerprint());
    CHECK(grid.is_uniform());
    CHECK(grid.least_cost() == 1);
    CHECK_FALSE(grid.is_open({1, 1}));
    CHECK_FALSE(grid.set_blocked({1, 1}, true));
    CHECK(search.route().empty());
    CHECK_FALSE(steer::is_finite(search.cost()));
    CHECK(field.unit_size() == 1);
    CHECK_FALSE(field.reaches({1, 1}));
    CHECK(steer::follow_flow(steer::Vehicle<vec2>{.position = {2, 2}}, field, grid, support::dt).velocity ==
          vec2(0));

    CHECK(search.find(grid, {0, 0}, {1, 1}) == RouteStatus::invalid);
    CHECK(search.find(kept, {0, 7}, {7, 7}) == RouteStatus::found);
    CHECK(search.cost() == 7);
    CHECK(field.build(kept, {7, 7}) == RouteStatus::found);
    CHECK(field.cost({4, 7}) == 3);
}

TEST_CASE("fault: a moved-from graph or graph search is not empty") {
    auto graph = diamond(true);
    graph.set_cost(0, 0);
    steer::GraphSearch search;
    REQUIRE(search.find(graph, 0, 2, {.slice = 1}) == RouteStatus::searching);
    const auto kept = take(graph);
    steer::GraphSearch heir = take(search);

    REQUIRE(graph.fingerprint() == 0);
    CHECK(graph.nearest({0, 0}) == steer::no_node);
    CHECK(graph.add_node({0, 0}) == 0);
    CHECK(graph.least_cost(0, {3, 4}) == 5);
    CHECK_FALSE(steer::is_finite(search.cost_to(0)));
    CHECK(search.resume(kept) == RouteStatus::invalid);
    CHECK(search.find(kept, 0, 2) == RouteStatus::found);
    CHECK(heir.resume(kept) == RouteStatus::searching);
}

TEST_CASE("fault: a moved-from route, generated graph or route search does not work") {
    for (const bool steers : {false, true}) {
        Journey journey{{box_in_the_way}};
        steer::order(journey.unit, {10, 0}, journey.navigation(), journey.route);
        take(journey.route);
        take(journey.graph);
        take(journey.search);

        REQUIRE_FALSE(journey.route.is_under_way());
        CHECK(steer::length_left(journey.route, vec2(0)) == 0);
        CHECK(steer::travel(journey.unit, journey.navigation(), journey.route, 1) == TravelStatus::arrived);
        CHECK(journey.unit.position == vec2(0));
        steer::order(journey.unit, {10, 0}, journey.navigation(), journey.route);
        CHECK(journey.completes(steers));
    }
}

TEST_CASE("arguments may point into the container or the output") {
    Journey journey{{box_in_the_way}};
    std::vector<vec2> points{{10, 0}, {0, 0}};
    REQUIRE(steer::plan_route(journey.navigation(), points[1], points[0], 0.5F, points) ==
            RouteStatus::found);
    CHECK(points.front() == vec2(0, 0));
    CHECK(points.back() == vec2(10, 0));

    steer::order(journey.unit, {10, 0}, journey.navigation(), journey.route);
    steer::order(journey.unit, journey.route.points.back(), journey.navigation(), journey.route);
    CHECK(journey.route.points == points);

    auto graph = diamond(true);
    for (int i = 0; i < 100; ++i) graph.add_node(graph.nodes()[2]);
    CHECK(graph.nodes().back() == vec2(2, 0));
    steer::GraphSearch search;
    search.find(graph, 0, 2);
    search.find(graph, search.route().back(), search.route().front());
    CHECK(search.route().back() == 0);

    const steer::TileGrid grid(8, 8);
    steer::GridSearch grid_search;
    grid_search.find(grid, {0, 0}, {7, 3});
    grid_search.find(grid, grid_search.route().back(), grid_search.route().front());
    CHECK(grid_search.route().front() == steer::Cell(7, 3));
    CHECK(grid_search.route().back() == steer::Cell(0, 0));
}
