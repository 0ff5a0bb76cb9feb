#pragma once

// A random game in which soft and hard agents chase a player through a town, or take other orders, with
// spawns, deaths, blasts, buildings, saves and a changing dt. It checks walls, hard pairs and speeds in each
// step.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <steer/saving/save.hpp>

#include "tests/soak/oracle.hpp"

namespace soak {

class Hordes {
public:
    struct Chaser {
        steer::AgentHandle handle;
        std::optional<vec2> goal{};  // in place of the player
    };

    float time = 0;

    // Houses stand in rows, and the streets between them are wide enough for anyone.
    explicit Hordes(std::uint64_t seed) : random_{seed}, has_floor_(seed % 2 == 0) {
        if (has_floor_)
            crowd_.mesh.set_polygons({.vertices = {{-30, 0, -30}, {30, 0, -30}, {30, 9, 30}, {-30, 9, 30}},
                                      .faces = {{0, 1, 2, 3}}});
        for (int i = 0; i < 16; ++i) houses_.push_back(build(i));
        player_ = crowd_.add({.vehicle = {.max_speed = 4, .max_force = 1000, .mass = 50}});
        hard_share_ = random_.uniform(-0.2F, 0.2F);
        softness_ = random_.uniform(0.2F, 0.7F);
        for (int i = 0; i < 300; ++i) spawn();
    }

    void play() {
        if (happens(4)) crowd_.set_goal(player_, crossing());
        if (happens(0.2F) && chasers_.size() < 300) spawn();
        if (happens(0.3F)) {
            std::swap(any_chaser(), chasers_.back());
            crowd_.remove(chasers_.back().handle);
            chasers_.pop_back();
        }
        if (happens(1)) give_order(any_chaser());
        if (happens(10)) blast();
        if (happens(5)) rebuild();
        if (happens(15)) dt_ = 1 / random_.uniform(15.0F, 90.0F);
        if (happens(20) &&
            steer::load(steer::save(crowd_, {.exact = random_.next() % 2 == 0}), crowd_).status !=
                steer::LoadStatus::ok)
            throw Fault("a save did not load", {});
    }

    // All who had another order now chase too, as the pack may stand on their goals.
    void calm_down() {
        crowd_.hold_position(player_);
        for (Chaser& chaser : chasers_) {
            chaser.goal.reset();
            crowd_.approach_agent(chaser.handle, player_, 0.2F);
        }
    }

    void step() {
        crowd_.step(dt_);
        time += dt_;
        for (std::size_t i = 0; i < crowd_.size(); ++i) check(i);
    }

    // One who is neither in range nor held up by others.
    [[nodiscard]] const Chaser* find_laggard() const {
        const auto lags = [&](const Chaser& chaser) {
            const auto progress = *crowd_.progress(chaser.handle);
            return !crowd_.is_in_range(chaser.handle) &&
                   (progress.delay == steer::Delay::unreachable ||
                    glm::distance(crowd_.find_vehicle(chaser.handle)->position,
                                  crowd_.find_vehicle(player_)->position) > 18);
        };
        const auto found = std::find_if(chasers_.begin(), chasers_.end(), lags);
        return found == chasers_.end() ? nullptr : &*found;
    }

private:
    // About once in so many seconds.
    bool happens(float seconds) { return random_.uniform(0.0F, seconds) < dt_; }

    Chaser& any_chaser() { return chasers_[random_.next() % chasers_.size()]; }

    vec2 crossing() {
        const auto index = static_cast<int>(random_.next() % 9);
        return vec2(glm::ivec2(index % 3, index / 3) - 1) * 12.0F;
    }

    steer::Shape<vec2> house_on(int plot) {
        const vec2 middle = vec2(glm::ivec2(plot % 4, plot / 4)) * 12.0F - 18.0F;
        const vec2 half = random_.uniform(vec2(0.1F), vec2(4.5F));
        if (random_.next() % 4 == 0) return steer::Circle<vec2>{middle, half.x};
        return steer::Box<vec2>{middle - half, middle + half};
    }

    // Nothing is built near anyone.
    steer::ObstacleHandle build(int plot) {
        const steer::Shape<vec2> house = house_on(plot);
        const auto is_near = [&](const auto& agent) {
            return steer::nearest(house, agent.vehicle.position).distance < 1.5F;
        };
        return std::any_of(crowd_.agents().begin(), crowd_.agents().end(), is_near)
                   ? steer::ObstacleHandle{}
                   : crowd_.obstacles.add(house);
    }

    void rebuild() {
        const std::size_t plot = random_.next() % houses_.size();
        if (!crowd_.obstacles.remove(houses_[plot])) houses_[plot] = build(static_cast<int>(plot));
    }

    void spawn() {
        const vec2 place = random_.uniform(vec2(-28), vec2(28));
        const float elevation = has_floor_ ? (place.y + 30) * 0.15F : 0;
        const float radius = random_.next() % 30 == 0 ? 0.9F : random_.uniform(0.28F, 0.36F);
        if (!crowd_.has_room({place, elevation}, radius + 1) ||
            steer::nearest(crowd_.obstacles, place, radius))
            return;
        const float mass = radius * radius * 10;
        chasers_.push_back(
            {crowd_.add({.vehicle = {.position = place,
                                     .max_speed = random_.uniform(1.5F, 3.0F),
                                     .max_force = 15 * mass,
                                     .mass = mass,
                                     .radius = radius},
                         .elevation = elevation,
                         .sidesteps = random_.next() % 8 != 0,
                         .softness = random_.uniform(0.0F, 1.0F) < hard_share_ ? 0 : softness_})});
        crowd_.approach_agent(chasers_.back().handle, player_, 0.2F);
    }

    void give_order(Chaser& chaser) {
        chaser.goal = chaser.goal ? std::nullopt : std::optional(crossing());
        chaser.goal ? crowd_.set_goal(chaser.handle, *chaser.goal)
                    : crowd_.approach_agent(chaser.handle, player_, 0.2F);
    }

    void blast() {
        const vec2 center = crowd_.find_vehicle(player_)->position;
        for (const steer::AgentHandle agent : crowd_.agents_in_circle(center, 6))
            crowd_.push(agent, steer::unit(crowd_.find_vehicle(agent)->position - center) * 12.0F);
    }

    void check(std::size_t i) const {
        const steer::CrowdAgent<vec2>& agent = crowd_.agents()[i];
        const steer::Vehicle<vec2>& body = agent.vehicle;
        const auto require = [&](bool holds, const char* fault) {
            if (!holds) throw Fault(fault, crowd_.handle_at(i));
        };
        require(glm::length(body.velocity) < 50, "it is faster than three blasts make it, or not finite");
        require(!steer::nearest(crowd_.obstacles, body.position, body.radius * 0.99F), "it is in a wall");
        require(!has_floor_ || steer::detail::largest_component(body.position) <= 30 - body.radius * 0.99F,
                "it is off the ground");
        for (std::size_t k = 0; k < i && agent.softness == 0; ++k) {
            const steer::CrowdAgent<vec2>& other = crowd_.agents()[k];
            require(other.softness > 0 || glm::distance(body.position, other.vehicle.position) >
                                              (body.radius + other.vehicle.radius) * 0.998F,
                    "two hard agents overlap");
        }
    }

    steer::Random random_;
    bool has_floor_;
    steer::Crowd<vec2> crowd_;
    steer::AgentHandle player_;
    std::vector<Chaser> chasers_;
    std::vector<steer::ObstacleHandle> houses_;
    float hard_share_ = 0;
    float softness_ = 0;
    float dt_ = 1.0F / 30;
};

}  // namespace soak
