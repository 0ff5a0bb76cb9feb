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
#include <steer/navigation/place.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
struct GivenLink {
    std::array<Place<V>, 2> ends;
    Scalar<V> cost;
    std::uint8_t area;
    bool is_one_way;

    bool operator==(const GivenLink&) const = default;

    [[nodiscard]] bool finish_loading() const {
        return is_finite(ends[0]) && is_finite(ends[1]) && is_finite(cost) && cost >= 0 && area < area_count;
    }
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
        for (const std::size_t link : moved) level.links[link] = placed(level, links[link]);
        if (!moved.empty()) index_links(level);
    }

    static void index_links(Level& level) {
        level.link_ends.clear();
        for (Id end = 0; end < 2 * level.links.size(); ++end)
            level.link_ends.emplace_back(level.link_end(end).face, end);
        std::sort(level.link_ends.begin(), level.link_ends.end());
        level.has_shortcuts = any_of(level.links, [&](const Link& link) {
            return link.cost + 2 * level.rounding < distance_between(link.ends[0].point, link.ends[1].point);
        });
    }

private:
    static Link placed(const Level& level, const GivenLink<V>& link) {
        const Lattice& lattice = level.surface.lattice;
        const auto spot_under = [&](const Place<V>& end) {
            return spot_at(level, lattice.from_world(end.point),
                           static_cast<double>(end.elevation) / lattice.step);
        };
        return {{spot_under(link.ends[0]), spot_under(link.ends[1])},
                static_cast<double>(link.cost) / lattice.step,
                link.area,
                link.is_one_way};
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
