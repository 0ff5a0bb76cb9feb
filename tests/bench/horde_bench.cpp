// 10,000 soft agents chase a quarry, against the loop that a game would write in plain glm. Both must move
// well. The other figures go to standard error.

#include <numeric>

#include "examples/support/worlds/crowd_run.hpp"
#include "examples/support/worlds/onslaught.hpp"
#include "tests/support/horde_scene.hpp"
#include "tests/support/race.hpp"

namespace {

using V = glm::vec2;
using Bodies = std::vector<steer::Vehicle<V>>;

constexpr int agent_count = 10'000;
constexpr int step_count = 900;

V quarry_at(const sim::CrowdPlan& plan, int step) {
    return V(plan.quarry->outward_at(step * plan.dt) * plan.quarry->orbit);
}

struct SteerHorde {
    sim::CrowdRun<V> run;

    void step() { run.step(); }

    [[nodiscard]] Bodies bodies() const {
        Bodies all;
        for (std::size_t i = 0; i < run.handles.size(); ++i) all.push_back(*run.vehicle(i));
        return all;
    }
};

// Seek, and then passes that each move both of a pair by a tenth of their overlap.
class PushApart {
public:
    PushApart(const sim::CrowdPlan& plan, int passes) : plan_(plan), passes_(passes) {
        for (const auto& [body, goal] : plan.walkers)
            units_.push_back({V(body.position), V(0), static_cast<float>(body.radius),
                              static_cast<float>(body.max_speed)});
        for (const auto& shape : plan.obstacles) {
            const auto [center, radius] = std::get<steer::Circle<glm::dvec2>>(shape);
            pillars_.emplace_back(center, radius);
        }
    }

    void step() {
        constexpr float response_time = 0.5F;  // with less, one pass is too few
        const auto dt = static_cast<float>(plan_.dt);
        const V quarry = quarry_at(plan_, steps_++);
        sort();
        for (std::size_t at = 0; at < order_.size(); ++at) {
            const Unit& unit = units_[order_[at]];
            const V wanted = glm::normalize(quarry - unit.position) * unit.speed;
            discs_[at] = {
                unit.position + (unit.velocity + (wanted - unit.velocity) * (dt / response_time)) * dt,
                unit.radius};
        }
        for (int pass = 0; pass < passes_; ++pass) push();
        for (std::size_t at = 0; at < order_.size(); ++at) {
            const Unit& unit = units_[order_[at]];
            const V move = V(discs_[at]) - unit.position;
            discs_[at] = {unit.position + move * std::min(1.0F, 1.4F * unit.speed * dt / glm::length(move)),
                          unit.radius};
        }
        for (const glm::vec3& pillar : pillars_) keep_off(pillar);
        for (std::size_t at = 0; at < order_.size(); ++at) {
            Unit& unit = units_[order_[at]];
            unit.velocity = (V(discs_[at]) - unit.position) / dt;
            unit.position = V(discs_[at]);
        }
    }

    [[nodiscard]] Bodies bodies() const {
        Bodies all;
        for (const auto& [position, velocity, radius, speed] : units_)
            all.push_back({.position = position, .velocity = velocity, .max_speed = speed, .radius = radius});
        return all;
    }

private:
    struct Unit {
        V position;
        V velocity;
        float radius;
        float speed;
    };

    static constexpr float cell_size = 0.9F;
    static constexpr int side = 288;

    static int cell_of(V position) {
        const glm::ivec2 cell = glm::clamp(glm::ivec2(position / cell_size + V(side) / 2.0F), 1, side - 2);
        return cell.y * side + cell.x;
    }

    [[nodiscard]] std::size_t start(int cell) const { return starts_[static_cast<std::size_t>(cell)]; }

    void sort() {
        starts_.assign(side * side + 1, 0);
        order_.resize(units_.size());
        cells_.resize(units_.size());
        discs_.resize(units_.size());
        for (const Unit& unit : units_) ++starts_[static_cast<std::size_t>(cell_of(unit.position))];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t i = 0; i < units_.size(); ++i) {
            const int cell = cell_of(units_[i].position);
            const std::uint32_t at = --starts_[static_cast<std::size_t>(cell)];
            order_[at] = i;
            cells_[at] = cell;
        }
    }

    // Each pair is met once: to the right, or in the row above.
    void push() {
        pushes_.assign(discs_.size(), V(0));
        for (std::size_t at = 0; at < discs_.size(); ++at) {
            const auto meet = [&](std::size_t other, std::size_t end) {
                for (; other < end; ++other) {
                    const V apart = V(discs_[at]) - V(discs_[other]);
                    const float radii = discs_[at].z + discs_[other].z;
                    const float squared = glm::dot(apart, apart);
                    if (squared >= radii * radii || squared == 0) continue;
                    const V move = apart * (0.1F * (radii / std::sqrt(squared) - 1));
                    pushes_[at] += move;
                    pushes_[other] -= move;
                }
            };
            meet(at + 1, start(cells_[at] + 2));
            meet(start(cells_[at] + side - 1), start(cells_[at] + side + 2));
        }
        for (std::size_t at = 0; at < discs_.size(); ++at) discs_[at] += glm::vec3(pushes_[at], 0);
    }

