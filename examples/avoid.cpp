// Avoid: the same runners cross the same rocks twice, with the same two wishes, blended in two ways.
// `weighted` averages the dodge with the pull of the goal, which drowns it. `priority` lets the dodge go
// first.

#include <array>
#include <deque>

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/running/run.hpp"

namespace {

namespace colors = sim::colors;
using Wish = steer::Steering<glm::vec2>;

constexpr float dt = 1.0F / 60;
constexpr steer::Box<glm::vec2> field{{0, -7}, {56, 7}};
constexpr std::size_t contacts_shown = 60;

struct Runner {
    steer::Vehicle<glm::vec2> body;
    glm::vec2 goal;
    bool touching = false;
};

struct Lane {
    std::string name;
    sim::Color color;
    glm::vec2 shift;  // where it is drawn
    std::function<Wish(const Wish& dodge, const Wish& onward)> blend;
    std::vector<Runner> runners{};
    int contacts = 0;
    std::deque<glm::vec2> marks{};  // of the latest contacts

    void step(const steer::Obstacles<glm::vec2>& rocks) {
        for (auto& [body, goal, touching] : runners) {
            steer::advance(body, blend(steer::avoid_obstacles(body, rocks), steer::seek(body, goal)), dt);
            if (body.position.x > field.max.x) body.position.x = field.min.x;

            const auto contact = steer::nearest(rocks, body.position, body.radius);
            if (contact && !touching) {
                ++contacts;
                marks.push_back(contact->point);
                if (marks.size() > contacts_shown) marks.pop_front();
            }
            touching = contact.has_value();
        }
    }

    void draw(sim::Picture& picture, const steer::Obstacles<glm::vec2>& rocks) const {
        for (const auto& shape : rocks.shapes()) {
            const auto& rock = std::get<steer::Circle<glm::vec2>>(shape);
            picture.add(sim::Circle{
                rock.center + shift, static_cast<double>(rock.radius), {colors::gray, 0.35, true}});
        }
        for (const glm::vec2 mark : marks)
            picture.add(sim::Circle{mark + shift, 0.3, {colors::red, 1, true}});
        picture.add(sim::Label{glm::vec2{1, field.max.y + 0.5F} + shift, name, color});
    }
};

/// Staggered columns, shaken a little, so that there is always room to pass.
steer::Obstacles<glm::vec2> scatter_rocks(steer::Random& random) {
    steer::Obstacles<glm::vec2> rocks;
    for (int column = 0; column < 6; ++column) {
        for (int row = column % 2 - 1; row <= 1; row += 2) {
            const glm::vec2 center =
                glm::vec2{9 + 8 * column, 3.5 * row} + random.uniform(glm::vec2{-1}, glm::vec2{1});
            rocks.add(steer::Circle<glm::vec2>{center, random.uniform(1.1F, 1.9F)});
        }
    }
    return rocks;
}

/// Each runs for a point past the far end of its own row.
std::vector<Runner> line_up() {
    std::vector<Runner> runners;
    for (const float y : {-4.0F, -2.0F, 0.0F, 2.0F, 4.0F}) {
        runners.push_back({{.position = {1, y}, .max_speed = 6, .max_force = 20}, {field.max.x + 4, y}});
    }
    return runners;
}

}  // namespace

int main(int argc, char** argv) {
    float weight = 3;
    const sim::Options options = sim::parse_options(
        argc, argv, {"avoid", "Runners dodge rocks under a weighted blend and under a priority blend.", 540},
        {sim::flag("goal-weight", weight, {0, 100}, "the goal's weight, against 1 for the dodge")});

    const auto weighted = [&](const Wish& dodge, const Wish& onward) {
        return steer::weighted(1 * dodge, weight * onward);
    };
    const auto priority = [](const Wish& dodge, const Wish& onward) {
        return steer::priority(dodge, onward);
    };
    const std::string formula = "weighted(1 * dodge, " + sim::significant(weight, 3) + " * goal)";
    std::array lanes{Lane{formula, colors::orange, {0, 8}, weighted, line_up()},
                     Lane{"priority(dodge, goal)", colors::green, {0, -8}, priority, line_up()}};
    steer::Random random{options.seed};
    const auto rocks = scatter_rocks(random);

    const auto step = [&] {
        for (Lane& lane : lanes) lane.step(rocks);
    };

    const auto agents = [&] {
        std::vector<sim::Agent> all;
        for (int id = 0; const Lane& lane : lanes) {
            for (Runner runner : lane.runners) {
                runner.body.position += lane.shift;
                all.push_back(sim::agent(id++, runner.body, lane.color));
            }
        }
        return all;
    };

    const auto draw = [&](sim::Picture& picture) {
        picture.add(sim::line({field.min.x, 0.8}, {field.max.x, 0.8}, {colors::gray, 0.5}));
        for (const Lane& lane : lanes) lane.draw(picture, rocks);
    };

    const auto status = [&] {
        return "contacts: weighted " + std::to_string(lanes[0].contacts) + ", priority " +
               std::to_string(lanes[1].contacts);
    };

    const auto debug = [&](sim::DebugSink& sink) {
        for (const Lane& lane : lanes) {
            sink.shift = lane.shift;
            for (const Runner& runner : lane.runners) steer::draw_sweeps(sink, runner.body, rocks);
        }
    };
    return sim::run(options, {.view = {{field.min.x, -15.5}, {field.max.x, 16.5}},
                              .holds_view = true,
                              .trail_steps = 540,
                              .step = step,
                              .agents = agents,
                              .draw = draw,
                              .status = status,
                              .debug = debug,
                              .legend = {{sim::colors::orange, "a weighted blend"},
                                         {sim::colors::green, "a priority blend"},
                                         {sim::colors::gray, "a rock"},
                                         {sim::colors::red, "a contact"}}});
}
