// steer against Recast at baking a level, and against Detour at routes on the two bakes.
//
// Flags: --level OBJ... (a generated town by default). The other figures go to standard error.

#include <filesystem>

#include <DetourNavMeshQuery.h>
#include <steer/baking/bake.hpp>
#include <steer/navigation/mesh_search.hpp>
#include <steer/saving/save.hpp>

#include "examples/support/readers/obj.hpp"
#include "tests/support/generated_town.hpp"
#include "tests/support/race.hpp"
#include "tests/support/recast_bake.hpp"

namespace {

using support::RecastBake;
using V = glm::vec2;
using Level = steer::LevelGeometry<float>;
using Trip = std::array<glm::vec3, 2>;

constexpr int rounds = 5;
constexpr float fine_cell = 0.1F;
constexpr float coarse_cell = 0.25F;

struct SteerRoutes {
    steer::Bake<V> bake;
    steer::NavMesh<V> mesh;
    steer::MeshSearch<V> search;

    explicit SteerRoutes(const Level& level) : bake(level) {
        if (bake.result().status != steer::BakeStatus::ok)
            throw std::runtime_error("steer refused the level");
        mesh.update(bake);
    }

    bool find(const Trip& trip) {
        return search.connects(mesh, mesh.to_place(trip[0]), mesh.to_place(trip[1]),
                               {.radius = RecastBake::radius, .height = RecastBake::height});
    }
};

struct DetourRoutes {
    static constexpr int longest = 4096;

    RecastBake bake;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(longest);
    std::vector<glm::vec3> corners = std::vector<glm::vec3>(longest);

    DetourRoutes(const Level& level, float cell) : bake(level, cell) {
        support::require_of_recast(dtStatusSucceed(query.init(
            &bake.mesh(), std::clamp(4 * bake.mesh().getTile(0)->header->polyCount, 2048, 65'535))));
    }

    bool find(Trip trip) {
        const glm::vec3 reach(0.5F, 1, 0.5F);
        std::array<dtPolyRef, 2> ends{};
        for (std::size_t i = 0; i < 2; ++i)
            query.findNearestPoly(&trip[i].x, &reach.x, &filter, &ends[i], &trip[i].x);
        int count = 0;
        query.findPath(ends[0], ends[1], &trip[0].x, &trip[1].x, &filter, corridor.data(), &count, longest);
        if (count == 0 || corridor[static_cast<std::size_t>(count - 1)] != ends[1]) return false;
        return dtStatusSucceed(query.findStraightPath(&trip[0].x, &trip[1].x, corridor.data(), count,
                                                      &corners[0].x, nullptr, nullptr, &count, longest));
    }

    // Even over the ground.
    [[nodiscard]] glm::vec3 random_place() const {
        static steer::Random random{1};
        dtPolyRef polygon = 0;
        glm::vec3 place(0);
        query.findRandomPoint(
            &filter, [] { return random.uniform(0.0F, 1.0F); }, &polygon, &place.x);
        return place;
    }
};

double least_milliseconds(const auto& work) {
    double least = support::nanoseconds(work);
    for (int round = 1; round < rounds; ++round) least = std::min(least, support::nanoseconds(work));
    return least / 1e6;
}

void race(const std::string& name, const Level& level) {
    SteerRoutes ours(level);
    DetourRoutes theirs(level, fine_cell);
    std::vector<Trip> trips;
    for (int tries = 0; tries < 100'000 && trips.size() < 500; ++tries) {
        const Trip trip{theirs.random_place(), theirs.random_place()};
        if (theirs.find(trip) && ours.find(trip)) trips.push_back(trip);
    }
    if (trips.empty()) throw std::runtime_error("the two bakes of " + name + " have no route in common");

    const auto time_routes = [&](auto& engine) {
        return support::nanoseconds([&] {
                   for (const Trip& trip : trips) engine.find(trip);
               }) /
               static_cast<double>(trips.size());
    };
    support::race(
        "bake_" + name, rounds,
        {{"steer", [&] { return support::nanoseconds([&] { SteerRoutes(level).find(trips[0]); }); }},
         {"recast",
          [&] { return support::nanoseconds([&] { DetourRoutes(level, fine_cell).find(trips[0]); }); }}});
    support::race(
        "route_" + name, rounds,
        {{"steer", [&] { return time_routes(ours); }}, {"detour", [&] { return time_routes(theirs); }}});

    const std::vector<std::byte> bytes = steer::save(ours.bake);
    std::fprintf(stderr,
                 "%s: recast takes %.1f ms with cells of 0.25; steer bakes in %.1f ms, and loads its %zu kB "
                 "in %.1f ms; it has %zu triangles, and detour %d polygons\n",
                 name.c_str(), least_milliseconds([&] { DetourRoutes(level, coarse_cell).find(trips[0]); }),
                 least_milliseconds([&] { ours.bake = steer::Bake<V>(level); }), bytes.size() / 1000,
                 least_milliseconds([&] {
                     if (steer::load(bytes, ours.bake).status != steer::LoadStatus::ok)
                         throw std::runtime_error("the bake did not load");
                 }),
                 ours.mesh.face_count(), theirs.bake.mesh().getTile(0)->header->polyCount);
}

void run(const std::vector<std::string>& arguments) {
    if (!arguments.empty() && (arguments[0] != "--level" || arguments.back() == "--level"))
        throw std::runtime_error("the flags are --level OBJ...");
    if (arguments.empty()) race("town", support::generated_town(6, 6));
    for (const std::string& path : arguments) {
        if (path == "--level") continue;
        const auto level = sim::read_level(path);
        if (!level) throw std::runtime_error(level.error());
        race(std::filesystem::path(path).stem().string(), *level);
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bake: %s\n", error.what());
        return 1;
    }
}
