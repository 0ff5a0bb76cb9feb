// Random obstacle fields, judged by distances and searches that share nothing with the library's.

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include <steer/navigation/graph_search.hpp>
#include <steer/navigation/navigate.hpp>

#include "../geometry/reference.hpp"
#include "../support/common.hpp"

namespace {

using glm::vec2;

struct RandomField {
    static constexpr int side = 41;  // lattice points
    static constexpr float spacing = 0.6F;

    steer::Obstacles<vec2> obstacles;
    float radius;
    std::vector<bool> open;  // with room to go half a spacing in any direction

    explicit RandomField(steer::Random& random) : radius(random.uniform(0.1F, 0.9F)) {
        for (int i = 0; i < 3; ++i) {  // long walls, to make pockets
            const vec2 middle = random.uniform(vec2(4), vec2(20));
            const vec2 half = random.direction<vec2>() * 11.0F;
            obstacles.add(steer::Segment<vec2>{middle - half, middle + half});
        }
        while (obstacles.shapes().size() < 15) {
            const vec2 center = random.uniform(vec2(1), vec2(23));
            auto shape = reference::random_shape(random, center);
            if (auto* plane = std::get_if<steer::Plane<vec2>>(&shape)) {
                plane->normal = steer::unit(vec2(12) - center);
                plane->point = vec2(12) - plane->normal * 10.0F;
            }
            obstacles.add(shape);
        }
        for (int i = 0; i < side * side; ++i)
            open.push_back(gap(point(i)) > static_cast<double>(0.02F * radius + spacing / 2));
    }

    static vec2 point(int index) { return vec2(index % side, index / side) * spacing; }

    [[nodiscard]] double gap(vec2 at) const {
        double least = 1;
        for (const auto& shape : obstacles.shapes()) {
            if (!steer::contains(steer::expanded(steer::bounds(shape), radius + 1), at)) continue;
            least =
                std::min(least, reference::gap(shape, reference::exact(at)) - static_cast<double>(radius));
        }
        return least;
    }

    [[nodiscard]] int any_open(steer::Random& random) const {
        for (;;) {
            const auto index = random.next() % open.size();
            if (open[index]) return static_cast<int>(index);
        }
    }

    // The length of a way along the lattice, which proves the goal reachable.
    [[nodiscard]] std::optional<float> flood(int start, int goal) const {
        std::vector<bool> unseen = open;
        std::vector<std::pair<int, float>> queue{{start, 0.0F}};
        for (std::size_t i = 0; i < queue.size(); ++i) {
            const auto [at, length] = queue[i];
            if (at == goal) return length;
            for (const int next :
                 {at - side, at + side, at % side > 0 ? at - 1 : -1, (at + 1) % side > 0 ? at + 1 : -1}) {
                if (next < 0 || next >= side * side || !unseen[static_cast<std::size_t>(next)]) continue;
                unseen[static_cast<std::size_t>(next)] = false;
                queue.emplace_back(next, length + spacing);
            }
        }
        return std::nullopt;
    }

    // Bellman and Ford's search, with start and goal joined to every node in sight.
    [[nodiscard]] double shortest(const steer::WaypointGraph<vec2>& graph, vec2 start, vec2 goal) const {
        const auto straight = [&](vec2 from, vec2 to) {
            const bool blocked =
                steer::cast(obstacles.shapes(), steer::Sweep<vec2>{from, to, radius * 1.004F}).has_value();
            return blocked ? steer::unlimited<double> : support::apart(from, to);
        };
        std::vector<double> costs;
        for (const vec2 node : graph.nodes()) costs.push_back(straight(start, node));
        for (std::vector<double> before; before != costs;) {
            before = costs;
            for (const auto& edge : graph.edges()) {
                costs[edge.to] = std::min(costs[edge.to], costs[edge.from] + edge.cost);
                costs[edge.from] = std::min(costs[edge.from], costs[edge.to] + edge.cost);
            }
        }
        double best = straight(start, goal);
        for (std::size_t i = 0; i < costs.size(); ++i)
            if (costs[i] < best) best = std::min(best, costs[i] + straight(graph.nodes()[i], goal));
        return best;
    }

    // Follows the route to its end, and returns the least gap on the way.
    double follow(steer::Vehicle<vec2>& unit, steer::Route<vec2>& route,
                  const steer::Navigation<vec2>& navigation, float dt, bool steering) const {
        double least = 1;
        for (int step = 0; step < 20000 && route.status == steer::TravelStatus::moving; ++step) {
            const vec2 before = unit.position;
            if (steering) {
                steer::advance(unit, steer::navigate(unit, navigation, route, dt), dt);
                for (const float part : {0.25F, 0.5F, 0.75F})
                    if (dt > 0.1F) least = std::min(least, gap(glm::mix(before, unit.position, part)));
            } else {
                steer::travel(unit, navigation, route, dt);
            }
            least = std::min(least, gap(unit.position));
        }
        return least;
    }
};

}  // namespace

TEST_CASE(
    "in 1,000 random fields a unit reaches every reachable goal by the shortest route, touching nothing") {
    steer::RouteSearch search;
    int detours = 0;
    int unreachable = 0;
    for (unsigned seed = 0; seed < 1000; ++seed) {
        CAPTURE(seed);
        steer::Random random{seed};
        const RandomField field(random);
        const auto graph = steer::generate_graph(field.obstacles, field.radius);
        const steer::Navigation navigation(field.obstacles, graph, search);
        const int from = field.any_open(random);
        const int to = field.any_open(random);
        const vec2 start = RandomField::point(from);
        vec2 goal = RandomField::point(to);
        const steer::Vehicle<vec2> body{.position = start,
                                        .max_speed = random.uniform(2.0F, 8.0F),
                                        .max_force = std::pow(10.0F, random.uniform(-0.3F, 2.0F)),
                                        .radius = field.radius,
                                        .response_time = random.uniform(0.0F, 0.5F)};
        const float dt = std::pow(10.0F, random.uniform(-1.8F, 0.0F));

        steer::Route<vec2> planned;
        const bool found = steer::order(body, goal, navigation, planned) == steer::TravelStatus::moving;
        const auto length = static_cast<double>(steer::length_left(planned, start));
        const double shortest = field.shortest(graph, start, goal);
        CHECK(found == std::isfinite(shortest));
        if (const auto by_lattice = field.flood(from, to)) {
            CHECK(found);
            CHECK(length <= static_cast<double>(*by_lattice) + 1e-4);
        }
        if (found) {
            CHECK(length <= shortest + 1e-4);
            CHECK(length >= shortest * 0.99);  // pulling tight gains a little
            detours += planned.points.size() > 2 ? 1 : 0;
        } else {
            ++unreachable;
            goal = planned.nearest_reachable;
            CHECK(steer::order(body, goal, navigation, planned) == steer::TravelStatus::moving);
        }
        for (const bool steering : {true, false}) {
            CAPTURE(steering);
            steer::Vehicle<vec2> unit = body;
            steer::Route<vec2> route = planned;
            CHECK(field.follow(unit, route, navigation, dt, steering) > 0);
            CHECK(route.status == steer::TravelStatus::arrived);
            CHECK(support::apart(unit.position, goal) <= (steering ? 3e-5 : 0));
            CHECK(unit.velocity == vec2(0));
        }
    }
    CHECK(detours > 500);
    CHECK(unreachable > 50);
}
