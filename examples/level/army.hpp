// An army that takes orders, and buildings that go up in its way. All the routing is the crowd's own.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include <steer/groups/crowd.hpp>
#include <steer/navigation/mesh_search.hpp>

#include "examples/level/melee.hpp"
#include "examples/level/muster.hpp"
#include "examples/level/town.hpp"

namespace level {

struct Army {
    using V = glm::vec2;
    static constexpr float dt = 1.0F / 30;
    static constexpr float building_side = 4;
    static constexpr float rest_seconds = 2;        // from arrival to the script's next order
    static constexpr float patience_seconds = 120;  // from an order to the next, if some never arrive
    static constexpr float building_seconds = 4;    // from an order to the script's building
    static constexpr std::size_t most_scripted_buildings = 4;
    static constexpr std::size_t most_wagons = 12;
    static constexpr float blast_radius = 8;

    struct Building {
        steer::ObstacleHandle handle;
        steer::Box<V> box;
    };

    steer::Crowd<V> crowd;
    steer::MeshSearch<V> search;
    steer::Random random;
    std::vector<Building> buildings;
    Melee melee;
    V goal{0};
    float reach = 0;  // the distance across the map
    bool is_scripted = true;
    float marched = 0;       // seconds since the last order
    float rested = 0;        // seconds since all arrived
    bool has_built = false;  // since the last order

    /// On our own map. One unit in 25 is a wagon, which drives, and is too wide for some of the gaps.
    Army(std::size_t units, std::uint32_t seed) : random{seed}, reach(steer::magnitude(town::size)) {
        constexpr std::size_t marsh_area = 1;
        for (const auto& shape : town::obstacles()) crowd.obstacles.add(shape);
        crowd.mesh.update(crowd.obstacles);
        crowd.mesh.add_area(town::marsh(), marsh_area);
        crowd.mesh.set_area_cost(marsh_area, 4);

        constexpr float spacing = 1.25F;
        const std::size_t wagons = std::min(units / 25, most_wagons);
        const V tents = town::camp.min + V(6, 0);  // the wagons stand behind them
        const steer::Cell cells((town::camp.max - tents) / spacing);
        for (const steer::Cell cell : cells_around({cells.x, cells.y}, cells / 2, units - wagons))
            enlist(tents + V(cell) * spacing, 0.4F);
        for (std::size_t i = 0; i < wagons; ++i) {
            const float row = static_cast<float>(i) - static_cast<float>(wagons - 1) / 2;
            add_wagon({town::camp.min.x + 1, steer::center(town::camp).y + 3 * row});
        }
        send(town::market);
    }

    /// On tiles, from an open cell. All units fit through a gap of one tile.
    Army(std::size_t units, std::uint32_t seed, const steer::TileGrid& grid, steer::Cell camp)
        : random{seed}, reach(steer::magnitude(V(grid.width(), grid.height()))) {
        crowd.mesh.update(grid);
        for (const steer::Cell cell : cells_around(grid, camp, units))
            enlist(V(cell) + 0.5F, random.uniform(0.3F, 0.45F));
        send(far_place());
    }

    void enlist(V position, float radius) {
        crowd.add({{.position = position, .max_speed = 5, .max_force = 20, .radius = radius}});
    }

    void add_wagon(V position) {
        crowd.add({.vehicle = {.position = position, .max_speed = 5, .max_force = 30, .mass = 5},
                   .turn_radius = 2.5F,
                   .box = {.front = 2.2F, .back = 0.6F, .width = 1.5F}});
    }

    /// Sets off a blast beside a random unit. It throws the nearest hardest, and the wagons least.
    void explode() {
        const V center = crowd.vehicle(static_cast<std::size_t>(random.next() % crowd.size())).position +
                         random.direction<V>() / 2.0F;
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            const V offset = crowd.vehicle(i).position - center;
            const float nearness = 1 - glm::length(offset) / blast_radius;
            if (nearness > 0) crowd.push(crowd.handle_at(i), steer::unit(offset) * (30 * nearness));
        }
    }

