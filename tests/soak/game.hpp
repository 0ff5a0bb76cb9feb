#pragma once

// A random game with a crowd. It keeps its own record of what it has told each agent, and of what it has done
// that the crowd's guarantee makes an exception for.

#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/groups/squad.hpp>
#include <steer/saving/save.hpp>

#include "tests/soak/level.hpp"
#include "tests/support/hills.hpp"
#include "tests/support/two_floors.hpp"

namespace soak {

using steer::AgentHandle;

struct Fault : std::runtime_error {
    AgentHandle agent;
    Fault(const std::string& what, AgentHandle whose) : std::runtime_error(what), agent(whose) {}
};

struct Errand {
    std::variant<Place, AgentHandle, Cell> subject;  // a cell stands for the building on it
    std::optional<float> range{};                    // none for a plain goal
    bool needs_sight = true;
};

struct Unit {
    AgentHandle handle;
    std::optional<Errand> last_errand{};  // the one that its order ends with
    bool loops = false;
    bool is_in_squad = false;
    float at_link_for = 0;
    float disturbed_at = 0;   // when it was last put down, or had a wall come at it
    float walled_in_at = -1;  // when a building last went up on it
    float slowed_at = -10;    // when it last had another step interval than 1
};

class Game {
public:
    Level level;
    steer::Crowd<vec2> crowd;
    steer::Squad<vec2> squad;
    std::vector<Unit> units;  // in the crowd's order
    std::optional<Box> moving_wall;
    float time = 0;
    float dt = 1.0F / 30;
    bool has_changed_level = true;  // since the last step
    bool has_ended_a_link = false;  // just before it

    explicit Game(std::uint64_t seed) : level{static_cast<Terrain>(seed % 5)}, random_{seed} {
        lay_ground();
        for (int i = 0; i < 22; ++i) toggle_building(any_cell());
        for (int i = 0; i < 3; ++i) change_link();
        while (units.size() < 20) spawn();
        for (Cell& cell : rally_points_) cell = any_cell();
    }

    // Makes the changes of one step. Each kind comes so many times a second.
    void play() {
        const auto happens = [&](float rate) { return random_.uniform(0.0F, 1.0F) < rate * dt; };
        if (happens(units.size() < 45 ? 0.4F : 0.1F)) spawn();
        if (units.size() > 10 && happens(0.2F)) kill(below(units.size()));
        if (happens(1.5F)) give_order(any_unit());
        if (happens(0.1F)) send_group();
        if (happens(0.05F)) send_squad();
        if (happens(0.1F)) change_priority(any_unit());
        if (happens(0.2F)) toggle_building(below(2) == 0 ? any_building() : any_cell());
        if (happens(0.05F)) toggle_building(level.cell_of(place_of(any_unit())));
        if (happens(0.05F)) toggle_area(any_cell());
        if (happens(0.05F)) change_link();
        if (happens(moving_wall ? 0.4F : 0.02F)) toggle_moving_wall();
        if (happens(0.03F)) reload();
        if (happens(0.05F)) change_dt();
        if (happens(0.1F)) change_any_interval();
        if (happens(0.15F) && level.terrain == Terrain::chunks) toggle_chunk(below(chunks_.size()));
        if (happens(0.1F)) next_shift_ = glm::round(random_.uniform(vec2(-40), vec2(40)));
    }

    // Ends all that would keep the world changing.
    void calm_down() {
        if (moving_wall) toggle_moving_wall();
        for (Unit& unit : units) {
            if (unit.loops) stop(unit);
            if (crowd.step_interval(unit.handle) == 0U) change_interval(unit, 1);
        }
    }

    // Takes agents across links, and steps.
    void step() {
        has_ended_a_link = false;
        for (Unit& unit : units) {
            if (crowd.step_interval(unit.handle) != 1U) unit.slowed_at = time;
            const bool is_stranded = !level.at(level.cell_of(place_of(unit))).is_loaded;
            if (is_stranded) unit.walled_in_at = unit.disturbed_at = time;
            unit.at_link_for = is_at_link(unit) ? unit.at_link_for + dt : 0;
            if (unit.at_link_for > 0.3F && crowd.finish_link(unit.handle)) has_ended_a_link = true;
        }
        if (moving_wall) {
            moving_wall = {moving_wall->min + wall_velocity_ * dt, moving_wall->max + wall_velocity_ * dt};
            crowd.obstacles.move(wall_handle_, *moving_wall);
            disturb(*moving_wall, true);
        }
        // The oracle keeps its own origin, so a shift lasts for one step.
        shift_origin(next_shift_);
        squad.step(crowd, dt);
        crowd.step(dt);
        shift_origin(-std::exchange(next_shift_, vec2(0)));
        time += dt;
    }

