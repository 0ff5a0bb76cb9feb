#pragma once

// Makes a level of any bytes, and checks what its bake promises. The points are few and close together, so
// that triangles touch, overlap and collapse.

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include <steer/baking/bake.hpp>
#include <steer/navigation/mesh_search.hpp>
#include <steer/saving/save.hpp>

#include "examples/support/worlds/blocks.hpp"
#include "tests/support/mesh_invariants.hpp"

namespace support {

class JunkLevel {
public:
    explicit JunkLevel(std::span<const std::uint8_t> bytes) : bytes_(bytes) {
        options_ = {.step_height = 0.3F + share(), .max_slope = 1.4F * share(), .explains = share() < 0.2F};
        if (share() < 0.5F) options_.max_drop = options_.max_jump = options_.max_climb = 4 * share();
        blocks_.origin = glm::vec3(16, 0, 16) * static_cast<float>(next() % 2);
        while (!bytes_.empty()) add_part();
    }

    // The first promise that is broken, or an empty string.
    [[nodiscard]] std::string broken_promise() {
        using V = glm::vec2;
        const steer::Bake<V> bake(blocks_.level, options_);
        if (bake.result().status == steer::BakeStatus::no_ground) return "";
        if (bake.result().status != steer::BakeStatus::ok) return "a small level is refused";
        steer::Bake<V> loaded;
        if (steer::load(steer::save(bake), loaded).status != steer::LoadStatus::ok)
            return "its save does not load";
        steer::NavMesh<V> mesh;
        mesh.update(bake);
        steer::MeshSearch<V> search;
        const auto triangles = bake.triangles();
        for (std::size_t i = 0; i < triangles.size(); i += 1 + triangles.size() / 8) {
            if (!steer::is_finite(triangles[i].corners[0])) return "the ground is not finite";
            search.find(mesh, mesh.to_place(triangles[i].corners[0]),
                        mesh.to_place(triangles[i / 2].corners[1]),
                        {.radius = 0.1F * static_cast<float>(i % 5)});
            for (const auto& waypoint : search.route()) {
                if (!steer::is_finite(waypoint.place)) return "a route is not finite";
            }
        }
        return broken_rule(mesh);
    }

private:
    std::uint8_t next() {
        if (bytes_.empty()) return 0;
        return std::exchange(bytes_, bytes_.subspan(1))[0];
    }

    float share() { return static_cast<float>(next()) / 255; }

    // It is on a coarse grid, or a hair off it.
    float coordinate() {
        constexpr std::array hairs{0.0F, 0.0F, 0.0F, 0.0F, 2e-4F, -3e-3F, 0.04F, 0.21F};
        const std::uint8_t byte = next();
        return static_cast<float>(byte % 32) / 4 - 4 + hairs[byte / 32];
    }

    glm::vec3 point() { return {coordinate(), coordinate() / 2, coordinate()}; }

    void add_part() {
        const std::uint8_t kind = next();
        blocks_.area = kind / 64;
        if (kind % 8 == 0) return void(blocks_.turn = 6.3F * share());
        const std::array corners{point(), point()};
        if (kind % 8 < 3) return blocks_.block(corners[0], corners[1], kind % 8 == 1 ? coordinate() : 0);
        if (kind % 64 == 3)
            return void(blocks_.level.shapes.emplace_back(
                steer::Segment<glm::vec3>{blocks_.placed(corners[0]), blocks_.placed(corners[1]), share()}));
        const glm::vec3 third = point();
        blocks_.quad({corners[0], corners[1], third, kind % 2 == 0 ? third : point()});
    }

    std::span<const std::uint8_t> bytes_;
    steer::BakeOptions<float> options_;
    sim::Blocks blocks_;
};

}  // namespace support
