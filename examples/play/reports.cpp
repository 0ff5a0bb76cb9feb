#include "examples/play/reports.hpp"

#include <cmath>
#include <utility>

#include "examples/support/running/text.hpp"

namespace play {
namespace {

std::string json(const std::string& text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '\n') quoted += '\\';
        quoted += c == '\n' ? 'n' : c;
    }
    return quoted + '"';
}

std::string json(bool yes) { return yes ? "true" : "false"; }

std::string json(double number) { return sim::significant(number, 7); }

std::string object(std::initializer_list<std::pair<std::string, std::string>> fields) {
    std::string inside;
    for (const auto& [name, value] : fields) inside += (inside.empty() ? "" : ",") + json(name) + ":" + value;
    return "{" + inside + "}";
}

std::string json(sim::Range range) { return object({{"low", json(range.low)}, {"high", json(range.high)}}); }

std::string json(const sim::Flag& flag);
std::string json(const sim::Knob& knob);

template <class T>
std::string json(const std::vector<T>& items) {
    std::string inside;
    for (const T& item : items) inside += (inside.empty() ? "" : ",") + json(item);
    return "[" + inside + "]";
}

std::string json(const sim::Flag& flag) {
    return object({{"name", json(flag.name)},
                   {"help", json(flag.help)},
                   {"placeholder", json(flag.placeholder)},
                   {"initial", json(flag.initial)},
                   {"range", flag.range ? json(*flag.range) : "null"},
                   {"choices", json(flag.choices)}});
}

std::string json(const sim::Knob& knob) {
    std::string value = R"("default")";
    if (const auto number = knob.get()) value = std::isinf(*number) ? R"("unlimited")" : json(*number);
    return object({{"name", json(knob.name)},
                   {"range", json(knob.range)},
                   {"choices", json(knob.choices)},
                   {"value", value}});
}

}  // namespace

std::string describe(const sim::Options& options, const sim::Scene& scene) {
    return object({{"about", json(options.program.about)},
                   {"flags", json(options.own_flags)},
                   {"hint", json(scene.hint)},
                   {"stepSeconds", json(scene.step_seconds)},
                   {"aspect", json(scene.view.size().x / scene.view.size().y)},
                   {"takesClicks", json(scene.on_click != nullptr)},
                   {"takesKeys", json(scene.on_key != nullptr)},
                   {"hasDebug", json(scene.debug || scene.panel.debug)}});
}

std::string describe(const sim::Panel& panel) {
    return object({{"knobs", json(panel.knobs)}, {"code", json(panel.code ? panel.code() : "")}});
}

}  // namespace play
