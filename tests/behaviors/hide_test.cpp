#include <vector>

#include <steer/behaviors/hide.hpp>
#include <steer/navigation/mesh_walls.hpp>
#include <steer/navigation/tile_walls.hpp>

#include "tests/support/settings.hpp"

namespace {

// Hides for a while, never touching an obstacle or nearing the threat, and must end at rest and unseen.
template <class V, class Set>
V hidden_place(const support::Setting<V>& in, steer::Vehicle<V> me, const steer::Vehicle<V>& threat,
               const Set& obstacles) {
    double clearance = 100;
    double closest = 100;
    for (int i = 0; i < in.steps(14); ++i) {
        steer::advance(me, steer::hide(me, threat, obstacles), in.dt);
        const auto wall = steer::nearest(obstacles, me.position).value_or(steer::Hit<V>{});
        clearance = std::min(clearance, in.meters(wall.distance - me.radius));
        closest = std::min(closest, in.apart(me.position, threat.position));
    }
    CHECK(clearance > 0);
    CHECK(closest > 2);
    CHECK(steer::cast(obstacles, steer::Sweep<V>{threat.position, me.position}));
    CHECK(in.apart(me.velocity, V(0)) < 0.001);
    return me.position;
}

}  // namespace

TEST_CASE_TEMPLATE("the hider ends out of sight behind any shape", V, glm::vec2, glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        std::vector<steer::Shape<V>> shapes{
            steer::Sphere<V>{V(0), in.length(2)}, steer::Box<V>{in.at(-1, -4, -3), in.at(1, 4, 3)},
            steer::OrientedBox<V>{V(0), in.at(4, 1, 2), in.at(1, 1)},
            steer::Segment<V>{in.at(-2, -7), in.at(2, 7), in.length(steer::Vector2<V> ? 0 : 1)}};
        if constexpr (steer::Vector2<V>) {
            shapes.emplace_back(steer::Polygon<V>{
                {in.at(-3, -3), in.at(3, -3), in.at(3, 3), in.at(2, 3), in.at(2, -2), in.at(-3, -2)}});
            shapes.emplace_back(steer::Polygon<V>{
                {in.at(3, -3), in.at(-3, -3), in.at(-3, 3), in.at(-2, 3), in.at(-2, -2), in.at(3, -2)}});
        }
        for (const auto& shape : shapes) {
            for (const auto& me :
                 {in.runner(-6, 0), in.runner(-5, 5, 1), in.runner(0, -9), in.runner(9, 3, -2)}) {
                CAPTURE(&shape - shapes.data());
                CAPTURE(in.meters(me.position.x));
                hidden_place(in, me, in.runner(-15, 0), steer::Obstacles<V>{shape});
            }
        }
    });
}

TEST_CASE_TEMPLATE("the hider prefers far cover to running past the threat", V, glm::vec2, glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        const std::vector<steer::Sphere<V>> rocks{{in.at(-7, 0), in.length(1)}, {in.at(20, 0), in.length(2)}};
        const V place = hidden_place(in, in.runner(0, 0), in.runner(-3, 0), rocks);
        CHECK(in.apart(place, in.at(23, 0)) < 0.001);
    });
}

TEST_CASE_TEMPLATE("the hider sticks to one of two equal spots while the threat sways", V, glm::vec2,
                   glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        const std::vector<steer::Sphere<V>> rocks{{in.at(5, 6), in.length(2)}, {in.at(5, -6), in.length(2)}};
        auto me = in.runner(0, 0);
        int changes = 0;
        bool was_left = false;
        for (int i = 0; i < in.steps(8); ++i) {
            const auto threat = in.runner(-12, 0.5 * std::sin(6 * i * static_cast<double>(in.dt)));
            const bool is_left = steer::hiding_spot(me, threat, rocks).value_or(V(0)).y > 0;
            if (i > 0 && is_left != was_left) ++changes;
            was_left = is_left;
            steer::advance(me, steer::hide(me, threat, rocks), in.dt);
        }
        CHECK(changes == 0);
        CHECK(steer::cast(rocks, steer::Sweep<V>{in.at(-12, 0), me.position}));
    });
}

TEST_CASE("without cover the hider evades") {
    using V = glm::vec2;
    const steer::Vehicle<V> me;
    const steer::Vehicle<V> threat{.position = {-5, 0}, .velocity = {1, 1}};
    const steer::Obstacles<V> useless{steer::Circle<V>{{5, 0}, 0.1F},   // too small
                                      steer::Circle<V>{{90, 0}, 9},     // too far
                                      steer::Circle<V>{{-12, 0}, 2},    // past the threat
                                      steer::Circle<V>{{0, -8}, 1.5F},  // no room behind it
                                      steer::Plane<V>{{0, -10}, {0, 1}}};
    CHECK_FALSE(steer::hiding_spot(me, threat, useless));
    CHECK(steer::hide(me, threat, useless).velocity == steer::evade(me, threat).velocity);
    CHECK(steer::hiding_spot(me, threat, useless, {.range = 100}));
    CHECK(steer::hide(me, threat, useless, {.panic_distance = 4}).strength == 0);
}

TEST_CASE("the hider settles out of sight in a field of rocks and walls") {
    using V = glm::vec2;
    support::in_every_setting<V>([](const auto& in) {
        steer::Random random{3};
        for (int trial = 0; trial < 30; ++trial) {
            CAPTURE(trial);
            steer::Obstacles<V> field;
            for (const int x : {-15, -5, 5, 15}) {
                for (const int y : {-15, -5, 5, 15}) {
                    const V center = in.at(x, y) + random.uniform(in.at(-1, -1), in.at(1, 1));
                    const V arm = random.direction<V>() * random.uniform(in.length(0), in.length(2));
                    field.add(
                        steer::Segment<V>{center - arm, center + arm, random.uniform(0.0F, in.length(1.2))});
                }
            }
            auto me = in.runner(0, random.uniform(-12.0, 12.0));
            me.velocity = random.direction<V>() * in.length(2);
            hidden_place(in, me, in.runner(-10, random.uniform(-12.0, 12.0)), field);
        }
    });
}

TEST_CASE("the hider ends out of sight on a mesh and on a tile grid") {
    using V = glm::vec2;
    const steer::Box<V> hut{{14, 12}, {18, 18}};
    const steer::TileGrid grid(30, 30,
                               [&](steer::Cell cell) { return !steer::contains(hut, V(cell) + 0.5F); });
    steer::NavMesh<V> mesh;
    mesh.update(grid, {});
    const steer::Vehicle<V> threat{.position = {3, 15}};
    const auto check = [&](const auto& walls) {
        for (const V start : {V(11, 15), V(10, 20), V(16, 6), V(24, 27)}) {
            CAPTURE(start.x);
            steer::Vehicle<V> me{.position = start};
            const auto spot = steer::hiding_spot(me, threat, walls);
            REQUIRE(spot);
            CHECK(steer::cast(hut, steer::Sweep<V>{threat.position, *spot}));
            for (int step = 0; step < 900; ++step) {
                steer::advance(me, steer::hide(me, threat, walls), support::dt);
                REQUIRE(steer::nearest(hut, me.position).distance > me.radius);
            }
            for (const float side : {-me.radius, me.radius})
                CHECK(steer::cast(hut, steer::Sweep<V>{threat.position, me.position + V(0, side)}));
            CHECK(glm::length(me.velocity) < 0.001F);
        }
    };
    check(steer::MeshWalls<V>{mesh});
    check(steer::TileWalls<V>{grid});
}
