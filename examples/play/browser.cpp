// `sim::run` for the browser. It keeps the scene, and page/worker.js then calls the functions below.

#include <emscripten/emscripten.h>

#include <cmath>
#include <utility>

#include "examples/play/draw_list.hpp"
#include "examples/play/page_link.hpp"
#include "examples/play/reports.hpp"
#include "examples/support/running/playback.hpp"
#include "examples/support/running/run.hpp"

namespace {

struct Running {
    const sim::Options& options;
    const sim::Scene& scene;
    std::optional<sim::Playback> playback{std::in_place, scene, sim::Playback::Settings{}};
    std::shared_ptr<const sim::Scenery> scenery{};  ///< What the page has.
    unsigned debug_roles = 0;       ///< All that were drawn so far, so that the legend is steady.
    std::vector<glm::vec3> hits{};  ///< For the next pick.

    // The last answers, which JavaScript copies.
    std::string text{};
    std::vector<float> draw_list{};

    const char* keep(std::string report) {
        text = std::move(report);
        return text.c_str();
    }

    [[nodiscard]] sim::Point to_world(sim::Point pixel, sim::Point canvas_size) const {
        return sim::Viewport(playback->view(), canvas_size).to_world(pixel);
    }
};

Running* running = nullptr;
std::function<std::vector<std::byte>()> download;

}  // namespace

int sim::run(const Options& options, const Scene& scene) {
    Running kept{options, scene};
    running = &kept;
    // This leaves `main` without unwinding its stack, so all that the scene refers to stays alive.
    emscripten_exit_with_live_runtime();
}

// These are JavaScript. page/sim.js gives the module what they use.
// clang-format off
EM_JS(std::size_t, page_corner_count, (), { return Module.corners.length / 3; })
EM_JS(void, page_copy_corners, (glm::vec3* to), { HEAPF32.set(Module.corners, to / 4); })
EM_JS(void, page_show_progress, (float share), { Module.onProgress(share); })
EM_JS(void, page_download, (const std::byte* bytes, std::size_t size), { Module.onDownload(HEAPU8.slice(bytes, bytes + size)); })
// clang-format on

std::vector<glm::vec3> play::given_corners() {
    std::vector<glm::vec3> corners(page_corner_count());
    page_copy_corners(corners.data());
    return corners;
}

void play::show_progress(float share) { page_show_progress(share); }

void play::offer_download(std::function<std::vector<std::byte>()> bytes) { download = std::move(bytes); }

extern "C" {

/// Empty if the sim ended before it had a scene.
EMSCRIPTEN_KEEPALIVE const char* play_describe() {
    return running ? running->keep(play::describe(running->options, running->scene)) : "";
}

EMSCRIPTEN_KEEPALIVE const char* play_panel() { return running->keep(play::describe(running->scene.panel)); }

EMSCRIPTEN_KEEPALIVE const char* play_state() {
    return running->keep(play::describe(running->scene, *running->playback, running->debug_roles));
}

EMSCRIPTEN_KEEPALIVE bool play_is_over() { return running->playback->over(); }

EMSCRIPTEN_KEEPALIVE void play_step() { running->playback->step(); }

EMSCRIPTEN_KEEPALIVE void play_repeat() {
    running->scene.repeat();
    running->playback.emplace(running->scene, sim::Playback::Settings{});
}

/// Draws for a canvas of this size, or in 3D. Returns the length of the list at `play_draw_list`.
EMSCRIPTEN_KEEPALIVE std::size_t play_draw(double width, double height, bool debug, bool in_3d) {
    running->playback->set_debug(debug);
    const sim::Picture picture = running->playback->picture(in_3d);
    running->debug_roles = debug ? running->debug_roles | picture.debug_roles : 0;
    const bool has_new_scenery = std::exchange(running->scenery, picture.scenery) != picture.scenery;
    running->draw_list = picture.keeps_depth ? play::to_solid_list(picture, has_new_scenery)
                                             : play::to_draw_list(picture, {width, height});
    return running->draw_list.size();
}

EMSCRIPTEN_KEEPALIVE const float* play_draw_list() { return running->draw_list.data(); }

EMSCRIPTEN_KEEPALIVE void play_click(double x, double y, double width, double height) {
    if (running->scene.on_click) running->scene.on_click(running->to_world({x, y}, {width, height}));
}

EMSCRIPTEN_KEEPALIVE void play_drag(sim::Drag::Phase phase, double x, double y, double width, double height) {
    if (running->scene.on_drag) running->scene.on_drag({phase, running->to_world({x, y}, {width, height})});
}

EMSCRIPTEN_KEEPALIVE void play_add_hit(float x, float y, float z) { running->hits.emplace_back(x, y, z); }

EMSCRIPTEN_KEEPALIVE void play_pick() {
    if (running->scene.on_pick) running->scene.on_pick(running->hits);
    running->hits.clear();
}

EMSCRIPTEN_KEEPALIVE void play_letter(const char* letter) {
    if (running->scene.on_key) running->scene.on_key({.letter = *letter});
}

EMSCRIPTEN_KEEPALIVE void play_stick(int x, int y) {
    if (running->scene.on_key) running->scene.on_key({.key = sim::Key::stick, .stick = {x, y}});
}

/// The value must be in the knob's range. NaN puts the knob back.
EMSCRIPTEN_KEEPALIVE void play_turn(const char* name, double value) {
    for (const sim::Knob& knob : running->scene.panel.knobs) {
        if (knob.name == name) knob.set(std::isnan(value) ? std::nullopt : std::optional(value));
    }
}

EMSCRIPTEN_KEEPALIVE void play_download() {
    const std::vector<std::byte> bytes = download();
    page_download(bytes.data(), bytes.size());
}

}  // extern "C"
