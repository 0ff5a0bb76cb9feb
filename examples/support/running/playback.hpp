// A scene in progress: it counts the steps, and keeps the trace and the trails up to date.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

#include "examples/support/drawing/trails.hpp"
#include "examples/support/running/scene.hpp"

namespace sim {

class Playback {
public:
    /// A picture shows an even sample of any more agents than this, which bounds an SVG's size.
    static constexpr std::size_t max_markers = 10'000;

    struct Settings {
        std::optional<int> steps{};     ///< Empty for no limit.
        std::ostream* trace = nullptr;  ///< Null for none.
        bool trails = true;             ///< They cost time, which is wasted if no picture is taken.
        bool debug = false;
    };

    /// The scene and the trace must outlive it.
    Playback(const Scene& scene, const Settings& settings);

    /// At the last step, finished, or unable to write the trace.
    [[nodiscard]] bool over() const;

    void step();

    void set_debug(bool debug) { settings_.debug = debug; }

    [[nodiscard]] Picture picture() const;

    /// The step's number and the scene's own figures.
    [[nodiscard]] std::string status() const;

private:
    void record();
    [[nodiscard]] Point flatten(glm::dvec3 point) const;

    const Scene& scene_;
    Settings settings_;
    Trails trails_;
    std::int64_t step_ = 0;
};

}  // namespace sim
