// Anyone can make a checksum good. Whatever the bytes, the default `load` refuses them or gives an object
// that works. These tests matter most under the sanitizers, and tests/fuzz/loader.cpp goes on from them.

#include "tests/saving/reloaded.hpp"
#include "tests/support/forger.hpp"
#include "tests/support/loaded_games.hpp"
#include "tests/support/resealed.hpp"

using glm::vec2;
using steer::LoadStatus;

namespace {

const support::LoadedGames& games() {
    static const support::LoadedGames honest;
    return honest;
}

}  // namespace

TEST_CASE("a crowd with an altered byte is refused, or takes an obstacle and steps") {
    steer::Random random{1};
    int exact_count = 0;
    int other_count = 0;
    for (const steer::Crowd<vec2>& honest : games().crowds) {
        const auto bytes = steer::save(honest);
        for (int round = 0; round < 8; ++round) {
            auto altered = bytes;
            const auto at = static_cast<std::size_t>(random.next() % bytes.size());
            CAPTURE(at);
            altered[at] ^= static_cast<std::byte>(1 + random.next() % 255);
            steer::Crowd<vec2> crowd;
            const steer::LoadResult result = steer::load(support::resealed(altered), crowd);
            ++(result.is_exact ? exact_count : other_count);
            REQUIRE(crowd.size() == (result.status == LoadStatus::ok ? honest.size() : 0));

            crowd.obstacles.add(steer::Circle<vec2>{{9, 4}, 1});
            for (int step = 0; step < 20; ++step) crowd.step(0.1F);
            for (const auto& agent : crowd.agents()) REQUIRE(steer::is_finite(agent.vehicle.position));
        }
    }
    CHECK(exact_count > 10);
    CHECK(other_count > 10);
}

TEST_CASE("a flock with forged values is refused, or its boids stay finite") {
    steer::Random random{5};
    int loaded_count = 0;
    for (int round = 0; round < 2000; ++round) {
        support::LoadedGames::Flock flock;
        if (games().load_and_play(support::forged(games().flocks[0], random), flock).status != LoadStatus::ok)
            continue;
        ++loaded_count;
        CAPTURE(round);
        for (const glm::dvec3& position : flock.positions()) REQUIRE(steer::is_finite(position));
    }
    CHECK(loaded_count > 500);
}

TEST_CASE(
    "an object of any class with forged values is refused, or can be edited, queried, stepped and saved") {
    steer::Random random{1};
    games().for_each_class([&]<class Object>(const std::vector<Object>& honest) {
        std::size_t loaded_count = 0;
        constexpr std::size_t rounds = 48;
        for (std::size_t round = 0; round < rounds; ++round) {
            Object object;
            const auto bytes = support::forged(honest[round % honest.size()], random);
            if (games().load_and_play(bytes, object).status == LoadStatus::ok) {
                ++loaded_count;
            } else {
                REQUIRE(steer::save(object) == steer::save(Object()));
            }
        }
        CHECK(loaded_count > 0);
        CHECK(loaded_count < rounds);
    });
}
