// Ground that comes and goes in chunks, and an origin that moves.

#include <algorithm>
#include <numeric>

#include "tests/support/hills.hpp"
#include "tests/support/mesh_routes.hpp"

namespace {

using glm::vec2;
using Chunk = steer::MeshChunk<vec2>;

steer::Obstacles<vec2> strewn_rocks(steer::Random& random, float side) {
    steer::Obstacles<vec2> rocks;
    for (int i = 0; i < 25; ++i) {
        const vec2 at = random.uniform(vec2(0), vec2(side));
        rocks.add(
            steer::OrientedBox<vec2>{at, random.uniform(vec2(0.3F), vec2(2)), random.direction<vec2>()});
    }
    return rocks;
}

void check_same_routes(const support::Mesh& mesh, const support::Mesh& whole, float side,
                       vec2 shift = vec2(0)) {
    CHECK(support::broken_rule(mesh) == "");
    steer::Random random{4};
    int found = 0;
    for (int i = 0; i < 60; ++i) {
        const vec2 start = random.uniform(vec2(0), vec2(side));
        const vec2 goal = random.uniform(vec2(0), vec2(side));
        const steer::MeshSearchOptions<float> body{random.uniform(0.1F, 0.45F)};
        const double expected = support::route_length(whole, start, goal, body);
        CHECK(support::route_length(mesh, start - shift, goal - shift, body) ==
              doctest::Approx(expected).epsilon(0.01));
        found += expected > 0 ? 1 : 0;
    }
    CHECK(found > 20);
}

}  // namespace

TEST_CASE("chunks of tiles and of polygons give the routes of the whole, in any order") {
    steer::Random random{2};
    const steer::TileGrid grid(36, 36,
                               [&](steer::Cell cell) { return cell.x < 12 || random.next() % 8 != 0; });
    const steer::Obstacles<vec2> rocks = strewn_rocks(random, 36);
    support::Mesh whole;
    whole.update(grid);
    whole.update(rocks);

    std::array<int, 9> order{};
    std::iota(order.begin(), order.end(), 0);
    for (int round = 0; round < 3; ++round) {
        for (std::size_t i = 1; i < order.size(); ++i) std::swap(order[i], order[random.next() % (i + 1)]);
        support::Mesh mesh;
        if (round == 0) mesh.update(rocks);
        std::vector<steer::ChunkHandle> handles;
        const auto add = [&](int index) {
            const steer::Cell corner = 12 * steer::Cell(index % 3, index / 3);
            const steer::TileGrid part(12, 12, [&](steer::Cell cell) { return grid.is_open(corner + cell); });
            const Chunk chunk =
                corner.x == 0 ? Chunk(support::quad({0, 0}, {12, 12})) : Chunk(steer::MeshTiles<float>{part});
            handles.push_back(mesh.add_chunk(chunk, vec2(corner)));
            REQUIRE(handles.back());
        };
        for (const int index : order) add(index);
        mesh.update(rocks);
        for (std::size_t i = 0; i < 3; ++i)
            CHECK((mesh.remove_chunk(handles[i]) && !mesh.remove_chunk(handles[i])));
        for (std::size_t i = 0; i < 3; ++i) add(order[i]);
        check_same_routes(mesh, whole, 36);
    }
}

TEST_CASE("what is on a chunk stays for when it is back") {
    const Chunk field(support::quad({0, 0}, {10, 10}));
    support::Mesh mesh;
    mesh.add_chunk(field);
    const steer::ChunkHandle island = mesh.add_chunk(field, {15, 0});
    mesh.update(steer::Obstacles<vec2>{support::Rect{{18, 1}, {20, 3}}});
    mesh.add_area(support::Rect{{22, 1}, {24, 3}}, 4);
    mesh.add_link({9, 5}, {16, 5});
    REQUIRE(mesh.remove_chunk(island));
    steer::MeshSearch<vec2> search;
    CHECK(search.find(mesh, {1, 5}, {20, 5}, {.radius = 0.5F}) == steer::RouteStatus::unreachable);
    CHECK(glm::distance(search.route().back().place.point, vec2(9.5F, 5)) < 0.02F);
    CHECK_FALSE(mesh.elevation({23, 2}));
    mesh.add_chunk(field, {15, 0});
    CHECK((mesh.area_at({23, 2}) == 4U && !mesh.elevation({19, 2})));
    CHECK(support::route_length(mesh, {1, 5}, {20, 5}, {.radius = 0.5F}) == doctest::Approx(19));
}

