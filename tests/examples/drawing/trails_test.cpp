#include "examples/support/drawing/trails.hpp"

#include <doctest/doctest.h>

#include <set>

namespace {

std::vector<sim::Polyline> lines_of(const sim::Trails& trails) {
    sim::Picture picture;
    trails.draw(picture);
    std::vector<sim::Polyline> lines;
    for (const sim::Shape& shape : picture.shapes) lines.push_back(std::get<sim::Polyline>(shape));
    return lines;
}

void walk(sim::Trails& trails, std::initializer_list<double> xs) {
    for (const double x : xs) trails.record(std::vector<sim::Trails::Head>{{7, {x, 0, 0}}});
}

}  // namespace

TEST_CASE("a trail reaches back its number of steps, and fades") {
    sim::Trails trails(3, 10);
    walk(trails, {0, 1, 2, 3, 4, 5});
    const auto lines = lines_of(trails);
    REQUIRE(lines.size() > 1);
    CHECK(lines.front().points.front().x == 2);
    CHECK(lines.back().points.back().x == 5);
    CHECK(lines.front().style.opacity < lines.back().style.opacity);
}

TEST_CASE("a wrap leaves a gap") {
    sim::Trails trails(100, 10);
    walk(trails, {98, 99, 0, 1});
    const auto lines = lines_of(trails);
    REQUIRE(lines.size() == 2);
    CHECK((lines[0].points == std::vector<sim::Point>{{98, 0}, {99, 0}}));
    CHECK((lines[1].points == std::vector<sim::Point>{{0, 0}, {1, 0}}));
}

TEST_CASE("a vanished agent's trail goes with it") {
    sim::Trails trails(100, 10);
    walk(trails, {0, 1, 2});
    trails.record({});
    CHECK(lines_of(trails).empty());
}

TEST_CASE("many agents and a long run stay near the budget") {
    sim::Trails trails(200, 10);
    std::vector<sim::Trails::Head> heads(1000);
    for (int step = 0; step < 500; ++step) {
        for (int id = 0; auto& head : heads) {
            head = {id, {step, id, 0}};
            ++id;
        }
        trails.record(heads);
    }
    std::size_t points = 0;
    std::set<double> owners;
    for (const sim::Polyline& line : lines_of(trails)) {
        points += line.points.size();
        owners.insert(line.points.front().y);
    }
    CHECK(owners.size() == sim::Trails::max_trails);
    CHECK(points < 2 * sim::Trails::point_budget);
}
