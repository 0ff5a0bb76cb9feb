#pragma once

// Lists the agents and walls near one agent. A gap is always the distance between surfaces, not centers.

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <span>

#include <steer/geometry/obstacles.hpp>
#include <steer/groups/detail/crowd/solver/snapshot.hpp>

namespace steer::detail::inline STEER_ISA {

inline constexpr std::size_t most_neighbors = 32;
inline constexpr std::size_t most_walls = 8;
inline constexpr std::size_t most_constraints = most_neighbors + most_walls;

// A neighbor or a wall that will not dodge may also speed up.
inline constexpr float closing_margin = 1.25F;

template <Vector V>
struct NearWall {
    V toward;  // the unit direction from the agent to the wall
    Scalar<V> gap;
    Scalar<V> closing = 0;  // the speed at which the wall comes toward the agent
};

// Visits the nearest point of a polygon. A concave one can jut past the wall through that, and each side that
// does gives another.
template <Vector2 V, std::invocable<const Hit<V>&> Visit>
void for_each_polygon_wall(const Shape<V>& shape, ObstacleHandle handle, const SolverAgent<V>& self,
                           const Obstacles<V>& obstacles, Scalar<V> reach, const Visit& visit) {
    const auto hit = nearest_of_one(obstacles, shape, handle, self.position, reach);
    if (!hit) return;
    visit(*hit);
    if (hit->distance <= 0) return;
    const auto tolerance = self.radius / 1000;
    const auto juts = [&](V end) { return detail::dot(end - hit->point, hit->normal) > tolerance; };
    for_each_side_near(obstacles, *std::get_if<Polygon<V>>(&shape), handle, self.position, reach,
                       [&](const Segment<V>& side) {
                           if (juts(side.from) || juts(side.to)) visit(nearest(side, self.position));
                       });
}

// The lists have a fixed size, so they never allocate. If they overflow, they keep the nearest.
template <Vector V>
class Neighborhood {
public:
    using T = Scalar<V>;

    static constexpr std::uint32_t most_candidates = 63;  // the bits of a mask, but for one

    void clear() {
        neighbor_count_ = wall_count_ = 0;
        complete_within_ = unlimited<T>;
    }

    // Adds the candidates whose bits are set. False, and no change, if they do not fit. After the last
    // possible candidate must come some agent, which only pads the list.
    bool add_neighbors(std::uint64_t bits, const std::uint32_t* candidates) {
        const std::size_t count = neighbor_count_ + static_cast<std::size_t>(std::popcount(bits));
        if (count > most_neighbors) return false;
        // It goes on past the last bit, because a loop that ends there would be mispredicted.
        for (std::size_t at = neighbor_count_; at < count; at += stride) {
            STEER_UNROLL
            for (std::size_t i = 0; i < stride; ++i, bits &= bits - 1)
                neighbors_[at + i] = candidates[std::countr_zero(bits | std::uint64_t{1} << most_candidates)];
        }
        neighbor_count_ = count;
        return true;
    }

    // Adds one neighbor of the agent at the sorted index `self`.
    void add_neighbor(const Snapshot<V>& snapshot, std::uint32_t self, std::uint32_t other) {
        neighbors_[neighbor_count_++] = other;
        if (neighbor_count_ > most_neighbors) drop_farthest(snapshot, self);
    }

    // Drops the neighbors that the agent at a sorted index does not heed.
    void drop_ignored(const Snapshot<V>& snapshot, std::uint32_t at) {
        const auto ignored = [&](std::uint32_t i) {
            return !snapshot.agents[at].heeds(snapshot.agents[i]) || snapshot.agents[i].is_soft ||
                   !snapshot.share_a_floor(at, i);
        };
        neighbor_count_ = static_cast<std::size_t>(
            std::remove_if(neighbors_.data(), neighbors_.data() + neighbor_count_, ignored) -
            neighbors_.data());
    }

    // Lists the obstacles that the agent heeds within a gap of `sight`, each as the straight wall through its
    // nearest point.
    STEER_RARE void find_walls(const SolverAgent<V>& self, const Obstacles<V>& obstacles, T sight) {
        find_walls(self, obstacles, sight, [](ObstacleHandle) { return true; });
    }

    // The same for some of them.
    template <std::predicate<ObstacleHandle> Matters>
    void find_walls(const SolverAgent<V>& self, const Obstacles<V>& obstacles, T sight,
                    const Matters& matters) {
        const T reach = self.radius + sight_for(self, sight, obstacles.speed_bound());
        obstacles.for_each_near(self.position, reach, [&](const Shape<V>& shape, ObstacleHandle handle) {
            if ((obstacles.layers(*obstacles.index_of(handle)) & self.obstacle_mask) != 0 && matters(handle))
                add_walls_of(shape, handle, self, obstacles, sight);
        });
    }

