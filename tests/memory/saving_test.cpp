#include <steer/saving/save.hpp>

#include "tests/memory/allocations.hpp"
#include "tests/support/common.hpp"
#include "tests/support/resealed.hpp"

TEST_CASE("a count beyond the bytes that are left allocates nothing") {
    auto bytes = steer::save(steer::WaypointGraph<glm::vec2>(), {.exact = false});
    // The lasting part is a count of fields and two empty lists. The first now claims 2^28 nodes.
    const auto lasting = bytes.end() - 8 - 3;
    lasting[-2] = std::byte{7};
    lasting[1] = std::byte{1};
    bytes.insert(lasting + 1, 4, std::byte{128});
    bytes = support::resealed(bytes);

    steer::WaypointGraph<glm::vec2> graph;
    const std::size_t before = support::allocations().calls;
    const steer::LoadStatus status = steer::load(bytes, graph).status;
    CHECK(support::allocations().calls == before);
    CHECK(status == steer::LoadStatus::damaged);
}
