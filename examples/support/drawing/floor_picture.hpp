// Shows a mesh's polygons, with y up. A flat mesh is seen from above, and one with floors from aside.
#pragma once

#include <vector>

#include <steer/navigation/mesh_polygons.hpp>

#include "examples/support/drawing/picture.hpp"

namespace sim {

struct FloorPicture {
    Space space{};
    View view{};
    std::vector<Shape> shapes{};  ///< The lowest faces come first, and higher ones are lighter.
    std::shared_ptr<const Scenery> scenery{};

    void draw(Picture& picture) const {
        picture.camera = space.camera;
        picture.scenery = scenery;
        picture.shapes.insert(picture.shapes.end(), shapes.begin(), shapes.end());
    }
};

/// Takes polygons as `read_obj` gives them.
FloorPicture floor_picture(const steer::MeshPolygons<double>& polygons);

}  // namespace sim
