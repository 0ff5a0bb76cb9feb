// An RTS skirmish, written from the manual: a squad marches around a wall and fights the guards of a camp.
#include <doctest/doctest.h>

#include <algorithm>
#include <steer/steer.hpp>
#include <vector>

namespace {

struct Soldier {
    steer::AgentHandle handle;
    bool is_raider = false;
    float health = 3;
};

// Closes on the first enemy in sight, and hurts it once in range.
void fight(const Soldier& soldier, std::vector<Soldier>& soldiers, steer::Crowd<glm::vec2>& crowd, float dt) {
    const float weapon_range = 5;
    const steer::Vehicle<glm::vec2> me = *crowd.find_vehicle(soldier.handle);
    for (Soldier& other : soldiers) {
        if (other.is_raider == soldier.is_raider) continue;
        const steer::Vehicle<glm::vec2> enemy = *crowd.find_vehicle(other.handle);
        const float distance = glm::distance(me.position, enemy.position);
        if (distance > 2 * weapon_range) continue;
        if (steer::cast(crowd.obstacles, {.from = me.position, .to = enemy.position})) continue;
        crowd.set_wish(soldier.handle, steer::arrive(me, enemy.position, {.stop_radius = weapon_range / 2}));
        if (distance < weapon_range) other.health -= dt;
        break;
    }
}

}  // namespace

TEST_CASE("skirmish: nine raiders round a wall, beat three guards and take the camp") {
    using V = glm::vec2;
    const float dt = 1.0F / 30;
    const V camp{40, 0};

    steer::Crowd<V> crowd;
    crowd.obstacles.add(steer::Box<V>{{18, -8}, {20, 8}});
    steer::Squad<V> raiders({.shape = steer::FormationShape::wedge});
    std::vector<Soldier> soldiers;
    for (int i = 0; i < 9; ++i) {
        soldiers.push_back({crowd.add({.vehicle = {.position = V(0, 2 * i - 8), .max_speed = 3}}), true});
        raiders.add(soldiers.back().handle);
    }
    for (int i = 0; i < 3; ++i)
        soldiers.push_back({crowd.add({.vehicle = {.position = camp + V(0, 3 * i - 3)}})});
    raiders.set_goal(camp);

    float least_gap = 1;
    for (int step = 0; step < 1800; ++step) {
        raiders.step(crowd, dt);
        for (const Soldier& soldier : soldiers) {
            const steer::Vehicle<V> me = *crowd.find_vehicle(soldier.handle);
            least_gap =
                std::min(least_gap, steer::nearest(crowd.obstacles, me.position)->distance - me.radius);
            fight(soldier, soldiers, crowd, dt);
        }
        std::erase_if(soldiers,
                      [&](const Soldier& one) { return one.health <= 0 && crowd.remove(one.handle); });
        crowd.step(dt);
    }

    CHECK(least_gap > -0.001F);
    CHECK(soldiers.size() >= 6);
    CHECK(crowd.agents().size() == soldiers.size());
    for (const Soldier& soldier : soldiers) {
        CHECK(soldier.is_raider);
        CHECK(crowd.status(soldier.handle) == steer::CrowdStatus::arrived);
        CHECK(glm::distance(crowd.find_vehicle(soldier.handle)->position, camp) < 8);
    }
}
