#pragma once

#include <cstdint>

#include <steer/agent/vehicle.hpp>
#include <steer/core/random.hpp>
#include <steer/saving/save.hpp>

namespace determinism {

// A hash of every state that a scene goes through, and the first thing that was wrong with one.
struct Record {
    std::uint64_t hash = 0;
    const char* fault = nullptr;

    void expect(bool holds, const char* what) {
        if (!holds && fault == nullptr) fault = what;
    }

    void mix(std::uint64_t bits) { hash = steer::Random{hash ^ bits}.next(); }

    // The lasting part of a save has the same bytes everywhere. The header names the release, so is left out.
    template <steer::Saveable Object>
    void reload(Object& object) {
        mix(steer::detail::checksum_of(
            steer::detail::encoded(steer::detail::Saving<Object>::lasting(object))));
        expect(steer::load(steer::save(object), object).is_exact, "a save is loaded");
    }

    template <steer::Real T>
    void add(T number) {
        const auto bits = steer::detail::bit_cast<std::uint64_t>(static_cast<double>(number));
        mix(bits);
        // Under -ffast-math, a compiler may drop a test of bits that it knows to be a number's.
        const volatile std::uint64_t unknown = bits;
        expect((unknown >> 52 & 0x7ff) != 0x7ff, "numbers are finite");
    }

    template <steer::Vector V>
    void add(V v) {
        for (glm::length_t i = 0; i < V::length(); ++i) add(v[i]);
    }

    template <steer::Vector V>
    void add(const steer::Vehicle<V>& vehicle) {
        add(vehicle.position);
        add(vehicle.velocity);
        add(vehicle.facing);
        expect(steer::magnitude(vehicle.velocity) <= vehicle.max_speed * 101 / 100,
               "speed is within its limit");
    }
};

}  // namespace determinism
