#pragma once

// Clears a painted layer of what would only cost faces: islands that hold no body, and narrow bands of
// headroom.

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include <steer/baking/detail/rules.hpp>
#include <steer/navigation/detail/mesh/editor.hpp>

namespace steer::detail::inline STEER_ISA::baking {

struct Region {
    mesh::Label label{};  // of its first face
    std::vector<Id> faces{};
    double area = 0;
    double perimeter = 0;

    // That of a long strip, and half that of a square.
    [[nodiscard]] double width() const { return 2 * area / perimeter; }
};

// The open faces, in the groups that a kind of edge parts.
struct Regions {
    std::vector<Region> list{};
    std::vector<Id> of_face{};

    template <std::predicate<Id> IsBorder>
    Regions(const mesh::Triangulation& mesh, const IsBorder& is_border) : of_face(mesh.faces.size(), none) {
        for (Id first = 0; first < mesh.faces.size(); ++first) {
            if (!mesh.is_alive(first) || mesh.label(first).is_solid() || of_face[first] != none) continue;
            of_face[first] = static_cast<Id>(list.size());
            Region& region = list.emplace_back(Region{mesh.label(first), {first}});
            mesh::for_each_edge(region.faces, [&](Id edge) {
                const auto [from, to, radius] = mesh.segment(edge);
                if (is_border(edge)) {
                    region.area += turn(mesh.corners(first)[0], from, to) / 2;
                    region.perimeter += mesh::distance_between(from, to);
                } else if (const Id beyond = mesh::face_of(mesh.twin(edge)); of_face[beyond] == none) {
                    of_face[beyond] = of_face[first];
                    region.faces.push_back(beyond);
                }
            });
        }
    }
};

// One that has a portal may be larger than it looks.
inline void drop_islands(mesh::Triangulation& mesh, std::span<const std::array<glm::ivec2, 2>> portals) {
    const Regions islands(mesh, [&](Id edge) { return mesh.is_wall(edge); });
    std::vector<bool> has_portal(islands.list.size());
    Id face = mesh.any_face();
    for (const auto& [from, to] : portals) {
        const Point inward = perpendicular(unit(Point(to - from))) * BakedTile::seam_tolerance;
        face = mesh::locate(mesh, face, mesh::snapped(Point(from + to) / 2.0 + inward)).face;
        if (islands.of_face[face] != none) has_portal[islands.of_face[face]] = true;
    }
    for (std::size_t i = 0; i < islands.list.size(); ++i) {
        const Region& island = islands.list[i];
        if (has_portal[i] || island.width() >= cell_size || island.area > 256.0 * cell_area) continue;
        for (const Id each : island.faces) mesh.faces[each].label = {.solids = mesh::Label::tile};
    }
}

// The highest of the lower bands that one lies along. There is none for a band that leads away from them, or
// a pipe that passes over a table would bar the room.
inline Id lower_band_along(const mesh::Triangulation& mesh, const Regions& bands, Id id) {
    constexpr double most_unbacked = 3 * cell_size;
    const mesh::Label own = bands.list[id].label;
    Id lower = none;
    double unbacked = 0;  // how much more of its border is free than lies along lower bands
    mesh::for_each_edge(bands.list[id].faces, [&](Id edge) {
        const Id other = mesh.twin(edge) == none ? none : bands.of_face[mesh::face_of(mesh.twin(edge))];
        if (other == id) return;
        const bool is_lower = other != none && bands.list[other].label.headroom < own.headroom;
        const double length = mesh::distance_between(mesh.segment(edge).from, mesh.segment(edge).to);
        unbacked += is_lower ? -length : length;
        if (!is_lower || bands.list[other].label.area != own.area) return;
        if (lower == none || bands.list[other].label.headroom > bands.list[lower].label.headroom)
            lower = other;
    });
    return unbacked > most_unbacked ? none : lower;
}

// Gives each narrow band the headroom of a lower one beside it, which is the wider for that.
inline void merge_bands(mesh::Triangulation& mesh) {
    constexpr double least_width = cell_size / 2.0;
    Regions bands(mesh, [&](Id edge) { return mesh.is_border(edge); });
    std::vector<Id> order(bands.list.size());
    std::iota(order.begin(), order.end(), Id{0});
    std::stable_sort(order.begin(), order.end(),
                     [&](Id a, Id b) { return bands.list[a].label.headroom > bands.list[b].label.headroom; });
    for (const Id id : order) {
        const Region& band = bands.list[id];
        const Id lower = band.width() < least_width ? lower_band_along(mesh, bands, id) : none;
        if (lower == none) continue;
        Region& grown = bands.list[lower];
        for (const Id face : band.faces) {
            mesh.faces[face].label = grown.label;
            bands.of_face[face] = lower;
            grown.faces.push_back(face);
        }
        grown.area += band.area;
        grown.perimeter = greater(grown.perimeter, band.perimeter);
    }
}

// Returns the open faces and their vertices, without those that no border needs.
inline mesh::BakedLayer open_part_of(mesh::Triangulation& mesh) {
    mesh::Editor editor(mesh);
    for (Id vertex = 0; vertex < mesh.vertices.size(); ++vertex) editor.remove_if_redundant(vertex);
    mesh::BakedLayer layer;
    std::vector<Id> renamed(mesh.vertices.size(), none);
    for (Id face = 0; face < mesh.faces.size(); ++face) {
        if (!mesh.is_alive(face) || mesh.label(face).is_solid()) continue;
        mesh::BakedFace baked{{}, mesh.label(face).area, mesh.label(face).headroom};
        for (const Id edge : mesh::edges_of(face)) {
            Id& vertex = renamed[mesh.origin(edge)];
            if (vertex == none) {
                vertex = static_cast<Id>(layer.vertices.size());
                layer.vertices.emplace_back(mesh.point(mesh.origin(edge)));
            }
            baked.corners[edge & 3] = vertex;
        }
        layer.faces.push_back(baked);
    }
    return layer;
}

}  // namespace steer::detail::inline STEER_ISA::baking
