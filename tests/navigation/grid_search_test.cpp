#include <algorithm>
#include <limits>
#include <numbers>
#include <numeric>
#include <vector>

#include <steer/navigation/grid_search.hpp>

#include "tests/support/common.hpp"

using steer::Cell;
using steer::RouteStatus;

namespace {

// A grid and the same cells in a plain array.
struct TwinGrid {
    Cell size;
    steer::TileGrid grid{size.x, size.y};
    std::vector<float> costs = std::vector<float>(grid.cell_count(), 1);  // 0 in a wall

    void set(Cell cell, float cost) {
        if (!grid.set_blocked(cell, cost == 0)) return;
        grid.set_cost(cell, cost == 0 ? 1 : cost);
        costs[grid.index(cell)] = cost;
    }

    [[nodiscard]] bool fits(Cell cell, int width) const {
        for (int i = 0; i < width * width; ++i) {
            const Cell part = cell + Cell(i % width, i / width) - (width - 1) / 2;
            if (!grid.contains(part) || costs[grid.index(part)] == 0) return false;
        }
        return true;
    }

    // Infinite for a step that is not allowed.
    [[nodiscard]] double step_cost(Cell a, Cell b, int width) const {
        if (!fits(a, width) || !fits(b, width) || !fits({a.x, b.y}, width) || !fits({b.x, a.y}, width))
            return HUGE_VAL;
        return glm::length(glm::dvec2(b - a)) *
               static_cast<double>(costs[grid.index(a)] + costs[grid.index(b)]) / 2;
    }

    // Relaxes until nothing changes.
    [[nodiscard]] std::vector<double> costs_from(Cell start, int width) const {
        std::vector<double> best(costs.size(), HUGE_VAL);
        if (fits(start, width)) best[grid.index(start)] = 0;
        std::vector<Cell> queue{start};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (int i = 0; i < 9; ++i) {
                const Cell to = queue[next] + Cell(i % 3 - 1, i / 3 - 1);
                const double cost = best[grid.index(queue[next])] + step_cost(queue[next], to, width);
                if (cost == HUGE_VAL || cost >= best[grid.index(to)] - 1e-9) continue;
                best[grid.index(to)] = cost;
                queue.push_back(to);
            }
        }
        return best;
    }

    [[nodiscard]] double cost_of(std::span<const Cell> route, int width) const {
        double cost = 0;
        for (std::size_t i = 1; i < route.size(); ++i) {
            const Cell span = glm::abs(route[i] - route[i - 1]);
            REQUIRE((span.x == 0 || span.y == 0 || span.x == span.y));
            const Cell step = glm::sign(route[i] - route[i - 1]);
            for (Cell cell = route[i - 1]; cell != route[i]; cell += step)
                cost += step_cost(cell, cell + step, width);
        }
        return cost;
    }

    Cell any_cell(steer::Random& random) const {
        return grid.cell_at(static_cast<std::uint32_t>(random.next() % costs.size()));
    }

    void scatter(steer::Random& random, int patches, int patch_size, float cost) {
        for (int patch = 0; patch < patches; ++patch) {
            const Cell corner = any_cell(random);
            for (int i = 0; i < patch_size * patch_size; ++i)
                set(corner + Cell(i % patch_size, i / patch_size), cost);
        }
    }
};

// Whether the segment between two corners stays out of every wall and slips through no pinch.
bool is_free_leg(const steer::TileGrid& grid, Cell a, Cell b) {
    const int steps = 2 * std::max(std::abs(b.x - a.x), 1) * std::max(std::abs(b.y - a.y), 1);
    for (int i = 1; i < steps; ++i) {
        const glm::dvec2 point = glm::dvec2(a * steps + (b - a) * i) / static_cast<double>(steps);
        const auto open = [&](double x, double y) {
            return grid.is_open(Cell(glm::floor(point + glm::dvec2(x, y) * 1e-7)));
        };
        const bool rising = open(-1, -1) || open(1, 1);
        const bool falling = open(-1, 1) || open(1, -1);
        const bool one_wall_corner = (open(-1, -1) != open(1, 1)) || (open(-1, 1) != open(1, -1));
        if (!(rising && falling) && !one_wall_corner) return false;
    }
    return true;
}

// The shortest any-angle length from one corner to all, by trying every pair.
std::vector<double> any_angle_lengths(const steer::TileGrid& grid, Cell start) {
    const auto is_pinch = [&](Cell c) {
        return grid.is_open(c) == grid.is_open(c - 1) && grid.is_open(c) != grid.is_open({c.x - 1, c.y}) &&
               grid.is_open(c) != grid.is_open({c.x, c.y - 1});
    };
    std::vector<double> best(grid.cell_count(), HUGE_VAL);
    std::vector<bool> done(best.size());
    for (std::uint32_t i = 0; i < best.size(); ++i) done[i] = is_pinch(grid.cell_at(i));
    best[grid.index(start)] = 0;
    while (true) {
        std::uint32_t from = 0;
        for (std::uint32_t i = 0; i < best.size(); ++i)
            from = !done[i] && (done[from] || best[i] < best[from]) ? i : from;
        if (done[from] || best[from] == HUGE_VAL) return best;
        done[from] = true;
        for (std::uint32_t to = 0; to < best.size(); ++to) {
            const double length = best[from] + glm::length(glm::dvec2(grid.cell_at(to) - grid.cell_at(from)));
            if (!done[to] && length < best[to] && is_free_leg(grid, grid.cell_at(from), grid.cell_at(to)))
                best[to] = length;
        }
    }
}

}  // namespace

