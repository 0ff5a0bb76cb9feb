// Fleet: ships with one main engine fly as a crowd. The game is in support/worlds/fleet.hpp, and this file
// shows it.

#include <steer/debug/draw.hpp>

#include "examples/support/drawing/solid_picture.hpp"
#include "examples/support/running/run.hpp"
#include "examples/support/worlds/fleet.hpp"

namespace {

sim::Camera camera_for(const std::string& view) {
    if (view == "above") return {0, steer::pi<double> / 2};
    return view == "side" ? sim::Camera{0, 0} : sim::Camera{};
}

std::vector<sim::Agent> agents_of(const sim::Fleet& fleet) {
    std::vector<sim::Agent> agents;
    for (int id = 0; const sim::Fleet::Ship& ship : fleet.ships) {
        const sim::Color color = fleet.has_docked(ship) ? sim::colors::white : sim::rainbow(0.38 * id);
        agents.push_back(sim::agent(id++, *fleet.crowd.find_vehicle(ship.handle), color));
    }
    return agents;
}

}  // namespace

int main(int argc, char** argv) {
    std::size_t ships = 24;
    std::string view = "corner";
    const sim::Options options =
        sim::parse_options(argc, argv,
                           {"fleet",
                            "Ships with one main engine leave a hangar, cross a field of rocks and dock at a "
                            "carrier that drifts."},
                           {sim::flag("ships", ships, {1, sim::Fleet::most_ships}, "how many"),
                            sim::flag("view", view, {"corner", "above", "side"}, "where the camera is")});

    sim::Fleet fleet(ships, options.seed);
    const sim::Space sky{{{-90, -100, -75}, {365, 110, 75}}, camera_for(view)};
    std::vector<glm::vec3> velocities(ships, glm::vec3(0));  // before the last step

    const auto step = [&] {
        for (std::size_t i = 0; i < ships; ++i) velocities[i] = fleet.crowd.vehicle(i).velocity;
        fleet.step();
    };
    // A flame's length shows the engine's push.
    const auto draw = [&](sim::Picture& picture) {
        sim::draw_solids(picture, fleet.crowd.obstacles, sky.bounds);
        for (std::size_t i = 0; i < ships; ++i) {
            const steer::Vehicle<glm::vec3>& ship = fleet.crowd.vehicle(i);
            const glm::vec3 flame = (velocities[i] - ship.velocity) / sim::Fleet::dt;
            picture.add(sim::Wire{{ship.position, ship.position + flame}, {sim::colors::orange}});
        }
    };
    const auto status = [&] {
        return sim::fixed(fleet.steps * static_cast<double>(sim::Fleet::dt), 1) + " s, docked " +
               std::to_string(fleet.count_docked()) + "/" + std::to_string(ships);
    };
    const auto debug = [&](sim::DebugSink& sink) {
        for (const sim::Fleet::Ship& ship : fleet.ships) steer::draw_way(sink, fleet.crowd, ship.handle);
    };
    return sim::run(options,
                    {.view = sim::view_of(sky),
                     .space = sky,
                     .step_seconds = static_cast<double>(sim::Fleet::dt),
                     .trail_steps = 240,
                     .step = step,
                     .agents = [&] { return agents_of(fleet); },
                     .draw = draw,
                     .status = status,
                     .finished = [&] { return fleet.count_docked() == ships || fleet.steps >= 9000; },
                     .debug = debug,
                     .legend = {{{}, "ships on their way"},
                                {sim::colors::white, "docked"},
                                {sim::colors::orange, "an engine's push"},
                                {sim::colors::gray, "the hangar, the rocks and the carrier"}}});
}
