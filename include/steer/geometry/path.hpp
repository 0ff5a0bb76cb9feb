#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include <steer/geometry/detail/spline.hpp>
#include <steer/geometry/shapes.hpp>

namespace steer {

// The room on each side of a path, seen along it. In 3D the smaller is the radius of a tube.
template <Real T>
struct PathWidth {
    T left = 0;  // toward `perpendicular(tangent)`
    T right = 0;
};

template <Real T>
struct PathOptions {
    bool closed = false;                 // the last point joins the first
    bool smooth = false;                 // a spline through the points rather than straight lines
    std::vector<PathWidth<T>> widths{};  // none, one for the whole path, or one for each point
};

// A line through space, measured by distance along it. It never changes, so any number of followers can share
// one. Distances past the end stop there on an open path and go round on a closed one.
template <Vector V>
class Path {
public:
    using T = Scalar<V>;

    Path() = default;
    Path(std::initializer_list<V> points, const PathOptions<T>& options = {})
        : Path(std::span<const V>(points.begin(), points.size()), options) {}

    // Repeated points are dropped. It is empty if a number is not finite or the widths do not fit the points.
    explicit Path(std::span<const V> points, const PathOptions<T>& options = {}) : smooth_(options.smooth) {
        if (!is_valid(points, options.widths)) return;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const bool each = options.widths.size() > 1;
            append(points[i],
                   {.width = options.widths.empty() ? PathWidth<T>{} : options.widths[each ? i : 0]});
        }
        if (options.closed && !empty()) append(points_.front(), {.width = knots_.front().width});
        closed_ = options.closed && length() > 0;
        if (points_.size() < 2) return;
        smooth_ ? subdivide() : estimate_bends();
        index_segments();
    }

    [[nodiscard]] bool empty() const { return points_.empty(); }
    [[nodiscard]] bool closed() const { return closed_; }
    [[nodiscard]] T length() const { return empty() ? 0 : knots_.back().distance; }

    // The polyline to draw. A closed one repeats its first point.
    [[nodiscard]] std::span<const V> points() const { return points_; }

    // The same place, as a distance from 0 to the length.
    [[nodiscard]] T normalized(T distance) const {
        if (closed_ && is_finite(distance)) distance -= length() * std::floor(distance / length());
        return distance > 0 ? detail::lesser(distance, length()) : 0;
    }

    // These take constant time. All are zero on an empty path.
    [[nodiscard]] V point_at(T distance) const {
        if (length() == 0) return empty() ? V(0) : points_[0];
        const auto [i, share] = locate(distance);
        return share == 1 ? points_[i + 1] : mix(points_[i], points_[i + 1], share);
    }

    [[nodiscard]] V tangent_at(T distance) const {
        if (length() == 0) return V(0);
        const auto [i, share] = locate(distance);
        return unit(smooth_ ? mix(knots_[i].tangent, knots_[i + 1].tangent, share)
                            : points_[i + 1] - points_[i]);
    }

    // One over the bend's radius, in 2D positive to the left. A polyline's corner is spread over its two
    // sides.
    [[nodiscard]] T curvature_at(T distance) const {
        if (length() == 0) return 0;
        const auto [i, share] = locate(distance);
        return mix(knots_[i].curvature, knots_[i + 1].curvature, share);
    }

    [[nodiscard]] PathWidth<T> width_at(T distance) const {
        if (length() == 0) return empty() ? PathWidth<T>{} : knots_[0].width;
        const auto [i, share] = locate(distance);
        return mix(knots_[i].width, knots_[i + 1].width, share);
    }

    // The distance along the path, between `from` and `to`, at which it is nearest to the point. Of two that
    // are equally near it is the one nearer `to`, which may be less than `from`. The cost follows the range.
    [[nodiscard]] T project(V point, T from, T to) const {
        if (length() == 0) return 0;
        const T low = closed_ ? detail::lesser(from, to) : normalized(detail::lesser(from, to));
        const T span = detail::lesser(
            closed_ ? std::abs(to - from) : normalized(detail::greater(from, to)) - low, length());
        const T start = normalized(low);
        const T tie = (to >= from ? 1 : -1) * detail::resolution(point);
        T best = 0;
        T least = unlimited<T>;
        T lap = -start;  // turns a knot's distance into one from the start of the range
        for (std::size_t i = locate(start).index; knots_[i].distance + lap <= span; ++i) {
            if (i + 1 == points_.size()) {
                if (!closed_) break;
                i = 0;
                lap += length();
            }
            const T begin = knots_[i].distance + lap;
            const T size = knots_[i + 1].distance - knots_[i].distance;
            const T along = detail::clamped(
                begin + size * detail::share_along(points_[i], points_[i + 1], point), 0, span);
            const T gap =
                magnitude(mix(points_[i], points_[i + 1], detail::share(along - begin, size)) - point);
            if (gap <= least + tie) best = along;
            least = detail::lesser(least, gap);
        }
        return low + best;
    }

