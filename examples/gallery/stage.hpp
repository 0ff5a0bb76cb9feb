// How an exhibit is played and drawn.
#pragma once

#include <steer/debug/draw.hpp>

#include "examples/gallery/snippet.hpp"
#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/running/run.hpp"

namespace gallery {

class Stage {
public:
    explicit Stage(Exhibit exhibit) : scene_(std::move(exhibit)) { record(); }

    void step() {
        if (scene_.step.run) {
            scene_.step.run(scene_, scene_.tuned);
            scene_.refresh(scene_);
        } else {
            move_by_wishes();
        }
        scene_.rocks.step(dt);
        if (++steps_ % steps_per_sample == 0) record();
    }

    [[nodiscard]] bool finished() const { return steps_ >= 60 * scene_.seconds; }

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
                if (sample % (60 / steps_per_sample) == 0)
                    picture.add(sim::Marker{then.position, then.heading, 0.3, faint});
            }
            trail.points.emplace_back(agent.position);
            picture.add(trail);
            ++i;
        }
    }

    /// It refers to the stage.
    [[nodiscard]] sim::Panel panel() {
        return {.knobs = knobs_of(scene_),
                .code = [this] { return snippet_of(scene_); },
                .debug = [this](sim::DebugSink& sink) { draw_reasons(sink); }};
    }

private:
    static constexpr int steps_per_sample = 10;

    void move_by_wishes() {
        wishes_.clear();
        for (Body& actor : scene_.actors) wishes_.push_back(scene_.wish.run(actor, scene_, scene_.tuned));
        wishers_ = scene_.actors;
        for (std::size_t i = 0; Body & actor : scene_.actors)
            scene_.move.run(actor, wishes_[i++], scene_, scene_.tuned);
        for (Body& extra : scene_.extras) steer::advance(extra, {}, dt);
    }

    void draw_reasons(sim::DebugSink& sink) const {
        for (std::size_t i = 0; const Body& actor : scene_.actors) {
            if (scene_.senses) scene_.senses(sink, actor, scene_);
            wishes_.empty() ? steer::draw_wish(sink, actor, {})
                            : steer::draw_wish(sink, wishers_[i], wishes_[i]);
            ++i;
        }
    }

    // A faint copy for each second that a round rock has moved.
    void draw_rock_trails(sim::Picture& picture) const {
        for (std::size_t i = 0; i < scene_.rocks.shapes().size(); ++i) {
            const auto* rock = std::get_if<steer::Circle<V>>(&scene_.rocks.shapes()[i]);
            const V velocity = scene_.rocks.velocity(i);
            for (int second = 1; rock != nullptr && velocity != V(0) && 60 * second <= steps_; ++second)
                picture.add(sim::Circle{rock->center - velocity * static_cast<float>(second),
                                        static_cast<double>(rock->radius),
                                        {sim::colors::gray, 0.3}});
        }
    }

    void record() { past_.push_back(agents()); }

    Exhibit scene_;
    int steps_ = 0;
    std::vector<Wish> wishes_;  ///< Those of the last step.
    Bodies wishers_;            ///< The actors as they were when they made them.
    std::vector<std::vector<sim::Agent>> past_;
};

/// Plays an exhibit to its end. The stage is 30 by 10, with its origin at the middle of the left edge.
inline int play(const sim::Options& options, const Exhibit& exhibit) {
    Stage stage(exhibit);
    return sim::run(options, {.view = {{0, -5}, {30, 5}},
                              .trail_steps = 0,
                              .step = [&] { stage.step(); },
                              .agents = [&] { return stage.agents(); },
                              .draw = [&](sim::Picture& picture) { stage.draw(picture); },
                              .status = [&] { return exhibit.name; },
                              .finished = [&] { return stage.finished(); },
                              .panel = stage.panel()});
}

}  // namespace gallery
