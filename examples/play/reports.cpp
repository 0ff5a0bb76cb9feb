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

std::string json(double number) {
    return std::isinf(number) ? R"("unlimited")" : sim::significant(number, 7);
}

std::string object(std::initializer_list<std::pair<std::string, std::string>> fields) {
    std::string inside;
    for (const auto& [name, value] : fields) inside += (inside.empty() ? "" : ",") + json(name) + ":" + value;
    return "{" + inside + "}";
}

std::string json(sim::Range range) { return object({{"low", json(range.low)}, {"high", json(range.high)}}); }

std::string json(const sim::Flag& flag);
std::string json(const sim::Knob& knob);

std::string json(const sim::Control& control) {
    return object({{"key", json(control.key)}, {"action", json(control.action)}});
}

std::string json(const sim::Meaning& meaning) {
    const auto [r, g, b] = meaning.color.value_or(sim::Color{});
    return object({{"color", meaning.color ? std::to_string(r << 16 | g << 8 | b) : "null"},
                   {"text", json(meaning.text)}});
}

template <class T>
std::string json(const std::optional<T>& value);

template <class T>
std::string json(const std::vector<T>& items) {
    std::string inside;
    for (const T& item : items) inside += (inside.empty() ? "" : ",") + json(item);
    return "[" + inside + "]";
}

std::string json(const sim::Space& space) {
    const auto& [low, high] = space.bounds;
    return object({{"low", json(std::vector{low.x, low.y, low.z})},
                   {"high", json(std::vector{high.x, high.y, high.z})},
                   {"aside", json(space.camera.aside)},
                   {"above", json(space.camera.above)},
                   {"yUp", json(space.camera.y_up)}});
}

template <class T>
std::string json(const std::optional<T>& value) {
    return value ? json(*value) : "null";
}

std::string json(const sim::Flag& flag) {
    return object({{"name", json(flag.name)},
                   {"help", json(flag.help)},
                   {"placeholder", json(flag.placeholder)},
                   {"initial", json(flag.initial)},
                   {"range", json(flag.range)},
                   {"choices", json(flag.choices)}});
}

std::string json(const sim::Knob& knob) {
    return object({{"name", json(knob.name)},
                   {"range", json(knob.range)},
                   {"choices", json(knob.choices)},
                   {"value", json(knob.get())},
                   {"whyOff", json(knob.why_off())}});
}

}  // namespace

std::string describe(const sim::Options& options, const sim::Scene& scene) {
    return object({{"about", json(options.program.about)},
                   {"flags", json(options.own_flags)},
                   {"controls", json(scene.controls)},
                   {"stepSeconds", json(scene.step_seconds)},
                   {"aspect", json(scene.view.size().x / scene.view.size().y)},
                   {"space", json(scene.space)},
                   {"repeats", json(scene.repeat != nullptr)},
                   {"hasDebug", json(scene.debug != nullptr)}});
}

std::string describe(const sim::Panel& panel) {
    return object({{"knobs", json(panel.knobs)}, {"code", json(panel.code ? panel.code() : "")}});
}

std::string describe(const sim::Scene& scene, const sim::Playback& playback, unsigned debug_roles) {
    std::vector<sim::Meaning> legend = scene.legend;
    for (unsigned role = 0; const auto& [color, meaning] : sim::debug_looks) {
        if ((debug_roles >> role++ & 1U) != 0) legend.push_back({color, std::string("debug: ") + meaning});
    }
    std::vector<std::optional<double>> defaults;
    defaults.reserve(scene.panel.knobs.size());
    for (const sim::Knob& knob : scene.panel.knobs)
        defaults.push_back(knob.chosen ? std::optional(knob.chosen()) : std::nullopt);
    return object({{"status", json(playback.status())},
                   {"isOver", json(playback.over())},
                   {"legend", json(legend)},
                   {"defaults", json(defaults)}});
}

}  // namespace play
