#pragma once

// Judges a game from the bodies, from what the crowd reports, and from the game's own records. It never reads
// the crowd's inner state. Where cells are too coarse to tell, it gives the crowd the benefit of the doubt.

#include <algorithm>
#include <map>
#include <set>

#include "tests/soak/game.hpp"

namespace soak {

using steer::CrowdEventKind;
using steer::CrowdStatus;
using steer::Delay;

class Oracle {
public:
    explicit Oracle(const Game& game) : game_(game), level_(game.level), crowd_(game.crowd) {}

    // Call it after the game's changes, and before its step.
    void note_bodies() {
        before_.clear();
        for (const Unit& unit : game_.units)
            before_.push_back(
                {game_.body_of(unit), *crowd_.status(unit.handle), crowd_.progress(unit.handle)->delay});
    }

    // Throws at the first fault.
    void check_step() {
        for (std::size_t i = 0; i < game_.units.size(); ++i) {
            check_motion(i);
            check_overlap(i);
            if (crowd_.status(game_.units[i].handle) == CrowdStatus::arrived)
                arrivals_.insert(game_.units[i].handle.slot);
            // One that is left out of a step keeps its last status.
            if (is_slowed(game_.units[i]) && !has_moved(i)) {
                doubts_[game_.units[i].handle.slot].unreachable_since = -1;
                continue;
            }
            check_closed_ground(game_.units[i]);
            check_status(game_.units[i]);
            check_events(i);
        }
    }

    // Call it when the world stops changing.
    void begin_calm() { arrivals_.clear(); }

    // One who has not arrived since then and surely can, if there is any.
    [[nodiscard]] const Unit* find_laggard() const {
        for (const Unit& unit : game_.units) {
            if (arrivals_.contains(unit.handle.slot) || crowd_.is_paused(unit.handle)) continue;
            const bool is_marching = crowd_.status(unit.handle) == CrowdStatus::moving &&
                                     !is_squad_held_up() &&
                                     level_.at(level_.cell_of(game_.place_of(unit))).is_loaded;
            if (unit.is_in_squad ? is_marching : can_surely_finish(unit) && !waits_for_room(unit))
                return &unit;
        }
        return nullptr;
    }

private:
    using Body = steer::CrowdAgent<vec2>;

    struct Before {
        Body body;
        CrowdStatus status;
        Delay delay;
    };

    struct Doubts {
        float unreachable_since = -1;
        float at_link_at = -10;
        float hindered_at = -10;      // on its way out of a wall
        float could_leave_since = 0;  // closed ground
    };

    // A target as the oracle sees it.
    struct Aim {
        Place place;
        float gap;
    };

    static void demand(bool holds, const char* what, const Unit& unit) {
        if (!holds) throw Fault(what, unit.handle);
    }

    static float gap_between(const Body& a, const Body& b) {
        if (std::abs(a.elevation - b.elevation) > std::min(a.height, b.height)) return 1e9F;
        return glm::distance(a.vehicle.position, b.vehicle.position) - a.vehicle.radius - b.vehicle.radius;
    }

    // At either end of the last step.
    [[nodiscard]] bool was_at_link(std::size_t i) const {
        return game_.is_at_link(game_.units[i]) || before_[i].delay == Delay::at_link;
    }
    [[nodiscard]] bool is_calm(const Unit& unit, float seconds) const {
        return game_.time - unit.disturbed_at > seconds;
    }

    [[nodiscard]] bool is_slowed(const Unit& unit) const { return game_.time - unit.slowed_at < 1; }
    [[nodiscard]] bool has_moved(std::size_t i) const {
        return glm::distance(crowd_.vehicle(i).position, before_[i].body.vehicle.position) > 1e-4F;
    }

    // A building or a moving wall may have pinned it, or it may have been put down in one.
    [[nodiscard]] bool may_be_walled_in(const Unit& unit) const {
        return unit.walled_in_at >= 0 && game_.time - unit.walled_in_at < 20;
    }

