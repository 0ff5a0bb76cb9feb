#pragma once

// Flood fills over the faces: the ground that a body can reach, and the nearest spot where it can stand.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/core/random.hpp>
#include <steer/geometry/detail/linear_program.hpp>
#include <steer/navigation/detail/mesh/edge_test.hpp>
#include <steer/navigation/detail/mesh/face_set.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

inline bool stands_clear(const Walker& walker, const Spot& spot) {
    bool is_clear = walker.is_open(spot.face);
    const auto test = [&](const Barrier& barrier) {
        is_clear = is_clear && barrier.distance >= walker.with_margin(barrier.contact);
    };
    if (is_clear) for_each_barrier(walker, spot, walker.with_margin(largest_contact(walker)), test);
    return is_clear;
}

// Finds the spot nearest to a target at which a body stands clear of the walls.
class StandingSearch {
public:
    // The nearest to a spot, wherever that is. A spot inside a wall may come out on any side of it.
    std::optional<Spot> around(const Walker& walker, const Spot& spot) {
        restart(walker);
        if (stands_clear(walker, spot)) return spot;
        const auto crosses = [&](Id edge) { return !walker.is_open(spot.face) || !walker.is_closed(edge); };
        return spread_from(walker, spot, crosses, [](Id) { return true; });
    }

    // The same for a body that is on the spot. One that is wedged in a gap cannot squeeze through, so it
    // backs out. Between two gaps that routes refuse, it leaves by the wider.
    std::optional<Spot> for_body_on(const Walker& walker, const Spot& spot) {
        restart(walker);
        if (stands_clear(walker, spot)) return spot;
        const auto is_on_own_side = [&](Id face) { return seen_.contains(face); };
        for (double opened = unlimited<double>; walker.is_open(spot.face) && opened > 0 && tries_left_ > 0;) {
            double widest_refused = 0;
            const auto crosses = [&](Id edge) {
                if (walker.is_closed(edge)) return false;
                if (gap_at(walker.mesh, edge) >= opened || fits_across(walker, edge)) return true;
                widest_refused = greater(widest_refused, gap_at(walker.mesh, edge));
                return false;
            };
            if (const auto found = spread_from(walker, spot, crosses, is_on_own_side)) return found;
            opened = widest_refused;
        }
        return around(walker, spot);
    }

    // The nearest to a spot, across any walls, that is in none of these faces.
    std::optional<Spot> outside(const Walker& walker, const Spot& spot, const FaceSet& faces) {
        restart(walker);
        return spread_from(
            walker, spot, [](Id) { return true; }, [&](Id face) { return !faces.contains(face); });
    }

    // To search among faces of your own: call `begin`, `add_candidate` for each, and then `best_in`.
    void begin(Point target, double height) {
        target_ = target;
        height_ = height;
        queue_.clear();
    }

    void add_candidate(const Walker& walker, Id face) {
        const Spot nearest{face, nearest_in(walker.mesh.corners(face), target_)};
        queue_.emplace_back(squared_miss(walker, nearest), face);
        std::push_heap(queue_.begin(), queue_.end(), std::greater{});
    }

    std::optional<Spot> best_in(const Walker& walker, const FaceSet& faces) {
        restart(walker);
        return best(
            walker, [](Id) {}, [&](Id face) { return faces.contains(face); });
    }

    // What the last search has taken from a budget.
    [[nodiscard]] Budget work() const { return 2 * barrier_work * (most_tries - tries_left_); }

private:
    static constexpr int most_tries = 256;  // bounds the work for a body that fits nowhere

    // The width of the gap that an edge is, or is a part of.
    static double gap_at(const Triangulation& mesh, Id edge) {
        const auto marked = static_cast<double>(std::abs(mesh.half_edge(edge).gap));
        return marked > 0 ? marked : distance_between(mesh.segment(edge).from, mesh.segment(edge).to);
    }

