// One mixed simulation, which must give the same bits on every platform and with any number of threads.

#include <steer/steer.hpp>

#include <cstdio>

#include "tests/determinism/air.hpp"
#include "tests/determinism/castle.hpp"
#include "tests/determinism/horde.hpp"
#include "tests/determinism/level.hpp"
#include "tests/determinism/orders.hpp"
#include "tests/determinism/pool.hpp"
#include "tests/determinism/scenes.hpp"
#include "tests/determinism/vehicles.hpp"
#include "tests/determinism/wildlife.hpp"
#include "tests/determinism/world.hpp"

namespace {

// After a change that is meant to alter results, copy the hash that this program prints.
constexpr std::uint64_t expected_hash = 0xd2a1f356f5046dcf;

#if defined(STEER_FAST_MATH)
constexpr bool is_exact = false;
#else
constexpr bool is_exact = true;
#endif

bool passes(std::size_t threads) {
    using namespace determinism;
    Pool pool(threads);
    const auto parallel_for = [&](std::size_t count, steer::Work work) { pool.run(count, work); };

    Record all;
    std::printf("threads %u:", static_cast<unsigned>(threads));
    // Each part's own hash shows where a difference comes from.
    const auto add = [&](const char* name, const Record& part) {
        std::printf(" %s %04x", name, static_cast<unsigned>(part.hash & 0xffff));
        if (part.fault != nullptr) std::printf(" (FAILED: %s)", part.fault);
        all.mix(part.hash);
        all.expect(part.fault == nullptr, name);
    };
    add("behaviors", chase<glm::vec2>());
    add("3d", chase<glm::vec3>());
    add("double", chase<glm::dvec3>());
    add("flock", flocking<glm::vec2>({.field_of_view = 4, .wrap = arena<glm::vec2>()}, parallel_for));
    add("school", flocking<glm::vec3>({}, parallel_for));
    add("crowd", crowd(parallel_for));
    add("cars", cars());
    add("search", search());
    add("level", level(parallel_for));
    add("world", world(parallel_for));
    add("orders", orders(parallel_for));
    add("wildlife", wildlife(parallel_for));
    add("vehicles", vehicles(parallel_for));
    add("castle", castle(parallel_for));
    add("horde", horde(parallel_for));
    add("air", air(parallel_for));
    std::printf(", hash 0x%016llx\n", static_cast<unsigned long long>(all.hash));

    const bool differs = is_exact && all.hash != expected_hash;
    if (differs)
        std::printf("FAILED: expected_hash is 0x%016llx\n", static_cast<unsigned long long>(expected_hash));
    return !differs && all.fault == nullptr;
}

}  // namespace

int main() {
    const bool alone = passes(1);
    return passes(4) && alone ? 0 : 1;
}
