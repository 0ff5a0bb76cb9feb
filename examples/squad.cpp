// Squad: units of a `Crowd` march in formation, flow through a gate that is too narrow for it, and form
// again.

#include <array>

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/running/run.hpp"

namespace {

using V = glm::vec2;
using steer::FormationShape;

constexpr float dt = 1.0F / 30;
constexpr std::array shapes{std::pair{"grid", FormationShape::grid},
                            std::pair{"wedge", FormationShape::wedge},
                            std::pair{"ring", FormationShape::ring}, std::pair{"line", FormationShape::line},
                            std::pair{"column", FormationShape::column}};

struct Army {
    steer::Crowd<V> crowd;
    steer::Squad<V> squad;
    steer::Random random;
    std::size_t shape = 0;
    float rested = 0;  // seconds
    int orders = 0;
    bool is_scripted = true;  // until the first click

    Army(int units, std::uint32_t seed) : random{seed} {
        crowd.obstacles = {steer::Box<V>{{-1, 2.5F}, {1, 60}}, steer::Box<V>{{-1, -60}, {1, -2.5F}}};
        for (const V place :
             steer::formation_slots<V>(FormationShape::grid, static_cast<std::size_t>(units), 2)) {
            const V position = V(-22, 0) + place + random.uniform(V(-0.4F), V(0.4F));
            squad.add(crowd.add({{.position = position, .max_speed = 4, .max_force = 16}}));
        }
        send({22, 0});
    }

    void send(V goal) {
        squad.set_goal(goal);
        rested = 0;
        ++orders;
    }

    void next_shape() {
        shape = (shape + 1) % shapes.size();
        squad.set_options({shapes[shape].second});
    }

    [[nodiscard]] std::size_t moving() const {
        const auto moves = [&](steer::AgentHandle unit) {
            return crowd.status(unit) == steer::CrowdStatus::moving;
        };
        return static_cast<std::size_t>(std::count_if(squad.members().begin(), squad.members().end(), moves));
    }

    void step() {
        squad.step(crowd, dt);
        crowd.step(dt);
        rested = moving() == 0 ? rested + dt : 0;
        if (!is_scripted || rested < 3) return;
        // A scripted click on the far side.
        next_shape();
        send({squad.formation().anchor.position.x < 0 ? 22 : -22, random.uniform(-6.0F, 6)});
    }

    [[nodiscard]] std::vector<sim::Agent> agents() const {
        std::vector<sim::Agent> all;
        all.reserve(crowd.size());
        for (int id = 0; const auto& unit : crowd.agents())
            all.push_back(sim::agent(id++, unit.vehicle, sim::colors::cyan));
        return all;
    }

    void draw(sim::Picture& picture) const {
        sim::draw_obstacles(picture, crowd.obstacles);
        picture.add(sim::Circle{squad.route().goal, 1, {sim::colors::yellow}});
        for (std::size_t i = 0; i < squad.formation().size(); ++i)
            picture.add(sim::Dot{squad.formation().slot(i), sim::colors::gray});
    }

    void debug(sim::DebugSink& sink) const {
        steer::draw_route(sink, squad.formation().anchor, squad.route());
        for (std::size_t i = 0; i < squad.formation().size(); ++i)
            steer::draw_wish(sink, crowd.vehicle(i),
                             steer::keep_formation(crowd.vehicle(i), squad.formation(), i));
    }
};

}  // namespace

int main(int argc, char** argv) {
    int units = 25;
    const sim::Options options = sim::parse_options(
        argc, argv, {"squad", "A squad marches in formation, through a gate. Click to order it.", 900},
        {sim::flag("units", units, {1, 400}, "how many")});
    Army army(units, options.seed);

    const auto status = [&] {
        return std::string(shapes[army.shape].first) + ", order " + std::to_string(army.orders) +
               ", moving " + std::to_string(army.moving()) + "/" + std::to_string(units);
    };
    const auto on_click = [&](sim::Point point) {
        army.is_scripted = false;
        army.send(point);
    };
    const auto on_key = [&](const sim::Press& press) {
        if (press.letter == 'f') army.next_shape();
    };
    return sim::run(options, {.view = {{-44, -25}, {44, 25}},
                              .step_seconds = 1.0 / 30,
                              .trail_steps = 45,
                              .step = [&] { army.step(); },
                              .agents = [&] { return army.agents(); },
                              .draw = [&](sim::Picture& picture) { army.draw(picture); },
                              .status = status,
                              .on_click = on_click,
                              .on_key = on_key,
                              .controls = {{"click", "orders"}, {"f", "changes formation"}},
                              .debug = [&](sim::DebugSink& sink) { army.debug(sink); },
                              .legend = {{sim::colors::cyan, "a unit"},
                                         {sim::colors::yellow, "the goal"},
                                         {sim::colors::gray, "a wall, or a slot of the formation"}}});
}
