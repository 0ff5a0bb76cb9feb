#pragma once

#include <steer/navigation/mesh_polygons.hpp>

namespace support {

// A hall of 30 by 10 from the origin, with y up. From its far end, a ramp 4 wide leads back and up beside it,
// from x = 26 to x = 10, to a landing. That opens on a loft of 10 by 10, 4 above the hall's near end.
template <steer::Real T>
steer::MeshPolygons<T> two_floors() {
    return {.vertices = {{0, 0, 0},
                         {30, 0, 0},
                         {30, 0, 10},
                         {26, 0, 10},
                         {0, 0, 10},  // the hall
                         {30, 0, 15},
                         {26, 0, 15},
                         {26, 0, 11},  // the foot of the ramp
                         {10, 4, 15},
                         {10, 4, 11},  // its head
                         {0, 4, 15},
                         {0, 4, 10},
                         {10, 4, 10},
                         {0, 4, 0},
                         {10, 4, 0}},
            .faces = {{0, 1, 2, 3, 4}, {3, 2, 5, 6, 7}, {7, 6, 8, 9}, {9, 8, 10, 11, 12}, {11, 13, 14, 12}},
            .baked_radius = T(0.5)};
}

}  // namespace support
