// libFuzzer targets for the examples' file readers. READER is track, drawing, map, queries, scene, mesh,
// level or mesh_queries. From the project's root:
/*
    clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I. -Iinclude \
        -DSTEER_DATA_DIR='"examples/data"' tests/fuzz/readers.cpp \
        examples/support/readers/{crowd_plan,mesh_queries,moving_ai,obj,strokes,table*,text_file,track}.cpp \
        examples/support/running/text.cpp -o /tmp/fuzz_readers
    mkdir -p /tmp/corpus
    READER=scene /tmp/fuzz_readers -max_total_time=90 -max_len=1024 -timeout=5 -artifact_prefix=/tmp/ \
        /tmp/corpus tests/fuzz/seeds examples/data
*/
// A reader must refuse a file with one line that names it, or give a value that keeps its header's promises.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>

#include <steer/navigation/mesh_search.hpp>

#include "examples/support/readers/crowd_plan.hpp"
#include "examples/support/readers/mesh_queries.hpp"
#include "examples/support/readers/moving_ai.hpp"
#include "examples/support/readers/obj.hpp"
#include "examples/support/readers/strokes.hpp"
#include "examples/support/readers/track.hpp"
#include "examples/support/readers/voxel_map.hpp"
#include "tests/support/temp_file.hpp"

namespace {

void require(bool holds, const char* promise) {
    if (holds) return;
    static_cast<void>(std::fprintf(stderr, "broken: %s\n", promise));
    std::abort();
}

template <class T>
bool was_read(const sim::Result<T>& result, const std::string& path) {
    if (result) return true;
    const std::string& error = result.error();
    require(error.starts_with(path + ':'), "an error names the file");
    require(error.size() < path.size() + 400, "an error is short");
    require(std::none_of(error.begin(), error.end(), [](unsigned char c) { return c < ' ' || c == 127; }),
            "an error is one printable line");
    return false;
}

void fuzz_track(const std::string& path) {
    const auto track = sim::read_track(path);
    if (!was_read(track, path)) return;
    const std::size_t count = track->points.size();
    require(count >= 3 && track->left.size() == count && track->right.size() == count, "three whole points");
    for (std::size_t i = 0; i < count; ++i) {
        require(steer::is_finite(track->points[i]), "finite points");
        require(track->points[i] != track->points[(i + 1) % count], "no point is the same as the next");
        require(track->left[i] >= 0 && track->right[i] >= 0, "no negative width");
    }
}

void fuzz_drawing(const std::string& path) {
    const auto drawing = sim::read_drawing(path);
    if (!was_read(drawing, path)) return;
    for (const sim::Stroke& stroke : *drawing) {
        require(!stroke.empty(), "no empty stroke");
        for (const glm::dvec2 point : stroke) require(steer::is_finite(point), "finite points");
    }
}

void fuzz_map(const std::string& path) {
    const auto grid = sim::read_map(path);
    if (was_read(grid, path)) require(grid->width() > 0 && grid->height() > 0, "a map has cells");
}

void fuzz_queries(const std::string& path) {
    static const steer::TileGrid grid(4, 2);
    const auto queries = sim::read_queries(path, grid);
    if (!was_read(queries, path)) return;
    require(!queries->empty(), "at least one query");
    for (const sim::Query& query : *queries) {
        require(grid.is_open(query.start) && grid.is_open(query.goal), "ends on the map");
        require(steer::is_finite(query.length) && query.length >= 0, "a length from 0 up");
    }
}

void fuzz_voxels(const std::string& path) {
    const auto is_within = [](glm::ivec3 cell, glm::ivec3 size) {
        return glm::clamp(cell, glm::ivec3(0), size - 1) == cell;
    };
    if (const auto map = sim::read_voxel_map(path); was_read(map, path)) {
        for (const glm::ivec3& cell : map->blocked.cells)
            require(is_within(cell, map->size), "voxels in the map");
    }
    if (const auto queries = sim::read_voxel_queries(path, glm::ivec3(4)); was_read(queries, path)) {
        for (const auto& query : *queries)
            require(is_within(query.start, glm::ivec3(4)) && is_within(query.goal, glm::ivec3(4)),
                    "ends in the map");
    }
}

void fuzz_scene(const std::string& path) {
    const auto plan = sim::read_plan(path);
    if (!was_read(plan, path)) return;
    require(plan->walkers.empty() != plan->fliers.empty(), "at least one agent");
    require(plan->elevations.size() == (plan->has_floors() ? plan->walkers.size() : 0),
            "elevations on floors");
    require(plan->dt > 0 && plan->deadline / plan->dt <= sim::max_plan_steps, "a bounded run");
    for (const auto& [vehicle, goal] : plan->walkers) {
        require(steer::is_finite(vehicle.position) && steer::is_finite(goal), "finite places");
        require(vehicle.radius > 0 && vehicle.max_speed > 0 && vehicle.max_force > 0, "positive limits");
    }
    for (const auto& shape : plan->obstacles) {
        const auto box = steer::bounds(shape);
        require(steer::is_finite(box.max - box.min) && steer::contains(box, box.min), "sound obstacles");
    }
}

void fuzz_mesh(const std::string& path) {
    const auto polygons = sim::read_obj(path);
    if (!was_read(polygons, path)) return;
    steer::NavMesh<glm::dvec2> mesh;
    require(mesh.set_polygons(*polygons).status == steer::MeshStatus::ok, "a mesh takes the polygons");
    steer::MeshSearch<glm::dvec2> search;
    search.find(mesh, mesh.to_place(polygons->vertices.front()), mesh.to_place(polygons->vertices.back()));
    for (const auto& waypoint : search.route()) require(steer::is_finite(waypoint.place), "a finite route");
}

void fuzz_level(const std::string& path) {
    const auto level = sim::read_level(path);
    if (!was_read(level, path)) return;
    require(level->indices.size() % 3 == 0, "whole triangles");
    for (const std::uint32_t index : level->indices)
        require(index < level->vertices.size() && steer::is_finite(level->vertices[index]), "finite corners");
}

void fuzz_mesh_queries(const std::string& path) {
    const auto queries = sim::read_mesh_queries(path);
    if (!was_read(queries, path)) return;
    require(!queries->empty(), "at least one query");
    for (const sim::MeshQuery& query : *queries) {
        require(steer::is_finite(query.start) && steer::is_finite(query.goal), "finite places");
        require(query.length.value_or(0) >= 0, "a length from 0 up");
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::map<std::string, void (*)(const std::string&)> targets{
        {"track", fuzz_track},  {"drawing", fuzz_drawing},
        {"map", fuzz_map},      {"queries", fuzz_queries},
        {"scene", fuzz_scene},  {"mesh", fuzz_mesh},
        {"level", fuzz_level},  {"mesh_queries", fuzz_mesh_queries},
        {"voxels", fuzz_voxels}};
    static const char* const name = std::getenv("READER");
    require(name != nullptr && targets.contains(name),
            "READER is track, drawing, map, queries, voxels, scene, mesh, level or mesh_queries");
    const std::string bytes(data, data + size);
    // A scene's mesh line names a file, and random paths must not lead out of the temporary folder.
    if (targets.at(name) == fuzz_scene && bytes.find('/') != std::string::npos) return 0;
    targets.at(name)(support::TempFile(bytes).path);
    return 0;
}
