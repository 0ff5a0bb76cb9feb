#pragma once

// Finds where a table's rows begin and which field holds each column, from its header if it has one.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "examples/support/readers/table_fields.hpp"
#include "examples/support/readers/text_file.hpp"

namespace sim::table {

struct Layout {
    std::size_t start = 0;              ///< The lines above the rows.
    std::size_t width = 0;              ///< The most fields in a row.
    std::vector<std::size_t> places{};  ///< The field of each column.
    std::string doubt{};                ///< Why the header cannot be trusted, or empty.
};

Layout layout_of(std::span<const Line> lines, const Fields& columns);

/// The layout that a line gives, if it is a header that names every column.
std::optional<Layout> as_header(const Line& line, const Fields& columns);

/// Whether the table has one more column than those it needs: by its header, or else by its first row.
bool has_column(std::span<const Line> lines, const Fields& needed, std::string_view column);

/// The columns' names, for a message.
std::string listed(const Fields& columns);

}  // namespace sim::table
