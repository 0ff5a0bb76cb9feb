#pragma once

// A span is one floor in one cell. A cell is smaller than any body, so all that is in the way there can be
// one convex polygon. That fills only corners which no body gets into, and leaves walls and doors exact.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/baking/detail/ground/columns.hpp>

namespace steer::detail::inline STEER_ISA::baking {

// A stretch of a list.
struct Slice {
    Id first = 0;
    Id count = 0;

    template <class Item>
    [[nodiscard]] std::span<const Item> of(const std::vector<Item>& items) const {
        return std::span(items).subspan(first, count);
    }
};

// What is painted on a layer, in the order of painting. Each headroom and each area has a value.
struct Paint {
    enum class Kind : std::uint8_t { ground, headroom, area };

    Kind kind = Kind::ground;
    std::uint8_t value = 0;

    bool operator==(const Paint&) const = default;
};

// The part of a span that has some paint.
struct Stain {
    Paint paint;
    Slice outline;
};

struct Span {
    Id cell = none;  // or none once it has been dropped
    Range heights{};
    Slice floors{};  // its surfaces, the highest first
    Slice solid{};   // these two are outlines
    Slice foot{};    // where its lowest floor shows
    Id lowest_floor = none;
    Slice stains{};
    bool is_roomy = true;                              // whether most of its cell is free
    std::array<Id, 4> beside{none, none, none, none};  // the span that it leads to across each side
    Id layer = none;
};

struct LeftOutCell {
    Id cell;
    double height;
    LeftOutReason reason;
};

struct Spans {
    static constexpr Slice whole_cell{0, 4};

    CellLists<Span> lists{};
    std::vector<Id> floors{};
    std::vector<Stain> stains{};
    // Outlines run counterclockwise, and are relative to their cells.
    std::vector<glm::ivec2> points{{0, 0}, {cell_size, 0}, {cell_size, cell_size}, {0, cell_size}};
    std::vector<LeftOutCell> left_out{};

    [[nodiscard]] Span& operator[](Id id) { return lists.items[id]; }
    [[nodiscard]] const Span& operator[](Id id) const { return lists.items[id]; }
    [[nodiscard]] Id size() const { return static_cast<Id>(lists.items.size()); }

    // Takes one that lies in the cell. It is empty if rounding leaves it no area.
    Slice add_outline(const ConvexPolygon& outline, Id cell) {
        const auto first = static_cast<Id>(points.size());
        const Point corner = box_of(cell).min;
        for (const Point3& point : outline) {
            const glm::ivec2 whole(Point(point) - corner + 0.5);
            if (points.size() == first || (whole != points.back() && whole != points[first]))
                points.push_back(whole);
        }
        if (points.size() < first + 3) points.resize(first);
        return {first, static_cast<Id>(points.size() - first)};
    }

    [[nodiscard]] ConvexPolygon outline(Slice slice, Id cell) const {
        ConvexPolygon polygon;
        for (const glm::ivec2 point : slice.of(points)) polygon.add({Point(point) + box_of(cell).min, 0});
        return polygon;
    }

    // Returns the share of its cell that is free.
    double set_solid(Span& span, const ConvexPolygon& solid) {
        constexpr double roomy_share = 0.7;
        const double free = 1 - solid.area() / cell_area;
        span.solid = add_outline(solid, span.cell);
        span.is_roomy = free >= roomy_share;
        return free;
    }
};

// A layer's span in a cell, or none.
inline Id span_on(const Spans& spans, Id layer, Id cell) {
    for (Id id = spans.lists.starts[cell]; id < spans.lists.starts[cell + 1]; ++id) {
        if (spans[id].layer == layer) return id;
    }
    return none;
}

}  // namespace steer::detail::inline STEER_ISA::baking
