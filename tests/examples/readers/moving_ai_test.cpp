#include <doctest/doctest.h>

#include "examples/support/readers/moving_ai.hpp"
#include "tests/support/temp_file.hpp"

namespace {

std::string map_refusal(std::string_view bytes) {
    const support::TempFile file(bytes);
    return file.shortened(sim::read_map(file.path).error());
}

std::string query_refusal(std::string_view bytes) {
    const support::TempFile file(bytes);
    return file.shortened(sim::read_queries(file.path, steer::TileGrid(4, 2)).error());
}

}  // namespace

TEST_CASE("a map reads the same however it was saved") {
    for (const std::string bytes : {
             "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
             "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n\r\n",
             "# a yard\nwidth\t4 \nheight  2\n\nmap\n...@  \n@@@.",
         }) {
        CAPTURE(bytes);
        const auto grid = sim::read_map(support::TempFile(bytes).path);
        REQUIRE(grid.error() == "");
        std::string open;
        for (std::uint32_t i = 0; i < grid->cell_count(); ++i)
            open += grid->is_open(grid->cell_at(i)) ? '1' : '0';
        CHECK(grid->width() == 4);
        CHECK(open == "11100001");
    }
}

TEST_CASE("a bad map's error names the file, the line and the cause") {
    const std::string head = "type octile\nheight 2\nwidth 3\nmap\n";
    CHECK(map_refusal("") == "FILE:1: the file is empty");
    CHECK(map_refusal("version 1\n") == "FILE:1: expected type, height, width or map, not \"version 1\"");
    CHECK(map_refusal("type hex\n") == "FILE:1: the type is \"hex\", not octile");
    CHECK(map_refusal("height -2\n") == "FILE:1: height is \"-2\", not a whole number from 1 to 16384");
    CHECK(map_refusal("height 2\nmap\n") == "FILE:2: the width and height must come before \"map\"");
    CHECK(map_refusal("height 2\nwidth 3\n") == "FILE:2: the file ends before the line \"map\"");
    CHECK(map_refusal("height 9000\nwidth 8000\n") ==
          "FILE:2: 8000 by 9000 is over the limit of 25000000 cells");
    CHECK(map_refusal(head + "...\n..\n") == "FILE:6: the width is 3, but this row has 2 tiles");
    CHECK(map_refusal(head + ".#.\n...\n") == "FILE:5: tile 2 is \"#\", not one of .GS@OTW");
    CHECK(map_refusal(head + "...\n") == "FILE:5: the height is 2, but the map has 1 rows");
    CHECK(map_refusal(head + "...\n...\n...\n...\n") == "FILE:7: the height is 2, but the map has 4 rows");
}

TEST_CASE("queries read the same however they were saved") {
    for (const std::string bytes : {
             "version 1\n0\tyard.map\t4\t2\t0\t1\t3\t0\t3.5\n",
             "\xEF\xBB\xBFversion 1.0\r\n\r\n61 maps/back yard.map 4 2 0 1 3 0 3.50\r\n",
             "0 yard.map 4 2 0 1 3 0 3.5",
         }) {
        CAPTURE(bytes);
        const auto queries = sim::read_queries(support::TempFile(bytes).path, steer::TileGrid(4, 2));
        REQUIRE(queries.error() == "");
        REQUIRE(queries->size() == 1);
        CHECK(queries->front().start == glm::ivec2(0, 1));
        CHECK(queries->front().goal == glm::ivec2(3, 0));
        CHECK(queries->front().length == 3.5);
    }
}

TEST_CASE("a bad query's error names the file, the line and the cause") {
    CHECK(query_refusal("version 1\n") == "FILE:1: the file has no queries");
    CHECK(query_refusal("version 1\n0 m 4 2 0 1 3 0\n") == "FILE:2: a query has 9 fields, but this has 8");
    CHECK(query_refusal("0 m 9 9 0 1 3 0 3\n") ==
          "FILE:1: the query's map is \"9\" by \"9\", but the map is 4 by 2");
    CHECK(query_refusal("0 m 4 2 0 1 3 2 3\n") == "FILE:1: goal y is \"2\", not a whole number from 0 to 1");
    CHECK(query_refusal("0 m 4 2 .5 1 3 0 3\n") ==
          "FILE:1: start x is \".5\", not a whole number from 0 to 3");
    CHECK(query_refusal("0 m 4 2 0 1 3 0 nan\n") == "FILE:1: the length is \"nan\", not a number from 0 up");
}
