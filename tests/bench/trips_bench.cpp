// 200 agents of three sizes make random trips on a baked level for five minutes, and then end their last.
//
// The arguments are OBJ files. By default it is a generated town.

#include <cstdio>
#include <filesystem>

#include "examples/support/readers/obj.hpp"
#include "tests/support/generated_town.hpp"
#include "tests/support/level_trips.hpp"

namespace {

bool all_arrive(const std::string& name, const steer::LevelGeometry<float>& level) {
    support::LevelTrips game(level, {}, 200, 1);
    const std::size_t agents = game.crowd.size();
    game.play(300);
    const std::size_t late = game.finish(300);
    std::printf("%s,%zu,%d,%zu,%d\n", name.c_str(), agents, game.trips, late, game.touches);
    return late == 0 && game.touches == 0;
}

}  // namespace

int main(int argc, char** argv) {
    bool passes = argc > 1 || all_arrive("town", support::generated_town(4, 4));
    for (const std::string path : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
        const auto level = sim::read_level(path);
        if (!level) std::fprintf(stderr, "trips: %s\n", level.error().c_str());
        passes = level && all_arrive(std::filesystem::path(path).stem().string(), *level) && passes;
    }
    return passes ? 0 : 1;
}
