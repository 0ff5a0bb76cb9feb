#include <steer/navigation/graph_search.hpp>
#include <steer/navigation/navigate.hpp>

#include "../support/common.hpp"
#include "allocations.hpp"

TEST_CASE("graph searches, orders and following allocate nothing once warm") {
    const steer::Obstacles<glm::vec2> level{steer::Box<glm::vec2>{{4, -3}, {8, 3}}};
    const auto graph = steer::generate_graph(level, 0.5F);
    steer::GraphSearch finder;
    steer::RouteSearch search;
    const steer::Navigation navigation(level, graph, search);
    steer::Route<glm::vec2> route;
    const auto play = [&] {
        finder.find_all(graph, 0);
        finder.find(graph, 0, 6);
        steer::Vehicle<glm::vec2> unit;
        steer::order(unit, {7, 0}, navigation, route);
        steer::order(unit, {12, 0}, navigation, route);
        for (int step = 0; step < 200; ++step)
            steer::advance(unit, steer::navigate(unit, navigation, route, 0.1F), 0.1F);
    };
    play();
    const auto before = support::allocations().calls;
    play();
    CHECK(support::allocations().calls == before);
    CHECK(route.status == steer::TravelStatus::arrived);
}
