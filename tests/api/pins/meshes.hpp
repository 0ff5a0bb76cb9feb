// Navigation meshes and planners. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

template <class V>
struct MeshPins2 {
    using T = Scalar<V>;
    using MaybeHit = std::optional<Hit<V>>;

    V point;
    T number;
    const Place<V> place;
    const Solid<V> position;
    const Sweep<V> sweep;
    const Obstacles<V> obstacles;
    const AreaFilter filter;
    const MeshSearchOptions<T> options;
    const MeshNavigation<V> navigation;
    const TileGrid grid;
    NavMesh<V> mesh;
    MeshSearch<V> search;
    RouteSearch route_search;
    Random random;
    Route<V> route;
    Vehicle<V> unit;
    Vehicle<Solid<V>> climber;
    FlowField field;
    ObstacleGraph<V> generated;

    void pin_changes() {
        static_assert(is_value<NavMesh<V>> && std::same_as<typename NavMesh<V>::Position, Solid<V>>);
        static_assert(is_handle<AreaHandle> && is_handle<LinkHandle>);
        PIN(NavMesh<V>, NavMesh<V>(Ground::xy));
        PIN(void, mesh.update(obstacles));
        PIN(void, mesh.update(grid));
        PIN(void, mesh.update(grid, GridLayout<V>{}));
        PIN(MeshResult, mesh.set_polygons(MeshPolygons<T>{}));
        PIN(AreaHandle, mesh.add_area(Circle<V>{}, 1));
        PIN(AreaHandle, mesh.add_area(Circle<V>{}, 1, ElevationRange<T>{}));
        PIN(bool, mesh.remove_area(AreaHandle{}));
        PIN(bool, mesh.set_area_cost(1, 2));
        PIN(LinkHandle, mesh.add_link(place, place));
        PIN(LinkHandle,
            mesh.add_link(place, place, LinkOptions<T>{.cost = number, .one_way = true, .area = 1}));
        PIN(bool, mesh.remove_link(LinkHandle{}));
        PIN(RouteStatus, field.update(grid));
        PIN(const NavMesh<V>&, generated.mesh(obstacles));
    }

    void pin_queries() {
        const NavMesh<V>& level = mesh;
        PIN(std::optional<T>, level.elevation(place));
        PIN(std::optional<std::size_t>, level.area_at(place));
        PIN(float, level.area_cost(1));
        PIN(Place<V>, level.walk(place, point));
        PIN(Place<V>, level.walk(place, point, filter));
        PIN(Place<V>, level.to_place(position));
        PIN(Solid<V>, level.to_position(place));
        PIN(Ground, level.ground());
        PIN(std::size_t, level.face_count());
        PIN(std::uint64_t, level.fingerprint());
        PIN(std::uint64_t, grid.fingerprint());
        PIN(std::uint64_t, WaypointGraph<V>().fingerprint());
        PIN(MaybeHit, steer::cast(level, sweep));
        PIN(MaybeHit, steer::cast(MeshWalls<V>{.mesh = level, .elevation = number}, sweep));
        PIN(MaybeHit, steer::cast(grid, sweep));
        PIN(MaybeHit, steer::cast(TileWalls<V>{.grid = grid, .layout = {}}, sweep));
        PIN(MaybeHit, steer::nearest(level, point, number));
        PIN(MaybeHit, steer::nearest(MeshWalls<V>{level}, point));
        PIN(MaybeHit, steer::nearest(grid, point, number));
        PIN(MaybeHit, steer::nearest(TileWalls<V>{grid}, point));
    }

    void pin_search() {
        static_assert(is_value<MeshSearch<V>>);
        PIN(RouteStatus, search.find(mesh, place, point));
        PIN(RouteStatus, search.find(mesh, place, place, {.radius = number, .filter = filter}));
        PIN(std::span<const Waypoint<V>>, std::as_const(search).route());
        PIN(T, std::as_const(search).length());
        PIN(bool, search.connects(mesh, place, place, options));
        PIN(std::optional<Place<V>>, search.nearest(mesh, place, options));
        PIN(std::optional<Place<V>>, search.random_place(mesh, place, number, random, options));
    }

    void pin_following() {
        static_assert(PlannerOf<MeshNavigation<V>, V> && PlannerOf<Navigation<V>, V>);
        PIN(MeshNavigation<V>, MeshNavigation(mesh, route_search));
        PIN(MeshNavigation<V>, MeshNavigation(mesh, route_search, filter));
        PIN(const NavMesh<V>&, navigation.mesh());
        PIN(const AreaFilter&, navigation.filter());
        PIN(LevelFingerprints, navigation.fingerprints());
        PIN(TravelStatus, steer::order(unit, point, navigation, route));
        PIN(TravelStatus, steer::order(climber, position, navigation, route));
        PIN(Steering<V>, steer::navigate(unit, navigation, route, number));
        PIN(Steering<Solid<V>>, steer::navigate(climber, navigation, route, number, NavigateOptions<T>{}));
        PIN(void, steer::advance(climber, {}, navigation, number));
        PIN(TravelStatus, steer::travel(unit, navigation, route, number));
        PIN(TravelStatus, steer::travel(climber, navigation, route, number));
        PIN(OrderProgress<V>, steer::progress(route, point));
        PIN(bool, steer::finish_link(route));
    }

    void pin_values() {
        static_assert(std::equality_comparable<Place<V>> && std::equality_comparable<AreaFilter>);
        static_assert(AreaFilter::max_areas == 64 && MeshPolygons<T>::max_face_size >= 256);
        PIN(Place<V>, Place<V>(point, number));
        PIN(Place<V>, Place<V>(number, number));
        PIN(V, place.point);
        PIN(T, place.elevation);
        PIN(bool, steer::is_finite(place));
        PIN(const float&, filter.costs[0]);
        PIN(LevelFingerprints, LevelFingerprints{.walls = 1, .ways = 2});
        PIN(MeshResult, MeshResult{.status = MeshStatus::ok, .face = 0});
        static_assert(is_numbered(MeshStatus::ok, MeshStatus::bad_index, MeshStatus::not_finite,
                                  MeshStatus::not_convex, MeshStatus::edge_with_three_faces,
                                  MeshStatus::too_many_vertices, MeshStatus::bad_area, MeshStatus::bad_radius,
                                  MeshStatus::no_ground));
    }

    static void pin_polygons_fields() {
        using Subject = MeshPolygons<T>;
        static_assert(has_fields<Subject>(
            FIELD(vertices, std::vector<Solid<V>>), FIELD(faces, std::vector<std::vector<std::uint32_t>>),
            FIELD(areas, std::vector<std::uint8_t>), FIELD(ground, Ground), FIELD(baked_radius, T)));
    }

    static void pin_waypoint_fields() {
        using Subject = Waypoint<V>;
        static_assert(
            has_fields<Subject>(FIELD(place, Place<V>), FIELD(link, LinkHandle), FIELD(pinned, bool)));
    }
};

PIN_IN_2D(MeshPins2);

}  // namespace pins
