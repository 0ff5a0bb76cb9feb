#pragma once

// Entities: vehicles, and a game's own types that `EntityTraits` describes as vehicles.

#include <concepts>
#include <type_traits>
#include <utility>

#include <steer/agent/vehicle.hpp>
#include <steer/core/entity_traits.hpp>

namespace steer {

/// The vehicle that an entity stands for. It is a copy or a reference, as the entity's `get` returns it.
template <class E>
decltype(auto) as_vehicle(const E& entity) {
    if constexpr (requires { EntityTraits<E>::get(entity); }) {
        return EntityTraits<E>::get(entity);
    } else {
        return entity;
    }
}

namespace detail::inline STEER_ISA {

template <class E>
using AsVehicle = decltype(steer::as_vehicle(std::declval<const E&>()));

// Declared only, to name the vector type of a vehicle or of a type that derives from one.
template <Vector V>
V vector_of_vehicle(const Vehicle<V>&);

// The compiler prints this name when it is given another type, so the name says what is wanted. V is void for
// any vector type.
template <class E, class V>
inline constexpr bool is_a_vehicle_or_has_entity_traits_with_a_get =
    std::convertible_to<AsVehicle<E>, const Vehicle<V>&>;

template <class E>
inline constexpr bool is_a_vehicle_or_has_entity_traits_with_a_get<E, void> = requires(AsVehicle<E> vehicle) {
    detail::vector_of_vehicle(vehicle);
};

}  // namespace detail::inline STEER_ISA

/// A `Vehicle`, a type that derives from one, a type with `EntityTraits`, or a pointer to any of these. Its
/// vehicle has the vector type V, or any if V is void.
template <class E, class V = void>
concept EntityOf = detail::is_a_vehicle_or_has_entity_traits_with_a_get<std::remove_cv_t<E>, V>;

/// An entity with any vector type. The name `Entity` is left to games, as it would hide their own type of
/// that name inside an `EntityTraits`.
template <class E>
concept AnyEntity = EntityOf<E>;

namespace detail::inline STEER_ISA {

// For what is no entity, any vector type will do, so that the compiler gets as far as saying what is wrong.
// A behavior's link name spells out this type, and so differs for each instruction set; see isa.hpp.
template <class E>
struct EntityVector : std::type_identity<glm::vec2> {};

template <AnyEntity E>
struct EntityVector<E>
    : std::type_identity<decltype(detail::vector_of_vehicle(std::declval<AsVehicle<E>>()))> {};

}  // namespace detail::inline STEER_ISA

/// The vector type of an entity: `glm::vec2` for a `Vehicle<glm::vec2>`.
template <class E>
using VectorOf = typename detail::EntityVector<E>::type;

/// The number type of an entity: `float` or `double`.
template <class E>
using ScalarOf = Scalar<VectorOf<E>>;

/// An entity whose vectors have two components.
template <class E>
concept Entity2 = AnyEntity<E> && Vector2<VectorOf<E>>;

/// An entity whose vectors have three components.
template <class E>
concept Entity3 = AnyEntity<E> && Vector3<VectorOf<E>>;

namespace detail::inline STEER_ISA {

// What tells an entity from all others: its id, or else its address.
template <class E>
auto identity_of(const E& entity) {
    if constexpr (requires { EntityTraits<E>::id(entity); }) {
        return EntityTraits<E>::id(entity);
    } else if constexpr (std::is_reference_v<AsVehicle<E>>) {
        return static_cast<const void*>(&steer::as_vehicle(entity));
    } else {
        return static_cast<const void*>(&entity);
    }
}

// A copy of an entity's vehicle, which goes back into the entity at the end of its scope.
template <Vector V, class E>
class EditedCopy : public Vehicle<V> {
public:
    explicit EditedCopy(E& entity) : Vehicle<V>(steer::as_vehicle(entity)), entity_(entity) {}
    EditedCopy(const EditedCopy&) = delete;
    EditedCopy& operator=(const EditedCopy&) = delete;
    ~EditedCopy() { Traits::set(entity_, static_cast<const Vehicle<V>&>(*this)); }

    using Vehicle<V>::operator=;

private:
    using Traits = EntityTraits<std::remove_cv_t<E>>;

    E& entity_;
};

// The entity's vehicle, for a function that moves it. Hold the result as `auto&&`.
template <Vector V, class E>
decltype(auto) edit(E& entity) {
    if constexpr (requires(const Vehicle<V>& moved) {
                      EntityTraits<std::remove_cv_t<E>>::set(entity, moved);
                  }) {
        return EditedCopy<V, E>(entity);
    } else {
        static_assert(std::convertible_to<E&, Vehicle<V>&>,
                      "to be moved, an entity must not be const, and its EntityTraits need a `set`");
        return static_cast<Vehicle<V>&>(entity);
    }
}

template <class Pointer>
using Pointee = std::remove_cvref_t<decltype(*std::declval<const Pointer&>())>;

template <class Pointer>
concept EntityPointer = !std::is_array_v<Pointer> && requires(const Pointer& pointer) {
    pointer == nullptr;
    requires AnyEntity<Pointee<Pointer>>;
};

}  // namespace detail::inline STEER_ISA

/// The unit direction in which the vehicle moves or, at rest, the one in which it faces.
template <AnyEntity E>
VectorOf<E> course(const E& entity) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    return unit(vehicle.velocity, unit(vehicle.facing, axis<VectorOf<E>>(0)));
}

/// Once the vehicle is more than `margin` past an edge of the world, puts it exactly `margin` past the
/// opposite edge. With its radius as the margin, the vehicle leaves the screen whole before it comes back.
template <AnyEntity E>
void wrap(E& entity, const Box<VectorOf<E>>& world, ScalarOf<E> margin = 0) {
    using V = VectorOf<E>;
    auto&& vehicle = detail::edit<V>(entity);
    const Box<V> edges = expanded(world, margin);
    for (glm::length_t i = 0; i < V::length(); ++i) {
        if (vehicle.position[i] > edges.max[i]) {
            vehicle.position[i] = edges.min[i];
        } else if (vehicle.position[i] < edges.min[i]) {
            vehicle.position[i] = edges.max[i];
        }
    }
}

/// A plain or smart pointer stands for the entity that it points at. It must not be null.
template <detail::EntityPointer Pointer>
struct EntityTraits<Pointer> {
    /// The vehicle of the entity that is pointed at.
    static decltype(auto) get(const Pointer& pointer) { return steer::as_vehicle(*pointer); }
    /// Moves the entity that is pointed at.
    template <Vector V>
    static void set(const Pointer& pointer, const Vehicle<V>& moved) {
        detail::edit<V>(*pointer) = moved;
    }
    /// The id or the address of the entity that is pointed at.
    static auto id(const Pointer& pointer) { return detail::identity_of(*pointer); }
};

}  // namespace steer
