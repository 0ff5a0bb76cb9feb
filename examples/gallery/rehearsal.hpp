// Finds the knobs that do nothing, by playing the scene with them turned.
#pragma once

#include <cmath>
#include <string>

#include "examples/gallery/snippet.hpp"

namespace gallery {

/// Whether any body in one scene comes to look different from itself in the other.
inline bool drift_apart(Exhibit one, Exhibit other) {
    constexpr float tolerance = 0.1F;
    const auto differ = [&](const Bodies& these, const Bodies& those) {
        return !std::equal(these.begin(), these.end(), those.begin(), [&](const Body& a, const Body& b) {
            return glm::distance(a.position, b.position) + glm::distance(a.facing, b.facing) < tolerance;
        });
    };
    for (int i = 0; i < one.seconds * steps_per_second; ++i) {
        step(one);
        step(other);
        if (differ(one.actors, other.actors) || differ(one.extras, other.extras)) return true;
    }
    return false;
}

inline constexpr const char* no_effect = "With this scene and the other settings, it changes nothing.";

/// Why one of the scene's knobs has no effect, or nothing if it has one.
inline std::string why_off(const Exhibit& scene, std::size_t knob_index) {
    Exhibit turned = scene;
    const sim::Knob knob = knobs_of(turned)[knob_index];
    for (const double share : {0.0, 1.0, 0.5, 0.25}) {
        knob.set(std::lerp(knob.range.low, knob.range.high, share));
        if (drift_apart(scene, turned)) return "";
    }
    if (knob.name.ends_with(".lead_time") && scene.tuned.pursue.prediction != steer::Prediction::fixed &&
        scene.tuned.evade.prediction != steer::Prediction::fixed)
        return "It counts only when the prediction is fixed.";
    if (knob.name == "arrive.slowing_radius" && scene.name == "advance_by_thrust")
        return "This ship has to flip and brake from farther out anyway.";
    return no_effect;
}

}  // namespace gallery
