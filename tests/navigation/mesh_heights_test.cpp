// True heights, and routes over hills.

#include <algorithm>
#include <cmath>

#include "tests/support/hills.hpp"
#include "tests/support/mesh_routes.hpp"

namespace {

using glm::vec2;

float rolling(vec2 at) { return 6 * std::sin(at.x / 8) * std::sin(at.y / 9); }

// It is 12 high, and 10 from its top to its foot.
float cone(vec2 at) { return std::max(0.0F, 12 - 1.2F * glm::length(at)); }

support::Mesh mesh_on(const steer::MeshPolygons<float>& polygons) {
    support::Mesh mesh;
    REQUIRE(mesh.set_polygons(polygons).status == steer::MeshStatus::ok);
    CHECK(support::broken_rule(mesh) == "");
    return mesh;
}

// One flat quad with its heights as a map or as detail, and the heights' own triangles.
std::array<support::Mesh, 3> meshes_of(const steer::HeightMap<float>& map, float side) {
    const steer::MeshPolygons<float> triangles = support::triangles_of(map);
    auto mapped = support::quad(map.origin, map.origin + side);
    auto detailed = mapped;
    mapped.height_map = map;
    detailed.detail_vertices = triangles.vertices;
    detailed.detail_indices = triangles.indices;
    return {mesh_on(mapped), mesh_on(detailed), mesh_on(triangles)};
}

// The highest ground that a route passes over.
float top_of(const support::Mesh& mesh, std::span<const steer::Waypoint<vec2>> route) {
    float top = 0;
    for (std::size_t i = 1; i < route.size(); ++i) {
        for (int k = 0; k <= 100; ++k)
            top = std::max(top, *mesh.elevation(glm::mix(route[i - 1].place.point, route[i].place.point,
                                                         static_cast<float>(k) / 100)));
    }
    return top;
}

}  // namespace

TEST_CASE("fault: feet are off a hill, and crates on it cut nothing out") {
    for (support::Mesh& mesh : meshes_of(support::height_map({0, 0}, 60, 60, rolling), 60)) {
        steer::Random random{1};
        steer::Obstacles<vec2> crates;
        for (int i = 0; i < 100; ++i) {
            const vec2 at = vec2(glm::ivec2(i % 10, i / 10)) * 5.5F + random.uniform(vec2(3), vec2(5));
            // A facet lies within h'' d^2 / 4 of the curve.
            CHECK(std::abs(*mesh.elevation(at) - rolling(at)) < 0.05F);
            CHECK(std::abs(mesh.walk({at - 0.3F, rolling(at)}, at).elevation - rolling(at)) < 0.05F);
            // Every other one floats.
            const float bottom = rolling(at) + (i % 2 == 0 ? -0.1F : 1);
            crates.set_elevations(crates.add(support::Rect{at - 0.5F, at + 0.5F}), {bottom, bottom + 1});
        }
        mesh.update(crates);
        for (std::size_t i = 0; i < 100; ++i)
            CHECK(mesh.elevation(steer::center(steer::bounds(crates.shapes()[i]))).has_value() ==
                  (i % 2 == 1));
    }
}

TEST_CASE("an area with a range of elevations ends at the contour line") {
    for (support::Mesh& mesh : meshes_of(support::height_map({-16, -16}, 32, 32, cone), 32)) {
        mesh.add_area(support::Rect{{-20, -20}, {20, 20}}, 1, {.low = 6});
        for (int i = 0; i < 16; ++i) {
            const auto way = steer::from_angle<vec2>(0.4F * static_cast<float>(i));
            CHECK((mesh.area_at(way * 4.7F) == 1U && mesh.area_at(way * 5.3F) == 0U));
        }
    }
}

TEST_CASE("a route's length is the true one") {
    const auto ridge = [](vec2 at) { return 3 - 0.3F * std::abs(at.x); };
    for (const support::Mesh& mesh : meshes_of(support::height_map({-10, -10}, 20, 10, ridge), 20))
        CHECK(support::route_length(mesh, {-8, 1}, {8, 1}) ==
              doctest::Approx(2 * std::hypot(8, 2.4)).epsilon(1e-4));
}

