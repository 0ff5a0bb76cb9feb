// All that driving/ offers for streets. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

template <class V>
struct StreetPins2 {
    using T = Scalar<V>;

    T dt;
    const Chassis<V> car;
    const std::vector<Chassis<V>> cars;
    const std::vector<StreetLane<V>> lanes;
    const Streets<V> streets;
    std::vector<Motorist<T>> motorists;

    void pin_streets() {
        PIN(Streets<V>, steer::plan_streets(lanes, car));
        PIN(Streets<V>, steer::plan_streets(lanes, cars));
        PIN(void, steer::drive_streets(cars, streets, motorists, dt));
    }

    static void pin_lane_fields() {
        using Subject = StreetLane<V>;
        static_assert(has_fields<Subject>(FIELD(path, Path<V>), FIELD(exits, std::vector<std::size_t>),
                                          FIELD(speed_limit, T)));
    }

    static void pin_streets_fields() {
        using Subject = Streets<V>;
        static_assert(has_fields<Subject>(FIELD(lanes, std::vector<StreetLane<V>>), OPAQUE_FIELD(network)));
        static_assert(is_value<Subject>);
    }

    static void pin_motorist_fields() {
        using Subject = Motorist<T>;
        static_assert(has_fields<Subject>(FIELD(route, std::vector<std::size_t>),
                                          FIELD(controls, Controls<T>), FIELD(waited, T), FIELD(parked, bool),
                                          FIELD(blocked, bool), FIELD(stalled, bool), OPAQUE_FIELD(state)));
        static_assert(is_value<Subject>);
    }
};

PIN_IN_2D(StreetPins2);

}  // namespace pins
