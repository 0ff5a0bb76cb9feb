#pragma once

// Sorts a tile's spans into layers, each of which has at most one span in a cell, and no ledge between two
// cells. Spans first form clusters within squares, so that seams are straight. Clusters then join as in
// Kruskal's algorithm, the most level first, unless they clash. So the seams lie across stairs.

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

#include <steer/baking/detail/ground/spans.hpp>
#include <steer/navigation/detail/mesh/ground/layers.hpp>

namespace steer::detail::inline STEER_ISA::baking {

class Layering {
public:
    Layering(Spans& spans, WorkMeter& work)
        : spans_(spans), work_(work), cluster_of_(spans.size(), none), tried_at_(spans.size()) {}

    // Returns the number of layers.
    Id sort() {
        for (int width = 8; width > 0; width /= 2) {
            for (Id id = 0; id < spans_.size(); ++id) {
                if (is_waiting(id) && tried_at_[id] != width) try_cluster(id, width);
            }
        }
        mesh::Welds groups(clusters_.size());
        for (const auto& [rise, a, b] : list_meetings()) join(groups(a), groups(b), groups);
        Id count = 0;
        std::vector<Id> taken;
        for (Id id = 0; id < clusters_.size() && work_.afford(clusters_[id].clashes.size()); ++id) {
            if (groups(id) != id) continue;
            taken.clear();
            for (const Id other : clusters_[id].clashes) taken.push_back(clusters_[groups(other)].layer);
            count = greater(count, clusters_[id].layer = mesh::free_layer(1, taken));
        }
        for (Id id = 0; id < spans_.size(); ++id) {
            if (cluster_of_[id] != none) spans_[id].layer = clusters_[groups(cluster_of_[id])].layer - 1;
        }
        return count;
    }

private:
    struct Cluster {
        double height = 0;
        std::vector<Id> clashes{};  // the clusters that it cannot share a layer with
        Id layer = 0;               // counted from 1
    };

    using Meeting = std::tuple<double, Id, Id>;  // the rise between two clusters that lead to each other

    [[nodiscard]] bool is_waiting(Id id) const {
        return id != none && cluster_of_[id] == none && spans_[id].cell != none &&
               !is_in_margin(spans_[id].cell);
    }

    // Visits the spans that cannot be on one's layer, in its cell and in the two after it.
    template <std::invocable<Id> Visit>
    void for_each_clash(Id id, const Visit& visit) const {
        const Span& span = spans_[id];
        for (const auto& [cell, allowed] : {std::pair(span.cell, id),
                                            {span.cell + 1, span.beside[1]},
                                            {span.cell + grid_side, span.beside[2]}}) {
            work_.done += spans_.lists[cell].size();
            for (Id other = spans_.lists.starts[cell]; other < spans_.lists.starts[cell + 1]; ++other) {
                if (other != allowed && cluster_of_[other] != none) visit(other);
            }
        }
    }

    // Takes all that a span leads to within its square, unless any of that clashes.
    void try_cluster(Id seed, int width) {
        const auto cluster = static_cast<Id>(clusters_.size());
        members_.assign(1, seed);
        cluster_of_[seed] = cluster;
        for (std::size_t done = 0; done < members_.size(); ++done) {
            const Span& span = spans_[members_[done]];
            const glm::ivec2 place = place_of(span.cell) & (width - 1);
            const std::array is_at_border{place.y == 0, place.x == width - 1, place.y == width - 1,
                                          place.x == 0};
            for (std::size_t side = 0; side < 4; ++side) {
                if (is_at_border[side] || !is_waiting(span.beside[side])) continue;
                cluster_of_[span.beside[side]] = cluster;
                members_.push_back(span.beside[side]);
            }
        }
        bool clashes = false;
        double sum = 0;
        for (const Id id : members_) {
            for_each_clash(id, [&](Id other) { clashes = clashes || cluster_of_[other] == cluster; });
            sum += spans_[id].heights.high;
        }
        if (!clashes) return clusters_.push_back({sum / static_cast<double>(members_.size())});
        for (const Id id : members_) {
            cluster_of_[id] = none;
            tried_at_[id] = width;
        }
    }

    // It lists the clashes too.
    std::vector<Meeting> list_meetings() {
        std::vector<Meeting> meetings;
        for (Id id = 0; id < spans_.size() && !work_.is_over(); ++id) {
            const Id own = cluster_of_[id];
            if (own == none) continue;
            for_each_clash(id, [&](Id span) {
                const Id other = cluster_of_[span];
                if (!work_.afford(clusters_[own].clashes.size() / 4) ||
                    is_among(other, clusters_[own].clashes))
                    return;
                clusters_[own].clashes.push_back(other);
                clusters_[other].clashes.push_back(own);
            });
            for (const Id span : {spans_[id].beside[1], spans_[id].beside[2]}) {
                const Id other = span == none ? none : cluster_of_[span];
                if (other == none || other == own) continue;
                const Meeting meeting(std::abs(clusters_[own].height - clusters_[other].height), own, other);
                if (meetings.empty() || meetings.back() != meeting) meetings.push_back(meeting);
            }
        }
        std::sort(meetings.begin(), meetings.end());
        meetings.erase(std::unique(meetings.begin(), meetings.end()), meetings.end());
        return meetings;
    }

    void join(Id smaller, Id larger, mesh::Welds& groups) {
        if (clusters_[smaller].clashes.size() > clusters_[larger].clashes.size()) std::swap(smaller, larger);
        std::vector<Id>& clashes = clusters_[smaller].clashes;
        if (smaller == larger || !work_.afford(clashes.size()) ||
            any_of(clashes, [&](Id other) { return groups(other) == larger; }))
            return;
        for (const Id other : std::exchange(clashes, {})) clusters_[larger].clashes.push_back(other);
        groups.weld(smaller, larger);
    }

    Spans& spans_;
    WorkMeter& work_;
    std::vector<Cluster> clusters_;
    std::vector<Id> cluster_of_;  // these two are by span
    std::vector<int> tried_at_;   // the width of square that it has clashed in
    std::vector<Id> members_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
