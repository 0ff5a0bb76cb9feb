#pragma once

// The growth benchmark's workloads for tiled ground and chunks. Times are in nanoseconds.

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "examples/support/worlds/journey.hpp"
#include "tests/memory/allocations.hpp"
#include "tests/support/hills.hpp"
#include "tests/support/race.hpp"

namespace support {

// A square of chunks, each a hill of 2,048 triangles. Another square has 8 crates for each chunk.
struct ChunkField {
    static constexpr float side = 32;

    steer::NavMesh<glm::vec2> mesh;
    std::vector<steer::ChunkHandle> handles;
    int width;

    explicit ChunkField(int chunks_across, int crates_across) : width(chunks_across) {
        for (int i = 0; i < width * width; ++i) handles.push_back(add(i));
        steer::Obstacles<glm::vec2> crates;
        steer::Random random{1};
        for (int i = 0; i < 8 * crates_across * crates_across; ++i) {
            const glm::vec2 corner =
                random.uniform(glm::vec2(0), glm::vec2(side * static_cast<float>(crates_across)));
            crates.add(steer::Box<glm::vec2>{corner, corner + 1.5F});
        }
        mesh.update(crates);
    }

    [[nodiscard]] glm::ivec2 cell_of(int index) const { return {index % width, index / width}; }

    steer::ChunkHandle add(int index) {
        static const steer::MeshPolygons<float> hill =
            triangles_of(height_map({0, 0}, side, 32, [](glm::vec2 at) {
                return at.x * (side - at.x) * at.y * (side - at.y) / 30'000;
            }));
        static const steer::MeshChunk<glm::vec2> chunk(hill);
        return mesh.add_chunk(chunk, glm::vec2(cell_of(index)) * side);
    }
};

// The mean of removing a random chunk and adding it again.
inline double chunk_time(int width) {
    constexpr int count = 50;
    ChunkField field(width, width);
    steer::Random random{2};
    return nanoseconds([&] {
               for (int i = 0; i < count; ++i) {
                   const auto index = static_cast<std::size_t>(random.next() % field.handles.size());
                   field.mesh.remove_chunk(field.handles[index]);
                   field.handles[index] = field.add(static_cast<int>(index));
               }
           }) /
           count;
}

// The bytes that are in use once all but 10 by 10 chunks have gone.
inline double chunk_memory(int width) {
    ChunkField(1, 1).add(0);  // the chunk itself is shared, and does not count
    const std::size_t before = allocations().live_bytes;
    ChunkField field(width, 10);
    for (int i = 0; i < width * width; ++i) {
        if (field.cell_of(i).x >= 10 || field.cell_of(i).y >= 10)
            field.mesh.remove_chunk(field.handles[static_cast<std::size_t>(i)]);
    }
    return static_cast<double>(allocations().live_bytes - before);
}

// The `world` sim with 1,000 travelers: its median step, or its longest with a chunk's arrival. Each step
// keeps its least time of three plays.
inline double journey_time(bool is_worst_arrival) {
    constexpr std::size_t steps = 2400;
    std::vector<double> times(steps, HUGE_VAL);
    std::vector<std::size_t> arrivals;
    for (int play = 0; play < 3; ++play) {
        sim::Journey journey(1000, 1);
        for (std::size_t step = 0; step < steps; ++step) {
            const auto index = step % 8 == 7 ? journey.missing_plot() : std::nullopt;
            sim::Plot plot = index ? journey.landscape.plot(*index) : sim::Plot{};
            if (index) arrivals.push_back(step);
            times[step] = std::min(times[step], nanoseconds([&] {
                                       if (step % 8 == 3) journey.drop_plot();
                                       if (index) journey.add_plot(*index, std::move(plot));
                                       journey.step();
                                   }));
        }
    }
    if (arrivals.empty()) throw std::runtime_error("no chunk arrived");
    double worst = 0;
    for (const std::size_t step : arrivals) worst = std::max(worst, times[step]);
    std::sort(times.begin(), times.end());
    return is_worst_arrival ? worst : times[steps / 2];
}

// A field of 24 by 24, which is bumpy if it has more than one tile. Its crates come one by one.
struct CrateField {
    steer::NavMesh<glm::vec2> mesh;
    steer::Obstacles<glm::vec2> crates;

    explicit CrateField(int tiles) {
        const auto bumps = [](glm::vec2 at) { return 0.2F * std::sin(at.x) * std::sin(at.y); };
        mesh.set_polygons(tiles == 1
                              ? quad({0, 0}, {24, 24})
                              : triangles_of(height_map({0, 0}, 24, static_cast<std::size_t>(tiles), bumps)));
    }

    void add_crates() {
        for (const glm::vec2 at : {glm::vec2(5.3F, 6.1F), {15.2F, 7.7F}, {8.8F, 17.4F}, {18.1F, 16.6F}}) {
            crates.set_elevations(crates.add(steer::Box<glm::vec2>{at - 0.6F, at + 0.6F}), {-1, 2});
            mesh.update(crates);
        }
    }
};

inline double crates_time(int tiles) {
    std::vector fields(20, CrateField(tiles));
    return nanoseconds([&] {
               for (CrateField& field : fields) field.add_crates();
           }) /
           20;
}

// The mean of routes across that field.
inline double crate_routes_time(int tiles) {
    constexpr int count = 1000;
    CrateField field(tiles);
    field.add_crates();
    steer::MeshSearch<glm::vec2> search;
    return nanoseconds([&] {
               for (int i = 0; i < count; ++i) {
                   if (!search.connects(field.mesh, {1, 1 + 0.02F * static_cast<float>(i)}, {23, 22},
                                        {.radius = 0.4F}))
                       throw std::runtime_error("no route leads past the crates");
               }
           }) /
           count;
}

// 64 by 64 cells of a grid of 1,024 by 1,024 are laid anew, with a tenth blocked.
inline double grid_block_time(int updates) {
    steer::Random random{1};
    steer::TileGrid grid(1024, 1024, [&](steer::Cell) { return random.next() % 10 != 0; });
    steer::NavMesh<glm::vec2> mesh;
    mesh.update(grid);
    return nanoseconds([&] {
        for (int i = 0; i < 4096; ++i) {
            grid.set_blocked({500 + i % 64, 500 + i / 64}, random.next() % 10 == 0);
            if ((i + 1) % (4096 / updates) == 0) mesh.update(grid);
        }
    });
}

}  // namespace support
