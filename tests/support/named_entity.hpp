#pragma once

#include <steer/agent/entity.hpp>

// The commonest name for a game's own type. It must still be found inside the specialization below, where
// steer's names come first.
struct Entity {
    glm::dvec3 at;
};

template <>
struct steer::EntityTraits<Entity> {
    static Vehicle<glm::dvec3> get(const Entity& entity) { return {.position = entity.at}; }
};
