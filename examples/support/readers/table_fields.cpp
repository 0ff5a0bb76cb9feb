#include "examples/support/readers/table_fields.hpp"

#include <algorithm>
#include <cctype>
#include <string>

#include "examples/support/readers/text_file.hpp"
#include "examples/support/running/text.hpp"

namespace sim::table {
namespace {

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

std::string_view unquoted(std::string_view field) {
    const bool quoted = field.size() >= 2 && field.starts_with('"') && field.ends_with('"');
    return quoted ? trimmed(field.substr(1, field.size() - 2)) : field;
}

}  // namespace

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string_view uncommented(std::string_view text) {
    text = trimmed(text);
    std::string mask = masked(text);
    for (std::size_t i = 0; i < mask.size(); ++i) {
        if (mask[i] == '#' && is_number_sign(text, i)) mask[i] = '_';
    }
    return text.substr(0, without_comment(mask).size());
}

char separator_of(std::string_view text) {
    const std::string mask = masked(text);
    if (contains(mask, ";")) return ';';
    if (contains(mask, "\t") && !contains(mask, ",\t") && !contains(mask, "\t,")) return '\t';
    return contains(mask, ",") ? ',' : ' ';
}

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

}  // namespace sim::table
