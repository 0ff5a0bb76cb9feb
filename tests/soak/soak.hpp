#pragma once

// Plays one random game under the oracle's eye. After each spell of changes the world stands still, until all
// who can reach their goals have done so.

#include <algorithm>
#include <cstdint>

#include "tests/soak/air.hpp"
#include "tests/soak/hordes.hpp"
#include "tests/soak/oracle.hpp"
#include "tests/soak/traffic.hpp"

namespace soak {

inline constexpr float spell_time = 45;
inline constexpr float calm_limit = 180;          // the slowest agent would cross the level seven times in it
inline constexpr float traffic_calm_limit = 300;  // and would cross the town three times in this
// Looks at faces of the mesh, in a step that follows a change to the level, and in any other.
inline constexpr std::uint64_t change_work_limit = 20'000'000;
inline constexpr std::uint64_t work_limit = 2'000'000;

struct Record {
    float longest_calm = 0;
    std::uint64_t most_work = 0;
};

// Throws a `Fault`. `watch` is called after each step.
template <std::invocable Watch>
void play(Game& game, float seconds, Record& record, const Watch& watch) {
    Oracle oracle(game);
    steer::detail::WorkMeter meter;
    const auto step = [&] {
        using World = steer::detail::mesh::World<vec2>;
        meter = {change_work_limit};
        steer::detail::Saving<World>::count_work(steer::detail::Internals::world(game.crowd.mesh), &meter);
        oracle.note_bodies();
        game.step();
        watch();
        if (!game.has_changed_level) record.most_work = std::max(record.most_work, meter.done);
        if (meter.done > (game.has_changed_level ? change_work_limit : work_limit))
            throw Fault("too much work", {});
        oracle.check_step();
        game.has_changed_level = false;
    };
    while (game.time < seconds) {
        for (const float end = game.time + spell_time; game.time < end; step()) game.play();
        game.calm_down();
        oracle.begin_calm();
        const float start = game.time;
        for (const Unit* laggard = &game.units.at(0); laggard; laggard = oracle.find_laggard()) {
            if (game.time - start > calm_limit) throw Fault("never got there", laggard->handle);
            for (const float end = game.time + 1; game.time < end;) step();
        }
        record.longest_calm = std::max(record.longest_calm, game.time - start);
    }
}

// For `Traffic`, `Hordes` and `Air`, which check their own steps.
template <class Town, std::invocable Watch>
void play(Town& game, float seconds, Record& record, const Watch& watch) {
    const auto step = [&] {
        game.step();
        watch();
    };
    while (game.time < seconds) {
        for (const float end = game.time + spell_time; game.time < end; step()) game.play();
        game.calm_down();
        const float start = game.time;
        for (step(); const auto* laggard = game.find_laggard(); step()) {
            if (game.time - start > traffic_calm_limit) throw Fault("never got there", laggard->handle);
        }
        record.longest_calm = std::max(record.longest_calm, game.time - start);
    }
}

}  // namespace soak
