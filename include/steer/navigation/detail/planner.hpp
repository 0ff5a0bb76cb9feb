#pragma once

// The one planner: a level as one body sees it. It tells what is in the way, searches, and lists what has
// changed. `Navigation`, `MeshSearch`, `Crowd` and `Squad` each make one from what they hold.

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include <steer/agent/on_ground.hpp>
#include <steer/core/callback.hpp>
#include <steer/core/detail/compiled.hpp>
#include <steer/navigation/detail/graph_planner.hpp>
#include <steer/navigation/detail/instances.hpp>
#include <steer/navigation/detail/mesh/query.hpp>
#include <steer/navigation/detail/mesh/sight.hpp>
#include <steer/navigation/detail/mesh/world_edits.hpp>
#include <steer/navigation/detail/volume/finder.hpp>

namespace steer::detail::inline STEER_ISA {

// A search's working memory.
struct PlannerMemory {
    GraphMemory graph{};
    mesh::RouteFinder finder{};
    volume::FinderMemory in_volume{};
};

// How a search on a mesh goes about its query.
template <Vector V>
struct SearchOptions {
    // A follower whose center may touch a corner would catch on it, so its route keeps half a radius from
    // such corners where there is room.
    bool is_followed = true;
    bool may_share = false;  // whether the memory's last search had the same level and filter
    std::span<const Toll<V>> tolls{};
};

template <Vector V>
struct Planner {
    using T = Scalar<V>;
    // Meshes exist only in 2D, and volumes only in 3D. The other's pointers stay null.
    using World = mesh::World<Flat<V>>;
    using Space = volume::Space<Solid<V>>;

    const Obstacles<V>* obstacles = nullptr;
    const WaypointGraph<V>* graph = nullptr;  // if there is one, routes go by it and not by the mesh
    const World* world = nullptr;
    World* lazy_world = nullptr;  // the same, if it is to follow the obstacles only when it is needed
    const AreaFilter* filter = &mesh::no_filter;
    T height = 0;            // the body's, for ceilings
    bool is_uniform = true;  // whether all ground that the body may enter costs the same
    mesh::Spot spot{};       // where the body is, if that is known
    // Those that are in the mask block the view, but no search on a mesh; see
    // groups/detail/crowd/routes/search_view.hpp.
    const Obstacles<V>* stationary = nullptr;
    std::uint32_t stationary_mask = 0;
    bool takes_links = true;

    const Space* space = nullptr;
    std::uint32_t obstacle_mask = all_layers;  // in that; on the ground, each mask has a mesh

    static Planner on(const World& ground, const AreaFilter& costs = mesh::no_filter,
                      T body_height = 0) requires Vector2<V> {
        return {.obstacles = &ground.obstacles(),
                .world = &ground,
                .filter = &costs,
                .height = body_height,
                .is_uniform = ground.walker(0, costs).is_uniform()};
    }

    // The mesh as the body's center sees it.
    [[nodiscard]] mesh::Walker walker() const { return world->walker(0, *filter, height); }

    // The volume, without the stationary bodies.
    [[nodiscard]] volume::Solids<Solid<V>> solids() const { return {*space, obstacle_mask}; }

    // Whether its mesh or its volume has nothing in it.
    [[nodiscard]] bool is_blank() const {
        if constexpr (Vector2<V>) return world->is_blank();
        return space->is_empty();
    }

    // What is in the way. `PlannerOf` describes the first three.

    [[nodiscard]] bool is_clear(const Place<V>& from, const Place<V>& to, T radius) const {
        if (stationary && meets_stationary(from, to.point, radius)) return false;
        if constexpr (Vector2<V>) {
            if (!goes_by_shapes()) return sight().is_clear(from, to, radius);
        } else if (space) {
            return solids().is_clear(from.point, to.point, radius);
        }
        return steer::is_clear(*obstacles, from.point, to.point, radius);
    }

    [[nodiscard]] T free_distance(const Place<V>& from, V to, T radius) const {
        if constexpr (Vector2<V>) {
            if (!goes_by_shapes()) return sight().free_distance(from, to, radius);
        } else if (space) {
            return detail::free_distance(solids(), from.point, to, radius);
        }
        return detail::free_distance(*obstacles, from.point, to, radius);
    }

