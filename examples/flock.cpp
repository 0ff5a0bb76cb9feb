// Flock: separation, alignment and cohesion, with a wish of each boid's own on top: to stay in the box and
// away from the hawk. One template serves 2D and 3D.

#include <algorithm>
#include <cmath>

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/running/run.hpp"

namespace {

constexpr float dt = 1.0F / 60;

/// The box grows with the flock, so that it is equally crowded at any size.
template <steer::Vector V>
steer::Box<V> sky_for(int boids) {
    const float growth = std::pow(static_cast<float>(std::max(boids, 100)) / 300, 1.0F / V::length());
    const V half_size(steer::Vector2<V> ? glm::vec3{52, 30, 0} : glm::vec3{40, 20, 14});
    return {-half_size * growth, half_size * growth};
}

/// 1 if all fly the same way, and near 0 if they fly every way.
template <steer::Vector V>
float polarization(const steer::Flock<V>& flock) {
    V sum{0};
    for (const V& velocity : flock.velocities()) sum += steer::unit(velocity);
    return glm::length(sum) / static_cast<float>(flock.size());
}

/// Boids that fly the same way have the same color.
sim::Color color_of(glm::vec2 heading) {
    return sim::rainbow(static_cast<double>(steer::angle_of(heading)) / (2 * steer::pi<double>));
}

template <steer::Vector V>
int fly(const sim::Options& options, int boids, bool with_hawk) {
    const steer::Box<V> sky = sky_for<V>(boids);
    steer::Random random{options.seed};

    steer::Flock<V> flock({.max_speed = 14, .max_force = 40, .radius = 0.7F});
    for (int i = 0; i < boids; ++i) {
        const V position = 0.9F * random.uniform(sky.min, sky.max);
        flock.add(position, 10.0F * random.direction<V>());
    }

    steer::Vehicle<V> hawk{.max_speed = 15, .max_force = 20, .radius = 2};
    std::size_t prey = 0;

    const auto own_wish = [&](std::size_t /*index*/, const steer::Vehicle<V>& boid) {
        const auto escape =
            with_hawk ? steer::evade(boid, hawk, {.panic_distance = 8}) : steer::Steering<V>{};
        return steer::priority(steer::stay_within(boid, sky, {.margin = 8}), escape);
    };

    const auto step = [&] {
        flock.step(dt, own_wish);
        if (glm::distance(hawk.position, flock.positions()[prey]) < 6) prey = random.next() % flock.size();
        const auto chase = steer::pursue(hawk, flock.vehicle(prey), {.max_prediction = 1});
        steer::advance(hawk, steer::priority(steer::stay_within(hawk, sky), chase), dt);
    };

    const auto agents = [&] {
        std::vector<sim::Agent> all;
        for (int id = 0; id < boids; ++id) {
            const steer::Vehicle<V> boid = flock.vehicle(static_cast<std::size_t>(id));
            all.push_back(sim::agent(id, boid, color_of(boid.facing)));
        }
        if (with_hawk) all.push_back(sim::agent(boids, hawk, sim::colors::white));
        return all;
    };

    const auto status = [&] {
        return "boids " + std::to_string(boids) + ", polarization " + sim::fixed(polarization(flock), 2);
    };

    sim::Scene scene{.trail_steps = 30,
                     .step = step,
                     .agents = agents,
                     .status = status,
                     .legend = {{{}, "boids, by their heading"}, {sim::colors::white, "the hawk"}}};
    scene.debug = [&](sim::DebugSink& sink) {
        std::vector<steer::Vehicle<V>> all(flock.size());
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = flock.vehicle(i);
        steer::draw_neighbors(sink, all[prey], all);
        if (with_hawk) steer::draw_prediction(sink, hawk, all[prey], {.max_prediction = 1});
    };
    if constexpr (steer::Vector2<V>) {
        scene.view = {sky.min, sky.max};
    } else {
        scene.space = sim::Space{{sky.min, sky.max}};
        scene.view = sim::view_of(*scene.space, 1);
        scene.draw = [&](sim::Picture& picture) {
            picture.add(sim::wire_box({sky.min, sky.max}, {.opacity = 0.5}));
        };
    }
    return sim::run(options, scene);
}

}  // namespace

int main(int argc, char** argv) {
    int boids = 300;
    bool in_3d = false;
    bool no_hawk = false;
    const sim::Options options = sim::parse_options(
        argc, argv,
        {"flock", "Boids flock in a box and scatter before a hawk. Their color shows their heading.", 600},
        {sim::flag("boids", boids, {1, 1e6}, "how many"), sim::flag("3d", in_3d, "fly in three dimensions"),
         sim::flag("no-hawk", no_hawk, "leave them in peace")});
    return in_3d ? fly<glm::vec3>(options, boids, !no_hawk) : fly<glm::vec2>(options, boids, !no_hawk);
}
