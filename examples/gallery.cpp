// Gallery: each behavior by itself, as in docs/gallery.md. The scenes are tables in gallery/.

#include "examples/gallery/basics.hpp"
#include "examples/gallery/bodies.hpp"
#include "examples/gallery/company.hpp"
#include "examples/gallery/tactics.hpp"
#include "examples/gallery/worlds.hpp"

namespace {

std::vector<gallery::Exhibit> exhibits(std::uint64_t seed) {
    std::vector<gallery::Exhibit> all;
    for (const auto& table : {gallery::going(), gallery::roaming(seed), gallery::avoiding(),
                              gallery::flocking(), gallery::tactics(), gallery::bodies(), gallery::worlds()})
        all.insert(all.end(), table.begin(), table.end());
    return all;
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<std::string> names;
    for (const gallery::Exhibit& exhibit : exhibits(0)) names.push_back(exhibit.name);
    std::string behavior = "arrive";
    std::string folder;
    sim::Options options = sim::parse_options(
        argc, argv, {"gallery", "Shows one behavior at a time."},
        {sim::flag("behavior", behavior, names, "the one to show"),
         sim::flag("pictures", folder, "instead, write NAME.svg for every behavior into this folder")});
    if (!folder.empty() && !(options.svg.empty() && options.trace.empty()))
        return sim::fail(options.program, "--pictures names its own files, and takes no --svg or --trace");

    for (const gallery::Exhibit& exhibit : exhibits(options.seed)) {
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
