#pragma once

// A set of obstacles that can change, indexed by a bounding volume hierarchy, and the queries on it.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include <steer/core/assert.hpp>
#include <steer/core/detail/compiled.hpp>
#include <steer/core/detail/internals.hpp>
#include <steer/core/detail/journal.hpp>
#include <steer/core/handle.hpp>
#include <steer/geometry/cast.hpp>
#include <steer/geometry/detail/box_tree.hpp>
#include <steer/geometry/detail/shape_values.hpp>
#include <steer/geometry/detail/side_tree.hpp>

namespace steer {

/// A range along the up axis, which picks the floors of a `NavMesh` that a shape is on.
template <Real T>
struct ElevationRange {
    /// Ground below this is left alone. Put it a little under the floor that you mean.
    T low = -unlimited<T>;
    /// Ground above this is left alone.
    T high = unlimited<T>;
};

namespace detail::inline STEER_ISA {

// An entry in a set's journal.
template <Vector V>
struct ObstacleEdit {
    ObstacleHandle handle{};  // empty for a shift of the origin
    Box<V> box{};             // around the obstacle
    bool adds_wall = false;
    bool removes_wall = false;
};

}  // namespace detail::inline STEER_ISA

/// An indexed set of shapes. A query looks only at the shapes near it, and at every plane. Queries are safe
/// from any thread while nothing changes the set. A copy is a snapshot, and a moved-from set is empty.
template <Vector V>
class Obstacles {
public:
    /// The number type: `float` or `double`.
    using T = Scalar<V>;

    /// An empty set.
    Obstacles() = default;

    /// A set of the given shapes, without those that `add` would refuse.
    Obstacles(std::initializer_list<Shape<V>> shapes) {
        for (const Shape<V>& shape : shapes) add(shape);
    }

    /// A snapshot.
    STEER_PER_ISA Obstacles(const Obstacles& other);
    /// Leaves the other set empty.
    Obstacles(Obstacles&& other) noexcept = default;
    /// Becomes a snapshot.
    STEER_PER_ISA Obstacles& operator=(const Obstacles& other);
    /// Leaves the other set empty.
    Obstacles& operator=(Obstacles&& other) noexcept = default;
    ~Obstacles() = default;

    /// Adds a shape. Returns an empty handle if the shape is not finite, has a negative size, or is a plane
    /// with a zero normal or a polygon with no points.
    STEER_PER_ISA STEER_KERNEL ObstacleHandle add(Shape<V> shape);

    /// Gives an obstacle a new place or form. False, and no change, for a stale handle or a shape that `add`
    /// would refuse.
    STEER_PER_ISA bool move(ObstacleHandle handle, Shape<V> shape);

    /// Removes an obstacle. The last shape takes its index. False for a stale handle.
    STEER_PER_ISA STEER_KERNEL bool remove(ObstacleHandle handle);

    /// Says how an obstacle moves, so that those who avoid it can foresee where it will be. To move it, call
    /// `step` or `move`. False for a stale handle, or a velocity that is not finite.
    bool set_velocity(ObstacleHandle handle, Exactly<V> velocity) {
        const auto at = handles_.index_of(handle);
        if (!at || !is_finite<V>(velocity)) return false;
        if (velocity == velocities_[*at]) return true;
        record(Edit::set_velocity, {handle, bounds(shapes_[*at])});
        history_.mix(V(velocity));
        note_velocity(std::exchange(velocities_[*at], velocity), velocity);
        return true;
    }

    /// The velocity of the obstacle at an index in `shapes()`. It is zero unless set.
    [[nodiscard]] V velocity(std::size_t index) const {
        STEER_ASSERT(index < shapes_.size(), "index must be under shapes().size()");
        return velocities_[index];
    }

    /// A speed that no obstacle exceeds. It is 0 if none has a velocity.
    [[nodiscard]] T speed_bound() const { return moving_ > 0 ? speed_bound_ : 0; }

    /// Moves each obstacle by its velocity, for the time `dt`.
    void step(T dt) {
        STEER_ASSERT(dt >= 0, "dt must not be negative");
        if (moving_ == 0 || !(dt > 0)) return;
        speed_bound_ = 0;
        for (std::size_t i = 0; i < shapes_.size(); ++i) {
            if (velocities_[i] == V(0)) continue;
            speed_bound_ = detail::greater(speed_bound_, magnitude(velocities_[i]));
            move(handle_at(i), detail::translated<V>(shapes_[i], velocities_[i] * dt));
        }
    }

    /// Makes a point the origin, by taking it off all positions. Do the same to a mesh that follows the set,
    /// and that rebuilds nothing. False, and no change, if a shape would not be finite.
    STEER_PER_ISA bool shift_origin(Exactly<V> new_origin);

