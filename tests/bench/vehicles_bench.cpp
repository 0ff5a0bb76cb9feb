// What vehicles cost: 200 cars and tanks among 1,000 walkers in a town, against 1,200 walkers. All get goals
// in the first step and new ones later, and a building goes up. What each crowd achieved goes to standard
// error.

#include <steer/core/random.hpp>
#include <steer/groups/crowd.hpp>

#include "tests/support/race.hpp"

namespace {

using V = glm::vec2;
using Agent = steer::CrowdAgent<V>;

constexpr int rounds = 5;
constexpr std::size_t agent_count = 1200;
constexpr std::size_t step_count = 1800;
constexpr std::size_t new_goals_step = 900;
constexpr std::size_t building_step = 1350;
constexpr float dt = 1.0F / 60;
constexpr int blocks = 12;  // along each side
constexpr float block_pitch = 40;
constexpr float street_width = 14;

// Places along the middle of the streets, far enough apart for any body, in a random order.
std::vector<V> places() {
    std::vector<V> all;
    for (int street = 0; street <= blocks; ++street) {
        for (int i = 0; i < blocks * 5; ++i) {
            const V place(static_cast<float>(i) * block_pitch / 5, static_cast<float>(street) * block_pitch);
            all.push_back(place);
            if (i % 5 != 0) all.emplace_back(place.y, place.x);
        }
    }
    steer::Random random{1};
    for (std::size_t i = all.size(); i > 1; --i) std::swap(all[i - 1], all[random.next() % i]);
    return all;
}

Agent agent_at(V place, std::size_t index, std::size_t vehicles) {
    const V facing = std::fmod(place.y, block_pitch) == 0 ? V(1, 0) : V(0, 1);
    if (index >= vehicles) return {{.position = place, .max_speed = 3, .radius = 0.4F}};
    Agent agent{.vehicle = {.position = place, .max_speed = 8, .max_force = 4, .facing = facing},
                .turn_radius = 4.5F,
                .box = {3.6F, 0.9F, 2}};
    if (index % 4 != 0) return agent;
    agent.vehicle.max_speed = 6;
    agent.vehicle.max_turn_rate = 0.7F;
    agent.turn_radius = 0;
    agent.box = {3.3F, 3.3F, 3.4F};
    return agent;
}

// Every round does the same work, so each step keeps its least time.
struct Play {
    const char* name;
    std::size_t vehicles;
    std::vector<double> times = std::vector<double>(step_count, HUGE_VAL);
    double distance = 0;  // that one of the first 200 went, in the mean

    void run() {
        const std::vector<V> spots = places();
        steer::Crowd<V> crowd;
        for (int i = 0; i < blocks * blocks; ++i) {
            const V corner = V(i % blocks, i / blocks) * block_pitch + street_width / 2;
            crowd.obstacles.add(steer::Box<V>{corner, corner + (block_pitch - street_width)});
        }
        for (std::size_t i = 0; i < agent_count; ++i) crowd.add(agent_at(spots[i], i, vehicles));
        crowd.step(dt);  // it builds the mesh
        distance = 0;
        for (std::size_t step = 0; step < step_count; ++step) {
            times[step] =
                std::min(times[step], support::nanoseconds([&] {
                             for (std::size_t i = 0; i < agent_count && step % new_goals_step == 0; ++i)
                                 crowd.set_goal(crowd.handle_at(i), spots[(i + 300 + step) % spots.size()]);
                             if (step == building_step)
                                 crowd.obstacles.add(steer::Box<V>{{242, 258}, {247, 262}});
                             crowd.step(dt);
                         }));
            for (std::size_t i = 0; i < 200; ++i)
                distance += static_cast<double>(glm::length(crowd.vehicle(i).velocity) * dt / 200);
        }
    }

    [[nodiscard]] double quantile(double share) const {
        std::vector<double> sorted = times;
        std::sort(sorted.begin(), sorted.end());
        return sorted[static_cast<std::size_t>(share * (step_count - 1))];
    }
};

}  // namespace

int main() {
    std::array plays{Play{"walkers", 0}, Play{"vehicles", 200}};
    for (int round = 0; round < rounds; ++round) {
        for (Play& play : plays) play.run();
    }
    for (const Play& play : plays) {
        support::race("median_step", 1, {{play.name, [&] { return play.quantile(0.5); }}});
        support::race("worst_step", 1, {{play.name, [&] { return play.quantile(1); }}});
        std::fprintf(stderr, "%s: the first 200 went %.0f in the mean\n", play.name, play.distance);
    }
}
