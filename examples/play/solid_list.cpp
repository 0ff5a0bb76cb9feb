#include <glm/geometric.hpp>

#include "examples/play/draw_list.hpp"

namespace play {
namespace {

using sim::Position;

template <class Point>
std::vector<double> coordinates_of(const std::vector<Point>& points) {
    std::vector<double> numbers;
    for (const Position point : points) numbers.insert(numbers.end(), {point.x, point.y, point.z});
    return numbers;
}

struct SolidLister {
    std::vector<float>& list;
    Position up;

    void add(Item item, const sim::Style& style, Position middle, Position axis, Position half_size) const {
        add_item(list, item, style, coordinates_of<Position>({middle, glm::normalize(axis), half_size}));
    }

    void operator()(const sim::Wire& wire) const {
        add_item(list, Item::wire, wire.style, coordinates_of(wire.points));
    }

    void operator()(const sim::Ball& ball) const {
        add(Item::ball, ball.style, ball.center, up, Position(ball.radius));
    }

    void operator()(const sim::Block& block) const {
        const auto& [low, high] = block.bounds;
        add(Item::block, block.style, (low + high) / 2.0, {0, 1, 0}, (high - low) / 2.0);
    }

    void operator()(const sim::Capsule& capsule) const {
        const auto& [from, to, radius, style] = capsule;
        add(Item::rod, style, (from + to) / 2.0, to - from, {radius, glm::distance(from, to) / 2, radius});
        for (const Position& end : {from, to}) (*this)(sim::Ball{end, radius, style});
    }

    // One who flies is a cone, and one who stands is a post with a nose.
    void operator()(const sim::Figure& figure) const {
        const auto& [position, heading, radius, height, color] = figure;
        const sim::Style style{.color = color, .filled = true};
        if (height == 0)
            return add(Item::cone, style, position, heading == Position(0) ? up : heading,
                       radius * Position(0.6, 1, 0.6));
        add(Item::rod, style, position + up * (height / 2), up, {radius, height / 2, radius});
        add(Item::cone, style, position + up * (0.8 * height) + glm::normalize(heading) * (1.2 * radius),
            heading, Position(radius / 3));
    }
};

}  // namespace

std::vector<float> to_solid_list(const sim::Picture& picture, bool with_scenery) {
    std::vector<float> list;
    if (with_scenery) {
        for (const sim::Sheet& sheet : *picture.scenery)
            add_item(list, Item::sheet, sheet.style, coordinates_of(sheet.corners));
    }
    const SolidLister lister{list, picture.camera->y_up ? Position(0, 1, 0) : Position(0, 0, 1)};
    for (const sim::Solid& solid : picture.solids) std::visit(lister, solid);
    return list;
}

}  // namespace play
