#include "examples/support/running/flags.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "examples/support/running/text.hpp"

namespace sim {
namespace {

std::optional<double> parse_in_range(const std::string& text, Range range) {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (!text.empty() && *end == '\0' && value >= range.low && value <= range.high) return value;
    return std::nullopt;
}

std::string show(Range range) {
    return "from " + significant(range.low, 10) + " to " + significant(range.high, 10);
}

std::string show(double value, bool whole = false) { return significant(value, whole ? 10 : 6); }

std::string synopsis(const Flag& entry) { return "  --" + entry.name + " " + entry.placeholder; }

std::string in_quotes(std::string_view text) { return std::string("'").append(text).append("'"); }

}  // namespace

Flag number_flag(std::string name, double initial, Range range, bool whole, std::string help,
                 std::function<void(double)> set) {
    return {.name = std::move(name),
            .help = std::move(help),
            .placeholder = whole ? "N" : "X",
            .expects = (whole ? "a whole number " : "a number ") + show(range),
            .initial = show(initial, whole),
            .set =
                [range, whole, store = std::move(set)](const std::string& text) {
                    const auto value = parse_in_range(text, range);
                    if (!value || (whole && *value != std::floor(*value))) return false;
                    store(*value);
                    return true;
                },
            .range = range};
}

Flag flag(std::string name, bool& on, std::string help) {
    return {.name = std::move(name), .help = std::move(help), .set = [&on](const std::string& /*none*/) {
                on = true;
                return true;
            }};
}

Flag flag(std::string name, std::string& path, std::string help) {
    return {.name = std::move(name),
            .help = std::move(help),
            .placeholder = "FILE",
            .expects = "a path",
            .initial = path,
            .set = [&path](const std::string& text) {
                if (text.empty()) return false;
                path = text;
                return true;
            }};
}

Flag flag(std::string name, std::string& word, const std::vector<std::string>& choices, std::string help) {
    std::string list;
    for (const std::string& choice : choices) list += (list.empty() ? "" : " or ") + choice;
    return {.name = std::move(name),
            .help = std::move(help),
            .placeholder = "WORD",
            .expects = list,
            .initial = word,
            .set =
                [&word, choices](const std::string& text) {
                    if (std::find(choices.begin(), choices.end(), text) == choices.end()) return false;
                    word = text;
                    return true;
                },
            .choices = choices};
}

Flag flag(std::string name, glm::dvec2& pair, Range range, std::string help) {
    return {.name = std::move(name),
            .help = std::move(help),
            .placeholder = "X,Y",
            .expects = "two numbers X,Y " + show(range),
            .initial = show(pair.x) + "," + show(pair.y),
            .set = [&pair, range](const std::string& text) {
                const std::size_t comma = text.find(',');
                if (comma == std::string::npos) return false;
                const auto x = parse_in_range(text.substr(0, comma), range);
                const auto y = parse_in_range(text.substr(comma + 1), range);
                if (!x || !y) return false;
                pair = {*x, *y};
                return true;
            }};
}

std::optional<std::string> parse_flags(std::span<const std::string_view> arguments,
                                       std::span<const Flag> flags) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::size_t equals = arguments[i].find('=');
        const std::string name(arguments[i].substr(0, equals));
        const auto match = std::find_if(flags.begin(), flags.end(),
                                        [&](const Flag& entry) { return "--" + entry.name == name; });
        if (match == flags.end()) return "unknown flag " + in_quotes(name) + "; try --help";

        const bool is_switch = match->placeholder.empty();
        std::string value;
        if (equals != std::string_view::npos) {
            if (is_switch) return name + " takes no value";
            value = arguments[i].substr(equals + 1);
        } else if (!is_switch) {
            if (++i == arguments.size() || arguments[i].starts_with("--")) {
                return name + " needs " + match->expects;
            }
            value = arguments[i];
        }
        if (!match->set(value)) return name + " needs " + match->expects + ", not " + in_quotes(value);
    }
    return std::nullopt;
}

std::string describe_flags(std::span<const Flag> flags) {
    std::size_t width = 0;
    for (const Flag& entry : flags) width = std::max(width, synopsis(entry).size() + 2);

    std::string table;
    for (const Flag& entry : flags) {
        std::string start = synopsis(entry);
        start.resize(width, ' ');
        table += start + entry.help + "\n";
        if (entry.initial.empty()) continue;
        table += std::string(width, ' ') + "(" + entry.expects + "; default " + entry.initial + ")\n";
    }
    return table;
}

}  // namespace sim
