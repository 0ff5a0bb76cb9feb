#pragma once

// The stages of a search in a volume. Each goes on in small steps, so a slice can end anywhere.
//
// 1. Lead the start, and then the goal, out of any solid.
// 2. Search from both (cell_search.hpp). If the goal's side runs out, the goal is sealed off. That side then
//    starts again from the nearest cell outside the seal.
// 3. Go on from the route's end toward a goal that it has not got to.
// 4. Pull the route taut (tightening.hpp).

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include <steer/navigation/detail/query.hpp>
#include <steer/navigation/detail/route_items.hpp>
#include <steer/navigation/detail/volume/cell_search.hpp>
#include <steer/navigation/detail/volume/tightening.hpp>
#include <steer/navigation/route_status.hpp>

namespace steer::detail::inline STEER_ISA::volume {

// A search that has met this many cells ends as near to its goal as it has got. They take about 200 MB.
inline constexpr std::size_t most_records = 2'000'000;

struct FinderMemory {
    enum class Stage : std::uint8_t { leaving_start, leaving_goal, searching, tightening, done };

    CellMemory cells{};
    std::array<Side, 2> sides{};
    EdgeQueue flood{};  // cells by their distance from one end, through walls
    Tightening route{};
    Stage stage = Stage::done;
    bool is_flooding = false;
    bool wants_room = false;    // whether it is still trying for a route with the query's spare room
    bool reaches_goal = false;  // as far as it knows
    Id start = none;
};

template <Vector3 V>
struct Finder {
    using T = Scalar<V>;
    using Stage = FinderMemory::Stage;

    Solids<V> solids;
    const Query<V>& query;
    FinderMemory& memory;
    Budget& budget;
    Cells<V> cells{solids, memory.cells, budget};
    CellSearch<V> search{cells, memory.sides};
    std::vector<Record>& records = memory.cells.records;

    void begin() const { begin_with(query.room); }

    [[nodiscard]] RouteStatus resume() const {
        while (budget > 0 && memory.stage != Stage::done) advance();
        if (memory.stage != Stage::done) return RouteStatus::searching;
        return memory.reaches_goal ? RouteStatus::found : RouteStatus::unreachable;
    }

    // Runs only the first stage. Nothing if the body fits nowhere.
    [[nodiscard]] std::optional<V> leave_start() const {
        while (memory.stage == Stage::leaving_start) advance();
        return memory.start == none ? std::nullopt : std::optional(V(records[memory.start].point));
    }

    // Slides a point toward another for as long as that brings it nearer. Calls visit(point) for each corner.
    template <std::invocable<Point> Visit>
    Point slide_toward(Point point, Point aim, const Visit& visit) const {
        constexpr int most_slides = 8;
        const T radius = cells.radius();
        Point normal(0);
        Point normal_before(0);
        for (int slide = 0; slide < most_slides; ++slide) {
            const Point way = slide_along(aim - point, normal, normal_before);
            budget -= work::long_cast;
            const auto hit = cast(solids, Sweep<V>{V(point), V(point + way), radius});
            // It stops a little off the surface, so that it can slide along that.
            const Point next =
                rounded<V>(hit ? point + unit(way) * static_cast<double>(hit->distance) +
                                     Point(hit->normal * (skin(radius) / 4 + resolution(hit->point)))
                               : point + way);
            const bool gains = magnitude(aim - next) < magnitude(aim - point) - skin(memory.cells.radius);
            if (gains && cells.is_clear(point, next)) visit(point = next);
            if (!hit && !gains) break;
            normal_before = hit ? normal : Point(0);
            normal = hit ? Point(hit->normal) : Point(0);
        }
        return point;
    }

private:
    [[nodiscard]] Point end(std::size_t side) const {
        return Point(side == 0 ? query.start.point : query.goal.point);
    }

    void begin_with(T room) const {
        cells.begin(end(0), end(1), static_cast<double>(query.radius + room), magnitude(end(1) - end(0)));
        for (std::size_t side = 0; side < 2; ++side) memory.sides[side].restart(end(1 - side));
        memory.route.points.clear();
        memory.stage = Stage::leaving_start;
        memory.is_flooding = false;
        memory.wants_room = room > 0;
        memory.reaches_goal = true;
        memory.start = none;
    }

    void advance() const {
        if (memory.stage == Stage::tightening) {
            if (!Tightener<V>{cells, memory.route}.advance()) memory.stage = Stage::done;
        } else if (records.size() > most_records) {
            end_at_nearest();
        } else if (memory.stage == Stage::searching) {
            take_edge();
        } else {
            leave_end(memory.stage == Stage::leaving_start ? 0 : 1);
        }
    }

