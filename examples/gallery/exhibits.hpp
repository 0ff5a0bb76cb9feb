// All the tables of exhibits, as one.
#pragma once

#include "examples/gallery/basics.hpp"
#include "examples/gallery/bodies.hpp"
#include "examples/gallery/company.hpp"
#include "examples/gallery/tactics.hpp"
#include "examples/gallery/worlds.hpp"

namespace gallery {

inline std::vector<Exhibit> exhibits(std::uint64_t seed) {
    std::vector<Exhibit> all;
    for (const auto& table : {going(), roaming(seed), avoiding(), flocking(), tactics(), bodies(), worlds()})
        all.insert(all.end(), table.begin(), table.end());
    return all;
}

}  // namespace gallery
