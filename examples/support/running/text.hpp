// Text for people: numbers in a few digits, and strings made safe to show.
#pragma once

#include <string>
#include <string_view>

namespace sim {

/// The value with this many decimals: fixed(2.5, 2) is "2.50".
std::string fixed(double value, int decimals);
inline std::string fixed(float value, int decimals) { return fixed(static_cast<double>(value), decimals); }

/// The value in at most this many significant digits, without trailing zeros.
std::string significant(double value, int digits);
inline std::string significant(float value, int digits) {
    return significant(static_cast<double>(value), digits);
}

/// Decodes UTF-8. Control characters and broken sequences become '?', so the result can neither command a
/// terminal nor spoil an XML file.
std::u32string printable(std::string_view utf8);

std::string to_utf8(std::u32string_view text);

}  // namespace sim
