#pragma once

// How boids that cannot see the leader get around what is in the way.
//
// Finding a detour takes up to dozens of casts across the level, while the answer changes slowly. So the
// boids take turns to look, and each keeps its direction until its next turn.

#include <cmath>
#include <cstddef>
#include <vector>

#include <steer/core/callback.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/core/detail/reset_on_move.hpp>
#include <steer/groups/detail/flock/guidance.hpp>

namespace steer::detail::inline STEER_ISA {

// A detour fades in between the flock's core and its rim.
template <Vector V>
Scalar<V> detour_strength(V position, V leader, Scalar<V> flock_radius) {
    return share(magnitude(leader - position) - flock_radius * flock_core<Scalar<V>>, flock_radius / 4);
}

// The direction past the end of the obstacle between the boid and the leader, or zero if the boid needs none
// or finds none. The casts are long, so this tries only a coarse fan of directions, and takes the first clear
// one.
template <Vector V, ObstaclesOf<V> Set>
V find_detour(const Vehicle<V>& boid, V leader, Scalar<V> flock_radius, const Set& obstacles) {
    using T = Scalar<V>;
    if (detour_strength(boid.position, leader, flock_radius) == 0) return V(0);
    const T distance = magnitude(leader - boid.position);
    const V forward = unit(leader - boid.position);
    const auto cast_along = [&](V direction, T length) {
        return cast(obstacles, Sweep<V>{boid.position, boid.position + direction * length, boid.radius});
    };
    const auto hit = cast_along(forward, distance);
    if (!hit) return V(0);

    constexpr int rays = 8;  // to each side, spread over half a turn
    // The side that the boid already flies toward is tried this many rays ahead, so that the boid does not
    // dither.
    constexpr int head_start = 3;
    // A direction is clear if the whole flock could pass the obstacle that way, with room to spare.
    const T length = lesser(distance, hit->distance + 3 * flock_radius);
    const auto turns = sides(forward, side_toward(boid.velocity, forward));
    for (int round = 1; round <= rays + head_start; ++round) {
        for (std::size_t side = 0; side < turns.size(); ++side) {
            const int ray = side == 0 ? round : round - head_start;
            if (ray < 1 || ray > rays) continue;
            const T angle = pi<T> * static_cast<T>(ray) / rays;
            const V direction = turned(forward, turns[side], angle);
            if (!cast_along(direction, length)) return direction;
        }
    }
    return V(0);
}

// Each boid's latest detour, by index, and whose turn it is to look again.
template <Vector V>
class Detours {
public:
    using T = Scalar<V>;

    // Calls `find(index)` for the boids whose turn it is. `travel` is how far a boid can fly in this step.
    void update(std::size_t boids, T travel, T flock_radius, Callback<V(std::size_t)> find,
                ParallelFor parallel_for) {
        // A detour leaves room for the whole flock, so a larger flock can fly farther on an old one.
        constexpr T looks_per_flock_radius = 32;
        const T part = share(travel * looks_per_flock_radius, flock_radius);
        const auto turns = lesser(static_cast<std::size_t>(std::ceil(part * static_cast<T>(boids))), boids);
        directions_.resize(boids, V(0));
        if (turns == 0) return;
        const std::size_t first = next_;
        run(parallel_for, turns, [&](std::size_t begin, std::size_t end) {
            for (std::size_t turn = begin; turn < end; ++turn) {
                const std::size_t index = (first + turn) % boids;
                directions_[index] = find(index);
            }
        });
        next_ = (first + turns) % boids;
    }

    // The wish of the boid at an index. It has no opinion if the boid has no detour.
    [[nodiscard]] Steering<V> wish(std::size_t index, const Vehicle<V>& boid, V leader,
                                   T flock_radius) const {
        if (index >= directions_.size() || directions_[index] == V(0)) return {};
        return {directions_[index] * boid.max_speed, detour_strength(boid.position, leader, flock_radius)};
    }

    // Mirrors the removal of a boid, whose index the boid at `last` takes.
    void remove(std::size_t index, std::size_t last) {
        if (index >= directions_.size()) return;
        directions_[index] = last < directions_.size() ? directions_[last] : V(0);
        directions_.resize(lesser(directions_.size(), last));
    }

    // Forgets all detours, and keeps room for this many.
    void clear(std::size_t room) {
        directions_.clear();
        directions_.reserve(room);
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.directions_, self.next_); }

    [[nodiscard]] bool finish_loading() const {
        return all_of(directions_, [](V direction) { return squared(direction) < 2; });
    }

private:
    std::vector<V> directions_;  // It lacks the boids that were added since the last update.
    ResetOnMove<std::size_t> next_;
};

}  // namespace steer::detail::inline STEER_ISA
