#pragma once

// What is above a floor in one cell, from a step's height on. What is lower than any body is solid, and the
// rest is cut into bands of one headroom each.

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include <steer/baking/detail/ground/floor_stack.hpp>

namespace steer::detail::inline STEER_ISA::baking {

struct Band {
    int headroom;
    ConvexPolygon outline;  // it may reach a little past the cell
};

class Overhead {
public:
    Overhead(const Columns& columns, const Rules& rules, WorkMeter& work)
        : columns_(columns), rules_(rules), work_(work) {}

    // Adds all that is solid to a hull. False if one surface alone fills the cell.
    STEER_KERNEL bool add_solids(Id cell, const Floor& floor, Hull& solid) {
        const auto fills_cell = [&](const Piece& piece) {
            return piece.heights.low > floor.heights.high + rules_.highest_step() &&
                   piece.heights.high < floor.heights.low + rules_.min_height &&
                   columns_.surface_of(piece).covers(box_of(cell));
        };
        if (any_of(columns_.pieces[cell], fills_cell)) return false;
        for_each_part(cell, floor, {rules_.highest_step(), rules_.min_height - rules_.slack()},
                      [&](const Surface&, const Surface&, const ConvexPolygon& part) { solid.add(part); });
        solid.grow(wall_growth);
        return true;
    }

    STEER_KERNEL const std::vector<Band>& find_bands(Id cell, const Floor& floor,
                                                     const ConvexPolygon& solid) {
        box_ = box_of(cell);
        bands_.clear();
        parts_.clear();
        order_.clear();
        // Nothing above the lowest ceiling over the whole cell counts.
        double most = rules_.max_height - rules_.slack();
        for (const Piece& piece : columns_.pieces[cell]) {
            if (piece.heights.low > floor.heights.high + rules_.min_height &&
                columns_.surface_of(piece).covers(box_))
                most = lesser(most, piece.heights.high - floor.heights.low + rules_.slack());
        }
        for_each_part(cell, floor, {rules_.min_height - rules_.slack(), most},
                      [&](const Surface& tread, const Surface& surface, const ConvexPolygon& part) {
                          if (is_hidden(part, solid)) return;
                          order_.emplace_back(is_upright(surface), part.heights().low, parts_.size());
                          parts_.push_back({&tread, &surface, part});
                      });
        // A wall above a ceiling's edge then adds nothing.
        std::sort(order_.begin(), order_.end());
        for (const auto& [upright, low, index] : order_) {
            if (work_.afford(8 + 8 * bands_.size()) && !is_hidden(parts_[index].outline, solid))
                add_bands(parts_[index], solid);
        }
        return bands_;
    }

private:
    struct Part {
        const Surface* tread;
        const Surface* surface;
        ConvexPolygon outline;  // with its heights above the tread
    };

    static bool is_upright(const Surface& surface) {
        constexpr double steepest_ceiling = 8;
        return surface.facing == 0 || squared(surface.gradient) > square(steepest_ceiling);
    }

    // Keeps what lies in a range of heights above a surface, and measures its heights from that.
    static void keep_over(ConvexPolygon& part, const Surface& below, const Range& range) {
        for (Point3& point : part)
            point.z -= below.kind == Surface::Kind::steep ? below.height_at(Point(point))
                                                          : below.plane_height_at(Point(point));
        part.keep_above(range.low);
        part.keep_below(range.high);
    }

