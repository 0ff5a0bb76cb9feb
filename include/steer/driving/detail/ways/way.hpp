#pragma once

// The arcs that a body has yet to drive, and how fast it may go along them. A station is a place on a way, as
// the sum of the spans before it.

#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

#include <steer/agent/braking.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/driving/detail/ways/rig.hpp>

namespace steer::detail::inline STEER_ISA {

// The height of the ground at a place, and its rise for each unit of distance.
template <Real T>
struct Grade {
    T elevation = 0;
    T slope = 0;
};

// An arc that is so short that one box stands for its sweep.
template <Vector2 V>
struct Stretch {
    using T = Scalar<V>;

    Frame<V> start{};
    Arc<T> arc{};
    T from = 0;  // the stations of its ends
    T to = 0;
    Grade<T> grade{};  // at its start
    RoundedBox<V> box{};

    [[nodiscard]] T station_at(T share_of_it) const { return from + (to - from) * share_of_it; }

    [[nodiscard]] Frame<V> frame_at(T station) const {
        return after(start, arc.part(share(station - from, to - from)));
    }

    // A part of a bend only trims the ends of the whole's box, since its own might stick out of that.
    [[nodiscard]] Stretch part(const Rig<V>& rig, T first, T last) const {
        if (first <= from && last >= to) return *this;
        Stretch cut{frame_at(first), {}, greater(first, from), lesser(last, to), grade, box};
        cut.arc = arc.part(share(cut.to - cut.from, to - from));
        if (arc.turn == 0) {
            cut.box = rig.swept(cut.start, cut.arc);
        } else if (!arc.is_pivot()) {
            constexpr T least_cosine = T(0.98);  // between the box and the arc
            const T behind = (cut.from - from) * least_cosine;
            const T ahead = (to - cut.to) * least_cosine;
            cut.box.frame.position += direction() * ((behind - ahead) / 2);
            cut.box.half_size.x -= (behind + ahead) / 2;
        }
        return cut;
    }

    // Whether a body on it may be level with one at another place.
    [[nodiscard]] bool is_level_with(T height, V point, const Grade<T>& other, T other_height) const {
        const T rise = other.elevation - grade.elevation;
        if (rise == 0) return true;
        const T allowance = greater(grade.slope, other.slope) * magnitude(point - start.position);
        return -other_height - allowance <= rise && rise <= height + allowance;
    }

    // The way that the body moves, or zero in a pivot.
    [[nodiscard]] V direction() const {
        return arc.is_pivot() ? V(0) : box.frame.facing * T(arc.length < 0 ? -1 : 1);
    }
};

// The longest arc that makes one stretch. Its box is too large by no more than an eighth of the body's width.
template <Vector2 V>
Arc<Scalar<V>> longest_stretch(const Rig<V>& rig, const Arc<Scalar<V>>& arc) {
    return {arc.turn == 0 ? 4 * rig.reach() : 2 * rig.reach(), rig.width() / (6 * rig.reach())};
}

template <Vector2 V>
struct Way {
    using T = Scalar<V>;

    std::vector<Stretch<V>> stretches{};  // the body is on the first
    T station = 0;
    T speed = 0;  // along the way, so never negative
    T claim = 0;  // the station up to which nothing else may come, and by which the body can stop

    [[nodiscard]] bool is_empty() const { return stretches.empty(); }
    [[nodiscard]] T end() const { return is_empty() ? station : stretches.back().to; }
    [[nodiscard]] T left() const { return end() - station; }

    void clear() {
        stretches.clear();
        station = speed = claim = 0;
    }

    // `grade_at` is called with the start of each stretch in turn.
    template <std::invocable<V> GradeAt>
    void add(const Rig<V>& rig, const Frame<V>& start, const Arc<T>& arc, const GradeAt& grade_at) {
        for_each_piece(start, arc, longest_stretch(rig, arc),
                       [&](const Frame<V>& frame, const Arc<T>& piece) {
                           const T from = end();
                           if (from + rig.span(piece) > from)
                               stretches.push_back({frame, piece, from, from + rig.span(piece),
                                                    grade_at(frame.position), rig.swept(frame, piece)});
                           return true;
                       });
    }

