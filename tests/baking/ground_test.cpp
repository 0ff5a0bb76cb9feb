// Where a bake has ground, and for whom.

#include "tests/baking/baked.hpp"

namespace baking {

TEST_CASE("doors are right to 2 cm for every radius, at any angle") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        const float width = 0.5F + 0.17F * static_cast<float>(seed);
        Blocks hall = hallway(seed);
        hall.doorway({0, 0, -2}, {0.05F + 0.2F * static_cast<float>(seed % 3), 3, 2}, width, 3);
        CHECK(passes(hall, (width - 0.02F) / 2));
        CHECK_FALSE(passes(hall, (width + 0.02F) / 2));
    }
}

TEST_CASE("headroom is right to 5 cm") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        const float height = 0.85F + 0.173F * static_cast<float>(seed);
        Blocks hall = hallway(seed);
        hall.doorway({0, 0, -2}, {0.1F, 4, 2}, 1.5F, height);
        CHECK(passes(hall, 0.3F, height - 0.05F));
        CHECK_FALSE(passes(hall, 0.3F, height + 0.01F));
    }
}

TEST_CASE("a child passes under a table that a man walks around") {
    Blocks hall = hallway();
    hall.block({-1, 1.1F, -1}, {1, 1.15F, 1});
    Baked baked(hall.level);
    REQUIRE(baked.connects({-4, 0, 0}, {4, 0, 0}, 0.2F, 1));
    CHECK(baked.search.length() == doctest::Approx(8));
    REQUIRE(baked.connects({-4, 0, 0}, {4, 0, 0}, 0.2F, 1.8F));
    CHECK(baked.search.length() == doctest::Approx(2 + 2 * std::hypot(3, 1.2)).epsilon(0.01));
    CHECK(baked.connects({-0.5F, 1.15F, 0}, {0.5F, 1.15F, 0}));
}

TEST_CASE("fault: a pipe that passes over a table bars the room") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        Blocks hall = hallway(seed);
        hall.block({-1, 1.1F, -2}, {1, 1.15F, -1});
        hall.block({0, 2.3F, -2}, {0.08F, 2.38F, 2});
        CHECK(passes(hall, 0.3F, 2.2F));
        CHECK_FALSE(passes(hall, 0.3F, 2.4F));
    }
}

TEST_CASE("a body takes a step up to the step height, and a slope up to the steepest") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        for (const float rise : {0.5F, 0.53F}) {
            Blocks hall = hallway(seed);
            hall.block({0, 0, -2}, {6, rise, 2});
            CHECK(passes(hall, 0.3F, 1.8F, rise) == (rise == 0.5F));
        }
        for (const float rise : {2.0F, 2.1F}) {
            Blocks hall = hallway(seed);
            hall.block({0, -0.1F, -2}, {2, 0, 2}, rise);
            hall.block({2, 0, -2}, {6, rise, 2});
            CHECK(passes(hall, 0.3F, 1.8F, rise) == (rise == 2));
        }
    }
}

TEST_CASE("stairs are climbed, unless they are as sheer as a ladder") {
    for (const float run : {3.0F, 0.4F}) {
        Blocks hall = hallway(3);
        hall.stairs({-run, 0, -2}, {0, 2.4F, 2}, 10);
        hall.block({0, 0, -2}, {6, 2.4F, 2});
        CHECK(passes(hall, 0.6F, 1.8F, 2.4F) == (run > 1));
    }
}

TEST_CASE("feet are on the real floor") {
    Blocks hall = hallway(5);
    hall.block({-5, -0.1F, -2}, {-2, 0, 2}, 1.5F);
    hall.stairs({-2, 1.5F, -2}, {2, 3.1F, 2}, 8);
    const Baked baked(hall.level);
    for (int i = 0; i < 30; ++i) {
        const float along = 0.1F * static_cast<float>(i);
        CHECK(baked.has_ground_at(hall.placed({along - 5, along / 2, 0.4F})));
    }
    for (int i = 0; i < 8; ++i) {
        const auto stair = static_cast<float>(i);
        CHECK(baked.has_ground_at(hall.placed({stair / 2 - 1.6F, 1.7F + 0.2F * stair, -1})));
    }
}

TEST_CASE("a crack is closed, and a gap is not") {
    for (const float width : {0.06F, 0.3F}) {
        Blocks hall{.turn = 0.4F};
        hall.block({-6, -0.3F, -2}, {0, 0, 2});
        hall.block({width, -0.3F, -2}, {6, 0.02F, 2});
        CHECK(passes(hall) == (width < 0.1F));
    }
}

TEST_CASE("there is no ground inside a solid, but there is under a sheet") {
    Blocks hall = hallway();
    hall.block({-5, -0.1F, -1.5F}, {-2, 5, 1.5F});
    hall.quad({{{2, 2.5F, -2}, {2, 2.5F, 2}, {5, 2.5F, 2}, {5, 2.5F, -2}}});
    const Baked baked(hall.level, {.explains = true});
    CHECK((!baked.has_ground_at({-3.5F, 0, 0}) && baked.has_ground_at({-3.5F, 5, 0})));
    CHECK((baked.has_ground_at({3.5F, 0, 0}) && baked.has_ground_at({3.5F, 2.5F, 0})));
}

