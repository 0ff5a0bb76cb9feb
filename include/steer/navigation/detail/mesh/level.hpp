#pragma once

// All that a search reads: the surface with its links and costs.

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
#include <steer/navigation/detail/mesh/landmarks.hpp>
#include <steer/navigation/detail/mesh/surface.hpp>
#include <steer/navigation/detail/mesh/survey.hpp>
#include <steer/navigation/detail/query.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// The ends of link n have the ids 2n and 2n + 1. A one-way link leads from the first to the second.
struct Link {
    std::array<Spot, 2> ends{};
    double cost = 0;
    std::uint8_t area = 0;
    bool is_one_way = false;
    double max_radius = unlimited<double>;
    double max_height = unlimited<double>;
};

struct Level {
    Surface surface{};
    Box<Point> content{};  // the part of the ground that has any detail
    std::vector<Link> links{};
    std::vector<std::pair<Id, Id>> link_ends{};  // each end's face and id, sorted
    Landmarks landmarks{};
    Costs area_costs = unit_costs;
    float least_tile_cost = 1;
    bool has_tile_costs = false;
    bool has_closed_areas = false;
    bool has_shortcuts = false;    // whether any link costs less than the straight way between its ends
    bool is_open_outside = false;  // whether all ground beyond the lattice is open
    bool is_streamed = false;      // whether its ground comes and goes in chunks
    double baked_radius = 0;       // the walls already stand off by this much
    double steepest = 0;           // no ground rises by more for each step
    double drift = 0;              // how far shifts of the origin may have rounded shapes off their paint
    double rounding = 0;           // the error in a coordinate of the game's own number type
    double headroom_step = 0;      // what a label's headroom counts in, or 0 if the level has no ceilings
    std::uint8_t least_headroom = Label::open_sky;

    // Takes a box in the world, once the lattice is set. T is the game's number type.
    template <Real T>
    void set_content(const Box<Point>& box) {
        content = surface.lattice.from_world(box);
        rounding = 2 * snap_distance + rounding_at<T>(reach_of(box)) / surface.lattice.step;
    }

    template <Real T>
    void fit_to_patches() {
        set_content<T>(surface.lattice.to_world(surface.has_patches() ? surface.bounds() : Box<Point>{}));
    }

    // False only if no chunk is within a distance of the point.
    [[nodiscard]] bool is_loaded_at(Point point, double reach) const {
        bool is_loaded = !is_streamed;
        if (is_streamed)
            surface.for_each_patch({point - reach, point + reach}, [&](Id) { is_loaded = true; });
        return is_loaded;
    }

    [[nodiscard]] bool is_baked() const { return headroom_step > 0; }

    // The headroom that a face must have for a body of this height. Rounding must not close a door to a body
    // that is just as high.
    [[nodiscard]] std::uint8_t headroom_for(double height) const {
        if (!is_baked()) return 0;
        return static_cast<std::uint8_t>(within(height / headroom_step + 0.999, 0, Label::open_sky));
    }

    [[nodiscard]] bool minds_heights() const {
        return is_baked() || any_of(links, [](const Link& link) { return is_finite(link.max_height); });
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
               drift >= 0 && drift < lattice_limit && is_finite(rounding) &&
               (surface.is_empty() || rounding >= 2 * snap_distance);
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

}  // namespace steer::detail::inline STEER_ISA::mesh
