// A dial for each field of `Tuning`: its knob in the playground, and its value as C++.
#pragma once

#include <cmath>
#include <cstdlib>

#include "examples/gallery/tuning.hpp"
#include "examples/support/running/panel.hpp"
#include "examples/support/running/text.hpp"

namespace gallery {

struct Dial {
    sim::Knob knob{};
    std::string scope{};  ///< What comes before a choice's name in C++.

    /// The knob's value as C++, which gives the very same bits. The knob must have a value.
    [[nodiscard]] std::string literal() const {
        const double value = *knob.get();
        if (!knob.choices.empty()) return scope + knob.choices[static_cast<std::size_t>(value)];
        int digits = 6;
        std::string text = sim::significant(value, digits);
        while (std::strtof(text.c_str(), nullptr) != static_cast<float>(value))
            text = sim::significant(value, ++digits);
        return text + (text.find_first_of(".e") == std::string::npos ? ".0F" : "F");
    }
};

/// Binds a knob to a field, which may be optional. `Value` is its type without the optional.
template <class Value, class Field>
sim::Knob knob_for(std::string name, Field& field, sim::Range range, std::vector<std::string> choices = {}) {
    using Number = std::conditional_t<std::is_floating_point_v<Value>, Value, int>;
    const auto get = [&field]() -> std::optional<double> {
        const std::optional<Value> value = field;
        if (!value) return std::nullopt;
        return static_cast<double>(static_cast<Number>(*value));
    };
    const auto set = [&field, first = field](std::optional<double> value) {
        field = value ? Field(static_cast<Value>(static_cast<Number>(*value))) : first;
    };
    return {std::move(name), range, std::move(choices), get, set};
}

template <class Field>
Dial dial(std::string name, Field& field, double low, double high) {
    return {knob_for<float>(std::move(name), field, {low, high})};
}

inline Dial dial(std::string name, bool& field) {
    return {knob_for<bool>(std::move(name), field, {0, 1}, {"false", "true"})};
}

inline Dial dial(std::string name, steer::Prediction& field) {
    return {knob_for<steer::Prediction>(std::move(name), field, {0, 2}, {"intercept", "distance", "fixed"}),
            "steer::Prediction::"};
}

template <std::convertible_to<std::optional<steer::Repeat>> Field>
Dial dial(std::string name, Field& field) {
    return {knob_for<steer::Repeat>(std::move(name), field, {0, 2}, {"once", "loop", "back_and_forth"}),
            "steer::Repeat::"};
}

// A dial is named by the expression for its field, so the two cannot differ.
#define GALLERY_SLIDER(field, low, high) dial(#field, tuned.field, low, high)
#define GALLERY_CHOICE(field) dial(#field, tuned.field)

/// They refer to `tuned`. The fields of one struct are in its order, as designated initializers must be.
inline std::vector<Dial> dials_of(Tuning& tuned) {
    constexpr double full_turn = 6.3;  // rounded up to a slider's step
    return {
        GALLERY_SLIDER(radius, 1, 5),
        GALLERY_SLIDER(distance, 0, 8),
        GALLERY_SLIDER(weights.seek, 0, 5),
        GALLERY_SLIDER(weights.cohesion, 0, 5),
        GALLERY_SLIDER(weights.separation, 0, 5),
        GALLERY_SLIDER(weights.match_velocity, 0, 5),
        GALLERY_SLIDER(arrive.stop_radius, 0, 5),
        GALLERY_SLIDER(arrive.slowing_radius, 0, 20),
        GALLERY_SLIDER(flee.panic_distance, 0, 15),
        GALLERY_SLIDER(leave.distance, 0, 10),
        GALLERY_CHOICE(pursue.prediction),
        GALLERY_SLIDER(pursue.max_prediction, 0, 5),
        GALLERY_SLIDER(pursue.lead_time, 0, 5),
        GALLERY_CHOICE(evade.prediction),
        GALLERY_SLIDER(evade.max_prediction, 0, 5),
        GALLERY_SLIDER(evade.lead_time, 0, 5),
        GALLERY_SLIDER(evade.panic_distance, 0, 15),
        GALLERY_SLIDER(wander.speed, 0, 2),
        GALLERY_SLIDER(wander.turn_rate, 0, 5),
        GALLERY_SLIDER(wander.jitter, 0, 10),
        GALLERY_SLIDER(stay_within.margin, 0, 2.5),
        GALLERY_CHOICE(patrol.repeat),
        GALLERY_SLIDER(patrol.arrival_distance, 0, 5),
        GALLERY_CHOICE(follow_path.repeat),
        GALLERY_SLIDER(follow_path.speed, 0, 4),
        GALLERY_SLIDER(follow_path.look_ahead, 0.1, 8),
        GALLERY_SLIDER(avoid_obstacles.look_ahead, 0, 15),
        GALLERY_SLIDER(avoid_obstacles.margin, 0, 2),
        GALLERY_SLIDER(avoid_walls.look_ahead, 0, 10),
        GALLERY_SLIDER(avoid_walls.feeler_angle, 0, 1.5),
        GALLERY_SLIDER(avoid_walls.side_length, 0, 1),
        GALLERY_SLIDER(avoid_agents.horizon, 0.1, 5),
        GALLERY_SLIDER(avoid_agents.margin, 0, 3),
        GALLERY_SLIDER(avoid_agents.range, 0, 15),
        GALLERY_SLIDER(danger.look_ahead, 0.5, 15),
        GALLERY_SLIDER(danger.margin, 0, 2),
        GALLERY_SLIDER(separation.range, 0.1, 10),
        GALLERY_SLIDER(separation.field_of_view, 0, full_turn),
        GALLERY_SLIDER(alignment.range, 0.1, 15),
        GALLERY_SLIDER(alignment.field_of_view, 0, full_turn),
        GALLERY_SLIDER(cohesion.range, 0.1, 15),
        GALLERY_SLIDER(cohesion.field_of_view, 0, full_turn),
        GALLERY_SLIDER(follow_leader.distance, 0, 8),
        GALLERY_SLIDER(follow_leader.margin, 0, 4),
        GALLERY_SLIDER(interpose.share, 0, 1),
        GALLERY_SLIDER(interpose.max_distance, 0, 8),
        GALLERY_SLIDER(hide.range, 0, 30),
        GALLERY_SLIDER(hide.margin, 0, 3),
        GALLERY_SLIDER(hide.berth, 0, 10),
        GALLERY_SLIDER(hide.panic_distance, 0, 30),
        GALLERY_SLIDER(orbit.speed, 0, 4),
        GALLERY_CHOICE(orbit.clockwise),
        GALLERY_SLIDER(keep_distance.tolerance, 0, 3),
        GALLERY_SLIDER(queue_behind.gap, 0, 4),
        GALLERY_SLIDER(queue_behind.range, 0, 15),
        GALLERY_SLIDER(advance_forward.min_speed, 0, 4),
        GALLERY_CHOICE(advance_forward.slows_to_turn),
        GALLERY_SLIDER(fish.max_speed, 0.5, 6),
        GALLERY_SLIDER(fish.max_force, 1, 30),
        GALLERY_SLIDER(fish.radius, 0.05, 0.5),
        GALLERY_SLIDER(fish.response_time, 0.02, 1),
        GALLERY_SLIDER(fish.cruise_speed, 0, 6),
        GALLERY_SLIDER(fish.neighbor_radius, 0.2, 5),
        GALLERY_SLIDER(fish.separation_radius, 0.1, 5),
        GALLERY_SLIDER(fish.field_of_view, 0, full_turn),
        GALLERY_SLIDER(fish.separation, 0, 5),
        GALLERY_SLIDER(fish.alignment, 0, 5),
        GALLERY_SLIDER(fish.cohesion, 0, 5),
        GALLERY_SLIDER(fish_flee.range, 0.1, 10),
        GALLERY_SLIDER(fish_flee.weight, 0, 5),
        GALLERY_SLIDER(sharks_pursue.range, 0.1, 20),
        GALLERY_SLIDER(sharks_pursue.weight, 0, 5),
    };
}

}  // namespace gallery
