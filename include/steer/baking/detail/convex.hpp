#pragma once

// Small convex polygons, which need no heap. Their points may carry a height in z.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

#include <steer/baking/detail/rules.hpp>

namespace steer::detail::inline STEER_ISA::baking {

struct Range {
    double low = unlimited<double>;
    double high = -unlimited<double>;

    void include(double value) { *this = {lesser(low, value), greater(high, value)}; }
    void include(const Range& other) { *this = {lesser(low, other.low), greater(high, other.high)}; }
    [[nodiscard]] double size() const { return high - low; }
};

class ConvexPolygon {
public:
    static constexpr std::size_t capacity = 20;

    // Most have few points, so the rest of the array is neither cleared nor copied.
    ConvexPolygon() {}  // NOLINT(modernize-use-equals-default, cppcoreguidelines-pro-type-member-init)
    ConvexPolygon(const ConvexPolygon& other) { *this = other; }
    explicit ConvexPolygon(std::span<const Point3> points) {
        for (const Point3& point : points) add(point);
    }
    explicit ConvexPolygon(const Box<Point>& box) {
        for (const Point corner : mesh::corners_of(box)) add({corner, 0});
    }
    ConvexPolygon& operator=(const ConvexPolygon& other) {
        size_ = other.size_;
        for (std::size_t i = 0; i < size_; ++i) points_[i] = other.points_[i];
        return *this;
    }
    ~ConvexPolygon() = default;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool is_empty() const { return size_ == 0; }
    [[nodiscard]] const Point3* begin() const { return points_.data(); }
    [[nodiscard]] const Point3* end() const { return points_.data() + size_; }
    [[nodiscard]] Point3* begin() { return points_.data(); }
    [[nodiscard]] Point3* end() { return points_.data() + size_; }
    [[nodiscard]] const Point3& operator[](std::size_t i) const { return points_[i]; }

    // A point that has no room is left out, which shaves a little off a shape that is nearly round.
    void add(const Point3& point) {
        if (size_ < capacity) points_[size_++] = point;
    }

    template <std::invocable<Point, Point> Visit>
    void for_each_side(const Visit& visit) const {
        for (std::size_t i = 0, before = size_ - 1; i < size_; before = i++)
            visit(Point(points_[before]), Point(points_[i]));
    }

    // Keeps the part where dot(normal, point) is at least a value. The other part may be wanted too.
    void keep(const Point3& normal, double least, ConvexPolygon* rest = nullptr) {
        std::array<double, capacity> depths;
        std::size_t outside = 0;
        for (std::size_t i = 0; i < size_; ++i) {
            depths[i] = normal.x * points_[i].x + normal.y * points_[i].y + normal.z * points_[i].z - least;
            outside += depths[i] < 0 ? 1U : 0U;
        }
        if (outside == 0) return;
        if (outside < size_) return cut(depths, rest);
        if (rest) *rest = *this;
        size_ = 0;
    }

    void keep_above(double height) { keep({0, 0, 1}, height); }
    void keep_below(double height) { keep({0, 0, -1}, -height); }

    void keep_in(const Box<Point>& box) {
        keep({1, 0, 0}, box.min.x);
        keep({-1, 0, 0}, -box.max.x);
        keep({0, 1, 0}, box.min.y);
        keep({0, -1, 0}, -box.max.y);
    }

    // Takes a counterclockwise window, which grows by a margin.
    void keep_in(const ConvexPolygon& window, double margin) {
        window.for_each_side([&](Point from, Point to) {
            const Point inward = perpendicular(to - from);
            keep({inward, 0}, detail::dot(inward, from) - margin * (std::abs(inward.x) + std::abs(inward.y)));
        });
    }

    [[nodiscard]] Range range_along(glm::length_t axis) const {
        Range range;
        for (const Point3& point : *this) range.include(point[axis]);
        return range;
    }

    [[nodiscard]] Range heights() const { return range_along(2); }

    // These two are as seen from above, and for a counterclockwise one.
    [[nodiscard]] double area() const {
        double twice = 0;
        for_each_side([&](Point from, Point to) { twice += turn(Point(points_[0]), from, to); });
        return twice / 2;
    }

    [[nodiscard]] bool covers(Point point) const {
        bool is_inside = size_ >= 3;
        for_each_side([&](Point from, Point to) { is_inside = is_inside && turn(from, to, point) >= -1e-3; });
        return is_inside;
    }

private:
    STEER_RARE void cut(const std::array<double, capacity>& depths, ConvexPolygon* rest) {
        ConvexPolygon kept;
        for (std::size_t i = 0, before = size_ - 1; i < size_; before = i++) {
            if ((depths[before] < 0) != (depths[i] < 0)) {
                const Point3 crossing = points_[before] + (points_[i] - points_[before]) *
                                                              (depths[before] / (depths[before] - depths[i]));
                kept.add(crossing);
                if (rest) rest->add(crossing);
            }
            if (depths[i] >= 0) kept.add(points_[i]);
            if (depths[i] < 0 && rest) rest->add(points_[i]);
        }
        *this = kept;
    }

    std::size_t size_ = 0;
    std::array<Point3, capacity> points_;
};

// Gathers points, and finds their convex hull from above by Andrew's monotone chain (1979).
class Hull {
public:
    [[nodiscard]] bool is_empty() const { return points_.empty(); }

    void add(Point point) { points_.push_back(point); }

