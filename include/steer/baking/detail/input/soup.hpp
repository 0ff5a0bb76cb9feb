#pragma once

// All of a level's triangles in the bake's units, with z up. They are welded into shells, which tell the
// inside of a solid from the space under a bridge.

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <vector>

#include <steer/baking/detail/convex.hpp>
#include <steer/navigation/detail/mesh/ground/welding.hpp>

namespace steer::detail::inline STEER_ISA::baking {

struct Triangle {
    std::array<Id, 3> corners;  // counterclockwise as seen from its front
    std::uint8_t area = 0;
    Id shell = 0;  // the same for all that are joined by vertices
};

inline Point3 normal_of(const std::array<Point3, 3>& corners) {
    const Point3 a = corners[1] - corners[0];
    const Point3 b = corners[2] - corners[0];
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct Soup {
    static constexpr double limit = 2e9;  // no vertex is farther from the origin

    std::vector<glm::ivec3> vertices{};
    std::vector<Triangle> triangles{};

    [[nodiscard]] std::array<Point3, 3> corners(const Triangle& triangle) const {
        const auto [a, b, c] = triangle.corners;
        return {Point3(vertices[a]), Point3(vertices[b]), Point3(vertices[c])};
    }
};

// Makes triangles that meet at a point name the same vertex.
inline void weld(Soup& soup) {
    std::vector<Id> order(soup.vertices.size());
    std::iota(order.begin(), order.end(), Id{0});
    const auto key = [&](Id id) {
        return std::tuple(soup.vertices[id].x, soup.vertices[id].y, soup.vertices[id].z, id);
    };
    std::sort(order.begin(), order.end(), [&](Id a, Id b) { return key(a) < key(b); });
    std::vector<Id> welded(order.size());
    for (std::size_t i = 0; i < order.size(); ++i)
        welded[order[i]] =
            i > 0 && soup.vertices[order[i]] == soup.vertices[order[i - 1]] ? welded[order[i - 1]] : order[i];
    for (Triangle& triangle : soup.triangles) {
        for (Id& corner : triangle.corners) corner = welded[corner];
    }
}

// Of those that are given twice, the later stays. It also drops those that have no area.
inline void drop_duplicates(Soup& soup) {
    std::vector<std::array<Id, 4>> keys;  // the corners from the lowest on, and the triangle
    keys.reserve(soup.triangles.size());
    for (const Triangle& triangle : soup.triangles) {
        auto [a, b, c] = triangle.corners;
        while (a > b || a > c) std::tie(a, b, c) = std::tuple(b, c, a);
        keys.push_back({a, b, c, static_cast<Id>(keys.size())});
    }
    std::sort(keys.begin(), keys.end());
    for (std::size_t i = 1; i < keys.size(); ++i) {
        if (std::equal(keys[i].begin(), keys[i].begin() + 3, keys[i - 1].begin()))
            soup.triangles[keys[i - 1][3]].corners = {};
    }
    std::erase_if(soup.triangles,
                  [&](const Triangle& triangle) { return normal_of(soup.corners(triangle)) == Point3(0); });
}

// Returns how many there are.
inline Id number_shells(Soup& soup) {
    mesh::Welds joined(soup.vertices.size());
    for (const auto& [corners, area, shell] : soup.triangles) {
        joined.weld(corners[1], corners[0]);
        joined.weld(corners[2], corners[0]);
    }
    std::vector<Id> numbers(soup.vertices.size(), none);
    Id count = 0;
    for (Triangle& triangle : soup.triangles) {
        Id& number = numbers[joined(triangle.corners[0])];
        if (number == none) number = count++;
        triangle.shell = number;
    }
    return count;
}

// A closed shell that faces inward is a room, unless it is too low for one. Then it is a slab that has been
// turned inside out, as by swapping two axes. This tells whether most slabs have.
inline bool is_inside_out(const Soup& soup, Id shell_count, const Rules& rules) {
    struct Shell {
        Point3 opening{0};  // the sum of its normals, which is zero if it is closed
        double shadow = 0;  // these two are four times the area from above, and four times the volume
        double volume = 0;
    };
    std::vector<Shell> shells(shell_count);
    for (const Triangle& triangle : soup.triangles) {
        const auto corners = soup.corners(triangle);
        const Point3 normal = normal_of(corners);
        Shell& shell = shells[triangle.shell];
        shell.opening += normal;
        shell.shadow += std::abs(normal.z);
        shell.volume += 2 * normal.z * (corners[0].z + corners[1].z + corners[2].z) / 3;
    }
    double outward = 0;
    for (const auto& [opening, shadow, volume] : shells) {
        const double thickness = std::abs(volume) / greater(shadow, 1);
        if (largest_component(opening) <= shadow * 1e-9 && thickness > rules.slack() &&
            thickness < 2.5 * rules.step)
            outward += volume > 0 ? shadow : -shadow;
    }
    return outward < 0;
}

inline void tidy(Soup& soup, const Rules& rules) {
    weld(soup);
    drop_duplicates(soup);
    if (!is_inside_out(soup, number_shells(soup), rules)) return;
    for (Triangle& triangle : soup.triangles) std::swap(triangle.corners[1], triangle.corners[2]);
}

}  // namespace steer::detail::inline STEER_ISA::baking
