#pragma once

// Bakes the ground of one tile. Cells tell floors apart and close steps, and the real triangles give the
// outlines, in the spirit of NEOGEN (Oliva and Pelechano, 2013). Nothing is eroded, so one bake serves every
// radius.

#include <optional>
#include <utility>
#include <vector>

#include <steer/baking/detail/ground/heights.hpp>
#include <steer/baking/detail/ground/layer_painter.hpp>
#include <steer/baking/detail/ground/layering.hpp>
#include <steer/baking/detail/ground/regions.hpp>
#include <steer/baking/detail/ground/span_finder.hpp>
#include <steer/baking/detail/ground/walkable.hpp>

namespace steer::detail::inline STEER_ISA::baking {

struct TileGround {
    std::vector<mesh::BakedLayer> layers{};
    std::vector<LeftOutCell> left_out{};
};

// Nothing if the tile has too much in it.
inline std::optional<TileGround> bake_ground(const Soup& soup, TileKey tile, const TileInput& input,
                                             const Rules& rules) {
    WorkMeter work{200'000'000};
    Columns columns = columns_of(soup, tile, input, rules, work);
    if (work.is_over()) return std::nullopt;
    mark_walkable(columns, rules, work);
    Spans spans = SpanFinder(columns, rules, work).find();
    join_spans(spans, work);
    close_sheer_steps(spans, columns, rules, work);
    drop_narrow_spans(spans, rules);
    const Id layer_count = Layering(spans, work).sort();

    TileGround ground;
    for (const BorderTracer tracer(spans, layer_count); const std::vector<Border>& borders : tracer.layers) {
        LayerPainter painted(borders, work);
        if (work.is_over()) return std::nullopt;
        drop_islands(painted.mesh, painted.portals);
        merge_bands(painted.mesh);
        ground.layers.push_back(open_part_of(painted.mesh));
        ground.layers.back().portals = std::move(painted.portals);
    }
    HeightCutter(columns, spans, rules, work).add_floors(ground.layers);
    if (work.is_over()) return std::nullopt;
    std::erase_if(ground.layers, [](const mesh::BakedLayer& layer) { return layer.floors.empty(); });
    ground.left_out = std::move(spans.left_out);
    std::erase_if(ground.left_out, [](const LeftOutCell& each) { return is_in_margin(each.cell); });
    return ground;
}

}  // namespace steer::detail::inline STEER_ISA::baking
