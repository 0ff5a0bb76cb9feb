// Context: two walkers want either of two goals, and a rock lies before one. `weighted` averages the two
// pulls, which cancel out between the goals. A `Context` scores each direction instead, and takes the open
// way.

#include <array>

#include <steer/agent/motion.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/danger.hpp>

#include "examples/support/running/run.hpp"

namespace {

namespace colors = sim::colors;
using V = glm::vec2;

constexpr float dt = 1.0F / 60;
constexpr std::array goals{V{-7, 12}, V{7, 12}};
constexpr std::array rocks{steer::Circle<V>{{-2.5, 4}, 1.4F}};
constexpr V apart{20, 0};  // from the left half of the picture to the right one

void draw_field(sim::Picture& picture, V shift, const std::string& name, sim::Color color) {
    for (const V goal : goals) picture.add(sim::Circle{goal + shift, 0.8, {colors::yellow}});
    for (const auto& rock : rocks)
        picture.add(
            sim::Circle{rock.center + shift, static_cast<double>(rock.radius), {colors::gray, 0.8, true}});
    picture.add(sim::Label{V{-8, 14} + shift, name, color});
}

/// A spoke for each slot: as long as its interest, and redder with its danger.
void draw_slots(sim::Picture& picture, const steer::Context<V>& context, V center) {
    for (const auto& slot : context.slot_values()) {
        const sim::Color color = sim::mix(colors::green, colors::red, static_cast<double>(slot.danger));
        picture.add(sim::line(center, center + slot.direction * (2 * slot.interest), {color, 0.7}));
    }
}

std::string distance_left(const steer::Vehicle<V>& walker) {
    const float left =
        std::min(glm::distance(walker.position, goals[0]), glm::distance(walker.position, goals[1]));
    return sim::significant(std::round(static_cast<double>(left) * 10) / 10, 3);
}

}  // namespace

int main(int argc, char** argv) {
    const sim::Options options = sim::parse_options(
        argc, argv,
        {"context", "Two goals cancel out in a weighted blend, but not in context steering.", 720});

    steer::Vehicle<V> averager{.facing = {0, 1}};
    steer::Vehicle<V> chooser = averager;
    steer::Context<V> context;
    steer::Context<V> shown;  // as it was before it decided

    const auto step = [&] {
        const auto either =
            steer::weighted(steer::arrive(averager, goals[0]), steer::arrive(averager, goals[1]));
        steer::advance(averager, steer::priority(steer::avoid_obstacles(averager, rocks), either), dt);

        for (const V goal : goals) context.add_interest(steer::arrive(chooser, goal));
        steer::mark_obstacles(chooser, rocks, context);
        shown = context;
        steer::advance(chooser, context.decide(), dt);
    };

    const auto agents = [&] {
        steer::Vehicle<V> moved = chooser;
        moved.position += apart;
        return std::vector{sim::agent(0, averager, colors::orange), sim::agent(1, moved, colors::green)};
    };

    const auto draw = [&](sim::Picture& picture) {
        draw_field(picture, V{0}, "weighted", colors::orange);
        draw_field(picture, apart, "context", colors::green);
        picture.add(sim::line({10, -2}, {10, 15}, {colors::gray, 0.5}));
        if (chooser.velocity != V{0}) draw_slots(picture, shown, chooser.position + apart);
    };

    const auto status = [&] {
        return "distance to a goal: weighted " + distance_left(averager) + ", context " +
               distance_left(chooser);
    };

    return sim::run(
        options,
        {.view = {{-10, -2}, {30, 15}},
         .trail_steps = 720,
         .step = step,
         .agents = agents,
         .draw = draw,
         .status = status,
         .legend = {{sim::colors::orange, "a weighted blend"},
                    {sim::colors::green, "context steering, with a spoke for each direction of interest"},
                    {sim::colors::red, "a direction with danger"},
                    {sim::colors::yellow, "a goal"},
                    {sim::colors::gray, "a rock"}}});
}
