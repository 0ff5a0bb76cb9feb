// A view must show what a mesh that is made from scratch shows, however it has come by its edits.

#include <vector>

#include <steer/navigation/detail/mesh/view.hpp>
#include <steer/navigation/nav_mesh.hpp>

#include "tests/support/common.hpp"

namespace mesh_view {
namespace {

using glm::vec2;
using Box = steer::Box<vec2>;
namespace mesh = steer::detail::mesh;

constexpr int side = 24;

// All shapes are boxes on whole coordinates, so the middle of a cell tells what the cell is.
struct Level {
    steer::TileGrid grid{side, side};
    steer::Obstacles<vec2> obstacles;
    steer::Obstacles<vec2> extras;
    steer::NavMesh<vec2> mesh;
    std::vector<steer::AreaHandle> areas;
    std::vector<steer::LinkHandle> links;

    void edit(steer::Random& random, bool has_tiles) {
        const vec2 corner = glm::floor(random.uniform(vec2(0), vec2(side - 3)));
        const Box box{corner, corner + glm::floor(random.uniform(vec2(1), vec2(4)))};
        const auto pick = [&](std::size_t count) { return static_cast<std::size_t>(random.next() % count); };
        steer::Obstacles<vec2>& set = pick(3) == 0 ? extras : obstacles;
        const std::size_t kind = pick(9);
        const auto layers = static_cast<std::uint32_t>(1 + pick(3));
        const auto some =
            set.shapes().empty() ? steer::ObstacleHandle{} : set.handle_at(pick(set.shapes().size()));
        if (kind == 0) set.set_layers(set.add(box), layers);
        if (kind == 1) pick(2) == 0 ? set.move(some, box) : set.set_layers(some, layers);
        if (kind == 2 && set.shapes().size() > 5) set.remove(some);
        if (kind == 3) grid.set_blocked(steer::Cell(corner), pick(2) == 0);
        if (kind == 4) grid.set_cost(steer::Cell(corner), static_cast<float>(layers));
        if (kind == 5) areas.push_back(mesh.add_area(box, layers));
        if (kind == 6 && !areas.empty()) mesh.remove_area(areas[pick(areas.size())]);
        if (kind == 7) links.push_back(mesh.add_link(box.min, box.max));
        if (kind == 8 && !links.empty()) mesh.remove_link(links[pick(links.size())]);
        mesh.set_area_cost(layers, static_cast<float>(1 + pick(2)));
        if (has_tiles) mesh.update(grid);
        mesh.update(obstacles);
    }

    [[nodiscard]] const mesh::World<vec2>& world() const { return steer::detail::Internals::world(mesh); }
    [[nodiscard]] mesh::ViewSource<vec2> source() const { return {world(), 1, extras, 2}; }
};

bool covers(const steer::Obstacles<vec2>& set, std::uint32_t mask, vec2 point) {
    for (std::size_t i = 0; i < set.shapes().size(); ++i) {
        if ((set.layers(i) & mask) != 0 && steer::contains(steer::bounds(set.shapes()[i]), point))
            return true;
    }
    return false;
}

void check_view(const mesh::World<vec2>& view, const Level& level) {
    for (int i = 0; i < side * side && !view.is_blank(); ++i) {
        const vec2 point = vec2(glm::ivec2(i % side, i / side)) + vec2(0.4F, 0.55F);
        const auto label_in = [&](const mesh::World<vec2>& world) {
            return world.is_blank() ? mesh::Label{}
                                    : world.level().surface.mesh.label(world.spot_at(point).face);
        };
        mesh::Label expected = label_in(level.world());
        expected.set(mesh::Label::obstacle,
                     covers(level.obstacles, 1, point) || covers(level.extras, 2, point));
        REQUIRE(label_in(view) == expected);
    }
    REQUIRE(std::ranges::equal(view.links(), level.world().links()));
    REQUIRE(view.level().links.size() == view.links().size());
    REQUIRE(view.level().area_costs == level.world().level().area_costs);
}

}  // namespace

TEST_CASE(
    "a view follows every kind of edit, in slices, while the level goes on changing or is rolled back") {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        const bool has_tiles = seed % 2 == 0;
        steer::Random random{seed};
        Level level;
        Level earlier;
        mesh::View<vec2> view;
        for (int round = 0; round < 20; ++round) {
            if (round % 7 == 3) earlier = level;
            if (round % 7 == 6) level = earlier;
            for (int edit = 0; edit < 6; ++edit) level.edit(random, has_tiles);
            for (const bool is_disturbed : {true, false}) {
                steer::detail::Budget budget = 0;
                view.begin(level.source(), budget);
                while (!view.resume(level.source(), budget = 1)) {
                    if (is_disturbed) level.edit(random, has_tiles);
                }
            }
            check_view(view.world(), level);
        }
    }
}

TEST_CASE("fault: a view costs a copy of the mesh for each change") {
    Level level;
    level.mesh.update(
        steer::TileGrid(200, 200, [](steer::Cell cell) { return cell.x % 2 + cell.y % 2 < 2; }));
    mesh::View<vec2> view;
    const auto work_to_begin = [&] {
        steer::detail::Budget budget = steer::detail::no_budget;
        view.begin(level.source(), budget);
        const auto work = steer::detail::no_budget - budget;
        REQUIRE(view.resume(level.source(), budget));
        return work;
    };
    CHECK(work_to_begin() > 0);  // only a copy takes any
    level.mesh.add_area(Box{{2, 2}, {4, 4}}, 1);
    level.mesh.add_link({2.5F, 2.5F}, {6.5F, 2.5F});
    level.mesh.set_area_cost(1, 2);
    CHECK(work_to_begin() == 0);
}

}  // namespace mesh_view
