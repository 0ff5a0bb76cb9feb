#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/handle.hpp>
#include <steer/geometry/cast.hpp>
#include <steer/geometry/detail/box_tree.hpp>
#include <steer/geometry/detail/shape_values.hpp>

namespace steer {

// An indexed set of shapes. A query looks only at the shapes near it, however many lie elsewhere.
template <Vector V>
class Obstacles {
public:
    using T = Scalar<V>;

    Obstacles() = default;

    Obstacles(std::initializer_list<Shape<V>> shapes) {
        for (const Shape<V>& shape : shapes) add(shape);
    }

    // An empty handle for a shape that is not finite or has a negative size.
    ObstacleHandle add(Shape<V> shape) {
        if (!detail::is_valid<V>(shape)) return {};
        const ObstacleHandle handle = handles_.add();
        leaves_.push_back(index(shape, handle));
        shapes_.push_back(std::move(shape));
        return handle;
    }

    // Gives an obstacle a new place or form. False for a stale handle or an invalid shape.
    bool move(ObstacleHandle handle, Shape<V> shape) {
        const auto at = handles_.index_of(handle);
        if (!at || !detail::is_valid<V>(shape)) return false;
        unindex(leaves_[*at], handle);
        leaves_[*at] = index(shape, handle);
        shapes_[*at] = std::move(shape);
        return true;
    }

    bool remove(ObstacleHandle handle) {
        const auto at = handles_.index_of(handle);
        if (!at) return false;
        unindex(leaves_[*at], handle);
        return handles_.remove(handle, shapes_, leaves_);
    }

    [[nodiscard]] std::span<const Shape<V>> shapes() const { return shapes_; }
    [[nodiscard]] std::optional<std::size_t> index_of(ObstacleHandle handle) const {
        return handles_.index_of(handle);
    }

    // Grows with every change, so that what was planned around the set can tell when to look again.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// A hash of the edits that made this set, the same on every platform. A copy has the same one, and a set
    /// with other contents has another, even at the same revision. It is 0 for an empty set.
    [[nodiscard]] std::uint64_t fingerprint() const { return shapes_.empty() ? 0 : history_.value(); }

    // Visits each shape whose bounding box is within reach of the point. `visit` may lower the reach.
    template <std::invocable<const Shape<V>&, ObstacleHandle> Visit>
    void for_each_near(V point, const T& reach, const Visit& visit) const {
        search(
            reach, [&](const Box<V>& box) { return detail::distance_to(box, point); }, visit);
    }

    // Visits each shape whose bounding box the sweep meets within reach of its start, which `visit` may
    // lower.
    template <std::invocable<const Shape<V>&, ObstacleHandle> Visit>
    void for_each_along(const Sweep<V>& sweep, const T& reach, const Visit& visit) const {
        const V direction = unit(sweep.to - sweep.from);
        const T width = sweep.radius + detail::resolution(sweep.from) + detail::resolution(sweep.to);
        const auto entry = [&](const Box<V>& box) {
            return detail::entry_distance(expanded(box, width), sweep.from, direction);
        };
        const T length = magnitude(sweep.to - sweep.from);
        T limit = detail::lesser(reach, length);
        search(limit, entry, [&](const Shape<V>& shape, ObstacleHandle handle) {
            visit(shape, handle);
            limit = detail::lesser(reach, length);
        });
    }

private:
    using Tree = detail::BoxTree<V, ObstacleHandle>;

    enum class Edit { insert, erase };

    template <class Distance, class Visit>
    void search(const T& reach, const Distance& distance, const Visit& visit) const {
        const auto visit_shape = [&](ObstacleHandle handle) {
            visit(shapes_[*handles_.index_of(handle)], handle);
        };
        for (const ObstacleHandle plane : planes_) visit_shape(plane);
        tree_.search(reach, distance, visit_shape);
    }

    typename Tree::Id index(const Shape<V>& shape, ObstacleHandle handle) {
        ++revision_;
        history_.mix(Edit::insert, handle.slot, handle.generation);
        detail::mix_shape<V>(history_, shape);
        if (!std::holds_alternative<Plane<V>>(shape)) return tree_.insert(bounds(shape), handle);
        planes_.push_back(handle);
        return Tree::none;
    }

    void unindex(typename Tree::Id leaf, ObstacleHandle handle) {
        ++revision_;
        history_.mix(Edit::erase, handle.slot, handle.generation);
        if (leaf != Tree::none) return tree_.erase(leaf);
        std::erase(planes_, handle);
    }

    detail::HandleTable<ObstacleHandle> handles_;
    std::vector<Shape<V>> shapes_;
    std::vector<typename Tree::Id> leaves_;
    Tree tree_;
    std::vector<ObstacleHandle> planes_;  // unbounded, so not in the tree
    std::uint64_t revision_ = 0;
    detail::Fingerprint history_;
};

// The first obstacle that a ray or a swept body runs into.
template <Vector V>
std::optional<Hit<V>> cast(const Obstacles<V>& obstacles, const Given<Sweep<V>>& sweep) {
    std::optional<Hit<V>> first;
    auto reach = magnitude(sweep.to - sweep.from);
    obstacles.for_each_along(sweep, reach, [&](const Shape<V>& shape, ObstacleHandle handle) {
        const auto hit = cast(shape, sweep);
        if (!hit || (first && hit->distance >= reach)) return;
        first = {hit->point, hit->normal, hit->distance, handle};
        reach = hit->distance;
    });
    return first;
}

// The nearest surface of any obstacle, if one is within reach. From inside several, the deepest.
template <Vector V>
std::optional<Hit<V>> nearest(const Obstacles<V>& obstacles, Given<V> point,
                              Scalar<V> reach = unlimited<Scalar<V>>) {
    std::optional<Hit<V>> best;
    auto search_reach = detail::greater(reach, 0);
    obstacles.for_each_near(point, search_reach, [&](const Shape<V>& shape, ObstacleHandle handle) {
        const Hit<V> hit = nearest(shape, point);
        if (!(hit.distance <= reach)) return;
        best = {hit.point, hit.normal, hit.distance, handle};
        reach = hit.distance;
        search_reach = detail::greater(reach, 0);
    });
    return best;
}

}  // namespace steer