    [[nodiscard]] std::optional<T> margin(const Place<V>& place, T radius) const {
        if (stationary && is_taken(place, radius)) return std::nullopt;
        if constexpr (Vector2<V>) {
            if (!goes_by_shapes()) return sight().margin(place, radius);
        } else if (space) {
            return route_margin(solids(), place.point, radius);
        }
        return route_margin(*obstacles, place.point, radius);
    }

    // Whether the obstacles themselves are all that is in the way. They are exact, where a mesh stands off
    // round shapes a little.
    [[nodiscard]] bool goes_by_shapes() const {
        if constexpr (Vector2<V>) {
            if (world) return world->is_open_ground() && (is_uniform || world->is_blank());
        }
        return true;
    }

    // Whether the straight way is the best one. Where costs differ or a link may be shorter, only a search
    // can tell, unless the body is as good as there.
    [[nodiscard]] bool goes_straight(const Query<V>& query) const {
        const auto& [start, goal, radius, room] = query;
        if (!is_valid(query)) return false;
        if constexpr (Vector2<V>) {
            const bool has_choice =
                world && !world->is_blank() && (!is_uniform || world->level().has_shortcuts);
            if (has_choice && magnitude(goal.point - start.point) > radius) return false;
        }
        const auto spare = margin(goal, radius);
        if (!spare || !is_clear(start, goal, radius + *spare)) return false;
        if constexpr (Vector2<V>) {
            if (!goes_by_shapes() && magnitude(goal.point - start.point) > 8 * radius)
                return !sight().is_hilly(start, goal.point);
        }
        return true;
    }

    // Searching. Call `begin`, then `resume` on the unchanged level while that returns `searching`, and then
    // `read`.

    // Returns whether it goes on from the last search in the memory.
    bool begin(const Query<V>& query, const SearchOptions<V>& options, PlannerMemory& memory,
               Budget& budget) const;
    RouteStatus resume(const Query<V>& query, PlannerMemory& memory, Budget& budget) const;

    template <RouteItem<V> Item>
    RouteStatus read(const Query<V>& query, RouteStatus status, const PlannerMemory& memory,
                     std::vector<Item>& route) const {
        if (status == RouteStatus::invalid) return status;
        if (graph) return read_graph_route(*obstacles, *graph, query, memory.graph, route);
        if constexpr (Vector2<V>) {
            if (!world->is_blank()) return mesh::read_route(*world, query, memory.finder, status, route);
        } else {
            return volume::read_route(query, memory.in_volume, route);
        }
        return go_straight<V>(query.start.point, query.goal.point, route);
    }

    void read_notes(RouteStatus status, const PlannerMemory& memory, bool with_portals,
                    RouteNotes<V>& notes) const {
        notes.clear();
        if constexpr (Vector2<V>) {
            if (status != RouteStatus::invalid && !graph && !world->is_blank())
                mesh::read_notes(*world, memory.finder, with_portals, notes);
        }
    }

    // All three at once. An `invalid` query leaves the route alone.
    template <RouteItem<V> Item>
    RouteStatus search(const Query<V>& query, PlannerMemory& memory, std::vector<Item>& route,
                       const SearchOptions<V>& options = {}) const;

    // Changes.

    [[nodiscard]] LevelStamp stamp() const {
        LevelStamp now{obstacles->fingerprint(), 0, graph ? graph->fingerprint() : 0,
                       stationary ? stationary->fingerprint() : 0};
        if constexpr (Vector2<V>) now.ground = world ? world->ground_fingerprint() : 0;
        if (space) now.ground = space->outlines.fingerprint();
        return now;
    }

    // Visits the changes since the level had a stamp, as they concern this body.
    void for_each_change(const LevelStamp& before, Callback<void(const LevelChange<V>&)> visit) const;

    // No way between a point and a box is shorter than this, even by a link that is a shortcut.
    [[nodiscard]] T least_distance(V point, const Box<V>& box) const;

