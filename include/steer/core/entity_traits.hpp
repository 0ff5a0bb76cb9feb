#pragma once

// The one customization point for a game's own types. agent/entity.hpp puts it to use.

namespace steer {

/// Specialize this for a type of yours, and every behavior takes that type where it takes a `Vehicle`: as the
/// one who steers, as a target, and as a neighbor. Give it these static functions:
///
/// - `Vehicle<V> get(const E&)` describes the entity. It may also return a reference.
/// - `void set(E&, const Vehicle<V>&)` takes its new motion, and must not throw. Only `advance` and the like
/// need it.
/// - `id(const E&)` returns any value with `==`, by which an entity knows itself among its neighbors. Without
///   it, the entity is known by its address.
///
/// A type that derives from `Vehicle` needs no `get` or `set`, and a pointer to an entity needs nothing.
template <class E>
struct EntityTraits {};

}  // namespace steer
