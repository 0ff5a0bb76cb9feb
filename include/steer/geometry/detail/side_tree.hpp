#pragma once

// An index of a big polygon's sides, and the queries that use it. They give the same results as the plain
// queries on a Polygon, which test every side.
//
// The index is a balanced binary tree. Each node is a chain of consecutive sides with a box around it, and
// its children are the two halves of that chain.

#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include <steer/geometry/cast.hpp>
#include <steer/geometry/detail/box_distance.hpp>

namespace steer::detail {

// Whether the polygon is worth an index. With fewer sides, it is as quick to test them all.
template <Vector2 V>
bool is_big(const Polygon<V>& polygon) {
    constexpr std::size_t min_sides = 8;
    return polygon.points.size() >= min_sides;
}

// The polygon that the shape holds if that is big, and otherwise null.
template <Vector2 V>
const Polygon<V>* big_polygon(const Shape<V>& shape) {
    const auto* polygon = std::get_if<Polygon<V>>(&shape);
    return polygon && is_big(*polygon) ? polygon : nullptr;
}

// The tree holds no corners, so each query takes the polygon that the tree was built from.
template <Vector2 V>
class SideTree {
public:
    using T = Scalar<V>;

    SideTree() = default;

    explicit SideTree(const Polygon<V>& polygon) {
        boxes_.resize(2 * polygon.points.size() - 1);
        build(polygon, {0, 0, polygon.points.size()});
        winding_ = detail::winding(polygon);
    }

    // As `nearest(polygon, point)`, but it may give nullopt if the distance is more than `reach`.
    [[nodiscard]] std::optional<Hit<V>> nearest(const Polygon<V>& polygon, V point, T reach) const {
        const bool inside = encloses(polygon, root(), point);
        const T slack = rounding_error(point);
        // From inside, the distance is negative however far the outline is.
        T limit = inside ? unlimited<T> : greater(reach, 0) + slack;
        std::optional<Hit<V>> best;
        std::size_t best_index = 0;
        const auto distance = [&](const Box<V>& box) { return distance_to(box, point); };
        search(root(), limit, distance, [&](std::size_t index) {
            const Hit<V> hit = steer::nearest(edge(polygon, index), point);
            const bool is_better = !best || hit.distance < best->distance ||
                                   (hit.distance == best->distance && wins_tie(polygon, index, best_index));
            if (!is_better) return;
            best = hit;
            best_index = index;
            limit = lesser(limit, hit.distance + slack);
        });
        if (!best) return std::nullopt;
        const Segment<V> side = edge(polygon, best_index);
        if (is_on_side(side, best->distance)) return Hit<V>{best->point, outward(side, winding_), 0};
        return inside ? Hit<V>{best->point, -best->normal, -best->distance} : best;
    }

    // As `cast(polygon, sweep)`, but it may give nullopt if the hit is farther than `reach`.
    [[nodiscard]] std::optional<Hit<V>> cast(const Polygon<V>& polygon, const Sweep<V>& sweep,
                                             T reach) const {
        const V span = sweep.to - sweep.from;
        const auto start = nearest(polygon, sweep.from, 0);
        const bool inside = start && start->distance <= 0;
        if (inside && detail::dot(start->normal, span) < 0) return Hit<V>{start->point, start->normal, 0};
        const T slack = rounding_error(sweep.from) + resolution(sweep.to);
        const BoxRay<V> ray(sweep.from, unit(span), sweep.radius + slack);
        T limit = lesser(reach, magnitude(span)) + slack;
        std::optional<Hit<V>> first;
        std::size_t first_index = 0;
        search(root(), limit, ray, [&](std::size_t index) {
            const Segment<V> side = edge(polygon, index);
            const auto hit = steer::cast(side, sweep);
            if (!hit || (inside && !enters_again(*hit, outward(side, winding_), span))) return;
            // A tie goes to the earlier side, as in the plain query.
            if (first && std::pair(first->distance, first_index) < std::pair(hit->distance, index)) return;
            first = hit;
            first_index = index;
            limit = lesser(limit, hit->distance + slack);
        });
        return first;
    }

