#include "examples/support/drawing/svg.hpp"

#include <doctest/doctest.h>

#include <limits>

namespace {

/// Ten pixels to the unit.
std::string svg_of(std::vector<sim::Shape> shapes, std::string_view caption = "") {
    return sim::to_svg({{{0, 0}, {96, 48}}, std::move(shapes)}, caption);
}

bool has(const std::string& svg, std::string_view part) { return svg.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("shapes are scaled to pixels, with y up") {
    const std::string svg =
        svg_of({sim::Circle{{10, 8}, 2, {{255, 0, 16}, 0.5}}, sim::line({0, 0}, {1.234, 48})});
    CHECK(has(svg, R"(<circle cx="100" cy="400" r="20" stroke="#ff0010" opacity="0.5"/>)"));
    CHECK(has(svg, R"(d="M0 480 12.3 0")"));
}

TEST_CASE("a marker's tip is a radius ahead") {
    CHECK(has(svg_of({sim::Marker{{10, 8}, {0, 5}, 2}}), "M100 380 "));
}

TEST_CASE("labels and the caption stay text") {
    const std::string svg = svg_of({sim::Label{{1, 1}, "<b>&\x01"}}, "</svg>");
    CHECK(has(svg, ">&lt;b&gt;&amp;?</text>"));
    CHECK(has(svg, "<title>&lt;/svg&gt;</title>"));
    CHECK(has(svg, ">&lt;/svg&gt;</text>"));
}

TEST_CASE("shapes that are not finite are left out") {
    const sim::Point nowhere{std::numeric_limits<double>::quiet_NaN()};
    CHECK_FALSE(has(svg_of({sim::line({0, 0}, nowhere), sim::Dot{nowhere}, sim::Marker{nowhere, {1, 0}, 1},
                            sim::Marker{{1, 1}, nowhere, 1}, sim::Label{nowhere, "x"}}),
                    "nan"));
}

TEST_CASE("a film moves its bodies, turns them the short way, and hides one that jumps") {
    const sim::Color red{255, 0, 0};
    const sim::Film film{
        0.5, {{{{1, 8}, {-1, 1}, 2, red}}, {{{2, 8}, {-1, -1}, 2, red}}, {{{90, 8}, {0, -1}, 2, red}}}};
    const std::string svg = sim::to_svg({{{0, 0}, {96, 48}}}, "", film);
    CHECK(has(svg, R"(values="10 400;20 400;900 400" dur="1s")"));
    CHECK(has(svg, R"(values="-135;-225;-270")"));
    CHECK(has(svg, R"(values="#ff0000;none;#ff0000" keyTimes="0;0.5;1")"));
    CHECK(has(svg, "translate(900 400) rotate(-270)"));  // for a viewer that cannot play it
}
