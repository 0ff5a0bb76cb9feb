// Prints a hash of flocks and a crowd after 100 steps. Every instruction set must print the same one.

#include <bit>
#include <cinttypes>
#include <cstdio>

#include <steer/behaviors/seek.hpp>
#include <steer/groups/crowd.hpp>
#include <steer/groups/flock.hpp>

namespace {

template <class V>
void run(const steer::FlockOptions<V>& options, steer::Random& hash) {
    steer::Flock<V> flock(options);
    steer::Random random{5};
    for (int i = 0; i < 400; ++i) {
        const V position = i < 5 ? V(1) : random.uniform(V(-15), V(15));
        flock.add(position, random.uniform(V(-1), V(1)));
    }
    const auto some_seek = [](std::size_t index, const steer::Vehicle<V>& boid) {
        return index % 7 == 0 ? steer::seek(boid, V(3)) : steer::Steering<V>{};
    };
    for (int step = 0; step < 100; ++step) flock.step(1.0F / 30, some_seek);
    for (const V& position : flock.positions()) {
        for (int i = 0; i < steer::dimensions<V>; ++i)
            hash.seed = hash.next() ^ std::bit_cast<std::uint32_t>(position[i]);
    }
}

void run_crowd(steer::Random& hash) {
    using V = glm::vec2;
    steer::Crowd<V> crowd;
    crowd.obstacles.add(steer::Box<V>{{-2, -1}, {2, 1}});
    steer::Random random{6};
    for (int i = 0; i < 300; ++i) {
        const V position = i < 50 ? V(5) : random.uniform(V(-15), V(15));
        const float force = random.uniform(2.0F, 10);
        crowd.set_goal(
            crowd.add({.vehicle = {.position = position, .max_force = force}, .scripted = i == 99}),
            -position);
    }
    for (int step = 0; step < 100; ++step) crowd.step(0.1F);
    for (const auto& agent : crowd.agents())
        hash.seed = hash.next() ^ std::bit_cast<std::uint64_t>(agent.vehicle.position);
}

}  // namespace

int main() {
    steer::Random hash;
    run<glm::vec2>({}, hash);
    run<glm::vec3>({}, hash);
    run<glm::vec2>({.field_of_view = 4, .wrap = {{glm::vec2(-15), glm::vec2(15)}}}, hash);
    run<glm::vec3>({.field_of_view = 2, .wrap = {{glm::vec3(-15), glm::vec3(15)}}}, hash);
    run_crowd(hash);
    std::printf("%016" PRIx64 "\n", hash.next());
}
