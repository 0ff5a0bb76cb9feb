// How an exhibit is played and drawn.
#pragma once

#include <deque>

#include <steer/debug/draw.hpp>

#include "examples/gallery/defaults.hpp"
#include "examples/gallery/grip.hpp"
#include "examples/gallery/rehearsal.hpp"
#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/running/run.hpp"

namespace gallery {

class Stage {
public:
    explicit Stage(const Exhibit& exhibit) : opening_(exhibit), scene_(exhibit) { repeat(); }

    /// The knobs stay as they are, and so does all that stands still where it was dragged to.
    void repeat() {
        opening_.tuned = scene_.tuned;
        scene_ = opening_;
        steps_ = 0;
        last_step_ = length();
        wishes_.clear();
        past_ = {agents()};
    }

    void step() {
        wishers_ = scene_.actors;
        wishes_ = gallery::step(scene_);
        if (grip_) hold();
        if (++steps_ % steps_per_sample == 0) past_.push_back(agents());
        if (std::ssize(past_) > length() / steps_per_sample + samples_per_second)
            past_.erase(past_.begin(), past_.begin() + samples_per_second);
    }

    [[nodiscard]] bool finished() const { return steps_ >= last_step_; }

    void drag(const sim::Drag& drag) {
        hand_ = drag.point;
        if (drag.phase == sim::Drag::begins) grip_ = grip_at(scene_, hand_);
        if (grip_) hold();
        if (drag.phase == sim::Drag::ends) grip_.reset();
    }

    [[nodiscard]] std::vector<sim::Agent> agents() const {
        std::vector<sim::Agent> all;
        int id = 0;
        all.reserve(scene_.extras.size() + scene_.actors.size());
        for (const Body& body : scene_.extras) all.push_back(sim::agent(id++, body, sim::colors::orange));
        for (const Body& body : scene_.actors) all.push_back(sim::agent(id++, body, sim::colors::green));
        return all;
    }

    /// Coarse trails keep the files small. A faint dart each second shows speed and facing.
    void draw(sim::Picture& picture) const {
        draw_rock_trails(picture);
        sim::draw_obstacles(picture, scene_.rocks);
        for (const sim::Shape& shape : scene_.scenery) picture.add(shape);
        if (scene_.ring) {
            const auto radius = static_cast<double>(scene_.ring(scene_.tuned));
            picture.add(sim::Circle{scene_.points[0], radius, {sim::colors::yellow, 0.4}});
        }
        for (const V point : scene_.points)
            picture.add(sim::Circle{point, 0.15, {sim::colors::yellow, 1, true}});
        for (std::size_t i = 0; const sim::Agent& agent : agents()) {
            const sim::Color faint = sim::mix(sim::colors::background, agent.color, 0.55);
            sim::Polyline trail{.style = {faint}};
            for (std::size_t sample = 0; sample < past_.size(); ++sample) {
                const sim::Agent& then = past_[sample][i];
                if (trail.points.empty() ||
                    glm::distance(trail.points.back(), sim::Point(then.position)) > 0.25)
                    trail.points.emplace_back(then.position);
                if (sample % samples_per_second == 0)
                    picture.add(sim::Marker{then.position, then.heading, 0.3, faint});
            }
            trail.points.emplace_back(agent.position);
            picture.add(trail);
            ++i;
        }
    }

    /// It refers to the stage.
    [[nodiscard]] sim::Panel panel() {
        std::vector<sim::Knob> knobs = knobs_of(scene_);
        for (std::size_t i = 0; i < knobs.size(); ++i) {
            if (!knobs[i].get())
                knobs[i].chosen = [this, name = knobs[i].name] { return defaults_in(scene_).at(name); };
            knobs[i].why_off = [this, i] {
                opening_.tuned = scene_.tuned;
                return why_off(opening_, i);
            };
        }
        return {knobs, [this] { return snippet_of(scene_); }};
    }

    void draw_reasons(sim::DebugSink& sink) const {
        for (std::size_t i = 0; const Body& actor : scene_.actors) {
            if (scene_.senses) scene_.senses(sink, actor, scene_);
            wishes_.empty() ? steer::draw_wish(sink, actor, {})
                            : steer::draw_wish(sink, wishers_[i], wishes_[i]);
            ++i;
        }
    }

private:
    static constexpr int steps_per_sample = 10;
    static constexpr int samples_per_second = steps_per_second / steps_per_sample;

    [[nodiscard]] int length() const { return scene_.seconds * steps_per_second; }

    // After a drag, the scene goes on for its whole length.
    void hold() {
        move_to(scene_, *grip_, hand_);
        if (stands_still(scene_, *grip_)) move_to(opening_, *grip_, hand_);
        last_step_ = steps_ + length();
    }

    // A faint copy for each second that a round rock has moved.
    void draw_rock_trails(sim::Picture& picture) const {
        for (std::size_t i = 0; i < scene_.rocks.shapes().size(); ++i) {
            const auto* rock = std::get_if<steer::Circle<V>>(&scene_.rocks.shapes()[i]);
            const V velocity = scene_.rocks.velocity(i);
            for (int second = 1; rock != nullptr && velocity != V(0) &&
                                 steps_per_second * second <= std::min(steps_, length());
                 ++second)
                picture.add(sim::Circle{rock->center - velocity * static_cast<float>(second),
                                        static_cast<double>(rock->radius),
                                        {sim::colors::gray, 0.3}});
        }
    }

    Exhibit opening_;
    Exhibit scene_;
    int steps_ = 0;
    int last_step_ = 0;
    std::vector<Wish> wishes_;  ///< Those of the last step.
    Bodies wishers_;            ///< The actors as they were when they made them.
    std::deque<std::vector<sim::Agent>> past_;
    std::optional<Grip> grip_;
    V hand_{0};
};

inline std::vector<sim::Meaning> legend_of(const Exhibit& exhibit) {
    std::vector<sim::Meaning> legend{
        {sim::colors::green, "runs the behavior, and leaves a faint dart each second"}};
    if (!exhibit.extras.empty())
        legend.push_back({sim::colors::orange, exhibit.step.run ? "another species" : "keeps its velocity"});
    if (!exhibit.points.empty())
        legend.push_back(
            {sim::colors::yellow, exhibit.ring ? "a point, and the range around it" : "a point"});
    if (!exhibit.rocks.shapes().empty()) legend.push_back({sim::colors::gray, "an obstacle"});
    return legend;
}

/// Plays an exhibit to its end.
inline int play(const sim::Options& options, const Exhibit& exhibit) {
    Stage stage(exhibit);
    sim::Scene scene{.view = {boards.min, boards.max},
                     .trail_steps = 0,
                     .step = [&] { stage.step(); },
                     .agents = [&] { return stage.agents(); },
                     .draw = [&](sim::Picture& picture) { stage.draw(picture); },
                     .status = [&] { return exhibit.name; },
                     .finished = [&] { return stage.finished(); },
                     .debug = [&](sim::DebugSink& sink) { stage.draw_reasons(sink); },
                     .legend = legend_of(exhibit),
                     .repeat = [&] { stage.repeat(); },
                     .panel = stage.panel()};
    if (!exhibit.is_fixed) {
        scene.on_drag = [&](const sim::Drag& drag) { stage.drag(drag); };
        scene.controls = {{"drag", "moves a point, an obstacle or a body"}};
    }
    return sim::run(options, scene);
}

}  // namespace gallery
