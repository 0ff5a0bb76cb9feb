#include <doctest/doctest.h>

#include "examples/support/readers/mesh_queries.hpp"
#include "examples/support/readers/obj.hpp"
#include "tests/support/temp_file.hpp"

namespace {

// The line after these is line 5.
const std::string obj_corners = "v 0 0 0\nv 2 0 0\nv 2 1 2\nv 0 1 2\n";

std::string obj_refusal(std::string_view bytes) {
    const support::TempFile file(bytes);
    return file.shortened(sim::read_obj(file.path).error());
}

std::string mesh_queries_refusal(std::string_view bytes) {
    const support::TempFile file(bytes);
    return file.shortened(sim::read_mesh_queries(file.path).error());
}

}  // namespace

TEST_CASE("a mesh reads the same whichever tool wrote it") {
    for (const std::string& bytes : {
             obj_corners + "f 1 2 3\nf 1 3 4",
             "# Blender 4.1\nmtllib my level.mtl\no Floor.001\n" + obj_corners +
                 "vn -0.0 1.0 -0.0\nvt 0.0 0.0\ns 0\ng a b\nusemtl Stone\nf 1/1/1 2/1/1 3/1/1\n"
                 "s off\nf 1//1 3//1 4//1\nl 1 2\n",
             std::string("\xEF\xBB\xBFv 0 0 0 1\r\nv\t2.000000 0 -0 0.5 0.5 0.5\r\n\r\n v 2e0 1 2 # top\r\n"
                         "f -3/1 -2/2 -1/3\r\nv 0 1 2 1 1 1 1\r\nf 1 \\\r\n -2 -1\r\n"),
             "f 1 2 3\nf 1 3 4\n" + obj_corners,
         }) {
        CAPTURE(bytes);
        const auto mesh = sim::read_obj(support::TempFile(bytes).path);
        REQUIRE(mesh.error() == "");
        CHECK(mesh->vertices == std::vector<glm::dvec3>{{0, 0, 0}, {2, 0, 0}, {2, 1, 2}, {0, 1, 2}});
        CHECK(mesh->faces == std::vector<std::vector<std::uint32_t>>{{0, 1, 2}, {0, 2, 3}});
    }
}

TEST_CASE("a bad OBJ line is refused with its number and the cause") {
    CHECK(obj_refusal(obj_corners) == "FILE: the mesh has no face");
    CHECK(obj_refusal("v 1 2").starts_with("FILE:1: v takes x y z"));
    CHECK(obj_refusal("\nv 1 nan 2") == "FILE:2: a value of this vertex is \"nan\", not a number");
    CHECK(obj_refusal("v 1,5 0 0").ends_with("numbers take a decimal point and no comma"));
    CHECK(obj_refusal("v1 2 3").starts_with("FILE:1: \"v1\" is not v, f or"));
    CHECK(obj_refusal(obj_corners + "f 1 2") == "FILE:5: a face needs 3 vertices, but this has 2");
    CHECK(obj_refusal(obj_corners + "f 0 1 2").ends_with("vertices count from 1"));
    CHECK(obj_refusal(obj_corners + "f 1 2 3.5") == "FILE:5: \"3.5\" is not a vertex index");
    CHECK(obj_refusal(obj_corners + "f 1 2 4294967299") == "FILE:5: \"4294967299\" is not a vertex index");
    CHECK(obj_refusal(obj_corners + "f 1 2 -5") ==
          "FILE:5: this face has the index -5, but only 4 vertices come before it");
}

TEST_CASE("a face that a mesh would refuse is named by its line") {
    const std::string start = obj_corners + "f 1 2 3\ng next\n";
    CHECK(obj_refusal(start + "f 1 3 9") == "FILE:7: this face has the index 9, but the file has 4 vertices");
    CHECK(obj_refusal(start + "f 1 3 2 4").starts_with("FILE:7: this face is not convex"));
    CHECK(obj_refusal(start + "f 1 3 4\nv -1 0 3\nf 1 3 5") ==
          "FILE:9: this face is the third on one of its edges");
    CHECK(obj_refusal("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").ends_with("y must be up"));
    CHECK(obj_refusal(start + "f 1 1 2") == "");
}

