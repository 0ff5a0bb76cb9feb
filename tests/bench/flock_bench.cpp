// Flock against the same rule in scalar glm, with a grid and with nanoflann's k-d tree.

#include <nanoflann.hpp>

#include "tests/support/flock_scene.hpp"
#include "tests/support/glm_flock.hpp"
#include "tests/support/race.hpp"

namespace {

template <class V>
struct TreeFlock {
    std::vector<support::Boid<V>> boids;
    std::vector<support::Boid<V>> next = boids;

    // What nanoflann asks of a point set.
    [[nodiscard]] std::size_t kdtree_get_point_count() const { return boids.size(); }
    [[nodiscard]] float kdtree_get_pt(std::size_t i, std::size_t k) const {
        return boids[i].position[static_cast<int>(k)];
    }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }

    void step(float dt) {
        using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, TreeFlock>,
                                                         TreeFlock, steer::dimensions<V>>;
        const Tree tree(steer::dimensions<V>, *this);
        std::vector<std::pair<std::uint32_t, float>> found;
        for (std::size_t i = 0; i < boids.size(); ++i) {
            tree.radiusSearch(&boids[i].position.x, 1, found, {32, 0, false});
            support::BoidSums<V> sums;
            for (const auto& [j, squared] : found)
                sums.add(boids[j].position - boids[i].position, squared, boids[j].velocity);
            next[i] = sums.advance(boids[i], dt);
        }
        boids.swap(next);
    }
};

// Ten steps after two, on a fresh copy.
template <class Flock>
double time_steps(Flock flock, std::size_t count) {
    const auto steps = [&](int n) {
        for (int i = 0; i < n; ++i) flock.step(1.0F / 60);
    };
    steps(2);
    return support::nanoseconds([&] { steps(10); }) / 10 / static_cast<double>(count);
}

template <class V>
void race(const std::string& workload, std::size_t count, int rounds) {
    const auto flock = support::scattered_flock<V>(count);
    const auto boids = support::boids_of<V>(flock);
    support::race(workload, rounds,
                  {{"steer", [&] { return time_steps(flock, count); }},
                   {"glm_grid", [&] { return time_steps(support::GlmGrid<V>(boids), count); }},
                   {"nanoflann", [&] { return time_steps(TreeFlock<V>{boids}, count); }}});
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): a throw should end the benchmark
    race<glm::vec2>("flock2d_10k", 10'000, 9);
    race<glm::vec2>("flock2d_100k", 100'000, 3);
    race<glm::vec3>("flock3d_10k", 10'000, 9);
    race<glm::vec3>("flock3d_100k", 100'000, 3);
}
