// Wander: smooth random curves from a seed, with `stay_within` taking over near the edges.

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/running/run.hpp"

namespace {

constexpr float dt = 1.0F / 60;
constexpr steer::Box<glm::vec2> world{{-26, -15}, {26, 15}};

struct Wanderer {
    steer::Vehicle<glm::vec2> body;
    steer::Wander<glm::vec2> roaming;  // all that the behavior remembers
    sim::Color color;
};

}  // namespace

int main(int argc, char** argv) {
    int count = 7;
    steer::WanderOptions<glm::vec2> style;
    const sim::Options options = sim::parse_options(
        argc, argv, {"wander", "Agents roam at random, and keep inside a box.", 600},
        {sim::flag("agents", count, {1, 10'000}, "how many"),
         sim::flag("jitter", style.jitter, {0, 10}, "how restless they are; low gives long arcs")});

    steer::Random random{options.seed};
    std::vector<Wanderer> wanderers(static_cast<std::size_t>(count));
    for (double i = 0; auto& [body, roaming, color] : wanderers) {
        body = {.position = 0.8F * random.uniform(world.min, world.max),
                .max_speed = 4,
                .facing = random.direction<glm::vec2>()};
        roaming = {.random = {random.next()}};
        color = sim::rainbow(i++ / count);
    }

    const auto step = [&] {
        for (auto& [body, roaming, color] : wanderers) {
            const auto wish =
                steer::priority(steer::stay_within(body, world), steer::wander(body, roaming, dt, style));
            steer::advance(body, wish, dt);
        }
    };

    const auto status = [&] {
        float speeds = 0;
        int outside = 0;
        for (const auto& [body, roaming, color] : wanderers) {
            speeds += glm::length(body.velocity);
            if (!steer::contains(world, body.position)) ++outside;
        }
        return "agents " + std::to_string(count) + ", mean speed " +
               sim::fixed(speeds / static_cast<float>(count), 1) + " m/s, outside " + std::to_string(outside);
    };

    const auto debug = [&](sim::DebugSink& sink) {
        for (const auto& [body, roaming, color] : wanderers)
            steer::draw_wish(sink, body, {roaming.heading * body.max_speed, 1});
    };
    return sim::run(options,
                    {.view = {world.min - 0.5F, world.max + 0.5F},
                     .trail_steps = 480,
                     .step = step,
                     .agents = [&] { return sim::agents_of(wanderers); },
                     .draw = [](sim::Picture& picture) { picture.add(sim::box(world.min, world.max)); },
                     .status = status,
                     .debug = debug,
                     .legend = {{{}, "wanderers"}, {sim::colors::gray, "the box that they stay within"}}});
}
