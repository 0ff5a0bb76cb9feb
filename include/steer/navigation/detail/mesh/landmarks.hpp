#pragma once

// How far each vertex is from a few landmarks at the level's ends, around the walls. A way between two points
// is no shorter than their distances from a landmark differ (Goldberg and Harrelson, "Computing the Shortest
// Path: A* Search Meets Graph Theory", 2005). That stays true while walls are added.

#include <array>
#include <cstddef>
#include <vector>

#include <steer/navigation/detail/mesh/locate.hpp>
#include <steer/navigation/detail/mesh/triangulation.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

struct Landmarks {
    static constexpr std::size_t count = 4;
    using Distances = std::array<float, count>;

    std::vector<Distances> by_vertex{};  // empty if there are none

    // Nothing for a vertex that is newer than the landmarks, or is cut off from them.
    [[nodiscard]] const Distances* find(const Triangulation& mesh, Id vertex) const {
        return vertex < by_vertex.size() && mesh.vertices[vertex].is_measured ? &by_vertex[vertex] : nullptr;
    }
};

// Lower bounds on the ways to one spot. Its own distances are only known to lie in ranges.
class LandmarkBound {
public:
    LandmarkBound() = default;

    LandmarkBound(const Landmarks& landmarks, const Triangulation& mesh, const Spot& spot) {
        least_.fill(0);
        most_.fill(far_off);
        for (const Id edge : edges_of(spot.face)) {
            const Landmarks::Distances* distances = landmarks.find(mesh, mesh.origin(edge));
            if (!distances) continue;
            is_known_ = true;
            const auto apart = static_cast<float>(lesser(
                distance_between(mesh.point(mesh.origin(edge)), spot.point), static_cast<double>(far_off)));
            for (std::size_t k = 0; k < Landmarks::count; ++k) {
                least_[k] = greater(least_[k], (*distances)[k] - apart);
                most_[k] = lesser(most_[k], (*distances)[k] + apart);
            }
        }
    }

    [[nodiscard]] bool is_known() const { return is_known_; }

    [[nodiscard]] double from(const Landmarks::Distances* distances) const {
        float bound = 0;
        for (std::size_t k = 0; distances && k < Landmarks::count; ++k)
            bound = greater(bound, greater((*distances)[k] - most_[k], least_[k] - (*distances)[k]));
        return static_cast<double>(bound);
    }

private:
    static constexpr float far_off = 1e30F;

    Landmarks::Distances least_{};
    Landmarks::Distances most_{};
    bool is_known_ = false;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