    void add(const ConvexPolygon& polygon) {
        constexpr std::size_t most_points = 512;
        for (const Point3& point : polygon) {
            if (points_.empty() || Point(point) != points_.back()) points_.emplace_back(point);
        }
        if (points_.size() > most_points) drop_inner_points();
    }

    // Grows all that it has so far by a square. Each point takes the corners that its two sides turn past.
    void grow(double reach) {
        drop_inner_points();
        const std::array<Point, 4> corners = mesh::corners_of({Point(-reach), Point(reach)});
        const auto corner_for = [](Point side) -> std::size_t {
            return side.x > 0 && side.y >= 0 ? 1 : side.y > 0 ? 2 : side.x < 0 ? 3 : 0;
        };
        chain_.clear();
        for (std::size_t i = 0, count = points_.size(); i < count; ++i) {
            const std::size_t first = corner_for(points_[i] - points_[(i + count - 1) % count]);
            const std::size_t turns = count == 1 || points_[0] == points_[1]
                                          ? 3
                                          : (corner_for(points_[(i + 1) % count] - points_[i]) - first) % 4;
            for (std::size_t k = 0; k <= turns; ++k) chain_.push_back(points_[i] + corners[(first + k) % 4]);
        }
        points_.swap(chain_);
        settled_ = points_.size() > 2 && chain_.size() > 2 ? points_.size() : 0;
    }

    // Counterclockwise. It starts afresh after this.
    ConvexPolygon take() {
        constexpr std::size_t most_points =
            ConvexPolygon::capacity - 4;  // which leaves room to clip it to a cell
        drop_inner_points();
        while (points_.size() > most_points) drop_flattest_point();
        ConvexPolygon hull;
        for (const Point point : points_) hull.add({point, 0});
        points_.clear();
        settled_ = 0;
        return hull;
    }

private:
    STEER_RARE void drop_inner_points() {
        if (points_.size() < 2 || points_.size() == settled_) return;
        std::sort(points_.begin(), points_.end(),
                  [](Point a, Point b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
        chain_.clear();
        const auto extend = [&](Point point, std::size_t first) {
            while (chain_.size() >= first + 2 && turn(chain_[chain_.size() - 2], chain_.back(), point) <= 1)
                chain_.pop_back();
            chain_.push_back(point);
        };
        for (const Point point : points_) extend(point, 0);
        const std::size_t rightmost = chain_.size() - 1;
        for (std::size_t i = points_.size() - 1; i-- > 0;) extend(points_[i], rightmost);
        chain_.pop_back();
        points_.swap(chain_);
        settled_ = points_.size();
    }

    void drop_flattest_point() {
        const std::size_t count = points_.size();
        const auto loss = [&](std::size_t i) {
            return turn(points_[(i + count - 1) % count], points_[i], points_[(i + 1) % count]);
        };
        std::size_t flattest = 0;
        for (std::size_t i = 1; i < count; ++i) flattest = loss(i) < loss(flattest) ? i : flattest;
        points_.erase(points_.begin() + static_cast<std::ptrdiff_t>(flattest));
    }

    std::vector<Point> points_;
    std::vector<Point> chain_;
    std::size_t settled_ = 0;  // how many of the points are a hull already
};

// The ranges of x and of height that a triangle has within a range of y.
inline std::pair<Range, Range> extent_in_row(const std::array<Point3, 3>& corners, const Range& row) {
    Range along;
    Range heights;
    for (std::size_t i = 0; i < 3; ++i) {
        const bool rises = corners[i].y <= corners[(i + 1) % 3].y;
        const Point3& low = corners[rises ? i : (i + 1) % 3];
        const Point3& high = corners[rises ? (i + 1) % 3 : i];
        if (high.y < row.low || low.y > row.high) continue;
        const auto at = [&](double line) { return low + (high - low) * ((line - low.y) / (high.y - low.y)); };
        for (const Point3& end :
             {low.y < row.low ? at(row.low) : low, high.y > row.high ? at(row.high) : high}) {
            along.include(end.x);
            heights.include(end.z);
        }
    }
    return {along, heights};
}

// Calls visit(square, heights) for the squares of a grid that a triangle touches once it has grown. The
// heights are those that it has in that square's row. The grid's squares go from `first` to `last`.
template <std::invocable<glm::ivec2, const Range&> Visit>
void for_each_square(const std::array<Point3, 3>& corners, double size, double growth, glm::ivec2 first,
                     glm::ivec2 last, const Visit& visit) {
    const auto squares_of = [&](const Range& range, glm::length_t axis) {
        const auto square_at = [&](double at) {
            return static_cast<int>(within(at / size - (first[axis] - 1), 0, last[axis] - first[axis] + 2)) +
                   first[axis] - 1;
        };
        return glm::ivec2(greater(square_at(range.low - growth), first[axis]),
                          lesser(square_at(range.high + growth), last[axis]));
    };
    const glm::ivec2 rows = squares_of(ConvexPolygon(corners).range_along(1), 1);
    for (int y = rows[0]; y <= rows[1]; ++y) {
        const auto [along, heights] = extent_in_row(corners, {y * size - growth, (y + 1) * size + growth});
        const glm::ivec2 columns = squares_of(along, 0);
        for (int x = columns[0]; x <= columns[1]; ++x) visit(glm::ivec2(x, y), heights);
    }
}

}  // namespace steer::detail::inline STEER_ISA::baking
