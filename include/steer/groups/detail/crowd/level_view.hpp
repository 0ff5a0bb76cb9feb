#pragma once

// A crowd's level as some of its agents see it: without the obstacles that they ignore, and perhaps with the
// agents that stand as further obstacles. It is a copy of the crowd's obstacles and mesh, which follows
// changes to the obstacles locally. Any other change to the mesh makes it a fresh copy.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include <steer/core/layers.hpp>
#include <steer/groups/detail/crowd/planner.hpp>

namespace steer::detail::inline STEER_ISA {

// An agent that will not make way.
template <Real T>
struct Stander {
    T x;
    T y;
    T radius;
    T elevation;
    T height;
    std::uint32_t layers;

    bool operator==(const Stander&) const = default;
    bool operator<(const Stander& other) const {
        return std::tie(x, y, radius, elevation, height, layers) <
               std::tie(other.x, other.y, other.radius, other.elevation, other.height, other.layers);
    }
};

// The layers that a view shows.
struct ViewKey {
    std::uint32_t obstacles = all_layers;
    std::uint32_t standers = 0;

    bool operator==(const ViewKey&) const = default;
};

template <Vector2 V>
class LevelView {
public:
    using T = Scalar<V>;

    ViewKey key;
    bool is_used = true;
    bool has_stale_cuts = false;  // whether it may still show some who no longer stand

    LevelView() = default;
    LevelView(ViewKey shown, const CrowdLevel<V>& source) : key(shown) { copy(source); }

    bool operator==(const ViewKey& other) const { return key == other; }

    [[nodiscard]] CrowdLevel<V> level(const CrowdLevel<V>& source) const {
        return {mirror_.own, world_, source.graph, source.is_uniform};
    }

    // `standers` must be sorted.
    void update(const CrowdLevel<V>& source, std::span<const Stander<T>> standers) {
        const auto follow = [&](ObstacleHandle handle) { mirror(source.obstacles, handle); };
        if (ground_fingerprint_ != source.world.ground_fingerprint() ||
            (source_fingerprint_ != source.obstacles.fingerprint() &&
             !Internals::journal(source.obstacles).for_each_since(source_fingerprint_, follow)))
            copy(source);
        source_fingerprint_ = source.obstacles.fingerprint();
        cut(standers);
        world_.update(mirror_.own);
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.key, self.is_used, self.has_stale_cuts, self.mirror_, self.world_, self.cuts_,
              self.source_fingerprint_, self.ground_fingerprint_);
    }

private:
    struct Cut {
        Stander<T> stander;
        ObstacleHandle handle;
    };

    void copy(const CrowdLevel<V>& source) {
        mirror_.copy(source.obstacles);
        world_ = source.world;
        source_fingerprint_ = source.obstacles.fingerprint();
        ground_fingerprint_ = source.world.ground_fingerprint();
        cuts_.clear();
        for (std::size_t i = 0; i < source.obstacles.shapes().size(); ++i) {
            if (!shows(source.obstacles, i)) mirror_.own.remove(source.obstacles.handle_at(i));
        }
    }

    [[nodiscard]] bool shows(const Obstacles<V>& source, std::size_t index) const {
        return (source.layers(index) & key.obstacles) != 0;
    }

    // Takes over an obstacle that has been added, changed or removed.
    void mirror(const Obstacles<V>& source, ObstacleHandle handle) {
        mirror_.own.remove(mirror_.own_handle(handle));
        if (const auto index = source.index_of(handle); index && shows(source, *index))
            mirror_.add(source, *index);
    }

    // Brings the cuts nearer to the standers, by only a few changes, so that a mass order costs no frame.
    void cut(std::span<const Stander<T>> standers) {
        constexpr std::size_t most_changes = 4;
        std::size_t changes = 0;
        std::erase_if(cuts_, [&](const Cut& old) {
            if (changes == most_changes || std::binary_search(standers.begin(), standers.end(), old.stander))
                return false;
            ++changes;
            return mirror_.own.remove(old.handle);
        });
        has_stale_cuts = changes == most_changes;
        auto next = cuts_.begin();
        for (const Stander<T>& stander : standers) {
            while (next != cuts_.end() && next->stander < stander) ++next;
            const bool is_cut = next != cuts_.end() && next->stander == stander;
            if (is_cut || (stander.layers & key.standers) == 0 || changes == most_changes) continue;
            ++changes;
            next = cuts_.insert(next, {stander, mirror_.own.add(octagon_around(stander))});
            mirror_.own.set_elevations(next->handle, {stander.elevation - stander.height / 2,
                                                      stander.elevation + stander.height / 2});
        }
    }

    // It is far quicker to cut into a mesh than a circle.
    static Polygon<V> octagon_around(const Stander<T>& stander) {
        constexpr auto half_side = T(0.41421356237);  // the tangent of 22.5 degrees
        Polygon<V> octagon;
        for (V outward(stander.radius, 0); octagon.points.size() < 8; outward = perpendicular(outward)) {
            for (const T side : {-half_side, half_side})
                octagon.points.push_back(V(stander.x, stander.y) + outward + perpendicular(outward) * side);
        }
        return octagon;
    }

    mesh::ObstacleMirror<V> mirror_;
    mesh::World<V> world_;
    std::vector<Cut> cuts_;  // sorted
    std::uint64_t source_fingerprint_ = 0;
    std::uint64_t ground_fingerprint_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA
