#pragma once

// What keeps a crowd moving at close quarters: right of way, making way, parting and settling.

#include <array>
#include <cstdint>

#include <steer/core/random.hpp>
#include <steer/groups/detail/crowd/neighbors.hpp>
#include <steer/groups/half_planes.hpp>

namespace steer::detail {

// Of those on their way, the nearest to its stop goes first. Then come those with no stop, then those that
// have been pushed off their place, the farthest first. Those in their place make way for all.
template <Vector2 V>
Claim<Scalar<V>> own_claim(const Member<V>& self) {
    using T = Scalar<V>;
    const std::int32_t rank = 4 * self.priority;
    const T tie = self.radius / 64 * self.temper;
    if (self.is_settled() || (self.has_been_there && self.to_go < T(tuning::displaced) * self.radius))
        return {rank, 0, self.tag};
    if (self.has_been_there) return {rank + 1, tie - self.to_go, self.tag};
    if (self.has_stop()) return {rank + 3, tie + self.to_go, self.tag};
    return self.wanted == V(0) ? Claim<T>{rank, 0, self.tag} : Claim<T>{rank + 2, tie, self.tag};
}

// One that queues for a shared destination looks for a place for about as long as it takes to walk a third of
// the way around the others. Then it stays where it is, until it has had to make way for someone.
template <Vector2 V>
void remember_arrival(const Member<V>& self, bool queued, Scalar<V> dt, CrowdMemory<V>& memory) {
    memory.destination = self.destination;
    memory.has_been_there = self.has_been_there || self.to_go <= self.radius / 64;
    memory.queued_for = !self.crowded_out && (queued || self.queued_for > 0) ? self.queued_for + dt : 0;
    memory.crowded_out = self.crowded_out ? squared(self.yielding) < square(self.max_speed / 4)
                                          : queued && self.queued_for * self.max_speed >
                                                          Scalar<V>(tuning::give_up) * self.to_go;
}

// How one member answers those that are close to it.
template <Vector2 V>
class Manners {
public:
    using T = Scalar<V>;

    Claim<T> claim;       // its own, or that of whoever it makes way for
    bool queued = false;  // behind one that has settled on the same destination

    // `own` is the velocity that it would choose alone.
    Manners(const Member<V>& self, V own, T step)
        : claim(own_claim(self)), self_(self), own_(own), dt_(step) {}

    // The indices only tell apart those on the same spot.
    void meet(const Member<V>& other, T within, std::uint32_t index, std::uint32_t other_index) {
        const V offset = self_.position - other.position;
        const T radii = self_.radius + other.radius;
        if (!(squared(offset) < square(radii + within))) return;
        const T distance = magnitude(offset);
        const V away = distance > radii / 1000 ? offset / distance : parting_direction<V>(index, other_index);
        const T gap = distance - radii;
        if (gap < -T(tuning::overlap_allowed) * radii) {
            push_out(away, -gap / radii);
        } else if (is_rival(other)) {
            queued = queued || (other.is_settled() && other.to_go < self_.to_go);
            if (other.is_settled() || self_.is_settled()) return;
        }
        if (other.claim.precedes(self_.claim)) make_way(other, away, gap);
    }

    // After the agents.
    void meet(const NearWall<V>& wall) {
        if (wall.gap < -T(tuning::overlap_allowed) * self_.radius)
            push_out(-wall.normal, -wall.gap / greater(self_.radius, T(1e-18)));
        if (count_ > 0) planes_[count_++] = {wall.normal, greater(wall.gap, 0) / greater(self_.pace(), dt_)};
    }

    // Getting out of an overlap comes before its own wish.
    [[nodiscard]] V own() const {
        V own = own_;
        // Sliding along the rim keeps the gathering round.
        if (queued)
            own = unit(self_.wanted +
                       perpendicular(self_.wanted) * (self_.temper < 0 ? -T(tuning::rim) : T(tuning::rim))) *
                  magnitude(own_);
        return own * (1 - lesser(depth_, 1)) + limited(parting_, 1) * self_.max_speed;
    }

    // The least change to its own velocity that makes way for all. Where none does, it at least presses on
    // none.
    V yielding() {
        const std::span planes(planes_.data(), count_);
        for (const T share : {T(1), T(0.4), T(0)}) {
            for (HalfPlane<V>& plane : planes) plane.limit = greater(plane.limit, plane.limit * share);
            if (const auto way = nearest_allowed<V>(own_ + aside_, V(0), 2 * self_.max_speed, planes))
                return *way - own_;
        }
        return -own_;
    }

private:
    // Whether they cannot both stand on their destinations.
    [[nodiscard]] bool is_rival(const Member<V>& other) const {
        const T apart = (self_.radius + other.radius) * T(0.98);
        return squared(other.destination - self_.destination) < square(apart) && self_.has_stop() &&
               other.has_stop();
    }

    void push_out(V away, T depth) {
        depth = lesser(depth, T(1e6));  // in radii, so it has no bound for a point
        parting_ += away * (T(0.1) + 4 * depth);
        depth_ += 2 * depth;
    }

    // Backs off and aside as fast as the other means to come on, and takes on its claim to pass that on.
    void make_way(const Member<V>& other, V away, T gap) {
        const T speed = magnitude(other.intent);
        const T pressing = detail::dot(other.intent, away);
        const T urgency =
            share(pressing + speed * T(tuning::yield_around), T(tuning::yield_from) * self_.max_speed);
        if (!(urgency > 0)) return;
        const T spare = gap - T(tuning::elbow_room) * self_.radius * urgency;
        const T coming = greater(pressing * T(tuning::yield_gain), detail::dot(other.velocity, away));
        const T needed =
            lesser(coming - spare / greater(T(tuning::yield_time) * self_.pace(), dt_), self_.max_speed);
        const T lacking = needed - detail::dot(own_, away);
        planes_[count_++] = {-away, greater(lacking, 0) * (1 - urgency) - needed};
        if (!(lacking > 0 && pressing > 0)) return;

        const V side = perpendicular(other.intent / speed);
        aside_ +=
            (detail::dot(side, away) < 0 ? -side : side) * (lesser(lacking, pressing) * T(tuning::sidestep));
        Claim<T> passed = other.claim;
        ++passed.hops;
        if (passed.hops < tuning::hops && passed.precedes(claim)) claim = passed;
    }

    const Member<V>& self_;
    V own_;
    T dt_;
    V aside_{0};
    V parting_{0};
    T depth_ = 0;
    std::array<HalfPlane<V>, most_neighbors + most_walls> planes_;
    std::size_t count_ = 0;
};

}  // namespace steer::detail
