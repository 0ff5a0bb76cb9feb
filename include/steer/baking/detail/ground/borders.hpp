#pragma once

// Traces the borders of a layer's ground, and of each paint on it, as closed loops.

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <vector>

#include <steer/baking/detail/ground/neighbors.hpp>

namespace steer::detail::inline STEER_ISA::baking {

// Its better side is on its left: the ground, or else what lacks the paint.
struct Border {
    Paint paint;
    bool is_portal;  // whether the ground goes on beyond it, in another layer or tile
    glm::ivec2 from;
    glm::ivec2 to;

    [[nodiscard]] auto key() const { return std::tuple(paint.kind, paint.value, from.y, from.x, to.y, to.x); }
};

// The stretch of a cell's side that an outline runs along, by the coordinate that changes there.
inline Range stretch_on(std::span<const glm::ivec2> outline, std::size_t side) {
    const glm::length_t along = side % 2 == 0 ? 0 : 1;
    const int at = side == 1 || side == 2 ? cell_size : 0;
    Range stretch;
    for (const glm::ivec2 point : outline) {
        if (point[1 - along] == at) stretch.include(point[along]);
    }
    return stretch;
}

class BorderTracer {
public:
    std::vector<std::vector<Border>> layers;  // each sorted by its key

    BorderTracer(const Spans& spans, Id layer_count) : layers(layer_count), spans_(spans) {
        for (const Span& span : spans.lists.items) {
            if (span.layer == none) continue;
            trace_ground(span);
            for (const Stain& stain : span.stains.of(spans.stains)) trace_stain(span, stain);
        }
        for (std::vector<Border>& borders : layers)
            std::sort(borders.begin(), borders.end(),
                      [](const Border& a, const Border& b) { return a.key() < b.key(); });
    }

private:
    void trace_ground(const Span& span) {
        add_inner_sides(span, {}, span.solid);
        for (std::size_t side = 0; side < 4; ++side) {
            const Span* other = span.beside[side] == none ? nullptr : &spans_[span.beside[side]];
            const bool is_foreign = other != nullptr && other->layer != span.layer;
            if (other && !is_foreign && other->solid.count == 0) continue;
            for_each_stretch(side, span.solid, other ? other->solid : Spans::whole_cell,
                             [&](glm::ivec2 from, glm::ivec2 to, bool is_solid, bool meets_solid) {
                                 if (!is_solid && (meets_solid || is_foreign))
                                     add(span, {{}, !meets_solid, from, to});
                             });
        }
    }

    void trace_stain(const Span& span, const Stain& stain) {
        add_inner_sides(span, stain.paint, stain.outline);
        for (std::size_t side = 0; side < 4; ++side) {
            Slice beyond;
            if (const Id other = span.beside[side]; other != none && spans_[other].layer == span.layer) {
                for (const Stain& each : spans_[other].stains.of(spans_.stains))
                    beyond = each.paint == stain.paint ? each.outline : beyond;
            }
            if (beyond.first == Spans::whole_cell.first && beyond.count > 0) continue;
            for_each_stretch(side, stain.outline, beyond,
                             [&](glm::ivec2 from, glm::ivec2 to, bool is_stained, bool goes_on) {
                                 if (is_stained && !goes_on) add(span, {stain.paint, false, to, from});
                             });
        }
    }

    // Those that do not run along a side of the cell.
    void add_inner_sides(const Span& span, Paint paint, Slice outline) {
        const std::span<const glm::ivec2> points = outline.of(spans_.points);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const glm::ivec2 from = points[i];
            const glm::ivec2 to = points[(i + 1) % points.size()];
            const auto is_on_side = [&](glm::length_t axis) {
                return from[axis] == to[axis] && from[axis] % cell_size == 0;
            };
            if (!is_on_side(0) && !is_on_side(1)) add(span, {paint, false, to, from});
        }
    }

    // Cuts a side of the cell wherever an outline in it or one in the next cell begins or ends. It calls
    // visit(from, to, is_in_own, is_in_other) for each stretch, which runs counterclockwise.
    template <std::invocable<glm::ivec2, glm::ivec2, bool, bool> Visit>
    void for_each_stretch(std::size_t side, Slice own, Slice other, const Visit& visit) const {
        const Range mine = stretch_on(own.of(spans_.points), side);
        const Range theirs = stretch_on(other.of(spans_.points), opposite(side));
        const auto point_at = [&](double along) {
            const int at = side == 1 || side == 2 ? cell_size : 0;
            return side % 2 == 0 ? glm::ivec2(along, at) : glm::ivec2(at, along);
        };
        for (double low = 0; low < cell_size;) {
            double high = cell_size;
            for (const double cut : {mine.low, mine.high, theirs.low, theirs.high})
                high = cut > low ? lesser(high, cut) : high;
            visit(point_at(side < 2 ? low : high), point_at(side < 2 ? high : low),
                  mine.low <= low && high <= mine.high, theirs.low <= low && high <= theirs.high);
            low = high;
        }
    }

    void add(const Span& span, Border border) {
        border.from += place_of(span.cell) * cell_size;
        border.to += place_of(span.cell) * cell_size;
        layers[span.layer].push_back(border);
    }

    const Spans& spans_;
};

// A point of a loop, and whether the side after it is a portal.
struct Corner {
    Point point;
    bool starts_portal;
};

using Loop = std::vector<Corner>;

// Takes the sorted borders of one paint. As many of them start at each point as end there.
inline std::vector<Loop> loops_of(std::span<const Border> borders) {
    std::vector<Loop> loops;
    std::vector<bool> is_used(borders.size());
    const auto next_from = [&](glm::ivec2 point) {
        auto at =
            static_cast<std::size_t>(std::partition_point(borders.begin(), borders.end(),
                                                          [&](const Border& border) {
                                                              return std::pair(border.from.y, border.from.x) <
                                                                     std::pair(point.y, point.x);
                                                          }) -
                                     borders.begin());
        while (at < borders.size() && borders[at].from == point && is_used[at]) ++at;
        return at < borders.size() && borders[at].from == point ? at : borders.size();
    };
    for (std::size_t first = 0; first < borders.size(); ++first) {
        if (is_used[first]) continue;
        Loop& loop = loops.emplace_back();
        for (std::size_t at = first; at < borders.size(); at = next_from(borders[at].to)) {
            is_used[at] = true;
            loop.push_back({Point(borders[at].from), borders[at].is_portal});
        }
    }
    return loops;
}

}  // namespace steer::detail::inline STEER_ISA::baking
