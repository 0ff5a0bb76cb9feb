#pragma once

// Finds the links that start from one tile's ledges. Like leaps from points in a row become one wide link.
// Then, from the largest on, a link is kept only if it saves a real detour over walking and the links kept so
// far.

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <steer/baking/detail/input/tiling.hpp>
#include <steer/baking/detail/links/ledges.hpp>
#include <steer/baking/detail/links/probe.hpp>
#include <steer/navigation/detail/mesh/corridor_search.hpp>
#include <steer/navigation/detail/mesh/world_edits.hpp>

namespace steer::detail::inline STEER_ISA::baking {

template <Real T>
bool finds_links(const BakeOptions<T>& options) {
    return options.max_drop > 0 || options.max_jump > 0 || options.max_climb > 0;
}

struct Candidate {
    LinkKind kind;
    Trial trial;  // from its middle
    double width;
};

class CandidateFinder {
public:
    std::vector<Candidate> found;

    CandidateFinder(const mesh::Level& level, Scenery& scenery, const Abilities& can)
        : level_(level), probe_(level, scenery, can), can_(can) {}

    void look_along(const Ledge& ledge) {
        const double length = mesh::distance_between(ledge.from, ledge.to);
        if (length < can_.step) return;
        const int count = static_cast<int>(length / probe_.spacing()) | 1;
        const Point along = (ledge.to - ledge.from) / length;
        downward_.clear();
        across_.clear();
        for (int i = 0; i < count; ++i) {
            const Point point =
                (ledge.from + ledge.to) / 2.0 + along * (probe_.spacing() * (i - (count - 1) / 2.0));
            probe_.stand_at(ledge.spot_near(level_.surface.mesh, point), ledge.outward());
            const std::optional<Landing> below = probe_.ground_below();
            downward_.push_back(probe_.largest_leap_to(below));
            across_.push_back(can_.jump > 0 ? probe_.largest_leap_to(probe_.ground_across(below))
                                            : std::nullopt);
        }
        add_rows(LinkKind::drop, downward_);
        add_rows(LinkKind::jump, across_);
    }

private:
    using Trials = std::span<const std::optional<Trial>>;

    // Whether one leap would do for both, if it were moved sideways.
    [[nodiscard]] bool are_alike(const Trial& a, const std::optional<Trial>& b) const {
        const Point direction = unit(Point(a.leap.to - a.leap.from));
        const auto is_abreast = [&](const Point3& one, const Point3& other) {
            return std::abs(detail::dot(Point(other - one), direction)) + std::abs(other.z - one.z) <=
                   can_.step / 4;
        };
        return b && a.radius == b->radius && is_abreast(a.leap.from, b->leap.from) &&
               is_abreast(a.leap.to, b->leap.to) &&
               std::abs(a.leap.arc_height - b->leap.arc_height) + std::abs(a.height - b->height) <=
                   can_.step / 4;
    }

    // A route aims at a link's middle, so a long row is shared out among several.
    void add_rows(LinkKind kind, Trials trials) {
        constexpr std::size_t longest = 24;
        while (!trials.empty()) {
            std::size_t count = 1;
            while (trials[0] && count < trials.size() && are_alike(*trials[0], trials[count])) ++count;
            const std::size_t links = trials[0] ? (count + longest - 1) / longest : 0;
            for (std::size_t i = 0; i < links; ++i)
                add_row(kind, trials.subspan(count * i / links, count * (i + 1) / links - count * i / links));
            trials = trials.subspan(count);
        }
    }

    void add_row(LinkKind kind, Trials row) {
        const std::size_t middle = (row.size() - 1) / 2;
        Trial trial = *row[middle];
        for (const auto& each : row) trial.height = lesser(trial.height, each->height);
        const double width = 2 * (static_cast<double>(middle) * probe_.spacing() + trial.radius);
        const double fall = trial.leap.from.z - trial.leap.to.z - can_.step / 50;
        if (kind == LinkKind::jump || fall <= can_.drop) found.push_back({kind, trial, width});
        if (kind == LinkKind::jump || fall > can_.climb) return;
        std::swap(trial.leap.from, trial.leap.to);
        std::swap(trial.start, trial.end);
        found.push_back({LinkKind::climb, trial, width});
    }

