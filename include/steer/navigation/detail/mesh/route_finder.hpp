#pragma once

// A whole route query, in slices of bounded work. It finds where the body can stand at both ends, searches
// for a corridor, and pulls the route taut. If there is no corridor, it searches again for the nearest spot
// that the body can reach. That is just outside a small pocket that holds the goal, or else is found by
// flooding all the ground that the body can reach.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/navigation/detail/mesh/flood.hpp>
#include <steer/navigation/detail/mesh/taut_route.hpp>
#include <steer/navigation/route_status.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

struct Request {
    RoutePoint start;
    RoutePoint goal;
    double radius = 0;
    double margin = 0;  // see TautRoute
    Costs filter = unit_costs;
    std::uint64_t level_fingerprint = 0;
    bool shares_search = false;  // it may go on with the last request's search
};

// A budget counts work, of which one unit is about one face.
inline constexpr std::size_t no_budget = ~std::size_t{0};

inline void spend(std::size_t& budget, std::size_t work) { budget -= lesser(budget, work); }

class RouteFinder {
public:
    std::vector<RoutePoint> route;  // the result, from the start on

    void begin(const Level& level, const Request& request, std::span<const Toll<Point>> tolls,
               std::size_t& budget) {
        constexpr std::size_t setup_work = 64;
        const bool is_same_ground =
            request.shares_search && tolls.empty() && corridor_search_.tolls.empty() &&
            request.level_fingerprint == request_.level_fingerprint && request.filter == request_.filter;
        const bool is_same_order = is_same_ground && request.radius == request_.radius &&
                                   request.goal.point == request_.goal.point &&
                                   request.goal.height == request_.goal.height;
        request_ = request;
        corridor_search_.tolls.assign(tolls.begin(), tolls.end());
        reserve_for_search(route, corridor_);
        const Walker walker{level, request_.filter, request_.radius};
        spend(budget, setup_work);

        const Spot under_start = spot_at(level, request.start.point, request.start.height);
        start_ = standing_.around(walker, under_start).value_or(under_start);
        request_.start.height = level.surface.height(under_start);
        // The last request's detour also serves a start on the same side of the walls.
        const bool is_on_same_side = stage_ == Stage::detour_by_flood
                                         ? flood_.reached().contains(start_.face)
                                         : stage_ == Stage::detour && !pockets_.contains(start_.face);
        is_own_detour_ = false;
        if (is_same_order && is_on_same_side) return search(walker, true, budget);

        const Spot under_goal = spot_at(level, request.goal.point, request.goal.height);
        end_ = standing_.around(walker, under_goal).value_or(under_goal);
        goal_height_ = level.surface.height(under_goal);
        fits_on_goal_ = fits_on(walker, under_goal, request.goal.point);
        under_goal_ = under_goal;
        stage_ = Stage::direct;
        pockets_.restart(walker.mesh.faces.size());
        search(walker, is_same_ground, budget);
    }

    // Goes on until the budget is spent. The level must be the same as for `begin`.
    RouteStatus resume(const Level& level, std::size_t& budget) {
        const Walker walker{level, request_.filter, request_.radius};
        while (true) {
            if (stage_ == Stage::flooding && !flood(walker, budget)) return RouteStatus::searching;
            if (!corridor_search_.run(walker, budget)) return RouteStatus::searching;
            const bool has_corridor = corridor_search_.has_found();
            if (has_corridor || (stage_ == Stage::detour_by_flood && is_own_detour_)) {
                const bool arrives = has_corridor && fits_on_goal_ && stage_ == Stage::direct;
                write_route(walker, arrives, budget);
                return arrives ? RouteStatus::found : RouteStatus::unreachable;
            }
            is_own_detour_ = true;
            if (stage_ != Stage::detour_by_flood && leave_pocket(walker, budget)) continue;
            stage_ = Stage::flooding;
            flood_.begin(walker, start_.face);
            standing_.begin(request_.goal.point, goal_height_);
        }
    }

    [[nodiscard]] const Request& request() const { return request_; }

    // A search may be saved while it is under way.
    static void visit_fields(auto& self, const auto& visit) {
        visit(self.request_, self.start_, self.end_, self.goal_height_, self.fits_on_goal_, self.under_goal_,
              self.stage_, self.is_own_detour_, self.pockets_, self.standing_, self.flood_,
              self.corridor_search_);
    }

private:
    // What the search is for: the goal, or the nearest spot to it.
    enum class Stage { direct, detour, flooding, detour_by_flood };

