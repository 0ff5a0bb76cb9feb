// `sim::run` for the browser. It keeps the scene, and page/worker.js then calls the functions below.

#include <emscripten/emscripten.h>

#include <algorithm>
#include <cmath>

#include "examples/play/draw_list.hpp"
#include "examples/play/reports.hpp"
#include "examples/support/running/playback.hpp"
#include "examples/support/running/run.hpp"

namespace {

struct Running {
    const sim::Options& options;
    const sim::Scene& scene;
    sim::Playback playback{scene, {}};
    std::string text{};  ///< The last report, which JavaScript copies.
    std::vector<float> draw_list{};

    const char* keep(std::string report) {
        text = std::move(report);
        return text.c_str();
    }
};

Running* running = nullptr;

}  // namespace

int sim::run(const Options& options, const Scene& scene) {
    Running kept{options, scene};
    running = &kept;
    // This leaves `main` without unwinding its stack, so all that the scene refers to stays alive.
    emscripten_exit_with_live_runtime();
}

extern "C" {

/// Empty if the sim ended before it had a scene.
EMSCRIPTEN_KEEPALIVE const char* play_describe() {
    return running ? running->keep(play::describe(running->options, running->scene)) : "";
}

EMSCRIPTEN_KEEPALIVE const char* play_panel() { return running->keep(play::describe(running->scene.panel)); }

EMSCRIPTEN_KEEPALIVE const char* play_status() { return running->keep(running->playback.status()); }

EMSCRIPTEN_KEEPALIVE bool play_is_over() { return running->playback.over(); }

EMSCRIPTEN_KEEPALIVE void play_step() { running->playback.step(); }

/// Draws for a canvas of this size. Returns the length of the list at `play_draw_list`.
EMSCRIPTEN_KEEPALIVE std::size_t play_draw(double width, double height, bool debug) {
    const sim::Scene& scene = running->scene;
    running->playback.set_debug(debug);
    sim::Picture picture = running->playback.picture();
    sim::DebugSink sink{.picture = picture, .camera = scene.camera};
    if (debug && scene.panel.debug) scene.panel.debug(sink);
    running->draw_list = play::to_draw_list(picture, {width, height});
    return running->draw_list.size();
}

EMSCRIPTEN_KEEPALIVE const float* play_draw_list() { return running->draw_list.data(); }

EMSCRIPTEN_KEEPALIVE void play_click(double x, double y, double width, double height) {
    const sim::Scene& scene = running->scene;
    if (scene.on_click) scene.on_click(sim::Viewport(scene.view, {width, height}).to_world({x, y}));
}

/// Takes the bytes that a terminal would send.
EMSCRIPTEN_KEEPALIVE void play_keys(const char* typed) {
    if (!running->scene.on_key) return;
    std::string bytes = typed;
    for (const sim::Press& press : sim::take_presses(bytes)) running->scene.on_key(press);
}

/// The value is held to the knob's range. NaN puts the knob back.
EMSCRIPTEN_KEEPALIVE void play_turn(const char* name, double value) {
    for (const sim::Knob& knob : running->scene.panel.knobs) {
        if (knob.name != name) continue;
        const double held = std::clamp(value, knob.range.low, knob.range.high);
        knob.set(std::isnan(value) ? std::nullopt : std::optional(held));
    }
}

}  // extern "C"
