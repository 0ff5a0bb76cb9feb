#pragma once

// Formations around a virtual leader, the anchor. The anchor carries the slots, and each member follows its
// slot by offset pursuit (Reynolds, 1999).

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <steer/agent/motion.hpp>
#include <steer/behaviors/follow.hpp>
#include <steer/core/detail/aggregates.hpp>
#include <steer/core/detail/internals.hpp>
#include <steer/core/detail/reset_on_move.hpp>
#include <steer/groups/assignment.hpp>
#include <steer/groups/detail/formation/exchange.hpp>
#include <steer/groups/detail/formation/make_room.hpp>
#include <steer/groups/formation_slots.hpp>

namespace steer {

/// How a formation is laid out.
template <Vector V>
struct FormationOptions {
    FormationShape shape = FormationShape::grid;  ///< The layout, unless you give your own slots.

    /// The distance between the centers of neighbors, by default three times their radius. A tight
    /// formation passes narrower gaps, but its members jostle more.
    std::optional<Scalar<V>> spacing{};

    /// Your own offsets from the anchor in place of the shape, with the axes of `offset_point`. The members
    /// must not outnumber them.
    std::vector<V> own_slots{};

    /// In 3D, the direction toward which the anchor rolls its `up`. Zero leaves the roll to you.
    V up = axis<V>(1);
};

namespace detail::inline STEER_ISA {

// A range of entities that is not a plain array of vehicles.
template <class Range, class V>
concept OtherEntities =
    !std::convertible_to<const Range&, std::span<const Vehicle<V>>> && requires(const Range& range) {
    requires EntityOf<std::remove_cvref_t<decltype(*std::begin(range))>, V>;
};

template <Vector V>
bool has_room_for(const FormationOptions<V>& options, std::size_t member_count) {
    return options.own_slots.empty() || member_count <= options.own_slots.size();
}

}  // namespace detail::inline STEER_ISA

/// Slots that move with an anchor, and which member has which. Members are known by their index in the range
/// that you pass, which must list the same members until the next `arrange`.
template <Vector V>
class Formation {
    static_assert(detail::may_omit_fields<FormationOptions<V>>);

public:
    /// The type of a coordinate.
    using T = Scalar<V>;

    /// The members' vehicles, which you keep and move.
    using Members = std::span<const Vehicle<V>>;

    /// The layout. A change takes effect at the next `arrange`.
    FormationOptions<V> options;

    /// The point that the slots move with. Put it anywhere. Its limits are set from the members' limits.
    Vehicle<V> anchor;

    /// An empty formation in the shape of a grid.
    Formation() = default;

    /// An empty formation with this layout.
    explicit Formation(const FormationOptions<V>& initial) : options(initial) {}

    /// Lays out the slots and hands them out with the least total travel. Call it when members join or leave.
    /// When the last one leaves, the anchor stops. False, and no change, if the members outnumber your own
    /// slots.
    bool arrange(Members members) { return lay_out(members, assign_slots<V>); }

    /// The same for members that are already in formation, as after one has left. It is far quicker, and
    /// their travel is only nearly the least.
    bool close_ranks(Members members) { return lay_out(members, detail::assign_by_exchange<V>); }

    /// Moves the anchor by a wish, such as `arrive(formation.anchor, goal)`. The anchor slows for stragglers,
    /// and turns before it goes, no faster than its outer slots can. Members that are out of order may trade
    /// slots.
    void step(Members members, Steering<V> wish, T dt) {
        STEER_ASSERT(members.size() == size(), "members must be those of the last arrange");
        if (members.empty() || !(dt > 0)) return;
        limit_anchor(members);
        trade_slots(members);
        if (wish.facing_strength == 0 && !detail::is_settling(anchor, wish)) {
            wish.facing = wish.velocity;
            wish.facing_strength = wish.strength;
        }
        const T pace = detail::lesser(pace_for_turn(wish), pace_for_stragglers(members));
        // From turning alone. It can exceed the top speed just after the formation has grown.
        const T outer_slot_speed = detail::lesser(magnitude(anchor.turning) * reach_, anchor.max_speed);
        wish.velocity = limited(wish.velocity,
                                detail::lesser(anchor.max_speed * pace, anchor.max_speed - outer_slot_speed));
        advance(anchor, wish, dt);
        if constexpr (Vector3<V>)
            bank(anchor, -options.up, dt, {.lean = 0, .max_roll_rate = anchor.max_turn_rate});
    }

