#include "examples/support/readers/table.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

#include "examples/support/readers/text_file.hpp"
#include "examples/support/running/text.hpp"

namespace sim {
namespace {

using Fields = std::vector<std::string_view>;

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// A space stands for any run of blanks.
char separator_of(std::string_view text) {
    if (contains(text, ";")) return ';';
    if (contains(text, "\t") && !contains(text, ",\t") && !contains(text, "\t,")) return '\t';
    return contains(text, ",") ? ',' : ' ';
}

std::string_view unquoted(std::string_view field) {
    const bool quoted = field.size() >= 2 && field.starts_with('"') && field.ends_with('"');
    return quoted ? trimmed(field.substr(1, field.size() - 2)) : field;
}

/// Leaves out the empty fields that spreadsheets pad a row with, and those between tabs that only align.
Fields fields_of(std::string_view text) {
    const char separator = separator_of(text);
    Fields fields = separator == ' ' ? words(text) : Fields{};
    while (separator != ' ' && !text.empty()) {
        const std::string_view field = text.substr(0, text.find(separator));
        if (separator != '\t' || !trimmed(field).empty()) fields.push_back(trimmed(field));
        text.remove_prefix(std::min(field.size() + 1, text.size()));
    }
    std::transform(fields.begin(), fields.end(), fields.begin(), unquoted);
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

/// Whether "X (m)", "pos_x" or "posX" has the word "x".
bool has_word(std::string_view title, std::string_view word) {
    std::string spaced = " ";
    for (unsigned char previous = 0; const char each : title) {
        const auto letter = static_cast<unsigned char>(each);
        if (std::islower(previous) != 0 && std::isupper(letter) != 0) spaced += ' ';
        spaced += std::isalpha(letter) != 0 ? static_cast<char>(std::tolower(letter)) : ' ';
        previous = letter;
    }
    return contains(spaced + ' ', ' ' + std::string(word) + ' ');
}

struct Layout {
    std::size_t start = 0;              ///< The lines above the rows.
    std::size_t width = 0;              ///< The most fields in a row.
    std::vector<std::size_t> places{};  ///< The field of each column.
};

/// The field that names each column. Nothing unless each has one of its own.
std::optional<std::vector<std::size_t>> places_in(const Fields& header, const Fields& columns) {
    std::vector<std::size_t> places;
    for (const std::string_view column : columns) {
        std::size_t place = 0;
        while (place < header.size() && !has_word(header[place], column)) ++place;
        if (place == header.size() || std::count(places.begin(), places.end(), place) > 0) return {};
        places.push_back(place);
    }
    return places;
}

Layout layout_of(std::span<const Line> lines, const Fields& columns) {
    Layout layout{.width = columns.size(), .places = std::vector<std::size_t>(columns.size())};
    std::iota(layout.places.begin(), layout.places.end(), std::size_t{0});
    bool only_titles = true;
    for (const Line& line : lines) {
        const Fields fields = fields_of(without_comment(line.text));
        const std::size_t numbers = count_numbers(fields);
        if (numbers >= columns.size()) break;
        // A line with a number may be a mistyped row, so only a header below it makes it a title.
        only_titles = only_titles && numbers == 0;
        if (only_titles) layout.start = line.number;

        // A header may be a comment, as NumPy writes it. Prose that mentions the columns is not one.
        const std::string_view text = trimmed(line.text);
        const bool comment = text.starts_with('#');
        const Fields header = comment ? fields_of(without_comment(text.substr(1))) : fields;
        if (comment && header.size() > columns.size() && separator_of(text) == ' ') continue;
        if (auto places = places_in(header, columns)) {
            layout = {line.number, header.size(), std::move(*places)};
            only_titles = true;
            if (!comment) break;
        }
    }
    return layout;
}

std::string listed(const Fields& columns) {
    std::string list;
    for (const std::string_view column : columns) list.append(list.empty() ? "" : ", ").append(column);
    return list;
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

}  // namespace

Result<std::vector<Row>> read_table(const std::string& path, const std::vector<std::string_view>& columns) {
    const auto lines = read_lines(path);
    if (!lines) return Error{lines.error()};
    const Layout layout = layout_of(*lines, columns);
    const std::size_t needed = *std::max_element(layout.places.begin(), layout.places.end()) + 1;

    std::vector<Row> rows;
    NumberReader numbers;
    for (const Line& line : std::span(*lines).subspan(layout.start)) {
        const Fields fields = fields_of(without_comment(line.text));
        if (fields.empty()) continue;
        if (fields.size() < needed || fields.size() > layout.width) {
            return error_at(path, line.number,
                            "expected " + std::to_string(layout.width) + " fields with " + listed(columns) +
                                ", but found " + std::to_string(fields.size()) + " in " + excerpt(line.text));
        }
        Row row{.line = line.number};
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const auto value = numbers.read(fields[layout.places[i]]);
            if (!value) return error_at(path, line.number, std::string(columns[i]) + ' ' + value.error());
            row.values.push_back(*value);
        }
        rows.push_back(std::move(row));
    }
    // Without this, any prose would pass for the titles of an empty table.
    const auto first_text = std::find_if(lines->begin(), lines->end(), [&](const Line& line) {
        const Fields fields = fields_of(without_comment(line.text));
        return !fields.empty() && !places_in(fields, columns);
    });
    if (rows.empty() && first_text != lines->end()) {
        return error_at(path, first_text->number,
                        "expected rows of " + listed(columns) + ", but found " + excerpt(first_text->text));
    }
    return rows;
}

}  // namespace sim
