#include "examples/support/readers/text_file.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "examples/support/running/text.hpp"

namespace sim {
namespace {

constexpr std::string_view blanks = " \t";

/// Undoes what word processors and web pages do to numbers: no-break spaces and the typeset minus.
std::string plain(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        if (text.starts_with("\xC2\xA0")) {
            result += ' ';
            text.remove_prefix(2);
        } else if (text.starts_with("\xE2\x88\x92")) {
            result += '-';
            text.remove_prefix(3);
        } else {
            result += text.front();
            text.remove_prefix(1);
        }
    }
    return result;
}

}  // namespace

Result<std::string> read_bytes(const std::string& path, std::size_t megabytes) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) return error_in(path, "is a folder, not a file");
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        return error_in(path, std::filesystem::exists(path, ignored) ? "cannot be opened" : "no such file");
    }
    // In pieces, since a pipe does not tell its size.
    std::string bytes;
    std::array<char, 16384> piece{};
    while (file) {
        file.read(piece.data(), piece.size());
        bytes.append(piece.data(), static_cast<std::size_t>(file.gcount()));
        if (bytes.size() > megabytes << 20) {
            return error_in(path, "is over the limit of " + std::to_string(megabytes) + " MB");
        }
    }
    if (file.bad()) return error_in(path, "cannot be read");
    return bytes;
}

Result<std::vector<Line>> read_lines(const std::string& path, const FileLimits& limits) {
    const auto bytes = read_bytes(path, limits.megabytes);
    if (!bytes) return Error{bytes.error()};
    std::string_view rest = *bytes;
    if (rest.starts_with("\xFF\xFE") || rest.starts_with("\xFE\xFF")) {
        return error_at(path, 1, "is UTF-16; save it as UTF-8");
    }
    if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);

    std::vector<Line> lines;
    while (!rest.empty()) {
        const std::size_t number = lines.size() + 1;
        if (number > limits.lines) {
            return error_in(path, "is over the limit of " + std::to_string(limits.lines) + " lines");
        }
        const std::string_view text = rest.substr(0, rest.find_first_of("\r\n"));
        if (text.find('\0') != std::string_view::npos) {
            return error_at(path, number,
                            "has a zero byte, so it is binary or UTF-16; save it as UTF-8 text");
        }
        lines.push_back({number, plain(text)});
        rest.remove_prefix(text.size());
        if (rest.starts_with('\r')) rest.remove_prefix(1);
        if (rest.starts_with('\n')) rest.remove_prefix(1);
    }
    return lines;
}

Error error_in(std::string_view path, std::string_view cause) {
    return {to_utf8(printable(std::string(path) + ": " + std::string(cause)))};
}

Error error_at(std::string_view path, std::size_t line, std::string_view cause) {
    return error_in(std::string(path) + ':' + std::to_string(line), cause);
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    return '"' + std::string(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

std::string_view without_comment(std::string_view text) {
    const std::size_t start = std::min(text.find('#'), text.size());
    // A row that begins with a spreadsheet's failed formula must not vanish as a comment.
    for (const char* failure : {"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
        if (text.substr(start).starts_with(failure)) return trimmed(text);
    }
    return trimmed(text.substr(0, start));
}

std::vector<std::string_view> words(std::string_view text) {
    std::vector<std::string_view> found;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(found.back().size()))) {
        found.push_back(text.substr(0, text.find_first_of(blanks)));
    }
    return found;
}

std::optional<double> parse_number(std::string_view text) {
    // strtod would also take hexadecimal, "nan" and "inf".
    if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return {};
    const std::string terminated(text);
    char* end = nullptr;
    const double value = std::strtod(terminated.c_str(), &end);
    if (*end != '\0' || !std::isfinite(value)) return {};
    return value;
}

Result<int> whole_number(std::string_view name, std::string_view text, int low, int high) {
    const auto value = parse_number(text);
    if (value && *value >= low && *value <= high && *value == std::floor(*value)) {
        return static_cast<int>(*value);
    }
    return Error{std::string(name) + " is " + excerpt(text) + ", not a whole number from " +
                 std::to_string(low) + " to " + std::to_string(high)};
}

}  // namespace sim
