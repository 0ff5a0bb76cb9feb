#pragma once

// The links of a mesh. It keeps them as the game gave them, to find their ends again when faces change.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/core/detail/handle_table.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/walk.hpp>
#include <steer/navigation/mesh_options.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
struct GivenLink {
    std::array<Place<V>, 2> ends;
    LinkOptions<Scalar<V>> options;
    LinkKind kind = LinkKind::added;

    bool operator==(const GivenLink&) const = default;

    [[nodiscard]] Scalar<V> cost() const {
        return options.cost.value_or(distance_in_space(ends[0], ends[1]));
    }

    [[nodiscard]] bool is_valid() const {
        const auto is_size = [](Scalar<V> size) { return is_finite(size) && size >= 0; };
        return is_finite(ends[0]) && is_finite(ends[1]) && is_size(cost()) && options.area < area_count &&
               !is_nan(options.max_radius) && options.max_radius >= 0 && is_size(options.width) &&
               options.motion <= LinkMotion::arc && is_size(options.speed.value_or(0)) &&
               (options.speed != 0 || options.motion == LinkMotion::by_game) &&
               is_size(options.arc_height.value_or(0)) && !is_nan(options.max_height) &&
               options.max_height >= 0 && kind <= LinkKind::climb;
    }

    [[nodiscard]] bool finish_loading() const { return is_valid(); }
};

template <Vector2 V>
struct LinkLayer {
    HandleTable<LinkHandle> handles{};
    std::vector<GivenLink<V>> links{};

    // Puts on the level the links that it lacks, and those that end on changed faces.
    void place(Level& level, std::span<const Id> changed_faces = {}) const {
        std::vector<std::size_t> moved;
        for (std::size_t link = level.links.size(); link < links.size(); ++link) moved.push_back(link);
        for (const Id face : changed_faces)
            level.for_each_link_end(face, [&](Id end) { moved.push_back(end / 2); });
        level.links.resize(links.size());
        move(level, moved);
    }

    // Finds the ends again that may lie on new ground in a box.
    void place_near(Level& level, const Box<Point>& box) const {
        const auto is_near = [&](const Place<V>& end) {
            return contains(expanded(box, reach_off_ground(level)),
                            level.surface.lattice.from_world(end.point));
        };
        std::vector<std::size_t> moved;
        for (std::size_t link = 0; link < links.size(); ++link) {
            if (any_of(links[link].ends, is_near)) moved.push_back(link);
        }
        move(level, moved);
    }

    static void index_links(Level& level) {
        level.link_ends.clear();
        for (Id end = 0; end < 2 * level.links.size(); ++end)
            level.link_ends.emplace_back(level.link_end(end).face, end);
        std::sort(level.link_ends.begin(), level.link_ends.end());
        level.has_shortcuts = any_of(level.links, [&](const Link& link) { return level.is_shortcut(link); });
    }

private:
    // An end may lie between the mesh's edge and the true wall.
    static double reach_off_ground(const Level& level) { return 2 * (level.baked_radius + level.rounding); }

    void move(Level& level, const std::vector<std::size_t>& moved) const {
        for (const std::size_t link : moved) level.links[link] = placed(level, links[link]);
        if (!moved.empty()) index_links(level);
    }

    // An end whose ground is not loaded lies on the face that stands for none, so nobody takes the link.
    static Link placed(const Level& level, const GivenLink<V>& link) {
        const Lattice& lattice = level.surface.lattice;
        const auto spot_under = [&](const Place<V>& end) {
            const Point point = lattice.from_world(end.point);
            if (!level.is_loaded_at(point, reach_off_ground(level))) return Spot{0, point};
            return spot_at(level, point, static_cast<double>(end.elevation) / lattice.step);
        };
        const auto limit_of = [&](Scalar<V> size) {
            return is_finite(size) ? static_cast<double>(size) / lattice.step : unlimited<double>;
        };
        return {{spot_under(link.ends[0]), spot_under(link.ends[1])},
                static_cast<double>(link.cost()) / lattice.step,
                static_cast<std::uint8_t>(link.options.area),
                link.options.one_way,
                limit_of(link.options.max_radius),
                limit_of(link.options.max_height)};
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
