#include <algorithm>
#include <vector>

#include <glm/trigonometric.hpp>

#include <steer/navigation/follow_flow.hpp>

#include "tests/support/common.hpp"

namespace flow_test {

using steer::Cell;
using steer::RouteStatus;
using Body = steer::Vehicle<glm::dvec2>;
using Layout = steer::GridLayout<glm::dvec2>;

struct Level {
    steer::TileGrid grid{24, 20};
    std::vector<Cell> goals;
    int size;

    Level(steer::Random& random, int unit_size, bool weighted) : size(unit_size) {
        for (int i = 0; i < 130 / (size * size); ++i) grid.set_blocked(any_cell(random), true);
        for (int i = 0; weighted && i < 200; ++i) grid.set_cost(any_cell(random), random.uniform(0.5F, 6.0F));
        for (std::uint64_t i = random.next() % 3; i < 3; ++i) goals.push_back(any_cell(random));
    }

    static Cell any_cell(steer::Random& random) { return {random.uniform(glm::dvec2(0), {24, 20})}; }

    // By relaxing until nothing changes, with steps along the axes that cost what the cell they leave does.
    [[nodiscard]] std::vector<double> axis_costs() const {
        std::vector<double> costs(grid.cell_count(), steer::unlimited<double>);
        for (const Cell goal : goals) {
            if (grid.is_open(goal, size)) costs[grid.index(goal)] = 0;
        }
        for (std::vector<double> before; before != costs;) {
            before = costs;
            for (std::uint32_t i = 0; i < costs.size(); ++i) {
                const Cell cell = grid.cell_at(i);
                for (const Cell side : {Cell(1, 0), Cell(0, 1), Cell(-1, 0), Cell(0, -1)}) {
                    if (!grid.is_open(cell, size) || !grid.is_open(cell + side, size)) continue;
                    costs[i] = std::min(
                        costs[i], costs[grid.index(cell + side)] + static_cast<double>(grid.cost(cell)));
                }
            }
        }
        return costs;
    }
};

double wall_distance(const steer::TileGrid& grid, glm::dvec2 point) {
    double least = 2;
    for (int i = 0; i < 25; ++i) {
        const Cell cell = Cell(glm::floor(point)) + Cell(i % 5 - 2, i / 5 - 2);
        if (grid.is_open(cell)) continue;
        least =
            std::min(least, glm::distance(point, glm::clamp(point, glm::dvec2(cell), glm::dvec2(cell + 1))));
    }
    return least;
}

// It must also lead downhill from every cell, as a built one does.
void require_like_new(const steer::FlowField& field, const Level& level) {
    steer::FlowField built;
    built.build(level.grid, level.goals, {.size = level.size});
    for (std::uint32_t i = 0; i < level.grid.cell_count(); ++i) {
        const Cell cell = level.grid.cell_at(i);
        REQUIRE(field.reaches(cell) == built.reaches(cell));
        if (!built.reaches(cell) || built.cost(cell) == 0) continue;
        REQUIRE(std::abs(field.cost(cell) / built.cost(cell) - 1) < 0.002);
        REQUIRE(field.cost(*field.goal(cell)) == 0);
        const Cell way(glm::sign(field.direction(field.center(cell))));
        REQUIRE(way != Cell(0));
        for (const Cell side : {Cell(way.x, 0), Cell(0, way.y)})
            REQUIRE((side == Cell(0) || field.cost(cell + side) < field.cost(cell)));
    }
}

TEST_CASE("an updated flow field is like a new one, through any changes") {
    steer::Random random{7};
    for (int trial = 0; trial < 12; ++trial) {
        Level level(random, 1 + trial % 3, trial % 2 == 0);
        steer::FlowField field;
        field.build(level.grid, level.goals, {.size = level.size});
        for (int round = 0; round < 60; ++round) {
            CAPTURE(trial);
            CAPTURE(round);
            for (int change = 0; change <= round % 3; ++change) {
                const Cell cell = round % 20 == 19 ? level.goals[0] : Level::any_cell(random);
                level.grid.set_blocked(cell, level.grid.is_open(cell) && random.next() % 3 == 0);
                if (trial % 2 == 0) level.grid.set_cost(cell, random.uniform(0.5F, 6.0F));
            }
            field.update(level.grid);
            require_like_new(field, level);
        }
    }
}

TEST_CASE("an update follows a goal that closes and opens, and a grid that is replaced") {
    steer::TileGrid grid(9, 1);
    steer::FlowField field;
    CHECK(field.update(grid) == RouteStatus::invalid);
    field.build(grid, {0, 0});
    grid.set_blocked({0, 0}, true);
    CHECK(field.update(grid) == RouteStatus::unreachable);
    CHECK(!field.reaches({5, 0}));
    CHECK(field.update(steer::TileGrid(9, 1)) == RouteStatus::found);
    CHECK(field.cost({5, 0}) == 5);
    CHECK(field.update(steer::TileGrid(9, 2)) == RouteStatus::invalid);
    CHECK(field.cost({5, 0}) == 5);
}

TEST_CASE("a flow field reaches the cells that brute force does, at a cost within its bounds") {
    steer::Random random{1};
    steer::FlowField field;
    for (int trial = 0; trial < 60; ++trial) {
        const Level level(random, 1 + trial % 3, trial % 2 == 0);
        field.build(level.grid, level.goals, {.size = level.size});
        const std::vector<double> costs = level.axis_costs();
        for (std::uint32_t i = 0; i < costs.size(); ++i) {
            const Cell cell = level.grid.cell_at(i);
            REQUIRE(field.reaches(cell) == steer::is_finite(costs[i]));
            // Cutting across saves at most what a diagonal saves on two sides of a square.
            REQUIRE(field.cost(cell) <= costs[i] + 1e-9);
            REQUIRE(field.cost(cell) >= costs[i] / std::sqrt(2.0) - 1e-9);
        }
    }
}

TEST_CASE("the flow leads from any point to a goal, and never into a wall") {
    steer::Random random{2};
    steer::FlowField field;
    int walks = 0;
    for (int trial = 0; trial < 1200; ++trial) {
        const Level level(random, 1 + trial % 3, trial % 2 == 0);
        field.build(level.grid, level.goals, {.size = level.size});
        glm::dvec2 point = random.uniform(glm::dvec2(0), {24, 20});
        if (!field.reaches(field.cell_at(point))) continue;
        ++walks;
        CAPTURE(trial);
        for (int step = 0; std::ranges::count(level.goals, field.cell_at(point)) == 0; ++step) {
            const glm::dvec2 direction = field.direction(point);
            REQUIRE(step < 2000);
            REQUIRE(std::abs(glm::length(direction) - 1) < 1e-6);
            REQUIRE(level.grid.is_open(field.cell_at(point + direction * 0.49), level.size));
            point += direction * 0.1;
        }
    }
    CHECK(walks > 500);
}

TEST_CASE("in the open the flow is all but straight, at any angle") {
    const steer::TileGrid grid(101, 101);
    steer::FlowField field;
    REQUIRE(field.build(grid, {50, 50}) == RouteStatus::found);
    double longest = 0;
    double sharpest = 0;
    for (int degrees = 0; degrees < 360; ++degrees) {
        const glm::dvec2 goal(50.5);
        glm::dvec2 point = goal + 45.0 * steer::from_angle<glm::dvec2>(glm::radians(1.0 * degrees));
        double length = 0;
        for (; glm::distance(point, goal) > 3 && length < 99; length += 0.05) {
            const glm::dvec2 direction = field.direction(point);
            point += direction * 0.05;
            sharpest = std::max(sharpest, steer::angle_between(direction, field.direction(point)));
        }
        longest = std::max(longest, length + glm::distance(point, goal));
    }
    CHECK(longest < 45 * 1.005);  // eight directions would make it 1.08
    CHECK(sharpest < glm::radians(1.0));
}

TEST_CASE("the flow bends at a change of cost by Snell's law") {
    steer::TileGrid grid(200, 200);
    for (int i = 0; i < 200 * 100; ++i) grid.set_cost({i % 200, 100 + i / 200}, 2);
    steer::FlowField field;
    field.build(grid, {10, 10});
    const double cheap_sine = field.direction(glm::dvec2(100, 97)).x;
    const double dear_sine = field.direction(glm::dvec2(101, 103)).x;
    CHECK(cheap_sine / dear_sine == doctest::Approx(2).epsilon(0.02));
}

TEST_CASE("a body follows the flow to rest on a goal without clipping a wall") {
    struct Case {
        Body body;
        double dt;
        Layout layout{};
        int size = 1;
    };
    for (int number = 0; const Case& each : {
                             Case{{}, 1.0 / 60},
                             Case{{.radius = 0.3}, 1.0 / 30},
                             Case{{.max_speed = 8, .radius = 0.3}, 1.0 / 60},
                             Case{{.max_speed = 12, .max_force = 3, .radius = 0.4}, 0.1},
                             Case{{.max_speed = 6, .max_force = 0.3, .radius = 12}, 1, {32, {-400, 90}}},
                             Case{{.max_speed = 4, .radius = 0.9}, 1.0 / 60, {}, 2},
                             Case{{.radius = 0.6}, 1.0 / 60, {0.5, {3, 3}}, 3},
                         }) {
        CAPTURE(number);
        ++number;
        steer::Random random{3};
        steer::FlowField field;
        int runs = 0;
        int arrivals = 0;
        double clearance = steer::unlimited<double>;
        while (runs < 150) {
            const Level level(random, each.size, runs % 4 == 0);
            const Cell start = Level::any_cell(random);
            field.build(level.grid, level.goals, {.size = each.size});
            if (!field.reaches(start)) continue;
            ++runs;
            Body body = each.body;
            body.position = each.layout.to_world(field.center(start));
            for (int step = 0; step < 5000; ++step) {
                steer::advance(body, steer::follow_flow(body, field, level.grid, each.dt, each.layout),
                               each.dt);
                clearance =
                    std::min(clearance, wall_distance(level.grid, each.layout.to_cells(body.position)));
                if (body.velocity == glm::dvec2(0)) break;
            }
            const auto is_on = [&](Cell goal) {
                return glm::distance(each.layout.to_cells(body.position), field.center(goal)) < 1e-6;
            };
            arrivals += body.velocity == glm::dvec2(0) && std::ranges::any_of(level.goals, is_on) ? 1 : 0;
        }
        CHECK(arrivals == runs);
        CHECK(clearance * each.layout.cell_size >= 0.989 * each.body.radius);
    }
}

TEST_CASE("a follower steps out of a wall, and stops where there is no way") {
    const steer::TileGrid grid(9, 5, [](Cell cell) { return cell.x != 4; });
    steer::FlowField field;
    field.build(grid, {0, 0});
    const auto end_from = [&](glm::vec2 start) {
        steer::Vehicle<glm::vec2> body{.position = start, .velocity = {0, 0.1F}};
        for (int step = 0; step < 600; ++step)
            steer::advance(body, steer::follow_flow(body, field, grid, support::dt), support::dt);
        CHECK(glm::length(body.velocity) < 1e-6F);
        return body.position;
    };
    CHECK(support::apart(end_from({4.2F, 2.5F}), {0.5F, 0.5F}) < 1e-4);
    CHECK(support::apart(end_from({-0.3F, 2.5F}), {0.5F, 0.5F}) < 1e-4);
    CHECK(support::apart(end_from({6.5F, 2.5F}), {6.5F, 2.5F}) < 0.02);
    CHECK(support::apart(end_from({1e20F, 2.5F}), {1e20F, 2.5F}) < 0.02);
}

TEST_CASE("a flow field with a range reaches only the ways within it, also after a change") {
    steer::TileGrid grid(60, 60);
    steer::FlowField field;
    field.build(grid, {30, 30}, {.range = 10});
    CHECK((field.reaches({40, 30}) && field.reaches({36, 36}) && !field.reaches({41, 30}) &&
           !field.reaches({38, 38})));
    for (int y = 25; y <= 35; ++y) grid.set_blocked({32, y}, true);
    field.update(grid);
    CHECK((field.reaches({20, 30}) && !field.reaches({36, 30})));
    CHECK(field.build(grid, {30, 30}, {.range = -1}) == RouteStatus::invalid);
}

TEST_CASE("a flow field follows a goal within its budget, and stays whole meanwhile") {
    steer::TileGrid grid(40, 25);
    steer::FlowField field;
    field.build(grid, {0, 0});
    for (int call = 0; call < 10; ++call) {
        CHECK(field.follow(grid, {39, 0}, 100) == RouteStatus::searching);
        CHECK(field.goal({20, 24}) == Cell(0, 0));
        if (call == 5) grid.set_blocked({38, 1}, true);  // where the new field has been already
    }
    CHECK(field.follow(grid, {39, 0}, 100) == RouteStatus::found);
    CHECK((field.cost({9, 0}) == doctest::Approx(30) && !field.reaches({38, 1})));
    CHECK(field.follow(grid, {40, 0}) == RouteStatus::invalid);
}

TEST_CASE("a flow field refuses bad goals and stays as it was") {
    const steer::TileGrid grid(2, 2, [](Cell cell) { return cell.x == cell.y; });
    steer::FlowField field;
    CHECK(field.direction(glm::vec2(0)) == glm::vec2(0));
    CHECK(field.build(grid, {0, 0}) == RouteStatus::found);
    CHECK(field.build(grid, {2, 0}) == RouteStatus::invalid);
    CHECK(field.build(grid, {0, 0}, {.size = 0}) == RouteStatus::invalid);
    CHECK(field.reaches({0, 0}));
    CHECK(!field.reaches({1, 1}));
    CHECK(field.direction(glm::dvec2(std::nan(""))) == glm::dvec2(0));
    CHECK(field.build(grid, {1, 0}) == RouteStatus::unreachable);
    CHECK(!field.reaches({0, 0}));
}

}  // namespace flow_test