    /// `arrange` for a range of any entities.
    template <detail::OtherEntities<V> Entities>
    bool arrange(const Entities& members) {
        return arrange(read(members));
    }

    /// `close_ranks` for a range of any entities.
    template <detail::OtherEntities<V> Entities>
    bool close_ranks(const Entities& members) {
        return close_ranks(read(members));
    }

    /// `step` for a range of any entities.
    template <detail::OtherEntities<V> Entities>
    void step(const Entities& members, const Steering<V>& wish, T dt) {
        step(read(members), wish, dt);
    }

    /// The number of members at the last `arrange`.
    [[nodiscard]] std::size_t size() const { return offsets_.size(); }

    /// Each member's offset from the anchor, with the axes of `offset_point`.
    [[nodiscard]] std::span<const V> offsets() const { return offsets_; }

    /// Where a member should be now.
    [[nodiscard]] V slot(std::size_t member) const {
        STEER_ASSERT(member < size(), "member must be under size()");
        return offset_point(anchor, offsets_[member]);
    }

private:
    friend struct detail::Saving<Formation>;  // which lists the members

    static constexpr T default_spacing = 3;  // in radii

    // The anchor uses these shares of the weakest member's limits. The members keep the rest for catching up.
    static constexpr T speed_share = T(0.75);
    static constexpr T turning_speed_share = T(0.5);
    static constexpr T acceleration_share = T(0.25);

    // A pace is a share of the anchor's top speed. It is never zero, or one stuck member would hold up all
    // for good.
    static constexpr T least_turning_pace = T(0.25);
    static constexpr T most_straggler_slowdown = T(0.7);

    template <detail::OtherEntities<V> Entities>
    Members read(const Entities& members) {
        copies_.clear();
        for (const auto& member : members) copies_.push_back(as_vehicle(member));
        return copies_;
    }

    template <std::invocable<std::vector<V>, std::vector<V>> Assign>
    bool lay_out(Members members, const Assign& assign) {
        if (!detail::has_room_for(options, members.size())) return false;
        T radius = 0;
        std::vector<V> positions;
        for (const Vehicle<V>& member : members) {
            radius = detail::greater(radius, member.radius);
            positions.push_back(member.position);
        }
        spacing_ = options.spacing.value_or(default_spacing * detail::usual_radius(members));
        const std::vector<V> layout = options.own_slots.empty()
                                          ? formation_slots<V>(options.shape, members.size(), spacing_)
                                          : options.own_slots;
        std::vector<V> places = layout;
        for (V& place : places) place = offset_point(anchor, place);

        if (members.empty() && size() > 0) stop_anchor();
        offsets_.clear();
        for (const std::size_t index : assign(positions, places)) offsets_.push_back(layout[index]);
        if (!options.spacing && options.own_slots.empty())
            detail::make_room(members, default_spacing, offsets_);
        anchor.radius = radius;
        limit_anchor(members);
        return true;
    }

    void stop_anchor() {
        anchor.velocity = V(0);
        anchor.turning = V(0);
        last_trader_ = 0;
    }

