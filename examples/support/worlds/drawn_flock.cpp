#include "examples/support/worlds/drawn_flock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <steer/geometry/polyline.hpp>

namespace sim {
namespace {

using V = DrawnFlock::V;
using Box = steer::Box<V>;

Box box_of(const Stroke& stroke) { return steer::bounds(steer::Polygon<V>{stroke}); }
double diagonal(const Box& box) { return glm::distance(box.min, box.max); }

/// A stray stroke far from the route is left off the screen, or it would shrink all else to a dot.
Box screen_for(const Drawing& drawing) {
    Box screen = box_of(drawing.back());
    const double reach = diagonal(screen) > 0 ? 4 * diagonal(screen) : steer::unlimited<double>;
    const Box surroundings = steer::expanded(screen, reach);
    for (const Stroke& stroke : drawing) {
        const Box box = box_of(stroke);
        if (contains(surroundings, box.min) && contains(surroundings, box.max)) screen = merged(screen, box);
    }
    return diagonal(screen) > 1e-9 ? screen : steer::expanded(screen, 1);
}

/// Whether the pen came back to about where it started.
bool is_loop(const Stroke& stroke) {
    return stroke.size() > 3 && glm::distance(stroke.front(), stroke.back()) < diagonal(box_of(stroke)) / 10;
}

/// A loop is solid, unless it is a fence around the whole route. Any other stroke is a wall.
void add_outline(steer::Obstacles<V>& obstacles, const Stroke& stroke, const Stroke& route, double pen) {
    const steer::Polygon<V> area{stroke};
    const auto encloses = [&](V point) { return steer::nearest(area, point).distance < 0; };
    if (is_loop(stroke) && !std::all_of(route.begin(), route.end(), encloses)) {
        obstacles.add(area);
        return;
    }
    for (std::size_t i = 0; i == 0 || i + 1 < stroke.size(); ++i) {
        obstacles.add(steer::Segment<V>{stroke[i], stroke[std::min(i + 1, stroke.size() - 1)], pen});
    }
}

/// Spreads the boids out from the start as far as they can see, so that none begins behind a wall.
void hatch(steer::Flock<V>& flock, const steer::Obstacles<V>& obstacles,
           const DrawnFlock::Settings& settings) {
    steer::Random random{settings.seed};
    const double radius = flock.options.radius;
    steer::Vehicle<V> nest{.position = flock.leader->position, .radius = 2 * radius};
    steer::collide(nest, nest.position, obstacles);
    for (int i = 0; i < settings.boids; ++i) {
        const double distance = 2 * radius * std::sqrt(i);
        const V way = random.direction<V>();
        const auto hit = steer::cast(obstacles, {nest.position, nest.position + way * distance, nest.radius});
        flock.add(nest.position + way * (hit ? random.uniform(0.0, hit->distance) : distance));
    }
}

}  // namespace

DrawnFlock::DrawnFlock(Drawing drawing, const Settings& settings) {
    std::erase_if(drawing, [](const Stroke& stroke) { return stroke.empty(); });
    if (drawing.empty()) drawing.push_back({V{0}});
    screen = settings.screen ? *settings.screen : screen_for(drawing);
    size = diagonal(screen);
    // Large flocks have smaller boids, so that they take the same room.
    const double radius = size / 600 / std::sqrt(std::max(settings.boids / 500.0, 1.0));
    const double pen = size / 600;

    // Simplifying takes out the tremor of the hand, and any trace of how often the pen was sampled.
    const Stroke line = steer::simplified(drawing.back(), pen);
    route = steer::Path<V>(line, {.closed = is_loop(line)});
    drawing.pop_back();
    for (const Stroke& stroke : drawing) {
        if (settings.outlines) {
            add_outline(obstacles, steer::simplified(stroke, pen), line, pen);
        } else {
            obstacles.add(box_of(stroke));
        }
    }

    flock.options = {
        .max_speed = size / 5, .max_force = 1.5 * size, .radius = radius, .avoid_obstacles = settings.avoid};
    flock.leader = {.position = route.point_at(0), .max_speed = size / 24, .radius = 4 * pen};
    hatch(flock, obstacles, settings);
}

void DrawnFlock::step() {
    steer::Vehicle<V>& leader = *flock.leader;
    const auto repeat = route.closed() ? steer::Repeat::loop : steer::Repeat::back_and_forth;
    const V next = steer::move_along(route, progress, leader.max_speed * dt, repeat);
    leader.velocity = (next - std::exchange(leader.position, next)) / dt;
    leader.facing = steer::course(leader);
    flock.step(dt, obstacles);
}

double DrawnFlock::keeping_up() const {
    const auto boids = flock.positions();
    const auto is_close = [&](V boid) { return glm::distance(boid, flock.leader->position) <= size / 5; };
    return static_cast<double>(std::count_if(boids.begin(), boids.end(), is_close)) /
           static_cast<double>(boids.size());
}

}  // namespace sim
