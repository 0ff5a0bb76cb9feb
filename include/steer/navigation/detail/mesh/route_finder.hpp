#pragma once

// A whole route query, in slices of bounded work. It finds where the body can stand at both ends, searches
// for a corridor, and pulls the route taut. If there is no corridor, it searches again for the nearest spot
// that the body can reach. That is just outside a small pocket that holds the goal, or else is found by
// flooding all the ground that the body can reach. The floods also tell where a change could open a way.

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <steer/navigation/detail/mesh/flood.hpp>
#include <steer/navigation/detail/mesh/hill_route.hpp>
#include <steer/navigation/route_status.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

struct Request {
    RoutePoint start;
    RoutePoint goal;
    double radius = 0;
    double height = 0;
    double margin = 0;  // see TautRoute
    AreaFilter filter{};
    bool is_filtered = !is_default(filter);
    std::uint64_t level_fingerprint = 0;
    bool may_share = false;  // whether the last request had the same level, filter and height
    bool takes_links = true;
};

class RouteFinder {
public:
    std::vector<RoutePoint> route;  // the result, from the start on

    // Returns whether it goes on from the last request's work, and so depends on that request.
    bool begin(const Level& level, const Request& request, std::span<const Toll<Point>> tolls,
               Budget& budget) {
        constexpr Budget setup_work = 64;
        const bool is_same_ground =
            request.may_share && stage_ != Stage::adrift && tolls.empty() && corridor_search_.tolls.empty();
        const bool is_same_order = is_same_ground && request.radius == request_.radius &&
                                   request.goal.point == request_.goal.point &&
                                   request.goal.height == request_.goal.height;
        request_ = request;
        corridor_search_.tolls.assign(tolls.begin(), tolls.end());
        reserve_for_search(route, corridor_);
        level_route_.clear();
        const Walker walker = walker_on(level);
        budget -= setup_work;

        if (!level.is_loaded_at(request.start.point, request.radius + level.baked_radius)) {
            stage_ = Stage::adrift;
            route.assign(2, request.start);
            return false;
        }
        const Spot under_start = spot_at(level, request.start.point, request.start.height);
        start_ = standing_.for_body_on(walker, under_start).value_or(under_start);
        budget -= standing_.work();
        request_.start.height = level.surface.height(under_start);
        // The last request's detour also serves a start on the same side of the walls.
        const bool is_on_same_side = stage_ == Stage::detour_by_flood
                                         ? flood_.reached().contains(start_.face)
                                         : stage_ == Stage::detour && !pockets_.contains(start_.face);
        is_own_detour_ = false;
        if (is_same_order && is_on_same_side) {
            search(walker, true, budget);
            return true;
        }

        const Spot under_goal = spot_at(level, request.goal.point, request.goal.height);
        end_ = standing_.around(walker, under_goal).value_or(under_goal);
        budget -= standing_.work();
        goal_height_ = level.surface.height(under_goal);
        fits_on_goal_ = fits_on(walker, under_goal, request.goal.point);
        under_goal_ = under_goal;
        stage_ = Stage::direct;
        pockets_.restart(walker.mesh.faces.size());
        around_goal_ = nowhere<Point>();
        around_start_ = everywhere<Point>();
        return search(walker, is_same_ground, budget);
    }

    // Goes on until the budget is spent. The level must be the same as for `begin`.
    RouteStatus resume(const Level& level, Budget& budget) {
        const Walker walker = walker_on(level);
        while (true) {
            if (stage_ == Stage::adrift) return RouteStatus::unreachable;
            if (stage_ == Stage::flooding_goal && !flood_goal(walker, budget)) return RouteStatus::searching;
            if (stage_ == Stage::flooding_start && !flood_start(walker, budget))
                return RouteStatus::searching;
            if (!corridor_search_.run(walker, budget)) return RouteStatus::searching;
            if (const auto status = conclude(walker, budget)) return *status;
        }
    }

    [[nodiscard]] const Request& request() const { return request_; }

