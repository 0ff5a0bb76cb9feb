#pragma once

// Brings a bake up to date with a level: first the ground of each tile that has changed, and then the links
// of those tiles and their neighbors.

#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <steer/baking/detail/input/gather.hpp>
#include <steer/baking/detail/links/link_finder.hpp>
#include <steer/baking/detail/tile.hpp>
#include <steer/core/callback.hpp>
#include <steer/core/detail/compiled.hpp>

namespace steer::detail::inline STEER_ISA::baking {

template <Vector2 V>
struct Tile {
    std::uint64_t source = 0;  // a hash of what its ground was baked from
    mesh::Chunk<Scalar<V>> chunk{};
    std::uint64_t link_source = 0;  // the same for its links
    std::vector<mesh::GivenLink<V>> links{};
    std::vector<LeftOut<Scalar<V>>> left_out{};
};

template <Vector2 V>
using Tiles = std::map<TileKey, Tile<V>>;

template <Vector2 V>
class Baker {
public:
    using T = Scalar<V>;

    Baker(const BakeOptions<T>& options, ParallelFor parallel_for, Callback<bool(float)> progress)
        : options_(options), parallel_for_(parallel_for), progress_(progress) {}

    // The tiles change only if the status is `ok`.
    BakeResult update(const LevelGeometry<T>& level, Tiles<V>& tiles);

private:
    using Job = std::pair<TileKey, Tile<V>*>;

    // Runs jobs in batches, between which it reports its progress on the caller's thread. False if it is to
    // stop.
    template <std::invocable<TileKey, Tile<V>&> Run>
    bool run_all(const std::vector<Job>& jobs, const Range& progress, const Run& run) {
        const std::size_t batch = !progress_ ? jobs.size() : parallel_for_ ? 32 : 1;
        for (std::size_t done = 0; done < jobs.size() && !is_too_large_;) {
            const std::size_t count = lesser(batch, jobs.size() - done);
            for_each_index(parallel_for_, count, [&](std::size_t i) {
                if (!is_too_large_) run(jobs[done + i].first, *jobs[done + i].second);
            });
            done += count;
            const double share = static_cast<double>(done) / static_cast<double>(jobs.size());
            if (progress_ && !progress_(static_cast<float>(progress.low + progress.size() * share)))
                return false;
        }
        return !is_too_large_;
    }

    [[nodiscard]] std::uint64_t source_of(const TileInput& input) const {
        Fingerprint hash;
        hash.mix(input.fingerprint, ground_, rules_.unit, rules_.step, rules_.slope, rules_.min_height,
                 rules_.max_height, rules_.explains);
        return hash.value();
    }

    [[nodiscard]] std::uint64_t link_source_of(TileKey key, const Tiles<V>& tiles) const {
        if (!finds_links(options_)) return 0;
        Fingerprint hash;
        hash.mix(options_.max_drop, options_.max_jump, options_.max_climb, options_.drop_area,
                 options_.jump_area, options_.climb_area, options_.link_motion);
        for_each_around(key, tiles, [&](TileKey, const Tile<V>& tile) { hash.mix(tile.source); });
        return hash.value();
    }

    template <std::invocable<TileKey, const Tile<V>&> Visit>
    static void for_each_around(TileKey key, const Tiles<V>& tiles, const Visit& visit) {
        for (int i = 0; i < 9; ++i) {
            const auto found = tiles.find({key.first + i % 3 - 1, key.second + i / 3 - 1});
            if (found != tiles.end()) visit(found->first, found->second);
        }
    }

    void bake_tile(TileKey key, Tile<V>& tile) {
        std::optional<TileGround> ground = bake_ground(soup_, key, tiling_.find(key)->second, rules_);
        if (!ground) return void(is_too_large_ = true);
        BakedTile baked{
            ground_, rules_.unit, {key.first, key.second}, rules_.step, std::move(ground->layers)};
        for (const auto& [cell, height, reason] : ground->left_out) {
            const Point point = baked.box().min + center(box_of(cell)) * rules_.unit;
            tile.left_out.push_back({glm::vec<3, T>(from_ground(point, ground_, height * rules_.unit)),
                                     static_cast<T>(cell_size * rules_.unit), reason});
        }
        if (!baked.layers.empty()) tile.chunk = mesh::Chunk<T>(std::move(baked));
    }

    void find_links(TileKey key, Tile<V>& tile, const Tiles<V>& tiles) const {
        tile.links.clear();
        if (tile.link_source == 0 || tile.chunk.result().status != MeshStatus::ok) return;
        mesh::BakedLevel<V> around;
        std::vector<Id> triangles;
        for_each_around(key, tiles, [&](TileKey other, const Tile<V>& each) {
            if (each.chunk.result().status == MeshStatus::ok) around.chunks.push_back(each.chunk);
            for (const Id id : tiling_.find(other)->second.triangles) triangles.push_back(id);
        });
        tile.links = LinkFinder<V>(around, rules_, options_).find(key, soup_, std::move(triangles));
    }

    BakeOptions<T> options_;
    ParallelFor parallel_for_;
    Callback<bool(float)> progress_;
    Ground ground_ = Ground::xz;
    Rules rules_;
    Soup soup_;
    Tiling tiling_;
    std::atomic<bool> is_too_large_ = false;
};

template <Vector2 V>
BakeResult Baker<V>::update(const LevelGeometry<T>& level, Tiles<V>& tiles) {
    const std::optional<Rules> rules = rules_for(options_);
    if (!rules) return {BakeStatus::bad_option};
    if (const BakeResult checked = check_level(level); checked.status != BakeStatus::ok) return checked;
    rules_ = *rules;
    ground_ = level.ground;
    SoupBuilder builder(ground_, rules_.unit);
    builder.add(level);
    if (builder.is_too_far) return {BakeStatus::too_large};
    soup_ = std::move(builder.soup);
    tidy(soup_, rules_);
    std::optional<Tiling> tiling = sort_into_tiles(soup_);
    if (!tiling) return {BakeStatus::too_large};
    tiling_ = std::move(*tiling);

    Tiles<V> baked;
    std::vector<Job> jobs;
    for (const auto& [key, input] : tiling_) {
        const auto old = tiles.find(key);
        const bool is_same = old != tiles.end() && old->second.source == source_of(input);
        Tile<V>& tile = baked[key] = is_same ? old->second : Tile<V>{source_of(input)};
        if (!is_same) jobs.emplace_back(key, &tile);
    }
    const std::size_t chunks = jobs.size();
    const double share = finds_links(options_) ? 0.5 : 1;
    if (!run_all(jobs, {0, share}, [&](TileKey key, Tile<V>& tile) { bake_tile(key, tile); }))
        return {is_too_large_ ? BakeStatus::too_large : BakeStatus::canceled};
    if (!any_of(baked, [](const auto& each) { return each.second.chunk.result().status == MeshStatus::ok; }))
        return {BakeStatus::no_ground};

    jobs.clear();
    for (auto& [key, tile] : baked) {
        const std::uint64_t source = link_source_of(key, baked);
        if (std::exchange(tile.link_source, source) != source) jobs.emplace_back(key, &tile);
    }
    if (!run_all(jobs, {share, 1}, [&](TileKey key, Tile<V>& tile) { find_links(key, tile, baked); }))
        return {BakeStatus::canceled};
    tiles = std::move(baked);
    return {BakeStatus::ok, 0, chunks};
}

}  // namespace steer::detail::inline STEER_ISA::baking

#if defined(STEER_COMPILED)
extern template class steer::detail::baking::Baker<glm::vec2>;
#endif
