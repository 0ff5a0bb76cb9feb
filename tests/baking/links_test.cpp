// The drops, jumps and climbs that a bake finds.

#include <steer/groups/crowd.hpp>

#include "tests/baking/baked.hpp"

namespace baking {
namespace {

Blocks hall_with_stage(std::uint64_t seed, float height) {
    Blocks hall = hallway(seed);
    hall.block({0, 0, -2}, {6, height, 2});
    return hall;
}

}  // namespace

TEST_CASE("a body drops and climbs as far as it can, and no farther") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        const float height = std::array{0.7F, 1.45F, 1.55F, 2.95F, 3.05F}[seed % 5];
        const Blocks hall = hall_with_stage(seed, height);
        Baked baked(hall.level, {.max_drop = 3, .max_climb = 1.5F});
        CHECK(baked.connects(hall.placed({4, height, 0}), hall.placed({-4, 0, 0})) == (height < 3));
        CHECK(baked.connects(hall.placed({-4, 0, 0}), hall.placed({4, height, 0})) == (height < 1.5F));
    }
}

TEST_CASE("a body jumps as far as it can, and no farther") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        const float gap = std::array{0.4F, 1.9F, 2.1F}[seed % 3];
        Blocks hall = hallway(seed);
        hall.block({6 + gap, -0.3F, -2}, {12, 0.2F, 2});
        Baked baked(hall.level, {.max_jump = 2});
        CHECK(baked.connects(hall.placed({0, 0, 0}), hall.placed({10, 0.2F, 0})) == (gap < 2));
        CHECK(baked.connects(hall.placed({10, 0.2F, 0}), hall.placed({0, 0, 0})) == (gap < 2));
    }
}

TEST_CASE("a ledge gets one wide link of each kind, which a filter can close") {
    Baked baked(hall_with_stage(0, 1.2F).level, {.max_drop = 3, .max_climb = 1.5F});
    const auto links = baked.bake.links();
    REQUIRE(links.size() == 2);
    CHECK((links[0].kind == steer::LinkKind::drop && links[0].from.elevation > links[0].to.elevation));
    CHECK((links[1].kind == steer::LinkKind::climb && links[1].options.one_way));
    CHECK((links[0].options.width > 2.9F && links[0].options.width < 4.1F));

    steer::AreaFilter cart;
    cart.costs[baked.bake.options().climb_area] = steer::unlimited<float>;
    CHECK(baked.connects({4, 1.2F, 0}, {-4, 0, 0}, 0.3F, 1.8F, cart));
    CHECK_FALSE(baked.connects({-4, 0, 0}, {4, 1.2F, 0}, 0.3F, 1.8F, cart));
}

TEST_CASE("a link knows its largest body, and none leads through a wall") {
    Blocks hall = hall_with_stage(0, 2);
    Blocks walled = hall;
    hall.doorway({-0.6F, 2, -2}, {0, 6, 2}, 1.5F, 2.2F);
    Baked window(hall.level, {.max_drop = 3});
    CHECK(window.connects({4, 2, 0}, {-4, 0, 0}, 0.25F, 1.2F));
    CHECK_FALSE(window.connects({4, 2, 0}, {-4, 0, 0}, 0.8F, 1.2F));
    CHECK_FALSE(window.connects({4, 2, 0}, {-4, 0, 0}, 0.25F, 2.3F));

    walled.quad({{{0, 0, -2}, {0, 0, 2}, {0, 6, 2}, {0, 6, -2}}});
    CHECK(Bake(walled.level, {.max_drop = 3, .max_jump = 2, .max_climb = 3}).links().empty());
}

TEST_CASE("a crowd carries its agents down a drop, and tells its kind") {
    steer::Crowd<vec2> crowd;
    crowd.mesh.update(Bake(hall_with_stage(0, 2).level, {.max_drop = 3}));
    const auto agent =
        crowd.add({.vehicle = {.position = {4, 0}, .max_speed = 2, .radius = 0.3F}, .elevation = 2});
    crowd.set_goal(agent, {-4, 0});
    bool has_dropped = false;
    for (int step = 0; step < 200; ++step) {
        crowd.step(0.05F);
        has_dropped =
            has_dropped || crowd.mesh.link_kind(crowd.progress(agent)->link) == steer::LinkKind::drop;
    }
    CHECK((has_dropped && crowd.status(agent) == steer::CrowdStatus::arrived));
    CHECK(crowd.find_agent(agent)->elevation == doctest::Approx(0));
}

}  // namespace baking
