#pragma once

// What is saved of obstacles, grids, graphs and routes.
//
// Each `Lasting` is part of the format, field for field. Each `restore` takes a new object and fills it in
// through its public functions, which refuse what is not valid.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/geometry/obstacles.hpp>
#include <steer/navigation/route.hpp>
#include <steer/navigation/tile_grid.hpp>
#include <steer/navigation/waypoint_graph.hpp>
#include <steer/saving/detail/envelope.hpp>

namespace steer::detail::inline STEER_ISA {

// Has an empty table give out the items' handles again, in their order.
template <class Handle, class Item>
bool restore_handles(const std::vector<Item>& items, const std::vector<Handle>& freed,
                     HandleTable<Handle>& table) {
    std::vector<Handle> handles;
    handles.reserve(items.size() + freed.size());
    for (const Item& item : items) handles.push_back({item.handle.slot, item.handle.generation - 1});
    handles.insert(handles.end(), freed.begin(), freed.end());
    return table.set_freed(handles);
}

template <Vector V>
struct Saving<Place<V>> {
    static void visit_fields(auto& place, const auto& visit) { visit(place.point, place.elevation); }
};

template <Vector V>
struct Saving<Obstacles<V>> {
    static constexpr SavedType type = saved_type<V>(SavedClass::obstacles);

    struct Obstacle {
        ObstacleHandle handle;
        Shape<V> shape;
        V velocity;
        ElevationRange<Scalar<V>> elevations;
        std::uint32_t layers;
    };

    struct Lasting {
        std::vector<Obstacle> obstacles;
        std::vector<ObstacleHandle> freed;
    };

    static Lasting lasting(const Obstacles<V>& set) {
        Lasting saved{{}, set.handles_.freed()};
        for (std::size_t i = 0; i < set.shapes().size(); ++i)
            saved.obstacles.push_back(
                {set.handle_at(i), set.shapes()[i], set.velocity(i), set.elevations(i), set.layers(i)});
        return saved;
    }

    static bool restore(const Lasting& saved, Obstacles<V>& set) {
        const auto add = [&](const Obstacle& each) {
            return set.add(each.shape) && set.set_velocity(each.handle, each.velocity) &&
                   set.set_elevations(each.handle, each.elevations) &&
                   set.set_layers(each.handle, each.layers);
        };
        return restore_handles(saved.obstacles, saved.freed, set.handles_) &&
               std::all_of(saved.obstacles.begin(), saved.obstacles.end(), add);
    }

    static void visit_fields(auto& set, const auto& visit) {
        visit(set.handles_, set.shapes_, set.leaves_, set.sides_, set.elevations_, set.layers_,
              set.velocities_, set.moving_, set.speed_bound_, set.tree_, set.planes_, set.history_,
              set.journal_);
    }
};

// It is a template only so that a file which saves no grid does not compile it.
template <std::same_as<TileGrid> Grid>
struct Saving<Grid> {
    static constexpr SavedType type = saved_type<glm::vec2>(SavedClass::tile_grid);

    struct Lasting {
        Cell size;
        std::vector<std::uint8_t> are_open;  // row by row
        std::vector<float> costs;            // likewise, or none if all are 1
    };

    static Lasting lasting(const Grid& grid) {
        Lasting saved{
            {grid.width(), grid.height()}, {}, grid.is_uniform() ? std::vector<float>() : grid.costs_};
        for (std::uint32_t i = 0; i < grid.cell_count(); ++i)
            saved.are_open.push_back(grid.is_open(grid.cell_at(i)) ? 1 : 0);
        return saved;
    }

    static bool restore(const Lasting& saved, Grid& grid) {
        const Cell size = saved.size;
        const std::size_t count = saved.are_open.size();
        if (!Grid::is_side(size.x) || !Grid::is_side(size.y) || std::ssize(saved.are_open) != size.x * size.y)
            return false;
        const auto is_open = [&](Cell cell) { return saved.are_open.begin()[cell.y * size.x + cell.x] != 0; };
        if (count > 0) grid = Grid(size.x, size.y, is_open);
        if (saved.costs.size() != count) return saved.costs.empty();
        for (std::uint32_t i = 0; i < count; ++i) {
            if (!grid.set_cost(grid.cell_at(i), saved.costs[i])) return false;
        }
        return true;
    }

