#pragma once

// The danger that obstacles and vehicles put on a context's slots, with one slot in each SIMD lane. Most
// slots miss the ball around a thing, which takes a few multiplications to tell, so only the others are
// worked out.

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <optional>
#include <variant>

#include <steer/agent/context.hpp>
#include <steer/agent/vehicle.hpp>
#include <steer/core/detail/vector_lanes.hpp>
#include <steer/geometry/obstacles.hpp>

namespace steer::detail::inline STEER_ISA {

// An obstacle's danger is how deep the body would end up behind the surface that it hits on its way, as a
// share of half the reach.
template <Vector V>
Scalar<V> danger_of(const std::optional<Hit<V>>& hit, V way, Scalar<V> reach) {
    return hit ? share((hit->distance - magnitude(way)) * detail::dot(hit->normal, unit(way)), reach / 2) : 0;
}

// The shape as a Kind, or null if it is something else. It may be a `Shape` variant.
template <class Kind, class S>
const Kind* shape_as(const S& shape) {
    if constexpr (std::same_as<S, Kind>) {
        return &shape;
    } else if constexpr (requires {
                             shape.index();
                             requires std::constructible_from<S, Kind>;
                         }) {
        return std::get_if<Kind>(&shape);
    } else {
        return nullptr;
    }
}

template <Vector V, ShapeOf<V> S>
Sphere<V> ball_around(const S& shape) {
    if (const auto* sphere = shape_as<Sphere<V>>(shape)) return *sphere;
    if (const auto* box = shape_as<OrientedBox<V>>(shape)) return {box->center, magnitude(box->half_size)};
    const Box<V> box = bounds(shape);
    if (!is_bounded(box)) return {V(0), unlimited<Scalar<V>>};
    return {center(box), magnitude(box.max - box.min) / 2};
}

// A game's own kind of shape may be concave.
template <Vector V, ShapeOf<V> S>
bool is_convex(const S& shape) {
    if constexpr (Vector2<V>) {
        if (shape_as<Polygon<V>>(shape)) return false;
    }
    return std::constructible_from<Shape<V>, const S&>;
}

// One shape of a set, with the set's index of its sides.
template <Vector V>
struct OneOf {
    const Obstacles<V>& obstacles;
    const Shape<V>& shape;
    ObstacleHandle handle;

    friend std::optional<Hit<V>> nearest(const OneOf& one, V point, Scalar<V> reach) {
        return nearest_of_one(one.obstacles, one.shape, one.handle, point, reach);
    }

    friend std::optional<Hit<V>> cast(const OneOf& one, const Sweep<V>& sweep) {
        return cast_one(one.obstacles, one.shape, one.handle, sweep, magnitude(sweep.to - sweep.from));
    }
};

// Collects danger for a body that would go `reach` along each slot, in the time `duration`.
template <Vector V, std::size_t Count>
class SlotDanger {
public:
    using T = Scalar<V>;

    SlotDanger(const Context<V, Count>& context, const Sphere<V>& body, T reach, T duration)
        : body_(body), reach_(reach), duration_(duration) {
        for (std::size_t i = 0; i < Count; ++i)
            ways_[i / L::width].set(i % L::width, context.slot_values()[i].direction * reach);
    }

