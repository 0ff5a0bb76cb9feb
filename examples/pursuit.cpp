// Pursuit: aim where the target will be, not where it is. The units here are pixels and frames.

#include <array>

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/running/run.hpp"
#include "examples/support/worlds/classic_pursuit.hpp"

namespace {

using Body = steer::Vehicle<glm::dvec2>;
using steer::Prediction;
namespace colors = sim::colors;

constexpr int round_frames = 300;

struct Hunter {
    std::string name;
    sim::Color color;
    steer::PursueOptions<double> aim;
    Body body{};
    std::optional<int> caught_at{};  // the frame of this round
};

void draw_aims(sim::DebugSink& sink, std::span<const Hunter> hunters, const Body& target) {
    for (const Hunter& hunter : hunters) {
        if (hunter.caught_at) continue;
        steer::draw_prediction(sink, hunter.body, target, hunter.aim);
        steer::draw_wish(sink, hunter.body, steer::pursue(hunter.body, target, hunter.aim));
    }
}

/// Four equal hunters start from one spot. They differ only in how they predict.
int compare_predictions(const sim::Options& options, glm::dvec2 target_velocity) {
    const steer::Box<glm::dvec2> world{{-640, -360}, {640, 360}};
    std::array hunters{
        Hunter{"no lead", colors::red, {.max_prediction = 0}},
        Hunter{"fixed", colors::yellow, {.prediction = Prediction::fixed, .lead_time = 10}},
        Hunter{"distance", colors::cyan, {.prediction = Prediction::distance}},
        Hunter{"intercept", colors::green, {}},
    };
    Body target;
    steer::Random random{options.seed};
    int frame = 0;

    const auto start_round = [&] {
        // The target crosses the middle, and the hunters wait to one side of its way.
        const glm::dvec2 way = steer::unit(target_velocity, {1, 0});
        const glm::dvec2 velocity = steer::limited(target_velocity, 4.0);
        target = {
            .position = -velocity * (round_frames / 2.0), .velocity = velocity, .max_speed = 4, .radius = 12};
        const glm::dvec2 spot = random.uniform(-420.0, -250) * way + 480.0 * steer::perpendicular(way);
        const glm::dvec2 start = glm::clamp(spot, world.min + 40.0, world.max - 40.0);
        for (Hunter& hunter : hunters) {
            hunter.body = {.position = start, .max_speed = 4.6, .max_force = 0.25, .radius = 12};
            hunter.caught_at.reset();
        }
        frame = 0;
    };

    const auto step = [&] {
        if (++frame > round_frames) return start_round();
        steer::advance(target, {}, 1);
        for (auto& [name, color, aim, body, caught_at] : hunters) {
            if (caught_at) continue;
            steer::advance(body, steer::pursue(body, target, aim), 1);
            if (glm::distance(body.position, target.position) < body.radius + target.radius)
                caught_at = frame;
        }
    };

    const auto agents = [&] {
        std::vector<sim::Agent> all = sim::agents_of(hunters);
        all.push_back(sim::agent(hunters.size(), target, colors::white));
        return all;
    };

    const auto draw = [&](sim::Picture& picture) {
        for (sim::Point legend{440, -320}; const Hunter& hunter : hunters) {
            picture.add(sim::Label{legend, hunter.name, hunter.color});
            legend.y += 36;
            if (hunter.caught_at) continue;
            const glm::dvec2 aim = steer::pursuit_point(hunter.body, target, hunter.aim);
            picture.add(sim::Circle{aim, 6, {hunter.color}});
        }
    };

    const auto status = [&] {
        std::string text = "frames to catch:";
        for (const Hunter& hunter : hunters) {
            text +=
                " " + hunter.name + " " + (hunter.caught_at ? std::to_string(*hunter.caught_at) : "-") + ",";
        }
        text.pop_back();
        return text;
    };

    start_round();
    return sim::run(options,
                    {.view = {world.min, world.max, true},
                     .trail_steps = round_frames,
                     .step = step,
                     .agents = agents,
                     .draw = draw,
                     .status = status,
                     .debug = [&](sim::DebugSink& sink) { draw_aims(sink, hunters, target); },
                     .legend = {{sim::colors::white, "the target"},
                                {sim::colors::red, "no lead"},
                                {sim::colors::yellow, "a fixed lead"},
                                {sim::colors::cyan, "a lead by distance"},
                                {sim::colors::green, "intercept; each ring is where a hunter aims"}}});
}

int replay_classic(const sim::Options& options, glm::dvec2 target_velocity) {
    using Classic = sim::ClassicPursuit;
    Classic scene;
    scene.target.velocity = target_velocity;

    const auto agents = [&] {
        return std::vector{sim::agent(0, scene.pursuer, colors::green),
                           sim::agent(1, scene.target, colors::white)};
    };
    const auto draw = [&](sim::Picture& picture) {
        picture.add(sim::box(Classic::world.min, Classic::world.max));
        picture.add(
            sim::Circle{steer::pursuit_point(scene.pursuer, scene.target, Classic::aim), 3, {colors::green}});
    };
    const auto status = [&] {
        return "distance " + sim::fixed(glm::distance(scene.pursuer.position, scene.target.position), 1) +
               " px";
    };
    return sim::run(options, {.view = {Classic::world.min, Classic::world.max, true},
                              .holds_view = true,
                              .step = [&] { scene.step(); },
                              .agents = agents,
                              .draw = draw,
                              .status = status,
                              .legend = {{sim::colors::green, "the hunter, and a ring where it aims"},
                                         {sim::colors::white, "the target"}}});
}

}  // namespace

int main(int argc, char** argv) {
    bool classic = false;
    glm::dvec2 velocity{4.1, 2.9};
    const sim::Options options = sim::parse_options(
        argc, argv, {"pursuit", "Four hunters chase one target, each with its own prediction.", round_frames},
        {sim::flag("classic", classic, "replay a classic p5.js sketch: one hunter, in a world that wraps"),
         sim::flag("target-velocity", velocity, {-100, 100},
                   "in pixels per frame; its speed is then cut to 4")});
    return classic ? replay_classic(options, velocity) : compare_predictions(options, velocity);
}
