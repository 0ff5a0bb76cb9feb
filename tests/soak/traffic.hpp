#pragma once

// A second random game, in which people, tanks and cars share the streets of a town, and get hit. It judges
// them from their poses alone.

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "tests/soak/game.hpp"
#include "tests/support/vehicle_record.hpp"

namespace soak {

class Traffic {
public:
    using Body = steer::CrowdAgent<vec2>;

    struct Driver {
        AgentHandle handle;
        std::optional<vec2> goal{};  // the last of its order, if that is a plain one
        vec2 facing{0};
        bool has_arrived = false;  // since the world stopped changing
        float excused_until = 0;   // from the rules of motion, after a hit or a load
        support::VehicleRecord<vec2> record{};
    };

    steer::Crowd<vec2> crowd;
    steer::Obstacles<vec2> walls;  // the game's own copy
    std::vector<Driver> drivers;   // in the crowd's order
    float time = 0;
    float dt = 1.0F / 30;

    explicit Traffic(std::uint64_t seed) : random_{seed}, has_tiles_(seed % 2 == 0) {
        const vec2 size = vec2(lots) * lot_size;
        for (const Box& side : {Box{{-2, -2}, {size.x + 2, 0}}, Box{{-2, size.y}, size + 2.0F},
                                Box{{-2, 0}, {0, size.y}}, Box{{size.x, 0}, {size.x + 2, size.y}}}) {
            walls.add(side);
            if (!has_tiles_) crowd.obstacles.add(side);
        }
        for (int i = 0; i < 14; ++i) toggle_building();
        while (drivers.size() < 20) spawn();
    }

    // Makes the changes of one step. Each kind comes so many times a second.
    void play() {
        const auto happens = [&](float rate) { return random_.uniform(0.0F, 1.0F) < rate * dt; };
        if (drivers.size() < 30 && happens(0.3F)) spawn();
        if (drivers.size() > 10 && happens(0.15F)) kill(below(drivers.size()));
        if (happens(1)) give_order(any_driver());
        if (happens(0.03F)) send_squad();
        if (happens(0.1F)) toggle_building();
        if (happens(0.1F)) {
            const vec2 offset = random_.direction<vec2>();
            explode(body_of(any_driver()).vehicle.position + offset);
        }
        if (happens(0.1F)) change_speed(any_driver());
        if (happens(0.03F)) reload();
        if (happens(0.05F)) change_dt();
    }

    // Lets all go on who were told to stand.
    void calm_down() {
        for (Driver& driver : drivers) {
            crowd.resume(driver.handle);
            driver.has_arrived = false;
        }
    }

    // Throws at the first fault.
    void step() {
        squad_.step(crowd, dt);
        crowd.step(dt);
        time += dt;
        for (Driver& driver : drivers) {
            check_overlap(driver);
            check_motion(driver);
            check_status(driver);
        }
    }

    // The streets are wide enough for all to get anywhere.
    [[nodiscard]] const Driver* find_laggard() const {
        const auto lags = [](const Driver& driver) { return driver.goal && !driver.has_arrived; };
        const auto found = std::find_if(drivers.begin(), drivers.end(), lags);
        return found == drivers.end() ? nullptr : &*found;
    }

private:
    static constexpr glm::ivec2 lots{5, 4};
    static constexpr float lot_size = 28;
    static constexpr int tiles_per_lot = 4;  // a building covers the middle two by two

    static void demand(bool holds, const char* what, const Driver& driver) {
        if (!holds) throw Fault(what, driver.handle);
    }

