// Travelers who go east through a landscape without end. Its plots come and go around them, and the crowd's
// origin follows them.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include <steer/groups/crowd.hpp>
#include <steer/navigation/mesh_search.hpp>

#include "examples/support/worlds/landscape.hpp"

namespace sim {

class Journey {
public:
    using V = glm::vec2;
    static constexpr float dt = 1.0F / 30;

    struct LoadedPlot {
        glm::ivec2 index;
        Plot plot;
        steer::ChunkHandle chunk;
        std::vector<steer::ObstacleHandle> boulders;
    };

    Landscape landscape;
    steer::Crowd<V> crowd;
    std::vector<LoadedPlot> plots;
    glm::ivec2 origin{0};  ///< The plot at whose corner the crowd has its origin.
    V middle{0};           ///< The travelers' mean position.
    float spread;          ///< About how far from that they keep.

    Journey(int travelers, std::uint64_t seed)
        : landscape{seed},
          spread((std::max)(2 * std::sqrt(static_cast<float>(travelers)), 16.0F)),
          random_{seed} {
        while (const auto index = missing_plot()) add_plot(*index, landscape.plot(*index));
        crowd.mesh.update(crowd.obstacles);
        steer::MeshSearch<V> search;
        for (int tries = 0; std::cmp_less(crowd.size(), travelers) && tries < 20 * travelers; ++tries) {
            const V offset = random_.uniform(V(-spread), V(spread));
            const auto place = search.nearest(crowd.mesh, offset, {.radius = 0.6F});
            if (!place || !crowd.has_room(*place, 0.6F)) continue;
            const steer::Vehicle<V> body{
                .position = place->point, .max_speed = random_.uniform(2.7F, 3.3F), .radius = 0.4F};
            offsets_.push_back(offset);
            goals_.push_back(place->point);
            crowd.add({.vehicle = body, .elevation = place->elevation});
        }
    }

    /// The nearest plot that should be loaded and is not.
    [[nodiscard]] std::optional<glm::ivec2> missing_plot() const {
        std::optional<glm::ivec2> nearest;
        const auto distance = [&](glm::ivec2 index) {
            return glm::distance(corner_of(index) + Plot::side / 2, middle);
        };
        const auto [low, high] = wanted_plots(0);
        for (glm::ivec2 index = low; index.y <= high.y; ++index.y) {
            for (index.x = low.x; index.x <= high.x; ++index.x) {
                const auto is_this = [&](const LoadedPlot& each) { return each.index == index; };
                if (std::none_of(plots.begin(), plots.end(), is_this) &&
                    (!nearest || distance(index) < distance(*nearest)))
                    nearest = index;
            }
        }
        return nearest;
    }

    /// A plot that is all water has no ground, and gets an empty handle.
    void add_plot(glm::ivec2 index, Plot plot) {
        const V corner = corner_of(index);
        const steer::ChunkHandle chunk = crowd.mesh.add_chunk(plot.chunk, corner);
        LoadedPlot loaded{index, {}, chunk, {}};
        for (const auto& [low, high] : plot.boulders)
            loaded.boulders.push_back(crowd.obstacles.add(steer::Box<V>{corner + low, corner + high}));
        loaded.plot = std::move(plot);
        plots.push_back(std::move(loaded));
    }

    /// Removes one that has been left behind, if there is any.
    void drop_plot() {
        const auto [low, high] = wanted_plots(Plot::side / 4);
        for (auto each = plots.begin(); each != plots.end(); ++each) {
            if (each->index == glm::clamp(each->index, low, high)) continue;
            crowd.mesh.remove_chunk(each->chunk);
            for (const steer::ObstacleHandle boulder : each->boulders) crowd.obstacles.remove(boulder);
            plots.erase(each);
            return;
        }
    }

    void step(steer::ParallelFor parallel_for = {}) {
        if (middle.x > 4 * Plot::side) shift_origin({4, 0});
        for (std::size_t i = turn_++ % turns; i < crowd.size(); i += turns) guide(i);
        crowd.step(dt, parallel_for);
        middle = V(0);
        party_ = {crowd.vehicle(0).position, crowd.vehicle(0).position};
        for (const auto& traveler : crowd.agents()) {
            const V position = traveler.vehicle.position;
            middle += position / static_cast<float>(crowd.size());
            party_ = steer::merged(party_, {position, position});
        }
    }

    /// A point of the crowd's, in the landscape's own coordinates.
    [[nodiscard]] glm::dvec2 to_landscape(V point) const {
        return glm::dvec2(origin) * static_cast<double>(Plot::side) + glm::dvec2(point);
    }

    [[nodiscard]] V corner_of(glm::ivec2 index) const { return V(index - origin) * Plot::side; }

private:
    static constexpr float stage = 40;         // from one goal to the next
    static constexpr std::size_t turns = 120;  // steps between two looks at a traveler's goal

    // The first and the last.
    [[nodiscard]] std::pair<glm::ivec2, glm::ivec2> wanted_plots(float margin) const {
        const steer::Box<V> goals{V(middle.x, 0) - spread, V(middle.x + stage, 0) + spread};
        const auto [low, high] = steer::expanded(steer::merged(party_, goals), Plot::side / 2 + margin);
        return {origin + glm::ivec2(glm::floor(low / Plot::side)),
                origin + glm::ivec2(glm::floor(high / Plot::side))};
    }

    // Each keeps its place in the party, and picks its next goal before it gets to the last.
    void guide(std::size_t i) {
        if (crowd.vehicle(i).position.x < goals_[i].x - stage / 2 &&
            crowd.status(crowd.handle_at(i)) != steer::CrowdStatus::blocked)
            return;
        goals_[i] = V(middle.x + stage, 0) + offsets_[i];
        crowd.set_goal(crowd.handle_at(i), goals_[i]);
    }

    void shift_origin(glm::ivec2 by) {
        const V point = V(by) * Plot::side;
        crowd.shift_origin(point);
        origin += by;
        middle -= point;
        for (V& goal : goals_) goal -= point;
    }

    steer::Random random_;
    std::vector<V> offsets_;
    std::vector<V> goals_;
    steer::Box<V> party_{V(0), V(0)};
    std::size_t turn_ = 0;
};

}  // namespace sim
