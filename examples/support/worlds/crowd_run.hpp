// Plays a crowd's scene: the sim, the tests and the benchmarks share it.
#pragma once

#include <algorithm>
#include <variant>
#include <vector>

#include <steer/groups/crowd.hpp>

#include "examples/support/worlds/scene_run.hpp"

namespace sim {

/// A plan's shape in another precision.
template <steer::Vector2 V>
struct ConvertShape {
    using From = glm::dvec2;
    using T = steer::Scalar<V>;
    using Shape = steer::Shape<V>;

    Shape operator()(const steer::Circle<From>& s) const {
        return steer::Circle<V>{V(s.center), T(s.radius)};
    }
    Shape operator()(const steer::Box<From>& s) const { return steer::Box<V>{V(s.min), V(s.max)}; }
    Shape operator()(const steer::Plane<From>& s) const { return steer::Plane<V>{V(s.point), V(s.normal)}; }
    Shape operator()(const steer::Segment<From>& s) const {
        return steer::Segment<V>{V(s.from), V(s.to), T(s.radius)};
    }
    Shape operator()(const steer::OrientedBox<From>& s) const {
        return steer::OrientedBox<V>{V(s.center), V(s.half_size), V(s.facing)};
    }
    Shape operator()(const steer::Polygon<From>& s) const {
        return steer::Polygon<V>{std::vector<V>(s.points.begin(), s.points.end())};
    }
};

/// The sim plays in double. Float is what most games use, and takes the SIMD code.
template <steer::Vector2 V = glm::dvec2>
struct CrowdRun {
    using T = steer::Scalar<V>;

    CrowdPlan plan;
    steer::Crowd<V> crowd{};
    std::vector<steer::AgentHandle> handles{};  ///< By walker. Stale once it has left.
    steer::AgentHandle quarry{};
    int steps = 0;

    explicit CrowdRun(CrowdPlan scene) : plan(std::move(scene)) {
        for (const auto& shape : plan.obstacles) crowd.obstacles.add(std::visit(ConvertShape<V>{}, shape));
        if (plan.has_floors()) lay_floors();
        for (std::size_t i = 0; i < plan.walkers.size(); ++i) {
            const auto& [body, goal] = plan.walkers[i];
            const auto elevations = plan.has_floors() ? plan.elevations[i] : CrowdPlan::Elevations{};
            const auto [box, turn_radius, goal_facing] =
                plan.builds.empty() ? CrowdPlan::Build{} : plan.builds[i];
            handles.push_back(crowd.add(
                {.vehicle = {.position = V(body.position),
                             .max_speed = T(body.max_speed),
                             .max_force = T(body.max_force),
                             .radius = T(body.radius),
                             .response_time = T(body.response_time),
                             .facing = V(body.facing),
                             .max_turn_rate = box.width > 0 ? T(body.max_turn_rate) : steer::unlimited<T>},
                 .elevation = T(elevations.start),
                 .height = T(walker_height),
                 .turn_radius = T(turn_radius),
                 .box = {T(box.front), T(box.back), T(box.width)},
                 .softness = T(plan.softness)}));
            crowd.set_goal(handles.back(), V(goal), T(elevations.goal));
            if (goal_facing != glm::dvec2(0)) crowd.set_goal_facing(handles.back(), V(goal_facing));
        }
        if (!plan.quarry) return;
        quarry = crowd.add(
            {.vehicle = {.max_speed = T(plan.quarry->speed), .radius = 0}, .layers = 0, .scripted = true});
        move_quarry();
        for (const steer::AgentHandle chaser : handles) crowd.approach_agent(chaser, quarry, 0);
    }

    [[nodiscard]] double time() const { return steps * plan.dt; }

    /// Null once it has left.
    [[nodiscard]] const steer::Vehicle<V>* vehicle(std::size_t walker) const {
        return crowd.find_vehicle(handles[walker]);
    }

    /// Null once it has left.
    [[nodiscard]] const steer::CrowdAgent<V>* agent(std::size_t walker) const {
        return crowd.find_agent(handles[walker]);
    }

    [[nodiscard]] bool has_arrived(std::size_t walker) const {
        const steer::CrowdAgent<V>* found = agent(walker);
        if (found == nullptr) return true;
        if (plan.quarry) return crowd.is_in_range(handles[walker]);
        const bool is_on_its_floor =
            !plan.has_floors() || std::abs(static_cast<double>(found->elevation) -
                                           plan.elevations[walker].goal) < walker_height / 2;
        const glm::dvec2 facing = plan.builds.empty() ? glm::dvec2(0) : plan.builds[walker].goal_facing;
        const bool is_askew =
            facing != glm::dvec2(0) && steer::angle_between(facing, glm::dvec2(found->vehicle.facing)) > 0.05;
        return is_on_its_floor && !is_askew &&
               glm::distance(glm::dvec2(found->vehicle.position), plan.walkers[walker].goal) <=
                   plan.tolerance;
    }

    [[nodiscard]] std::size_t arrivals() const { return count_arrivals(*this); }
    [[nodiscard]] bool is_done() const { return is_all_done(*this); }
    [[nodiscard]] bool is_over() const { return plan.quarry ? time() >= plan.deadline : has_ended(*this); }

    void step() {
        step_run(*this);
        if (plan.quarry) move_quarry();
    }

private:
    void move_quarry() {
        const auto [orbit, speed] = *plan.quarry;
        const glm::dvec2 outward = plan.quarry->outward_at(time());
        crowd.move(quarry, V(outward * orbit), V(steer::perpendicular(outward) * speed));
    }

    /// A scene's elevations only choose a floor, so this also makes them exact.
    void lay_floors() {
        crowd.mesh.set_polygons({.vertices = {plan.floors.vertices.begin(), plan.floors.vertices.end()},
                                 .faces = plan.floors.faces,
                                 .baked_radius = T(plan.floors.baked_radius)});
        const auto settle = [&](glm::dvec2 point, double& elevation) {
            if (const auto floor = crowd.mesh.elevation({V(point), T(elevation)}))
                elevation = static_cast<double>(*floor);
        };
        for (std::size_t i = 0; i < plan.walkers.size(); ++i) {
            settle(plan.walkers[i].vehicle.position, plan.elevations[i].start);
            settle(plan.walkers[i].goal, plan.elevations[i].goal);
        }
    }
};

}  // namespace sim
