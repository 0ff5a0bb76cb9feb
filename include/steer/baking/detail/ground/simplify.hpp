#pragma once

// Takes the needless points out of a loop, after Douglas and Peucker (1973). A side may cut much farther into
// the good ground on its left than into what is on its right.

#include <cstddef>
#include <utility>
#include <vector>

#include <steer/baking/detail/ground/borders.hpp>

namespace steer::detail::inline STEER_ISA::baking {

class Simplifier {
public:
    // `loss` is how far a side may cut into the good ground.
    Simplifier(const Loop& loop, double loss) : loop_(loop), loss_(loss) {}

    // It is empty if nothing is left of it. Portals stay just as they are, since the other side has them too.
    Loop simplified() {
        std::vector<std::size_t> fixed;
        for (std::size_t i = 0; i < loop_.size(); ++i) {
            if (is_fixed(i)) fixed.push_back(i);
        }
        if (fixed.empty()) fixed.push_back(0);
        for (std::size_t i = 0; i < fixed.size(); ++i)
            split(fixed[i], i + 1 < fixed.size() ? fixed[i + 1] : fixed[0] + loop_.size());

        // A split need not be at a true corner, so each point gets a second look.
        Loop result;
        std::size_t last = kept_.back();
        for (std::size_t i = 0; i < kept_.size(); ++i) {
            const std::size_t at = kept_[i] + loop_.size();
            const std::size_t after =
                i + 1 < kept_.size() ? kept_[i + 1] + loop_.size() : first_kept_ + loop_.size();
            if (!is_fixed(at) && after - last < loop_.size() && worst_between(last, after) == after) continue;
            if (result.empty()) first_kept_ = at;
            result.push_back(corner(at));
            last = at;
        }
        sharpen(result);
        return result.size() >= 3 ? result : Loop{};
    }

private:
    static constexpr double gain = wall_growth / 2;  // how far a side may cut into what is on its right

    [[nodiscard]] const Corner& corner(std::size_t i) const { return loop_[i % loop_.size()]; }

    [[nodiscard]] bool is_fixed(std::size_t i) const {
        const Corner& before = corner(i + loop_.size() - 1);
        return before.starts_portal != corner(i).starts_portal ||
               (before.starts_portal && turn(before.point, corner(i).point, corner(i + 1).point) != 0);
    }

    // The point between two that is farthest from their line, or the second if all are near enough. No body
    // gets far into a dent that is narrower than a cell.
    [[nodiscard]] std::size_t worst_between(std::size_t first, std::size_t last) const {
        const Point from = corner(first).point;
        const Point to = corner(last).point;
        const double loss = squared(to - from) <= cell_area / 4 && from != to ? cell_size : loss_;
        std::pair<double, std::size_t> worst{0, last};
        bool is_off = false;
        for (std::size_t i = first + 1; i < last; ++i) {
            const Point point = corner(i).point;
            const double away = squared(mesh::nearest_on(from, to, point) - point);
            is_off = is_off || away > square(turn(from, to, point) < 0 ? loss : gain);
            if (away > worst.first) worst = {away, i};
        }
        return is_off ? worst.second : last;
    }

    // Replaces a short side between two corners that jut into the good ground by the point where its
    // neighbors would meet.
    void sharpen(Loop& loop) const {
        for (std::size_t i = 0; i < loop.size() && loop.size() > 4;) {
            const auto at = [&](std::size_t ahead) -> Corner& { return loop[(i + ahead) % loop.size()]; };
            const Point in = at(1).point - at(0).point;
            const Point side = at(2).point - at(1).point;
            const Point out = at(3).point - at(2).point;
            const bool juts = wedge(in, side) < 0 && wedge(side, out) < 0 && wedge(in, out) < 0;
            const Point tip = juts ? at(1).point + in * (wedge(side, out) / wedge(in, out)) : at(1).point;
            if (!juts || at(0).starts_portal || at(1).starts_portal || at(2).starts_portal ||
                squared(side) > cell_area / 16 ||
                mesh::distance_between(mesh::nearest_on(at(1).point, at(2).point, tip), tip) > loss_ / 2) {
                ++i;
                continue;
            }
            at(1).point = mesh::snapped(tip);
            loop.erase(loop.begin() + static_cast<std::ptrdiff_t>((i + 2) % loop.size()));
        }
    }

    // Keeps the first, and those before the last that are needed.
    void split(std::size_t first, std::size_t last) {
        ends_.assign(1, last);
        while (!ends_.empty()) {
            const std::size_t worst = worst_between(first, ends_.back());
            if (worst != ends_.back()) {
                ends_.push_back(worst);
                continue;
            }
            kept_.push_back(std::exchange(first, worst));
            ends_.pop_back();
        }
    }

    const Loop& loop_;
    double loss_;
    std::vector<std::size_t> kept_;  // these go on counting past the loop's end
    std::size_t first_kept_ = 0;
    std::vector<std::size_t> ends_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
