// Plays each of a crowd's scenes in many variations, and says how many pass. Arguments: the number of
// variations, and then the scenes. The default is 20 of each that is built in.

#include <cstdio>

#include "tests/support/crowd_variations.hpp"
#include "tests/support/scene_arguments.hpp"

namespace {

struct Tally {
    int runs = 0;
    int passed = 0;
    int on_time = 0;
    int finished = 0;  // within twice the deadline
    double lateness = 0;
    double worst_lateness = 0;
    double turning = 0;
    double overlap = 0;

    void add(const support::Outcome& outcome) {
        ++runs;
        passed += outcome.passes() ? 1 : 0;
        on_time += outcome.lateness <= 1 ? 1 : 0;
        finished += outcome.lateness <= 2 ? 1 : 0;
        lateness += outcome.lateness;
        worst_lateness = std::max(worst_lateness, outcome.lateness);
        turning += outcome.turning;
        overlap = std::max(overlap, outcome.overlap);
    }

    void print(const std::string& name) const {
        std::printf("%s,%d,%d,%d,%d,%.2f,%.2f,%.0f,%.2f\n", name.c_str(), runs, passed, on_time, finished,
                    lateness / runs, worst_lateness, turning / runs, 100 * overlap);
        std::fflush(stdout);
    }
};

}  // namespace

int main(int argc, char** argv) {
    const auto arguments = support::read_scene_arguments({argv + 1, argv + argc}, 20);
    if (!arguments) {
        std::fprintf(stderr, "variations: %s\n", arguments.error().c_str());
        return 1;
    }
    Tally all;
    for (const auto& [name, plan] : arguments->scenes) {
        Tally own;
        for (int variation = 0; variation < arguments->count; ++variation) {
            const support::Outcome outcome = support::play_variation(plan, variation);
            own.add(outcome);
            all.add(outcome);
        }
        own.print(name);
    }
    all.print("all");
}
