#pragma once

// Many agents with one agent as their target are a horde. One search spreads from that quarry over the mesh,
// again and again, and each member only reads its heading off that. Close to the quarry, at a link, or if it
// is hard and gets stuck, a member takes a route of its own.

#include <cstdint>
#include <optional>
#include <vector>

#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/groups/detail/crowd/level/in_the_open.hpp>
#include <steer/groups/detail/crowd/routes/way_field.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct Horde {
    using T = Scalar<V>;

    // Fewer are served as well by a route each, and need no memory for the whole mesh.
    static constexpr std::uint32_t least_members = 32;
    // Hard agents get around corners a third sooner by their own routes, until those take long to find.
    static constexpr std::uint32_t least_for_hard = 256;
    static constexpr T size_ratio = T(1.2);  // between its largest member and its smallest

    AgentHandle quarry{};
    std::uint32_t obstacle_mask = 0;
    std::vector<AreaFilter> filter{};  // as in `PathState`
    V smallest{0};                     // these two are a radius and a height
    V largest{0};
    std::uint32_t members = 0;  // in the last step
    std::uint32_t counted = 0;  // so far in this one
    T farthest = 0;             // the longest way of those, or unlimited if one has none
    bool is_used = false;       // in this step
    WayField<V> field{};

    [[nodiscard]] std::uint32_t size() const { return greater(members, counted); }

    // Takes in an agent if it can. The height is 0 where it does not matter.
    bool admit(AgentHandle target, const CrowdAgent<V>& agent, const std::vector<AreaFilter>& costs, V size) {
        const V least = (glm::min)(smallest, size);
        const V most = (glm::max)(largest, size);
        if (target != quarry || agent.obstacle_mask != obstacle_mask || costs != filter ||
            most.x > least.x * size_ratio || most.y > least.y * size_ratio)
            return false;
        smallest = least;
        largest = most;
        return true;
    }

    [[nodiscard]] Planner<V> planner_on(const CrowdLevel<V>& level) const {
        return {.world = &level.ground_for(obstacle_mask),
                .filter = filter.empty() ? &mesh::no_filter : filter.data(),
                .height = largest.y};
    }

    [[nodiscard]] bool finish_loading() const {
        return is_finite(largest) && largest.x >= 0 && largest.y >= 0 && filter.size() <= 1 &&
               all_of(filter, mesh::is_valid_filter);
    }
};

template <Vector2 V>
class Hordes {
public:
    using T = Scalar<V>;

    // Sets the goal of an agent that has a target, if a horde's search can lead it. That goal lies straight
    // along its heading, as far off as its way is long.
    bool lead(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, T dt) {
        Target<V>& target = *agents.agendas[i].target;
        const auto* handle = std::get_if<AgentHandle>(&target.subject);
        const CrowdAgent<V>& agent = agents.bodies[i];
        const auto quarry_index = handle ? agents.handles.index_of(*handle) : std::nullopt;
        if (!quarry_index || level.graph || agent.box.width > 0 || agent.turn_radius > 0) return false;
        if (count_chaser(*handle) < Horde<V>::least_members) return false;
        Chase<V>& chase = target.chase;
        chase.look_after -= dt;
        const bool looks = chase.look_after <= 0;
        if ((looks && !agents.is_in_the_open(i)) || chase.horde >= list_.size() ||
            list_[chase.horde].quarry != *handle)
            chase.horde = join(agents, i, level, *handle, chase.horde);
        Horde<V>& horde = list_[chase.horde];
        ++horde.counted;
        const bool is_served = horde.size() >= (is_soft(agent) ? horde.least_members : horde.least_for_hard);
        horde.is_used = horde.is_used || is_served;

        const CrowdAgent<V>& quarry = agents.bodies[*quarry_index];
        const Vehicle<V>& body = agent.vehicle;
        const V offset = quarry.vehicle.position - body.position;
        const T distance = magnitude(offset);
        const T excess = distance - outer_radius(quarry) - body.radius - target.range;
        if (!is_served || excess < near_distance(body, quarry.vehicle, dt) ||
            goes_alone(agents, i, *quarry_index, level, dt)) {
            if (looks) chase.look_after = 1;  // second, after which it may fit another horde
            return false;
        }
        Order<V>& order = agents.orders[i];
        if ((looks || !agents.follows_horde(i)) && !look(horde, agents, i, level, distance)) return false;
        horde.farthest = greater(horde.farthest, chase.is_lost ? unlimited<T> : distance + chase.detour);

        const V way = chase.heading == V(0) ? offset : chase.heading * (distance + chase.detour);
        if (!is_finite(body.position + way)) return false;
        order.destination = {body.position + way, quarry.elevation};
        order.has_goal = true;
        order.outcome.has_arrived = false;
        target.is_moving = std::exchange(target.center, quarry.vehicle.position) != quarry.vehicle.position;
        target.aim = place_of(quarry);
        target.excess = excess + chase.detour;
        return true;
    }

