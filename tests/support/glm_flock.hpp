#pragma once

// The flock's rule in plain scalar glm, for `scattered_flock`'s options: the reference that tests compare
// with, and the baseline that benchmarks race against.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include <glm/glm.hpp>

namespace support {

template <class V>
struct Boid {
    V position;
    V velocity;
    std::uint32_t id;
};

template <class V, class Flock>
std::vector<Boid<V>> boids_of(const Flock& flock) {
    std::vector<Boid<V>> boids;
    for (std::uint32_t i = 0; i < flock.size(); ++i)
        boids.push_back({flock.positions()[i], flock.velocities()[i], i});
    return boids;
}

template <class V>
struct BoidSums {
    using T = typename V::value_type;
    T count = 0;
    V ahead{0};
    V crowding{0};

    void add(V offset, T squared, V velocity) {
        count += 1;
        ahead += offset + velocity;
        // The lesser of the squared distance and the separation radius's, as integers so that it takes no
        // branch.
        const auto bits = std::min(std::bit_cast<std::int32_t>(static_cast<float>(squared)),
                                   std::bit_cast<std::int32_t>(0.25F));
        const auto rough_reciprocal = static_cast<T>(std::bit_cast<float>(0x7f000000 - bits));
        crowding += offset * (rough_reciprocal - 4);
    }

    static V limit(V v, T length) {
        const T squared = glm::dot(v, v);
        return squared > length * length ? v * (length / std::sqrt(squared)) : v;
    }

    [[nodiscard]] Boid<V> advance(Boid<V> boid, T seconds) const {
        const V rules = ahead / count - boid.velocity - crowding * T(0.375);
        const V desired = limit(glm::normalize(boid.velocity) * T(1.5) + rules, 2);
        boid.velocity = limit(boid.velocity + limit((desired - boid.velocity) * T(8), 3) * seconds, 2);
        boid.position += boid.velocity * seconds;
        return boid;
    }
};

// Counting-sorted into cells a quarter of the radius wide, and kept in that order from step to step.
template <class V>
class GlmGrid {
public:
    using T = typename V::value_type;
    std::vector<Boid<V>> boids;

    explicit GlmGrid(std::vector<Boid<V>> start) : boids(std::move(start)), sorted_(boids) {}

    [[gnu::flatten]] void step(T seconds) {
        sort();
        constexpr int depth = V::length() == 3 ? 1 : 0;
        for (std::size_t i = 0; i < boids.size(); ++i) {
            const Boid<V> boid = sorted_[i];
            const int home = cell(boid.position);
            std::size_t found = 0;
            for (int z = -depth; z <= depth; ++z) {
                for (int y = -1; y <= 1; ++y) {
                    const int middle = home + (z * size_.y + y) * size_.x;
                    found = collect(boid.position, static_cast<std::size_t>(middle), found);
                }
            }
            BoidSums<V> sums;
            for (std::size_t k = 0; k < found; ++k) {
                const Boid<V>& other = sorted_[near_[k]];
                const V offset = other.position - boid.position;
                sums.add(offset, glm::dot(offset, offset), other.velocity);
            }
            boids[i] = sums.advance(boid, seconds);
        }
    }

private:
    // Without a branch on the distance, which would be mispredicted about every other time.
    std::size_t collect(V position, std::size_t middle, std::size_t found) {
        for (std::uint32_t j = starts_[middle - 4], end = starts_[middle + 5]; j < end; ++j) {
            const V offset = sorted_[j].position - position;
            near_[found] = j;
            found += glm::dot(offset, offset) < 1 ? 1U : 0U;
        }
        return found;
    }

    [[nodiscard]] glm::ivec3 coordinates(V position) const {
        const V p = position - low_;
        return {static_cast<int>(p.x * 4), static_cast<int>(p.y),
                V::length() == 3 ? static_cast<int>(p[V::length() - 1]) : 0};
    }

    [[nodiscard]] int cell(V position) const {
        const glm::ivec3 c = coordinates(position);
        return (c.z * size_.y + c.y) * size_.x + c.x;
    }

    void sort() {
        V high = low_ = boids[0].position;
        for (const Boid<V>& boid : boids) {
            low_ = glm::min(low_, boid.position);
            high = glm::max(high, boid.position);
        }
        low_ -= T(1.5);  // a border of empty cells spares the edge tests
        size_ = coordinates(high + T(1.5)) + 1;
        const int cells = size_.x * size_.y * size_.z;
        starts_.assign(static_cast<std::size_t>(cells) + 2, 0);
        near_.resize(boids.size() + 1);
        for (const Boid<V>& boid : boids) ++starts_[static_cast<std::size_t>(cell(boid.position)) + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (const Boid<V>& boid : boids)
            sorted_[starts_[static_cast<std::size_t>(cell(boid.position)) + 1]++] = boid;
    }

    std::vector<Boid<V>> sorted_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> near_;
    V low_{0};
    glm::ivec3 size_{0};
};

}  // namespace support