    // The same for one of the obstacles.
    void add_walls_of(const Shape<V>& shape, ObstacleHandle handle, const SolverAgent<V>& self,
                      const Obstacles<V>& obstacles, T sight) {
        const V velocity = velocity_of(obstacles, handle);
        if (velocity != V(0)) sight = sight_for(self, sight, magnitude(velocity));
        const auto add = [&](const Hit<V>& hit) {
            if (hit.distance - self.radius < sight)
                add_wall(
                    {-hit.normal, hit.distance - self.radius, greater(detail::dot(velocity, hit.normal), 0)});
        };
        if constexpr (Vector2<V>) {
            if (std::holds_alternative<Polygon<V>>(shape))
                return for_each_polygon_wall(shape, handle, self, obstacles, self.radius + sight, add);
        }
        add(nearest(shape, self.position));
    }

    // Adds a wall that is not solid, and may have appeared at any moment. An agent that has no room to stop
    // for it only brakes as hard as it can.
    void add_soft_wall(NearWall<V> wall, const SolverAgent<V>& self, T dt) {
        const T slowed = 1 - share(braking_share<T> * self.acceleration * dt, magnitude(self.velocity));
        const T least_approach = detail::dot(self.velocity, wall.toward) * slowed;
        if (least_approach * dt > greater(wall.gap, 0))
            wall = {wall.toward, lesser(wall.gap, 0), -least_approach / T(closing_margin)};
        add_wall(wall);
    }

    void add_wall(const NearWall<V>& wall) {
        if (wall_count_ < most_walls) {
            walls_[wall_count_++] = wall;
            return;
        }
        const auto nearer = [](const NearWall<V>& a, const NearWall<V>& b) { return a.gap < b.gap; };
        NearWall<V>& farthest = *std::max_element(walls_.begin(), walls_.end(), nearer);
        leave_out_walls_beyond(greater(farthest.gap, wall.gap));
        if (nearer(wall, farthest)) farthest = wall;
    }

    // An agent may use half of the gap to another agent, but all of the gap to a wall.
    void leave_out_walls_beyond(T gap) { complete_within_ = lesser(complete_within_, 2 * gap); }

    // Sorted indices into the snapshot.
    [[nodiscard]] std::span<const std::uint32_t> neighbors() const {
        return {neighbors_.data(), neighbor_count_};
    }
    [[nodiscard]] std::span<const NearWall<V>> walls() const { return {walls_.data(), wall_count_}; }
    [[nodiscard]] std::span<NearWall<V>> walls() { return {walls_.data(), wall_count_}; }

    [[nodiscard]] T deepest_gap() const {
        T least = 0;
        for (const NearWall<V>& wall : walls()) least = lesser(least, wall.gap);
        return least;
    }

    // Past the end of the list this is some agent, so that a SIMD lane always has something to read.
    [[nodiscard]] std::uint32_t neighbor(std::size_t row) const { return neighbors_[row]; }

    // Every agent within this gap is listed, and every wall within half of it.
    [[nodiscard]] T complete_within() const { return complete_within_; }

private:
    static constexpr std::size_t stride = 8;  // of `add_neighbors`

    // The sight for a wall that moves. Braking distances grow with the square of the speed.
    static T sight_for(const SolverAgent<V>& self, T sight, T wall_speed) {
        return sight * square(1 + share(wall_speed, self.max_speed));
    }

    STEER_RARE void drop_farthest(const Snapshot<V>& snapshot, std::uint32_t at) {
        constexpr std::size_t kept =
            most_neighbors - 8;  // which leaves room for a few more before the next sort
        drop_ignored(snapshot, at);
        const std::size_t count = neighbor_count_;
        if (count <= kept) return;
        const SolverAgent<V>& self = snapshot.agents[at];
        std::array<std::pair<T, std::uint32_t>, most_neighbors + 1> gaps;
        for (std::size_t i = 0; i < count; ++i) {
            const SolverAgent<V>& other = snapshot.agents[neighbors_[i]];
            gaps[i] = {magnitude(other.position - self.position) - self.radius - other.radius, neighbors_[i]};
        }
        std::sort(gaps.data(), gaps.data() + count);
        for (std::size_t i = 0; i < kept; ++i) neighbors_[i] = gaps[i].second;
        complete_within_ = lesser(complete_within_, gaps[kept].first);
        neighbor_count_ = kept;
    }

    std::array<std::uint32_t, most_neighbors + stride> neighbors_{};
    std::array<NearWall<V>, most_walls> walls_{};
    std::size_t neighbor_count_ = 0;
    std::size_t wall_count_ = 0;
    T complete_within_ = unlimited<T>;
};

// Fills in the walls within a gap of `sight` for the agent that has this index in the caller's spans. It is
// empty where there are no walls at all.
template <Vector V>
using WallSearch =
    Callback<void(std::uint32_t index, const SolverAgent<V>& agent, Scalar<V> sight, Neighborhood<V>& found)>;

}  // namespace steer::detail::inline STEER_ISA
