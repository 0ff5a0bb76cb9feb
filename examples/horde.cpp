// Horde: soft enemies stream around walls after a player. The game is in support/worlds/onslaught.hpp, and
// this file shows it and takes the keys.

#include <steer/debug/draw_mesh.hpp>

#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/running/run.hpp"
#include "examples/support/worlds/onslaught.hpp"

namespace {

using sim::Onslaught;

std::vector<sim::Agent> agents_of(const Onslaught& game) {
    std::vector<sim::Agent> agents;
    for (std::size_t i = 0; i < game.crowd.size(); ++i) {
        const steer::Vehicle<glm::vec2>& body = game.crowd.vehicle(i);
        const steer::AgentHandle handle = game.crowd.handle_at(i);
        sim::Color color = body.mass > 1 ? sim::colors::orange : sim::colors::green;
        if (body.is_thrown) color = sim::colors::red;
        if (handle == game.player) color = sim::colors::white;
        agents.push_back(sim::agent(static_cast<int>(handle.slot), body, color));
    }
    return agents;
}

// In a terminal, each arrow sets a direction, and the opposite one stops it.
void press(Onslaught& game, const sim::Press& press) {
    if (press.letter == 'a') game.stick.reset();
    if (press.letter == 'b') game.blast();
    if (press.key == sim::Key::stick) game.stick = steer::unit(glm::vec2(press.stick));
    const auto along = [&](sim::Key more, sim::Key less) {
        return (press.key == more ? 1 : 0) - (press.key == less ? 1 : 0);
    };
    const glm::vec2 arrow(along(sim::Key::right, sim::Key::left), along(sim::Key::up, sim::Key::down));
    if (arrow != glm::vec2(0))
        game.stick = glm::clamp(game.stick.value_or(glm::vec2(0)) * glm::abs(arrow) + arrow, -1.0F, 1.0F);
}

void draw(sim::Picture& picture, const Onslaught& game) {
    sim::draw_obstacles(picture, game.crowd.obstacles);
    picture.add(
        sim::Circle{game.player_position(), static_cast<double>(Onslaught::aura), {sim::colors::cyan}});
    if (const float radius = 40 * game.since_blast; radius < Onslaught::blast_radius)
        picture.add(sim::Circle{game.player_position(), static_cast<double>(radius), {sim::colors::yellow}});
}

}  // namespace

int main(int argc, char** argv) {
    int enemies = 1000;
    const sim::Options options = sim::parse_options(
        argc, argv, {"horde", "Soft enemies stream around walls after you. The arrow keys take over.", 450},
        {sim::flag("enemies", enemies, {1, 100'000}, "how many")});
    Onslaught game(static_cast<std::size_t>(enemies), options.seed);
    const sim::Point corner(static_cast<double>(game.half_width));
    const auto status = [&] {
        return "fallen " + std::to_string(game.fallen) + ", on you " +
               std::to_string(game.crowd.agents_touching(game.player).size());
    };
    return sim::run(options, {.view = {-corner, corner},
                              .step_seconds = static_cast<double>(Onslaught::dt),
                              .trail_steps = 0,
                              .step = [&] { game.step(); },
                              .agents = [&] { return agents_of(game); },
                              .draw = [&](sim::Picture& picture) { draw(picture, game); },
                              .status = status,
                              .on_key = [&](const sim::Press& key) { press(game, key); },
                              .controls = {{"arrows", "run"}, {"b", "blasts"}, {"a", "plays alone"}},
                              .debug = [&](sim::DebugSink& sink) { steer::draw_mesh(sink, game.crowd.mesh); },
                              .legend = {{sim::colors::white, "you"},
                                         {sim::colors::cyan, "your aura, in which enemies fall"},
                                         {sim::colors::green, "an enemy"},
                                         {sim::colors::orange, "a brute"},
                                         {sim::colors::red, "thrown by a blast"}}});
}
