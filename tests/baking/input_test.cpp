// What a bake takes, and what it refuses.

#include <limits>

#include "tests/baking/baked.hpp"
#include "tests/support/junk_level.hpp"

namespace baking {
namespace {

using steer::BakeStatus;

// A door 1 wide and 2 high, and a stair of 0.4 behind it.
Level doorway_level() {
    Blocks hall = hallway();
    hall.doorway({0, 0, -2}, {0.2F, 3, 2}, 1, 2);
    hall.block({3, 0, -2}, {6, 0.4F, 2});
    return hall.level;
}

void check_doorway(const Level& level, float scale = 1) {
    Baked baked(level, {.step_height = scale / 2});
    const vec3 from = steer::from_ground(vec2(-4, 0), level.ground) * scale;
    const vec3 to = steer::from_ground(vec2(5, 0), level.ground, 0.4F) * scale;
    CHECK(baked.connects(from, to, 0.49F * scale, 1.95F * scale));
    CHECK_FALSE(baked.connects(from, to, 0.51F * scale, 1.95F * scale));
    CHECK_FALSE(baked.connects(from, to, 0.49F * scale, 2.02F * scale));
}

std::pair<BakeStatus, std::size_t> refusal(const Level& level,
                                           const steer::BakeOptions<float>& options = {}) {
    const steer::BakeResult result = Bake(level, options).result();
    return {result.status, result.index};
}

}  // namespace

TEST_CASE("a level may be in any units") {
    for (const float scale : {0.001F, 1.0F, 39.37F, 100.0F, 1e6F}) {
        CAPTURE(scale);
        Level level = doorway_level();
        for (vec3& vertex : level.vertices) vertex *= scale;
        check_doorway(level, scale);
    }
}

TEST_CASE("a level may have z up, and either winding") {
    Level level = doorway_level();
    level.ground = steer::Ground::xy;
    for (vec3& vertex : level.vertices) std::swap(vertex.y, vertex.z);
    check_doorway(level);
    std::reverse(level.indices.begin(), level.indices.end());
    check_doorway(level);
}

TEST_CASE("duplicates, slivers and stray vertices change nothing") {
    Level level = doorway_level();
    const std::vector<std::uint32_t> once = level.indices;
    level.areas.clear();
    level.indices.insert(level.indices.end(), once.begin(), once.end());
    const auto first = static_cast<std::uint32_t>(level.vertices.size());
    level.vertices.insert(
        level.vertices.end(),
        {{-5, 0, 0}, {2, 0, 1e-6F}, {2, 1e-6F, 0}, vec3(std::numeric_limits<float>::quiet_NaN())});
    level.indices.insert(level.indices.end(), {first, first + 1, first + 2, first, first, first + 1});
    check_doorway(level);
}

TEST_CASE("a level may be far from the origin, in double") {
    steer::LevelGeometry<double> level{.indices = doorway_level().indices};
    const glm::dvec3 origin(200'000, 3000, -90'000);
    for (const vec3& vertex : doorway_level().vertices) level.vertices.push_back(glm::dvec3(vertex) + origin);
    steer::NavMesh<glm::dvec2> mesh;
    REQUIRE(mesh.update(steer::Bake(level), {-origin.x, -origin.z}));
    steer::MeshSearch<glm::dvec2> search;
    CHECK(search.connects(mesh, {-4, 0}, {5, 0}, {.radius = 0.49, .height = 1.9}));
    CHECK_FALSE(search.connects(mesh, {-4, 0}, {5, 0}, {.radius = 0.51, .height = 1.9}));
    CHECK(*mesh.elevation({5, 0}) == doctest::Approx(3000.4).epsilon(1e-6));
}

TEST_CASE("height maps and shapes are baked with the triangles") {
    Level level{.height_maps = {{.columns = 5, .spacing = 4, .origin = {-8, -4}}}};
    for (int i = 0; i < 15; ++i) level.height_maps[0].heights.push_back(0.4F * static_cast<float>(i % 5 - 2));
    level.shapes = {steer::Box<vec3>{{-0.5F, -1, -4}, {0.5F, 3, -1}},
                    steer::Segment<vec3>{{0, -1, 2}, {0, 3, 2}, 2}};
    Baked hill(level);
    CHECK((hill.has_ground_at({-5, -0.5F, 1}) && hill.has_ground_at({0, 3, -3}) &&
           !hill.has_ground_at({0, 0, 2})));
    CHECK(hill.connects({-6, -0.6F, 0}, {6, 0.6F, 0}, 0.48F));
    CHECK_FALSE(hill.connects({-6, -0.6F, 0}, {6, 0.6F, 0}, 0.51F));

    const Baked yard(
        {.shapes = {
             steer::Plane<vec3>{{0, 1, 0}, {0, 1, 0}}, steer::Sphere<vec3>{{0, 1, 0}, 2},
             steer::OrientedBox<vec3>{
                 .center = {5, 1, 0}, .half_size = {2, 1, 0.5F}, .facing = {0, 0, 1}, .up = {0, 1, 0}}}});
    CHECK((yard.has_ground_at({3, 1, 3}) && yard.has_ground_at({0, 3, 0}) &&
           !yard.has_ground_at({0.5F, 1, 0})));
    CHECK((yard.has_ground_at({5, 2, 1.5F}) && yard.has_ground_at({6.5F, 1, 0})));
}

TEST_CASE("a bad level gets a status that names the triangle") {
    const Level good = doorway_level();
    Level level = good;
    level.indices[16] = 9999;
    CHECK(refusal(level) == std::pair(BakeStatus::bad_index, std::size_t{5}));
    level = good;
    level.vertices[level.indices[6]].y = std::numeric_limits<float>::quiet_NaN();
    CHECK(refusal(level) == std::pair(BakeStatus::not_finite, std::size_t{2}));
    level = good;
    level.areas[9] = 64;
    CHECK(refusal(level) == std::pair(BakeStatus::bad_area, std::size_t{9}));
    level = good;
    level.indices.push_back(0);
    CHECK(refusal(level) == std::pair(BakeStatus::bad_index, good.areas.size()));

    CHECK(refusal({.height_maps = {{.heights = {0, 0, 0}, .columns = 2}}}).first ==
          BakeStatus::bad_height_map);
    CHECK(refusal({.shapes = {steer::Sphere<vec3>{{0, 0, 0}, -1}}}).first == BakeStatus::bad_shape);
    CHECK(refusal({}).first == BakeStatus::no_ground);
    CHECK(refusal(good, {.step_height = 0}).first == BakeStatus::bad_option);
    CHECK(refusal(good, {.max_slope = 45}).first == BakeStatus::bad_option);
    CHECK(refusal(good, {.max_drop = -1}).first == BakeStatus::bad_option);
}

TEST_CASE("a level past a limit is refused before any chunk is baked") {
    for (const float size : {5000.0F, 1e30F}) {
        Blocks plain;
        plain.block({-size, -1, -size}, {size, 0, size});
        const auto progress = [](float) {
            FAIL("it has baked a chunk");
            return false;
        };
        CHECK(Bake(plain.level, {}, {}, progress).result().status == BakeStatus::too_large);
    }
}

TEST_CASE("junk gives a sound mesh") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        steer::Random random{seed};
        std::vector<std::uint8_t> bytes(20 + 10 * seed);
        for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.next());
        CHECK(support::JunkLevel(bytes).broken_promise() == "");
    }
}

}  // namespace baking