    void check_motion(std::size_t i) {
        const Unit& unit = game_.units[i];
        const steer::Vehicle<vec2>& now = game_.body_of(unit).vehicle;
        const steer::Vehicle<vec2>& before = before_[i].body.vehicle;
        demand(steer::is_finite(now.position) && steer::is_finite(now.velocity), "not finite", unit);
        demand(glm::length(now.velocity) <= now.max_speed * 1.01F, "too fast", unit);
        demand(distance_to({vec2(0), vec2(columns, rows) * cell_size}, now.position) < now.radius ||
                   (level_.terrain == Terrain::chunks && may_be_walled_in(unit)),
               "left the level", unit);
        float& at_link_at = doubts_[unit.handle.slot].at_link_at;
        if (was_at_link(i)) at_link_at = game_.time;
        if (game_.time - at_link_at < 0.5F || !is_calm(unit, 1) || may_be_walled_in(unit) ||
            is_slowed(unit) || doubts_[unit.handle.slot].hindered_at > game_.time - 3)
            return;
        demand(glm::distance(now.velocity, before.velocity) <= now.max_force * game_.dt * 1.01F,
               "too much force", unit);
        demand(glm::distance(now.position, before.position + now.velocity * game_.dt) < now.radius / 50,
               "moved by other than its velocity", unit);
    }

    void check_overlap(std::size_t i) {
        const Unit& unit = game_.units[i];
        const Body& body = game_.body_of(unit);
        const float radius = body.vehicle.radius;
        // One that was walled in stays so by half a percent, or by more if others take up all the room.
        if (const float clearance = level_.clearance(game_.place_of(unit));
            clearance < radius * 0.998F && !game_.is_at_link(unit)) {
            const float before =
                level_.clearance({before_[i].body.vehicle.position, before_[i].body.elevation});
            float& hindered_at = doubts_[unit.handle.slot].hindered_at;
            if (has_body_beside(unit)) hindered_at = game_.time;
            const bool is_excused = clearance > radius * 0.994F || game_.time - hindered_at < 3;
            demand(may_be_walled_in(unit) || (before < radius * 0.998F && is_excused), "in a wall", unit);
        }
        for (std::size_t k = 0; k < i; ++k) {
            const Body& other = crowd_.agents()[k];
            const float gap = gap_between(body, other);
            if (gap >= -0.002F * (radius + other.vehicle.radius)) continue;
            // An overlap that had an excuse may last while it shrinks. Nothing stops one that is in the air,
            // so any that a wall has pushed into its way need time to leave.
            const float time = was_at_link(i) || was_at_link(k) ? 4 : 1;
            const bool is_excused =
                !is_calm(unit, time) || !is_calm(game_.units[k], time) ||
                gap_between(before_[i].body, before_[k].body) < -0.002F * (radius + other.vehicle.radius);
            demand(is_excused, "two overlap", unit);
        }
    }

    void check_closed_ground(const Unit& unit) {
        const Cell cell = level_.cell_of(game_.place_of(unit));
        const Box box = Level::box_of(cell);
        const bool is_inside = level_.at(cell).is_closed && distance_to({box.min + 0.001F, box.max - 0.001F},
                                                                        game_.place_of(unit).point) == 0;
        float& since = doubts_[unit.handle.slot].could_leave_since;
        if (!is_inside || level_.is_pocket(cell) || has_body_beside(unit) || game_.is_at_link(unit) ||
            is_slowed(unit) || !level_.at(cell).is_loaded)
            since = game_.time;
        demand(game_.time - since < 20, "stays in closed ground", unit);
    }

    [[nodiscard]] Aim aim_of(const Unit& unit) const {
        const Errand& errand = *unit.last_errand;
        const steer::Vehicle<vec2>& body = game_.body_of(unit).vehicle;
        if (const auto* place = std::get_if<Place>(&errand.subject))
            return {*place, glm::distance(place->point, body.position)};
        if (const auto* cell = std::get_if<Cell>(&errand.subject)) {
            const Box box = Level::box_of(*cell);
            return {{glm::clamp(body.position, box.min, box.max), level_.place_in(*cell).elevation},
                    distance_to(box, body.position) - body.radius};
        }
        const Body& other = *crowd_.find_agent(std::get<AgentHandle>(errand.subject));
        return {{other.vehicle.position, other.elevation},
                glm::distance(other.vehicle.position, body.position) - other.vehicle.radius - body.radius};
    }

