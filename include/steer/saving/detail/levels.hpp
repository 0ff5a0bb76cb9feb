#pragma once

// What is saved of obstacles, grids, graphs and routes.
//
// Each `Lasting` is part of the format, field for field. Each `restore` takes a new object and fills it in
// through its public functions, which refuse what is not valid. fields.hpp has the rules for the working
// state.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include <steer/core/callback.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/geometry/obstacles.hpp>
#include <steer/navigation/route.hpp>
#include <steer/navigation/tile_grid.hpp>
#include <steer/navigation/waypoint_graph.hpp>
#include <steer/saving/detail/envelope.hpp>

namespace steer::detail::inline STEER_ISA {

// The work to enter an item in a box tree, and to make one cell of a grid.
inline constexpr std::uint64_t tree_work = 512;
inline constexpr std::uint64_t cell_work = 8;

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

// Whether the product of three such numbers is finite. No game has a speed, a size or a weight beyond that.
template <Real T>
bool is_moderate(T number) {
    return magnitude_bits(number) <=
           magnitude_bits(static_cast<T>(std::same_as<T, float> ? 0x1p41 : 0x1p160));
}

template <Vector V>
bool is_moderate(V vector) {
    return is_finite(vector) && is_moderate(largest_component(vector));
}

template <class... Values>
bool are_moderate(Values... values) {
    return (is_moderate(values) && ...);
}

template <class... Items>
bool have_size(std::size_t size, const std::vector<Items>&... lists) {
    return ((lists.size() == size) && ...);
}

template <class... Items>
bool have_size_or_none(std::size_t size, const std::vector<Items>&... lists) {
    return ((lists.empty() || lists.size() == size) && ...);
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

    static bool restore(const Lasting& saved, Obstacles<V>& set, WorkMeter& work) {
        const auto add = [&](const Obstacle& each) {
            return work.afford(tree_work) && set.add(each.shape) &&
                   set.set_velocity(each.handle, each.velocity) &&
                   set.set_elevations(each.handle, each.elevations) &&
                   set.set_layers(each.handle, each.layers);
        };
        return restore_handles(saved.obstacles, saved.freed, set.handles_) && all_of(saved.obstacles, add);
    }

    static void visit_fields(auto& set, const auto& visit) {
        visit(set.handles_, set.shapes_, set.elevations_, set.layers_, set.velocities_, set.speed_bound_,
              set.tree_, set.planes_, set.history_, set.journal_);
    }

    static bool finish_loading(Obstacles<V>& set, WorkMeter& /*work*/) {
        const std::size_t count = set.handles_.size();
        if (!have_size(count, set.shapes_, set.elevations_, set.layers_, set.velocities_)) return false;
        for (std::size_t i = 0; i < count; ++i) {
            const V velocity = set.velocities_[i];
            if (!is_valid<V>(set.shapes_[i]) || !(set.elevations_[i].low <= set.elevations_[i].high) ||
                set.layers_[i] == 0 || !is_finite(velocity))
                return false;
            set.sides_.emplace_back(set.shapes_[i]);
            if (velocity == V(0)) continue;
            if (!(magnitude(velocity) <= set.speed_bound_)) return false;
            set.moving_ = set.moving_ + 1;
        }
        return relink(set);
    }

private:
    // Whether each shape is found once: a plane in its list, and any other in the tree.
    static bool relink(Obstacles<V>& set) {
        using Tree = typename Obstacles<V>::Tree;
        std::vector<bool> is_found(set.shapes_.size());
        set.leaves_.resize(set.shapes_.size());
        const auto find = [&](ObstacleHandle handle, typename Tree::Id leaf) -> std::optional<Box<V>> {
            const auto index = set.index_of(handle);
            if (!index || is_found[*index] ||
                std::holds_alternative<Plane<V>>(set.shapes_[*index]) != (leaf == Tree::none))
                return std::nullopt;
            is_found[*index] = true;
            set.leaves_[*index] = leaf;
            return bounds(set.shapes_[*index]);
        };
        for (const ObstacleHandle plane : set.planes_) {
            if (!find(plane, Tree::none)) return false;
        }
        return set.tree_.relink(find) && std::find(is_found.begin(), is_found.end(), false) == is_found.end();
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

    static bool restore(const Lasting& saved, Grid& grid, WorkMeter& work) {
        const Cell size = saved.size;
        const auto is_open = [&](Cell cell) { return saved.are_open.begin()[cell.y * size.x + cell.x] != 0; };
        return is_size(size) && std::ssize(saved.are_open) == size.x * size.y &&
               build(saved.are_open.empty() ? Cell(0) : size, is_open, saved.costs, grid, work);
    }

    static void visit_fields(auto& grid, const auto& visit) {
        visit(grid.width_, grid.height_, grid.rows_, grid.costs_, grid.least_cost_, grid.history_,
              grid.journal_);
    }

    // The regions get other labels than they had, but labels are only ever compared.
    static bool finish_loading(Grid& grid, WorkMeter& work) {
        const Cell size(grid.width(), grid.height());
        const auto is_open = [&](Cell cell) { return grid.is_open(cell); };
        Grid built;
        if (!is_size(size) || !(size == Cell(0) || grid.rows_.has_size(size.x, size.y)) ||
            !build(size, is_open, grid.costs_, built, work))
            return false;
        grid.rows_ = std::move(built.rows_);
        grid.columns_ = std::move(built.columns_);
        grid.regions_ = std::move(built.regions_);
        grid.weighted_cells_ = built.weighted_cells_;
        return grid.least_cost() > 0 && grid.least_cost() <= built.least_cost() &&
               grid.journal_.all_of([&](Cell cell) { return grid.contains(cell); });
    }

private:
    static bool is_size(Cell size) { return Grid::is_side(size.x) && Grid::is_side(size.y); }

    static bool build(Cell size, Callback<bool(Cell)> is_open, const std::vector<float>& costs, Grid& grid,
                      WorkMeter& work) {
        const auto count = static_cast<std::uint32_t>(size.x * size.y);
        if (!work.afford(cell_work * count) || !(costs.empty() || costs.size() == count)) return false;
        grid = Grid(size.x, size.y, is_open);
        for (std::uint32_t i = 0; i < costs.size(); ++i) {
            if (!grid.set_cost(grid.cell_at(i), costs[i])) return false;
        }
        return true;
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

    static bool restore(const Lasting& saved, WaypointGraph<V>& graph, WorkMeter& work) {
        const auto add = [&](V node) { return work.afford(tree_work) && graph.add_node(node) != no_node; };
        const auto connect = [&](const Edge& edge) {
            const EdgeId id = graph.connect(edge.from, edge.to, {edge.cost, edge.one_way}).id;
            return graph.set_enabled(id, edge.enabled) == EdgeStatus::ok;
        };
        return all_of(saved.nodes, add) && all_of(saved.edges, connect);
    }

    static void visit_fields(auto& graph, const auto& visit) {
        visit(graph.nodes_, graph.edges_, graph.least_cost_per_length_, graph.history_);
    }

    // Nothing is ever removed, so adding it all again gives the same exits and the same tree.
    static bool finish_loading(WaypointGraph<V>& graph, WorkMeter& work) {
        WaypointGraph<V> built;
        if (!restore(lasting(graph), built, work)) return false;
        graph.exits_ = std::move(built.exits_);
        graph.tree_ = std::move(built.tree_);
        return graph.least_cost_per_length_ >= 0 && graph.least_cost_per_length_ <= 1;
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
        // One that was moved from has lost its points and kept its other fields.
        if (route.next > route.points.size()) return lasting({});
        std::vector<Point> points;
        const RouteState<V>& state = Internals::state(route);
        for (const auto& [place, link, pinned] : state.waypoints) points.push_back({place, link, pinned});
        return {route.status, goal_of(route), route.nearest_reachable, points,
                route.next,   state.margin,   state.is_at_link};
    }

    // The route knows no fingerprint of its level, so the follower first tests all of it.
    static bool restore(const Lasting& saved, Route<V>& route, WorkMeter& /*work*/) {
        RouteState<V>& state = Internals::state(route);
        route.status = saved.status;
        route.goal = saved.goal.point;
        route.nearest_reachable = saved.nearest_reachable;
        route.next = saved.next;
        for (const auto& [place, link, pinned] : saved.points) {
            if (!is_finite(place)) return false;
            route.points.push_back(place.point);
            state.waypoints.push_back({place, link, pinned});
        }
        if (saved.status > TravelStatus::stuck || saved.next > route.points.size() ||
            !is_finite(saved.margin))
            return false;
        if (saved.next < route.points.size())
            start_walk(route, saved.next, route.points[greater(saved.next, 1) - 1]);
        state.margin = saved.margin;
        state.goal_elevation = saved.goal.elevation;
        state.is_cut_off = saved.status == TravelStatus::unreachable;
        state.is_at_link = saved.is_at_link && saved.next + 1 < route.points.size();
        return true;
    }

    static void visit_fields(auto& route, const auto& visit) {
        visit(route.status, route.goal, route.nearest_reachable, route.next, Internals::state(route));
    }

    static bool finish_loading(Route<V>& route, WorkMeter& /*work*/) {
        const RouteState<V>& state = Internals::state(route);
        for (const Waypoint<V>& waypoint : state.waypoints) {
            if (!is_finite(waypoint.place)) return false;
            route.points.push_back(waypoint.place.point);
        }
        const std::size_t size = route.points.size();
        if (route.status == TravelStatus::arrived)
            return route.next <= size && state.search <= SearchState::running;
        return route.status <= TravelStatus::stuck && state.search <= SearchState::running &&
               route.next >= 1 && route.next <= state.walk_end && state.walk_end < size &&
               (!state.is_at_link || route.next + 1 < size);
    }
};

}  // namespace steer::detail::inline STEER_ISA
