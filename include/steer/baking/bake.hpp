#pragma once

// Bakes ground for a `NavMesh` from a level's raw triangles, once for every size of body. detail/tile.hpp
// lists the steps, and detail/links/ finds the drops, jumps and climbs.

#include <array>
#include <cstddef>
#include <vector>

#include <steer/baking/bake_options.hpp>
#include <steer/baking/detail/baker.hpp>
#include <steer/baking/detail/triangles.hpp>
#include <steer/baking/level_geometry.hpp>
#include <steer/core/detail/aggregates.hpp>
#include <steer/navigation/nav_mesh.hpp>

namespace steer {

/// A one-way link that a bake has found.
template <Vector2 V>
struct BakedLink {
    LinkKind kind{};                   ///< A drop, a jump or a climb.
    Place<V> from{};                   ///< The middle of where it starts.
    Place<V> to{};                     ///< The middle of where it ends.
    LinkOptions<Scalar<V>> options{};  ///< Its area, width, largest body and arc.
};

/// A triangle of baked ground, to show in an editor.
template <Real T>
struct BakedTriangle {
    std::array<glm::vec<3, T>, 3>
        corners{};              ///< In the world. Between them, the true ground need not be flat.
    std::size_t area = 0;       ///< That of the level's triangles under it.
    T headroom = unlimited<T>;  ///< The height of the tallest body that may be on it.
};

/// The ground and the links of a level, for `NavMesh::update`. Baking touches no mesh, so any thread may do
/// it. Copies share most of their memory.
template <Vector2 V>
class Bake {
    static_assert(detail::may_omit_fields<LevelGeometry<Scalar<V>>>);

public:
    /// The type of distances.
    using T = Scalar<V>;
    /// It is called between chunks on the thread that asked for the bake, with the share that is done. It
    /// returns whether to go on.
    using Progress = Callback<bool(float share)>;

    /// One with no ground.
    Bake() = default;

    /// Bakes a level. `result()` tells how that went.
    explicit Bake(const LevelGeometry<T>& level, const BakeOptions<T>& options = {},
                  ParallelFor parallel_for = {}, Progress progress = {})
        : options_(options) {
        update(level, parallel_for, progress);
    }

    /// Bakes those chunks again in which the level has changed. Unless the status is `ok`, the ground stays
    /// as it was.
    BakeResult update(const LevelGeometry<T>& level, ParallelFor parallel_for = {}, Progress progress = {}) {
        return result_ = detail::baking::Baker<V>(options_, parallel_for, progress).update(level, tiles_);
    }

    /// That of the last bake.
    [[nodiscard]] BakeResult result() const { return result_; }

    /// What it bakes with.
    [[nodiscard]] const BakeOptions<T>& options() const { return options_; }

    /// All of its ground.
    [[nodiscard]] std::vector<BakedTriangle<T>> triangles() const {
        std::vector<BakedTriangle<T>> found;
        for (const auto& chunk : baked().chunks) {
            detail::baking::for_each_triangle(chunk, [&](const auto& corners, std::size_t area, T headroom) {
                found.push_back({corners, area, headroom});
            });
        }
        return found;
    }

    /// The links that it has found.
    [[nodiscard]] std::vector<BakedLink<V>> links() const {
        std::vector<BakedLink<V>> found;
        for (const auto& [ends, options, kind] : baked().links)
            found.push_back({kind, ends[0], ends[1], options});
        return found;
    }

    /// The surfaces that are no ground, if the option `explains` is set. A save does not hold them.
    [[nodiscard]] std::vector<LeftOut<T>> left_out() const {
        std::vector<LeftOut<T>> found;
        for (const auto& [key, tile] : tiles_)
            found.insert(found.end(), tile.left_out.begin(), tile.left_out.end());
        return found;
    }

private:
    friend struct detail::Internals;
    friend struct detail::Saving<Bake>;

    [[nodiscard]] detail::mesh::BakedLevel<V> baked() const {
        detail::mesh::BakedLevel<V> level;
        for (const auto& [key, tile] : tiles_) {
            if (tile.chunk.result().status == MeshStatus::ok) level.chunks.push_back(tile.chunk);
            level.links.insert(level.links.end(), tile.links.begin(), tile.links.end());
        }
        return level;
    }

    BakeOptions<T> options_;
    BakeResult result_;
    detail::baking::Tiles<V> tiles_;
};

/// The type of vector follows from the level's type of number.
template <Real T>
Bake(const LevelGeometry<T>&, const BakeOptions<T>& = {}, ParallelFor = {}, Callback<bool(float)> = {})
    -> Bake<glm::vec<2, T>>;

}  // namespace steer
