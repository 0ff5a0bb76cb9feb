#pragma once

// Judges upright bodies against a level's own triangles, with y up. It shares no code with the baker.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <steer/baking/level_geometry.hpp>

namespace support {

class TrueLevel {
public:
    using Position = glm::dvec3;

    static constexpr double step = 0.56;  // with what a slope adds in one stride
    static constexpr double slack = 0.02;

    explicit TrueLevel(const steer::LevelGeometry<float>& level) {
        for (std::size_t i = 0; i < level.indices.size(); i += 3) {
            Corners corners;
            for (std::size_t k = 0; k < 3; ++k) corners.emplace_back(level.vertices[level.indices[i + k]]);
            const Position low = glm::min(glm::min(corners[0], corners[1]), corners[2]);
            const Position high = glm::max(glm::max(corners[0], corners[1]), corners[2]);
            for_each_square(low, high, [&](Square square) { squares_[square].push_back(triangles_.size()); });
            triangles_.push_back({corners, low, high});
        }
    }

    // The highest surface under a point that is within a step of it.
    [[nodiscard]] std::optional<double> floor_at(Position point) const {
        std::optional<double> highest;
        for_each_near(
            point - Position(0, step, 0), point + Position(0, step, 0), [&](const Corners& corners) {
                const Position normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
                if (std::abs(normal.y) < 1e-9 || distance_from_above(point, corners) > 1e-6) return;
                const double height = point.y - glm::dot(point - corners[0], normal) / normal.y;
                if (std::abs(height - point.y) <= step) highest = std::max(highest.value_or(height), height);
            });
        return highest;
    }

    // A body narrows at 45 degrees toward its knees and its head, or it would fit on no stairs.
    [[nodiscard]] bool touches(Position feet, double radius, double height) const {
        bool found = false;
        for_each_near(feet + Position(-radius, step, -radius), feet + Position(radius, height, radius),
                      [&](const Corners& corners) {
                          if (found || distance_from_above(feet, corners) >= radius - slack) return;
                          for (const double reach : {radius - slack, radius / 2, slack}) {
                              const Corners part =
                                  between(corners, feet.y + step + reach, feet.y + height - slack - reach);
                              found = found || distance_from_above(feet, part) < reach;
                          }
                      });
        return found;
    }

    // Walks straight on in small strides, and moves the feet there. It returns what went wrong, or nothing.
    const char* walk(Position& feet, glm::dvec2 to, double radius, double height) const {
        constexpr double stride = 0.04;
        constexpr int widest_crack = 4;  // strides
        const glm::dvec2 from(feet.x, feet.z);
        const int count = static_cast<int>(glm::distance(from, to) / stride) + 1;
        for (int i = 1, unsupported = 0; i <= count; ++i) {
            const glm::dvec2 point = glm::mix(from, to, static_cast<double>(i) / count);
            const std::optional<double> floor = floor_at({point.x, feet.y, point.y});
            feet = {point.x, floor.value_or(feet.y), point.y};
            unsupported = floor ? 0 : unsupported + 1;
            if (unsupported > widest_crack) return "it has no floor";
            if (touches(feet, radius, height)) return "it touches the level";
        }
        return nullptr;
    }

private:
    using Corners = std::vector<Position>;
    using Square = std::pair<int, int>;

    struct Triangle {
        Corners corners;
        Position low;
        Position high;
    };

    static void for_each_square(Position low, Position high, const auto& visit) {
        const glm::ivec3 first(glm::floor(low));
        const glm::ivec3 last(glm::floor(high));
        for (int x = first.x; x <= last.x; ++x) {
            for (int z = first.z; z <= last.z; ++z) visit(Square(x, z));
        }
    }

    void for_each_near(Position low, Position high, const auto& visit) const {
        for_each_square(low, high, [&](Square square) {
            const auto found = squares_.find(square);
            if (found == squares_.end()) return;
            for (const std::size_t index : found->second) {
                const Triangle& triangle = triangles_[index];
                if (glm::all(glm::lessThanEqual(glm::max(low, triangle.low), glm::min(high, triangle.high))))
                    visit(triangle.corners);
            }
        });
    }

    // The part of a polygon between two heights. Its corners are all on the polygon's sides.
    static Corners between(const Corners& corners, double low, double high) {
        Corners part;
        for (std::size_t i = 0; i < corners.size() && low < high; ++i) {
            const Position from = corners[i];
            const Position to = corners[(i + 1) % corners.size()];
            if (std::max(from.y, to.y) < low || std::min(from.y, to.y) > high) continue;
            for (const Position& end : {from, to}) {
                const double height = std::clamp(end.y, low, high);
                part.push_back(height == end.y ? end
                                               : glm::mix(from, to, (height - from.y) / (to.y - from.y)));
            }
        }
        return part;
    }

    static double distance_from_above(Position point, const Corners& corners) {
        double least = steer::unlimited<double>;
        std::array<bool, 2> has_turn{};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Position& next = corners[(i + 1) % corners.size()];
            const glm::dvec2 side(next.x - corners[i].x, next.z - corners[i].z);
            const glm::dvec2 offset(point.x - corners[i].x, point.z - corners[i].z);
            const double share =
                std::clamp(glm::dot(offset, side) / (glm::dot(side, side) + 1e-30), 0.0, 1.0);
            least = std::min(least, glm::length(offset - side * share));
            const double turn = side.x * offset.y - side.y * offset.x;
            if (std::abs(turn) > 1e-12) has_turn[turn > 0 ? 1 : 0] = true;
        }
        return has_turn[0] != has_turn[1] ? 0 : least;
    }

    std::vector<Triangle> triangles_;
    std::map<Square, std::vector<std::size_t>> squares_;
};

}  // namespace support
