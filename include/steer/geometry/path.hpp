#pragma once

// Paths for vehicles to follow: polylines and cubic splines, parameterized by arc length.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/aggregates.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/core/detail/reset_on_move.hpp>
#include <steer/geometry/detail/spline.hpp>
#include <steer/geometry/shapes.hpp>

namespace steer {

/// The room on each side of a path, looking along it. In 3D the smaller side is the radius of a tube.
template <Real T>
struct PathWidth {
    T left = 0;   ///< The distance to the edge on the side of `perpendicular(tangent)`.
    T right = 0;  ///< The distance to the edge on the other side.
};

/// How a `Path` joins its points, and how wide it is.
template <Real T>
struct PathOptions {
    /// Whether the last point joins the first.
    bool closed = false;
    /// Whether a cubic spline joins the points instead of straight lines. It has no corners, but it swings
    /// wide of the lines and takes more memory.
    bool smooth = false;
    /// The room on each side: no entry for none, one for the whole path, or one for each point.
    std::vector<PathWidth<T>> widths{};
};

/// A line through space, measured by distance along it. It never changes, so any number of followers can
/// share one. A distance past an end stops there on an open path, and goes around on a closed one. Every
/// query gives zero on an empty path, and all but `project` take about constant time.
template <Vector V>
class Path {
    static_assert(detail::may_omit_fields<PathOptions<Scalar<V>>>);

public:
    /// The number type: `float` or `double`.
    using T = Scalar<V>;

    /// An empty path.
    Path() = default;
    /// A path through a list of points in braces. It works as the constructor from a span does.
    Path(std::initializer_list<V> points, const PathOptions<T>& options = {})
        : Path(std::span<const V>(points.begin(), points.size()), options) {}

    /// A path through the points, without any point that repeats the one before it. The path is empty if a
    /// number is not finite, a width is negative, or the count of widths does not fit the points.
    explicit Path(std::span<const V> points, const PathOptions<T>& options = {}) : smooth_(options.smooth) {
        if (!is_valid(points, options.widths)) return;
        const auto width_of = [&](std::size_t i) {
            if (options.widths.empty()) return PathWidth<T>{};
            return options.widths[options.widths.size() == 1 ? 0 : i];
        };
        for (std::size_t i = 0; i < points.size(); ++i) append(points[i], {.width = width_of(i)});
        if (options.closed && !empty()) append(points_.front(), {.width = knots_.front().width});
        closed_ = options.closed && length() > 0;
        if (points_.size() < 2) return;
        if (smooth_) {
            subdivide();
        } else {
            estimate_curvatures();
        }
        index_segments();
    }

    /// Whether the path has no points. A moved-from path is empty.
    [[nodiscard]] bool empty() const { return points_.empty(); }
    /// Whether the path is a loop. A path of no length never is.
    [[nodiscard]] bool closed() const { return closed_; }
    /// The distance from start to end, or once around a loop.
    [[nodiscard]] T length() const { return empty() ? 0 : knots_.back().distance; }

    /// The polyline to draw, which for a spline has many more points than were given. A closed path repeats
    /// its first point at the end.
    [[nodiscard]] std::span<const V> points() const { return points_; }

    /// The same place on the path, as a distance from 0 to the length.
    [[nodiscard]] T normalized(T distance) const {
        if (closed_ && is_finite(distance)) distance -= length() * std::floor(distance / length());
        return distance > 0 ? detail::lesser(distance, length()) : 0;
    }

    /// The position at a distance along the path.
    [[nodiscard]] V point_at(T distance) const {
        if (length() == 0) return empty() ? V(0) : points_[0];
        const auto [i, fraction] = locate(distance);
        return fraction == 1 ? points_[i + 1] : interpolate(points_[i], points_[i + 1], fraction);
    }

    /// The unit direction of the path at a distance along it. It is zero on a path of no length.
    [[nodiscard]] V tangent_at(T distance) const {
        if (length() == 0) return V(0);
        const auto [i, fraction] = locate(distance);
        return unit(smooth_ ? interpolate(knots_[i].tangent, knots_[i + 1].tangent, fraction)
                            : points_[i + 1] - points_[i]);
    }

