#pragma once

// Finds the agents and walls near one agent. A gap is always the distance between surfaces, not centers.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>

#include <steer/geometry/obstacles.hpp>
#include <steer/groups/detail/crowd/snapshot.hpp>

namespace steer::detail {

inline constexpr std::size_t most_neighbors = 32;
inline constexpr std::size_t most_walls = 8;
inline constexpr std::size_t most_constraints = most_neighbors + most_walls;

template <Vector2 V>
struct NearWall {
    V toward;  // the unit direction from the agent to the wall
    Scalar<V> gap;
    Scalar<V> closing = 0;  // the speed at which the wall comes toward the agent
};

// The positions of the set bits in four bits, lowest first.
struct SetBits {
    std::array<std::uint32_t, 4> positions{};
    std::uint32_t count = 0;
};

inline constexpr auto set_bits_of = [] {
    std::array<SetBits, 16> table{};
    for (std::uint32_t bits = 0; bits < table.size(); ++bits) {
        for (std::uint32_t position = 0; position < 4; ++position) {
            if ((bits >> position & 1) != 0) table[bits].positions[table[bits].count++] = position;
        }
    }
    return table;
}();

inline namespace STEER_ISA {

// The lists have a fixed size, so they never allocate. If they overflow, they keep the nearest.
template <Vector2 V>
class Neighborhood {
public:
    using T = Scalar<V>;

    void clear() {
        neighbor_count_ = wall_count_ = 0;
        complete_within_ = unlimited<T>;
    }

    // Lists the agents that the agent at a sorted index heeds, within a gap of `sight`.
    void find_neighbors(const Snapshot<V>& snapshot, std::uint32_t at, T sight) {
        using L = Lanes<T>;
        constexpr std::uint32_t chunk = Snapshot<V>::chunk;
        const V center = snapshot.agents[at].position;
        const T radius = snapshot.agents[at].radius;
        const T reach = radius + sight + snapshot.reach_near(at).radius + resolution(center);
        std::size_t count = 0;
        const auto scan = [&](std::uint32_t first, std::uint32_t end) {
            for (; first < end; first += chunk) {
                unsigned found = 0;  // a bit for each agent of the chunk
                for (std::uint32_t i = 0; i < chunk; i += L::width) {
                    const L x = L::load(&snapshot.x[first + i]) - center.x;
                    const L y = L::load(&snapshot.y[first + i]) - center.y;
                    const L range = L::load(&snapshot.radius[first + i]) + (radius + sight);
                    found |= L::bits(x * x + y * y < range * range) << i;
                }
                const unsigned past_end = ~0U << lesser(end - first, chunk);
                const unsigned itself = 1U << lesser(at - first, chunk);
                count += append(first, found & ~past_end & ~itself, count);
                if (count <= most_neighbors) continue;
                count = drop_farthest(snapshot, at, count);
                sight = lesser(sight, complete_within_);
            }
        };
        const CellIndex<V>& cells = snapshot.cells;
        cells.for_each_run(cells.cell_of(center - reach), cells.cell_of(center + reach), scan);
        neighbor_count_ = snapshot.bounds.has_layers ? drop_ignored(snapshot, at, count) : count;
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
        const T reach = self.radius + sight;
        const auto hit = nearest_of_one(obstacles, shape, handle, self.position, reach);
        if (!hit) return;
        add(*hit);
        // A concave polygon can jut past that wall. Each side that does gives another wall.
        const auto* polygon = std::get_if<Polygon<V>>(&shape);
        if (!polygon || hit->distance <= 0) return;
        const T tolerance = self.radius / 1000;
        const auto juts = [&](V end) { return detail::dot(end - hit->point, hit->normal) > tolerance; };
        for_each_side_near(obstacles, *polygon, handle, self.position, reach, [&](const Segment<V>& side) {
            if (juts(side.from) || juts(side.to)) add(nearest(side, self.position));
        });
    }

    void add_wall(const NearWall<V>& wall) {
        if (wall_count_ < most_walls) {
            walls_[wall_count_++] = wall;
            return;
        }
        const auto nearer = [](const NearWall<V>& a, const NearWall<V>& b) { return a.gap < b.gap; };
        NearWall<V>& farthest = *std::max_element(walls_.begin(), walls_.end(), nearer);
        // An agent may use half of the gap to another agent, but all of the gap to a wall.
        complete_within_ = lesser(complete_within_, 2 * greater(farthest.gap, wall.gap));
        if (nearer(wall, farthest)) farthest = wall;
    }

    // Sorted indices into the snapshot.
    [[nodiscard]] std::span<const std::uint32_t> neighbors() const {
        return {neighbors_.data(), neighbor_count_};
    }
    [[nodiscard]] std::span<const NearWall<V>> walls() const { return {walls_.data(), wall_count_}; }

    // Past the end of the list this is agent 0, so that a SIMD lane always has something to read.
    [[nodiscard]] std::uint32_t neighbor(std::size_t row) const {
        return row < neighbor_count_ ? neighbors_[row] : 0;
    }

    // Every agent within this gap is listed, and every wall within half of it.
    [[nodiscard]] T complete_within() const { return complete_within_; }

private:
    // The sight for a wall that moves. Braking distances grow with the square of the speed.
    static T sight_for(const SolverAgent<V>& self, T sight, T wall_speed) {
        return sight * square(1 + share(wall_speed, self.max_speed));
    }

    // Appends `first` plus the position of each set bit, and returns how many that were. It uses a table,
    // because a branch would be mispredicted about once for each neighbor.
    std::size_t append(std::uint32_t first, unsigned found, std::size_t count) {
        std::size_t added = 0;
        for (const std::uint32_t shift : {0U, 4U}) {
            const SetBits& bits = set_bits_of[found >> shift & 15];
            std::array<std::uint32_t, 4> indices = bits.positions;
            for (std::uint32_t& index : indices) index += first + shift;
            std::memcpy(&neighbors_[count + added], indices.data(), sizeof(indices));
            added += bits.count;
        }
        return added;
    }

    // These two take the length of the list, and return its new length.
    std::size_t drop_ignored(const Snapshot<V>& snapshot, std::uint32_t at, std::size_t count) {
        const auto ignored = [&](std::uint32_t i) {
            return !snapshot.agents[at].heeds(snapshot.agents[i]) || !snapshot.share_a_floor(at, i);
        };
        return static_cast<std::size_t>(
            std::remove_if(neighbors_.data(), neighbors_.data() + count, ignored) - neighbors_.data());
    }

    STEER_RARE std::size_t drop_farthest(const Snapshot<V>& snapshot, std::uint32_t at, std::size_t count) {
        constexpr std::size_t kept = most_neighbors - Snapshot<V>::chunk;
        count = drop_ignored(snapshot, at, count);
        if (count <= kept) return count;
        const SolverAgent<V>& self = snapshot.agents[at];
        std::array<std::pair<T, std::uint32_t>, most_neighbors + Snapshot<V>::chunk> gaps;
        for (std::size_t i = 0; i < count; ++i) {
            const SolverAgent<V>& other = snapshot.agents[neighbors_[i]];
            gaps[i] = {magnitude(other.position - self.position) - self.radius - other.radius, neighbors_[i]};
        }
        std::sort(gaps.data(), gaps.data() + count);
        for (std::size_t i = 0; i < kept; ++i) neighbors_[i] = gaps[i].second;
        complete_within_ = lesser(complete_within_, gaps[kept].first);
        return kept;
    }

    std::array<std::uint32_t, most_neighbors + Snapshot<V>::chunk> neighbors_{};
    std::array<NearWall<V>, most_walls> walls_{};
    std::size_t neighbor_count_ = 0;
    std::size_t wall_count_ = 0;
    T complete_within_ = unlimited<T>;
};

// Fills in the walls within a gap of `sight` for the agent that has this index in the caller's spans. It is
// empty where there are no walls at all.
template <Vector2 V>
using WallSearch =
    Callback<void(std::uint32_t index, const SolverAgent<V>& agent, Scalar<V> sight, Neighborhood<V>& found)>;

}  // namespace STEER_ISA
}  // namespace steer::detail
