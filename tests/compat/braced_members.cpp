// A game's class may set up its members with nested braces, on which g++ 12 can crash. This file only has to
// COMPILE, on its own, since any earlier use of these types hides the crash.

#include <steer/baking/bake.hpp>
#include <steer/steer.hpp>

struct Members {
    steer::Path<glm::vec2> path{{{0, 0}, {1, 0}, {1, 1}}, {.closed = true}};
    steer::Formation<glm::vec2> formation{{.shape = steer::FormationShape::wedge}};
    steer::Squad<glm::vec3> squad{{.shape = steer::FormationShape::wedge}};
    steer::MeshChunk<glm::vec2> polygons{
        {.vertices = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, .indices = {0, 1, 2}}};
    steer::MeshChunk<glm::dvec2> tiles{{.grid = {4, 4}}};
    steer::Bake<glm::vec2> bake{{.height_maps = {{.heights = {0, 0, 0, 0}, .columns = 2}}}};
};