    /// One over the radius of the bend at a distance along the path. In 2D it is positive to the left. A
    /// polyline's corner is spread over its two segments.
    [[nodiscard]] T curvature_at(T distance) const {
        if (length() == 0) return 0;
        const auto [i, fraction] = locate(distance);
        return interpolate(knots_[i].curvature, knots_[i + 1].curvature, fraction);
    }

    /// The room on each side at a distance along the path.
    [[nodiscard]] PathWidth<T> width_at(T distance) const {
        if (length() == 0) return empty() ? PathWidth<T>{} : knots_[0].width;
        const auto [i, fraction] = locate(distance);
        return interpolate(knots_[i].width, knots_[i + 1].width, fraction);
    }

    /// The distance along the path, between `from` and `to`, at which the path is nearest to the point. A tie
    /// goes to the place nearer `to`, which may be less than `from`. The cost grows with the range.
    [[nodiscard]] T project(Exactly<V> point, T from, T to) const {
        if (length() == 0) return 0;
        // The range as its lower end and its length. On a closed path it covers at most one lap.
        const T low = closed_ ? detail::lesser(from, to) : normalized(detail::lesser(from, to));
        const T asked = closed_ ? std::abs(to - from) : normalized(detail::greater(from, to)) - low;
        const T range = detail::lesser(asked, length());
        const T start = normalized(low);
        // Segments are tried in rising order, so a positive bias gives ties to the later one.
        const T tie_bias = (to >= from ? 1 : -1) * detail::resolution<V>(point);
        T best = 0;
        T least_gap = unlimited<T>;
        T shift = -start;  // turns a knot's distance into one from the start of the range
        for (std::size_t i = locate(start).index; knots_[i].distance + shift <= range; ++i) {
            if (i + 1 == points_.size()) {
                if (!closed_) break;
                i = 0;
                shift += length();
            }
            const T begin = knots_[i].distance + shift;
            const T size = knots_[i + 1].distance - knots_[i].distance;
            const T unclamped = begin + size * detail::share_along<V>(points_[i], points_[i + 1], point);
            const T along = detail::clamped(unclamped, 0, range);
            const V on_path = interpolate(points_[i], points_[i + 1], detail::share(along - begin, size));
            const T gap = magnitude(on_path - point);
            if (gap <= least_gap + tie_bias) best = along;
            least_gap = detail::lesser(least_gap, gap);
        }
        return low + best;
    }

    /// The distance along the whole path at which it is nearest to the point. This tests every segment, so
    /// use it once, to join the path.
    [[nodiscard]] T project(Exactly<V> point) const { return project(point, length(), 0); }

private:
    // What the path knows at each of its points.
    struct Knot {
        T distance = 0;
        T curvature = 0;
        V tangent{0};  // set only on a spline
        PathWidth<T> width{};
    };

    struct Place {
        std::size_t index;  // the segment
        T fraction;         // how far along the segment, from 0 to 1
    };

    template <class Value>
    static Value interpolate(Value a, Value b, T fraction) {
        return a + (b - a) * fraction;
    }

    static PathWidth<T> interpolate(PathWidth<T> a, PathWidth<T> b, T fraction) {
        return {interpolate(a.left, b.left, fraction), interpolate(a.right, b.right, fraction)};
    }

    static bool is_valid(std::span<const V> points, std::span<const PathWidth<T>> widths) {
        const auto is_width = [](PathWidth<T> w) {
            return is_finite(w.left + w.right) && w.left >= 0 && w.right >= 0;
        };
        return detail::all_of(points, [&](V point) { return is_finite(point - points[0]); }) &&
               detail::all_of(widths, is_width) && (widths.size() <= 1 || widths.size() == points.size());
    }

    // The curvature for a unit tangent and a curvature vector. Only in 2D does it have a sign.
    static T curvature_of(V tangent, V bend) {
        if constexpr (Vector2<V>) {
            return wedge(tangent, bend);
        } else {
            return magnitude(bend);
        }
    }

