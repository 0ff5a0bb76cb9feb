#include "examples/support/drawing/paint.hpp"

#include <doctest/doctest.h>

#include <limits>

namespace {

using Rows = std::vector<std::string>;

/// An 8×8 world in 4×2 cells, which is about a dot to the unit.
Rows painted(std::vector<sim::Shape> shapes, bool y_down = false) {
    return sim::paint({{{0, 0}, {8, 8}, y_down}, std::move(shapes)}, {4, 2}).rows(false);
}

}  // namespace

TEST_CASE("dots land on their braille bits") {
    sim::Canvas canvas({4, 1});
    for (int i = 0; i < 4; ++i) canvas.dot({2 * i + i % 2, i}, {});
    CHECK(canvas.rows(false) == Rows{"⠁⠐⠄⢀"});
}

TEST_CASE("a concave polygon is filled inside only") {
    sim::Canvas canvas({3, 1});
    const std::vector<sim::Point> cup{{0, 0}, {2, 0}, {2, 3}, {4, 3}, {4, 0}, {6, 0}, {6, 4}, {0, 4}};
    canvas.fill(cup, {});
    CHECK(canvas.rows(false) == Rows{"⣿⣀⣿"});
}

TEST_CASE("a square view stays square and centered in a wide window") {
    const sim::Picture picture{{{0, 0}, {1, 1}}, {sim::box({0, 0}, {1, 1})}};
    CHECK(sim::paint(picture, {8, 2}).rows(false) == Rows{"  ⡏⠉⠉⢹  ", "  ⣇⣀⣀⣸  "});
}

TEST_CASE("arrows show the heading, whichever way y runs") {
    CHECK(painted({sim::Marker{{1, 7}, {1, 1}}}) == Rows{"↗   ", "    "});
    CHECK(painted({sim::Marker{{1, 7}, {1, 1}}}, true) == Rows{"    ", "↘   "});
    CHECK(painted({sim::Marker{{7, 1}, {-1, 0}}}) == Rows{"    ", "   ←"});
    CHECK(painted({sim::Marker{{1, 7}, {0, 0}}}) == Rows{"o   ", "    "});
}

TEST_CASE("far and non-finite shapes are cut off") {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    CHECK(painted({sim::line({-1e12, 7.5}, {1e12, 7.5})}) == Rows{"⠉⠉⠉⠉", "    "});
    CHECK(painted({sim::box({-1e30, -1e30}, {1e30, 1e30}, {.filled = true})}) == Rows{"⣿⣿⣿⣿", "⣿⣿⣿⣿"});
    CHECK(painted({sim::line({nan, 0}, {4, 4}), sim::Marker{{nan, nan}, {nan, 0}, 1}, sim::Dot{{1e30, 0}},
                   sim::Circle{{4, 4}, nan, {.filled = true}}, sim::Polygon{}}) == Rows{"    ", "    "});
}

TEST_CASE("a label cannot command the terminal, nor leave the picture") {
    CHECK(painted({sim::Label{{0.5, 7}, "\x1b[2Jand more"}}) == Rows{"?[2J", "    "});
}

TEST_CASE("a window without room gives no rows") {
    CHECK(sim::paint({{}, {sim::box({0, 0}, {1, 1})}}, {1, 0}).rows(true).empty());
}

TEST_CASE("a click maps to the world") {
    // 100 by 100 dots: the top left cell's middle is 1 dot from the left and 2 from the top.
    const sim::Point point = sim::cell_to_world({0, 0}, {{100, 200}, {200, 300}}, {50, 25});
    CHECK(std::abs(point.x - 101) < 0.1);
    CHECK(std::abs(point.y - 298) < 0.1);
}

TEST_CASE("a view around data has a margin, and an area even for one point") {
    const std::vector<sim::Point> points{{1, 5}, {-3, 7}};
    const sim::View view = sim::view_around(points, 2);
    CHECK((view.low == sim::Point{-5, 3}));
    CHECK((view.high == sim::Point{3, 9}));
    CHECK(sim::view_around(std::span(points).first(1), 0).size().x > 0);
}
