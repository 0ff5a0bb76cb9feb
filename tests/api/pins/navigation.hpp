// All that the first release offers in navigation/. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

static_assert(is_numbered(EdgeStatus::ok, EdgeStatus::bad_id, EdgeStatus::bad_cost));
static_assert(is_numbered(RouteStatus::found, RouteStatus::searching, RouteStatus::unreachable,
                          RouteStatus::invalid));
static_assert(is_numbered(TravelStatus::arrived, TravelStatus::moving, TravelStatus::unreachable,
                          TravelStatus::stuck));
static_assert(is_numbered(GraphMethod::a_star, GraphMethod::dijkstra));

template <class V>
struct NavigationPins {
    using T = Scalar<V>;

    V point;
    T dt;
    std::size_t next;
    NodeId node;
    EdgeId edge;
    std::vector<V> points;
    const Vehicle<V> vehicle;
    Vehicle<V> mover;
    const Obstacles<V> obstacles;
    WaypointGraph<V> graph;
    GraphSearch search;
    RouteSearch route_search;
    const Navigation<V> navigation;
    Route<V> route;

    void pin_waypoint_graph() {
        static_assert(std::same_as<NodeId, std::uint32_t>);
        static_assert(std::same_as<EdgeId, std::uint32_t>);
        static_assert(no_node == 0xFFFF'FFFF);
        static_assert(is_value<WaypointGraph<V>> && std::same_as<typename WaypointGraph<V>::T, T>);
        PIN(const NodeId, steer::no_node);
        PIN(NodeId, graph.add_node(point));
        PIN(EdgeResult, graph.connect(node, node));
        PIN(EdgeResult, graph.connect(node, node, EdgeOptions{}));
        PIN(EdgeStatus, graph.set_cost(edge, 1.0));
        PIN(EdgeStatus, graph.set_enabled(edge, true));
        PIN(bool, std::as_const(graph).contains(node));
        PIN(std::span<const V>, std::as_const(graph).nodes());
        PIN(std::span<const typename WaypointGraph<V>::Edge>, std::as_const(graph).edges());
        PIN(std::uint64_t, std::as_const(graph).revision());
        PIN(double, std::as_const(graph).least_cost(node, point));
        PIN(void, std::as_const(graph).for_each_exit(node, Function<void(NodeId, double)>{}));
        PIN(NodeId, std::as_const(graph).nearest(point));
        PIN(NodeId, std::as_const(graph).nearest(point, Function<bool(NodeId)>{}));
    }

    void pin_graph_search() {
        static_assert(is_value<GraphSearch>);
        PIN(RouteStatus, search.find(std::as_const(graph), node, node));
        PIN(RouteStatus, search.find(std::as_const(graph), node, node, GraphSearchOptions{}));
        PIN(RouteStatus, search.find_all(std::as_const(graph), node));
        PIN(RouteStatus, search.find_all(std::as_const(graph), node, GraphSearchOptions{}));
        PIN(RouteStatus, search.resume(std::as_const(graph)));
        PIN(std::span<const NodeId>, std::as_const(search).route());
        PIN(double, std::as_const(search).cost());
        PIN(double, std::as_const(search).cost_to(node));
        PIN(std::span<const NodeId>, search.route_to(node));
    }

    void pin_planning() {
        static_assert(std::copyable<Navigation<V>>);
        static_assert(
            !std::constructible_from<Navigation<V>, const Obstacles<V>&, WaypointGraph<V>, RouteSearch&>);
        PIN(Navigation<V>, Navigation(obstacles, std::as_const(graph), route_search));
        PIN(const Obstacles<V>&, navigation.obstacles());
        PIN(RouteSearch&, navigation.search());
        PIN(const WaypointGraph<V>&, navigation.graph());
        PIN(std::uint64_t, navigation.graph_revision());
        PIN(bool, steer::is_clear(obstacles, point, point, 1));
        PIN(RouteStatus, steer::plan_route(navigation, point, point, 1, points));
    }

    void pin_following() {
        PIN(bool, std::as_const(route).is_under_way());
        PIN(std::span<const V>, std::as_const(route).ahead());
        PIN(T, steer::length_left(std::as_const(route), point));
        PIN(TravelStatus, steer::order(vehicle, point, navigation, route));
        PIN(Steering<V>, steer::navigate(vehicle, navigation, route, dt));
        PIN(Steering<V>, steer::navigate(vehicle, navigation, route, dt, NavigateOptions<T>{}));
        PIN(bool, steer::move_along(point, std::as_const(points), next, 1));
        PIN(TravelStatus, steer::travel(mover, navigation, route, dt));
    }

    static void pin_edge_result_fields() {
        using Subject = EdgeResult;
        static_assert(has_fields<Subject>(FIELD(status, EdgeStatus), FIELD(id, EdgeId)));
    }

    static void pin_edge_options_fields() {
        using Subject = EdgeOptions;
        static_assert(has_fields<Subject>(FIELD(cost, std::optional<double>), FIELD(one_way, bool)));
    }

    static void pin_waypoint_graph_edge_fields() {
        using Subject = typename WaypointGraph<V>::Edge;
        static_assert(has_fields<Subject>(FIELD(from, NodeId), FIELD(to, NodeId), FIELD(cost, double),
                                          FIELD(one_way, bool), FIELD(enabled, bool)));
    }

    static void pin_route_search_fields() {
        using Subject = RouteSearch;
        // Its fields are declared in steer::detail, and may change.
        static_assert(std::is_aggregate_v<Subject> && std::semiregular<Subject>);
    }

    static void pin_route_fields() {
        using Subject = Route<V>;
        static_assert(has_fields<Subject>(FIELD(status, TravelStatus), FIELD(goal, V),
                                          FIELD(nearest_reachable, V), FIELD(points, std::vector<V>),
                                          FIELD(next, std::size_t), OPAQUE_FIELD(state)));
    }

    static void pin_navigate_options_fields() {
        using Subject = NavigateOptions<T>;
        static_assert(has_fields<Subject>(FIELD(arrival_distance, T), FIELD(patience, std::optional<T>),
                                          FIELD(guard, bool)));
    }

    static void pin_flow_field_options_fields() {
        using Subject = FlowFieldOptions;
        static_assert(has_fields<Subject>(FIELD(size, int)));
    }

    static void pin_graph_search_options_fields() {
        using Subject = GraphSearchOptions;
        static_assert(has_fields<Subject>(FIELD(method, GraphMethod), FIELD(slice, std::size_t)));
    }

    static void pin_grid_search_options_fields() {
        using Subject = GridSearchOptions;
        static_assert(has_fields<Subject>(FIELD(size, int)));
    }
};

PIN_IN_2D(NavigationPins);
PIN_IN_3D(NavigationPins);

template <class V>
struct NavigationPins2 {
    using T = Scalar<V>;

