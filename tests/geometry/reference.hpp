#pragma once

// Random shapes, and their signed distances worked out in doubles by other means than the library's.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <variant>

#include <steer/core/random.hpp>
#include <steer/geometry/shapes.hpp>

namespace reference {

template <steer::Vector V>
glm::dvec3 exact(V v) {
    glm::dvec3 result(0);
    for (int i = 0; i < V::length(); ++i) result[i] = static_cast<double>(v[i]);
    return result;
}

template <steer::Vector V>
double gap(const steer::Sphere<V>& sphere, glm::dvec3 point) {
    return glm::distance(point, exact(sphere.center)) - static_cast<double>(sphere.radius);
}

template <steer::Vector V>
double gap(const steer::Plane<V>& plane, glm::dvec3 point) {
    return glm::dot(point - exact(plane.point), glm::normalize(exact(plane.normal)));
}

template <steer::Vector V>
double gap(const steer::Segment<V>& segment, glm::dvec3 point) {
    const glm::dvec3 a = exact(segment.from) - point;
    const glm::dvec3 b = exact(segment.to) - point;
    const bool beside = glm::dot(a, b - a) < 0 && glm::dot(b, b - a) > 0;
    const double distance = beside ? glm::length(glm::cross(a, b)) / glm::distance(a, b)
                                   : std::min(glm::length(a), glm::length(b));
    return distance - static_cast<double>(segment.radius);
}

// From how far the point is past the faces along each axis.
template <steer::Vector V>
double box_gap(glm::dvec3 past) {
    if (steer::Vector2<V>) past.z = -steer::unlimited<double>;
    return glm::length(glm::max(past, 0.0)) + std::min(std::max({past.x, past.y, past.z}), 0.0);
}

template <steer::Vector V>
double gap(const steer::Box<V>& box, glm::dvec3 point) {
    return box_gap<V>(glm::max(exact(box.min) - point, point - exact(box.max)));
}

template <steer::Vector V>
double gap(const steer::OrientedBox<V>& box, glm::dvec3 point) {
    const glm::dvec3 x = glm::normalize(exact(box.facing));
    const glm::dvec3 z = glm::normalize(glm::cross(x, exact(box.up)));
    const glm::dvec3 offset = point - exact(box.center);
    const glm::dvec3 local{glm::dot(offset, x), glm::dot(offset, glm::cross(z, x)), glm::dot(offset, z)};
    return box_gap<V>(glm::abs(local) - exact(box.half_size));
}

// Seen from inside, the outline sweeps a full turn.
template <steer::Vector2 V>
double gap(const steer::Polygon<V>& polygon, glm::dvec3 point) {
    double distance = steer::unlimited<double>;
    double swept = 0;
    for (V from = polygon.points.back(); const V to : polygon.points) {
        distance = std::min(distance, gap(steer::Segment<V>{from, to}, point));
        const glm::dvec3 a = exact(from) - point;
        const glm::dvec3 b = exact(to) - point;
        swept += std::atan2(glm::cross(a, b).z, glm::dot(a, b));
        from = to;
    }
    return std::abs(swept) > 3 ? -distance : distance;
}

template <class... Shapes>
double gap(const std::variant<Shapes...>& shape, glm::dvec3 point) {
    return std::visit([&](const auto& one) { return gap(one, point); }, shape);
}

// Mostly concave, and in either winding.
template <steer::Vector2 V>
steer::Polygon<V> random_star(steer::Random& random, V center) {
    const double step = (random.next() % 2 == 0 ? 2 : -2) * steer::pi<double> / 7;
    steer::Polygon<V> star;
    for (int i = 0; i < 7; ++i) {
        const glm::dvec2 spoke =
            glm::dvec2{std::cos(i * step), std::sin(i * step)} * random.uniform(0.5, 4.0);
        star.points.push_back(center + V(spoke));
    }
    return star;
}

template <steer::Vector V>
steer::Shape<V> random_shape(steer::Random& random, V center) {
    const V size = random.uniform(V(0.25), V(3));
    const V direction = random.direction<V>();
    switch (random.next() % (steer::Vector2<V> ? 8 : 6)) {
        case 0:
            return steer::Sphere<V>{center, size.x};
        case 1:
            return steer::Box<V>{center - size, center + size};
        case 2:
            return steer::OrientedBox<V>{center, size, direction * size.x, random.direction<V>()};
        case 3:
            return steer::Segment<V>{center - direction * size, center + direction * size};
        case 4:
            return steer::Segment<V>{center, center + direction * size.x, size.y};
        case 5:
            return steer::Plane<V>{center, direction * size.x};
        default:
            if constexpr (steer::Vector2<V>) return random_star(random, center);
            return {};
    }
}

}  // namespace reference
