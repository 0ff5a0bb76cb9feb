#pragma once

// Keeps the views that a crowd's agents need. Each agent walks on one level, which has the obstacles that it
// heeds, and is routed on another, which also has those who stand. Most often both are the crowd's own.

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/groups/detail/crowd/level_view.hpp>
#include <steer/groups/detail/crowd/order.hpp>
#include <steer/groups/detail/crowd/solver_agent.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
class LevelViews {
public:
    using T = Scalar<V>;

    [[nodiscard]] bool is_empty() const { return views_.empty(); }

    [[nodiscard]] bool has_stale_cuts() const {
        return std::any_of(views_.begin(), views_.end(),
                           [](const LevelView<V>& view) { return view.has_stale_cuts; });
    }

    // Call it for each agent that is added or changed.
    void note(const CrowdAgent<V>& agent) { has_masks_ = has_masks_ || agent.obstacle_mask != all_layers; }

    // Whether `update` can be left out while nobody stands.
    [[nodiscard]] bool is_idle() const { return views_.empty() && !has_masks_; }

    // A view lasts while any agent has its masks, even when nobody stands, since a new one costs a copy.
    void update(const CrowdLevel<V>& level, std::span<const CrowdAgent<V>> agents,
                std::span<const Order<V>> orders) {
        std::uint32_t standing_layers = 0;
        has_masks_ = false;
        standers_.clear();
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const CrowdAgent<V>& agent = agents[i];
            note(agent);
            if (!orders[i].stands) continue;
            standers_.push_back({agent.vehicle.position.x, agent.vehicle.position.y, agent.vehicle.radius,
                                 agent.elevation, agent.height, agent.layers});
            standing_layers |= agent.layers;
        }
        if (is_idle() && standers_.empty()) return;

        for (LevelView<V>& view : views_) view.is_used = false;
        for (const CrowdAgent<V>& agent : agents) {
            if (!steers(agent)) continue;
            use(level, {agent.obstacle_mask, 0}, agent.obstacle_mask != all_layers);
            use(level, {agent.obstacle_mask, agent.mask}, (agent.mask & standing_layers) != 0);
        }
        std::erase_if(views_, [](const LevelView<V>& view) { return !view.is_used; });
        if (standers_ != last_standers_) {
            last_standers_ = sorted_standers_ = standers_;
            std::sort(sorted_standers_.begin(), sorted_standers_.end());
        }
        for (LevelView<V>& view : views_) view.update(level, sorted_standers_);
    }

    [[nodiscard]] CrowdLevel<V> for_walking(const CrowdLevel<V>& level, std::uint32_t obstacle_mask) const {
        const auto view = std::find(views_.begin(), views_.end(), ViewKey{obstacle_mask, 0});
        return view != views_.end() ? view->level(level) : level;
    }

    [[nodiscard]] CrowdLevel<V> for_routing(const CrowdLevel<V>& level, const CrowdAgent<V>& agent) const {
        const auto view = std::find(views_.begin(), views_.end(), ViewKey{agent.obstacle_mask, agent.mask});
        return view != views_.end() ? view->level(level) : for_walking(level, agent.obstacle_mask);
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.views_, self.has_masks_, self.last_standers_, self.sorted_standers_);
    }

private:
    void use(const CrowdLevel<V>& level, ViewKey key, bool is_needed) {
        if (const auto view = std::find(views_.begin(), views_.end(), key); view != views_.end()) {
            view->is_used = true;
        } else if (is_needed) {
            views_.emplace_back(key, level);
        }
    }

    std::vector<LevelView<V>> views_;
    bool has_masks_ = false;            // whether any agent ignores some obstacles
    std::vector<Stander<T>> standers_;  // in the order of the agents
    std::vector<Stander<T>> last_standers_;
    std::vector<Stander<T>> sorted_standers_;
};

}  // namespace steer::detail::inline STEER_ISA
