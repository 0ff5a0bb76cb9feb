#include <algorithm>
#include <vector>

#include <steer/groups/crowd.hpp>

#include "tests/support/common.hpp"

namespace {

// Agents of many sizes in a square, every tenth of them in one pile that overflows their lists.
template <steer::Vector2 V>
std::vector<steer::CrowdAgent<V>> strewn_agents(std::size_t count, steer::Scalar<V> side) {
    using T = steer::Scalar<V>;
    steer::Random random{5};
    std::vector<steer::CrowdAgent<V>> agents;
    for (std::size_t i = 0; i < count; ++i) {
        const V position = random.uniform(V(0), V(i % 10 == 0 ? T(2) : side));
        agents.push_back({{.position = position, .radius = random.uniform(T(0.1), T(0.6))}});
    }
    return agents;
}

// Compares one agent's list with all pairs, and returns whether the list overflowed.
template <steer::Vector2 V>
bool check_neighbors(const steer::detail::Snapshot<V>& snapshot, std::uint32_t self, double sight,
                     const steer::detail::Neighborhood<V>& found) {
    const auto listed = found.neighbors();
    const double complete = std::min(sight, static_cast<double>(found.complete_within()));
    for (std::uint32_t other = 0; other < snapshot.agents.size(); ++other) {
        const double gap = support::apart(snapshot.positions.get(self), snapshot.positions.get(other)) -
                           static_cast<double>(snapshot.radii[self] + snapshot.radii[other]);
        const auto times = std::count(listed.begin(), listed.end(), other);
        if (other == self || gap > sight + 1e-4) {
            REQUIRE(times == 0);
        } else if (gap < complete - 1e-4) {
            REQUIRE(times == 1);
        }
    }
    return complete < sight;
}

}  // namespace

TEST_CASE_TEMPLATE("a crowd's neighbors are those of all pairs, wherever a batch starts", V, glm::vec2,
                   glm::dvec2) {
    using T = steer::Scalar<V>;
    using L = steer::detail::BaseLanes<T>;
    const auto agents = strewn_agents<V>(500, 30);
    const std::vector<steer::Steering<V>> wishes(agents.size());
    const std::vector<steer::CrowdMemory<V>> memories(agents.size());
    steer::detail::Snapshot<V> snapshot;
    const steer::detail::Scene<V> scene{agents, memories};
    std::vector<steer::detail::Block<T>> blocks;
    steer::detail::list_blocks(agents.size(), T(0.1), blocks);
    snapshot.sort(scene, {blocks, {}, false, T(0.1)}, {});
    for (const auto& block : blocks) snapshot.read(scene, std::span(wishes).subspan(block.begin), {}, block);
    snapshot.finish(scene, {}, {});

    steer::detail::NeighborSearch<V, L> search(snapshot);
    for (const T sight : {T(0.2), T(1.5), T(6)}) {
        int overflows = 0;
        for (std::uint32_t first = 0; first + L::width <= agents.size(); first += 3) {
            typename decltype(search)::Neighborhoods found;
            search.find(first, (1U << L::width) - 1,
                        {snapshot.positions.template load<L>(first),
                         L::load(&snapshot.radii[first]) + L::all(sight), L::all(T(0.6))},
                        found);
            for (std::uint32_t lane = 0; lane < L::width; ++lane)
                overflows += check_neighbors(snapshot, first + lane, static_cast<double>(sight), found[lane]);
        }
        if (sight > 1) CHECK(overflows > 0);
    }
}

TEST_CASE("an agent's limits follow it when another is removed, and a new agent has none") {
    steer::Crowd<glm::vec2> crowd;
    const auto loner = crowd.add({{.position = {-100, 0}}});
    crowd.add({{.position = {0, 0}}});
    const auto right = crowd.add({{.position = {1.05F, 0}}});
    crowd.step(support::dt);
    crowd.remove(loner);
    const auto late = crowd.add({{.position = {2.1F, 0}}});

    const auto planes = crowd.limits(right).planes;
    REQUIRE(planes.size() == 1);
    CHECK(support::apart(planes[0].normal, {-1, 0}) < 1e-5);
    CHECK(crowd.limits(late).planes.empty());
}
