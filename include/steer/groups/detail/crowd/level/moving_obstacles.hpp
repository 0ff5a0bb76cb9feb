#pragma once

// How a crowd's agents get out of the way of obstacles that move. Routes know only where those are now.

#include <cstdint>
#include <optional>
#include <utility>

#include <steer/agent/blend.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/groups/detail/crowd/level/line_of_sight.hpp>

namespace steer::detail::inline STEER_ISA {

// Copies of the obstacles that a game has shifted since the last step without saying how fast they go, each
// with the velocity that the shift shows.
template <Vector V>
struct SlidingObstacles {
    Obstacles<V> set{};
    std::uint64_t fingerprint = 0;  // of the game's set in the last step

    // A wall that outruns all agents has more likely been put somewhere else, so `top_speed()` is the limit.
    template <std::invocable TopSpeed>
    void update(const Obstacles<V>& obstacles, Scalar<V> dt, const TopSpeed& top_speed) {
        if (!set.shapes().empty()) set = {};
        const std::uint64_t before = std::exchange(fingerprint, obstacles.fingerprint());
        if (before == fingerprint) return;
        std::optional<Scalar<V>> speed_limit;
        ObstacleEdit<V> last;  // a move is a removal and then an insertion
        Internals::journal(obstacles).for_each_since(before, [&](const ObstacleEdit<V>& edit) {
            const ObstacleEdit<V> removal = std::exchange(last, edit);
            const auto index = obstacles.index_of(edit.handle);
            if (!index || removal.handle != edit.handle || removal.adds_wall || !removal.removes_wall ||
                obstacles.velocity(*index) != V(0))
                return;
            const V velocity = (center(edit.box) - center(removal.box)) / dt;
            if (!speed_limit) speed_limit = top_speed();
            if (velocity != V(0) && magnitude(velocity) <= *speed_limit) add(obstacles, *index, velocity);
        });
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.fingerprint); }

private:
    void add(const Obstacles<V>& obstacles, std::size_t index, V velocity) {
        const ObstacleHandle copy = set.add(obstacles.shapes()[index]);
        set.set_velocity(copy, velocity);
        set.set_layers(copy, obstacles.layers(index));
        set.set_elevations(copy, obstacles.elevations(index));
    }
};

// Puts a dodge before the wish, if the first obstacle of a set that the agent would touch is one that moves.
template <Vector V, GroundOf<V> Level>
STEER_RARE void dodge_moving_obstacles(const CrowdAgent<V>& agent, const Level& ground,
                                       const Obstacles<V>& obstacles, Steering<V>& wish) {
    const Vehicle<V>& vehicle = agent.vehicle;
    if (obstacles.speed_bound() == 0 || agent.scripted || !(max_acceleration(vehicle) > 0)) return;
    const auto margin = 2 * vehicle.radius;  // room for a neighbor who must get out of the way too
    const auto threat = first_threat(vehicle, obstacles, vehicle.radius + margin);
    if (!threat || threat->velocity == V(0)) return;
    const std::size_t index = *obstacles.index_of(threat->obstacle);
    if ((obstacles.layers(index) & agent.obstacle_mask) != 0 &&
        is_on_floor(ground, obstacles.elevations(index), agent.elevation))
        wish = priority(avoid_obstacles(vehicle, obstacles, {.margin = margin}), wish);
}

}  // namespace steer::detail::inline STEER_ISA