    /// Keeps an obstacle to some floors of a `NavMesh`. Only a mesh of polygons reads this, and the set's own
    /// queries do not. False for a stale handle, or unless `low <= high`.
    bool set_elevations(ObstacleHandle handle, ElevationRange<T> range) {
        const auto at = handles_.index_of(handle);
        if (!at || !(range.low <= range.high)) return false;
        record(Edit::set_elevations, {handle, bounds(shapes_[*at]), true, true});
        history_.mix(range.low, range.high);
        elevations_[*at] = range;
        return true;
    }

    /// The elevations of the obstacle at an index in `shapes()`. They are unlimited unless set.
    [[nodiscard]] ElevationRange<T> elevations(std::size_t index) const {
        STEER_ASSERT(index < shapes_.size(), "index must be under shapes().size()");
        return elevations_[index];
    }

    /// Puts an obstacle on the layers whose bits are set. A crowd's agent heeds it if one of them is in its
    /// `obstacle_mask`. Nothing else reads this. False for a stale handle, or if no bit is set.
    bool set_layers(ObstacleHandle handle, std::uint32_t bits) {
        const auto at = handles_.index_of(handle);
        if (!at || bits == 0) return false;
        if (bits == layers_[*at]) return true;
        record(Edit::set_layers, {handle, bounds(shapes_[*at])});
        history_.mix(bits);
        layers_[*at] = bits;
        return true;
    }

    /// The layers of the obstacle at an index in `shapes()`. They are 1 unless set.
    [[nodiscard]] std::uint32_t layers(std::size_t index) const {
        STEER_ASSERT(index < shapes_.size(), "index must be under shapes().size()");
        return layers_[index];
    }

    /// The handle of the obstacle at an index in `shapes()`.
    [[nodiscard]] ObstacleHandle handle_at(std::size_t index) const {
        STEER_ASSERT(index < shapes_.size(), "index must be under shapes().size()");
        return handles_.handle_at(index);
    }

    /// All the shapes. `add` and `remove` invalidate the span.
    [[nodiscard]] std::span<const Shape<V>> shapes() const { return shapes_; }
    /// The obstacle's index in `shapes()`, or nullopt for a stale handle.
    [[nodiscard]] std::optional<std::size_t> index_of(ObstacleHandle handle) const {
        return handles_.index_of(handle);
    }

    /// A hash of the edits that made this set, the same on every platform. A copy has the same one, and a set
    /// with other contents has another. It is 0 for an empty set.
    [[nodiscard]] std::uint64_t fingerprint() const { return shapes_.empty() ? 0 : history_.value(); }

    /// Calls `visit(shape, handle)` for every plane, and each shape whose bounding box is within the distance
    /// `reach` of the point. `reach` is a reference, so `visit` may lower it to end the search sooner.
    template <std::invocable<const Shape<V>&, ObstacleHandle> Visit>
    void for_each_near(Exactly<V> point, const T& reach, const Visit& visit) const {
        const auto squared_distance = [&](const Box<V>& box) {
            return detail::squared(detail::offset_from<V>(box, point));
        };
        // Squared distances give the same order, and spare a square root for each box.
        T limit = detail::squared_reach(reach);
        search(limit, squared_distance, [&](const Shape<V>& shape, ObstacleHandle handle) {
            visit(shape, handle);
            limit = detail::squared_reach(reach);
        });
    }

    /// Calls `visit(shape, handle)` for every plane, and each shape whose bounding box the sweep meets within
    /// the distance `reach` of its start. `visit` may lower `reach` to end the search sooner.
    template <std::invocable<const Shape<V>&, ObstacleHandle> Visit>
    void for_each_along(const Sweep<V>& sweep, const T& reach, const Visit& visit) const {
        // The sweep is a ray against boxes that are grown by its radius and its rounding error.
        const V direction = unit(sweep.to - sweep.from);
        const T margin = sweep.radius + detail::resolution(sweep.from) + detail::resolution(sweep.to);
        const detail::BoxRay<V> entry(sweep.from, direction, margin);
        const T length = magnitude(sweep.to - sweep.from);
        T limit = detail::lesser(reach, length);
        search(limit, entry, [&](const Shape<V>& shape, ObstacleHandle handle) {
            visit(shape, handle);
            limit = detail::lesser(reach, length);
        });
    }

private:
    friend struct detail::Internals;
    friend struct detail::Saving<Obstacles>;  // which lists the members

    using Tree = detail::BoxTree<V, ObstacleHandle>;

    enum class Edit { insert, erase, set_elevations, set_layers, set_velocity, shift_origin };

