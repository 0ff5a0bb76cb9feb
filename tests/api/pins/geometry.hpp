// All that the first release offers in geometry/. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

static_assert(is_numbered(Repeat::once, Repeat::loop, Repeat::back_and_forth));

template <class V>
struct GeometryPins {
    using T = Scalar<V>;
    using MaybeHit = std::optional<Hit<V>>;

    V point;
    T number;
    const Sphere<V> sphere;
    const Segment<V> segment;
    const Plane<V> plane;
    const Box<V> box;
    const OrientedBox<V> crate;
    const Shape<V> shape;
    const Sweep<V> sweep;
    const std::vector<Shape<V>> shapes;
    const std::vector<Sphere<V>> spheres;
    const std::vector<V> points;
    const std::vector<Vehicle<V>> vehicles;
    const ObstacleHandle handle;
    Obstacles<V> obstacles;
    NeighborGrid<V> grid;
    std::span<Neighbor<V>> room;
    const Path<V> path;
    PathProgress<T> progress;

    void pin_shapes() {
        static_assert(std::same_as<Sweep<V>, Segment<V>>);
        static_assert(ShapeOf<Sphere<V>, V> && ShapeOf<Shape<V>, V> && !ShapeOf<int, V>);
        static_assert(ShapeRange<std::vector<Shape<V>>, V> && !ShapeRange<Sphere<V>, V>);
        static_assert(ObstaclesOf<Obstacles<V>, V> && ObstaclesOf<std::vector<Sphere<V>>, V> &&
                      ObstaclesOf<OwnWorld<V>, V> && !ObstaclesOf<int, V>);
        PIN(Hit<V>, steer::nearest(sphere, point));
        PIN(Hit<V>, steer::nearest(segment, point));
        PIN(Hit<V>, steer::nearest(plane, point));
        PIN(Hit<V>, steer::nearest(box, point));
        PIN(Hit<V>, steer::nearest(crate, point));
        PIN(Hit<V>, steer::nearest(shape, point));
        PIN(Box<V>, steer::bounds(sphere));
        PIN(Box<V>, steer::bounds(segment));
        PIN(Box<V>, steer::bounds(plane));
        PIN(Box<V>, steer::bounds(box));
        PIN(Box<V>, steer::bounds(crate));
        PIN(Box<V>, steer::bounds(shape));
        PIN(MaybeHit, steer::cast(sphere, sweep));
        PIN(MaybeHit, steer::cast(segment, sweep));
        PIN(MaybeHit, steer::cast(plane, sweep));
        PIN(MaybeHit, steer::cast(box, sweep));
        PIN(MaybeHit, steer::cast(crate, sweep));
        PIN(MaybeHit, steer::cast(shape, sweep));
        PIN(MaybeHit, steer::cast(shapes, sweep));
        PIN(MaybeHit, steer::cast(spheres, sweep));
        PIN(MaybeHit, steer::nearest(shapes, point));
        PIN(MaybeHit, steer::nearest(shapes, point, 1));
        PIN(MaybeHit, steer::nearest(spheres, point));
        PIN(MaybeHit, steer::nearest(spheres, point, 1));
    }

    void pin_obstacles() {
        using Visit = Function<void(const Shape<V>&, ObstacleHandle)>;
        static_assert(is_value<Obstacles<V>> && std::same_as<typename Obstacles<V>::T, T>);
        static_assert(std::convertible_to<std::initializer_list<Shape<V>>, Obstacles<V>>);
        PIN(Obstacles<V>, Obstacles<V>{sphere, shape});
        PIN(ObstacleHandle, obstacles.add(shape));
        PIN(ObstacleHandle, obstacles.add(sphere));
        PIN(bool, obstacles.move(handle, shape));
        PIN(bool, obstacles.move(handle, sphere));
        PIN(bool, obstacles.remove(handle));
        PIN(std::span<const Shape<V>>, std::as_const(obstacles).shapes());
        PIN(std::optional<std::size_t>, std::as_const(obstacles).index_of(handle));
        PIN(std::uint64_t, std::as_const(obstacles).revision());
        PIN(void, std::as_const(obstacles).for_each_near(point, number, Visit{}));
        PIN(void, std::as_const(obstacles).for_each_along(sweep, number, Visit{}));
        PIN(MaybeHit, steer::cast(std::as_const(obstacles), sweep));
        PIN(MaybeHit, steer::nearest(std::as_const(obstacles), point));
        PIN(MaybeHit, steer::nearest(std::as_const(obstacles), point, 1));
    }

    void pin_neighbor_grid() {
        static_assert(Located<V, V> && Located<Vehicle<V>, V> && !Located<Sphere<V>, V>);
        static_assert(std::copyable<NeighborGrid<V>> && std::same_as<typename NeighborGrid<V>::T, T>);
        PIN(NeighborGrid<V>, NeighborGrid<V>(number));
        PIN(NeighborGrid<V>, NeighborGrid<V>(number, box));
        PIN(bool, grid.rebuild(points));
        PIN(bool, grid.rebuild(vehicles));
        PIN(std::size_t, std::as_const(grid).size());
        PIN(void, std::as_const(grid).for_each_within(point, number, Function<void(const Neighbor<V>&)>{}));
        PIN(std::span<Neighbor<V>>, std::as_const(grid).nearest(point, room));
        PIN(std::span<Neighbor<V>>, std::as_const(grid).nearest(point, room, number));
    }

