#pragma once

// The edges of a mesh's ground, as nearly straight runs.

#include <algorithm>
#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

#include <steer/baking/detail/rules.hpp>
#include <steer/navigation/detail/mesh/locate.hpp>

namespace steer::detail::inline STEER_ISA::baking {

// Its ground is on its left.
struct Ledge {
    Point from;
    Point to;
    std::vector<Id> edges;

    [[nodiscard]] Point outward() const { return -perpendicular(unit(to - from)); }

    // The spot on its edges that is nearest to a point.
    [[nodiscard]] mesh::Spot spot_near(const mesh::Triangulation& mesh, Point point) const {
        mesh::Spot best;
        for (const Id edge : edges) {
            const Point nearest = mesh::nearest_on(mesh.segment(edge).from, mesh.segment(edge).to, point);
            if (best.face == none || squared(nearest - point) < squared(best.point - point))
                best = {mesh::face_of(edge), nearest};
        }
        return best;
    }
};

inline Id next_on_boundary(const mesh::Triangulation& mesh, Id edge) {
    return mesh.find_around(mesh.target(edge), [&](Id each) { return mesh.twin(each) == none; });
}

// Splits a chain at its farthest corner until each part is within a tolerance of its line.
inline void add_ledges(const mesh::Triangulation& mesh, std::span<const Id> chain, double tolerance,
                       std::vector<Ledge>& ledges) {
    while (!chain.empty()) {
        std::size_t end = chain.size();
        const Point from = mesh.segment(chain[0]).from;
        for (std::size_t farthest = 0; farthest != end;) {
            end = farthest == 0 ? end : farthest;
            farthest = end;
            double most = tolerance;
            for (std::size_t i = 1; i < end; ++i) {
                const Point corner = mesh.segment(chain[i]).from;
                const double away = mesh::distance_between(
                    mesh::nearest_on(from, mesh.segment(chain[end - 1]).to, corner), corner);
                if (away > most) farthest = i;
                most = greater(most, away);
            }
        }
        ledges.push_back({from,
                          mesh.segment(chain[end - 1]).to,
                          {chain.begin(), chain.begin() + static_cast<std::ptrdiff_t>(end)}});
        chain = chain.subspan(end);
    }
}

// Those of the faces in a box.
inline std::vector<Ledge> ledges_in(const mesh::Triangulation& mesh, const Box<Point>& box,
                                    double tolerance) {
    const auto is_own = [&](Id edge) {
        const Id face = mesh::face_of(edge);
        return edge != none && mesh.is_alive(face) && mesh.twin(edge) == none &&
               !mesh.label(face).is_solid() && contains(box, mesh.centroid(face));
    };
    // A chain starts where the boundary comes into the box, or else at a loop's lowest corner, which is a
    // true one.
    std::vector<bool> has_previous(4 * mesh.faces.size());
    std::vector<Id> edges;
    for (Id edge = 0; edge < has_previous.size(); ++edge) {
        if ((edge & 3) == 3 || !is_own(edge)) continue;
        edges.push_back(edge);
        if (const Id after = next_on_boundary(mesh, edge); after != none) has_previous[after] = true;
    }
    const auto key = [&](Id edge) {
        return std::tuple(bool{has_previous[edge]}, mesh.segment(edge).from.x, mesh.segment(edge).from.y,
                          edge);
    };
    std::sort(edges.begin(), edges.end(), [&](Id a, Id b) { return key(a) < key(b); });

    std::vector<Ledge> ledges;
    std::vector<bool> is_done(has_previous.size());
    std::vector<Id> chain;
    for (Id edge : edges) {
        chain.clear();
        for (; is_own(edge) && !is_done[edge]; edge = next_on_boundary(mesh, edge)) {
            is_done[edge] = true;
            chain.push_back(edge);
        }
        add_ledges(mesh, chain, tolerance, ledges);
    }
    return ledges;
}

}  // namespace steer::detail::inline STEER_ISA::baking