    // That of the route, as the search counts it.
    [[nodiscard]] double cost() const {
        return stage_ != Stage::adrift && corridor_search_.has_found() ? corridor_search_.cost() : 0;
    }

    // For a goal that is unreachable, a box in which a wall must go or a link must end before that changes.
    // It is around the goal and all that is nearer to it than the route's end, or else around all that the
    // body can reach, whichever is smaller.
    [[nodiscard]] Box<Point> enclosure() const {
        if (stage_ == Stage::adrift) return {request_.start.point, request_.start.point};
        const Point goal = request_.goal.point;
        const double shortfall = distance_between(end_.point, goal) + request_.radius;
        const Box<Point> around_goal = merged(around_goal_, expanded(Box<Point>{goal, goal}, shortfall));
        const auto size = [](const Box<Point>& box) { return largest_component(box.max - box.min); };
        return size(around_goal) <= size(around_start_) ? around_goal : around_start_;
    }

private:
    // What the search is for: the goal, or the nearest spot to it. A body whose ground is not loaded is
    // adrift, and goes nowhere.
    enum class Stage { direct, flooding_goal, detour, flooding_start, detour_by_flood, adrift };

    [[nodiscard]] Walker walker_on(const Level& level) const {
        return {level,
                request_.is_filtered ? request_.filter : no_filter,
                request_.radius,
                request_.height,
                request_.takes_links,
                request_.level_fingerprint};
    }

    // Writes the route that a search has ended with, or else begins the next stage.
    std::optional<RouteStatus> conclude(const Walker& walker, Budget& budget) {
        const bool has_corridor = corridor_search_.has_found();
        const bool is_direct = fits_on_goal_ && stage_ == Stage::direct;
        const auto finish = [&] {
            const bool is_cut_short =
                walker.has_climb_costs() && route.size() > 1 && stop_at_closed_slope(walker, route);
            return is_direct && !is_cut_short ? RouteStatus::found : RouteStatus::unreachable;
        };
        if (has_corridor) {
            write_route(walker, is_direct, budget);
            if (may_climbs_matter(walker) && !weigh_hills(walker, budget)) return std::nullopt;
            return finish();
        }
        if (!level_route_.empty()) {
            route = level_route_;
            return finish();
        }
        if (std::exchange(is_own_detour_, true) && stage_ == Stage::detour_by_flood) {
            write_route(walker, false, budget);
            return RouteStatus::unreachable;
        }
        if (stage_ == Stage::detour_by_flood || !walker.is_open(end_.face)) {
            begin_start_flood(walker);
        } else {
            stage_ = Stage::flooding_goal;
            flood_.begin(walker, end_.face, true);
        }
        return std::nullopt;
    }

    // Spreads the flood until the budget is spent, and grows a box around it. True once it is complete.
    template <std::invocable<Id> Visit>
    bool flood(const Walker& walker, Box<Point>& box, Budget& budget, const Visit& visit) {
        for (; !flood_.is_done(); budget -= flood_.take_work()) {
            if (budget <= 0) return false;
            const Id face = flood_.step(walker, [](Id) { return true; });
            box = merged(box, box_around(walker.mesh.corners(face)));
            visit(face);
        }
        return true;
    }

    // After a failed search, finds the ground around its end. If that is a small pocket, the next search aims
    // at the nearest spot outside. On floors, the nearest spot may be on another part of the mesh, which only
    // a flood from the start finds.
    bool flood_goal(const Walker& walker, Budget& budget) {
        constexpr std::size_t most_faces = 1024;
        if (!flood(walker, around_goal_, budget, [](Id) {})) return false;
        const std::vector<Id>& faces = flood_.reached().faces();
        const bool is_pocket = !walker.level.surface.has_floors() && !contains(around_goal_, start_.point) &&
                               pockets_.faces().size() + faces.size() <= most_faces &&
                               pockets_.insert(faces[0]);
        for (std::size_t i = 1; is_pocket && i < faces.size(); ++i) pockets_.insert(faces[i]);
        if (const auto outside =
                is_pocket ? standing_.outside(walker, under_goal_, pockets_) : std::nullopt) {
            end_ = *outside;
            budget -= standing_.work();
            stage_ = Stage::detour;
            search(walker, false, budget);
        } else {
            begin_start_flood(walker);
        }
        return true;
    }

