// A drawing that the user makes by dragging, with undo.
#pragma once

#include <utility>
#include <vector>

#include <glm/geometric.hpp>

#include "examples/support/readers/strokes.hpp"
#include "examples/support/running/scene.hpp"

namespace sim {

class Sketch {
public:
    /// Points that are nearer than this to the one before them are left out.
    explicit Sketch(double spacing) : spacing_(spacing) {}

    [[nodiscard]] const Drawing& drawing() const { return drawing_; }

    /// The stroke under the pen. It is empty while the pen is up.
    [[nodiscard]] const Stroke& wet_stroke() const { return wet_; }

    /// True if that finished a stroke. A tap makes none.
    bool drag(const Drag& drag) {
        if (drag.phase == Drag::begins) wet_ = {drag.point};
        if (wet_.empty()) return false;
        if (glm::distance(wet_.back(), drag.point) >= spacing_) wet_.push_back(drag.point);
        if (drag.phase != Drag::ends) return false;
        Stroke stroke = std::exchange(wet_, {});
        if (stroke.size() < 2) return false;
        drawing_.push_back(std::move(stroke));
        return true;
    }

    /// Takes back the last stroke. False if there is none.
    bool undo() {
        if (drawing_.empty()) return false;
        drawing_.pop_back();
        return true;
    }

private:
    double spacing_;
    Drawing drawing_;
    Stroke wet_;
};

}  // namespace sim
