// Seeded input from 1e-6 to 1e6, and a tally of the promises that it breaks.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include <doctest/doctest.h>

#include <steer/agent/vehicle.hpp>
#include <steer/core/random.hpp>
#include <steer/geometry/obstacles.hpp>

namespace properties {

// One random case. Its magnitudes lie within `spread` decades of each other, from alike to unrelated.
template <steer::Vector V>
struct Trial {
    using T = steer::Scalar<V>;

    std::uint64_t seed = 0;
    steer::Random random{seed};
    double spread = seed % 3 == 0 ? 6 : static_cast<double>(seed % 3);
    double middle = random.uniform(spread - 6, 6 - spread);

    bool one_in(std::uint64_t count) { return random.next() % count == 0; }
    T positive() { return static_cast<T>(std::pow(10.0, middle + random.uniform(-spread, spread))); }
    T size() { return one_in(8) ? 0 : positive(); }
    T limit() { return one_in(3) ? steer::unlimited<T> : size(); }
    T share() { return random.uniform(T(0), T(1)); }
    V direction() { return one_in(8) ? steer::axis<V>(0) : random.direction<V>(); }

    V point() {
        const V way = direction();
        return way * size();
    }

    T dt() {
        if (one_in(4)) return one_in(2) ? 0 : 1;
        return static_cast<T>(std::pow(10.0, random.uniform(one_in(4) ? -6.0 : -2.5, 0.0)));
    }

    steer::Vehicle<V> vehicle() {
        steer::Vehicle<V> made{.position = point(),
                               .velocity = direction(),
                               .max_speed = size(),
                               .max_force = size(),
                               .mass = one_in(2) ? 1 : positive(),
                               .radius = size(),
                               .response_time = dt(),
                               .facing = direction(),
                               .max_turn_rate = limit(),
                               .max_turn_acceleration = limit()};
        made.velocity *= one_in(6) ? 0 : made.max_speed * share();
        made.up = steer::perpendicular(made.facing);
        return made;
    }

    steer::Shape<V> shape() {
        const V at = point();
        switch (random.next() % 6) {
            case 0:
                return steer::Sphere<V>{at, size()};
            case 1:
                return steer::Box<V>{at, at + glm::abs(point())};
            case 2:
                return steer::OrientedBox<V>{at, glm::abs(point()), direction(), direction()};
            case 3:
                return steer::Plane<V>{at, -steer::unit(at, steer::axis<V>(0))};
            case 4:
                if constexpr (steer::Vector2<V>) return steer::Polygon<V>{{at, at + point(), at + point()}};
                [[fallthrough]];
            default:
                return steer::Segment<V>{at, point(), size()};
        }
    }

    steer::Obstacles<V> obstacles() { return {shape(), shape(), shape()}; }
};

// Runs the trials and fails once for each broken promise, with the first seed that breaks it.
class Tally {
public:
    template <steer::Vector V, class Body>
    void run(std::uint64_t trials, const Body& body) {
        for (seed_ = 0; seed_ < trials; ++seed_) {
            Trial<V> trial{seed_};
            body(trial);
        }
        for (const auto& [promise, fault] : faults_)
            FAIL_CHECK(promise << ": broken " << fault.count << " times, first by seed " << fault.seed);
    }

    bool expect(bool holds, std::string_view entry, std::string_view promise = "is finite") {
        if (holds) return true;
        ++faults_.try_emplace(std::string(entry) + ' ' + std::string(promise), Fault{seed_})
              .first->second.count;
        return false;
    }

private:
    struct Fault {
        std::uint64_t seed = 0;
        int count = 0;
    };

    std::uint64_t seed_ = 0;
    std::map<std::string, Fault> faults_;
};

template <class... Values>
bool all_finite(Values... values) {
    return (steer::is_finite(values) && ...);
}

// Allows for rounding in numbers as large as `scale`.
template <steer::Real T>
bool at_most(T value, steer::Given<T> limit, steer::Given<T> scale = 0) {
    return value <= limit * T(1.0001) + scale * T(1e-5);
}

// Whether a step from `before` kept the limits of speed and force.
template <steer::Vector V>
void expect_step(Tally& tally, std::string_view entry, const steer::Vehicle<V>& before,
                 const steer::Vehicle<V>& after, steer::Scalar<V> dt) {
    if (!tally.expect(all_finite(after.position, after.velocity, after.facing, after.up, after.turning),
                      entry))
        return;
    tally.expect(at_most(steer::magnitude(after.velocity), before.max_speed), entry, "keeps max_speed");
    tally.expect(at_most(steer::magnitude(after.velocity - before.velocity),
                         steer::max_acceleration(before) * dt, before.max_speed),
                 entry, "keeps max_force");
    tally.expect(std::abs(steer::magnitude(after.facing) - 1) < steer::Scalar<V>(1e-4), entry,
                 "keeps a unit facing");
}

}  // namespace properties
