#pragma once

// Queues as a cost on routes. A search pays a toll at each portal that others are waiting for, so those at
// the back of a long queue take another door.

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/groups/detail/crowd/agents.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
class Congestion {
public:
    using T = Scalar<V>;

    // Counts those who are near the portal at their next corner. While none of them is blocked, there are no
    // queues.
    void survey(const Agents<V>& agents) {
        queues_.clear();
        queues_.reserve(agents.paths.size());
        bool is_any_blocked = false;
        for (std::size_t i = 0; i < agents.paths.size(); ++i) {
            if (agents.is_resting(i)) continue;
            const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
            const Corner<V>& corner = agents.paths[i].cornering.corner;
            if (!corner.is_near(vehicle)) continue;
            queues_.push_back({corner.portal, square(2 * vehicle.radius)});
            is_any_blocked = is_any_blocked || agents.memories[i].solver.is_blocked();
        }
        if (!is_any_blocked) return queues_.clear();
        merge_queues();
    }

    // Lists the tolls that an agent would pay.
    void find_tolls(const Vehicle<V>& vehicle, const Cornering<V>& cornering,
                    std::vector<Toll<V>>& tolls) const {
        tolls.clear();
        for (const Queue& queue : queues_) {
            if (const T toll = queue.toll_for(vehicle, cornering); toll > 0)
                tolls.push_back({queue.portal.corner, queue.portal.corner + queue.portal.across, toll});
        }
    }

    // Whether an agent has so long to wait in its queue that another way may be quicker. Or it has set out
    // for another door, and is still caught in the first queue, which may have become short.
    [[nodiscard]] bool may_gain_by_search(const Vehicle<V>& vehicle, const PathState<V>& path) const {
        const Portal<V>& own = path.cornering.corner.portal;
        const auto distance = [&](const Portal<V>& portal) {
            return squared(middle(portal) - vehicle.position);
        };
        return any_of(queues_, [&](const Queue& queue) {
            return is_same_portal(queue.portal, own)
                       ? queue.toll_for(vehicle, path.cornering) > 0
                       : path.has_seen_queues && distance(queue.portal) < distance(own);
        });
    }

    void shift_origin(V origin) {
        for (Queue& queue : queues_) queue.portal.corner -= origin;
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.queues_); }
    [[nodiscard]] bool finish_loading() const { return queues_.size() <= mesh::most_tolls; }

private:
    struct Queue {
        Portal<V> portal;
        T load;  // the sum of the squared widths of those in it

        // The distance that could be walked in the wait, less the way to the portal. For an agent's own
        // queue, it is at most what the agent could have walked while it waited. So those with the
        // shortest detour leave first, and nobody goes to and fro. Two widths count as nothing.
        [[nodiscard]] T toll_for(const Vehicle<V>& vehicle, const Cornering<V>& cornering) const {
            const T distance = magnitude(middle(portal) - vehicle.position);
            T toll = T(tuning::queue_cost) * load / magnitude(portal.across) - distance;
            if (is_same_portal(portal, cornering.corner.portal))
                toll = lesser(toll, cornering.queued_for * vehicle.max_speed);
            return lesser(toll, distance) > 4 * vehicle.radius ? toll : 0;
        }
    };

    // Adds up the entries for each portal, and keeps the longest queues.
    void merge_queues() {
        const auto order_of = [](const Queue& queue) {
            const Portal<V>& portal = queue.portal;
            return std::tuple(portal.corner.x, portal.corner.y, portal.across.x, portal.across.y, queue.load);
        };
        std::sort(queues_.begin(), queues_.end(),
                  [&](const Queue& a, const Queue& b) { return order_of(a) < order_of(b); });
        merge(1);
        const auto wait = [&](const Queue& queue) {
            return std::pair(queue.load / magnitude(queue.portal.across), order_of(queue));
        };
        std::sort(queues_.begin(), queues_.end(),
                  [&](const Queue& a, const Queue& b) { return wait(b) < wait(a); });
        queues_.resize(lesser(queues_.size(), mesh::most_tolls));
        merge(mesh::most_tolls);
    }

    // Adds each entry to one for the same portal among the last few that were kept, or else keeps it.
    void merge(std::size_t few) {
        Queue* const first = queues_.data();
        Queue* end = first;
        for (const Queue& queue : queues_) {
            Queue* same =
                std::find_if(end - lesser(few, static_cast<std::size_t>(end - first)), end,
                             [&](const Queue& kept) { return is_same_portal(kept.portal, queue.portal); });
            if (same == end) {
                *end++ = queue;
            } else {
                same->load += queue.load;
            }
        }
        queues_.resize(static_cast<std::size_t>(end - first));
    }

    std::vector<Queue> queues_;
};

}  // namespace steer::detail::inline STEER_ISA
