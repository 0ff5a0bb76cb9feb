// Arrive: each ship works out its own braking from its limits, and stops on its goal. `seek` flies past.

#include <algorithm>
#include <array>

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/running/run.hpp"

namespace {

namespace colors = sim::colors;

constexpr float dt = 1.0F / 60;
constexpr float rest_seconds = 1;  // before the next goal

struct Ship {
    std::string name;
    sim::Color color;
    glm::vec2 place;  // its offset from the fleet's goal
    steer::Vehicle<glm::vec2> body;
    std::optional<steer::ArriveOptions<float>> braking{};  // without it, the ship only seeks
    glm::vec2 goal{0};
    glm::vec2 approach{0};  // from where it set out to the goal, as a unit vector
    float overshoot = 0;    // the farthest that it has been past any goal

    void send_to(glm::vec2 point) {
        goal = point + place;
        approach = steer::unit(goal - body.position);
    }

    [[nodiscard]] steer::Steering<glm::vec2> wish() const {
        return braking ? steer::arrive(body, goal, *braking) : steer::seek(body, goal);
    }

    void step() {
        steer::advance(body, wish(), dt);
        overshoot = std::max(overshoot, glm::dot(body.position - goal, approach));
    }

    [[nodiscard]] bool on_its_way() const { return braking && !steer::has_arrived(body, goal); }
};

std::array<Ship, 4> launch_fleet() {
    const steer::Vehicle<glm::vec2> light{.max_speed = 12, .max_force = 20, .radius = 0.6F};
    steer::Vehicle<glm::vec2> heavy = light;
    heavy.mass = 4;
    const steer::ArriveOptions<float> untuned;
    const steer::ArriveOptions<float> early{.slowing_radius = 20};

    std::array fleet{Ship{"arrive", colors::green, {0, 4.5}, light, untuned},
                     Ship{"arrive, 4 times the mass", colors::cyan, {0, 1.5}, heavy, untuned},
                     Ship{"arrive, slowing early", colors::violet, {0, -1.5}, light, early},
                     Ship{"seek", colors::red, {0, -4.5}, light}};
    for (Ship& ship : fleet) ship.body.position = glm::vec2{-20, -4} + ship.place;
    return fleet;
}

}  // namespace

int main(int argc, char** argv) {
    const sim::Options options = sim::parse_options(
        argc, argv, {"arrive", "Three ships arrive and one only seeks. Click to set their goal.", 360});

    auto fleet = launch_fleet();
    steer::Random random{options.seed};
    int arrivals = 0;
    float rested = 0;
    bool is_scripted = true;  // until the first click

    const auto send_fleet = [&](glm::vec2 point) {
        for (Ship& ship : fleet) ship.send_to(point);
        rested = 0;
    };
    const auto cross_the_screen = [&] {
        const float side = fleet[0].body.position.x < 0 ? 1 : -1;
        send_fleet(side * random.uniform(glm::vec2{6, -6}, {18, 4}));
    };

    const auto step = [&] {
        for (Ship& ship : fleet) ship.step();
        if (std::any_of(fleet.begin(), fleet.end(), std::mem_fn(&Ship::on_its_way))) return;
        if (rested == 0) ++arrivals;
        rested += dt;
        if (is_scripted && rested > rest_seconds) cross_the_screen();
    };

    const auto draw = [&](sim::Picture& picture) {
        for (sim::Point legend{-25, 14}; const Ship& ship : fleet) {
            picture.add(sim::Circle{ship.goal, 1, {ship.color, 0.6}});
            picture.add(sim::Label{legend, ship.name, ship.color});
            legend.y -= 1.4;
        }
    };

    const auto status = [&] {
        const float worst = std::max({fleet[0].overshoot, fleet[1].overshoot, fleet[2].overshoot});
        return "arrivals " + std::to_string(arrivals) + ", overshoot: arrive " + sim::fixed(worst, 3) +
               " m, seek " + sim::fixed(fleet[3].overshoot, 1) + " m";
    };

    const auto on_click = [&](glm::vec2 point) {
        is_scripted = false;
        send_fleet(point);
    };

    cross_the_screen();
    const auto debug = [&](sim::DebugSink& sink) {
        for (const Ship& ship : fleet) steer::draw_wish(sink, ship.body, ship.wish());
    };
    return sim::run(options, {.view = {{-26, -15}, {26, 15}},
                              .trail_steps = 360,
                              .step = step,
                              .agents = [&] { return sim::agents_of(fleet); },
                              .draw = draw,
                              .status = status,
                              .on_click = on_click,
                              .controls = {{"click", "sets the goal"}},
                              .debug = debug,
                              .legend = {{sim::colors::green, "arrives"},
                                         {sim::colors::cyan, "arrives, with 4 times the mass"},
                                         {sim::colors::violet, "arrives, slowing early"},
                                         {sim::colors::red, "seeks"}}});
}
