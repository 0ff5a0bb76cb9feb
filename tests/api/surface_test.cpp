// The public API of core/, geometry/ and agent/.
// These functions only have to COMPILE, and are never run. surface.hpp has the rules.
#include <array>
#include <variant>

#include "surface.hpp"

namespace surface {
namespace {

[[maybe_unused]] void math(Results& out, V v, V3 v3) {
    out.number = steer::unlimited<float>;
    out.number = steer::pi<float>;
    out.number = steer::magnitude(v);
    out.point = steer::unit(v) + steer::unit(v, {1, 0});
    out.point = steer::limited(v, 2);
    out.point = steer::lateral(v, {1, 0});
    out.point = steer::perpendicular(v);
    out.number = steer::angle_between(v, {1, 0});
    out.number = steer::angle_of(v);
    out.point = steer::from_angle<V>(1);
    out.number = steer::wedge(v, {1, 0});
    out.number = steer::wrap_angle(7.0F);
    out.number = steer::angle_difference(1.0F, 2.0F);
    out.flag = steer::is_finite(v) && steer::is_finite(v.x);
    out.point = steer::to_ground(v3, steer::Ground::xy);
    out.point3 = steer::from_ground(v, steer::Ground::xz) + steer::from_ground(v, steer::Ground::xz, 3);
    STEER_ASSERT(out.flag, "a message");

    const steer::Box<V> box{.min = v, .max = v};
    out.point = steer::center(box);
    out.box = steer::merged(box, steer::expanded(box, 1));
    out.flag = steer::contains(box, {1, 0});
    out.point = steer::wrapped(v, box) + steer::wrapped_offset(v, {1, 0}, box);

    steer::Random random{.seed = 1};
    out.bits = random.next();
    out.number = random.uniform(0.0F, 1);
    out.point = random.uniform(v, {1, 1}) + random.direction<V>();
}

[[maybe_unused]] void shapes(Results& out, V v) {
    const steer::Sphere<V> sphere{.center = v, .radius = 1};
    const steer::OrientedBox<V> crate{.center = v, .half_size = v, .facing = v, .up = v};
    const steer::Segment<V> wall{.from = v, .to = v, .radius = 1};
    const steer::Polygon<V> polygon{.points = {v, v, v}};
    const steer::Plane<V> plane{.point = v, .normal = v};
    const steer::Sweep<V> sweep{.from = v, .to = v, .radius = 1};
    const auto query = [&](const auto& shape) {
        out.box = steer::bounds(shape);
        out.hit = steer::nearest(shape, {1, 0});
        out.maybe_hit = steer::cast(shape, sweep);
        out.hit = steer::gap_between(crate, shape);
        out.flag = steer::overlaps(crate, shape);
    };
    const std::vector<steer::Shape<V>> all{sphere, steer::Circle<V>{v, 1}, out.box, crate, wall, polygon,
                                           plane};
    query(all[0]);
    std::visit(query, all[0]);
    out.maybe_hit = steer::cast(all, sweep);
    out.maybe_hit = steer::nearest(all, v);
    out.maybe_hit = steer::nearest(all, v, 5);
    out.hit = {.point = v, .normal = v, .distance = 1, .obstacle = steer::ObstacleHandle{}};
}

[[maybe_unused]] void obstacle_set(Results& out, V v, const steer::Shape<V>& shape) {
    Level level{steer::Circle<V>{v, 1}, shape};
    const steer::ObstacleHandle handle = level.add(shape);
    out.flag = static_cast<bool>(handle) && handle == out.hit.obstacle;
    out.flag = level.move(handle, shape) && level.remove(handle);
    [[maybe_unused]] const std::span<const steer::Shape<V>> all = level.shapes();
    out.maybe_index = level.index_of(handle);
    out.bits = level.revision();
    const auto visit = [](const steer::Shape<V>&, steer::ObstacleHandle) {};
    level.for_each_near(v, 5, visit);
    level.for_each_along({v, v, 1}, 5, visit);
    out.maybe_hit = steer::cast(level, {.from = v, .to = v});
    out.maybe_hit = steer::nearest(level, {1, 0});
    out.maybe_hit = steer::nearest(level, {1, 0}, 5);
}

[[maybe_unused]] void neighbor_grid(Results& out, V v, const std::vector<V>& points,
                                    const std::vector<Body>& herd) {
    steer::NeighborGrid<V> grid(4);
    steer::NeighborGrid<V> repeating(4, out.box);
    out.flag = grid.rebuild(points) && repeating.rebuild(herd);
    out.count = grid.size();
    grid.for_each_within(v, 4, [](const steer::Neighbor<V>&) {});
    std::array room{steer::Neighbor<V>{.index = 0, .offset = v, .distance = 1}};
    [[maybe_unused]] const std::span<steer::Neighbor<V>> found = grid.nearest(v, room);
    out.count = grid.nearest(v, room, 5).size();
}

[[maybe_unused]] void paths(Results& out, V v, const std::vector<V>& pen) {
    const steer::Path<V> path({v, v, v},
                              {.closed = true, .smooth = true, .widths = {{.left = 1, .right = 2}}});
    out.flag = path.empty() || steer::Path<V>(pen).empty();
    out.number = path.length();
    out.points = path.points();
    out.point = path.point_at(1) + path.tangent_at(1);
    [[maybe_unused]] const steer::PathWidth<float> width = path.width_at(1);
    out.number = path.curvature_at(1);
    out.number = path.project(v) + path.project(v, 0, 1);
    out.new_points = steer::simplified(pen, 1);
    out.new_points = steer::resampled(path, 1);

    steer::PathProgress<float> progress{.distance = 0, .reversed = false, .laps = 0, .finished = false};
    out.number = steer::path_distance(path, progress);
    out.point = steer::move_along(path, progress, 1);
    for (const auto repeat : {steer::Repeat::once, steer::Repeat::loop, steer::Repeat::back_and_forth})
        out.point = steer::move_along(path, progress, 1, repeat);
}

[[maybe_unused]] void motion(Results& out, V v, float dt) {
    Body me{.position = v,
            .velocity = v,
            .max_speed = 1,
            .max_force = 1,
            .mass = 1,
            .radius = 1,
            .response_time = 1,
            .facing = v,
            .max_turn_rate = 1,
            .max_turn_acceleration = 1,
            .up = v,
            .turning = v};
    const Wish wish{.velocity = v, .strength = 1, .facing = v, .facing_strength = 1, .stop = v};
    out.number = steer::max_acceleration(me);
    out.point = steer::course(me);
    out.point = steer::force(me, wish, dt);
    steer::advance(me, {}, dt);
    steer::advance(me, wish, dt, {0, 2});
    steer::turn(me, wish, dt);
    out.wish = steer::push(me, {0, 2}, dt);
    out.wish = steer::accelerate_toward(me, {0, 2}, dt);
    steer::wrap(me, {v, v});
    steer::wrap(me, out.box, 1);
    steer::advance_forward(me, wish, dt);
    steer::advance_forward(me, wish, dt, steer::ForwardOptions<float>{.min_speed = 1});
    out.number = steer::turn_radius(me);
}

[[maybe_unused]] void other_vector_types(Results& out, Body3& flier, steer::Vehicle<glm::dvec2>& ship,
                                         steer::Vehicle<glm::dvec3>& probe, float dt) {
    steer::bank(flier, {0, -10, 0}, dt);
    steer::bank(flier, {0, -10, 0}, dt, steer::BankOptions<float>{.lean = 1, .response_time = 1});
    [[maybe_unused]] const glm::mat3 rotation = steer::orientation(flier);
    out.body = steer::to_ground(flier, steer::Ground::xz);
    out.wish = steer::to_ground(out.wish3, steer::Ground::xz);
    out.body3 = steer::from_ground(out.body, steer::Ground::xz);
    out.body3 = steer::from_ground(out.body, steer::Ground::xz, 3);
    out.wish3 = steer::from_ground(out.wish, steer::Ground::xz);
    steer::advance(ship, steer::arrive(ship, {1, 0}), 0.1);
    steer::advance(probe, steer::arrive(probe, {1, 0, 0}), 0.1);
}

[[maybe_unused]] void prediction(Results& out, const Body& me, const Body& other, float dt) {
    out.point = steer::predicted_position(me, 1);
    out.maybe_number = steer::intercept_time({0, 0}, 5, other);
    out.maybe_point = steer::intercept_point({0, 0}, 5, other);
    steer::Approach<V> approach = steer::closest_approach(me, other);
    approach = {.time = approach.time, .distance = approach.distance, .offset = approach.offset};
    out.number = steer::braking_distance(5.0F, 2);
    out.number = steer::stopping_speed(5.0F, 2) + steer::stopping_speed(5.0F, 2, dt);
}

[[maybe_unused]] void blending(Results& out, const Body& me, const Wish& wish, float dt) {
    const steer::Weighted<V> entry{.weight = 2, .wish = wish};
    out.wish = steer::weighted(wish, 2 * wish, 0.5F * wish, 0.5 * wish, entry);
    out.wish = steer::priority(
        wish, [&] { return wish; }, wish);

    steer::Blender<V> brain;
    const auto behavior = [&](const Body&, float) { return wish; };
    out.flag = brain.add("a", behavior);
    out.flag =
        brain.add("b", behavior, steer::BlenderEntryOptions<float>{.weight = 1, .group = 1, .enabled = true});
    out.flag = brain.set_enabled("a", false) && brain.set_weight("a", 2) && brain.remove("a");
    for (const auto& added : brain.entries()) {
        out.flag = added.name == "b";
        out.wish = added.behavior(me, dt);
        out.number = added.options.weight;
    }
    std::vector<steer::Contribution<V>> report{{.name = "a", .wish = wish, .share = 1}};
    out.wish = brain.blend(me, dt);
    out.wish = brain.blend(me, dt, report);
}

[[maybe_unused]] void context_steering(Results& out, const Wish& wish) {
    steer::Context<V> context;
    steer::Context<V, 32> fine(steer::ContextOptions<float>{.stickiness = 1});
    context.add_interest(wish);
    context.add_interest(2 * wish);
    context.add_danger([](V direction) { return direction.y; });
    for (const auto& slot : context.slots()) {
        out.point = slot.direction;
        out.number = slot.interest + slot.danger + slot.score();
    }
    out.number = context.range();
    out.wish = fine.decide();
}

}  // namespace
}  // namespace surface