    // Gives a side a root: its end, a place that this is pushed to, or else the nearest cell with room.
    void leave_end(std::uint8_t side) const {
        if (std::exchange(memory.is_flooding, true)) return flood(side);
        constexpr int most_pushes = 16;
        const auto place = cells.pushed_out(end(side), skin(cells.radius()), most_pushes, unlimited<double>);
        memory.flood.clear();
        const Id cell = cells.at(end(side));
        records[cell].floods |= static_cast<std::uint8_t>(1U << side);
        memory.flood.push({0, cell});
        if (place && contains(memory.cells.region, *place)) plant(side, cells.add_point(*place));
    }

    void flood(std::uint8_t side) const {
        if (memory.flood.is_empty()) return end_at_nearest();
        const Id id = memory.flood.pop().to;
        const auto bit = static_cast<std::uint8_t>(1U << side);
        cells.for_each_touching(Cube(records[id].cell), [&](Id next) {
            if ((records[next].floods & bit) != 0) return;
            records[next].floods |= bit;
            memory.flood.push({static_cast<float>(magnitude(records[next].point - end(side))), next});
        });
        if (records[id].side != side && cells.has_room(id)) plant(side, id);
    }

    void plant(std::uint8_t side, Id root) const {
        if (records[root].side != Record::no_side) return join({root, none});
        if (side == 0) {
            memory.start = root;
            memory.is_flooding = false;
        }
        memory.stage = side == 0 ? Stage::leaving_goal : Stage::searching;
        if (side == 1 && cells.is_clear(records[memory.start].point, records[root].point))
            return join({memory.start, root});
        search.plant(side, root);
    }

    void take_edge() const {
        const auto& [forward, backward] = memory.sides;
        if (forward.open.is_empty()) return end_at_nearest();
        if (backward.open.is_empty()) return void(memory.stage = Stage::leaving_goal);
        if (const auto meeting = search.advance(forward.reached <= backward.reached ? 0 : 1)) join(*meeting);
    }

    void end_at_nearest() const {
        Id best = memory.start;
        for (Id id = 0; id < records.size() && best != none; ++id) {
            if (records[id].side == 0 &&
                squared(records[id].point - end(1)) < squared(records[best].point - end(1)))
                best = id;
        }
        budget -= std::ssize(records) / 8;
        join({best, none});
    }

    // Makes the route from the last record on each side.
    void join(std::array<Id, 2> last) const {
        std::vector<Point>& points = memory.route.points;
        for (Id id = last[0]; id != none; id = records[id].parent) points.push_back(records[id].point);
        std::reverse(points.begin(), points.end());
        for (Id id = last[1]; id != none; id = records[id].parent) points.push_back(records[id].point);
        memory.reaches_goal = !points.empty() && leads_to_goal(points.back());
        if (!memory.reaches_goal && !points.empty()) {
            slide_toward(points.back(), end(1), [&](Point corner) { points.push_back(corner); });
            memory.reaches_goal = leads_to_goal(points.back());
        }
        const bool leaves_start =
            !points.empty() && solids.is_clear(query.start.point, V(points[0]), query.radius);
        if (memory.wants_room && !(memory.reaches_goal && leaves_start)) return begin_with(0);
        memory.route.begin();
        memory.stage = Stage::tightening;
    }

    // The goal may be nearer to a wall than the rest of the route.
    [[nodiscard]] bool leads_to_goal(Point point) const {
        const auto margin = route_margin(solids, query.goal.point, query.radius);
        return margin && solids.is_clear(V(point), query.goal.point, query.radius + *margin);
    }
};

template <Vector3 V, RouteItem<V> Item>
RouteStatus read_route(const Query<V>& query, const FinderMemory& memory, std::vector<Item>& route) {
    route.clear();
    route.reserve(usual_route_size);
    append<V>(route, {query.start.point});
    const auto add = [&](V point) {
        if (point != point_of(route.back())) append<V>(route, {point});
    };
    for (const Point& point : memory.route.points) add(V(point));
    if (memory.reaches_goal) add(query.goal.point);
    if (route.size() == 1) append<V>(route, {query.start.point});
    return memory.reaches_goal ? RouteStatus::found : RouteStatus::unreachable;
}

}  // namespace steer::detail::inline STEER_ISA::volume
