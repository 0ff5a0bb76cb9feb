// All that saving/ offers. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

template <class V>
struct SavingPins {
    std::span<const std::byte> bytes;
    Obstacles<V> obstacles;

    void pin_calls() {
        PIN(std::vector<std::byte>, steer::save(obstacles));
        PIN(std::vector<std::byte>, steer::save(obstacles, SaveOptions{.exact = false}));
        PIN(LoadResult, steer::load(bytes, obstacles));
        PIN(LoadResult, steer::load(bytes, obstacles, LoadOptions{.exact = false}));
        static_assert(Saveable<Flock<V>> && Saveable<Route<V>> && Saveable<WaypointGraph<V>>);
        static_assert(Saveable<Crowd<Flat<V>>> && Saveable<Squad<Flat<V>>> && Saveable<NavMesh<Flat<V>>>);
        static_assert(Saveable<TileGrid> && !Saveable<int>);
    }

    static void pin_result() {
        using Subject = LoadResult;
        static_assert(has_fields<Subject>(FIELD(status, LoadStatus), FIELD(is_exact, bool)));
        static_assert(is_numbered(LoadStatus::ok, LoadStatus::not_a_save, LoadStatus::cut_short,
                                  LoadStatus::damaged, LoadStatus::newer_version, LoadStatus::wrong_type));
    }
};

PIN_IN_2D(SavingPins);
PIN_IN_3D(SavingPins);

}  // namespace pins