TEST_CASE("a mesh may have more lines than other files, up to its own limit") {
    CHECK(obj_refusal(obj_corners + std::string(sim::max_file_lines, '\n') + "f 1 2 3") == "");
    const support::TempFile file("a\nb\nc");
    CHECK(file.shortened(sim::read_lines(file.path, {.lines = 2}).error()) ==
          "FILE: is over the limit of 2 lines");
}

TEST_CASE("a level's concave and upright faces become triangles that cover just them") {
    // An L with an area of 3, from each of its corners, as a floor and as a wall.
    for (const std::string corners : {"v 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nv 2 0 1\nv 2 0 0\n",
                                      "v 0 0 0\nv 0 2 0\nv 0 2 1\nv 0 1 1\nv 0 1 2\nv 0 0 2\n"}) {
        for (int first = 0; first < 6; ++first) {
            std::string bytes = corners + "f";
            for (int i = 0; i < 6; ++i) bytes += ' ' + std::to_string((first + i) % 6 + 1);
            const auto level = sim::read_level(support::TempFile(bytes).path);
            REQUIRE(level.error() == "");
            float area = 0;
            for (std::size_t i = 0; i < level->indices.size(); i += 3) {
                const auto corner = [&](std::size_t k) { return level->vertices[level->indices[i + k]]; };
                const glm::vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
                CHECK(normal.x + normal.y >= 0);
                area += glm::length(normal) / 2;
            }
            CHECK(area == doctest::Approx(3));
        }
    }
    const support::TempFile file(obj_corners + "f 1 2 9");
    CHECK(file.shortened(sim::read_level(file.path).error()).starts_with("FILE:5: "));
}

TEST_CASE("queries on a level have a body each") {
    const auto queries = sim::read_mesh_queries(support::TempFile("1,2,3,4,5,6,0.4,1.8,7.5").path, true);
    REQUIRE(queries.error() == "");
    CHECK(
        (queries->front().radius == 0.4 && queries->front().height == 1.8 && queries->front().length == 7.5));
    const support::TempFile file("1,2,3,4,5,6,-0.4,1.8,7.5");
    CHECK(file.shortened(sim::read_mesh_queries(file.path, true).error()).starts_with("FILE:1: "));
}

TEST_CASE("queries on a mesh are read by their titles or their order, with or without lengths") {
    const std::string titles = "start_x,start_y,start_z,goal_x,goal_y,goal_z";
    for (const auto& sample : std::vector<std::pair<std::string, std::optional<double>>>{
             {titles + ",length\n1,2,3,4,5,6,7.5\n", 7.5},
             {titles + ",length\n1,2,3,4,5,6,-1\n", {}},
             {titles + ",id\n1,2,3,4,5,6,9\n", {}},
             {"Length;GoalX;GoalY;GoalZ;Start X;Start Y;Start Z\r\n7,5;4;5;6;1;2;3", 7.5},
             {"1 2 3 4 5 6 7.5", 7.5},
             {"1,2,3,4,5,6", {}},
         }) {
        const std::string& bytes = sample.first;
        CAPTURE(bytes);
        const auto queries = sim::read_mesh_queries(support::TempFile(bytes).path);
        REQUIRE(queries.error() == "");
        REQUIRE(queries->size() == 1);
        CHECK(queries->front().start == glm::dvec3(1, 2, 3));
        CHECK(queries->front().goal == glm::dvec3(4, 5, 6));
        CHECK(queries->front().length == sample.second);
    }
    CHECK(mesh_queries_refusal(titles) == "FILE: there is no query");
    CHECK(mesh_queries_refusal("1,2,3,4,5,6,7\n1,2,3,4,5,6").starts_with("FILE:2: expected 7 fields"));
    CHECK(mesh_queries_refusal(titles + "\n1,2,3,4,?,6") == "FILE:2: goal y is \"?\", not a number");
}
