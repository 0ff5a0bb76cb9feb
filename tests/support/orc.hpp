#pragma once

// A game's own entity, whose fields have other names and types than a vehicle's.

#include <steer/agent/entity.hpp>

namespace support {

struct Orc {
    float x = 0;
    float y = 0;
    glm::vec2 pace{0};
    glm::vec2 look{1, 0};
    int tag = 0;
};

// The same, known by its tag.
struct TaggedOrc : Orc {};

inline steer::Vehicle<glm::vec2> body_of(const Orc& orc) {
    return {.position = {orc.x, orc.y}, .velocity = orc.pace, .max_speed = 3, .facing = orc.look};
}

}  // namespace support

template <>
struct steer::EntityTraits<support::Orc> {
    static Vehicle<glm::vec2> get(const support::Orc& orc) { return body_of(orc); }
    static void set(support::Orc& orc, const Vehicle<glm::vec2>& moved) {
        orc = {moved.position.x, moved.position.y, moved.velocity, moved.facing, orc.tag};
    }
};

template <>
struct steer::EntityTraits<support::TaggedOrc> : EntityTraits<support::Orc> {
    static int id(const support::TaggedOrc& orc) { return orc.tag; }
};