TEST_CASE("grid routes are legal and as cheap as brute force finds, while the map changes") {
    steer::Random random{1};
    steer::GridSearch search;
    int found = 0;
    for (int map = 0; map < 24; ++map) {
        TwinGrid twin{map % 2 == 0 ? Cell(140, 17) : Cell(21, 128)};
        const int width = map % 4 == 3 ? 2 + map / 8 : 1;
        for (int change = 0; change < 4; ++change) {
            twin.scatter(random, width == 1 ? 50 : 6, 1 + map % 3, 0);
            twin.scatter(random, 10, 3, map % 3 == 1 ? random.uniform(0.3F, 5) : 1);
            const Cell start = twin.any_cell(random);
            const auto best = twin.costs_from(start, width);
            for (int query = 0; query < 25; ++query) {
                const Cell goal = twin.any_cell(random);
                const double expected = best[twin.grid.index(goal)];
                const auto status = search.find(twin.grid, start, goal, {.size = width});
                REQUIRE(status == (expected == HUGE_VAL ? RouteStatus::unreachable : RouteStatus::found));
                REQUIRE(twin.fits(goal, width) == (twin.grid.clearance(goal) >= width));
                if (width == 1) REQUIRE(twin.grid.connects(start, goal) == (expected != HUGE_VAL));
                if (status != RouteStatus::found) continue;
                ++found;
                REQUIRE((search.route().front() == start && search.route().back() == goal));
                REQUIRE(search.cost() == doctest::Approx(expected).epsilon(1e-6));
                REQUIRE(twin.cost_of(search.route(), width) == doctest::Approx(expected).epsilon(1e-6));
            }
        }
    }
    CHECK(found > 1000);
}

TEST_CASE("regions follow every opening and closing of a cell") {
    steer::Random random{2};
    TwinGrid twin{{9, 8}};
    for (int change = 0; change < 2000; ++change) {
        const Cell changed = twin.any_cell(random);
        twin.set(changed, random.next() % 5 < 2 ? 0 : 1);
        const Cell start = twin.any_cell(random);
        const auto best = twin.costs_from(start, 1);
        for (std::uint32_t i = 0; i < best.size(); ++i)
            REQUIRE(twin.grid.connects(start, twin.grid.cell_at(i)) == (best[i] != HUGE_VAL));
    }
}

TEST_CASE("any-angle routes are legal, and as short as brute force finds") {
    steer::Random random{3};
    steer::GridSearch search;
    std::vector<double> ratios;
    for (int map = 0; map < 12; ++map) {
        TwinGrid twin{{20, 16}};
        twin.scatter(random, 20 + 30 * (map % 3), 1 + map % 2, 0);
        for (int i = 0; i < 20; ++i) {
            twin.set({i, 15}, 0);  // so that the brute force, which has a corner for each cell, has them all
            twin.set({19, i}, 0);
        }
        const Cell start = twin.any_cell(random);
        const auto best = any_angle_lengths(twin.grid, start);
        for (std::uint32_t i = 0; i < best.size(); ++i) {
            if (best[i] == 0 || best[i] == HUGE_VAL || !twin.grid.connects(start, twin.grid.cell_at(i)))
                continue;
            REQUIRE(search.find_any_angle(twin.grid, start, twin.grid.cell_at(i)) == RouteStatus::found);
            const auto route = search.route();
            REQUIRE((route.front() == start && route.back() == twin.grid.cell_at(i)));
            for (std::size_t leg = 1; leg < route.size(); ++leg)
                REQUIRE(is_free_leg(twin.grid, route[leg - 1], route[leg]));
            ratios.push_back(search.cost() / best[i]);
            REQUIRE((ratios.back() > 1 - 1e-9 && ratios.back() < 1 + 1e-9));
        }
    }
    REQUIRE(ratios.size() > 1000);
}

TEST_CASE("slips between touching walls") {
    const steer::TileGrid grid(2, 2, [](Cell cell) { return cell.x == cell.y; });
    steer::GridSearch search;
    CHECK(search.find(grid, {0, 0}, {1, 1}) == RouteStatus::unreachable);
    CHECK(search.find_any_angle(grid, {0, 0}, {1, 1}) == RouteStatus::unreachable);
}

TEST_CASE("a grid refuses bad input and stays as it was") {
    steer::TileGrid grid(3, 3);
    steer::GridSearch search;
    CHECK_FALSE(grid.set_blocked({3, 0}, true));
    for (const float cost : {0.0F, -1.0F, std::numeric_limits<float>::quiet_NaN()})
        CHECK_FALSE(grid.set_cost({1, 1}, cost));
    CHECK(search.find(grid, {0, 0}, {2, 2}) == RouteStatus::found);
    CHECK(search.cost() == doctest::Approx(2 * std::numbers::sqrt2));
    CHECK(search.find(grid, {0, 0}, {-1, 2}) == RouteStatus::invalid);
    CHECK(search.route().empty());
    CHECK(search.find(grid, {0, 0}, {2, 2}, {.size = 0}) == RouteStatus::invalid);
    CHECK(search.find_any_angle(grid, {1, 1}, {1, 1}) == RouteStatus::found);
    CHECK(search.route().size() == 1);
    CHECK(steer::TileGrid(1 << 30, 1 << 30).cell_count() == 0);
}
