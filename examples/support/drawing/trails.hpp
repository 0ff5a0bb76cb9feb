// Where agents have been, in bounded memory.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "examples/support/drawing/picture.hpp"

namespace sim {

class Trails {
public:
    /// All trails together hold about this many points: more agents get coarser trails, and then fewer.
    static constexpr std::size_t point_budget = 3200;
    static constexpr std::size_t max_trails = 400;

    struct Head {
        int id = 0;
        Position position{0};
        Color color{};
    };

    /// Trails reach back `steps` steps. A longer move than `jump` in one step is a wrap, and leaves a gap.
    Trails(int steps, double jump) : steps_(static_cast<std::size_t>(steps)), jump_(jump) {}

    /// Call it once a step. An agent that is left out loses its trail.
    void record(std::span<const Head> heads);

    /// Adds the trails as lines that fade with age.
    void draw(Picture& picture) const;

private:
    struct Sample {
        Position position{0};
        std::size_t step = 0;
        bool after_gap = false;
    };

    struct Trail {
        std::vector<Sample> samples{};  ///< Oldest first. The last one moves with the agent.
        Color color{};
    };

    void extend(std::vector<Sample>& samples, Position position, std::size_t stride) const;

    std::size_t steps_;
    double jump_;
    std::size_t now_ = 0;
    std::map<int, Trail> trails_;
};

}  // namespace sim
