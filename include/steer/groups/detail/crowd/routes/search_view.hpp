#pragma once

// A view of the level that only searches use. It has the stationary agents cut out, which change the widths
// of gaps. And it stays as it is while a search runs on it, so a long search ends however often the level
// changes. It catches up only when a search needs that, under the budget, so it costs an edit nothing.

#include <cstdint>
#include <optional>
#include <type_traits>

#include <steer/groups/detail/crowd/dimensions.hpp>
#include <steer/navigation/detail/mesh/view.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

// What `mesh::View` is on the ground. It has no cells to cut, so it catches up at once.
template <Vector3 V>
struct VolumeView {
    volume::Space<V> space{};
    Obstacles<V> stationary{};

    void catch_up(const Planner<V>& level) {
        space.update(*level.obstacles);
        space.copy_parts(*level.space);
        if (level.stationary && level.stationary->fingerprint() != stationary.fingerprint())
            stationary = *level.stationary;
    }

    void shift_origin(V origin) {
        space.shift_origin(origin);
        stationary.shift_origin(origin);
    }
};

template <Vector V>
struct SearchView {
    std::uint32_t obstacle_mask = all_layers;
    std::uint32_t stationary_mask = 0;
    std::conditional_t<Vector2<V>, mesh::View<Flat<V>>, VolumeView<Solid<V>>> view{};
    std::optional<WaypointGraph<V>> graph{};
    LevelStamp stamp{};            // of the level as it shows it
    std::uint64_t as_of_step = 0;  // the same, as a step
    bool is_catching_up = false;

    // Goes on until it shows the level as of a step, or later. False if the budget ends first. `level` is an
    // agent's own planner.
    bool catch_up(const Planner<V>& level, std::uint64_t needed_step, std::uint64_t step, Budget& budget) {
        if (is_catching_up && !resume(level, budget)) return false;
        is_catching_up = false;
        if (as_of_step >= needed_step) return true;
        as_of_step = step;
        stamp = level.stamp();
        if (!level.graph) graph.reset();
        if (level.graph && (!graph || graph->fingerprint() != stamp.graph)) graph = *level.graph;
        if constexpr (Vector2<V>) {
            view.begin(source_of(level), budget);
        } else {
            view.catch_up(level);
        }
        is_catching_up = !resume(level, budget);
        return !is_catching_up;
    }

    [[nodiscard]] Planner<V> planner(const Planner<V>& own) const {
        Planner<V> on_view;
        if constexpr (Vector2<V>) {
            on_view = Planner<V>::on(view.world(), *own.filter, own.height);
        } else {
            on_view = {.obstacles = &view.space.shapes,
                       .stationary = own.stationary ? &view.stationary : nullptr,
                       .stationary_mask = stationary_mask,
                       .space = &view.space,
                       .obstacle_mask = obstacle_mask};
        }
        on_view.takes_links = own.takes_links;
        on_view.graph = graph ? &*graph : nullptr;
        return on_view;
    }

private:
    [[nodiscard]] auto source_of(const Planner<V>& level) const {
        return mesh::ViewSource<V>{*level.world, all_layers,
                                   level.stationary ? *level.stationary : *level.obstacles, stationary_mask};
    }

    bool resume(const Planner<V>& level, Budget& budget) {
        if constexpr (Vector2<V>) return view.resume(source_of(level), budget);
        return true;
    }
};

}  // namespace steer::detail::inline STEER_ISA
