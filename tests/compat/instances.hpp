#pragma once

// Instantiates steer's templates by way of other tests, since some clashes of names show only then.

#include <steer/debug/draw.hpp>
#include <steer/debug/draw_mesh.hpp>
#include <steer/debug/draw_volume.hpp>
#include <steer/steer.hpp>

// These tests were not written to share a file.
#pragma GCC diagnostic ignored "-Wshadow"

#include "tests/api/racer_test.cpp"
#include "tests/api/rts_test.cpp"
#include "tests/api/school_test.cpp"
#include "tests/api/skirmish_test.cpp"
#include "tests/debug/draw_mesh_test.cpp"
#include "tests/debug/draw_test.cpp"
#include "tests/debug/draw_volume_test.cpp"
#include "tests/determinism/main.cpp"
#include "tests/driving/streets_test.cpp"
#include "tests/properties/behaviors_test.cpp"
#include "tests/properties/travel_test.cpp"

// The members that those leave out.
template class steer::Blender<glm::vec3>;
template class steer::Context<glm::vec3>;
template class steer::Crowd<glm::vec2>;
template class steer::CrowdSolver<glm::vec2>;
template class steer::Flock<glm::vec3>;
template class steer::Formation<glm::vec2>;
template class steer::NavMesh<glm::vec2>;
template class steer::NeighborGrid<glm::vec3>;
template class steer::NavVolume<glm::vec3>;
template class steer::Obstacles<glm::vec3>;
template class steer::Path<glm::vec3>;
template class steer::Squad<glm::vec2>;
template class steer::VolumeSearch<glm::vec3>;
template class steer::WaypointGraph<glm::vec3>;
