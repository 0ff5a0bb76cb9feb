// A table of numbers, as editors, scripts and spreadsheets save it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "examples/support/readers/result.hpp"

namespace sim {

/// Numbers beyond plus or minus this are refused, which keeps the sims' math far from overflow.
inline constexpr double max_table_value = 1e9;

struct Row {
    std::size_t line = 0;          ///< For `error_at`.
    std::vector<double> values{};  ///< One for each column asked for, in that order.
};

/// Fields are parted by commas, semicolons, tabs or spaces, and a quoted one may hold those or a `#`. A comma
/// within a field is a decimal mark. A number like 1.300 among whole ones is an error, as it may mean 1300.
/// Blank lines, `#` comments and titles above the table are skipped.
///
/// `columns` are lower-case words. A header that has them all, as "w_tr_right_m" has "right", may give them
/// in any order and among others. With any other header or none, the file has just these columns, in order.
/// A header that contradicts that order, or leaves open which field is meant, is an error.
///
/// An `optional_column` comes last. Either all rows have its value, or none does.
Result<std::vector<Row>> read_table(const std::string& path, std::vector<std::string_view> columns,
                                    std::string_view optional_column = {});

/// A number with a decimal point, up to `max_table_value`. An error is worded to follow the value's name.
Result<double> parse_value(std::string_view text);

}  // namespace sim
