#include <doctest/doctest.h>

#include "examples/support/readers/voxel_map.hpp"
#include "tests/support/temp_file.hpp"

namespace {

std::string voxel_refusal(std::string_view bytes) {
    const support::TempFile file(bytes);
    return file.shortened(sim::read_voxel_map(file.path).error());
}

std::string voxel_query_refusal(std::string_view bytes) {
    const support::TempFile file(bytes);
    return file.shortened(sim::read_voxel_queries(file.path, {4, 5, 6}).error());
}

}  // namespace

TEST_CASE("a voxel map and its queries read the same however they were saved") {
    for (const std::string bytes :
         {"voxel 4 5 6\n0 1 2\n3 4 5\n",
          "\xEF\xBB\xBF# a ship\r\nVOXEL\t4 5 6\r\n\r\n 0 1 2 # its bow\r\n3  4 5"}) {
        const auto map = sim::read_voxel_map(support::TempFile(bytes).path);
        REQUIRE(map.error() == "");
        CHECK((map->size == glm::ivec3(4, 5, 6) &&
               map->blocked.cells == std::vector<glm::ivec3>{{0, 1, 2}, {3, 4, 5}}));
    }
    for (const std::string bytes : {"version 1\n2 ships.3dmap\n0 1 2 3 4 5 6.5 1.1\n",
                                    "version 1\r\n0 1 2 3 4 5 6.5", "0 1 2 3 4 5 6.5 1"}) {
        const auto queries = sim::read_voxel_queries(support::TempFile(bytes).path, {4, 5, 6});
        REQUIRE(queries.error() == "");
        CHECK((queries->size() == 1 && queries->at(0).goal == glm::ivec3(3, 4, 5) &&
               queries->at(0).length == 6.5));
    }
}

TEST_CASE("a bad voxel map or query is refused with the line and the cause") {
    CHECK(voxel_refusal("\n") == "FILE:1: the file is empty");
    CHECK(voxel_refusal("\ntype octile") == "FILE:2: expected \"voxel X Y Z\", not \"type octile\"");
    CHECK(voxel_refusal("voxel 4 0 6") ==
          "FILE:1: the size along y is \"0\", not a whole number from 1 to 65536");
    CHECK(voxel_refusal("voxel 4 5 6\n1 2") == "FILE:2: a voxel has x, y and z, but this has 2 values");
    CHECK(voxel_refusal("voxel 4 5 6\n1 2 3\n1 2 6") == "FILE:3: z is \"6\", not a whole number from 0 to 5");
    CHECK(voxel_query_refusal("version 1\na.3dmap\n") == "FILE:2: the file has no queries");
    CHECK(voxel_query_refusal("version 1\na\n0 0 0 4 0 0 1 1") ==
          "FILE:3: goal x is \"4\", not a whole number from 0 to 3");
    CHECK(voxel_query_refusal("0 0 0 1 1 1 -1 1") == "FILE:1: the length is \"-1\", not a number from 0 up");
}
