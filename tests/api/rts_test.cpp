// An RTS on two floors, written from the manual. Blue marches up a ramp, kills an ogre on the balcony and
// jumps down, while its couriers cross the mud and round a barracks below.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <steer/steer.hpp>
#include <vector>

#include "tests/support/two_floors.hpp"

namespace {
namespace two_floor_rts {

using V = glm::vec2;
using Handle = steer::AgentHandle;

constexpr float dt = 0.1F;
constexpr float upstairs = 4;
constexpr float reach = 0.4F;
constexpr std::size_t mud = 1;
const steer::Box<V> bog{{8, 0}, {14, 7}};
const steer::Box<V> barracks{{28, 6}, {32, 12}};
const V rally{30, 11};  // on the balcony, right above the barracks
const V lair{31, 4};
const V camp{18, 9};
const std::vector<V> posts{{30, 14.5F}, {34, 2}, {19, 13}};
const std::vector<V> tour{{20, 2}, {25, 9}, {34.5F, 9}};

struct Game {
    steer::Crowd<V> crowd;
    steer::Squad<V> squad;
    std::vector<Handle> soldiers, guards;
    Handle ogre, giant, rider, porter;
    float ogre_health = 60;
    int jumps = 0;

    const steer::CrowdAgent<V>& operator[](Handle unit) const { return *crowd.find_agent(unit); }
    V at(Handle unit) const { return (*this)[unit].vehicle.position; }
    bool has_arrived(Handle unit) const { return crowd.status(unit) == steer::CrowdStatus::arrived; }
    Handle spawn(V where, float elevation = 0, float radius = 0.5F) {
        return crowd.add({.vehicle = {.position = where, .max_speed = 4, .max_force = 12, .radius = radius},
                          .elevation = elevation});
    }
};

Game new_game() {
    Game game;
    REQUIRE(game.crowd.mesh.set_polygons(support::hall_with_balcony()).status == steer::MeshStatus::ok);
    game.crowd.mesh.add_area(bog, mud);
    game.crowd.mesh.add_link({{25, 3}, upstairs}, {{22.5F, 3}, 0}, {.one_way = true});
    for (int i = 0; i < 9; ++i) game.soldiers.push_back(game.spawn(V(2 + 2 * (i % 3), 11 + 2 * (i / 3))));
    for (const V post : posts) game.guards.push_back(game.spawn(post));
    for (const Handle guard : game.guards) game.crowd.hold_position(guard);
    game.ogre = game.spawn(lair, upstairs, 1.5F);
    game.crowd.hold_position(game.ogre);
    game.giant = game.spawn({3, 8}, 0, 1.2F);
    game.rider = game.spawn({2, 4});
    game.porter = game.spawn({2, 2});
    steer::AreaFilter dry;
    dry.costs[mud] = steer::unlimited<float>;
    REQUIRE(game.crowd.set_filter(game.rider, dry));
    return game;
}

float depth_in(const steer::Box<V>& box, V point) {
    return std::min({point.x - box.min.x, box.max.x - point.x, point.y - box.min.y, box.max.y - point.y});
}

// Nobody overlaps on a floor or leaves the surface, the guards do not budge, and the rider stays dry.
void check_rules(const Game& game) {
    const auto all = game.crowd.agents();
    float tightest = 1;
    float off_surface = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const V p = all[i].vehicle.position;
        const float ramp = upstairs * std::clamp((p.x - 12) / 12, 0.0F, 1.0F);
        const float deck = p.x >= 24 && all[i].elevation > 2 ? upstairs : 0;
        off_surface = std::max(off_surface, std::abs(all[i].elevation - (p.y > 16 ? ramp : deck)));
        for (std::size_t j = 0; j < i; ++j) {
            if (std::abs(all[i].elevation - all[j].elevation) >= 2) continue;
            const float radii = all[i].vehicle.radius + all[j].vehicle.radius;
            tightest = std::min(tightest, glm::distance(p, all[j].vehicle.position) / radii);
        }
    }
    CHECK(tightest >= 0.998F);
    CHECK(off_surface < 0.01F);
    for (std::size_t i = 0; i < posts.size(); ++i) CHECK(game.at(game.guards[i]) == posts[i]);
    CHECK(depth_in(bog, game.at(game.rider)) < 0.001F);
}

// A unit waits at the drop until there is room to land.
void jump(Game& game, Handle unit) {
    const auto now = game.crowd.progress(unit);
    if (now->delay != steer::Delay::at_link) return;
    if (game.crowd.has_room(now->link_end, 1.5F) && game.crowd.finish_link(unit)) ++game.jumps;
}

void step(Game& game) {
    steer::Crowd<V>& crowd = game.crowd;
    for (std::size_t i = 0; i < crowd.agents().size(); ++i) {
        steer::CrowdAgent<V> unit = crowd.agents()[i];
        unit.vehicle.max_speed =
            crowd.mesh.area_at({unit.vehicle.position, unit.elevation}) == mud ? 1.5F : 4;
        crowd.set(crowd.handle_at(i), unit);
        jump(game, crowd.handle_at(i));
    }
    game.squad.step(crowd, dt);
    crowd.step(dt);
    check_rules(game);
}

// The squad and the giant go upstairs. Below them, the couriers pass the mud and a new barracks.
void march(Game& game) {
    for (const Handle soldier : game.soldiers) game.squad.add(soldier);
    game.squad.set_goal(rally, {0, -1}, upstairs);
    game.crowd.set_goal(game.giant, {33, 19}, upstairs);
    game.crowd.set_goal(game.porter, {18, 2});
    for (const V stop : tour) game.crowd.queue_goal(game.rider, stop, 0);

    steer::ObstacleHandle building;
    std::size_t passed = 0;
    int muddy_steps = 0;
    for (int i = 0; i < 250; ++i) {
        if (i <= 60) CHECK(!game.squad.has_arrived(game.crowd));  // 6 s at 4 m/s is not enough
        if (i == 30) {
            building = game.crowd.obstacles.add(barracks);
            game.crowd.obstacles.set_elevations(building, {.high = 2});
        }
        step(game);
        const V rider = game.at(game.rider);
        // The rider turns where it would begin to brake, 4 * 4 / (2 * 12) short, give or take a step.
        if (passed < tour.size() && glm::distance(rider, tour[passed]) < 0.67F + 0.4F) ++passed;
        CHECK(steer::nearest(barracks, rider).distance > 0.499F);
        if (depth_in(bog, game.at(game.porter)) > 0) ++muddy_steps;
    }
    CHECK(game.squad.has_arrived(game.crowd));
    CHECK(passed == tour.size());
    CHECK(std::abs(muddy_steps - 40) <= 3);  // 6 m at 1.5 m/s
    CHECK(glm::distance(game.at(game.porter), V(18, 2)) < 0.1F);
    CHECK(glm::distance(game.at(game.giant), V(33, 19)) < 0.2F);
    CHECK(game[game.giant].elevation == doctest::Approx(static_cast<double>(upstairs)));
    for (const Handle soldier : game.soldiers) {
        CHECK(game.has_arrived(soldier));
        CHECK(game[soldier].elevation == doctest::Approx(static_cast<double>(upstairs)));
        CHECK(glm::distance(game.at(soldier), rally) < 2.2F);  // the corner of 3 by 3 slots, 1.5 apart
    }

    // With the barracks gone, the way back is straight through its site.
    REQUIRE(game.crowd.obstacles.remove(building));
    game.crowd.set_goal(game.rider, {25, 9});
    for (int i = 0; i < 40; ++i) {
        step(game);
        CHECK(std::abs(game.at(game.rider).y - 9) < 0.1F);
    }
    CHECK(glm::distance(game.at(game.rider), V(25, 9)) < 0.1F);
    CHECK(game[game.rider].elevation == 0);
}

void surround(Game& game) {
    for (const Handle soldier : game.soldiers) {
        game.squad.remove(soldier);
        game.crowd.approach_agent(soldier, game.ogre, reach);
    }
}

// Soldiers in range hurt the ogre. Once it is dead, they leave for the camp.
void fight(Game& game, int steps) {
    for (int i = 0; i < steps; ++i) {
        step(game);
        if (game.ogre_health <= 0) continue;
        for (const Handle soldier : game.soldiers) {
            if (!game.has_arrived(soldier)) continue;
            CHECK(glm::distance(game.at(soldier), lair) <= 1.5F + 0.5F + reach + 0.001F);
            game.ogre_health -= dt;
        }
        if (game.ogre_health > 0) continue;
        // Twelve fit around the ogre, so all nine are in range by now.
        CHECK(std::ranges::count_if(game.soldiers, [&](Handle one) { return game.has_arrived(one); }) == 9);
        game.crowd.remove(game.ogre);
        for (const Handle soldier : game.soldiers) game.crowd.set_goal(soldier, camp, 0);
    }
}

TEST_CASE("rts: blue takes the balcony and jumps down, and a game saved in mid-battle ends the same") {
    Game game = new_game();
    march(game);
    surround(game);
    fight(game, 25);
    REQUIRE((game.ogre_health > 0 && game.ogre_health < 60));

    Game loaded = game;
    loaded.crowd = {};
    loaded.squad = {};
    REQUIRE(steer::load(steer::save(game.crowd), loaded.crowd).is_exact);
    REQUIRE(steer::load(steer::save(game.squad), loaded.squad).is_exact);
    fight(game, 300);
    fight(loaded, 300);

    CHECK(game.crowd.find_agent(game.ogre) == nullptr);
    CHECK(game.jumps == 9);
    CHECK(loaded.ogre_health == game.ogre_health);
    for (const Handle soldier : game.soldiers) {
        CHECK(game.has_arrived(soldier));
        CHECK(game[soldier].elevation == 0);
        CHECK(glm::distance(game.at(soldier), camp) < 2.5F);  // nine fit in a disc of radius 1.8
        CHECK(loaded.at(soldier) == game.at(soldier));
    }
}

}  // namespace two_floor_rts
}  // namespace
