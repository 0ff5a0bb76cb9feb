#include "examples/support/running/run.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "examples/support/drawing/paint.hpp"
#include "examples/support/drawing/svg.hpp"
#include "examples/support/running/live.hpp"
#include "examples/support/running/terminal.hpp"

namespace sim {
namespace {

/// The shell's convention: a program that a signal stopped exits with this plus the signal's number.
constexpr int signal_exit_base = 128;

/// True if it worked or, with an empty path, there was nothing to do.
bool open(std::ofstream& file, const std::string& path) {
    if (!path.empty()) file.open(path, std::ios::binary);
    return file.good();
}

/// True if all that was written reached the file.
bool close(std::ofstream& file) {
    if (file.is_open()) file.close();
    return file.good();
}

bool same_file(const std::string& a, const std::string& b) {
    std::error_code missing;
    return std::filesystem::is_regular_file(a, missing) && std::filesystem::equivalent(a, b, missing);
}

/// Plain text, 80 columns wide and as tall as the view's shape asks for.
void print_frame(const Picture& picture) {
    constexpr int columns = 80;
    constexpr double most_rows = 30;
    const Point shape = picture.view.size() / Canvas::dots_per_cell;
    const auto rows = static_cast<int>(std::min(std::ceil(columns * shape.y / shape.x), most_rows));
    for (const std::string& row : paint(picture, {columns, rows}).rows(false)) {
        std::cout << row.substr(0, row.find_last_not_of(' ') + 1) << '\n';
    }
}

}  // namespace

int run(const Options& options, const Scene& scene) {
    const auto cannot_write = [&](const std::string& path) {
        const std::string reason = std::strerror(errno);
        return fail(options.program, "cannot write '" + path + "': " + reason);
    };

    // Both files are opened first, so that a bad path does not cost a whole run.
    std::ofstream trace;
    std::ofstream svg;
    if (!open(trace, options.trace)) return cannot_write(options.trace);
    if (!open(svg, options.svg)) return cannot_write(options.svg);
    if (same_file(options.trace, options.svg))
        return fail(options.program, "--trace and --svg name one file");

    const bool live = !options.headless && has_terminal();
    Playback playback(scene, {.steps = live || options.steps ? options.steps : options.program.default_steps,
                              .trace = trace.is_open() ? &trace : nullptr,
                              .trails = !options.headless || svg.is_open(),
                              .debug = options.debug});
    const int signal = live ? play_live(scene, playback) : 0;
    while (!live && !playback.over()) playback.step();

    const std::string summary = options.program.name + ": " + playback.status();
    if (!close(trace)) return cannot_write(options.trace);
    if (svg.is_open()) svg << to_svg(playback.picture(), summary);
    if (!close(svg)) return cannot_write(options.svg);

    if (!live && !options.headless) print_frame(playback.picture());
    std::cout << to_utf8(printable(summary)) << '\n';
    if (!std::cout.flush()) return cannot_write("standard output");
    return signal == 0 ? 0 : signal_exit_base + signal;
}

}  // namespace sim
