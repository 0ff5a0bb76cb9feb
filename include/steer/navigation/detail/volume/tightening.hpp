#pragma once

// Pulls a route of cells taut, a corner at a time. A corner is dropped if it can be. Otherwise it moves
// inward, and slides along whatever stops its legs. One that is caught on two edges is cut in two.

#include <optional>
#include <vector>

#include <steer/navigation/detail/volume/cells.hpp>

namespace steer::detail::inline STEER_ISA::volume {

struct Tightening {
    std::vector<Point> points{};
    std::size_t corner = 1;
    int round = 0;
    double length_before = 0;  // this round

    void begin() {
        corner = 1;
        round = 0;
        length_before = unlimited<double>;
    }

    [[nodiscard]] double length() const {
        double sum = 0;
        for (std::size_t i = 1; i < points.size(); ++i) sum += magnitude(points[i] - points[i - 1]);
        return sum;
    }
};

template <Vector3 V>
struct Tightener {
    const Cells<V>& cells;
    Tightening& state;
    std::vector<Point>& points = state.points;

    // Works on the next corner. False once the route is taut.
    [[nodiscard]] bool advance() const {
        if (state.corner + 1 >= points.size()) return begin_round();
        const auto at = points.begin() + static_cast<std::ptrdiff_t>(state.corner);
        if (!hit_between(at[-1], at[1])) {
            points.erase(at);
            return true;
        }
        if (state.round > 0) {
            slide_back(at[-1], at[0], at[1]);
            slide_back(at[1], at[0], at[-1]);
            pull_in(at[-1], at[0], at[1]);
            if (const auto cut = state.round > 1 ? cut_corner(at[-1], at[0], at[1]) : std::nullopt) {
                *at = (*cut)[1];
                points.insert(at, (*cut)[0]);
                ++state.corner;
            }
        }
        ++state.corner;
        return true;
    }

private:
    static constexpr int most_rounds = 8;
    static constexpr double least_gain = 0.002;  // of the route's length, for a round or a new corner

    [[nodiscard]] bool begin_round() const {
        const double length = state.length();
        const bool has_gained = length < std::exchange(state.length_before, length) * (1 - least_gain);
        state.corner = 1;
        return ++state.round < most_rounds && points.size() > 2 && (has_gained || state.round <= 2);
    }

    [[nodiscard]] std::optional<Hit<V>> hit_between(Point from, Point to) const {
        cells.budget -= work::long_cast;
        return cells.solids.any_hit({V(from), V(to), cells.radius()});
    }

    static double length_by(Point from, Point corner, Point to) {
        return magnitude(corner - from) + magnitude(to - corner);
    }

    [[nodiscard]] bool gains(Point from, Point corner, Point to, Point tried) const {
        return length_by(from, tried, to) <
               length_by(from, corner, to) - state.length_before * least_gain / 8;
    }

    // Moves a corner along one of its legs, which then stays clear.
    void slide_back(Point from, Point& corner, Point to) const {
        for (const double kept : {0.125, 0.5, 0.75}) {
            const Point tried = rounded<V>(from + (corner - from) * kept);
            if (!gains(from, corner, to, tried)) return;
            if (!hit_between(to, tried)) return void(corner = tried);
        }
    }

    void pull_in(Point from, Point& corner, Point to) const {
        constexpr int most_tries = 6;
        double stride = 0.5;
        Point stopped_by(0);
        Point stopped_before(0);
        for (int tries = 0; tries < most_tries; ++tries) {
            // Along the line that halves the corner, the route shortens fastest.
            const double length = length_by(from, corner, to);
            const Point inward = from + (to - from) * share(magnitude(corner - from), length) - corner;
            const Point tried = rounded<V>(corner + slide_along(inward, stopped_by, stopped_before) * stride);
            if (!gains(from, corner, to, tried)) {
                if (stopped_by == Point(0)) return;
                stopped_by = stopped_before = Point(0);
                stride /= 2;
                continue;
            }
            auto hit = hit_between(from, tried);
            if (!hit) hit = hit_between(to, tried);
            if (!hit) corner = tried;
            if (!hit || stopped_before != Point(0)) {
                stride /= hit ? 2 : 1;
                stopped_by = stopped_before = Point(0);
            } else {
                stopped_before = std::exchange(stopped_by, Point(hit->normal));
            }
        }
    }

    // Two corners in place of one, if that gains enough.
    [[nodiscard]] std::optional<std::array<Point, 2>> cut_corner(Point from, Point corner, Point to) const {
        for (double depth = lesser(magnitude(from - corner), magnitude(to - corner)) / 2;; depth /= 2) {
            const Point first = rounded<V>(corner + unit(from - corner) * depth);
            const Point second = rounded<V>(corner + unit(to - corner) * depth);
            if (!(2 * depth - magnitude(second - first) > state.length_before * least_gain))
                return std::nullopt;
            if (!hit_between(first, second)) return std::array{first, second};
        }
    }
};

}  // namespace steer::detail::inline STEER_ISA::volume
