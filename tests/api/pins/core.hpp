// All that the first release offers in core/. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

static_assert(is_numbered(Ground::xy, Ground::xz));

template <class V>
struct CorePins {
    using T = Scalar<V>;

    V point;
    T number;
    const Box<V> box;
    Random random;
    const Work work;
    const ParallelFor parallel_for;

    void pin_numbers() {
        static_assert(Real<T> && !Real<int> && !Real<long double>);
        static_assert(unlimited<T> == std::numeric_limits<T>::infinity());
        static_assert(pi<T> == static_cast<T>(3.14159265358979323846L));
        static_assert(steer::is_finite(T{1}));
        PIN(const T, steer::unlimited<T>);
        PIN(const T, steer::pi<T>);
        PIN(bool, steer::is_finite(number));
        PIN(T, steer::wrap_angle(number));
        PIN(T, steer::angle_difference(number, number));
    }

    void pin_vectors() {
        static_assert(Vector<V> && !Vector<glm::ivec2> && !Vector<glm::vec4>);
        static_assert(Vector2<V> == (dimensions<V> == 2) && Vector3<V> == (dimensions<V> == 3));
        static_assert(dimensions<V> == (std::same_as<V, glm::vec2> || std::same_as<V, glm::dvec2> ? 2 : 3));
        static_assert(std::same_as<Scalar<V>, typename V::value_type> && std::same_as<Given<V>, V>);
        PIN(const int, steer::dimensions<V>);
        PIN(V, steer::axis<V>(0));
        PIN(bool, steer::is_finite(point));
        PIN(T, steer::magnitude(point));
        PIN(V, steer::unit(point));
        PIN(V, steer::unit(point, point));
        PIN(V, steer::limited(point, 1));
        PIN(V, steer::lateral(point, point));
        PIN(V, steer::perpendicular(point));
        PIN(T, steer::angle_between(point, point));
    }

    void pin_boxes() {
        PIN(V, steer::center(box));
        PIN(Box<V>, steer::expanded(box, 1));
        PIN(Box<V>, steer::merged(box, box));
        PIN(bool, steer::contains(box, point));
        PIN(V, steer::wrapped(point, box));
        PIN(V, steer::wrapped_offset(point, point, box));
    }

    void pin_random() {
        PIN(std::uint64_t, random.next());
        PIN(T, random.uniform(number, 1));
        PIN(V, random.uniform(point, point));
        PIN(V, random.template direction<V>());
    }

    void pin_callbacks() {
        using Borrowed = Callback<T(V)>;
        using Own = Function<T(V)>;
        static_assert(std::semiregular<Borrowed> && std::is_trivially_copyable_v<Borrowed>);
        static_assert(std::convertible_to<Own, Borrowed> && !std::convertible_to<Borrowed, bool>);
        static_assert(std::same_as<Work, Callback<void(std::size_t, std::size_t)>>);
        static_assert(std::same_as<ParallelFor, Callback<void(std::size_t, Work)>>);
        PIN(T, Borrowed(Own{})(point));
        PIN(bool, static_cast<bool>(work));
        PIN(void, work(0, 1));
        PIN(void, parallel_for(1, work));
    }

    static void pin_handles() {
        static_assert(is_handle<ObstacleHandle> && is_handle<BoidHandle> && is_handle<AgentHandle>);
        static_assert(!std::convertible_to<ObstacleHandle, BoidHandle> &&
                      !std::convertible_to<BoidHandle, AgentHandle> &&
                      !std::convertible_to<AgentHandle, ObstacleHandle>);
    }

    static void pin_box_fields() {
        using Subject = Box<V>;
        static_assert(has_fields<Subject>(FIELD(min, V), FIELD(max, V)));
    }

    static void pin_random_fields() {
        using Subject = Random;
        static_assert(has_fields<Subject>(FIELD(seed, std::uint64_t)));
        static_assert(std::is_trivially_copyable_v<Subject>);
    }
};

PIN_IN_2D(CorePins);
PIN_IN_3D(CorePins);

template <class V>
struct CorePins2 {
    using T = Scalar<V>;

    V point;
    Solid<V> point3;

    void pin_vectors() {
        PIN(T, steer::wedge(point, point));
        PIN(T, steer::angle_of(point));
        PIN(V, steer::from_angle<V>(1));
    }

    void pin_ground() {
        PIN(V, steer::to_ground(point3, Ground::xz));
        PIN(Solid<V>, steer::from_ground(point, Ground::xz));
        PIN(Solid<V>, steer::from_ground(point, Ground::xz, 1));
    }
};

PIN_IN_2D(CorePins2);

}  // namespace pins
