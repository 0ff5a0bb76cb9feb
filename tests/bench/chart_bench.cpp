// Reads the output of other benchmarks from standard input, and prints how many times faster steer was than
// each rival, with default flags. With a file's name as its argument, it also charts that there as an SVG.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "examples/support/drawing/svg.hpp"
#include "examples/support/running/text.hpp"

namespace {

struct Lead {
    std::string workload;
    std::string rival;
    double ratio = 0;
};

// A workload's row for steer comes before those of its rivals. One for `detour_near` replaces that for
// `detour` before it, since the shorter range is the fairer rival.
std::vector<Lead> read_leads() {
    std::vector<Lead> leads;
    std::map<std::string, double> ours;
    for (std::string line; std::getline(std::cin, line);) {
        std::replace(line.begin(), line.end(), ',', ' ');
        std::istringstream row(line);
        std::string workload;
        std::string flags;
        std::string engine;
        double time = 0;
        if (!(row >> workload >> flags >> engine >> time) || flags != "default") continue;
        if (engine == "steer") ours[workload] = time;
        if (engine == "detour_near") {
            std::erase_if(
                leads, [&](const Lead& lead) { return lead.workload == workload && lead.rival == "detour"; });
        }
        if (!engine.starts_with("steer") && ours.contains(workload))
            leads.push_back({workload, engine, time / ours[workload]});
    }
    return leads;
}

// The scale is logarithmic, and each bar starts at a ratio of 1.
sim::Picture chart_of(const std::vector<Lead>& leads) {
    const auto x_of = [](double ratio) { return 10 * std::log10(ratio); };
    const auto bottom = -static_cast<double>(leads.size());
    sim::Picture chart{.view = {{-13, bottom - 1}, {26, 1}}};
    for (const double ratio : {1, 2, 5, 10, 20, 50, 100}) {
        chart.add(sim::line({x_of(ratio), bottom + 0.3}, {x_of(ratio), 0.6}, {sim::colors::gray, 0.4}));
        chart.add(sim::Label{{x_of(ratio) - 0.3, bottom - 0.3}, sim::significant(ratio, 3) + "×"});
    }
    for (double y = 0; const auto& [workload, rival, ratio] : leads) {
        chart.add(sim::Label{{-12.5, y}, std::string(workload).append(" over ").append(rival)});
        chart.add(sim::box({0, y - 0.32}, {x_of(ratio), y + 0.32}, {sim::colors::cyan, 1, true}));
        chart.add(sim::Label{{std::max(x_of(ratio), 0.0) + 0.3, y--},
                             sim::significant(ratio, ratio < 100 ? 2 : 3) + "×"});
    }
    return chart;
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<Lead> leads = read_leads();
    for (const auto& [workload, rival, ratio] : leads)
        std::printf("%s,%s,%.1f\n", workload.c_str(), rival.c_str(), ratio);
    if (leads.empty()) {
        std::fprintf(stderr, "chart: standard input has no benchmark's rows\n");
        return 1;
    }
    if (argc < 2 || std::ofstream(argv[1])
                        << sim::to_svg(chart_of(leads), "times faster, on one thread at -O2") << std::flush)
        return 0;
    std::fprintf(stderr, "chart: the chart could not be written\n");
    return 1;
}
