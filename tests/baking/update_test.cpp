// Chunks, threads and saves.

#include <steer/groups/crowd.hpp>

#include "examples/support/worlds/castle.hpp"
#include "tests/baking/baked.hpp"
#include "tests/saving/reloaded.hpp"
#include "tests/support/generated_town.hpp"
#include "tests/support/threads.hpp"

namespace baking {

TEST_CASE("a bake has the same bits on any number of threads") {
    const Level town = support::generated_town(3, 2);
    const steer::BakeOptions<float> options{.max_drop = 4, .max_climb = 1.5F};
    CHECK(steer::save(Bake(town, options)) == steer::save(Bake(town, options, support::Threads{3})));
}

TEST_CASE("only the chunk of a wall that has gone is baked again, and an agent goes through") {
    Blocks street;
    street.block({-10, -1, -2}, {100, 0, 2});
    const Level open = street.level;
    street.block({32, 0, -2}, {33, 3, 2});
    Bake bake(street.level);
    REQUIRE(bake.result().chunks == 4);

    steer::Crowd<vec2> crowd;
    crowd.mesh.update(bake);
    const auto agent = crowd.add({{.position = {25, 0}, .max_speed = 3, .radius = 0.4F}});
    crowd.set_goal(agent, {40, 0});
    for (int step = 0; step < 100; ++step) crowd.step(0.1F);
    CHECK(crowd.status(agent) == steer::CrowdStatus::blocked);

    CHECK(bake.update(open).chunks == 1);
    CHECK(steer::save(bake) == steer::save(Bake(open)));
    crowd.mesh.update(bake);
    for (int step = 0; step < 100; ++step) crowd.step(0.1F);
    CHECK(glm::distance(crowd.find_vehicle(agent)->position, {40, 0}) < 0.1F);
}

TEST_CASE("a mesh keeps the game's own links when it takes a new bake's") {
    Baked baked(sim::castle_level(false), {.max_drop = 3.5F});
    const steer::LinkHandle ladder = baked.mesh.add_link({{-16, 0}, 0}, {{-12.5F, 0}, 3});
    baked.bake.update(sim::castle_level(true));
    baked.mesh.update(baked.bake);
    CHECK(baked.mesh.link_kind(ladder) == steer::LinkKind::added);
    CHECK(steer::detail::Internals::world(baked.mesh).links().size() == baked.bake.links().size() + 1);
    CHECK(steer::save(baked.bake) == steer::save(Bake(sim::castle_level(true), {.max_drop = 3.5F})));
}

TEST_CASE("progress rises to 1, and a bake that is canceled or refused keeps its ground") {
    Bake bake(hallway().level, {.max_drop = 1});
    const std::vector<std::byte> before = steer::save(bake);
    const Level town = support::generated_town(3, 1);
    CHECK(bake.update(town, {}, [](float) { return false; }).status == steer::BakeStatus::canceled);
    CHECK(bake.update({.indices = {0, 1, 2}}).status == steer::BakeStatus::bad_index);
    CHECK(steer::save(bake) == before);

    std::vector<float> shares;
    bake.update(town, {}, [&](float share) {
        shares.push_back(share);
        return true;
    });
    CHECK((shares.size() > 2 && std::is_sorted(shares.begin(), shares.end()) && shares.back() == 1));
}

TEST_CASE("a bake that is loaded gives the same mesh, and bakes only what has changed since") {
    Baked baked(sim::castle_level(false), {.max_drop = 3.5F});
    Bake loaded = saving::reloaded(baked.bake);
    steer::NavMesh<vec2> mesh;
    mesh.update(loaded);
    CHECK(mesh.fingerprint() == baked.mesh.fingerprint());
    CHECK(loaded.update(sim::castle_level(false)).chunks == 0);

    for (const bool exact : {true, false}) {
        baked.mesh = saving::reloaded(mesh, exact);
        CHECK(baked.connects({12.5F, 3, 0}, {9, 0, 0}, 0.4F));
        CHECK(baked.search.length() < 15);  // by a drop
        const std::uint64_t fingerprint = baked.mesh.fingerprint();
        baked.mesh.update(loaded);
        CHECK(baked.mesh.fingerprint() == fingerprint);
    }
}

}  // namespace baking
