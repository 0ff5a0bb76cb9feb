#pragma once

// What each file of a program with mixed flags makes, and what it does with the other file's values.

#include <cstddef>
#include <vector>

#include <steer/geometry/obstacles.hpp>
#include <steer/navigation/mesh_search.hpp>
#include <steer/saving/save.hpp>

// Each of these holds the `unlimited` of the file that made it.
struct Values {
    float limit;
    double precise_limit;
    steer::Box<glm::vec2> everywhere;
    steer::AreaFilter no_gate;
    std::vector<std::byte> closed_mesh;
};

// These are in fast.cpp.
Values fast_values();
const char* fault_in_fast_file(const Values& values);

// Each file has its own copy, as it would of a game's own code.
namespace {

inline constexpr std::size_t gate = 1;

// The origin lies in a yard, whose only way out is a gate.
inline steer::NavMesh<glm::vec2> yard() {
    using Wall = steer::Box<glm::vec2>;
    steer::NavMesh<glm::vec2> mesh;
    mesh.update(
        steer::Obstacles<glm::vec2>{Wall{{-5, -5}, {-4, 5}}, Wall{{-5, -5}, {5, -4}}, Wall{{-5, 4}, {5, 5}}});
    mesh.add_area(Wall{{4, -5}, {5, 5}}, gate);
    return mesh;
}

inline bool gets_out(const steer::NavMesh<glm::vec2>& mesh, const steer::AreaFilter& filter = {}) {
    return steer::MeshSearch<glm::vec2>().connects(mesh, {0, 0}, {9, 0}, {.filter = filter});
}

inline Values own_values() {
    Values values{
        steer::unlimited<float>, steer::unlimited<double>, steer::bounds(steer::Plane<glm::vec2>{}), {}, {}};
    values.no_gate.costs[gate] = steer::unlimited<float>;
    auto mesh = yard();
    mesh.set_area_cost(gate, steer::unlimited<float>);
    values.closed_mesh = steer::save(mesh);
    return values;
}

// What goes wrong with these values in this file, or null.
inline const char* fault_with(const Values& values) {
    if (steer::is_finite(values.limit) || steer::is_finite(-values.precise_limit))
        return "unlimited is finite";
    if (steer::Obstacles<glm::vec2>().add(values.everywhere)) return "a box without bounds is taken";

    auto mesh = yard();
    if (!gets_out(mesh)) return "the open gate is closed";
    if (gets_out(mesh, values.no_gate)) return "a filter leaves the gate open";
    if (!mesh.set_area_cost(gate, values.limit) || gets_out(mesh)) return "a cost leaves the gate open";
    for (const bool exact : {true, false}) {
        mesh = yard();
        if (steer::load(values.closed_mesh, mesh, {.exact = exact}).status != steer::LoadStatus::ok)
            return "the save is refused";
        if (gets_out(mesh)) return "a save leaves the gate open";
    }
    return nullptr;
}

}  // namespace