    void pin_path() {
        static_assert(is_value<Path<V>> && std::same_as<typename Path<V>::T, T>);
        static_assert(std::convertible_to<std::initializer_list<V>, Path<V>>);
        PIN(Path<V>, Path<V>({point, point, point}));
        PIN(Path<V>, Path<V>({point, point, point}, PathOptions<T>{}));
        PIN(Path<V>, Path<V>(points));
        PIN(Path<V>, Path<V>(points, PathOptions<T>{}));
        PIN(bool, path.empty());
        PIN(bool, path.closed());
        PIN(T, path.length());
        PIN(std::span<const V>, path.points());
        PIN(T, path.normalized(number));
        PIN(T, path.curvature_at(number));
        PIN(V, path.point_at(number));
        PIN(V, path.tangent_at(number));
        PIN(PathWidth<T>, path.width_at(number));
        PIN(T, path.project(point));
        PIN(T, path.project(point, number, number));
        PIN(T, steer::path_distance(path, std::as_const(progress)));
        PIN(T, steer::path_distance(path, std::as_const(progress), 1));
        PIN(V, steer::move_along(path, progress, 1));
        PIN(V, steer::move_along(path, progress, 1, Repeat::loop));
        PIN(std::vector<V>, steer::resampled(path, 1));
        PIN(std::vector<V>, steer::simplified(points, 1));
    }

    static void pin_neighbor_fields() {
        using Subject = Neighbor<V>;
        static_assert(has_fields<Subject>(FIELD(index, std::size_t), FIELD(offset, V), FIELD(distance, T)));
    }

    static void pin_sphere_fields() {
        using Subject = Sphere<V>;
        static_assert(has_fields<Subject>(FIELD(center, V), FIELD(radius, T)));
    }

    static void pin_oriented_box_fields() {
        using Subject = OrientedBox<V>;
        static_assert(
            has_fields<Subject>(FIELD(center, V), FIELD(half_size, V), FIELD(facing, V), FIELD(up, V)));
    }

    static void pin_segment_fields() {
        using Subject = Segment<V>;
        static_assert(has_fields<Subject>(FIELD(from, V), FIELD(to, V), FIELD(radius, T)));
    }

    static void pin_plane_fields() {
        using Subject = Plane<V>;
        static_assert(has_fields<Subject>(FIELD(point, V), FIELD(normal, V)));
    }

    static void pin_hit_fields() {
        using Subject = Hit<V>;
        static_assert(has_fields<Subject>(FIELD(point, V), FIELD(normal, V), FIELD(distance, T),
                                          FIELD(obstacle, ObstacleHandle)));
    }

    static void pin_path_width_fields() {
        using Subject = PathWidth<T>;
        static_assert(has_fields<Subject>(FIELD(left, T), FIELD(right, T)));
    }

    static void pin_path_options_fields() {
        using Subject = PathOptions<T>;
        static_assert(has_fields<Subject>(FIELD(closed, bool), FIELD(smooth, bool),
                                          FIELD(widths, std::vector<PathWidth<T>>)));
    }

    static void pin_path_progress_fields() {
        using Subject = PathProgress<T>;
        static_assert(has_fields<Subject>(FIELD(distance, T), FIELD(reversed, bool), FIELD(laps, int),
                                          FIELD(finished, bool), FIELD(joined, bool)));
        static_assert(std::is_trivially_copyable_v<Subject>);
    }
};

PIN_IN_2D(GeometryPins);
PIN_IN_3D(GeometryPins);

template <class V>
struct GeometryPins2 {
    V point;
    const Circle<V> circle;
    const Segment<V> segment;
    const Plane<V> plane;
    const Box<V> box;
    const OrientedBox<V> crate;
    const Polygon<V> polygon;
    const Shape<V> shape;
    const Sweep<V> sweep;

    void pin_shapes() {
        static_assert(std::same_as<Circle<V>, Sphere<V>>);
        static_assert(
            std::same_as<Shape<V>,
                         std::variant<Sphere<V>, Box<V>, OrientedBox<V>, Segment<V>, Plane<V>, Polygon<V>>>);
        PIN(Hit<V>, steer::nearest(polygon, point));
        PIN(Box<V>, steer::bounds(polygon));
        PIN(std::optional<Hit<V>>, steer::cast(polygon, sweep));
    }

    void pin_overlap() {
        using Corners = std::array<V, 4>;
        PIN(Corners, steer::corners(crate));
        PIN(Hit<V>, steer::gap_between(crate, circle));
        PIN(Hit<V>, steer::gap_between(crate, segment));
        PIN(Hit<V>, steer::gap_between(crate, plane));
        PIN(Hit<V>, steer::gap_between(crate, box));
        PIN(Hit<V>, steer::gap_between(crate, crate));
        PIN(Hit<V>, steer::gap_between(crate, polygon));
        PIN(Hit<V>, steer::gap_between(crate, shape));
        PIN(bool, steer::overlaps(crate, circle));
        PIN(bool, steer::overlaps(crate, segment));
        PIN(bool, steer::overlaps(crate, plane));
        PIN(bool, steer::overlaps(crate, box));
        PIN(bool, steer::overlaps(crate, crate));
        PIN(bool, steer::overlaps(crate, polygon));
        PIN(bool, steer::overlaps(crate, shape));
    }

    static void pin_polygon_fields() {
        using Subject = Polygon<V>;
        static_assert(has_fields<Subject>(FIELD(points, std::vector<V>)));
    }
};

PIN_IN_2D(GeometryPins2);

template <class V>
struct GeometryPins3 {
    static void pin_shapes() {
        static_assert(
            std::same_as<Shape<V>, std::variant<Sphere<V>, Box<V>, OrientedBox<V>, Segment<V>, Plane<V>>>);
    }
};

PIN_IN_3D(GeometryPins3);

}  // namespace pins
