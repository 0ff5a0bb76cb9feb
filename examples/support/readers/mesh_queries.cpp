#include "examples/support/readers/mesh_queries.hpp"

#include "examples/support/readers/table.hpp"
#include "examples/support/readers/text_file.hpp"

namespace sim {

Result<std::vector<MeshQuery>> read_mesh_queries(const std::string& path) {
    const auto rows =
        read_table(path, {"start x", "start y", "start z", "goal x", "goal y", "goal z"}, "length");
    if (!rows) return Error{rows.error()};
    if (rows->empty()) return error_in(path, "there is no query");

    std::vector<MeshQuery> queries;
    for (const Row& row : *rows) {
        const std::vector<double>& n = row.values;
        queries.push_back({{n[0], n[1], n[2]}, {n[3], n[4], n[5]}});
        if (n.size() > 6 && n[6] >= 0) queries.back().length = n[6];
    }
    return queries;
}

}  // namespace sim
