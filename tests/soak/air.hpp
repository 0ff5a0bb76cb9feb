#pragma once

// A random game in the air, with balls, ships and planes among rocks, voxels and triangles. It has spawns,
// deaths, orders, hits, changes to the level, saves and a changing dt. It checks overlap and statuses in each
// step.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <steer/saving/save.hpp>

#include "tests/soak/oracle.hpp"
#include "tests/support/air_play.hpp"
#include "tests/support/hangar.hpp"

namespace soak {

class Air {
public:
    using V = glm::vec3;

    struct Flier {
        steer::AgentHandle handle;
        std::optional<V> goal{};   // the last of its order, if that is a plain one
        bool has_arrived = false;  // since the world stopped changing
    };

    float time = 0;

    explicit Air(std::uint64_t seed) : random_{seed} {
        crowd_.obstacles = support::hangar<V>(9);
        crowd_.volume.update(crowd_.obstacles);
        if (seed % 3 == 0) crowd_.search_budget = 2000;
        for (std::size_t plot = 0; plot < plots_.size(); ++plot) rebuild(plot);
        while (fliers_.size() < 30) spawn();
    }

    void play() {
        if (happens(2) && fliers_.size() < 40) spawn();
        if (happens(4) && fliers_.size() > 10) {
            std::swap(any_flier(), fliers_.back());
            crowd_.remove(fliers_.back().handle);
            fliers_.pop_back();
        }
        if (happens(0.5F)) give_order(any_flier());
        if (happens(8)) {
            const V impulse = random_.direction<V>() * 8.0F;
            crowd_.push(any_flier().handle, impulse);
        }
        if (happens(3)) rebuild(random_.next() % plots_.size());
        if (happens(15)) dt_ = 1 / random_.uniform(15.0F, 60.0F);
        if (happens(15) &&
            steer::load(steer::save(crowd_, {.exact = random_.next() % 2 == 0}), crowd_).status !=
                steer::LoadStatus::ok)
            throw Fault("a save did not load", {});
    }

    void calm_down() {
        for (Flier& flier : fliers_) {
            crowd_.resume(flier.handle);
            flier.has_arrived = false;
        }
    }

    void step() {
        record_.step(crowd_, dt_);
        time += dt_;
        if (record_.overlap > 0.005F) throw Fault("something overlaps", {});
        for (Flier& flier : fliers_) check(flier);
    }

    [[nodiscard]] const Flier* find_laggard() const {
        const auto found = std::find_if(fliers_.begin(), fliers_.end(),
                                        [](const Flier& each) { return each.goal && !each.has_arrived; });
        return found == fliers_.end() ? nullptr : &*found;
    }

private:
    struct Plot {
        steer::ObstacleHandle rock{};
        steer::PartHandle part{};
    };

    // About once in so many seconds.
    bool happens(float seconds) { return random_.uniform(0.0F, seconds) < dt_; }

    Flier& any_flier() { return fliers_[random_.next() % fliers_.size()]; }

    // Nothing is ever built there: it is in the hangar, or far outside the plots. A few are shared.
    V any_goal() {
        if (random_.next() % 4 == 0) return {static_cast<float>(random_.next() % 2) * 45, 0, 0};
        return random_.next() % 3 == 0 ? random_.uniform(V(-6), V(6)) : random_.direction<V>() * 45.0F;
    }

    // A plot is a cube at one of the hangar's corners. Nothing is built near anyone.
    void rebuild(std::size_t index) {
        const V middle = V(index % 2, index / 2 % 2, index / 4) * 30.0F - 15.0F;
        Plot& plot = plots_[index];
        crowd_.obstacles.remove(plot.rock);
        crowd_.volume.remove(plot.part);
        const auto is_near = [&](const auto& agent) {
            return glm::distance(agent.vehicle.position, middle) <
                   11 + 3 * glm::length(agent.vehicle.velocity);
        };
        if (std::any_of(crowd_.agents().begin(), crowd_.agents().end(), is_near)) return;
        steer::Voxels<float> voxels{.origin = middle - 5.0F};
        std::vector<V> corners;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < 36; ++i) {
            corners.push_back(middle + random_.uniform(V(-5), V(5)));
            voxels.cells.emplace_back(corners.back() - voxels.origin);
            indices.push_back(i);
        }
        const std::uint64_t kind = random_.next() % 3;
        if (kind == 0)
            plot.rock = crowd_.obstacles.add(steer::Sphere<V>{middle, random_.uniform(2.0F, 6.0F)});
        if (kind != 0)
            plot.part = (kind == 1 ? crowd_.volume.add(voxels) : crowd_.volume.add(corners, indices)).part;
    }

    void spawn() {
        steer::CrowdAgent<V> agent{{.position = any_goal(),
                                    .max_speed = random_.uniform(4.0F, 9.0F),
                                    .radius = random_.uniform(0.3F, 1.0F)}};
        const std::uint64_t kind = random_.next() % 8;
        if (kind < 4) agent.vehicle.max_turn_rate = random_.uniform(2.0F, 5.0F);
        agent.vehicle.has_main_engine = kind < 2;
        agent.vehicle.min_speed = kind == 2 ? 2 : 0;
        agent.sidesteps = kind != 3;
        const auto is_near = [&](const auto& other) {
            return glm::distance(other.vehicle.position, agent.vehicle.position) <
                   2.5F + 3 * glm::length(other.vehicle.velocity);
        };
        if (std::any_of(crowd_.agents().begin(), crowd_.agents().end(), is_near)) return;
        give_order(fliers_.emplace_back(Flier{crowd_.add(agent)}));
    }

    void give_order(Flier& flier) {
        const std::uint64_t kind = random_.next() % 12;
        if (kind == 0) return void(crowd_.pause(flier.handle));
        if (kind == 1) return void(crowd_.hold_position(flier.handle));
        flier.goal.reset();
        crowd_.clear_goal(flier.handle);
        if (kind == 2) return void(crowd_.approach_agent(flier.handle, any_flier().handle, 3));
        if (kind == 3) return void(crowd_.approach_point(flier.handle, any_goal(), 5));
        if (kind < 6) crowd_.queue_goal(flier.handle, any_goal());
        crowd_.queue_goal(flier.handle, flier.goal.emplace(any_goal()));
    }

    void check(Flier& flier) const {
        const steer::Vehicle<V>& body = *crowd_.find_vehicle(flier.handle);
        if (!steer::is_finite(body.position + body.facing + body.up)) throw Fault("not finite", flier.handle);
        if (!flier.goal || crowd_.status(flier.handle) != steer::CrowdStatus::arrived) return;
        flier.has_arrived = true;
        const float reach =
            body.radius / 4 + 3 * body.min_speed * (1 / body.max_turn_rate + body.response_time);
        if (glm::distance(body.position, *flier.goal) > reach &&
            crowd_.agents_in_circle(body.position, reach + 3 * body.radius).size() == 1)
            throw Fault("arrived short of its goal, with nobody in the way", flier.handle);
    }

    steer::Random random_;
    steer::Crowd<V> crowd_;
    std::vector<Flier> fliers_;
    std::array<Plot, 8> plots_{};
    support::AirRecord record_;
    float dt_ = 1.0F / 30;
};

}  // namespace soak