TEST_CASE("a route goes around a hill if that is shorter, or if its filter makes climbing dear") {
    steer::MeshSearch<vec2> search;
    const auto mound = [](vec2 at) { return cone(at) / 6; };
    for (const support::Mesh& mesh : meshes_of(support::height_map({-24, -24}, 48, 48, cone), 48)) {
        REQUIRE(search.connects(mesh, {-20, 0}, {20, 0}, {.radius = 0.5F}));
        // Over the top it is 51.2, and along the foot two tangents and an arc are 45.1.
        CHECK(search.length() < 45.1F * 1.02F);
    }
    for (const support::Mesh& mesh : meshes_of(support::height_map({-24, -24}, 48, 48, mound), 48)) {
        steer::MeshSearchOptions<float> hiker{.radius = 0.5F};
        REQUIRE(search.connects(mesh, {-20, 0}, {20, 0}, hiker));
        CHECK(top_of(mesh, search.route()) > 1.5F);
        hiker.filter.uphill.fill(30);
        REQUIRE(search.connects(mesh, {-20, 0}, {20, 0}, hiker));
        CHECK((top_of(mesh, search.route()) < 0.15F && search.length() < 45.1F * 1.05F));
    }
}

TEST_CASE("steep ground may be closed, or only to those who would climb it") {
    constexpr std::uint8_t scree = 2;
    // A plateau 6 high. Its west side is steep, but for a long ramp along the south.
    const auto plateau = [](vec2 at) {
        return 6 * glm::clamp(at.y < 6.5F ? (at.x - 4) / 24 : (at.x - 14) / 4, 0.0F, 1.0F);
    };
    const support::Mesh mesh = mesh_on({.height_map = support::height_map({0, 0}, 32, 32, plateau),
                                        .slope_areas = {{.angle = 0.4F, .area = scree}}});
    CHECK((mesh.area_at({16, 20}) == scree && mesh.area_at({16, 3}) == 0U && mesh.area_at({25, 20}) == 0U));
    const support::MeshPlace below{{10, 25}, 0};
    const support::MeshPlace above{{22, 25}, 6};
    const double straight = 8 + std::hypot(4, 6);
    const auto is_straight = [&](auto from, auto to, const steer::AreaFilter& filter) {
        const double length = support::route_length(mesh, from, to, {0.4F, filter});
        CHECK((length == doctest::Approx(straight).epsilon(0.01) || length > 45));
        return length < 45;
    };
    steer::AreaFilter goat;
    steer::AreaFilter cart;
    steer::AreaFilter sled;
    steer::AreaFilter timid;
    cart.costs[scree] = sled.uphill[scree] = timid.downhill[scree] = steer::unlimited<float>;
    CHECK((is_straight(below, above, goat) && is_straight(above, below, goat)));
    CHECK((!is_straight(below, above, cart) && !is_straight(above, below, cart)));
    CHECK((!is_straight(below, above, sled) && is_straight(above, below, sled)));
    steer::MeshSearch<vec2> search;
    CHECK_FALSE(
        (search.connects(mesh, {{14.5F, 20}, 1}, {{17, 20}, 4}, {0.4F, sled}) && search.length() < 45));
    sled.uphill.fill(steer::unlimited<float>);
    CHECK_FALSE(search.connects(mesh, below, above, {0.4F, sled}));
    CHECK(glm::distance(search.route().back().place.point, vec2(14, 25)) < 0.5F);
    CHECK((is_straight(below, above, timid) && !is_straight(above, below, timid)));
}

TEST_CASE("bad heights are refused") {
    support::Mesh mesh;
    const auto status_with = [&](const auto& spoil) {
        auto polygons = support::quad({0, 0}, {4, 4});
        polygons.height_map = support::height_map({0, 0}, 4, 4, rolling);
        spoil(polygons);
        return mesh.set_polygons(polygons).status;
    };
    using Status = steer::MeshStatus;
    CHECK(status_with([](auto& bad) { bad.height_map.heights.pop_back(); }) == Status::bad_heights);
    CHECK(status_with([](auto& bad) { bad.height_map.heights[3] = NAN; }) == Status::bad_heights);
    CHECK(status_with([](auto& bad) { bad.height_map.spacing = 0.5F; }) == Status::bad_heights);
    CHECK(status_with([](auto& bad) { bad.slope_areas = {{0.5F, 64}}; }) == Status::bad_area);
    CHECK(status_with([](auto& bad) {
              bad.height_map = {};
              bad.detail_indices = {0, 1, 2};
          }) == Status::bad_detail);
    CHECK(mesh.fingerprint() == support::Mesh().fingerprint());
    steer::MeshSearchOptions<float> hiker;
    hiker.filter.uphill[0] = -1;
    CHECK(steer::MeshSearch<vec2>().find(mesh, {0, 0}, {1, 1}, hiker) == steer::RouteStatus::invalid);
}
