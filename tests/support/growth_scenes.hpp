#pragma once

// The levels of the growth benchmark.

#include <cmath>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/geometry/obstacles.hpp>

namespace support {

// Boxes and circles by turns, one in each plot of a square grid, so that any number are equally dense. The
// lines between the plots are lanes, which are clear for 1 unit on each side.
struct ObstacleField {
    static constexpr float plot = 8;

    int count = 0;

    [[nodiscard]] int columns() const { return static_cast<int>(std::ceil(std::sqrt(count))); }

    [[nodiscard]] float side() const { return plot * static_cast<float>(columns()); }

    // The crossing of lanes at the low corner of a plot.
    [[nodiscard]] glm::vec2 crossing(int index) const {
        return plot * glm::vec2(glm::ivec2(index % columns(), index / columns()));
    }

    // One of `total` crossings that are spread over the field.
    [[nodiscard]] glm::vec2 place(int index, int total) const { return crossing(index * count / total); }

    void add_to(steer::Obstacles<glm::vec2>& obstacles) const {
        steer::Random random{1};
        for (int i = 0; i < count; ++i) {
            const glm::vec2 center =
                crossing(i) + plot / 2 + random.uniform(glm::vec2(-1.5F), glm::vec2(1.5F));
            const glm::vec2 half_size = random.uniform(glm::vec2(0.5F), glm::vec2(1.5F));
            if (i % 2 == 0) {
                obstacles.add(steer::Box<glm::vec2>{center - half_size, center + half_size});
            } else {
                obstacles.add(steer::Circle<glm::vec2>{center, half_size.x});
            }
        }
    }
};

// The sides of a closed outline, as thin walls.
inline void add_outline(steer::Obstacles<glm::vec2>& obstacles, const std::vector<glm::vec2>& corners) {
    for (std::size_t i = 0; i < corners.size(); ++i)
        obstacles.add(steer::Segment<glm::vec2>{corners[i], corners[(i + 1) % corners.size()]});
}

// A closed corridor from (0, 0) to `end`, with a wall for each turn that reaches in from alternate sides.
struct Slalom {
    steer::Obstacles<glm::vec2> obstacles;
    glm::vec2 end;

    explicit Slalom(int turns) : end(4 * (turns + 1), 0) {
        add_outline(obstacles, {{-2, -5}, {end.x + 2, -5}, {end.x + 2, 5}, {-2, 5}});
        for (int i = 1; i <= turns; ++i) {
            const glm::vec2 low(4 * i, i % 2 == 0 ? -5 : -1);
            obstacles.add(steer::Box<glm::vec2>{low, low + glm::vec2(1, 6)});
        }
    }
};

// The point at a distance from the origin, `index / total` of the way around.
inline glm::vec2 around_origin(int index, int total, float distance) {
    const float angle = 2 * steer::pi<float> * static_cast<float>(index) / static_cast<float>(total);
    return steer::from_angle<glm::vec2>(angle) * distance;
}

// An island's 500 corners, which are 48 to 50 from the origin.
inline std::vector<glm::vec2> coastline() {
    constexpr int count = 500;
    steer::Random random{1};
    std::vector<glm::vec2> corners;
    corners.reserve(count);
    for (int i = 0; i < count; ++i) corners.push_back(around_origin(i, count, random.uniform(48.0F, 50.0F)));
    return corners;
}

}  // namespace support
