#pragma once

// The obstacles of a mesh. It keeps its own copy of the set, to know what a changed shape was before.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/canvas.hpp>
#include <steer/navigation/detail/mesh/outlines.hpp>
#include <steer/navigation/detail/obstacle_mirror.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Real T>
Stencil stencil_for(const Box<Point>& box, const ElevationRange<T>& range, const Lattice& lattice) {
    return {box, static_cast<double>(range.low) / lattice.step,
            static_cast<double>(range.high) / lattice.step};
}

// A box around the outlines of a shape that is grown by a distance on the lattice.
template <Vector2 V>
Box<Point> painted_bounds(const Shape<V>& shape, double growth, const Lattice& lattice) {
    if (std::holds_alternative<Plane<V>>(shape)) return whole_lattice;

    constexpr double slack = 32 * thin_wall_radius;  // a small round outline has only four corners
    const Box<Point> box = lattice.from_world(bounds(shape));
    const Point size = box.max - box.min;
    const bool is_round =
        std::holds_alternative<Circle<V>>(shape) || std::holds_alternative<Segment<V>>(shape);
    const double radius = is_round ? lesser(size.x, size.y) / 2 : 0;
    return expanded(box, growth + (growth + radius) * round_stand_off + slack +
                             2 * static_cast<double>(resolution(bounds(shape))) / lattice.step);
}

// The position along a Z-order curve through a box, which keeps neighbors close together.
inline std::uint64_t z_order(Point point, const Box<Point>& box) {
    point = (point - box.min) * (0x1p24 / greater(width_of(box), 1));
    const auto spread = [](double coordinate) {
        auto bits = static_cast<std::uint64_t>(within(coordinate, 0, 0x1p24));
        bits = (bits | bits << 16) & 0x0000ffff0000ffffU;
        bits = (bits | bits << 8) & 0x00ff00ff00ff00ffU;
        bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fU;
        bits = (bits | bits << 2) & 0x3333333333333333U;
        return (bits | bits << 1) & 0x5555555555555555U;
    };
    return spread(point.x) | spread(point.y) << 1;
}

template <Vector2 V>
class ObstacleLayer {
public:
    using T = Scalar<V>;

    [[nodiscard]] const Obstacles<V>& obstacles() const { return copies_; }
    [[nodiscard]] bool follows(const Obstacles<V>& source) const { return mirrors_[0].follows(source); }

    std::vector<ObstacleHandle> list_edits(const ObstacleSource<V>& source) {
        return mirror_of(source).list_edits(source, copies_);
    }

    // Takes a whole set in place of all others, without painting.
    void copy(const Obstacles<V>& source) {
        // With room to spare, or the next obstacle would have them all moved.
        Internals::reserve(copies_, source.shapes().size() + source.shapes().size() / 4);
        copies_ = source;
        mirrors_[0].pair_all(source);
        mirrors_[1] = {};
    }

    // Takes the edited obstacles, without painting. For many, a copy of their set is quicker.
    void take_over(const ObstacleSource<V>& source, std::span<const ObstacleHandle> edited) {
        if (!source.is_extra && source.mask == all_layers && mirrors_[1].is_unused()) return copy(source.set);
        for (const ObstacleHandle handle : edited) replace(source, handle, [](const Shape<V>&) {});
    }

    // Whether all obstacles are still in place that were there at the last `mark_as_first`.
    [[nodiscard]] bool has_all_first() const { return has_all_first_; }

    void mark_as_first() {
        has_all_first_ = true;
        is_later_.clear();
    }

    bool shift_origin(V origin) { return copies_.shift_origin(origin); }

    void paint_all(Canvas& canvas) const {
        std::vector<std::pair<std::uint64_t, std::size_t>> order;
        for (std::size_t i = 0; i < obstacles().shapes().size(); ++i)
            order.emplace_back(
                z_order(center(painted_bounds<V>(obstacles().shapes()[i], 0, canvas.lattice())),
                        canvas.content()),
                i);
        std::sort(order.begin(), order.end());
        for (const auto& [key, index] : order) paint(canvas, obstacles().handle_at(index), whole_lattice);
    }

    void paint_in(Canvas& canvas, const Box<Point>& window) const {
        const Box<Point> reach =
            canvas.lattice().to_world(expanded(window, 2 * canvas.baked_radius() + 32 * thin_wall_radius));
        for_each_near(reach, round_stand_off, canvas,
                      [&](const Shape<V>&, ObstacleHandle handle) { paint(canvas, handle, window); });
    }

    // Takes the edited obstacles, and paints only what they change.
    void take_over(const ObstacleSource<V>& source, std::span<const ObstacleHandle> edited, Canvas& canvas) {
        std::vector<Box<Point>> stale;
        std::vector<ObstacleHandle> added;
        const auto note_removal = [&](const Shape<V>& shape) {
            stale.push_back(painted_bounds<V>(shape, canvas.baked_radius(), canvas.lattice()));
        };
        for (const ObstacleHandle handle : edited) added.push_back(replace(source, handle, note_removal));
        std::erase_if(added, [&](ObstacleHandle handle) { return !obstacles().index_of(handle); });
        for (const ObstacleHandle handle : added)
            add_round_neighbors(obstacles().shapes()[*obstacles().index_of(handle)], canvas, stale);
        for (const Box<Point>& box : stale) repaint(canvas, box);
        for (const ObstacleHandle handle : added) paint(canvas, handle, whole_lattice);
    }

