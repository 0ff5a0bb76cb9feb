#pragma once

// One step of as many members as there are lanes. All of it is in lanes but what few members need in any one
// step: manners, and the search for a safe velocity when the best one is not.

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include <steer/groups/crowd_safety.hpp>
#include <steer/groups/detail/crowd/avoidance.hpp>
#include <steer/groups/detail/crowd/right_of_way.hpp>
#include <steer/groups/detail/crowd/traffic.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

template <Vector2 V>
class CrowdBlock {
public:
    using T = Scalar<V>;
    using L = Lanes<T>;
    using Vectors = VectorLanes<V>;

    CrowdBlock(const CrowdScene<V>& scene, const Obstacles<V>& obstacles, T step)
        : scene_(scene), obstacles_(obstacles), dt_(step) {}

    // Solves `size` members from a place in the scene on. The results go by the agents' own indices.
    STEER_KERNEL void solve(std::size_t begin, std::size_t size, std::span<CrowdMemory<V>> memories,
                            std::span<V> velocities) {
        const SelfLanes<V> self = load(begin, size);
        const L close = close_gap(self);
        const L sight = look_around(self, close);
        CrowdTraffic<V> traffic;
        weigh_neighbors(self, sight, traffic);
        const Conduct conduct = behave(self, close, weigh_walls(self));

        const L ease = self.easing(self.pace * tuning::intent_time);
        const L creep = self.max_speed * tuning::creep;
        const Vectors yielding =
            faded(self.yielding + (conduct.yielding.load() - self.yielding) * ease, creep);
        const Vectors best = balanced<V>(self, limited(conduct.own.load() + yielding, self.max_speed),
                                         std::span(springs_).first(rows_));
        const VectorPerLane<V> velocity = made_safe(self, eased(self, best));

        const Vectors meant = limited(conduct.pressing.load() + conduct.yielding.load(), self.max_speed);
        const VectorPerLane<V> intents(faded(self.intent + (meant - self.intent) * ease, creep));
        const VectorPerLane<V> yieldings(yielding);
        const auto sights = per_lane(next_sight(self, sight, traffic));
        const auto veers =
            per_lane(toward(self.veer, traffic.veer(self), self.easing(self.pace * tuning::veer_time)));
        const auto frustrations = per_lane(next_frustration(self, velocity.load()));
        for (std::size_t lane = 0; lane < size; ++lane) {
            const Member<V>& member = *members_[lane];
            const std::uint32_t index = scene_.cells.order()[begin + lane];
            velocities[index] = member.scripted ? member.velocity : velocity.get(lane);
            CrowdMemory<V>& memory = memories[index];
            memory.intent = intents.get(lane);
            memory.yielding = yieldings.get(lane);
            memory.claim = conduct.claims[lane];
            memory.sight = sights[lane];
            memory.veer = veers[lane];
            memory.frustration = frustrations[lane];
            remember_arrival(member, conduct.queued[lane], dt_, memory);
        }
    }

    // What hems in the member at a place in the scene.
    CrowdLimits<V> limits(std::size_t at) {
        const SelfLanes<V> self = load(at, 1);
        const L sight = look_around(self, close_gap(self));
        CrowdTraffic<V> traffic;
        weigh_neighbors(self, sight, traffic);
        weigh_walls(self);
        CrowdLimits<V> found{per_lane(sight)[0]};
        for (const Fence<V>& line : std::span(fences_).first(rows_)) {
            const T limit = per_lane(line.limit(self, self.max_speed))[0];
            if (is_finite(limit)) found.planes.push_back({line.normal(0), limit});
        }
        return found;
    }

private:
    struct Conduct {
        VectorPerLane<V> own;
        VectorPerLane<V> pressing;  // the part of that which others are to make way for
        VectorPerLane<V> yielding{};
        std::array<Claim<T>, L::width> claims{};
        std::array<bool, L::width> queued{};
    };

    SelfLanes<V> load(std::size_t begin, std::size_t size) {
        begin_ = static_cast<std::uint32_t>(begin);
        size_ = size;
        for (std::size_t lane = 0; lane < L::width; ++lane)
            members_[lane] = &scene_.members[begin + lesser(lane, size - 1)];
        return {members_, dt_};
    }