    std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_.next() % count); }
    Driver& any_driver() { return drivers[below(drivers.size())]; }
    [[nodiscard]] const Body& body_of(const Driver& driver) const { return *crowd.find_agent(driver.handle); }

    // One random number in each statement, since compilers differ in the order of arguments.
    glm::ivec2 any_cell(glm::ivec2 size) {
        const std::size_t row = below(static_cast<std::size_t>(size.y));
        return {below(static_cast<std::size_t>(size.x)), row};
    }

    // Near the middle of an inner street.
    vec2 any_place() {
        const vec2 anywhere = random_.uniform(vec2(12), vec2(lots) * lot_size - 12.0F);
        const vec2 crossing = vec2(any_cell(lots - 1) + 1) * lot_size;
        const vec2 offset = random_.uniform(vec2(-2), vec2(2));
        return (below(2) == 0 ? vec2(anywhere.x, crossing.y) : vec2(crossing.x, anywhere.y)) + offset;
    }

    // It builds only where all can still stop.
    void toggle_building() {
        const glm::ivec2 lot = any_cell(lots);
        const Box box{(vec2(lot) + 0.25F) * lot_size, (vec2(lot) + 0.75F) * lot_size};
        auto& [own, theirs] =
            buildings_[static_cast<std::size_t>(lot.y) * lots.x + static_cast<std::size_t>(lot.x)];
        const auto is_near = [&](const Body& body) {
            const float speed = glm::length(body.vehicle.velocity);
            return support::gap_to<vec2>(body, box) <
                   1 + speed * (1 + speed / steer::max_acceleration(body.vehicle));
        };
        const bool had_one = walls.remove(own);
        if (!had_one && std::any_of(crowd.agents().begin(), crowd.agents().end(), is_near)) return;
        if (!had_one) own = walls.add(box);
        if (has_tiles_) {
            for (int i = 0; i < 4; ++i)
                grid_.set_blocked(lot * tiles_per_lot + glm::ivec2(1 + i % 2, 1 + i / 2), !had_one);
            crowd.mesh.update(grid_, {lot_size / tiles_per_lot});
        } else if (!crowd.obstacles.remove(theirs)) {
            theirs = crowd.obstacles.add(box);
        }
    }

    Body any_body() {
        const float speed = random_.uniform(3.0F, 8.0F);
        const std::array kinds{
            Body{},
            Body{.vehicle = {.max_turn_rate = 4}, .sidesteps = false},
            Body{.vehicle = {.max_turn_rate = 5}, .box = {0.3F, 0.3F, 0.7F}},
            Body{.vehicle = {.max_speed = speed, .max_force = 80, .mass = 20, .max_turn_rate = 0.8F},
                 .box = {3, 3, 3}},
            Body{.vehicle = {.max_speed = speed, .max_force = 40, .mass = 10},
                 .turn_radius = random_.uniform(3.0F, 5.0F),
                 .box = {3.6F, 0.9F, 2}},
            Body{.vehicle = {.max_speed = speed, .max_force = 20, .mass = 4, .radius = 1}, .turn_radius = 2}};
        return kinds[below(kinds.size())];
    }

    void spawn() {
        Body body = any_body();
        body.vehicle.position = any_place();
        body.vehicle.facing = random_.direction<vec2>();
        const auto is_near = [&](const Body& other) {
            return glm::distance(other.vehicle.position, body.vehicle.position) <
                   9 + glm::dot(other.vehicle.velocity, other.vehicle.velocity) /
                           steer::max_acceleration(other.vehicle);
        };
        if (std::any_of(crowd.agents().begin(), crowd.agents().end(), is_near)) return;
        drivers.push_back({crowd.add(body)});
        drivers.back().record.add({&body, 1}, {}, dt);
    }

    void kill(std::size_t index) {
        crowd.remove(drivers[index].handle);
        drivers[index] = drivers.back();
        drivers.pop_back();
    }

    void forget_order(Driver& driver) {
        squad_.remove(driver.handle);
        driver.goal.reset();
        driver.facing = vec2(0);
    }

    void give_order(Driver& driver) {
        const AgentHandle agent = driver.handle;
        const std::size_t kind = below(16);
        if (kind == 0) return void(crowd.pause(agent));
        if (kind == 1) return void(crowd.hold_position(agent));
        if (kind < 4) return void(crowd.resume(agent));
        forget_order(driver);
        crowd.clear_goal(agent);
        if (kind == 4) return;
        if (kind == 5) return void(crowd.approach_agent(agent, any_driver().handle, 5));
        if (kind == 6) return void(crowd.approach_point(agent, any_place(), 8));
        if (kind < 9) crowd.queue_goal(agent, any_place());
        crowd.queue_goal(agent, driver.goal.emplace(any_place()));
        if (below(2) == 0) crowd.set_goal_facing(agent, driver.facing = random_.direction<vec2>());
    }

    void send_squad() {
        for (int i = 0; i < 3 && squad_.members().size() < 6; ++i) {
            Driver& driver = any_driver();
            forget_order(driver);
            squad_.add(driver.handle);
        }
        squad_.set_goal(any_place());
    }

    // A blast may pass from body to body, so it excuses those farther off too.
    void explode(vec2 center) {
        for (Driver& driver : drivers) {
            const vec2 offset = body_of(driver).vehicle.position - center;
            if (glm::length(offset) < 10)
                crowd.push(driver.handle,
                           steer::unit(offset) * 15.0F * std::sqrt(body_of(driver).vehicle.mass));
            if (glm::length(offset) < 30) driver.excused_until = time + 4;
        }
    }

    void change_speed(const Driver& driver) {
        Body body = body_of(driver);
        body.vehicle.max_speed = random_.uniform(2.0F, body.vehicle.mass > 1 ? 8.0F : 3.0F);
        crowd.set(driver.handle, body);
    }

    void reload() {
        const steer::SaveOptions options{.exact = below(3) != 0};
        if (steer::load(steer::save(crowd, options), crowd).status != steer::LoadStatus::ok ||
            steer::load(steer::save(squad_, options), squad_).status != steer::LoadStatus::ok)
            throw Fault("a save was refused", {});
        if (!options.exact) excuse_all(3);  // it has no ways, so those who drive may skid
    }

    // Braking in shorter steps takes more room. A fifth of the force is kept in reserve, which covers that
    // unless the stop was within about four of the longer steps.
    void change_dt() {
        const float before = std::exchange(dt, 1 / random_.uniform(15.0F, 60.0F));
        excuse_all(std::max(0.1F, dt < before ? 4 * before : 0));
    }

    void excuse_all(float seconds) {
        for (Driver& driver : drivers) driver.excused_until = std::max(driver.excused_until, time + seconds);
    }

    void check_overlap(const Driver& driver) const {
        const Body& body = body_of(driver);
        const float allowed = -0.005F * body.vehicle.radius;
        for (const steer::Shape<vec2>& wall : walls.shapes())
            demand(support::gap_to(body, wall) > allowed, "in a wall", driver);
        for (const Body& other : crowd.agents()) {
            if (&other != &body && glm::distance(other.vehicle.position, body.vehicle.position) < 8)
                demand(support::gap_to(body, other) > 2 * allowed, "two overlap", driver);
        }
    }

    void check_motion(Driver& driver) {
        const Body& body = body_of(driver);
        support::VehicleRecord<vec2>& record = driver.record;
        demand(steer::is_finite(body.vehicle.position + body.vehicle.facing), "not finite", driver);
        record.slip = record.swerve = record.jolt = 0;
        record.add({&body, 1}, {}, dt);
        if (time < driver.excused_until) return;
        demand(record.slip < 0.01F, "slid sideways", driver);
        demand(record.swerve < 1.02F, "turned too sharply", driver);
        demand(record.jolt < 1.02F || body.vehicle.mass == 1, "too much force", driver);
    }

    void check_status(Driver& driver) const {
        if (!driver.goal || crowd.status(driver.handle) != steer::CrowdStatus::arrived) return;
        driver.has_arrived = true;
        const Body& body = body_of(driver);
        const auto is_in_the_way = [&](const Body& other) {
            return &other != &body && support::gap_to(body, other) < 8;
        };
        demand(glm::length(body.vehicle.velocity) <= body.vehicle.max_speed / 50, "arrived, and moving",
               driver);
        demand(driver.facing == vec2(0) || steer::angle_between(driver.facing, body.vehicle.facing) < 0.04F,
               "arrived at another heading", driver);
        demand(glm::distance(body.vehicle.position, *driver.goal) <= body.vehicle.radius / 2 ||
                   std::any_of(crowd.agents().begin(), crowd.agents().end(), is_in_the_way),
               "arrived short of its goal, with nobody in the way", driver);
    }

    steer::Random random_;
    bool has_tiles_;
    steer::TileGrid grid_{lots.x * tiles_per_lot, lots.y* tiles_per_lot};
    std::array<std::array<steer::ObstacleHandle, 2>, std::size_t{lots.x} * lots.y> buildings_{};
    steer::Squad<vec2> squad_;
};

}  // namespace soak
