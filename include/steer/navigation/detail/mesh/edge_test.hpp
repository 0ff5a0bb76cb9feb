#pragma once

// Which edges between open faces a search may take a body across.

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include <steer/core/detail/fingerprint.hpp>
#include <steer/navigation/detail/budget.hpp>
#include <steer/navigation/detail/mesh/gaps.hpp>
#include <steer/navigation/detail/mesh/walk.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// What it takes from a budget to look at the barriers around a spot. Under a sloping ceiling, that meets
// dozens of faces.
inline constexpr Budget barrier_work = 24;

// Whether a body has room at any point of an edge. From each point that has none, it goes on to where it
// would be clear of the barrier that it was deepest in.
STEER_RARE inline bool has_room_on(const Walker& walker, Id edge) {
    constexpr int most_steps = 16;
    const auto [from, to, radius] = walker.mesh.segment(edge);
    const Point along = unit(to - from);
    double gone = 0;
    for (int step = 0; step < most_steps && gone <= distance_between(from, to); ++step) {
        double onward = 0;
        for_each_barrier(walker, {face_of(edge), from + along * gone}, walker.with_margin(walker.body_radius),
                         [&](const Barrier& barrier) {
                             const double needed = walker.with_margin(barrier.contact);
                             if (barrier.distance >= needed) return;
                             const Point offset = barrier.toward * barrier.distance;
                             onward = greater(onward,
                                              detail::dot(offset, along) + 1 +
                                                  std::sqrt(square(needed) - square(wedge(along, offset))));
                         });
        if (onward == 0) return true;
        gone += onward;
    }
    return gone <= distance_between(from, to);
}

// Which areas are walls depends on the body, so their gaps only say where to look. Such a gap is an edge
// between two borders, or a chain that is marked with its width. The mark of a gap between walls may hide
// that.
inline bool may_be_pinched_by_area(const Walker& walker, Id edge) {
    const Triangulation& mesh = walker.mesh;
    const Vertex& from = mesh.vertices[mesh.origin(edge)];
    const Vertex& to = mesh.vertices[mesh.target(edge)];
    const double width = 2 * walker.with_margin(walker.body_radius);
    const auto mark = static_cast<double>(mesh.half_edge(edge).gap);
    if (squared(to.at - from.at) >= square(width)) return false;
    if (mark != 0 && -mark < width) return true;
    return (from.is_on_area && (to.is_on_area || to.is_on_wall)) || (to.is_on_area && from.is_on_wall);
}

// For one edge. `EdgeTest` gives the same answers for many.
inline bool fits_across(const Walker& walker, Id edge) {
    return squared_width(walker.mesh, edge) >= square(2 * walker.route_radius()) &&
           (!walker.has_forbidden_areas() || !may_be_pinched_by_area(walker, edge) ||
            has_room_on(walker, edge));
}

// Remembers the answers of `has_room_on` from one search to the next. Under a sloping ceiling there are many
// such edges, and most bodies are of a few sizes.
class RoomMemo {
public:
    void restart(const Walker& walker) {
        constexpr std::size_t size = 1 << 14;
        body_ = {};
        is_used_ = walker.level_fingerprint != 0 && walker.has_low_ceilings() && is_default(walker.filter);
        if (!is_used_) return;
        body_.mix(walker.level_fingerprint, walker.body_radius, walker.headroom);
        answers_.resize(size);
    }

    bool has_room(const Walker& walker, Id edge) {
        if (!is_used_) return has_room_on(walker, edge);
        Fingerprint key = body_;
        key.mix(walker.mesh.label(face_of(edge)).patch, walker.mesh.segment(edge).from,
                walker.mesh.segment(edge).to);
        std::uint64_t& answer = answers_[static_cast<std::size_t>(key.value() >> 32) % answers_.size()];
        if (answer / 2 != key.value() / 2) answer = key.value() / 2 * 2 + (has_room_on(walker, edge) ? 1 : 0);
        return answer % 2 != 0;
    }

private:
    bool is_used_ = false;
    Fingerprint body_;
    std::vector<std::uint64_t> answers_;  // a hash of each question, with the answer in its last bit
};

// It notes which other widths of body would have had the same answers.
class EdgeTest {
public:
    // A search that runs backward asks of each edge whether the body could come in by it.
    void restart(const Walker& walker, bool runs_backward) {
        needed_ = square(2 * walker.route_radius());
        widest_refused_ = -1;
        narrowest_passed_ = unlimited<double>;
        body_radius_ = walker.body_radius;
        has_forbidden_areas_ = walker.has_forbidden_areas();
        has_climb_costs_ = walker.has_climb_costs();
        runs_backward_ = runs_backward;
        work_ = 0;
        memo_.restart(walker);
    }

    bool passes(const Walker& walker, Id edge) {
        const double width = squared_width(walker.mesh, edge);
        if (width < needed_) {
            widest_refused_ = greater(widest_refused_, width);
            return false;
        }
        narrowest_passed_ = lesser(narrowest_passed_, width);
        return !(has_forbidden_areas_ || has_climb_costs_) || passes_filter(walker, edge);
    }

    // What the answers since the last call have taken from a budget, beyond the usual.
    Budget take_work() { return std::exchange(work_, 0); }

    // Changes to another radius, unless that would have changed an answer so far.
    bool adopt(const Walker& walker) {
        const double needed = square(2 * walker.route_radius());
        if (needed <= widest_refused_ || needed > narrowest_passed_ ||
            (has_forbidden_areas_ && walker.body_radius != body_radius_))
            return false;
        needed_ = needed;
        return true;
    }

private:
    [[nodiscard]] STEER_RARE bool passes_filter(const Walker& walker, Id edge) {
        if (has_climb_costs_ && !walker.may_cross(runs_backward_ ? walker.mesh.twin(edge) : edge))
            return false;
        if (!has_forbidden_areas_ || !may_be_pinched_by_area(walker, edge)) return true;
        work_ += barrier_work;  // even if the memo knows, since no result may depend on that
        return memo_.has_room(walker, edge);
    }

    double needed_ = 0;  // these three are squared
    double widest_refused_ = -1;
    double narrowest_passed_ = unlimited<double>;
    double body_radius_ = 0;
    bool has_forbidden_areas_ = false;
    bool has_climb_costs_ = false;
    bool runs_backward_ = false;
    Budget work_ = 0;
    RoomMemo memo_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
