#include "examples/support/readers/voxel_map.hpp"

#include <span>
#include <utility>

#include "examples/support/readers/text_file.hpp"

namespace sim {
namespace {

constexpr FileLimits voxel_limits{160, 10'000'000};

/// Three whole numbers from `low` to `high`. `names` are those of the three.
Result<glm::ivec3> parse_cell(std::string_view names, std::span<const std::string_view> fields, int low,
                              glm::ivec3 high) {
    glm::ivec3 cell(0);
    for (glm::length_t axis = 0; const std::string_view field : fields.first(3)) {
        const auto value = whole_number(std::string(names) + "xyz"[axis], field, low, high[axis]);
        if (!value) return Error{value.error()};
        cell[axis++] = *value;
    }
    return cell;
}

Result<VoxelQuery> parse_voxel_query(std::span<const std::string_view> fields, glm::ivec3 size) {
    if (fields.size() != 7 && fields.size() != 8)
        return Error{"a query has a start, a goal, a length and a ratio, but this has " +
                     std::to_string(fields.size()) + " values"};
    const auto start = parse_cell("start ", fields, 0, size - 1);
    if (!start) return Error{start.error()};
    const auto goal = parse_cell("goal ", fields.subspan(3), 0, size - 1);
    if (!goal) return Error{goal.error()};
    const auto length = parse_number(fields[6]);
    if (!length || *length < 0)
        return Error{"the length is " + excerpt(fields[6]) + ", not a number from 0 up"};
    return VoxelQuery{*start, *goal, *length};
}

}  // namespace

Result<VoxelMap> read_voxel_map(const std::string& path) {
    const auto lines = read_lines(path, voxel_limits);
    if (!lines) return Error{lines.error()};
    VoxelMap map;
    for (const Line& line : *lines) {
        const auto fields = words(without_comment(line.text));
        if (fields.empty()) continue;
        const bool is_header = map.size.x == 0;
        if (is_header && (fields.size() != 4 || lower_case(fields[0]) != "voxel"))
            return error_at(path, line.number,
                            "expected \"voxel X Y Z\", not " + excerpt(trimmed(line.text)));
        if (!is_header && fields.size() != 3)
            return error_at(
                path, line.number,
                "a voxel has x, y and z, but this has " + std::to_string(fields.size()) + " values");
        const auto cell = is_header ? parse_cell("the size along ", std::span(fields).subspan(1), 1,
                                                 glm::ivec3(max_voxel_side))
                                    : parse_cell("", fields, 0, map.size - 1);
        if (!cell) return error_at(path, line.number, cell.error());
        is_header ? void(map.size = *cell) : map.blocked.cells.push_back(*cell);
    }
    if (map.size.x == 0) return error_at(path, 1, "the file is empty");
    return map;
}

Result<std::vector<VoxelQuery>> read_voxel_queries(const std::string& path, glm::ivec3 size) {
    const auto lines = read_lines(path);
    if (!lines) return Error{lines.error()};
    std::vector<VoxelQuery> queries;
    bool expects_name = false;
    for (const Line& line : *lines) {
        const auto fields = words(without_comment(line.text));
        if (fields.empty()) continue;
        // The version comes first, and then the map's name.
        const bool is_version = queries.empty() && lower_case(fields[0]) == "version";
        const bool is_name =
            std::exchange(expects_name, is_version) && (fields.size() < 7 || !parse_number(fields[0]));
        if (is_version || is_name) continue;
        const auto query = parse_voxel_query(fields, size);
        if (!query) return error_at(path, line.number, query.error());
        queries.push_back(*query);
    }
    if (queries.empty())
        return error_at(path, lines->empty() ? 1 : lines->back().number, "the file has no queries");
    return queries;
}

}  // namespace sim
