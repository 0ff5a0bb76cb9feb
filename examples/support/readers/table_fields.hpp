#pragma once

// Splits a line of a table into its fields, whichever separator and quotes it has.

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace sim::table {

using Fields = std::vector<std::string_view>;

bool contains(std::string_view text, std::string_view part);

/// What comes before any `#` that starts a comment, trimmed.
std::string_view uncommented(std::string_view text);

/// A space stands for any run of blanks.
char separator_of(std::string_view text);

/// Leaves out the empty fields that spreadsheets pad a row with, and those between blanks that only align.
Fields fields_of(std::string_view text);

/// It may have a decimal point or a decimal comma.
std::optional<double> number_in(std::string_view field);

std::size_t count_numbers(const Fields& fields);

}  // namespace sim::table