    // After a failed search, aims at the nearest spot outside the ground around its end. False if there is
    // much of such ground. On floors, the nearest spot may be on another part of the mesh, which only a flood
    // finds.
    bool leave_pocket(const Walker& walker, std::size_t& budget) {
        constexpr std::size_t most_faces = 1024;
        if (walker.level.surface.has_floors() || !walker.is_open(end_.face)) return false;
        // A flood that took a link out of the pocket might come to ground that the body can reach.
        bool has_links = false;
        for (flood_.begin(walker, end_.face); !flood_.is_done(); spend(budget, 1)) {
            const Id face = flood_.step(walker, [](Id) { return true; });
            walker.level.for_each_link_end(face, [&](Id) { has_links = true; });
            if (has_links || !pockets_.insert(face) || pockets_.faces().size() > most_faces) return false;
        }
        const auto outside = standing_.outside(walker, under_goal_, pockets_);
        if (!outside) return false;
        end_ = *outside;
        stage_ = Stage::detour;
        search(walker, false, budget);
        return true;
    }

    // Whether the body can be right on the point, perhaps touching a wall.
    static bool fits_on(const Walker& walker, const Spot& spot, Point point) {
        const double tolerance = 2 * walker.level.rounding;
        if (distance_between(spot.point, point) > tolerance) return false;
        if (!walker.is_open(spot.face)) return false;
        const double needed = walker.contact_radius() - tolerance;
        return needed <= 0 || clearance(walker, spot, needed) >= needed;
    }

    void search(const Walker& walker, bool may_share, std::size_t& budget) {
        if (may_share && corridor_search_.adopt(walker, end_)) {
            spend(budget, corridor_search_.aim_at(walker, start_));
        } else {
            corridor_search_.begin(walker, end_, start_);
        }
    }

    // True once the flood is complete, and the second search has begun.
    bool flood(const Walker& walker, std::size_t& budget) {
        for (; !flood_.is_done(); --budget) {
            if (budget == 0) return false;
            standing_.add_candidate(walker, flood_.step(walker, [](Id) { return true; }));
        }
        end_ = standing_.best_in(walker, flood_.reached()).value_or(start_);
        stage_ = Stage::detour_by_flood;
        search(walker, false, budget);
        return true;
    }

    void write_route(const Walker& walker, bool arrives, std::size_t& budget) {
        const Level& level = walker.level;
        route.assign(1, request_.start);
        const auto add = [&](const Spot& spot) { route.push_back({spot.point, level.surface.height(spot)}); };
        const auto is_apart = [&](Point a, Point b) { return distance_between(a, b) > 4 * level.rounding; };
        if (!corridor_search_.has_found()) return add(start_);
        if (is_apart(start_.point, request_.start.point)) add(start_);

        // Each stretch between two links is pulled taut on its own.
        corridor_search_.trace(corridor_);
        spend(budget, 3 * corridor_.size());  // pulling taut takes longer for a face than searching does
        Spot from = start_;
        std::size_t first = 0;
        for (std::size_t i = 0; i < corridor_.size(); ++i) {
            const Id entry = corridor_[i].link_end;
            if (entry == none) continue;
            const Spot to = beside_link(walker, entry);
            taut_.append(walker, from, to, std::span(corridor_).subspan(first, i - first), request_.margin,
                         route);
            add(to);
            route.back().link = entry / 2;
            add(from = beside_link(walker, entry ^ 1));
            first = i + 1;
        }
        taut_.append(walker, from, end_, std::span(corridor_).subspan(first), request_.margin, route);
        if (!arrives || is_apart(end_.point, request_.goal.point)) add(end_);
        if (arrives) route.push_back({request_.goal.point, goal_height_});
    }

    // A link's end may be nearer to a wall than the body can stand. The spot keeps the end's own face, which
    // is the one that the corridor has.
    Spot beside_link(const Walker& walker, Id end) {
        const Spot& spot = walker.level.link_end(end);
        return {spot.face, standing_.around(walker, spot).value_or(spot).point};
    }

    Request request_;
    Spot start_;  // where the body can stand, at or near the request's start
    Spot end_;    // where the route will end
    double goal_height_ = 0;
    bool fits_on_goal_ = false;
    Spot under_goal_;
    Stage stage_ = Stage::direct;
    bool is_own_detour_ = false;  // and not one that was taken over from the last request
    FaceSet pockets_;             // ground near the goal that the body cannot reach
    StandingSearch standing_;
    Flood flood_;
    CorridorSearch corridor_search_;
    std::vector<Passage> corridor_;
    TautRoute taut_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