    // Call it after all have been led. It takes up to half of a budget, and returns what it has spent.
    Budget search(const Agents<V>& agents, const CrowdLevel<V>& level,
                  std::optional<std::size_t> given_budget) {
        constexpr std::uint64_t usual_budget = 16'000;
        for (Chasers& each : chasers_) each = {each.so_far};
        Budget left = 0;
        for (Horde<V>& horde : list_) {
            horde.members = std::exchange(horde.counted, 0);
            left += horde.is_used ? 1 : 0;
        }
        const auto whole =
            static_cast<Budget>(lesser<std::uint64_t>(given_budget.value_or(usual_budget), no_budget) / 2);
        Budget budget = whole;
        for (Horde<V>& horde : list_) {
            const T farthest = std::exchange(horde.farthest, 0);
            const auto quarry = agents.handles.index_of(horde.quarry);
            if (!std::exchange(horde.is_used, false) || !quarry || level.world.is_blank()) {
                if (horde.members < horde.least_members / 2) horde.field = {};
                continue;
            }
            const Budget share = budget / left--;
            budget -= horde.field.advance(horde.planner_on(level), place_of(agents.bodies[*quarry]),
                                          horde.largest.x, farthest, share);
        }
        while (!list_.empty() && list_.back().members == 0) list_.pop_back();
        return whole - budget;
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.list_, self.chasers_); }

