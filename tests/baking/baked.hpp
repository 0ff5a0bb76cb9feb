#pragma once

#include <optional>

#include <steer/baking/bake.hpp>
#include <steer/navigation/mesh_search.hpp>

#include "examples/support/worlds/blocks.hpp"
#include "tests/support/common.hpp"
#include "tests/support/mesh_invariants.hpp"

namespace baking {

using glm::vec2;
using glm::vec3;
using sim::Blocks;
using Level = steer::LevelGeometry<float>;
using Bake = steer::Bake<vec2>;

// A level's bake, on a mesh.
struct Baked {
    Bake bake;
    steer::NavMesh<vec2> mesh;
    steer::MeshSearch<vec2> search;

    explicit Baked(const Level& level, const steer::BakeOptions<float>& options = {}) : bake(level, options) {
        REQUIRE(bake.result().status == steer::BakeStatus::ok);
        mesh.update(bake);
        REQUIRE(support::broken_rule(mesh) == "");
    }

    // Whether a route leads from just there to just there, and not only nearby.
    bool connects(vec3 from, vec3 to, float radius = 0.3F, float height = 1.8F,
                  const steer::AreaFilter& filter = {}) {
        const auto is_at = [&](const auto& waypoint, vec3 end) {
            return glm::distance(mesh.to_position(waypoint.place), end) < bake.options().step_height;
        };
        return search.connects(mesh, mesh.to_place(from), mesh.to_place(to),
                               {.radius = radius, .filter = filter, .height = height}) &&
               is_at(search.route().front(), from) && is_at(search.route().back(), to);
    }

    [[nodiscard]] bool has_ground_at(vec3 position) const {
        const std::optional<float> height = mesh.elevation(mesh.to_place(position));
        return height && std::abs(*height - position.y) < 0.05F;
    }
};

// A floor of 12 by 4 with its top at 0. The seed turns it, and puts it on or near the border of a chunk.
inline Blocks hallway(std::uint64_t seed = 0) {
    steer::Random random{seed};
    Blocks blocks;
    if (seed > 0)
        blocks = {.origin = random.uniform(vec3(15, -9, -3), vec3(17, 9, 3)),
                  .turn = random.uniform(0.0F, 6.3F)};
    blocks.block({-6, -0.3F, -2}, {6, 0, 2});
    return blocks;
}

// Whether a body gets from one end of a hallway to the other, where the floor has some height.
inline bool passes(const Blocks& hall, float radius = 0.3F, float height = 1.8F, float end_height = 0) {
    return Baked(hall.level)
        .connects(hall.placed({-4.5F, 0, 0}), hall.placed({4.5F, end_height, 0}), radius, height);
}

}  // namespace baking
