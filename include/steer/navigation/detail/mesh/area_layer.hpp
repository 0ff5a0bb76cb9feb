#pragma once

// The shapes that put a mesh's ground in areas. Later ones cover earlier ones.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <steer/navigation/detail/mesh/obstacle_layer.hpp>
#include <steer/navigation/mesh_options.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
class AreaLayer {
public:
    struct Area {
        Shape<V> shape;
        ElevationRange<Scalar<V>> elevations;
        std::uint8_t id;
        AreaHandle handle{};
    };

    HandleTable<AreaHandle> handles;

    // In the order in which they were added.
    [[nodiscard]] const std::vector<Area>& areas() const { return areas_; }

    // Takes an area without painting it.
    AreaHandle add(Area area) {
        area.handle = handles.add();
        return areas_.emplace_back(std::move(area)).handle;
    }

    [[nodiscard]] bool contains(AreaHandle handle) const { return handles.index_of(handle).has_value(); }

    // The handle must be valid.
    void remove(AreaHandle handle, const Surface& surface, Canvas& canvas) {
        const auto found = std::find_if(areas_.begin(), areas_.end(),
                                        [&](const Area& area) { return area.handle == handle; });
        const Box<Point> box = painted_bounds<V>(found->shape, 0, canvas.lattice());
        areas_.erase(found);
        handles.remove(handle);
        const auto uncover = [&](Label& label) {
            label.area = surface.has_floors() ? surface.patch(label.patch).area : 0;
        };
        paint_all(canvas, canvas.erase(box, uncover));
    }

    void paint_all(Canvas& canvas, const Box<Point>& window) const {
        for (const Area& area : areas_) {
            if (boxes_overlap(painted_bounds<V>(area.shape, 0, canvas.lattice()), window))
                paint(canvas, area, window);
        }
    }

    static void paint(Canvas& canvas, const Area& area, const Box<Point>& window) {
        Stencil stencil = stencil_for(window, area.elevations, canvas.lattice());
        stencil.is_pinned = true;
        const auto add_no_normals = [](V, Scalar<V>, std::vector<Point>&) {};
        for_each_outline<V>(area.shape, 0, canvas.lattice(), add_no_normals, [&](const Outline& outline) {
            canvas.paint(subdivided(outline), stencil, [&](Label& label) { label.area = area.id; });
        });
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.handles, self.areas_); }

private:
    std::vector<Area> areas_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
