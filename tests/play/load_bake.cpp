// load_bake FILE...: loads the bakes that level.test.js downloaded, as the manual says to, and walks up the
// platform in each.

#include <fstream>
#include <iostream>
#include <iterator>
#include <span>
#include <vector>

#include <steer/baking/bake.hpp>
#include <steer/navigation/mesh_search.hpp>
#include <steer/saving/save.hpp>

int main(int argc, char** argv) {
    using V = glm::vec2;
    for (const char* path : std::span(argv + 1, argv + argc)) {
        std::ifstream file(path, std::ios::binary);
        const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
        steer::Bake<V> bake;
        steer::NavMesh<V> mesh;
        steer::MeshSearch<V> search;
        const bool loads = steer::load(std::as_bytes(std::span(bytes)), bake).status == steer::LoadStatus::ok;
        if (loads) mesh.update(bake);
        if (loads && search.connects(mesh, {{-9, -9}, 0}, {{0, 0}, 0.7F}, {.radius = 0.4F}) &&
            std::abs(search.route().back().place.elevation - 0.7F) < 0.1F)
            continue;
        std::cerr << path << (loads ? " has no way onto the platform\n" : " does not load\n");
        return 1;
    }
}
