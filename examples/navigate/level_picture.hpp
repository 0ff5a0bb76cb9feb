// Shows a baked level from above, with a panel for each range of heights, and why ground was left out.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <vector>

#include <steer/baking/bake.hpp>

#include "examples/support/drawing/picture.hpp"
#include "examples/support/running/text.hpp"

namespace navigate {

class LevelPicture {
public:
    sim::View view{};
    std::vector<sim::Shape> shapes{};

    LevelPicture(const steer::Bake<glm::vec2>& bake, bool shows_triangles) {
        std::vector<Triangle> triangles = bake.triangles();
        std::stable_sort(triangles.begin(), triangles.end(),
                         [](const Triangle& a, const Triangle& b) { return height_of(a) < height_of(b); });
        lay_out(triangles, 6 * static_cast<double>(bake.options().step_height));
        add_left_out(bake.left_out());
        for (const Triangle& triangle : triangles) add(triangle, shows_triangles);
        add_captions();
    }

    [[nodiscard]] std::size_t panel_at(double height) const {
        const auto after = std::upper_bound(floors_.begin() + 1, floors_.end(), height);
        return static_cast<std::size_t>(after - floors_.begin()) - 1;
    }

    [[nodiscard]] sim::Point point_on(std::size_t panel, glm::dvec3 position) const {
        return corner_of(panel) + sim::Point(position.x, position.z) - level_.low;
    }

    [[nodiscard]] sim::Point point_of(glm::dvec3 position) const {
        return point_on(panel_at(position.y), position);
    }

private:
    using Triangle = steer::BakedTriangle<float>;

    static constexpr std::array<std::pair<const char*, sim::Color>, 5> legend{
        {{"too steep", sim::colors::red},
         {"no headroom", sim::colors::orange},
         {"in a solid", sim::colors::violet},
         {"too narrow", sim::colors::gray},
         {"low ceiling", sim::colors::green}}};

    static double height_of(const Triangle& triangle) {
        return static_cast<double>(triangle.corners[0].y + triangle.corners[1].y + triangle.corners[2].y) / 3;
    }

    [[nodiscard]] sim::Point corner_of(std::size_t panel) const {
        return sim::Point(panel % columns_, panel / columns_) * pitch_;
    }

    // Takes the triangles from the lowest up.
    void lay_out(const std::vector<Triangle>& triangles, double story) {
        constexpr double most_panels = 12;
        story = std::max(story,
                         (height_of(triangles.back()) - height_of(triangles.front())) / (most_panels - 0.5));
        std::vector<sim::Point> corners;
        for (const Triangle& triangle : triangles) {
            // Each starts a little under its floor, so that the rounding of heights parts none.
            if (floors_.empty() || height_of(triangle) > floors_.back() + story)
                floors_.push_back(height_of(triangle) - story / 50);
            for (const glm::vec3& corner : triangle.corners) corners.emplace_back(corner.x, corner.z);
        }
        story_ = story;
        level_ = sim::view_around(corners, 0);
        const double wanted =
            std::sqrt(1.6 * static_cast<double>(floors_.size()) * level_.size().y / level_.size().x);
        columns_ = static_cast<std::size_t>(
            std::clamp(std::round(wanted), 1.0, static_cast<double>(floors_.size())));
        line_ = std::max(level_.size().x * static_cast<double>(columns_), level_.size().y) / 30;
        pitch_ = level_.size() + 1.5 * line_;
        const sim::Point last(columns_, (floors_.size() + columns_ - 1) / columns_);
        view = {sim::Point(-line_, -2.5 * line_), last * pitch_, true};
    }

    // Squares in a row become one strip.
    void add_left_out(const std::vector<steer::LeftOut<float>>& squares) {
        std::map<std::tuple<std::size_t, std::size_t, float>, std::vector<float>>
            rows;  // by reason, panel and z
        for (const auto& [center, width, reason] : squares)
            rows[{static_cast<std::size_t>(reason), panel_at(static_cast<double>(center.y)), center.z}]
                .push_back(center.x);
        for (auto& [key, row] : rows) {
            const auto& [reason, panel, z] = key;
            const float half = squares[0].width / 2;
            std::sort(row.begin(), row.end());
            for (std::size_t first = 0, last = 0; first < row.size(); first = ++last) {
                while (last + 1 < row.size() && row[last + 1] - row[last] < 3 * half) ++last;
                shapes.emplace_back(
                    sim::box(point_on(panel, {row[first] - half, 0, z - half}),
                             point_on(panel, {row[last] + half, 0, z + half}),
                             fill(sim::mix(sim::colors::background, legend[reason].second, 0.45))));
            }
        }
    }

    static sim::Style fill(sim::Color color) { return {.color = color, .filled = true, .svg_only = true}; }

    // The part of a polygon above a height for a sign of 1, and below it for -1.
    static std::vector<glm::dvec3> clipped(const std::vector<glm::dvec3>& corners, double height,
                                           double sign) {
        std::vector<glm::dvec3> kept;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const glm::dvec3 from = corners[i];
            const glm::dvec3 to = corners[(i + 1) % corners.size()];
            if (sign * (from.y - height) >= 0) kept.push_back(from);
            if ((from.y - height) * (to.y - height) < 0)
                kept.push_back(glm::mix(from, to, (height - from.y) / (to.y - from.y)));
        }
        return kept;
    }

    // In a terminal, only the sides show.
    void add(const Triangle& triangle, bool shows_sides) {
        const sim::Color tint =
            steer::is_finite(triangle.headroom) ? legend.back().second : sim::colors::blue;
        for (std::size_t panel = 0; panel < floors_.size(); ++panel) {
            std::vector<glm::dvec3> part(triangle.corners.begin(), triangle.corners.end());
            if (panel > 0) part = clipped(part, floors_[panel], 1);
            if (panel + 1 < floors_.size()) part = clipped(part, floors_[panel + 1], -1);
            if (part.size() < 3) continue;
            const double share = std::clamp((height_of(triangle) - floors_[panel]) / story_, 0.0, 1.0);
            sim::Polygon floor{.style = fill(sim::mix(sim::colors::background, tint, 0.45 + 0.15 * share))};
            for (const glm::dvec3& corner : part) floor.points.push_back(point_on(panel, corner));
            shapes.emplace_back(floor);
            floor.style = {sim::colors::gray, 0.6};
            if (shows_sides) shapes.emplace_back(floor);
        }
    }

    void add_captions() {
        for (std::size_t panel = 0; panel < floors_.size(); ++panel) {
            shapes.emplace_back(sim::Label{corner_of(panel) - sim::Point(0, line_ / 2),
                                           "y from " + sim::significant(floors_[panel] + story_ / 50, 3),
                                           sim::colors::white});
        }
        for (double share = 0; const auto& [text, color] : legend) {
            shapes.emplace_back(sim::Label{sim::Point(view.high.x * share, -1.7 * line_), text, color});
            share += 1.0 / legend.size();
        }
    }

    std::vector<double> floors_;  // the least height of each panel
    double story_ = 0;
    sim::View level_;
    std::size_t columns_ = 1;
    double line_ = 0;  // the room for a line of text
    sim::Point pitch_{0};
};

}  // namespace navigate
