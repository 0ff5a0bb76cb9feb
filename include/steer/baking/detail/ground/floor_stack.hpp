#pragma once

// Groups the walkable pieces of a cell into floors, from the top down. A floor takes in each piece that shows
// beside it and is within a step of it. So steps and cracks are closed before any outline is drawn.

#include <array>
#include <span>
#include <utility>
#include <vector>

#include <steer/baking/detail/ground/columns.hpp>

namespace steer::detail::inline STEER_ISA::baking {

// The part of a cell in which one surface is on top.
struct Tread {
    Id surface;
    Range heights;
    ConvexPolygon outline;
};

struct Floor {
    Range heights{};
    std::vector<Id> surfaces{};  // with the hidden ones that may poke through
    std::vector<Tread> treads{};
    std::vector<ConvexPolygon> holes{};  // the rest of the cell
};

class FloorStack {
public:
    FloorStack(const Columns& columns, const Rules& rules, WorkMeter& work)
        : columns_(columns), rules_(rules), work_(work) {}

    template <std::invocable<const Floor&> Visit>
    void for_each_floor(Id cell, const Visit& visit) {
        box_ = box_of(cell);
        left_.clear();
        for (const Piece& piece : columns_.pieces[cell]) {
            if (piece.is_walkable) left_.push_back(&piece);
        }
        while (!left_.empty() && work_.afford(left_.size())) {
            floor_.heights = {};
            floor_.surfaces.clear();
            floor_.treads.clear();
            floor_.holes.clear();
            floor_.holes.emplace_back(box_);
            // One that was passed over may join by way of a later one.
            for (std::size_t before = 0; before != left_.size();) {
                before = left_.size();
                std::size_t kept = 0;
                for (const Piece* piece : left_) {
                    if (!take(*piece)) left_[kept++] = piece;
                }
                left_.resize(kept);
            }
            if (!floor_.treads.empty()) visit(floor_);
        }
    }

private:
    static constexpr double least_area = 1;  // anything less is rounding

    // False if it belongs to a lower floor.
    STEER_KERNEL bool take(const Piece& piece) {
        const bool is_first = floor_.treads.empty();
        if (!is_first && piece.heights.high < floor_.heights.low - rules_.highest_step()) return false;
        if ((work_.done += 8 + 8 * floor_.holes.size()) > work_.limit) return true;
        const Surface& surface = columns_.surface_of(piece);
        const ConvexPolygon shown = floor_.holes.empty() ? ConvexPolygon() : part_that_shows(surface);
        if (shown.is_empty()) {
            if (!is_first && piece.heights.high >= floor_.heights.low - rules_.slack())
                floor_.surfaces.push_back(piece.surface);
            return true;
        }
        if (!is_first && !is_within_step(piece, shown)) return false;
        add_tread(piece, shown);
        floor_.holes.swap(rest_);
        return true;
    }

    void add_tread(const Piece& piece, const ConvexPolygon& outline) {
        floor_.heights.include(piece.heights);
        floor_.surfaces.push_back(piece.surface);
        floor_.treads.push_back({piece.surface, piece.heights, outline});
    }

    // It leaves in `rest_` the holes that there would still be.
    ConvexPolygon part_that_shows(const Surface& surface) {
        std::array<std::pair<Point3, double>, 7> borders;  // those that cross the cell
        std::size_t count = 0;
        surface.for_each_border([&](const Point3& normal, double least) {
            const double nearest = normal.x * (normal.x > 0 ? box_.min.x : box_.max.x) +
                                   normal.y * (normal.y > 0 ? box_.min.y : box_.max.y);
            if (nearest < least) borders[count++] = {normal, least};
        });
        rest_.clear();
        if (count == 0 && floor_.holes.size() == 1) return floor_.holes[0];
        ConvexPolygon only;
        for (const ConvexPolygon& hole : floor_.holes) {
            const std::size_t before = rest_.size();
            ConvexPolygon part = hole;
            for (const auto& [normal, least] : std::span(borders).first(count)) {
                ConvexPolygon outside;
                part.keep(normal, least, &outside);
                if (outside.area() >= least_area) rest_.push_back(outside);
            }
            if (part.area() >= least_area) {
                only.is_empty() ? void(only = part) : hull_.add(part);
            } else if (rest_.size() > before + 1) {
                rest_.resize(before);
                rest_.push_back(hole);
            }
        }
        if (hull_.is_empty()) return only;
        hull_.add(only);
        return hull_.take();
    }

    // On a slope, the heights count only where it meets a tread.
    [[nodiscard]] bool is_within_step(const Piece& piece, const ConvexPolygon& shown) const {
        const double depth = floor_.heights.high - piece.heights.low;
        if (depth <= rules_.highest_step()) return true;
        if (depth > rules_.highest_step() + 2 * cell_size * rules_.slope) return false;
        work_.afford(floor_.treads.size() * shown.size());
        return any_of(floor_.treads, [&](const Tread& tread) {
            const Surface& upper = columns_.surfaces[tread.surface];
            return any_of(shown, [&](const Point3& corner) {
                const Point point(corner);
                return upper.holds(point, -1) &&
                       std::abs(upper.height_at(point) - columns_.surface_of(piece).height_at(point)) <=
                           rules_.highest_step();
            });
        });
    }

    const Columns& columns_;
    const Rules& rules_;
    WorkMeter& work_;
    Box<Point> box_;
    std::vector<const Piece*> left_;
    Floor floor_;
    std::vector<ConvexPolygon> rest_;
    Hull hull_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
