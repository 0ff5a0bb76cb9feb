#include <algorithm>
#include <array>

#include <doctest/doctest.h>

#include "examples/support/readers/strokes.hpp"
#include "examples/support/readers/table.hpp"
#include "examples/support/readers/text_file.hpp"
#include "examples/support/readers/track.hpp"
#include "tests/support/temp_file.hpp"

namespace {

auto read_xy(const std::string& path) { return sim::read_table(path, {"x", "y"}); }

auto read_any_lines(const std::string& path) { return sim::read_lines(path); }

std::string refusal(const auto& reader, std::string_view bytes) {
    const support::TempFile file(bytes);
    return file.shortened(reader(file.path).error());
}

}  // namespace

TEST_CASE("a table reads the same however it was saved") {
    for (const std::string bytes : {
             "1.5,-2\n3,40\n", "1.5,-2\r3,40", "\xEF\xBB\xBFx,y\r\n1.5,-2\r\n\r\n3,40\r\n",
             "# x_m,y_m\n1.5, -2 # first\n# between\n+3, 4e1\n",
             "# y is down and x is right\n  1.5   -2\n3 40  \n", "east\tnorth\n1,5\t-2\n3\t\t40\n",
             "1.5,\t-2\n3,\t40\n", "sep=;\nX;Y;\n1,5;-2;\n;;\n3;40,0;\n",
             "\"x\",\"y\"\n\"1.5\",\"-2\"\n\"3\",\"40\"\n", "name,x,y\nTurn #1,1.5,-2 #1 of 2\nLot#2,3,40\n",
             "Survey 2024\nname,posY,X (m)\na,-2,1.5\nb,40,3\n",
             "1.5\302\240\342\210\2222\n3 40\n",  // a no-break space and a typeset minus
         }) {
        CAPTURE(bytes);
        const auto rows = read_xy(support::TempFile(bytes).path);
        REQUIRE(rows.error() == "");
        REQUIRE(rows->size() == 2);
        CHECK(rows->front().values == std::vector{1.5, -2.0});
        CHECK(rows->back().values == std::vector{3.0, 40.0});
    }
}

