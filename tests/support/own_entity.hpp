#pragma once

// The smallest entity of a game's own, for any vector type.

#include <steer/agent/entity.hpp>

namespace support {

template <class V>
struct OwnEntity {
    V at;
};

}  // namespace support

template <class V>
struct steer::EntityTraits<support::OwnEntity<V>> {
    static Vehicle<V> get(const support::OwnEntity<V>& entity) { return {.position = entity.at}; }
    static void set(support::OwnEntity<V>& entity, const Vehicle<V>& moved) { entity.at = moved.position; }
};
