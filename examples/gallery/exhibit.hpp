// One behavior on show: who takes part, and the code that steers them.
#pragma once

#include <string>

#include "examples/gallery/tuning.hpp"
#include "examples/support/drawing/debug_sink.hpp"

namespace gallery {

using Body = steer::Vehicle<V>;
using Bodies = std::vector<Body>;
using Wish = steer::Steering<V>;

inline constexpr int steps_per_second = 60;
inline constexpr float dt = 1.0F / steps_per_second;
inline const steer::Box<V> boards{{0, -5}, {30, 5}};

/// A function and the text of its body. The macros below make both from the same words.
template <class Signature>
struct Code {
    Signature* run = nullptr;
    const char* text = "";
};

// The code in these may name `me`, `wish`, `dt`, `tuned`, and the parts of `scene` that snippet.hpp lists.
// clang-format off
#define GALLERY_CODE(signature, ...) {[] signature { __VA_ARGS__ }, #__VA_ARGS__}
#define GALLERY_SCENE [[maybe_unused]] Exhibit& scene, [[maybe_unused]] const Tuning& tuned
#define GALLERY_WISH_BY(...) GALLERY_CODE((Body& me, GALLERY_SCENE) -> Wish, __VA_ARGS__)
#define GALLERY_WISH(...) GALLERY_WISH_BY(return __VA_ARGS__;)
#define GALLERY_MOVE(...) GALLERY_CODE((Body& me, const Wish& wish, GALLERY_SCENE), __VA_ARGS__)
#define GALLERY_STEP(...) GALLERY_CODE((GALLERY_SCENE), __VA_ARGS__)
// clang-format on

struct Exhibit;
using WishCode = Code<Wish(Body&, Exhibit&, const Tuning&)>;
using MoveCode = Code<void(Body&, const Wish&, Exhibit&, const Tuning&)>;
using StepCode = Code<void(Exhibit&, const Tuning&)>;

inline MoveCode plain_move() { return GALLERY_MOVE(steer::advance(me, wish, dt);); }

/// A game's own entity.
struct Sheep {
    V at;
    V pace{0};
};

struct Exhibit {
    std::string name{};
    int seconds = 0;
    Bodies actors{};              ///< Green. They follow `wish`.
    Bodies extras{};              ///< Orange. They keep their velocities.
    std::vector<V> points{};      ///< Yellow.
    steer::Obstacles<V> rocks{};  ///< Gray.
    std::vector<sim::Shape> scenery{};
    float (*ring)(const Tuning& tuned) = nullptr;  ///< The radius of a ring around the first point.
    Tuning tuned{};
    bool is_fixed = false;  ///< The user may drag nothing.

    // What only some behaviors need, or remember from step to step.
    steer::Wander<V> roaming{};
    steer::Patrol round{};
    steer::Path<V> path{};
    steer::PathProgress<float> progress{};
    steer::Context<V> context = steer::Context<V>();
    steer::TileGrid grid{};
    steer::GridLayout<V> layout{};
    std::optional<steer::Jump<V>> jump{};
    float flown = 0;  ///< Seconds since the takeoff.
    std::vector<Sheep> herd{};
    steer::Flock<V> fish{};
    steer::Flock<V> sharks{};

    WishCode wish{};
    MoveCode move = plain_move();
    /// If it is set, it moves everyone in place of `wish` and `move`.
    StepCode step{};
    /// Brings `actors` and `extras` up to date after `step`.
    void (*refresh)(Exhibit& scene) = nullptr;
    /// Brings all that follows from `points` and `rocks` up to date, after one of them was dragged.
    void (*rearrange)(Exhibit& scene) = nullptr;
    /// What the behavior looks at, for the playground's debug drawing.
    void (*senses)(sim::DebugSink& sink, const Body& me, const Exhibit& scene) = nullptr;
};

/// Moves everything on by a step, and returns the actors' wishes if they make any.
inline std::vector<Wish> step(Exhibit& scene) {
    std::vector<Wish> wishes;
    if (scene.step.run) {
        scene.step.run(scene, scene.tuned);
        scene.refresh(scene);
    } else {
        for (Body& actor : scene.actors) wishes.push_back(scene.wish.run(actor, scene, scene.tuned));
        for (std::size_t i = 0; Body & actor : scene.actors)
            scene.move.run(actor, wishes[i++], scene, scene.tuned);
        for (Body& extra : scene.extras) steer::advance(extra, {}, dt);
    }
    scene.rocks.step(dt);
    return wishes;
}

/// Its force is low enough for turning and braking to show.
inline Body runner(V position, V velocity = V{0}) {
    return {.position = position,
            .velocity = velocity,
            .max_speed = 4,
            .max_force = 6,
            .facing = steer::unit(velocity, {1, 0})};
}

}  // namespace gallery

template <>
struct steer::EntityTraits<gallery::Sheep> {
    static gallery::Body get(const gallery::Sheep& sheep) { return gallery::runner(sheep.at, sheep.pace); }
    static void set(gallery::Sheep& sheep, const gallery::Body& moved) {
        sheep = {moved.position, moved.velocity};
    }
};
