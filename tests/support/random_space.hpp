#pragma once

// A random room full of solids, as a volume and as plain formulas to judge that by.

#include <algorithm>
#include <array>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/navigation/nav_volume.hpp>

namespace support {

struct RandomSpace {
    using V = glm::vec3;
    using Triangle = std::array<V, 3>;

    static constexpr float side = 10;

    steer::Random random;
    steer::Obstacles<V> obstacles{};  // six planes, and then spheres and boxes
    steer::NavVolume<V> volume{};
    std::vector<Triangle> triangles{};
    steer::Voxels<float> voxels{};
    std::array<steer::PartHandle, 2> parts{};

    explicit RandomSpace(std::uint64_t seed) : random{seed} {
        for (int axis = 0; axis < 3; ++axis) {
            obstacles.add(steer::Plane<V>{V(0), steer::axis<V>(axis)});
            obstacles.add(steer::Plane<V>{V(side), -steer::axis<V>(axis)});
        }
        for (int i = 0; i < 14; ++i) obstacles.add(any_shape());
        change();
    }

    // Moves a few shapes, and replaces the triangles and the voxels.
    void change() {
        for (int i = 0; i < 3; ++i) {
            const steer::ObstacleHandle handle = obstacles.handle_at(6 + random.next() % 14);
            obstacles.move(handle, any_shape());
        }
        volume.update(obstacles);
        for (const steer::PartHandle part : parts) volume.remove(part);
        parts = {add_triangles(), add_voxels()};
    }

    V any_point() { return random.uniform(V(0), V(side)); }

    // The distance to the nearest solid. Inside one it is 0 or less.
    [[nodiscard]] float clearance(V point) const {
        float least = std::min({point.x, point.y, point.z, side - point.x, side - point.y, side - point.z});
        const auto to_box = [&](V low, V high) { return glm::distance(point, glm::clamp(point, low, high)); };
        for (const steer::Shape<V>& shape : obstacles.shapes()) {
            if (const auto* box = std::get_if<steer::Box<V>>(&shape))
                least = std::min(least, to_box(box->min, box->max));
            if (const auto* ball = std::get_if<steer::Sphere<V>>(&shape))
                least = std::min(least, glm::distance(point, ball->center) - ball->radius);
        }
        for (const Triangle& triangle : triangles) least = std::min(least, distance_to(triangle, point));
        if (std::abs(point.x - 6.5F) - 0.5F > least) return least;
        for (const glm::ivec3& cell : voxels.cells) least = std::min(least, to_box(V(cell), V(cell + 1)));
        return least;
    }

private:
    static float distance_to(const Triangle& corners, V point) {
        const V normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
        float least = side;
        bool is_over = true;
        for (std::size_t i = 0; i < 3; ++i) {
            const V edge = corners[(i + 1) % 3] - corners[i];
            const V offset = point - corners[i];
            least = std::min(
                least, glm::length(offset - edge * glm::clamp(glm::dot(offset, edge) / glm::dot(edge, edge),
                                                              0.0F, 1.0F)));
            is_over = is_over && glm::dot(glm::cross(edge, offset), normal) >= 0;
        }
        return is_over ? std::abs(glm::dot(point - corners[0], normal)) : least;
    }

    steer::Shape<V> any_shape() {
        const V center = any_point();
        V half = random.uniform(V(0.2F), V(2.5F));
        if (random.next() % 3 == 0) return steer::Sphere<V>{center, half.x * 0.7F};
        half[static_cast<glm::length_t>(random.next() % 3)] /= 8;
        return steer::Box<V>{center - half, center + half};
    }

    // A slanted wall with a hole of three sides, and some loose ones.
    steer::PartHandle add_triangles() {
        const V middle = random.uniform(V(2.5F), V(3.5F, 7.5F, 7.5F));
        const V tilt = random.uniform(V(-0.2F), V(0.2F));
        const float hole = random.uniform(0.3F, 2.2F);
        const auto corner = [&](int i, float distance) {
            const glm::vec2 out =
                steer::from_angle<glm::vec2>(static_cast<float>(i % 3) * 2.0944F + tilt.x * 5) * distance;
            return middle + V(out.x * tilt.y + out.y * tilt.z, out);
        };
        triangles.clear();
        for (int i = 0; i < 3; ++i) {
            triangles.push_back({corner(i, hole), corner(i, 30), corner(i + 1, 30)});
            triangles.push_back({corner(i, hole), corner(i + 1, 30), corner(i + 1, hole)});
            triangles.push_back({any_point(), any_point(), any_point()});
        }
        std::vector<V> vertices;
        std::vector<std::uint32_t> indices;
        for (const Triangle& triangle : triangles)
            vertices.insert(vertices.end(), triangle.begin(), triangle.end());
        while (indices.size() < vertices.size())
            indices.push_back(static_cast<std::uint32_t>(indices.size()));
        return volume.add(vertices, indices).part;
    }

    // A wall at x = 6 that is full of holes.
    steer::PartHandle add_voxels() {
        const float density = random.uniform(0.3F, 1.0F);
        voxels.cells.clear();
        for (int i = 0; i < 100; ++i) {
            if (random.uniform(0.0F, 1.0F) < density) voxels.cells.emplace_back(6, i % 10, i / 10);
        }
        return volume.add(voxels).part;
    }
};

}  // namespace support