    // Calls visit(tread, surface, part) for what lies in a range of heights above each tread.
    template <std::invocable<const Surface&, const Surface&, const ConvexPolygon&> Visit>
    void for_each_part(Id cell, const Floor& floor, const Range& range, const Visit& visit) {
        const bool is_flat = floor.heights.size() <= rules_.slack() / 4 || floor.treads.size() == 1;
        const std::span<const Tread> treads(floor.treads.data(), is_flat ? 1 : floor.treads.size());
        work_.afford(columns_.pieces[cell].size());
        for (const Piece& piece : columns_.pieces[cell]) {
            if (piece.heights.high <= floor.heights.low + range.low) break;
            if (piece.heights.low >= floor.heights.high + range.high || !work_.afford(16 * treads.size()))
                continue;
            if (piece.is_walkable && is_among(piece.surface, floor.surfaces)) continue;
            const Surface& surface = columns_.surface_of(piece);
            const ConvexPolygon& in_cell = part_in(cell, piece);
            if (in_cell.is_empty()) continue;
            for (const Tread& tread : treads) {
                const Surface& below = columns_.surfaces[tread.surface];
                ConvexPolygon part = in_cell;
                if (!is_flat) part.keep_in(tread.outline, wall_growth);
                keep_over(part, below, range);
                if (!part.is_empty()) visit(below, surface, part);
            }
        }
    }

    // Each floor of a cell asks for the same ones.
    const ConvexPolygon& part_in(Id cell, const Piece& piece) {
        const auto index = static_cast<std::size_t>(&piece - columns_.pieces[cell].data());
        if (index >= clipped_.size()) clipped_.resize(columns_.pieces[cell].size(), {none, {}});
        auto& [of_cell, part] = clipped_[index];
        if (std::exchange(of_cell, cell) == cell) return part;
        part = ConvexPolygon(columns_.surface_of(piece).corners);
        part.keep_in(expanded(box_of(cell), wall_growth));
        return part;
    }

    // Whether each of its corners is over something that is as low.
    [[nodiscard]] bool is_hidden(const ConvexPolygon& part, const ConvexPolygon& solid) const {
        return all_of(part, [&](const Point3& corner) {
            const Point point = glm::clamp(Point(corner), box_.min, box_.max);
            return solid.covers(point) || any_of(bands_, [&](const Band& band) {
                       return band.headroom <= rules_.headroom_of(corner.z) && band.outline.covers(point);
                   });
        });
    }

    // Under a steep ceiling, one band spans several headrooms, or it would be too narrow to matter.
    void add_bands(const Part& part, const ConvexPolygon& solid) {
        constexpr double least_width = cell_size / 2.0;
        constexpr int widest = 8;
        const Range heights = part.outline.heights();
        const double slope = magnitude(part.surface->gradient - part.tread->gradient);
        int stride = is_upright(*part.surface) ? widest : 1;
        while (stride < widest && stride * rules_.headroom_step() < slope * least_width) stride *= 2;
        Range whole;
        for (const Point3& corner : part.surface->corners)
            whole.include(corner.z - part.tread->height_at(Point(corner)));
        const int least = rules_.headroom_of(greater(lesser(whole.low, heights.low), rules_.min_height));
        const int last = rules_.headroom_of(heights.high);
        for (int headroom = rules_.headroom_of(heights.low) / stride * stride; headroom <= last;
             headroom += stride) {
            ConvexPolygon band = part.outline;
            band.keep_above(headroom * rules_.headroom_step() - 2);
            band.keep_below((headroom + stride) * rules_.headroom_step() - 2);
            if (!is_hidden(band, solid)) add_band(greater(headroom, least), band);
        }
    }

    // It grows by less than a wall does, so that it ends inside one.
    void add_band(int headroom, const ConvexPolygon& outline) {
        auto same = std::find_if(bands_.begin(), bands_.end(),
                                 [&](const Band& band) { return band.headroom == headroom; });
        if (same == bands_.end()) same = bands_.insert(same, {headroom, {}});
        hull_.add(outline);
        hull_.grow(wall_growth / 2);
        hull_.add(same->outline);
        same->outline = hull_.take();
    }

    const Columns& columns_;
    const Rules& rules_;
    WorkMeter& work_;
    Box<Point> box_;
    std::vector<std::pair<Id, ConvexPolygon>> clipped_;  // for each piece, its cell and its part in that
    std::vector<Part> parts_;
    std::vector<std::tuple<bool, double, std::size_t>> order_;
    std::vector<Band> bands_;
    Hull hull_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
