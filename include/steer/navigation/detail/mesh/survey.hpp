#pragma once

// Sizes up the shapes of a level, so that the mesh's tolerances follow its scale in any units. A stray, such
// as a crate that a game has parked far away, changes none of them.

#include <algorithm>
#include <cmath>
#include <vector>

#include <steer/navigation/detail/mesh/lattice.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A shape is a stray if it is farther from all the others than this many times their width.
inline constexpr double stray_widths = 64;

// One that is farther than this many times the usual size is left out of the mesh. Holding it would take a
// lattice that is too coarse for the rest.
inline constexpr double most_sizes_away = 0x1p32;

inline double width_of(const Box<Point>& box) { return largest_component(box.max - box.min); }

// How far the farthest corner of a box is from a point, along either axis.
inline double reach_of(const Box<Point>& box, Point from = Point(0)) {
    return greater(largest_component(box.min - from), largest_component(box.max - from));
}

// The error in a coordinate of this size, in the game's number type.
template <Real T>
double rounding_at(double coordinate) {
    return 4 * static_cast<double>(epsilon<T>) * coordinate;
}

// All is in the world's units.
struct Survey {
    Box<Point> content{};   // around all but the strays
    std::size_t count = 0;  // of the shapes in that
    double usual_size = 0;  // the median, or 0 if none has any size
    double reach = 0;       // from the content to the farthest stray that is not left out

    // The step is fine beside both the level and its shapes, unless a stray calls for more.
    [[nodiscard]] Lattice lattice() const {
        const double width = width_of(content) > 0 ? width_of(content) : 1;
        const double fine = lesser(width * 0x1p-26, usual_size > 0 ? usual_size * 0x1p-20 : width);
        return Lattice::around(center(content), greater(fine, 4 * greater(reach, width) / lattice_limit));
    }

    // A bound on the gaps that are worth finding, on ground of this width. It is no bound at all for up to
    // 128 shapes, and beyond that follows their spacing.
    [[nodiscard]] double widest_gap(double width) const {
        constexpr double spacings = 16;
        constexpr double sizes = 32;
        return greater(spacings * width / std::sqrt(static_cast<double>(greater(count, 1))),
                       sizes * usual_size);
    }
};

// The lower one of two, and 0 of none.
inline double median_of(std::vector<double> values) {
    if (values.empty()) return 0;
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

inline double median_size(const std::vector<Box<Point>>& boxes) {
    std::vector<double> sizes;
    for (const Box<Point>& box : boxes) {
        if (is_finite(width_of(box)) && width_of(box) > 0) sizes.push_back(width_of(box));
    }
    return median_of(std::move(sizes));
}

// Takes a box around each shape. The content grows outward from the one that is nearest to the origin.
inline Survey survey_of(const std::vector<Box<Point>>& boxes) {
    if (boxes.empty()) return {};
    Survey survey{boxes[0], 0, median_size(boxes)};
    for (const Box<Point>& box : boxes) {
        if (reach_of(box) < reach_of(survey.content)) survey.content = box;
    }
    const Point seed = survey.content.min;
    // Shapes of no size give no scale, so none of them is a stray.
    double size = unlimited<double>;
    if (survey.usual_size > 0) size = survey.usual_size;
    for (double radius = 0, width = greater(size, width_of(survey.content)); width > radius / stray_widths;
         width = width_of(survey.content) / 2) {
        radius = is_finite(width) ? stray_widths * width : width;
        survey.count = 0;
        for (const Box<Point>& box : boxes) {
            if (reach_of(box, seed) > radius) continue;
            survey.content = merged(survey.content, box);
            ++survey.count;
        }
        if (survey.count == boxes.size() || !is_finite(radius)) break;
    }
    for (const Box<Point>& box : boxes) {
        const double reach = reach_of(box, center(survey.content));
        if (reach / most_sizes_away <= size) survey.reach = greater(survey.reach, reach);
    }
    return survey;
}

}  // namespace steer::detail::inline STEER_ISA::mesh
