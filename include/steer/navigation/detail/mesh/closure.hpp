#pragma once

// Ground that may be closed to a body: some areas, and all that is under a ceiling of some height or lower.

#include <cstdint>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/costs.hpp>
#include <steer/navigation/detail/mesh/triangulation.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

struct Closure {
    static constexpr int no_ceiling = -1;

    std::uint64_t areas = 0;  // a bit for each
    int headroom = no_ceiling;

    bool operator==(const Closure&) const = default;

    [[nodiscard]] bool closes(const Label& label) const {
        return label.is_solid() || (areas & area_bit(label.area)) != 0 || label.headroom <= headroom;
    }

    [[nodiscard]] bool has_wall_at(const Triangulation& mesh, Id edge) const {
        return mesh.twin(edge) == none ? mesh.has_walls_around : closes(mesh.label(face_of(mesh.twin(edge))));
    }

    // Takes in both ways to close a label: by its area, and by its headroom. Of several ceilings, the lowest
    // closes the least else.
    void add_ways_to_close(const Label& label) {
        areas |= area_bit(label.area);
        if (headroom == no_ceiling || label.headroom < headroom) headroom = label.headroom;
    }

    // Gives up the ways that would close this label too.
    void leave_open(const Label& label) {
        areas &= ~area_bit(label.area);
        if (label.headroom <= headroom) headroom = no_ceiling;
    }
};

// The least that must be closed to make a wall of each border at a vertex.
inline void list_closures_at(const Triangulation& mesh, Id vertex, std::vector<Closure>& closures) {
    closures.clear();
    const auto add = [&](const Closure& closure) {
        if (!is_among(closure, closures)) closures.push_back(closure);
    };
    mesh.for_each_around(vertex, [&](Id edge) {
        if (!mesh.is_area_border(edge)) return;
        const Label& here = mesh.label(face_of(edge));
        const Label& there = mesh.label(face_of(mesh.twin(edge)));
        if (here.headroom != there.headroom) add({.headroom = lesser(here.headroom, there.headroom)});
        if (here.area == there.area) return;
        add({.areas = area_bit(here.area)});
        add({.areas = area_bit(there.area)});
    });
}

}  // namespace steer::detail::inline STEER_ISA::mesh