    // Manners apply within it. It grows for one that is held up, which the springs may be keeping from
    // closing in.
    static L close_gap(const SelfLanes<V>& self) {
        return greater(self.radius * (self.frustration * 0.6F + tuning::close),
                       self.max_speed * self.dt * tuning::close_steps);
    }

    // A fading value must end at zero, for true rest, and not as a slow denormal.
    static Vectors faded(const Vectors& v, L least) { return where(least * least < dot(v, v), v); }

    static L toward(L from, L to, L ease) {
        const L next = from + (to - from) * ease;
        return where(L::all(T(1e-12)) < next * next, next);
    }

    template <std::invocable<std::size_t> Visit>
    void for_each_lane(unsigned lanes, const Visit& visit) const {
        for (lanes &= (1U << size_) - 1; lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
            if (!members_[lane]->scripted) visit(lane);
        }
    }

    // Returns the gap within which it lists the neighbors: at least all that it could touch before both stop.
    L look_around(const SelfLanes<V>& self, L close) {
        const L time = stopping_time(self.max_speed + scene_.fastest_careless, self.acceleration, self.dt);
        const L claim = self.max_speed * time;
        const auto least =
            per_lane(greater(claim + scene_.longest_claim + time * scene_.fastest_careless, close));
        PerLane<T> sights = least;
        for (Surroundings<V>& around : around_) around.forget();
        for_each_lane(~0U, [&](std::size_t lane) {
            sights[lane] = greater(members_[lane]->sight, least[lane]);
            around_[lane].find_neighbors(scene_, begin_ + static_cast<std::uint32_t>(lane), sights[lane]);
        });
        if (!obstacles_.shapes().empty()) {
            const auto reach = per_lane(greater(claim, self.max_speed * self.horizon * tuning::wall_horizon));
            for_each_lane(~0U, [&](std::size_t lane) {
                around_[lane].find_walls(*members_[lane], obstacles_, reach[lane]);
            });
        }
        return L::load(sights.data());
    }

    static L skin(const SelfLanes<V>& self) {
        const Vectors& p = self.position;
        return greater(greater(p.x, -p.x), greater(p.y, -p.y)) * (8 * epsilon<T>);
    }

    // Each row has one neighbor of each lane.
    void weigh_neighbors(const SelfLanes<V>& self, L sight, CrowdTraffic<V>& traffic) {
        PerLane<T> counts{};
        rows_ = 0;
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            counts[lane] = static_cast<T>(static_cast<int>(around_[lane].neighbors().size()));
            rows_ = greater(rows_, around_[lane].neighbors().size());
        }
        // Short loops let the processor overlap the rows, which one long loop would not.
        L left = L::load(counts.data());
        for (std::size_t row = 0; row < rows_; ++row, left = left - 1.0F) {
            MemberPerLane<V> others{};
            STEER_UNROLL
            for (std::size_t lane = 0; lane < L::width; ++lane)
                others[lane] = &scene_.members[around_[lane].neighbor(row)];
            const auto present = L::all(0) < left;
            pairs_[row].set(self, BodyLanes<V>::of(others), present,
                            L::both(present, L::all(0) < carelessness(others)));
        }
        const L per_sight = 1.0F / at_least(sight, tiny);

