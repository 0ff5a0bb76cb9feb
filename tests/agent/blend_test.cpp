#include <cmath>
#include <memory>
#include <string>

#include <doctest/doctest.h>

#include <steer/agent/blend.hpp>
#include <steer/agent/blender.hpp>

#include "tests/support/common.hpp"

using glm::dvec2;
using support::apart;

namespace {

using Wish = steer::Steering<dvec2>;

constexpr Wish east{{4, 0}, 1};
constexpr Wish north{{0, 4}, 1};
constexpr Wish half_west{{-4, 0}, 0.5};
constexpr Wish look_north{.facing = {0, 9}, .facing_strength = 1};

void check_wish(const Wish& wish, dvec2 velocity, double strength) {
    CHECK(apart(wish.velocity, velocity) < 1e-12);
    CHECK(wish.strength == strength);
}

steer::Blender<dvec2>::Behavior always(const Wish& wish) {
    return [wish](const steer::Vehicle<dvec2>&, double) { return wish; };
}

}  // namespace

TEST_CASE("weighted averages by weight times strength") {
    check_wish(weighted(3 * east, north), {3, 1}, 1);
    check_wish(weighted(6 * half_west, 1.0F * north), {-3, 1}, 1);
    check_wish(weighted(100 * Wish{}, 0 * east, 0.1 * half_west), {-4, 0}, 0.5);
    check_wish(weighted(Wish{}, 0 * east), {0, 0}, 0);
}

TEST_CASE("priority gives each entry its share of what is left") {
    check_wish(priority(east, north), {4, 0}, 1);
    check_wish(priority(Wish{}, north), {0, 4}, 1);
    check_wish(priority(half_west, north, east), {-2, 2}, 1);
    check_wish(priority(half_west, half_west), {-4, 0}, 0.75);
    check_wish(priority(weighted(Wish{}, Wish{}), weighted(3 * east, north), half_west), {3, 1}, 1);
}

TEST_CASE("priority calls only the callables that it needs") {
    int calls = 0;
    const auto counted = [&calls, owned = std::make_unique<Wish>(half_west)] {
        ++calls;
        return *owned;
    };
    check_wish(priority(east, counted), {4, 0}, 1);
    CHECK(calls == 0);
    check_wish(priority(counted, counted, north, counted), {-3, 1}, 1);
    CHECK(calls == 2);
}

TEST_CASE("facings blend by direction, apart from velocities") {
    const Wish look_east{.facing = {1, 0}, .facing_strength = 1};
    const Wish both = priority(east, look_north, look_east);
    check_wish(both, {4, 0}, 1);
    CHECK(both.facing == dvec2{0, 1});
    CHECK(both.facing_strength == 1);
    CHECK(apart(weighted(3 * look_east, 4 * look_north).facing, {0.6, 0.8}) < 1e-12);
    CHECK(weighted(look_east, Wish{.facing = {-1, 0}, .facing_strength = 1}).facing_strength == 0);
}

TEST_CASE("blends pass on the nearest stop that has a say") {
    const Wish soon{.strength = 0.5, .stop = dvec2{1, 0}};
    const Wish later{.strength = 1, .stop = dvec2{0, 5}};
    CHECK(weighted(later, soon, east).stop == soon.stop);
    CHECK(weighted(later, 0 * soon).stop == later.stop);
    CHECK(priority(soon, later).stop == soon.stop);
    CHECK(priority(later, soon).stop == later.stop);
    CHECK_FALSE(priority(east, soon).stop);
}

TEST_CASE("a blender weights within groups, and can be changed") {
    steer::Blender<dvec2> blender;
    check_wish(blender.blend({}, 1), {0, 0}, 0);
    CHECK(blender.add("east", always(east), {.weight = 3, .group = 1}));
    CHECK(blender.add("dodge", always(half_west), {.group = -1}));
    CHECK(blender.add("north", always(north), {.group = 1}));
    std::string order;
    for (const auto& entry : blender.entries()) order += entry.name + ' ';
    CHECK(order == "dodge east north ");
    check_wish(blender.blend({}, 1), {-0.5, 0.5}, 1);

    auto copy = blender;
    CHECK(blender.set_enabled("dodge", false));
    check_wish(blender.blend({}, 1), {3, 1}, 1);
    CHECK(blender.set_weight("north", 9));
    check_wish(blender.blend({}, 1), {1, 3}, 1);
    CHECK(blender.remove("north"));
    check_wish(blender.blend({}, 1), {4, 0}, 1);
    check_wish(copy.blend({}, 1), {-0.5, 0.5}, 1);
}

TEST_CASE("a blender hands on its arguments, and runs only what can have a say") {
    int calls = 0;
    const auto counted = [&](const steer::Vehicle<dvec2>& vehicle, double step) {
        ++calls;
        return Wish{vehicle.position * step, 1};
    };
    steer::Blender<dvec2> blender;
    blender.add("disabled", counted, {.enabled = false});
    blender.add("weightless", counted, {.weight = 0});
    blender.add("decisive", counted);
    blender.add("outranked", counted, {.group = 1});
    check_wish(blender.blend({.position = {1, 2}}, 3), {3, 6}, 1);
    CHECK(calls == 1);
}

TEST_CASE("a blender refuses bad changes") {
    steer::Blender<dvec2> blender;
    blender.add("east", always(east));
    CHECK_FALSE(blender.add("east", always(north)));
    CHECK_FALSE(blender.add("empty", {}));
    for (const double weight : {-1.0, std::nan(""), steer::unlimited<double>}) {
        CHECK_FALSE(blender.add("north", always(north), {.weight = weight}));
        CHECK_FALSE(blender.set_weight("east", weight));
    }
    CHECK_FALSE(blender.remove("unknown"));
    CHECK_FALSE(blender.set_weight("unknown", 1));
    CHECK_FALSE(blender.set_enabled("unknown", false));
    CHECK(blender.entries().size() == 1);
    check_wish(blender.blend({}, 1), {4, 0}, 1);
}

TEST_CASE("a blender removes only the named entry, also when the name is a view of that entry's own") {
    steer::Blender<glm::vec2> blender;
    const auto idle = [](const steer::Vehicle<glm::vec2>&, float) { return steer::Steering<glm::vec2>{}; };
    // Once "runs" has moved into the first entry's place, a view of "hop" reads "run".
    for (const char* name : {"hop", "runs", "run"}) REQUIRE(blender.add(name, idle));
    CHECK(blender.remove(blender.entries()[0].name));
    REQUIRE(blender.entries().size() == 2);
    CHECK(blender.entries()[0].name == "runs");
    CHECK(blender.entries()[1].name == "run");

    for (int i = 0; i < 100; ++i) {
        const auto& first = blender.entries()[0];
        REQUIRE(blender.add(std::to_string(i), first.behavior, first.options));
    }
    const auto taken = std::move(blender);
    CHECK(taken.entries().size() == 102);
    // NOLINTBEGIN(bugprone-use-after-move)
    CHECK(blender.entries().empty());
    CHECK(blender.add("hop", idle));
    CHECK(blender.blend({}, 1).strength == 0);
    // NOLINTEND(bugprone-use-after-move)
}
