// One `FlowField` leads any number of units to the cheapest goal, around walls and a swamp.
#pragma once

#include <glm/vec4.hpp>

#include <steer/agent/blend.hpp>
#include <steer/agent/motion.hpp>
#include <steer/behaviors/flocking.hpp>
#include <steer/debug/draw.hpp>
#include <steer/navigation/follow_flow.hpp>

#include "examples/support/drawing/tile_picture.hpp"
#include "examples/support/running/run.hpp"

namespace navigate {

struct FlowLevel {
    using Unit = steer::Vehicle<glm::vec2>;
    static constexpr float dt = 1.0F / 60;
    static constexpr steer::Box<glm::vec2> swamp{{56, 22}, {72, 44}};

    steer::TileGrid grid{96, 54};
    steer::FlowField field;
    std::vector<steer::Cell> goals{{90, 6}, {90, 47}};
    std::vector<Unit> units;
    steer::NeighborGrid<glm::vec2> neighbors{1};
    steer::Random random;
    int arrivals = 0;

    FlowLevel(std::size_t count, std::uint32_t seed) : random{seed} {
        // Each is left, top, right and bottom. The first three make a pocket that would trap plain steering.
        for (const glm::ivec4 wall : {glm::ivec4{28, 14, 42, 16},
                                      {40, 16, 42, 38},
                                      {28, 38, 42, 40},
                                      {52, 0, 54, 14},
                                      {52, 46, 54, 54},
                                      {64, 10, 69, 15},
                                      {78, 0, 80, 18},
                                      {78, 24, 80, 32},
                                      {78, 38, 80, 54}}) {
            for (int y = wall.y; y < wall.w; ++y) {
                for (int x = wall.x; x < wall.z; ++x) grid.set_blocked({x, y}, true);
            }
        }
        for (std::uint32_t i = 0; i < grid.cell_count(); ++i) {
            if (steer::contains(swamp, glm::vec2(grid.cell_at(i)) + 0.5F)) grid.set_cost(grid.cell_at(i), 3);
        }
        field.build(grid, goals);
        while (units.size() < count) units.push_back(spawn(26));
    }

    Unit spawn(float depth) {
        return {.position = random.uniform(glm::vec2(1), {depth, 53}),
                .max_speed = random.uniform(4.0F, 6.0F),
                .max_force = 30,
                .radius = 0.3F};
    }

    void send_to(steer::Cell goal) {
        if (!grid.is_open(goal)) return;
        goals = {goal};
        field.build(grid, goals);
    }

    void step() {
        neighbors.rebuild(units);
        for (Unit& unit : units) {
            const auto wish = steer::weighted(1 * steer::follow_flow(unit, field, grid, dt),
                                              2 * steer::separation(unit, steer::nearby(neighbors, units)));
            // The walls come last, so that the crowd cannot press a unit into one.
            steer::advance(unit, steer::keep_off_tiles(unit, wish, grid, dt), dt);
        }
        for (Unit& unit : units) {
            if (field.length(field.cell_at(unit.position)) > 2) continue;
            unit = spawn(4);
            ++arrivals;
        }
    }

    [[nodiscard]] std::vector<sim::Agent> agents() const {
        std::vector<sim::Agent> all;
        for (int id = 0; const Unit& unit : units) {
            all.push_back(sim::agent(
                id++, unit, sim::rainbow(0.5 + static_cast<double>(steer::angle_of(unit.facing)) / 6)));
        }
        return all;
    }

    void draw(sim::Picture& picture) const {
        for (sim::Shape& wall : sim::wall_shapes(grid)) picture.add(std::move(wall));
        picture.add(sim::box(swamp.min, swamp.max, {sim::colors::green, 0.5}));
        picture.add(sim::Label{swamp.min + glm::vec2(1, 2), "cost 3", sim::colors::green});
        for (const steer::Cell goal : goals)
            picture.add(sim::Circle{field.center(goal), 2, {sim::colors::yellow}});
    }
};

inline int flow_to_goals(const sim::Options& options, std::size_t units) {
    FlowLevel level(units, options.seed);
    const auto status = [&] {
        return std::to_string(units) + " units, arrivals " + std::to_string(level.arrivals);
    };
    const auto debug = [&](sim::DebugSink& sink) {
        for (std::size_t i = 0; i < units; i += 1 + units / 100) {
            const FlowLevel::Unit& unit = level.units[i];
            steer::draw_wish(sink, unit, steer::follow_flow(unit, level.field, level.grid, FlowLevel::dt));
        }
    };
    return sim::run(options,
                    {.view = sim::grid_view(level.grid),
                     .trail_steps = 0,
                     .step = [&] { level.step(); },
                     .agents = [&] { return level.agents(); },
                     .draw = [&](sim::Picture& picture) { level.draw(picture); },
                     .status = status,
                     .on_click = [&](sim::Point point) { level.send_to(level.field.cell_at(point)); },
                     .controls = {{"click", "sets the goal"}},
                     .debug = debug,
                     .legend = {{{}, "units, by their heading"},
                                {sim::colors::yellow, "a goal"},
                                {sim::colors::green, "a swamp"},
                                {sim::colors::gray, "a wall"}}});
}

}  // namespace navigate
