#pragma once

// What is in one body's way in a volume. Shapes, triangles and bricks are all convex, and are called solids.

#include <array>
#include <optional>
#include <span>
#include <variant>

#include <steer/geometry/cast.hpp>
#include <steer/navigation/detail/clearance.hpp>
#include <steer/navigation/detail/volume/space.hpp>

namespace steer::detail::inline STEER_ISA::volume {

// The distances from a point to the solids around it.
template <Real T>
struct Surroundings {
    T nearest;
    T second = nearest;    // to the nearest that could leave a gap beside that one
    T off_grid = nearest;  // to the nearest that is no voxel of the volume's grid

    void add(T distance) {
        second = lesser(second, greater(nearest, distance));
        nearest = lesser(nearest, distance);
    }
};

// The three solids that are nearest to a point.
template <Vector3 V>
class NearestSolids {
public:
    using T = Scalar<V>;

    NearestSolids(V point, T reach) : point_(point), distances_{reach, reach, reach} {}

    [[nodiscard]] T first() const { return distances_[0]; }
    [[nodiscard]] T third() const { return distances_[2]; }

    // Two solids that meet at a seam leave no gap, so the third then counts as the second.
    [[nodiscard]] T second() const {
        return distances_[1] < distances_[2] && meets(0, 1) && meets(1, 0) ? distances_[2] : distances_[1];
    }

    void add(const auto& solid) {
        const T distance = nearest(solid, point_).distance;
        if (!(distance < distances_[2])) return;
        distances_[2] = greater(distances_[1], distance);
        if (!(distance < distances_[1])) return;
        distances_[1] = distance;
        solids_[1] = solid;
        if (!(distance < distances_[0])) return;
        std::swap(distances_[0], distances_[1]);
        std::swap(solids_[0], solids_[1]);
    }

private:
    // The point itself, if it is inside.
    [[nodiscard]] V projected(std::size_t onto, V point) const {
        const Hit<V> hit =
            std::visit([&](const auto& solid) { return nearest(solid, point); }, solids_[onto]);
        return hit.distance > 0 ? hit.point : point;
    }

    // Going to and fro between them ends at once at a seam, unless they form a sharp wedge.
    [[nodiscard]] bool meets(std::size_t one, std::size_t other) const {
        const V seam = projected(other, projected(one, point_));
        return magnitude(projected(one, seam) - seam) <= 4 * resolution(seam);
    }

    V point_;
    std::array<T, 3> distances_;
    std::array<std::variant<Box<V>, Facet<V>, Shape<V>>, 2> solids_{};
};

// How far a box or a triangle juts out of a surface's plane.
template <Vector3 V>
Scalar<V> height_above(const Hit<V>& surface, const Box<V>& box) {
    return detail::dot(center(box) - surface.point, surface.normal) +
           detail::dot(box.max - box.min, glm::abs(surface.normal)) / 2;
}

template <Vector3 V>
Scalar<V> height_above(const Hit<V>& surface, const Facet<V>& facet) {
    auto height = -unlimited<Scalar<V>>;
    for (const V& corner : facet.corners)
        height = greater(height, detail::dot(corner - surface.point, surface.normal));
    return height;
}

template <Vector3 V>
struct Solids {
    using T = Scalar<V>;

    const Space<V>& space;
    std::uint32_t mask = all_layers;  // of the shapes
    // More shapes, which come and go too often to be kept in a search's cells.
    const Obstacles<V>* bodies = nullptr;
    std::uint32_t body_mask = 0;

    friend std::optional<Hit<V>> nearest(const Solids& solids, V point, T reach) {
        std::optional<Hit<V>> best;
        T limit = squared_reach(greater(reach, 0));
        solids.search(limit, SquaredDistance{point}, [&](const auto& solid, ObstacleHandle copy) {
            const Hit<V> hit = nearest(solid, point);
            if (!(hit.distance <= reach)) return;
            best = solids.labeled(hit, copy);
            reach = hit.distance;
            limit = squared_reach(greater(reach, 0));
        });
        return best;
    }

    friend std::optional<Hit<V>> cast(const Solids& solids, const Sweep<V>& sweep) {
        return solids.sweep_along(sweep, true);
    }

    // Some hit of a sweep, which is quicker to find than the first.
    [[nodiscard]] std::optional<Hit<V>> any_hit(const Sweep<V>& sweep) const {
        return sweep_along(sweep, false);
    }

    [[nodiscard]] bool is_clear(V from, V to, T radius) const { return !any_hit({from, to, radius}); }

    // Whether anything is between two points. A solid that either lies on or in does not count.
    [[nodiscard]] bool hides(V from, V to) const {
        T limit = magnitude(to - from);  // a negative one ends the search
        const T rounding = 4 * (resolution(from) + resolution(to)) + limit / 4096;
        search(limit, BoxRay<V>(from, unit(to - from), rounding),
               [&](const auto& solid, ObstacleHandle /*copy*/) {
                   const auto holds = [&](V end) { return nearest(solid, end).distance <= rounding; };
                   if (cast(solid, Sweep<V>{from, to}) && !holds(from) && !holds(to)) limit = -1;
               });
        return limit < 0;
    }

