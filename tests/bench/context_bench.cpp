// Context steering in 3D, against a cast along each slot, and against `priority` over `avoid_obstacles`.

#include <steer/behaviors/danger.hpp>

#include "tests/support/race.hpp"
#include "tests/support/rock_field.hpp"

namespace {

using V = glm::vec3;
using support::RockField;

// The time for one drone's step. `wish_of` takes the drone, the rocks, its context and its wish to arrive.
template <class WishOf>
double time_steps(RockField field, const WishOf& wish_of) {
    constexpr int steps = 150;
    std::vector<steer::Context<V>> contexts(field.drones.size());
    const auto wish_at = [&](std::size_t i, const steer::Steering<V>& wish) {
        return wish_of(field.drones[i], field.rocks, contexts[i], wish);
    };
    const double time = support::nanoseconds([&] {
        for (int step = 0; step < steps; ++step) field.step(wish_at);
    });
    return time / steps / static_cast<double>(field.drones.size());
}

void race(const std::string& workload, const RockField& field) {
    const auto by_context = [](const auto& me, const auto& rocks, auto& context, const auto& wish) {
        context.add_interest(wish);
        steer::mark_obstacles(me, rocks, context);
        return context.decide();
    };
    const auto by_casts = [&](const auto& me, const auto& rocks, auto& context, const auto& wish) {
        return by_context(me, support::OnlyCasts<V>{rocks}, context, wish);
    };
    const auto by_priority = [](const auto& me, const auto& rocks, auto&, const auto& wish) {
        return steer::priority(steer::avoid_obstacles(me, rocks), wish);
    };
    support::race(workload, 5,
                  {{"context", [&] { return time_steps(field, by_context); }},
                   {"cast_per_slot", [&] { return time_steps(field, by_casts); }},
                   {"priority", [&] { return time_steps(field, by_priority); }}});
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): a throw should end the benchmark
    race("spheres", RockField(200, 100, 0));
    race("boxes", RockField(200, 100, 0, true));
}
