#pragma once

// What is saved of a bake; levels.hpp has the rules. It names the baker's types without including them, so
// that only those who bake compile that.

#include <cstdint>
#include <optional>
#include <vector>

#include <steer/saving/detail/meshes.hpp>

namespace steer {

template <Real T>
struct BakeOptions;

}  // namespace steer

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct Saving<Bake<V>> {
    using T = Scalar<V>;
    static constexpr SavedType type = saved_type<V>(SavedClass::bake);
    static constexpr bool is_all_lasting = true;

    struct Tile {
        glm::ivec2 index;
        std::uint64_t source;
        std::uint64_t link_source;
        std::optional<mesh::BakedTile> ground;
        std::vector<mesh::GivenLink<V>> links;
    };

    struct Lasting {
        BakeOptions<T> options;
        std::vector<Tile> tiles;
    };

    static Lasting lasting(const Bake<V>& bake) {
        Lasting saved{bake.options_, {}};
        for (const auto& [key, tile] : bake.tiles_) {
            saved.tiles.push_back({{key.first, key.second}, tile.source, tile.link_source, {}, tile.links});
            if (tile.chunk.result().status == MeshStatus::ok)
                saved.tiles.back().ground = *std::get_if<mesh::BakedTile>(tile.chunk.source.get());
        }
        return saved;
    }

    // All its tiles must be of one size and one plane, as a mesh counts on that.
    static bool restore(Lasting& saved, Bake<V>& bake, WorkMeter& work) {
        bake.options_ = saved.options;
        std::optional<std::pair<double, Ground>> scale;
        for (auto& [index, source, link_source, ground, links] : saved.tiles) {
            const auto [at, is_new] = bake.tiles_.try_emplace({index.x, index.y});
            at->second = {source, {}, link_source, std::move(links)};
            if (!is_new ||
                any_of(at->second.links, [](const auto& link) { return link.kind == LinkKind::added; }))
                return false;
            if (!ground) continue;
            if (!scale) scale = {ground->unit, ground->ground};
            if (ground->index != index || scale != std::pair(ground->unit, ground->ground)) return false;
            at->second.chunk = mesh::Chunk<T>(std::move(*ground), &work);
            if (at->second.chunk.result().status != MeshStatus::ok) return false;
            bake.result_.status = decltype(bake.result_.status)::ok;
        }
        return true;
    }
};

}  // namespace steer::detail::inline STEER_ISA
