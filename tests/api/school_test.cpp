// A 3D school of fish, written from the manual: they swim around a rock in a tank while a shark hunts them.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <steer/steer.hpp>

namespace {

struct Hunt {
    std::size_t eaten = 0;
    float least_gap = 1;  // between a fish and the rock
    bool stayed_in_tank = true;
};

Hunt hunt_the_school(bool fish_evade) {
    using V = glm::vec3;
    const float dt = 1.0F / 30;
    const std::size_t count = 150;
    const steer::Box<V> tank{{-25, -15, -25}, {25, 15, 25}};
    const steer::Obstacles<V> reef{steer::Sphere<V>{{0, -5, 0}, 5}};

    steer::Flock<V> school({.max_speed = 6, .max_force = 30, .radius = 0.25F});
    steer::Random random{3};
    for (std::size_t i = 0; i < count; ++i) school.add(random.uniform(V{8, -4, -4}, V{16, 4, 4}), {-3, 0, 0});
    steer::Vehicle<V> shark{.position = {-20, 5, 0}, .max_speed = 6, .max_force = 10, .radius = 1};

    Hunt hunt;
    for (int step = 0; step < 900 && school.size() > 0; ++step) {
        school.step(dt, reef, [&](std::size_t /*index*/, const steer::Vehicle<V>& fish) {
            const auto escape =
                fish_evade ? steer::evade(fish, shark, {.panic_distance = 8}) : steer::Steering<V>{};
            return steer::priority(steer::stay_within(fish, tank), escape);
        });

        std::size_t prey = 0;
        const auto positions = school.positions();
        for (std::size_t i = 0; i < positions.size(); ++i) {
            if (glm::distance(positions[i], shark.position) < glm::distance(positions[prey], shark.position))
                prey = i;
            hunt.least_gap = std::min(hunt.least_gap, steer::nearest(reef, positions[i])->distance - 0.25F);
            if (!steer::contains(steer::expanded(tank, 2.0F), positions[i])) hunt.stayed_in_tank = false;
        }
        const steer::Vehicle<V> fish = school.vehicle(prey);
        steer::advance(shark,
                       steer::priority(steer::avoid_obstacles(shark, reef), steer::pursue(shark, fish)), dt);
        steer::bank(shark, {0, -9.8F, 0}, dt);
        if (glm::distance(fish.position, shark.position) < shark.radius)
            school.remove(school.handle_at(prey));
    }
    hunt.eaten = count - school.size();
    return hunt;
}

}  // namespace

TEST_CASE("school: fish keep to the tank and off the rock, and evading saves lives") {
    const Hunt wary = hunt_the_school(true);
    const Hunt careless = hunt_the_school(false);

    CHECK(careless.eaten >= 10);
    CHECK(wary.eaten < careless.eaten / 2);
    for (const Hunt& hunt : {wary, careless}) {
        CHECK(hunt.least_gap >= 0);
        CHECK(hunt.stayed_in_tank);
    }
}