    // Even a search that needs no memory reserves it, so that no later one allocates.
    void restart(const Walker& walker) {
        tries_left_ = most_tries;
        reserve_for_search(queue_, barriers_);
        seen_.restart(walker.mesh.faces.size());
    }

    // It goes over each edge that it `crosses`, and takes a spot in any face that it `accepts`.
    template <std::predicate<Id> Crosses, std::predicate<Id> Accepts>
    std::optional<Spot> spread_from(const Walker& walker, const Spot& spot, const Crosses& crosses,
                                    const Accepts& accepts) {
        const Triangulation& mesh = walker.mesh;
        begin(spot.point, walker.level.surface.height(spot));
        seen_.restart(mesh.faces.size());
        seen_.insert(spot.face);
        add_candidate(walker, spot.face);
        const auto spread = [&](Id face) {
            for (const Id edge : edges_of(face)) {
                if (mesh.twin(edge) == none || !crosses(edge)) continue;
                if (seen_.insert(face_of(mesh.twin(edge)))) add_candidate(walker, face_of(mesh.twin(edge)));
            }
        };
        return best(walker, spread, accepts);
    }

    [[nodiscard]] double squared_miss(const Walker& walker, const Spot& spot) const {
        return squared(spot.point - target_) + square(walker.level.surface.height(spot) - height_);
    }

    // Tries the faces from the nearest on, until none is left that could be better.
    template <std::invocable<Id> Spread, std::predicate<Id> Accepts>
    std::optional<Spot> best(const Walker& walker, const Spread& spread, const Accepts& accepts) {
        std::optional<Spot> found;
        while (!queue_.empty() && tries_left_ > 0) {
            std::pop_heap(queue_.begin(), queue_.end(), std::greater{});
            const auto [least_miss, face] = queue_.back();
            queue_.pop_back();
            if (found && least_miss >= squared_miss(walker, *found)) break;
            spread(face);
            if (!walker.is_open(face) || !accepts(face)) continue;
            --tries_left_;
            const auto spot = stand_near(walker, face, accepts);
            if (spot && (!found || squared_miss(walker, *spot) < squared_miss(walker, *found))) found = spot;
        }
        return found;
    }

    // Starts just inside the face, at its nearest point. In a tight corner it starts ever nearer to the
    // middle.
    template <std::predicate<Id> Accepts>
    std::optional<Spot> stand_near(const Walker& walker, Id face, const Accepts& accepts) {
        const double radius = walker.with_margin(largest_contact(walker));
        const Point nearest = nearest_in(walker.mesh.corners(face), target_);
        const Point inward = walker.mesh.centroid(face) - nearest;
        for (double inset = radius;; inset *= 4) {
            const Spot inside{face, nearest + limited(inward, inset)};
            const auto spot = approach(walker, inside, inset + radius);
            if (spot && accepts(spot->face)) return spot;
            // No wall stops it at a slope that it may not take.
            if (spot && walker.has_climb_costs() && stands_clear(walker, inside)) return inside;
            if (!(square(inset) < squared(inward))) return std::nullopt;
        }
    }

    // Moves toward the target by at most `reach` in each round. The walls nearby are taken as straight lines,
    // which errs on the safe side, so more rounds let it slide around a corner.
    std::optional<Spot> approach(const Walker& walker, Spot spot, double reach) {
        constexpr int rounds = 6;
        const double spare =
            walker.level.rounding / 2;  // so that it still stands clear in the game's numbers
        const double radius = walker.with_margin(largest_contact(walker));
        for (int round = 0; round < rounds; ++round) {
            barriers_.clear();
            for_each_barrier(walker, spot, reach + radius,
                             [&](const Barrier& barrier) { barriers_.push_back(barrier); });
            const auto all_planes = [&](const auto& test) {
                return all_of(barriers_, [&](const Barrier& barrier) {
                    return test(barrier.toward,
                                barrier.distance - walker.with_margin(barrier.contact) - spare);
                });
            };
            const auto move =
                solve_linear_program(target_ - spot.point, DiscDomain<Point>{Point(0), reach}, all_planes);
            if (!move) return round == 0 ? std::nullopt : std::optional(spot);
            spot = slide(walker, spot, spot.point + *move);
            if (squared(*move) < square(radius / 1000)) break;
            reach = 2 * radius;
        }
        return spot;
    }

