// oneTBB runs the steps of a flock and a crowd. Copies of both step on one thread, and must stay the same to
// the bit.

#include <cstddef>
#include <cstdio>

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <steer/core/random.hpp>
#include <steer/groups/crowd.hpp>
#include <steer/groups/flock.hpp>

namespace {

using V = glm::vec2;
constexpr float dt = 1.0F / 30;

// This is all that steer needs of a job system: split 0..count in any way, and return when all is done.
void run_on_tbb(std::size_t count, steer::Work work) {
    using Range = tbb::blocked_range<std::size_t>;
    tbb::parallel_for(Range(0, count), [&](const Range& range) { work(range.begin(), range.end()); });
}

steer::Flock<V> make_flock() {
    const steer::Box<V> world{{0, 0}, {120, 80}};
    steer::Flock<V> flock({.max_speed = 8, .max_force = 30, .wrap = world});
    steer::Random random{1};
    for (int i = 0; i < 3000; ++i) {
        const V position = random.uniform(world.min, world.max);
        flock.add(position, 6.0F * random.direction<V>());
    }
    return flock;
}

// Two blocks that walk into each other, around a pillar.
steer::Crowd<V> make_crowd() {
    steer::Crowd<V> crowd;
    crowd.obstacles.add(steer::Circle<V>{{0, 0}, 1.5F});
    for (int i = 0; i < 200; ++i) {
        const V start = 1.5F * V(glm::ivec2(2 + i % 10, i / 10 - 10));
        for (const V& from : {start, -start}) crowd.set_goal(crowd.add({{.position = from}}), -from);
    }
    return crowd;
}

// Not ==, which takes 0 and -0 for the same.
bool same_bits(const V& a, const V& b) { return glm::floatBitsToUint(a) == glm::floatBitsToUint(b); }

bool same_motion(const steer::Vehicle<V>& a, const steer::Vehicle<V>& b) {
    return same_bits(a.position, b.position) && same_bits(a.velocity, b.velocity);
}

template <class Group>
int count_differences(const Group& a, const Group& b) {
    int count = 0;
    for (std::size_t i = 0; i < a.size(); ++i) count += same_motion(a.vehicle(i), b.vehicle(i)) ? 0 : 1;
    return count;
}

}  // namespace

int main() {
    // Four threads however few the cores, and a note of which took part: one alone would prove nothing.
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 4);
    tbb::task_arena arena(4);
    tbb::enumerable_thread_specific<bool> took_part;
    const auto parallel_for = [&](std::size_t count, steer::Work work) {
        const auto noted = [&](std::size_t begin, std::size_t end) {
            took_part.local() = true;
            work(begin, end);
        };
        arena.execute([&] { run_on_tbb(count, noted); });
    };

    steer::Flock<V> flock = make_flock();
    steer::Crowd<V> crowd = make_crowd();
    steer::Flock<V> serial_flock = flock;  // a copy is a complete snapshot
    steer::Crowd<V> serial_crowd = crowd;

    constexpr int steps = 150;
    int differences = 0;
    for (int step = 0; step < steps; ++step) {
        flock.step(dt, {}, parallel_for);
        crowd.step(dt, parallel_for);
        serial_flock.step(dt);
        serial_crowd.step(dt);
        differences += count_differences(flock, serial_flock) + count_differences(crowd, serial_crowd);
    }

    std::printf(
        "tbb: %zu boids and %zu agents for %d steps on %zu threads, %d states differ from one thread\n",
        flock.size(), crowd.size(), steps, took_part.size(), differences);
    return differences == 0 && took_part.size() > 1 ? 0 : 1;
}
