// Takes hold of something in a scene, and moves it.
#pragma once

#include <optional>

#include "examples/gallery/exhibit.hpp"

namespace gallery {

struct Grip {
    enum Kind { point, extra, actor, rock } kind = point;
    std::size_t index = 0;
    V offset{0};  ///< From the hand to the thing's middle.
};

inline V middle_of(const steer::Shape<V>& shape) {
    return std::visit([](const auto& each) { return steer::center(steer::bounds(each)); }, shape);
}

/// The nearest thing that is within a finger's width of the hand.
inline std::optional<Grip> grip_at(const Exhibit& scene, V hand) {
    std::optional<Grip> best;
    float least_gap = 1.5F;
    const auto offer = [&](Grip::Kind kind, std::size_t index, V middle, float gap) {
        if (gap >= least_gap) return;
        best = {kind, index, middle - hand};
        least_gap = gap;
    };
    const auto offer_bodies = [&](Grip::Kind kind, const Bodies& bodies) {
        for (std::size_t i = 0; i < bodies.size(); ++i)
            offer(kind, i, bodies[i].position,
                  glm::distance(bodies[i].position, hand) + 0.2F);  // a point under it wins
    };
    for (std::size_t i = 0; i < scene.points.size(); ++i)
        offer(Grip::point, i, scene.points[i], glm::distance(scene.points[i], hand));
    for (std::size_t i = 0; const steer::Shape<V>& shape : scene.rocks.shapes())
        offer(Grip::rock, i++, middle_of(shape), std::max(steer::nearest(shape, hand).distance, 0.5F));
    // Under `step`, the bodies only show what a herd or a flock holds.
    if (!scene.step.run) {
        offer_bodies(Grip::extra, scene.extras);
        offer_bodies(Grip::actor, scene.actors);
    }
    return best;
}

/// Whether the thing stays put when it is left alone.
inline bool stands_still(const Exhibit& scene, const Grip& grip) {
    if (grip.kind == Grip::rock) return scene.rocks.velocity(grip.index) == V(0);
    return grip.kind == Grip::point ||
           (grip.kind == Grip::extra && scene.extras[grip.index].velocity == V(0));
}

inline void move_to(Exhibit& scene, const Grip& grip, V hand) {
    const V middle = glm::clamp(hand + grip.offset, boards.min, boards.max);
    if (grip.kind == Grip::point) scene.points[grip.index] = middle;
    if (grip.kind == Grip::extra) scene.extras[grip.index].position = middle;
    if (grip.kind == Grip::actor) scene.actors[grip.index].position = middle;
    if (grip.kind == Grip::rock) {
        const steer::Shape<V>& shape = scene.rocks.shapes()[grip.index];
        const V shift = middle - middle_of(shape);
        const bool is_on_tiles = scene.grid.cell_count() > 0;
        scene.rocks.move(scene.rocks.handle_at(grip.index),
                         steer::detail::translated<V>(shape, is_on_tiles ? glm::round(shift) : shift));
    }
    if (scene.rearrange) scene.rearrange(scene);
}

}  // namespace gallery