    // Gives the round shapes near some changed tiles new tangents.
    void face_tiles(const std::vector<Box<V>>& tiles, Canvas& canvas) const {
        std::vector<Box<Point>> stale;
        for (const Box<V>& tile : tiles) add_round_neighbors(tile, canvas, stale);
        for (const Box<Point>& box : stale) repaint(canvas, box);
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.copies_, self.mirrors_, self.is_later_, self.has_all_first_);
    }

private:
    ObstacleMirror<V>& mirror_of(const ObstacleSource<V>& source) {
        return mirrors_[source.is_extra ? 1 : 0];
    }

    // Brings one obstacle's copy up to date, and returns the new copy, if there is one.
    template <std::invocable<const Shape<V>&> NoteRemoval>
    ObstacleHandle replace(const ObstacleSource<V>& source, ObstacleHandle handle,
                           const NoteRemoval& note_removal) {
        ObstacleMirror<V>& mirror = mirror_of(source);
        if (mirror.has_same_wall(source, handle, copies_)) return {};
        const ObstacleHandle old = mirror.release(handle);
        if (const auto index = copies_.index_of(old)) {
            note_removal(copies_.shapes()[*index]);
            has_all_first_ = has_all_first_ && old.slot < is_later_.size() && is_later_[old.slot] != 0;
        }
        copies_.remove(old);
        const auto index = source.index_of(handle);
        if (!index) return {};
        const ObstacleHandle added = mirror.add(source.set, *index, copies_);
        if (added && has_all_first_) {
            is_later_.resize(greater<std::size_t>(is_later_.size(), added.slot + 1));
            is_later_[added.slot] = 1;
        }
        return added;
    }

    // Erases the obstacles in a box, and paints them again.
    void repaint(Canvas& canvas, const Box<Point>& box) const {
        paint_in(canvas, canvas.erase(box, [](Label& label) { label.set(Label::obstacle, false); }));
    }

    // Visits the shapes that would overlap a box in the world, if they grew by this many times their radius.
    template <class Visit>
    void for_each_near(const Box<Point>& box, double radii, const Canvas& canvas, const Visit& visit) const {
        if (!canvas.afford(1)) return;
        const auto distance = [&](const Box<V>& node) {
            canvas.afford(1);
            const Point size = Point(node.max) - Point(node.min);
            const double growth =
                radii * lesser(size.x, size.y) / 2 + 2 * static_cast<double>(resolution(node));
            return boxes_overlap(expanded(Box<Point>{Point(node.min), Point(node.max)}, growth), box) ? T(0)
                                                                                                      : T(1);
        };
        Internals::search(obstacles(), T(0), distance, visit);
    }

    void paint(Canvas& canvas, ObstacleHandle handle, const Box<Point>& window) const {
        const std::size_t index = *obstacles().index_of(handle);
        if (!canvas.afford(16 * count_sides<V>(obstacles().shapes()[index]))) return;
        Stencil stencil = stencil_for(window, obstacles().elevations(index), canvas.lattice());
        if (!std::holds_alternative<Plane<V>>(obstacles().shapes()[index]))
            stencil.footprint =
                painted_bounds<V>(obstacles().shapes()[index], canvas.baked_radius(), canvas.lattice());
        const auto growth = static_cast<T>(canvas.baked_radius() * canvas.lattice().step);
        const auto add_normals = [&](V center, T radius, std::vector<Point>& normals) {
            add_directions_to(obstacles(), center, radius, canvas, normals);
            const double steps = static_cast<double>(radius) / canvas.lattice().step;
            canvas.add_directions_to_rim(canvas.lattice().from_world(center), steps, steps * tangent_reach,
                                         normals);
        };
        for_each_outline<V>(obstacles().shapes()[index], growth, canvas.lattice(), add_normals,
                            [&](Outline outline) {
                                canvas.paint(std::move(outline), stencil,
                                             [](Label& label) { label.set(Label::obstacle, true); });
                            });
    }

    // Round shapes near a new obstacle need a tangent that faces it. This adds boxes around their round
    // parts.
    void add_round_neighbors(const Shape<V>& added, const Canvas& canvas,
                             std::vector<Box<Point>>& stale) const {
        const auto add_if_near = [&](V center, T radius) {
            if (!canvas.afford(count_sides<V>(added) + stale.size() / 4)) return;
            const T distance = nearest(added, center).distance;
            if (distance <= radius || distance >= radius * T(tangent_reach)) return;
            const Box<Point> box =
                painted_bounds<V>(Circle<V>{center, radius}, canvas.baked_radius(), canvas.lattice());
            const auto is_same_box = [&](const Box<Point>& other) {
                return other.min == box.min && other.max == box.max;
            };
            if (!any_of(stale, is_same_box)) stale.push_back(box);
        };
        for_each_near({Point(bounds(added).min), Point(bounds(added).max)}, tangent_reach, canvas,
                      [&](const Shape<V>& shape, ObstacleHandle) {
                          if (const auto* circle = std::get_if<Circle<V>>(&shape))
                              add_if_near(circle->center, circle->radius);
                          if (const auto* capsule = std::get_if<Segment<V>>(&shape)) {
                              for (const V end : {capsule->from, capsule->to})
                                  add_if_near(end, capsule->radius);
                          }
                      });
    }

    Obstacles<V> copies_;
    std::array<ObstacleMirror<V>, 2> mirrors_;  // for the level's set, and for the extra one
    std::vector<std::uint8_t> is_later_;        // by slot of the copies
    bool has_all_first_ = false;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
