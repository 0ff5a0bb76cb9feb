// Polygons as engines export them: unwelded, with T-junctions, and in flat arrays.

#include <cmath>

#include "tests/support/hills.hpp"
#include "tests/support/mesh_routes.hpp"

namespace {

using support::joined;
using support::quad;

std::size_t islands_of(const steer::MeshPolygons<float>& polygons) {
    support::Mesh mesh;
    const steer::MeshResult result = mesh.set_polygons(polygons);
    REQUIRE(result.status == steer::MeshStatus::ok);
    CHECK(support::broken_rule(mesh) == "");
    return result.islands;
}

}  // namespace

TEST_CASE("fault: faces that meet with vertices of their own, or at a T-junction, have a wall between them") {
    const auto west = quad({0, 0}, {10, 10});
    const auto at_t = joined(joined(west, quad({10, 0}, {20, 3})), quad({10, 3}, {20, 12}));
    for (auto polygons : {joined(west, quad({10, 0}, {20, 10})), at_t}) {
        support::Mesh mesh;
        CHECK(mesh.set_polygons(polygons).islands == 1);
        for (const float y : {1.0F, 3.0F, 8.0F})
            CHECK(support::route_length(mesh, {9.5F, y}, {10.5F, y}, {.radius = 0.9F}) == doctest::Approx(1));
        polygons.welds = false;
        CHECK(mesh.set_polygons(polygons).islands == polygons.faces.size());
        CHECK_FALSE(support::connects(mesh, {9.5F, 1}, {10.5F, 1}));
    }
}

TEST_CASE("edges are joined within the stated tolerances, in any units") {
    for (const float unit : {1e-3F, 1.0F, 4e3F}) {
        CAPTURE(unit);
        const auto pair = [&](float gap, float step) {
            return joined(quad(glm::vec2(0), glm::vec2(10 * unit)),
                          quad(glm::vec2(10 + gap, 0) * unit, glm::vec2(20 + gap, 10) * unit, step * unit));
        };
        CHECK(islands_of(pair(0.008F, 0.04F)) == 1);
        CHECK(islands_of(pair(-0.008F, 0)) == 1);
        CHECK(islands_of(pair(0.02F, 0)) == 2);
        CHECK(islands_of(pair(0, 0.1F)) == 2);
        auto loose = pair(0.2F, 0.4F);
        loose.weld_distance = 0.25F * unit;
        CHECK(islands_of(loose) == 2);
        loose.weld_height = 0.5F * unit;
        CHECK(islands_of(loose) == 1);
    }
}

TEST_CASE("faces that only touch at a corner, or lie over each other, are islands") {
    CHECK(islands_of(joined(quad({0, 0}, {4, 4}), quad({4, 4}, {8, 8}))) == 2);
    CHECK(islands_of(joined(quad({0, 0}, {4, 4}), quad({0, 0}, {4, 4}, 3))) == 2);
}

TEST_CASE("risers with vertices of their own join their treads, and a face that is given twice counts once") {
    steer::MeshPolygons<float> stairs;
    for (float step = 0; const float height : {0.0F, 0.18F, 0.36F}) {
        auto riser = quad({step, 0}, {step, 2}, height);
        riser.vertices[0].y = riser.vertices[3].y = height - 0.18F;
        stairs = joined(joined(stairs, riser), quad({step, 0}, {step + 0.3F, 2}, height));
        step += 0.3F;
    }
    CHECK(islands_of(stairs) == 1);
    auto underside = quad({0, 0}, {4, 4});
    underside.faces = {{3, 2, 1, 0}};
    CHECK(islands_of(joined(quad({0, 0}, {4, 4}), underside)) == 1);
}

TEST_CASE("faces may come as one flat array") {
    steer::MeshPolygons<float> polygons{.vertices = {{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}, {8, 0, 2}},
                                        .areas = {3, 5},
                                        .indices = {0, 1, 2, 3, 1, 4, 2},
                                        .face_sizes = {4, 3}};
    support::Mesh mesh;
    CHECK(mesh.set_polygons(polygons).islands == 1);
    CHECK((mesh.area_at({1, 1}) == 3U && mesh.area_at({5, 2}) == 5U));
    polygons.face_sizes.clear();
    CHECK(mesh.set_polygons(polygons).status == steer::MeshStatus::bad_index);
    polygons.face_sizes = {4, 4};
    CHECK(mesh.set_polygons(polygons).status == steer::MeshStatus::bad_index);
    polygons.face_sizes = {4, 3};
    polygons.weld_height = -1;
    CHECK(mesh.set_polygons(polygons).status == steer::MeshStatus::bad_weld);
    CHECK(mesh.area_at({5, 2}) == 5U);
}

TEST_CASE("fault: crates on a field of tiles make thousands of triangles") {
    steer::Obstacles<glm::vec2> crates;
    for (const glm::vec2 at : {glm::vec2(5.3F, 6.1F), {15.2F, 7.7F}, {8.8F, 17.4F}, {18.1F, 16.6F}})
        crates.set_elevations(crates.add(support::Rect{at - 0.6F, at + 0.6F}), {-1, 2});
    const auto faces_on = [&](const steer::MeshPolygons<float>& ground) {
        support::Mesh mesh;
        mesh.set_polygons(ground);
        mesh.update(crates);
        CHECK(support::has_clear_route(mesh, crates, {1, 1}, {23, 22}, 0.4F));
        return mesh.face_count();
    };
    const auto bumps = [](glm::vec2 at) { return 0.3F * std::sin(at.x) * std::cos(at.y); };
    const std::size_t on_one_quad = faces_on(quad({0, 0}, {24, 24}));
    CHECK(faces_on(support::square_floor(24)) <= on_one_quad + on_one_quad / 4);
    CHECK(faces_on(support::triangles_of(support::height_map({0, 0}, 24, 24, bumps))) <=
          on_one_quad + on_one_quad / 4);
}