    void keep_off(glm::vec3 pillar) {
        const int low = cell_of(V(pillar) - pillar.z - cell_size);
        const int high = cell_of(V(pillar) + pillar.z + cell_size);
        for (int row = low / side; row <= high / side; ++row) {
            for (std::size_t at = start(row * side + low % side); at < start(row * side + high % side + 1);
                 ++at) {
                const V apart = V(discs_[at]) - V(pillar);
                const float radii = pillar.z + discs_[at].z;
                if (glm::length(apart) < radii)
                    discs_[at] = {V(pillar) + glm::normalize(apart) * radii, discs_[at].z};
            }
        }
    }

    const sim::CrowdPlan& plan_;
    int passes_;
    int steps_ = 0;
    std::vector<Unit> units_;
    std::vector<glm::vec3> pillars_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> order_;
    std::vector<int> cells_;  // these three go by sorted index
    std::vector<glm::vec3> discs_;
    std::vector<V> pushes_;
};

double median(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

// Times the second half, and says how the horde moved in that.
double play(const char* name, const sim::CrowdPlan& plan, auto horde, bool& is_good) {
    support::HordeRecord record;
    std::vector<double> times;
    for (int step = 0; step < step_count; ++step) {
        const bool is_judged = step >= step_count / 2 && step % 50 == 0;
        const Bodies before = is_judged ? horde.bodies() : Bodies();
        const double time = support::nanoseconds([&] { horde.step(); }) / agent_count;
        if (step >= step_count / 2) times.push_back(time);
        if (is_judged) record.add(before, horde.bodies(), quarry_at(plan, step), static_cast<float>(plan.dt));
    }
    is_good = is_good && record.is_good(static_cast<float>(plan.softness));
    std::fprintf(
        stderr,
        "%s: %.0f ns; %.1f%% stall, they turn %.0f degrees a second, close in at %.2f and overlap by %.2f\n",
        name, median(times), 100 * static_cast<double>(record.stalled()),
        static_cast<double>(record.turning()), static_cast<double>(record.closing()),
        static_cast<double>(record.overlap()));
    return median(times);
}

void report(const char* ground, const sim::Onslaught& game, const std::vector<double>& times) {
    double speed = 0;
    for (const auto& agent : game.crowd.agents())
        speed +=
            static_cast<double>(glm::length(agent.vehicle.velocity) / agent.vehicle.max_speed) / agent_count;
    std::fprintf(
        stderr,
        "the horde sim %s: %.0f ns, and %.0f in the worst step; %zu fell; it ends at %.2f of top speed\n",
        ground, median(times), *std::max_element(times.begin(), times.end()), game.fallen, speed);
}

// The two games take turns, and each step of their second halves keeps its least time of three runs.
void play_onslaughts() {
    constexpr std::size_t half = step_count / 2;
    constexpr std::size_t turn = 30;  // steps
    std::array<std::vector<double>, 2> times;
    times.fill(std::vector<double>(half, HUGE_VAL));
    std::array middles{sim::Onslaught(agent_count, 1, false), sim::Onslaught(agent_count, 1, true)};
    for (std::size_t step = 0; step < 2 * half; ++step) middles[step / half].step();
    auto games = middles;
    for (int run = 0; run < 3; ++run) {
        games = middles;
        for (std::size_t k = 0; k < 2 * half; ++k) {
            const std::size_t game = k / turn % 2;
            double& least = times[game][k / (2 * turn) * turn + k % turn];
            least = std::min(least, support::nanoseconds([&] { games[game].step(); }) / agent_count);
        }
    }
    report("on open ground", games[0], times[0]);
    report("among walls", games[1], times[1]);
}

}  // namespace

int main() {
    const sim::CrowdPlan plan = support::horde_plan(agent_count);
    bool is_good = true;
    support::race(
        "horde_10k", 3,
        {{"steer", [&] { return play("steer", plan, SteerHorde{sim::CrowdRun<V>(plan)}, is_good); }},
         {"push_apart", [&] { return play("one pass", plan, PushApart(plan, 1), is_good); }}});
    play("six passes", plan, PushApart(plan, 6), is_good);
    play_onslaughts();
    if (!is_good) std::fputs("horde: an engine did not move well\n", stderr);
    return is_good ? 0 : 1;
}
