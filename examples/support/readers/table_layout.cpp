#include "examples/support/readers/table_layout.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "examples/support/running/text.hpp"

namespace sim::table {
namespace {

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

}  // namespace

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

}  // namespace sim::table
