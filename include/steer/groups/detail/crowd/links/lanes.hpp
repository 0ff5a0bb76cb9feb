#pragma once

// The lanes of a link, as one agent may take them. A narrow link has one, along the agent's route.

#include <cmath>
#include <concepts>
#include <optional>

#include <steer/groups/detail/crowd/links/crossing.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
void read_options(const LinkOptions<Scalar<V>>& options, const Vehicle<V>& vehicle, bool has_lanes,
                  Crossing<V>& crossing) {
    using T = Scalar<V>;
    const bool is_by_game = options.motion == LinkMotion::by_game;
    const T usual_arc = distance_in_space(crossing.start, crossing.end) / 4;
    crossing.motion = options.motion;
    crossing.speed = lesser(options.speed.value_or(is_by_game ? 0 : vehicle.max_speed), vehicle.max_speed);
    crossing.arc_height = options.motion == LinkMotion::arc ? options.arc_height.value_or(usual_arc) : 0;
    // A game may ask `has_room` for twice the agent's radius, before it finishes a link.
    crossing.clear_radius = vehicle.radius * (is_by_game && !has_lanes ? T(2.2) : T(1.1));
}

// The nearest lane that `is_free` accepts, of those that the agent can walk to and stand on. It reads the
// link's options into `crossing`.
template <Vector2 V, std::predicate<const Crossing<V>&> IsFree>
std::optional<Crossing<V>> choose_lane(const Planner<V>& planner, const mesh::GivenLink<V>& link,
                                       const Place<V>& here, const Vehicle<V>& vehicle, Crossing<V>& crossing,
                                       const IsFree& is_free) {
    using T = Scalar<V>;
    constexpr T spacing = T(2.2);  // radii
    constexpr T most_gaps = 63;
    const T radius = vehicle.radius;
    const V side = perpendicular(crossing.direction());
    const T spare_width = side == V(0) ? 0 : greater(link.options.width - 2 * radius, 0);
    const T gaps = radius > 0 ? lesser(std::floor(spare_width / (spacing * radius)), most_gaps) : 0;
    read_options(link.options, vehicle, gaps > 0, crossing);

    const auto is_usable = [&](const Crossing<V>& lane) {
        return planner.margin(lane.start, radius) && planner.margin(lane.end, radius) &&
               planner.is_clear(here, lane.start, radius / 2) &&
               planner.is_clear(crossing.start, lane.start, radius / 2) &&
               planner.is_clear(crossing.end, lane.end, radius / 2);
    };
    const T present_offset =
        detail::dot(crossing.start.point - link.ends[crossing.is_reversed ? 1 : 0].point, side);
    std::optional<Crossing<V>> best;
    for (int i = 0; gaps > 0 && i <= static_cast<int>(gaps); ++i) {
        Crossing<V> lane = crossing;
        const V shift = side * (spare_width * (static_cast<T>(i) / gaps - T(0.5)) - present_offset);
        lane.start.point += shift;
        lane.end.point += shift;
        const bool is_nearer =
            !best || squared(lane.start.point - here.point) < squared(best->start.point - here.point);
        if (is_nearer && is_free(lane) && is_usable(lane)) best = lane;
    }
    return !best && is_free(crossing) ? crossing : best;
}

}  // namespace steer::detail::inline STEER_ISA
