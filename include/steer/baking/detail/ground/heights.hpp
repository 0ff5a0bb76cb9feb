#pragma once

// Gives each layer the real triangles under it, for its heights. One that also runs above or far below other
// ground of the layer is cut to rectangles of cells that leave that out.

#include <array>
#include <utility>
#include <vector>

#include <steer/baking/detail/ground/spans.hpp>

namespace steer::detail::inline STEER_ISA::baking {

class HeightCutter {
public:
    HeightCutter(const Columns& columns, const Spans& spans, const Rules& rules, WorkMeter& work)
        : columns_(columns), spans_(spans), rules_(rules), work_(work) {}

    void add_floors(std::vector<mesh::BakedLayer>& layers) {
        std::vector<std::vector<std::pair<Id, Cells>>> uses(columns_.surfaces.size());  // layers, and where
        for (const Span& span : spans_.lists.items) {
            if (span.layer == none || layers[span.layer].faces.empty()) continue;
            for (const Id floor : span.floors.of(spans_.floors)) {
                auto& list = uses[floor];
                auto use = std::find_if(list.begin(), list.end(),
                                        [&](const auto& each) { return each.first == span.layer; });
                if (use == list.end()) use = list.insert(use, {span.layer, {}});
                use->second.include(place_of(span.cell));
            }
        }
        for (Id floor = 0; floor < uses.size(); ++floor) {
            for (const auto& [layer, cells] : uses[floor]) add_part(floor, layer, cells, layers[layer]);
        }
    }

private:
    // Both ends count.
    struct Cells {
        glm::ivec2 low{tile_cells};
        glm::ivec2 high{-1};

        void include(glm::ivec2 place) { *this = {(glm::min)(low, place), (glm::max)(high, place)}; }
    };

    void add_part(Id floor, Id layer, const Cells& cells, mesh::BakedLayer& target) {
        const Surface& surface = columns_.surfaces[floor];
        Cells used;
        bool is_misleading = false;
        for (glm::ivec2 place = cells.low; place.y <= cells.high.y && work_.afford(1); ++place.y) {
            for (place.x = cells.low.x; place.x <= cells.high.x; ++place.x) {
                const Box<Point> box = box_of(cell_at(place));
                const Id id = surface.holds(center(box), -cell_size / 2.0)
                                  ? span_on(spans_, layer, cell_at(place))
                                  : none;
                if (id == none) continue;
                if (is_among(floor, spans_[id].floors.of(spans_.floors))) {
                    used.include(place);
                } else {
                    const double depth = spans_[id].heights.low - surface.heights_in(box).high;
                    is_misleading = is_misleading || depth < 0 || depth > rules_.highest_step();
                }
            }
        }
        if (used.high.x < 0) return;
        if (!is_misleading) return add_triangles(surface, used, target);
        const glm::length_t axis = used.high.x - used.low.x > used.high.y - used.low.y ? 0 : 1;
        if (used.low == used.high) return add_triangles(surface, used, target);
        Cells first = used;
        Cells second = used;
        second.low[axis] = (first.high[axis] = (used.low[axis] + used.high[axis]) / 2) + 1;
        add_part(floor, layer, first, target);
        add_part(floor, layer, second, target);
    }

    static void add_triangles(const Surface& surface, const Cells& cells, mesh::BakedLayer& target) {
        const Box<Point> box{Point(cells.low * cell_size), Point((cells.high + 1) * cell_size)};
        ConvexPolygon part(surface.corners);
        part.keep_in(box);
        // Where only its growth reaches in, as across the border of a tile, that must do.
        if (part.area() < cell_size) {
            part = surface.grown_within(ConvexPolygon(box));
            for (Point3& point : part) point.z = surface.height_at(Point(point));
        }
        for (std::size_t i = 2; i < part.size(); ++i) {
            const Point a(part[0]);
            const Point b(part[i - 1]);
            const Point c(part[i]);
            // A sliver's slope would be all rounding.
            if (turn(a, b, c) > mesh::distance_between(a, b) + mesh::distance_between(a, c))
                target.floors.push_back({glm::vec3(part[0]), glm::vec3(part[i - 1]), glm::vec3(part[i])});
        }
    }

    const Columns& columns_;
    const Spans& spans_;
    const Rules& rules_;
    WorkMeter& work_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
