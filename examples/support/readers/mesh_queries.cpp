#include "examples/support/readers/mesh_queries.hpp"

#include "examples/support/readers/table.hpp"
#include "examples/support/readers/text_file.hpp"

namespace sim {

Result<std::vector<MeshQuery>> read_mesh_queries(const std::string& path, bool has_bodies) {
    std::vector<std::string_view> columns{"start x", "start y", "start z", "goal x", "goal y", "goal z"};
    if (has_bodies) columns.insert(columns.end(), {"radius", "height"});
    const auto rows = read_table(path, columns, "length");
    if (!rows) return Error{rows.error()};
    if (rows->empty()) return error_in(path, "there is no query");

    std::vector<MeshQuery> queries;
    for (const Row& row : *rows) {
        const std::vector<double>& n = row.values;
        queries.push_back({{n[0], n[1], n[2]}, {n[3], n[4], n[5]}});
        if (n.size() > columns.size() && n.back() >= 0) queries.back().length = n.back();
        if (!has_bodies) continue;
        if (n[6] < 0 || n[7] <= 0)
            return error_at(path, row.line,
                            "the radius must not be negative, and the height must be positive");
        queries.back().radius = n[6];
        queries.back().height = n[7];
    }
    return queries;
}

}  // namespace sim
