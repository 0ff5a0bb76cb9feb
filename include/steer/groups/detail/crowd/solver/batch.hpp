#pragma once

// A batch is as many consecutive agents of the snapshot as there are SIMD lanes. This gathers their
// neighbors and walls into rows: row n holds the nth neighbor, or the nth wall, of every lane.

#include <array>
#include <span>

#include <steer/groups/detail/crowd/solver/agent_lanes.hpp>
#include <steer/groups/detail/crowd/solver/neighbor_search.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// Room for an item for each neighbor and wall. Most of it goes unused, so the union keeps it from being
// zeroed.
template <class Item>
union PerConstraint {
    PerConstraint() {}  // NOLINT(modernize-use-equals-default)

    std::array<Item, most_constraints> items;
};

template <Vector V, Lanes L>
class Batch {
public:
    using T = Scalar<V>;
    Batch(const Snapshot<V>& snapshot, WallSearch<V> wall_search)
        : snapshot_(snapshot), wall_search_(wall_search), search_(snapshot) {}

    // Starts on `size` agents from the sorted index `first` on. Spare lanes repeat the last agent.
    SelfLanes<V, L> load(std::size_t first, std::size_t size) {
        first_ = static_cast<std::uint32_t>(first);
        size_ = size;
        steering_ = 0;
        STEER_UNROLL
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            agents_[lane] = &snapshot_.agents[first + lesser(lane, size - 1)];
            steering_ |= static_cast<unsigned>(agents_[lane]->steers && !agents_[lane]->is_soft) << lane;
            neighborhoods_[lane].clear();
        }
        steering_ &= first_bits(size);
        if (snapshot_.own_dts.empty()) return {agents_, L::all(snapshot_.dt)};
        return {agents_, lanes_of<L>([&](std::size_t lane) { return dt(lesser(lane, size - 1)); })};
    }

    [[nodiscard]] Scalar<V> dt(std::size_t lane) const { return snapshot_.dt_at(first_ + lane); }

    // Fills the rows of neighbors, and returns each agent's sight: its own, or `least_sight` if that is more.
    L find_neighbors(const SelfLanes<V, L>& self, L least_sight, L largest_other) {
        const L sight = greater(gather(&SolverAgent<V>::sight), least_sight);
        search_.find(first_, steering_, {self.position, self.radius + sight, largest_other}, neighborhoods_);
        // Two short loops let the processor overlap the rows, which one long loop would not.
        gather_neighbors(self);
        const L per_sight = 1.0F / at_least(sight, tiny);
        for (std::size_t row = 0; row < neighbor_rows_; ++row) {
            NeighborLanes<V, L>& other = neighbors_[row];
            other.nearness = where(other.present, at_most(positive(1.0F - other.gap() * per_sight), 1.0F));
        }
        return sight;
    }

    // Fills the rows of walls, with those within a gap of `sight`.
    void find_walls(L sight) {
        wall_rows_ = 0;
        if (!wall_search_) return;
        const PerLane<L> sights = per_lane(sight);
        for_each_steering_lane(~0U, [&](std::size_t lane) {
            wall_search_(index(lane), *agents_[lane], sights[lane], neighborhoods_[lane]);
            wall_rows_ = greater(wall_rows_, neighborhoods_[lane].walls().size());
        });
        for (std::size_t row = 0; row < wall_rows_; ++row) walls_[row] = gather_walls(row);
    }

    // Visits those of the SIMD lanes in a bit mask that hold an agent which steers.
    template <std::invocable<std::size_t> Visit>
    void for_each_steering_lane(unsigned lanes, const Visit& visit) const {
        for_each_bit(lanes & steering_, visit);
    }

    // A field of each lane's agent, or of its neighbor in a row.
    template <std::convertible_to<T> Field, class Part>
    [[nodiscard]] L gather(Field Part::*field) const {
        return lanes_of<L>([&](std::size_t lane) { return agents_[lane]->*field; });
    }
    [[nodiscard]] L gather(T (SolverAgent<V>::*read)() const) const {
        return lanes_of<L>([&](std::size_t lane) { return (agents_[lane]->*read)(); });
    }
    template <std::convertible_to<T> Field, class Part>
    [[nodiscard]] L gather(std::size_t row, Field Part::*field) const {
        return lanes_of<L>(
            [&](std::size_t lane) { return snapshot_.agents[neighborhoods_[lane].neighbor(row)].*field; });
    }

    // The worst reach among the agents near each lane's.
    [[nodiscard]] Reach<L> reach_near() const {
        const auto near_each = [&](T Reach<T>::*field) {
            if (snapshot_.reaches.empty()) return L::all(snapshot_.bounds.worst.*field);
            return lanes_of<L>([&](std::size_t lane) {
                return snapshot_.reaches[sorted_index(lesser(lane, size_ - 1))].*field;
            });
        };
        return {near_each(&Reach<T>::radius), near_each(&Reach<T>::stop),
                near_each(&Reach<T>::speed_without_avoidance)};
    }

    [[nodiscard]] const Snapshot<V>& snapshot() const { return snapshot_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const SolverAgent<V>& agent(std::size_t lane) const { return *agents_[lane]; }
    [[nodiscard]] const Neighborhood<V>& neighborhood(std::size_t lane) const { return neighborhoods_[lane]; }
    [[nodiscard]] std::span<const WallLanes<V, L>> walls() const { return {walls_.data(), wall_rows_}; }
    [[nodiscard]] std::span<const NeighborLanes<V, L>> neighbors() const {
        return {neighbors_.data(), neighbor_rows_};
    }

    // The agent's index in the caller's spans.
    [[nodiscard]] std::uint32_t index(std::size_t lane) const {
        return snapshot_.cells.order()[sorted_index(lane)];
    }

private:
    [[nodiscard]] std::uint32_t sorted_index(std::size_t lane) const {
        return first_ + static_cast<std::uint32_t>(lane);
    }

    void gather_neighbors(const SelfLanes<V, L>& self) {
        PerLane<L> counts{};
        neighbor_rows_ = 0;
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            const std::size_t count = neighborhoods_[lane].neighbors().size();
            counts[lane] = static_cast<T>(static_cast<int>(count));  // an int converts faster
            neighbor_rows_ = greater(neighbor_rows_, count);
        }
        L rows_left = L::load(counts.data());
        for (std::size_t row = 0; row < neighbor_rows_; ++row, rows_left = rows_left - 1.0F) {
            AgentPerLane<V, L> others{};
            STEER_UNROLL
            for (std::size_t lane = 0; lane < L::width; ++lane)
                others[lane] = &snapshot_.agents[neighborhoods_[lane].neighbor(row)];
            NeighborLanes<V, L>& neighbor = neighbors_[row];
            neighbor.present = L::all(0) < rows_left;
            neighbor.non_reciprocal = L::both(neighbor.present, L::all(0) < ignoring(others));
            neighbor.set_body(self, BodyLanes<V, L>::of(others));
        }
    }

    // 1 in the lanes where the other agent ignores the lane's own, else 0.
    [[nodiscard]] L ignoring(const AgentPerLane<V, L>& others) const {
        if (!snapshot_.bounds.has_layers) return L::all(0);
        return lanes_of<L>([&](std::size_t lane) { return !others[lane]->heeds(*agents_[lane]); });
    }

    [[nodiscard]] WallLanes<V, L> gather_walls(std::size_t row) const {
        VectorPerLane<V, L> toward;
        PerLane<L> gaps{};
        PerLane<L> closings{};
        PerLane<L> present{};
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            const auto walls = neighborhoods_[lane].walls();
            if (row >= walls.size()) continue;
            toward.set(lane, walls[row].toward);
            gaps[lane] = walls[row].gap;
            closings[lane] = walls[row].closing;
            present[lane] = 1;
        }
        return {L::all(0) < L::load(present.data()), toward.load(), L::load(gaps.data()),
                L::load(closings.data())};
    }

    const Snapshot<V>& snapshot_;
    WallSearch<V> wall_search_;
    NeighborSearch<V, L> search_;
    std::uint32_t first_ = 0;
    std::size_t size_ = 0;
    unsigned steering_ = 0;  // a bit for each lane whose agent steers
    AgentPerLane<V, L> agents_{};
    std::array<Neighborhood<V>, L::width> neighborhoods_;
    std::array<NeighborLanes<V, L>, most_neighbors> neighbors_;
    std::array<WallLanes<V, L>, most_walls> walls_;
    std::size_t neighbor_rows_ = 0;
    std::size_t wall_rows_ = 0;
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
