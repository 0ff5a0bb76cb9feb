// A volume's answers against brute force, in random rooms.

#include <steer/navigation/volume_search.hpp>

#include "tests/support/common.hpp"
#include "tests/support/random_space.hpp"

namespace {

// The room's clearance at the points of a fine lattice.
struct SpaceLattice {
    static constexpr int count = 33;
    static constexpr float spacing = support::RandomSpace::side / (count - 1);

    std::vector<float> clearances;

    explicit SpaceLattice(const support::RandomSpace& space) {
        for (std::size_t i = 0; i < std::size_t{count} * count * count; ++i)
            clearances.push_back(space.clearance(point(i)));
    }

    static glm::vec3 point(std::size_t i) {
        return glm::vec3(i % count, i / count % count, i / count / count) * spacing;
    }

    // With a tenth to spare, all the way to the next point.
    [[nodiscard]] bool fits(std::size_t i, float radius) const {
        return clearances[i] >= 1.1F * radius + spacing / 2;
    }

    // The points that a ball can surely reach from one of them. The room's sides keep it within the lattice.
    [[nodiscard]] std::vector<std::size_t> reached_from(std::size_t start, float radius) const {
        std::vector<bool> is_reached(clearances.size());
        std::vector<std::size_t> reached{start};
        for (std::size_t done = 0; done < reached.size(); ++done) {
            for (const std::size_t stride :
                 {std::size_t{1}, std::size_t{count}, std::size_t{count} * count}) {
                for (const std::size_t next : {reached[done] + stride, reached[done] - stride}) {
                    if (is_reached[next] || !fits(next, radius)) continue;
                    is_reached[next] = true;
                    reached.push_back(next);
                }
            }
        }
        return reached;
    }
};

float least_clearance(const support::RandomSpace& space, std::span<const glm::vec3> route) {
    float least = space.clearance(route[0]);
    for (std::size_t i = 1; i < route.size(); ++i) {
        for (float along = 0; along < glm::distance(route[i - 1], route[i]); along += 0.05F)
            least = std::min(least, space.clearance(route[i] + steer::unit(route[i - 1] - route[i]) * along));
    }
    return least;
}

struct VolumeTrial {
    support::RandomSpace& space;
    const SpaceLattice& lattice;
    steer::VolumeSearch<glm::vec3>& search;
    float radius;
    int& sealed_count;

    void run() const {
        std::size_t first = 0;
        for (int tries = 0; tries < 1000 && !lattice.fits(first, radius); ++tries)
            first = space.random.next() % lattice.clearances.size();
        if (!lattice.fits(first, radius)) return;
        const glm::vec3 start = SpaceLattice::point(first);
        const std::vector<std::size_t> reached = lattice.reached_from(first, radius);
        for (const std::size_t goal : {reached.back(), reached[space.random.next() % reached.size()]})
            CHECK(find(start, SpaceLattice::point(goal)) == steer::RouteStatus::found);
        for (int i = 0; i < 2; ++i) check_any_goal(start, space.any_point(), reached);

        steer::Random same = space.random;
        const auto place = search.random_place(space.volume, start, 6, space.random, {.radius = radius});
        REQUIRE(place);
        CHECK(place == steer::VolumeSearch<glm::vec3>().random_place(space.volume, start, 6, same,
                                                                     {.radius = radius}));
        CHECK((glm::distance(*place, start) <= 6 && space.clearance(*place) >= radius));
    }

    // The route must be clear, and have the bits of one from a new search in small slices.
    [[nodiscard]] steer::RouteStatus find(glm::vec3 start, glm::vec3 goal) const {
        const steer::RouteStatus status = search.find(space.volume, start, goal, {.radius = radius});
        CHECK(least_clearance(space, search.route()) >= radius);
        CHECK((search.route().back() == goal) == (status == steer::RouteStatus::found));
        steer::VolumeSearch<glm::vec3> sliced;
        steer::RouteStatus other = sliced.find(space.volume, start, goal, {.radius = radius, .slice = 700});
        while (other == steer::RouteStatus::searching) other = sliced.resume(space.volume);
        CHECK((other == status && std::equal(search.route().begin(), search.route().end(),
                                             sliced.route().begin(), sliced.route().end())));
        return status;
    }

    void check_any_goal(glm::vec3 start, glm::vec3 goal, const std::vector<std::size_t>& reached) const {
        float least = support::RandomSpace::side * 2;
        for (const std::size_t i : reached)
            least = std::min(least, glm::distance(SpaceLattice::point(i), goal));
        sealed_count +=
            find(start, goal) == steer::RouteStatus::unreachable && space.clearance(goal) > radius ? 1 : 0;
        CHECK(glm::distance(search.route().back(), goal) <= least + radius);

        for (std::size_t i = 0; i < lattice.clearances.size(); ++i) {
            if (lattice.fits(i, radius)) least = std::min(least, glm::distance(SpaceLattice::point(i), goal));
        }
        const auto place = search.nearest(space.volume, goal, {.radius = radius});
        REQUIRE(place);
        CHECK((space.clearance(*place) >= radius && glm::distance(*place, goal) <= least + radius));
    }
};

}  // namespace

TEST_CASE(
    "a volume agrees with brute force on reachability and clearance, for several radii and after changes") {
    int sealed_count = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        support::RandomSpace space(seed);
        steer::VolumeSearch<glm::vec3> search;
        for (int round = 0; round < 2; ++round, space.change()) {
            const SpaceLattice lattice(space);
            for (const float radius : {0.25F, 0.45F, 0.8F}) {
                CAPTURE(seed);
                CAPTURE(round);
                CAPTURE(radius);
                VolumeTrial{space, lattice, search, radius, sealed_count}.run();
            }
        }
    }
    CHECK(sealed_count > 0);
}

TEST_CASE("among voxels, a ball under half their size gets exactly where a flood through their faces does") {
    constexpr int side = 9;
    steer::Random random{4};
    steer::VolumeSearch<glm::vec3> search;
    std::array<int, 2> counts{};
    for (int round = 0; round < 12; ++round) {
        // The outermost cells are all solid.
        steer::Voxels<float> voxels{.origin = {-7.3F, 11.1F, 0.2F}, .cell_size = 0.3F};
        std::vector<glm::ivec3> open;
        for (int i = 0; i < side * side * side; ++i) {
            const glm::ivec3 cell(i % side, i / side % side, i / side / side);
            const bool is_inner = glm::clamp(cell, 1, side - 2) == cell;
            (is_inner && random.uniform(0.0F, 1.0F) < 0.42F ? open : voxels.cells).push_back(cell);
        }
        steer::NavVolume<glm::vec3> volume;
        volume.add(voxels);
        std::swap(open[0], open[random.next() % open.size()]);
        std::size_t reached = 1;  // those come first
        for (std::size_t done = 0; done < reached; ++done) {
            for (std::size_t i = reached; i < open.size(); ++i) {
                if (glm::length(glm::vec3(open[i] - open[done])) == 1) std::swap(open[i], open[reached++]);
            }
        }
        const auto middle = [&](std::size_t i) { return voxels.origin + (glm::vec3(open[i]) + 0.5F) * 0.3F; };
        for (std::size_t i = 0; i < open.size(); i += 9) {
            const auto status =
                search.find(volume, middle(0), middle(i), {.radius = round % 2 == 0 ? 0.145F : 0.03F});
            CHECK((status == steer::RouteStatus::found) == (i < reached));
            ++counts[i < reached ? 0 : 1];
        }
    }
    CHECK((counts[0] > 5 && counts[1] > 5));
}
