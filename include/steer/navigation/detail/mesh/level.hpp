#pragma once

// All that a search reads: the surface with its links and costs, and one body's view of those.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/clearance.hpp>
#include <steer/navigation/detail/mesh/costs.hpp>
#include <steer/navigation/detail/mesh/gaps.hpp>
#include <steer/navigation/detail/mesh/surface.hpp>
#include <steer/navigation/detail/query.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// The ends of link n have the ids 2n and 2n + 1. A one-way link leads from the first to the second.
struct Link {
    std::array<Spot, 2> ends{};
    double cost = 0;
    std::uint8_t area = 0;
    bool is_one_way = false;
    double max_radius = unlimited<double>;
};

struct Level {
    Surface surface{};
    Box<Point> content{};  // the part of the ground that has any detail
    std::vector<Link> links{};
    std::vector<std::pair<Id, Id>> link_ends{};  // each end's face and id, sorted
    Costs area_costs = unit_costs;
    float least_tile_cost = 1;
    bool has_tile_costs = false;
    bool has_shortcuts = false;    // whether any link costs less than the straight way between its ends
    bool is_open_outside = false;  // whether all ground beyond the lattice is open
    double baked_radius = 0;       // the walls already stand off by this much
    double rounding = 0;           // the error in a coordinate of the game's own number type

    // Takes a box in the world, once the lattice is set. T is the game's number type.
    template <Real T>
    void set_content(const Box<Point>& box) {
        const double farthest = greater(largest_component(box.min), largest_component(box.max));
        content = surface.lattice.from_world(box);
        rounding = 2 * snap_distance + 4 * static_cast<double>(epsilon<T>) * farthest / surface.lattice.step;
    }

    [[nodiscard]] const Spot& link_end(Id end) const { return links[end / 2].ends[end % 2]; }

    [[nodiscard]] bool is_shortcut(const Link& link) const {
        return link.cost + 2 * rounding < distance_between(link.ends[0].point, link.ends[1].point);
    }

    template <std::invocable<Id> Visit>
    void for_each_link_end(Id face, const Visit& visit) const {
        for (auto at = std::lower_bound(link_ends.begin(), link_ends.end(), std::pair(face, Id{0}));
             at != link_ends.end() && at->first == face; ++at)
            visit(at->second);
    }

    [[nodiscard]] bool finish_loading() const {
        const auto is_link = [&](const Link& link) {
            return surface.mesh.is_alive(link.ends[0].face) && surface.mesh.is_alive(link.ends[1].face) &&
                   link.cost >= 0 && link.area < area_count;
        };
        const auto is_end = [&](const std::pair<Id, Id>& end) {
            return end.second < link_ends.size() && link_end(end.second).face == end.first;
        };
        return all_of(links, is_link) && link_ends.size() == 2 * links.size() && all_of(link_ends, is_end) &&
               std::adjacent_find(link_ends.begin(), link_ends.end(), std::greater_equal{}) ==
                   link_ends.end() &&
               are_positive(area_costs) && least_tile_cost > 0 && least_tile_cost <= 1 && baked_radius >= 0 &&
               is_finite(rounding) && (surface.is_empty() || rounding >= 2 * snap_distance);
    }
};

inline constexpr std::size_t most_tolls = 32;

// The toll on an edge or a link. A toll's line is a link or a gap, which is an edge or a chain of them.
STEER_RARE inline double toll_at(std::span<const Toll<Point>> tolls, const Segment<Point>& way) {
    constexpr double least_slack = 16;  // steps, for a link that goes straight up
    for (const Toll<Point>& toll : tolls) {
        const auto is_on_line = [&](Point end) {
            return squared(nearest_on(toll.from, toll.to, end) - end) <
                   greater(squared(toll.to - toll.from) / 4096, square(least_slack));
        };
        if (toll.reach > 0 ? distance_between(nearest_on(way.from, way.to, toll.from), toll.from) < toll.reach
                           : is_on_line(way.from) && is_on_line(way.to))
            return toll.cost;
    }
    return 0;
}

// A level as one body sees it.
struct Walker {
    const Level& level;
    const Costs& filter;
    double body_radius;
    double most_cost = unlimited<double>;  // dearer ground counts as closed
    const Triangulation& mesh = level.surface.mesh;

    // How near to a wall the body's center can come.
    [[nodiscard]] double contact_radius() const { return greater(body_radius - level.baked_radius, 0); }

    // How near to a wall a route may lead it. That is three skins more, as on a generated graph.
    [[nodiscard]] double route_radius() const {
        return (contact_radius() > 0 ? contact_radius() + 3 * skin(body_radius) : 0) + level.rounding;
    }

    [[nodiscard]] double area_cost(std::size_t area) const {
        return static_cast<double>(level.area_costs[area]) * static_cast<double>(filter[area]);
    }

    [[nodiscard]] bool allows(std::size_t area) const {
        return is_finite(level.area_costs[area]) && is_finite(filter[area]);
    }

    // The cost of each step across an open face.
    [[nodiscard]] double cost(Id face) const {
        return area_cost(mesh.label(face).area) * static_cast<double>(mesh.label(face).tile_cost);
    }

    [[nodiscard]] bool is_open(Id face) const {
        return !mesh.label(face).is_solid() && allows(mesh.label(face).area) &&
               (!is_finite(most_cost) || cost(face) <= most_cost);
    }

    // Whether the body's center must stop at the edge. A forbidden area keeps out only the center.
    [[nodiscard]] bool is_closed(Id edge) const {
        return mesh.twin(edge) == none || !is_open(face_of(mesh.twin(edge)));
    }

    // Whether the edge leads from better ground to worse: from open to closed, or from costly to forbidden.
    [[nodiscard]] bool closes_off(Id edge) const {
        const Label& here = mesh.label(face_of(edge));
        return is_closed(edge) &&
               (is_open(face_of(edge)) || (!here.is_solid() && allows(here.area) &&
                                           !allows(mesh.label(face_of(mesh.twin(edge))).area)));
    }

    // Whether all open ground costs the same, and nothing but walls is closed.
    [[nodiscard]] bool is_uniform() const {
        return !level.has_tile_costs && are_all_one(filter) && are_all_one(level.area_costs);
    }

    [[nodiscard]] double least_cost() const {
        double least = 1;
        for (std::size_t area = 0; area < area_count; ++area) least = lesser(least, area_cost(area));
        return least * static_cast<double>(level.least_tile_cost);
    }

    // Whether the link may be entered at this end.
    [[nodiscard]] bool may_enter(Id end) const {
        const Link& link = level.links[end / 2];
        return (!link.is_one_way || end % 2 == 0) && allows(link.area) && body_radius <= link.max_radius;
    }
};

// Tests edges against a body's width, and notes which other widths would have had the same answers.
class WidthTest {
public:
    WidthTest() = default;
    explicit WidthTest(double radius) : needed_(square(2 * radius)) {}

    bool passes(const Triangulation& mesh, Id edge) {
        const double width = squared_width(mesh, edge);
        if (width < needed_) {
            widest_refused_ = greater(widest_refused_, width);
            return false;
        }
        narrowest_passed_ = lesser(narrowest_passed_, width);
        return true;
    }

    // Changes to another radius, unless that would have changed an answer so far.
    bool adopt(double radius) {
        const double needed = square(2 * radius);
        if (needed <= widest_refused_ || needed > narrowest_passed_) return false;
        needed_ = needed;
        return true;
    }

private:
    double needed_ = 0;  // all three are squared
    double widest_refused_ = -1;
    double narrowest_passed_ = unlimited<double>;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