    // It leaves the bodies out. No distance is over `reach`.
    [[nodiscard]] Surroundings<T> surroundings_of(V point, T reach) const {
        NearestSolids<V> found(point, reach);
        T limit = squared_reach(reach);
        const auto meet = [&](const auto& solid, ObstacleHandle /*copy*/) {
            found.add(solid);
            limit = squared_reach(greater(found.third(), 0));
        };
        const auto meet_parts = [&](bool on_grid) {
            search_parts(limit, SquaredDistance{point}, meet, [&](const PlacedPart<V>& placed) {
                return placed.grid().lines_up_with(space.grid) == on_grid;
            });
        };
        search_shapes(space.shapes, mask, limit, SquaredDistance{point}, meet);
        meet_parts(false);
        const T off_grid = found.first();
        if (space.grid.cell_size > 0) meet_parts(true);
        return {found.first(), found.second(), off_grid};
    }

    void add_bodies(V point, Surroundings<T>& found) const {
        if (!bodies) return;
        search_shapes(*bodies, body_mask, squared_reach(greater(found.second, 0)), SquaredDistance{point},
                      [&](const Shape<V>& shape, ObstacleHandle /*body*/) {
                          const T distance = nearest(shape, point).distance;
                          found.add(distance);
                          found.off_grid = lesser(found.off_grid, distance);
                      });
    }

    // The nearest triangle or brick within `reach` that juts out of all the given surfaces' planes. A few
    // such planes keep a body off thousands of solids.
    [[nodiscard]] std::optional<std::variant<Box<V>, Facet<V>>> nearest_before(
        std::span<const Hit<V>> surfaces, V point, T reach, T tolerance) const {
        const auto juts = [&](const auto& solid) {
            return all_of(surfaces,
                          [&](const Hit<V>& each) { return height_above(each, solid) > tolerance; });
        };
        const auto distance = [&](const Box<V>& box) {
            return juts(box) ? SquaredDistance{point}(box) : unlimited<T>;
        };
        std::optional<std::variant<Box<V>, Facet<V>>> best;
        T limit = squared_reach(reach);
        const auto meet = [&](const auto& solid, ObstacleHandle /*copy*/) {
            const T own = nearest(solid, point).distance;
            if (!(own < reach) || !juts(solid)) return;
            best = solid;
            reach = own;
            limit = squared_reach(greater(reach, 0));
        };
        search_parts(limit, distance, meet, [](const PlacedPart<V>&) { return true; });
        return best;
    }

    // Around all but the planes.
    [[nodiscard]] Box<V> extent() const {
        const Box<V> box = merged(Internals::extent(space.shapes), Internals::extent(space.outlines));
        return bodies ? merged(box, Internals::extent(*bodies)) : box;
    }

private:
    struct SquaredDistance {
        V point;

        T operator()(const Box<V>& box) const { return squared(offset_from(box, point)); }
    };

    [[nodiscard]] Hit<V> labeled(const Hit<V>& hit, ObstacleHandle copy) const {
        if (!copy) return hit;
        return {
            hit.point, hit.normal, hit.distance, space.sources[copy.slot], velocity_of(space.shapes, copy),
            hit.hint};
    }

    [[nodiscard]] std::optional<Hit<V>> sweep_along(const Sweep<V>& sweep, bool needs_first) const {
        std::optional<Hit<V>> first;
        const T margin = sweep.radius + resolution(sweep.from) + resolution(sweep.to);
        T limit = magnitude(sweep.to - sweep.from);
        search(limit, BoxRay<V>(sweep.from, unit(sweep.to - sweep.from), margin),
               [&](const auto& solid, ObstacleHandle copy) {
                   const auto hit = limit >= 0 ? cast(solid, sweep) : std::nullopt;
                   if (!hit || (first && hit->distance >= limit)) return;
                   first = labeled(*hit, copy);
                   limit = needs_first ? hit->distance : -1;
               });
        return first;
    }

    // These three are like `BoxTree::search`. They call visit(solid, handle), with a handle only for a shape.
    template <class Distance, class Visit>
    void search(const T& limit, const Distance& distance, const Visit& visit) const {
        search_parts(limit, distance, visit, [](const PlacedPart<V>&) { return true; });
        search_shapes(space.shapes, mask, limit, distance, visit);
        if (bodies)
            search_shapes(*bodies, body_mask, limit, distance,
                          [&](const Shape<V>& shape, ObstacleHandle) { visit(shape, ObstacleHandle{}); });
    }

    template <class Distance, class Visit>
    static void search_shapes(const Obstacles<V>& set, std::uint32_t layers, const T& limit,
                              const Distance& distance, const Visit& visit) {
        Internals::search(set, limit, distance, [&](const Shape<V>& shape, ObstacleHandle handle) {
            if (layers == all_layers || (set.layers(*set.index_of(handle)) & layers) != 0)
                visit(shape, handle);
        });
    }

    template <class Distance, class Visit, std::predicate<const PlacedPart<V>&> Matters>
    void search_parts(const T& limit, const Distance& distance, const Visit& visit,
                      const Matters& matters) const {
        Internals::search(space.outlines, limit, distance, [&](const Shape<V>&, ObstacleHandle outline) {
            const PlacedPart<V>& placed = space.parts[outline.slot];
            if (!matters(placed)) return;
            const auto to_box = [&](const Box<V>& box) { return distance(placed.placed(box)); };
            placed.part->bricks.search(limit, to_box, [&](const Brick<V>& brick) {
                if (to_box(brick.solid) <= limit) visit(placed.placed(brick.solid), ObstacleHandle{});
            });
            placed.part->facets.search(limit, to_box, [&](Facet<V> facet) {
                for (V& corner : facet.corners) corner += placed.shift;
                if (distance(facet.box()) <= limit) visit(facet, ObstacleHandle{});
            });
        });
    }
};

}  // namespace steer::detail::inline STEER_ISA::volume
