#include "examples/support/readers/table.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "examples/support/readers/text_file.hpp"
#include "examples/support/running/text.hpp"

namespace sim {
namespace {

using Fields = std::vector<std::string_view>;

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// The place of the quote that closes the one at `open`, or npos. Between them, two quotes stand for one.
std::size_t closing_quote(std::string_view text, std::size_t open) {
    std::size_t close = text.find('"', open + 1);
    while (close != std::string_view::npos && text.substr(close).starts_with("\"\""))
        close = text.find('"', close + 2);
    return close;
}

/// The text with all between quotes blotted out, for finding separators and comments. A quote counts only at
/// the start of a field, so one that means inches is plain text.
std::string masked(std::string_view text) {
    std::string mask(text);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '"' || (i > 0 && !contains(",;\t ", text.substr(i - 1, 1)))) continue;
        const std::size_t close = closing_quote(text, i);
        if (close == std::string_view::npos) break;
        while (++i < close) mask[i] = '_';
    }
    return mask;
}

/// Whether the `#` at this place joins a word and a number, as in Turn #1. Spreadsheets do not quote that.
bool is_number_sign(std::string_view text, std::size_t place) {
    const std::size_t before = text.substr(0, place).find_last_not_of(' ');
    return before != std::string_view::npos && place + 1 < text.size() &&
           std::isalpha(static_cast<unsigned char>(text[before])) != 0 &&
           std::isdigit(static_cast<unsigned char>(text[place + 1])) != 0;
}

/// What comes before any `#` that starts a comment, trimmed.
std::string_view uncommented(std::string_view text) {
    text = trimmed(text);
    std::string mask = masked(text);
    for (std::size_t i = 0; i < mask.size(); ++i) {
        if (mask[i] == '#' && is_number_sign(text, i)) mask[i] = '_';
    }
    return text.substr(0, without_comment(mask).size());
}

/// A space stands for any run of blanks.
char separator_of(std::string_view text) {
    const std::string mask = masked(text);
    if (contains(mask, ";")) return ';';
    if (contains(mask, "\t") && !contains(mask, ",\t") && !contains(mask, "\t,")) return '\t';
    return contains(mask, ",") ? ',' : ' ';
}

std::string_view unquoted(std::string_view field) {
    const bool quoted = field.size() >= 2 && field.starts_with('"') && field.ends_with('"');
    return quoted ? trimmed(field.substr(1, field.size() - 2)) : field;
}

/// Leaves out the empty fields that spreadsheets pad a row with, and those between blanks that only align.
Fields fields_of(std::string_view text) {
    const std::string mask = masked(text);
    const char separator = separator_of(text);
    const bool aligns = separator == ' ' || separator == '\t';
    Fields fields;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(mask.find(separator, start), text.size());
        const std::string_view field = trimmed(text.substr(start, end - start));
        if (!aligns || !field.empty()) fields.push_back(unquoted(field));
        start = end + 1;
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
}

std::optional<double> number_in(std::string_view field) {
    std::string text(field);
    std::replace(text.begin(), text.end(), ',', '.');
    return parse_number(text);
}

std::size_t count_numbers(const Fields& fields) {
    const auto is_number = [](std::string_view field) { return number_in(field).has_value(); };
    return static_cast<std::size_t>(std::count_if(fields.begin(), fields.end(), is_number));
}

/// The words of a title in lower case, with a space on both sides of each: "posX (m)" has "pos", "x" and "m".
std::string spaced_words(std::string_view title) {
    std::string spaced = " ";
    for (unsigned char previous = 0; const char each : title) {
        const auto letter = static_cast<unsigned char>(each);
        if (std::islower(previous) != 0 && std::isupper(letter) != 0) spaced += ' ';
        spaced += std::isalpha(letter) != 0 ? static_cast<char>(std::tolower(letter)) : ' ';
        previous = letter;
    }
    return spaced + ' ';
}

bool has_word(std::string_view title, std::string_view word) {
    return contains(spaced_words(title), ' ' + std::string(word) + ' ');
}

/// The fields whose titles name a column most plainly: with the fewest other columns, and then the fewest
/// words. So "x_m" is preferred to "x_left" and to "x_normal_m".
std::vector<std::size_t> plainest_titles(const Fields& header, std::string_view column,
                                         const Fields& columns) {
    std::vector<std::size_t> places;
    std::pair<std::ptrdiff_t, std::size_t> best;
    for (std::size_t place = 0; place < header.size(); ++place) {
        const auto is_named = [&](std::string_view word) { return has_word(header[place], word); };
        if (!is_named(column)) continue;
        const std::pair rank{std::count_if(columns.begin(), columns.end(), is_named),
                             words(spaced_words(header[place])).size()};
        if (places.empty() || rank < best) {
            places.clear();
            best = rank;
        }
        if (rank == best) places.push_back(place);
    }
    return places;
}

struct Layout {
    std::size_t start = 0;              ///< The lines above the rows.
    std::size_t width = 0;              ///< The most fields in a row.
    std::vector<std::size_t> places{};  ///< The field of each column.
    std::string doubt{};                ///< Why the header cannot be trusted, or empty.
};

