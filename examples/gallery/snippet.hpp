// From the text of an exhibit's code to its knobs, and to functions that a game can use as they are.
#pragma once

#include <algorithm>
#include <array>

#include "examples/gallery/dials.hpp"
#include "examples/gallery/exhibit.hpp"
#include "examples/gallery/line_breaks.hpp"

namespace gallery {

/// A part of the scene, which becomes a parameter.
struct Parameter {
    const char* source;  ///< As the exhibit's code writes it.
    const char* type;
    const char* name;
};

/// In the order of the parameters. A source that begins another comes after it.
inline constexpr auto parameters = std::to_array<Parameter>({
    {"scene.points[0]", "V", "point"},
    {"scene.points", "const std::vector<V>&", "points"},
    {"scene.extras[0]", "const steer::Vehicle<V>&", "other"},
    {"scene.extras[1]", "const steer::Vehicle<V>&", "second"},
    {"scene.extras", "const std::vector<steer::Vehicle<V>>&", "others"},
    {"scene.actors", "const std::vector<steer::Vehicle<V>>&", "group"},
    {"scene.rocks", "const steer::Obstacles<V>&", "obstacles"},
    {"scene.roaming", "steer::Wander<V>&", "state"},
    {"scene.round", "steer::Patrol&", "state"},
    {"scene.path", "const steer::Path<V>&", "path"},
    {"scene.progress", "steer::PathProgress<float>&", "progress"},
    {"scene.context", "steer::Context<V>&", "context"},
    {"scene.grid", "const steer::TileGrid&", "grid"},
    {"scene.layout", "const steer::GridLayout<V>&", "layout"},
    {"scene.jump", "const std::optional<steer::Jump<V>>&", "jump"},
    {"scene.flown", "float&", "flown"},
    {"scene.herd", "auto&", "herd"},
    {"scene.fish", "steer::Flock<V>&", "fish"},
    {"scene.sharks", "steer::Flock<V>&", "sharks"},
    {"dt", "float", "dt"},
});

/// True if there was any.
inline bool replace_all(std::string& text, std::string_view from, std::string_view to) {
    const std::size_t first = text.find(from);
    for (std::size_t at = first; at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return first != std::string::npos;
}

/// Puts the parameters' names into the code, and returns those that it uses.
inline std::vector<Parameter> take_parameters(std::string& code) {
    std::vector<Parameter> used;
    for (const Parameter& parameter : parameters) {
        if (replace_all(code, parameter.source, parameter.name)) used.push_back(parameter);
    }
    return used;
}

/// What follows each `tuned.` in the code: a number such as "radius", or options such as "flee".
inline std::vector<std::string> settings_in(const std::string& code) {
    constexpr std::string_view prefix = "tuned.";
    std::vector<std::string> settings;
    for (std::size_t at = code.find(prefix); at != std::string::npos; at = code.find(prefix, at)) {
        at += prefix.size();
        settings.push_back(code.substr(at, code.find_first_of(" ,;)", at) - at));
    }
    return settings;
}

/// A knob for each field that the exhibit's code reads. They refer to the exhibit.
inline std::vector<sim::Knob> knobs_of(Exhibit& exhibit) {
    const std::vector<Dial> dials = dials_of(exhibit.tuned);
    std::vector<sim::Knob> knobs;
    for (const std::string& setting :
         settings_in(std::string(exhibit.wish.text) + exhibit.move.text + exhibit.step.text)) {
        for (const Dial& each : dials) {
            if ((each.knob.name + ".").starts_with(setting + ".")) knobs.push_back(each.knob);
        }
    }
    return knobs;
}

/// A number's literal, or an initializer for those of the options that differ from the library's defaults.
inline std::string value_of(const std::string& setting, Tuning tuned) {
    Tuning untouched;
    const std::vector<Dial> defaults = dials_of(untouched);
    const std::vector<Dial> dials = dials_of(tuned);
    std::string fields;
    for (std::size_t i = 0; i < dials.size(); ++i) {
        const sim::Knob& knob = dials[i].knob;
        if (knob.name == setting) return dials[i].literal();
        if (!knob.name.starts_with(setting + ".") || knob.get() == defaults[i].knob.get()) continue;
        fields +=
            (fields.empty() ? "" : ", ") + knob.name.substr(setting.size()) + " = " + dials[i].literal();
    }
    return "{" + fields + "}";
}

/// `head` is the signature up to the parameters that the code adds.
inline std::string function_of(std::string head, std::string code, const Tuning& tuned) {
    replace_all(code, "( ", "(");
    for (const std::string& setting : settings_in(code)) {
        const std::string source = "tuned." + setting;
        code.replace(code.find(source), source.size(), value_of(setting, tuned));
    }
    replace_all(code, ", {})", ")");
    for (const Parameter& parameter : take_parameters(code))
        head += std::string(head.ends_with('(') ? "" : ", ") + parameter.type + " " + parameter.name;

    std::string text = '\n' + break_lines(head + ")", "") + " {\n";
    for (const std::string& statement : split_after(';', code)) text += break_lines(statement, "    ") + "\n";
    return text + "}\n";
}

/// A whole source file with the exhibit's code, as it is now tuned.
inline std::string snippet_of(const Exhibit& exhibit) {
    const std::string top = "#include <steer/steer.hpp>\n\nusing V = glm::vec2;\n";
    if (exhibit.step.run) return top + function_of("void step(", exhibit.step.text, exhibit.tuned);

    const bool moves_me = std::string(exhibit.wish.text).find("me.position =") != std::string::npos;
    const std::string me = moves_me ? "steer::Vehicle<V>& me" : "const steer::Vehicle<V>& me";
    return top + function_of("steer::Steering<V> wish_of(" + me, exhibit.wish.text, exhibit.tuned) +
           function_of("void move(steer::Vehicle<V>& me, const steer::Steering<V>& wish", exhibit.move.text,
                       exhibit.tuned);
}

}  // namespace gallery
