#pragma once

// A chunk's ground as the game gave it: its checks, and its hash.

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include <steer/core/detail/fingerprint.hpp>
#include <steer/navigation/detail/mesh/costs.hpp>
#include <steer/navigation/detail/mesh/ground/baked.hpp>
#include <steer/navigation/detail/mesh/ground/import.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Real T>
using ChunkSource = std::variant<MeshPolygons<T>, MeshTiles<T>, BakedTile>;

// Lists the faces of both kinds. False if the flat array does not end with a face.
template <Real T>
bool list_faces(const MeshPolygons<T>& polygons, std::vector<Loop>& faces) {
    faces.assign(polygons.faces.begin(), polygons.faces.end());
    Loop rest = polygons.indices;
    const std::size_t count = polygons.face_sizes.empty() ? rest.size() / 3 : polygons.face_sizes.size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t size = polygons.face_sizes.empty() ? 3 : polygons.face_sizes[i];
        if (size > rest.size()) return false;
        faces.push_back(rest.first(size));
        rest = rest.subspan(size);
    }
    return rest.empty();
}

template <Real T>
MeshStatus check_corners(Loop face, const std::vector<glm::vec<3, T>>& vertices) {
    for (const Id vertex : face) {
        if (vertex >= vertices.size()) return MeshStatus::bad_index;
        if (!is_finite(vertices[vertex])) return MeshStatus::not_finite;
    }
    return MeshStatus::ok;
}

template <Real T>
bool is_size(T size) {
    return is_finite(size) && size >= 0;
}

template <Real T>
MeshStatus check_heights(const HeightMap<T>& map, const std::vector<SlopeArea<T>>& slope_areas) {
    constexpr std::size_t most_in_a_line = std::size_t{1} << 30;
    const auto is_good = [](const SlopeArea<T>& each) {
        return is_size(each.angle) && each.area < area_count;
    };
    if (slope_areas.size() > area_count || !all_of(slope_areas, is_good)) return MeshStatus::bad_area;
    const std::size_t count = map.heights.size();
    const bool is_grid = map.columns >= 2 && count % map.columns == 0 && count > map.columns &&
                         greater(map.columns, count / map.columns) < most_in_a_line && is_size(map.spacing) &&
                         map.spacing > 0 && is_finite(map.origin) &&
                         all_of(map.heights, [](T height) { return is_finite(height); });
    return count == 0 || is_grid ? MeshStatus::ok : MeshStatus::bad_heights;
}

// What can be told without any geometry.
template <Real T>
MeshResult check_source(const MeshPolygons<T>& polygons) {
    if (!is_size(polygons.baked_radius)) return {MeshStatus::bad_radius};
    if (!is_size(polygons.weld_distance.value_or(0)) || !is_size(polygons.weld_height.value_or(0)))
        return {MeshStatus::bad_weld};
    std::vector<Loop> faces;
    if (!list_faces(polygons, faces)) return {MeshStatus::bad_index, faces.size()};
    if (polygons.areas.size() > faces.size()) return {MeshStatus::bad_area, faces.size()};
    for (std::size_t i = 0; i < faces.size(); ++i) {
        if (faces[i].size() > polygons.max_face_size) return {MeshStatus::too_many_vertices, i};
        if (!polygons.areas.empty() && (i >= polygons.areas.size() || polygons.areas[i] >= area_count))
            return {MeshStatus::bad_area, i};
        if (const MeshStatus status = check_corners(faces[i], polygons.vertices); status != MeshStatus::ok)
            return {status, i};
    }
    const Loop detail = polygons.detail_indices;
    for (std::size_t i = 0; i < detail.size(); i += 3) {
        if (i + 3 > detail.size() ||
            check_corners(detail.subspan(i, 3), polygons.detail_vertices) != MeshStatus::ok)
            return {MeshStatus::bad_detail, i / 3};
    }
    if (!detail.empty() && !polygons.height_map.heights.empty()) return {MeshStatus::bad_heights};
    return {check_heights(polygons.height_map, polygons.slope_areas)};
}

template <Real T>
MeshResult check_source(const MeshTiles<T>& tiles) {
    const auto far_corner = tiles.layout.to_world(Point(tiles.grid.width(), tiles.grid.height()));
    if (!is_finite(far_corner) || !is_finite(tiles.elevation)) return {MeshStatus::not_finite};
    if (tiles.grid.cell_count() == 0 || !(tiles.layout.cell_size > 0)) return {MeshStatus::no_ground};
    return {check_heights(tiles.height_map, tiles.slope_areas)};
}

inline MeshResult check_source(const BakedTile& tile) {
    return {tile.is_valid() && !tile.layers.empty() ? MeshStatus::ok : MeshStatus::no_ground};
}

template <class Item>
void mix_list(Fingerprint& hash, const std::vector<Item>& items) {
    hash.mix(items.size());
    for (const Item& item : items) hash.mix(item);
}

template <Real T>
void mix_heights(Fingerprint& hash, const HeightMap<T>& map, const std::vector<SlopeArea<T>>& slope_areas) {
    mix_list(hash, map.heights);
    hash.mix(map.columns, map.spacing, map.origin, slope_areas.size());
    for (const SlopeArea<T>& each : slope_areas) hash.mix(each.angle, each.area);
}

template <Real T>
std::uint64_t fingerprint_of(const MeshPolygons<T>& polygons) {
    Fingerprint hash;
    hash.mix(polygons.ground, polygons.baked_radius, polygons.welds, polygons.weld_distance.value_or(-1),
             polygons.weld_height.value_or(-1), polygons.faces.size());
    for (const auto& face : polygons.faces) mix_list(hash, face);
    for (const auto* list : {&polygons.indices, &polygons.face_sizes, &polygons.detail_indices})
        mix_list(hash, *list);
    for (const auto* list : {&polygons.vertices, &polygons.detail_vertices}) mix_list(hash, *list);
    mix_list(hash, polygons.areas);
    mix_heights(hash, polygons.height_map, polygons.slope_areas);
    return hash.value();
}

template <Real T>
std::uint64_t fingerprint_of(const MeshTiles<T>& tiles) {
    Fingerprint hash;
    hash.mix(tiles.grid.fingerprint(), tiles.layout.cell_size, tiles.layout.origin, tiles.elevation,
             tiles.ground);
    mix_heights(hash, tiles.height_map, tiles.slope_areas);
    return hash.value();
}

}  // namespace steer::detail::inline STEER_ISA::mesh
