#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <steer/navigation/graph_search.hpp>

#include "../support/common.hpp"

namespace {

using steer::EdgeStatus;
using steer::NodeId;
using steer::RouteStatus;

template <steer::Vector V>
steer::WaypointGraph<V> random_graph(steer::Random& random, NodeId count) {
    steer::WaypointGraph<V> graph;
    const auto any = [&] { return static_cast<NodeId>(random.next() % count); };
    for (NodeId i = 0; i < count; ++i) graph.add_node(random.uniform(V(-10), V(10)));
    const double least = random.next() % 2 == 0 ? 0 : 20;
    for (NodeId i = 0; i < 2 * count; ++i) {
        steer::EdgeOptions options{.cost = random.uniform(least, 40.0), .one_way = random.next() % 3 == 0};
        if (random.next() % 2 == 0) options.cost.reset();
        const NodeId from = any();
        const steer::EdgeId edge = graph.connect(from, any(), options).id;
        graph.set_enabled(edge, random.next() % 5 != 0);
    }
    return graph;
}

// Bellman and Ford's costs from node 0.
template <steer::Vector V>
std::vector<double> relaxed_costs(const steer::WaypointGraph<V>& graph) {
    std::vector<double> costs(graph.nodes().size(), steer::unlimited<double>);
    costs[0] = 0;
    for (std::size_t round = 0; round < costs.size(); ++round) {
        for (const auto& edge : graph.edges()) {
            if (!edge.enabled) continue;
            costs[edge.to] = std::min(costs[edge.to], costs[edge.from] + edge.cost);
            if (!edge.one_way) costs[edge.from] = std::min(costs[edge.from], costs[edge.to] + edge.cost);
        }
    }
    return costs;
}

template <steer::Vector V>
double cost_along(const steer::WaypointGraph<V>& graph, std::span<const NodeId> route) {
    double total = 0;
    for (std::size_t i = 1; i < route.size(); ++i) {
        double step = steer::unlimited<double>;
        graph.for_each_exit(route[i - 1], [&](NodeId next, double cost) {
            if (next == route[i]) step = std::min(step, cost);
        });
        total += step;
    }
    return total;
}

}  // namespace

TEST_CASE_TEMPLATE("graph searches agree with Bellman-Ford", V, glm::vec2, glm::dvec3) {
    steer::Random random{1};
    steer::GraphSearch search;
    steer::GraphSearch everywhere;
    for (int trial = 0; trial < 200; ++trial) {
        const auto graph = random_graph<V>(random, 30);
        const std::vector<double> costs = relaxed_costs(graph);
        REQUIRE(everywhere.find_all(graph, 0) == RouteStatus::found);
        for (NodeId goal = 0; goal < 30; ++goal) {
            REQUIRE(everywhere.cost_to(goal) == costs[goal]);
            const auto method = goal % 3 == 0 ? steer::GraphMethod::dijkstra : steer::GraphMethod::a_star;
            const RouteStatus status = search.find(graph, 0, goal, {.method = method});
            if (std::isinf(costs[goal])) {
                REQUIRE((status == RouteStatus::unreachable && search.route().empty()));
                continue;
            }
            REQUIRE(
                (status == RouteStatus::found && search.route()[0] == 0 && search.route().back() == goal));
            REQUIRE(search.cost() == doctest::Approx(costs[goal]));
            REQUIRE(cost_along(graph, search.route()) == search.cost());
            REQUIRE(cost_along(graph, everywhere.route_to(goal)) == costs[goal]);
        }
    }
}

TEST_CASE("a sliced graph search expands its share, and starts over after a change") {
    steer::WaypointGraph<glm::vec2> line;
    for (NodeId i = 0; i < 10; ++i) line.connect(line.add_node({i, 0}), i - 1);
    steer::GraphSearch search;
    CHECK(search.find(line, 0, 9, {.slice = 4}) == RouteStatus::searching);
    CHECK(search.resume(line) == RouteStatus::searching);
    CHECK(search.route().empty());
    steer::GraphSearch copy = search;
    CHECK(search.resume(line) == RouteStatus::found);
    CHECK(search.cost() == 9);
    line.set_enabled(0, false);
    CHECK(copy.resume(line) == RouteStatus::unreachable);
}

TEST_CASE("a graph refuses bad costs and ids, and breaks ties by id") {
    steer::WaypointGraph<glm::vec2> graph;
    for (const glm::vec2 point : {glm::vec2{0, 0}, {1, 1}, {1, -1}, {2, 0}}) graph.add_node(point);
    for (const NodeId middle : {2U, 1U}) {
        graph.connect(0, middle);
        graph.connect(middle, 3);
    }
    const auto fingerprint = graph.fingerprint();
    for (const double cost : {-1.0, std::nan(""), steer::unlimited<double>}) {
        CHECK(graph.connect(0, 3, {.cost = cost}).status == EdgeStatus::bad_cost);
        CHECK(graph.set_cost(0, cost) == EdgeStatus::bad_cost);
    }
    CHECK(graph.connect(0, 4).status == EdgeStatus::bad_id);
    CHECK(graph.set_enabled(4, false) == EdgeStatus::bad_id);
    CHECK(graph.add_node({std::nanf(""), 0}) == steer::no_node);
    CHECK(graph.fingerprint() == fingerprint);

    steer::GraphSearch search;
    REQUIRE(search.find(graph, 0, 3) == RouteStatus::found);
    CHECK(search.route()[1] == 1);
    CHECK(graph.nearest({1, 0}) == 0);
    CHECK(search.find(graph, 0, 4) == RouteStatus::invalid);
    CHECK(search.route().empty());
    CHECK(std::isinf(search.cost()));
}

TEST_CASE_TEMPLATE("the nearest node is the one that a scan finds", V, glm::vec2, glm::dvec3) {
    steer::Random random{2};
    CHECK(steer::WaypointGraph<V>().nearest(V(0)) == steer::no_node);
    const auto graph = random_graph<V>(random, 2000);
    int asked = 0;
    for (int trial = 0; trial < 100; ++trial) {
        const V point = random.uniform(V(-12), V(12));
        const auto away = [&](NodeId node) { return support::apart(graph.nodes()[node], point); };
        NodeId best = 0;
        for (NodeId node = 0; node < 2000; node += 2) best = away(node) < away(best) ? node : best;
        CHECK(graph.nearest(point, [&](NodeId node) { return ++asked > 0 && node % 2 == 0; }) == best);
    }
    CHECK(asked < 100 * 30);
}
