#pragma once

// Loosens an arch: a few agents so wedged between walls and each other that none can move before the others
// have. Safety gives each a part of its own gaps, which is nothing. But all can move at once, in directions
// that open every contact.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <steer/groups/detail/crowd/solver/solve.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
class Arch {
public:
    using T = Scalar<V>;

    // Finds the arch within a distance of a point, which may have no members.
    Arch(const Snapshot<V>& snapshot, WallSearch<V> walls, std::span<const CrowdAgent<V>> bodies, V center,
         T distance)
        : snapshot_(snapshot), walls_(walls) {
        snapshot.for_each_near(center, distance, [&](std::uint32_t at) {
            const SolverAgent<V>& agent = snapshot.agents[at];
            if (count_ < most_members && squared(agent.position - center) < square(distance) &&
                gives_way(at, bodies) && magnitude(agent.velocity) <= creep_speed(at) * T(1.01))
                members_[count_++] = {at};
        });
        for (Member& member : members()) find_contacts(member, bodies);
        // One who can leave may free another.
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (Member& member : members()) {
                if (!member.is_caged || is_caged(member)) continue;
                member.is_caged = false;
                has_changed = true;
            }
        }
    }

    // Replaces the velocities of its members, which go by the agents' own indices. It does nothing if there
    // is no room to open all contacts.
    void loosen(std::span<V> velocities) {
        if (!find_opening()) return;
        T scale = unlimited<T>;
        for (const Member& member : members()) {
            if (member.is_caged) scale = lesser(scale, most_scale(member));
        }
        for (const Member& member : members()) {
            if (member.is_caged && scale > 0)
                velocities[snapshot_.cells.order()[member.at]] = member.way * scale;
        }
    }

private:
    static constexpr std::size_t most_members = 24;
    static constexpr std::size_t most_contacts = 4 * static_cast<std::size_t>(dimensions<V>);
    static constexpr T touching = T(0.1);  // radii

    struct Member;

    struct Contact {
        V toward;
        Member* other;  // none for a wall, or for an agent that is no member
        bool holds;     // unless what it touches can get out of the way
    };

    struct Member {
        std::uint32_t at;  // in the snapshot
        bool is_caged = true;
        V way{0};
        std::size_t contact_count = 0;
        std::array<Contact, most_contacts> contact_list{};

        [[nodiscard]] std::span<const Contact> contacts() const {
            return {contact_list.data(), contact_count};
        }

        void add(const Contact& contact) {
            if (contact_count < contact_list.size()) contact_list[contact_count++] = contact;
        }
    };

    std::span<Member> members() { return {members_.data(), count_}; }

    [[nodiscard]] bool gives_way(std::uint32_t at, std::span<const CrowdAgent<V>> bodies) const {
        const SolverAgent<V>& agent = snapshot_.agents[at];
        return agent.steers && !agent.is_fixed && !agent.is_soft && snapshot_.dt_at(at) == snapshot_.dt &&
               !keeps_to_facing(bodies[snapshot_.cells.order()[at]]);
    }

    // From this speed, the force is enough to stop or to reverse in one step.
    [[nodiscard]] T creep_speed(std::uint32_t at) const {
        const SolverAgent<V>& agent = snapshot_.agents[at];
        return lesser(agent.acceleration * snapshot_.dt * T(0.49), agent.max_speed / 8);
    }

    void find_contacts(Member& member, std::span<const CrowdAgent<V>> bodies) {
        const SolverAgent<V>& self = snapshot_.agents[member.at];
        const T gap = touching * self.radius;
        const T reach = self.radius + gap + snapshot_.reach_near(member.at).radius;
        snapshot_.for_each_near(self.position, reach, [&](std::uint32_t at) {
            const SolverAgent<V>& other = snapshot_.agents[at];
            const V offset = other.position - self.position;
            if (at == member.at || magnitude(offset) > self.radius + other.radius + gap ||
                !self.heeds(other) || other.is_soft || !snapshot_.share_a_floor(member.at, at))
                return;
            const auto found = std::find_if(members().begin(), members().end(),
                                            [&](const Member& each) { return each.at == at; });
            const bool is_member = found != members().end();
            member.add({unit(offset), is_member ? &*found : nullptr, is_member || !gives_way(at, bodies)});
        });
        Neighborhood<V> found;
        if (walls_) walls_(snapshot_.cells.order()[member.at], self, gap, found);
        for (const NearWall<V>& wall : found.walls()) {
            if (wall.gap < gap) member.add({wall.toward, nullptr, true});
        }
    }

    // Whether what holds it lies in no half of the plane, or of space.
    static bool is_caged(const Member& member) {
        const auto holds = [](const Contact& each) {
            return each.holds && (!each.other || each.other->is_caged);
        };
        if constexpr (Vector2<V>) {
            return any_of(member.contacts(), holds) && all_of(member.contacts(), [&](const Contact& one) {
                       return !holds(one) || any_of(member.contacts(), [&](const Contact& next) {
                           return holds(next) && wedge(one.toward, next.toward) > 0;
                       });
                   });
        } else {
            std::array<HalfPlane<V>, most_contacts> ways_out;
            std::size_t count = 0;
            for (const Contact& contact : member.contacts()) {
                if (holds(contact)) ways_out[count++] = {contact.toward, -T(1) / 64};
            }
            return !nearest_allowed<V>(V(0), V(0), 1, {ways_out.data(), count});
        }
    }

    static bool moves_along(const Contact& contact) { return contact.other && contact.other->is_caged; }

    static T opening_rate(const Member& member, const Contact& contact) {
        return detail::dot((moves_along(contact) ? contact.other->way : V(0)) - member.way, contact.toward);
    }

    // Finds ways that open every contact, by relaxation (Motzkin and Schoenberg, "The Relaxation Method for
    // Linear Inequalities", 1954). It aims at a rate of 1, and is content with a tenth of that.
    bool find_opening() {
        constexpr int most_sweeps = 256;
        const auto opens = [](const Member& member) {
            return !member.is_caged || all_of(member.contacts(), [&](const Contact& contact) {
                return opening_rate(member, contact) > T(0.1);
            });
        };
        for (int sweep = 0; sweep < most_sweeps; ++sweep) {
            if (all_of(members(), opens)) return true;
            for (Member& member : members()) {
                if (member.is_caged) relax(member);
            }
        }
        return false;
    }

    static void relax(Member& member) {
        constexpr T overshoot = T(1.9);  // which takes a sixth as many sweeps
        for (const Contact& contact : member.contacts()) {
            const T shortfall = overshoot * greater(1 - opening_rate(member, contact), 0);
            const V change = contact.toward * (moves_along(contact) ? shortfall / 2 : shortfall);
            member.way -= change;
            if (moves_along(contact)) contact.other->way += change;
        }
    }

    // The most that its way may be scaled by. All hard limits hold, but for those between the members.
    [[nodiscard]] T most_scale(const Member& member) const {
        T scale = creep_speed(member.at) / greater(magnitude(member.way), T(tiny));
        for_each_limit<V>(snapshot_, walls_, member.at, [&](const HalfPlane<V>& plane) {
            const T closing = detail::dot(member.way, plane.normal);
            const auto is_shared = [&](const Contact& contact) {
                return moves_along(contact) && detail::dot(contact.toward, plane.normal) > T(0.999);
            };
            if (closing > 0 && !any_of(member.contacts(), is_shared))
                scale = lesser(scale, plane.limit / closing);
        });
        return scale;
    }

    const Snapshot<V>& snapshot_;
    WallSearch<V> walls_;
    std::array<Member, most_members> members_;
    std::size_t count_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA
