// Command-line flags, each bound to a variable whose starting value is the default.
#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <glm/vec2.hpp>

namespace sim {

/// Both ends are allowed.
struct Range {
    double low = 0;
    double high = 0;
};

struct Flag {
    std::string name{};         ///< Without the dashes.
    std::string help{};         ///< What it sets.
    std::string placeholder{};  ///< Stands for the value in --help. Empty for a switch, which takes none.
    std::string expects{};      ///< What a good value is, such as "a number from 0 to 1".
    std::string initial{};      ///< The default, as shown in --help. May be empty.
    std::function<bool(const std::string&)> set{};  ///< False for a bad value.
    std::optional<Range> range{};                   ///< For a flag that takes one number.
    std::vector<std::string> choices{};             ///< For a flag that takes one of a few words.
};

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

/// What the flags for all number types share.
Flag number_flag(std::string name, double initial, Range range, bool whole, std::string help,
                 std::function<void(double)> set);

template <Number T>
Flag flag(std::string name, T& number, Range range, std::string help) {
    return number_flag(std::move(name), static_cast<double>(number), range, std::integral<T>, std::move(help),
                       [&number](double value) { number = static_cast<T>(value); });
}

/// A switch.
Flag flag(std::string name, bool& on, std::string help);

/// A file's path.
Flag flag(std::string name, std::string& path, std::string help);

/// One of a few words.
Flag flag(std::string name, std::string& word, const std::vector<std::string>& choices, std::string help);

/// Two numbers, as X,Y.
Flag flag(std::string name, glm::dvec2& pair, Range range, std::string help);

/// Reads `--name value`, `--name=value` and `--switch`. Returns the first mistake, if there is one.
[[nodiscard]] std::optional<std::string> parse_flags(std::span<const std::string_view> arguments,
                                                     std::span<const Flag> flags);

/// The table for --help.
std::string describe_flags(std::span<const Flag> flags);

}  // namespace sim
