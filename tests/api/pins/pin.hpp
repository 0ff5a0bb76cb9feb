// The pins hold the library to all that its releases offer outside steer::detail, whether or not the
// manual names it. They only have to COMPILE. Add to them, but never change a line: one that stops compiling
// is a user's broken build.
//
// - This folder has a file for each folder of the library. In each, a struct's data members are the arguments
//   of the calls below them. The struct is instantiated for every vector type that applies, but never made.
// - ../headers/ has a file for each public header, which is compiled on its own.
//
// The calls are not evaluated, which keeps the suite quick to build. tests/compat defines PIN_BODIES to
// instantiate the functions' bodies too, and may define PIN_FLOAT_ONLY to leave out dvec2 and dvec3.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <steer/steer.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// PIN(Type, expression): the expression compiles and has exactly this type.
#ifdef PIN_BODIES
#define PIN(Type, ...)                                        \
    static_assert(std::same_as<decltype(__VA_ARGS__), Type>); \
    static_cast<void>(__VA_ARGS__)
#else
#define PIN(Type, ...) static_assert(std::same_as<decltype(__VA_ARGS__), Type>)
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): a template's name cannot be put in parentheses.
#ifdef PIN_FLOAT_ONLY
#define PIN_IN_2D(Pins) template struct Pins<glm::vec2>
#define PIN_IN_3D(Pins) template struct Pins<glm::vec3>
#else
#define PIN_IN_2D(Pins)              \
    template struct Pins<glm::vec2>; \
    template struct Pins<glm::dvec2>
#define PIN_IN_3D(Pins)              \
    template struct Pins<glm::vec3>; \
    template struct Pins<glm::dvec3>
#endif
// NOLINTEND(bugprone-macro-parentheses)

// FIELD(name, Type) describes a field of the type named `Subject`, for has_fields. The compilers give an
// offset in any type without virtual bases, though they warn of those that lack standard layout.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#endif
#define FIELD(name, ...) (pins::Field<__VA_ARGS__, decltype(Subject::name)>{offsetof(Subject, name)})

// A field of an internal type. Its name and its place are pinned, and its contents are not.
#define OPAQUE_FIELD(name) FIELD(name, decltype(Subject::name))

namespace pins {

using namespace steer;

template <class Expected, std::same_as<Expected> Actual>
struct Field {
    std::size_t offset;
};

template <class Subject, class... Types>
concept BuiltFrom = requires {
    Subject{std::declval<Types>()...};
};

// Whether Subject is a copyable aggregate that starts with these fields, in this order and with none between.
// Later releases may add fields after them.
template <class Subject, class... Types>
constexpr bool has_fields(Field<Types, Types>... fields) {
    static_assert(std::is_aggregate_v<Subject> && std::semiregular<Subject>);
    static_assert(BuiltFrom<Subject, Types...>);
    std::size_t end = 0;
    const auto comes_next = [&end](std::size_t offset, std::size_t size, std::size_t alignment) {
        const bool only_padding_between = offset >= end && offset - end < alignment;
        end = offset + size;
        return only_padding_between;
    };
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a field may be a pointer or a container.
    return (comes_next(fields.offset, sizeof(Types), alignof(Types)) && ...);
}

// Whether these values of a scoped enum are the ints 0, 1, 2...
template <class Enum, class... Rest>
constexpr bool is_numbered(Enum first, Rest... rest) {
    static_assert(std::same_as<std::underlying_type_t<Enum>, int>);
    int number = 0;
    return static_cast<int>(first) == 0 && ((static_cast<int>(rest) == ++number) && ...);
}

// A class that starts as `= {}`, can be copied, and is moved rather than copied when a vector of it grows.
template <class Subject>
constexpr bool is_value = std::semiregular<Subject>&&
    std::is_nothrow_move_constructible_v<Subject>&& requires(void (&take)(const Subject&)) {
    take({});
};

template <class Subject>
constexpr bool is_handle = has_fields<Subject>(FIELD(slot, std::uint32_t),
                                               FIELD(generation, std::uint32_t)) &&
                           std::is_trivially_copyable_v<Subject>&& std::equality_comparable<
                               Subject>&& std::constructible_from<bool, const Subject&> &&
                           !std::convertible_to<Subject, bool>;

template <class V>
using Flat = glm::vec<2, Scalar<V>>;

template <class V>
using Solid = glm::vec<3, Scalar<V>>;

// The rest stands for a game's own code. Nothing calls it, so it needs no definitions.
template <class Signature>
struct Function;

template <class Result, class... Args>
struct Function<Result(Args...)> {
    Result operator()(Args...) const;
};

template <class V>
using OwnRayCast = Function<std::optional<Hit<V>>(V, V)>;

template <class V>
struct OwnWorld {};

template <class V>
std::optional<Hit<V>> cast(const OwnWorld<V>&, const Sweep<V>&);

template <class V>
std::optional<Hit<V>> nearest(const OwnWorld<V>&, V, Scalar<V>);

}  // namespace pins