    void check_range(const Unit& unit) const {
        const Errand& errand = *unit.last_errand;
        const Place here = game_.place_of(unit);
        const Aim aim = aim_of(unit);
        const Cell cell = level_.cell_of(here);
        const Cell far_cell = level_.cell_of(aim.place);
        const float floor = loft_height * static_cast<float>(cell.z);
        const bool is_level =
            std::abs(aim.place.elevation - floor) + std::abs(here.elevation - floor) < 0.01F;
        const bool is_plain = is_level && level_.is_free(cell) &&
                              (level_.is_free(far_cell) || level_.terrain != Terrain::tiles);
        if (crowd_.is_in_range(unit.handle)) {
            demand(aim.gap <= *errand.range + 0.01F, "in range from too far", unit);
            demand(!errand.needs_sight || !is_plain ||
                       !level_.has_wall_between(cell.z, here.point, aim.place.point, -0.02F),
                   "in range through a wall", unit);
            demand(!errand.needs_sight || std::min({cell.x, far_cell.x}) < 12 || cell.z == far_cell.z ||
                       std::holds_alternative<Cell>(errand.subject) || game_.is_at_link(unit) ||
                       std::holds_alternative<AgentHandle>(errand.subject),
                   "in range through a floor", unit);
        } else if (is_plain && aim.gap < *errand.range - 0.01F && !may_be_walled_in(unit) &&
                   !game_.is_at_link(unit) && !game_.moving_wall && level_.terrain != Terrain::floors &&
                   level_.is_whole()) {
            demand(errand.needs_sight && level_.has_wall_between(cell.z, here.point, aim.place.point, 0.02F),
                   "in range, and not told", unit);
        }
    }

    // Whether bodies that nearly touch lead from the agent to one that covers a place.
    [[nodiscard]] bool is_packed_up_to(const Unit& unit, const Place& place, float reach) const {
        const auto bodies = crowd_.agents();
        std::vector<std::size_t> pack{*crowd_.index_of(unit.handle)};
        for (std::size_t done = 0; done < pack.size(); ++done) {
            const Body& body = bodies[pack[done]];
            if (done > 0 && glm::distance(body.vehicle.position, place.point) < body.vehicle.radius + reach)
                return true;
            for (std::size_t k = 0; k < bodies.size(); ++k) {
                if (gap_between(body, bodies[k]) < 1.3F * body.vehicle.radius &&
                    std::count(pack.begin(), pack.end(), k) == 0)
                    pack.push_back(k);
            }
        }
        return false;
    }

    [[nodiscard]] bool has_body_beside(const Unit& unit) const {
        const Body& body = game_.body_of(unit);
        return std::any_of(crowd_.agents().begin(), crowd_.agents().end(), [&](const Body& other) {
            return &other != &body &&
                   gap_between(body, other) < 1.5F * body.vehicle.radius + other.vehicle.max_speed * game_.dt;
        });
    }

    void check_status(const Unit& unit) {
        const CrowdStatus status = *crowd_.status(unit.handle);
        const bool is_on_last_errand =
            unit.last_errand && !unit.loops && crowd_.queued_goal_count(unit.handle) == 0U;
        float& since = doubts_[unit.handle.slot].unreachable_since;
        if (!is_on_last_errand || crowd_.progress(unit.handle)->delay != Delay::unreachable ||
            game_.has_changed_level || since < 0)
            since = game_.time;
        if (!is_on_last_errand) return;
        if (unit.last_errand->range) check_range(unit);
        if (game_.time - since > 20) {
            demand(!can_surely_finish(unit), "said to have no route, and has one", unit);
            since = game_.time;
        }
        if (status != CrowdStatus::arrived) return;
        const steer::Vehicle<vec2>& body = game_.body_of(unit).vehicle;
        demand(glm::length(body.velocity) <= body.max_speed / 50, "arrived, and moving", unit);
        if (unit.last_errand->range)
            return demand(crowd_.is_in_range(unit.handle), "arrived out of range", unit);
        const Aim aim = aim_of(unit);
        if (aim.gap <= body.radius / 4 && std::abs(aim.place.elevation - game_.place_of(unit).elevation) < 1)
            return;
        demand(has_body_beside(unit) || game_.has_ended_a_link,
               "arrived short of its goal, with nobody in the way", unit);
    }

