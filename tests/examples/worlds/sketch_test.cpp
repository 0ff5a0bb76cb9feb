#include "examples/support/worlds/sketch.hpp"

#include <doctest/doctest.h>

TEST_CASE("a sketch keeps strokes and not taps, and takes them back one by one") {
    using sim::Drag;
    sim::Sketch sketch(1);
    CHECK_FALSE(sketch.drag({Drag::ends, {9, 9}}));  // the press was elsewhere
    sketch.drag({Drag::begins, {0, 0}});
    CHECK_FALSE(sketch.drag({Drag::ends, {0.5, 0}}));
    for (const double y : {1, 2}) {
        sketch.drag({Drag::begins, {0, y}});
        sketch.drag({Drag::goes_on, {0.5, y}});
        sketch.drag({Drag::goes_on, {2, y}});
        CHECK(sketch.wet_stroke().size() == 2);
        CHECK(sketch.drag({Drag::ends, {4, y}}));
    }
    CHECK(sketch.undo());
    CHECK(sketch.drawing() == sim::Drawing{{{0, 1}, {2, 1}, {4, 1}}});
    CHECK(sketch.undo());
    CHECK_FALSE(sketch.undo());
}
