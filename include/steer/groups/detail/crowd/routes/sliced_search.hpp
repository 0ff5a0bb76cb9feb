#pragma once

// A crowd's one search, which may last for several steps and may serve several agents in a row. Its memory
// follows from the queries that it has served, so a save holds only those, and they are run again after a
// load.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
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
        has_memory_ = true;
    }

    // The planner must be the one that it `is_on`.
    RouteStatus resume(const Planner<V>& planner, Budget& budget) {
        restore(planner);
        const Budget before = budget;
        const RouteStatus status = planner.resume(query(), memory_, budget);
        log_.back().work = status == RouteStatus::searching ? log_.back().work + before - budget : no_budget;
        return status;
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.log_, self.tolls_, self.key_); }

private:
    struct Entry {
        Query<V> query;
        Budget work;  // that it has had, or no_budget once it is done
    };

    static std::uint64_t key_of(const Planner<V>& planner) {
        Fingerprint key;
        key.mix(planner.world->fingerprint(), planner.graph != nullptr,
                planner.graph ? planner.graph->fingerprint() : 0);
        if (!mesh::are_all_one(*planner.filter)) {
            for (const float cost : *planner.filter) key.mix(cost);
        }
        return key.value();
    }

    // Runs the queries again, if this has just been loaded.
    void restore(const Planner<V>& planner) {
        if (std::exchange(has_memory_, true)) return;
        for (bool may_share = false; const auto& [query, work] : log_) {
            Budget budget = work;
            planner.begin(query, {.may_share = std::exchange(may_share, true), .tolls = tolls_}, memory_,
                          budget);
            planner.resume(query, memory_, budget);
        }
    }

    std::vector<Entry> log_;      // the queries since it last started afresh
    std::vector<Toll<V>> tolls_;  // a search that has any is not shared
    std::uint64_t key_ = 0;
    PlannerMemory memory_;
    bool has_memory_ = false;
};

}  // namespace steer::detail::inline STEER_ISA
