// Tile grids and meshes as obstacles. The reference is the same walls as boxes.

#include <vector>

#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/contact.hpp>
#include <steer/behaviors/seek.hpp>
#include <steer/navigation/mesh_walls.hpp>
#include <steer/navigation/tile_walls.hpp>

#include "tests/support/common.hpp"
#include "tests/support/two_floors.hpp"

namespace {

struct TiledYard {
    using V = glm::dvec2;
    steer::GridLayout<V> layout{1.5, {-7, 3}};
    steer::TileGrid grid;
    std::vector<steer::Box<V>> blocked;
    std::vector<steer::Box<V>> open;

    explicit TiledYard(steer::Random& random)
        : grid(12, 9, [&](steer::Cell) { return random.next() % 5 != 0; }) {
        for (int y = -1; y <= grid.height(); ++y) {
            for (int x = -1; x <= grid.width(); ++x)
                (grid.is_open({x, y}) ? open : blocked)
                    .push_back({layout.to_world({x, y}), layout.to_world({x + 1, y + 1})});
        }
    }

    template <class Walls>
    void check_against_boxes(const Walls& walls, steer::Random& random) const {
        const V point = layout.to_world(random.uniform(V(-3), V(15, 12)));
        const double depth = steer::nearest(open, point)->distance;
        const auto closest = steer::nearest(walls, point);
        REQUIRE(closest);
        REQUIRE(support::apart(closest->point + closest->normal * closest->distance, point) < 1e-4);
        if (depth > 0) {
            // A mesh finds the way out of a wall only roughly.
            REQUIRE(closest->distance <= -depth + 1e-4);
            REQUIRE(steer::nearest(open, closest->point)->distance < 1e-4);
            return;
        }
        const double gap = steer::nearest(blocked, point)->distance;
        REQUIRE(std::abs(closest->distance - gap) < 1e-4);
        REQUIRE(!steer::nearest(walls, point, 0.9 * gap));
        const steer::Sweep<V> sweep{point, point + random.direction<V>() * random.uniform(0.0, 12.0),
                                    gap * static_cast<double>(random.next() % 3) / 3};
        const auto expected = steer::cast(blocked, sweep);
        const auto hit = steer::cast(walls, sweep);
        REQUIRE(hit.has_value() == expected.has_value());
        if (hit) REQUIRE(std::abs(hit->distance - expected->distance) < 1e-3);
    }
};

}  // namespace

TEST_CASE("a grid's walls, and those of a mesh made from it, are where its blocked cells are") {
    using V = TiledYard::V;
    steer::Random random{1};
    for (int level = 0; level < 6; ++level) {
        const TiledYard yard(random);
        steer::NavMesh<V> mesh;
        mesh.update(yard.grid, yard.layout);
        for (int trial = 0; trial < 150; ++trial) {
            CAPTURE(level);
            CAPTURE(trial);
            yard.check_against_boxes(steer::TileWalls<V>{yard.grid, yard.layout}, random);
            yard.check_against_boxes(mesh, random);
        }
    }
    CHECK(!steer::nearest(steer::TileGrid(), V(0)));
    CHECK(!steer::nearest(steer::NavMesh<V>(), V(0)));
    CHECK(steer::nearest(steer::TileGrid(2, 2), V(1e12, 1))->normal == V(-1, 0));
}

TEST_CASE("a vehicle avoids a grid or a mesh, and collides with it") {
    using V = glm::vec2;
    const steer::TileGrid grid(20, 9,
                               [](steer::Cell cell) { return cell.x != 9 || cell.y < 3 || cell.y > 5; });
    steer::NavMesh<V> mesh;
    mesh.update(grid, {});
    const auto play = [&](const auto& walls) {
        steer::Vehicle<V> me{.position = {2, 4.2F}};
        auto blind = me;
        for (int i = 0; i < 12 * 60; ++i) {
            steer::advance(me,
                           steer::priority(steer::avoid_obstacles(me, walls), steer::arrive(me, {19.4F, 4})),
                           support::dt);
            REQUIRE(!steer::nearest(grid, me.position, me.radius));
            const V from = blind.position;
            steer::advance(blind, steer::seek(blind, {19, 4.2F}), support::dt);
            steer::collide(blind, from, walls);
        }
        CHECK(steer::has_arrived(me, {19.4F, 4}));
        CHECK(support::apart(blind.position, {8.5F, 4.2F}) < 0.01);
    };
    play(grid);
    play(mesh);
}

TEST_CASE("a baked mesh's walls lie beyond its edges, on the floor that is asked for") {
    using V = glm::vec2;
    steer::NavMesh<V> mesh;
    mesh.set_polygons(support::two_floors<float>());
    const steer::MeshWalls<V> hall{mesh, 0};
    const steer::MeshWalls<V> loft{mesh, 4};
    CHECK(steer::nearest(hall, {9, 4})->distance == doctest::Approx(4.5));
    CHECK(steer::nearest(loft, {9, 4})->distance == doctest::Approx(1.5));
    CHECK(steer::nearest(hall, {20, -0.25F})->distance == doctest::Approx(0.25));
    CHECK(steer::nearest(hall, {20, -2})->normal == V(0, 1));
    CHECK(!steer::cast(hall, {{5, 4}, {20, 4}, 1}));
    CHECK(steer::cast(loft, {{5, 4}, {20, 4}, 1})->distance == doctest::Approx(4.5));
}
