#pragma once

// Weighted A* from both ends, which casts an edge only when its turn comes (Cohen, Phillips and Likhachev,
// "Planning Single-arm Manipulations with n-Arm Robots", 2014). A search from one end alone would flood all
// the open space around a goal that is sealed off, or that lies deep in a hull.

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include <steer/navigation/detail/volume/cells.hpp>

namespace steer::detail::inline STEER_ISA::volume {

struct Edge {
    float estimate;
    Id to;
    Id from = none;
};

// The least estimate first. The order is total, so every platform breaks ties alike.
class EdgeQueue {
public:
    [[nodiscard]] bool is_empty() const { return heap_.empty(); }
    void clear() { heap_.clear(); }

    void push(const Edge& edge) {
        heap_.push_back(edge);
        std::push_heap(heap_.begin(), heap_.end(), Follows{});
    }

    Edge pop() {
        std::pop_heap(heap_.begin(), heap_.end(), Follows{});
        const Edge edge = heap_.back();
        heap_.pop_back();
        return edge;
    }

private:
    struct Follows {
        bool operator()(const Edge& a, const Edge& b) const {
            return a.estimate != b.estimate ? a.estimate > b.estimate
                                            : std::tie(a.to, a.from) > std::tie(b.to, b.from);
        }
    };

    std::vector<Edge> heap_;
};

struct Side {
    EdgeQueue open{};
    Point aim{0};
    std::size_t reached = 0;

    void restart(Point new_aim) {
        open.clear();
        aim = new_aim;
        reached = 0;
    }
};

// The two sides of a search. Side 0 grows from the start, and side 1 from the goal.
template <Vector3 V>
struct CellSearch {
    const Cells<V>& cells;
    std::array<Side, 2>& sides;
    double reach = unlimited<double>;  // from its aim, beyond which a side leaves cells out
    std::vector<Record>& records = cells.memory.records;

    // Makes a record the root of a side, or another one.
    void plant(std::uint8_t side, Id root) const { reach_record(side, root, none); }

    // Takes a side's next edge, of which there must be one. Returns the last record on each side if they
    // meet.
    [[nodiscard]] std::optional<std::array<Id, 2>> advance(std::uint8_t side) const {
        auto [estimate, to, from] = sides[side].open.pop();
        cells.budget -= 1;
        if (records[to].side == side || !cells.has_room(to)) return std::nullopt;
        if (!cells.is_surely_clear(records[from], records[to], length_between(from, to)) &&
            !cells.is_clear(records[from].point, records[to].point)) {
            if (!cells.bends_between(records[from], records[to])) return std::nullopt;
            for (const Point& bend : cells.memory.bends) {
                records.push_back({.point = bend});
                from = link(side, static_cast<Id>(records.size() - 1), from);
            }
        }
        if (records[to].side != Record::no_side)
            return side == 0 ? std::array{from, to} : std::array{to, from};
        reach_record(side, to, from);
        return std::nullopt;
    }

private:
    // Of the distance that is left from a cell. Most small cells only line the walls, so the longer a search
    // takes, the more they wait for the large ones.
    [[nodiscard]] double weight(std::uint8_t side, const Record& record) const {
        constexpr double least_weight = 1.2;
        constexpr double long_search = 1500;  // cells
        const double smallness = cells.memory.least_size / record.cell.size;
        const double effort = lesser(static_cast<double>(sides[side].reached) / long_search, 8);
        return least_weight + smallness * (0.2 + smallness * effort);
    }

    [[nodiscard]] double length_between(Id a, Id b) const {
        return std::sqrt(squared(records[a].point - records[b].point));
    }

    Id link(std::uint8_t side, Id id, Id parent) const {
        records[id].side = side;
        records[id].parent = parent;
        records[id].cost =
            parent == none ? 0 : records[parent].cost + static_cast<float>(length_between(parent, id));
        return id;
    }

    void reach_record(std::uint8_t side, Id id, Id parent) const {
        link(side, id, parent);
        ++sides[side].reached;
        const Record from = records[id];
        cells.for_each_touching(from.cell, [&](Id next) {
            Record& to = records[next];
            if (to.side == side || to.room == Record::Room::lacking) return;
            const double length = std::sqrt(squared(to.point - from.point));
            const float cost = from.cost + static_cast<float>(length);
            if (cost >= to.sure_cost[side]) return;
            if (cells.is_surely_clear(from, to, length)) to.sure_cost[side] = cost;
            const double left = std::sqrt(squared(to.point - sides[side].aim));
            if (left - to.cell.to_corner() > reach) return;
            const float rest =
                to.side == Record::no_side ? static_cast<float>(weight(side, to) * left) : to.cost;
            sides[side].open.push({cost + rest, next, id});
        });
    }
};

}  // namespace steer::detail::inline STEER_ISA::volume