    // Ends the way at a station, and counts the stations anew from where the body is.
    void cut(const Rig<V>& rig, T last) {
        while (!is_empty() && stretches.back().from >= last) stretches.pop_back();
        if (is_empty() || (last <= station && speed == 0)) return clear();
        stretches.back() = stretches.back().part(rig, stretches.back().from, last);
        const T origin = stretches.front().from;
        for (Stretch<V>& stretch : stretches) {
            stretch.from -= origin;
            stretch.to -= origin;
        }
        station = lesser(station - origin, stretches.back().to);
        claim = lesser(claim - origin, end());
    }

    // There must be one.
    [[nodiscard]] const Stretch<V>& stretch_at(T at) const {
        std::size_t i = 0;
        while (i + 1 < stretches.size() && stretches[i].to < at) ++i;
        return stretches[i];
    }

    // Visits what lies between two stations, until `visit` returns false.
    template <std::predicate<const Stretch<V>&> Visit>
    void for_each_part(const Rig<V>& rig, T first, T last, const Visit& visit) const {
        for (const Stretch<V>& stretch : stretches) {
            if (stretch.from >= last || first >= last) return;
            if (stretch.to > first && !visit(stretch.part(rig, first, last))) return;
        }
    }

    // Drops the stretches that are done. The body rests for a step before it changes gear.
    void drop_passed() {
        std::size_t count = 0;
        const auto goes_on = [&](std::size_t i) {
            return speed == 0 ||
                   (i + 1 < stretches.size() && stretches[i + 1].arc.gear() == stretches[i].arc.gear());
        };
        while (count < stretches.size() && stretches[count].to <= station && goes_on(count)) ++count;
        stretches.erase(stretches.begin(), stretches.begin() + static_cast<std::ptrdiff_t>(count));
        if (is_empty()) clear();
    }

    void shift_origin(V origin) {
        for (Stretch<V>& stretch : stretches) {
            stretch.start.position -= origin;
            stretch.box.frame.position -= origin;
        }
    }

    [[nodiscard]] bool finish_loading() const {
        const auto is_stretch = [](const Stretch<V>& each) {
            return is_finite(each.frame_at(each.to).position) && is_finite(each.to - each.from) &&
                   is_finite(each.box.bounds().max) && is_finite(each.grade.elevation + each.grade.slope);
        };
        return is_finite(station + speed + claim) && speed >= 0 && all_of(stretches, is_stretch);
    }
};

// What the arcs ahead allow in the coming step.
template <Real T>
struct SpeedLimit {
    T speed;
    T stop;     // a station by which the body must be at rest, or one that is too far off to matter
    T braking;  // the deceleration that is planned on
};

// A step that turns one way and then back ends beside where the body faces, which looks like a slide. This is
// the speed that keeps that under two degrees.
template <Real T>
T speed_through_wiggle(const Arc<T>& from, const Arc<T>& to, T dt) {
    constexpr T most_change = T(0.25);  // of curvature, times the length of a step
    if (!(from.turn * to.turn < 0) || from.is_pivot()) return unlimited<T>;
    return most_change / (std::abs(to.turn / to.length - from.turn / from.length) * dt);
}

// The way must not be empty.
template <Vector2 V>
SpeedLimit<Scalar<V>> speed_limit(const Rig<V>& rig, const Way<V>& way, Scalar<V> dt) {
    using T = Scalar<V>;
    const Arc<T>& arc = way.stretches.front().arc;
    SpeedLimit<T> limit{rig.top_speed(arc), way.end(), braking_share<T> * rig.acceleration_on(arc)};
    const T fastest = greater(limit.speed, way.speed);
    const T horizon = way.station + fastest * dt + braking_distance(fastest, limit.braking);
    for (const Arc<T>* before = &arc; const Stretch<V>& stretch : way.stretches) {
        if (stretch.from > horizon) break;
        if (stretch.arc.gear() != arc.gear()) {
            limit.stop = stretch.from;
            break;
        }
        // It is down to a bend's speed in the step that takes it into the bend.
        const Arc<T>& last = *std::exchange(before, &stretch.arc);
        const T slow = lesser(lesser(rig.top_speed(stretch.arc), rig.speed_between(last, stretch.arc)),
                              speed_through_wiggle(last, stretch.arc, dt));
        if (slow >= limit.speed) continue;
        const T room = stretch.from - way.station + slow * (slow / limit.braking - dt) / 2;
        limit.speed = clamped(stopping_speed(room, limit.braking, dt), slow, limit.speed);
    }
    limit.speed = lesser(limit.speed, stopping_speed(limit.stop - way.station, limit.braking, dt));
    return limit;
}

}  // namespace steer::detail::inline STEER_ISA
