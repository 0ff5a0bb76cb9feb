#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <steer/core/callback.hpp>
#include <steer/groups/detail/crowd/batch.hpp>

namespace steer {

// One step of a crowd that lives in your own arrays. All have the same length.
template <Vector2 V>
struct CrowdSpans {
    std::span<const CrowdAgent<V>> agents{};
    std::span<const Steering<V>> wishes{};
    std::span<CrowdMemory<V>> memories{};  // read and updated
    std::span<V> velocities{};             // the result: give each agent its own, and move it by that for dt
};

inline namespace STEER_ISA {

// Finds for each agent the safe velocity that is nearest to its wish. It holds only working memory.
template <Vector2 V>
class CrowdSolver {
public:
    using T = Scalar<V>;

    // False if an agent or a wish was not finite. Such an agent gets no velocity and is left out, one with
    // such a wish brakes, and the others come to no harm.
    bool solve(const CrowdSpans<V>& crowd, T dt, const Obstacles<V>& obstacles = {},
               ParallelFor parallel_for = {}) {
        const std::size_t count = crowd.agents.size();
        STEER_ASSERT(dt >= 0, "dt must not be negative");
        STEER_ASSERT(crowd.wishes.size() == count && crowd.memories.size() == count &&
                         crowd.velocities.size() == count,
                     "the spans of crowd must have one length");
        const Survey survey = take_survey(crowd, dt);
        if (dt > 0) {
            sort(crowd, survey, dt, parallel_for);
            detail::run(parallel_for, count, [&](std::size_t begin, std::size_t end) {
                solve_range(crowd, begin, end, dt, obstacles);
            });
        } else {
            for (std::size_t i = 0; i < count; ++i)
                crowd.velocities[i] = checks_[i].agent ? crowd.agents[i].vehicle.velocity : V(0);
        }
        return survey.all_valid;
    }

    // Of the agent that had this index in the last step, among the same obstacles. It allocates.
    [[nodiscard]] CrowdLimits<V> limits(std::size_t index, const Obstacles<V>& obstacles = {}) const {
        const auto order = scene_.cells.order();
        const auto at =
            static_cast<std::size_t>(std::find(order.begin(), order.end(), index) - order.begin());
        return at < order.size() ? detail::CrowdBlock<V>(scene_, obstacles, scene_.dt).limits(at)
                                 : CrowdLimits<V>{};
    }

private:
    struct Check {
        V position;
        bool agent;
        bool wish;
    };

    struct Survey : detail::Extremes<T> {
        bool all_valid = true;
        double reach = 0;  // what the agents look around by, in sum
    };

    STEER_KERNEL Survey take_survey(const CrowdSpans<V>& crowd, T dt) {
        Survey survey;
        checks_.resize(crowd.agents.size());
        std::uint32_t masks = ~std::uint32_t{0};
        std::uint32_t layers = ~std::uint32_t{0};
        for (std::size_t i = 0; i < checks_.size(); ++i) {
            const CrowdAgent<V>& agent = crowd.agents[i];
            const Vehicle<V>& vehicle = agent.vehicle;
            const bool is_valid = detail::is_valid(vehicle);
            checks_[i] = {is_valid ? vehicle.position : V(0), is_valid, detail::is_valid(crowd.wishes[i])};
            survey.all_valid = survey.all_valid && is_valid && checks_[i].wish;
            const bool steers = is_valid && detail::steers(agent);
            masks &= steers ? agent.mask : 0;
            layers &= agent.layers;
            if (!is_valid) continue;
            survey.largest_radius = detail::greater(survey.largest_radius, vehicle.radius);
            survey.reach += static_cast<double>(6 * vehicle.radius + crowd.memories[i].sight);
            if (!steers || agent.mask != ~std::uint32_t{0})
                survey.fastest_careless =
                    detail::greater(survey.fastest_careless, magnitude(vehicle.velocity));
            if (!steers) continue;
            const T time = detail::stopping_time(vehicle.max_speed, vehicle.max_force / vehicle.mass, dt);
            survey.longest_claim = detail::greater(survey.longest_claim, vehicle.max_speed * time);
            survey.long_skids = survey.long_skids || vehicle.max_speed * (time - dt) > vehicle.radius / 2;
        }
        survey.layered = (masks & layers) == 0;
        return survey;
    }

    void sort(const CrowdSpans<V>& crowd, const Survey& survey, T dt, ParallelFor parallel_for) {
        const std::size_t count = crowd.agents.size();
        static_cast<detail::Extremes<T>&>(scene_) = survey;
        const double reach = survey.reach > 0 ? survey.reach / static_cast<double>(count) : 1;
        scene_.cells.build(count, [&](std::size_t i) { return checks_[i].position; }, reach, {});
        scene_.dt = dt;
        scene_.members.resize(count);
        for (auto* column : {&scene_.x, &scene_.y, &scene_.radius}) column->resize(count + scene_.chunk);
        detail::run(parallel_for, count,
                    [&](std::size_t begin, std::size_t end) { enter_range(crowd, begin, end, dt); });
    }

    STEER_KERNEL void enter_range(const CrowdSpans<V>& crowd, std::size_t begin, std::size_t end, T dt) {
        const auto order = scene_.cells.order();
        const Steering<V> brake{.strength = 1};
        for (std::size_t at = begin; at < end; ++at) {
            const std::uint32_t later = order[detail::lesser(at + 12, end - 1)];
            detail::prefetch(crowd.agents[later]);
            detail::prefetch(crowd.wishes[later]);
            detail::prefetch(crowd.memories[later]);
            detail::prefetch(checks_[later].agent);
            const std::uint32_t i = order[at];
            detail::Member<V>& member = scene_.members[at] = {};
            // One that is not valid stands aside: nothing sees it, and it does not move.
            if (checks_[i].agent)
                detail::enter(member, crowd.agents[i], checks_[i].wish ? crowd.wishes[i] : brake,
                              crowd.memories[i], i, dt);
            scene_.x[at] = member.position.x;
            scene_.y[at] = member.position.y;
            scene_.radius[at] = member.radius;
        }
    }

    void solve_range(const CrowdSpans<V>& crowd, std::size_t begin, std::size_t end, T dt,
                     const Obstacles<V>& obstacles) const {
        detail::CrowdBlock<V> block(scene_, obstacles, dt);
        while (begin < end) {
            const std::size_t size = detail::lesser(detail::Lanes<T>::width, end - begin);
            for (const std::uint32_t index : scene_.cells.order().subspan(begin, size)) {
                detail::prefetch(crowd.memories[index]);
                detail::prefetch(crowd.velocities[index]);
            }
            block.solve(begin, size, crowd.memories, crowd.velocities);
            begin += size;
        }
    }

    detail::CrowdScene<V> scene_;
    std::vector<Check> checks_;
};

}  // namespace STEER_ISA
}  // namespace steer
