#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <steer/agent/motion.hpp>
#include <steer/behaviors/follow.hpp>
#include <steer/groups/assignment.hpp>
#include <steer/groups/formation_slots.hpp>

namespace steer {

template <Vector2 V>
struct FormationOptions {
    FormationShape shape = FormationShape::grid;
    std::optional<Scalar<V>> spacing{};  // between centers; by default three times the largest radius
    std::vector<V> slots{};  // your own offsets in place of the shape, with x ahead and y to the left
};

// Slots that move with an anchor, and which member has which. Members are known by their index in the span
// that you pass, which must be the same until the next `arrange`.
template <Vector2 V>
class Formation {
public:
    using T = Scalar<V>;
    using Members = std::span<const Vehicle<V>>;

    FormationOptions<V> options;  // read by `arrange`
    Vehicle<V> anchor;            // put it anywhere; its limits follow from the members'

    Formation() = default;
    explicit Formation(const FormationOptions<V>& initial) : options(initial) {}

    // Lays out the slots and hands them out with the least total travel. Call it when members join or leave.
    // False, and no change, if they outnumber your own slots.
    bool arrange(Members members) {
        if (!options.slots.empty() && options.slots.size() < members.size()) return false;
        T radius = 0;
        std::vector<V> positions;
        for (const Vehicle<V>& member : members) {
            radius = detail::greater(radius, member.radius);
            positions.push_back(member.position);
        }
        spacing_ = options.spacing.value_or(3 * radius);
        const std::vector<V> slots = options.slots.empty()
                                         ? formation_slots<V>(options.shape, members.size(), spacing_)
                                         : options.slots;
        std::vector<V> places = slots;
        for (V& place : places) place = offset_point(anchor, place);
        offsets_.clear();
        for (const std::size_t slot : assign_slots(positions, places)) offsets_.push_back(slots[slot]);
        anchor.radius = radius;
        take_limits(members);
        return true;
    }

    // Moves the anchor by a wish, such as `arrive(formation.anchor, goal)`. It slows for stragglers, and
    // turns before it goes, no faster than its outer slots can.
    void step(Members members, Steering<V> wish, T dt) {
        STEER_ASSERT(members.size() == size(), "members must be those of the last arrange");
        if (members.empty() || !(dt > 0)) return;
        take_limits(members);
        trade_slots(members);
        if (wish.facing_strength == 0 && !detail::is_settling(anchor, wish)) {
            wish.facing = wish.velocity;
            wish.facing_strength = wish.strength;
        }
        const T ahead =
            wish.facing_strength > 0 ? detail::dot(unit(wish.facing, anchor.facing), anchor.facing) : 1;
        const T pace = detail::lesser(detail::clamped(ahead, T(0.25), 1), pace_for_stragglers(members));
        const T turning = magnitude(anchor.turning) * reach_;
        wish.velocity =
            limited(wish.velocity, detail::lesser(anchor.max_speed * pace, anchor.max_speed - turning));
        advance(anchor, wish, dt);
    }

    [[nodiscard]] std::size_t size() const { return offsets_.size(); }
    [[nodiscard]] std::span<const V> offsets() const { return offsets_; }  // by member

    // Where a member should be now.
    [[nodiscard]] V slot(std::size_t member) const {
        STEER_ASSERT(member < size(), "member must be under size()");
        return offset_point(anchor, offsets_[member]);
    }

private:
    // What is left of the members' limits is for catching up.
    void take_limits(Members members) {
        if (members.empty()) return;
        T speed = members[0].max_speed;
        T acceleration = max_acceleration(members[0]);
        reach_ = 0;
        for (std::size_t i = 0; i < size(); ++i) {
            speed = detail::lesser(speed, members[i].max_speed);
            acceleration = detail::lesser(acceleration, max_acceleration(members[i]));
            reach_ = detail::greater(reach_, magnitude(offsets_[i]));
        }
        anchor.max_speed = speed * T(0.75);
        anchor.max_force = anchor.mass * acceleration / 4;
        if (!(reach_ > 0)) return;
        // The root bounds the pull toward the center that an outer member needs.
        anchor.max_turn_rate = detail::lesser(speed / 2, std::sqrt(acceleration * reach_ / 4)) / reach_;
        anchor.max_turn_acceleration = acceleration / 4 / reach_;
    }

    // It never quite stops, or one member that is stuck would hold up all for good.
    [[nodiscard]] T pace_for_stragglers(Members members) const {
        T lag = 0;
        for (std::size_t i = 0; i < size(); ++i)
            lag = detail::greater(lag, detail::dot(slot(i) - members[i].position, anchor.facing));
        return 1 - T(0.7) * detail::share(lag - spacing_, 2 * spacing_);
    }

    // After a gap or a jostle, members come back in another order. Each step, one that is off its slot may
    // trade with another. Squared distances have a whole file move up, rather than one squeeze past all.
    void trade_slots(Members members) {
        const auto miss = [&](std::size_t member, std::size_t holder) {
            return detail::squared(slot(holder) - members[member].position);
        };
        for (std::size_t tried = 0; tried < size(); ++tried) {
            const std::size_t self = trader_ = (trader_ + 1) % size();
            if (miss(self, self) <= detail::square(spacing_ / 2)) continue;
            std::pair best{detail::square(spacing_ / 2), self};
            for (std::size_t other = 0; other < size(); ++other) {
                const T gain = miss(self, self) + miss(other, other) - miss(self, other) - miss(other, self);
                if (gain > best.first) best = {gain, other};
            }
            return std::swap(offsets_[self], offsets_[best.second]);
        }
    }

    std::vector<V> offsets_;
    T spacing_ = 0;
    T reach_ = 0;  // from the anchor to the farthest slot
    std::size_t trader_ = 0;
};

// The wish that takes a member to its slot and keeps it there.
template <Vector2 V>
Steering<V> keep_formation(const Vehicle<V>& vehicle, const Formation<V>& formation, std::size_t member) {
    const bool is_far = magnitude(formation.slot(member) - vehicle.position) > vehicle.radius;
    Steering<V> wish = offset_pursuit(vehicle, formation.anchor, formation.offsets()[member]);
    if (is_far) return wish;
    wish.facing = formation.anchor.facing;
    wish.facing_strength = 1;
    return wish;
}

}  // namespace steer