    // Calls `visit(index)`, in rising order, for each side within `reach` of the point, and for some beyond.
    template <std::invocable<std::size_t> Visit>
    void for_each_near(V point, T reach, const Visit& visit) const {
        const T limit = reach + rounding_error(point);
        const auto is_beyond = [&](const Box<V>& box) { return distance_to(box, point) <= limit ? T(0) : T(1); };
        search(root(), 0, is_beyond, visit);
    }

private:
    // The sides from `begin` up to `end`. The boxes are stored in preorder, and `node` is this chain's.
    struct Chain {
        std::size_t node;
        std::size_t begin;
        std::size_t end;

        [[nodiscard]] bool is_one_side() const { return end - begin == 1; }
        [[nodiscard]] std::pair<Chain, Chain> halves() const {
            const std::size_t half = (end - begin) / 2;
            return {{node + 1, begin, begin + half}, {node + 2 * half, begin + half, end}};
        }
    };

    [[nodiscard]] Chain root() const { return {0, 0, (boxes_.size() + 1) / 2}; }

    // A bound on how much nearer than its box a side can seem from this point.
    [[nodiscard]] T rounding_error(V point) const { return 4 * (resolution(point) + resolution(boxes_[0])); }

    // Of two equally near sides, the plain query takes the last that has a length, or else the first.
    static bool wins_tie(const Polygon<V>& polygon, std::size_t index, std::size_t other) {
        const Segment<V> later = edge(polygon, greater(index, other));
        return (later.from != later.to) == (index > other);
    }

    Box<V> build(const Polygon<V>& polygon, Chain chain) {
        if (chain.is_one_side()) return boxes_[chain.node] = bounds(edge(polygon, chain.begin));
        const auto [first, second] = chain.halves();
        return boxes_[chain.node] = merged(build(polygon, first), build(polygon, second));
    }

    // Whether a ray from the point toward +x crosses the chain an odd number of times. Only chains whose
    // boxes hold the point are opened, so the cost does not grow with the number of crossings.
    [[nodiscard]] bool encloses(const Polygon<V>& polygon, Chain chain, V point) const {
        const Box<V>& box = boxes_[chain.node];
        if (point.x > box.max.x || point.y < box.min.y || point.y > box.max.y) return false;
        if (point.x < box.min.x) {
            // The whole chain is ahead, so the count is odd if its ends are on opposite sides of the ray.
            const V last = edge(polygon, chain.end - 1).to;
            return (polygon.points[chain.begin].y > point.y) != (last.y > point.y);
        }
        if (chain.is_one_side()) return crosses_ray(edge(polygon, chain.begin), point);
        const auto [first, second] = chain.halves();
        return encloses(polygon, first, point) != encloses(polygon, second, point);
    }

    // Visits each side whose box is no farther than `limit`, the nearer half first, or in a tie the earlier.
    // `visit` may lower the limit.
    template <class Distance, class Visit>
    void search(Chain chain, const T& limit, const Distance& distance, const Visit& visit) const {
        if (chain.is_one_side()) return visit(chain.begin);
        const auto [first, second] = chain.halves();
        const T to_first = distance(boxes_[first.node]);
        const T to_second = distance(boxes_[second.node]);
        const bool in_order = to_first <= to_second;
        if (in_order && to_first <= limit) search(first, limit, distance, visit);
        if (to_second <= limit) search(second, limit, distance, visit);
        if (!in_order && to_first <= limit) search(first, limit, distance, visit);
    }

    std::vector<Box<V>> boxes_;
    T winding_ = 1;
};

// What a set of obstacles keeps for each shape. There are no polygons in 3D, so there it is nothing.
template <Vector V>
struct SideIndex {
    explicit SideIndex(const Shape<V>& /*shape*/) {}
};

template <Vector2 V>
struct SideIndex<V> {
    SideTree<V> tree;  // empty unless the shape is a big polygon

    explicit SideIndex(const Shape<V>& shape) {
        if (const auto* polygon = big_polygon<V>(shape)) tree = SideTree<V>(*polygon);
    }
};

}  // namespace steer::detail