    [[nodiscard]] const steer::CrowdAgent<vec2>& body_of(const Unit& unit) const {
        return *crowd.find_agent(unit.handle);
    }
    [[nodiscard]] bool is_at_link(const Unit& unit) const {
        return crowd.progress(unit.handle)->delay == steer::Delay::at_link;
    }
    [[nodiscard]] Place place_of(const Unit& unit) const {
        return {body_of(unit).vehicle.position, body_of(unit).elevation};
    }

private:
    static constexpr std::size_t mud = 1;
    static constexpr std::size_t lava = 2;

    std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_.next() % count); }
    Unit& any_unit() { return units[below(units.size())]; }

    Cell any_cell() {
        while (true) {
            const Cell cell{below(columns), below(rows), below(2)};
            if (level.exists(cell)) return cell;
        }
    }

    Cell any_building() {
        Cell cell = any_cell();
        for (int tries = 0; tries < 50 && !level.at(cell).is_blocked; ++tries) cell = any_cell();
        return cell;
    }

    // Any body fits there if the cell is free.
    Place any_place_in(Cell cell) { return level.place_in(cell, random_.uniform(vec2(0.35F), vec2(0.65F))); }

    void lay_ground() {
        const vec2 size = vec2(columns, rows) * cell_size;
        crowd.mesh.set_area_cost(mud, 4);
        crowd.mesh.set_area_cost(lava, steer::unlimited<float>);
        if (level.terrain == Terrain::tiles) return crowd.mesh.update(grid_, {cell_size});
        if (level.terrain == Terrain::chunks) {
            for (std::size_t i = 0; i < chunks_.size(); ++i) toggle_chunk(i);
            return;
        }
        if (level.terrain == Terrain::floors)
            return void(crowd.mesh.set_polygons(support::hall_with_balcony()));
        for (const Box& side : {Box{{-2, -2}, {size.x + 2, 0}}, Box{{-2, size.y}, size + 2.0F},
                                Box{{-2, 0}, {0, size.y}}, Box{{size.x, 0}, {size.x + 2, size.y}}})
            crowd.obstacles.add(side);
        if (level.terrain != Terrain::graph) return;
        steer::WaypointGraph<vec2>& graph = crowd.graph.emplace();
        for (Cell cell(0); cell.y < rows; ++cell.y) {
            for (cell.x = 0; cell.x < columns; ++cell.x) {
                const steer::NodeId node = graph.add_node(level.place_in(cell).point);
                if (cell.x > 0) graph.connect(node, node - 1);
                if (cell.y > 0) graph.connect(node, node - columns);
            }
        }
    }

    [[nodiscard]] static steer::ElevationRange<float> elevations_of(Cell cell) {
        const float floor = loft_height * static_cast<float>(cell.z);
        return {floor - 1, floor + 2};
    }

    void disturb(const Box& box, bool is_wall) {
        has_changed_level = true;
        for (Unit& unit : units) {
            const float distance = distance_to(box, place_of(unit).point);
            if (distance < 2.5F) unit.disturbed_at = time;
            if (is_wall && (distance < 1.2F || is_at_link(unit))) unit.walled_in_at = time;
        }
    }

    void toggle_building(Cell cell) {
        Level::Square& square = level.at(cell);
        if (level.is_ramp(cell)) return;
        square.is_blocked = !square.is_blocked;
        has_changed_level = true;
        if (square.is_blocked) disturb(Level::box_of(cell), true);
        if (level.terrain == Terrain::tiles) {
            grid_.set_blocked({cell.x, cell.y}, square.is_blocked);
            crowd.mesh.update(grid_, {cell_size});
        } else if (square.is_blocked) {
            square.obstacle = crowd.obstacles.add(Level::box_of(cell));
            crowd.obstacles.set_elevations(square.obstacle, elevations_of(cell));
        } else {
            crowd.obstacles.remove(square.obstacle);
            for (Unit& unit : units) {
                if (unit.last_errand && unit.last_errand->subject == decltype(Errand::subject)(cell))
                    stop(unit);
            }
        }
    }

    // Chunks are 6 cells by 4, or by 3 in the last row. Few are gone at a time, and those in the east are
    // bumpy.
    void toggle_chunk(std::size_t index) {
        const glm::ivec2 first(index % 3 * 6, index / 3 * 4);
        const glm::ivec2 size(6, std::min(4, rows - first.y));
        const vec2 corner = vec2(first) * cell_size;
        if (chunks_[index] && !level.is_whole() && below(3) != 0) return;
        if (crowd.mesh.remove_chunk(chunks_[index])) {
            chunks_[index] = {};
        } else if (first.x == 6) {
            const steer::MeshTiles<float> tiles{{size.x, size.y}, {cell_size}};
            chunks_[index] = crowd.mesh.add_chunk(steer::MeshChunk<vec2>(tiles), corner);
        } else {
            auto polygons = support::quad(corner, corner + vec2(size) * cell_size);
            polygons.height_map = support::height_map(corner, 12, 6, [](vec2 at) {
                return at.x > 24 && std::fmod(at.x + at.y, 6.0F) == 0 ? 0.7F : 0;
            });
            chunks_[index] = crowd.mesh.add_chunk(steer::MeshChunk<vec2>(polygons));
        }
        for (int i = 0; i < size.x * size.y; ++i)
            level.at({first + glm::ivec2(i % size.x, i / size.x), 0}).is_loaded =
                static_cast<bool>(chunks_[index]);
        disturb({corner, corner + vec2(size) * cell_size}, true);
    }

    // A graph has no areas or links.
    void toggle_area(Cell cell) {
        Level::Square& square = level.at(cell);
        if (level.terrain == Terrain::graph || level.is_ramp(cell)) return;
        const bool had_one = crowd.mesh.remove_area(square.area);
        square.is_closed = !had_one && below(4) == 0;
        if (!had_one)
            square.area =
                crowd.mesh.add_area(Level::box_of(cell), square.is_closed ? lava : mud, elevations_of(cell));
        disturb(Level::box_of(cell), false);
    }

    void change_link() {
        if (level.terrain == Terrain::graph) return;
        has_changed_level = true;
        if (level.links.size() > 4) {
            crowd.mesh.remove_link(level.links.front().handle);
            level.links.erase(level.links.begin());
        }
        Level::Link link{any_cell(),
                         any_cell(),
                         {.one_way = below(4) == 0, .motion = static_cast<steer::LinkMotion>(below(3))}};
        const auto length = [&] {
            return std::abs(link.from.x - link.to.x) + std::abs(link.from.y - link.to.y);
        };
        while (length() < 2 || length() > 3) link.to = any_cell();
        if (below(2) == 0) link.options.cost = 1;
        if (below(4) == 0) link.options.max_radius = 0.45F;
        if (below(4) == 0) link.options.width = 4;
        if (below(4) == 0) link.options.speed = 1.5F;
        link.handle = crowd.mesh.add_link(level.place_in(link.from), level.place_in(link.to), link.options);
        level.links.push_back(link);
    }

    void toggle_moving_wall() {
        has_changed_level = true;
        if (std::exchange(moving_wall, std::nullopt)) return void(crowd.obstacles.remove(wall_handle_));
        const vec2 corner = level.place_in(any_cell()).point;
        moving_wall = {corner, corner + vec2(0.5F, 2)};
        wall_handle_ = crowd.obstacles.add(*moving_wall);
        wall_velocity_ = random_.direction<vec2>() * 0.8F;
        if (below(2) == 0) crowd.obstacles.set_velocity(wall_handle_, wall_velocity_);
    }

    void spawn() {
        const Cell cell = any_cell();
        const Place place = any_place_in(cell);
        const auto is_near_link = [&](const Level::Link& link) {
            return glm::distance(level.place_in(link.from).point, place.point) < 8;
        };
        const auto is_on_a_link = [&](const Unit& unit) { return is_at_link(unit); };
        if (!level.is_free(cell) || level.at(cell).is_closed || !crowd.has_room(place, 1.5F) || moving_wall ||
            (std::any_of(units.begin(), units.end(), is_on_a_link) &&
             std::any_of(level.links.begin(), level.links.end(), is_near_link)))
            return;
        const steer::Vehicle<vec2> body{.position = place.point,
                                        .max_speed = random_.uniform(1.5F, 3.0F),
                                        .radius = random_.uniform(0.3F, 0.6F)};
        units.push_back(
            {.handle = crowd.add({.vehicle = body, .elevation = place.elevation}), .disturbed_at = -10});
    }

    void kill(std::size_t index) {
        const AgentHandle victim = units[index].handle;
        crowd.remove(victim);
        units[index] = units.back();
        units.pop_back();
        for (Unit& unit : units) {
            if (unit.last_errand && unit.last_errand->subject == decltype(Errand::subject)(victim)) {
                unit.last_errand.reset();
                if (crowd.queued_goal_count(unit.handle) > 0U) stop(unit);
            }
        }
    }

    void take_over(Unit& unit) {
        squad.remove(unit.handle);
        unit.is_in_squad = unit.loops = false;
    }

    void stop(Unit& unit) {
        take_over(unit);
        crowd.clear_goal(unit.handle);
        unit.last_errand.reset();
    }

    Errand any_errand(const Unit& unit) {
        const std::size_t kind = below(8);
        const Place place =
            kind == 0 ? level.place_in(rally_points_[below(rally_points_.size())]) : any_place_in(any_cell());
        if (kind < 4) return {place};
        Errand errand{place, below(2) == 0 ? 0.3F : random_.uniform(1.0F, 6.0F), below(4) != 0};
        const AgentHandle other = any_unit().handle;
        const Cell building = any_building();
        if (kind < 6 && other != unit.handle) errand.subject = other;
        if (kind == 6 && level.at(building).is_blocked && level.terrain != Terrain::tiles)
            errand.subject = building;
        return errand;
    }

    void assign(Unit& unit, const Errand& errand, bool is_queued) {
        const AgentHandle agent = unit.handle;
        const steer::ApproachOptions options{errand.needs_sight};
        unit.last_errand = errand;
        if (const auto* other = std::get_if<AgentHandle>(&errand.subject)) {
            is_queued ? crowd.queue_approach_agent(agent, *other, *errand.range, options)
                      : crowd.approach_agent(agent, *other, *errand.range, options);
        } else if (const auto* cell = std::get_if<Cell>(&errand.subject)) {
            const steer::ObstacleHandle building = level.at(*cell).obstacle;
            is_queued ? crowd.queue_approach_obstacle(agent, building, *errand.range, options)
                      : crowd.approach_obstacle(agent, building, *errand.range, options);
        } else if (const auto [point, elevation] = std::get<Place>(errand.subject); errand.range) {
            is_queued ? crowd.queue_approach_point(agent, point, *errand.range, elevation, options)
                      : crowd.approach_point(agent, point, *errand.range, elevation, options);
        } else {
            is_queued ? crowd.queue_goal(agent, point, elevation) : crowd.set_goal(agent, point, elevation);
        }
    }

    void give_order(Unit& unit) {
        const std::size_t kind = below(16);
        if (kind == 0) return void(crowd.pause(unit.handle));
        if (kind == 1) return void(crowd.hold_position(unit.handle));
        if (kind < 5) return void(crowd.resume(unit.handle));
        if (kind == 5) return stop(unit);
        take_over(unit);
        assign(unit, any_errand(unit), false);
        for (std::size_t more = kind < 9 ? kind - 5 : 0; more > 0; --more)
            assign(unit, any_errand(unit), true);
        unit.loops = kind == 8 && crowd.loop_goals(unit.handle);
    }

    void send_group() {
        const Errand errand = any_errand(units[0]);
        for (std::size_t left = 2 + below(10); left > 0; --left) {
            Unit& unit = any_unit();
            if (errand.subject == decltype(Errand::subject)(unit.handle)) continue;
            take_over(unit);
            assign(unit, errand, false);
        }
    }

    void send_squad() {
        for (int i = 0; i < 4 && squad.members().size() < 8; ++i) {
            Unit& unit = any_unit();
            stop(unit);
            unit.is_in_squad = squad.add(unit.handle);
        }
        squad.set_options({.shape = static_cast<steer::FormationShape>(below(5))});
        const Place goal = any_place_in(any_cell());
        squad.set_goal(goal.point, vec2(0), goal.elevation);
    }

    void change_priority(const Unit& unit) {
        steer::CrowdAgent<vec2> changed = body_of(unit);
        changed.priority = static_cast<std::int16_t>(below(3));
        crowd.set(unit.handle, changed);
    }

    void reload() {
        const steer::SaveOptions options{.exact = below(3) != 0};
        has_changed_level = true;
        if (steer::load(steer::save(crowd, options), crowd).status != steer::LoadStatus::ok ||
            steer::load(steer::save(squad, options), squad).status != steer::LoadStatus::ok)
            throw Fault("a save was refused", {});
        for (Unit& unit : units) {
            if (!options.exact) unit.disturbed_at = time;
        }
    }

    void change_interval(Unit& unit, std::size_t steps) {
        crowd.set_step_interval(unit.handle, static_cast<unsigned>(steps));
        unit.slowed_at = time;
    }

    void change_any_interval() {
        const std::size_t steps = below(2) == 0 ? 1 : below(5);  // compilers differ in the order of arguments
        change_interval(any_unit(), steps);
    }

    void shift_origin(vec2 origin) {
        if (origin == vec2(0)) return;
        has_changed_level = true;
        crowd.shift_origin(origin);
        squad.shift_origin(origin);
    }

    void change_dt() {
        dt = 1 / random_.uniform(15.0F, 60.0F);
        for (Unit& unit : units) unit.disturbed_at = time;
    }

    steer::Random random_;
    steer::TileGrid grid_{columns, rows};
    std::array<Cell, 3> rally_points_{};
    steer::ObstacleHandle wall_handle_{};
    vec2 wall_velocity_{0};
    std::array<steer::ChunkHandle, 9> chunks_{};
    vec2 next_shift_{0};
};

}  // namespace soak
