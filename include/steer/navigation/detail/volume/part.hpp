#pragma once

// Triangles or voxels that were added together. A part never changes, so copies of a volume share it.

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include <steer/core/detail/fingerprint.hpp>
#include <steer/geometry/detail/facet.hpp>
#include <steer/geometry/detail/packed_tree.hpp>
#include <steer/geometry/detail/shape_values.hpp>
#include <steer/navigation/volume_parts.hpp>

namespace steer::detail::inline STEER_ISA::volume {

// Voxels that together fill a box.
template <Vector3 V>
struct Brick {
    Box<V> solid;

    [[nodiscard]] Box<V> box() const { return solid; }
};

// The grid of some voxels. Triangles have none, which is a cell size of 0.
template <Vector3 V>
struct Grid {
    V origin{0};
    Scalar<V> cell_size = 0;

    [[nodiscard]] bool lines_up_with(const Grid& other) const {
        if (!(cell_size > 0) || cell_size != other.cell_size) return false;
        const V cells = (origin - other.origin) / cell_size;
        return largest_component(cells - glm::floor(cells + Scalar<V>(0.5))) < Scalar<V>(0.001);
    }
};

template <Vector3 V>
struct Part {
    PackedTree<V, Facet<V>> facets{};
    PackedTree<V, Brick<V>> bricks{};
    Grid<V> grid{};

    [[nodiscard]] std::size_t size() const { return facets.items().size() + bricks.items().size(); }

    // It must not be empty.
    [[nodiscard]] Box<V> box() const { return facets.items().empty() ? bricks.bounds() : facets.bounds(); }

    void mix_into(Fingerprint& hash) const {
        hash.mix(facets.items().size(), bricks.items().size(), grid.origin, grid.cell_size);
        for (const auto& [corners] : facets.items()) hash.mix(corners[0], corners[1], corners[2]);
        for (const auto& [solid] : bricks.items()) hash.mix(solid.min, solid.max);
    }
};

template <Vector3 V>
VolumeResult read_triangles(std::span<const V> vertices, std::span<const std::uint32_t> indices,
                            Part<V>& part) {
    if (indices.size() % 3 != 0) return {VolumeStatus::bad_index, indices.size() / 3};
    std::vector<Facet<V>> facets(indices.size() / 3);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] >= vertices.size()) return {VolumeStatus::bad_index, i / 3};
        if (!is_finite(vertices[indices[i]])) return {VolumeStatus::not_finite, i / 3};
        facets[i / 3].corners[i % 3] = vertices[indices[i]];
    }
    part.facets = PackedTree<V, Facet<V>>(facets);
    return {};
}

// Cells from `first` to `last`, both included.
struct CellRange {
    glm::ivec3 first;
    glm::ivec3 last;
};

// Joins the ranges that follow each other along an axis and have the same cross section.
inline void join_along(glm::length_t axis, std::vector<CellRange>& ranges) {
    const auto section = [u = (axis + 1) % 3, v = (axis + 2) % 3](const CellRange& range) {
        return std::tuple(range.first[v], range.first[u], range.last[v], range.last[u]);
    };
    std::sort(ranges.begin(), ranges.end(), [&](const CellRange& a, const CellRange& b) {
        return std::pair(section(a), a.first[axis]) < std::pair(section(b), b.first[axis]);
    });
    std::size_t count = 0;
    for (const CellRange& range : ranges) {
        const bool goes_on = count > 0 && section(ranges[count - 1]) == section(range) &&
                             std::int64_t{range.first[axis]} - ranges[count - 1].last[axis] <= 1;
        goes_on ? void(ranges[count - 1].last[axis] = range.last[axis]) : void(ranges[count++] = range);
    }
    ranges.resize(count);
}

template <Vector3 V>
VolumeResult read_voxels(const Voxels<Scalar<V>>& voxels, Part<V>& part) {
    if (!is_finite(voxels.cell_size) || voxels.cell_size <= 0) return {VolumeStatus::bad_size};
    const V origin(voxels.origin);
    const auto box_of = [&](const CellRange& range) {
        return Box<V>{origin + V(range.first) * voxels.cell_size,
                      origin + (V(range.last) + Scalar<V>(1)) * voxels.cell_size};
    };
    std::vector<CellRange> ranges;
    ranges.reserve(voxels.cells.size());
    for (const glm::ivec3& cell : voxels.cells) {
        if (!is_bounded(box_of({cell, cell}))) return {VolumeStatus::not_finite, ranges.size()};
        ranges.push_back({cell, cell});
    }
    for (glm::length_t axis = 0; axis < 3; ++axis) join_along(axis, ranges);
    std::vector<Brick<V>> bricks;
    bricks.reserve(ranges.size());
    for (const CellRange& range : ranges) bricks.push_back({box_of(range)});
    part.bricks = PackedTree<V, Brick<V>>(bricks);
    part.grid = {origin, voxels.cell_size};
    return {};
}

}  // namespace steer::detail::inline STEER_ISA::volume