    // Adds a point, unless it is too close to the last one to make the path longer.
    void append(V point, Knot knot) {
        if (!empty()) {
            // The sum is in double, or a long path of short segments would drift.
            const double sum = exact_length_ + static_cast<double>(magnitude(point - points_.back()));
            knot.distance = static_cast<T>(sum);
            if (!(knot.distance > length())) return;
            exact_length_ = sum;
        }
        points_.push_back(point);
        knots_.push_back(knot);
    }

    // Gives each corner of a polyline its angle divided by the mean length of its two segments.
    void estimate_curvatures() {
        const std::size_t last = points_.size() - 1;
        for (std::size_t i = closed_ ? 0 : 1; i < last; ++i) {
            const V in = points_[i] - points_[i == 0 ? last - 1 : i - 1];
            const V out = points_[i + 1] - points_[i];
            const T curvature = 2 * angle_between(in, out) / (magnitude(in) + magnitude(out));
            knots_[i].curvature = curvature_of(in, out) < 0 ? -curvature : curvature;
        }
        knots_[last].curvature = knots_[0].curvature;
    }

    // Replaces the corners with a spline through them, in segments that turn about a degree each.
    void subdivide() {
        constexpr int segments_per_radian = 50;
        const std::vector<V> corners = std::exchange(points_, {});
        const std::vector<Knot> corner_knots = std::exchange(knots_, {});
        exact_length_ = 0;
        const std::size_t distinct = corners.size() - (closed_ ? 1 : 0);  // A loop repeats its first corner.
        const auto slopes = detail::spline_slopes(std::span(corners).first(distinct), closed_);
        for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
            const V chord = corners[i + 1] - corners[i];
            const V end_slope = slopes[(i + 1) % slopes.size()];
            const detail::Cubic<V> span(corners[i], slopes[i], corners[i + 1], end_slope);
            const T turn = angle_between(slopes[i], chord) + angle_between(chord, end_slope);
            const int steps = 1 + static_cast<int>(segments_per_radian * turn);
            for (int step = i == 0 ? 0 : 1; step <= steps; ++step) {
                const T t = static_cast<T>(step) / static_cast<T>(steps);
                const V tangent = unit(span.slope(t), unit(chord));
                append(step == steps ? corners[i + 1] : span.point(t),
                       {0, curvature_of(tangent, span.bend(t)), tangent,
                        interpolate(corner_knots[i].width, corner_knots[i + 1].width, t)});
            }
        }
    }

    // The length is cut into equal buckets, about one for each segment, so that `locate` searches only a few
    // segments.
    [[nodiscard]] std::size_t bucket_of(T distance) const {
        return static_cast<std::size_t>(distance / length() * static_cast<T>(points_.size()));
    }

    void index_segments() {
        for (std::size_t i = 1; i < knots_.size(); ++i)
            first_in_bucket_.resize(bucket_of(knots_[i].distance) + 1, i - 1);
        first_in_bucket_.push_back(knots_.size() - 2);
    }

    // Finds the segment at a distance, by binary search within the distance's bucket.
    [[nodiscard]] Place locate(T distance) const {
        distance = normalized(distance);
        const std::size_t bucket = bucket_of(distance);
        const Knot* next =
            std::upper_bound(&knots_[first_in_bucket_[bucket] + 1], &knots_[first_in_bucket_[bucket + 1] + 1],
                             distance, [](T d, const Knot& knot) { return d < knot.distance; });
        const auto i = static_cast<std::size_t>(next - knots_.data()) - 1;
        return {i, detail::share(distance - knots_[i].distance, next->distance - knots_[i].distance)};
    }

    std::vector<V> points_;
    std::vector<Knot> knots_;                   // one for each point
    std::vector<std::size_t> first_in_bucket_;  // for each bucket, the first segment that reaches it
    double exact_length_ = 0;                   // used only while the path is built
    detail::ResetOnMove<bool> closed_;
    bool smooth_ = false;
};

}  // namespace steer
