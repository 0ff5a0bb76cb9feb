#include "examples/support/running/playback.hpp"

#include <algorithm>
#include <ostream>

#include <glm/common.hpp>

#include "examples/support/running/trace.hpp"

namespace sim {
namespace {

/// No agent crosses a quarter of the view in one step, unless it wraps.
double jump_length(const View& view) { return std::min(view.size().x, view.size().y) / 4; }

}  // namespace

Playback::Playback(const Scene& scene, const Settings& settings)
    : scene_(scene),
      settings_(settings),
      view_(scene.view),
      trails_(scene.trail_steps, jump_length(scene.view)) {
    record();
}

bool Playback::over() const {
    return (settings_.steps && step_ >= *settings_.steps) || (scene_.finished && scene_.finished()) ||
           (settings_.trace != nullptr && settings_.trace->fail());
}

void Playback::step() {
    scene_.step();
    ++step_;
    record();
}

Picture Playback::picture(bool keeps_depth) const {
    Picture result{.view = view_, .keeps_depth = keeps_depth && scene_.space};
    if (scene_.space) result.camera = scene_.space->camera;
    if (scene_.draw) scene_.draw(result);
    trails_.draw(result);
    const std::vector<Agent> agents = scene_.agents();
    const std::size_t shown = std::min(agents.size(), max_markers);
    for (std::size_t i = 0; i < shown; ++i) {
        const Agent& each = agents[i * agents.size() / shown];
        result.add(Figure{each.position, each.heading, each.radius, each.height, each.color});
    }
    DebugSink sink{result};
    if (settings_.debug && scene_.debug) scene_.debug(sink);
    return result;
}

std::string Playback::status() const { return "step " + std::to_string(step_) + ", " + scene_.status(); }

void Playback::record() {
    if (settings_.trace == nullptr && !settings_.trails) return;
    const std::vector<Agent> agents = scene_.agents();
    if (settings_.trace != nullptr)
        write_trace(*settings_.trace, step_, agents, scene_.space.has_value(), scene_.has_headings);
    if (!settings_.trails) return;

    std::vector<Trails::Head> heads;
    heads.reserve(agents.size());
    for (const Agent& each : agents) {
        heads.push_back({each.id, each.position, each.color});
        if (!scene_.holds_view) bring_into_view(each);
    }
    trails_.record(heads);
}

void Playback::bring_into_view(const Agent& agent) {
    const Point center = scene_.space ? project(agent.position, scene_.space->camera) : Point(agent.position);
    if (!is_finite(center)) return;
    view_.low = glm::min(view_.low, center - 2 * agent.radius);
    view_.high = glm::max(view_.high, center + 2 * agent.radius);
}

}  // namespace sim