    const mesh::Level& level_;
    Probe probe_;
    Abilities can_;
    std::vector<std::optional<Trial>> downward_;
    std::vector<std::optional<Trial>> across_;
};

template <Vector2 V>
class LinkFinder {
public:
    using T = Scalar<V>;

    // Takes the ground of a tile and of those around it.
    LinkFinder(const mesh::BakedLevel<V>& around, const Rules& rules, const BakeOptions<T>& options)
        : options_(options), unit_(rules.unit) {
        world_.update(around, Point(0));
        const double scale = rules.unit / world_.lattice().step;
        const double farthest = BakedTile::width * scale / 2;
        can_ = {rules.step * scale,
                lesser(world_.to_steps(options.max_drop), 2 * farthest),
                lesser(world_.to_steps(options.max_jump), farthest),
                lesser(world_.to_steps(options.max_climb), 2 * farthest),
                rules.min_height * scale,
                rules.max_height * scale};
    }

    std::vector<mesh::GivenLink<V>> find(TileKey key, const Soup& soup, std::vector<Id> triangles) {
        const mesh::Level& level = world_.level();
        const Box<Point> box =
            world_.lattice().from_world(BakedTile{.unit = unit_, .index = {key.first, key.second}}.box());
        Scenery scenery(soup, std::move(triangles), unit_, world_.lattice(),
                        expanded(box, can_.jump + greater(can_.drop, can_.climb) + 8 * can_.step));
        CandidateFinder finder(level, scenery, can_);
        for (const Ledge& ledge : ledges_in(level.surface.mesh, box, can_.step / 4)) finder.look_along(ledge);

        // Not `std::stable_sort`, whose buffer may be misaligned for glm's aligned vectors.
        std::vector<std::tuple<LinkKind, double, double, double, std::size_t>> ranks;
        for (const Candidate& each : finder.found)
            ranks.emplace_back(each.kind, -each.trial.radius, -each.width, -each.trial.height, ranks.size());
        std::sort(ranks.begin(), ranks.end());
        std::vector<mesh::GivenLink<V>> kept;
        for (const auto& rank : ranks) {
            const Candidate& candidate = finder.found[std::get<std::size_t>(rank)];
            // A filter may close one kind, so no kind stands in for another.
            if (!kept.empty() && kept.back().kind != candidate.kind) {
                while (!world_.links().empty()) world_.remove_link(world_.link_at(0));
            }
            if (saves_detour(candidate.trial)) world_.add_link(kept.emplace_back(link_of(candidate)));
        }
        return kept;
    }

private:
    bool saves_detour(const Trial& trial) {
        constexpr double least_detour = 16;  // steps
        const mesh::Walker walker{world_.level(), mesh::no_filter, trial.radius,
                                  lesser(trial.height, 4.5 * trial.radius)};
        Budget budget = 2000;
        search_.begin(walker, trial.end, trial.start);
        search_.run(walker, budget);
        return !search_.has_found() ||
               search_.cost() > magnitude(trial.leap.to - trial.leap.from) + least_detour * can_.step;
    }

    [[nodiscard]] mesh::GivenLink<V> link_of(const Candidate& candidate) const {
        const auto& [leap, start, end, radius, height] = candidate.trial;
        const std::array areas{options_.drop_area, options_.jump_area, options_.climb_area};
        const std::array ends{world_.place_at(Point(leap.from), leap.from.z),
                              world_.place_at(Point(leap.to), leap.to.z)};
        // Walking is the safer way, so it wins unless a link saves two steps' length.
        return {ends,
                {.cost = world_.to_distance(magnitude(leap.to - leap.from) + 2 * can_.step),
                 .one_way = true,
                 .area = areas[static_cast<std::size_t>(candidate.kind) - 1],
                 .max_radius = world_.to_distance(radius * 1.001),
                 .width = world_.to_distance(candidate.width),
                 .motion = options_.link_motion,
                 .arc_height = world_.to_distance(leap.arc_height),
                 .max_height = height < can_.max_height ? world_.to_distance(height) : unlimited<T>},
                candidate.kind};
    }

    const BakeOptions<T>& options_;
    double unit_;
    mesh::World<V> world_;
    Abilities can_{};
    mesh::CorridorSearch search_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
