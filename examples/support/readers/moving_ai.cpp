#include "examples/support/readers/moving_ai.hpp"

#include <array>
#include <span>

#include "examples/support/readers/text_file.hpp"

namespace sim {
namespace {

constexpr std::string_view open_tiles = ".GS";
constexpr std::string_view known_tiles = ".GS@OTW";

std::string size_text(glm::ivec2 size) { return std::to_string(size.x) + " by " + std::to_string(size.y); }

/// The lines that say something, trimmed. A comment starts with "# ", as a bare # may be meant as a tile.
Result<std::vector<Line>> read_content(const std::string& path) {
    const auto lines = read_lines(path);
    if (!lines) return Error{lines.error()};
    std::vector<Line> content;
    for (const Line& line : *lines) {
        const std::string_view text = trimmed(line.text);
        if (!text.empty() && text != "#" && !text.starts_with("# ")) {
            content.push_back({line.number, std::string(text)});
        }
    }
    if (content.empty()) return error_at(path, 1, "the file is empty");
    return content;
}

struct Header {
    glm::ivec2 size{0};
    std::size_t lines = 0;
};

Result<Header> parse_header(const std::string& path, std::span<const Line> lines) {
    Header header;
    for (const Line& line : lines) {
        ++header.lines;
        const auto fields = words(line.text);
        const std::string name(fields[0]);
        if (line.text == "map") {
            if (header.size.x > 0 && header.size.y > 0) return header;
            return error_at(path, line.number, "the width and height must come before \"map\"");
        }
        if (fields.size() != 2 || (name != "type" && name != "width" && name != "height")) {
            return error_at(path, line.number,
                            "expected type, height, width or map, not " + excerpt(line.text));
        }
        if (name == "type") {
            if (fields[1] == "octile") continue;
            return error_at(path, line.number, "the type is " + excerpt(fields[1]) + ", not octile");
        }
        const auto side = whole_number(name, fields[1], 1, steer::TileGrid::max_side);
        if (!side) return error_at(path, line.number, side.error());
        header.size[name == "width" ? 0 : 1] = *side;
        if (header.size.x * header.size.y > max_map_cells) {
            return error_at(
                path, line.number,
                size_text(header.size) + " is over the limit of " + std::to_string(max_map_cells) + " cells");
        }
    }
    return error_at(path, lines.back().number, "the file ends before the line \"map\"");
}

Result<Query> parse_query(std::string_view text, glm::ivec2 size) {
    // A bucket and the map's name come first. The name may hold spaces, so count from the end.
    const auto all = words(text);
    if (all.size() < 9) return Error{"a query has 9 fields, but this has " + std::to_string(all.size())};
    const auto fields = std::span(all).last<7>();

    if (parse_number(fields[0]) != size.x || parse_number(fields[1]) != size.y) {
        return Error{"the query's map is " + excerpt(fields[0]) + " by " + excerpt(fields[1]) +
                     ", but the map is " + size_text(size)};
    }
    constexpr std::array names{"start x", "start y", "goal x", "goal y"};
    std::array<int, 4> ends{};
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const auto value = whole_number(names[i], fields[i + 2], 0, (i % 2 == 0 ? size.x : size.y) - 1);
        if (!value) return Error{value.error()};
        ends[i] = *value;
    }
    const auto length = parse_number(fields[6]);
    if (!length || *length < 0)
        return Error{"the length is " + excerpt(fields[6]) + ", not a number from 0 up"};
    return Query{{ends[0], ends[1]}, {ends[2], ends[3]}, *length};
}

}  // namespace

Result<steer::TileGrid> read_map(const std::string& path) {
    const auto lines = read_content(path);
    if (!lines) return Error{lines.error()};
    const auto header = parse_header(path, *lines);
    if (!header) return Error{header.error()};

    const auto rows = std::span(*lines).subspan(header->lines);
    const glm::vec<2, std::size_t> size(header->size);
    for (const auto& [number, text] : rows) {
        if (const std::size_t x = text.find_first_not_of(known_tiles); x != std::string::npos) {
            return error_at(path, number,
                            "tile " + std::to_string(x + 1) + " is " + excerpt(text.substr(x, 1)) +
                                ", not one of " + std::string(known_tiles));
        }
        if (text.size() != size.x) {
            return error_at(path, number,
                            "the width is " + std::to_string(size.x) + ", but this row has " +
                                std::to_string(text.size()) + " tiles");
        }
    }
    if (rows.size() != size.y) {
        return error_at(path, rows.size() > size.y ? rows[size.y].number : lines->back().number,
                        "the height is " + std::to_string(size.y) + ", but the map has " +
                            std::to_string(rows.size()) + " rows");
    }
    return steer::TileGrid(header->size.x, header->size.y, [&](glm::vec<2, std::size_t> cell) {
        return open_tiles.find(rows[cell.y].text[cell.x]) != std::string_view::npos;
    });
}

Result<std::vector<Query>> read_queries(const std::string& path, const steer::TileGrid& grid) {
    const auto lines = read_content(path);
    if (!lines) return Error{lines.error()};
    std::vector<Query> queries;
    for (const Line& line : *lines) {
        if (line.text.starts_with("version") && words(line.text).size() <= 2) continue;
        const auto query = parse_query(line.text, {grid.width(), grid.height()});
        if (!query) return error_at(path, line.number, query.error());
        queries.push_back(*query);
    }
    if (queries.empty()) return error_at(path, lines->back().number, "the file has no queries");
    return queries;
}

}  // namespace sim
