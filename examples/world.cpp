// World: travelers cross a landscape without end, whose chunks come and go around them. Another thread
// prepares each chunk. The crowd is in support/worlds/journey.hpp, and this file loads and shows its ground.

#include <array>
#include <future>

#include <steer/debug/draw_mesh.hpp>

#include "examples/support/running/run.hpp"
#include "examples/support/worlds/journey.hpp"

namespace {

using sim::Journey;
using sim::Plot;
using sim::Point;

#if defined(__EMSCRIPTEN__)
constexpr auto launch = std::launch::deferred;  // the playground has one thread
#else
constexpr auto launch = std::launch::async;
#endif

// A plot arrives a fixed number of steps after it was asked for, so that a seed always gives the same run.
struct Loader {
    static constexpr int patience = 8;  // steps

    glm::ivec2 index{0};
    std::future<Plot> coming;
    int steps = 0;
    int arrivals = 0;

    void step(Journey& journey) {
        if (++steps % patience == patience / 2) journey.drop_plot();
        if (steps % patience != 0) return;
        if (coming.valid()) {
            journey.add_plot(index, coming.get());
            ++arrivals;
        }
        if (const auto missing = journey.missing_plot()) {
            index = *missing;
            coming = std::async(launch, &sim::Landscape::plot, journey.landscape, index);
        }
    }
};

// Where the ground of one triangle is at a multiple of two units.
void draw_contours(sim::Picture& picture, const std::array<glm::dvec3, 3>& corners) {
    const auto [low, high] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    for (int line = static_cast<int>(std::ceil(low / 2)); 2 * line < high; ++line) {
        const double height = 2 * line;
        sim::Polyline contour{.style = {sim::mix(sim::colors::green, sim::colors::orange,
                                                 std::clamp((height + 4) / 10, 0.0, 1.0)),
                                        0.45}};
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::dvec3 from = corners[i];
            const glm::dvec3 to = corners[(i + 1) % 3];
            if ((from.z > height) != (to.z > height))
                contour.points.emplace_back(glm::mix(from, to, (height - from.z) / (to.z - from.z)));
        }
        picture.add(std::move(contour));
    }
}

void draw_plot(sim::Picture& picture, const Plot& plot, Point corner) {
    const auto at = [&](steer::Cell cell) {
        const int index = cell.y * (Plot::cells + 1) + cell.x;
        return glm::dvec3(corner + Point(cell) * static_cast<double>(Plot::cell_size),
                          plot.tiles.height_map.heights[static_cast<std::size_t>(index)]);
    };
    for (std::uint32_t i = 0; i < plot.tiles.grid.cell_count(); ++i) {
        const steer::Cell cell = plot.tiles.grid.cell_at(i);
        if (plot.tiles.grid.is_open(cell)) {
            for (const steer::Cell side : {steer::Cell(1, 0), steer::Cell(0, 1)})
                draw_contours(picture, {at(cell), at(cell + side), at(cell + 1)});
        } else {
            picture.add(sim::box(at(cell), at(cell + 1), {sim::colors::blue, 0.5, true}));
        }
    }
    for (const auto& [low, high] : plot.boulders)
        picture.add(sim::box(corner + Point(low), corner + Point(high), {sim::colors::gray, 0.8, true}));
    picture.add(sim::box(corner, corner + static_cast<double>(Plot::side), {sim::colors::gray, 0.3}));
}

std::vector<sim::Agent> agents_of(const Journey& journey) {
    std::vector<sim::Agent> agents;
    for (int id = 0; const auto& traveler : journey.crowd.agents()) {
        agents.push_back(sim::agent(id++, traveler.vehicle, sim::colors::cyan));
        agents.back().position = {journey.to_landscape(traveler.vehicle.position), 0};
    }
    return agents;
}

}  // namespace

int main(int argc, char** argv) {
    int travelers = 200;
    const sim::Options options = sim::parse_options(
        argc, argv,
        {"world", "Travelers cross hills without end, whose chunks come and go around them.", 3000},
        {sim::flag("travelers", travelers, {1, 5000}, "how many")});
    Journey journey(travelers, options.seed);
    Loader loader;

    const auto step = [&] {
        loader.step(journey);
        journey.step();
    };
    const Point half_view = Point(1.7, 1) * static_cast<double>(journey.spread + Plot::side);
    const auto draw = [&](sim::Picture& picture) {
        const Point middle(journey.to_landscape(journey.middle).x + 16, 0);
        picture.view = {middle - half_view, middle + half_view};
        for (const auto& loaded : journey.plots)
            draw_plot(picture, loaded.plot, journey.to_landscape(journey.corner_of(loaded.index)));
    };
    const auto status = [&] {
        return std::to_string(std::lround(journey.to_landscape(journey.middle).x)) + " m east, chunks " +
               std::to_string(journey.plots.size()) + ", arrivals " + std::to_string(loader.arrivals) +
               ", triangles " + std::to_string(journey.crowd.mesh.face_count());
    };
    const auto debug = [&](sim::DebugSink& sink) {
        sink.shift = journey.to_landscape({0, 0});
        steer::draw_mesh(sink, journey.crowd.mesh);
    };
    return sim::run(options, {.view = {-half_view, half_view},
                              .holds_view = true,
                              .step_seconds = static_cast<double>(Journey::dt),
                              .trail_steps = 45,
                              .step = step,
                              .agents = [&] { return agents_of(journey); },
                              .draw = draw,
                              .status = status,
                              .debug = debug,
                              .legend = {{sim::colors::cyan, "a traveler"},
                                         {sim::colors::green, "a low contour"},
                                         {sim::colors::orange, "a high contour"},
                                         {sim::colors::blue, "water"},
                                         {sim::colors::gray, "a boulder, or a chunk's edge"}}});
}
