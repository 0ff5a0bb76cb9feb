#pragma once

// The crowd as it stands at the start of a step, sorted by place, and what one member sees of it.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/core/detail/lanes.hpp>
#include <steer/geometry/detail/cell_index.hpp>
#include <steer/geometry/obstacles.hpp>
#include <steer/groups/detail/crowd/solver_agent.hpp>

namespace steer::detail {

// What holds for the whole crowd.
template <Real T>
struct Extremes {
    T largest_radius = 0;
    T longest_claim = 0;     // the way of a step at full speed and the braking after it
    T fastest_careless = 0;  // of those that may not keep clear of all others
    bool long_skids = false;
    bool layered = false;  // whether anyone ignores anyone
};

template <Vector2 V>
struct CrowdScene : Extremes<Scalar<V>> {
    static constexpr std::uint32_t chunk = 8;  // candidates are tested this many at a time

    Scalar<V> dt = 0;
    CellIndex<V> cells;
    std::vector<Member<V>> members;
    std::vector<Scalar<V>> x;  // these three have a chunk to spare at the end
    std::vector<Scalar<V>> y;
    std::vector<Scalar<V>> radius;
};

template <Vector2 V>
struct NearWall {
    V normal;  // toward it
    Scalar<V> gap;
};

inline constexpr std::size_t most_neighbors = 32;
inline constexpr std::size_t most_walls = 8;

inline namespace STEER_ISA {

// What is near one member.
template <Vector2 V>
class Surroundings {
public:
    using T = Scalar<V>;

    T clear = unlimited<T>;  // if there were too many to list, the gap within which none is missing

    void forget() {
        neighbor_count_ = wall_count_ = 0;
        clear = unlimited<T>;
    }

    // Lists the agents within a gap.
    void find_neighbors(const CrowdScene<V>& scene, std::uint32_t at, T sight) {
        using L = Lanes<T>;
        constexpr std::uint32_t chunk = CrowdScene<V>::chunk;
        const V center = scene.members[at].position;
        const T radius = scene.members[at].radius;
        const T reach = radius + sight + scene.largest_radius + resolution(center);
        std::size_t count = 0;
        const auto scan = [&](std::uint32_t first, std::uint32_t end) {
            for (; first < end; first += chunk) {
                unsigned found = 0;
                for (std::uint32_t i = 0; i < chunk; i += L::width) {
                    const L x = L::load(&scene.x[first + i]) - center.x;
                    const L y = L::load(&scene.y[first + i]) - center.y;
                    const L range = L::load(&scene.radius[first + i]) + (radius + sight);
                    found |= L::bits(x * x + y * y < range * range) << i;
                }
                found &= ~(~0U << lesser(end - first, chunk)) & ~(1U << lesser(at - first, chunk));
                count += append(first, found, count);
                if (count <= most_neighbors) continue;
                count = thinned(scene, at, count);
                sight = lesser(sight, clear);
            }
        };
        scene.cells.for_each_run(scene.cells.cell_of(center - reach), scene.cells.cell_of(center + reach),
                                 scan);
        neighbor_count_ = scene.layered ? heeded(scene, at, count) : count;
    }

    // Lists the obstacles within a gap.
    STEER_RARE void find_walls(const Member<V>& self, const Obstacles<V>& obstacles, T sight) {
        const auto add = [&](const Hit<V>& hit) {
            if (hit.distance - self.radius < sight) add_wall({-hit.normal, hit.distance - self.radius});
        };
        const T reach = self.radius + sight;
        obstacles.for_each_near(self.position, reach, [&](const Shape<V>& shape, ObstacleHandle) {
            const Hit<V> hit = nearest(shape, self.position);
            add(hit);
            // One plane cannot hold off a concave shape, so each side that juts past it gives another.
            const auto* polygon = std::get_if<Polygon<V>>(&shape);
            if (!polygon || hit.distance <= 0) return;
            const auto juts = [&](V end) {
                return detail::dot(end - hit.point, hit.normal) > self.radius / 1000;
            };
            for (std::size_t i = 0; i < polygon->points.size(); ++i) {
                const Segment<V> side = edge(*polygon, i);
                if (juts(side.from) || juts(side.to)) add(nearest(side, self.position));
            }
        });
    }

    // Places in the scene.
    [[nodiscard]] std::span<const std::uint32_t> neighbors() const {
        return {neighbors_.data(), neighbor_count_};
    }
    [[nodiscard]] std::span<const NearWall<V>> walls() const { return {walls_.data(), wall_count_}; }

    // Past the end of the list it is some member or other, so that lanes can read it with no branch.
    [[nodiscard]] std::uint32_t neighbor(std::size_t row) const {
        return row < neighbor_count_ ? neighbors_[row] : 0;
    }

private:
    // With no branch, which would be mispredicted about once for each neighbor.
    std::size_t append(std::uint32_t first, unsigned found, std::size_t count) {
        struct Nibble {
            std::array<std::uint32_t, 4> places{};  // of its set bits
            std::uint32_t count = 0;
        };
        static constexpr auto nibbles = [] {
            std::array<Nibble, 16> all{};
            for (std::uint32_t bits = 0; Nibble & nibble : all) {
                for (std::uint32_t place = 0; place < 4; ++place) {
                    if ((bits >> place & 1) != 0) nibble.places[nibble.count++] = place;
                }
                ++bits;
            }
            return all;
        }();
        std::size_t added = 0;
        for (const std::uint32_t shift : {0U, 4U}) {
            const Nibble& nibble = nibbles[found >> shift & 15];
            std::array<std::uint32_t, 4> places = nibble.places;
            for (std::uint32_t& place : places) place += first + shift;
            std::memcpy(&neighbors_[count + added], places.data(), sizeof(places));
            added += nibble.count;
        }
        return added;
    }

    std::size_t heeded(const CrowdScene<V>& scene, std::uint32_t at, std::size_t count) {
        const auto ignored = [&](std::uint32_t i) { return !scene.members[at].heeds(scene.members[i]); };
        return static_cast<std::size_t>(
            std::remove_if(neighbors_.data(), neighbors_.data() + count, ignored) - neighbors_.data());
    }

    // Makes room in a full list by dropping the farthest.
    STEER_RARE std::size_t thinned(const CrowdScene<V>& scene, std::uint32_t at, std::size_t count) {
        constexpr std::size_t kept = most_neighbors * 3 / 4;
        count = heeded(scene, at, count);
        if (count <= kept) return count;
        const Member<V>& self = scene.members[at];
        std::array<std::pair<T, std::uint32_t>, most_neighbors + CrowdScene<V>::chunk> gaps;
        for (std::size_t i = 0; i < count; ++i) {
            const Member<V>& other = scene.members[neighbors_[i]];
            gaps[i] = {magnitude(other.position - self.position) - self.radius - other.radius, neighbors_[i]};
        }
        std::sort(gaps.data(), gaps.data() + count);
        for (std::size_t i = 0; i < kept; ++i) neighbors_[i] = gaps[i].second;
        clear = lesser(clear, gaps[kept].first);
        return kept;
    }

    void add_wall(const NearWall<V>& wall) {
        if (wall_count_ < most_walls) {
            walls_[wall_count_++] = wall;
            return;
        }
        const auto nearer = [](const NearWall<V>& a, const NearWall<V>& b) { return a.gap < b.gap; };
        NearWall<V>& farthest = *std::max_element(walls_.begin(), walls_.end(), nearer);
        clear = lesser(clear, 2 * greater(farthest.gap, wall.gap));
        if (nearer(wall, farthest)) farthest = wall;
    }

    std::array<std::uint32_t, most_neighbors + CrowdScene<V>::chunk> neighbors_{};
    std::array<NearWall<V>, most_walls> walls_{};
    std::size_t neighbor_count_ = 0;
    std::size_t wall_count_ = 0;
};

}  // namespace STEER_ISA
}  // namespace steer::detail
