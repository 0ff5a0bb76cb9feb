#include <string_view>

#include "tests/saving/reloaded.hpp"
#include "tests/support/battle.hpp"
#include "tests/support/resealed.hpp"

using glm::vec2;
using steer::LoadStatus;

namespace {

using Bytes = std::vector<std::byte>;

Bytes bytes_of(std::initializer_list<int> values) {
    Bytes bytes;
    for (const int value : values) bytes.push_back(static_cast<std::byte>(value));
    return bytes;
}

// Loads into a crowd of one, which must be left as it was by a failure.
LoadStatus status_of(std::span<const std::byte> bytes) {
    steer::Crowd<vec2> crowd;
    const auto agent = crowd.add({{.position = {7, 7}}});
    const LoadStatus status = steer::load(bytes, crowd).status;
    if (status != LoadStatus::ok) REQUIRE((crowd.size() == 1 && crowd.find_vehicle(agent)->position.x == 7));
    return status;
}

Bytes small_save() {
    steer::Crowd<vec2> crowd;
    crowd.set_goal(crowd.add({}), {3, 4});
    crowd.step(0.1F);
    return steer::save(crowd);
}

}  // namespace

TEST_CASE("the bytes are those that the manual describes") {
    steer::WaypointGraph<vec2> graph;
    graph.connect(0, graph.add_node({1, -2}), {.cost = 2});
    // clang-format off
    const Bytes expected = support::resealed(bytes_of({
        's', 't', 'e', 'e', 'r', 's', 'a', 'v', 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        3, 3, 2, 4,                                      // a graph of two floats
        STEER_VERSION % 128 + 128, STEER_VERSION / 128,
        24, 0,                                           // the sizes of the two parts
        2, 1, 0, 0, 0x80, 0x3f, 0, 0, 0, 0xc0,           // two fields, and one node
        1, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x40, 0, 1,     // one edge
        0, 0, 0, 0, 0, 0, 0, 0}));
    // clang-format on
    CHECK(steer::save(graph, {.exact = false}) == expected);
}

TEST_CASE("bytes that are cut short anywhere are refused") {
    const Bytes bytes = small_save();
    CHECK(status_of(bytes) == LoadStatus::ok);
    for (std::size_t size = 0; size < bytes.size(); ++size)
        REQUIRE(status_of(std::span(bytes).first(size)) == LoadStatus::cut_short);
}

TEST_CASE("any flipped bit or added byte is found") {
    Bytes bytes = small_save();
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const auto bit = static_cast<std::byte>(1 << at % 8);
        bytes[at] ^= bit;
        const LoadStatus status = status_of(bytes);
        REQUIRE((at < 20 ? status != LoadStatus::ok : status == LoadStatus::damaged));
        bytes[at] ^= bit;
    }
    bytes.emplace_back();
    CHECK(status_of(bytes) == LoadStatus::damaged);
}

TEST_CASE("another file, a newer format and another type each have their own status") {
    constexpr std::string_view text = "agent 0 0 5 5 0.5 1 4\nagent 5 5 0 0 0.5 1 4\n";
    CHECK(status_of(std::as_bytes(std::span(text))) == LoadStatus::not_a_save);
    Bytes newer = small_save();
    newer[8] = std::byte{3};
    CHECK(status_of(support::resealed(newer)) == LoadStatus::newer_version);
    CHECK(status_of(steer::save(steer::Squad<vec2>())) == LoadStatus::wrong_type);
    CHECK(status_of(steer::save(steer::Crowd<glm::dvec2>())) == LoadStatus::wrong_type);
}

TEST_CASE("the working state of another release is dropped, and the rest is loaded") {
    Bytes bytes = small_save();
    bytes[24] ^= std::byte{1};
    steer::Crowd<vec2> crowd;
    const steer::LoadResult result = steer::load(support::resealed(bytes), crowd);
    CHECK(result.status == LoadStatus::ok);
    CHECK(!result.is_exact);
    CHECK(crowd.size() == 1);
}

TEST_CASE("a forged lasting part is refused, or gives a crowd that can step") {
    const Bytes bytes = steer::save(support::Battle<vec2>(support::Terrain::tiles).crowd, {.exact = false});
    int refused = 0;
    for (std::size_t at = 20; at + 8 < bytes.size(); at += 7) {
        Bytes forged = bytes;
        forged[at] = static_cast<std::byte>(at % 3 == 0 ? 0xff : at);
        steer::Crowd<vec2> crowd;
        refused += steer::load(support::resealed(forged), crowd).status == LoadStatus::ok ? 0 : 1;
        crowd.step(0.1F);
        for (const auto& agent : crowd.agents()) REQUIRE(steer::is_finite(agent.vehicle.position));
    }
    CHECK(refused > 50);
}
