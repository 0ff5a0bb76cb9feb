// A crowd's speed in a corridor at each density, with and without a time gap, beside that of people. With a
// file's name as its argument, it also plots them there as an SVG. The people's speeds are unconfirmed; see
// corridor.hpp.

#include <cstdio>
#include <fstream>

#include "examples/support/drawing/svg.hpp"
#include "tests/support/corridor.hpp"

namespace {

sim::Point at(float density, float speed) { return {density, speed}; }

sim::Picture axes() {
    sim::Picture plot{.view = {{-0.25, -0.22}, {3.15, 1.55}}};
    for (const float speed : {0.0F, 0.5F, 1.0F}) {
        plot.add(sim::line(at(0, speed), at(3, speed), {sim::colors::gray, 0.4}));
        plot.add(sim::Label{at(-0.17F, speed), std::to_string(speed).substr(0, 3)});
    }
    for (const float density : {0.0F, 1.0F, 2.0F, 3.0F}) {
        plot.add(sim::line(at(density, 0), at(density, 1.45F), {sim::colors::gray, 0.4}));
        plot.add(sim::Label{at(density, -0.1F), std::to_string(density).substr(0, 1)});
    }
    plot.add(sim::Label{at(0.15F, 0.4F), "no time gap", sim::colors::orange});
    plot.add(sim::Label{at(0.15F, 0.28F), "a time gap of 1 s", sim::colors::cyan});
    plot.add(sim::Label{at(0.15F, 0.16F), "people", sim::colors::white});
    return plot;
}

}  // namespace

int main(int argc, char** argv) {
    sim::Polyline without{.style = {sim::colors::orange}};
    sim::Polyline with{.style = {sim::colors::cyan}};
    sim::Picture plot = axes();
    for (const auto [density, people] : support::measured_speeds) {
        without.points.push_back(at(density, support::corridor_speed(density, 0)));
        with.points.push_back(at(density, support::corridor_speed(density, support::walkers_time_gap)));
        plot.add(sim::Circle{at(density, people), 0.02, {sim::colors::white, 1, true}});
        std::printf("%.2f,%.2f,%.2f,%.2f\n", static_cast<double>(density), static_cast<double>(people),
                    with.points.back().y, without.points.back().y);
    }
    plot.add(without);
    plot.add(with);
    if (argc < 2 || std::ofstream(argv[1])
                        << sim::to_svg(plot, "meters per second, by people per square meter") << std::flush)
        return 0;
    std::fprintf(stderr, "walking: the plot could not be written\n");
    return 1;
}