    V point;
    T number;
    T dt;
    Cell cell;
    glm::dvec2 in_cells;
    const std::vector<Cell> cells;
    const Vehicle<V> vehicle;
    const Steering<V> wish;
    const Obstacles<V> obstacles;
    ObstacleGraph<V> graph;
    RouteSearch route_search;
    TileGrid grid;
    GridSearch search;
    FlowField field;
    const GridLayout<V> layout;

    void pin_obstacle_graph() {
        static_assert(std::copyable<ObstacleGraph<V>>);
        PIN(WaypointGraph<V>, steer::generate_graph(obstacles, 1));
        PIN(ObstacleGraph<V>, ObstacleGraph<V>(number));
        PIN(const WaypointGraph<V>&, graph.current(obstacles));
        PIN(T, std::as_const(graph).radius());
        PIN(Navigation<V>, Navigation(obstacles, graph, route_search));
    }

    void pin_tile_grid() {
        static_assert(std::same_as<Cell, glm::ivec2> && is_value<TileGrid>);
        static_assert(TileGrid::max_side == 16'384 && TileGrid::max_unit_size == 16);
        PIN(const int, TileGrid::max_side);
        PIN(const int, TileGrid::max_unit_size);
        PIN(TileGrid, TileGrid());
        PIN(TileGrid, TileGrid(8, 8));
        PIN(TileGrid, TileGrid(8, 8, Function<bool(Cell)>{}));
        PIN(int, std::as_const(grid).width());
        PIN(int, std::as_const(grid).height());
        PIN(bool, std::as_const(grid).contains(cell));
        PIN(std::uint64_t, std::as_const(grid).revision());
        PIN(bool, std::as_const(grid).is_open(cell));
        PIN(bool, std::as_const(grid).is_open(cell, 2));
        PIN(int, std::as_const(grid).clearance(cell));
        PIN(bool, grid.set_blocked(cell, true));
        PIN(float, std::as_const(grid).cost(cell));
        PIN(bool, grid.set_cost(cell, 2.0F));
        PIN(bool, std::as_const(grid).is_uniform());
        PIN(bool, std::as_const(grid).connects(cell, cell));
        PIN(std::size_t, std::as_const(grid).cell_count());
        PIN(std::uint32_t, std::as_const(grid).index(cell));
        PIN(Cell, std::as_const(grid).cell_at(std::uint32_t{0}));
        PIN(float, std::as_const(grid).least_cost());
        // These two return an internal type.
        static_assert(std::is_lvalue_reference_v<decltype(std::as_const(grid).rows())>);
        static_assert(std::is_lvalue_reference_v<decltype(std::as_const(grid).columns())>);
    }

    void pin_grid_search() {
        static_assert(is_value<GridSearch>);
        PIN(RouteStatus, search.find(std::as_const(grid), cell, cell));
        PIN(RouteStatus, search.find(std::as_const(grid), cell, cell, GridSearchOptions{}));
        PIN(RouteStatus, search.find_any_angle(std::as_const(grid), cell, cell));
        PIN(RouteStatus, search.find_any_angle(std::as_const(grid), cell, cell, GridSearchOptions{}));
        PIN(std::span<const Cell>, std::as_const(search).route());
        PIN(double, std::as_const(search).cost());
    }

    void pin_flow_field() {
        static_assert(is_value<FlowField>);
        PIN(RouteStatus, field.build(std::as_const(grid), cell));
        PIN(RouteStatus, field.build(std::as_const(grid), cell, FlowFieldOptions{}));
        PIN(RouteStatus, field.build(std::as_const(grid), cells));
        PIN(RouteStatus, field.build(std::as_const(grid), cells, FlowFieldOptions{}));
        PIN(int, std::as_const(field).unit_size());
        PIN(bool, std::as_const(field).reaches(cell));
        PIN(double, std::as_const(field).cost(cell));
        PIN(float, std::as_const(field).length(cell));
        PIN(std::optional<Cell>, std::as_const(field).goal(cell));
        PIN(glm::dvec2, std::as_const(field).center(cell));
        PIN(Cell, std::as_const(field).cell_at(in_cells));
        PIN(V, std::as_const(field).direction(point));
        PIN(glm::dvec2, layout.to_cells(point));
        PIN(V, layout.to_world(in_cells));
        PIN(Steering<V>, steer::keep_off_tiles(vehicle, wish, std::as_const(grid), dt));
        PIN(Steering<V>, steer::keep_off_tiles(vehicle, wish, std::as_const(grid), dt, layout));
        PIN(Steering<V>, steer::follow_flow(vehicle, std::as_const(field), std::as_const(grid), dt));
        PIN(Steering<V>, steer::follow_flow(vehicle, std::as_const(field), std::as_const(grid), dt, layout));
    }

    static void pin_grid_layout_fields() {
        using Subject = GridLayout<V>;
        static_assert(has_fields<Subject>(FIELD(cell_size, T), FIELD(origin, V)));
    }
};

PIN_IN_2D(NavigationPins2);

template <class V>
struct NavigationPins3 {
    using T = Scalar<V>;
    using Height = Function<T(Flat<V>)>;

    V point;
    T dt;
    const Vehicle<V> vehicle;
    Vehicle<V> mover;
    const Steering<V> wish;
    const Navigation<Flat<V>> navigation;
    const Terrain<Height> terrain;
    Route<Flat<V>> route;

    void pin_terrain() {
        PIN(Terrain<Height>, Terrain{Ground::xz, Height{}});
        PIN(TravelStatus, steer::order(vehicle, point, navigation, terrain, route));
        PIN(Steering<V>, steer::navigate(vehicle, navigation, terrain, route, dt));
        PIN(Steering<V>, steer::navigate(vehicle, navigation, terrain, route, dt, NavigateOptions<T>{}));
        PIN(void, steer::advance(mover, wish, terrain, dt));
        PIN(TravelStatus, steer::travel(mover, navigation, terrain, route, dt));
    }

    static void pin_terrain_fields() {
        using Subject = Terrain<Height>;
        static_assert(has_fields<Subject>(FIELD(ground, Ground), FIELD(height, Height)));
    }
};

PIN_IN_3D(NavigationPins3);

}  // namespace pins