    // Over the whole path. Followers use it once, to join.
    [[nodiscard]] T project(V point) const { return project(point, length(), 0); }

private:
    struct Knot {
        T distance = 0;
        T curvature = 0;
        V tangent{0};  // of a spline
        PathWidth<T> width{};
    };

    struct Place {
        std::size_t index;  // of the segment
        T share;            // of the way along it
    };

    template <class Value>
    static Value mix(Value a, Value b, T share) {
        return a + (b - a) * share;
    }

    static PathWidth<T> mix(PathWidth<T> a, PathWidth<T> b, T share) {
        return {mix(a.left, b.left, share), mix(a.right, b.right, share)};
    }

    static bool is_valid(std::span<const V> points, std::span<const PathWidth<T>> widths) {
        const auto is_width = [](PathWidth<T> w) {
            return is_finite(w.left + w.right) && w.left >= 0 && w.right >= 0;
        };
        return std::all_of(points.begin(), points.end(),
                           [&](V point) { return is_finite(point - points[0]); }) &&
               std::all_of(widths.begin(), widths.end(), is_width) &&
               (widths.size() <= 1 || widths.size() == points.size());
    }

    static T curvature_of(V tangent, V bend) {
        if constexpr (Vector2<V>) {
            return wedge(tangent, bend);
        } else {
            return magnitude(bend);
        }
    }

    void append(V point, Knot knot) {
        if (!empty()) {
            // Summed in double, or a long path of short segments would drift.
            const double sum = exact_length_ + static_cast<double>(magnitude(point - points_.back()));
            knot.distance = static_cast<T>(sum);
            if (!(knot.distance > length())) return;
            exact_length_ = sum;
        }
        points_.push_back(point);
        knots_.push_back(knot);
    }

    void estimate_bends() {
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
        const std::vector<V> corners = std::exchange(points_, {});
        const std::vector<Knot> given = std::exchange(knots_, {});
        exact_length_ = 0;
        const auto slopes =
            detail::spline_slopes(std::span(corners).first(corners.size() - (closed_ ? 1 : 0)), closed_);
        for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
            const V chord = corners[i + 1] - corners[i];
            const V end_slope = slopes[(i + 1) % slopes.size()];
            const detail::Cubic<V> span(corners[i], slopes[i], corners[i + 1], end_slope);
            const int steps =
                1 +
                static_cast<int>(50 * (angle_between(slopes[i], chord) + angle_between(chord, end_slope)));
            for (int step = i == 0 ? 0 : 1; step <= steps; ++step) {
                const T t = static_cast<T>(step) / static_cast<T>(steps);
                const V tangent = unit(span.slope(t), unit(chord));
                append(step == steps ? corners[i + 1] : span.point(t),
                       {0, curvature_of(tangent, span.bend(t)), tangent,
                        mix(given[i].width, given[i + 1].width, t)});
            }
        }
    }

    // Cuts the length into as many equal buckets as there are segments.
    [[nodiscard]] std::size_t bucket_of(T distance) const {
        return static_cast<std::size_t>(distance / length() * static_cast<T>(points_.size()));
    }

    void index_segments() {
        for (std::size_t i = 1; i < knots_.size(); ++i)
            first_in_bucket_.resize(bucket_of(knots_[i].distance) + 1, i - 1);
        first_in_bucket_.push_back(knots_.size() - 2);
    }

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
    std::vector<Knot> knots_;  // one for each point
    std::vector<std::size_t> first_in_bucket_;
    double exact_length_ = 0;
    bool closed_ = false;
    bool smooth_ = false;
};

}  // namespace steer
