#include "examples/support/running/live.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "examples/support/drawing/paint.hpp"
#include "examples/support/running/terminal.hpp"
#include "examples/support/running/text.hpp"

namespace sim {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Seconds frame_time{1.0 / 30};

/// All of the window but the status line.
glm::ivec2 picture_cells() { return Terminal::size() - glm::ivec2{0, 1}; }

/// See https://no-color.org.
bool wants_color() {
    const char* no_color = std::getenv("NO_COLOR");
    return no_color == nullptr || *no_color == '\0';
}

/// The figures on the left, and on the right the first of the hints that there is room for.
Canvas status_line(int columns, const std::string& status, std::initializer_list<std::string> hints) {
    Canvas row({columns, 1});
    const std::u32string left = printable(status);
    row.write({0, 0}, left, colors::white);
    for (const std::string& hint : hints) {
        const std::u32string right = printable(hint);
        const auto start = columns - std::ssize(right);
        if (start < std::ssize(left) + 2) continue;
        row.write({static_cast<double>(start) * Canvas::dots_per_cell.x, 0}, right, colors::gray);
        break;
    }
    return row;
}

void show(const Scene& scene, const Playback& playback, bool paused) {
    const glm::ivec2 cells = picture_cells();
    std::string own;
    for (const auto& [key, action] : scene.controls) own.append(key).append(" ").append(action).append(", ");
    const Canvas status = status_line(cells.x, (paused ? "paused at " : "") + playback.status(),
                                      {own + "space pauses, q quits", own + "q quits", "q quits"});
    std::vector<std::string> rows = paint(playback.picture(), cells).rows(wants_color());
    rows.push_back(status.rows(wants_color()).front());
    Terminal::show(rows);
}

void pass_on(const Press& press, const Scene& scene, const View& view) {
    const Point point = cell_to_world(press.cell, view, picture_cells());
    const auto drag = [&](Drag::Phase phase) {
        if (scene.on_drag) scene.on_drag({phase, point});
    };
    if (press.key == Key::click) {
        if (scene.on_click && press.cell.y < picture_cells().y) scene.on_click(point);
        drag(Drag::begins);
    } else if (press.key == Key::drag || press.key == Key::release) {
        drag(press.key == Key::drag ? Drag::goes_on : Drag::ends);
    } else if (scene.on_key) {
        scene.on_key(press);
    }
}

}  // namespace

int play_live(const Scene& scene, Playback& playback) {
    Terminal terminal(scene.on_click || scene.on_drag);
    bool paused = false;
    double steps_owed = 0;
    std::chrono::time_point<Clock, Seconds> frame_end = Clock::now();

    while (!playback.over() && Terminal::stop_signal() == 0) {
        for (const Press& press : terminal.presses()) {
            if (press.letter == 'q' || press.letter == 'Q') return 0;
            if (press.letter == ' ') {
                paused = !paused;
            } else {
                pass_on(press, scene, playback.view());
            }
        }

        // Lost time is never made up: a sim that cannot keep pace slows down, and still answers keys.
        frame_end = std::max<decltype(frame_end)>(frame_end, Clock::now() - frame_time) + frame_time;
        if (!paused) steps_owed += frame_time.count() / scene.step_seconds;
        const auto give_up = Clock::now() + frame_time;
        while (steps_owed >= 1 && !playback.over()) {
            playback.step();
            steps_owed = Clock::now() < give_up ? steps_owed - 1 : 0;
        }

        show(scene, playback, paused);
        std::this_thread::sleep_until(frame_end);
    }
    return Terminal::stop_signal();
}

}  // namespace sim
