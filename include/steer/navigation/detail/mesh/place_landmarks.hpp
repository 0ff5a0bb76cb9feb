#pragma once

// Picks a level's landmarks and measures from them; see landmarks.hpp. They serve its largest stretch of
// connected ground.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/navigation/detail/mesh/corridor_search.hpp>
#include <steer/navigation/detail/mesh/flood.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

inline std::vector<Id> largest_region(const Walker& walker) {
    std::vector<Id> largest;
    std::vector<bool> is_seen(walker.mesh.faces.size());
    Flood flood;
    for (Id face = 0; face < is_seen.size(); ++face) {
        if (is_seen[face] || !walker.mesh.is_alive(face) || !walker.is_open(face)) continue;
        for (flood.begin(walker, face); !flood.is_done();)
            is_seen[flood.step(walker, [](Id) { return true; })] = true;
        if (flood.reached().faces().size() > largest.size()) largest = flood.reached().faces();
    }
    return largest;
}

// Where two walls touch at a corner, that vertex has the distances of only one of its sides.
inline void leave_out_pinches(Triangulation& mesh) {
    for (Id vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        if (!mesh.vertices[vertex].is_measured) continue;
        int sides = 0;
        mesh.for_each_around(vertex, [&](Id edge) {
            sides += mesh.is_wall(edge) && !mesh.label(face_of(edge)).is_solid() ? 1 : 0;
        });
        mesh.vertices[vertex].is_measured = sides <= 1;
    }
}

// The first is at one side of the level, and each of the others as far as can be from those before it. They
// are measured for a point, so that they hold for any body.
STEER_RARE inline void place_landmarks(Level& level) {
    constexpr std::size_t least_faces = 1024;  // with fewer, any search is quick
    constexpr float unreached = 1e30F;
    Triangulation& mesh = level.surface.mesh;
    const Walker walker{level, no_filter, 0, 0};
    if (mesh.face_count() < least_faces || !level.links.empty() || !walker.is_uniform() ||
        !mesh.afford(mesh.face_count()))
        return;
    std::vector<Id> faces = largest_region(walker);
    std::erase_if(faces, [&](Id face) { return !contains(level.content, mesh.centroid(face)); });
    if (faces.empty()) return;

    Landmarks::Distances unknown{};
    unknown.fill(unreached);
    std::vector<Landmarks::Distances> distances(mesh.vertices.size(), unknown);
    CorridorSearch search;
    for (std::size_t k = 0; k < Landmarks::count; ++k) {
        if (!mesh.afford(8 * faces.size())) return;
        const auto remoteness = [&](Id face) {
            const Landmarks::Distances& own = distances[mesh.origin(first_edge(face))];
            const float nearest = *std::min_element(own.begin(), own.end());
            return k == 0 ? mesh.centroid(face).x : (nearest < unreached ? static_cast<double>(nearest) : 0);
        };
        const Id face = *std::max_element(faces.begin(), faces.end(),
                                          [&](Id a, Id b) { return remoteness(a) < remoteness(b); });
        search.begin_everywhere(walker, {face, mesh.centroid(face)}, unlimited<double>);
        Budget budget = no_budget;
        search.run(walker, budget);
        search.for_each_vertex(walker, [&](Id vertex, double cost) {
            distances[vertex][k] = lesser(distances[vertex][k], static_cast<float>(cost));
        });
    }
    for (std::size_t i = 0; i < distances.size(); ++i)
        mesh.vertices[i].is_measured = all_of(distances[i], [](float each) { return each < unreached; });
    leave_out_pinches(mesh);
    level.landmarks = {std::move(distances)};
}

}  // namespace steer::detail::inline STEER_ISA::mesh
