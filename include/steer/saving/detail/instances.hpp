#pragma once

// Lists the instances of `save` and `load` that steer::compiled holds. The prefix is `extern template` to
// declare them, or `template` to define them.

#define STEER_SAVING_INSTANCE(prefix, ...)                                      \
    prefix std::vector<std::byte> save(const __VA_ARGS__&, const SaveOptions&); \
    prefix LoadResult load(std::span<const std::byte>, __VA_ARGS__&, const LoadOptions&);

#define STEER_SAVING_INSTANCES(prefix)                      \
    STEER_SAVING_INSTANCE(prefix, Crowd<glm::vec2>)         \
    STEER_SAVING_INSTANCE(prefix, Squad<glm::vec2>)         \
    STEER_SAVING_INSTANCE(prefix, Crowd<glm::vec3>)         \
    STEER_SAVING_INSTANCE(prefix, NavVolume<glm::vec3>)     \
    STEER_SAVING_INSTANCE(prefix, Flock<glm::vec2>)         \
    STEER_SAVING_INSTANCE(prefix, Flock<glm::vec3>)         \
    STEER_SAVING_INSTANCE(prefix, Obstacles<glm::vec2>)     \
    STEER_SAVING_INSTANCE(prefix, Obstacles<glm::vec3>)     \
    STEER_SAVING_INSTANCE(prefix, NavMesh<glm::vec2>)       \
    STEER_SAVING_INSTANCE(prefix, TileGrid)                 \
    STEER_SAVING_INSTANCE(prefix, WaypointGraph<glm::vec2>) \
    STEER_SAVING_INSTANCE(prefix, WaypointGraph<glm::vec3>) \
    STEER_SAVING_INSTANCE(prefix, Route<glm::vec2>)         \
    STEER_SAVING_INSTANCE(prefix, Route<glm::vec3>)