    void begin_start_flood(const Walker& walker) {
        stage_ = Stage::flooding_start;
        around_start_ = nowhere<Point>();
        flood_.begin(walker, start_.face);
        standing_.begin(request_.goal.point, goal_height_);
    }

    // Once it has all the ground that the body can reach, the next search aims at the best spot on that.
    bool flood_start(const Walker& walker, Budget& budget) {
        if (!flood(walker, around_start_, budget, [&](Id face) { standing_.add_candidate(walker, face); }))
            return false;
        end_ = standing_.best_in(walker, flood_.reached()).value_or(start_);
        budget -= standing_.work();
        stage_ = Stage::detour_by_flood;
        search(walker, false, budget);
        return true;
    }

    // Whether the body can be right on the point, perhaps touching a wall.
    static bool fits_on(const Walker& walker, const Spot& spot, Point point) {
        const double tolerance = 2 * walker.level.rounding;
        if (distance_between(spot.point, point) > tolerance) return false;
        if (!walker.is_open(spot.face)) return false;
        return largest_contact(walker) <= tolerance || room_at(walker, spot, -tolerance) >= -tolerance;
    }

    // Returns whether it shares the last search.
    bool search(const Walker& walker, bool may_share, Budget& budget) {
        const bool shares = may_share && corridor_search_.adopt(walker, end_);
        if (shares) {
            budget -= corridor_search_.aim_at(walker, start_);
        } else {
            corridor_search_.begin(walker, end_, start_);
        }
        return shares;
    }

    void write_route(const Walker& walker, bool arrives, Budget& budget) {
        const Level& level = walker.level;
        route.assign(1, request_.start);
        const auto add = [&](const Spot& spot) { route.push_back({spot.point, level.surface.height(spot)}); };
        const auto is_apart = [&](Point a, Point b) { return distance_between(a, b) > 4 * level.rounding; };
        if (!corridor_search_.has_found()) return add(start_);
        if (is_apart(start_.point, request_.start.point)) add(start_);

        // Each stretch between two links is pulled taut on its own.
        corridor_search_.trace(corridor_);
        budget -= 3 * std::ssize(corridor_);  // pulling taut takes longer for a face than searching does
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

    // A route that was found from above and climbs much gets a rival, from a search that counts the climbs.
    // False while that has yet to run.
    bool weigh_hills(const Walker& walker, Budget& budget) {
        const auto cost_of = [&](const std::vector<RoutePoint>& points) {
            const WayCost cost = cost_of_route(walker, points, HillRoute::samples);
            budget -= HillRoute::lookup_work * cost.lookups;
            return cost;
        };
        const auto has_link = [](const RoutePoint& point) { return point.link != none; };
        const bool is_rival = !level_route_.empty();
        if (!is_rival && !cost_of(route).is_hilly()) return true;
        hills_.bend(walker, route, budget);
        if (!is_rival) {
            level_route_ = route;
            corridor_search_.begin(walker, end_, start_, true);
            return false;
        }
        // Only the search knows what links cost.
        if (!any_of(route, has_link) && !any_of(level_route_, has_link) &&
            cost_of(level_route_).total() <= cost_of(route).total())
            route = level_route_;
        return true;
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
    Box<Point> around_goal_;      // the ground that the floods have found
    Box<Point> around_start_;
    StandingSearch standing_;
    Flood flood_;
    CorridorSearch corridor_search_;
    std::vector<Passage> corridor_;
    TautRoute taut_;
    HillRoute hills_;
    std::vector<RoutePoint> level_route_;  // while its rival is being searched for
};

}  // namespace steer::detail::inline STEER_ISA::mesh