    static void visit_fields(auto& grid, const auto& visit) {
        visit(grid.width_, grid.height_, grid.rows_, grid.columns_, grid.regions_, grid.costs_,
              grid.weighted_cells_, grid.least_cost_, grid.history_, grid.journal_);
    }
};

template <Vector V>
struct Saving<WaypointGraph<V>> {
    using Edge = typename WaypointGraph<V>::Edge;
    static constexpr SavedType type = saved_type<V>(SavedClass::waypoint_graph);

    struct Lasting {
        std::vector<V> nodes;
        std::vector<Edge> edges;
    };

    static Lasting lasting(const WaypointGraph<V>& graph) { return {graph.nodes_, graph.edges_}; }

    static bool restore(const Lasting& saved, WaypointGraph<V>& graph) {
        const auto add = [&](V node) { return graph.add_node(node) != no_node; };
        const auto connect = [&](const Edge& edge) {
            const EdgeId id = graph.connect(edge.from, edge.to, {edge.cost, edge.one_way}).id;
            return graph.set_enabled(id, edge.enabled) == EdgeStatus::ok;
        };
        return std::all_of(saved.nodes.begin(), saved.nodes.end(), add) &&
               std::all_of(saved.edges.begin(), saved.edges.end(), connect);
    }

    static void visit_fields(auto& graph, const auto& visit) {
        visit(graph.nodes_, graph.edges_, graph.exits_, graph.tree_, graph.least_cost_per_length_,
              graph.history_);
    }
};

template <Vector V>
struct Saving<Route<V>> {
    static constexpr SavedType type = saved_type<V>(SavedClass::route);

    struct Point {
        Place<V> place;
        LinkHandle link;
        bool pinned;
    };

    struct Lasting {
        TravelStatus status;
        Place<V> goal;
        V nearest_reachable;
        std::vector<Point> points;
        std::size_t next;
        Scalar<V> margin;
        bool is_at_link;
    };

    static Lasting lasting(const Route<V>& route) {
        // Route is an aggregate, so one that was moved from has lost its points and kept its other fields.
        if (route.next > route.points.size()) return lasting({});
        std::vector<Point> points;
        for (std::size_t i = 0; i < route.points.size(); ++i) {
            const Waypoint<V> waypoint = waypoint_at(route, i);
            points.push_back({waypoint.place, waypoint.link, waypoint.pinned});
        }
        const Place<V> goal(route.goal, route.state.goal_elevation);
        return {route.status,          goal, route.nearest_reachable, points, route.next, route.state.margin,
                route.state.is_at_link};
    }

    // The route knows no fingerprint of its level, so the follower first tests all of it.
    static bool restore(const Lasting& saved, Route<V>& route) {
        route = {saved.status, saved.goal.point, saved.nearest_reachable, {}, saved.next};
        for (const auto& [place, link, pinned] : saved.points) {
            if (!is_finite(place)) return false;
            route.points.push_back(place.point);
            route.state.waypoints.push_back({place, link, pinned});
        }
        if (saved.status > TravelStatus::stuck || saved.next > route.points.size() ||
            !is_finite(saved.margin))
            return false;
        if (saved.next < route.points.size())
            start_walk(route, saved.next, route.points[greater(saved.next, 1) - 1]);
        route.state.margin = saved.margin;
        route.state.goal_elevation = saved.goal.elevation;
        route.state.is_cut_off = saved.status == TravelStatus::unreachable;
        route.state.is_at_link = saved.is_at_link && saved.next + 1 < route.points.size();
        return true;
    }
};

}  // namespace steer::detail::inline STEER_ISA