    // No unit of distance costs less than this.
    [[nodiscard]] T least_rate() const {
        if constexpr (Vector2<V>) {
            if (!is_uniform) return static_cast<T>(walker().least_cost());
        }
        return 1;
    }

private:
    [[nodiscard]] const World& current_world() const {
        if (lazy_world) lazy_world->update(*obstacles);
        return *world;
    }

    [[nodiscard]] auto sight() const { return mesh::Sight<V>{current_world(), *filter, height, spot}; }

    [[nodiscard]] bool is_valid(const Query<V>& query) const {
        return query.is_valid() && height >= 0 && (is_uniform || mesh::is_valid_filter(*filter));
    }

    [[nodiscard]] bool meets_stationary(const Place<V>& from, V to, T radius) const;
    [[nodiscard]] bool is_taken(const Place<V>& place, T radius) const;
    [[nodiscard]] bool heeds(ObstacleHandle body, const Place<V>& from, V point) const;
    [[nodiscard]] LevelChange<V> for_filter(LevelChange<V> change) const;
};

template <Vector V>
bool Planner<V>::begin(const Query<V>& query, const SearchOptions<V>& options, PlannerMemory& memory,
                       Budget& budget) const {
    if (!is_valid(query)) return false;
    if (graph) {
        memory.graph.begin();
    } else if constexpr (Vector2<V>) {
        if (current_world().is_blank()) return false;
        mesh::Request request = mesh::request_for(*world, query, *filter, height);
        request.margin = options.is_followed ? request.radius / 2 : 0;
        request.may_share = options.may_share;
        request.takes_links = takes_links;
        std::array<Toll<mesh::Point>, mesh::most_tolls> tolls;
        return memory.finder.begin(world->level(), request, mesh::tolls_on(*world, options.tolls, tolls),
                                   budget);
    } else {
        volume::Finder<V>{
            {*space, obstacle_mask, stationary, stationary_mask}, query, memory.in_volume, budget}
            .begin();
    }
    return false;
}

template <Vector V>
RouteStatus Planner<V>::resume(const Query<V>& query, PlannerMemory& memory, Budget& budget) const {
    if (!is_valid(query)) return RouteStatus::invalid;
    if (graph) return GraphPlanner<V>{*obstacles, *graph, memory.graph, query}.resume(budget);
    if constexpr (Vector2<V>) {
        if (!world->is_blank()) return memory.finder.resume(world->level(), budget);
    } else {
        return volume::Finder<V>{
            {*space, obstacle_mask, stationary, stationary_mask}, query, memory.in_volume, budget}
            .resume();
    }
    return RouteStatus::found;
}

template <Vector V>
template <RouteItem<V> Item>
RouteStatus Planner<V>::search(const Query<V>& query, PlannerMemory& memory, std::vector<Item>& route,
                               const SearchOptions<V>& options) const {
    Budget budget = no_budget;
    begin(query, options, memory, budget);
    return read(query, resume(query, memory, budget), memory, route);
}

template <Vector V>
void Planner<V>::for_each_change(const LevelStamp& before,
                                 Callback<void(const LevelChange<V>&)> visit) const {
    const LevelStamp now = stamp();
    T growth = 0;  // of an obstacle that is cut out of the mesh
    if constexpr (Vector2<V>) {
        if (world) growth = world->to_distance(world->level().baked_radius + world->level().rounding);
        const auto visit_ground = [&](const LevelChange<V>& change) { visit(for_filter(change)); };
        if (now.ground != before.ground &&
            !(world && world->ground_changes().for_each_since(before.ground, visit_ground)))
            visit(any_change<V>());
    }
    if (now.graph != before.graph) visit(any_change<V>());

    const auto visit_edit = [&](const ObstacleEdit<V>& edit) {
        if (!edit.handle) return;
        const bool may_change_layers = obstacle_mask != all_layers && !edit.adds_wall && !edit.removes_wall;
        const T stand_off = largest_component(edit.box.max - edit.box.min) * T(mesh::round_stand_off);
        visit({.box = expanded(edit.box, growth + (goes_by_shapes() ? 0 : stand_off)),
               .adds_wall = edit.adds_wall || may_change_layers,
               .removes_wall = edit.removes_wall || may_change_layers});
    };
    const auto visit_set = [&](const Obstacles<V>* set, std::uint64_t fingerprint) {
        if (!set || !Internals::journal(*set).for_each_since(fingerprint, visit_edit))
            visit({.adds_wall = true, .removes_wall = true});
    };
    if (now.obstacles != before.obstacles) visit_set(obstacles, before.obstacles);
    if constexpr (Vector3<V>) {
        if (now.ground != before.ground) visit_set(space ? &space->outlines : nullptr, before.ground);
    }
    if (now.stationary != before.stationary) visit_set(stationary, before.stationary);
}

// Tells from a change's areas whether it raises or lowers what this body pays.
template <Vector V>
LevelChange<V> Planner<V>::for_filter(LevelChange<V> change) const {
    if constexpr (Vector2<V>) {
        const mesh::Walker walker = this->walker();
        const auto cost = [&](std::size_t area) {
            return walker.allows(area) ? walker.area_cost(area) : unlimited<double>;
        };
        const double after = cost(change.area % mesh::area_count);
        for (std::uint64_t areas = change.covered_areas; areas != 0; areas &= areas - 1) {
            const double before = cost(static_cast<std::size_t>(std::countr_zero(areas)));
            change.raises_cost = change.raises_cost || after > before;
            change.lowers_cost = change.lowers_cost || after < before;
            if (walker.has_climb_costs()) change.raises_cost = change.lowers_cost = true;
        }
    }
    return change;
}

template <Vector V>
Scalar<V> Planner<V>::least_distance(V point, const Box<V>& box) const {
    if constexpr (Vector2<V>) {
        if (world && world->level().has_shortcuts) {
            T to_link = unlimited<T>;
            T from_link = unlimited<T>;
            for (std::size_t i = 0; i < world->links().size(); ++i) {
                if (!world->level().is_shortcut(world->level().links[i])) continue;
                for (const Place<V>& end : world->links()[i].ends) {
                    to_link = lesser(to_link, magnitude(end.point - point));
                    from_link = lesser(from_link, distance_to(box, end.point));
                }
            }
            return lesser(distance_to(box, point), to_link + from_link);
        }
    }
    return distance_to(box, point);
}

// Whether a stationary body is in the mask, and on the floor that a walk to a point leads to.
template <Vector V>
bool Planner<V>::heeds(ObstacleHandle body, const Place<V>& from, V point) const {
    const std::size_t index = *stationary->index_of(body);
    if ((stationary->layers(index) & stationary_mask) == 0) return false;
    if constexpr (Vector2<V>) {
        if (!world->level().surface.has_floors()) return true;
        mesh::Spot walked = world->spot_at(from);
        const T elevation = world->walk(walked, point, walker()).elevation;
        return stationary->elevations(index).low <= elevation &&
               elevation <= stationary->elevations(index).high;
    }
    return true;
}

template <Vector V>
bool Planner<V>::meets_stationary(const Place<V>& from, V to, T radius) const {
    const Sweep<V> sweep{from.point, to, radius};
    auto reach = unlimited<T>;  // a negative one ends the search
    stationary->for_each_along(sweep, reach, [&](const Shape<V>& shape, ObstacleHandle body) {
        const auto hit = reach > 0 ? cast(shape, sweep) : std::nullopt;
        if (hit && heeds(body, from, from.point + unit(to - from.point) * hit->distance)) reach = -1;
    });
    return reach < 0;
}

template <Vector V>
bool Planner<V>::is_taken(const Place<V>& place, T radius) const {
    bool touches = false;
    stationary->for_each_near(place.point, radius, [&](const Shape<V>& shape, ObstacleHandle body) {
        touches =
            touches || (!margin_for(nearest(shape, place.point).distance - radius, place.point, radius) &&
                        heeds(body, place, place.point));
    });
    return touches;
}

#if defined(STEER_COMPILED)
STEER_PLANNER_INSTANCES(extern template, glm::vec2)
#endif

}  // namespace steer::detail::inline STEER_ISA
