#include <steer/agent/context.hpp>

#include "tests/support/common.hpp"

namespace {

template <class V>
steer::Steering<V> wish_at_degrees(double degrees) {
    const double angle = degrees * steer::pi<double> / 180;
    return {support::xy<V>(2 * std::cos(angle), 2 * std::sin(angle)), 1};
}

template <class V>
double degrees_between(V a, V b) {
    return static_cast<double>(steer::angle_between(a, b)) * 180 / steer::pi<double>;
}

// How often a velocity that is decided anew in each of 120 steps jumps by more than the given angle.
template <class Decide>
int context_switches(double degrees, const Decide& decide) {
    int switches = 0;
    auto last = decide();
    for (int step = 1; step < 120; ++step) {
        const auto next = decide();
        switches += degrees_between(last, next) > degrees ? 1 : 0;
        last = next;
    }
    return switches;
}

}  // namespace

TEST_CASE_TEMPLATE("context steering passes on a lone, safe wish, also between slots", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{3};
    steer::Context<V> context;
    for (int trial = 0; trial < 2000; ++trial) {
        const V way = random.direction<V>();
        context.add_interest(5 * steer::Steering<V>{.velocity = way * T(3), .strength = T(0.5), .stop = way});
        const auto wish = context.decide();
        REQUIRE(support::apart(wish.velocity, way * T(3)) < 1e-5);
        REQUIRE(wish.strength == T(0.5));
        REQUIRE(wish.stop == way);
    }
}

TEST_CASE_TEMPLATE("context steering does not flicker between wishes tied within 1%", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{4};
    const auto switches = [&](double from, double gap, const steer::ContextOptions<T>& options) {
        steer::Context<V> context(options);
        return context_switches(gap / 4, [&] {
            context.add_interest(random.uniform(0.99, 1.01) * wish_at_degrees<V>(from));
            context.add_interest(random.uniform(0.99, 1.01) * wish_at_degrees<V>(from + gap));
            return context.decide().velocity;
        });
    };
    for (const double gap : {4, 10, 22, 45, 90, 180}) {
        int without_memory = 0;
        for (int from = 0; from < 360; from += 3) {
            REQUIRE(switches(from, gap, {}) <= 1);
            without_memory += switches(from, gap, {.stickiness = 0});
        }
        CHECK(without_memory > 120);
    }
}

TEST_CASE_TEMPLATE("context steering does not flicker between two ways around a danger", V, ALL_VECTORS) {
    steer::Random random{5};
    for (int from = 0; from < 360; from += 3) {
        const auto wish = wish_at_degrees<V>(from);
        steer::Context<V> context;
        REQUIRE(context_switches(5, [&] {
                    context.add_interest(wish);
                    context.add_danger([&](V way) {
                        return degrees_between(way, wish.velocity) < 40 ? 1 : random.uniform(0.0, 0.01);
                    });
                    const V velocity = context.decide().velocity;
                    REQUIRE(degrees_between(velocity, wish.velocity) >= 40);
                    return velocity;
                }) <= 1);
    }
}

TEST_CASE_TEMPLATE("context steering changes its mind for a clearly better wish", V, ALL_VECTORS) {
    steer::Context<V> context;
    for (const double weight : {0.7, 1.4, 0.7}) {
        context.add_interest(wish_at_degrees<V>(10));
        context.add_interest(weight * wish_at_degrees<V>(130));
        CHECK(support::apart(context.decide().velocity, wish_at_degrees<V>(weight > 1 ? 130 : 10).velocity) <
              1e-5);
    }
}

TEST_CASE_TEMPLATE("context steering finds a gap in the danger between its slots", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{6};
    double interpolated = 0;
    double snapped = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const V gap = random.direction<V>();
        steer::Context<V> context;
        context.add_interest(steer::Steering<V>{gap, 1});
        context.add_danger([&](V way) { return T(0.2) + glm::distance(way, gap); });
        double nearest = 180;
        for (const auto& slot : context.slot_values())
            nearest = std::fmin(nearest, degrees_between(slot.direction, gap));
        snapped += nearest;
        interpolated += degrees_between(context.decide().velocity, gap);
    }
    CHECK(interpolated < snapped / 2);
}

TEST_CASE_TEMPLATE("context steering slows in danger, brakes if boxed in, and then forgets", V, ALL_VECTORS) {
    steer::Context<V> context;
    for (const double danger : {0.25, 1.0, 7.0, -1.0, std::nan("")}) {
        context.add_interest(wish_at_degrees<V>(100));
        context.add_danger([&](V) { return danger; });
        const auto wish = context.decide();
        CHECK(wish.strength == 1);
        CHECK(support::apart(wish.velocity, V(0)) ==
              doctest::Approx(2 * (1 - std::fmin(std::fmax(danger, 0), 1))));
    }
    CHECK(context.decide().strength == 0);
    context.add_interest(steer::Steering<V>{});
    context.add_interest(0 * wish_at_degrees<V>(0));
    CHECK(context.decide().strength == 0);
}

TEST_CASE("a context has 16 slots in 2D and 64 in 3D") {
    CHECK(steer::Context<glm::vec2>().slot_values().size() == 16);
    CHECK(steer::Context<glm::vec3>().slot_values().size() == 64);
}