/// The ways to split a line into titles. A `#` may begin a comment. It may also belong to a title: NumPy puts
/// one before the first, and a spreadsheet then moves or quotes it along with that column.
std::vector<Fields> readings_of(std::string_view line, const Fields& columns) {
    const std::string_view text = trimmed(line);
    std::vector<Fields> readings{fields_of(uncommented(text))};
    const auto add_unless_prose = [&](std::string_view part) {
        Fields titles = fields_of(part);
        if (separator_of(part) == ' ') {
            std::erase(titles, "#");
            if (titles.size() > columns.size()) return;
        }
        readings.push_back(std::move(titles));
    };
    if (text.starts_with('#')) add_unless_prose(uncommented(text.substr(1)));
    if (contains(text, "#") && count_numbers(readings.front()) == 0) add_unless_prose(text);
    return readings;
}

/// Nothing unless each column has a title of its own.
std::optional<Layout> layout_from(const Fields& header, const Fields& columns) {
    Layout layout{.width = header.size()};
    for (const std::string_view column : columns) {
        const auto places = plainest_titles(header, column, columns);
        if (places.empty() || std::count(layout.places.begin(), layout.places.end(), places[0]) > 0)
            return {};
        if (places.size() > 1) {
            layout.doubt = "both " + excerpt(header[places[0]]) + " and " + excerpt(header[places[1]]) +
                           " could be " + std::string(column) + "; rename one";
        }
        layout.places.push_back(places[0]);
    }
    return layout;
}

/// The layout that a line gives, if it is a header that names every column.
std::optional<Layout> as_header(const Line& line, const Fields& columns) {
    for (const Fields& header : readings_of(line.text, columns)) {
        auto layout = layout_from(header, columns);
        if (!layout) continue;
        layout->start = line.number;
        return layout;
    }
    return {};
}

std::string listed(const Fields& columns) {
    std::string list;
    for (const std::string_view column : columns) list.append(list.empty() ? "" : ", ").append(column);
    return list;
}

/// Why a header that names only some columns does not fit their usual order. Empty if it does fit.
std::string misplaced_title(const Fields& header, const Fields& columns) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const auto places = plainest_titles(header, columns[i], columns);
        if (places.empty() || has_word(header[i], columns[i])) continue;
        return excerpt(header[places[0]]) + " is field " + std::to_string(places[0] + 1) + "; name all of " +
               listed(columns) + " in the header, or put them in that order";
    }
    return {};
}

/// Without a full header, checks the lines above the first row that are split like that row.
void check_usual_order(std::span<const Line> above, const Line& first_row, const Fields& columns,
                       Layout& layout) {
    const char separator = separator_of(uncommented(first_row.text));
    for (const Line& line : above) {
        if (separator_of(line.text) != separator) continue;
        for (const Fields& header : readings_of(line.text, columns)) {
            if (header.size() != columns.size()) continue;
            layout.doubt = misplaced_title(header, columns);
            if (layout.doubt.empty()) continue;
            layout.start = line.number;
            return;
        }
    }
}

Layout layout_of(std::span<const Line> lines, const Fields& columns) {
    Layout layout{.width = columns.size(), .places = std::vector<std::size_t>(columns.size())};
    std::iota(layout.places.begin(), layout.places.end(), std::size_t{0});
    bool only_titles = true;
    bool has_header = false;
    for (const Line& line : lines) {
        const std::size_t numbers = count_numbers(fields_of(uncommented(line.text)));
        if (numbers >= columns.size()) {
            if (!has_header) check_usual_order(lines.first(line.number - 1), line, columns, layout);
            break;
        }
        // A line with a number may be a mistyped row, so only a header below it makes it a title.
        only_titles = only_titles && numbers == 0;
        if (only_titles && layout.doubt.empty()) layout.start = line.number;

        if (auto named = as_header(line, columns)) {
            layout = std::move(*named);
            only_titles = has_header = true;
            // A comment may only describe the columns, with the real header still to come.
            if (!trimmed(line.text).starts_with('#')) break;
        }
    }
    return layout;
}

/// Whether the table has one more column than those it needs: by its header, or else by its first row.
bool has_column(std::span<const Line> lines, const Fields& needed, std::string_view column) {
    Fields all = needed;
    all.push_back(column);
    for (const Line& line : lines) {
        if (as_header(line, needed)) return as_header(line, all).has_value();
        const Fields fields = fields_of(uncommented(line.text));
        if (count_numbers(fields) >= needed.size()) return fields.size() > needed.size();
    }
    return false;
}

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

}  // namespace

Result<double> parse_value(std::string_view text) {
    const auto value = parse_number(text);
    if (value && std::abs(*value) <= max_table_value) return *value;
    const char* const why = value                 ? "beyond the limit of 1e9"
                            : contains(text, ",") ? "but numbers take a decimal point and no comma"
                                                  : "not a number";
    return Error{"is " + excerpt(text) + ", " + why};
}

Result<std::vector<Row>> read_table(const std::string& path, Fields columns,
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

}  // namespace sim
