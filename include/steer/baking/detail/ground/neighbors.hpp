#pragma once

// Joins each span to those beside it, and takes out what is no ground for how it lies among them.

#include <array>
#include <utility>
#include <vector>

#include <steer/baking/detail/ground/spans.hpp>

namespace steer::detail::inline STEER_ISA::baking {

inline std::size_t opposite(std::size_t side) { return side ^ 2; }

// Floors have grown, so wherever the ground goes on into the next cell, some floor is in both.
inline void join_spans(Spans& spans, WorkMeter& work) {
    const auto join = [&](Id id, std::size_t side) {
        const Id cell = cell_beside(spans[id].cell, side);
        if (cell == none) return;
        for (const Id floor : spans[id].floors.of(spans.floors)) {
            for (Id other = spans.lists.starts[cell]; other < spans.lists.starts[cell + 1]; ++other) {
                const std::span<const Id> floors = spans[other].floors.of(spans.floors);
                work.done += floors.size();
                if (spans[other].beside[opposite(side)] != none || !is_among(floor, floors)) continue;
                spans[id].beside[side] = other;
                spans[other].beside[opposite(side)] = id;
                return;
            }
        }
    };
    for (Id id = 0; id < spans.size() && !work.is_over(); ++id) {
        join(id, 1);
        join(id, 2);
    }
}

// Whether a floor is out of reach from a span's foot, though steps lead up to it.
inline bool is_too_sheer(const Surface& upper, const Surface& lowest, const ConvexPolygon& foot,
                         const Rules& rules) {
    return any_of(foot, [&](const Point3& corner) {
        const Point nearest = mesh::nearest_in(upper.outline(), Point(corner));
        const double run = greater(mesh::distance_between(nearest, Point(corner)) - floor_growth, 0);
        return upper.height_at(nearest) - lowest.height_at(Point(corner)) >
               1.1 * rules.step + run * greater(rules.slope, 1);
    });
}

// Steps that are each low enough may still be as sheer as a ladder, as on a molding. The edge of the one that
// is out of reach becomes a wall.
inline void close_sheer_steps(Spans& spans, const Columns& columns, const Rules& rules, WorkMeter& work) {
    constexpr int most_cells = 2;
    std::vector<std::pair<Id, Id>> closed;  // a span, and its floor
    const auto close_in = [&](Id id, const Span& from) {
        if (spans[id].heights.high - from.heights.low <= rules.highest_step()) return false;
        const std::size_t before = closed.size();
        for (const Id floor : spans[id].floors.of(spans.floors)) {
            const Surface& upper = columns.surfaces[floor];
            if (floor != from.lowest_floor && upper.heights.high - from.heights.low > rules.highest_step() &&
                work.afford(16) &&
                is_too_sheer(upper, columns.surfaces[from.lowest_floor], spans.outline(from.foot, from.cell),
                             rules))
                closed.emplace_back(id, floor);
        }
        return closed.size() > before;
    };
    for (Id first = 0; first < spans.size(); ++first) {
        if (close_in(first, spans[first]) || spans[first].solid.count > 0) continue;
        for (std::size_t side = 0; side < 4; ++side) {
            Id id = spans[first].beside[side];
            for (int cells = 0; cells < most_cells && id != none && spans[id].solid.count == 0 &&
                                !close_in(id, spans[first]);
                 ++cells)
                id = spans[id].beside[side];
        }
    }
    Hull hull;
    for (const auto& [id, floor] : closed) {
        Span& span = spans[id];
        hull.add(spans.outline(span.solid, span.cell));
        hull.add(columns.surfaces[floor].grown_within(ConvexPolygon(box_of(span.cell))));
        spans.set_solid(span, hull.take());
    }
}

// Drops the spans that are far from any roomy one, such as those on a rail.
inline void drop_narrow_spans(Spans& spans, const Rules& rules) {
    const auto is_near_room = [&](const Span& span) {
        return span.is_roomy || any_of(span.beside, [&](Id id) { return id != none && spans[id].is_roomy; });
    };
    std::vector<Id> dropped;
    for (Id id = 0; id < spans.size(); ++id) {
        if (!is_near_room(spans[id]) &&
            !any_of(spans[id].beside, [&](Id other) { return other != none && is_near_room(spans[other]); }))
            dropped.push_back(id);
    }
    for (const Id id : dropped) {
        Span& span = spans[id];
        if (rules.explains)
            spans.left_out.push_back({span.cell, span.heights.high, LeftOutReason::too_narrow});
        span.cell = none;
        for (std::size_t side = 0; side < 4; ++side) {
            if (span.beside[side] != none) spans[span.beside[side]].beside[opposite(side)] = none;
        }
    }
}

}  // namespace steer::detail::inline STEER_ISA::baking
