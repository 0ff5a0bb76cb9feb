// Lays out C++ that the preprocessor has put on one line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gallery {

inline bool opens(char c) { return c == '(' || c == '{'; }
inline bool closes(char c) { return c == ')' || c == '}'; }

/// Cuts after each `mark` that is outside all brackets, and trims the spaces around the parts.
inline std::vector<std::string> split_after(char mark, std::string_view code) {
    std::vector<std::string> parts{""};
    int depth = 0;
    for (const char c : code) {
        if (c != ' ' || !parts.back().empty()) parts.back() += c;
        depth += static_cast<int>(opens(c)) - static_cast<int>(closes(c));
        if (c == mark && depth == 0) parts.emplace_back();
    }
    for (std::string& part : parts) part.erase(part.find_last_not_of(' ') + 1);
    if (parts.back().empty()) parts.pop_back();
    return parts;
}

/// The place of the bracket that the one at `close` pairs with.
inline std::size_t opening_of(std::string_view code, std::size_t close) {
    std::size_t place = close;
    for (int depth = 1; depth > 0;) {
        --place;
        depth += static_cast<int>(closes(code[place])) - static_cast<int>(opens(code[place]));
    }
    return place;
}

/// The code as lines. If it is too long, each item or statement in its last brackets gets a line.
inline std::string break_lines(const std::string& code, const std::string& indent) {
    constexpr std::size_t width = 80;
    std::size_t close = code.find_last_of(")}");
    if (indent.size() + code.size() <= width || close == std::string::npos) return indent + code;
    // A call that ends with options breaks inside those.
    if (code[close - 1] == '}' && code[opening_of(code, close - 1) + 1] == '.') --close;

    const std::size_t open = opening_of(code, close);
    std::string lines = indent + code.substr(0, open + 1) + "\n";
    const std::string inside = code.substr(open + 1, close - open - 1);
    for (const std::string& item : split_after(inside.ends_with("; ") ? ';' : ',', inside))
        lines += break_lines(item, indent + "    ") + "\n";
    return lines + indent + code.substr(close);
}

}  // namespace gallery
