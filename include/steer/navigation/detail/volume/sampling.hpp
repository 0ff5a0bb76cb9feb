#pragma once

// A random place that a body can reach. It floods the cells within the distance, and draws points until one
// has room and is in sight of such a cell.

#include <optional>

#include <steer/core/random.hpp>
#include <steer/navigation/detail/volume/finder.hpp>

namespace steer::detail::inline STEER_ISA::volume {

// The body must fit at `start`.
template <Vector3 V>
std::optional<V> draw_place(const Solids<V>& solids, V start, const Sphere<V>& within, Scalar<V> radius,
                            FinderMemory& memory, Random& random) {
    constexpr int most_draws = 1024;
    const Point center(within.center);
    const auto distance = static_cast<double>(within.radius);
    Budget budget = no_budget;
    const Cells<V> cells{solids, memory.cells, budget};
    const std::vector<Record>& records = memory.cells.records;
    cells.begin(Point(start), center, static_cast<double>(radius), distance);
    memory.sides[0].restart(center);
    const CellSearch<V> search{cells, memory.sides, distance};
    search.plant(0, cells.add_point(Point(start)));
    while (!memory.sides[0].open.is_empty() && records.size() < most_records) std::ignore = search.advance(0);

    // A cell without a point of its own may still have room, beside one that was reached.
    Box<Point> box = nowhere<Point>();
    for (const Record& record : records) {
        if (record.side == 0) box = merged(box, expanded(record.cell.box(), record.cell.size));
    }
    box = {(glm::max)(box.min, center - distance), (glm::min)(box.max, center + distance)};
    for (int draw = 0; draw < most_draws; ++draw) {
        const V place(random.uniform(box.min, box.max));
        if (magnitude(place - within.center) > within.radius || nearest(solids, place, cells.radius()))
            continue;
        bool is_in_sight = cells.is_clear(Point(start), Point(place));
        cells.for_each_touching(Cube(records[cells.at(Point(place))].cell), [&](Id id) {
            is_in_sight =
                is_in_sight || (records[id].side == 0 && cells.is_clear(records[id].point, Point(place)));
        });
        if (is_in_sight) return place;
    }
    return std::nullopt;
}

}  // namespace steer::detail::inline STEER_ISA::volume
