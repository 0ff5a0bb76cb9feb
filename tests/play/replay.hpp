// Checks that a compiled snippet moves everyone just as the exhibit does that it was shown for.
#pragma once

#include <array>
#include <iostream>

#include "examples/gallery/exhibits.hpp"
#include "examples/gallery/stage.hpp"

namespace snippets {

/// How far along its range each knob is. The first setting moves none, and the last needs all of a float's
/// digits.
inline constexpr std::array<std::optional<double>, 4> shares{std::nullopt, 0.0, 1.0, 4.0 / 7};

inline gallery::Exhibit turned(gallery::Exhibit exhibit, std::size_t setting) {
    if (const auto share = shares.at(setting)) {
        for (const sim::Knob& knob : gallery::knobs_of(exhibit))
            knob.set(std::lerp(knob.range.low, knob.range.high, *share));
    }
    return exhibit;
}

/// Every position and facing, at every step.
inline std::vector<glm::dvec3> course_of(const gallery::Exhibit& exhibit) {
    std::vector<glm::dvec3> course;
    for (gallery::Stage stage(exhibit); !stage.finished();) {
        stage.step();
        for (const sim::Agent& agent : stage.agents())
            course.insert(course.end(), {agent.position, agent.heading});
    }
    return course;
}

/// `use_snippet` replaces the code of an exhibit whose knobs have not moved. Returns the number of failures.
inline int replay(std::size_t index, std::size_t setting, void (*use_snippet)(gallery::Exhibit&)) {
    static const std::vector<gallery::Exhibit> all = gallery::exhibits(1);
    gallery::Exhibit pasted = all.at(index);
    use_snippet(pasted);
    if (course_of(pasted) == course_of(turned(all[index], setting))) return 0;
    std::cerr << pasted.name << ": at setting " << setting << ", the snippet differs from what runs\n";
    return 1;
}

}  // namespace snippets