        for (PairLanes<V>& other : std::span(pairs_).first(rows_)) {
            other.nearness = where(other.present, at_most(positive(1.0F - other.gap() * per_sight), 1.0F));
            other.alike = traffic.add(self, other);
        }
        for (std::size_t row = 0; row < rows_; ++row) springs_[row] = tangent(self, pairs_[row]);
        for (std::size_t row = 0; row < rows_; ++row)
            fences_[row] = fence(self, pairs_[row], skin(self), scene_.long_skids);
        neighbor_rows_ = rows_;
    }

    [[nodiscard]] L carelessness(const MemberPerLane<V>& others) const {
        if (!scene_.layered) return L::all(0);
        PerLane<T> careless{};
        for (std::size_t lane = 0; lane < L::width; ++lane)
            careless[lane] = others[lane]->heeds(*members_[lane]) ? 0 : 1;
        return L::load(careless.data());
    }

    // Adds their rows, and returns the smallest gap.
    L weigh_walls(const SelfLanes<V>& self) {
        constexpr T none = MemberAim<V>::far_off;
        L nearest_gap = L::all(none);
        const auto more = [&](std::size_t row) {
            return std::any_of(around_.begin(), around_.end(),
                               [&](const auto& around) { return row < around.walls().size(); });
        };
        for (std::size_t row = 0; !obstacles_.shapes().empty() && more(row); ++row, ++rows_) {
            VectorPerLane<V> normals;
            PerLane<T> gaps{};
            for (std::size_t lane = 0; lane < L::width; ++lane) {
                const auto walls = around_[lane].walls();
                normals.set(lane, row < walls.size() ? walls[row].normal : V(0));
                gaps[lane] = row < walls.size() ? walls[row].gap : none;
            }
            const Vectors normal = normals.load();
            const L gap = L::load(gaps.data());
            const auto present = gap < L::all(none);
            springs_[rows_] = off_wall(self, normal, where(present, gap));
            fences_[rows_] = {normal.x, normal.y,
                              choose(present, positive(gap - skin(self)), L::all(unlimited<T>)), L::all(0)};
            nearest_gap = lesser(gap, nearest_gap);
        }
        return nearest_gap;
    }

    Conduct behave(const SelfLanes<V>& self, L close, L wall_gap) const {
        const Vectors& wanted = self.wanted;
        const Vectors veered = Vectors{wanted.x + wanted.y * self.veer, wanted.y - wanted.x * self.veer} *
                               (1.0F / root(self.veer * self.veer + 1.0F));
        PerLane<T> slack{};
        Conduct conduct{VectorPerLane<V>(veered), {}};
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            const Member<V>& member = *members_[lane];
            conduct.claims[lane] = own_claim(member);
            slack[lane] = member.has_been_there ? T(tuning::displaced) * member.radius : 0;
        }
        // It does not press on past its stop, nor for the last bit back to its place.
        conduct.pressing.store(limited(
            conduct.own.load(), positive(self.to_go - L::load(slack.data())) / greater(self.pace, self.dt)));
        const auto within = per_lane(close);
        for_each_lane(L::bits(wall_gap < L::all(0)) | pressed(self, veered, close),
                      [&](std::size_t lane) { mind_manners(lane, within[lane], conduct); });
        return conduct;
    }

    // The lanes in which manners may have something to say: a neighbor is about to touch, or it is held up by
    // one.
    [[nodiscard]] unsigned pressed(const SelfLanes<V>& self, const Vectors& own, L close) const {
        const L always = choose(L::all(T(0.3)) < self.frustration, close, self.radius * tuning::elbow_room);
        unsigned lanes = 0;
        for (const PairLanes<V>& other : std::span(pairs_).first(neighbor_rows_)) {
            const L closing = greater(dot(own - other.intent * L::all(T(tuning::yield_gain)), other.toward),
                                      dot(own - other.velocity, other.toward));
            const L reach = positive(closing) * greater(self.pace * tuning::yield_time, self.dt);
            lanes |= L::bits(L::both(other.present, other.gap() < always + reach));
        }
        return lanes;
    }

    STEER_RARE void mind_manners(std::size_t lane, T within, Conduct& conduct) const {
        const auto order = scene_.cells.order();
        Manners<V> manners(*members_[lane], conduct.own.get(lane), dt_);
        for (const std::uint32_t at : around_[lane].neighbors())
            manners.meet(scene_.members[at], within, order[begin_ + lane], order[at]);
        for (const NearWall<V>& wall : around_[lane].walls()) manners.meet(wall);
        conduct.own.set(lane, manners.own());
        conduct.yielding.set(lane, manners.yielding());
        conduct.claims[lane] = manners.claim;
        conduct.queued[lane] = manners.queued;
        if (manners.queued) conduct.pressing.set(lane, V(0));
    }

    // On the way from its velocity to the best one, by its response time.
    static Vectors eased(const SelfLanes<V>& self, const Vectors& best) {
        const Vectors miss = best - self.wanted;
        const L lag = greater(self.response_time, self.pace * tuning::smoothing);
        const auto brakes = dot(miss, miss) < self.braking * self.max_speed * self.max_speed * (1.0F / 64);
        const Vectors target =
            choose(brakes, best, self.velocity + (best - self.velocity) * self.easing(lag));
        // A creep ends in rest, unless it is the last of the way to its stop.
        const L creep = self.max_speed * tuning::creep;
        const auto is_wanted = dot(miss, miss) * 4.0F < dot(self.wanted, self.wanted);
        return choose(greater(dot(best, best), dot(target, target)) < creep * creep, where(is_wanted, best),
                      target);
    }

    VectorPerLane<V> made_safe(const SelfLanes<V>& self, const Vectors& wanted) const {
        // Those that it could not list may be anywhere beyond the gap that is clear.
        PerLane<T> clear{};
        for (std::size_t lane = 0; lane < L::width; ++lane) clear[lane] = around_[lane].clear;
        const L room = greater(L::load(clear.data()) * 0.5F, self.radius * 0.125F);
        const Vectors target = limited(wanted, lesser(root(room * self.acceleration) * 0.9F, room / self.dt));

        const L speed = greater(magnitude(target), magnitude(self.velocity));
        const Vectors next = limited(
            self.velocity + limited(target - self.velocity, self.acceleration * self.dt), self.max_speed);
        std::array<PerLane<T>, most_neighbors + most_walls> limits;
        unsigned unsafe = 0;
        for (std::size_t row = 0; row < rows_; ++row) {
            const Fence<V>& line = fences_[row];
            const L limit = line.limit(self, speed);
            unsafe |= L::bits(limit < line.x * next.x + line.y * next.y);
            limit.store(limits[row].data());
        }

        VectorPerLane<V> velocities(next);
        const VectorPerLane<V> targets(target);
        for_each_lane(unsafe, [&](std::size_t lane) {
            std::array<HalfPlane<V>, most_neighbors + most_walls> planes;
            std::size_t count = 0;
            for (std::size_t row = 0; row < rows_; ++row) {
                planes[count] = {fences_[row].normal(lane), limits[row][lane]};
                count += limits[row][lane] < 2 * members_[lane]->max_speed ? 1U : 0U;
            }
            velocities.set(lane,
                           safe_velocity<V>(*members_[lane], targets.get(lane), {planes.data(), count}, dt_));
        });
        return velocities;
    }

    // It grows or shrinks until it takes in a handful of neighbors, so that no list has to be sorted.
    [[nodiscard]] L next_sight(const SelfLanes<V>& self, L sight, const CrowdTraffic<V>& traffic) const {
        const L spare = within_one(1.0F - traffic.crowding() * (1 / tuning::neighbors));
        const L farthest = self.horizon * (self.max_speed * tuning::sight + scene_.fastest_careless);
        return lesser(greater(sight, self.radius) * (spare * self.easing(self.pace) * 0.5F + 1.0F), farthest);
    }

    static L next_frustration(const SelfLanes<V>& self, const Vectors& velocity) {
        const L wanted = dot(self.wanted, self.wanted);
        const L lost =
            at_most(positive(wanted - dot(velocity, self.wanted)) / at_least(wanted, 1e-36F), 1.0F);
        return toward(
            self.frustration, lost,
            self.easing(self.pace * tuning::frustration_time + self.max_speed / self.acceleration * 2.0F));
    }

    const CrowdScene<V>& scene_;
    const Obstacles<V>& obstacles_;
    T dt_;
    std::uint32_t begin_ = 0;
    std::size_t size_ = 0;
    MemberPerLane<V> members_{};
    std::array<Surroundings<V>, L::width> around_;
    std::size_t neighbor_rows_ = 0;
    std::size_t rows_ = 0;  // neighbors, then walls
    std::array<PairLanes<V>, most_neighbors> pairs_;
    std::array<Spring<T>, most_neighbors + most_walls> springs_;
    std::array<Fence<V>, most_neighbors + most_walls> fences_;
};

}  // namespace STEER_ISA
}  // namespace steer::detail
