#pragma once

// The graph that one body is searched on: the octree's cells, each joined to all that touch it.
//
// One convex solid can always be flown around, and only a gap between two can be narrow. So a cell is split
// only while such a gap is near it, as a mesh is sized by the local feature size (Ruppert, "A Delaunay
// Refinement Algorithm for Quality 2-Dimensional Mesh Generation", 1995). A wall of any size then costs cells
// only at its corners. The smallest cells are under a body's width, and their points are pushed off the
// solids, so they find gaps that the body only just fits.

#include <array>
#include <optional>
#include <vector>

#include <steer/geometry/detail/push_out.hpp>
#include <steer/navigation/detail/budget.hpp>
#include <steer/navigation/detail/volume/octree.hpp>

namespace steer::detail::inline STEER_ISA::volume {

// What each kind of work takes from a budget.
namespace work {
inline constexpr Budget cell = 8;  // for a first look at it, which may have to measure it
inline constexpr Budget neighbors = 24;
inline constexpr Budget cast = 16;
inline constexpr Budget long_cast = 48;
}  // namespace work

// What a search knows of a cell, or of a point that it has added.
struct Record {
    enum class Room : std::uint8_t { unknown, some, lacking };
    static constexpr std::uint8_t no_side = 2;

    Point point{0};  // where the body passes
    Cube cell{};
    float clearance = 0;  // no solid is nearer to the point
    float cost = 0;       // of the way from its side's root
    std::array<float, 2> sure_cost{unlimited<float>,
                                   unlimited<float>};  // by side, over edges that need no cast
    Id parent = none;
    Room room = Room::some;
    std::uint8_t side = no_side;  // that has reached it
    std::uint8_t floods = 0;      // a bit for each that has met it
};

struct CellMemory {
    Octree octree{};
    std::vector<Record> records{};  // in the order in which they were met, so no id depends on the cache
    std::vector<Point> bends{};

    double radius = 0;      // with the room that routes keep
    double least_size = 0;  // of a cell
    // Cells shrink toward these two, down to `end_size`. So they are never large for the way that is left.
    std::array<Point, 2> ends{};
    double end_size = 0;
    Box<Point> region{};  // that has all cells
};

template <Vector3 V>
struct Cells {
    using T = Scalar<V>;

    const Solids<V>& solids;
    CellMemory& memory;
    Budget& budget;

    // `scale` is about the length of the way.
    void begin(Point start, Point goal, double radius, double scale) const {
        const Box<V> extent = solids.extent();
        const Box<Point> all =
            merged(merged<Point>({start, start}, {goal, goal}),
                   extent.min.x <= extent.max.x ? Box<Point>{Point(extent.min), Point(extent.max)}
                                                : Box<Point>{start, start});
        const auto rounding = static_cast<double>(resolution(V(start)) + resolution(V(goal)));
        const double least_size =
            greater(greater(radius > 0 ? 2 * radius : scale / 64, 16 * rounding), 1e-30);
        memory.region = expanded(all, largest_component(all.max - all.min) / 8 + scale + 4 * least_size);
        memory.octree.prepare(solids, memory.region);
        memory.records.clear();
        memory.radius = radius + 2 * skin(radius) + 2 * rounding;
        memory.least_size = memory.octree.size_within(least_size);
        memory.ends = {start, goal};
        memory.end_size = greater(scale / 4, memory.least_size);
    }

    [[nodiscard]] T radius() const { return static_cast<T>(memory.radius); }

    // Calls visit(id) for a cell and for each that touches it.
    template <std::invocable<Id> Visit>
    void for_each_touching(const Cube& cell, const Visit& visit) const {
        budget -= work::neighbors;
        const Box<Point> box = expanded(cell.box(), cell.size > 0 ? memory.least_size / 4 : 0);
        const Box<Point> within{(glm::max)(box.min, memory.region.min),
                                (glm::min)(box.max, memory.region.max)};
        descend(0, memory.octree.root, within, visit);
    }

    // The cell that holds a point of the region.
    [[nodiscard]] Id at(Point point) const {
        Id found = 0;
        for_each_touching({point, 0}, [&](Id id) { found = id; });
        return found;
    }

    // A record for a point where the body fits.
    [[nodiscard]] Id add_point(Point point) const {
        const Cube cell = memory.records[at(point)].cell;
        memory.records.push_back({point, cell});
        return static_cast<Id>(memory.records.size() - 1);
    }

    // Whether the body fits in a cell. It may move the cell's point.
    [[nodiscard]] bool has_room(Id id) const {
        Record& record = memory.records[id];
        if (record.room == Record::Room::unknown) {
            const auto place = free_point(record.point, record.cell.to_corner());
            record.room = place ? Record::Room::some : Record::Room::lacking;
            record.point = place.value_or(record.point);
        }
        return record.room == Record::Room::some;
    }

    // Whether the empty balls around two points leave a way between them.
    [[nodiscard]] bool is_surely_clear(const Record& a, const Record& b, double length) const {
        const auto free_run = [&](const Record& record) {
            return std::sqrt(
                greater(square(static_cast<double>(record.clearance)) - square(memory.radius), 0));
        };
        return free_run(a) + free_run(b) > length;
    }

    [[nodiscard]] bool is_clear(Point from, Point to) const {
        budget -= work::cast;
        return solids.is_clear(V(from), V(to), radius());
    }

    // Finds a way between two records that are not in plain sight, as through a tight hatch. It leaves the
    // corners in `memory.bends`.
    [[nodiscard]] bool bends_between(const Record& a, const Record& b) const {
        constexpr int most_halvings = 4;
        if (lesser(a.cell.size, b.cell.size) > memory.least_size) return false;
        budget -= work::cast;
        memory.bends.clear();
        return solids.is_clear(V(a.point), V(b.point), radius() / 8) && bend(a.point, b.point, most_halvings);
    }

    // A place for the body within a distance of a point. It has room to spare if that is easy to find.
    [[nodiscard]] std::optional<Point> free_point(Point point, double distance) const {
        for (const auto& [spare, pushes] : {std::pair(radius() / 4, 3), std::pair(radius() / 64, 10)}) {
            if (const auto place = pushed_out(point, spare, pushes, distance)) return place;
        }
        return std::nullopt;
    }

    // Pushes a point off each solid that the body would touch there, until it has `spare` room from that one.
    [[nodiscard]] std::optional<Point> pushed_out(Point point, T spare, int most_pushes,
                                                  double distance) const {
        const auto push = [&](V /*position*/, const Hit<V>& hit) {
            budget -= work::cast;
            return hit.point + hit.normal * (radius() + spare + resolution(hit.point));
        };
        const auto place = push_out(solids, V(rounded<V>(point)), radius(), most_pushes, push);
        return place && magnitude(Point(*place) - point) <= distance ? std::optional(Point(*place))
                                                                     : std::nullopt;
    }

private:
    [[nodiscard]] bool bend(Point from, Point to, int halvings) const {
        const auto middle = halvings > 0 ? free_point((from + to) / 2.0, memory.least_size) : std::nullopt;
        if (!middle || !(is_clear(from, *middle) || bend(from, *middle, halvings - 1))) return false;
        memory.bends.push_back(*middle);
        return is_clear(*middle, to) || bend(*middle, to, halvings - 1);
    }

    template <class Visit>
    void descend(Id node, const Cube& cell, const Box<Point>& box, const Visit& visit) const {
        if (memory.octree.meet(node)) look_at(node, cell);
        if (const Id record = memory.octree.nodes[node].record; record != none) return visit(record);
        // A bit for each child that the box reaches.
        const auto reached = [&](glm::length_t axis, unsigned low_children) {
            return (box.min[axis] < cell.center[axis] ? low_children : 0U) |
                   (box.max[axis] >= cell.center[axis] ? ~low_children : 0U);
        };
        const Id first = memory.octree.children_of(node);
        for (unsigned children = reached(0, 0x55) & reached(1, 0x33) & reached(2, 0x0f) & 0xff; children != 0;
             children &= children - 1) {
            const auto child = static_cast<unsigned>(std::countr_zero(children));
            descend(first + child, cell.child(child), box, visit);
        }
    }

    // Gives a cell a record, or none if it is to be split.
    STEER_RARE void look_at(Id node, const Cube& cell) const {
        memory.octree.nodes[node].record = none;
        const double to_end =
            lesser(squared(cell.center - memory.ends[0]), squared(cell.center - memory.ends[1]));
        if (cell.size > memory.end_size && to_end < square(cell.size)) return;

        budget -= work::cell;
        const Surroundings<double> around = memory.octree.measure(solids, node, cell);
        const bool is_filled = around.nearest + cell.to_corner() < memory.radius;
        const bool is_smallest = cell.size <= memory.least_size;
        const double reach = memory.radius + cell.size;
        // Among voxels alone, a smaller cell than one of those would show nothing new.
        const bool is_voxel = cell.size <= memory.octree.base_size() && around.off_grid >= reach;
        if (around.second < reach && !is_filled && !is_smallest && !is_voxel) return;

        Record record{rounded<V>(cell.center), cell, static_cast<float>(greater(around.nearest, 0))};
        if (around.nearest < memory.radius)
            record.room = is_smallest && !is_filled ? Record::Room::unknown : Record::Room::lacking;
        memory.octree.nodes[node].record = static_cast<Id>(memory.records.size());
        memory.records.push_back(record);
    }
};

}  // namespace steer::detail::inline STEER_ISA::volume