    void check_events(std::size_t i) const {
        const Unit& unit = game_.units[i];
        const auto count = [&](CrowdEventKind kind) {
            return std::count(crowd_.events().begin(), crowd_.events().end(),
                              steer::CrowdEvent{unit.handle, kind});
        };
        const CrowdStatus status = *crowd_.status(unit.handle);
        const auto became = [&](CrowdStatus wanted) {
            return status == wanted && before_[i].status != wanted;
        };
        demand(count(CrowdEventKind::arrived) <= (status == CrowdStatus::arrived ? 1 : 0), "a false arrival",
               unit);
        demand(count(CrowdEventKind::blocked) <= (status == CrowdStatus::blocked ? 1 : 0), "a false block",
               unit);
        demand(count(CrowdEventKind::in_range) <= (crowd_.is_in_range(unit.handle) ? 1 : 0), "a false cue",
               unit);
        demand(count(CrowdEventKind::reached_link) <= (game_.is_at_link(unit) ? 1 : 0), "a false link", unit);
        demand(!became(CrowdStatus::blocked) || count(CrowdEventKind::blocked) == 1, "a block with no event",
               unit);
        demand(!became(CrowdStatus::arrived) || !unit.last_errand || count(CrowdEventKind::arrived) == 1,
               "an arrival with no event", unit);
    }

    // Whether another agent may stay in this one's way for good. Those who share its goal do not make way.
    [[nodiscard]] bool may_not_make_way(const Unit& other, const Unit& unit) const {
        if (other.handle == unit.handle) return false;
        return crowd_.is_holding(other.handle) ||
               !level_.at(level_.cell_of(game_.place_of(other))).is_loaded ||
               game_.body_of(other).priority > game_.body_of(unit).priority;
    }

    // Whether another agent is in a cell that it may have no way to leave, or no room to make way in.
    [[nodiscard]] bool is_taken_pocket(Cell cell, const Unit& unit) const {
        return level_.is_pocket(cell) &&
               std::any_of(game_.units.begin(), game_.units.end(), [&](const Unit& other) {
                   return other.handle != unit.handle && level_.cell_of(game_.place_of(other)) == cell;
               });
    }

    [[nodiscard]] Level::Reached sure_reach(const Unit& unit) const {
        const auto is_barred = [&](Cell cell) {
            return level_.at(cell).is_closed || is_taken_pocket(cell, unit) ||
                   std::any_of(game_.units.begin(), game_.units.end(), [&](const Unit& other) {
                       const Place place = game_.place_of(other);
                       return may_not_make_way(other, unit) &&
                              std::abs(place.elevation - level_.place_in(cell).elevation) < 2 &&
                              distance_to(Level::box_of(cell), place.point) <
                                  game_.body_of(other).vehicle.radius + game_.body_of(unit).vehicle.radius;
                   });
        };
        const Cell cell = level_.cell_of(game_.place_of(unit));
        if (!level_.is_free(cell) || is_barred(cell)) return {};
        return level_.reach(cell, game_.body_of(unit).vehicle.radius, is_barred);
    }

    [[nodiscard]] bool can_surely_finish(const Unit& unit) const {
        if (!unit.last_errand) return false;
        const Level::Reached reached = sure_reach(unit);
        const auto* building = std::get_if<Cell>(&unit.last_errand->subject);
        if (!building) return reached[Level::index_of(level_.cell_of(aim_of(unit).place))];
        return std::any_of(Level::steps.begin(), Level::steps.end(), [&](glm::ivec2 step) {
            const auto side = level_.neighbor(*building, step);
            return side && reached[Level::index_of(*side)];
        });
    }

    // Attackers wait behind those who fill the room in range.
    [[nodiscard]] bool waits_for_room(const Unit& unit) const {
        const std::optional<float> range = unit.last_errand->range;
        if (crowd_.progress(unit.handle)->delay != Delay::queuing ||
            game_.body_of(unit).vehicle.velocity != vec2(0))
            return false;
        if (crowd_.queued_goal_count(unit.handle) > 0U) return has_body_beside(unit);
        return range && is_packed_up_to(unit, aim_of(unit).place, *range + 1.5F);
    }

    [[nodiscard]] bool is_squad_held_up() const {
        return std::any_of(game_.units.begin(), game_.units.end(), [&](const Unit& unit) {
            return unit.is_in_squad && crowd_.progress(unit.handle)->delay == Delay::queuing;
        });
    }

    const Game& game_;
    const Level& level_;
    const steer::Crowd<vec2>& crowd_;
    std::vector<Before> before_;
    std::map<std::uint32_t, Doubts> doubts_;  // these two go by the handle's slot
    std::set<std::uint32_t> arrivals_;
};

}  // namespace soak