    STEER_PER_ISA void record(Edit kind, const detail::ObstacleEdit<V>& edit) {
        journal_.record(history_.value(), edit);
        history_.mix(kind, edit.handle.slot, edit.handle.generation);
    }

    // Around all but the planes.
    [[nodiscard]] Box<V> extent() const { return tree_.is_empty() ? detail::nowhere<V>() : tree_.bounds(); }

    void note_velocity(V before, V after) {
        speed_bound_ = detail::greater(speed_bound(), magnitude(after));
        moving_ = moving_ + (after != V(0) ? 1U : 0U) - (before != V(0) ? 1U : 0U);
    }

    template <class Distance, class Visit>
    void search(const T& reach, const Distance& distance, const Visit& visit) const {
        const auto visit_shape = [&](ObstacleHandle handle) {
            visit(shapes_[*handles_.index_of(handle)], handle);
        };
        for (const ObstacleHandle plane : planes_) visit_shape(plane);
        tree_.search(reach, distance, visit_shape);
    }

    // Enters a shape in the tree and returns its leaf, or for a plane `Tree::none`.
    typename Tree::Id index_shape(const Shape<V>& shape, ObstacleHandle handle) {
        const Box<V> box = bounds(shape);
        record(Edit::insert, {handle, box, true, false});
        detail::mix_shape<V>(history_, shape);
        if (!std::holds_alternative<Plane<V>>(shape)) return tree_.insert(box, handle);
        planes_.push_back(handle);
        return Tree::none;
    }

    void unindex_shape(std::size_t index, ObstacleHandle handle) {
        record(Edit::erase, {handle, bounds(shapes_[index]), false, true});
        if (leaves_[index] != Tree::none) return tree_.erase(leaves_[index]);
        std::erase(planes_, handle);
    }

    void reserve(std::size_t count) {
        const auto reserve_all = [&](auto&... lists) { (lists.reserve(count), ...); };
        reserve_all(handles_, shapes_, leaves_, sides_, elevations_, layers_, velocities_, tree_);
    }

    detail::HandleTable<ObstacleHandle> handles_;
    std::vector<Shape<V>> shapes_;
    std::vector<typename Tree::Id> leaves_;  // for each shape, its leaf in the tree
    std::vector<detail::SideIndex<V>> sides_;
    std::vector<ElevationRange<T>> elevations_;
    std::vector<std::uint32_t> layers_;
    std::vector<V> velocities_;
    detail::ResetOnMove<std::size_t> moving_;  // how many have a velocity
    T speed_bound_ = 0;                        // good only while any has one
    Tree tree_;
    std::vector<ObstacleHandle> planes_;  // unbounded, so not in the tree
    detail::Fingerprint history_;
    detail::Journal<detail::ObstacleEdit<V>> journal_;
};

// The members below are not inline, so that `extern template` keeps a file from compiling them.

template <Vector V>
Obstacles<V>::Obstacles(const Obstacles& other) = default;

template <Vector V>
Obstacles<V>& Obstacles<V>::operator=(const Obstacles& other) = default;

template <Vector V>
ObstacleHandle Obstacles<V>::add(Shape<V> shape) {
    if (!detail::is_valid<V>(shape)) return {};
    const ObstacleHandle handle = handles_.add();
    leaves_.push_back(index_shape(shape, handle));
    sides_.emplace_back(shape);
    shapes_.push_back(std::move(shape));
    elevations_.emplace_back();
    layers_.push_back(1);
    velocities_.emplace_back(0);
    return handle;
}

template <Vector V>
bool Obstacles<V>::move(ObstacleHandle handle, Shape<V> shape) {
    const auto at = handles_.index_of(handle);
    if (!at || !detail::is_valid<V>(shape)) return false;
    unindex_shape(*at, handle);
    leaves_[*at] = index_shape(shape, handle);
    sides_[*at] = detail::SideIndex<V>(shape);
    shapes_[*at] = std::move(shape);
    return true;
}

template <Vector V>
bool Obstacles<V>::shift_origin(Exactly<V> new_origin) {
    const V origin = new_origin;
    const auto stays_valid = [&](const Shape<V>& shape) {
        return detail::is_valid<V>(detail::translated<V>(shape, -origin));
    };
    if (!is_finite<V>(origin) || !detail::all_of(shapes_, stays_valid)) return false;
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
        shapes_[i] = detail::translated<V>(std::move(shapes_[i]), -origin);
        sides_[i] = detail::SideIndex<V>(shapes_[i]);
    }
    tree_.relink(
        [&](ObstacleHandle handle, auto) { return std::optional(bounds(shapes_[*index_of(handle)])); });
    journal_.change_all([&](detail::ObstacleEdit<V>& edit) { detail::shift_origin<V>(edit.box, origin); });
    record(Edit::shift_origin, {{}, detail::nowhere<V>()});
    history_.mix(origin);
    return true;
}