    int tries_left_ = 0;
    Point target_{0};
    double height_ = 0;
    std::vector<std::pair<double, Id>> queue_;  // a heap of faces, by their least squared distance
    std::vector<Barrier> barriers_;
    FaceSet seen_;
};

// The faces that a body can reach from one face, by way of links too. Run backward, it finds those from which
// the body can reach that face.
class Flood {
public:
    void begin(const Walker& walker, Id face, bool runs_backward = false) {
        runs_backward_ = runs_backward;
        reached_.restart(walker.mesh.faces.size());
        reached_.insert(face);
        done_ = 0;
        edges_.restart(walker, runs_backward);
    }

    [[nodiscard]] bool is_done() const { return done_ >= reached_.faces().size(); }
    [[nodiscard]] const FaceSet& reached() const { return reached_; }

    // What the last step has taken from a budget.
    Budget take_work() { return 1 + edges_.take_work(); }

    // Spreads from the next face to the neighbors that `accepts` takes, and returns that face.
    template <std::predicate<Id> Accepts>
    Id step(const Walker& walker, const Accepts& accepts) {
        const Id face = reached_.faces()[done_++];
        const auto reach = [&](Id other) {
            if (!reached_.contains(other) && walker.is_open(other) && accepts(other)) reached_.insert(other);
        };
        for (const Id edge : edges_of(face)) {
            if (!walker.is_closed(edge) && edges_.passes(walker, edge))
                reach(face_of(walker.mesh.twin(edge)));
        }
        walker.level.for_each_link_end(face, [&](Id end) {
            if (walker.may_enter(runs_backward_ ? end ^ 1 : end)) reach(walker.level.link_end(end ^ 1).face);
        });
        return face;
    }

private:
    FaceSet reached_;
    std::size_t done_ = 0;
    EdgeTest edges_;
    bool runs_backward_ = false;
};

// Draws spots evenly from the ground that a body can reach within a circle, by rejection sampling.
class Sampler {
public:
    std::optional<Spot> draw(const Walker& walker, Id start, Point center, double reach, Random& random) {
        constexpr int most_tries = 512;
        const Triangulation& mesh = walker.mesh;
        const auto is_in_reach = [&](Point point) { return squared(point - center) <= square(reach); };
        flood_.begin(walker, start);
        while (!flood_.is_done())
            flood_.step(walker, [&](Id face) { return is_in_reach(nearest_in(mesh.corners(face), center)); });

        // Each face is sampled over the part of its bounding box that is in reach.
        const auto box_of = [&](Id face) {
            const Box<Point> box = box_around(mesh.corners(face));
            return Box<Point>{glm::clamp(box.min, center - reach, center + reach),
                              glm::clamp(box.max, center - reach, center + reach)};
        };
        const std::vector<Id>& faces = flood_.reached().faces();
        sums_.clear();
        for (double sum = 0; const Id face : faces) {
            const Point size = box_of(face).max - box_of(face).min;
            sums_.push_back(sum += size.x * size.y);
        }
        for (int tries = 0; tries < most_tries; ++tries) {
            const auto drawn =
                std::lower_bound(sums_.begin(), sums_.end() - 1, random.uniform(0.0, sums_.back()));
            const Id face = faces[static_cast<std::size_t>(drawn - sums_.begin())];
            const Spot spot{face, random.uniform(box_of(face).min, box_of(face).max)};
            if (is_in_reach(spot.point) && nearest_in(mesh.corners(face), spot.point) == spot.point &&
                stands_clear(walker, spot))
                return spot;
        }
        return std::nullopt;
    }

private:
    Flood flood_;
    std::vector<double> sums_;  // of the boxes' areas, up to each face
};

}  // namespace steer::detail::inline STEER_ISA::mesh
