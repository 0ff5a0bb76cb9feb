// All that the first release offers in debug/. pin.hpp has the rules.
#pragma once

#include <steer/debug/draw.hpp>

#include "pin.hpp"

namespace pins {

static_assert(is_numbered(DebugRole::velocity, DebugRole::wish, DebugRole::feeler, DebugRole::hit,
                          DebugRole::prediction, DebugRole::path, DebugRole::range, DebugRole::limit));

// A game's own renderer.
template <class V>
struct OwnSink {
    void line(V, V, DebugRole);
    void circle(V, Scalar<V>, DebugRole);
    void text(V, std::string_view, DebugRole);
};

template <class V>
struct DebugPins {
    using T = Scalar<V>;
    using Drawn = DrawnObstacles<V, Obstacles<V>, OwnSink<V>>;

    V point;
    OwnSink<V> sink;
    const Vehicle<V> vehicle;
    const std::vector<Vehicle<V>> vehicles;
    const Steering<V> wish;
    const std::vector<Contribution<V>> report;
    const Obstacles<V> obstacles;
    const OwnRayCast<V> ray_cast;
    const Sweep<V> sweep;
    const Path<V> path;
    const Route<V> route;
    const Drawn drawn;

    void pin_drawn_obstacles() {
        static_assert(std::is_aggregate_v<Drawn> && std::copy_constructible<Drawn> && ObstaclesOf<Drawn, V>);
        PIN(const Obstacles<V>&, drawn.obstacles);
        PIN(OwnSink<V>&, drawn.sink);
        PIN(Drawn, Drawn{obstacles, sink});
        PIN(std::optional<Hit<V>>, steer::cast(drawn, sweep));
        PIN(std::optional<Hit<V>>, steer::nearest(drawn, point, 1));
    }

    void pin_drawing() {
        static_assert(DebugSinkOf<OwnSink<V>, V> && !DebugSinkOf<int, V>);
        PIN(void, steer::draw_wish(sink, vehicle, wish));
        PIN(void, steer::draw_blend(sink, vehicle, report));
        PIN(void, steer::draw_feelers(sink, vehicle, obstacles));
        PIN(void, steer::draw_feelers(sink, vehicle, obstacles, AvoidWallsOptions<T>{}));
        PIN(void, steer::draw_feelers(sink, vehicle, ray_cast));
        PIN(void, steer::draw_feelers(sink, vehicle, ray_cast, AvoidWallsOptions<T>{}));
        PIN(void, steer::draw_sweeps(sink, vehicle, obstacles));
        PIN(void, steer::draw_sweeps(sink, vehicle, obstacles, AvoidObstaclesOptions<T>{}));
        PIN(void, steer::draw_prediction(sink, vehicle, vehicle));
        PIN(void, steer::draw_prediction(sink, vehicle, vehicle, PursueOptions<T>{}));
        PIN(void, steer::draw_neighbors(sink, vehicle, vehicles));
        PIN(void, steer::draw_neighbors(sink, vehicle, vehicles, NeighborOptions<T>{}));
        PIN(void, steer::draw_path(sink, path));
        PIN(void, steer::draw_route(sink, vehicle, route));
    }
};

PIN_IN_2D(DebugPins);
PIN_IN_3D(DebugPins);

template <class V>
struct DebugPins2 {
    OwnSink<V> sink;
    const Vehicle<V> vehicle;
    const CrowdLimits<V> limits;

    void pin_drawing() { PIN(void, steer::draw_limits(sink, vehicle, limits)); }
};

PIN_IN_2D(DebugPins2);

}  // namespace pins
