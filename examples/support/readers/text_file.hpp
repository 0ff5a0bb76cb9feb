// The lines of a text file however it was saved, the numbers in them, and errors that point at them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "examples/support/readers/result.hpp"

namespace sim {

inline constexpr std::size_t max_file_megabytes = 32;
inline constexpr std::size_t max_file_lines = 1'000'000;

struct FileLimits {
    std::size_t megabytes = max_file_megabytes;
    std::size_t lines = max_file_lines;
};

struct Line {
    std::size_t number = 0;  ///< From 1, as in an editor.
    std::string text{};      ///< Without its ending.
};

/// The whole file as it is, unless it is larger than this.
Result<std::string> read_bytes(const std::string& path, std::size_t megabytes);

/// Every line, blank ones too, of UTF-8 text with or without a BOM. Lines end in LF, CRLF or CR.
Result<std::vector<Line>> read_lines(const std::string& path, const FileLimits& limits = {});

/// "path: cause"
Error error_in(std::string_view path, std::string_view cause);
/// "path:line: cause"
Error error_at(std::string_view path, std::size_t line, std::string_view cause);

/// A piece of a file in quotes, cut short enough for a message.
std::string excerpt(std::string_view text);

/// Without the spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

/// Only ASCII letters change.
std::string lower_case(std::string_view text);

/// What comes before any `#`, trimmed.
std::string_view without_comment(std::string_view text);

/// The pieces between runs of spaces and tabs.
std::vector<std::string_view> words(std::string_view text);

/// A finite decimal number, such as -1.5 or +2e3, that fills the whole text.
std::optional<double> parse_number(std::string_view text);

/// Such a number from `low` to `high` that is whole. The error begins with the name.
Result<int> whole_number(std::string_view name, std::string_view text, int low, int high);

}  // namespace sim
