#pragma once

// A random pile of boxes and ramps, and a walker that feels its way over it on a fine grid. The walker is
// careful: wherever it gets, a true body surely does.

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>
#include <vector>

#include "tests/baking/baked.hpp"

namespace baking {

class Pile {
public:
    static constexpr int side = 140;  // columns
    static constexpr float spacing = 0.1F;

    struct Floor {
        float height;
        float headroom;
        bool is_gentle;
        bool has_room = false;  // for the last body that was fitted
        float distance = 0;     // of the last walk
    };

    struct Spot {
        glm::ivec2 column;
        std::size_t floor;
    };

    Blocks blocks;

    explicit Pile(steer::Random& random) : corner_(random.uniform(vec2(3), vec2(16))) {
        constexpr float half = side * spacing / 2;
        add({corner_.x + half, 0, corner_.y + half}, 0, {half, -1, half}, 0, 0);
        for (int i = 0; i < 14; ++i) {
            const vec2 place = corner_ + random.uniform(vec2(0), vec2(2 * half));
            const vec2 size = random.uniform(vec2(0.1F), vec2(2.5F));
            const float base = i % 4 == 0 ? random.uniform(0.5F, 2.5F) : 0;
            const float turn = random.uniform(0.0F, 6.3F);
            const float top = base + random.uniform(0.05F, i % 2 == 0 ? 0.5F : 2);
            const float rise = i % 3 == 0 ? random.uniform(0.0F, 2.6F) * size.x : 0;
            add({place.x, 0, place.y}, turn, {size.x, base, size.y}, top, rise);
        }
        for (int i = 0; i < side * side; ++i) add_column({i % side, i / side});
    }

    [[nodiscard]] Floor& operator[](Spot spot) { return floors(spot.column)[spot.floor]; }

    [[nodiscard]] std::vector<Floor>& floors(glm::ivec2 column) {
        const bool is_inside = std::min(column.x, column.y) >= 0 && std::max(column.x, column.y) < side;
        return is_inside
                   ? columns_[static_cast<std::size_t>(column.y) * side + static_cast<std::size_t>(column.x)]
                   : nothing_;
    }

    [[nodiscard]] vec3 position(Spot spot) {
        return steer::from_ground(point_of(spot.column), steer::Ground::xz, (*this)[spot].height);
    }

    // Returns the spots where a body has room, with a margin.
    std::vector<Spot> fit(float radius, float height) {
        std::vector<Spot> edges;
        for_each_spot([&](Spot spot) {
            if (!is_smooth(spot, height + 0.06F)) edges.push_back(spot);
        });
        spread(edges, [](const Floor&) { return true; });
        std::vector<Spot> roomy;
        for_each_spot([&](Spot spot) {
            constexpr float most_detour = 1.083F;  // of a way by eight directions
            (*this)[spot].has_room = (*this)[spot].distance > radius * most_detour;
            if ((*this)[spot].has_room) roomy.push_back(spot);
        });
        return roomy;
    }

    void walk_from(Spot start) {
        spread({start}, [](const Floor& floor) { return floor.has_room; });
    }

    static constexpr std::array<glm::ivec2, 8> directions{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

private:
    static constexpr float easy_step = 0.45F;

    struct Solid {
        vec3 origin;
        vec2 along;
        vec3 size;  // half of it across, and the height of its bottom
        float top;
        float rise;
    };

    void add(vec3 origin, float turn, vec3 size, float top, float rise) {
        blocks.origin = origin;
        blocks.turn = turn;
        blocks.block({-size.x, size.y, -size.z}, {size.x, top, size.z}, rise);
        solids_.push_back({origin, steer::from_angle<vec2>(turn), size, top, rise});
    }

    [[nodiscard]] vec2 point_of(glm::ivec2 column) const { return corner_ + (vec2(column) + 0.5F) * spacing; }

    void add_column(glm::ivec2 column) {
        std::vector<std::tuple<float, float, bool>> stretches;  // a bottom, a top and whether that is gentle
        for (const auto& [origin, along, size, top, rise] : solids_) {
            const vec2 offset = point_of(column) - vec2(origin.x, origin.z);
            const vec2 local(glm::dot(offset, along), along.x * offset.y - along.y * offset.x);
            if (std::abs(local.x) <= size.x && std::abs(local.y) <= size.z)
                stretches.emplace_back(size.y, top + rise * (local.x / size.x + 1) / 2,
                                       rise < 1.95F * size.x);
        }
        std::sort(stretches.begin(), stretches.end());
        std::vector<Floor>& found = columns_.emplace_back();
        for (const auto& [bottom, top, is_gentle] : stretches) {
            const Floor floor{top, steer::unlimited<float>, is_gentle};
            if (!found.empty() && bottom <= found.back().height) {
                if (top > found.back().height) found.back() = floor;
                continue;
            }
            if (!found.empty()) found.back().headroom = bottom - found.back().height;
            found.push_back(floor);
        }
    }

    void for_each_spot(const auto& visit) {
        for (int i = 0; i < side * side; ++i) {
            const glm::ivec2 column(i % side, i / side);
            for (std::size_t floor = 0; floor < floors(column).size(); ++floor) visit(Spot{column, floor});
        }
    }

    // The highest that is within an easy step.
    std::optional<Spot> beside(Spot spot, glm::ivec2 offset) {
        const std::vector<Floor>& others = floors(spot.column + offset);
        for (std::size_t i = others.size(); i-- > 0;) {
            if (std::abs(others[i].height - (*this)[spot].height) <= easy_step)
                return Spot{spot.column + offset, i};
        }
        return std::nullopt;
    }

    // Whether all ground for two columns around is gentle, high enough and within a step.
    bool is_smooth(Spot spot, float height) {
        for (int i = 0; i < 25; ++i) {
            const std::optional<Spot> other = beside(spot, {i % 5 - 2, i / 5 - 2});
            if (!other || !(*this)[*other].is_gentle || (*this)[*other].headroom < height) return false;
        }
        return (*this)[spot].headroom >= height;
    }

    // Dijkstra's algorithm.
    void spread(const std::vector<Spot>& sources, const auto& may_enter) {
        using Entry = std::pair<float, Spot>;
        const auto is_later = [](const Entry& a, const Entry& b) { return a.first > b.first; };
        std::priority_queue<Entry, std::vector<Entry>, decltype(is_later)> open;
        for_each_spot([&](Spot spot) { (*this)[spot].distance = steer::unlimited<float>; });
        for (const Spot& spot : sources) open.emplace((*this)[spot].distance = 0, spot);
        while (!open.empty()) {
            const auto [distance, spot] = open.top();
            open.pop();
            for (const glm::ivec2 direction : directions) {
                const std::optional<Spot> next = beside(spot, direction);
                const float sum = distance + spacing * glm::length(vec2(direction));
                if (next && may_enter((*this)[*next]) && sum < (*this)[*next].distance)
                    open.emplace((*this)[*next].distance = sum, *next);
            }
        }
    }

    vec2 corner_;
    std::vector<Solid> solids_;
    std::vector<std::vector<Floor>> columns_;
    std::vector<Floor> nothing_;
};

}  // namespace baking