TEST_CASE("a room that faces inward is no solid") {
    Blocks room;
    room.block({-6, 0, -2}, {6, 3, 2});
    std::reverse(room.level.indices.begin(), room.level.indices.end());
    CHECK(passes(room));
}

TEST_CASE("a bake says why ground was left out") {
    Blocks hall = hallway();
    hall.block({-5, -0.1F, -2}, {-3, 5, 2});
    hall.block({-2, 0.6F, -2}, {0, 0.7F, 2});
    hall.block({1, -0.1F, -2}, {2, 0, 2}, 3);
    hall.block({4, 0, -2}, {4.05F, 1, 2});
    const auto squares = Bake(hall.level, {.explains = true}).left_out();
    const auto is_left_out = [&](vec3 position, steer::LeftOutReason reason) {
        return std::any_of(squares.begin(), squares.end(), [&](const auto& square) {
            return square.reason == reason && glm::distance(square.center, position) < 2 * square.width;
        });
    };
    CHECK(is_left_out({-4, 0, 0}, steer::LeftOutReason::inside_solid));
    CHECK(is_left_out({-1, 0, 0}, steer::LeftOutReason::no_headroom));
    CHECK(is_left_out({1.5F, 1.5F, 0}, steer::LeftOutReason::too_steep));
    CHECK(is_left_out({4, 1, 0}, steer::LeftOutReason::too_narrow));
    CHECK(Bake(hall.level).left_out().empty());
}

TEST_CASE("the ground has the areas of its triangles") {
    Blocks hall = hallway();
    hall.area = 7;
    hall.block({-1, 0, -1}, {1, 0.01F, 2});
    Baked baked(hall.level);
    CHECK((baked.mesh.area_at({0, 0}) == 7U && baked.mesh.area_at({-1.1F, 0}) == 0U));
    steer::AreaFilter dry;
    dry.costs[7] = steer::unlimited<float>;
    CHECK(baked.connects({-4, 0, 0}, {4, 0, 0}, 0.45F, 1.8F, dry));
    CHECK_FALSE(baked.connects({-4, 0, 0}, {4, 0, 0}, 0.55F, 1.8F, dry));

    float area = 0;
    for (const auto& [corners, id, headroom] : baked.bake.triangles())
        area += id == 7 ? glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2 : 0;
    CHECK(area == doctest::Approx(6).epsilon(0.08));
}

TEST_CASE("obstacles and areas go on baked ground, each on its own floor") {
    Blocks hall = hallway();
    hall.block({-6, 3, -2}, {6, 3.2F, 2});
    Baked baked(hall.level);
    steer::Obstacles<vec2> obstacles;
    const auto crate = obstacles.add(steer::Box<vec2>{{0, -3}, {1, 3}});
    obstacles.set_elevations(crate, {-1, 1});
    baked.mesh.update(obstacles);
    CHECK((!baked.connects({-4, 0, 0}, {4, 0, 0}) && baked.connects({-4, 3.2F, 0}, {4, 3.2F, 0})));
    obstacles.remove(crate);
    baked.mesh.update(obstacles);
    baked.mesh.remove_area(baked.mesh.add_area(steer::Circle<vec2>{{0, 0}, 1}, 3));
    CHECK((baked.connects({-4, 0, 0}, {4, 0, 0}, 0.3F, 2.9F) && support::broken_rule(baked.mesh).empty()));
}

TEST_CASE("fault: a body on a ramp is stopped by a wall under it, which it sees around the ramp's foot") {
    Blocks hall = hallway();
    hall.quad({vec3(0, 0, -0.5F), vec3(0, 0, 0.5F), vec3(3, 2.7F, 0.5F), vec3(3, 2.7F, -0.5F)});
    const Baked baked(hall.level);
    const auto& world = steer::detail::Internals::world(baked.mesh);
    const double room =
        steer::detail::mesh::room_at(world.walker(0.25F, steer::detail::mesh::no_filter, 0.8F),
                                     world.spot_at({{1, 0}, 0.9F}), world.to_steps(3.0F));
    CHECK(std::abs(world.to_distance(room) - 0.25F) < 0.05F);
}

TEST_CASE("fault: a route passes through the tip of a wall that has no thickness") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Blocks hall = hallway(seed);
        hall.quad({{{0, 0, -2}, {0, 0, 0.5F}, {0, 3, 0.5F}, {0, 3, -2}}});
        Baked baked(hall.level);
        REQUIRE(baked.connects(hall.placed({-1, 0, -1.5F}), hall.placed({1, 0, -1.5F}), 0.4F));
        // Two tangents and the arc between them.
        const double arc = 2 * (std::atan(2.0) + std::asin(0.4 / std::sqrt(5.0)));
        CHECK(baked.search.length() == doctest::Approx(2 * std::sqrt(5 - 0.16) + 0.4 * arc).epsilon(0.02));
    }
}

}  // namespace baking
