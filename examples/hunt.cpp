// Hunt: prey graze as a flock, hide from a predator that comes near, and evade one that has found them.
// Predators pursue only what they can see, so a rock is a real refuge.

#include <fstream>

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/drawing/svg.hpp"
#include "examples/support/running/run.hpp"

namespace {

namespace colors = sim::colors;
using V = glm::vec2;
using Body = steer::Vehicle<V>;
using Wish = steer::Steering<V>;

constexpr float dt = 1.0F / 60;
constexpr steer::Box<V> field{{-24, -10}, {24, 12}};
constexpr sim::View view{{-24.5, -10.5}, {24.5, 14}};
constexpr float sight_range = 10;  // of a predator
constexpr float alarm_range = 9;   // prey hide from a predator this near
constexpr float panic_range = 4;   // and run from one this near that sees them
constexpr float reach = 0.4F;      // a predator catches prey across this gap
constexpr float meal_seconds = 3;
constexpr int steps_per_frame = 8;        // of a film
constexpr std::size_t most_frames = 450;  // a minute

/// What an animal has besides its body.
struct Mind {
    steer::Wander<V> roaming;
    sim::Color color;
    float eating = 0;  // seconds left
    V last_catch{0};
};

struct Hunt {
    steer::Obstacles<V> rocks{steer::Circle<V>{{-13, 6}, 2.2F},
                              steer::Circle<V>{{1, -5}, 1.8F},
                              steer::Circle<V>{{15, 6}, 1.7F},
                              steer::Box<V>{{-16, -6}, {-11, -4}},
                              steer::OrientedBox<V>{{1, 6}, {3, 0.8F}, {2, 1}},
                              steer::Polygon<V>{{{11, -6}, {17, -5}, {13, -2}}}};
    steer::Random random;
    std::vector<Body> prey{};
    std::vector<Body> predators{};
    std::vector<Mind> prey_minds{};
    std::vector<Mind> predator_minds{};
    int caught = 0;

    [[nodiscard]] bool sees(const Body& predator, const Body& animal) const {
        return glm::distance(predator.position, animal.position) < sight_range &&
               !steer::cast(rocks, steer::Sweep<V>{predator.position, animal.position});
    }

    Wish prey_wish(const Body& me, Mind& mind) const {
        const auto distance = [&](const Body& other) { return glm::distance(me.position, other.position); };
        const Body* threat = predators.data();
        for (const Body& predator : predators) {
            if (distance(predator) < distance(*threat)) threat = &predator;
        }
        const Wish apart = steer::separation(me, prey);
        const Wish dodge = steer::avoid_obstacles(me, rocks);
        if (distance(*threat) < panic_range && sees(*threat, me)) {
            mind.color = colors::orange;
            return steer::priority(dodge, steer::weighted(apart, steer::evade(me, *threat)));
        }
        if (distance(*threat) < alarm_range) {
            mind.color = sees(*threat, me) ? colors::yellow : colors::cyan;
            return steer::weighted(2 * apart, steer::hide(me, *threat, rocks));  // it dodges rocks by itself
        }
        mind.color = colors::green;
        return steer::priority(
            dodge, steer::weighted(3 * apart, steer::alignment(me, prey), steer::cohesion(me, prey),
                                   steer::wander(me, mind.roaming, dt, {.speed = 2})));
    }

    Wish predator_wish(const Body& me, Mind& mind) {
        mind.eating = std::max(mind.eating - dt, 0.0F);
        if (mind.eating > 0) return steer::match_velocity(me, {0, 0});
        const auto distance = [&](const Body& other) { return glm::distance(me.position, other.position); };
        Body* target = nullptr;
        for (Body& animal : prey) {
            if (sees(me, animal) && (target == nullptr || distance(animal) < distance(*target)))
                target = &animal;
        }
        const Wish onward = target != nullptr ? steer::pursue(me, *target, {.max_prediction = 1})
                                              : steer::wander(me, mind.roaming, dt, {.speed = 3});
        if (target != nullptr && distance(*target) < me.radius + target->radius + reach) {
            ++caught;
            mind.last_catch = target->position;
            mind.eating = meal_seconds;
            target->position = {me.position.x > 0 ? -22 : 22, random.uniform(-8.0F, 10.0F)};  // a newcomer
        }
        return steer::priority(steer::avoid_obstacles(me, rocks), steer::separation(me, predators), onward);
    }

    void move(Body& body, const Wish& wish) const {
        const V from = body.position;
        steer::advance(body, steer::priority(steer::stay_within(body, field), wish), dt);
        steer::collide(body, from, rocks);
    }

