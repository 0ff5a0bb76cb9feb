// A libFuzzer target for `steer::load`. From the project's root:
/*
    clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
   -DSTEER_NO_DISPATCH \ -I. -Iinclude tests/fuzz/loader.cpp -o /tmp/fuzz_loader mkdir -p /tmp/corpus
    /tmp/fuzz_loader -max_total_time=600 -timeout=20 -malloc_limit_mb=16 -artifact_prefix=/tmp/ \
        /tmp/corpus tests/data/format_1
*/
// Each input is tried as it is, and then with a right checksum, so that the fuzzer gets past that.

#include <cstdint>
#include <cstdlib>

#include <steer/saving/save.hpp>

#include "tests/support/resealed.hpp"

namespace {

// A failure must change nothing. What the lasting part gives must be an object that can be saved and loaded.
template <steer::Saveable Object>
void load_as(std::span<const std::byte> bytes) {
    static const auto empty = steer::save(Object());
    for (const bool exact : {true, false}) {
        Object object;
        const steer::LoadResult result = steer::load(bytes, object, {exact});
        if (result.status == steer::LoadStatus::wrong_type) return;
        if (result.status != steer::LoadStatus::ok) {
            if (steer::save(object) != empty) std::abort();
        } else if (!result.is_exact) {
            if (!steer::load(steer::save(object), object).is_exact) std::abort();
            if constexpr (requires { object.step(0.1F); }) object.step(0.1F);
        }
    }
}

template <steer::Saveable... Objects>
void load_as_each(std::span<const std::byte> bytes) {
    (load_as<Objects>(bytes), ...);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using V = glm::vec2;
    const auto bytes = std::as_bytes(std::span(data, size));
    load_as<steer::Obstacles<V>>(bytes);
    if (size < 28) return 0;
    load_as_each<steer::Crowd<V>, steer::Squad<V>, steer::Flock<glm::dvec3>, steer::Obstacles<V>,
                 steer::NavMesh<V>, steer::TileGrid, steer::WaypointGraph<V>, steer::Route<V>>(
        support::resealed({bytes.begin(), bytes.end()}));
    return 0;
}
