#pragma once

// The shapes that put a mesh's ground in areas. Later ones cover earlier ones.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/obstacle_layer.hpp>
#include <steer/navigation/mesh_options.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
struct Area {
    Shape<V> shape;
    ElevationRange<Scalar<V>> elevations;
    std::uint8_t id;
    AreaHandle handle{};
    std::uint64_t fingerprint = 0;  // of the first three

    void update_fingerprint() {
        Fingerprint hash;
        mix_shape<V>(hash, shape);
        hash.mix(id, elevations.low, elevations.high);
        fingerprint = hash.value();
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.shape, self.elevations, self.id, self.handle);
    }

    bool finish_loading() {
        update_fingerprint();
        return is_valid<V>(shape) && elevations.low <= elevations.high && id < area_count;
    }
};

template <Vector2 V>
class AreaLayer {
public:
    HandleTable<AreaHandle> handles;

    // In the order in which they were added.
    [[nodiscard]] const std::vector<Area<V>>& areas() const { return areas_; }

    // Takes an area without painting it.
    const Area<V>& add(Area<V> area) {
        area.update_fingerprint();
        area.handle = handles.add();
        return areas_.emplace_back(std::move(area));
    }

    // Takes an area out without erasing its paint. Nothing for a stale handle.
    std::optional<Area<V>> remove(AreaHandle handle) {
        const auto found = std::find_if(areas_.begin(), areas_.end(),
                                        [&](const Area<V>& area) { return area.handle == handle; });
        if (found == areas_.end()) return std::nullopt;
        std::optional<Area<V>> removed = std::move(*found);
        areas_.erase(found);
        handles.remove(handle);
        return removed;
    }

    void shift_origin(V origin) {
        for (Area<V>& area : areas_) {
            area.shape = translated<V>(std::move(area.shape), -origin);
            area.update_fingerprint();
        }
    }

    // A bit for each area that a shape puts some of a box in, or may.
    [[nodiscard]] std::uint64_t areas_in(const Box<V>& box) const {
        std::uint64_t bits = 0;
        for (const Area<V>& area : areas_)
            bits |= boxes_overlap(bounds(area.shape), box) ? area_bit(area.id) : 0;
        return bits;
    }

    void erase(Canvas& canvas, const Area<V>& removed) const {
        const auto uncover = [](Label& label) { label.area = label.ground_area; };
        paint_all(canvas, canvas.erase(painted_bounds<V>(removed.shape, 0, canvas.lattice()), uncover));
    }

    void paint_all(Canvas& canvas, const Box<Point>& window) const {
        for (const Area<V>& area : areas_) {
            if (boxes_overlap(painted_bounds<V>(area.shape, 0, canvas.lattice()), window))
                paint(canvas, area, window);
        }
    }

    static void paint(Canvas& canvas, const Area<V>& area, const Box<Point>& window) {
        if (!canvas.afford(16 * count_sides<V>(area.shape))) return;
        Stencil stencil = stencil_for(window, area.elevations, canvas.lattice());
        stencil.is_pinned = true;
        const auto add_no_normals = [](V, Scalar<V>, std::vector<Point>&) {};
        for_each_outline<V>(area.shape, 0, canvas.lattice(), add_no_normals, [&](const Outline& outline) {
            canvas.paint(subdivided(outline), stencil, [&](Label& label) { label.area = area.id; });
        });
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.handles, self.areas_); }

    [[nodiscard]] bool finish_loading() const {
        const auto is_named = [&](const Area<V>& area) { return handles.index_of(area.handle).has_value(); };
        return areas_.size() == handles.size() && all_of(areas_, is_named);
    }

private:
    std::vector<Area<V>> areas_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