    void limit_anchor(Members members) {
        if (members.empty()) return;
        const bool had_turn_limits = reach_ > 0;
        T speed = members[0].max_speed;
        T acceleration = max_acceleration(members[0]);
        T turn_rate = unlimited<T>;
        reach_ = 0;
        for (std::size_t i = 0; i < size(); ++i) {
            speed = detail::lesser(speed, members[i].max_speed);
            acceleration = detail::lesser(acceleration, max_acceleration(members[i]));
            if (members[i].max_turn_rate > 0) turn_rate = detail::lesser(turn_rate, members[i].max_turn_rate);
            reach_ = detail::greater(reach_, magnitude(offsets_[i]));
        }
        anchor.max_speed = speed * speed_share;
        anchor.max_force = anchor.mass * acceleration * acceleration_share;
        if (reach_ > 0) {
            // At this speed, the outermost member needs its share of acceleration as centripetal
            // acceleration.
            const T circling_speed = std::sqrt(acceleration * reach_ * acceleration_share);
            anchor.max_turn_rate =
                detail::lesser(detail::lesser(speed * turning_speed_share, circling_speed) / reach_,
                               turn_rate * speed_share);
            anchor.max_turn_acceleration = acceleration * acceleration_share / reach_;
        } else if (had_turn_limits) {
            // The outer slots that set these limits are gone.
            anchor.max_turn_rate = unlimited<T>;
            anchor.max_turn_acceleration = unlimited<T>;
        }
    }

    // The cosine of the turn that is still to make.
    [[nodiscard]] T pace_for_turn(const Steering<V>& wish) const {
        if (!(wish.facing_strength > 0)) return 1;
        return detail::clamped(detail::dot(unit(wish.facing, anchor.facing), anchor.facing),
                               least_turning_pace, 1);
    }

    // The slowdown starts when a member is one spacing behind its slot, and is full at three.
    [[nodiscard]] T pace_for_stragglers(Members members) const {
        T lag = 0;
        for (std::size_t i = 0; i < size(); ++i)
            lag = detail::greater(lag, detail::dot(slot(i) - members[i].position, anchor.facing));
        return 1 - most_straggler_slowdown * detail::share(lag - spacing_, 2 * spacing_);
    }

    // After a gap or a jostle, members come back in another order. So in each step, the next member that is
    // off its slot may trade with another. Squared distances make a whole file move up, rather than one
    // squeeze past the rest. A large member's slot suits only another of its size.
    void trade_slots(Members members) {
        const auto cost = [&](std::size_t member, std::size_t slot_owner) {
            return detail::squared(slot(slot_owner) - members[member].position);
        };
        const T threshold = detail::square(spacing_ / 2);  // smaller errors and gains are not worth a trade
        for (std::size_t tried = 0; tried < size(); ++tried) {
            const std::size_t self = (last_trader_ + 1) % size();
            last_trader_ = self;
            if (cost(self, self) <= threshold) continue;
            std::size_t partner = self;
            T best_gain = threshold;
            for (std::size_t other = 0; other < size(); ++other) {
                const T gain = cost(self, self) + cost(other, other) - cost(self, other) - cost(other, self);
                const auto [least, most] = std::minmax(members[self].radius, members[other].radius);
                if (gain > best_gain &&
                    (most == least || default_spacing * most <= spacing_ || options.spacing)) {
                    best_gain = gain;
                    partner = other;
                }
            }
            std::swap(offsets_[self], offsets_[partner]);
            return;
        }
    }

    std::vector<V> offsets_;  // by member
    T spacing_ = 0;
    T reach_ = 0;  // from the anchor to the farthest slot
    detail::ResetOnMove<std::size_t> last_trader_;
    std::vector<Vehicle<V>> copies_;  // scratch
};

/// The wish that takes a member to its slot and keeps it there. Within a radius of its slot, the member faces
/// the way that the anchor does.
template <AnyEntity E>
Steering<VectorOf<E>> keep_formation(const E& entity, const Formation<VectorOf<E>>& formation,
                                     std::size_t member) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const bool is_far = magnitude(formation.slot(member) - vehicle.position) > vehicle.radius;
    Steering<V> wish = offset_pursuit(vehicle, formation.anchor, formation.offsets()[member]);
    if (is_far) return wish;
    wish.facing = formation.anchor.facing;
    wish.facing_strength = 1;
    return wish;
}

}  // namespace steer
