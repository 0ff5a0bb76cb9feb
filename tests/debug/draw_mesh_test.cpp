#include <steer/debug/draw_mesh.hpp>

#include "tests/support/common.hpp"

namespace {

template <steer::Vector Point>
struct MeshInk {
    std::array<double, 8> lengths{};  // by role
    std::vector<Point> rings;

    void line(Point from, Point to, steer::DebugRole role) {
        lengths.at(static_cast<std::size_t>(role)) += static_cast<double>(glm::distance(from, to));
    }
    void circle(Point center, float /*radius*/, steer::DebugRole /*role*/) { rings.push_back(center); }
    void text(Point /*at*/, std::string_view /*words*/, steer::DebugRole /*role*/) {}

    [[nodiscard]] doctest::Approx length_of(steer::DebugRole role) const {
        return doctest::Approx(lengths.at(static_cast<std::size_t>(role)));
    }
};

}  // namespace

TEST_CASE("a flat mesh shows each wall, area border and link once") {
    using Flat = glm::vec2;
    steer::NavMesh<Flat> mesh;
    MeshInk<Flat> blank;
    steer::draw_mesh(blank, mesh);
    CHECK(blank.lengths == std::array<double, 8>{});

    mesh.update(steer::Obstacles<Flat>{steer::Box<Flat>{{0, 0}, {2, 1}}});
    MeshInk<Flat> lone;
    steer::draw_mesh(lone, mesh);
    CHECK(lone.length_of(steer::DebugRole::limit) == 6);
    CHECK(lone.length_of(steer::DebugRole::range) == 0);  // none inside the box, and none out to nowhere

    mesh.add_area(steer::Box<Flat>{{4, 0}, {7, 2}}, 1);
    mesh.add_link({0, 3}, {3, 7}, {.one_way = true});
    MeshInk<Flat> ink;
    steer::draw_mesh(ink, mesh);
    CHECK(ink.length_of(steer::DebugRole::limit) == 6);
    CHECK(ink.length_of(steer::DebugRole::feeler) == 10);
    CHECK(ink.length_of(steer::DebugRole::path) == 5);
    CHECK(ink.rings == std::vector<Flat>{{0, 3}});
}

TEST_CASE("a ramp is drawn from above for a 2D sink, and with its slope for a 3D one") {
    steer::NavMesh<glm::vec2> mesh;
    mesh.set_polygons({.vertices = {{0, 0, 0}, {4, 3, 0}, {4, 3, 12}, {0, 0, 12}}, .faces = {{0, 1, 2, 3}}});
    MeshInk<glm::vec2> plan;
    steer::draw_mesh(plan, mesh);
    CHECK(plan.length_of(steer::DebugRole::limit) == 2 * (4 + 12));

    mesh.add_link({{0, 6}, 0}, {{4, 6}, 3});
    MeshInk<glm::vec3> solid;
    steer::draw_mesh(solid, mesh);
    CHECK(solid.length_of(steer::DebugRole::limit) == 2 * (5 + 12));
    CHECK(solid.length_of(steer::DebugRole::range) == 13);
    REQUIRE(solid.rings.size() == 2);
    CHECK(support::apart(solid.rings[1], glm::vec3(4, 3, 6)) < 1e-4);
}

TEST_CASE("a mesh is drawn over its true heights") {
    steer::NavMesh<glm::vec2> mesh;
    mesh.set_polygons({.height_map = {{0, 3, 0, 0, 3, 0, 0, 3, 0}, 3, 4}});  // a ridge
    MeshInk<glm::vec3> solid;
    steer::draw_mesh(solid, mesh);
    CHECK(solid.length_of(steer::DebugRole::limit) == 2 * (8 + 10));
}