TEST_CASE("a chunk takes over the seams of the one that it replaces") {
    const Chunk field(support::quad({0, 0}, {12, 12}));
    steer::Random random{3};
    const steer::Obstacles<vec2> rocks = strewn_rocks(random, 36);
    support::Mesh whole;
    whole.set_polygons(support::quad({0, 0}, {36, 36}));
    whole.update(rocks);
    support::Mesh mesh;
    mesh.update(rocks);
    std::array<steer::ChunkHandle, 9> handles{};
    for (int i = 0; i < 27; ++i) {
        const steer::ChunkHandle added = mesh.add_chunk(field, 12.0F * vec2(glm::ivec2(i % 3, i / 3 % 3)));
        mesh.remove_chunk(std::exchange(handles[static_cast<std::size_t>(i % 9)], added));
    }
    check_same_routes(mesh, whole, 36);
}

TEST_CASE("a mesh refuses a chunk that is bad or unlike the others") {
    auto polygons = support::quad({0, 0}, {10, 10});
    support::Mesh mesh;
    REQUIRE(mesh.add_chunk(Chunk(polygons)));
    const std::uint64_t before = mesh.fingerprint();
    CHECK_FALSE(mesh.add_chunk(Chunk()));
    CHECK_FALSE(mesh.add_chunk(Chunk(polygons), {NAN, 0}));
    CHECK_FALSE(mesh.add_chunk(Chunk(polygons), {1e30F, 0}));
    polygons.baked_radius = 0.5F;
    CHECK_FALSE(mesh.add_chunk(Chunk(polygons), {10, 0}));
    polygons.faces[0][2] = 9;
    CHECK(Chunk(polygons).result().status == steer::MeshStatus::bad_index);
    CHECK(mesh.fingerprint() == before);
}

TEST_CASE("a shift of the origin changes no face and no route, and edits go on") {
    for (int ground = 0; ground < 3; ++ground) {
        CAPTURE(ground);
        steer::Random random{6};
        steer::Obstacles<vec2> rocks = strewn_rocks(random, 36);
        support::Mesh whole;
        if (ground == 1) whole.update(steer::TileGrid(36, 36));
        if (ground == 2) whole.add_chunk(Chunk(support::quad({0, 0}, {36, 36})));
        whole.update(rocks);
        whole.add_link({2, 2}, {30, 30}, {.cost = 3});
        const steer::AreaHandle mud = whole.add_area(steer::Circle<vec2>{{18, 18}, 5}, 1);
        whole.set_area_cost(1, 4);

        const vec2 origin(100.3F, -70.7F);
        support::Mesh mesh = whole;
        steer::Obstacles<vec2> shifted = rocks;
        CHECK_FALSE((mesh.shift_origin({NAN, 0}) || shifted.shift_origin({NAN, 0})));
        REQUIRE((mesh.shift_origin(origin) && shifted.shift_origin(origin)));
        const std::uint64_t before = mesh.fingerprint();
        mesh.update(shifted);
        if (ground == 1) mesh.update(steer::TileGrid(36, 36), {.origin = -origin});
        CHECK((mesh.fingerprint() == before && mesh.face_count() == whole.face_count()));
        check_same_routes(mesh, whole, 36, origin);

        for (int i = 0; i < 12; ++i)
            CHECK((rocks.remove(rocks.handle_at(0)) && shifted.remove(shifted.handle_at(0))));
        whole.update(rocks);
        mesh.update(shifted);
        CHECK((whole.remove_area(mud) && mesh.remove_area(mud)));
        check_same_routes(mesh, whole, 36, origin);
    }
}

TEST_CASE("fault: an obstacle that is parked far away closes doors") {
    for (const float far : {1e4F, 1e6F, 1e9F, 1e30F}) {
        for (const bool comes_later : {false, true}) {
            CAPTURE(far);
            steer::Obstacles<vec2> walls = support::walled_room();
            walls.add(support::Rect{{0, -10}, {0.5F, -0.6F}});
            walls.add(support::Rect{{0, 0.6F}, {0.5F, 10}});
            support::Mesh mesh;
            if (comes_later) mesh.update(walls);
            walls.add(support::Rect{vec2(far), vec2(far + 1)});
            mesh.update(walls);
            CHECK(support::has_clear_route(mesh, walls, {-5, 5}, {5, 5}, 0.585F));
            CHECK_FALSE(support::connects(mesh, {-5, 5}, {5, 5}, 0.601F));
        }
    }
}
