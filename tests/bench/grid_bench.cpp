// Routes at any angle against grid routes, and a flow field's update against its build, on maps of 512 by
// 512. Then a flow field that follows a goal.

#include <algorithm>
#include <cmath>
#include <vector>

#include <steer/navigation/flow_field.hpp>
#include <steer/navigation/grid_search.hpp>

#include "tests/support/generated_maps.hpp"
#include "tests/support/race.hpp"

namespace {

steer::Cell open_cell(const steer::TileGrid& grid, steer::Random& random) {
    while (true) {
        const steer::Cell cell = grid.cell_at(static_cast<std::uint32_t>(random.next() % grid.cell_count()));
        if (grid.is_open(cell)) return cell;
    }
}

void race_routes(const std::string& name, const steer::TileGrid& grid) {
    constexpr int queries = 100;
    steer::GridSearch search;
    const auto time = [&](auto find) {
        steer::Random random{2};
        const double total = support::nanoseconds([&] {
            for (int i = 0; i < queries; ++i) {
                const steer::Cell start = open_cell(grid, random);
                (search.*find)(grid, start, open_cell(grid, random), {});
            }
        });
        return total / queries;
    };
    support::race("route_" + name, 5,
                  {{"any_angle", [&] { return time(&steer::GridSearch::find_any_angle); }},
                   {"grid", [&] { return time(&steer::GridSearch::find); }}});
}

// Each round blocks another cell, so the result is the median change.
void race_flows(const std::string& name, steer::TileGrid grid) {
    steer::Random random{3};
    const steer::Cell goal = open_cell(grid, random);
    steer::FlowField updated;
    steer::FlowField built;
    updated.build(grid, goal);
    const auto update = [&] {
        grid.set_blocked(open_cell(grid, random), true);
        return support::nanoseconds([&] { updated.update(grid); });
    };
    support::race("flow_" + name, 41,
                  {{"update", update},
                   {"build", [&] { return support::nanoseconds([&] { built.build(grid, goal); }); }}});
}

// The goal moves by a cell in each fifth step. It gives the longest step, each at its best of five runs.
void race_following() {
    const steer::TileGrid grid = support::blocks_map(200);
    const auto worst_step = [&](std::size_t budget, double range) {
        std::vector<double> times(400, HUGE_VAL);
        for (int run = 0; run < 5; ++run) {
            steer::FlowField field;
            field.build(grid, {60, 100}, {.range = range});
            for (std::size_t step = 0; step < times.size(); ++step) {
                const steer::Cell goal(60 + step / 5, 100);
                const auto follow = [&] { field.follow(grid, goal, budget, {.range = range}); };
                times[step] = std::min(times[step], support::nanoseconds(follow));
            }
        }
        return *std::max_element(times.begin(), times.end());
    };
    constexpr double anywhere = steer::unlimited<double>;
    support::race("follow_200", 1,
                  {{"at_once", [&] { return worst_step(grid.cell_count() * 2, anywhere); }},
                   {"budget", [&] { return worst_step(4096, anywhere); }},
                   {"range_20", [&] { return worst_step(4096, 20); }}});
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): a throw should end the benchmark
    for (const auto& [name, grid] : {std::pair{"maze_32", support::maze_map(512, 32)},
                                     {"maze_4", support::maze_map(512, 4)},
                                     {"rooms", support::rooms_map(512)},
                                     {"blocks", support::blocks_map(512)}}) {
        race_routes(name, grid);
        race_flows(name, grid);
    }
    race_following();
}