private:
    struct Chasers {
        std::uint32_t last = 0;  // in the last step
        std::uint32_t so_far = 0;
    };

    // A quarry with few gets no horde, which keeps their list short.
    std::uint32_t count_chaser(AgentHandle quarry) {
        if (quarry.slot >= chasers_.size()) chasers_.resize(quarry.slot + 1);
        return greater(chasers_[quarry.slot].last, ++chasers_[quarry.slot].so_far);
    }

    // From this far outside its range, an agent minds its sight of the target and its place around that.
    static T near_distance(const Vehicle<V>& body, const Vehicle<V>& quarry, T dt) {
        return 3 * body.radius + body.max_speed * lead_time(body, body.max_speed) +
               2 * dt * (body.max_speed + largest_component(quarry.velocity));
    }

    std::uint32_t join(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, AgentHandle quarry,
                       std::uint32_t last) {
        const CrowdAgent<V>& agent = agents.bodies[i];
        const std::vector<AreaFilter> none;
        const std::vector<AreaFilter>& filter = agents.paths.empty() ? none : agents.paths[i].filter;
        const V size(agent.vehicle.radius, level.world.level().minds_heights() ? agent.height : 0);
        if (last < list_.size() && list_[last].admit(quarry, agent, filter, size)) return last;
        std::size_t unused = list_.size();
        for (std::size_t k = 0; k < list_.size(); ++k) {
            if (list_[k].members + list_[k].counted == 0) {
                unused = k;
            } else if (list_[k].admit(quarry, agent, filter, size)) {
                return static_cast<std::uint32_t>(k);
            }
        }
        list_.resize(greater(list_.size(), unused + 1));
        list_[unused] = {quarry, agent.obstacle_mask, filter, size, size};
        return static_cast<std::uint32_t>(unused);
    }

    // A horde's search knows nothing of those who stand in the way, which only a soft agent can press past.
    static bool goes_alone(Agents<V>& agents, std::size_t i, std::size_t quarry, const CrowdLevel<V>& level,
                           T dt) {
        const Order<V>& order = agents.orders[i];
        T& alone_for = agents.agendas[i].target->chase.alone_for;
        if (!is_soft(agents.bodies[i])) {
            if (agents.follows_horde(i) && order.outcome.timer.is_overdue) alone_for = unlimited<T>;
            const bool quarry_stands = !agents.standings.empty() && agents.standings[quarry].body;
            if (level.views.stationary.bodies.shapes().size() > (quarry_stands ? 1U : 0U)) return true;
        }
        if (agents.stage_of(i) != CrossingStage::none) return true;
        if (!(alone_for > 0)) return order.is_paused;
        const bool is_busy = order.outcome.delay == Delay::waiting_for_route ||
                             (agents.has_route(i) && has_link_ahead(agents.paths[i].route));
        if (!is_busy) alone_for -= dt;
        return true;
    }

    // Takes a new heading. False if the agent has to go alone for a while.
    static bool look(Horde<V>& horde, Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                     T distance) {
        constexpr T most_radii = 4;  // that it walks between two looks
        constexpr std::uint8_t most_failures = 16;
        const CrowdAgent<V>& agent = agents.bodies[i];
        const Vehicle<V>& body = agent.vehicle;
        Chase<V>& chase = agents.agendas[i].target->chase;
        const T pace =
            greater(body.max_speed, T(tiny)) * (1 + square(jitter_of<T>(static_cast<std::uint32_t>(i))) / 2);
        chase.look_after = most_radii * body.radius / pace;
        if (level.world.is_blank()) {
            chase = {.horde = chase.horde, .look_after = chase.look_after};
            return true;
        }
        const Planner<V> planner = horde.planner_on(level);
        const mesh::Id own_face = agents.uses_path(i) ? agents.paths[i].footing.spot.face : mesh::none;
        const mesh::Spot spot =
            planner.world->spot_at(place_of(agent), own_face != mesh::none ? own_face : chase.face);
        chase.face = spot.face;
        note_room(planner, agent, spot, chase);
        const auto step = horde.field.step_from(
            planner, spot, body.radius * T(1.25) + agents.memories[i].solver.corner_offset);
        chase.is_lost = !step;
        chase.is_cut_off = !step && horde.field.is_whole(planner);
        chase.failures = step || chase.is_cut_off ? 0 : static_cast<std::uint8_t>(chase.failures + 1);
        if (chase.is_cut_off) {
            chase.heading = V(0);
            chase.detour = 0;
            chase.side = 0;
        }
        if (step) {
            chase.heading = step->heading;
            chase.side = static_cast<std::int8_t>(step->side);
            chase.detour = step->heading == V(0) ? 0 : greater(step->cost - distance, 0);
            // One with room around it is not led into a wall by a heading that is a little old.
            const T stretch = greater(most_radii * body.radius, chase.free.radius);
            chase.look_after = lesser(stretch, greater(step->to_bend, body.radius) / 2) / pace;
        }
        if (chase.failures < most_failures && !(chase.is_cut_off && !is_soft(agent)) &&
            !(step && step->ends_at_link() && step->to_bend < 16 * body.radius))
            return true;
        chase.failures = 0;
        chase.alone_for = 4 * most_radii * body.radius / pace;
        return false;
    }

    std::vector<Horde<V>> list_;
    std::vector<Chasers> chasers_;  // by the quarry's slot
};

}  // namespace steer::detail::inline STEER_ISA
