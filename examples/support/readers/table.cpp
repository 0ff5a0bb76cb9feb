#include "examples/support/readers/table.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "examples/support/readers/table_layout.hpp"
#include "examples/support/running/text.hpp"

namespace sim::table {
namespace {

/// Turns fields into numbers, and remembers the file's decimal mark: beside 1.5, is 1,500 more or the same?
class NumberReader {
public:
    Result<double> read(std::string_view field) {
        if (field.empty()) return Error{"is empty"};
        const auto value = number_in(field);
        if (!value) return Error{"is " + excerpt(field) + ", not a number"};
        if (std::abs(*value) > max_table_value) {
            return Error{"is " + excerpt(field) + ", over the limit of " + significant(max_table_value, 3)};
        }
        points_ = points_ || contains(field, ".");
        commas_ = commas_ || contains(field, ",");
        if (points_ && commas_) {
            return Error{"is " + excerpt(field) + ", which mixes decimal points and commas in one file"};
        }
        return *value;
    }

private:
    bool points_ = false;
    bool commas_ = false;
};

/// Whether a number is written like 1.300 or -12,500, whose mark could also group thousands.
bool may_group_thousands(std::string_view field, char separator) {
    if (field.starts_with('-') || field.starts_with('+')) field.remove_prefix(1);
    const std::size_t mark = field.find_first_of(".,");
    if (mark < 1 || mark > 3 || field.size() != mark + 4) return false;
    if (field.starts_with('0') || field.find_first_of("eE") != std::string_view::npos) return false;
    // Where a point groups thousands, spreadsheets part their fields by semicolons or tabs.
    return field[mark] == ',' || separator == ';' || separator == '\t';
}

/// Watches for a file in which every mark may group thousands, and whole numbers suggest that it does.
class ThousandsWatch {
public:
    explicit ThousandsWatch(std::size_t column_count) : columns_(column_count) {}

    /// True for the first number that may have such a mark.
    bool add(std::size_t column, std::string_view field, char separator) {
        if (field.find_first_of(".,") == std::string_view::npos) {
            columns_[column].has_whole = true;
        } else if (may_group_thousands(field, separator)) {
            columns_[column].has_marked = true;
            return !std::exchange(has_marked_, true);
        } else {
            has_decimals_ = true;
        }
        return false;
    }

    /// A few columns of only whole numbers suggest nothing, since they may just count the strokes.
    [[nodiscard]] bool is_in_doubt() const {
        const auto is_mixed = [](const Column& column) { return column.has_whole && column.has_marked; };
        const auto whole = std::count_if(columns_.begin(), columns_.end(), std::mem_fn(&Column::has_whole));
        const bool is_among_whole =
            std::any_of(columns_.begin(), columns_.end(), is_mixed) || 2 * whole >= std::ssize(columns_);
        return has_marked_ && !has_decimals_ && is_among_whole;
    }

private:
    struct Column {
        bool has_whole = false;
        bool has_marked = false;
    };

    std::vector<Column> columns_;
    bool has_marked_ = false;
    bool has_decimals_ = false;
};

/// Files that were joined end to end each bring a header, which may be a comment.
bool reorders(const Line& line, const Fields& columns, const Layout& layout) {
    const auto again = as_header(line, columns);
    return again && again->width == layout.width && again->places != layout.places;
}

/// A file without rows may hold only headers and comments, or any prose would pass for an empty table.
Result<std::vector<Row>> empty_table(const std::string& path, std::span<const Line> lines,
                                     const Fields& columns) {
    for (const Line& line : lines) {
        if (fields_of(uncommented(line.text)).empty() || as_header(line, columns)) continue;
        return error_at(path, line.number,
                        "expected rows of " + listed(columns) + ", but found " + excerpt(line.text));
    }
    return std::vector<Row>{};
}

Result<std::vector<Row>> read_rows(const std::string& path, Fields columns,
                                   std::string_view optional_column) {
    const auto lines = read_lines(path);
    if (!lines) return Error{lines.error()};
    if (!optional_column.empty() && has_column(*lines, columns, optional_column))
        columns.push_back(optional_column);
    const Layout layout = layout_of(*lines, columns);
    if (!layout.doubt.empty()) return error_at(path, layout.start, layout.doubt);
    const std::size_t needed = *std::max_element(layout.places.begin(), layout.places.end()) + 1;

    std::vector<Row> rows;
    NumberReader numbers;
    ThousandsWatch thousands(columns.size());
    Error doubt;
    for (const Line& line : std::span(*lines).subspan(layout.start)) {
        const Fields fields = fields_of(uncommented(line.text));
        if (fields.empty()) {
            if (!reorders(line, columns, layout)) continue;
            return error_at(path, line.number, "this header has the columns in another order than above");
        }
        if (fields.size() < needed || fields.size() > layout.width) {
            return error_at(path, line.number,
                            "expected " + std::to_string(layout.width) + " fields with " + listed(columns) +
                                ", but found " + std::to_string(fields.size()) + " in " + excerpt(line.text));
        }
        if (lower_case(fields[0]) == "total") return error_at(path, line.number, "delete this row of totals");
        Row row{.line = line.number};
        const char separator = separator_of(uncommented(line.text));
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const std::string_view field = fields[layout.places[i]];
            const auto value = numbers.read(field);
            if (!value) return error_at(path, line.number, std::string(columns[i]) + ' ' + value.error());
            if (thousands.add(i, field, separator)) {
                doubt =
                    error_at(path, line.number,
                             std::string(columns[i]) + " is " + excerpt(field) +
                                 ", whose mark may group thousands; leave it out, or add a fourth decimal");
            }
            row.values.push_back(*value);
        }
        rows.push_back(std::move(row));
    }
    if (thousands.is_in_doubt()) return doubt;
    if (rows.empty()) return empty_table(path, *lines, columns);
    return rows;
}

}  // namespace
}  // namespace sim::table

namespace sim {

Result<double> parse_value(std::string_view text) {
    const auto value = parse_number(text);
    if (value && std::abs(*value) <= max_table_value) return *value;
    const char* const why = value                        ? "beyond the limit of 1e9"
                            : table::contains(text, ",") ? "but numbers take a decimal point and no comma"
                                                         : "not a number";
    return Error{"is " + excerpt(text) + ", " + why};
}

Result<std::vector<Row>> read_table(const std::string& path, std::vector<std::string_view> columns,
                                    std::string_view optional_column) {
    return table::read_rows(path, std::move(columns), optional_column);
}

}  // namespace sim
