#pragma once

// A level as one body sees it: what is a wall to it, and what the rest costs.

#include <array>
#include <cstdint>

#include <steer/navigation/detail/mesh/level.hpp>
#include <steer/navigation/mesh_options.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

inline constexpr AreaFilter no_filter{};

// Integers compare many at a time.
inline bool is_default(const AreaFilter& filter) {
    using Bits = std::array<std::uint32_t, sizeof(AreaFilter) / sizeof(float)>;
    return &filter == &no_filter || detail::bit_cast<Bits>(filter) == detail::bit_cast<Bits>(no_filter);
}

inline bool is_valid_filter(const AreaFilter& filter) {
    const auto is_cost = [](float cost) { return !is_nan(cost) && cost >= 0; };
    return are_positive(filter.costs) && all_of(filter.uphill, is_cost) && all_of(filter.downhill, is_cost);
}

struct Walker {
    const Level& level;
    const AreaFilter& filter;
    double body_radius;
    double body_height;
    bool takes_links = true;
    std::uint64_t level_fingerprint = 0;   // if a search may keep what it learns of the level
    double most_cost = unlimited<double>;  // dearer ground counts as closed
    const Triangulation& mesh = level.surface.mesh;
    std::uint8_t headroom = level.headroom_for(body_height);

    // How near to a wall the body's center can come. The edge of a closed area has not been set back by the
    // baked radius, so from that it keeps all of its own.
    [[nodiscard]] double contact_radius() const { return greater(body_radius - level.baked_radius, 0); }

    // How near a route may lead it to something that it could come this near to. That is three skins more, as
    // on a generated graph. On baked ground a large body keeps less, so that doors are as exact for it.
    [[nodiscard]] double with_margin(double contact) const {
        const double usual = 3 * skin(body_radius);
        const double margin = level.is_baked() ? clamped(level.headroom_step / 8, usual / 2, usual) : usual;
        return (contact > 0 ? contact + margin : 0) + level.rounding;
    }

    [[nodiscard]] double route_radius() const { return with_margin(contact_radius()); }

    [[nodiscard]] double area_cost(std::size_t area) const {
        return static_cast<double>(level.area_costs[area]) * static_cast<double>(filter.costs[area]);
    }

    [[nodiscard]] bool allows(std::size_t area) const {
        return is_finite(level.area_costs[area]) && is_finite(filter.costs[area]);
    }

    [[nodiscard]] bool allows(const Label& label) const {
        return label.headroom >= headroom && allows(label.area);
    }

    // The cost of each step across an open face.
    [[nodiscard]] double cost(Id face) const {
        return area_cost(mesh.label(face).area) * static_cast<double>(mesh.label(face).tile_cost);
    }

    [[nodiscard]] bool is_open(Id face) const {
        return !mesh.label(face).is_solid() && allows(mesh.label(face)) &&
               (!is_finite(most_cost) || cost(face) <= most_cost);
    }

    // Whether the body's center must stop at the edge.
    [[nodiscard]] bool is_closed(Id edge) const {
        return mesh.twin(edge) == none || !is_open(face_of(mesh.twin(edge)));
    }

    // Whether the edge leads from better ground to worse: from open to closed, or from costly to forbidden.
    [[nodiscard]] bool closes_off(Id edge) const {
        const Label& here = mesh.label(face_of(edge));
        return is_closed(edge) && (is_open(face_of(edge)) || (!here.is_solid() && allows(here) &&
                                                              !allows(mesh.label(face_of(mesh.twin(edge))))));
    }

    // Whether the face is in a closed area or under a low ceiling, and in no wall.
    [[nodiscard]] bool is_forbidden(Id face) const {
        return !mesh.label(face).is_solid() && !allows(mesh.label(face));
    }

    [[nodiscard]] bool touches_forbidden(Id vertex) const {
        return mesh.vertices[vertex].is_on_area &&
               mesh.find_around(vertex, [&](Id edge) { return is_forbidden(face_of(edge)); }) != none;
    }

    // Whether a route must keep the body off the vertex.
    [[nodiscard]] bool is_corner(Id vertex) const {
        return mesh.vertices[vertex].is_on_wall || touches_forbidden(vertex);
    }

    [[nodiscard]] bool has_low_ceilings() const { return headroom > level.least_headroom; }

    [[nodiscard]] bool has_forbidden_areas() const {
        const auto has_unlimited = [](const Costs& costs) {
            return !are_all_one(costs) && !all_of(costs, [](float cost) { return is_finite(cost); });
        };
        return level.has_closed_areas || has_low_ceilings() ||
               (&filter != &no_filter && has_unlimited(filter.costs));
    }

    [[nodiscard]] bool has_even_costs() const {
        return !level.has_tile_costs && is_default(filter) && are_all_one(level.area_costs);
    }

    // Whether all open ground costs the same, and nothing but walls is closed.
    [[nodiscard]] bool is_uniform() const { return !has_low_ceilings() && has_even_costs(); }

    [[nodiscard]] double least_cost() const {
        double least = 1;
        for (std::size_t area = 0; area < area_count; ++area) least = lesser(least, area_cost(area));
        return least * static_cast<double>(level.least_tile_cost);
    }

    [[nodiscard]] bool has_climb_costs() const {
        const auto has_any = [](const Costs& costs) {
            return any_of(costs, [](float cost) { return cost > 0; });
        };
        return &filter != &no_filter && level.steepest > 0 &&
               (has_any(filter.uphill) || has_any(filter.downhill));
    }

    // Whether the body may go up by this much in a face's area, or down by a negative rise.
    [[nodiscard]] bool may_rise(Id face, double rise) const {
        return std::abs(rise) <= 4 * level.rounding ||
               is_finite((rise > 0 ? filter.uphill : filter.downhill)[mesh.label(face).area]);
    }

    // The same for crossing an edge between two open faces. It judges by the ways between the edge's middle
    // and those of its faces.
    [[nodiscard]] bool may_cross(Id edge) const {
        const Segment<Point> side = mesh.segment(edge);
        const auto allows_way = [&](Id face, double sign) {
            const std::size_t area = mesh.label(face).area;
            if (is_finite(filter.uphill[area]) && is_finite(filter.downhill[area])) return true;
            return may_rise(face, sign * (level.surface.height({face, (side.from + side.to) / 2.0}) -
                                          level.surface.height({face, mesh.centroid(face)})));
        };
        return allows_way(face_of(edge), 1) && allows_way(face_of(mesh.twin(edge)), -1);
    }

    [[nodiscard]] double link_cost(Id end) const {
        return level.links[end / 2].cost * area_cost(level.links[end / 2].area);
    }

    // Whether the link may be entered at this end.
    [[nodiscard]] bool may_enter(Id end) const {
        const Link& link = level.links[end / 2];
        return takes_links && (!link.is_one_way || end % 2 == 0) && allows(link.area) &&
               body_radius <= link.max_radius && body_height <= link.max_height;
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
