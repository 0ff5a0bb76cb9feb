// Hunt: prey graze as a flock, hide from a predator that comes near, and evade one that has found them.
// Predators pursue only what they can see, so a rock is a real refuge.

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/running/run.hpp"

namespace {

namespace colors = sim::colors;
using V = glm::vec2;
using Body = steer::Vehicle<V>;
using Wish = steer::Steering<V>;

constexpr float dt = 1.0F / 60;
constexpr steer::Box<V> field{{-32, -18}, {32, 18}};
constexpr float sight_range = 11;  // of a predator
constexpr float alarm_range = 13;  // prey hide from a predator this near
constexpr float panic_range = 4;   // and run from one this near that sees them
constexpr float meal_seconds = 3;

/// What an animal has besides its body.
struct Mind {
    steer::Wander<V> roaming;
    sim::Color color;
    float eating = 0;  // seconds left
};

struct Hunt {
    steer::Obstacles<V> rocks{steer::Circle<V>{{-17, 8}, 2.6F},
                              steer::Circle<V>{{2, -9}, 2.2F},
                              steer::Circle<V>{{20, 8}, 2},
                              steer::Box<V>{{-21, -9}, {-15, -6}},
                              steer::OrientedBox<V>{{1, 7}, {4, 1}, {2, 1}},
                              steer::Polygon<V>{{{15, -9}, {22, -8}, {17, -3}}}};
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
        if (target != nullptr && distance(*target) < me.radius + target->radius) {
            ++caught;
            mind.eating = meal_seconds;
            target->position = {me.position.x > 0 ? -29 : 29, random.uniform(-14.0F, 14.0F)};  // a newcomer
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

}  // namespace

int main(int argc, char** argv) {
    int prey = 30;
    int predators = 2;
    const sim::Options options = sim::parse_options(
        argc, argv, {"hunt", "Prey flock, hide behind rocks and evade the predators that see them.", 600},
        {sim::flag("prey", prey, {1, 300}, "how many prey"),
         sim::flag("predators", predators, {1, 20}, "how many predators")});

    // Predators are faster, and prey turn tighter.
    Hunt hunt{.random = {options.seed}};
    for (int i = 0; i < prey; ++i) {
        const V place = hunt.random.uniform(V{-12, -5}, V{12, 3});
        hunt.prey.push_back({.position = place, .max_speed = 5, .max_force = 20, .radius = 0.4F});
        hunt.prey_minds.push_back({{.random = {hunt.random.next()}}, colors::green});
    }
    for (int i = 0; i < predators; ++i) {
        const float side = i % 2 == 0 ? -1 : 1;
        const V place{27 * side, hunt.random.uniform(-4.0F, 4.0F)};
        hunt.predators.push_back(
            {.position = place, .max_speed = 6, .max_force = 9, .radius = 0.7F, .facing = {-side, 0}});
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
        sim::draw_obstacles(picture, hunt.rocks);
        picture.add(sim::Label{V{-31, 19}, "grazing", colors::green});
        picture.add(sim::Label{V{-21, 19}, "seen", colors::yellow});
        picture.add(sim::Label{V{-13, 19}, "unseen", colors::cyan});
        picture.add(sim::Label{V{-4, 19}, "evading", colors::orange});
        picture.add(sim::Label{V{6, 19}, "predator", colors::red});
    };

    const auto debug = [&](sim::DebugSink& sink) {
        for (const Body& predator : hunt.predators) steer::draw_sweeps(sink, predator, hunt.rocks);
        steer::draw_neighbors(sink, hunt.prey[0], hunt.prey);
    };

    return sim::run(options, {.view = {field.min, {field.max.x, field.max.y + 2.5F}},
                              .step = [&] { hunt.step(); },
                              .agents = agents,
                              .draw = draw,
                              .status = [&] { return "caught " + std::to_string(hunt.caught); },
                              .debug = debug});
}
