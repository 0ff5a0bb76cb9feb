#pragma once

// The options of a flock: each boid's limits, and the three rules of Reynolds's boids.

#include <optional>
#include <span>

#include <steer/core/box.hpp>

namespace steer {

/// The settings that all boids of a `Flock` share. The three rules add to the velocity that a boid wants, so
/// their weights are absolute: doubling all three doubles the push.
template <Vector V>
struct FlockOptions {
    /// The number type: `float` or `double`.
    using T = Scalar<V>;

    /// A boid's top speed, in distance per time. Separation and cohesion scale with it.
    T max_speed = 2;
    /// The largest steering force, in mass times distance per time squared. More gives tighter turns.
    T max_force = 10;
    /// A boid's mass, which must be positive. Its acceleration is at most `max_force / mass`.
    T mass = 1;
    /// The radius of a boid's body, a distance. Obstacles keep the body out, but other boids may overlap it.
    T radius = T(0.5);
    /// The time in which a boid closes the gap to the velocity that it wants. Longer is smoother but slower
    /// to react. By default it is the time to fly a quarter of the neighbor radius at `max_speed`.
    std::optional<T> response_time{};
    /// The speed of a boid that is left alone, in distance per time. By default it is 3/4 of `max_speed`,
    /// which leaves speed to spare for catching up.
    std::optional<T> cruise_speed{};

    /// The distance within which alignment and cohesion see other boids; 8 times `radius` by default. More
    /// gives larger groups, but the cost grows with the number of boids inside it.
    std::optional<T> neighbor_radius{};
    /// The distance at which separation fades to nothing. More spreads the flock out. It is 3/4 of the
    /// neighbor radius by default, and never more than the neighbor radius.
    std::optional<T> separation_radius{};
    /// The whole angle in which alignment and cohesion see, in radians. Less than a full turn hides the boids
    /// behind, and costs a little more. Separation always acts all around.
    T field_of_view = 2 * pi<T>;

    /// The weight of steering away from close neighbors. More keeps boids farther apart, and 0 turns it off.
    T separation = 1;
    /// The weight of matching the neighbors' velocity. More lines boids up sooner, and 0 turns it off.
    T alignment = 1;
    /// The weight of steering toward the neighbors' center. More packs boids tighter, and 0 turns it off.
    T cohesion = 1;

    /// The box of a world that repeats. Boids stay in it, and see neighbors across its edges. None by
    /// default.
    std::optional<Box<V>> wrap{};

    /// Whether boids steer around obstacles. If not, a step is cheaper, but they fly into obstacles and slide
    /// along them.
    bool avoid_obstacles = true;
};

/// How one boid differs from its flock's options, as factors.
template <Real T>
struct BoidScale {
    /// The factor on its top speed, its cruising speed and its force.
    T speed = 1;
    /// The factor on its radius and its separation radius. The largest in a flock sets the cost of a step.
    T radius = 1;
};

/// Options of `Flock::keep_apart`, `Flock::flee` and `Flock::pursue`.
template <Real T>
struct ReactionOptions {
    /// The distance between centers within which a boid reacts. By default it is the mean of the two
    /// separation radii to keep apart, and twice the neighbor radius to flee or pursue. The cost grows with
    /// the boids inside it.
    std::optional<T> range{};
    /// How hard a boid reacts, as a factor that must not be negative. More outweighs the flock's own rules.
    T weight = 1;
};

namespace detail::inline STEER_ISA {

template <Real T>
T largest_size(std::span<const BoidScale<T>> scales) {
    T largest = 1;
    for (const BoidScale<T>& scale : scales) largest = greater(largest, scale.radius);
    return largest;
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