template <Vector V>
bool Obstacles<V>::remove(ObstacleHandle handle) {
    const auto at = handles_.index_of(handle);
    if (!at) return false;
    unindex_shape(*at, handle);
    note_velocity(velocities_[*at], V(0));
    return handles_.remove(handle, shapes_, leaves_, sides_, elevations_, layers_, velocities_);
}

#if defined(STEER_COMPILED)
extern template class Obstacles<glm::vec2>;
extern template class Obstacles<glm::vec3>;
#endif

namespace detail::inline STEER_ISA {

template <Vector V>
V velocity_of(const Obstacles<V>& obstacles, ObstacleHandle handle) {
    return obstacles.speed_bound() > 0 ? obstacles.velocity(*obstacles.index_of(handle)) : V(0);
}

// The hit, with what the set knows of its obstacle.
template <Vector V>
Hit<V> labeled(const Hit<V>& hit, const Obstacles<V>& obstacles, ObstacleHandle handle) {
    return {hit.point, hit.normal, hit.distance, handle, velocity_of(obstacles, handle), hit.hint};
}

// These queries take one shape of a set, as a search of the set gives it. They use the index of a big
// polygon, and may then give nullopt for a result that is beyond the distance `reach`.

template <Vector V>
std::optional<Hit<V>> cast_one(const Obstacles<V>& obstacles, const Shape<V>& shape, ObstacleHandle handle,
                               const Sweep<V>& sweep, Scalar<V> reach) {
    if constexpr (Vector2<V>) {
        if (const auto* polygon = big_polygon<V>(shape))
            return Internals::side_index(obstacles, handle).tree.cast(*polygon, sweep, reach);
    }
    return cast(shape, sweep);
}

template <Vector V>
std::optional<Hit<V>> nearest_of_one(const Obstacles<V>& obstacles, const Shape<V>& shape,
                                     ObstacleHandle handle, V point, Scalar<V> reach) {
    if constexpr (Vector2<V>) {
        if (const auto* polygon = big_polygon<V>(shape))
            return Internals::side_index(obstacles, handle).tree.nearest(*polygon, point, reach);
    }
    return nearest(shape, point);
}

// Calls `visit(side)`, in order, for at least the sides of a polygon of the set that are within `reach`.
template <Vector2 V, std::invocable<const Segment<V>&> Visit>
void for_each_side_near(const Obstacles<V>& obstacles, const Polygon<V>& polygon, ObstacleHandle handle,
                        V point, Scalar<V> reach, const Visit& visit) {
    const auto visit_side = [&](std::size_t index) { visit(edge(polygon, index)); };
    if (is_big(polygon))
        return Internals::side_index(obstacles, handle).tree.for_each_near(point, reach, visit_side);
    for (std::size_t i = 0; i < polygon.points.size(); ++i) visit_side(i);
}

}  // namespace detail::inline STEER_ISA

/// The first place where a ray or a swept body runs into an obstacle of the set, or nullopt.
template <Vector V>
STEER_PER_ISA std::optional<Hit<V>> cast(const Obstacles<V>& obstacles, const Given<Sweep<V>>& sweep) {
    std::optional<Hit<V>> first;
    auto reach = magnitude(sweep.to - sweep.from);
    obstacles.for_each_along(sweep, reach, [&](const Shape<V>& shape, ObstacleHandle handle) {
        const auto hit = detail::cast_one(obstacles, shape, handle, sweep, reach);
        if (!hit || (first && hit->distance >= reach)) return;
        first = detail::labeled(*hit, obstacles, handle);
        reach = hit->distance;
    });
    return first;
}

/// The nearest surface of any obstacle of the set, or nullopt if none is within the distance `reach`. From
/// inside several obstacles, it is that of the one which the point is deepest in.
template <Vector V>
STEER_PER_ISA std::optional<Hit<V>> nearest(const Obstacles<V>& obstacles, Exactly<V> point,
                                            Scalar<V> reach = unlimited<Scalar<V>>) {
    std::optional<Hit<V>> best;
    // A box around the point is at distance 0, however deep the point is in its shape.
    auto search_reach = detail::greater(reach, 0);
    obstacles.for_each_near(point, search_reach, [&](const Shape<V>& shape, ObstacleHandle handle) {
        const auto hit = detail::nearest_of_one<V>(obstacles, shape, handle, point, reach);
        if (!hit || !(hit->distance <= reach)) return;
        best = detail::labeled(*hit, obstacles, handle);
        reach = hit->distance;
        search_reach = detail::greater(reach, 0);
    });
    return best;
}

}  // namespace steer
