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

namespace steer::detail::inline STEER_ISA {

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
        auto found = find_side(polygon, point, greater(reach, 0));
        // From inside, the distance is negative, and so in reach however far the outline is.
        if (found.inside && !(found.hit.distance <= reach)) found = find_side(polygon, point, unlimited<T>);
        const Hit<V>& hit = found.hit;
        if (!is_finite(hit.distance)) return std::nullopt;
        const Segment<V> side = edge(polygon, found.index);
        if (is_on_side(side, hit.distance)) return Hit<V>{hit.point, outward(side, winding_), 0};
        return found.inside ? Hit<V>{hit.point, -hit.normal, -hit.distance} : hit;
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
        const auto visit = [&](std::size_t index) {
            const Segment<V> side = edge(polygon, index);
            const auto hit = steer::cast(side, sweep);
            if (!hit || (inside && !enters_again(*hit, outward(side, winding_), span))) return;
            // A tie goes to the earlier side, as in the plain query.
            if (first && std::pair(first->distance, first_index) < std::pair(hit->distance, index)) return;
            first = hit;
            first_index = index;
            limit = lesser(limit, hit->distance + slack);
        };
        search(root(), limit, ray, visit, [](Chain) {});
        return first;
    }

    // Calls `visit(index)`, in rising order, for each side within `reach` of the point, and for some beyond.
    template <std::invocable<std::size_t> Visit>
    void for_each_near(V point, T reach, const Visit& visit) const {
        const T limit = squared_reach(reach + rounding_error(point));
        const auto is_beyond = [&](const Box<V>& box) {
            return squared(offset_from(box, point)) <= limit ? T(0) : T(1);
        };
        search(root(), 0, is_beyond, visit, [](Chain) {});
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

    struct NearestSide {
        Hit<V> hit{.distance = unlimited<T>};  // The distance is unlimited if no side was in reach.
        std::size_t index = 0;
        bool inside = false;  // whether the point is in the polygon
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

    // Finds the nearest side within `reach`. The same search applies the even-odd rule, with a ray toward +x.
    // It counts the crossings of a chain that it skips all at once, so their number does not add to the cost.
    [[nodiscard]] NearestSide find_side(const Polygon<V>& polygon, V point, T reach) const {
        const T slack = rounding_error(point);
        T limit = squared_reach(reach + slack);
        NearestSide best;
        const auto squared_distance = [&](const Box<V>& box) { return squared(offset_from(box, point)); };
        const auto visit = [&](std::size_t index) {
            const Segment<V> side = edge(polygon, index);
            best.inside = best.inside != crosses_ray(side, point);
            const Hit<V> hit = steer::nearest(side, point);
            const bool is_tie = hit.distance == best.hit.distance;
            if (!(is_tie ? wins_tie(polygon, index, best.index) : hit.distance < best.hit.distance)) return;
            best.hit = hit;
            best.index = index;
            limit = lesser(limit, squared_reach(hit.distance + slack));
        };
        // The point is outside a skipped chain's box. So the ray crosses the chain an odd number of times if
        // the box is ahead, and the chain's ends are on opposite sides of the ray.
        const auto skip = [&](Chain chain) {
            const bool starts_above = polygon.points[chain.begin].y > point.y;
            const bool ends_above = edge(polygon, chain.end - 1).to.y > point.y;
            if (starts_above != ends_above && point.x < boxes_[chain.node].min.x) best.inside = !best.inside;
        };
        search(root(), limit, squared_distance, visit, skip);
        return best;
    }

    // Visits each side whose box is no farther than `limit`, the nearer half first, or in a tie the earlier.
    // `visit` may lower the limit. The other sides are handed to `skip`, in whole chains.
    template <class Distance, class Visit, class Skip>
    void search(Chain chain, const T& limit, const Distance& distance, const Visit& visit,
                const Skip& skip) const {
        if (chain.is_one_side()) return visit(chain.begin);
        const auto enter = [&](Chain half, T to_half) {
            return to_half <= limit ? search(half, limit, distance, visit, skip) : skip(half);
        };
        const auto [first, second] = chain.halves();
        const T to_first = distance(boxes_[first.node]);
        const T to_second = distance(boxes_[second.node]);
        if (to_first <= to_second) {
            enter(first, to_first);
            enter(second, to_second);
        } else {
            enter(second, to_second);
            enter(first, to_first);
        }
    }

    std::vector<Box<V>> boxes_;
    T winding_ = 1;
};

// What a set of obstacles keeps for each shape. There are no polygons in 3D, so there it is nothing.
template <Vector V>
struct SideIndex {
    SideIndex() = default;
    explicit SideIndex(const Shape<V>& /*shape*/) {}
};

template <Vector2 V>
struct SideIndex<V> {
    SideTree<V> tree;  // empty unless the shape is a big polygon

    SideIndex() = default;
    explicit SideIndex(const Shape<V>& shape) {
        if (const auto* polygon = big_polygon<V>(shape)) tree = SideTree<V>(*polygon);
    }
};

}  // namespace steer::detail::inline STEER_ISA
