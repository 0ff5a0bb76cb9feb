#include "examples/support/drawing/picture.hpp"

#include <glm/geometric.hpp>

namespace sim {
namespace {

/// Draws a solid as an outline, which hides nothing.
struct Flattener {
    Picture& picture;

    static Style outline(const Style& style) { return {style.color, style.opacity}; }

    void operator()(const Wire& wire) const {
        Polyline flat{.style = wire.style};
        for (const Position& point : wire.points) flat.points.push_back(picture.flatten(point));
        picture.add(std::move(flat));
    }

    void operator()(const Ball& ball) const {
        picture.add(Circle{picture.flatten(ball.center), ball.radius, outline(ball.style)});
    }

    void operator()(const Block& block) const { (*this)(wire_box(block.bounds, outline(block.style))); }

    void operator()(const Capsule& capsule) const {
        for (const Position& end : {capsule.from, capsule.to})
            (*this)(Ball{end, capsule.radius, capsule.style});
        const Point from = picture.flatten(capsule.from);
        const Point to = picture.flatten(capsule.to);
        if (from == to) return;
        const Point along = glm::normalize(to - from) * capsule.radius;
        for (const Point shift : {Point(-along.y, along.x), Point(along.y, -along.x)})
            picture.add(line(from + shift, to + shift, outline(capsule.style)));
    }

    void operator()(const Figure& figure) const {
        picture.add(Marker{picture.flatten(figure.position), picture.flatten(figure.heading), figure.radius,
                           figure.color});
    }
};

}  // namespace

void Picture::add(Solid solid) {
    if (keeps_depth) {
        solids.push_back(std::move(solid));
    } else {
        std::visit(Flattener{*this}, solid);
    }
}

Wire wire_box(const Bounds& bounds, Style style) {
    Wire edges{.style = style};
    // One stroke, which has to retrace three edges.
    for (const int corner : {0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4})
        edges.points.push_back(bounds.corner(corner));
    return edges;
}

}  // namespace sim
