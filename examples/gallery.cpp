// Gallery: each behavior by itself, as in docs/gallery.md. The scenes are tables in gallery/.

#include "examples/gallery/exhibits.hpp"
#include "examples/gallery/stage.hpp"

int main(int argc, char** argv) {
    std::vector<std::string> names;
    for (const gallery::Exhibit& exhibit : gallery::exhibits(0)) names.push_back(exhibit.name);
    std::string behavior = "arrive";
    std::string folder;
    sim::Options options = sim::parse_options(
        argc, argv, {"gallery", "Shows one behavior at a time."},
        {sim::flag("behavior", behavior, names, "the one to show"),
         sim::flag("pictures", folder, "instead, write NAME.svg for every behavior into this folder")});
    if (!folder.empty() && !(options.svg.empty() && options.trace.empty()))
        return sim::fail(options.program, "--pictures names its own files, and takes no --svg or --trace");

    for (const gallery::Exhibit& exhibit : gallery::exhibits(options.seed)) {
        if (!folder.empty()) {
            options.headless = true;
            options.svg = folder + "/" + exhibit.name + ".svg";
        } else if (exhibit.name != behavior) {
            continue;
        }
        if (const int status = gallery::play(options, exhibit); status != 0) return status;
    }
    return 0;
}
