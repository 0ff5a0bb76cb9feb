#pragma once

// A view of the level that only searches use. It has the stationary agents cut out, which change the widths
// of gaps. And it stays as it is while a search runs on it, so a long search ends however often the level
// changes. It catches up only when a search needs that, under the budget, so it costs an edit nothing.

#include <cstdint>
#include <optional>

#include <steer/navigation/detail/mesh/view.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct SearchView {
    std::uint32_t obstacle_mask = all_layers;
    std::uint32_t stationary_mask = 0;
    mesh::View<V> view{};
    std::optional<WaypointGraph<V>> graph{};
    LevelStamp stamp{};            // of the level as it shows it
    std::uint64_t as_of_step = 0;  // the same, as a step
    bool is_catching_up = false;

    // Goes on until it shows the level as of a step, or later. False if the budget ends first. `level` is an
    // agent's own planner.
    bool catch_up(const Planner<V>& level, std::uint64_t needed_step, std::uint64_t step, Budget& budget) {
        const mesh::ViewSource<V> source{*level.world, all_layers,
                                         level.stationary ? *level.stationary : *level.obstacles,
                                         stationary_mask};
        if (is_catching_up && !view.resume(source, budget)) return false;
        is_catching_up = false;
        if (as_of_step >= needed_step) return true;

        as_of_step = step;
        stamp = level.stamp();
        if (!level.graph) graph.reset();
        if (level.graph && (!graph || graph->fingerprint() != stamp.graph)) graph = *level.graph;
        view.begin(source, budget);
        is_catching_up = !view.resume(source, budget);
        return !is_catching_up;
    }

    [[nodiscard]] Planner<V> planner(const Planner<V>& own) const {
        Planner<V> on_view = Planner<V>::on(view.world(), *own.filter, own.height);
        on_view.takes_links = own.takes_links;
        on_view.graph = graph ? &*graph : nullptr;
        return on_view;
    }
};

}  // namespace steer::detail::inline STEER_ISA
