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

// A hall of 36 by 16. A ramp along its side climbs from x = 12 to 24, and a balcony 4 high covers the rest.
// From the ramp's foot, the hall's side runs to (36, `hall_end`), so it can reach under the ramp.
inline steer::MeshPolygons<float> hall_with_balcony(float hall_end = 16) {
    // clang-format off
    return {.vertices = {{0, 0, 0}, {36, 0, 0}, {36, 0, hall_end}, {12, 0, 16}, {0, 0, 16}, {0, 0, 22}, {12, 0, 22},
                         {24, 4, 16}, {24, 4, 22}, {36, 4, 22}, {36, 4, 16}, {36, 4, 0}, {24, 4, 0}},
            .faces = {{0, 1, 3, 4}, {1, 2, 3}, {4, 3, 6, 5}, {3, 7, 8, 6}, {7, 10, 9, 8}, {12, 11, 10, 7}}};
    // clang-format on
}

}  // namespace support