    // `Indexed` answers `nearest` and `cast` for the shape, as a range of that one shape would.
    template <ShapeOf<V> S, ObstaclesOf<V> Indexed>
    void add_obstacle(const S& shape, const Indexed& indexed, V velocity) {
        const V drift = velocity * duration_;
        const Sphere<V> around = ball_around<V>(shape);
        const Sphere<V> ball{around.center - body_.center, around.radius + body_.radius};
        const T longest = reach_ + magnitude(drift);
        const T gap = magnitude(ball.center) - ball.radius;
        if (gap > longest) return;
        if (gap > 0 && shape_as<Sphere<V>>(shape)) return add_ball(ball, drift);

        const auto closest = nearest(indexed, body_.center, longest + body_.radius);
        if (!closest || closest->distance > longest + body_.radius) return;
        // A convex shape lies behind the plane that touches it, so a way must get to that plane.
        const L to_plane =
            L::all(is_convex<V>(shape) ? greater(closest->distance - body_.radius, 0) : -2 * longest);
        const L most_danger = L::all(share(longest + body_.radius - closest->distance, reach_ / 2));
        for (std::size_t group = 0; group < groups; ++group) {
            const Vectors way = ways_[group].load() - Vectors::all(drift);
            auto may_hit = L::both(to_plane < -dot(way, Vectors::all(closest->normal)),
                                   L::load(dangers_[group].data()) < most_danger);
            if (gap > 0) may_hit = L::both(may_hit, L::all(0) < meeting(way, ball));
            for (unsigned lanes = L::bits(may_hit); lanes != 0; lanes &= lanes - 1) {
                const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
                const V one = ways_[group].get(lane) - drift;
                const auto hit = cast(indexed, Sweep<V>{body_.center, body_.center + one, body_.radius});
                dangers_[group][lane] = greater(dangers_[group][lane], danger_of(hit, one, reach_));
            }
        }
    }

    // A vehicle's danger grows the closer and the sooner the two would pass. The body's radius has the margin
    // in it.
    STEER_KERNEL void add_vehicle(V offset, const Vehicle<V>& other, T margin) {
        const Sphere<V> ball{offset, body_.radius + other.radius};
        const T closing = reach_ - detail::dot(other.velocity, unit(offset)) * duration_;
        if (magnitude(offset) > ball.radius + greater(closing, 0)) return;
        add_where_met(ball, other.velocity * duration_, [&](const Vectors& way, L) {
            const L length = magnitude(way);
            const L along = dot(way, Vectors::all(offset)) / length;
            const L miss = root(positive(squared(offset) - along * along));
            const L closeness =
                at_most((ball.radius - miss) / L::all(greater(margin, epsilon<T> * ball.radius)), T(1));
            const L time = (along - ball.radius) / length;  // as a share of the duration
            return closeness * at_most((T(1) - time) * T(2), T(1));
        });
    }

    void mark(Context<V, Count>& context) const {
        std::size_t slot = 0;
        context.add_danger([&](V) {
            const std::size_t i = slot++;
            return dangers_[i / L::width][i % L::width];
        });
    }

private:
    using L = BaseLanes<T>;
    using Vectors = VectorLanes<V, L>;
    static constexpr std::size_t groups = (Count + L::width - 1) / L::width;

    // Positive if a point that moves from the origin along `way`, without end, closes in on a ball and gets
    // into it. From outside, it is then the discriminant of that meeting.
    static L meeting(const Vectors& way, const Sphere<V>& ball) {
        const L along = positive(dot(way, Vectors::all(ball.center)));
        return along * along - dot(way, way) * greater(squared(ball.center) - square(ball.radius), 0);
    }

    // `danger_of` in closed form.
    STEER_KERNEL void add_ball(const Sphere<V>& ball, V drift) {
        add_where_met(ball, drift, [&](const Vectors& way, L discriminant) {
            const L half_chord = root(discriminant);
            const L touch = (dot(way, Vectors::all(ball.center)) - half_chord) / dot(way, way);
            return (T(1) - touch) * half_chord * (2 / (ball.radius * reach_));
        });
    }

    // `rate` takes the ways as the ball sees them, and their discriminants.
    template <std::invocable<Vectors, L> Rate>
    void add_where_met(const Sphere<V>& ball, V drift, const Rate& rate) {
        for (std::size_t group = 0; group < groups; ++group) {
            const Vectors way = ways_[group].load() - Vectors::all(drift);
            const L discriminant = meeting(way, ball);
            const auto meets = L::all(0) < discriminant;
            if (L::bits(meets) == 0) continue;
            const L danger = where(meets, rate(way, positive(discriminant)));
            greater(L::load(dangers_[group].data()), danger).store(dangers_[group].data());
        }
    }

    Sphere<V> body_;
    T reach_;
    T duration_;
    std::array<VectorPerLane<V, L>, groups> ways_{};
    std::array<PerLane<L>, groups> dangers_{};
};

}  // namespace steer::detail::inline STEER_ISA
