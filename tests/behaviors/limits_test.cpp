// Whatever a behavior or a blend wishes, the force is finite and within the limit.

#include <vector>

#include <steer/steer.hpp>

#include "tests/support/common.hpp"

namespace {

template <class V>
std::vector<steer::Steering<V>> every_wish(const std::vector<steer::Vehicle<V>>& all, steer::Scalar<V> dt) {
    const auto& me = all[0];
    const auto& other = all[1];
    const V point = other.position;
    const steer::Obstacles<V> rocks{steer::Sphere<V>{point, 3}, steer::Segment<V>{V(0), all[2].position},
                                    steer::Box<V>{V(2), V(7)}, steer::Plane<V>{V(-8), V(1)}};
    auto drifting = rocks;
    drifting.set_velocity(drifting.handle_at(0), other.velocity);
    steer::Wander<V> roaming;
    const auto jump =
        steer::plan_jump(me, all[2].position, point, all[3].velocity, 20).value_or(steer::Jump<V>{});
    REQUIRE(steer::is_finite(steer::jump_position(jump, jump.time)));
    return {steer::seek(me, point),
            steer::flee(me, point),
            steer::arrive(me, point),
            steer::leave(me, point),
            steer::match_velocity(me, other.velocity),
            steer::pursue(me, other),
            steer::evade(me, other),
            steer::pursue(me, other, {.prediction = steer::Prediction::distance}),
            steer::evade(me, other, {.prediction = steer::Prediction::fixed}),
            steer::face(me, point),
            steer::match_facing(me, other.facing),
            steer::look_where_going(me),
            steer::stay_within(me, {V(-5), V(5)}),
            steer::wander(me, roaming, dt),
            steer::avoid_obstacles(me, rocks),
            steer::avoid_walls(me, rocks),
            steer::avoid_walls(me,
                               [&](V from, V to) {
                                   return steer::cast(rocks, {from, to});
                               }),
            steer::avoid_obstacles(me, drifting),
            steer::avoid_agents(me, all),
            steer::separation(me, all),
            steer::alignment(me, all),
            steer::cohesion(me, all),
            steer::offset_pursuit(me, other, all[2].velocity),
            steer::follow_leader(me, other),
            steer::interpose(me, other, all[2]),
            steer::interpose(me, other, other, {.max_distance = 0}),
            steer::hide(me, other, rocks),
            steer::hide(me, all[3], rocks.shapes()),
            steer::orbit(me, point, other.radius),
            steer::orbit(me, point, me.radius, {.plane_normal = other.velocity}),
            steer::keep_distance(me, point, me.radius),
            steer::queue_behind(me, all),
            steer::run_up(me, jump, dt),
            steer::home_in(me, point),
            steer::push(me, point * point, dt),
            steer::accelerate_toward(me, point, dt)};
}

template <class V>
void require_within_limits(steer::Vehicle<V> me, const steer::Steering<V>& wish, steer::Scalar<V> dt) {
    constexpr auto slack = steer::Scalar<V>(1.0001);
    REQUIRE(steer::is_finite(wish.velocity));
    REQUIRE((wish.strength >= 0 && wish.strength <= 1));
    REQUIRE(glm::length(steer::force(me, wish, dt)) <= me.max_force * slack);
    const V before = me.velocity;
    steer::Vehicle<V> fish = me;
    steer::advance_forward(fish, wish, dt);
    REQUIRE(steer::is_finite(fish.position));
    REQUIRE(std::abs(glm::length(fish.velocity) - glm::length(before)) <=
            me.max_force / me.mass * dt * slack + me.max_speed * (slack - 1));
    steer::Vehicle<V> ship = me;
    ship.max_turn_rate = me.radius;
    steer::advance_by_thrust(ship, wish, dt);
    REQUIRE(steer::is_finite(ship.position + ship.facing));
    REQUIRE(steer::plan_burn(ship, wish, dt).force <= me.max_force);
    steer::advance(me, wish, dt);
    REQUIRE(glm::length(me.velocity) <= me.max_speed * slack);
    REQUIRE(glm::distance(me.velocity, before) <=
            me.max_force / me.mass * dt * slack + me.max_speed * (slack - 1));
    REQUIRE(support::apart(me.facing, V(0)) == doctest::Approx(1));
}

}  // namespace

TEST_CASE_TEMPLATE("every behavior and blend keeps the force limit", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{9};
    for (int trial = 0; trial < 400; ++trial) {
        std::vector<steer::Vehicle<V>> all(6);
        for (auto& vehicle : all) vehicle = support::random_vehicle<V>(random);
        if (trial % 5 == 0) all[1].position = all[0].position;
        if (trial % 7 == 0) all[0].max_force = 0;
        if (trial % 11 == 0) all[0].radius = 0;
        if (trial % 13 == 0) all[0] = {.position = all[0].position, .max_speed = 0};
        const T seconds = trial % 17 == 0 ? 0 : random.uniform(T(0.001), T(1));
        const auto wishes = every_wish(all, seconds);
        steer::Blender<V> blender;
        for (std::size_t i = 0; i < wishes.size(); ++i) {
            CAPTURE(trial);
            CAPTURE(i);
            const auto& other = wishes[random.next() % wishes.size()];
            require_within_limits(all[0], wishes[i], seconds);
            require_within_limits(all[0], steer::weighted(1000 * wishes[i], 0.5 * other), seconds);
            require_within_limits(all[0], steer::priority(wishes[i], other), seconds);
            blender.add(std::to_string(i), [&, i](const auto&, T) { return wishes[i]; },
                        {.group = static_cast<int>(random.next() % 9)});
        }
        require_within_limits(all[0], blender.blend(all[0], seconds), seconds);
    }
}
