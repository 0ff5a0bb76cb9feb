// Flies a flock past a rock. EXPECT_COMPILED says whether its code should come from steer::compiled.

#ifdef OWN_ASSERT
#include <cstdlib>
#define STEER_ASSERT(condition, message) ((condition) ? void() : std::abort())
#endif

#include <steer/geometry/obstacles.hpp>
#include <steer/groups/flock.hpp>

#if defined(EXPECT_COMPILED) && EXPECT_COMPILED != defined(STEER_COMPILED)
#error "this file should take the other way to the flock's code"
#endif

int main() {
    using V = glm::vec3;
    const steer::Obstacles<V> rocks{steer::Sphere<V>{{0, 0, 0}, 2}};
    steer::Flock<V> flock;
    flock.leader = steer::Vehicle<V>{.position = {30, 0, 0}};
    for (int i = 0; i < 20; ++i) flock.add({-10, static_cast<float>(i - 10), 0}, {1, 0, 0});
    for (int step = 0; step < 600; ++step) flock.step(0.1F, rocks);
    for (const V boid : flock.positions()) {
        if (!(boid.x > 10)) return 1;
    }
    return 0;
}
