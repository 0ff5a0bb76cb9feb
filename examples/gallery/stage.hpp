// One behavior on show: who takes part, what they wish, and how that is played and drawn.
#pragma once

#include <steer/agent/motion.hpp>
#include <steer/behaviors/contact.hpp>

#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/running/run.hpp"

namespace gallery {

using V = glm::vec2;
using Body = steer::Vehicle<V>;
using Bodies = std::vector<Body>;
using Wish = steer::Steering<V>;

inline constexpr float dt = 1.0F / 60;

struct Exhibit {
    std::string name{};
    int seconds = 0;
    Bodies actors{};              ///< Green. They follow `wish`.
    Bodies extras{};              ///< Orange. They keep their velocities.
    std::vector<V> points{};      ///< Yellow.
    steer::Obstacles<V> rocks{};  ///< Gray, and solid only if `solid` is set.
    bool solid = false;
    std::function<void(Body& me, const Wish& wish)> move = [](Body& me, const Wish& by) {
        steer::advance(me, by, dt);
    };
    std::vector<sim::Shape> scenery{};
    std::function<Wish(Body& me, const Exhibit& scene)> wish{};
    std::function<void(Exhibit& scene)>
        step{};  ///< If it is set, it moves everyone in place of `wish` and `move`.
};

class Stage {
public:
    explicit Stage(Exhibit exhibit) : scene_(std::move(exhibit)) { record(); }

    void step() {
        scene_.step ? scene_.step(scene_) : move_by_wishes();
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

private:
    static constexpr int steps_per_sample = 10;

    void move_by_wishes() {
        std::vector<Wish> wishes;
        wishes.reserve(scene_.actors.size());
        for (Body& actor : scene_.actors) wishes.push_back(scene_.wish(actor, scene_));
        for (std::size_t i = 0; Body & actor : scene_.actors) {
            const V from = actor.position;
            scene_.move(actor, wishes[i++]);
            if (scene_.solid) steer::collide(actor, from, scene_.rocks);
        }
        for (Body& extra : scene_.extras) steer::advance(extra, {}, dt);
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
                              .finished = [&] { return stage.finished(); }});
}

/// Its force is low enough for turning and braking to show.
inline Body runner(V position, V velocity = V{0}) {
    return {.position = position,
            .velocity = velocity,
            .max_speed = 4,
            .max_force = 6,
            .facing = steer::unit(velocity, {1, 0})};
}

inline sim::Circle ring(V center, double radius) { return {center, radius, {sim::colors::yellow, 0.4}}; }

}  // namespace gallery
