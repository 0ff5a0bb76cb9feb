#pragma once

// Makes a span of each floor that has any room, with its solid part, its headrooms and its areas.

#include <utility>

#include <steer/baking/detail/ground/inside.hpp>
#include <steer/baking/detail/ground/overhead.hpp>
#include <steer/baking/detail/ground/spans.hpp>

namespace steer::detail::inline STEER_ISA::baking {

class SpanFinder {
public:
    SpanFinder(const Columns& columns, const Rules& rules, WorkMeter& work)
        : columns_(columns),
          rules_(rules),
          floors_(columns, rules, work),
          overhead_(columns, rules, work),
          inside_(columns) {}

    Spans find() {
        for (Id cell = 0; cell < cell_count; ++cell) {
            floors_.for_each_floor(cell, [&](const Floor& floor) { add_span(cell, floor); });
            spans_.lists.close();
            if (rules_.explains) note_steep_pieces(cell);
        }
        return std::move(spans_);
    }

private:
    void add_span(Id cell, const Floor& floor) {
        constexpr double least_share = 1e-4;
        const auto leave_out = [&](LeftOutReason reason) {
            if (rules_.explains) spans_.left_out.push_back({cell, floor.heights.high, reason});
        };
        if (!overhead_.add_solids(cell, floor, hull_)) return leave_out(LeftOutReason::no_headroom);
        bool is_inside = false;
        inside_.for_each_corner_inside(cell, floor.heights.high + rules_.highest_step(), [&](Point corner) {
            hull_.add(corner);
            is_inside = true;
        });
        for (const ConvexPolygon& hole : floor.holes) hull_.add(hole);
        Span span{.cell = cell, .heights = floor.heights};
        const ConvexPolygon solid = take_hull(cell);
        if (!solid.is_empty() && spans_.set_solid(span, solid) < least_share)
            return leave_out(is_inside             ? LeftOutReason::inside_solid
                             : floor.holes.empty() ? LeftOutReason::no_headroom
                                                   : LeftOutReason::too_narrow);

        span.floors = {static_cast<Id>(spans_.floors.size()), static_cast<Id>(floor.surfaces.size())};
        for (const Id surface : floor.surfaces) spans_.floors.push_back(surface);
        span.lowest_floor = floor.treads.back().surface;
        span.foot = floor.treads.size() == 1 ? Spans::whole_cell
                                             : spans_.add_outline(floor.treads.back().outline, cell);
        span.stains.first = static_cast<Id>(spans_.stains.size());
        if (!is_in_margin(cell)) {
            for (const auto& [headroom, outline] : overhead_.find_bands(cell, floor, solid))
                add_stain({Paint::Kind::headroom, static_cast<std::uint8_t>(headroom)}, outline, cell);
            add_areas(cell, floor);
        }
        span.stains.count = static_cast<Id>(spans_.stains.size()) - span.stains.first;
        spans_.lists.items.push_back(span);
    }

    ConvexPolygon take_hull(Id cell) {
        if (hull_.is_empty()) return {};
        ConvexPolygon hull = hull_.take();
        hull.keep_in(box_of(cell));
        return hull;
    }

    void add_stain(Paint paint, ConvexPolygon outline, Id cell) {
        outline.keep_in(box_of(cell));
        const Slice slice =
            outline.area() > cell_area - 1 ? Spans::whole_cell : spans_.add_outline(outline, cell);
        if (slice.count > 0) spans_.stains.push_back({paint, slice});
    }

    // An area reaches as far as its floors have grown, so it spans their cracks.
    void add_areas(Id cell, const Floor& floor) {
        const auto area_of = [&](const Tread& tread) { return columns_.surfaces[tread.surface].area; };
        std::uint64_t done = mesh::area_bit(0);
        for (const Tread& first : floor.treads) {
            const std::uint8_t area = area_of(first);
            if ((std::exchange(done, done | mesh::area_bit(area)) & mesh::area_bit(area)) != 0) continue;
            for (const Tread& tread : floor.treads) {
                if (area_of(tread) == area) hull_.add(tread.outline);
            }
            add_stain({Paint::Kind::area, area}, hull_.take(), cell);
        }
    }

    void note_steep_pieces(Id cell) {
        for (const Piece& piece : columns_.pieces[cell]) {
            const Surface& surface = columns_.surface_of(piece);
            if (surface.kind == Surface::Kind::steep && !piece.is_walkable &&
                surface.holds(center(box_of(cell)), floor_growth))
                spans_.left_out.push_back({cell, piece.heights.high, LeftOutReason::too_steep});
        }
    }

    const Columns& columns_;
    const Rules& rules_;
    FloorStack floors_;
    Overhead overhead_;
    InsideTest inside_;
    Hull hull_;
    Spans spans_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
