#include <doctest/doctest.h>

#include "examples/gallery/exhibits.hpp"
#include "examples/gallery/stage.hpp"

namespace {

gallery::Exhibit exhibit_named(const std::string& name) {
    const std::vector<gallery::Exhibit> all = gallery::exhibits(1);
    return *std::find_if(all.begin(), all.end(), [&](const auto& each) { return each.name == name; });
}

void drag(gallery::Stage& stage, sim::Point from, sim::Point to) {
    stage.drag({sim::Drag::begins, from});
    stage.drag({sim::Drag::ends, to});
}

/// The places of the last actor in each step.
std::vector<sim::Point> play_to_end(gallery::Stage& stage) {
    std::vector<sim::Point> course;
    while (!stage.finished()) {
        stage.step();
        course.emplace_back(stage.agents().back().position);
    }
    return course;
}

}  // namespace

TEST_CASE("each knob of the gallery has an effect, or says why it is off") {
    for (gallery::Exhibit& exhibit : gallery::exhibits(1)) {
        for (std::size_t i = 0; const sim::Knob& knob : gallery::knobs_of(exhibit)) {
            INFO(exhibit.name, ": ", knob.name);
            const std::string reason = gallery::why_off(exhibit, i++);
            CHECK(reason != gallery::no_effect);
            CHECK(reason.empty() !=
                  (knob.name.ends_with("lead_time") ||
                   (exhibit.name == "advance_by_thrust" && knob.name == "arrive.slowing_radius")));
        }
    }
}

TEST_CASE("a knob is off while another setting leaves it no say") {
    gallery::Exhibit chase = exhibit_named("pursue");
    chase.tuned.pursue.prediction = steer::Prediction::fixed;
    CHECK(gallery::why_off(chase, 2).empty());  // lead_time

    gallery::Exhibit group = exhibit_named("separation");
    group.tuned.weights.separation = 0;
    CHECK(gallery::why_off(group, 1) == gallery::no_effect);  // range
}

TEST_CASE("the number that is shown for a default does what the default does") {
    for (const gallery::Exhibit& exhibit : gallery::exhibits(1)) {
        gallery::Exhibit left_alone = exhibit;
        gallery::Exhibit told = exhibit;
        std::vector<sim::Knob> empty = gallery::knobs_of(told);
        std::erase_if(empty, [](const sim::Knob& knob) { return knob.get().has_value(); });
        for (int i = 0; !empty.empty() && i < exhibit.seconds * gallery::steps_per_second; ++i) {
            const auto defaults = gallery::defaults_in(left_alone);
            for (const sim::Knob& knob : empty) knob.set(defaults.at(knob.name));
            gallery::step(left_alone);
            gallery::step(told);
        }
        INFO(exhibit.name);
        CHECK(glm::distance(told.actors[0].position, left_alone.actors[0].position) < 1e-3F);
    }
}

TEST_CASE("a dragged target is reached, and stays where it is when the scene repeats") {
    gallery::Stage stage(exhibit_named("arrive"));
    play_to_end(stage);
    drag(stage, {22.5, 0}, {10.5, 3});
    CHECK(glm::distance(play_to_end(stage).back(), {10, 3}) < 0.01);
    stage.repeat();
    CHECK(glm::distance(play_to_end(stage).back(), {10, 3}) < 0.01);
}

TEST_CASE("a dragged obstacle is avoided in its new place, also on tiles") {
    for (const auto& [name, from] :
         {std::pair{"avoid_obstacles", sim::Point(9, -0.5)}, {"tile_walls", {9, 1}}}) {
        gallery::Stage stage(exhibit_named(name));
        drag(stage, from, {9, 40});  // as far as the boards go
        for (const sim::Point place : play_to_end(stage)) {
            if (place.x < 10) REQUIRE(place.y == 0);
        }
    }
}
