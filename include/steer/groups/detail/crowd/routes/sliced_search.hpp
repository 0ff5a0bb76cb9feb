#pragma once

// A crowd's one search, which may last for several steps and may serve several agents in a row. Its memory
// follows from the queries that it has served, so a save holds only those, and they are run again after a
// load.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
class SlicedSearch {
public:
    // Each query beyond so many starts afresh, which bounds the work of running them again.
    static constexpr std::size_t most_shared = 64;

    // Whether the planner has the level and the filter of the last query.
    [[nodiscard]] bool is_on(const Planner<V>& planner) const {
        return !log_.empty() && key_ == key_of(planner);
    }

    [[nodiscard]] const Query<V>& query() const { return log_.back().query; }
    [[nodiscard]] const PlannerMemory& memory() const { return memory_; }

    void begin(const Planner<V>& planner, const Query<V>& query, const std::vector<Toll<V>>& tolls,
               Budget& budget) {
        const bool may_share = is_on(planner) && log_.size() < most_shared && log_.back().query.is_valid();
        if (may_share) restore(planner);
        const Budget before = budget;
        if (!planner.begin(query, {.may_share = may_share, .tolls = tolls}, memory_, budget)) log_.clear();
        log_.reserve(most_shared);
        log_.push_back({query, before - budget});
        tolls_.reserve(mesh::most_tolls);
        tolls_ = tolls;
        key_ = key_of(planner);
        edition_ = edition_of(planner);
    }

    // The planner must be the one that it `is_on`.
    RouteStatus resume(const Planner<V>& planner, Budget& budget) {
        restore(planner);
        const Budget before = budget;
        const RouteStatus status = planner.resume(query(), memory_, budget);
        log_.back().work += before - budget;
        log_.back().is_done = status != RouteStatus::searching;
        return status;
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.log_, self.tolls_, self.key_); }

private:
    friend struct Saving<SlicedSearch>;

    struct Entry {
        Query<V> query;
        Budget work;  // that it has had
        bool is_done = false;

        // A search needs some budget to spare to see that it is done.
        [[nodiscard]] Budget work_to_repeat() const { return is_done ? 2 * work + 64 : work; }
    };

    static std::uint64_t edition_of(const Planner<V>& planner) {
        if constexpr (Vector2<V>) return planner.world->edition();
        return 0;
    }

    static std::uint64_t key_of(const Planner<V>& planner) {
        Fingerprint key;
        if constexpr (Vector2<V>) {
            key.mix(planner.world->fingerprint(), planner.graph != nullptr, planner.takes_links,
                    planner.graph ? planner.graph->fingerprint() : 0);
            if (planner.world->level().minds_heights()) key.mix(planner.height);
        } else {
            const LevelStamp stamp = planner.stamp();
            key.mix(stamp.obstacles, stamp.ground, stamp.graph, stamp.stationary, planner.graph != nullptr,
                    planner.stationary_mask, planner.obstacle_mask);
        }
        if (!mesh::is_default(*planner.filter)) {
            for (std::size_t area = 0; area < AreaFilter::max_areas; ++area)
                key.mix(planner.filter->costs[area], planner.filter->uphill[area],
                        planner.filter->downhill[area]);
        }
        return key.value();
    }

    // Runs the queries again, if this has just been loaded or its memory is of other faces.
    void restore(const Planner<V>& planner) {
        if (std::exchange(edition_, edition_of(planner)) == edition_of(planner)) return;
        for (bool may_share = false; const Entry& entry : log_) {
            Budget budget = entry.work_to_repeat();
            planner.begin(entry.query, {.may_share = std::exchange(may_share, true), .tolls = tolls_},
                          memory_, budget);
            planner.resume(entry.query, memory_, budget);
        }
    }

    std::vector<Entry> log_;      // the queries since it last started afresh
    std::vector<Toll<V>> tolls_;  // a search that has any is not shared
    std::uint64_t key_ = 0;
    PlannerMemory memory_;
    std::optional<std::uint64_t> edition_;  // of the mesh that the memory is of
};

}  // namespace steer::detail::inline STEER_ISA
