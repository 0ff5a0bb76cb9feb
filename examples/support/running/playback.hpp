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
        bool trails = true;  ///< They and the view cost time, which is wasted if no picture is taken.
        bool debug = false;
    };

    /// The scene and the trace must outlive it.
    Playback(const Scene& scene, const Settings& settings);

    /// At the last step, finished, or unable to write the trace.
    [[nodiscard]] bool over() const;

    void step();

    void set_debug(bool debug) { settings_.debug = debug; }

    /// The scene's view, or a larger one that has held all agents so far.
    [[nodiscard]] const View& view() const { return view_; }

    /// Only a scene in 3D can keep its depth.
    [[nodiscard]] Picture picture(bool keeps_depth = false) const;

    /// The step's number and the scene's own figures.
    [[nodiscard]] std::string status() const;

private:
    void record();
    void bring_into_view(const Agent& agent);

    const Scene& scene_;
    Settings settings_;
    View view_;
    Trails trails_;
    std::int64_t step_ = 0;
};

}  // namespace sim
