#include <algorithm>
#include <vector>

#include <steer/behaviors/flocking.hpp>
#include <steer/groups/flock.hpp>

#include "tests/support/common.hpp"

namespace {

template <class V>
steer::Flock<V> species(int count, float side, float top_speed, steer::Random& random) {
    steer::Flock<V> flock({.max_speed = top_speed, .max_force = 30, .wrap = steer::Box<V>{V(0), V(side)}});
    for (int i = 0; i < count; ++i) {
        const V position = random.uniform(V(0), V(side));
        flock.add(position, random.direction<V>() * 4.0F);
    }
    return flock;
}

// Within one flock, each pair counts twice.
template <class V>
int overlapping_pairs(const steer::Flock<V>& a, const steer::Flock<V>& b) {
    int count = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j < b.size(); ++j) {
            const V offset = steer::wrapped_offset(a.positions()[i], b.positions()[j], *a.options.wrap);
            const float contact = a.options.radius * a.scale(i).radius + b.options.radius * b.scale(j).radius;
            count += (&a != &b || i != j) && glm::length(offset) < contact ? 1 : 0;
        }
    }
    return count;
}

}  // namespace

TEST_CASE_TEMPLATE("species fly through each other: two flocks of 400 keep apart", V, glm::vec2, glm::vec3) {
    const auto overlaps = [](bool keeps_apart) {
        steer::Random random{1};
        const float side = steer::Vector2<V> ? 100 : 30;
        auto sardines = species<V>(400, side, 8, random);
        auto mackerel = species<V>(400, side, 8, random);
        int count = 0;
        for (int step = 1; step <= 180; ++step) {
            if (keeps_apart) {
                sardines.keep_apart(mackerel);
                mackerel.keep_apart(sardines);
            }
            sardines.step(1.0F / 30);
            mackerel.step(1.0F / 30);
            if (step >= 120 && step % 30 == 0) count += overlapping_pairs(sardines, mackerel);
        }
        return count;
    };
    CHECK(overlaps(true) == 0);
    CHECK(overlaps(false) > 30);
}

TEST_CASE("hawks that chase catch more, and starlings that flee are caught less") {
    using V = glm::vec2;
    const auto caught = [](bool flees, bool chases) {
        steer::Random random{1};
        auto starlings = species<V>(200, 70, 6, random);
        auto hawks = species<V>(4, 70, 7, random);
        for (int step = 0; step < 450; ++step) {
            if (flees) starlings.flee(hawks);
            if (chases) hawks.pursue(starlings);
            starlings.step(1.0F / 30);
            hawks.step(1.0F / 30);
            for (const V hawk : hawks.positions()) {
                for (std::size_t i = starlings.size(); i-- > 0;) {
                    if (support::apart(hawk, starlings.positions()[i]) < 1)
                        starlings.remove(starlings.handle_at(i));
                }
            }
        }
        return 200 - starlings.size();
    };
    CHECK(caught(false, true) > 2 * caught(false, false));
    CHECK(4 * caught(true, true) < caught(false, true));
}

TEST_CASE("a reaction lasts for one step, sees across the seam, and is the same on any threads") {
    using V = glm::vec2;
    const steer::FlockOptions<V> options{.wrap = steer::Box<V>{V(0), V(100)}};
    steer::Flock<V> prey(options);
    steer::Flock<V> hunter(options);
    prey.add({1, 50});
    hunter.add({98, 50});
    auto paused = prey;
    paused.options.cruise_speed = 0;
    paused.flee(hunter);
    paused.step(0);
    paused.step(0.1F);
    CHECK(paused.velocities()[0] == V(0));
    prey.flee(hunter);
    hunter.pursue(prey);
    prey.step(0.1F);
    hunter.step(0.1F);
    CHECK(steer::unit(prey.velocities()[0]) == V(1, 0));
    CHECK(steer::unit(hunter.velocities()[0]) == V(1, 0));

    steer::Random random{2};
    auto one = species<V>(300, 40, 8, random);
    auto many = one;
    const auto others = species<V>(500, 40, 8, random);
    one.keep_apart(others);
    many.keep_apart(others, {}, [](std::size_t count, steer::Work work) {
        for (std::size_t begin = 0; begin < count; begin += 7) work(begin, std::min(begin + 7, count));
    });
    one.step(0.1F);
    many.step(0.1F);
    CHECK(std::equal(one.velocities().begin(), one.velocities().end(), many.velocities().begin()));
}

TEST_CASE("boids differ in speed and size") {
    using V = glm::vec2;
    steer::Flock<V> flock({.alignment = 0, .cohesion = 0});
    const auto swift = flock.add({0, 100}, {1, 0});
    const auto whale = flock.add({0, 0});
    flock.add({7, 0});
    CHECK(!flock.set_scale(swift, {.speed = 0}));
    CHECK(flock.set_scale(swift, {.speed = 2}));
    CHECK(flock.set_scale(whale, {.radius = 5}));
    flock.add({-20, 0}, {0, 1.5F});
    flock.step(0.1F);
    // The separation radius is 3, so for the whale and another it is 9.
    CHECK(flock.velocities()[2].x > 0);
    CHECK(flock.velocities()[1] == -flock.velocities()[2]);
    CHECK(flock.velocities()[3] == V(0, 1.5));
    for (int step = 0; step < 100; ++step) flock.step(0.1F);
    CHECK(flock.velocities()[0].x == doctest::Approx(2 * 0.75 * 2));
    flock.remove(swift);
    CHECK(flock.vehicle(*flock.index_of(whale)).radius == 2.5F);
    CHECK(flock.scale(0).speed == 1);
}

TEST_CASE("a flock serves as neighbors, and is not hit by rocks that drift through it") {
    using V = glm::vec2;
    steer::Random random{3};
    auto flock = species<V>(150, 50, 4, random);
    std::vector<steer::Vehicle<V>> copies;
    for (std::size_t i = 0; i < flock.size(); ++i) copies.push_back(flock.vehicle(i));
    CHECK(steer::cohesion(flock.vehicle(5), flock).velocity == steer::cohesion(copies[5], copies).velocity);
    steer::NeighborGrid<V> grid(4);
    grid.rebuild(flock.positions());
    CHECK(steer::cohesion(flock.vehicle(5), steer::nearby(grid, flock)).velocity ==
          steer::cohesion(copies[5], steer::nearby(grid, copies)).velocity);

    flock.options.wrap.reset();
    flock.options.cruise_speed = 0;
    const auto contacts = [&](bool tells) {
        auto copy = flock;
        steer::Obstacles<V> rocks;
        const auto rock = rocks.add(steer::Circle<V>{{-15, 25}, 3});
        std::size_t count = 0;
        for (int step = 0; step < 600; ++step) {
            rocks.set_velocity(rock, {tells ? 3 : 0, 0});
            copy.step(1.0F / 30, rocks);
            rocks.move(rock, steer::Circle<V>{{-15 + 0.1F * static_cast<float>(step), 25}, 3});
            count += copy.contacts().size();
        }
        return count;
    };
    CHECK(contacts(true) == 0);
    CHECK(contacts(false) > 0);
}