    void step() {
        for (std::size_t i = 0; i < prey.size(); ++i) move(prey[i], prey_wish(prey[i], prey_minds[i]));
        for (std::size_t i = 0; i < predators.size(); ++i)
            move(predators[i], predator_wish(predators[i], predator_minds[i]));
    }
};

/// What does not move: the rocks, and a key to the colors.
void draw_field(sim::Picture& picture, const Hunt& hunt) {
    sim::draw_obstacles(picture, hunt.rocks);
    picture.add(sim::Label{V{-23, 13}, "grazing", colors::green});
    picture.add(sim::Label{V{-16, 13}, "seen", colors::yellow});
    picture.add(sim::Label{V{-11, 13}, "unseen", colors::cyan});
    picture.add(sim::Label{V{-4, 13}, "evading", colors::orange});
    picture.add(sim::Label{V{3, 13}, "predator", colors::red});
}

}  // namespace

int main(int argc, char** argv) {
    int prey = 30;
    int predators = 2;
    std::string film_path;
    const sim::Options options = sim::parse_options(
        argc, argv, {"hunt", "Prey flock, hide behind rocks and evade the predators that see them.", 600},
        {sim::flag("prey", prey, {1, 300}, "how many prey"),
         sim::flag("predators", predators, {1, 20}, "how many predators"),
         sim::flag("film", film_path, "write up to a minute of the run as an SVG that moves")});

    // Predators are faster, and prey turn tighter.
    Hunt hunt{.random = {options.seed}};
    for (int i = 0; i < prey; ++i) {
        const V place = hunt.random.uniform(V{-10, -2}, V{10, 3});
        hunt.prey.push_back({.position = place, .max_speed = 5, .max_force = 20, .radius = 0.4F});
        hunt.prey_minds.push_back({{.random = {hunt.random.next()}}, colors::green});
    }
    for (int i = 0; i < predators; ++i) {
        const float side = i % 2 == 0 ? -1 : 1;
        const V place{22 * side, hunt.random.uniform(-4.0F, 4.0F)};
        hunt.predators.push_back(
            {.position = place, .max_speed = 6.5F, .max_force = 14, .radius = 0.7F, .facing = {-side, 0}});
        hunt.predator_minds.push_back({{.random = {hunt.random.next()}}, colors::red});
    }

    const auto agents = [&] {
        std::vector<sim::Agent> all;
        int id = 0;
        for (std::size_t i = 0; i < hunt.prey.size(); ++i)
            all.push_back(sim::agent(id++, hunt.prey[i], hunt.prey_minds[i].color));
        for (const Body& predator : hunt.predators) all.push_back(sim::agent(id++, predator, colors::red));
        return all;
    };

    const auto draw = [&](sim::Picture& picture) {
        draw_field(picture, hunt);
        for (const Mind& mind : hunt.predator_minds) {
            if (mind.eating == 0) continue;
            picture.add(sim::Circle{mind.last_catch, 1.6, {colors::white}});
            picture.add(sim::Label{mind.last_catch + V{-1.6F, 2.4F}, "caught"});
        }
    };

    const auto debug = [&](sim::DebugSink& sink) {
        for (const Body& predator : hunt.predators) steer::draw_sweeps(sink, predator, hunt.rocks);
        steer::draw_neighbors(sink, hunt.prey[0], hunt.prey);
    };

    sim::Film film{.frame_seconds = steps_per_frame * static_cast<double>(dt)};
    int steps = 0;
    const auto step = [&] {
        if (!film_path.empty() && steps++ % steps_per_frame == 0 && film.frames.size() < most_frames) {
            std::vector<sim::Marker>& frame = film.frames.emplace_back();
            for (const sim::Agent& each : agents())
                frame.push_back({each.position, each.heading, each.radius, each.color});
        }
        hunt.step();
    };

    const int status = sim::run(options, {.view = view,
                                          .trail_steps = 75,
                                          .step = step,
                                          .agents = agents,
                                          .draw = draw,
                                          .status = [&] { return "caught " + std::to_string(hunt.caught); },
                                          .debug = debug,
                                          .legend = {{sim::colors::green, "grazing"},
                                                     {sim::colors::yellow, "hiding, and seen"},
                                                     {sim::colors::cyan, "hiding, and unseen"},
                                                     {sim::colors::orange, "evading"},
                                                     {sim::colors::red, "a predator"},
                                                     {sim::colors::gray, "a rock"}}});
    if (status == EXIT_FAILURE || film_path.empty()) return status;

    sim::Picture backdrop{view};
    draw_field(backdrop, hunt);
    std::ofstream file(film_path, std::ios::binary);
    file << sim::to_svg(backdrop, "hunt: pursue, evade, hide, wander, flock and avoid_obstacles", film)
         << std::flush;
    return file ? status : sim::fail(options.program, "cannot write '" + film_path + "'");
}
