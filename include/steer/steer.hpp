#pragma once

// Everything. Each header can also be included on its own.

#include <steer/agent/blend.hpp>
#include <steer/agent/blender.hpp>
#include <steer/agent/braking.hpp>
#include <steer/agent/motion.hpp>
#include <steer/agent/prediction.hpp>
#include <steer/agent/steering.hpp>
#include <steer/agent/turning.hpp>
#include <steer/agent/vehicle.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/avoid_agents.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/avoid_walls.hpp>
#include <steer/behaviors/face.hpp>
#include <steer/behaviors/flocking.hpp>
#include <steer/behaviors/neighbors.hpp>
#include <steer/behaviors/pursue.hpp>
#include <steer/behaviors/seek.hpp>
#include <steer/behaviors/stay_within.hpp>
#include <steer/behaviors/wander.hpp>
#include <steer/core/assert.hpp>
#include <steer/core/box.hpp>
#include <steer/core/callback.hpp>
#include <steer/core/ground.hpp>
#include <steer/core/handle.hpp>
#include <steer/core/random.hpp>
#include <steer/core/scalar.hpp>
#include <steer/core/trig.hpp>
#include <steer/core/vector.hpp>
#include <steer/geometry/box_tree.hpp>
#include <steer/geometry/cast.hpp>
#include <steer/geometry/cell_index.hpp>
#include <steer/geometry/neighbor_grid.hpp>
#include <steer/geometry/obstacles.hpp>
#include <steer/geometry/shapes.hpp>