    /// All get the same goal, so they share one search, and stop as near to it as the others let them. It
    /// ends a fight.
    void send(V point) {
        goal = point;
        for (const Melee::Giant& giant : std::exchange(melee.giants, {})) crowd.remove(giant.agent);
        for (std::size_t i = 0; i < crowd.size(); ++i) crowd.set_goal(crowd.handle_at(i), goal);
        marched = rested = 0;
        has_built = false;
    }

    /// Puts a building on the route ahead, or near the army if no way is left to go.
    void build() {
        const V half(building_side / 2);
        const V center = place_ahead(5 * building_side).value_or(place_within(5 * building_side));
        const steer::Box<V> box{center - half, center + half};
        buildings.push_back({crowd.obstacles.add(box), box});
        has_built = true;
    }

    /// Puts a giant near the army, on free ground if a few tries find some.
    void add_giant() {
        const steer::MeshSearchOptions<float> body{2 * Melee::giant_radius};
        for (int tries = 0; tries < 100; ++tries) {
            const V place = place_within(40);
            const auto is_near = [&](const auto& agent) {
                return glm::distance(agent.vehicle.position, place) < 3 * body.radius;
            };
            const auto room = search.nearest(crowd.mesh, place, body);
            if (!room || room->point != place ||
                std::any_of(crowd.agents().begin(), crowd.agents().end(), is_near))
                continue;
            return melee.add_giant(crowd, place);
        }
    }

    void remove_building(std::size_t index) {
        crowd.obstacles.remove(buildings[index].handle);
        buildings.erase(buildings.begin() + static_cast<std::ptrdiff_t>(index));
    }

    [[nodiscard]] std::size_t count(steer::CrowdStatus status) const {
        std::size_t sum = 0;
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            const steer::AgentHandle unit = crowd.handle_at(i);
            sum += crowd.status(unit) == status && !melee.is_giant(unit) ? 1U : 0U;
        }
        return sum;
    }

    [[nodiscard]] steer::OrderProgress<V> progress(std::size_t unit) const {
        return crowd.progress(crowd.handle_at(unit)).value();
    }

    void step() {
        const bool was_fighting = !melee.giants.empty();
        melee.step(crowd, dt);
        if (was_fighting && melee.giants.empty()) send(goal);
        crowd.step(dt);
        marched += dt;
        rested = count(steer::CrowdStatus::moving) == 0 ? rested + dt : 0;
        if (!is_scripted || !melee.giants.empty()) return;
        if (rested >= rest_seconds || marched >= patience_seconds) send(far_place());
        if (has_built || marched < building_seconds) return;
        if (buildings.size() >= most_scripted_buildings) remove_building(0);
        build();
    }

private:
    /// A random place that the first unit can reach, or else its own.
    V place_within(float distance) {
        const steer::Vehicle<V>& unit = crowd.vehicle(0);
        const auto place = search.random_place(crowd.mesh, unit.position, distance, random, {unit.radius});
        return place ? place->point : unit.position;
    }

    /// The farthest of a few random places.
    V far_place() {
        const V here = crowd.vehicle(0).position;
        V farthest = here;
        for (int i = 0; i < 4; ++i) {
            const V place = place_within(reach);
            if (glm::distance(place, here) > glm::distance(farthest, here)) farthest = place;
        }
        return farthest;
    }

    /// The point this far along the route of the unit in front, unless a building there would cover the goal.
    [[nodiscard]] std::optional<V> place_ahead(float distance) const {
        std::optional<std::size_t> front;
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            if (progress(i).ahead.empty()) continue;
            if (!front || progress(i).length_left < progress(*front).length_left) front = i;
        }
        if (!front || progress(*front).length_left < distance + building_side) return {};
        V from = crowd.vehicle(*front).position;
        for (const V to : progress(*front).ahead) {
            const float leg = glm::distance(from, to);
            if (leg > distance) return from + (to - from) * (distance / leg);
            distance -= leg;
            from = to;
        }
        return {};
    }
};

}  // namespace level