TEST_CASE("a quoted field may hold any separator, a # or a quote") {
    for (const char separator : {',', ';', '\t', ' '}) {
        for (const std::string name : {R"("T1, entry")", R"("Turn #1")", R"("#1")", R"("a; b")", "\"a\tb\"",
                                       R"("the ""S"", #2")", R"("")", R"(5")"}) {
            std::string row;
            for (const std::string& field : {name, std::string("1.5"), name}) row.append(field) += separator;
            row += "-2";
            std::string header = "name,x,note,y\n";
            std::replace(header.begin(), header.end(), ',', separator);
            CAPTURE(row);
            const auto rows = read_xy(support::TempFile(header + row + " # a \"comment\", too\n").path);
            REQUIRE(rows.error() == "");
            REQUIRE(rows->size() == 1);
            CHECK(rows->front().values == std::vector{1.5, -2.0});
        }
    }
}

TEST_CASE("a mark that may group thousands is refused among whole numbers") {
    const std::string advice = ", whose mark may group thousands; leave it out, or add a fourth decimal";
    CHECK(refusal(read_xy, "900;5\n1.300;7\n") == "FILE:2: x is \"1.300\"" + advice);
    CHECK(refusal(read_xy, "5\t-1,300\n7\t2,400\n") == "FILE:1: y is \"-1,300\"" + advice);
    CHECK(refusal(read_xy, "\"1,300\",7\n") == "FILE:1: x is \"1,300\"" + advice);
    CHECK(refusal(sim::read_drawing, "1;1.300;2.400\n1;900;2.500\n") == "FILE:1: x is \"1.300\"" + advice);
}

TEST_CASE("the rest of a file can show that a mark is decimal") {
    for (const std::string bytes :
         {"1.300,7\n", "1.300 7\n", "1.3000;7\n", "1.300;7\n2;0.250\n", "1,300;7\n2;2,5\n",
          "1.300;7\n2;1234.500\n", "1.300;7.000\n", "\"1,3\",7\n"}) {
        CAPTURE(bytes);
        const auto rows = read_xy(support::TempFile(bytes).path);
        REQUIRE(rows.error() == "");
        CHECK(rows->front().values == std::vector{1.3, 7.0});
    }
    CHECK(refusal(sim::read_drawing, "1;1.300;2.400\n1;900.125;2.500\n") == "");
}

TEST_CASE("a bad table's error names the file, the line and the cause") {
    CHECK(refusal(read_xy, "1,2\r\n\r\n3,four\r\n") == "FILE:3: y is \"four\", not a number");
    CHECK(refusal(read_xy, "l.5,2\n3,4\n") == "FILE:1: x is \"l.5\", not a number");
    CHECK(refusal(read_xy, "1,nan\n") == "FILE:1: y is \"nan\", not a number");
    CHECK(refusal(read_xy, "1,2\n#N/A,4\n") == "FILE:2: x is \"#N/A\", not a number");
    CHECK(refusal(read_xy, "1,\x1b[2J\n") == "FILE:1: y is \"?[2J\", not a number");
    CHECK(refusal(read_xy, "name,x,y\na,1,2\nTotal,1,2\n") == "FILE:3: delete this row of totals");
    CHECK(refusal(read_xy, ",2\n") == "FILE:1: x is empty");
    CHECK(refusal(read_xy, "1,1e30\n") == "FILE:1: y is \"1e30\", over the limit of 1e+09");
    CHECK(refusal(read_xy, "1,5,2,5\n") == "FILE:1: expected 2 fields with x, y, but found 4 in \"1,5,2,5\"");
    CHECK(refusal(read_xy, "1.5;1,500\n") ==
          "FILE:1: y is \"1,500\", which mixes decimal points and commas in one file");
    CHECK(refusal(read_xy, "\nDear diary\n") == "FILE:2: expected rows of x, y, but found \"Dear diary\"");
}

TEST_CASE("what is not a text file of a sensible size is refused") {
    CHECK(refusal(read_any_lines, "\xFF\xFEx") == "FILE:1: is UTF-16; save it as UTF-8");
    CHECK(refusal(read_any_lines, {"a\nb\0", 4}).starts_with("FILE:2: has a zero byte"));
    CHECK(refusal(read_any_lines, std::string((sim::max_file_megabytes << 20) + 1, 'x')) ==
          "FILE: is over the limit of 32 MB");
    CHECK(refusal(read_any_lines, std::string(sim::max_file_lines + 1, '\n')) ==
          "FILE: is over the limit of 1000000 lines");
    CHECK(sim::read_lines("no-such.csv").error() == "no-such.csv: no such file");
    CHECK(sim::read_lines(".").error() == ".: is a folder, not a file");
}

TEST_CASE("a track drops repeated points and a closing one") {
    const auto track =
        sim::read_track(support::TempFile("0,0,1,2\n9,0,3,4\n9,0,3,4\n0,9,5,6\n0,0,1,2\n").path);
    REQUIRE(track.error() == "");
    CHECK(track->points == std::vector<glm::dvec2>{{0, 0}, {9, 0}, {0, 9}});
    CHECK(track->right == std::vector<double>{1, 3, 5});
    CHECK(track->left == std::vector<double>{2, 4, 6});
}

TEST_CASE("a track needs a loop and a width") {
    CHECK(refusal(sim::read_track, "0,0,1,1\n9,0,-1,1\n") == "FILE:2: a width is negative");
    CHECK(refusal(sim::read_track, "0,0,0,0\n") == "FILE:1: the track has no width");
    CHECK(refusal(sim::read_track, "0,0,1,1\n9,0,1,1\n0,0,1,1\n") ==
          "FILE:3: a track needs 3 different points, but this has 2");
}

TEST_CASE("a drawing's strokes part where their number changes") {
    const auto drawing = sim::read_drawing(support::TempFile("7,0,0\n\n7,1,2\n3,4,5\n").path);
    REQUIRE(drawing.error() == "");
    CHECK(*drawing == sim::Drawing{{{0, 0}, {1, 2}}, {{4, 5}}});
    for (const char* empty : {"", "stroke,x,y\n", "# nothing yet\n"})
        CHECK(refusal(sim::read_drawing, empty) ==
              "FILE: there is no point to draw; expected rows of stroke, x, y");
    CHECK(refusal(sim::read_drawing, "0.5,1,2\n") == "FILE:1: stroke is not a whole number");
}

TEST_CASE("a track reads the same with its columns in any order, wherever the header's # ends up") {
    const std::array<std::array<std::string, 4>, 4> cells{{{"# x_m", "y_m", "w_tr_right_m", "w_tr_left_m"},
                                                           {"1", "2", "3", "4"},
                                                           {"9", "2", "5", "6"},
                                                           {"1", "9", "7", "8"}}};
    for (const std::string separator : {",", ";", "\t", " ", "\",\""}) {
        const std::string quote = separator.size() > 1 ? "\"" : "";
        std::array<std::size_t, 4> order{0, 1, 2, 3};
        do {
            std::string bytes;
            for (const auto& row : cells) {
                bytes += quote;
                for (const std::size_t i : order) bytes += row[i] + (i == order.back() ? quote : separator);
                bytes += '\n';
            }
            CAPTURE(bytes);
            const auto track = sim::read_track(support::TempFile(bytes).path);
            REQUIRE(track.error() == "");
            CHECK(track->points == std::vector<glm::dvec2>{{1, 2}, {9, 2}, {1, 9}});
            CHECK(track->right == std::vector<double>{3, 5, 7});
            CHECK(track->left == std::vector<double>{4, 6, 8});
        } while (std::next_permutation(order.begin(), order.end()));
    }
}

TEST_CASE("of several titles that name a column, the plainest counts") {
    const auto rows = read_xy(support::TempFile("x_normal_m,x_m,vel_y,y\n1,2,3,4\n").path);
    REQUIRE(rows.error() == "");
    CHECK(rows->front().values == std::vector{2.0, 4.0});
    const auto drawing = sim::read_drawing(support::TempFile("stroke_x,stroke_y,stroke_id\n5,6,1\n").path);
    REQUIRE(drawing.error() == "");
    CHECK(*drawing == sim::Drawing{{{5, 6}}});
}

TEST_CASE("a header that leaves the columns in doubt is refused") {
    CHECK(refusal(sim::read_drawing, "x,y,id\n5,6,1\n") ==
          "FILE:1: \"x\" is field 1; name all of stroke, x, y in the header, or put them in that order");
    CHECK(refusal(sim::read_track, "Oval\n# y,x,wr,wl\n1,2,3,4\n").starts_with("FILE:2: \"x\" is field 2;"));
    CHECK(refusal(read_xy, "vel_x,pos_x,y\n1,2,3\n") ==
          "FILE:1: both \"vel_x\" and \"pos_x\" could be x; rename one");
    CHECK(refusal(read_xy, "# x,y\n1,2\n# y,x\n4,3\n") ==
          "FILE:3: this header has the columns in another order than above");
    CHECK(refusal(sim::read_drawing, "id,x,y\n1,5,6\n") == "");
    CHECK(refusal(sim::read_drawing, "# x and y\n1,5,6\n") == "");
    CHECK(refusal(read_xy, "# x,y\n1,2\n# x,y\n3,4\n") == "");
}
