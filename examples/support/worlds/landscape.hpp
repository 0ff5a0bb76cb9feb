// Hills, lakes and boulders without end, in square plots. A plot depends only on the seed and on where it is.
#pragma once

#include <cstdint>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/navigation/mesh_chunk.hpp>

namespace sim {

/// Its coordinates start at its own corner, so they are small however far out it lies.
struct Plot {
    static constexpr int cells = 16;
    static constexpr float cell_size = 2;
    static constexpr float side = cells * cell_size;

    steer::MeshTiles<float> tiles{};  ///< The blocked ones are water.
    std::vector<steer::Box<glm::vec2>> boulders{};
    steer::MeshChunk<glm::vec2> chunk{};
};

struct Landscape {
    std::uint64_t seed = 1;

    [[nodiscard]] float height(glm::dvec2 point) const {
        return static_cast<float>(7 * noise(point / 53.0) + 1.5 * noise(point / 19.0 + 0.5));
    }

    /// Takes a few milliseconds, on any thread.
    [[nodiscard]] Plot plot(glm::ivec2 index) const {
        constexpr float water_level = -5.75F;
        const auto height_at = [&](glm::dvec2 cell) {
            return height((glm::dvec2(index) * double{Plot::cells} + cell) *
                          static_cast<double>(Plot::cell_size));
        };
        const auto is_dry = [&](steer::Cell cell) { return height_at(glm::dvec2(cell) + 0.5) > water_level; };
        Plot plot{{.grid = {Plot::cells, Plot::cells, is_dry},
                   .layout = {Plot::cell_size},
                   .height_map = {.columns = Plot::cells + 1, .spacing = Plot::cell_size}}};
        for (int y = 0; y <= Plot::cells; ++y) {
            for (int x = 0; x <= Plot::cells; ++x) plot.tiles.height_map.heights.push_back(height_at({x, y}));
        }
        steer::Random random = random_at(index);
        for (int i = 0; i < 3; ++i) {
            const glm::vec2 corner = random.uniform(glm::vec2(2), glm::vec2(Plot::side - 6));
            plot.boulders.push_back({corner, corner + random.uniform(glm::vec2(1.5F), glm::vec2(4))});
        }
        plot.chunk = steer::MeshChunk<glm::vec2>(plot.tiles);
        return plot;
    }

private:
    [[nodiscard]] steer::Random random_at(glm::ivec2 at) const {
        const std::uint64_t both =
            std::uint64_t{static_cast<std::uint32_t>(at.x)} << 32 | static_cast<std::uint32_t>(at.y);
        return {steer::Random{seed}.next() ^ both};
    }

    /// Value noise from -1 to 1: random numbers at whole coordinates, and smooth between them.
    [[nodiscard]] double noise(glm::dvec2 point) const {
        const glm::dvec2 low = glm::floor(point);
        const glm::dvec2 share = (point - low) * (point - low) * (3.0 - 2.0 * (point - low));
        double sum = 0;
        for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
            const double weight =
                (corner.x == 1 ? share.x : 1 - share.x) * (corner.y == 1 ? share.y : 1 - share.y);
            sum += weight * random_at(glm::ivec2(low) + corner).uniform(-1.0, 1.0);
        }
        return sum;
    }
};

}  // namespace sim
