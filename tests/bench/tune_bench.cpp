// Searches for better values of the crowd's constants, by an evolution strategy with mirrored samples on
// their logarithms. Each round plays a new variation of each scene, so the constants cannot fit any one of
// them. Arguments: the number of rounds, and then the scenes to play. The default is 20 rounds of all.

#define STEER_TUNED inline

#include <array>
#include <cstdio>
#include <string>

#include "tests/support/crowd_variations.hpp"
#include "tests/support/scene_arguments.hpp"

namespace {

namespace tuning = steer::detail::tuning;

struct Constant {
    const char* name;
    float* value;
};

// The others are tolerances, or trade against speed, which this search does not measure.
constexpr std::array constants{Constant{"reaction_time", &tuning::reaction_time},
                               Constant{"closing_time", &tuning::closing_time},
                               Constant{"horizon", &tuning::horizon},
                               Constant{"wall_horizon", &tuning::wall_horizon},
                               Constant{"neighbor_weight", &tuning::neighbor_weight},
                               Constant{"moving_weight", &tuning::moving_weight},
                               Constant{"far_to_go", &tuning::far_to_go},
                               Constant{"firm_weight", &tuning::firm_weight},
                               Constant{"padding", &tuning::padding},
                               Constant{"dense", &tuning::dense},
                               Constant{"keep_right", &tuning::keep_right},
                               Constant{"most_veer", &tuning::most_veer},
                               Constant{"pass_behind", &tuning::pass_behind},
                               Constant{"yield_gap", &tuning::yield_gap},

                               Constant{"yield_margin", &tuning::yield_margin},
                               Constant{"sidestep", &tuning::sidestep},
                               Constant{"moving_speed", &tuning::moving_speed},
                               Constant{"queue_cost", &tuning::queue_cost}};

using Step = std::vector<double>;  // the logarithm of a factor for each constant

// Grows steeply as a scene nears any of its limits, and a little with its turning.
double cost_of(const std::vector<sim::CrowdPlan>& plans) {
    double cost = 0;
    for (const sim::CrowdPlan& plan : plans) {
        const support::Outcome outcome = support::play<glm::vec2>(plan);
        const double strain = std::max(
            {outcome.lateness, outcome.turning / plan.most_turning, outcome.aside / plan.most_aside});
        cost += std::pow(std::min(strain, 1.1), 6) + strain / 4 + (outcome.passes() ? 0 : 0.5) +
                std::log1p(outcome.turning / 100) / 20;
    }
    return cost / static_cast<double>(plans.size());
}

void set_constants(const std::vector<float>& values, const Step& step) {
    for (std::size_t i = 0; i < constants.size(); ++i)
        *constants[i].value = values[i] * static_cast<float>(std::exp(step[i]));
}

// Tries steps around the present values, and moves by their mean, weighted by rank. Returns the median cost.
double improve(const std::vector<sim::CrowdPlan>& plans, steer::Random& random) {
    constexpr std::size_t samples = 16;
    constexpr double spread = 0.4;
    std::vector<float> values;
    values.reserve(constants.size());
    for (const Constant& constant : constants) values.push_back(*constant.value);

    std::vector<std::pair<double, Step>> trials;
    Step step(constants.size());
    for (std::size_t sample = 0; sample < samples; ++sample) {
        for (double& part : step) part = sample % 2 == 0 ? random.uniform(-spread, spread) : -part;
        set_constants(values, step);
        trials.emplace_back(cost_of(plans), step);
    }
    std::sort(trials.begin(), trials.end());
    Step mean(constants.size());
    for (std::size_t rank = 0; rank < samples; ++rank) {
        const double weight = (1 - (2 * static_cast<double>(rank) + 1) / samples) * 2 / samples;
        for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += weight * trials[rank].second[i];
    }
    set_constants(values, mean);
    return trials[samples / 2].first;
}

}  // namespace

int main(int argc, char** argv) {
    const auto arguments = support::read_scene_arguments({argv + 1, argv + argc}, 20);
    if (!arguments) {
        std::fprintf(stderr, "tune: %s\n", arguments.error().c_str());
        return 1;
    }
    steer::Random random{1};
    int variation = 1'000'000;  // beyond those that `./run bench variations` judges by
    for (int round = 1; round <= arguments->count; ++round) {
        std::vector<sim::CrowdPlan> plans;
        for (const auto& [name, plan] : arguments->scenes)
            plans.push_back(support::varied(plan, ++variation));
        const double cost = improve(plans, random);
        for (const auto& [name, value] : constants)
            std::printf("%d,%.3f,%s,%.3g\n", round, cost, name, static_cast<double>(*value));
        std::fflush(stdout);
    }
}
