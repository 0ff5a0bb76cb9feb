// The level sim's own map: a camp, woods, a marsh, a river with two bridges, and a walled town.
#pragma once

#include <array>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/geometry/shapes.hpp>

#include "examples/support/drawing/picture.hpp"

namespace level::town {

using V = glm::vec2;
using Box = steer::Box<V>;
using Polygon = steer::Polygon<V>;

inline constexpr V size{128, 72};
inline const Box camp{{2, 16}, {28, 56}};  ///< Free of obstacles.
inline constexpr V market{107, 36};

inline Polygon marsh() { return {{{42, 26}, {53, 24}, {58, 33}, {56, 46}, {46, 47}, {40, 37}}}; }

/// The bridges are the gaps between its three parts.
inline std::array<Polygon, 3> river() {
    return {Polygon{{{62, 0}, {69, 0}, {71, 14}, {64, 14}}},
            Polygon{{{64, 19}, {71, 19}, {69, 34}, {72, 51}, {65, 51}, {62, 34}}},
            Polygon{{{65, 56}, {72, 56}, {70, 72}, {63, 72}}}};
}

inline void add_walled_town(std::vector<steer::Shape<V>>& shapes) {
    // The walls leave a gate to the west, one to the north, and a door to the south that only footmen fit.
    for (const Box wall :
         {Box{{87, 12}, {88.5F, 33}}, Box{{87, 39}, {88.5F, 60}}, Box{{87, 58.5F}, {103, 60}},
          Box{{108, 58.5F}, {124, 60}}, Box{{122.5F, 12}, {124, 60}}, Box{{87, 12}, {104, 13.5F}},
          Box{{105.2F, 12}, {124, 13.5F}}})
        shapes.emplace_back(wall);
    for (const V tower : {V(88, 13), V(88, 59), V(123, 13), V(123, 59)})
        shapes.emplace_back(steer::Circle<V>{tower, 2.5F});
    for (const V house : {V(95, 20), V(95, 27), V(95, 45), V(96, 52), V(110, 19), V(117, 22), V(116, 51)}) {
        const V facing = steer::unit(market - house);
        shapes.emplace_back(steer::OrientedBox<V>{house, {1.8F, 2.4F}, facing});
    }
}

inline std::vector<steer::Shape<V>> obstacles() {
    using Wall = steer::Segment<V>;
    std::vector<steer::Shape<V>> shapes{Wall{{0, 0}, {size.x, 0}}, Wall{{size.x, 0}, size},
                                        Wall{size, {0, size.y}}, Wall{{0, size.y}, {0, 0}}};
    for (const Polygon& water : river()) shapes.emplace_back(water);
    shapes.emplace_back(Polygon{{{76, 24}, {81, 22}, {82, 28}, {78, 31}}});  // rocks
    shapes.emplace_back(Polygon{{{32, 32}, {36, 34}, {35, 41}, {31, 39}}});
    add_walled_town(shapes);

    steer::Random random{3};  // the same woods for any --seed
    for (const Box woods : {Box{{30, 3}, {56, 15}}, Box{{30, 58}, {58, 69}}}) {
        for (int i = 0; i < 9; ++i) {
            const V tree = random.uniform(woods.min, woods.max);
            shapes.emplace_back(steer::Circle<V>{tree, random.uniform(0.8F, 1.6F)});
        }
    }
    return shapes;
}

/// The colors that tell water and marsh from stone.
inline void draw(sim::Picture& picture) {
    const auto paint = [&](const Polygon& area, sim::Style style) {
        picture.add(sim::Polygon{{area.points.begin(), area.points.end()}, style});
    };
    paint(marsh(), {.color = sim::colors::green, .opacity = 0.15, .filled = true, .svg_only = true});
    paint(marsh(), {sim::colors::green, 0.4});
    for (const Polygon& water : river()) paint(water, {sim::colors::blue, 0.45, true});
}

}  // namespace level::town
