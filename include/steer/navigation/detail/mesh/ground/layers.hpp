#pragma once

// Sorts the triangles of a game's mesh into layers, none of which lies above itself or has a ledge. A layer
// spreads from the lowest triangle to its neighbors, lowest first, so that few edges lie between two layers.

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>
#include <vector>

#include <steer/navigation/detail/mesh/ground/patch.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

struct NumberedFacet : Facet {
    Id id;
};

using FacetTree = PackedTree<Point3, NumberedFacet>;

inline FacetTree tree_of(const std::vector<Facet>& facets) {
    std::vector<NumberedFacet> numbered;
    numbered.reserve(facets.size());
    for (const Facet& facet : facets) numbered.push_back({facet, static_cast<Id>(numbered.size())});
    return FacetTree(numbered);
}

// How far one triangle lies outside any one side of another, as seen from above. It is negative if it
// reaches inside all three.
inline double distance_outside(const Facet& facet, const Facet& other) {
    double most = -unlimited<double>;
    for (std::size_t i = 0; i < 3; ++i) {
        const Point from = facet.corners[i];
        const Point to = facet.corners[(i + 1) % 3];
        double deepest = -unlimited<double>;
        for (const Point corner : other.corners) deepest = greater(deepest, turn(from, to, corner));
        most = greater(most, -deepest / distance_between(from, to));
    }
    return most;
}

// Whether a corner of one triangle touches another from above, but at another height.
inline bool has_ledge(const Facet& facet, const Facet& other, const Tolerance& tolerance) {
    constexpr double steepest = 4;  // a steeper slope between the two only costs a layer
    for (std::size_t i = 0; i < 3; ++i) {
        const Point on = nearest_in(other.corners, facet.corners[i]);
        const double apart = distance_between(on, facet.corners[i]);
        if (apart <= tolerance.across &&
            std::abs(other.height_at(on) - facet.heights[i]) > tolerance.height + steepest * apart)
            return true;
    }
    return false;
}

inline bool may_share_layer(const Facet& a, const Facet& b, const Tolerance& tolerance) {
    const double apart = greater(distance_outside(a, b), distance_outside(b, a));
    return apart > tolerance.across ||
           (apart >= -tolerance.across && !has_ledge(a, b, tolerance) && !has_ledge(b, a, tolerance));
}

// The wanted one, or else the lowest that is not taken.
inline Id free_layer(Id wanted, std::vector<Id>& taken) {
    std::sort(taken.begin(), taken.end());
    if (!std::binary_search(taken.begin(), taken.end(), wanted)) return wanted;
    Id lowest = 1;
    for (const Id layer : taken) lowest += layer == lowest ? 1 : 0;
    return lowest;
}

// The mesh has a face for each facet. This gives each face its layer as its patch, counted from 1, and
// returns the number of layers.
inline Id sort_into_layers(Triangulation& mesh, const std::vector<Facet>& facets, const FacetTree& tree,
                           const Tolerance& tolerance) {
    const auto layer_of = [&](Id face) -> Id& { return mesh.faces[face].label.patch; };
    std::vector<Id> taken;  // the layers that a facet cannot be on
    const auto choose_layer = [&](Id face, Id wanted) {
        const Box<Point> around = expanded(from_above(facets[face].box()), tolerance.across);
        taken.clear();
        tree.for_each(
            [&](const Box<Point3>& box) { return boxes_overlap(from_above(box), around) && mesh.afford(2); },
            [&](const NumberedFacet& other) {
                if (layer_of(other.id) != 0 && !may_share_layer(facets[face], other, tolerance))
                    taken.push_back(layer_of(other.id));
            });
        return free_layer(wanted, taken);
    };

    std::vector<Id> seeds(facets.size());
    std::iota(seeds.begin(), seeds.end(), Id{0});
    std::stable_sort(seeds.begin(), seeds.end(),
                     [&](Id a, Id b) { return facets[a].lowest() < facets[b].lowest(); });
    // A heap of a height, a count that keeps equals in order, a face, and its neighbor's layer.
    std::vector<std::tuple<double, Id, Id, Id>> open;
    Id count = 0;
    Id layers = 1;
    for (const Id seed : seeds) {
        open.emplace_back(0, count++, seed, 1);
        while (!open.empty()) {
            std::pop_heap(open.begin(), open.end(), std::greater{});
            const auto [height, order, face, wanted] = open.back();
            open.pop_back();
            if (layer_of(face) != 0) continue;
            layers = greater(layers, layer_of(face) = choose_layer(face, wanted));
            for (const Id edge : edges_of(face)) {
                const Id beyond = face_of(mesh.twin(edge));
                if (mesh.twin(edge) == none || layer_of(beyond) != 0) continue;
                open.emplace_back(facets[beyond].lowest(), count++, beyond, layer_of(face));
                std::push_heap(open.begin(), open.end(), std::greater{});
            }
        }
    }
    return layers;
}

}  // namespace steer::detail::inline STEER_ISA::mesh
