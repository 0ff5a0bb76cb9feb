#pragma once

// Finds a crowd's agents by position between steps. It reads the grid of the last step's snapshot, and keeps
// those that the game has since put elsewhere in a hash table of its own. It only lists candidates, so no
// result depends on it, and it is not saved.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <steer/groups/detail/crowd/dormant_index.hpp>
#include <steer/groups/detail/crowd/solver/snapshot.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
class AgentIndex {
public:
    using T = Scalar<V>;

    // Call it once the agents have moved from where the snapshot has them. None has moved farther along
    // either axis than the largest of the drifts.
    void start_from(const Snapshot<V>& snapshot, std::span<const T> drifts) {
        // Filling a crowd makes far more strays than a running game does.
        if (!has_started_) *this = {};
        has_started_ = true;
        strays_.clear();
        heads_.clear();
        drift_ = 0;
        for (const T drift : drifts) drift_ = greater(drift_, drift);
        slack_ = drift_ + snapshot.bounds.worst.radius;
        largest_radius_ = snapshot.bounds.worst.radius;
    }

    // Call it when the agent at an index is another, or has been moved or resized.
    void note(const Snapshot<V>& snapshot, std::span<const CrowdAgent<V>> bodies, std::size_t index) {
        const Vehicle<V>& body = bodies[index].vehicle;
        largest_radius_ = greater(largest_radius_, body.radius);
        const std::size_t at =
            index < snapshot.places.size() ? snapshot.places[index] : snapshot.agents.size();
        if (at < snapshot.agents.size() && snapshot.cells.order()[at] == index) {
            const T drift = largest_component(body.position - snapshot.agents[at].position);
            if (drift <= slack_) return void(drift_ = greater(drift_, drift));
        }
        if (strays_.empty()) cell_size_ = largest_radius_ > 0 ? 8 * largest_radius_ : 1;
        if (strays_.size() < 2 * bodies.size()) return add_stray(body.position, index);
        // Most are out of date by now.
        strays_.clear();
        heads_.clear();
        for (std::size_t i = 0; i < bodies.size(); ++i) add_stray(bodies[i].vehicle.position, i);
    }

    [[nodiscard]] T largest_radius() const { return largest_radius_; }

    // Visits the index of each agent whose body comes within a distance of a point. It visits some others
    // too, some more than once, and in no fixed order.
    template <std::invocable<std::size_t> Visit>
    void for_each_near(const Snapshot<V>& snapshot, std::size_t count, V point, T distance,
                       const Visit& visit) const {
        const auto visit_if_alive = [&](std::size_t index) {
            if (index < count) visit(index);
        };
        const T reach = distance + largest_radius_ + 4 * resolution(point);
        snapshot.for_each_near(point, reach + drift_,
                               [&](std::uint32_t at) { visit_if_alive(snapshot.cells.order()[at]); });
        const Cell low = cell_of(point - reach);
        const Cell high = cell_of(point + reach);
        if (static_cast<double>(high.x - low.x + 1) * static_cast<double>(high.y - low.y + 1) >=
            static_cast<double>(strays_.size())) {
            for (const Stray& stray : strays_) visit_if_alive(stray.agent);
            return;
        }
        for (Cell cell = low; cell.y <= high.y; ++cell.y) {
            for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
                for (std::uint32_t stray = heads_[bucket_of(cell)]; stray != end; stray = strays_[stray].next)
                    visit_if_alive(strays_[stray].agent);
            }
        }
    }

private:
    // In the air, a cell is a column.
    struct Cell {
        std::int64_t x;
        std::int64_t y;
    };

    struct Stray {
        V position;
        std::uint32_t agent;
        std::uint32_t next = 0;  // in its bucket
    };

    static constexpr std::uint32_t end = ~std::uint32_t{0};
    static constexpr std::size_t least_table_size = 64;  // it is always a power of two

    [[nodiscard]] Cell cell_of(V point) const {
        constexpr auto farthest = T(1e15);
        const auto along = [&](T coordinate) {
            return static_cast<std::int64_t>(clamped(coordinate / cell_size_, -farthest, farthest));
        };
        return {along(point.x), along(point.y)};
    }

    [[nodiscard]] std::size_t bucket_of(Cell cell) const {
        constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        return static_cast<std::size_t>((static_cast<std::uint64_t>(cell.y) * golden_ratio >> 32) +
                                        static_cast<std::uint64_t>(cell.x)) &
               (heads_.size() - 1);
    }

    void add_stray(V position, std::size_t agent) {
        strays_.push_back({position, static_cast<std::uint32_t>(agent)});
        if (strays_.size() <= heads_.size()) return link(strays_.size() - 1);
        heads_.assign(greater(4 * heads_.size(), least_table_size), end);
        for (std::size_t stray = 0; stray < strays_.size(); ++stray) link(stray);
    }

    void link(std::size_t stray) {
        strays_[stray].next = std::exchange(heads_[bucket_of(cell_of(strays_[stray].position))],
                                            static_cast<std::uint32_t>(stray));
    }

    std::vector<Stray> strays_;
    std::vector<std::uint32_t> heads_;
    T cell_size_ = 1;
    T drift_ = 0;  // how far any other agent is from where the snapshot has it
    T slack_ = 0;  // the most that this may grow to
    T largest_radius_ = 0;
    bool has_started_ = false;
};

// A crowd's bodies, with what it takes to find them by position.
template <Vector V>
struct IndexedBodies {
    std::span<const CrowdAgent<V>> bodies;
    const AgentIndex<V>& index;
    const Snapshot<V>& snapshot;
    const DormantIndex<V>& dormant;  // for those who were left out of that

    template <std::invocable<std::size_t> Visit>
    void for_each_near(V point, Scalar<V> distance, const Visit& visit) const {
        index.for_each_near(snapshot, bodies.size(), point, distance, visit);
        dormant.for_each_candidate(point, distance, [&](std::size_t other) {
            if (other < bodies.size()) visit(other);
        });
    }
};

}  // namespace steer::detail::inline STEER_ISA
